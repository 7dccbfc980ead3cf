"""What breaks: a `func_breakable`, a `misc_barrel`, and a `prop_physics` that has health."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.level import barrels
from mozu.sim.angles import ahead
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Blast
from mozu.sim.entities.collision_parts import take_away
from mozu.sim.entities.targets import creature_of, fire_targets
from mozu.sim.events import Shatter
from mozu.sim.physics.explosions import explode
from mozu.sim.physics.loose.things import bounds_of, pose_of, remove_loose
from mozu.sim.simulation import EntityDamage, Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, Noise, entity_id

HEALTH, GLASS_HEALTH, BARREL_HEALTH = 100.0, 5.0, 20.0
BARREL = "barrel"  # the `weapon` of its blast
BARREL_BLAST = Blast(damage=220.0, radius=7.0, push=10.0)
CHAIN_DELAY = ticks(0.15)  # between one barrel and the next that its blast sets off
CRASH_REACH = 18.0  # metres within which a breaking is heard


def init_breakable(sim: Simulation, number: int) -> EntityState:
    is_glass = sim.catalog.materials[_material(sim, number)].see_through
    return EntityState(
        "intact", sim.level.entities[number].number("health", GLASS_HEALTH if is_glass else HEALTH)
    )


def init_barrel(sim: Simulation, number: int) -> EntityState:
    return EntityState("intact", sim.level.entities[number].number("health", BARREL_HEALTH))


def init_prop(sim: Simulation, number: int) -> EntityState:
    if sim.loose.forms[sim.loose.rows[number]] is None:  # the level's warnings tell of its model
        return EntityState("removed")
    return EntityState("intact", sim.level.entities[number].number("health", 0.0))


def damage_breakable(sim: Simulation, hit: EntityDamage) -> None:
    """One whose health was never above 0 breaks only when it is fired."""
    entity_state = sim.state.entity_states.get(hit.entity)
    if entity_state and entity_state.state == "intact" and entity_state.health > 0.0:
        entity_state.health -= hit.damage
        if entity_state.health > 0.0:
            return
        if sim.level.entities[hit.entity].classname == "misc_barrel":
            ignite(sim, hit.entity, hit.by, CHAIN_DELAY if hit.cause == "blast" else 0)
        else:
            shatter(sim, hit.entity, hit.by)


def shatter(sim: Simulation, number: int, by: Creature | None) -> None:
    entity = sim.level.entities[number]
    row = sim.loose.rows.get(number)
    place, bounds = (
        (entity.position, entity.bounds) if row is None else (pose_of(sim, row)[0], bounds_of(sim, row))
    )
    if sim.state.entity_states[number].state == "intact" and bounds:
        _break(sim, number, by)
        sim.emit(Shatter(entity.name or None, place, _material(sim, number), *bounds, entity_id(number)))
        if by:
            sim.state.noises.append(Noise(by.number, place, CRASH_REACH, "impact"))


def ignite(sim: Simulation, number: int, by: Creature | None, delay: int = 0) -> None:
    entity_state = sim.state.entity_states[number]
    if entity_state.state == "intact":
        entity_state.state, entity_state.due, entity_state.by = (
            "burning",
            sim.state.tick + delay,
            by.number if by else None,
        )


def burn_barrels(sim: Simulation) -> None:
    """Those that go off together are all gone first, so that none shields anything from another's blast."""
    states = sim.state.entity_states
    burning = [each for each in sim.loose.barrels if each in states and states[each].state == "burning"]
    if not burning:
        return
    due = sorted(
        (_heart_of(sim, number), number, creature_of(sim, states[number].by))
        for number in burning
        if (tick := states[number].due) is not None and tick <= sim.state.tick
    )
    for _, number, by in due:
        _break(sim, number, by)
    for heart, _, by in due:
        explode(sim, heart, BARREL_BLAST, by, weapon=BARREL)


def _heart_of(sim: Simulation, barrel: int) -> Vec:
    if sim.state.loose["is_at_home"][row := sim.loose.rows[barrel]]:
        return ahead(sim.level.entities[barrel].position, (0.0, 0.0, 1.0), barrels.HEIGHT * 0.6)
    return pose_of(sim, row)[0]


def _break(sim: Simulation, number: int, by: Creature | None) -> None:
    entity_state = sim.state.entity_states[number]
    entity_state.state, entity_state.health, entity_state.due = "broken", 0.0, None
    if part := sim.level.entities[number].part:
        take_away(sim, part)
    remove_loose(sim, number, by)
    fire_targets(sim, number, by)


def _material(sim: Simulation, number: int) -> str:
    if number in sim.loose.rows and (form := sim.loose.forms[sim.loose.rows[number]]):
        return form.material
    collision = sim.level.collision
    return collision.material_names[np.bincount(collision.materials[collision.entities == number]).argmax()]

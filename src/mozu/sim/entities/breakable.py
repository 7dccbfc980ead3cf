"""`func_breakable` and `misc_barrel`: they stop everything until they are shot, blasted or fired."""

import numpy as np

from mozu.level import barrels
from mozu.sim.angles import ahead
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Blast
from mozu.sim.entities.collision_parts import take_away
from mozu.sim.entities.targets import creature_of, fire_targets
from mozu.sim.events import Shatter
from mozu.sim.physics.explosions import explode
from mozu.sim.simulation import Harm, Simulation
from mozu.sim.state.entities import Fixture
from mozu.sim.state.game import Creature, Noise, entity_id

HEALTH, GLASS_HEALTH, BARREL_HEALTH = 100.0, 5.0, 20.0
BARREL_BLAST = Blast(damage=220.0, radius=7.0, push=10.0)
CHAIN_DELAY = ticks(0.15)  # between one barrel and the next that its blast sets off
CRASH_REACH = 18.0  # metres within which a breaking is heard


def fit_breakable(sim: Simulation, number: int) -> Fixture:
    is_glass = sim.catalog.materials[_material(sim, number)].see_through
    return Fixture(
        "intact", sim.level.entities[number].number("health", GLASS_HEALTH if is_glass else HEALTH)
    )


def fit_barrel(sim: Simulation, number: int) -> Fixture:
    return Fixture("intact", sim.level.entities[number].number("health", BARREL_HEALTH))


def wear(sim: Simulation, harm: Harm) -> None:
    """One whose health was never above 0 breaks only when it is fired."""
    fixture = sim.state.fixtures.get(harm.entity)
    if fixture and fixture.state == "intact" and fixture.health > 0.0:
        fixture.health -= harm.damage
        if fixture.health > 0.0:
            return
        if sim.level.entities[harm.entity].classname == "misc_barrel":
            ignite(sim, harm.entity, harm.by, CHAIN_DELAY if harm.cause == "blast" else 0)
        else:
            shatter(sim, harm.entity, harm.by)


def shatter(sim: Simulation, number: int, by: Creature | None) -> None:
    entity = sim.level.entities[number]
    if sim.state.fixtures[number].state == "intact" and entity.bounds:
        _break(sim, number, by)
        sim.tell(
            Shatter(
                entity.name or None,
                entity.position,
                _material(sim, number),
                *entity.bounds,
                entity_id(number),
            )
        )
        if by:
            sim.state.noises.append(Noise(by.number, entity.position, CRASH_REACH, "impact"))


def ignite(sim: Simulation, number: int, by: Creature | None, delay: int = 0) -> None:
    fixture = sim.state.fixtures[number]
    if fixture.state == "intact":
        fixture.state, fixture.due, fixture.by = "burning", sim.state.tick + delay, by.number if by else None


def burn_barrels(sim: Simulation) -> None:
    """Those that go off together are all gone first, so that none shields anything from another's blast."""
    due = sorted(
        (sim.level.entities[number].position, number, creature_of(sim, fixture.by))
        for number, fixture in sim.state.fixtures.items()
        if fixture.state == "burning" and fixture.due is not None and fixture.due <= sim.state.tick
    )
    for _, number, by in due:
        _break(sim, number, by)
    for foot, _, by in due:
        explode(sim, ahead(foot, (0.0, 0.0, 1.0), barrels.HEIGHT * 0.6), BARREL_BLAST, by)


def _break(sim: Simulation, number: int, by: Creature | None) -> None:
    fixture = sim.state.fixtures[number]
    fixture.state, fixture.health, fixture.due = "broken", 0.0, None
    take_away(sim, sim.level.entities[number].part)
    fire_targets(sim, number, by)


def _material(sim: Simulation, number: int) -> str:
    collision = sim.level.collision
    return collision.material_names[np.bincount(collision.materials[collision.entities == number]).argmax()]

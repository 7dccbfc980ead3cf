"""Lamps that can go out: switched by firing them, and broken by bullets, blows and blasts."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.level.fittings import Fitting, starts_off
from mozu.level.lighting import Lamp
from mozu.sim.angles import ahead, towards
from mozu.sim.entities.targets import fire_targets
from mozu.sim.events import LampChange
from mozu.sim.score import count_hit
from mozu.sim.simulation import EntityDamage, Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, Noise, entity_id

TINKLE_REACH = 10.0  # metres within which its glass is heard
_WHOLE = ("on", "off")
_CLEAR_OF_ITS_FITTING = 0.3  # metres


class DeadLamp(NamedTuple):
    id: int
    place: Vec
    since: int  # the tick on which it went out
    by: int | None  # the number of the creature who put it out
    is_broken: bool  # and not only switched off


def init_lamp(sim: Simulation, number: int) -> EntityState:
    entity = sim.level.entities[number]
    return EntityState("off" if starts_off(entity) else "on", max(entity.number("health", 0.0), 0.0))


def add_missing_lamps(sim: Simulation) -> None:
    """In a new game; and in one that was saved when they could not go out."""
    for fitting in sim.level.fittings:
        sim.state.entity_states.setdefault(fitting.entity, init_lamp(sim, fitting.entity))


def lamps_out(sim: Simulation) -> set[int]:
    """Their places in Level.lamps."""
    states = sim.state.entity_states
    return {each.lamp for each in sim.level.fittings if states[each.entity].state != "on"}


def lamps_shining_near(sim: Simulation, point: Vec) -> list[Lamp]:
    """All that are on and could reach it."""
    states, near = sim.state.entity_states, sim.lamp_index.reaching(sim.level, point)
    return [lamp for lamp, number in near if number is None or states[number].state == "on"]


def dead_lamps(sim: Simulation) -> Iterator[DeadLamp]:
    """Those that have been broken or switched off in play, and are dark still."""
    for fitting in sim.level.fittings:
        lamp = sim.state.entity_states[fitting.entity]
        if lamp.state in ("off", "broken") and lamp.since >= 0:
            place = sim.level.lamps[fitting.lamp].position
            yield DeadLamp(entity_id(fitting.entity), place, lamp.since, lamp.by, lamp.state == "broken")


def switch_lamp(sim: Simulation, number: int, by: Creature | None) -> None:
    _change(sim, number, "off" if sim.state.entity_states[number].state == "on" else "on", by)


def put_out_for_good(sim: Simulation, number: int) -> None:
    """If it is a lamp that can go out. Its light is baked, so it stays as one that nothing switches on."""
    if any(each.entity == number for each in sim.level.fittings):
        if sim.state.entity_states[number].state == "on":
            _change(sim, number, "off", None)
        sim.state.entity_states[number] = EntityState("removed")


def shoot_lamps(
    sim: Simulation, by: Creature, start: Vec, way: Vec, reach: float, damage_at: Callable[[float], float]
) -> None:
    """Glass takes nothing from a bullet, so it meets all that are on its way."""
    for distance, number in _lamps_along(sim, start, way, reach):
        place = ahead(start, way, distance)
        sim.entity_damage.append(EntityDamage(number, by, damage_at(distance), place, way, "bullet"))


def strike_lamp(sim: Simulation, by: Creature, eye: Vec, way: Vec, reach: float, damage: float) -> bool:
    """Says whether there was one to strike."""
    for distance, number in sorted(_lamps_along(sim, eye, way, reach))[:1]:
        if not sim.level.collision.trace(eye, place := ahead(eye, way, distance), CollisionMask.BULLETS):
            sim.entity_damage.append(EntityDamage(number, by, damage, place, way, "strike"))
            return True
    return False


def blast_lamps(sim: Simulation, by: Creature | None, centre: Vec, damage_at: Callable[[Vec], float]) -> None:
    for fitting in _breakable(sim):
        place = sim.level.lamps[fitting.lamp].position
        if (damage := damage_at(place)) > 0.0:
            way = towards(centre, place)
            before = ahead(centre, way, max(math.dist(centre, place) - _CLEAR_OF_ITS_FITTING, 0.0))
            if not sim.level.collision.trace(centre, before, CollisionMask.SIGHT):
                sim.entity_damage.append(EntityDamage(fitting.entity, by, damage, place, way, "blast"))


def damage_lamp(sim: Simulation, hit: EntityDamage) -> None:
    """A handler of the entities' hit chain."""
    lamp = sim.state.entity_states.get(hit.entity)
    if lamp and lamp.state in _WHOLE and lamp.health > 0.0:
        lamp.health = max(lamp.health - hit.damage, 0.0)
        if lamp.health == 0.0:
            _change(sim, hit.entity, "broken", hit.by)
            fire_targets(sim, hit.entity, hit.by)
            if hit.by:
                count_hit(sim, hit.by)
                place = sim.level.entities[hit.entity].position
                sim.state.noises.append(Noise(hit.by.number, place, TINKLE_REACH, "impact"))


def _change(sim: Simulation, number: int, state: str, by: Creature | None) -> None:
    entity, lamp = sim.level.entities[number], sim.state.entity_states[number]
    was_lit = lamp.state == "on"
    lamp.state, lamp.since, lamp.by = state, sim.state.tick, by.number if by else None
    sim.state.tactics.lights.clear()
    glass = next((each.boxes[-1] for each in sim.level.fittings if each.entity == number), None)
    x, y, z = entity.position if glass is None else glass.mean(axis=0).tolist()
    who, who_id = (by.name, by.id) if by else (None, None)
    sim.emit(LampChange(entity.name or None, (x, y, z), state, was_lit, who, entity_id(number), who_id))


def _breakable(sim: Simulation) -> list[Fitting]:
    states = sim.state.entity_states
    return [each for each in sim.level.fittings if states[each.entity].health > 0.0]


def _lamps_along(sim: Simulation, start: Vec, way: Vec, reach: float) -> list[tuple[float, int]]:
    """The distance to each, and its entity."""
    if not (met := sim.lamp_index.along(sim.level, start, way, reach)):
        return []
    nearest = {number: distance for distance, number in sorted(met, key=lambda each: -each[0])}
    states = sim.state.entity_states
    return [(distance, number) for number, distance in nearest.items() if states[number].health > 0.0]

"""The first thing on a line: a wall, a living creature, or something that explodes."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import square
from mozu.level.collision import Stops
from mozu.sim.angles import ahead, towards
from mozu.sim.characters.targets import first_creature_hit
from mozu.sim.physics.objects import centre_of, is_explosive
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.physics import Thing

EXPLOSIVE_RADIUS = 0.15  # metres; a little more than life, as they are shot at in a hurry
EXPLOSIVE_MATERIAL = "metal"


class Struck(NamedTuple):
    distance: float
    position: Vec
    normal: Vec
    material: str
    name: str | None = None
    creature: Creature | None = None
    zone: str | None = None
    thing: Thing | None = None
    entity: int = 0  # of a wall, into Level.entities


def first_struck(sim: Simulation, start: Vec, end: Vec, ignoring: Creature | None) -> Struck | None:
    length = math.dist(start, end)
    if length == 0.0:
        return None
    wall = sim.level.collision.trace(start, end, Stops.BULLETS)
    target = first_target(sim, start, towards(start, end), wall.distance if wall else length, ignoring)
    if target or wall is None:
        return target
    name = sim.level.entities[wall.entity].name or None
    return Struck(wall.distance, wall.position, wall.normal, wall.material, name, entity=wall.entity)


def first_target(
    sim: Simulation, start: Vec, way: Vec, reach: float, ignoring: Creature | None
) -> Struck | None:
    """Along a unit direction, whatever walls there are."""
    back, found = (-way[0], -way[1], -way[2]), None
    if hit := first_creature_hit(sim, start, way, reach, ignoring):
        reach, creature, zone = hit
        found = Struck(reach, ahead(start, way, reach), back, "flesh", creature.name, creature, zone)
    for distance, thing in _things_on(sim, start, way, reach):
        if is_explosive(sim, thing):
            position = ahead(start, way, distance)
            return Struck(distance, position, back, EXPLOSIVE_MATERIAL, thing.name or None, thing=thing)
    return found


def _things_on(sim: Simulation, start: Vec, way: Vec, reach: float) -> list[tuple[float, Thing]]:
    """Nearest first. One that the line starts within, such as a grenade just thrown, is passed by."""
    found = []
    for row in near_line(sim.state.spheres["position"], start, way, reach, 2 * EXPLOSIVE_RADIUS):
        x, y, z = ahead(centre_of(sim, row), start, -1.0)
        along = x * way[0] + y * way[1] + z * way[2]
        half_chord = square(EXPLOSIVE_RADIUS) - (x * x + y * y + z * z - along * along)
        if half_chord >= 0.0 and 0.0 <= (distance := along - math.sqrt(half_chord)) <= reach:
            found.append((distance, row))
    return [(distance, sim.state.things[row]) for distance, row in sorted(found)]

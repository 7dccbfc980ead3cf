"""The first thing on a line: a wall, a loose thing, a living creature, or something that explodes."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import square
from mozu.level.collision import Trace
from mozu.sim.angles import ahead, towards
from mozu.sim.characters.poses import first_creature_hit
from mozu.sim.hierarchy.passing import past_own_load
from mozu.sim.layout.moved import STOPS_BULLETS
from mozu.sim.physics.loose.blows import props_along
from mozu.sim.physics.objects import centre_of, is_explosive
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.physics import PhysicsObject

EXPLOSIVE_RADIUS = 0.15  # metres; a little more than life, as they are shot at in a hurry
EXPLOSIVE_MATERIAL = "metal"


class HitscanResult(NamedTuple):
    distance: float
    position: Vec
    normal: Vec
    material: str
    name: str | None = None
    creature: Creature | None = None
    zone: str | None = None
    obj: PhysicsObject | None = None
    entity: int = 0  # of a wall, into Level.entities


def hitscan(sim: Simulation, start: Vec, end: Vec, ignoring: Creature | None) -> HitscanResult | None:
    length = math.dist(start, end)
    if length == 0.0:
        return None
    way = towards(start, end)
    with past_own_load(sim, ignoring):
        wall = sim.level.collision.trace(start, end, STOPS_BULLETS)
        props = props_along(sim, start, way, wall.distance if wall else length)
    for prop in props[:1]:
        wall = Trace(prop.distance, ahead(start, way, prop.distance), prop.normal, prop.material, prop.entity)
    target = first_target(sim, start, way, wall.distance if wall else length, ignoring)
    if target or wall is None:
        return target
    name = sim.level.entities[wall.entity].name or None
    return HitscanResult(wall.distance, wall.position, wall.normal, wall.material, name, entity=wall.entity)


def first_target(
    sim: Simulation, start: Vec, way: Vec, reach: float, *ignoring: Creature | None
) -> HitscanResult | None:
    """Along a unit direction, whatever walls there are."""
    back, found = (-way[0], -way[1], -way[2]), None
    if hit := first_creature_hit(sim, start, way, reach, *ignoring):
        reach, creature, zone = hit
        found = HitscanResult(reach, ahead(start, way, reach), back, "flesh", creature.name, creature, zone)
    for distance, obj in _objects_along(sim, start, way, reach):
        if is_explosive(sim, obj):
            position = ahead(start, way, distance)
            return HitscanResult(distance, position, back, EXPLOSIVE_MATERIAL, obj.name or None, obj=obj)
    return found


def _objects_along(sim: Simulation, start: Vec, way: Vec, reach: float) -> list[tuple[float, PhysicsObject]]:
    """Nearest first. One that the line starts within, such as a grenade just thrown, is passed by."""
    found = []
    for row in near_line(sim.state.spheres["position"], start, way, reach, 2 * EXPLOSIVE_RADIUS):
        x, y, z = ahead(centre_of(sim, row), start, -1.0)
        along = x * way[0] + y * way[1] + z * way[2]
        half_chord = square(EXPLOSIVE_RADIUS) - (x * x + y * y + z * z - along * along)
        if half_chord >= 0.0 and 0.0 <= (distance := along - math.sqrt(half_chord)) <= reach:
            found.append((distance, row))
    return [(distance, sim.state.physics_objects[row]) for distance, row in sorted(found)]

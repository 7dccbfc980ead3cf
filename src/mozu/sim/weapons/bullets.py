"""Where a round goes. It arrives on the tick that it is fired; its harm waits for the hit chain."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.level.collision import Stops
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead
from mozu.sim.events import Flight, Impact
from mozu.sim.figures.targets import first_creature_hit
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state import Creature
from mozu.sim.weapons.kinds import WeaponKind


class Struck(NamedTuple):
    distance: float
    position: Vec
    normal: Vec
    material: str
    name: str | None
    creature: Creature | None = None
    zone: str | None = None


def first_struck(sim: Simulation, start: Vec, end: Vec, ignoring: Creature) -> Struck | None:
    """The first wall or living creature on a segment."""
    length = math.dist(start, end)
    if length == 0.0:
        return None
    way = (end[0] - start[0]) / length, (end[1] - start[1]) / length, (end[2] - start[2]) / length
    wall = sim.level.collision.trace(start, end, Stops.BULLETS)
    if found := first_creature_hit(sim, start, way, wall.distance if wall else length, ignoring):
        distance, creature, zone = found
        back = -way[0], -way[1], -way[2]
        return Struck(distance, ahead(start, way, distance), back, "flesh", creature.name, creature, zone)
    if wall is None:
        return None
    return Struck(
        wall.distance, wall.position, wall.normal, wall.material, sim.level.entities[wall.entity].name or None
    )


def send_bullet(sim: Simulation, shooter: Creature, kind: WeaponKind, start: Vec, way: Vec) -> None:
    end = ahead(start, way, kind.range)
    struck = first_struck(sim, start, end, shooter)
    sim.tell(Flight(shooter.number, start, struck.position if struck else end))
    if struck and struck.creature:
        sim.blows.append(Blow(struck.creature, shooter, kind.damage, struck.position, way, struck.zone))
    elif struck and struck.material != SKY_MATERIAL:
        sim.tell(Impact(struck.position, struck.material, False, struck.normal))

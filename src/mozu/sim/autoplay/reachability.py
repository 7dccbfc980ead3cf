"""Whether a place can be walked to. An objective's is often in a wall, or in the air."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.angles import ahead, direction
from mozu.sim.simulation import Simulation

BESIDE = 2.3  # metres from a place at which one is there
_PROBES = (0.0, 90.0, 180.0, 270.0)  # headings
_EMBEDDED = 0.8  # metres that it may be inside something


def footings(sim: Simulation, place: Vec) -> list[Vec]:
    """Points on the navmesh from which it shows close by, or else the nearest."""
    probes = [place, *(ahead(place, direction(heading), 1.2) for heading in _PROBES)]
    floors = [floor for probe in probes if (floor := sim.nav.nearest(probe))]
    return [floor for floor in floors if _is_beside(sim, floor, place)] or floors[:1]


def footing_from(sim: Simulation, start: Vec, place: Vec) -> Vec | None:
    """The first that can be walked to."""
    return next((each for each in footings(sim, place) if leads_to(sim, start, each)), None)


def leads_to(sim: Simulation, start: Vec, floor: Vec) -> bool:
    points = sim.nav.path(start, floor).points
    return bool(points) and math.dist(points[-1], floor) < 0.5


def _is_beside(sim: Simulation, floor: Vec, place: Vec) -> bool:
    if math.dist(floor, place) > BESIDE:
        return False
    screen = sim.level.collision.trace(above(floor, EYES), above(place, 0.05), CollisionMask.BULLETS)
    return screen is None or math.dist(screen.position, place) < _EMBEDDED

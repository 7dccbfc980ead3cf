"""Which creature a ray meets first, and where on its posed body."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.figures.poses import placement, pose_all
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_MIDDLE = np.array([0.0, 0.0, 0.9])
_RADIUS = 2.0  # metres from its middle, beyond which no part of a body goes


def first_creature_hit(
    sim: Simulation, start: Vec, way: Vec, reach: float, ignoring: Creature
) -> tuple[float, Creature, str] | None:
    """The distance along a unit direction, the living creature there, and the zone."""
    offsets = sim.state.bodies["position"] + _MIDDLE - start
    misses = offsets - (offsets @ way).clip(0.0, reach)[:, None] * way
    creatures, cast, found = sim.state.creatures, sim.catalog.cast, None
    near = [creatures[number] for number in (np.square(misses).sum(1) < _RADIUS**2).nonzero()[0].tolist()]
    near = [creature for creature in near if creature.is_alive and creature is not ignoring]
    for creature, pose in zip(near, pose_all(cast, near), strict=True):
        boxes = cast.person(creature.model).hit_boxes
        if hit := boxes.first_hit(placement(creature.figure) @ pose, start, way, reach):
            reach, found = hit[0], (hit[0], creature, hit[1])
    return found

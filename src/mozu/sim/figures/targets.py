"""Which creature a ray meets first, and where on its posed body."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.figures.poses import placement, pose_of
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_MIDDLE = np.array([0.0, 0.0, 0.9])
_RADIUS = 2.0  # metres from its middle, beyond which no part of a body goes


def first_creature_hit(
    sim: Simulation, start: Vec, way: Vec, reach: float, ignoring: Creature
) -> tuple[float, Creature, str] | None:
    """The distance along a unit direction, the living creature there, and the zone."""
    offsets = sim.state.bodies["position"] + _MIDDLE - start
    misses = offsets - np.outer(np.clip(offsets @ way, 0.0, reach), way)
    found = None
    for number in np.flatnonzero(np.square(misses).sum(1) < _RADIUS**2).tolist():
        creature = sim.state.creatures[number]
        if creature.is_alive and creature is not ignoring:
            boxes = sim.catalog.cast.person(creature.model).hit_boxes
            if hit := boxes.first_hit(placement(creature.figure) @ pose_of(sim, creature), start, way, reach):
                reach, found = hit[0], (hit[0], creature, hit[1])
    return found

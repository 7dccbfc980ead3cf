"""Which creature a ray meets first, and where on its body."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.geometry.boxes import ray_enters_box
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature


def first_creature_hit(
    sim: Simulation, start: Vec, way: Vec, reach: float, ignoring: Creature
) -> tuple[float, Creature, str] | None:
    found = None
    for creature in sim.living():
        x, y, z = sim.position(creature)
        half = float(sim.state.bodies["height"][creature.number]) / 2
        distance = ray_enters_box(np.vstack([(x, y, z + half), np.eye(3), (0.25, 0.25, half)]), start, way)
        if creature is not ignoring and distance <= reach:
            reach, found = distance, (distance, creature, "torso")
    return found

"""Which creature a ray meets first, and where on its posed body."""

from mozu.core.arrays import Vec
from mozu.core.linalg import matmul
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_MIDDLE = 0.9  # metres above its feet
_RADIUS = 2.0  # metres from its middle, beyond which no part of a body goes


def first_creature_hit(
    sim: Simulation, start: Vec, way: Vec, reach: float, ignoring: Creature | None
) -> tuple[float, Creature, str] | None:
    """The distance along a unit direction, the living creature there, and the zone."""
    (x, y, z), creatures, assets, found = start, sim.state.creatures, sim.catalog.characters, None
    numbers = near_line(sim.state.bodies["position"], (x, y, z - _MIDDLE), way, reach, _RADIUS)
    near = [each for number in numbers if (each := creatures[number]).is_alive and each is not ignoring]
    for creature, pose in zip(near, pose_all(assets, near), strict=True):
        boxes = assets.person(creature.model).hit_boxes
        if hit := boxes.first_hit(matmul(placement(creature.anim), pose), start, way, reach):
            reach, found = hit[0], (hit[0], creature, hit[1])
    return found

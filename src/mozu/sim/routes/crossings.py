"""Links that are not simply walked. Each fills in the creature's Command, and says when it is across."""

import math
from collections.abc import Callable

from mozu.core.arrays import Vec
from mozu.nav.mesh import Gait
from mozu.sim.routes.stick import push_stick
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_EDGING = 0.45  # of full speed, so as not to overshoot the landing
_PATIENCE = 240  # ticks


def drop(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    body, here = sim.state.bodies[creature.number], sim.position(creature)
    is_up = here[2] > (start[2] + end[2]) / 2
    x, y = end[0] - here[0], end[1] - here[1]
    if body["on_ground"] and is_up:
        x, y = x + (end[0] - start[0]) * 0.5, y + (end[1] - start[1]) * 0.5  # he may be on a comrade's head
    scale = _EDGING / max(math.hypot(x, y), 0.3)
    push_stick(creature, x * scale, y * scale)
    return bool(body["on_ground"]) and (not is_up or sim.state.tick - creature.route.reviewed_at > _PATIENCE)


CROSSINGS: dict[int, Callable[[Simulation, Creature, Vec, Vec], bool]] = {Gait.DROP: drop}

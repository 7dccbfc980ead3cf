"""Links that are not simply walked. Each kind fills in the creature's Command, and says when it is across."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.nav.mesh import LinkKind
from mozu.sim.clock import ticks
from mozu.sim.entities.link_traversal import climb_ladder, ride_lift
from mozu.sim.routes.move_input import set_move_input
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_EDGING = 0.45  # of full speed, so as not to overshoot the landing


class Crossing(NamedTuple):
    work: Callable[[Simulation, Creature, Vec, Vec], bool]  # given the link's start and end
    patience: int  # ticks after which he counts as stuck, and looks for a way afresh


def drop(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    is_on_ground, here = bool(sim.state.bodies["on_ground"][creature.number]), sim.position(creature)
    is_up = here[2] > (start[2] + end[2]) / 2
    x, y = end[0] - here[0], end[1] - here[1]
    if is_on_ground and is_up:  # he aims beyond the landing, as he may be standing on a comrade's head
        x, y = x + end[0] - start[0], y + end[1] - start[1]
    scale = _EDGING / max(math.hypot(x, y), 0.3)
    set_move_input(creature, x * scale, y * scale)
    return is_on_ground and not is_up


CROSSINGS: dict[int, Crossing] = {
    LinkKind.DROP: Crossing(drop, ticks(2.5)),
    LinkKind.LADDER: Crossing(climb_ladder, ticks(30.0)),
    LinkKind.LIFT: Crossing(ride_lift, ticks(45.0)),
}

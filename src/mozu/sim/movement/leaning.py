"""Leaning to one side. The eye goes and the feet stay, and never further than there is room for a head."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK
from mozu.sim.columns import Columns
from mozu.sim.command import Control
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY, STANDING_HEIGHT
from mozu.sim.state.game import Creature, SideLean

LEANING = Control.LEAN_LEFT | Control.LEAN_RIGHT
REACH = 0.4  # metres aside, for one who stands
SINKING = 0.3  # metres that the eye goes down for each that it goes aside, at full reach
SECONDS = 0.22  # from upright to full
HEAD_ROOM = 0.12  # metres round the eye, which is more than the near plane's corners need
_IN_THE_WAY = int(CollisionMask.CREATURES | CollisionMask.BULLETS)
_BODY = Columns(BODY, "height", "on_ladder", "is_swimming", "is_flying")


def lean(sim: Simulation, creature: Creature) -> None:
    """After its body has moved. A wall that comes nearer pushes the head back at once."""
    held, (height, on_ladder, is_swimming, is_flying) = (
        creature.command.held,
        _BODY.of(sim.state.bodies, creature.number),
    )
    is_able = creature.is_alive and not (creature.is_sprinting or on_ladder or is_swimming)
    wanted = (bool(held & Control.LEAN_RIGHT) - bool(held & Control.LEAN_LEFT)) * is_able
    share = creature.lean.share if creature.lean else 0.0
    share += min(max(wanted - share, -TICK / SECONDS), TICK / SECONDS)
    creature.lean = None
    upright, right = sim.eye(creature), direction(creature.command.heading - 90.0)
    motion = _shift(right, share, REACH * (1.0 + height / STANDING_HEIGHT) / 2)
    if share and not is_flying:
        distance, triangle, _, _ = sim.sweep(upright, upright, HEAD_ROOM, motion, _IN_THE_WAY)
        if triangle >= 0:
            kept = min(distance / math.hypot(*motion), 1.0)
            share, motion = share * kept, ahead((0.0, 0.0, 0.0), motion, kept)
    if abs(share) > 1e-6:
        creature.lean = SideLean(share, motion)


def _shift(right: Vec, share: float, reach: float) -> Vec:
    aside = share * reach
    return right[0] * aside, right[1] * aside, -SINKING * aside * share

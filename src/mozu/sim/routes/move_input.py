"""From a direction in the world to a creature's Command."""

import math

from mozu.core.strictmath import atan2, cos, sin
from mozu.sim.angles import turned_towards
from mozu.sim.clock import TICK
from mozu.sim.command import Control
from mozu.sim.state.game import Creature

TURN_SPEED = 320.0  # degrees a second
_TURN_EASING = 0.25  # of what is left to turn, in one tick


def set_move_input(creature: Creature, x: float, y: float) -> None:
    """(x, y) is a share of full speed. It is obeyed whichever way the creature faces."""
    command = creature.command
    facing = math.radians(command.heading)
    sine, cosine = sin(facing), cos(facing)
    command.forward, command.right = y * cosine - x * sine, x * cosine + y * sine


def face_travel(creature: Creature, x: float, y: float) -> None:
    command = creature.command
    if creature.route.faces_travel and not command.held & Control.AIM and x * x + y * y > 0.04:
        wanted = math.degrees(atan2(-x, y))
        left = abs(math.remainder(wanted - command.heading, 360.0))
        command.heading = turned_towards(command.heading, wanted, min(TURN_SPEED * TICK, left * _TURN_EASING))

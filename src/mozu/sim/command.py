"""The one record through which every player and bot drive a body and its weapon."""

import math
from dataclasses import dataclass
from typing import Literal

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, sin

MAX_PITCH = 90.0


class Control:
    """Bits of `Command.held` and `Command.pressed`. Plain integers, as they are tested in every tick."""

    (
        FORWARD,
        BACK,
        LEFT,
        RIGHT,
        JUMP,
        CROUCH,
        SPRINT,
        ATTACK,
        AIM,
        USE,
        RELOAD,
        FIREMODE,
        GRENADE,
        STRIKE,
        OBJECTIVE,
        LEAN_LEFT,
        LEAN_RIGHT,
        THROWABLE,
        BINOCULARS,
        PRONE,
        FLASHLIGHT,
        POINT,
    ) = (1 << bit for bit in range(22))


CONTROLS: dict[str, int] = {name.lower(): bit for name, bit in vars(Control).items() if name.isupper()}


Verb = Literal["follow", "hold", "move", "attack", "clear", "quiet", "assault"]


@dataclass(frozen=True, slots=True)
class Order:
    """To a player's squad. The world checks it, and trusts nothing in it."""

    verb: Verb
    place: Vec | None = None  # to move to, or to clear
    target: int | None = None  # the id of the creature to attack


@dataclass(slots=True)
class Command:
    heading: float = 0.0
    pitch: float = 0.0
    forward: float = 0.0  # -1 to 1, like a stick
    right: float = 0.0
    held: int = 0
    pressed: int = 0  # went down since the last tick, even if already let go
    weapon: int = -1  # which of those carried to draw, if any; or to lob, if GRENADE is pressed with it
    order: Order | None = None
    choice: int = -1  # which of a dialogue's options he takes, if any
    skip: bool = False  # a vote to skip the scene

    @property
    def stick(self) -> tuple[float, float]:
        """`forward` and `right` along the world's axes, no longer than 1."""
        facing, size = math.radians(self.heading), max(math.hypot(self.forward, self.right), 1.0)
        x, y = -sin(facing), cos(facing)
        return (x * self.forward + y * self.right) / size, (y * self.forward - x * self.right) / size

"""The one record through which the player and every bot drive a body and its weapon."""

import math
from dataclasses import dataclass

from mozu.sim.angles import wrapped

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
    ) = (1 << bit for bit in range(15))


CONTROLS: dict[str, int] = {name.lower(): bit for name, bit in vars(Control).items() if name.isupper()}


@dataclass(slots=True)
class Command:
    heading: float = 0.0
    pitch: float = 0.0
    forward: float = 0.0  # -1 to 1, like a stick
    right: float = 0.0
    held: int = 0
    pressed: int = 0  # went down since the last tick, even if already let go
    weapon: int = -1  # which of those carried to draw, if any

    @property
    def stick(self) -> tuple[float, float]:
        """`forward` and `right` along the world's axes, no longer than 1."""
        facing, size = math.radians(self.heading), max(math.hypot(self.forward, self.right), 1.0)
        x, y = -math.sin(facing), math.cos(facing)
        return (x * self.forward + y * self.right) / size, (y * self.forward - x * self.right) / size


@dataclass(slots=True)
class Controls:
    """The player's hands between two ticks."""

    heading: float = 0.0
    pitch: float = 0.0
    held: int = 0
    pressed: int = 0
    weapon: int = -1
    forward: float = 0.0  # a gamepad's stick, from -1 to 1; a held control overrules it
    right: float = 0.0

    def press(self, control: int) -> None:
        self.pressed |= control & ~self.held
        self.held |= control

    def release(self, control: int) -> None:
        self.held &= ~control

    def face(self, heading: float, pitch: float) -> None:
        self.heading, self.pitch = wrapped(heading), min(max(pitch, -MAX_PITCH), MAX_PITCH)

    def take(self) -> Command:
        """The next tick's command. A tap shorter than a tick counts as held for that tick."""
        held = self.held | self.pressed
        forward = float(bool(held & Control.FORWARD) - bool(held & Control.BACK)) or self.forward
        right = float(bool(held & Control.RIGHT) - bool(held & Control.LEFT)) or self.right
        command = Command(self.heading, self.pitch, forward, right, held, self.pressed, self.weapon)
        self.pressed, self.weapon = 0, -1
        return command

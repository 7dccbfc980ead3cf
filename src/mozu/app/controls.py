"""Held keys and mouse angles. They belong to whoever plays, and the world gets only commands made of them."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from mozu.sim.angles import wrapped
from mozu.sim.command import CONTROLS, MAX_PITCH, Command, Control, Order
from mozu.sim.state.player import FIRST_PLAYER, Player

_DIRECTIONS = Control.FORWARD | Control.BACK | Control.LEFT | Control.RIGHT
# The bounds are for what is read from a save.
_Degrees = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Tilt = Annotated[float, Meta(ge=-2.0, le=2.0)]
_Bits = Annotated[int, Meta(ge=0, le=sum(CONTROLS.values()))]


@dataclass(slots=True)
class Controls:
    """One player's hands between two ticks."""

    heading: _Degrees = 0.0
    pitch: _Degrees = 0.0
    held: _Bits = 0
    pressed: _Bits = 0
    weapon: Annotated[int, Meta(ge=-1, le=1 << 30)] = -1
    forward: _Tilt = 0.0  # a gamepad's stick, from -1 to 1; a held control overrules it
    right: _Tilt = 0.0
    order: Order | None = None  # to his squad
    choice: Annotated[int, Meta(ge=-1, le=1 << 30)] = -1  # in a dialogue
    skip: bool = False  # the scene

    def press(self, control: int) -> None:
        self.pressed |= control & ~self.held
        self.held |= control

    def release(self, control: int) -> None:
        self.held &= ~control

    def turn(self, player: Player, left: float, up: float) -> None:
        """It stops at straight up and straight down, or at his limits, however the world has turned him."""
        heading, pitch = player.view_for(self.heading, self.pitch)
        if player.view_limits:
            self.heading = heading - player.delta_angles[0]
        self.heading, pitch = wrapped(self.heading + left), pitch + up
        self.pitch = min(max(pitch, -MAX_PITCH), MAX_PITCH) - player.delta_angles[1]

    def aim(self, player: Player, heading: float, pitch: float) -> None:
        """Moves the mouse so that he looks that way."""
        left, up = player.delta_angles
        self.heading, self.pitch = wrapped(heading - left), min(max(pitch, -MAX_PITCH), MAX_PITCH) - up

    def take(self) -> Command:
        """The next tick's command. A tap shorter than a tick counts as held for that tick."""
        held, pressed, weapon = self.held | self.pressed, self.pressed, self.weapon
        forward = float(bool(held & Control.FORWARD) - bool(held & Control.BACK)) or self.forward
        right = float(bool(held & Control.RIGHT) - bool(held & Control.LEFT)) or self.right
        order, self.pressed, self.weapon, self.order = self.order, 0, -1, None
        choice, skip, self.choice, self.skip = self.choice, self.skip, -1, False
        return Command(
            self.heading,
            self.pitch,
            forward,
            right,
            held & ~_DIRECTIONS,
            pressed & ~_DIRECTIONS,
            weapon,
            order=order,
            choice=choice,
            skip=skip,
        )


@dataclass(slots=True)
class LocalInput:
    """The controls of the players who are played from this window or console."""

    possessed: str = FIRST_PLAYER  # whom the keys, the console and the picture belong to
    controls: dict[str, Controls] = field(default_factory=dict)  # by players' names

    def of(self, player: Player) -> Controls:
        if player.name not in self.controls:
            self.controls[player.name] = Controls(*player.angles)
        return self.controls[player.name]

    def take(self) -> dict[str, Command]:
        return {name: controls.take() for name, controls in self.controls.items()}

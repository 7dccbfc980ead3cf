"""What the client's layers are given for each frame: the simulation, seen between two ticks."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mozu.client.company import Company
from mozu.client.input.choice_cursor import ChoiceCursor
from mozu.client.input.order_wheel import OrderWheel
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64
from mozu.sim.clock import TICK
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, GameState
from mozu.sim.state.story import Cutscene

_TELEPORT = 2.0  # metres in one tick, beyond which there is no gliding


@dataclass(slots=True)
class Frame:
    viewer: Viewer
    between_ticks: float  # 0 shows the tick before last, and 1 the last
    seconds: float  # of game time since the frame before; 0 while paused
    is_third_person: bool
    wheel: OrderWheel | None = None
    cursor: ChoiceCursor = field(default_factory=ChoiceCursor)
    company: Company = field(default_factory=Company)
    is_replay: bool = False  # so no key skips a scene
    parting: Cutscene | None = None  # has ended in victory, and its last shot stays behind the verdict

    @property
    def sim(self) -> Simulation:
        return self.viewer.sim

    @property
    def me(self) -> Creature:
        return self.viewer.me

    @property
    def cutscene(self) -> Cutscene | None:
        """The one that has taken the picture over."""
        scene = self.sim.state.story.scene or self.parting
        return scene if self.me.is_alive and not self.viewer.free_camera else None

    @property
    def is_wheel_open(self) -> bool:
        return self.wheel is not None and self.wheel.is_open(self.sim.state.tick)

    @property
    def tick(self) -> float:
        return self.sim.state.tick - 1 + self.between_ticks

    @property
    def time(self) -> float:
        return self.tick * TICK


class LastShot:
    """Remembers a scene from frame to frame, for the state forgets it as it ends."""

    def __init__(self) -> None:
        self._scene: Cutscene | None = None

    def parting(self, state: GameState) -> Cutscene | None:
        if state.story.scene or state.status != "won":
            self._scene = state.story.scene
            return None
        return self._scene if self._scene and self._scene.shot else None


class Layer:
    """One subject of the client, such as the soldiers or the HUD. Each is made anew with its Scene."""

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        """After every tick."""

    def update(self, frame: Frame) -> None:
        """Before every frame."""

    def describe(self, what: str) -> dict[str, Any] | None:
        """The fields of a `dump` that only this layer can answer."""
        return None

    def close(self) -> None:
        """Only for what does not hang in the Scene, which goes by itself."""


class Interpolator:
    """Rows of numbers that the simulation changes by ticks, as they are in between."""

    def __init__(self) -> None:
        self._last: F64 | None = None
        self._step: F64 | None = None

    def note(self, now: F64) -> None:
        """After every tick. Rows may have been added."""
        if self._last is not None and self._last.tobytes() == now.tobytes():
            self._step = None
            return
        self._step = np.zeros(now.shape)
        if self._last is not None:
            shared = min(len(now), len(self._last))
            self._step[:shared] = now[:shared] - self._last[:shared]
            self._step[np.abs(self._step).max(axis=1, initial=0) > _TELEPORT] = 0.0
        self._last = now.copy()

    def at(self, now: F64, frame: Frame) -> F64:
        """Taken back from `now`, so that what a command changed since the last tick shows at once."""
        if self._step is None or self._step.shape != now.shape:
            return now
        return now - self._step * (1 - frame.between_ticks)

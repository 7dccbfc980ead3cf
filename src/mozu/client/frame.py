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
    sim: Simulation = field(init=False)
    me: Creature = field(init=False)
    tick: float = field(init=False)
    time: float = field(init=False)  # seconds

    def __post_init__(self) -> None:
        self.sim, self.me = self.viewer.sim, self.viewer.me
        self.tick = self.sim.state.tick - 1 + self.between_ticks
        self.time = self.tick * TICK

    @property
    def cutscene(self) -> Cutscene | None:
        """The one that has taken the picture over."""
        scene = self.sim.state.story.scene or self.parting
        return scene if self.me.is_alive and not self.viewer.free_camera else None

    @property
    def is_wheel_open(self) -> bool:
        return self.wheel is not None and self.wheel.is_open(self.sim.state.tick)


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
        self._before: F64 | None = None
        self._last: F64 | None = None
        self._step: F64 | None = None
        self._is_step_known = True

    def note(self, now: F64) -> None:
        """After every tick. Rows may have been added."""
        self._before, self._last, self._is_step_known = self._last, now.copy(), False

    def at(self, now: F64, frame: Frame) -> F64:
        """Taken back from `now`, so that what a command changed since the last tick shows at once."""
        if frame.between_ticks == 1.0:
            return now
        if not self._is_step_known:
            self._step, self._is_step_known = _step_between(self._before, self._last), True
        if self._step is None or self._step.shape != now.shape:
            return now
        return now - self._step * (1 - frame.between_ticks)


def _step_between(before: F64 | None, last: F64 | None) -> F64 | None:
    if before is None or last is None or before.tobytes() == last.tobytes():
        return None
    if len(before) != len(last):
        before = np.concatenate([before[: len(last)], last[len(before) :]])
    step = last - before
    if np.abs(step).max(initial=0) > _TELEPORT:
        step[np.abs(step).max(axis=1) > _TELEPORT] = 0.0
    return step

"""A pointer over each foe whom the player's team has marked, and a fainter one while he is being marked."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import RED, WHITE, Canvas, Label, faded
from mozu.client.viewer import Viewer
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks
from mozu.sim.events import Event

FADE_TICKS = ticks(5.0)
_OVER_THE_HEAD = 0.15  # metres
_TELLS_RANGE = 0.22  # of the window's height, from its middle


class _Pointer(NamedTuple):
    aside: float  # pixels from the middle
    metres: float
    column: int
    row: int
    opacity: float | None  # None until he has been watched long enough


class MarkPointers(Layer):
    """The one nearest the middle of the view also has its range."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings, self._canvas = viewpoint, settings, canvas
        self._sheet, self._places = canvas.sheet("marks", 1), Interpolator()
        self._pointers: list[Label] = []
        self._range = Label(canvas, self._sheet, 12, "centre")

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if viewer.sim.state.marks:
            self._places.note(viewer.sim.state.bodies["position"])

    def update(self, frame: Frame) -> None:
        canvas, seen = self._canvas, sorted(self._seen(frame), key=lambda each: each.aside)
        self._pointers += [Label(canvas, self._sheet, 14, "centre") for _ in seen[len(self._pointers) :]]
        for pointer in self._pointers[len(seen) :]:
            pointer.hide()
        for each, pointer in zip(seen, self._pointers, strict=False):
            color = WHITE if each.opacity is None else faded(RED, each.opacity)
            pointer.show("▽" if each.opacity is None else "▼", each.column, each.row, color)
        if seen and (first := seen[0]).opacity and first.aside < _TELLS_RANGE * canvas.height:
            above = first.row - self._pointers[0].pixels - canvas.px(2)
            self._range.show(f"{first.metres:.0f} m", first.column, above, faded(WHITE, first.opacity))
        else:
            self._range.hide()

    def close(self) -> None:
        self._sheet.remove_node()

    def _seen(self, frame: Frame) -> Iterator[_Pointer]:
        canvas, state = self._canvas, frame.sim.state
        is_wanted = self._settings[options.HUD] and frame.me.is_alive
        if not (is_wanted and state.marks) or state.story.scene:
            return
        places = self._places.at(state.bodies["position"], frame)
        focal = canvas.height / 2 / self._viewpoint.spread[1]
        for mark in state.marks:
            x, y, z = places[mark.target].tolist()
            top = z + float(state.bodies["height"][mark.target]) + _OVER_THE_HEAD
            right, ahead, up = self._viewpoint.relative((x, y, top))
            if mark.team == frame.me.team and ahead > 0.1:
                across, down = focal * right / ahead, -focal * up / ahead
                column, row = round(canvas.width / 2 + across), round(canvas.height / 2 + down)
                opacity = round(min((mark.until - frame.tick) / FADE_TICKS, 1.0), 2) if mark.until else None
                yield _Pointer(math.hypot(across, down), math.hypot(right, ahead, up), column, row, opacity)

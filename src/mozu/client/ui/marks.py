"""A pointer over each foe whom the player's team has marked, and a fainter one while he is being marked."""

import math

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


class MarkPointers(Layer):
    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings, self._canvas = viewpoint, settings, canvas
        self._sheet, self._places = canvas.sheet("marks", 1), Interpolator()
        self._labels: list[tuple[Label, Label]] = []

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if viewer.sim.state.marks:
            self._places.note(viewer.sim.state.bodies["position"])

    def update(self, frame: Frame) -> None:
        canvas, state = self._canvas, frame.sim.state
        is_wanted = self._settings[options.HUD] and frame.me.is_alive and not state.story.scene
        marks = [mark for mark in state.marks if mark.team == frame.me.team and is_wanted]
        for _ in marks[len(self._labels) :]:
            self._labels.append(
                (Label(canvas, self._sheet, 14, "centre"), Label(canvas, self._sheet, 11, "centre"))
            )
        for pointer, distance in self._labels[len(marks) :]:
            pointer.hide()
            distance.hide()
        if not marks:
            return
        places, focal = (
            self._places.at(state.bodies["position"], frame),
            canvas.height / 2 / self._viewpoint.spread[1],
        )
        for mark, (pointer, distance) in zip(marks, self._labels, strict=False):
            x, y, z = places[mark.target].tolist()
            top = z + float(state.bodies["height"][mark.target]) + _OVER_THE_HEAD
            right, ahead, up = self._viewpoint.relative((x, y, top))
            across, down = focal * right / max(ahead, 0.1), -focal * up / max(ahead, 0.1)
            column, row = round(canvas.width / 2 + across), round(canvas.height / 2 + down)
            opacity = round(min(max((mark.until - frame.tick) / FADE_TICKS, 0.0), 1.0), 2)
            sign = "" if ahead < 0.1 else "▼" if mark.until else "▽"
            pointer.show(sign, column, row, faded(RED, opacity) if mark.until else WHITE)
            is_looked_at = sign and math.hypot(across, down) < _TELLS_RANGE * canvas.height
            metres = f"{math.hypot(right, ahead, up):.0f} m" if is_looked_at else ""
            distance.show(metres, column, row - pointer.pixels - canvas.px(2), faded(WHITE, 0.8 * opacity))

    def close(self) -> None:
        self._sheet.remove_node()

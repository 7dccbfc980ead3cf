"""What `+use` would do, and the objective with the way to it."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.hud import MARGIN
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.use import UseTarget, use_target
from mozu.sim.events import Event, ObjectiveChange
from mozu.sim.movement.takedowns import takedown_target

ANNOUNCED = ticks(5.0)  # for so long a new objective shows by itself
_FADING = ticks(0.4)
_MOST_ROWS, _WIDEST = 4, 520
_EDGE = 0.82  # of the way from the picture's middle, beyond which the marker does not go
_OVER_GAUGES = 112  # the height that they and the marker's own label take


def prompt_top(canvas: Canvas) -> int:
    """Below the crosshair; but a large HUD moves it up, to leave room for the radio and a subtitle."""
    middle = canvas.height // 2
    return max(min(middle + canvas.px(108), canvas.height - canvas.px(164)), middle + canvas.px(22))


class UsePrompt(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("use prompt", 10)
        self._plate, self._cap = Box(sheet), Box(sheet)
        self._key, self._action = (
            Label(canvas, sheet, 15, "centre", has_shadow=False),
            Label(canvas, sheet, 17),
        )
        self._offer: UseTarget | None = None
        self._control, self._asked_at = "+use", -1

    def update(self, frame: Frame) -> None:
        if self._asked_at != frame.sim.state.tick:
            self._asked_at, self._offer = frame.sim.state.tick, use_target(frame.sim, frame.me)
            self._control = "+use"
            if victim := takedown_target(frame.sim, frame.me):
                place = frame.sim.position(victim)
                self._control, self._offer = (
                    "+strike",
                    UseTarget("use.takedown", victim.name, place, victim.id),
                )
        offer, px = self._offer, self._canvas.px
        if not (offer and offer.prompt and self._settings[options.HUD]):
            self._sheet.hide()
            return
        self._sheet.show()
        key, action = (
            "" if offer.is_refused else self._texts.name_key(self._control),
            self._texts(offer.prompt),
        )
        side, pad = round(self._key.pixels * 1.6), px(6)
        cap = max(side, self._key.width_of(key) + 2 * pad) if key else 0
        width = cap + self._action.width_of(action) + pad * (5 if key else 4)
        left, top = (self._canvas.width - width) // 2, prompt_top(self._canvas)
        self._plate.show(left, top - pad, width, side + 2 * pad, faded(INK, 0.55))
        self._cap.show(left + pad, top, cap, side, WHITE)
        baseline = top + round(side / 2 + self._key.pixels * 0.38)
        self._key.show(key, left + pad + cap // 2, baseline, INK)
        self._action.show(action, left + cap + pad * (3 if key else 2), baseline, WHITE if key else AMBER)

    def close(self) -> None:
        self._sheet.remove_node()


class ObjectivePanel(Layer):
    """Shows while `+objective` is held, for a moment when the objective changes, and all through a lesson."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._viewpoint, self._settings = viewpoint, settings
        self._canvas, self._texts = canvas, texts
        self._sheet = sheet = canvas.sheet("objective", 10)
        self._plate, self._rule = Box(sheet), Box(sheet)
        self._title, self._rows = (
            Label(canvas, sheet, 12),
            [Label(canvas, sheet, 19) for _ in range(_MOST_ROWS)],
        )
        self._pointer = canvas.sheet("objective marker", 10)
        self._marker = self._pointer.attach_new_node("marker")
        self._corners = [Box(self._marker) for _ in range(4)]
        self._distance = Label(canvas, self._pointer, 14, "centre")
        self._until, self._done = -_FADING, ""

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        sim = viewer.sim
        for event in events:
            if isinstance(event, ObjectiveChange):
                self._until, self._done = sim.state.tick + ANNOUNCED, event.text * (event.state == "done")
        is_lesson = self._texts.names_a_key(sim.state.objective)
        if is_lesson and sim.state.tick > self._until:
            self._done = ""
        if is_lesson or viewer.me.command.held & Control.OBJECTIVE:
            self._until = max(self._until, sim.state.tick)

    def update(self, frame: Frame) -> None:
        state, px = frame.sim.state, self._canvas.px
        opacity = min(1.0 - (frame.tick - self._until) / _FADING, 1.0)
        if opacity <= 0.0 or not self._settings[options.HUD] or not frame.me.is_alive:
            self._sheet.hide()
            self._pointer.hide()
            self._done = ""
            return
        for sheet in (self._sheet, self._pointer):
            sheet.show()
            sheet.set_alpha_scale(opacity)
        title = self._texts("objective.done" if self._done else "objective.title")
        text = self._texts(self._done or state.objective or "objective.none")
        left, top, pad, small = px(MARGIN), px(MARGIN) + px(70), px(12), self._title.pixels
        first, leading = self._rows[0], round(self._rows[0].pixels * 1.35)
        rows = first.wrapped(text, min(px(_WIDEST), self._canvas.width - 2 * left - 3 * pad))[:_MOST_ROWS]
        height = small + first.pixels + (len(rows) - 1) * leading + 2 * pad
        width = max(self._title.width_of(title), *map(first.width_of, rows)) + 3 * pad
        self._plate.show(left, top, width, height, faded(INK, 0.55))
        self._rule.show(left, top, px(3), height, AMBER)
        self._title.show(title, left + pad + px(3), top + pad + small * 2 // 3, AMBER)
        for index, label in enumerate(self._rows):
            baseline = top + pad + small + first.pixels + index * leading
            label.show(
                rows[index] if index < len(rows) else "",
                left + pad + px(3),
                baseline,
                FAINT if self._done else WHITE,
            )
        self._show_marker(state.objective_place)

    def close(self) -> None:
        self._sheet.remove_node()
        self._pointer.remove_node()

    def _show_marker(self, place: Vec | None) -> None:
        """A diamond on the place; or, at the picture's edge, an arrowhead that points to it."""
        if place is None:
            self._marker.hide()
            self._distance.hide()
            return
        canvas, px, (x, y, is_in_view) = self._canvas, self._canvas.px, self._on_screen(place)
        middle = round(canvas.width / 2 * (1 + x)), round(canvas.height / 2 * (1 - y))
        self._marker.show()
        self._marker.set_pos(middle[0], 0, -middle[1])
        self._marker.set_r(45.0 + (0.0 if is_in_view else math.degrees(math.atan2(x, y))))
        half, thick = px(9), max(px(3), 2)
        near, far, long = -half, half - thick, 2 * half
        sides = (
            (near, near, long, thick),
            (near, near, thick, long),
            (near, far, long, thick),
            (far, near, thick, long),
        )
        for index, (box, side) in enumerate(zip(self._corners, sides, strict=True)):
            box.show(*side, AMBER) if is_in_view or index < 2 else box.hide()
        metres = round(math.dist(place, self._viewpoint.eye))
        self._distance.show(
            self._texts("objective.distance", metres=metres),
            middle[0],
            middle[1] + px(16) + self._distance.pixels,
        )

    def _on_screen(self, place: Vec) -> tuple[float, float, bool]:
        """From -1 to 1, rightward and upward, and whether that is where it truly is."""
        viewpoint, canvas = self._viewpoint, self._canvas
        right, ahead, up = viewpoint.relative(place)
        rise = math.tan(math.radians(viewpoint.vertical_fov) / 2)
        x, y = right / (rise * canvas.width / canvas.height), up / rise
        lowest = max(1.0 - 2 * canvas.px(MARGIN + _OVER_GAUGES) / canvas.height, 0.1)
        size = max(abs(x) / _EDGE, y / _EDGE, -y / lowest)
        if ahead > 0.0 and size <= ahead:
            return x / ahead, y / ahead, True
        if ahead <= 0.0:  # behind him: the shorter way to turn
            return math.copysign(_EDGE, right), 0.0, False
        return x / size, y / size, False

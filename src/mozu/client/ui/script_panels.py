"""What scripts put on the screen: their panels, their markers in the world, and their fades."""

import math
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import cast, get_args

from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREEN, GREY, WHITE, Box, Canvas, Color
from mozu.client.ui.gauges import GAUGE_WIDTH
from mozu.client.ui.hud import SCRIPTED, HudLayer, Marker
from mozu.client.ui.layout import Panel
from mozu.client.ui.panel_look import Look, look_of
from mozu.client.ui.parts import BODY, LARGE, SMALL, Bar, Column, Icon, Part, Picture, Plate, Row, Text
from mozu.client.ui.shapes import Glyph
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError
from mozu.sim.events import Event
from mozu.sim.state.hud import Sign, Size, Tint
from mozu.sim.story.lookup import creature_named, entity_named, point_of

TINTS: dict[Tint, Color] = {
    "white": WHITE, "grey": GREY, "amber": AMBER, "red": CORAL, "green": GREEN, "blue": BLUE,
}  # fmt: skip
FADE_ORDER = 16  # of its sheet: over all but the HUD
_SIZES: dict[Size, tuple[float, float]] = {"small": (SMALL, 14), "normal": (15, 20), "large": (22, LARGE)}
_PRIORITY, _MARKER_PRIORITY = 65, 70  # of the oldest; the game's own gauges come first
_OVER_THE_HEAD, _OVER_A_THING = 0.2, 0.35  # metres
_CLOSE = 4  # metres within which a marker does not say how far it is
_MARKER = 22  # its icon's size


class PinningLayer(HudLayer):
    """One whose markers are never out of the picture."""

    @cached_property
    def _places(self) -> Interpolator:
        return Interpolator()

    def pin(self, frame: Frame, id_: str, look: Look, place: Vec, opacity: float = 1.0) -> None:
        """Over the place; or, at the picture's edge, with an arrowhead that points to it."""
        hud = self._hud
        x, y, is_in_view = hud.towards(self._viewpoint, place)
        column, row = round(hud.canvas.width / 2 + x), round(hud.canvas.height / 2 - y)
        distance = round(math.dist(place, self._viewpoint.eye))
        metres = self._texts("objective.distance", metres=distance) if distance > _CLOSE else ""
        forms = _marker(look, metres, None if is_in_view else round(math.degrees(math.atan2(x, y))))
        opacity *= 0.3 if frame.me.is_aiming and hud.off_centre(column, row) < 1 else 1.0
        hud.mark(Marker(id_, _MARKER_PRIORITY, column, row, forms, math.inf, False, opacity))


class ScriptPanels(PinningLayer):
    """The dead see the panels too: a score, say, or the time until they are back."""

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if any(isinstance(each.place, str) for each in viewer.sim.state.story.hud.panels):
            self._places.note(viewer.sim.state.bodies["position"])

    def update(self, frame: Frame) -> None:
        story = frame.sim.state.story
        if not (story.hud.panels and self._hud.is_on):
            return
        positions = self._places.at(frame.sim.state.bodies["position"], frame)
        for order, panel in enumerate(story.hud.seen_by(frame.viewer.owner.number)):
            if (story.scene or frame.parting) and not panel.in_scenes:
                continue
            if panel.place is None:
                slot = Panel(SCRIPTED + panel.id, panel.anchor, _PRIORITY - order, 420, is_steady=True)
                if part := _plate(
                    look_of(panel, frame.sim.state, self._texts), panel.anchor.endswith(("left", "right"))
                ):
                    self._hud.show(slot, part)
            elif frame.me.is_alive and (place := marker_place(frame, panel.place, positions)):
                self.pin(frame, SCRIPTED + panel.id, look_of(panel, frame.sim.state, self._texts), place)


def marker_place(frame: Frame, place: str | Vec, positions: F64) -> Vec | None:
    """None for the dead, for what is gone, and for the player himself."""
    sim = frame.sim
    if not isinstance(place, str):
        return place
    if creature := creature_named(sim, place):
        x, y, z = positions[creature.number].tolist()
        top = x, y, z + float(sim.state.bodies["height"][creature.number]) + _OVER_THE_HEAD
        return top if creature.is_alive and creature is not frame.me else None
    if (found := entity_named(sim, place)) is None or not found.is_gone:
        with suppress(CommandError):
            x, y, z = point_of(sim, place)
            return x, y, z + _OVER_A_THING
    return None


def icon_part(name: str, size: float, color: Color) -> Part:
    """One of the HUD's own takes the colour, and a mod's picture keeps its own."""
    return (
        Icon(cast(Glyph, name), size, color) if name in get_args(Sign) else Picture(content(name), size * 1.3)
    )


@lru_cache(128)
def _plate(look: Look, is_at_a_side: bool) -> Part | None:
    """Those with figures are as wide as the game's gauges, so that a stack of them lines up."""
    accent, (words, figures) = TINTS[look.tint or "amber"], _SIZES[look.size]
    parts: list[Part] = []
    if look.text:
        is_alone = not look.figures and look.share is None
        color = TINTS[look.tint or "white"] if is_alone else WHITE
        parts.append(Text(look.text, BODY if is_alone and look.size == "normal" else words, color, 6))
    if look.figures:
        parts.append(
            Text(look.figures, figures, accent, 2, "right" if parts or look.icon else "centre", leading=1.1)
        )
    rows: list[Part] = [Row(tuple(parts), 14, 0, "baseline")] if parts else []
    if look.icon:
        rows = [Row((icon_part(look.icon, figures, accent), *rows), 8, 1 if rows else None)]
    if look.share is not None:
        rows.append(Bar(look.share, accent, 4))
    is_gauge = look.share is not None or (is_at_a_side and look.text and look.figures)
    return Plate(Column(tuple(rows), 4), GAUGE_WIDTH if is_gauge else 0) if rows else None


@lru_cache(128)
def _marker(look: Look, metres: str, turn: int | None) -> tuple[Part, ...]:
    accent = TINTS[look.tint or "amber"]
    icon = icon_part(look.icon or "diamond", _MARKER, accent)
    if turn is not None:
        pair = (Icon("chevron", 16, accent, turn), icon)
        icon = Row(pair if turn < 0 else pair[::-1], 1)
    words = " · ".join(filter(None, (look.text, look.figures, metres)))
    bar = () if look.share is None else (Plate(Bar(look.share, accent, 3, 48), padding=(2, 2)),)
    label = Text(words, SMALL, rows=2, align="centre", is_outlined=True)
    return Column((label, *bar, icon), 1, "centre"), icon


class ScriptFade(Layer):
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._sheet = canvas, canvas.sheet("fade", FADE_ORDER)
        self._veil = Box(self._sheet)

    def update(self, frame: Frame) -> None:
        if not frame.viewer.free_camera and (fade := frame.sim.state.story.hud.fade_of(frame.me.number)):
            color = *fade.color, round(fade.opacity(frame.tick), 3)
            self._veil.show(0, 0, self._canvas.width, self._canvas.height, color)
        else:
            self._veil.hide()

    def close(self) -> None:
        self._sheet.remove_node()

"""Four small strokes round the point of aim, for a moment after the player hits somebody."""

from typing import NamedTuple

import numpy as np
from panda3d.core import ColorAttrib, GeomNode, NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.hit_feedback import Outcome, confirmed
from mozu.client.render.geoms import make_geom
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import AMBER, INK, RED, WHITE, Canvas, Color
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.recoil import aim_point
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks
from mozu.sim.events import Event


class _Look(NamedTuple):
    color: Color
    strokes: tuple[tuple[float, float, float], ...]  # from and to how far out, and half the width, in pixels
    ticks: int


# They differ in shape too, for whoever cannot tell the colours apart.
LOOKS: dict[Outcome, _Look] = {
    "body": _Look(WHITE, ((11, 18, 1.0),), ticks(0.22)),
    "armour": _Look((0.55, 0.78, 1.0, 1.0), ((14, 16, 4.0),), ticks(0.22)),
    "head": _Look(AMBER, ((11, 17, 1.2), (20, 23, 1.2)), ticks(0.3)),
    "kill": _Look(RED, ((11, 27, 1.7),), ticks(0.5)),
}
_POP_TICKS, _POP = 4, 0.25  # it lands from so much further out


class HitMarker(Layer):
    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings, self._canvas = viewpoint, settings, canvas
        self._sheet = canvas.sheet("hit marker", 11)
        self._sheet.set_two_sided(True)
        self._sheet.set_attrib(ColorAttrib.make_vertex())
        self._shapes = {outcome: _strokes(self._sheet, look) for outcome, look in LOOKS.items()}
        self._outcome: Outcome = "body"
        self._since = -1000

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        now = viewer.sim.state.tick
        is_telling_kill = self._outcome == "kill" and now - self._since < LOOKS["kill"].ticks / 2
        if (outcome := confirmed(viewer, events)) and (outcome == "kill" or not is_telling_kill):
            self._outcome, self._since = outcome, now

    def update(self, frame: Frame) -> None:
        canvas, settings, age = self._canvas, self._settings, max(frame.tick - self._since, 0.0)
        left = 1.0 - age / LOOKS[self._outcome].ticks
        if left <= 0.0 or not (settings[options.HUD] and settings[options.HUD_HIT_MARKER]):
            self._sheet.hide()
            return
        self._sheet.show()
        for outcome, shape in self._shapes.items():
            shape.show() if outcome == self._outcome else shape.hide()
        right, up = aim_point(frame, self._viewpoint)
        focal = canvas.height / 2 / self._viewpoint.spread[1]
        self._sheet.set_pos(canvas.width / 2 + focal * right, 0, focal * up - canvas.height / 2)
        self._sheet.set_scale(max(canvas.px(100) / 100, 0.6) * (1 + _POP * max(1 - age / _POP_TICKS, 0.0)))
        self._sheet.set_alpha_scale(min(2 * left, 1.0))

    def close(self) -> None:
        self._sheet.remove_node()


def _strokes(sheet: NodePath, look: _Look) -> NodePath:
    """On the four diagonals, each over a dark edge that keeps it plain against the sky."""
    places, colors = [], []
    for edge, color in ((1.0, (*INK[:3], 0.55)), (0.0, look.color)):
        for near, far, half in look.strokes:
            out = np.array([near - edge, far + edge, far + edge, near - edge])
            corners = out + 1j * (half + edge) * np.array([-1, -1, 1, 1])
            places += np.outer(np.exp(0.25j * np.pi * np.array([1, 3, 5, 7])), corners).ravel().tolist()
            colors += [color] * 16
    flat = np.array(places)
    triangles = np.add.outer(np.arange(0, len(flat), 4), (0, 1, 2, 0, 2, 3)).astype(np.int32)
    columns = {"vertex": np.column_stack([flat.real, 0 * flat.real, flat.imag]), "color": np.array(colors)}
    node = GeomNode("hit marker")
    node.add_geom(make_geom(columns, triangles))
    return sheet.attach_new_node(node)

"""Shows where a hit came from: an arc round the crosshair that keeps pointing there as the player turns."""

import math
from collections import deque

import numpy as np
from panda3d.core import ColorAttrib, Geom, GeomNode, NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.render.geoms import make_geom
from mozu.client.ui.canvas import RED, Canvas, Color
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.angles import angles_towards
from mozu.sim.clock import ticks
from mozu.sim.events import Event, Hit

SHOWN_TICKS = ticks(1.5)
RADIUS = 130
_MOST_ARCS = 4
_FLUSH_TICKS = ticks(0.5)
_STEPS = 32


class DamageIndicator(Layer):
    """The screen's edges also redden, which is all that a fall or a fire shows."""

    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas, self._sheet = settings, canvas, canvas.sheet("damage", 5)
        self._sheet.set_two_sided(True)
        self._sheet.set_attrib(ColorAttrib.make_vertex())
        self._edges = edge_glow(self._sheet)
        self._arcs = [_attached(self._sheet, _arc()) for _ in range(_MOST_ARCS)]
        self._hits: deque[tuple[int, float]] = deque(maxlen=_MOST_ARCS)  # tick, and heading of the source
        self._hurt_at = -SHOWN_TICKS

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Hit) and viewer.is_me(event.number):
                self._hurt_at = event.tick
                if event.dir and math.hypot(*event.dir[:2]) > 0.05:
                    self._hits.append((event.tick, angles_towards(event.dir, (0.0, 0.0, 0.0))[0]))

    def update(self, frame: Frame) -> None:
        canvas, player = self._canvas, frame.me
        if frame.tick - self._hurt_at >= SHOWN_TICKS or not (self._settings[options.HUD] and player.is_alive):
            self._sheet.hide()
            return
        self._sheet.show()
        self._sheet.set_pos(canvas.width / 2, 0, -canvas.height / 2)
        self._edges.set_scale(canvas.width / 2, 1, canvas.height / 2)
        self._edges.set_alpha_scale(_fading(frame.tick - self._hurt_at, _FLUSH_TICKS))
        for index, arc in enumerate(self._arcs):
            tick, heading = self._hits[index] if index < len(self._hits) else (-2 * SHOWN_TICKS, 0.0)
            arc.set_r(player.command.heading - heading)
            arc.set_scale(canvas.px(RADIUS))
            arc.set_alpha_scale(min(2 * _fading(frame.tick - tick, SHOWN_TICKS), 1.0))

    def close(self) -> None:
        self._sheet.remove_node()


def _fading(age: float, life: float) -> float:
    return min(max(1 - age / life, 0.0), 1.0)


def _attached(sheet: NodePath, geom: Geom) -> NodePath:
    node = GeomNode("damage")
    node.add_geom(geom)
    return sheet.attach_new_node(node)


def _arc() -> Geom:
    """At the top of a circle of radius 1, with a point in its middle."""
    along = np.linspace(-1, 1, _STEPS + 1)
    thickness = 0.06 * (1 - along**2) + 0.1 * np.maximum(1 - np.abs(along) * 8, 0)
    radii = np.array([np.full_like(along, 0.985), np.ones_like(along), 1 + thickness, 1.015 + thickness])
    return bands(0.45 * along, radii, np.outer([0, 0.9, 0.9, 0], 1 - along**4))


def edge_glow(sheet: NodePath) -> NodePath:
    """Red towards the edges of a square from -1 to 1."""
    round_ = np.ones(_STEPS + 1)
    angles = np.linspace(0, math.tau, _STEPS + 1)
    radii, opacities = np.outer([0.75, 1.05, 1.45], round_), np.outer([0, 0.12, 0.5], round_)
    return _attached(sheet, bands(angles, radii, opacities))


def bands(angles: F64, radii: F64, opacities: F64, color: Color = RED) -> Geom:
    """Rings, from (rings, angles) radii and opacities. Angles run clockwise from the top."""
    places = np.dstack([radii * np.sin(angles), np.zeros_like(radii), radii * np.cos(angles)])
    colors = np.column_stack([np.tile(color[:3], (radii.size, 1)), opacities.ravel()])
    row = len(angles)
    corners = np.arange(radii.size).reshape(radii.shape)[:-1, :-1].ravel()
    triangles = np.add.outer(corners, (0, 1, row + 1, 0, row + 1, row)).astype(np.int32)
    return make_geom({"vertex": places.reshape(-1, 3), "color": colors}, triangles)

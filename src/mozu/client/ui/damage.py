"""Shows where a hit came from: an arc round the crosshair that keeps pointing there as the player turns."""

import math
from collections import deque

import numpy as np
from panda3d.core import ColorAttrib, Geom, GeomNode, NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import RED
from mozu.client.ui.hud import Hud
from mozu.client.ui.shapes import bands
from mozu.client.viewer import Viewer
from mozu.sim.angles import angles_towards
from mozu.sim.clock import ticks
from mozu.sim.events import Event, Hit

SHOWN_TICKS = ticks(1.5)
_RADIUS = 1.3  # of the ring round the crosshair
_MOST_ARCS = 4
_FLUSH_TICKS = ticks(0.5)
_STEPS, _SHADES = 32, 64


class DamageIndicator(Layer):
    """The screen's edges also redden, which is all that a fall or a fire shows."""

    def __init__(self, hud: Hud) -> None:
        self._hud, self._sheet = hud, hud.canvas.sheet("damage", 5)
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
        canvas, player = self._hud.canvas, frame.me
        if frame.tick - self._hurt_at >= SHOWN_TICKS or not self._hud.is_playing:
            self._sheet.hide()
            return
        self._sheet.show()
        self._sheet.set_pos(canvas.width / 2, 0, -canvas.height / 2)
        self._edges.set_scale(canvas.width / 2, 1, canvas.height / 2)
        _set_opacity(self._edges, _fading(frame.tick - self._hurt_at, _FLUSH_TICKS))
        size = _RADIUS * self._hud.stage.ring
        for index, arc in enumerate(self._arcs):
            tick, heading = self._hits[index] if index < len(self._hits) else (-2 * SHOWN_TICKS, 0.0)
            arc.set_hpr_scale((0.0, 0.0, player.command.heading - heading), size)
            _set_opacity(arc, min(2 * _fading(frame.tick - tick, SHOWN_TICKS), 1.0))

    def close(self) -> None:
        self._sheet.remove_node()


def _set_opacity(node: NodePath, opacity: float) -> None:
    """In steps, since each value is a new state to Panda3D. What is clear is not drawn."""
    node.set_alpha_scale(round(opacity * _SHADES) / _SHADES)
    node.show() if opacity else node.hide()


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
    return bands(0.45 * along, radii, np.outer([0, 0.9, 0.9, 0], 1 - along**4), RED)


def edge_glow(sheet: NodePath) -> NodePath:
    """Red towards the edges of a square from -1 to 1."""
    round_ = np.ones(_STEPS + 1)
    angles = np.linspace(0, math.tau, _STEPS + 1)
    radii, opacities = np.outer([0.75, 1.05, 1.45], round_), np.outer([0, 0.12, 0.5], round_)
    return _attached(sheet, bands(angles, radii, opacities, RED))

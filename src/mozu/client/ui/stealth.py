"""How visible the player is, as an eye that opens; and marks that point to those who are noticing him."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from panda3d.core import Geom, GeomNode

from mozu.client.awareness import Stage, onlookers
from mozu.client.frame import Frame
from mozu.client.ui import shapes
from mozu.client.ui.canvas import AMBER, INK, RED, WHITE, Color, faded
from mozu.client.ui.gauges import gauge_row
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.layout import Panel, Rect
from mozu.client.ui.parts import Bar, Block, Column, Figure, Part, Plate, Style
from mozu.core.arrays import F64, U8
from mozu.core.settings import options
from mozu.formats.colors import to_bytes
from mozu.geometry.vectors import ZERO
from mozu.sim.ai.vision import GLANCE, visibility_of
from mozu.sim.angles import angles_towards
from mozu.sim.weather import rain_heard

VISIBILITY = Panel("visibility", "bottom left", 70, is_steady=True, stacks_sideways=True)
_EYE = 40, 24  # its width and height
_RAIN, _DROPS = (20, 24), 3
_DUSK: Color = (0.5, 0.68, 0.95, 1.0)
_SHADES = 24  # steps in which the eye opens, and a mark fills
_EASING = 12.0  # a second

_MOST_MARKS = 6
_HALF_ARC, _EDGE = 0.3, 0.026  # radians, and a share of the ring's radius
_COLORS: dict[Stage, Color] = {"noticing": WHITE, "suspicious": AMBER, "sees": RED}


class VisibilityGauge(HudLayer):
    _value = _shown = _rain = 0.0
    _read_at: int | None = None

    def show(self, frame: Frame) -> None:
        now, is_first = frame.sim.state.tick, self._read_at is None
        if self._read_at is None or now - self._read_at >= GLANCE:
            self._value, self._read_at = visibility_of(frame.sim, frame.me), now
            self._rain = rain_heard(frame.sim, frame.viewer.eye)
        ease = 1.0 if is_first else 1 - math.exp(-frame.seconds * _EASING)
        self._shown += (self._value - self._shown) * ease
        drops = math.ceil(self._rain * _DROPS) if frame.sim.level.sky.rain else None
        self._hud.show(VISIBILITY, _visibility(round(self._shown * _SHADES) / _SHADES, drops))


@cache
def _visibility(share: float, drops: int | None) -> Part:
    """drops: how many of them are lit, if it rains."""
    lit = min(max((share - 0.2) / 0.4, 0.0), 1.0)
    red, green, blue, _ = (dusk + lit * (white - dusk) for white, dusk in zip(WHITE, _DUSK, strict=True))
    color = red, green, blue, 1.0
    signs: list[Part] = [_Eye(share, color)] if drops is None else [_Eye(share, color), _Rain(drops)]
    return Plate(Column((gauge_row(*signs), Bar(share, color, width=1)), 4))


class _Eye(NamedTuple):
    openness: float
    color: Color

    def lay(self, style: Style, room: int, fill: int) -> Block:
        width, height = map(style.px, _EYE)
        shape = shapes.picture(_eye, self.openness, width, height)
        return Block(width, height, (Figure(shape, width / 2, height / 2, self.color, (width, height)),))


class _Rain(NamedTuple):
    """How much the rain masks sound where he stands."""

    drops: int

    def lay(self, style: Style, room: int, fill: int) -> Block:
        width, height = map(style.px, _RAIN)
        shape = shapes.picture(_rain, self.drops, width, height)
        return Block(width, height, (Figure(shape, width / 2, height / 2, _DUSK, (width, height)),))


class _Arcs(NamedTuple):
    """Marks on the ring that are too close together to be told apart by their bounds."""

    bounds: Rect  # about the ring's middle
    marks: tuple[Figure, ...]

    def lay(self, style: Style, room: int, fill: int) -> Block:
        return Block(*self.bounds.size, (), ((-self.bounds.left, -self.bounds.top, Block(0, 0, self.marks)),))


class AwarenessMarks(HudLayer):
    _filled: tuple[tuple[int, float], ...] = ()  # with creatures' ids

    def show(self, frame: Frame) -> None:
        hud, groups = self._hud, list[_Arcs]()
        watching = onlookers(frame.viewer)[:_MOST_MARKS] if hud.settings[options.HUD_AWARENESS] else []
        before, self._filled, ring = dict(self._filled), (), hud.stage.ring
        eye = frame.viewer.eye if watching else ZERO
        for creature, noticing, stage in watching:
            filled = before.get(creature.id, noticing)
            filled += (noticing - filled) * (1 - math.exp(-frame.seconds * _EASING))
            self._filled += ((creature.id, filled),)
            bearing = angles_towards(eye, frame.sim.position(creature))[0]
            turn = round(frame.viewer.aim[0] - bearing) % 360
            shade = max(round(filled * _SHADES), 1)
            color = 1.0, 1.0, 1.0, min(0.4 + 3.0 * shade / _SHADES, 1.0)
            new = _Arcs(_bounds(turn, ring), (Figure(_mark(shade, stage), 0, 0, color, (ring, ring), turn),))
            while other := next((each for each in groups if each.bounds.overlaps(new.bounds)), None):
                groups.remove(other)
                new = _Arcs(new.bounds.joined(other.bounds), new.marks + other.marks)
            groups.append(new)
        for index, arcs in enumerate(groups):
            x = hud.canvas.width // 2 + arcs.bounds.left + arcs.bounds.size[0] // 2
            name = f"awareness_{index + 1}" if index else "awareness"
            hud.mark(Marker(name, 90, x, hud.canvas.height // 2 + arcs.bounds.bottom, (arcs,), slack=0))


@lru_cache(720)
def _bounds(turn: int, ring: int) -> Rect:
    angles, radii = _arc(1.0, _EDGE)
    angles = angles + math.radians(turn)
    xs, ys = ring * radii * np.sin(angles), -ring * radii * np.cos(angles)
    return Rect(math.floor(xs.min()), math.floor(ys.min()), math.ceil(xs.max()), math.ceil(ys.max()))


def _eye(openness: float, width: int, height: int) -> U8:
    """White, with a dark rim. Shut, it is one curved lid."""
    y, x = (np.indices((height, width)) + 0.5 - np.array([height, width])[:, None, None] / 2) / (width * 0.46)
    pixel, arch = 1 / (width * 0.46), 1 - np.square(x)
    upper, lower = -arch * (0.74 * openness - 0.26), arch * (0.26 + 0.22 * openness)
    inside = np.minimum(y - upper, lower - y)
    lids = np.maximum(np.minimum(abs(y - upper), abs(y - lower)) / np.hypot(1, 0.8 * x) - 0.045, abs(x) - 1)
    middle = np.hypot(x, y - 0.03)
    iris = np.maximum(np.maximum(middle - 0.31, 0.12 - middle), -inside)
    edge: F64 = np.minimum(lids, iris) / pixel  # pixels outside the shape
    ink, rim = (0.5 - edge).clip(0, 1), 0.45 * (1.7 - edge).clip(0, 1)
    alpha = ink + rim * (1 - ink)
    return to_bytes(np.dstack([ink / np.maximum(alpha, 1e-6)] * 3 + [alpha]))


def _rain(drops: float, width: int, height: int) -> U8:
    """Slanting strokes, of which the first `drops` are bright."""
    y, x = np.indices((height, width)) + 0.5 - np.array([height, width])[:, None, None] / 2
    alpha = np.zeros((height, width))
    for stroke in range(_DROPS):
        across = abs(x + 0.3 * y - (stroke - 1) * 0.3 * width) - 0.06 * width
        along = abs(y - (stroke % 2 - 0.5) * 0.2 * height) - 0.3 * height
        alpha += (0.5 - np.maximum(across, along)).clip(0, 1) * (1.0 if stroke < drops else 0.25)
    return to_bytes(np.dstack([np.ones_like(alpha)] * 3 + [alpha]))


def _arc(share: float, outset: float) -> tuple[F64, F64]:
    """Angles, and four radii for each."""
    along = np.linspace(-share, share, 25)
    outer = 1.03 + 0.05 * (1 - along**2) + 0.06 * np.maximum(1 - np.abs(along) * 5, 0) + outset
    inner = np.full_like(along, 1 - outset)
    return along * (_HALF_ARC + outset), np.array([inner - 0.012, inner, outer, outer + 0.012])


@cache
def _mark(shade: int, stage: Stage) -> GeomNode:
    """At the top of a circle of radius 1. It fills from its point outward."""

    def band(share: float, outset: float, color: Color) -> Geom:
        angles, radii = _arc(share, outset)
        return shapes.bands(angles, radii, np.outer([0, 1, 1, 0], np.full_like(angles, color[3])), color)

    color = _COLORS[stage]
    return shapes.node_of(
        band(1.0, _EDGE, faded(INK, 0.75)),
        band(1.0, 0.0, faded(color, 0.25)),
        band(shade / _SHADES, 0.0, color),
    )

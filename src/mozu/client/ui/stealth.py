"""How visible the player is, as an eye that opens; and marks that point to those who are noticing him."""

import math
from functools import cache

import numpy as np
from panda3d.core import ColorAttrib, Geom, GeomNode, SamplerState

from mozu.client.awareness import Stage, onlookers
from mozu.client.frame import Frame, Layer
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui.canvas import AMBER, INK, RED, WHITE, Box, Canvas, Color, faded
from mozu.client.ui.damage import bands
from mozu.client.ui.hud import BAR, MARGIN
from mozu.core.arrays import F64, U8
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats.colors import to_bytes
from mozu.sim.ai.vision import GLANCE, visibility_of
from mozu.sim.angles import angles_towards

_EYE = 46, 28  # its width and height
_GAP = 20  # from the health bar
_ROOMY = 900  # the designed width below which the eye goes above that bar, to leave room for subtitles
_DUSK: Color = (0.5, 0.68, 0.95, 1.0)
_SHADES = 24  # steps in which the eye opens, and a mark fills
_EASING = 12.0  # a second

RADIUS = 100
_MOST_MARKS = 6
_HALF_ARC = 0.3  # radians
_COLORS: dict[Stage, Color] = {"noticing": WHITE, "suspicious": AMBER, "sees": RED}


def gauges_end(canvas: Canvas) -> int:
    """The pixels that the health bar and the eye take from the left edge."""
    return canvas.px(MARGIN + BAR + (_GAP + _EYE[0]) * (canvas.width >= canvas.px(_ROOMY)))


class VisibilityGauge(Layer):
    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas, self._sheet = settings, canvas, canvas.sheet("visibility", 10)
        self._eye, self._trough, self._fill = (Box(self._sheet) for _ in range(3))
        self._value = self._shown = 0.0
        self._read_at: int | None = None
        self._drawn: tuple[int, ...] = ()

    def update(self, frame: Frame) -> None:
        if not (self._settings[options.HUD] and frame.me.is_alive):
            self._sheet.hide()
            return
        self._sheet.show()
        px, now, is_first = self._canvas.px, frame.sim.state.tick, self._read_at is None
        if self._read_at is None or now - self._read_at >= GLANCE:
            self._value, self._read_at = visibility_of(frame.sim, frame.me), now
        self._shown += (self._value - self._shown) * (
            1.0 if is_first else 1 - math.exp(-frame.seconds * _EASING)
        )
        shade, (width, height) = round(self._shown * _SHADES), map(px, _EYE)
        if (wanted := (shade, width, height)) != self._drawn:
            self._drawn, picture = wanted, _eye(shade / _SHADES, width, height)
            self._eye.node.set_texture(clamped(byte_texture(picture), SamplerState.FT_nearest))
        left, bottom = gauges_end(self._canvas) - width, self._canvas.height - px(MARGIN)
        is_beside = left > px(MARGIN + BAR)
        red, green, blue, _ = (
            np.interp(shade / _SHADES, (0.2, 0.6), (0, 1)) * np.subtract(WHITE, _DUSK) + _DUSK
        )
        color = float(red), float(green), float(blue), 1.0
        self._eye.show(left, bottom - px(16) - height, width, height, color)
        self._trough.show(left, bottom - px(10), width * is_beside, px(5), faded(INK, 0.45))
        self._fill.show(left, bottom - px(10), round(width * self._shown) * is_beside, px(5), color)

    def close(self) -> None:
        self._sheet.remove_node()


class AwarenessMarks(Layer):
    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas, self._sheet = settings, canvas, canvas.sheet("awareness", 6)
        self._sheet.set_two_sided(True)
        self._sheet.set_attrib(ColorAttrib.make_vertex())
        self._marks = [self._sheet.attach_new_node(GeomNode("mark")) for _ in range(_MOST_MARKS)]
        self._filled: dict[int, float] = {}  # by creatures' ids

    def update(self, frame: Frame) -> None:
        canvas, is_wanted = (
            self._canvas,
            self._settings[options.HUD] and self._settings[options.HUD_AWARENESS],
        )
        watching = onlookers(frame.viewer)[:_MOST_MARKS] if is_wanted else []
        before, self._filled, ease = self._filled, {}, 1 - math.exp(-frame.seconds * _EASING)
        self._sheet.show() if watching else self._sheet.hide()
        self._sheet.set_pos(canvas.width / 2, 0, -canvas.height / 2)
        for mark in self._marks[len(watching) :]:
            mark.hide()
        for mark, (creature, noticing, stage) in zip(self._marks, watching, strict=False):
            filled = before.get(creature.id, noticing)
            self._filled[creature.id] = filled = filled + (noticing - filled) * ease
            mark.node().remove_all_geoms()
            for geom in _mark(max(round(filled * _SHADES), 1), stage):
                mark.node().add_geom(geom)
            mark.set_r(
                frame.viewer.aim[0] - angles_towards(frame.viewer.eye, frame.sim.position(creature))[0]
            )
            mark.set_scale(canvas.px(RADIUS))
            mark.set_alpha_scale(min(0.4 + 3.0 * filled, 1.0))
            mark.show()

    def close(self) -> None:
        self._sheet.remove_node()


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


@cache
def _mark(shade: int, stage: Stage) -> list[Geom]:
    """At the top of a circle of radius 1. It fills from its point outward."""

    def arc(share: float, outset: float, color: Color) -> Geom:
        along = np.linspace(-share, share, 25)
        outer = 1.03 + 0.05 * (1 - along**2) + 0.085 * np.maximum(1 - np.abs(along) * 5, 0) + outset
        inner = np.full_like(along, 1 - outset)
        radii = np.array([inner - 0.012, inner, outer, outer + 0.012])
        return bands(
            along * (_HALF_ARC + outset), radii, np.outer([0, 1, 1, 0], np.full_like(along, color[3])), color
        )

    color = _COLORS[stage]
    return [
        arc(1.0, 0.026, faded(INK, 0.75)),
        arc(1.0, 0.0, faded(color, 0.25)),
        arc(shade / _SHADES, 0.0, color),
    ]

"""The view through binoculars: the whole picture magnified, inside their two rings."""

import math

import numpy as np

from mozu.client.frame import Frame, Layer
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import RED, WHITE, Box, faded
from mozu.client.ui.hud import Hud, Marker
from mozu.client.ui.parts import Text
from mozu.client.viewmodel.layer import AT_THE_EYES, Viewmodel
from mozu.core.arrays import U8
from mozu.formats.colors import to_bytes
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction

_DARKENS_FROM = 0.45  # of the way to the eyes
_RADIUS, _APART = 0.47, 0.26  # shares of the window's height: of each ring, and from the middle to its centre
_MASK_LINES = 360
_TICKS = 4  # to either side, on the scale
_TICK_DEGREES = 0.5625  # ten mils
_FURTHEST = 2000.0  # metres that the rangefinder reads


class Binoculars(Layer):
    """It comes after the viewmodel, which brings them up."""

    def __init__(self, viewpoint: Viewpoint, hud: Hud, viewmodel: Viewmodel) -> None:
        self._viewpoint, self._hud, self._canvas, self._viewmodel = viewpoint, hud, hud.canvas, viewmodel
        self._sheet = sheet = hud.canvas.sheet("binoculars", 2)
        self._mask, self._scale = Box(sheet), [Box(sheet) for _ in range(2 * _TICKS + 2)]
        self._shutter = Box(sheet)
        self._size = 0, 0

    def update(self, frame: Frame) -> None:
        canvas, shown, gun = self._canvas, self._viewmodel.performance, frame.me.gun
        kind = frame.sim.catalog.weapons[gun.kind] if gun else None
        self._viewpoint.zoom = 1.0
        is_own_view = not frame.is_third_person and self._viewpoint.lens_fov is None
        if not (kind and kind.action == "look" and shown and shown.aim > _DARKENS_FROM and is_own_view):
            self._sheet.hide()
            return
        self._sheet.show()
        # The eyecups shut out the light for a moment, which hides the change of view.
        if shown.aim > AT_THE_EYES:
            dark = (1.0 - shown.aim) / (1.0 - AT_THE_EYES)
            self._viewpoint.zoom = kind.optic
            self._show_field(frame)
        else:
            dark = (shown.aim - _DARKENS_FROM) / (AT_THE_EYES - _DARKENS_FROM)
            for part in (self._mask, *self._scale):
                part.hide()
        self._shutter.show(0, 0, canvas.width, canvas.height, (0.0, 0.0, 0.0, round(0.9 * dark, 2)))

    def close(self) -> None:
        self._sheet.remove_node()

    def _show_field(self, frame: Frame) -> None:
        canvas, px = self._canvas, self._canvas.px
        if self._size != (canvas.width, canvas.height):
            self._size = canvas.width, canvas.height
            self._mask.node.set_texture(clamped(byte_texture(_mask(canvas.width / canvas.height))))
        self._mask.show(0, 0, canvas.width, canvas.height, WHITE)
        x, y, ink = canvas.width // 2, canvas.height // 2, faded(RED, 0.85)
        step = y / self._viewpoint.spread[1] * math.tan(math.radians(_TICK_DEGREES))
        low = y + round(3 * step)
        for tick, line in enumerate(self._scale[:-1], -_TICKS):
            tall = px(22 if tick == 0 else 6 if tick % 2 else 12)
            line.show(x + round(tick * step), low - tall, px(1), tall, ink)
        self._scale[-1].show(x - round(_TICKS * step), low, 2 * round(_TICKS * step) + px(1), px(1), ink)
        eye = frame.viewer.eye
        end = ahead(eye, direction(*frame.viewer.aim), _FURTHEST)
        struck = frame.sim.level.collision.trace(eye, end, CollisionMask.SIGHT)
        reading = Text(f"{struck.distance:.0f} m" if struck else "— m", 15, is_outlined=True)
        if not frame.sim.state.story.scene:
            self._hud.mark(Marker("rangefinder", 85, x, low + px(6), (reading,), 120, hangs=True))


def _mask(aspect: float) -> U8:
    """Black, and clear inside two rings that overlap. In a narrow window they shrink to fit."""
    columns, fit = round(_MASK_LINES * aspect), min(aspect / 2 / (_RADIUS + _APART + 0.02), 1.0)
    x = np.abs((np.arange(columns) + 0.5) / columns - 0.5) * aspect / fit - _APART
    y = ((np.arange(_MASK_LINES) + 0.5) / _MASK_LINES - 0.5)[:, None] / fit
    out = np.hypot(x, y) / _RADIUS
    rim = np.clip((out - 0.965) / 0.035, 0, 1)
    opacity = 1 - (1 - rim * rim * (3 - 2 * rim)) * (1 - 0.4 * np.minimum(out, 1) ** 8)
    return to_bytes(np.dstack([np.zeros((*out.shape, 3)), opacity]))

"""What covers the whole picture: a flashbang's glare, and the murk under water."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import Box, Canvas
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.volumes import has_water, water_levels
from mozu.sim.clock import ticks
from mozu.sim.proximity import near_boxes

CLEARS_IN = ticks(2.2)  # the last of a blindness, in which sight comes back
GLARE, GLOOM = (1.0, 1.0, 0.98), (0.09, 0.09, 0.1)
_GENTLE_ONSET = 0.35  # seconds

MURK = 0.03, 0.2, 0.22
THINNEST, THICKEST = 0.5, 0.8
_CLOSES_IN = 3.0  # metres of depth
_MARGIN = 0.01  # metres round a box of water, for rounding


class Glare(Layer):
    """A white-out; or with `gentle_flashes`, a dusk that hides as much and never comes suddenly."""

    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas, self._sheet = settings, canvas, canvas.sheet("glare", 3)
        self._veil, self._opacity = Box(self._sheet), 0.0

    def update(self, frame: Frame) -> None:
        left = min(max((frame.me.blinded_until - frame.tick) / CLEARS_IN, 0.0), 1.0) * frame.me.is_alive
        left *= not frame.viewer.free_camera
        wanted, is_gentle = left * (2.0 - left), self._settings[options.GENTLE_FLASHES]
        self._opacity = min(wanted, self._opacity + frame.seconds / _GENTLE_ONSET) if is_gentle else wanted
        color = *(GLOOM if is_gentle else GLARE), round(self._opacity, 3)
        self._veil.show(0, 0, self._canvas.width, self._canvas.height, color)

    def close(self) -> None:
        self._sheet.remove_node()


class Underwater(Layer):
    def __init__(self, viewpoint: Viewpoint, canvas: Canvas) -> None:
        self._viewpoint, self._canvas, self._sheet = viewpoint, canvas, canvas.sheet("underwater", 1)
        self._veil = Box(self._sheet)

    def update(self, frame: Frame) -> None:
        sim, eye = frame.sim, self._viewpoint.eye[None]
        is_near = has_water(sim.level) and near_boxes(eye, sim.layout.water_boxes, _MARGIN)
        depth = float(water_levels(sim.level, eye)[0] - eye[0, 2]) if is_near else 0.0
        if depth <= 0.0:
            self._veil.hide()
            return
        opacity = THICKEST - (THICKEST - THINNEST) * math.exp(-depth / _CLOSES_IN)
        self._veil.show(0, 0, self._canvas.width, self._canvas.height, (*MURK, round(opacity, 2)))

    def close(self) -> None:
        self._sheet.remove_node()

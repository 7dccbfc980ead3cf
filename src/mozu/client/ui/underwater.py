"""The picture goes green and dim while the camera is under water."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import Box, Canvas
from mozu.level.water import has_water, water_levels

MURK = 0.03, 0.2, 0.22
THINNEST, THICKEST = 0.5, 0.8
_CLOSES_IN = 3.0  # metres of depth


class Underwater(Layer):
    def __init__(self, viewpoint: Viewpoint, canvas: Canvas) -> None:
        self._viewpoint, self._canvas, self._sheet = viewpoint, canvas, canvas.sheet("underwater", 1)
        self._veil = Box(self._sheet)

    def update(self, frame: Frame) -> None:
        level, eye = frame.sim.level, self._viewpoint.eye
        depth = float(water_levels(level, eye[None])[0] - eye[2]) if has_water(level) else 0.0
        if depth <= 0.0:
            self._veil.hide()
            return
        opacity = THICKEST - (THICKEST - THINNEST) * math.exp(-depth / _CLOSES_IN)
        self._veil.show(0, 0, self._canvas.width, self._canvas.height, (*MURK, round(opacity, 2)))

    def close(self) -> None:
        self._sheet.remove_node()

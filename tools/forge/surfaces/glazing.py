"""Glass, water, lit panels, and the windows of far-off buildings."""

from collections.abc import Callable

import numpy as np

from forge.surfaces.canvas import Canvas, ramp, uniform
from forge.surfaces.pieces import grid
from forge.surfaces.surface import Surface
from forge.surfaces.wear import runs


def glass(canvas: Canvas) -> Surface:
    surface = Surface(canvas, (92, 112, 114), roughness=0.06)
    dust = uniform(canvas.noise(400, smooth=1.6) * 0.6 + canvas.noise(60, 900, smooth=2) * 0.5) ** 2
    dust = np.round(dust * 12) / 12
    surface.coat((160, 156, 142), dust * 0.55, 0.4)
    surface.height += canvas.noise(500, smooth=4) * 0.5
    surface.alpha = 0.2 + dust * 0.2
    return surface


def water(canvas: Canvas) -> Surface:
    surface = Surface(canvas, (42, 58, 56), roughness=0.05)
    ripples = canvas.wobble(canvas.noise(420, 200, smooth=4), 900, 25)
    surface.height += ripples * 1.6 + canvas.noise(110, smooth=4) * 0.25
    surface.shade(ripples * 0.02)
    return surface


def light_panel(canvas: Canvas) -> Surface:
    """A ribbed diffuser with tubes behind it."""
    surface = Surface(canvas, (250, 244, 226), roughness=0.35)
    surface.shade(-ramp(canvas.from_lines(canvas.y, 8), 10, 62) * 0.14)
    surface.height += canvas.from_lines(canvas.x, 32) * 0.15
    return surface


def facade(canvas: Canvas, wall: Callable[[Canvas], Surface]) -> Surface:
    """One storey with two windows, for buildings that nobody can come near."""
    surface = wall(canvas)
    bays = grid(canvas, 2, 1)
    across, down = np.abs(bays.x), bays.y + 150
    inside = np.minimum(560 - across, 1000 - np.abs(down))
    sill = ramp(np.minimum(660 - across, 60 - np.abs(down - 1060)), 0, 5)
    lintel = ramp(np.minimum(720 - across, 120 - np.abs(down + 1120)), 0, 5)
    surface.coat((58, 54, 48), runs(canvas, sill, 450) * 0.45)
    surface.coat((166, 161, 150), np.maximum(sill, lintel), 0.85)
    opening = ramp(inside, 0, 6)
    surface.coat((40, 48, 54), opening, 0.12)
    bars = ramp(np.minimum(np.minimum(across, np.abs(down + 380)), inside - 35), 30, 22) * opening
    surface.coat((170, 168, 158), bars, 0.6)
    surface.shade(-opening * ramp(down, -700, -1000) * 0.6)
    surface.height = (
        surface.height * (1 - np.maximum(opening, sill + lintel)) + sill * 25 - opening * 40 + bars * 12
    )
    return surface

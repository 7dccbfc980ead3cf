"""Poured, precast and painted concrete."""

import numpy as np

from forge.surfaces.canvas import Canvas, blur, ramp
from forge.surfaces.pieces import courses, grid
from forge.surfaces.surface import Color, Surface
from forge.surfaces.wear import crack, pit, rain_streaks, runs, scratches


def cement(canvas: Canvas, color: Color) -> Surface:
    """Cloudy, with sand in it, and rough where the skin has weathered off."""
    surface = Surface(canvas, color, roughness=0.84)
    surface.mottle(600, 0.035, warmth=0.007)
    eroded = canvas.patches(350, 0.35, soft=0.5, smooth=1)
    sand = canvas.noise(14)
    surface.shade(sand * (0.018 + 0.035 * eroded) - eroded * 0.035)
    surface.height += canvas.noise(300, smooth=2) * 0.6 + sand * (0.08 + 0.22 * eroded) - eroded * 0.5
    surface.roughness += eroded * 0.08
    surface.coat((186, 183, 174), canvas.patches(120, 0.06, soft=0.6, smooth=0.9) * 0.3)
    return surface


def concrete(canvas: Canvas) -> Surface:
    surface = cement(canvas, (144, 141, 133))
    pit(surface, 0.012)
    crack(surface, 7, 700, darken=0.4)
    rain_streaks(surface, 0.05)
    return surface


def concrete_panels(canvas: Canvas) -> Surface:
    """Cast against sheets of 2 by 1 m, which leave their seams and tie holes."""
    surface = cement(canvas, (156, 154, 147))
    panels = grid(canvas, 2, 4)
    surface.shade(panels.vary() * 0.018 + panels.shuffle(canvas.noise(700, 40)) * 0.012)
    seam = ramp(panels.edge + canvas.noise(60) * 1.3, 9, 1)
    to_tie = np.hypot(canvas.from_lines(canvas.x, 6, 0.5), canvas.from_lines(canvas.y, 8, 0.5))
    tie = ramp(to_tie, 18, 11)
    surface.height += panels.tilt(0.004)
    surface.carve(seam, 6, 0.2)
    surface.carve(tie, 12, 0.35)
    surface.coat((84, 80, 72), runs(canvas, seam * (np.abs(panels.x) < 980), 190) * 0.34)
    surface.coat((112, 88, 64), runs(canvas, tie * ramp(canvas.noise(500, smooth=3), -0.5, 1), 170) * 0.6)
    pit(surface, 0.014)
    crack(surface, 5, 500, darken=0.35)
    return surface


def concrete_floor(canvas: Canvas) -> Surface:
    """A floated slab, sawn every 4 m, polished and scuffed by traffic."""
    surface = cement(canvas, (131, 129, 123))
    surface.height *= 0.6
    float_marks = canvas.wobble(canvas.noise(500, 60, smooth=1.5), 900, 130)
    surface.shade(float_marks * 0.016)
    surface.roughness += float_marks * 0.04 - 0.2
    edge = np.minimum(canvas.from_lines(canvas.x, 1, 0.5), canvas.from_lines(canvas.y, 1, 0.5))
    surface.coat((88, 83, 74), ramp(edge + canvas.noise(200) * 30, 90, -30) * 0.35, 0.9)
    surface.carve(ramp(edge - ramp(canvas.noise(110), 1, 2.5) * 16, 8, 2), 7, 0.6)
    surface.coat((70, 66, 60), canvas.patches(130, 0.012, soft=0.5, smooth=2.2) * 0.35, 0.45)
    surface.shade(scratches(canvas, 260, 260) * 0.14 - blur(scratches(canvas, 50, 800), 7) * 0.6)
    pit(surface, 0.006)
    crack(surface, 6, 1100)
    return surface


def concrete_blocks(canvas: Canvas) -> Surface:
    surface = cement(canvas, (150, 148, 141))
    blocks = courses(canvas, [5] * 10, drift=0.02, uneven=0.008)
    pores = canvas.noise(16, smooth=1.5)
    surface.shade(blocks.vary() * 0.02 + pores * 0.03)
    joint = ramp(blocks.edge + canvas.noise(50) * 0.9, 8.5, 3.5)
    surface.height += blocks.tilt(0.006) + pores * 0.2 - joint * 5
    surface.coat((128, 125, 117), joint * 0.8, 0.95)
    rain_streaks(surface, 0.07)
    return surface


def concrete_painted(canvas: Canvas) -> Surface:
    """The grey-green of a works' lower walls, knocked through to the concrete here and there."""
    surface = cement(canvas, (150, 147, 139))
    paint = 1 - canvas.patches(200, 0.025, soft=0.06, smooth=1.15)
    surface.coat((98, 122, 112), paint * 0.88, 0.55)
    surface.height += paint * 0.7
    surface.mottle(500, 0.025)
    surface.shade(scratches(canvas, 70, 160) * 0.2)
    pit(surface, 0.008, darken=0.2)
    rain_streaks(surface, 0.06)
    return surface

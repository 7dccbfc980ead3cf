"""Sawn boards and plywood, with the grain running to the right."""

import numpy as np

from forge.surfaces.canvas import Canvas, Field, ramp, uniform
from forge.surfaces.pieces import Pieces, cells, courses
from forge.surfaces.surface import Color, Surface, blend
from forge.surfaces.wear import scratches


def _timber(boards: Pieces, early: Color, late: Color, rings_mm: float, relief_mm: float) -> Surface:
    """Growth rings cut at a slant give the figure, and swerve round each knot."""
    canvas = boards.canvas
    branches = cells(canvas, 800, flatten=1.6)
    to_knot = boards.shuffle(np.hypot(branches.x * 0.65, branches.y))
    swerve = 34 * np.exp(-to_knot / 45)
    age = np.hypot(boards.y + boards.vary() * 45, 60 + boards.shuffle(canvas.noise(2600, 420, smooth=4)) * 30)
    phase = ((age + swerve + canvas.noise(300, 30, smooth=2) * 0.9) / rings_mm) % 1
    rings = ramp(phase, 0.1, 0.8) * ramp(phase, 1, 0.8)
    fibres = boards.shuffle(canvas.noise(700, 14))
    surface = Surface(canvas, blend(rings * 0.55 + uniform(fibres) * 0.45, early, late), roughness=0.68)
    surface.shade(boards.shuffle(canvas.noise(1500, 110, smooth=1.5)) * 0.04)
    surface.coat(np.array(late) * 0.55, ramp(to_knot, 17, 8) * 0.85 + ramp(to_knot, 45, 5) * 0.25)
    surface.height += (rings - fibres * 0.25) * relief_mm
    surface.roughness += fibres * 0.03
    return surface


def _nail(surface: Surface, boards: Pieces, joists: int) -> None:
    canvas = surface.canvas
    along = canvas.from_lines(canvas.x + boards.vary() * 6, joists, 0.5)
    to_nail = np.hypot(along, np.abs(boards.y + canvas.noise(600, 200, smooth=3) * 4) - 45)
    surface.shade(-ramp(to_nail, 22, 0) * 0.16)
    surface.coat((58, 48, 42), ramp(to_nail, 6.5, 3), 0.55)
    surface.height -= ramp(to_nail, 8, 3)


def _gaps(surface: Surface, edge: Field, width_mm: float) -> None:
    surface.shade(-ramp(edge, width_mm * 5, 0) * 0.12)
    surface.carve(ramp(edge, width_mm + 3, width_mm - 2), 6, 0.8)


def wood_planks(canvas: Canvas) -> Surface:
    boards = courses(canvas, [2] * 24, drift=0.5, uneven=0.25)
    surface = _timber(boards, (166, 132, 94), (118, 86, 56), rings_mm=15, relief_mm=0.3)
    surface.shade(boards.vary() * 0.06 + scratches(canvas, 200, 150) * 0.12)
    surface.warm(boards.vary() * 0.018)
    surface.coat((128, 118, 104), uniform(canvas.noise(700, 200)) * 0.3, 0.8)
    surface.height += boards.tilt(0.001) + boards.y * boards.vary() * 0.012
    _gaps(surface, boards.edge, 2.5)
    _nail(surface, boards, joists=6)
    return surface


def wood_old(canvas: Canvas) -> Surface:
    """Silvered by the weather, cupped and split."""
    boards = courses(canvas, [1] * 20, drift=0.5, uneven_rows=0.12)
    surface = _timber(boards, (140, 130, 116), (86, 76, 66), rings_mm=17, relief_mm=0.9)
    surface.coat((104, 80, 58), ramp(boards.shuffle(canvas.noise(1100, 160)), -0.3, 2) * 0.55)
    surface.shade(boards.vary() * 0.06)
    surface.roughness += 0.2
    surface.height += boards.y**2 * 0.0003 + boards.y * boards.vary() * 0.02
    surface.carve(ramp(boards.shuffle(canvas.noise(1200, 22, smooth=2.5)), 1.9, 2.5), 3, 0.6)
    _gaps(surface, boards.edge + canvas.noise(500, 80, smooth=1.6) * 1.4, 4)
    _nail(surface, boards, joists=4)
    return surface


def wood_plywood(canvas: Canvas) -> Surface:
    """Peeled veneer, whose figure is broad and wild."""
    sheets = courses(canvas, [1, 1])
    phase = sheets.shuffle(canvas.noise(1900, 330, smooth=3.4)) * 2.6 % 1
    fibres = canvas.noise(400, 12)
    figure = ramp(phase + fibres * 0.05, 0.2, 0.85) * ramp(phase, 1, 0.85)
    tone = figure * 0.6 + uniform(fibres) * 0.4
    surface = Surface(canvas, blend(tone, (172, 150, 116), (140, 114, 82)), roughness=0.72)
    surface.height += figure * 0.2 + fibres * 0.08
    surface.mottle(500, 0.025, warmth=0.01)
    _gaps(surface, sheets.edge, 1.5)
    to_screw = np.hypot(sheets.edge - 25, canvas.from_lines(canvas.x, 8, 0.3))
    surface.coat((70, 64, 58), ramp(to_screw, 7, 3), 0.5)
    return surface

"""The smelter's own textures."""

from functools import partial

import numpy as np

from forge.surfaces import Painter, markings
from forge.surfaces.canvas import Canvas, ramp, uniform
from forge.surfaces.pieces import cells, grid
from forge.surfaces.surface import Color, Surface, blend
from forge.surfaces.wear import rain_streaks, runs

NAME = "赤金製錬所"
SIGNS: dict[str, tuple[int, tuple[str, ...], Color]] = {
    "paint_works_names": (2, (NAME, "AKAGANE SMELTER", "赤金橋", "第一転炉"), markings.WHITE),
    "paint_works_rooms": (
        2,
        (
            *("守衛所 GATEHOUSE", "更衣室 LOCKERS", "食堂 CANTEEN", "貯鉱場 ORE YARD"),
            *("制御室 CONTROL", "集塵塔 FILTERS", "分析室 ASSAY", "高温注意 HOT METAL"),
        ),
        markings.WHITE,
    ),
}
STRETCHED = {"metal_cladding": 2.0, "light_molten": 2.0}  # shown at so many times their size


def cladding(canvas: Canvas) -> Surface:
    """Corrugated sheets in red oxide, each as far gone as its own years have made it."""
    sheets, wave = grid(canvas, 4, 2), np.cos(canvas.x / canvas.side_mm * 32 * 2 * np.pi)
    age = uniform(sheets.vary() * 0.3 + canvas.noise(70, 700, smooth=1.4) * 0.6 + sheets.y / 900)
    surface = Surface(canvas, blend(age, (150, 112, 92), (136, 80, 56), (116, 64, 44), (88, 54, 42)), 0.8)
    surface.height += wave * 6
    surface.shade(wave * 0.07 + canvas.noise(60, smooth=1.5) * 0.025)
    surface.carve(ramp(sheets.edge, 6, 1), 1, 0.35)
    rain_streaks(surface, 0.14)
    return surface


def molten(canvas: Canvas) -> Surface:
    """Copper at pouring heat, with rafts of slag adrift on it."""
    rafts = ramp(cells(canvas, 170, 22).edge, 2, 45) * ramp(canvas.noise(330, smooth=2.5), -1, 1.1)
    cooling = 0.66 * rafts + 0.34 * uniform(canvas.noise(200, smooth=1.8))
    return Surface(canvas, blend(cooling, (255, 186, 70), (240, 116, 24), (150, 44, 10), (48, 16, 8)), 0.9)


def copper(canvas: Canvas) -> Surface:
    tarnish = uniform(canvas.noise(500, smooth=2.5) * 0.7)
    surface = Surface(canvas, blend(tarnish, (232, 156, 112), (214, 134, 94), (184, 110, 80)), 0.42, 0.6)
    surface.height += canvas.noise(90, smooth=3) * 0.5
    return surface


def bronze(canvas: Canvas) -> Surface:
    """After some centuries of rain."""
    surface = Surface(canvas, (92, 82, 58), 0.5, 0.5)
    green = uniform(canvas.noise(110, 500, smooth=1.2) * 0.5 + 0.55)
    surface.coat(blend(green, (66, 84, 70), (80, 116, 102), (104, 144, 128)), green, 0.8)
    surface.shade(-0.3 * runs(canvas, canvas.patches(50, 0.03), 200))
    return surface


def instruments(canvas: Canvas) -> Surface:
    """A switchboard: a row of dials, one of lamps, one of chart recorders and one of knobs."""
    surface, plates = Surface(canvas, (132, 150, 138), 0.5), grid(canvas, 4, 4)
    row, radius = canvas.y // 250, np.hypot(plates.x, plates.y)
    surface.carve(ramp(grid(canvas, 1, 2).edge, 7, 2), 2, 0.8)
    bezel = np.where(row == 0, 98 - radius, np.minimum(105 - abs(plates.x), 90 - abs(plates.y)))
    bezel = np.where(row % 2 == 0, bezel, -9)
    surface.coat((30, 32, 32), ramp(bezel, 0, 4), 0.3)
    surface.coat((222, 216, 196), ramp(bezel, 13, 17), 0.15)
    reading = plates.vary() * 0.6
    needle = ramp(abs(plates.x * np.cos(reading) + plates.y * np.sin(reading)), 6, 2) * (plates.y < 12)
    ticks = (np.sin(np.arctan2(plates.y, plates.x) * 20) > 0.3) * (abs(radius - 68) < 7) * (plates.y < 40)
    trace = ramp(abs(plates.x - 35 * np.sin(plates.y / 21 + reading * 9) * reading), 6, 2)
    surface.coat((36, 32, 30), np.maximum(needle, ticks) * (row == 0) * (bezel > 18))
    surface.coat((170, 50, 40), trace * (row == 2) * (bezel > 18))
    studs = grid(canvas, 8, 8)
    stud = (30 - np.hypot(studs.x, studs.y)) * (row % 2)
    surface.coat((28, 28, 28), ramp(stud, 0, 4), 0.3)
    lamps = studs.pick({(210, 50, 36): 2, (60, 180, 90): 3, (230, 170, 50): 1.5})
    surface.coat(lamps, ramp(stud, 8, 12) * (row == 1))
    surface.height += 6 * ramp(stud, 0, 12) + 4 * ramp(bezel, 0, 5)
    return surface


def notices(canvas: Canvas) -> Surface:
    """Rosters and warnings, pinned to cork."""
    surface, sheets = Surface(canvas, (136, 104, 70), 0.9), grid(canvas, 4, 3)
    tilt = sheets.vary() * 0.06
    x, y = sheets.x + sheets.y * tilt, sheets.y - sheets.x * tilt + sheets.vary() * 9
    inside = np.minimum(102 - abs(x), 140 - abs(y))
    paper = sheets.pick({(218, 214, 200): 6, (214, 196, 120): 2, (168, 194, 204): 1.5})
    surface.coat(paper, ramp(inside, 0, 4))
    words = (y % 22 < 8) * (canvas.noise(30, 20) > -0.7) * (y > -70)
    surface.coat((60, 60, 66), words * (inside > 16) * 0.65)
    surface.coat(sheets.pick({(160, 44, 36): 1, (40, 44, 52): 2}), (abs(y + 100) < 13) * (inside > 20) * 0.85)
    surface.height += ramp(inside, 0, 4) * 2
    return surface


def signwriting(canvas: Canvas, rows: tuple[str, ...], color: Color) -> Surface:
    """In one flat colour, which keeps its file small."""
    surface = markings.sign(canvas, rows, color)
    surface.color[:] = color
    return surface


SURFACES: dict[str, tuple[int, Painter]] = {
    "metal_cladding": (2, cladding),
    "metal_copper": (1, copper),
    "metal_bronze": (1, bronze),
    "metal_instruments": (1, instruments),
    "light_molten": (1, molten),
    "wood_notices": (1, notices),
    **{
        name: (side, partial(signwriting, rows=rows, color=color))
        for name, (side, rows, color) in SIGNS.items()
    },
}

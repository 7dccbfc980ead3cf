"""Brick and stone, laid piece by piece."""

import numpy as np

from forge.surfaces.canvas import Canvas, Field, blur, ramp, uniform
from forge.surfaces.pieces import Pieces, cells, courses
from forge.surfaces.surface import Color, Surface, blend
from forge.surfaces.wear import pit, rain_streaks

COMMON_BOND = [18, 18, 18, 18, 18, 36] * 9  # five courses of stretchers to one of headers
RED_CLAY = {(142, 86, 67): 5, (132, 80, 64): 5, (152, 100, 76): 2.5, (121, 76, 63): 3, (104, 74, 66): 1}
GREY_CLAY = {
    (150, 140, 122): 5,
    (140, 131, 116): 4,
    (160, 149, 128): 2,
    (122, 116, 106): 2,
    (104, 99, 94): 0.5,
}
LIMESTONE = {(152, 144, 128): 4.0, (143, 137, 125): 4, (152, 142, 124): 2, (134, 129, 120): 2}
GRANITE = {
    (128, 125, 120): 4.0,
    (116, 114, 112): 4,
    (136, 128, 118): 2,
    (104, 103, 104): 2,
    (130, 116, 106): 1,
}


def _point(surface: Surface, joint: Field, color: Color, depth_mm: float) -> None:
    """Fills the joints with mortar, which has washed out deeper in places."""
    canvas = surface.canvas
    washed = uniform(canvas.noise(350, smooth=1.4))
    mortar = np.array(color) * (1.08 - 0.3 * washed + canvas.grain() * 0.04)[..., None]
    surface.coat(mortar, joint, 0.95)
    surface.height += (-depth_mm * (0.6 + 0.8 * washed) - surface.height) * joint


def _brickwork(canvas: Canvas, clay: dict[Color, float], mortar: Color) -> tuple[Surface, Pieces]:
    bricks = courses(canvas, COMMON_BOND, drift=0.04, uneven=0.02, corner_mm=10)
    surface = Surface(canvas, bricks.pick(clay), roughness=0.82)
    face = bricks.shuffle(canvas.noise(70, 35))
    kiln_scorch = ramp(bricks.shuffle(canvas.noise(260, 130, smooth=2)), 0.3, 2.2)
    surface.shade(bricks.vary() * 0.045 + face * 0.05)
    surface.coat((78, 62, 58), kiln_scorch * 0.4, 0.7)
    spalled = ramp(bricks.shuffle(canvas.noise(130, smooth=1.5)), 1.9, 2.1)
    surface.height += bricks.tilt(0.012) + bricks.vary() * 0.6 + face * 0.35 - spalled * 2.5
    surface.shade(spalled * 0.1)
    pit(surface, 0.015, size_mm=14)
    chipped = bricks.edge + bricks.vary() * 0.5 - ramp(canvas.noise(45, smooth=1.5), 0, 3) * 6
    surface.height -= ramp(chipped, 11, 4) * 1.5
    _point(surface, ramp(chipped, 6.2, 2.6), mortar, 4.5)
    surface.coat((190, 182, 168), canvas.patches(260, 0.1, soft=0.9, smooth=0.8) * 0.2)  # salts
    surface.color *= 0.93  # a century of soot
    surface.mottle(600, 0.025)
    rain_streaks(surface, 0.07)
    return surface, bricks


def brick(canvas: Canvas) -> Surface:
    return _brickwork(canvas, RED_CLAY, (166, 156, 140))[0]


def brick_grey(canvas: Canvas) -> Surface:
    return _brickwork(canvas, GREY_CLAY, (132, 127, 118))[0]


def brick_painted(canvas: Canvas) -> Surface:
    """Limewashed, and flaking first from the edges of the bricks."""
    surface, bricks = _brickwork(canvas, RED_CLAY, (150, 143, 130))
    flaking = canvas.noise(220, smooth=1) + ramp(bricks.edge, 14, 5) * 0.35 + bricks.vary() * 0.3
    paint = ramp(flaking, 2.4, 2.15)
    surface.height += (blur(surface.height, 3) * 0.8 + 0.6 - surface.height) * paint
    surface.coat((206, 201, 188), paint * (0.92 - ramp(flaking, 0.5, 2.2) * 0.16), 0.72)
    surface.mottle(500, 0.018, warmth=0.006)
    rain_streaks(surface, 0.06)
    return surface


def stone_wall(canvas: Canvas) -> Surface:
    """Coursed blocks with split faces."""
    counts = canvas.random.integers(6, 11, 14).tolist()
    stones = courses(canvas, counts, drift=0.5, uneven=0.26, uneven_rows=0.17, corner_mm=40)
    surface = Surface(canvas, stones.pick(LIMESTONE), roughness=0.86)
    edge = stones.edge + stones.shuffle(canvas.noise(220, smooth=1.9)) * 4
    split = stones.shuffle(np.abs(canvas.noise(330, 190, smooth=2.1)))
    surface.height += ramp(edge, 0, 55) * (15 - split * 7) + stones.tilt(0.025) + canvas.noise(40) * 0.45
    surface.shade(stones.vary() * 0.03 + stones.shuffle(canvas.noise(220, 70, smooth=0.8)) * 0.06)
    surface.warm(stones.shuffle(canvas.noise(250, smooth=1.5)) * 0.016)
    _point(surface, ramp(edge, 11, 6), (138, 132, 120), 2)
    surface.coat((176, 178, 156), canvas.patches(80, 0.03, soft=0.2) * 0.45)  # lichen
    rain_streaks(surface, 0.1)
    return surface


def stone_paving(canvas: Canvas) -> Surface:
    """Granite setts, their crowns polished by wheels and their joints packed with earth."""
    counts = canvas.random.integers(16, 20, 28).tolist()
    setts = courses(canvas, counts, drift=0.5, uneven=0.18, uneven_rows=0.06, corner_mm=30)
    surface = Surface(canvas, setts.pick(GRANITE), roughness=0.8)
    edge = setts.edge + setts.shuffle(canvas.noise(140, smooth=2.2)) * 2.6
    crown = ramp(edge, -12, 42)
    surface.height += crown * 11 + setts.tilt(0.035) + setts.shuffle(canvas.noise(90, smooth=1.8)) * 0.9
    surface.shade(setts.vary() * 0.04 + canvas.noise(60, smooth=0.5) * 0.06 + (crown - 1) * 0.14)
    surface.roughness -= crown * (0.17 + setts.vary() * 0.04)
    joint = ramp(edge + canvas.noise(500, smooth=2) * 2, 10, 5)
    _point(surface, joint, (104, 94, 78), 0.5)
    surface.coat((74, 88, 44), joint * canvas.patches(450, 0.25, soft=0.4) * 0.8)
    return surface


def rock(canvas: Canvas) -> Surface:
    """Bedded rock, broken into facets at two sizes."""
    slabs, flakes = cells(canvas, 520, 14, flatten=2.4), cells(canvas, 260, 6, flatten=1.8)
    beds = slabs.shuffle(canvas.wobble(canvas.noise(800, 60, smooth=1.3), 700, 25))
    tone = uniform(beds * 0.5 + canvas.noise(400, smooth=0.9) * 0.6 + slabs.vary() * 0.1)
    surface = Surface(canvas, blend(tone, (102, 98, 92), (128, 122, 111), (150, 141, 125)), roughness=0.85)
    facets = slabs.tilt(0.035) + slabs.vary() * 2 + flakes.tilt(0.09)
    surface.height += blur(facets, 4) + ramp(slabs.edge, 0, 120) * 5 + beds * 1.1 + canvas.noise(60) * 0.6
    surface.carve(ramp(slabs.edge, 10, 0) * uniform(canvas.noise(500, smooth=2)), 5, 0.2)
    surface.shade(flakes.vary() * 0.025)
    surface.coat((164, 168, 142), canvas.patches(110, 0.05, soft=0.2, smooth=1.1) * 0.5)
    rain_streaks(surface, 0.1)
    return surface

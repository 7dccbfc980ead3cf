"""Roads, earth, ballast and turf."""

from collections.abc import Callable

import numpy as np

from forge.surfaces.canvas import Canvas, Field, blur, ramp, uniform
from forge.surfaces.pieces import cells, grid, pebbles
from forge.surfaces.surface import Surface, blend
from forge.surfaces.wear import crack, strokes, wanderings

STONES = {(138, 133, 124): 5.0, (118, 114, 108): 4, (152, 144, 130): 3, (132, 116, 98): 2, (98, 96, 95): 1.5}


def _strew(surface: Surface, count: int, radius_mm: tuple[float, float], pile_mm: float, dust: float) -> None:
    """Scatters stones, which take the share `dust` of their colour from what they lie on."""
    stones, height = pebbles(surface.canvas, count, radius_mm, pile_mm)
    light = 1 + stones.vary() * 0.06 + surface.canvas.noise(25) * 0.04
    surface.coat(stones.pick(STONES) * light[..., None], ramp(stones.edge, 0, 2) * (1 - dust), 0.78)
    surface.height += blur(height, 3)


def asphalt(canvas: Canvas) -> Surface:
    """Old and bleached, its chippings laid bare and crazed in places."""
    surface = Surface(canvas, (94, 92, 89), roughness=0.84)
    ravelled = uniform(canvas.noise(500, smooth=1.2))
    chippings = canvas.noise(9, smooth=2)
    surface.shade(chippings * (0.05 + 0.04 * ravelled))
    surface.coat((150, 145, 136), ramp(chippings + ravelled * 0.7, 2, 2.8) * 0.6, 0.65)
    surface.height += chippings * (0.2 + 0.25 * ravelled) + canvas.noise(700, smooth=3) * 1.2
    surface.mottle(400, 0.04, warmth=0.006)
    crazing = ramp(cells(canvas, 260, 9).edge, 3.5, 0) * canvas.patches(300, 0.25, soft=0.8, smooth=2.5)
    surface.carve(crazing, 1.5, 0.2)
    crack(surface, 12, 1000, darken=0.35)
    return surface


def dirt(canvas: Canvas) -> Surface:
    clods = canvas.noise(110, smooth=1.3)
    dryness = uniform(canvas.noise(500, smooth=0.9) * 0.7 + clods * 0.4)
    surface = Surface(canvas, blend(dryness, (96, 84, 70), (112, 99, 82), (128, 116, 97)), roughness=0.94)
    rough = uniform(canvas.noise(600, smooth=2))
    surface.height += canvas.noise(500, smooth=2.5) * 3.5 + clods * (0.5 + rough * 1.2)
    surface.shade(canvas.grain() * 0.03)
    _strew(surface, 280 * canvas.square_metres, (4, 15), 0, dust=0.45)
    _strew(surface, 8 * canvas.square_metres, (12, 30), 0, dust=0.35)
    straws = wanderings(canvas, 30 * canvas.square_metres, 80, kink=0.25, steps=4)
    surface.coat((168, 150, 108), strokes(canvas, ((straw, 1.0) for straw in straws)) * 0.7)
    return surface


def dirt_road(canvas: Canvas) -> Surface:
    """Two ruts that run to the right, with grass on the crown between them."""
    surface = dirt(canvas)
    aside = np.abs(canvas.y - canvas.side_mm / 2 + canvas.noise(1500, smooth=2.5) * 30)
    streaks = canvas.noise(1400, 45, smooth=1.2)
    ruts = ramp(np.abs(aside - 780) + streaks * 45, 340, 120)
    surface.coat(blend(uniform(streaks), (128, 113, 93), (156, 142, 119)), ruts * 0.8, 0.88)
    surface.height += (streaks * 2 - 26 - 0.6 * surface.height) * ruts
    surface.shade(-0.14 * ramp(np.abs(np.abs(aside - 780) - 340), 150, 0))
    crown = ramp(aside + canvas.noise(260, smooth=1.0) * 110, 330, 120)
    blades = uniform(canvas.noise(22, smooth=1.0))
    surface.coat(blend(blades, (58, 66, 34), (104, 110, 58)), crown * ramp(blades, 0.1, 0.5) * 0.85)
    surface.height += crown * blades * 6
    return surface


def gravel(canvas: Canvas) -> Surface:
    surface = Surface(canvas, (86, 77, 66), roughness=0.92)
    _strew(surface, 1700 * canvas.square_metres, (12, 32), 11, dust=0.12)
    surface.mottle(500, 0.025, warmth=0.012)
    return surface


def gravel_track(canvas: Canvas) -> Surface:
    """Ballast and sleepers, for a track that runs to the right along the middle."""
    surface = gravel(canvas)
    sleepers = grid(canvas, 6, 1)
    inside = np.minimum(
        125 - np.abs(sleepers.x + sleepers.y * sleepers.vary() * 0.008),
        1280 - np.abs(sleepers.y + sleepers.vary() * 25),
    )
    wood = ramp(inside - np.maximum(surface.height - 14, 0) * 3, 0, 5)
    fibres = sleepers.shuffle(canvas.noise(22, 700, smooth=1.2))
    tone = uniform(fibres * 0.7 + canvas.noise(250) * 0.5 + sleepers.vary() * 0.4)
    surface.coat(blend(tone, (56, 47, 41), (82, 70, 59), (108, 97, 84)), wood, 0.85)
    surface.height += (24 + fibres * 0.8 - surface.height) * wood
    surface.carve(wood * ramp(fibres, -1.6, -2.2), 4, 0.5)
    to_rail = np.abs(np.abs(sleepers.y) - 750)
    surface.coat((96, 72, 54), ramp(to_rail + canvas.noise(200) * 50, 380, 0) * 0.45)
    plates = ramp(np.minimum(85 - np.abs(sleepers.x), 170 - to_rail), 0, 5)
    surface.coat((76, 55, 44), plates, 0.75)
    surface.height += plates * 6 + ramp(np.hypot(to_rail - 125, np.abs(sleepers.x) - 45), 19, 9) * 10
    return surface


def _blades(canvas: Canvas, tufts: int, length_mm: float) -> Field:
    """Blades that fan out from tufts, each with a brightness of its own."""
    random = canvas.random
    roots = np.repeat(random.random((tufts, 2)) * canvas.side_mm, 9, axis=0)
    roots += random.normal(0, 9, roots.shape)
    reach = random.normal(0, length_mm * 0.6, roots.shape)
    tips = roots + reach + random.normal(0, length_mm * 0.15, roots.shape)
    lines = np.stack([roots, roots + reach / 2, tips], 1)
    return strokes(canvas, zip(lines, random.uniform(0.45, 1, len(lines)), strict=True), width=2)


def grass(canvas: Canvas) -> Surface:
    """Rough turf at the end of summer: green over a thatch of straw."""
    surface = Surface(canvas, (72, 72, 44), roughness=1)
    parched = canvas.noise(450, smooth=1.3)
    surface.height += canvas.noise(260, smooth=3) * 4
    for tufts, length_mm, dryness in ((310, 60, 0.7), (380, 50, -0.4), (160, 65, -0.2)):
        blades = _blades(canvas, tufts * canvas.square_metres, length_mm)
        tone = uniform(parched * 0.45 + canvas.noise(40) * 0.6 + dryness)
        color = blend(tone, (74, 92, 48), (98, 112, 58), (124, 128, 66), (156, 143, 92))
        surface.coat(color * (0.7 + 0.42 * blades)[..., None], ramp(blades, 0, 0.5))
        surface.height += blur(blades, 3) * 3
    return surface


def island(canvas: Canvas, raggedness: Field) -> Field:
    """Above 0 within a ragged shape that keeps clear of the canvas's edges."""
    out = np.hypot(canvas.x - canvas.side_mm / 2, canvas.y - canvas.side_mm / 2) * 2 / canvas.side_mm
    return (0.62 - out) * 6 + canvas.noise(450, smooth=2.4) * 0.6 + raggedness - ramp(out, 0.85, 1) * 6


def patch(canvas: Canvas, ground: Callable[[Canvas], Surface]) -> Surface:
    """A cut-out of ground, to lay over a straight border between two others."""
    surface = ground(canvas)
    relief = surface.height - blur(surface.height, 40)
    inside = island(canvas, relief / relief.std() * 0.5 + canvas.noise(90) * 0.4) > 0
    surface.cut_out(inside.astype(np.float32))
    return surface

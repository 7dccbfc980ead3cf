"""The valley's own surfaces."""

import numpy as np

from forge.surfaces import Painter
from forge.surfaces.canvas import Canvas, blur, ramp, uniform
from forge.surfaces.pieces import cells, courses, grid, pebbles
from forge.surfaces.surface import Surface, blend
from forge.surfaces.wear import rain_streaks, strokes, wanderings

VERMILION = (196, 62, 30)
_MOSS = (74, 88, 42)


def litter(canvas: Canvas) -> Surface:
    """A forest's floor: fallen leaves on moss and humus."""
    surface = Surface(
        canvas, blend(uniform(canvas.noise(420, smooth=1.6)), (92, 72, 48), (88, 100, 48)), roughness=1
    )
    leaves, height = pebbles(canvas, 1500, (16, 34), 6)
    colors = leaves.pick({(132, 94, 54): 4, (108, 78, 50): 4, (164, 120, 58): 1.5, (156, 76, 42): 1})
    surface.coat(colors, ramp(leaves.edge, 0, 3) * 0.8)
    surface.height += blur(height, 7) * 0.6 + canvas.noise(300, smooth=3) * 5
    return surface


def stubble(canvas: Canvas) -> Surface:
    """A drained paddy after the harvest."""
    mud = blend(uniform(canvas.noise(400, smooth=1.8)), (100, 84, 58), (126, 108, 70))
    surface, hills = Surface(canvas, mud, roughness=1), grid(canvas, 9, 6)
    straws = strokes(canvas, ((each, 1.0) for each in wanderings(canvas, 1100, 230, kink=0.1, steps=3)))
    clump = ramp(np.hypot(hills.x + hills.vary() * 14, hills.y) + canvas.noise(22, smooth=2) * 14, 70, 25)
    surface.coat((186, 162, 100), np.maximum(straws * 0.7, clump * 0.6))
    surface.height += blur(clump, 8) * 7
    return surface


def canopy(canvas: Canvas) -> Surface:
    """A forest from far above. It is laid a hundred times as large as it is painted."""
    crowns, height = pebbles(canvas, 900, (26, 44), 10)
    autumn = ramp(canvas.noise(240, smooth=1.2) + crowns.vary() * 0.5, 0.5, 1.0)
    surface = Surface(canvas, crowns.pick({(44, 62, 38): 3, (56, 72, 42): 2}), roughness=1)
    surface.coat(crowns.pick({(128, 92, 40): 2, (122, 62, 36): 1, (96, 92, 44): 2}), autumn)
    surface.shade(-ramp(crowns.edge, 14, 0) * 0.4)
    surface.height += blur(height, 7)
    return surface


def bark(canvas: Canvas) -> Surface:
    """Cedar, which peels in long red strips."""
    strips = canvas.noise(45, 800, smooth=1.4)
    surface = Surface(
        canvas, blend(uniform(strips), (78, 58, 44), (122, 94, 72), (146, 122, 100)), roughness=1
    )
    surface.coat((110, 118, 92), canvas.patches(160, 0.12, soft=0.7) * 0.4)
    surface.height += strips * 3
    return surface


def smoked(canvas: Canvas) -> Surface:
    """Upright boards, dark with age."""
    boards = grid(canvas, 5, 1, corner_mm=0)
    grain = boards.shuffle(canvas.noise(18, 700, smooth=1.4))
    surface = Surface(canvas, blend(uniform(grain), (78, 58, 44), (112, 86, 62)), roughness=0.8)
    surface.shade(boards.vary() * 0.07)
    surface.height += grain * 0.4
    surface.carve(ramp(canvas.from_lines(canvas.x, 5), 7, 2), 5, 0.6)
    return surface


def vermilion(canvas: Canvas) -> Surface:
    surface = Surface(canvas, VERMILION, roughness=0.55)
    surface.coat((206, 104, 64), ramp(canvas.noise(70, 600, smooth=1.5), 0.3, 2.5) * 0.45, 0.75)
    surface.mottle(300, 0.03)
    surface.height += canvas.noise(25, 500, smooth=2) * 0.2
    return surface


def rafters(canvas: Canvas) -> Surface:
    """Under a shrine's eaves."""
    surface = Surface(canvas, (190, 128, 92), roughness=0.7)
    rafter = ramp(canvas.from_lines(canvas.x, 4), 66, 56)
    surface.coat(VERMILION, rafter)
    surface.height += blur(rafter, 5) * 45
    return surface


def shoji(canvas: Canvas) -> Surface:
    surface = Surface(canvas, (214, 204, 178), roughness=0.9)
    panes = grid(canvas, 4, 3)
    surface.shade(panes.vary() * 0.03)
    surface.coat((84, 62, 44), ramp(panes.edge, 12, 7))
    surface.height += ramp(panes.edge, 12, 7) * 8
    return surface


def thatch(canvas: Canvas) -> Surface:
    reeds, layers = canvas.noise(16, 170, smooth=1.6), (canvas.y + canvas.noise(90, smooth=2) * 14) / 500 % 1
    surface = Surface(canvas, blend(uniform(reeds), (92, 76, 54), (142, 122, 86)), roughness=1)
    surface.shade((layers - 0.5) * 0.14)
    surface.coat(_MOSS, canvas.patches(380, 0.2, soft=0.9) * 0.15)
    surface.height += reeds * 1.1 + layers * 9
    return surface


def straw(canvas: Canvas) -> Surface:
    stalks = canvas.noise(18, 380, smooth=1.5)
    surface = Surface(canvas, blend(uniform(stalks), (130, 102, 52), (196, 168, 98)), roughness=1)
    surface.height += stalks * 1.5
    return surface


def copper(canvas: Canvas) -> Surface:
    """Green sheets between round battens, which run down the roof."""
    sheets = courses(canvas, [3] * 4, stagger=0)
    patina = blend(uniform(canvas.noise(120, 600, smooth=1.5)), (66, 104, 92), (104, 142, 122))
    surface = Surface(canvas, patina, roughness=0.6)
    surface.shade(sheets.vary() * 0.03)
    surface.carve(ramp(sheets.edge, 6, 1), 1.5, 0.2)
    surface.height += np.sqrt(np.maximum(48**2 - canvas.from_lines(canvas.x, 3) ** 2, 0))
    return surface


def granite(canvas: Canvas) -> Surface:
    surface = Surface(canvas, (140, 136, 124), roughness=0.9)
    surface.shade(canvas.noise(14, smooth=1.5) * 0.05)
    surface.mottle(300, 0.06, warmth=0.01)
    surface.coat(_MOSS, canvas.patches(200, 0.2, soft=0.8) * 0.45)
    surface.height += canvas.noise(60, smooth=1.8) * 0.7
    rain_streaks(surface, 0.1)
    return surface


def rubble(canvas: Canvas) -> Surface:
    """A dry wall of river stones, with moss in its joints."""
    stones = cells(canvas, 400, 9, flatten=1.5)
    colors = stones.pick({(136, 128, 114): 3, (110, 106, 98): 2, (148, 132, 108): 2})
    surface = Surface(canvas, colors, roughness=0.9)
    surface.mottle(120, 0.07, warmth=0.015)
    surface.coat(_MOSS, ramp(stones.edge + canvas.noise(260, smooth=1.7) * 24, 36, 0) * 0.7)
    surface.height += blur(np.sqrt(stones.edge.clip(0, 110)) * 3.2 + stones.tilt(0.05), 5)
    surface.shade(-ramp(stones.edge, 14, 2) * 0.35)
    return surface


SURFACES: dict[str, tuple[int, Painter]] = {
    "dirt_litter": (2, litter),
    "grass_stubble": (2, stubble),
    "grass_canopy": (1, canopy),
    "wood_bark": (1, bark),
    "wood_smoked": (1, smoked),
    "wood_vermilion": (1, vermilion),
    "wood_rafters": (1, rafters),
    "wood_shoji": (1, shoji),
    "wood_straw": (1, straw),
    "roof_thatch": (1, thatch),
    "roof_copper": (1, copper),
    "stone_granite": (1, granite),
    "stone_rubble": (2, rubble),
}

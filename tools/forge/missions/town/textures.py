"""The surfaces of a Japanese town."""

from functools import partial

import numpy as np

from forge.surfaces import Painter
from forge.surfaces.canvas import Canvas, blur, ramp
from forge.surfaces.pieces import courses, grid
from forge.surfaces.surface import Color, Surface
from forge.surfaces.wear import rain_streaks


def _kawara(canvas: Canvas) -> Surface:
    """Smoked tiles, whose rolls are as far apart as those of the eaves' model."""
    tiles = grid(canvas, 8, 8)
    surface = Surface(canvas, (92, 98, 108), roughness=0.42)
    down, roll = tiles.y / 250 + 0.5, np.sqrt(np.maximum(1 - (tiles.x / 58) ** 2, 0))
    surface.height += blur(roll * 34 + down * 14, 3)
    surface.shade(tiles.vary() * 0.06 + roll * 0.14 - ramp(down, 0.16, 0) * 0.5)
    surface.mottle(300, 0.04)
    return surface


def _cedar(canvas: Canvas) -> Surface:
    """Upright boards, darkened with fire, and a batten over each joint."""
    boards = grid(canvas, 8, 1)
    fibres = boards.shuffle(canvas.noise(16, 900, smooth=1.4))
    surface = Surface(canvas, (104, 76, 54), roughness=0.75)
    batten = ramp(canvas.from_lines(canvas.x, 8), 22, 16)
    surface.shade(fibres * 0.09 + boards.vary() * 0.1 - batten * 0.2)
    surface.height += batten * 9 + fibres * 0.2
    return surface


def _clapboard(canvas: Canvas, color: Color) -> Surface:
    boards = courses(canvas, [1] * 12, drift=0.5)
    surface, down = Surface(canvas, color, roughness=0.6), boards.y * 12 / canvas.side_mm + 0.5
    surface.height += down * 9
    surface.shade(
        boards.vary() * 0.025 - ramp(down, 0.14, 0) * 0.4 + canvas.noise(600, 20, smooth=1.6) * 0.02
    )
    rain_streaks(surface, 0.05)
    return surface


def _tatami(canvas: Canvas) -> Surface:
    mats = courses(canvas, [1, 1])
    surface, weave = Surface(canvas, (176, 164, 108), roughness=0.6), np.cos(canvas.y * np.pi / 15.625)
    surface.shade(weave * 0.04 + canvas.noise(10, 300) * 0.025 + mats.vary() * 0.05)
    surface.height += weave * 0.3
    surface.coat((44, 66, 54), ramp(canvas.from_lines(canvas.y, 2), 36, 32), 0.9)
    surface.carve(ramp(mats.edge, 6, 2), 4, 0.5)
    return surface


def _namako(canvas: Canvas) -> Surface:
    """Slates on the slant, with raised white joints: the foot of a storehouse."""
    nearest = np.minimum(canvas.from_lines(canvas.x + canvas.y, 2), canvas.from_lines(canvas.x - canvas.y, 2))
    surface = Surface(canvas, (58, 62, 70), roughness=0.5)
    surface.coat((206, 202, 190), ramp(nearest, 48, 40), 0.85)
    surface.height += np.sqrt(np.maximum(1 - (nearest / 48) ** 2, 0)) * 16
    surface.mottle(250, 0.04)
    return surface


def _glazed(canvas: Canvas, color: Color) -> Surface:
    tiles = courses(canvas, [5] * 12)
    surface = Surface(canvas, color, roughness=0.3)
    surface.shade(tiles.vary() * 0.07)
    surface.coat((120, 116, 106), ramp(tiles.edge, 6, 2), 0.9)
    surface.height -= ramp(tiles.edge, 8, 0) * 2
    return surface


SURFACES: dict[str, tuple[int, Painter]] = {
    "roof_kawara": (2, _kawara),
    "wood_cedar": (2, _cedar),
    "wood_clapboard_blue": (2, partial(_clapboard, color=(150, 182, 184))),
    "wood_clapboard_cream": (2, partial(_clapboard, color=(206, 186, 156))),
    "grass_tatami": (2, _tatami),
    "tile_namako": (1, _namako),
    "tile_ochre": (1, partial(_glazed, color=(170, 126, 84))),
    "tile_jade": (1, partial(_glazed, color=(104, 156, 146))),
}

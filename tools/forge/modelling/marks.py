"""Masks for paints, from 0 to 1: lettering, lines and scratches."""

from functools import cache

import numpy as np
from noto_cjk_sans_jp_regular import FONT_PATH
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import map_coordinates

from forge.modelling.paint import Texels, ramp
from mozu.core.arrays import F32

_LETTER_PIXELS = 64
_SCRATCH_PIXELS = 1024
# For a face that looks each way: the directions that are right and up for whoever reads it.
_PAGES = {
    "+x": ((0, 1, 0), (0, 0, 1)),
    "-x": ((0, -1, 0), (0, 0, 1)),
    "+y": ((-1, 0, 0), (0, 0, 1)),
    "-y": ((1, 0, 0), (0, 0, 1)),
    "+z": ((1, 0, 0), (0, 1, 0)),
}


def lettering(texels: Texels, text: str, facing: str, centre: ArrayLike, height: float, bold: int = 1) -> F32:
    """Text projected on what faces one way, such as "-x", or both ways: "x". `height` is that of a line."""
    if facing not in _PAGES:
        front, back = (lettering(texels, text, sign + facing, centre, height, bold) for sign in "+-")
        return front + back
    font, lines = ImageFont.truetype(str(FONT_PATH), _LETTER_PIXELS), text.splitlines()
    page = Image.new("L", (_LETTER_PIXELS * (max(map(len, lines)) + 1), 2 * _LETTER_PIXELS * len(lines)))
    middle = (page.width / 2, page.height / 2)
    ImageDraw.Draw(page).text(middle, text, 255, font, "mm", align="center", stroke_width=bold)
    right, up = np.array(_PAGES[facing], np.float32)
    offset = (texels.position - np.asarray(centre, np.float32)) * (_LETTER_PIXELS / height)
    pixels = [middle[1] - offset @ up, middle[0] + offset @ right]
    return map_coordinates(np.asarray(page, np.float32) / 255, pixels, order=1) * texels.facing(facing, 0.4)


def distance_to_line(points: F32, start: ArrayLike, end: ArrayLike) -> F32:
    """From each of (n, k) points to a segment. Ramped, it draws a rib or a slot with round ends."""
    offset = points - np.asarray(start, np.float32)
    run = np.subtract(end, start, dtype=np.float32)
    along = np.clip(offset @ run / max(run @ run, 1e-12), 0, 1)
    return np.linalg.norm(offset - along[:, None] * run, axis=1)


def outside_rectangle(points: F32, centre: ArrayLike, size: ArrayLike, corner_radius: float = 0.0) -> F32:
    """How far each of (n, 2) points is outside a rectangle: negative within it."""
    beyond = np.abs(np.subtract(points, centre)) - np.divide(size, 2) + corner_radius
    return np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0) - corner_radius


def rectangle(points: F32, centre: ArrayLike, size: ArrayLike, corner_radius: float = 0.0) -> F32:
    softness = float(np.min(np.asarray(size))) / 50
    return ramp(outside_rectangle(points, centre, size, corner_radius), softness, -softness)


def band(values: F32, low: float, high: float) -> F32:
    return rectangle(values[:, None], (low + high) / 2, high - low)


def distance_to_repeat(values: F32, spacing: float) -> F32:
    """From each value to the nearest multiple of `spacing`."""
    return np.abs((values + spacing / 2) % spacing - spacing / 2)


def scratches(texels: Texels, tile: float) -> F32:
    """Hairlines of mixed strength, a thousandth of `tile` wide and up to a tenth of it long."""
    across = np.array([(2, 1), (2, 0), (0, 1)])[np.abs(texels.normal).argmax(axis=1)]
    flat = np.take_along_axis(texels.local, across, axis=1) * (_SCRATCH_PIXELS / tile)
    return map_coordinates(_scratched_tile(), flat.T % _SCRATCH_PIXELS, order=1)


@cache
def _scratched_tile() -> F32:
    random = np.random.default_rng(3)
    image = Image.new("L", (2 * _SCRATCH_PIXELS, 2 * _SCRATCH_PIXELS))
    pen = ImageDraw.Draw(image)
    for _ in range(900):
        heading = random.normal(0, 0.8) + np.cumsum(random.normal(0, 0.07, 6))
        steps = np.column_stack([np.cos(heading), np.sin(heading)]) * (2 + 38 * random.random() ** 3)
        path = random.uniform(0, image.width, 2) + np.cumsum(steps, axis=0)
        pen.line(path.ravel().tolist(), int(50 + 205 * random.random() ** 2), 2)
    return np.divide(np.asarray(image.reduce(2)), 255, dtype=np.float32)

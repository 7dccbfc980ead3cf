"""Flat shapes with clean edges, from outlines written as in SVG."""

import re

import numpy as np
from PIL import Image, ImageDraw

Ink = tuple[int, int, int, int]
PAPER: Ink = (245, 245, 240, 255)
AMBER: Ink = (255, 180, 56, 255)
BLACK: Ink = (14, 16, 20, 255)
CLEAR: Ink = (245, 245, 240, 0)
_FINENESS = 4  # samples along a pixel


class Plate:
    def __init__(self, width: int, height: int, pixels_per_unit: float) -> None:
        self._scale = pixels_per_unit * _FINENESS
        self._image = Image.new("RGBA", (round(width * self._scale), round(height * self._scale)), CLEAR)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, outline: str, ink: Ink, across: float = 0.0) -> None:
        """Of M, L and C with absolute coordinates. `across` moves it to the right."""
        points: list[np.ndarray] = []
        t = np.linspace(0, 1, 32)[:, None]
        for verb, numbers in re.findall(r"([MLC])([^MLC]+)", outline):
            given = np.array(numbers.split(), float).reshape(-1, 2)
            if verb == "C":
                a, (b, c, d) = points[-1], given
                given = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
            points.extend(given)
        self._draw.polygon([((x + across) * self._scale, y * self._scale) for x, y in points], ink)

    def disc(self, x: float, y: float, radius: float, ink: Ink) -> None:
        self._draw.circle((x * self._scale, y * self._scale), radius * self._scale, ink)

    def picture(self) -> Image.Image:
        """What is clear keeps a colour, or filtering would give every edge a dark fringe."""
        bands = [band.reduce(_FINENESS) for band in self._image.split()]
        return Image.merge("RGBA", bands)

"""A small picture being drawn. Places on it run from 0 to 1, rightward and downward."""

import zlib
from collections.abc import Iterable

import numpy as np
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from forge.surfaces.surface import Color

Area = tuple[float, float, float, float]  # left, top, right, bottom

_OVERSAMPLING = 2
_LETTER = 96  # pixels


class Easel:
    def __init__(self, name: str, width: int, height: int) -> None:
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self._image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), "white")
        self._pen = ImageDraw.Draw(self._image)

    def fill(self, color: Color, area: Area = (0, 0, 1, 1)) -> None:
        self._pen.rectangle(self._pixels([area[:2], area[2:]]), color)

    def oval(self, color: Color, area: Area) -> None:
        self._pen.ellipse(self._pixels([area[:2], area[2:]]), color)

    def shape(self, color: Color, *corners: tuple[float, float]) -> None:
        self._pen.polygon(self._pixels(corners), color)

    def line(self, color: Color, pixels: float, *points: tuple[float, float]) -> None:
        self._pen.line(self._pixels(points), color, round(pixels * _OVERSAMPLING), "curve")

    def bars(self, color: Color, pixels: float, columns: int, rows: int) -> None:
        for x in np.linspace(0, 1, columns + 1):
            self.line(color, pixels, (x, 0), (x, 1))
        for y in np.linspace(0, 1, rows + 1):
            self.line(color, pixels, (0, y), (1, y))

    def write(self, text: str, color: Color, area: Area, *, is_upright: bool = False) -> None:
        """As large as the area allows. Upright text runs downward, a letter under a letter."""
        font = ImageFont.truetype(str(FONT_PATH), _LETTER)
        lines = list(text.replace("ー", "｜")) if is_upright else [text]
        sheet = Image.new("L", (_LETTER * (len(lines[0]) + 2), _LETTER * (len(lines) + 2)))
        for row, line in enumerate(lines):
            middle = sheet.width / 2, _LETTER * (1 + 1.05 * row)
            ImageDraw.Draw(sheet).text(middle, line, 255, font, "mm", stroke_width=2)
        letters = sheet.crop(sheet.getbbox())
        left, top, right, bottom = self._pixels([area[:2], area[2:]])
        across, down = (right - left) / letters.width, (bottom - top) / letters.height
        size = round(letters.width * min(across, 1.3 * down)), round(letters.height * min(down, 1.3 * across))
        corner = round((left + right - size[0]) / 2), round((top + bottom - size[1]) / 2)
        self._image.paste(color, corner, letters.resize(size))

    def pick(self, *colors: Color) -> Color:
        return colors[self.random.integers(len(colors))]

    def mottle(self, across: float, down: float, strength: float) -> None:
        """Blotches, or with unequal sizes in pixels a grain."""
        noise = self.random.standard_normal(self._image.size[::-1])
        noise = ndimage.gaussian_filter(noise, (down * _OVERSAMPLING, across * _OVERSAMPLING), mode="wrap")
        self._multiply((1 + strength * noise / noise.std())[..., None])

    def light_from(self, x: float, y: float) -> None:
        """As if a lamp stood behind that place, so that the rest is dimmer and redder."""
        down, across = np.indices(self._image.size[::-1]) / np.reshape(self._image.size[::-1], (2, 1, 1))
        near = 1 / (1 + 1.5 * ((across - x) ** 2 + (down - y) ** 2))
        self._multiply(near[..., None] ** np.array([0.7, 0.95, 1.25]))

    def picture(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _multiply(self, factor: np.ndarray) -> None:
        self._image.paste(Image.fromarray(np.clip(np.asarray(self._image) * factor, 0, 255).astype(np.uint8)))

    def _pixels(self, points: Iterable[tuple[float, ...]]) -> list[float]:
        return (np.array(list(points)) * self._image.size).ravel().tolist()

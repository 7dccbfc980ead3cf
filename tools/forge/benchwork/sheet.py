"""One texture of many small pictures, so that the models that share it can be drawn in one call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from PIL import Image

from forge.benchwork.easel import Easel
from mozu.core.arrays import F64
from mozu.core.content.files import File
from mozu.formats.model import TextureImage

_MARGIN = 4  # pixels of its own edge round each picture, for the mipmaps

Picture = tuple[int, int, Callable[[Easel], None]]  # its width and height, and what draws it


def family(width: int, height: int, draw: Callable[..., None], rows: dict) -> dict[str, Picture]:
    """A picture DRAW_NAME for each named row of arguments."""
    return {
        f"{draw.__name__}_{name}": (width, height, partial(_draw_row, draw, row))
        for name, row in rows.items()
    }


def _draw_row(draw: Callable[..., None], row: tuple, easel: Easel) -> None:
    draw(easel, *row)


@dataclass(frozen=True)
class Sheet:
    path: str
    width: int
    height: int
    pictures: dict[str, Picture]

    @cached_property
    def _corners(self) -> dict[str, tuple[int, int]]:
        """On shelves, the tallest first."""
        corners, x, y, bottom = {}, 0, 0, 0
        for name in sorted(self.pictures, key=lambda name: -self.pictures[name][1]):
            width, height = (side + 2 * _MARGIN for side in self.pictures[name][:2])
            if x + width > self.width:
                x, y = 0, bottom
            corners[name], x, bottom = (x, y), x + width, max(bottom, y + height)
        assert bottom <= self.height, "the pictures do not fit on the sheet"
        return corners

    def uvs_in(self, name: str, places: F64) -> F64:
        """From places on one picture, where (0, 0) is its bottom left, to places on the sheet."""
        (x, y), (width, height, _) = self._corners[name], self.pictures[name]
        corner = x + _MARGIN, self.height - y - _MARGIN - height
        return (corner + places * (width, height)) / (self.width, self.height)

    def write(self, root: Path) -> TextureImage:
        sheet, margins = Image.new("RGB", (self.width, self.height), (128, 128, 128)), (_MARGIN, _MARGIN)
        for name, (width, height, draw) in self.pictures.items():
            draw(easel := Easel(name, width, height))
            padded = np.pad(np.asarray(easel.picture()), (margins, margins, (0, 0)), "edge")
            sheet.paste(Image.fromarray(padded), self._corners[name])
        (root / self.path).parent.mkdir(parents=True, exist_ok=True)
        sheet.save(root / self.path, quality=84, optimize=True)
        return TextureImage(File.on_disk(root / self.path))

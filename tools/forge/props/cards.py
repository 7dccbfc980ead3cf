"""Two-sided cut-outs: leaves, grass and wire mesh."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from forge.modelling.bake import nearest_filled, write_map
from mozu.core.arrays import F32, F64
from mozu.formats.colors import to_bytes
from mozu.formats.model import Mesh, PbrMaterial

WHOLE_PICTURE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])

_OVERSAMPLING = 3
_COLOR_STEP = 4  # coarser colours halve a PNG, and cannot be seen on leaves


class Drawing:
    """A square picture with a clear background. Places on it are u and v, from 0 to 1."""

    def __init__(self, size: int) -> None:
        self._image = Image.new("RGBA", (size * _OVERSAMPLING,) * 2)
        self._pen = ImageDraw.Draw(self._image)

    def fill(self, outline: ArrayLike, color: ArrayLike) -> None:
        self._pen.polygon(self._in_pixels(outline), self._ink(color))

    def stroke(self, path: ArrayLike, width: float, color: ArrayLike) -> None:
        self._pen.line(self._in_pixels(path), self._ink(color), round(width * self._image.width), "curve")

    def pixels(self) -> F32:
        """RGBA. Clear texels take the nearest colour, or mipmaps would give everything a dark fringe."""
        pixels = np.array(self._image.reduce(_OVERSAMPLING), np.float32)
        nearest = nearest_filled(pixels[..., 3] < 100)
        pixels[..., :3] = np.round(pixels[nearest][..., :3] / _COLOR_STEP) * _COLOR_STEP
        return pixels

    def _in_pixels(self, points: ArrayLike) -> list[float]:
        return (np.asarray(points) * self._image.width).ravel().tolist()

    @staticmethod
    def _ink(color: ArrayLike) -> tuple[int, ...]:
        return tuple(np.clip(np.asarray(color), 0, 255).astype(int).tolist())


@dataclass(frozen=True, slots=True)
class Cards:
    draw: Callable[[], Drawing]
    corners: F64  # (cards, 4, 3)
    normals: F64  # (cards, 4, 3)
    uvs: F64  # (4, 2) or (cards, 4, 2)
    tints: F64  # (3,) or (cards, 4, 3), from 0 to 1

    def mesh(self, stem: Path) -> Mesh:
        """Writes STEM_cards_color.png."""
        count, name = len(self.corners), f"{stem.name}_cards"
        picture = write_map(self.draw().pixels(), f"{stem}_cards_color.png")
        tints = np.broadcast_to(self.tints, (count, 4, 3)).reshape(-1, 3)
        return Mesh(
            name,
            PbrMaterial(name, roughness=0.8, color_map=picture, alpha="cutout", two_sided=True),
            self.corners.reshape(-1, 3).astype(np.float32),
            self.normals.reshape(-1, 3).astype(np.float32),
            np.broadcast_to(self.uvs, (count, 4, 2)).reshape(-1, 2).astype(np.float32),
            np.add.outer(4 * np.arange(count), (0, 1, 2, 0, 2, 3)).reshape(-1, 3).astype(np.int32),
            colors=to_bytes(np.insert(tints, 3, 1, axis=1)),
        )


def card(root: ArrayLike, reach: ArrayLike, across: ArrayLike) -> F64:
    """(4, 3): the corners of a card whose picture grows from `root` by `reach`, and is `across` wide."""
    return np.asarray(root) + (WHOLE_PICTURE - (0.5, 0)) @ np.array([across, reach])

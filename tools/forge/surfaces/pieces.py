"""Ways to divide a canvas into bricks, planks, slabs and stones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from forge.surfaces.canvas import PIXEL_MM, Canvas, Field
from forge.surfaces.surface import Color


@dataclass
class Pieces:
    """For each pixel: its piece, and in millimetres how far it is from that piece's edge and middle."""

    canvas: Canvas
    index: NDArray[np.integer]
    edge: Field
    x: Field
    y: Field

    def vary(self) -> Field:
        """One normally distributed number for each piece."""
        return self.canvas.random.standard_normal(self.index.max() + 1, np.float32)[self.index]

    def pick(self, palette: dict[Color, float]) -> Field:
        """One colour for each piece, drawn by the palette's weights."""
        weights = np.array(list(palette.values()))
        colors = np.array(list(palette), np.float32)
        return self.canvas.random.choice(colors, self.index.max() + 1, p=weights / weights.sum())[self.index]

    def tilt(self, slope: float) -> Field:
        """The height of pieces that each lie a little askew."""
        return (self.x * self.vary() + self.y * self.vary()) * slope

    def shuffle(self, field: Field) -> Field:
        """Gives each piece another part of the field, so that no grain runs across a joint."""
        pixels = self.canvas.pixels
        shifts = self.canvas.random.integers(pixels, size=(2, self.index.max() + 1))
        rows, columns = (np.indices(field.shape) + shifts[:, self.index]) % pixels
        return field[rows, columns]


def courses(
    canvas: Canvas,
    counts: Sequence[int],
    stagger: float = 0.5,
    drift: float = 0.0,
    uneven: float = 0.0,
    uneven_rows: float = 0.0,
    corner_mm: float = 4.0,
) -> Pieces:
    """Rows of `counts[row]` pieces, every other row shifted by `stagger` of a piece.

    `drift` shifts each row by chance, and `uneven` each joint, both in pieces.
    """
    side, random = canvas.side_mm, canvas.random
    beds = np.linspace(0, side, len(counts) + 1)
    beds[1:-1] += random.uniform(-1, 1, len(counts) - 1) * uneven_rows * side / len(counts)
    index = np.zeros(canvas.x.shape, np.int32)
    x, y, to_end, to_bed = np.zeros((4, *index.shape), np.float32)
    for row, count in enumerate(counts):
        band = (canvas.y[:, 0] >= beds[row]) & (canvas.y[:, 0] < beds[row + 1])
        joints = np.linspace(0, side, count + 1)
        joints[1:-1] += random.uniform(-1, 1, count - 1) * uneven * side / count
        along = (canvas.x[0] + (row % 2 * stagger + random.uniform(-drift, drift)) * side / count) % side
        piece = np.searchsorted(joints[:-1], along, side="right") - 1
        index[band] = sum(counts[:row]) + piece
        x[band] = along - (joints[piece] + joints[piece + 1]) / 2
        y[band] = canvas.y[band] - (beds[row] + beds[row + 1]) / 2
        to_end[band] = np.diff(joints)[piece] / 2 - np.abs(x[band])
        to_bed[band] = (beds[row + 1] - beds[row]) / 2 - np.abs(y[band])
    into_corner = np.hypot(np.maximum(corner_mm - to_end, 0), np.maximum(corner_mm - to_bed, 0))
    edge = np.maximum(np.minimum(to_end, to_bed), corner_mm) - into_corner
    return Pieces(canvas, index, edge, x, y)


def grid(canvas: Canvas, columns: int, rows: int, corner_mm: float = 4.0) -> Pieces:
    return courses(canvas, [columns] * rows, stagger=0, corner_mm=corner_mm)


def cells(canvas: Canvas, size_mm: float, wobble_mm: float = 0.0, flatten: float = 1.0) -> Pieces:
    """Voronoi cells, `flatten` times as wide as they are high."""
    box = np.array([canvas.side_mm, canvas.side_mm * flatten])
    seeds = canvas.random.random((round(box.prod() / size_mm**2), 2)) * box
    x = canvas.x + canvas.noise(size_mm, smooth=1.8) * wobble_mm
    y = canvas.y + canvas.noise(size_mm, smooth=1.8) * wobble_mm
    places = np.stack([x, y * flatten], -1) % box
    distances, nearest = KDTree(seeds, boxsize=box).query(places, k=2)
    offset = (places - seeds[nearest[..., 0]] + box / 2) % box - box / 2
    edge = (distances[..., 1] - distances[..., 0]) / 2
    return Pieces(canvas, nearest[..., 0], edge, offset[..., 0], offset[..., 1] / flatten)


def pebbles(
    canvas: Canvas, count: int, radius_mm: tuple[float, float], pile_mm: float
) -> tuple[Pieces, Field]:
    """Broken stones heaped up to `pile_mm` deep, and their height. Piece 0 is the bare ground."""
    random = canvas.random
    index = np.zeros(canvas.x.shape, np.int32)
    height, edge, x, y = np.zeros((4, *index.shape), np.float32)
    least, most = radius_mm
    for stone, radius in enumerate(least + (most - least) * random.random(count) ** 2.5, start=1):
        reach = int(radius * 1.6 / PIXEL_MM) + 1
        steps = np.arange(-reach, reach + 1)
        rows, columns = (steps + random.integers(canvas.pixels, size=(2, 1))) % canvas.pixels
        window = np.ix_(rows, columns)
        down, right = np.meshgrid(steps * PIXEL_MM, steps * PIXEL_MM, indexing="ij")
        inside = _inside_polygon(random, right, down, radius)
        lean = random.normal(0, 0.22, 2)
        top = np.minimum(inside * 1.2, radius * 0.45 + right * lean[0] + down * lean[1])
        top += random.uniform(0, pile_mm)
        shown = (inside > 0) & (top > height[window])
        for field, value in ((height, top), (index, stone), (edge, inside), (x, right), (y, down)):
            field[window] = np.where(shown, value, field[window])
    return Pieces(canvas, index, edge, x, y), height


def _inside_polygon(random: np.random.Generator, x: Field, y: Field, radius: float) -> Field:
    """How deep each place lies inside a chance hexagon."""
    angles = (np.arange(6) + random.uniform(-0.3, 0.3, 6) + random.random()) * np.pi / 3
    sides = radius * random.uniform(0.6, 1.15, 6)
    return (sides - x[..., None] * np.cos(angles) - y[..., None] * np.sin(angles)).min(-1)

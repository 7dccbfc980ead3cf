"""A grid of places, and the shapes that are drawn on it. Arrays are indexed by Y and then X."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import KDTree

from forge.levels.kit.document import Vector
from forge.levels.kit.site import Span
from forge.modelling.outlines import spline

Points = Sequence[Sequence[float]]


class Grid:
    def __init__(self, corner: Span, cell: float, columns: int, rows: int) -> None:
        self.corner, self.cell = corner, cell
        self.y, self.x = np.mgrid[:rows, :columns] * cell + np.array(corner[::-1])[:, None, None]

    def cells(self) -> "Grid":
        """The middles between these corners."""
        (x, y), (rows, columns) = self.corner, self.x.shape
        return Grid((x + self.cell / 2, y + self.cell / 2), self.cell, columns - 1, rows - 1)

    def noise(self, seed: int, size: float) -> Vector:
        """Swells about `size` metres across, mostly between -1 and 1."""
        white = np.fft.rfft2(np.random.default_rng(seed).normal(size=self.x.shape))
        spectrum = ndimage.fourier_gaussian(white, size / self.cell / 4, n=self.x.shape[1])
        smooth = np.fft.irfft2(spectrum, self.x.shape)
        return smooth / smooth.std() / 2

    def sample(self, values: Vector, x: ArrayLike, y: ArrayLike, order: int = 1) -> Vector:
        places = np.broadcast_arrays(np.subtract(y, self.corner[1]), np.subtract(x, self.corner[0]))
        return ndimage.map_coordinates(values, np.array(places) / self.cell, order=order, mode="nearest")

    def slopes(self, heights: Vector) -> Vector:
        return np.degrees(np.arctan(np.hypot(*np.gradient(heights, self.cell))))

    def from_point(self, place: Sequence[float]) -> Vector:
        return np.hypot(self.x - place[0], self.y - place[1])

    def from_discs(self, discs: Iterable[Sequence[float]]) -> Vector:
        """Negative inside. Each is x, y and a radius."""
        return np.min([self.from_point(disc) - disc[2] for disc in discs], axis=0)

    def from_box(self, x: Span, y: Span) -> Vector:
        return np.maximum(np.maximum(x[0] - self.x, self.x - x[1]), np.maximum(y[0] - self.y, self.y - y[1]))

    def from_path(self, points: Points, reach: float = 40.0) -> tuple[Vector, Vector]:
        """The distance to a curve through the points, up to `reach`, and their third number there."""
        line = spline(points, 60 * len(points))
        distances, nearest = KDTree(line[:, :2]).query(
            np.dstack([self.x, self.y]), distance_upper_bound=reach
        )
        return np.minimum(distances, reach), line[nearest.clip(max=len(line) - 1), 2]

    def inside(self, outline: Points) -> NDArray[np.bool_]:
        picture = Image.new("1", self.x.shape[::-1])
        ImageDraw.Draw(picture).polygon(((np.array(outline) - self.corner) / self.cell).ravel().tolist(), 1)
        return np.array(picture)

    def from_outline(self, outline: Points) -> Vector:
        """Negative inside."""
        is_inside = self.inside(outline)
        return (
            ndimage.distance_transform_edt(~is_inside) - ndimage.distance_transform_edt(is_inside)
        ) * self.cell

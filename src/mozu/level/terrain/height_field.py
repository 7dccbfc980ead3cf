"""One layer of a landscape: a grid of heights, with two triangles to each cell."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mozu.core.arrays import F32, F64, I64, U8, Vec

HIDDEN, UPRIGHT, FLIPPED = range(3)
CELL_CORNERS = np.array([[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]])  # rows and columns
QUAD = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])  # the same, anticlockwise


@dataclass(slots=True)
class MappedCells:
    """Those in which one tile has texture coordinates of its own."""

    cells: I64  # (cells, 2): rows and columns
    tiles: U8  # as `HeightField.tiles`
    uvs: F64  # (cells, 4, 2), at QUAD


@dataclass(slots=True)
class HeightField:
    """Rows run along +Y, and columns along +X."""

    entity: int
    origin: Vec
    cell: float  # metres
    heights: F32  # (rows + 1, columns + 1), above the origin
    states: U8  # (rows, columns): HIDDEN, UPRIGHT or FLIPPED
    tiles: U8  # (rows, columns): into Landscape.coats, or 0 where the surfaces blend
    worn: U8  # (rows, columns): how much of the tile is missing
    blends: U8  # (rows + 1, columns + 1, blends): how much of each is laid on
    is_water: bool
    mapped: MappedCells | None = None

    @property
    def extent(self) -> F64:
        """Metres along X and Y."""
        return np.array(self.states.shape[::-1]) * self.cell

    def points(self, stride: int = 1) -> F64:
        """(rows, columns, 3) in the world."""
        rows, columns = self.lines(stride)
        across = np.broadcast_arrays(columns * self.cell, rows[:, None] * self.cell)
        return np.dstack([*across, self.heights[np.ix_(rows, columns)]]) + self.origin

    def lines(self, stride: int) -> tuple[I64, I64]:
        """Every so many rows and columns of corners, and the last."""
        rows, columns = (np.arange(0, cells + stride, stride).clip(0, cells) for cells in self.states.shape)
        return rows, columns

    def normals(self) -> F32:
        """(rows + 1, columns + 1, 3), of the upper side."""
        along_y, along_x = np.gradient(self.heights, self.cell)
        normals = np.dstack([-along_x, -along_y, np.ones_like(along_x)])
        return normals / np.sqrt(along_x * along_x + along_y * along_y + 1)[..., None]

    def facing_normals(self) -> F32:
        """Of the side that is seen."""
        return (
            self.normals() * np.where(at_corners(self.states) == FLIPPED, -1, 1).astype(np.float32)[..., None]
        )

    def heights_at(self, places: F64) -> F64:
        """The world's z on the very triangles, for each (x, y); -inf off the field or in a hidden cell."""
        within, cells = (places[:, 1::-1] - self.origin[1::-1]) / self.cell, np.array(self.states.shape)
        first = np.clip(within, 0, cells - 1).astype(np.int64)
        (row, column), (up, across) = first.T, (within - first).T
        is_lower, low, high = across > up, self.heights[row, column], self.heights[row + 1, column + 1]
        side = self.heights[row + ~is_lower, column + is_lower]
        heights = low + (side - low) * np.maximum(up, across) + (high - side) * np.minimum(up, across)
        is_there = ((within >= 0) & (within <= cells)).all(axis=1) & (self.states[row, column] != HIDDEN)
        return np.where(is_there, heights + self.origin[2], -np.inf)


def at_corners(cells: Any) -> Any:
    """For each corner, the value of the cell that begins there."""
    return np.pad(cells, ((0, 1), (0, 1)), mode="edge")


def grid_triangles(states: U8) -> I64:
    """(2 × shown cells, 3) into the flattened corners, counter-clockwise from the side that is seen."""
    rows, columns = np.nonzero(states)
    width = states.shape[1] + 1
    triangles = (rows * width + columns)[:, None, None] + CELL_CORNERS @ (width, 1)  # integers
    is_flipped = states[rows, columns] == FLIPPED
    triangles[is_flipped] = triangles[is_flipped, :, ::-1]
    return triangles.reshape(-1, 3)


def pooled(values: Any, size: int, choose: np.ufunc) -> Any:
    """One value for each square block of a grid, such as the least."""
    for axis in (0, 1):
        values = choose.reduceat(values, np.arange(0, values.shape[axis], size), axis=axis)
    return values


def spread(values: Any, choose: np.ufunc, reach: int = 1) -> Any:
    """Each value of a grid, taken together with those round it."""
    for _ in range(2):
        padded = np.concatenate([values[:1]] * reach + [values] + [values[-1:]] * reach)
        values = choose.reduce([padded[shift : shift + len(values)] for shift in range(2 * reach + 1)]).T
    return values

"""A grid that finds the rectangle under someone's feet at a glance. It wraps round, so it fits any level."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed, unsigned
from mozu.nav.mesh import Polygons
from mozu.nav.nearest_polygon import height_on

_SQUARE = 2.0  # metres
_VAST = 1100.0  # m²; a larger rectangle is left to the BVH
_UNDERFOOT = 0.2  # metres


class Grid(NamedTuple):
    firsts: I32  # (side * side + 1,), where the side is a power of two
    rectangles: I32
    side: I32  # (1,)


def grid_of(polygons: Polygons) -> Grid:
    area = np.minimum((polygons["high"] - polygons["low"]).prod(axis=1), _VAST).sum()
    side = np.array([2 << (int(area / (_SQUARE * _SQUARE)).bit_length() + 1) // 2], np.int32)
    counts = np.zeros(side[0] * side[0] + 1, np.int32)
    _enter(polygons, side[0], counts, counts[:0])
    grid = Grid(counts.cumsum(dtype=np.int32), np.empty(counts.sum(), np.int32), side)
    _enter(polygons, side[0], grid.firsts, grid.rectangles)
    return grid


@kernel
def _enter(polygons: Polygons, side: int, places: I32, rectangles: I32) -> None:
    """With no room for them it counts each square's. Otherwise it fills each from its end."""
    for number in range(len(polygons) - 1, -1, -1):
        low, high = polygons[number].low, polygons[number].high
        if (high[0] - low[0]) * (high[1] - low[1]) > _VAST:
            continue
        for i in range(math.floor(low[0] / _SQUARE), math.ceil(high[0] / _SQUARE)):
            for j in range(math.floor(low[1] / _SQUARE), math.ceil(high[1] / _SQUARE)):
                square = (i & side - 1) * side + (j & side - 1)
                places[square] += -1 if len(rectangles) else 1
                if len(rectangles):
                    rectangles[places[square]] = number


@kernel(inline=True)
def underfoot(grid: Grid, polygons: Polygons, point: Vec) -> tuple[int, Vec]:
    """The open rectangle that a point stands on, or -1; and the place on it."""
    (x, y, z), side = point, grid.side[0]
    square = unsigned((math.floor(x / _SQUARE) & side - 1) * side + (math.floor(y / _SQUARE) & side - 1))
    for index in range(unsigned(grid.firsts[square]), unsigned(grid.firsts[square + 1])):
        polygon = polygons[unsigned(grid.rectangles[index])]
        height = height_on(polygon, x, y)
        is_over = (
            (polygon.low[0] <= x) & (x <= polygon.high[0]) & (polygon.low[1] <= y) & (y <= polygon.high[1])
        )
        if is_over & (abs(z - height) <= _UNDERFOOT) & polygon.is_open:
            return signed(grid.rectangles[index]), (x, y, height)
    return -1, point

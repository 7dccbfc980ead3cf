"""Floors and walls, laid on a grid of pixels. Rows run along +Y, and `low` is the middle of the first."""

import math

import numpy as np

from mozu.core.arrays import F32, F64, I64
from mozu.core.jit.kernel import kernel

_BOLDER = 0.35  # pixels that are added to each side of a wall, so that the thinnest shows


@kernel(inline=True)
def _span(first: float, last: float, low: float, pixel: float, count: int) -> tuple[int, int]:
    return max(math.ceil((first - low) / pixel), 0), min(math.floor((last - low) / pixel) + 1, count)


@kernel
def lay_floors(floors: F64, low: F64, pixel: float, reach: float, cut: float, heights: F32) -> None:
    """The highest floor that is not above the cut, or else the lowest. Each is widened by `reach` metres.

    floors: (count, 7): low x and y, high x and y, z at the low corner, and its slope. `heights` begins NaN.
    """
    rows, columns = heights.shape
    for x0, y0, x1, y1, base, along_x, along_y in floors:
        top, bottom = _span(y0 - reach, y1 + reach, low[1], pixel, rows)
        left, right = _span(x0 - reach, x1 + reach, low[0], pixel, columns)
        for row in range(top, bottom):
            for column in range(left, right):
                x, y = min(max(low[0] + column * pixel, x0), x1), min(max(low[1] + row * pixel, y0), y1)
                z, old = base + (x - x0) * along_x + (y - y0) * along_y, heights[row, column]
                if np.isnan(old) or (z < old if old > cut else old < z <= cut):
                    heights[row, column] = z


@kernel
def fill_brushes(
    planes: F64, starts: I64, boxes: F64, chosen: I64, low: F64, pixel: float, heights: F32, cover: F32
) -> None:
    """How much of each pixel is inside one of the brushes, at the pixel's own height."""
    rows, columns = heights.shape
    for brush in chosen:
        box = boxes[brush]
        top, bottom = _span(box[0, 1] - pixel, box[1, 1] + pixel, low[1], pixel, rows)
        left, right = _span(box[0, 0] - pixel, box[1, 0] + pixel, low[0], pixel, columns)
        for row in range(top, bottom):
            for column in range(left, right):
                x, y, z = low[0] + column * pixel, low[1] + row * pixel, heights[row, column]
                if box[0, 2] <= z <= box[1, 2]:
                    outside = -np.inf
                    for face in range(starts[brush], starts[brush + 1]):
                        beyond = planes[face, 0] * x + planes[face, 1] * y + planes[face, 2] * z
                        if planes[face, 2] ** 2 < 0.9 or beyond > planes[face, 3]:
                            outside = max(outside, beyond - planes[face, 3])
                    share = min(0.5 + _BOLDER - outside / pixel, 1.0)
                    cover[row, column] = max(cover[row, column], share)


@kernel
def slice_triangles(triangles: F64, low: F64, pixel: float, heights: F32, cover: F32) -> None:
    """The same for (count, 3, 3) upright triangles, each as the line in which that height cuts it."""
    rows, columns = heights.shape
    ends = np.zeros((3, 2))
    for corners in triangles:
        xs, ys = (corners[0, 0], corners[1, 0], corners[2, 0]), (corners[0, 1], corners[1, 1], corners[2, 1])
        top, bottom = _span(min(*ys) - pixel, max(*ys) + pixel, low[1], pixel, rows)
        left, right = _span(min(*xs) - pixel, max(*xs) + pixel, low[0], pixel, columns)
        for row in range(top, bottom):
            for column in range(left, right):
                z, found = heights[row, column], 0
                for edge in range(3):
                    a, b = edge, (edge + 1) % 3
                    if (corners[a, 2] < z) != (corners[b, 2] < z):
                        share = (z - corners[a, 2]) / (corners[b, 2] - corners[a, 2])
                        for axis in range(2):
                            ends[found, axis] = corners[a, axis] + share * (
                                corners[b, axis] - corners[a, axis]
                            )
                        found += 1
                if found == 2:
                    x, y = low[0] + column * pixel - ends[0, 0], low[1] + row * pixel - ends[0, 1]
                    run_x, run_y = ends[1, 0] - ends[0, 0], ends[1, 1] - ends[0, 1]
                    along = min(max((x * run_x + y * run_y) / (run_x**2 + run_y**2 + 1e-12), 0.0), 1.0)
                    gap = math.hypot(x - along * run_x, y - along * run_y) / pixel
                    cover[row, column] = max(cover[row, column], min(1.0 + _BOLDER - gap, 1.0))

"""A straight line followed from rectangle to rectangle: whether it stays on them, and how the floor rises."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import put
from mozu.nav.buffers import lazy_zeros, signed, unsigned
from mozu.nav.mesh import CELL, Polygons
from mozu.nav.nearest_polygon import height_on
from mozu.nav.patches import SEAM
from mozu.nav.sides import Sides

FLOOR_TOLERANCE = 0.3  # metres that a path may run above or below the floor
_NUDGE = 1e-6


# A rectangle in half the bytes, since a line spends its time waiting for memory.
PLANE = np.dtype(
    [("low", "<f4", (2,)), ("high", "<f4", (2,)), ("z", "<f4"), ("slope", "<f4", (2,)), ("rim", "<u4")],
    align=True,
)
_FURTHEST = (1 << 15) - 1


class Rims(NamedTuple):
    """The neighbour by each cell round each rectangle, if it is of the same patch. That spares a search."""

    sides: Sides
    planes: NDArray[Any]  # each with the place where its rim begins
    steps: NDArray[
        np.int16
    ]  # to the neighbour's number, or 0; the south side, the north, the west and the east


def rims_of(polygons: Polygons, sides: Sides, welds: I32) -> Rims:
    cells = round((polygons["high"] - polygons["low"]).sum() * 2 / CELL)
    rims = Rims(sides, lazy_zeros(PLANE, len(polygons)), np.zeros(cells, np.int16))
    _fill_rims(polygons, welds, rims)
    return rims


@kernel(inline=True)
def _rim_cell(polygon: Any, is_along_y: bool, is_far: int, along: float) -> int:
    """Which of the steps is at that place along a side."""
    width, depth = (
        int((polygon.high[0] - polygon.low[0]) / CELL),
        int((polygon.high[1] - polygon.low[1]) / CELL),
    )
    cells, low = depth if is_along_y else width, polygon.low[1] if is_along_y else polygon.low[0]
    return (
        polygon.rim
        + 2 * width * is_along_y
        + is_far * cells
        + min(max(int((along - low) / CELL), 0), cells - 1)
    )


@kernel
def _fill_rims(polygons: Polygons, welds: I32, rims: Rims) -> None:
    (borders, firsts), planes, steps = rims
    cells = 0
    for number in range(len(polygons)):
        polygon, plane = polygons[number], planes[number]
        plane.z, plane.rim = polygon.z, cells
        for axis in range(2):
            plane.low[axis], plane.high[axis], plane.slope[axis] = (
                polygon.low[axis],
                polygon.high[axis],
                polygon.slope[axis],
            )
            cells += 2 * int((polygon.high[axis] - polygon.low[axis]) / CELL)
        for index in range(firsts[4 * number], firsts[4 * number + 4]):
            border, step = borders[index], signed(borders[index].target) - number
            if welds[index] != SEAM and abs(step) <= _FURTHEST:
                first = _rim_cell(
                    plane, border.side & 1 == 1, int(0 < border.side < 3), np.float64(border.low)
                )
                for cell in range(first, first + int((border.high - border.low) / CELL)):
                    steps[cell] = step


@kernel(inline=True)
def _beyond(polygons: Polygons, sides: Sides, side: int, along: float) -> int:
    """The open rectangle across a side at that place along it, or -1."""
    for index in range(unsigned(sides.firsts[side]), unsigned(sides.firsts[side + 1])):
        border = sides.borders[index]
        if (border.low - _NUDGE <= along) & (along <= border.high + _NUDGE) and polygons[
            border.target
        ].is_open:
            return signed(border.target)
    return -1


@kernel(internal=True)
def trace(
    polygons: Polygons, rims: Rims, number: int, start: Vec, end: Vec, is_wary: bool, rises: F64
) -> tuple[int, int]:
    """From a place on a rectangle: the one where the line ends, or -1 if it leaves the mesh; and a count.

    That many `rises` are the points by which it must go to stay near the floor. A wary line goes onto no
    risky floor, and has none.
    """
    run_x, run_y, count = end[0] - start[0], end[1] - start[1], 0
    is_east, is_north, per_x, per_y = int(run_x > 0.0), int(run_y > 0.0), 1.0 / run_x, 1.0 / run_y
    # The last rise, the last border, and the least and greatest grade that pass near all the borders between.
    rise_at, rise, last_at, last, least, most = 0.0, start[2], 0.0, start[2], -math.inf, math.inf
    for _ in range(2 * len(polygons)):
        polygon = rims.planes[unsigned(number)]
        to_x = ((polygon.high[0] if is_east else polygon.low[0]) - start[0]) * per_x
        to_y = ((polygon.high[1] if is_north else polygon.low[1]) - start[1]) * per_y
        to_x, to_y = to_x if abs(run_x) > _NUDGE else math.inf, to_y if abs(run_y) > _NUDGE else math.inf
        share, height = min(min(to_x, to_y), 1.0), end[2]
        has_ended = share >= 1.0 - 1e-9
        if not has_ended:
            x, y, is_by_x = start[0] + run_x * share, start[1] + run_y * share, to_x < to_y
            cell = _rim_cell(polygon, is_by_x, is_east if is_by_x else is_north, y if is_by_x else x)
            here, number = number, number + rims.steps[unsigned(cell)]
            if number == here:  # a wall or a seam; or it grazes a corner
                is_corner, number = abs(to_x - to_y) < 1e-9, -1
                if is_corner or is_by_x:
                    number = _beyond(polygons, rims.sides, 4 * here + 3 - 2 * is_east, y)
                if number < 0 and (is_corner or not is_by_x):
                    number = _beyond(polygons, rims.sides, 4 * here + 2 * is_north, x)
                if number < 0 or (is_wary and polygons[number].is_risky > polygons[here].is_risky):
                    break
            height = max(height_on(polygon, x, y), height_on(rims.planes[unsigned(number)], x, y))
        if not is_wary and share > last_at + 1e-9:
            run = share - rise_at
            if ((height - rise < least * run) | (height - rise > most * run)) and count < len(rises):
                put(rises, count, (start[0] + run_x * last_at, start[1] + run_y * last_at, last))
                rise_at, rise, least, most, count = last_at, last, -math.inf, math.inf, count + 1
            per_run, last_at, last = 1.0 / (share - rise_at), share, height
            least = max(least, (height - rise - FLOOR_TOLERANCE) * per_run)
            most = min(most, (height - rise + FLOOR_TOLERANCE) * per_run)
        if has_ended:
            return number, count
    return -1, count

"""Brushes as volumes that something can be in: triggers and water.

Wading, swimming and splashes all ask `water_levels`.
"""

import math

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.level.brushes import Brushes
from mozu.level.level import Level

_SOUNDING = 0.2  # metres between the places at which a line is tried
_SHORT_OF_THE_BED = 0.005  # metres


def touching(brushes: Brushes, chosen: I64, lows: F64, highs: F64) -> Bools:
    """(chosen, boxes): whether each of these brushes meets each upright box."""
    meets = np.empty((len(chosen), len(lows)), np.bool_)
    _touch_all(brushes.planes, brushes.starts, brushes.boxes, chosen, lows, highs, meets)
    return meets


def tops_over(brushes: Brushes, chosen: I64, points: F64) -> F64:
    """(points,): how far up these brushes go on from each point without a gap; -inf if it is in none."""
    tops = np.empty(len(points))
    _find_tops(brushes.planes, brushes.starts, brushes.boxes, chosen, np.ascontiguousarray(points), tops)
    return tops


@kernel(inline=True)
def _meets(planes: F64, starts: I64, boxes: F64, brush: int, lows: F64, highs: F64, box: int) -> bool:
    for axis in range(3):
        if lows[box, axis] > boxes[brush, 1, axis] or highs[box, axis] < boxes[brush, 0, axis]:
            return False
    for face in range(starts[brush], starts[brush + 1]):
        deepest = 0.0
        for axis in range(3):
            deepest += min(planes[face, axis] * lows[box, axis], planes[face, axis] * highs[box, axis])
        if deepest > planes[face, 3]:
            return False
    return True


@kernel
def _touch_all(
    planes: F64, starts: I64, boxes: F64, chosen: I64, lows: F64, highs: F64, meets: Bools
) -> None:
    for row in range(len(chosen)):
        for box in range(len(lows)):
            meets[row, box] = _meets(planes, starts, boxes, chosen[row], lows, highs, box)


@kernel(inline=True)
def _top(planes: F64, starts: I64, brush: int, x: float, y: float) -> float:
    top = np.inf
    for face in range(starts[brush], starts[brush + 1]):
        if planes[face, 2] > 1e-9:
            top = min(top, (planes[face, 3] - planes[face, 0] * x - planes[face, 1] * y) / planes[face, 2])
    return top


@kernel
def _find_tops(planes: F64, starts: I64, boxes: F64, chosen: I64, points: F64, tops: F64) -> None:
    probe = np.empty((1, 3))
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        probe[0, 0], probe[0, 1], probe[0, 2] = x, y, points[index, 2]
        tops[index], has_risen = -np.inf, True
        while has_risen:
            has_risen = False
            for brush in chosen:
                if _meets(planes, starts, boxes, brush, probe, probe, 0):
                    top = _top(planes, starts, brush, x, y)
                    if top > tops[index]:
                        tops[index], probe[0, 2], has_risen = top, top + 1e-6, True


def has_water(level: Level) -> bool:
    return len(level.brush_surfaces.liquids) + len(level.landscape.waters) > 0


def water_levels(level: Level, points: F64) -> F64:
    """(points,): the height of the surface above each point that is in water, and -inf for any other."""
    levels = tops_over(level.brush_surfaces.brushes, level.brush_surfaces.liquids, points)
    return np.maximum(levels, level.landscape.water_levels(points)) if level.landscape.waters else levels


def water_crossing(level: Level, start: Vec, end: Vec) -> Vec | None:
    """Where a line first passes through a surface, either way."""
    length = math.dist(start, end)
    if not has_water(level) or length <= _SHORT_OF_THE_BED or start[2] == end[2]:
        return None
    if not level.landscape.waters and not _passes_a_liquid(level, start, end):
        return None
    way = np.subtract(end, start) / length
    along = np.linspace(0.0, length - _SHORT_OF_THE_BED, math.ceil(length / _SOUNDING) + 1)
    points = start + along[:, None] * way
    levels = water_levels(level, points)
    for step in np.flatnonzero(np.diff(np.isfinite(levels))).tolist():
        surface, heights = levels[step : step + 2].max(), points[step : step + 2, 2]
        if heights.min() <= surface <= heights.max():  # or it went through the water's side
            x, y, z = (start + way * (surface - start[2]) / way[2]).tolist()
            return x, y, z
    return None


def _passes_a_liquid(level: Level, start: Vec, end: Vec) -> bool:
    """Whether the box round the line meets that round any."""
    boxes, ends = (
        level.brush_surfaces.brushes.boxes.take(level.brush_surfaces.liquids, axis=0),
        np.sort((start, end), 0),
    )
    return bool(((boxes[:, 0] <= ends[1]) & (boxes[:, 1] >= ends[0])).all(axis=1).any())

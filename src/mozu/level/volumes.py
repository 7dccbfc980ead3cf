"""Brushes as spaces that something can be in: triggers and liquids."""

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.level.brushes import Brushes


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

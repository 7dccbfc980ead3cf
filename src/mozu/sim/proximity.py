"""Which of many points are worth a closer look, without a loop in Python."""

from struct import Struct

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, dot, fetch, row, sub

_LINE = Struct("8d").pack


def near_line(points: F64, start: Vec, way: Vec, reach: float, radius: float) -> list[int]:
    """The rows of (points, 3) that are within the radius of so much of a line along a unit direction."""
    found = np.empty(len(points), np.int64)
    count = _near_line(points.copy(), np.frombuffer(_LINE(*start, *way, reach, radius)), found)
    return found[:count].tolist() if count else []


def near_boxes(points: F64, boxes: F64, distance: float) -> list[list[int]]:
    """The rows of each point and box (boxes, 2, 3) that are so near along every axis."""
    found = np.empty((len(points) * len(boxes), 2), np.int64)
    count = _near_boxes(points.copy(), boxes, float(distance), found)
    return found[:count].tolist() if count else []


def boxes_along(boxes: F64, start: Vec, way: Vec, reach: float) -> list[tuple[float, int]]:
    """The distance along a unit direction to each box (boxes, 2, 3) that a line meets, and its row."""
    found = np.empty((len(boxes), 2))
    count = _boxes_along(boxes, np.frombuffer(_LINE(*start, *way, reach, 0.0)), found)
    return [(distance, int(box)) for distance, box in found[:count].tolist()] if count else []


@kernel(keep_gil=True)
def _boxes_along(boxes: F64, line: F64, found: F64) -> int:
    count = 0
    for box in range(len(boxes)):
        near, far = 0.0, line[6]
        for axis in range(3):
            start, pace = line[axis], line[3 + axis] if line[3 + axis] else 1e-12
            low, high = (boxes[box, 0, axis] - start) / pace, (boxes[box, 1, axis] - start) / pace
            near, far = max(near, min(low, high)), min(far, max(low, high))
        found[count, 0], found[count, 1] = near, box
        count += near <= far
    return count


@kernel(keep_gil=True)
def _near_line(points: F64, line: F64, found: I64) -> int:
    count, start, way, reach, radius = 0, fetch(line), fetch(line[3:]), line[6], line[7]
    for point in range(len(points)):
        offset = sub(row(points, point), start)
        miss = along(offset, way, -min(max(dot(offset, way), 0.0), reach))
        found[count], count = point, count + (dot(miss, miss) < radius * radius)
    return count


@kernel(keep_gil=True)
def _near_boxes(points: F64, boxes: F64, distance: float, found: I64) -> int:
    count = 0
    for point in range(len(points)):
        for box in range(len(boxes)):
            is_near = True
            for axis in range(3):
                at = points[point, axis]
                is_near &= (boxes[box, 0, axis] - at <= distance) & (at - boxes[box, 1, axis] <= distance)
            found[count, 0], found[count, 1], count = point, box, count + is_near
    return count

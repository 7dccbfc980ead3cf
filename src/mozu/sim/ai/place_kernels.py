"""What is asked of every place in a survey. Points are (places, 3)."""

import math

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import dot, put, row, sub


@kernel(inline=True)
def _square(offset: Vec) -> float:
    return dot(offset, offset)


@kernel
def distances_from(points: F64, x: float, y: float, z: float) -> F64:
    distances = np.empty(len(points))
    for place in range(len(points)):
        distances[place] = math.sqrt(_square(sub(row(points, place), (x, y, z))))
    return distances


@kernel
def bearings_from(points: F64, x: float, y: float, z: float) -> F64:
    bearings = np.empty((len(points), 3))
    for place in range(len(points)):
        offset = sub(row(points, place), (x, y, z))
        size = max(math.sqrt(_square(offset)), 1e-6)
        put(bearings, place, (offset[0] / size, offset[1] / size, offset[2] / size))
    return bearings


@kernel
def are_clear_of(points: F64, others: F64, room: float) -> Bools:
    are_clear = np.empty(len(points), np.bool_)
    for place in range(len(points)):
        point, near = row(points, place), 0
        for other in range(len(others)):
            near += _square(sub(point, row(others, other))) <= room * room
        are_clear[place] = near == 0
    return are_clear


@kernel
def count_alike(bearings: F64, others: F64, least_cosine: float) -> I64:
    """For each bearing, how many of the others are nearly the same."""
    counts = np.empty(len(bearings), np.int64)
    for place in range(len(bearings)):
        bearing, count = row(bearings, place), 0
        for other in range(len(others)):
            count += dot(bearing, row(others, other)) > least_cosine
        counts[place] = count
    return counts

"""Oriented boxes against rays and against each other.

A box is (5, 3): its centre, its three unit axes, and its half size along each.
"""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import matmul, principal_axes
from mozu.geometry.vectors import cross, dot, row, sub

CENTRE, FIRST_AXIS, HALF_SIZE = 0, 1, 4


def fit_box(points: F64, gain: float = 1.0) -> F64:
    """A snug box round (points, 3): along the world's axes, or their own if `gain` times smaller."""
    candidates = []
    for axes in (np.eye(3), principal_axes(points)):
        local = matmul(points, axes.T)
        low, high = local.min(axis=0), local.max(axis=0)
        candidates.append(np.vstack([matmul((low + high) / 2, axes), axes, (high - low) / 2]))
    square, askew = (np.prod(box[HALF_SIZE] + 1e-6) for box in candidates)
    return candidates[int(askew * gain < square)]


@kernel
def ray_enters_box(box: F64, start: Vec, direction: Vec) -> float:
    """How far along a unit direction the box begins: zero from inside it, infinity for a miss."""
    offset = sub(start, row(box, CENTRE))
    near, far = 0.0, math.inf
    for index in range(3):
        axis, half = row(box, FIRST_AXIS + index), box[HALF_SIZE, index]
        place, speed = dot(offset, axis), dot(direction, axis)
        if abs(speed) > 1e-15:
            one, other = (-half - place) / speed, (half - place) / speed
            near, far = max(near, min(one, other)), min(far, max(one, other))
        elif abs(place) > half:
            return math.inf
    return near if near <= far else math.inf


@kernel(inline=True)
def _separates(axis: Vec, one: F64, other: F64) -> bool:
    reach = 1e-12  # keeps parallel edges, whose cross product is only rounding, from parting the boxes
    for index in range(3):
        reach += one[HALF_SIZE, index] * abs(dot(axis, row(one, FIRST_AXIS + index)))
        reach += other[HALF_SIZE, index] * abs(dot(axis, row(other, FIRST_AXIS + index)))
    return abs(dot(axis, sub(row(one, CENTRE), row(other, CENTRE)))) > reach


@kernel
def boxes_overlap(one: F64, other: F64) -> bool:
    """By the fifteen axes that could separate them."""
    for mine in range(FIRST_AXIS, HALF_SIZE):
        if _separates(row(one, mine), one, other) or _separates(row(other, mine), one, other):
            return False
        for theirs in range(FIRST_AXIS, HALF_SIZE):
            if _separates(cross(row(one, mine), row(other, theirs)), one, other):
                return False
    return True

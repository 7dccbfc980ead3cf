"""Vectors as tuples of three floats, for kernels: they live in registers and allocate nothing."""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel

ZERO: Vec = (0.0, 0.0, 0.0)
UP: Vec = (0.0, 0.0, 1.0)


@kernel(inline=True)
def fetch(column: Any) -> Vec:
    """From a record's column of three."""
    return column[0], column[1], column[2]


@kernel(inline=True)
def store(column: Any, value: Vec) -> None:
    column[0], column[1], column[2] = value


@kernel(inline=True)
def row(array: Any, index: int) -> Vec:
    return np.float64(array[index, 0]), np.float64(array[index, 1]), np.float64(array[index, 2])


@kernel(inline=True)
def put(array: Any, index: int, value: Vec) -> None:
    array[index, 0] = value[0]
    array[index, 1] = value[1]
    array[index, 2] = value[2]


@kernel(inline=True)
def add(a: Vec, b: Vec) -> Vec:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@kernel(inline=True)
def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel(inline=True)
def scale(a: Vec, factor: float) -> Vec:
    return a[0] * factor, a[1] * factor, a[2] * factor


@kernel(inline=True)
def along(start: Vec, direction: Vec, amount: float) -> Vec:
    return (
        start[0] + direction[0] * amount,
        start[1] + direction[1] * amount,
        start[2] + direction[2] * amount,
    )


@kernel(inline=True)
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel(inline=True)
def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel(inline=True)
def length(a: Vec) -> float:
    return math.sqrt(dot(a, a))


@kernel(inline=True)
def unit(a: Vec) -> Vec:
    """Of length 1, or zero if `a` has no direction."""
    size = length(a)
    return scale(a, 1.0 / size) if size > 1e-30 else ZERO

"""The curve along which a shot glides."""

import math

import numpy as np

from mozu.core.arrays import Vec


def catmull_rom(path: list[Vec], share: float) -> Vec:
    """A Catmull-Rom curve through the points, each stretch taking time by its length."""
    points = np.array([path[0], *path, path[-1], path[-1]], float)
    points[0], points[-2] = 2 * points[1] - points[2], 2 * points[-3] - points[-4]
    reached = np.cumsum([0.0, *map(math.dist, path, path[1:])])
    index, t = divmod(float(np.interp(share * reached[-1], reached, range(len(path)))), 1.0)
    a, b, c, d = points[int(index) : int(index) + 4]
    x, y, z = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return float(x), float(y), float(z)

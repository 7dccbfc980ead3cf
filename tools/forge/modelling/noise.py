"""Solid noise, so that a pattern crosses the seams of an atlas unbroken."""

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F32, F64
from mozu.core.jit.kernel import kernel

_LATTICE = np.random.default_rng(0).normal(size=(32, 32, 32)).astype(np.float32)
# Turned between octaves, or the lattice's grid would show.
_TURN = np.array([[0.0, 0.8, 0.6], [-0.8, 0.36, -0.48], [-0.6, -0.48, 0.64]])


def noise(points: ArrayLike, size: ArrayLike, octaves: int = 3, seed: int = 0) -> F32:
    """Smooth randomness at (n, 3) points, mostly between -1 and 1.

    `size` is that of the largest blotches: one length, or three to stretch them into streaks.
    """
    scaled = np.divide(points, size, dtype=np.float32, order="C")
    return _octaves(scaled, octaves, seed * 7.31, _LATTICE, _TURN)


@kernel(inline=True)
def _smooth_lookup(x: float, y: float, z: float, lattice: F32) -> float:
    i, j, k = int(np.floor(x)), int(np.floor(y)), int(np.floor(z))
    x, y, z = x - i, y - j, z - k
    x, y, z = x * x * (3 - 2 * x), y * y * (3 - 2 * y), z * z * (3 - 2 * z)
    total = 0.0
    for a in range(2):
        for b in range(2):
            row = lattice[(i + a) & 31, (j + b) & 31]
            along_z = row[k & 31] * (1 - z) + row[(k + 1) & 31] * z
            total += (x if a else 1 - x) * (y if b else 1 - y) * along_z
    return total


@kernel
def _octaves(points: F32, octaves: int, shift: float, lattice: F32, turn: F64) -> F32:
    values = np.zeros(len(points), np.float32)
    for index in range(len(points)):
        x, y, z = float(points[index, 0]), float(points[index, 1]), float(points[index, 2])
        strength = 0.62
        for _ in range(octaves):
            x, y, z = (
                turn[0, 0] * x + turn[0, 1] * y + turn[0, 2] * z + shift,
                turn[1, 0] * x + turn[1, 1] * y + turn[1, 2] * z + shift * 0.37,
                turn[2, 0] * x + turn[2, 1] * y + turn[2, 2] * z + 0.5,
            )
            values[index] += strength * _smooth_lookup(x, y, z, lattice)
            x, y, z, strength = x * 2.13, y * 2.13, z * 2.13, strength * 0.58
    return values

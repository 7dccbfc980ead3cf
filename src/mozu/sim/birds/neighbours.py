"""The boids' three rules, over a hashed grid: keep apart, fly alike, stay together."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import ZERO, add, along, dot, put, row, scale, sub
from mozu.nav.astar import vector
from mozu.sim.state.birds import Birds

_CELL = 3.0  # metres; a bird looks into the eight cells nearest to it
_PER_CELL = 6  # others that it heeds in each, so that a dense flock costs no more than a thin one
_ROOM = 1.3  # metres that it likes to have
_SEPARATION, _ALIGNMENT, _COHESION = 30.0, 1.6, 1.2


class Grid(NamedTuple):
    """The birds as they were when the tick began, bucket by bucket."""

    ends: I32  # (buckets + 1,), where the buckets are a power of two
    positions: F64
    velocities: F64


def grid_for(birds: Birds) -> Grid:
    buckets = 1 << len(birds).bit_length()
    return Grid(np.zeros(buckets + 1, np.int32), np.empty((len(birds), 3)), np.empty((len(birds), 3)))


@kernel(inline=True)
def _bucket(grid: Grid, point: Vec) -> int:
    x, y, z = math.floor(point[0] / _CELL), math.floor(point[1] / _CELL), math.floor(point[2] / _CELL)
    return (x * 73856093 ^ y * 19349663 ^ z * 83492791) & (len(grid.ends) - 2)


@kernel(internal=True)
def fill(grid: Grid, birds: Birds) -> None:
    """A counting sort. Afterwards bucket n lies from `ends[n]` to `ends[n + 1]`."""
    for index in range(len(birds)):
        grid.ends[_bucket(grid, vector(birds[index]["position"]))] += 1
    for bucket in range(1, len(grid.ends)):
        grid.ends[bucket] += grid.ends[bucket - 1]
    for index in range(len(birds)):
        position = vector(birds[index]["position"])
        bucket = _bucket(grid, position)
        grid.ends[bucket] -= 1
        put(grid.positions, grid.ends[bucket], position)
        put(grid.velocities, grid.ends[bucket], vector(birds[index]["velocity"]))


@kernel(internal=True)
def flocking(grid: Grid, position: Vec, velocity: Vec, turn: int) -> Vec:
    """An acceleration. `turn` chooses which of a crowded cell's birds are heeded this time."""
    apart, heading, centre, count = ZERO, ZERO, ZERO, 0
    for corner in range(8):
        towards = (corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5
        bucket = _bucket(grid, along(position, towards, _CELL))
        first, size = grid.ends[bucket], grid.ends[bucket + 1] - grid.ends[bucket]
        start = turn % max(size, 1)
        for nth in range(start, start + min(size, _PER_CELL)):
            other = first + (nth if nth < size else nth - size)
            offset = sub(row(grid.positions, other), position)
            distance = math.sqrt(dot(offset, offset))
            if 0.0 < distance < _CELL:
                heading, centre, count = (
                    add(heading, row(grid.velocities, other)),
                    add(centre, offset),
                    count + 1,
                )
                apart = along(apart, offset, -max(1.0 - distance / _ROOM, 0.0) / distance)
    if count == 0:
        return ZERO
    urge = along(scale(apart, _SEPARATION), sub(scale(heading, 1.0 / count), velocity), _ALIGNMENT)
    return along(urge, centre, _COHESION / count)

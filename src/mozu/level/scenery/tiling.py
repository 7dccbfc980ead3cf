"""Cutting large faces into tiles that the octree can cull and the lightmap can hold.

Light is baked finely where the level's entities are, and ever more coarsely beyond them, so that
a skyline costs little.
"""

import math

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.kernel import inner, kernel
from mozu.level.polygons import MAX_CORNERS, ON_PLANE, Polygons, append, copy_points, cut, filled
from mozu.level.scenery.trimming import extent

FINEST_TEXEL = 0.25  # metres
SAMPLE_BUDGET = 330_000
_TILE_TEXELS = 64
_COARSER_EVERY = 20.0  # metres


def tiled(pieces: Polygons, is_sky: Bools, focus: F64) -> tuple[Polygons, F64]:
    """The tiles and the size of each one's texels. is_sky: (faces,). focus: (2, 3), a box."""
    ground = min(pieces.areas().sum(), 2 * float(np.prod(focus[1, :2] - focus[0, :2])))
    texel = max(FINEST_TEXEL, math.sqrt(ground / SAMPLE_BUDGET))
    while True:
        tiles = _tiles(pieces, is_sky, focus, texel)
        texels = _texel_sizes(tiles, focus, texel)
        lit = ~is_sky[tiles.faces]
        if (tiles.areas()[lit] / texels[lit] ** 2).sum() <= SAMPLE_BUDGET:
            return tiles, np.where(lit, texels, 1e6)
        texel *= 1.3


def _tiles(pieces: Polygons, is_sky: Bools, focus: F64, texel: float) -> Polygons:
    def fill(into: Polygons) -> int:
        waiting = Polygons(np.empty((128 * MAX_CORNERS, 3)), np.zeros(129, np.int64), np.empty(128, np.int64))
        return _halve(
            pieces, is_sky, focus, texel, np.empty((2, MAX_CORNERS, 3)), np.empty((1, 4)), waiting, into
        )

    return filled(fill, 2 * len(pieces.faces))


@inner
def _texel_size(low: Vec, high: Vec, focus: F64, finest: float) -> float:
    distance = 0.0
    for axis in range(3):
        distance = max(distance, low[axis] - focus[1, axis], focus[0, axis] - high[axis])
    return finest * 2.0 ** math.floor(math.log2(1.0 + distance / _COARSER_EVERY))


@kernel
def _texel_sizes(tiles: Polygons, focus: F64, finest: float) -> F64:
    sizes = np.empty(len(tiles.faces))
    for tile in range(len(sizes)):
        low, high = extent(tiles.points, tiles.starts[tile], tiles.starts[tile + 1])
        sizes[tile] = _texel_size(low, high, focus, finest)
    return sizes


@kernel
def _halve(
    pieces: Polygons,
    is_sky: Bools,
    focus: F64,
    finest: float,
    scratch: F64,
    plane: F64,
    waiting: Polygons,
    into: Polygons,
) -> int:
    polygon, half, count = scratch[0], scratch[1], 0
    for piece in range(len(pieces.faces)):
        start, face = pieces.starts[piece], pieces.faces[piece]
        top = append(waiting, 0, pieces.points, start, pieces.starts[piece + 1] - start, face)
        while top > 0:
            top -= 1
            size = waiting.starts[top + 1] - waiting.starts[top]
            copy_points(waiting.points, waiting.starts[top], size, polygon, 0)
            low, high = extent(polygon, 0, size)
            tile, longest = _TILE_TEXELS * _texel_size(low, high, focus, finest), 0
            for axis in range(3):
                plane[0, axis] = 0.0
                longest = axis if high[axis] - low[axis] > high[longest] - low[longest] else longest
            if is_sky[face] or high[longest] - low[longest] <= tile + 4 * ON_PLANE:
                count = append(into, count, polygon, 0, size, face)
                continue
            plane[0, longest], plane[0, 3] = (
                1.0,
                math.floor((low[longest] + high[longest]) / 2 / tile + 0.5) * tile,
            )
            for side in (1.0, -1.0):
                corners = cut(polygon, size, plane, 0, side, half)
                if corners:
                    top = append(waiting, top, half, 0, corners, face)
    return count

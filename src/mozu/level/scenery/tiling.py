"""Cutting large faces into tiles that the octree can cull and the lightmap can hold.

Light is baked finely where the level's entities are, and ever more coarsely beyond them, so that
a skyline costs little.
"""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.level.polygons import MAX_CORNERS, ON_PLANE, Polygons, append, copy_points, cut, filled
from mozu.level.scenery.hidden_faces import extent

FINEST_TEXEL = 0.25  # metres
SAMPLE_BUDGET = 260_000
_TILE_TEXELS = 48
_DOUBLES_EVERY = 8.0  # metres from the focus
_MOST_DOUBLINGS = 5


def tiled(pieces: Polygons, coarseness: F64, focus: F64) -> tuple[Polygons, F64]:
    """The tiles and the size of each one's texels. coarseness: (faces,) factors. focus: (2, 3), a box."""
    ground = min(pieces.areas().sum(), float(np.prod(focus[1, :2] - focus[0, :2])))
    texel = max(FINEST_TEXEL, math.sqrt(ground / SAMPLE_BUDGET))
    while True:
        tiles = _tiles(pieces, texel * coarseness, focus)
        texels = _texel_sizes(tiles, texel * coarseness, focus)
        if (excess := (tiles.areas() / texels**2).sum() / SAMPLE_BUDGET) <= 1:
            return tiles, texels
        texel *= max(math.sqrt(excess), 1.1)


def _tiles(pieces: Polygons, finest: F64, focus: F64) -> Polygons:
    waiting = Polygons(np.empty((128 * MAX_CORNERS, 3)), np.zeros(129, np.int64), np.empty(128, np.int64))
    scratch, plane = np.empty((2, MAX_CORNERS, 3)), np.empty((1, 4))
    return filled(
        lambda into: _halve(pieces, finest, focus, scratch, plane, waiting, into), 2 * len(pieces.faces)
    )


@kernel(inline=True)
def _texel_size(low: Vec, high: Vec, focus: F64, finest: float) -> float:
    distance = 0.0
    for axis in range(3):
        distance = max(distance, low[axis] - focus[1, axis], focus[0, axis] - high[axis])
    return finest * 2.0 ** min(math.floor(distance / _DOUBLES_EVERY), _MOST_DOUBLINGS)


@kernel
def _texel_sizes(tiles: Polygons, finest: F64, focus: F64) -> F64:
    sizes = np.empty(len(tiles.faces))
    for tile in range(len(sizes)):
        low, high = extent(tiles.points, tiles.starts[tile], tiles.starts[tile + 1])
        # However far off, a face keeps a few texels, or a whole house would be lit as its roof is.
        longest = max(high[0] - low[0], high[1] - low[1], high[2] - low[2])
        face = finest[tiles.faces[tile]]
        sizes[tile] = min(_texel_size(low, high, focus, face), max(longest / 2, face))
    return sizes


@kernel
def _halve(
    pieces: Polygons, finest: F64, focus: F64, scratch: F64, plane: F64, waiting: Polygons, into: Polygons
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
            tile, longest = _TILE_TEXELS * _texel_size(low, high, focus, finest[face]), 0
            for axis in range(3):
                plane[0, axis] = 0.0
                longest = axis if high[axis] - low[axis] > high[longest] - low[longest] else longest
            if high[longest] - low[longest] <= tile + 4 * ON_PLANE:
                count = append(into, count, polygon, 0, size, face)
                continue
            plane[0, longest] = 1.0
            plane[0, 3] = math.floor((low[longest] + high[longest]) / 2 / tile + 0.5) * tile
            for side in (1.0, -1.0):
                corners = cut(polygon, size, plane, 0, side, half)
                if corners:
                    top = append(waiting, top, half, 0, corners, face)
    return count

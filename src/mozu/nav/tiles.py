"""A level cut into squares, each small enough to survey cell by cell or so plain that one cell tells all."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.vectors import put, row
from mozu.nav.mesh import CELL, SOLID

TILE_CELLS = 64
_TILE = TILE_CELLS * CELL
_MARGIN = 1.0  # metres beyond a tile from which a triangle can bear on it
_FEW = 128  # with more triangles than this, a square is not worth testing for plainness
MOST_TILES = 4500  # a little over a square kilometre
_QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


class Tile(NamedTuple):
    low: F64  # (2,)
    size: float
    slots: I32  # of the triangles that bear on it, in order
    is_plain: bool

    @property
    def cells(self) -> int:
        """Along its side."""
        return 1 if self.is_plain else TILE_CELLS


def tiles_of(bvh: BVH, bounds: F64, boxes: F64, is_wanted: Callable[[F64, float], bool]) -> Iterator[Tile]:
    """Leaves out empty space, so the work follows a level's detail and not its extent.

    boxes: (boxes, 2, 3). No plain square has the side of one in it.
    is_wanted: of a square, by its low corner and its size.
    """
    low, size = np.floor(bounds[0, :2] / _TILE) * _TILE, _TILE
    while (low + size < bounds[1, :2]).any():
        size *= 2
    extents = _extents(bvh.corners)
    waiting = [(low, size, np.flatnonzero(bvh.kinds & SOLID).astype(np.int32))]
    while waiting:
        low, size, of_parent = waiting.pop()
        if not is_wanted(low, size):
            continue
        slots = boxed = _meeting(extents, of_parent, low - _MARGIN, low + size + _MARGIN)
        is_plain = False
        if len(slots) <= _FEW:
            slots, is_plain = _examine(bvh.corners, slots, low + size / 2, size / 2 + _MARGIN)
            is_plain = is_plain and not _has_side_of(boxes, low, size)
        if len(slots) and (is_plain or size == _TILE):
            yield Tile(low, size, slots, is_plain)
        elif len(slots):
            waiting += [(low + quarter * size / 2, size / 2, boxed) for quarter in _QUARTERS]


@kernel
def _extents(corners: F64) -> F64:
    """(triangles, 4): each one's least x and y, then its greatest."""
    extents = np.empty((len(corners), 4))
    for slot in range(len(corners)):
        for axis in range(2):
            a, b, c = corners[slot, 0, axis], corners[slot, 1, axis], corners[slot, 2, axis]
            extents[slot, axis], extents[slot, 2 + axis] = min(a, min(b, c)), max(a, max(b, c))
    return extents


@kernel
def _meeting(extents: F64, slots: I32, low: F64, high: F64) -> I32:
    """Those of the slots whose extents meet a rectangle."""
    found, count = np.empty(len(slots), np.int32), 0
    for slot in slots:
        found[count] = slot
        is_before = (extents[slot, 0] <= high[0]) & (extents[slot, 1] <= high[1])
        count += is_before & (extents[slot, 2] >= low[0]) & (extents[slot, 3] >= low[1])
    return found[:count]


def is_vast(bounds: F64) -> bool:
    return bool(np.ptp(bounds[:, :2], axis=0).prod() > MOST_TILES * _TILE * _TILE)


def gap_to(places: F64, low: F64, size: float) -> float:
    """From a square to the nearest of the places (places, 2), along an axis."""
    return float(np.abs(places - low - size / 2).max(axis=1).min()) - size / 2


def nearest_tiles(tiles: list[Tile], places: F64) -> list[Tile]:
    """At most MOST_TILES, in their own order: those nearest to any of the places (places, 2)."""
    if len(tiles) <= MOST_TILES or not len(places):
        return tiles
    distances = [gap_to(places, tile.low, tile.size) for tile in tiles]
    return [tiles[number] for number in np.sort(np.argsort(distances, kind="stable")[:MOST_TILES])]


def _has_side_of(boxes: F64, low: F64, size: float) -> bool:
    is_met = ((boxes[:, 0, :2] < low + size) & (boxes[:, 1, :2] > low)).all(axis=1)
    is_held = ((boxes[:, 0, :2] <= low) & (boxes[:, 1, :2] >= low + size)).all(axis=1)
    return bool((is_met & ~is_held).any())


def _examine(corners: F64, slots: I32, middle: F64, half: float) -> tuple[I32, bool]:
    """The triangles that reach a square; and whether those are level, with no edge in it but seams."""
    near, edges = np.empty_like(slots), np.empty((3 * len(slots), 2, 3))
    count, crossing, is_level = _sort_out(corners, slots, middle, half, near, edges)
    if not is_level:
        return near[:count], False
    ends = [(tuple(start), tuple(end)) for start, end in edges[:crossing].round(5).tolist()]
    return near[:count], sorted(ends) == sorted((end, start) for start, end in ends)


@kernel(inline=True)
def _beside(start: Vec, end: Vec, middle: F64, half: float) -> tuple[float, float]:
    """How far a square's middle is to the left of an edge, and how far its corners are from its middle."""
    x, y = end[0] - start[0], end[1] - start[1]
    return x * (middle[1] - start[1]) - y * (middle[0] - start[0]), half * (abs(x) + abs(y))


@kernel
def _sort_out(
    corners: F64, slots: I32, middle: F64, half: float, near: I32, edges: F64
) -> tuple[int, int, bool]:
    """Lists and counts the triangles that reach a square and their edges that cross it. Are those level?"""
    count, crossing, is_level = 0, 0, True
    for slot in slots:
        is_left, is_right, rise, more = True, True, 0.0, crossing
        for nth in range(3):
            start, end = row(corners[slot], nth), row(corners[slot], (nth + 1) % 3)
            leftward, slack = _beside(start, end, middle, half)
            is_left, is_right = is_left and leftward >= -slack, is_right and leftward <= slack
            put(edges[more], 0, start)
            put(edges[more], 1, end)
            rise, more = max(rise, abs(end[2] - start[2])), more + (abs(leftward) < slack)
        if is_left or is_right:
            near[count], count, crossing, is_level = slot, count + 1, more, is_level and rise <= 1e-6
    return count, crossing, is_level

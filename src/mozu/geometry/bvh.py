"""A bounding volume hierarchy (BVH) over triangles: eight boxes to a node, by the surface area heuristic.

One BVH holds several parts. Each has its own root, and can be moved, turned or taken away
without building anything again.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, U8
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.geometry.simd import LANES, widen

LEAF_SIZE = 4
LEAF_BITS = 3
EVERYTHING = 0xFF
_BINS = 16
_SIZE = 3  # a fourth axis, tried at the root, which parts a sky box from the small things inside it
_SIZE_HANDICAP = 1.3  # its two sides overlap, which costs more further down than the heuristic sees
_CACHE_LINE = 64  # bytes
_HALVE_BELOW_DEPTH = 24  # however the triangles lie, the BVH then fits the traversal's stack


class BVH(NamedTuple):
    boxes: F32  # (nodes, 6, LANES): least corners, then greatest; infinite where a lane is unused
    children: I32  # (nodes, LANES): a node, or for a leaf ~(first slot << LEAF_BITS | count)
    corners: F64  # (slots, 3, 3): the triangles, in the order of the leaves
    kinds: U8  # (slots,): bits; a query sees the triangles that share one with its mask
    triangles: I32  # (slots,): each one's index as it was given
    roots: I32  # (parts,): a node, or -1 while the part is taken away
    placements: F64  # (parts, 5): x, y, z, then the cosine and sine of a turn about the upright


EMPTY_BVH = BVH(
    np.empty((0, 6, LANES), np.float32),
    np.empty((0, LANES), np.int32),
    np.empty((0, 3, 3)),
    np.empty(0, np.uint8),
    np.empty(0, np.int32),
    np.empty(0, np.int32),
    np.empty((0, 5)),
)
PINNED_BVHS = PinnedArgs(EMPTY_BVH)
bvh_at = PINNED_BVHS.at


def build_bvh(corners: F64, kinds: U8 | None = None, part_sizes: Sequence[int] | None = None) -> BVH:
    """corners: (triangles, 3, 3), part after part."""
    corners = np.ascontiguousarray(corners, np.float64).reshape(-1, 3, 3)
    count = len(corners)
    ends = np.cumsum([0, *(part_sizes or [count])], dtype=np.int64)
    parts = len(ends) - 1
    capacity = count // 2 + parts
    boxes = np.empty((capacity, 6, LANES), np.float32)
    children = np.empty((capacity, LANES), np.int32)
    order = np.arange(count, dtype=np.int32)
    nodes = _grow(corners, np.empty((count, 6), np.float32), order, ends, boxes, children)
    return BVH(
        aligned(boxes[:nodes]),
        aligned(children[:nodes]),
        corners[order],
        np.full(count, EVERYTHING, np.uint8) if kinds is None else kinds.astype(np.uint8)[order],
        order,
        np.arange(parts, dtype=np.int32),
        np.tile([0.0, 0.0, 0.0, 1.0, 0.0], (parts, 1)),
    )


def aligned(array: Any) -> Any:
    """It or a copy, beginning on a line of the processor's cache, so that a node lies in as few as it can."""
    if array.ctypes.data % _CACHE_LINE == 0 and array.flags.c_contiguous and array.flags.writeable:
        return array
    room = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    copy = room[-room.ctypes.data % _CACHE_LINE :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


@kernel(inline=True)
def _empty(boxes: F32, index: int) -> None:
    for axis in range(3):
        boxes[index, axis] = np.inf
        boxes[index, axis + 3] = -np.inf


@kernel(inline=True)
def _area(boxes: F32, index: int) -> float:
    x = boxes[index, 3] - boxes[index, 0]
    y = boxes[index, 4] - boxes[index, 1]
    z = boxes[index, 5] - boxes[index, 2]
    return x * y + y * z + z * x if x >= 0 else 0.0


@kernel(internal=True)
def _enclose(boxes: F32, index: int, bounds: F32, start: int, end: int) -> None:
    _empty(boxes, index)
    for slot in range(start, end):
        widen(boxes, index, bounds, slot)


@kernel(inline=True)
def _place(bounds: F32, slot: int, axis: int) -> Any:
    """What a triangle is sorted by: its centre along an axis, doubled, or for _SIZE how large it is."""
    if axis == _SIZE:
        return np.sqrt(np.sqrt(np.float32(_area(bounds, slot))))
    return bounds[slot, axis] + bounds[slot, axis + 3]


@kernel(inline=True)
def _places(bounds: F32, start: int, end: int, axis: int) -> tuple[float, float]:
    """The least and the greatest."""
    low, high = np.float32(np.inf), np.float32(-np.inf)
    for slot in range(np.uint64(start), np.uint64(end)):
        place = _place(bounds, slot, axis)
        low, high = place if place < low else low, place if place > high else high
    return np.float64(low), np.float64(high)


@kernel(inline=True)
def _bin_of(bounds: F32, slot: int, axis: int, low: float, per_bin: float) -> int:
    return int((_place(bounds, slot, axis) - low) * per_bin)


@kernel(inline=True)
def _cost(count: float, bins: F32) -> float:
    """Of one side, whose box is the last of `bins`. A leaf costs the same however few triangles it has."""
    return np.ceil(count / LEAF_SIZE) * _area(bins, _BINS)


@kernel(internal=True)
def _cheapest_cut(bins: F32, tallies: F64, used: int) -> tuple[float, int]:
    """Its cost, and the far side's first bin. The last rows of `bins` and `tallies` are scratch."""
    _empty(bins, _BINS)
    count = 0.0
    for index in range(used - 1, 0, -1):
        widen(bins, _BINS, bins, index)
        count += tallies[0, index]
        tallies[1, index] = _cost(count, bins)
    _empty(bins, _BINS)
    count, best, least = 0.0, 1, np.inf
    for index in range(1, used):
        widen(bins, _BINS, bins, index - 1)
        count += tallies[0, index - 1]
        cost = _cost(count, bins) + tallies[1, index]
        if cost < least:
            best, least = index, cost
    return least, best


@kernel(internal=True)
def _split(bounds: F32, order: I32, start: int, end: int, axes: int, bins: F32, tallies: F64) -> int:
    """Sorts a range of slots into two sides, neither empty, and says where the second begins."""
    used, least, best = min(4 + (end - start) // 16, _BINS), np.inf, (0, 0.0, 0.0, 0)
    for axis in range(axes):
        low, high = _places(bounds, start, end, axis)
        if high > low:
            per_bin = used * 0.9999 / (high - low)
            for index in range(used):
                _empty(bins, index)
                tallies[0, index] = 0
            for slot in range(start, end):
                index = _bin_of(bounds, slot, axis, low, per_bin)
                widen(bins, index, bounds, slot)
                tallies[0, index] += 1
            cost, cut = _cheapest_cut(bins, tallies, used)
            cost *= _SIZE_HANDICAP if axis == _SIZE else 1.0
            if cost < least:
                least, best = cost, (axis, low, per_bin, cut)
    if least == np.inf:
        return (start + end) // 2
    (axis, low, per_bin, cut), middle = best, start
    for slot in range(start, end):
        if _bin_of(bounds, slot, axis, low, per_bin) < cut:
            order[slot], order[middle] = order[middle], order[slot]
            for side in range(6):
                bounds[slot, side], bounds[middle, side] = bounds[middle, side], bounds[slot, side]
            middle += 1
    return middle


@kernel(internal=True)
def _share_out(bounds: F32, order: I32, depth: int, spans: Any, lanes: F32, bins: F32, tallies: F64) -> int:
    """Shares the slots `spans[0]` among a node's lanes, by splitting the largest. Counts the lanes."""
    halve, axes = depth > _HALVE_BELOW_DEPTH, _SIZE + (depth == 0)
    _enclose(lanes, 0, bounds, spans[0, 0], spans[0, 1])
    for used in range(1, LANES):
        widest, most = -1, -1.0
        for lane in range(used):
            if spans[lane, 1] - spans[lane, 0] > LEAF_SIZE and _area(lanes, lane) > most:
                widest, most = lane, _area(lanes, lane)
        if widest < 0:
            return used
        start, end = spans[widest, 0], spans[widest, 1]
        middle = (start + end) // 2 if halve else _split(bounds, order, start, end, axes, bins, tallies)
        spans[widest, 1], spans[used, 0], spans[used, 1] = middle, middle, end
        _enclose(lanes, widest, bounds, start, middle)
        _enclose(lanes, used, bounds, middle, end)
    return LANES


@kernel
def _grow(corners: F64, bounds: F32, order: I32, ends: Any, boxes: F32, children: I32) -> int:
    """Fills `boxes` and `children` breadth first, so that part N's root is node N. Counts the nodes."""
    for slot in range(len(corners)):
        for axis in range(3):
            a, b, c = corners[slot, 0, axis], corners[slot, 1, axis], corners[slot, 2, axis]
            bounds[slot, axis], bounds[slot, axis + 3] = min(a, min(b, c)), max(a, max(b, c))
    spans, tallies = np.empty((LANES, 2), np.int64), np.empty((2, _BINS), np.float64)
    lanes, bins = np.empty((LANES, 6), np.float32), np.empty((_BINS + 1, 6), np.float32)
    # Until its turn comes, a node's row of `children` holds its first slot, its end and its depth.
    nodes = len(ends) - 1
    for part in range(nodes):
        children[part, 0], children[part, 1], children[part, 2] = ends[part], ends[part + 1], 0
    node = 0
    while node < nodes:
        spans[0, 0], spans[0, 1], depth = children[node, 0], children[node, 1], children[node, 2]
        used = _share_out(bounds, order, depth, spans, lanes, bins, tallies)
        for lane in range(LANES):
            start, count = spans[lane, 0], spans[lane, 1] - spans[lane, 0] if lane < used else 0
            for side in range(6):
                boxes[node, side, lane] = lanes[lane, side] if count else np.inf
            if count > LEAF_SIZE:
                children[nodes, 0], children[nodes, 1], children[nodes, 2] = start, start + count, depth + 1
                children[node, lane] = nodes
                nodes += 1
            else:
                children[node, lane] = ~(start << LEAF_BITS | count) if count else -1
        node += 1
    return nodes


def with_added_part(bvh: BVH, corners: F64, kinds: U8) -> BVH:
    """A new BVH, with these triangles as its last part. Part N's root is still node N."""
    twig, part, nodes, slots = build_bvh(corners, kinds), len(bvh.roots), len(bvh.boxes), len(bvh.corners)
    old = bvh.children + (bvh.children >= 0)
    is_leaf = twig.children < -1
    new = np.where(twig.children >= 0, twig.children + nodes, twig.children - is_leaf * (slots << LEAF_BITS))
    return BVH(
        np.concatenate([bvh.boxes[:part], twig.boxes[:1], bvh.boxes[part:], twig.boxes[1:]]),
        np.concatenate([old[:part], new[:1], old[part:], new[1:]]).astype(np.int32),
        np.concatenate([bvh.corners, twig.corners]),
        np.concatenate([bvh.kinds, twig.kinds]),
        np.concatenate([bvh.triangles, twig.triangles + np.int32(slots)]),
        np.append(bvh.roots, np.int32(part)),
        np.concatenate([bvh.placements, twig.placements]),
    )


def only_part(bvh: BVH, part: int) -> BVH:
    """Only this part of the BVH, which still follows it as it moves."""
    return bvh._replace(roots=bvh.roots[part : part + 1], placements=bvh.placements[part : part + 1])


def as_built(bvh: BVH) -> BVH:
    """With every part there, where it was built, and moving apart from the other BVH's."""
    parts = len(bvh.roots)
    return bvh._replace(
        roots=np.arange(parts, dtype=np.int32), placements=np.tile([0.0, 0.0, 0.0, 1.0, 0.0], (parts, 1))
    )

"""BVH traversal: leaves nearest first along a ray or a swept box, and the triangles near given boxes."""

from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EVERYTHING, LEAF_BITS
from mozu.geometry.simd import LANES, entered_boxes, float_stack, int_stack, lowest_bit, prefetch
from mozu.geometry.vectors import UP, add, row, sub


@kernel(inline=True)
def turned_in(bvh: BVH, part: int, vector: Vec) -> Vec:
    cosine, sine = bvh.placements[part, 3], bvh.placements[part, 4]
    return vector[0] * cosine + vector[1] * sine, vector[1] * cosine - vector[0] * sine, vector[2]


@kernel(inline=True)
def turned_out(bvh: BVH, part: int, vector: Vec) -> Vec:
    cosine, sine = bvh.placements[part, 3], bvh.placements[part, 4]
    return vector[0] * cosine - vector[1] * sine, vector[1] * cosine + vector[0] * sine, vector[2]


@kernel(inline=True)
def into_part(bvh: BVH, part: int, point: Vec) -> Vec:
    return turned_in(bvh, part, sub(point, row(bvh.placements, part)))


@kernel(inline=True)
def out_of_part(bvh: BVH, part: int, point: Vec) -> Vec:
    return add(turned_out(bvh, part, point), row(bvh.placements, part))


@kernel(inline=True)
def corner(bvh: BVH, slot: int, index: int) -> Vec:
    return bvh.corners[slot, index, 0], bvh.corners[slot, index, 1], bvh.corners[slot, index, 2]


@kernel(inline=True)
def _reciprocal(value: float) -> Any:
    return np.float32(1.0 / value if abs(value) > 1e-20 else 1e20)


@kernel(inline=True)
def swept_box(a: Vec, b: Vec, radius: float, direction: Vec, reach: float) -> Any:
    """The box round a capsule as `next_leaf` wants it, grown by more than float32 can get wrong."""
    margin = radius + 1e-5 + 1e-6 * (abs(a[0]) + abs(a[1]) + abs(a[2]) + reach)
    return (
        np.float32(max(a[0], b[0]) + margin),
        np.float32(max(a[1], b[1]) + margin),
        np.float32(max(a[2], b[2]) + margin),
        np.float32(min(a[0], b[0]) - margin),
        np.float32(min(a[1], b[1]) - margin),
        np.float32(min(a[2], b[2]) - margin),
        _reciprocal(direction[0]),
        _reciprocal(direction[1]),
        _reciprocal(direction[2]),
    )


@kernel(inline=True)
def may_meet(bvh: BVH, part: int, in_world: Any, reach: float, distances: Any) -> bool:
    """False for most of a level's doors and panes, without a probe being made in each one's own space."""
    if bvh.roots[part] <= 0:
        return bvh.roots[part] == 0
    x, y, z = row(bvh.placements, part)
    if abs(x) + abs(y) + abs(z) + abs(bvh.placements[part, 4]) > 0.0 or bvh.placements[part, 3] < 0.0:
        return True
    return entered_boxes(bvh.boxes, bvh.roots[part], in_world, np.float32(reach), distances) != 0


@kernel(inline=True)
def begin_traversal(bvh: BVH, part: int, waiting: Any, distances: Any) -> int:
    """Puts a part's root on the stacks and gives their top. The first LANES entries are scratch."""
    waiting[LANES], distances[LANES] = bvh.roots[part], 0.0
    return LANES + 1 if bvh.roots[part] >= 0 else LANES


@kernel(inline=True)
def _nearest_child(bvh: BVH, node: int, entered: int, waiting: Any, distances: Any, top: int) -> Any:
    """And the new top, for the others that were entered are stacked, the furthest lowest."""
    children, nearest, bottom = bvh.children[np.uint64(node)], lowest_bit(entered), top
    entered &= entered - 1
    while entered:
        other = lowest_bit(entered)
        entered &= entered - 1
        is_ahead = distances[other] <= distances[nearest]
        nearest, lane = other if is_ahead else nearest, nearest if is_ahead else other
        place = top
        while place > bottom and distances[place - 1] < distances[lane]:
            waiting[place], distances[place] = waiting[place - 1], distances[place - 1]
            place -= 1
        waiting[place], distances[place] = children[np.uint64(lane)], distances[lane]
        top += 1
    return children[np.uint64(nearest)], top


@kernel(inline=True)
def slots_of(leaf: int) -> tuple[int, int]:
    """The first, and the end."""
    first = ~leaf >> LEAF_BITS
    return first, first + (~leaf & (1 << LEAF_BITS) - 1)


@kernel(inline=True)
def next_leaf(bvh: BVH, moving: Any, reach: float, waiting: Any, distances: Any, top: int) -> Any:
    """The first slot and the end of the next leaf within reach (equal when none is left), and the new top."""
    limit = np.float32(reach)
    while top > LANES:
        top -= 1
        node = waiting[top]
        if distances[top] > limit:
            continue
        while node >= 0:
            prefetch(bvh.children, node * LANES)
            entered = entered_boxes(bvh.boxes, node, moving, limit, distances)
            if not entered:
                break
            node, top = _nearest_child(bvh, node, entered, waiting, distances, top)
        if node < 0:
            first, end = slots_of(node)
            return first, end, top
    return 0, 0, top


@kernel(inline=True)
def is_nearer(distance: float, slot: int, reach: float, found: int) -> bool:
    """Than what a ray has found so far. The later slot wins a tie, whichever was met first."""
    return (distance < reach) | ((distance == reach) & (slot > found))


def slots_in_boxes(bvh: BVH, lows: F64, highs: F64, mask: int = EVERYTHING) -> tuple[I32, I32]:
    """Pairs of a box and a slot whose triangle's bounds meet it, box by box. Parts count as never moved."""
    lows, highs = np.ascontiguousarray(lows, np.float64), np.ascontiguousarray(highs, np.float64)
    pairs = np.empty((2, 4 * len(lows) + 1024), np.int32)
    while (count := _gather(bvh, lows, highs, mask, pairs)) > pairs.shape[1]:
        pairs = np.empty((2, count), np.int32)
    return pairs[0, :count], pairs[1, :count]


@kernel(inline=True)
def _meets(corners: F64, slot: int, lows: F64, highs: F64, box: int) -> bool:
    for axis in range(3):
        a, b, c = corners[slot, 0, axis], corners[slot, 1, axis], corners[slot, 2, axis]
        if min(a, min(b, c)) > highs[box, axis] or max(a, max(b, c)) < lows[box, axis]:
            return False
    return True


@kernel
def _gather(bvh: BVH, lows: F64, highs: F64, mask: int, pairs: I32) -> int:
    """Counts every pair, and writes those that there is room for."""
    waiting, distances, count = int_stack(), float_stack(), 0
    for box in range(len(lows)):
        still = swept_box(row(lows, box), row(highs, box), 0.0, UP, 0.0)
        for part in range(len(bvh.roots)):
            top = begin_traversal(bvh, part, waiting, distances)
            while True:
                first, end, top = next_leaf(bvh, still, 0.0, waiting, distances, top)
                if first == end:
                    break
                for slot in range(first, end):
                    if bvh.kinds[slot] & mask and _meets(bvh.corners, slot, lows, highs, box):
                        if count < pairs.shape[1]:
                            pairs[0, count], pairs[1, count] = box, slot
                        count += 1
    return count

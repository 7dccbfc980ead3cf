"""Which of a tree's triangles lie near each of many boxes."""

import numpy as np

from mozu.core.arrays import F64, I32
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EVERYTHING
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, next_leaf, swept_box
from mozu.geometry.vectors import UP, row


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

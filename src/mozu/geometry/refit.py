"""Refitting one part of a BVH to triangles that have moved, without building it again."""

import numpy as np

from mozu.core.arrays import F64
from mozu.geometry.bvh import BVH, LEAF_BITS


class PartTree:
    """Where a part's triangles and boxes lie. It holds until a part is added to the BVH."""

    def __init__(self, bvh: BVH, part: int) -> None:
        self.children, lanes = bvh.children, list[tuple[int, ...]]()

        def walk(node: int) -> tuple[int, int]:
            spans = []
            for lane, child in enumerate(bvh.children[node].tolist()):
                if child != -1:
                    first, count = divmod(~child, 1 << LEAF_BITS)
                    spans.append(walk(child) if child >= 0 else (first, first + count))
                    lanes.append((node, lane, *spans[-1]))
            return min(spans, default=(0, 0))[0], max(spans, default=(0, 0))[1]

        self.slots = slice(*walk(part))
        table = np.array(lanes, np.int64).reshape(-1, 4)
        self._nodes, self._lanes, self._spans = table[:, 0], table[:, 1], table[:, 2:] - self.slots.start

    def refit(self, bvh: BVH, corners: F64) -> None:
        """corners: (triangles, 3, 3), in the order of their slots."""
        bvh.corners[self.slots] = corners
        points = np.concatenate([corners.reshape(-1, 3), np.zeros((1, 3))])  # for the last span to end at
        for side, extreme in ((slice(0, 3), np.minimum), (slice(3, 6), np.maximum)):
            bvh.boxes[self._nodes, side, self._lanes] = extreme.reduceat(points, 3 * self._spans.ravel())[::2]

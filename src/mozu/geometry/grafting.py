"""Trees made from one that is already built: with a part more, or with fewer."""

import numpy as np

from mozu.core.arrays import F64, U8
from mozu.geometry.bvh import BVH, LEAF_BITS, build_bvh


def with_added_part(bvh: BVH, corners: F64, kinds: U8) -> BVH:
    """A new tree, with these triangles as its last part. Part N's root is still node N."""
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
    """Only this part of the tree, which still follows it as it moves."""
    return bvh._replace(roots=bvh.roots[part : part + 1], placements=bvh.placements[part : part + 1])


def without_part(bvh: BVH, part: int) -> BVH:
    return bvh._replace(roots=np.where(np.arange(len(bvh.roots)) == part, np.int32(-1), bvh.roots))


def as_built(bvh: BVH) -> BVH:
    """With every part there, where it was built, and moving apart from the other tree's."""
    parts = len(bvh.roots)
    return bvh._replace(
        roots=np.arange(parts, dtype=np.int32), placements=np.tile([0.0, 0.0, 0.0, 1.0, 0.0], (parts, 1))
    )

"""Trees made from one that is already built: with a part more, or with fewer."""

import numpy as np

from mozu.core.arrays import F64, U8
from mozu.geometry.bvh import LEAF_BITS, Tree, build_tree


def grafted(tree: Tree, corners: F64, kinds: U8) -> Tree:
    """A new tree, with these triangles as its last part. Part N's root is still node N."""
    twig, part, nodes, slots = build_tree(corners, kinds), len(tree.roots), len(tree.boxes), len(tree.corners)
    old = tree.children + (tree.children >= 0)
    is_leaf = twig.children < -1
    new = np.where(twig.children >= 0, twig.children + nodes, twig.children - is_leaf * (slots << LEAF_BITS))
    return Tree(
        np.concatenate([tree.boxes[:part], twig.boxes[:1], tree.boxes[part:], twig.boxes[1:]]),
        np.concatenate([old[:part], new[:1], old[part:], new[1:]]).astype(np.int32),
        np.concatenate([tree.corners, twig.corners]),
        np.concatenate([tree.kinds, twig.kinds]),
        np.concatenate([tree.triangles, twig.triangles + np.int32(slots)]),
        np.append(tree.roots, np.int32(part)),
        np.concatenate([tree.placements, twig.placements]),
    )


def alone(tree: Tree, part: int) -> Tree:
    """Only this part of the tree, which still follows it as it moves."""
    return tree._replace(roots=tree.roots[part : part + 1], placements=tree.placements[part : part + 1])


def without(tree: Tree, part: int) -> Tree:
    return tree._replace(roots=np.where(np.arange(len(tree.roots)) == part, np.int32(-1), tree.roots))


def as_built(tree: Tree) -> Tree:
    """With every part there, where it was built, and moving apart from the other tree's."""
    parts = len(tree.roots)
    return tree._replace(
        roots=np.arange(parts, dtype=np.int32), placements=np.tile([0.0, 0.0, 0.0, 1.0, 0.0], (parts, 1))
    )

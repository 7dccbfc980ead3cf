"""Boxes and occluders in clusters of neighbours, so that one test settles many."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.level.scenery.faces import Occluders

_CLUSTER_METRES, _FACES_METRES = 8.0, 12.0  # the cells of boxes, and of occluders


class BoxTree(NamedTuple):
    """Groups, their clusters and their boxes. Each node is followed by those within it."""

    boxes: F64  # (nodes, 2, 3)
    ends: I64  # (nodes,): the node after its last descendant
    groups: I64  # (groups + 1,): each one's own node
    are_thorough: Bools  # (groups,): every box of it is tried, and not only until one shows
    hints: I64  # (groups,): the box that showed last, which is tried first. It changes no answer.


def box_tree(groups: list[F64], are_thorough: Bools) -> tuple[BoxTree, I64]:
    """groups: (boxes, 2, 3) each, of at least one. Also gives each box's node, one group after another."""
    boxes = np.concatenate([np.empty((0, 2, 3)), *groups])
    owners = np.repeat(np.arange(len(groups)), [len(each) for each in groups])
    order, clusters = in_clusters(boxes, _CLUSTER_METRES, owners)
    wholes = np.searchsorted(owners, np.arange(len(groups) + 1))
    # Every node is a run of the sorted boxes. One that is the same run as its parent is left out.
    levels = wholes, clusters, np.arange(len(boxes) + 1)
    starts, stops = (np.concatenate([each[part] for each in levels]) for part in np.s_[:-1, 1:])
    bounds = np.concatenate([bounds_of_runs(boxes[order], each) for each in levels])
    _, kept = np.unique(starts * (len(boxes) + 1) - stops, return_index=True)
    starts, stops = starts[kept], stops[kept]
    nodes = np.empty(len(boxes), np.int64)
    nodes[order] = np.flatnonzero(stops == starts + 1)
    firsts = np.searchsorted(starts, wholes)
    return BoxTree(bounds[kept], np.searchsorted(starts, stops), firsts, are_thorough, firsts[1:] - 1), nodes


class Faces(NamedTuple):
    """Occluders, in clusters of neighbours."""

    points: F64  # (points, 3)
    starts: I64  # (faces + 1,): in `points`
    planes: F64  # (faces, 4)
    firsts: I64  # (clusters + 1,): in the faces
    boxes: F64  # (clusters, 2, 3)


def clustered(occluders: Occluders) -> Faces:
    def gathered(spans: I64) -> tuple[F64, I64]:
        sizes = spans[:, 1] - spans[:, 0]
        starts = np.append(0, np.cumsum(sizes))
        return occluders.points[np.arange(starts[-1]) + np.repeat(spans[:, 0] - starts[:-1], sizes)], starts

    points, starts = gathered(occluders.spans)
    boxes = bounds_of_runs(np.stack([points, points], axis=1), starts)
    order, firsts = in_clusters(boxes, _FACES_METRES, np.zeros(len(boxes), np.int64))
    planes = occluders.planes[order]
    return Faces(*gathered(occluders.spans[order]), planes, firsts, bounds_of_runs(boxes[order], firsts))


def in_clusters(boxes: F64, metres: float, owners: I64) -> tuple[I64, I64]:
    """An order of the boxes by owner and cell; and where each cluster begins in it, and the last ends."""
    cells = (boxes.mean(axis=1) // metres).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    order = np.lexsort([cells, owners])
    is_first = np.ones(len(boxes) + 1, np.bool_)
    is_first[1:-1] = (np.diff(cells[order]) != 0) | (np.diff(owners[order]) != 0)
    return order, np.flatnonzero(is_first)


def bounds_of_runs(boxes: F64, firsts: I64) -> F64:
    """(runs, 2, 3). firsts: (runs + 1,)."""
    if not len(boxes):
        return boxes
    ends = np.minimum.reduceat(boxes[:, 0], firsts[:-1]), np.maximum.reduceat(boxes[:, 1], firsts[:-1])
    return np.stack(ends, axis=1)

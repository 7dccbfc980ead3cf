"""What never moves, and is left out of the eye's view while walls hide it. It still casts its shadow.

In software, a batch of which only some boxes show is drawn with only their triangles.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath

from mozu.client.render.box_tree import BoxTree, box_tree
from mozu.client.render.cascades import MIRRORED, SEEN
from mozu.client.render.geoms import set_triangles
from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel

_SPARE = 0.125  # the share of a batch's drawn boxes that may be hidden before it is cut anew


class _Table(NamedTuple):
    tree: BoxTree
    leaves: list[I64]  # for each group, its boxes' nodes
    are_shown: Bools  # (2, groups): to the eye, and to the water
    are_drawn: Bools  # (nodes,): for the boxes of batches that are cut
    groups: Bools  # as `are_shown`: seen since the last fresh look
    nodes: Bools  # and the same for boxes


class StaticCuller:
    def __init__(self, fewest_cut: float) -> None:
        """fewest_cut: the triangles that a batch must have for cutting it to be worth the time."""
        self._fewest_cut, self._was_trusted = fewest_cut, False
        self._nodes: list[NodePath] = []
        self._own_boxes: list[F64] = []
        self._places: dict[int, I32] = {}  # of the groups that may be cut
        self._whole: dict[int, np.ndarray] = {}  # the triangles of each that has ever been cut

    def add(self, node: NodePath, boxes: F64, places: I32 | None = None) -> None:
        """boxes: (boxes, 2, 3), which together hold all of it. Only before the first frame.

        places: for a node with one Geom, the box that each of its triangles is in.
        """
        if len(boxes) > 1 and places is not None and len(places) >= self._fewest_cut:
            self._places[len(self._nodes)] = places
        self._nodes.append(node)
        self._own_boxes.append(boxes)

    def cull(self, occlusion: OcclusionCuller, mirrored: OcclusionCuller | None) -> None:
        """A batch keeps the triangles that either the eye or the water sees."""
        tree, _, are_shown, are_drawn, groups, nodes = self._table
        if occlusion.is_fresh or not self._was_trusted:
            groups.fill(False)
            nodes.fill(False)
        self._was_trusted = occlusion.is_trusted
        for side, (culler, cameras) in enumerate(((occlusion, SEEN), (mirrored, MIRRORED))):
            if culler:
                culler.look_for(tree, now := groups[side], nodes)
                if now.tobytes() != are_shown[side].tobytes():
                    for group in (now != are_shown[side]).nonzero()[0].tolist():
                        self._nodes[group].show(cameras) if now[group] else self._nodes[group].hide(cameras)
                    are_shown[side] = now
        if self._places:
            renewed = np.empty(len(self._nodes), np.int64)
            for group in renewed[: _renew(tree, groups, nodes, are_drawn, renewed)].tolist():
                self._cut(group)

    def _cut(self, group: int) -> None:
        node, table = self._nodes[group].node(), self._table
        if group not in self._whole:
            indices = node.get_geom(0).get_primitive(0).get_vertices()
            self._whole[group] = np.array(memoryview(indices)).reshape(-1, 3)
        drawn = table.are_drawn.take(table.leaves[group]).take(self._places[group])
        set_triangles(node, self._whole[group].compress(drawn, axis=0))

    @cached_property
    def _table(self) -> _Table:
        groups = self._own_boxes
        tree, leaves = box_tree(groups, np.isin(np.arange(len(groups)), list(self._places)))
        is_box = tree.ends == np.arange(1, len(tree.ends) + 1)
        by_group = np.split(leaves, np.cumsum([len(each) for each in groups], dtype=np.int64))
        are_shown = np.ones((2, len(groups)), np.bool_)
        return _Table(tree, by_group, are_shown, is_box, ~are_shown, np.zeros_like(is_box))


@kernel(keep_gil=True)
def _renew(tree: BoxTree, groups: Bools, seen: Bools, drawn: Bools, renewed: I64) -> int:
    """Updates `drawn` where it is too far from `seen`, and lists and counts those groups."""
    count = 0
    for group in range(len(renewed)):
        if tree.are_thorough[group] and (groups[0, group] or groups[1, group]):
            own, missing, spare, kept = range(tree.groups[group], tree.groups[group + 1]), 0, 0, 0
            for node in own:
                missing += seen[node] > drawn[node]
                spare += seen[node] < drawn[node]
                kept += drawn[node]
            if missing or spare > _SPARE * kept:
                for node in own:
                    drawn[node] = seen[node]
                renewed[count], count = group, count + 1
    return count

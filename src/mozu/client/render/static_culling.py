"""What never moves, and is left out of the eye's view while walls hide it. It still casts its shadow.

In software, a batch of which only some boxes show is drawn with only their triangles.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath

from mozu.client.render.cascades import MIRRORED, SEEN
from mozu.client.render.geoms import set_triangles
from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel

_SPARE = 0.125  # the share of a batch's drawn boxes that may be hidden before it is cut anew


class _Cuts(NamedTuple):
    groups: I64  # (cuttables,)
    firsts: I64  # (cuttables + 1,): in `drawn`
    drawn: Bools  # for each box of each
    are_cut: Bools  # (groups,)


class StaticCuller:
    def __init__(self, fewest_cut: float) -> None:
        """fewest_cut: the triangles that a batch must have for cutting it to be worth the time."""
        self._fewest_cut = fewest_cut
        self._nodes: list[NodePath] = []
        self._own_boxes: list[F64] = []
        self._cuttables: list[tuple[int, I32]] = []  # a group, and its `places`
        self._whole: dict[int, np.ndarray] = {}  # the triangles of each that has ever been cut

    def add(self, node: NodePath, boxes: F64, places: I32 | None = None) -> None:
        """boxes: (boxes, 2, 3), which together hold all of it. Only before the first frame.

        places: for a node with one Geom, the box that each of its triangles is in.
        """
        if len(boxes) > 1 and places is not None and len(places) >= self._fewest_cut:
            self._cuttables.append((len(self._nodes), places))
        self._nodes.append(node)
        self._own_boxes.append(np.concatenate([[[boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]], boxes]))

    def cull(self, occlusion: OcclusionCuller, mirrored: OcclusionCuller | None) -> None:
        """A batch keeps the triangles that either the eye or the water sees."""
        (boxes, firsts, were_seen), cuts = self._table, self._cuts
        seen = np.zeros(len(boxes), np.bool_)
        for culler, cameras, before in zip((occlusion, mirrored), (SEEN, MIRRORED), were_seen, strict=True):
            if culler:
                seen |= (own := culler.sees_groups(boxes, firsts, cuts.are_cut))
                now = own[firsts[:-1]]
                for index in np.flatnonzero(now != before).tolist():
                    self._nodes[index].show(cameras) if now[index] else self._nodes[index].hide(cameras)
                before[:] = now
        for index in _renew(cuts, seen, firsts).tolist():
            self._cut(index, cuts.drawn[cuts.firsts[index] :])

    def _cut(self, index: int, drawn: Bools) -> None:
        group, places = self._cuttables[index]
        node = self._nodes[group].node()
        if index not in self._whole:
            indices = node.get_geom(0).get_primitive(0).get_vertices()
            self._whole[index] = np.array(memoryview(indices)).reshape(-1, 3)
        set_triangles(node, self._whole[index].compress(drawn.take(places), axis=0))

    @cached_property
    def _table(self) -> tuple[F64, I64, Bools]:
        boxes = np.concatenate([np.empty((0, 2, 3)), *self._own_boxes])
        firsts = np.cumsum([0, *map(len, self._own_boxes)], dtype=np.int64)
        return boxes, firsts, np.ones((2, len(self._nodes)), np.bool_)

    @cached_property
    def _cuts(self) -> _Cuts:
        groups = np.array([group for group, _ in self._cuttables], np.int64)
        firsts = np.cumsum([0, *(len(self._own_boxes[group]) - 1 for group in groups)], dtype=np.int64)
        are_cut = np.isin(np.arange(len(self._nodes)), groups)
        return _Cuts(groups, firsts, np.ones(firsts[-1], np.bool_), are_cut)


@kernel
def _renew(cuts: _Cuts, seen: Bools, firsts: I64) -> I64:
    """Updates `drawn` where it is too far from `seen`, and says for which."""
    renewed, count = np.empty(len(cuts.groups), np.int64), 0
    for cut in range(len(renewed)):
        first = firsts[cuts.groups[cut]]
        if not seen[first]:
            continue
        drawn, missing, spare, kept = cuts.drawn[cuts.firsts[cut] : cuts.firsts[cut + 1]], 0, 0, 0
        for box in range(len(drawn)):
            shows = seen[first + 1 + box]
            missing, spare, kept = (
                missing + (shows > drawn[box]),
                spare + (shows < drawn[box]),
                kept + drawn[box],
            )
        if missing or spare > _SPARE * kept:
            for box in range(len(drawn)):
                drawn[box] = seen[first + 1 + box]
            renewed[count], count = cut, count + 1
    return renewed[:count]

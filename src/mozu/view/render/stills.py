"""What never moves, and is left out of the eye's view while walls hide it. It still casts its shadow.

In software, a batch of which only some boxes show is drawn with only their triangles.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from panda3d.core import GeomNode, NodePath

from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.view.render.cascades import SEEN
from mozu.view.render.geoms import set_triangles
from mozu.view.render.occlusion import Occlusion

_SPARE = 0.125  # the share of a batch's drawn boxes that may be hidden before it is cut anew
_DOUBT = 1.01  # about a distance at which one level of detail gives way to another


class Cuttable(NamedTuple):
    """A node with one Geom: a batch, or one level of detail of it."""

    node: GeomNode
    places: I32  # (triangles,): the box that each is in
    near: float = 0.0  # metres between which it is used, at the usual scale of detail
    far: float = math.inf


class _Cuts(NamedTuple):
    groups: I64  # (cuttables,)
    ranges: F64  # (cuttables, 5): its middle, near and far
    firsts: I64  # (cuttables + 1,): in `drawn`
    drawn: Bools  # for each box of each
    are_cut: Bools  # (groups,)


class Stills:
    def __init__(self, fewest_cut: float) -> None:
        """fewest_cut: the triangles that a batch must have for cutting it to be worth the time."""
        self._fewest_cut = fewest_cut
        self._nodes: list[NodePath] = []
        self._own_boxes: list[F64] = []
        self._cuttables: list[tuple[int, Cuttable]] = []
        self._whole: dict[int, np.ndarray] = {}  # the triangles of each that has ever been cut

    def add(self, node: NodePath, boxes: F64, cuttables: Sequence[Cuttable] = ()) -> None:
        """boxes: (boxes, 2, 3), which together hold all of it. Only before the first frame."""
        if len(boxes) > 1 and any(len(each.places) >= self._fewest_cut for each in cuttables):
            self._cuttables += [(len(self._nodes), each) for each in cuttables]
        self._nodes.append(node)
        self._own_boxes.append(np.concatenate([[[boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]], boxes]))

    def cull(self, occlusion: Occlusion, eye: F64, lod_scale: float) -> None:
        (boxes, firsts, were_seen), cuts = self._table, self._cuts
        seen = occlusion.sees_groups(boxes, firsts, cuts.are_cut)
        are_seen = seen[firsts[:-1]]
        for index in np.flatnonzero(are_seen != were_seen).tolist():
            self._nodes[index].show(SEEN) if are_seen[index] else self._nodes[index].hide(SEEN)
        were_seen[:] = are_seen
        for index in _renew(cuts, seen, firsts, eye, lod_scale if occlusion.is_trusted else 0.0).tolist():
            self._cut(index, cuts.drawn[cuts.firsts[index] :])

    def _cut(self, index: int, drawn: Bools) -> None:
        node, places, _, _ = self._cuttables[index][1]
        if index not in self._whole:
            indices = node.get_geom(0).get_primitive(0).get_vertices()
            self._whole[index] = np.array(memoryview(indices)).reshape(-1, 3)
        set_triangles(node, self._whole[index].compress(drawn.take(places), axis=0))

    @cached_property
    def _table(self) -> tuple[F64, I64, Bools]:
        boxes = np.concatenate([np.empty((0, 2, 3)), *self._own_boxes])
        firsts = np.cumsum([0, *map(len, self._own_boxes)], dtype=np.int64)
        return boxes, firsts, np.ones(len(self._nodes), np.bool_)

    @cached_property
    def _cuts(self) -> _Cuts:
        groups = np.array([group for group, _ in self._cuttables], np.int64)
        middles = {group: self._own_boxes[group][1:].mean(axis=(0, 1)) for group in set(groups.tolist())}
        ranges = np.array([(*middles[group], each.near, each.far) for group, each in self._cuttables])
        firsts = np.cumsum([0, *(len(self._own_boxes[group]) - 1 for group in groups)], dtype=np.int64)
        are_cut = np.isin(np.arange(len(self._nodes)), groups)
        return _Cuts(groups, ranges.reshape(-1, 5), firsts, np.ones(firsts[-1], np.bool_), are_cut)


@kernel
def _renew(cuts: _Cuts, seen: Bools, firsts: I64, eye: F64, lod_scale: float) -> I64:
    """Updates `drawn` where it is too far from `seen`, and says for which. A scale of 0 means any."""
    renewed, count = np.empty(len(cuts.groups), np.int64), 0
    for cut in range(len(renewed)):
        first, (x, y, z, near, far) = firsts[cuts.groups[cut]], cuts.ranges[cut]
        distance = math.sqrt((x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2) / lod_scale
        if not seen[first] or (lod_scale and not near / _DOUBT <= distance <= far * _DOUBT):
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

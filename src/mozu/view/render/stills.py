"""What never moves, and is left out of the eye's view while walls hide it. It still casts its shadow."""

from functools import cached_property

import numpy as np
from panda3d.core import NodePath

from mozu.core.arrays import F64, I64, Bools
from mozu.view.render.cascades import SEEN
from mozu.view.render.occlusion import Occlusion


class Stills:
    def __init__(self) -> None:
        self._nodes: list[NodePath] = []
        self._own_boxes: list[F64] = []

    def add(self, node: NodePath, boxes: F64) -> None:
        """boxes: (boxes, 2, 3), which together hold all of it. Only before the first frame."""
        self._nodes.append(node)
        self._own_boxes.append(np.concatenate([[[boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]], boxes]))

    def cull(self, occlusion: Occlusion) -> None:
        boxes, firsts, were_hidden = self._table
        hidden = occlusion.hides_groups(boxes, firsts)
        for index in np.flatnonzero(hidden != were_hidden).tolist():
            self._nodes[index].hide(SEEN) if hidden[index] else self._nodes[index].show(SEEN)
        were_hidden[:] = hidden

    @cached_property
    def _table(self) -> tuple[F64, I64, Bools]:
        boxes = np.concatenate([np.empty((0, 2, 3)), *self._own_boxes])
        firsts = np.cumsum([0, *map(len, self._own_boxes)], dtype=np.int64)
        return boxes, firsts, np.zeros(len(self._nodes), np.bool_)

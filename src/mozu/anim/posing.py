"""The one kernel that poses every character, and the rows that tell it what to do.

A row is one step for one character. A character starts at rest, and its steps are taken in order.
"""

import struct

import numpy as np

from mozu.anim.chains import compose, face, frame_of, parent_of, quat_at, reach, swing, vec_at
from mozu.anim.footing import plant
from mozu.anim.rig import WHOLE_BODY, Mask, Rig
from mozu.anim.sampling import blend, overlay, turn_in_clip
from mozu.core.arrays import F64, I32, Vec
from mozu.core.kernel import inner, kernel
from mozu.geometry.quaternions import IDENTITY, Quat, inverse, multiply, rotate, slerp
from mozu.geometry.vectors import add, along, sub

_BLEND, _OVERLAY, _SWING, _REACH, _PLANT = range(5)
_WIDTH = 19  # character, step, two indices, then that step's numbers
_NUMBERS = 4


def _packer(numbers: int) -> struct.Struct:
    return struct.Struct(f"{_NUMBERS + numbers}d{8 * (_WIDTH - _NUMBERS - numbers)}x")


_LAYER_ROW, _SWING_ROW, _REACH_ROW, _PLANT_ROW = (_packer(numbers).pack for numbers in (3, 5, 7, 15))


class PoseRows:
    """Collects the steps for any number of characters that share a rig."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._rows: list[bytes] = []
        self._who = -1

    def begin(self) -> "PoseRows":
        """Starts the next character: the steps that follow are its own."""
        self._who += 1
        return self

    def blend(self, clip: str, seconds: float, weight: float = 1.0, mask: Mask = WHOLE_BODY) -> None:
        """Goes `weight` of the way from the pose so far to the clip's."""
        row = self.rig.clip_rows[clip]
        self._rows.append(_LAYER_ROW(self._who, _BLEND, row, mask.row, seconds, weight, mask.steady))

    def overlay(self, clip: str, seconds: float, weight: float = 1.0, mask: Mask = WHOLE_BODY) -> None:
        """An additive layer: adds how far the clip has come from its own first frame."""
        row = self.rig.clip_rows[clip]
        self._rows.append(_LAYER_ROW(self._who, _OVERLAY, row, mask.row, seconds, weight, -1))

    def swing(self, joint: int, turn: Quat, share: float = 1.0) -> None:
        """Turns a joint further by a share of `turn`, about the model's axes."""
        self._rows.append(_SWING_ROW(self._who, _SWING, joint, -1, share, *turn))

    def reach(self, end: int, own_point: Vec, anchor: int, point: Vec, weight: float) -> None:
        """Bends the two bones above `end` until its `own_point` meets the anchor joint's `point`."""
        self._rows.append(_REACH_ROW(self._who, _REACH, end, anchor, weight, *own_point, *point))

    def plant(self, feet: tuple[int, int], numbers: tuple[float, ...]) -> None:
        """Puts the first of two feet on a footprint; `mozu.anim.footing.plant` names the numbers."""
        self._rows.append(_PLANT_ROW(self._who, _PLANT, *feet, *numbers))

    def solve(self) -> F64:
        """(characters, joints, 4, 4): every joint's matrix in its model's space."""
        rig, skeleton = self.rig, self.rig.skeleton
        rows = np.frombuffer(bytearray().join(self._rows)).reshape(-1, _WIDTH)
        local = np.repeat(skeleton.local_rest[None], self._who + 1, 0)
        return _pose(skeleton.parents, rig.spans, rig.keys, rig.masks, rows, local)


def pose_at(rig: Rig, clip: str, seconds: float) -> F64:
    """(joints, 4, 4): one moment of one clip."""
    rows = PoseRows(rig).begin()
    rows.blend(clip, seconds)
    return rows.solve()[0]


@inner
def _steady(parents: I32, local: F64, joint: int, wanted: Quat) -> None:
    """Makes a joint face as wanted, leaving half of the twist to its parent."""
    twist = multiply(wanted, inverse(frame_of(parents, local, joint)[1]))
    if parents[joint] >= 0:
        swing(parents, local, parent_of(parents, joint), slerp(IDENTITY, twist, 0.5))
    face(parents, local, joint, wanted)


@inner
def _reach_point(parents: I32, local: F64, end: int, anchor: int, row: F64) -> None:
    wrist, turn = frame_of(parents, local, end)
    anchor_place, anchor_turn = frame_of(parents, local, anchor)
    held = add(wrist, rotate(turn, vec_at(row, 0, 1)))
    gap = sub(add(anchor_place, rotate(anchor_turn, vec_at(row, 0, 4))), held)
    reach(parents, local, end, along(wrist, gap, row[0, 0]), turn)


@kernel
def _pose(parents: I32, spans: I32, keys: F64, masks: F64, rows: F64, locals_: F64) -> F64:
    for i in range(len(rows)):
        local, step, first, second = locals_[int(rows[i, 0])], rows[i, 1], int(rows[i, 2]), int(rows[i, 3])
        row = rows[i : i + 1, _NUMBERS:]
        if step == _BLEND:
            seconds, weight, steady = row[0, 0], row[0, 1], int(row[0, 2])
            before = frame_of(parents, local, steady)[1]
            blend(spans[first], keys, seconds, weight, masks[second], local)
            if steady >= 0:
                own = turn_in_clip(parents, spans[first], keys, seconds, steady)
                _steady(parents, local, steady, slerp(before, own, weight))
        elif step == _OVERLAY:
            overlay(spans[first], keys, row[0, 0], row[0, 1], masks[second], local)
        elif step == _SWING:
            swing(parents, local, first, slerp(IDENTITY, quat_at(row, 0, 1), row[0, 0]))
        elif step == _REACH:
            _reach_point(parents, local, first, second, row)
        else:
            plant(parents, local, first, second, row)
    return compose(parents, locals_)

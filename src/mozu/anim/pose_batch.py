"""The one kernel that poses every character, and the rows that tell it what to do.

A row is one step for one character. A character starts at rest, and its steps are taken in order.
"""

import struct
from functools import lru_cache
from typing import Protocol

import numpy as np

from mozu.anim.foot_ik import plant_foot
from mozu.anim.kinematics import (
    compose_into,
    joint_rotation,
    joint_transform,
    parent_of,
    quat_at,
    rotate_joint,
    set_model_rotation,
    two_bone_ik,
    vec_at,
)
from mozu.anim.rig import WHOLE_BODY, Mask, Rig
from mozu.anim.sampling import blend, fast_slerp, overlay, turn_in_clip
from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.quaternions import IDENTITY, Quat, from_angles, inverse, multiply, rotate
from mozu.geometry.vectors import add, along, sub

_BLEND, _OVERLAY, _SWING, _AIM, _REACH, _PLANT = map(float, range(6))  # `struct` is slow to convert an int
_WIDTH = 20  # character, step, two indices, then that step's numbers
_NUMBERS = 4
_MOST_SHARES = 6


def _packer(numbers: int) -> struct.Struct:
    return struct.Struct(f"{_NUMBERS + numbers}d{8 * (_WIDTH - _NUMBERS - numbers)}x")


_LAYER_ROW = _packer(3).pack
_REACH_ROW = _packer(7).pack
_PLANT_ROW = struct.Struct(f"{_NUMBERS + 10}d48s").pack
_BEND_ROW = struct.Struct(f"{_NUMBERS + 4}d{16 * _MOST_SHARES}s").pack


class JointWeights:
    """Up to six joints, each with its share of a turn."""

    def __init__(self, shares: dict[int, float]) -> None:
        if len(shares) > _MOST_SHARES:
            raise ValueError(f"a turn is shared by at most {_MOST_SHARES} joints")
        self.count, self.packed = len(shares), np.array(list(shares.items()), np.float64).tobytes()


class Sole:
    """A foot's joint, its fellow's, and the points that it rolls on, in its own space."""

    def __init__(self, foot: int, other_foot: int, heel: Vec, ball: Vec) -> None:
        self.foot, self.other_foot, self.packed = foot, other_foot, struct.pack("6d", *heel, *ball)


class Footprint(Protocol):
    """In the world."""

    x: float
    y: float
    z: float
    heading: float
    normal: Vec
    swing: float  # how far through its step the foot is; 1 while it stands


class PoseBatch:
    """Collects the steps for any number of characters that share a rig."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self._rows: list[bytes] = []
        self._who = -1.0

    def begin(self) -> "PoseBatch":
        """Starts the next character: the steps that follow are its own."""
        self._who += 1.0
        return self

    def blend(self, clip: str, seconds: float, weight: float = 1.0, mask: Mask = WHOLE_BODY) -> None:
        """Goes `weight` of the way from the pose so far to the clip's."""
        row = self.rig.clip_rows[clip]
        self._rows.append(_LAYER_ROW(self._who, _BLEND, row, mask.row, seconds, weight, mask.steady))

    def overlay(self, clip: str, seconds: float, weight: float = 1.0, mask: Mask = WHOLE_BODY) -> None:
        """An additive layer: adds how far the clip has come from its own first frame."""
        row = self.rig.clip_rows[clip]
        self._rows.append(_LAYER_ROW(self._who, _OVERLAY, row, mask.row, seconds, weight, -1))

    def swing(self, shares: JointWeights, turn: Quat) -> None:
        """Turns each joint further by its share, about the model's axes."""
        self._rows.append(_BEND_ROW(self._who, _SWING, shares.count, -1, *turn, shares.packed))

    def aim(self, shares: JointWeights, heading: float, pitch: float, roll: float) -> None:
        """The same, by degrees."""
        self._rows.append(
            _BEND_ROW(self._who, _AIM, shares.count, -1, heading, pitch, roll, 0.0, shares.packed)
        )

    def reach(self, end: int, own_point: Vec, anchor: int, point: Vec, weight: float) -> None:
        """Bends the two bones above `end` until its `own_point` meets the anchor joint's `point`."""
        (own_x, own_y, own_z), (x, y, z) = own_point, point
        self._rows.append(_REACH_ROW(self._who, _REACH, end, anchor, weight, own_x, own_y, own_z, x, y, z))

    def plant(self, sole: Sole, mark: Footprint, origin: Vec, heading: float, weight: float) -> None:
        """Puts a foot on its print, for a model that stands so. The hips sink if it cannot reach."""
        (x, y, z), (normal_x, normal_y, normal_z) = origin, mark.normal
        self._rows.append(
            _PLANT_ROW(
                self._who, _PLANT, sole.foot, sole.other_foot, weight, heading, mark.swing,
                mark.x - x, mark.y - y, mark.z - z, mark.heading, normal_x, normal_y, normal_z, sole.packed,
            )
        )  # fmt: skip

    def solve(self) -> F64:
        """(characters, joints, 4, 4): every joint's matrix in its model's space."""
        return _solved(self.rig, b"".join(self._rows), int(self._who) + 1)

    def recall(self) -> F64:
        """As `solve`, for poses that are soon asked for again, such as a target's by each pellet."""
        return _recalled(self.rig, b"".join(self._rows), int(self._who) + 1).copy()


def _solved(rig: Rig, steps: bytes, count: int) -> F64:
    skeleton, rows = rig.skeleton, np.ndarray((len(steps) // (8 * _WIDTH), _WIDTH), np.float64, steps)
    poses, rest = np.empty((count, len(skeleton.parents), 16)), skeleton.local_rest
    _pose(skeleton.parents, rig.spans, rig.keys, rig.masks, rows, rest, np.empty_like(rest), poses)
    return poses.reshape(count, len(rest), 4, 4)


_recalled = lru_cache(maxsize=16)(_solved)


def pose_at(rig: Rig, clip: str, seconds: float) -> F64:
    """(joints, 4, 4): one moment of one clip."""
    rows = PoseBatch(rig).begin()
    rows.blend(clip, seconds)
    return rows.solve()[0]


@kernel(inline=True)
def _steady(parents: I32, local: F64, joint: int, wanted: Quat) -> None:
    """Makes a joint face as wanted, leaving half of the twist to its parent."""
    twist = multiply(wanted, inverse(joint_rotation(parents, local, joint)))
    if parents[joint] >= 0:
        rotate_joint(parents, local, parent_of(parents, joint), fast_slerp(IDENTITY, twist, 0.5))
    set_model_rotation(parents, local, joint, wanted)


@kernel(inline=True)
def _reach_point(parents: I32, local: F64, end: int, anchor: int, row: F64) -> None:
    wrist, turn = joint_transform(parents, local, end)
    anchor_place, anchor_turn = joint_transform(parents, local, anchor)
    held = add(wrist, rotate(turn, vec_at(row, 0, 1)))
    gap = sub(add(anchor_place, rotate(anchor_turn, vec_at(row, 0, 4))), held)
    two_bone_ik(parents, local, end, along(wrist, gap, row[0, 0]), turn)


@kernel(internal=True)
def _take_step(parents: I32, spans: I32, keys: F64, masks: F64, whole_row: F64, local: F64) -> None:
    step, first, second, row = (
        whole_row[0, 1],
        int(whole_row[0, 2]),
        int(whole_row[0, 3]),
        whole_row[:, _NUMBERS:],
    )
    if step == _BLEND:
        seconds, weight, steady = row[0, 0], row[0, 1], int(row[0, 2])
        before = joint_rotation(parents, local, steady)
        blend(spans[first], keys, seconds, weight, masks[second], local)
        if steady >= 0:
            own = turn_in_clip(parents, spans[first], keys, seconds, steady)
            _steady(parents, local, steady, fast_slerp(before, own, weight))
    elif step == _OVERLAY:
        overlay(spans[first], keys, row[0, 0], row[0, 1], masks[second], local)
    elif step == _REACH:
        _reach_point(parents, local, first, second, row)
    elif step == _PLANT:
        plant_foot(parents, local, first, second, row)
    else:
        turn = quat_at(row, 0, 0) if step == _SWING else from_angles(row[0, 0], row[0, 1], row[0, 2])
        for column in range(4, 4 + 2 * first, 2):
            rotate_joint(parents, local, int(row[0, column]), fast_slerp(IDENTITY, turn, row[0, column + 1]))


@kernel
def _pose(
    parents: I32, spans: I32, keys: F64, masks: F64, rows: F64, rest: F64, local: F64, poses: F64
) -> None:
    """`local` is scratch, which each character has in turn."""
    i = 0
    for who in range(len(poses)):
        for joint in range(len(rest)):
            for column in range(10):
                local[joint, column] = rest[joint, column]
        while i < len(rows) and rows[i, 0] == who:
            _take_step(parents, spans, keys, masks, rows[i : i + 1], local)
            i += 1
        compose_into(parents, local, poses[who])

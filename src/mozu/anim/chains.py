"""Kernels that read and move joints in the model's space, working on one local pose (joints, 10)."""

import math

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.kernel import inner, kernel, routine
from mozu.geometry.quaternions import IDENTITY, Quat, about, between, inverse, multiply, rotate
from mozu.geometry.vectors import add, cross, dot, length, sub, unit

TRANSLATION, ROTATION, SCALE = 0, 3, 7  # the first column of each in a local pose
STRAIGHTEST = 0.999  # of a limb's length: a limb that locks straight snaps into place


@inner
def parent_of(parents: I32, joint: int) -> int:
    """As 64 bits, or whatever it is passed to would be compiled a second time."""
    return parents[joint] + 0


@inner
def vec_at(table: F64, row: int, column: int) -> Vec:
    return (table[row, column], table[row, column + 1], table[row, column + 2])


@inner
def quat_at(table: F64, row: int, column: int) -> Quat:
    return (table[row, column], table[row, column + 1], table[row, column + 2], table[row, column + 3])


@inner
def set_rotation(local: F64, joint: int, rotation: Quat) -> None:
    for i in range(4):
        local[joint, ROTATION + i] = rotation[i]


@routine
def frame_of(parents: I32, local: F64, joint: int) -> tuple[Vec, Quat]:
    """A joint's place and turn in the model's space; the model's own for joint -1."""
    x, y, z = 0.0, 0.0, 0.0
    turn = IDENTITY
    while joint >= 0:
        rotation, scale = quat_at(local, joint, ROTATION), vec_at(local, joint, SCALE)
        turned = rotate(rotation, (x * scale[0], y * scale[1], z * scale[2]))
        x, y, z = add(vec_at(local, joint, TRANSLATION), turned)
        turn = multiply(rotation, turn)
        joint = parent_of(parents, joint)
    return (x, y, z), turn


@routine
def face(parents: I32, local: F64, joint: int, turn: Quat) -> None:
    """Gives a joint this turn in the model's space."""
    above = frame_of(parents, local, parent_of(parents, joint))[1]
    set_rotation(local, joint, multiply(inverse(above), turn))


@routine
def swing(parents: I32, local: F64, joint: int, turn: Quat) -> None:
    """Turns a joint further, about the model's axes."""
    face(parents, local, joint, multiply(turn, frame_of(parents, local, joint)[1]))


@routine
def reach(parents: I32, local: F64, end: int, target: Vec, turn: Quat) -> None:
    """Puts a wrist or an ankle at `target`, or as near as it can, and gives it `turn`.

    The elbow or knee only opens or closes in the plane that it is bent in, so it stays a hinge.
    """
    middle = parent_of(parents, end)
    top = parent_of(parents, middle)
    root = frame_of(parents, local, top)[0]
    hinge, hinge_turn = frame_of(parents, local, middle)
    upper, lower = sub(hinge, root), sub(frame_of(parents, local, end)[0], hinge)
    a, b = length(upper), length(lower)
    if a * b > 0.0:
        span = min(length(sub(target, root)), (a + b) * STRAIGHTEST)
        wanted = math.acos(max((span * span - a * a - b * b) / (2.0 * a * b), -1.0))
        axis = cross(upper, lower)
        bent = math.atan2(length(axis), dot(upper, lower))
        axis = unit(axis) if bent > 1e-6 else rotate(hinge_turn, (-1.0, 0.0, 0.0))
        closing = about(axis, wanted - bent)
        swing(parents, local, middle, closing)
        swing(parents, local, top, between(add(upper, rotate(closing, lower)), sub(target, root)))
    face(parents, local, end, turn)


@kernel
def compose(parents: I32, local: F64) -> F64:
    """Local poses (characters, joints, 10) to poses (characters, joints, 4, 4)."""
    poses = np.zeros((local.shape[0], len(parents), 4, 4))
    for who in range(len(local)):
        own, pose = local[who], poses[who]
        for joint in range(len(parents)):
            rotation, scale = quat_at(own, joint, ROTATION), vec_at(own, joint, SCALE)
            columns = (
                rotate(rotation, (scale[0], 0.0, 0.0)),
                rotate(rotation, (0.0, scale[1], 0.0)),
                rotate(rotation, (0.0, 0.0, scale[2])),
                vec_at(own, joint, TRANSLATION),
            )
            parent = parents[joint]
            for i in range(3):
                for k in range(4):
                    column = columns[k]
                    pose[joint, i, k] = column[i] if parent < 0 else dot(vec_at(pose[parent], i, 0), column)
                if parent >= 0:
                    pose[joint, i, 3] += pose[parent, i, 3]
            pose[joint, 3, 3] = 1.0
    return poses

"""Kernels that read and move joints in the model's space, working on one local pose (joints, 10)."""

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import acos, atan2
from mozu.geometry.quaternions import IDENTITY, Quat, about, between, inverse, multiply, rotate
from mozu.geometry.vectors import add, cross, dot, length, scale, sub, unit

TRANSLATION, ROTATION, SCALE = 0, 3, 7  # the first column of each in a local pose
_AXES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
STRAIGHTEST = 0.999  # of a limb's length: a limb that locks straight snaps into place


@kernel(inline=True)
def parent_of(parents: I32, joint: int) -> int:
    """As 64 bits, or whatever it is passed to would be compiled a second time."""
    return parents[joint] + 0


@kernel(inline=True)
def vec_at(table: F64, row: int, column: int) -> Vec:
    return (table[row, column], table[row, column + 1], table[row, column + 2])


@kernel(inline=True)
def quat_at(table: F64, row: int, column: int) -> Quat:
    return (table[row, column], table[row, column + 1], table[row, column + 2], table[row, column + 3])


@kernel(inline=True)
def set_rotation(local: F64, joint: int, rotation: Quat) -> None:
    for i in range(4):
        local[joint, ROTATION + i] = rotation[i]


@kernel(internal=True)
def joint_transform(parents: I32, local: F64, joint: int) -> tuple[Vec, Quat]:
    """A joint's place and turn in the model's space; the model's own for joint -1."""
    x, y, z = 0.0, 0.0, 0.0
    turn = IDENTITY
    while joint >= 0:
        rotation, size = quat_at(local, joint, ROTATION), vec_at(local, joint, SCALE)
        turned = rotate(rotation, (x * size[0], y * size[1], z * size[2]))
        x, y, z = add(vec_at(local, joint, TRANSLATION), turned)
        turn = multiply(rotation, turn)
        joint = parent_of(parents, joint)
    return (x, y, z), turn


@kernel(internal=True)
def joint_rotation(parents: I32, local: F64, joint: int) -> Quat:
    """The second half of `joint_transform`."""
    turn = IDENTITY
    while joint >= 0:
        turn, joint = multiply(quat_at(local, joint, ROTATION), turn), parent_of(parents, joint)
    return turn


@kernel(internal=True)
def set_model_rotation(parents: I32, local: F64, joint: int, turn: Quat) -> None:
    """Gives a joint this turn in the model's space."""
    set_rotation(
        local, joint, multiply(inverse(joint_rotation(parents, local, parent_of(parents, joint))), turn)
    )


@kernel(internal=True)
def rotate_joint(parents: I32, local: F64, joint: int, turn: Quat) -> None:
    """Turns a joint further, about the model's axes."""
    above = joint_rotation(parents, local, parent_of(parents, joint))
    x, y, z = rotate(inverse(above), (turn[0], turn[1], turn[2]))
    set_rotation(local, joint, multiply((x, y, z, turn[3]), quat_at(local, joint, ROTATION)))


@kernel(internal=True)
def two_bone_ik(parents: I32, local: F64, end: int, target: Vec, turn: Quat) -> None:
    """Puts a wrist or an ankle at `target`, or as near as it can, and gives it `turn`.

    The elbow or knee only opens or closes in the plane that it is bent in, so it stays a hinge.
    """
    middle = parent_of(parents, end)
    top = parent_of(parents, middle)
    root = joint_transform(parents, local, top)[0]
    hinge, hinge_turn = joint_transform(parents, local, middle)
    upper, lower = sub(hinge, root), sub(joint_transform(parents, local, end)[0], hinge)
    a, b = length(upper), length(lower)
    if a * b > 0.0:
        span = min(length(sub(target, root)), (a + b) * STRAIGHTEST)
        wanted = acos(max((span * span - a * a - b * b) / (2.0 * a * b), -1.0))
        axis = cross(upper, lower)
        bent = atan2(length(axis), dot(upper, lower))
        axis = unit(axis) if bent > 1e-6 else rotate(hinge_turn, (-1.0, 0.0, 0.0))
        closing = about(axis, wanted - bent)
        rotate_joint(parents, local, middle, closing)
        rotate_joint(parents, local, top, between(add(upper, rotate(closing, lower)), sub(target, root)))
    set_model_rotation(parents, local, end, turn)


@kernel(inline=True)
def _columns(local: F64, joint: int) -> tuple[Vec, Vec, Vec]:
    (x, y, z, w), (wide, deep, tall) = quat_at(local, joint, ROTATION), vec_at(local, joint, SCALE)
    return (
        scale((0.5 - y * y - z * z, x * y + w * z, x * z - w * y), 2.0 * wide),
        scale((x * y - w * z, 0.5 - x * x - z * z, y * z + w * x), 2.0 * deep),
        scale((x * z + w * y, y * z - w * x, 0.5 - x * x - y * y), 2.0 * tall),
    )


@kernel(internal=True)
def compose_into(parents: I32, local: F64, pose: F64) -> None:
    """One local pose (joints, 10) to its pose, with each matrix as a row: (joints, 16)."""
    for joint in range(len(parents)):
        (right, ahead, up), place = _columns(local, joint), vec_at(local, joint, TRANSLATION)
        parent = parent_of(parents, joint)
        for i in range(3):
            above, shift = _AXES[i], 0.0
            if parent >= 0:
                above, shift = vec_at(pose, parent, 4 * i), pose[parent, 4 * i + 3]
            pose[joint, 4 * i], pose[joint, 4 * i + 1] = dot(above, right), dot(above, ahead)
            pose[joint, 4 * i + 2], pose[joint, 4 * i + 3] = dot(above, up), dot(above, place) + shift
            pose[joint, 12 + i] = 0.0
        pose[joint, 15] = 1.0


def compose(parents: I32, local: F64) -> F64:
    """A local pose (joints, 10) to a pose (joints, 4, 4)."""
    pose = np.empty((len(parents), 16))
    _compose(parents, local, pose)
    return pose.reshape(-1, 4, 4)


@kernel
def _compose(parents: I32, local: F64, pose: F64) -> None:
    compose_into(parents, local, pose)

"""The kernel that moves a posed foot onto a footprint, keeping its roll from heel to toe."""

import math

from mozu.anim.kinematics import (
    ROTATION,
    STRAIGHTEST,
    TRANSLATION,
    joint_transform,
    parent_of,
    quat_at,
    rotate_joint,
    set_rotation,
    two_bone_ik,
    vec_at,
)
from mozu.anim.sampling import fast_slerp, smoothstep
from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import acos, atan2, cos, sin, tanh
from mozu.geometry.quaternions import IDENTITY, Quat, about, between, inverse, multiply, rotate, slerp
from mozu.geometry.vectors import UP, add, along, length, sub

MAX_ANKLE = math.radians(70.0)
MAX_SINK = 0.08  # metres that the hips give, ever more grudgingly, so that a foot can reach its print
_LEVEL = 0.99999  # the upward part of the normal of a floor that is worth no tilt
_TOE_CLEARANCE = 0.02  # metres, for a step that its clip was not expecting


@kernel(inline=True)
def _print_in_model(row: F64) -> tuple[Vec, Quat, float]:
    """Its place and turn, and the share that is kept of the clip's lift."""
    facing, swing = math.radians(row[0, 1]), row[0, 2]
    (x, y, z), (nx, ny, nz) = vec_at(row, 0, 3), vec_at(row, 0, 7)
    sine, cosine = sin(facing), cos(facing)
    air = clearance = 0.0
    if swing < 1.0:
        from_floor = 0.5 - abs(swing - 0.5)
        air, clearance = smoothstep(from_floor / 0.25), _TOE_CLEARANCE * min(from_floor / 0.08, 1.0)
    half = (math.radians(row[0, 6]) - facing) / 2
    turn = 0.0, 0.0, sin(half), cos(half)
    if nz < _LEVEL:
        turn = multiply(between(UP, (nx * cosine + ny * sine, ny * cosine - nx * sine, nz)), turn)
    return (x * cosine + y * sine, y * cosine - x * sine, z + clearance), turn, air


@kernel(inline=True)
def _footprint(ankle: Vec, turn: Quat, heel: Vec, ball: Vec) -> tuple[Vec, float]:
    """Where a foot would lie if it rolled flat: the sole under its ankle, and its heading in radians.

    It rolls on `heel` with the toes up, else on `ball`; both are from the ankle, in the foot's space.
    """
    right = rotate(turn, (1.0, 0.0, 0.0))
    heading = atan2(right[1], right[0])
    pivot = heel if rotate(turn, (0.0, 1.0, 0.0))[2] > 0.0 else ball
    flat = rotate(about((0.0, 0.0, 1.0), heading), (pivot[0], pivot[1], pivot[2] - heel[2]))
    return sub(add(ankle, rotate(turn, pivot)), flat), heading


@kernel(inline=True)
def _softened(hip: Vec, target: Vec, leg: float, air: float) -> Vec:
    """A foot in the air hangs back a little, for a knee that is nearly straight moves with a snap."""
    distance, easy, spare = length(sub(target, hip)), 0.93 * leg, 0.055 * leg
    if distance <= easy:
        return target
    softer = easy + spare * tanh((distance - easy) / spare)
    return along(target, sub(hip, target), (1.0 - softer / distance) * air)


@kernel(internal=True)
def plant_foot(parents: I32, local: F64, foot: int, other: int, row: F64) -> None:
    """`row` is (1, 16): weight, the model's heading, swing; a print's offset, heading, normal; heel, ball.

    The print is along the world's axes. Its swing is how far the foot is through a step, or 1 if it stands.
    """
    weight, (place, print_turn, air) = row[0, 0], _print_in_model(row)
    ankle, turn = joint_transform(parents, local, foot)
    sole, heading = _footprint(ankle, turn, vec_at(row, 0, 10), vec_at(row, 0, 13))
    change = multiply(print_turn, inverse(about((0.0, 0.0, 1.0), heading)))
    change = change if weight == 1.0 and change[3] >= 0.0 else fast_slerp(IDENTITY, change, weight)
    wanted = add(place, (0.0, 0.0, max(sole[2], 0.0) * air))
    target = add(along(sole, sub(wanted, sole), weight), rotate(change, sub(ankle, sole)))

    shin = parent_of(parents, foot)
    thigh = parent_of(parents, shin)
    leg = length(vec_at(local, foot, TRANSLATION)) + length(vec_at(local, shin, TRANSLATION))
    x, y, z = sub(joint_transform(parents, local, thigh)[0], target)
    sink = z - math.sqrt(max((leg * STRAIGHTEST) ** 2 - x * x - y * y, 0.0))
    if sink > 0.0:
        other_ankle, other_turn = joint_transform(parents, local, other)
        local[parents[thigh], TRANSLATION + 2] -= MAX_SINK * tanh(sink / MAX_SINK) * (1.0 - air)
        two_bone_ik(parents, local, other, other_ankle, other_turn)
    knee_follows = slerp(IDENTITY, (0.0, 0.0, change[2], change[3]), 0.7)
    rotate_joint(parents, local, thigh, knee_follows)
    target = _softened(joint_transform(parents, local, thigh)[0], target, leg, air)
    two_bone_ik(parents, local, foot, target, multiply(change, turn))
    ankle_turn = quat_at(local, foot, ROTATION)
    bent = 2.0 * acos(min(abs(ankle_turn[3]), 1.0))
    if bent > MAX_ANKLE:
        set_rotation(local, foot, slerp(IDENTITY, ankle_turn, MAX_ANKLE / bent))

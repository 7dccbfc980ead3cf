"""Skin weights as functions of place. Down each chain of bones, every joint takes over smoothly.

Weights are worked out for the right side; `to_both_sides` hands the left half its own bones.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from forge.modelling.paint import ramp
from forge.people.fields import capsule, column, cord
from forge.people.skeleton import FINGER_POINTS, FINGERS, HAND_AXES, INDEX, REST, from_hand, unit
from mozu.core.arrays import F32, U8
from mozu.formats.model import Mesh

Weights = dict[str, F32]
Skin = Callable[[F32], Weights]  # for (3, n) points

_ARMPIT = (0.2, 0.0, 1.3)


def rigid(bone: str) -> Skin:
    return lambda points: {bone: np.ones(points.shape[1], np.float32)}


def _past(points: F32, place: ArrayLike, way: ArrayLike, reach: float) -> F32:
    """Goes from 0 to 1 across a plane, within `reach` of it."""
    return ramp(unit(np.array(way, float)) @ (points - column(place)), -reach, reach)


def _hand_over(weights: Weights, parent: str, child: str, share: F32) -> None:
    weights[child] = weights[parent] * share
    weights[parent] = weights[parent] - weights[child]


def trunk(points: F32) -> Weights:
    """For what is worn on the torso, and ignores the limbs."""
    weights = rigid("hips")(points)
    _hand_over(weights, "hips", "spine", ramp(points[2], 1.02, 1.14))
    _hand_over(weights, "spine", "chest", ramp(points[2], 1.1, 1.3))
    return weights


def neck(points: F32) -> Weights:
    weights = rigid("chest")(points)
    _hand_over(weights, "chest", "neck", _past(points, (0, -0.02, 1.495), (0, 0.3, 1), 0.035))
    _hand_over(weights, "neck", "head", _past(points, (0, 0, 1.54), (0, 0.55, 1), 0.03))
    return weights


def body(points: F32) -> Weights:
    weights = trunk(points)
    _add_leg(weights, points)
    _add_arm(weights, points)
    return weights


def _add_leg(weights: Weights, points: F32) -> None:
    x, y, z = points
    # The seat stretches over a wider band than the groin folds in.
    seat = ramp(y, 0.03, -0.08)
    groin = _past(points, (0.092, 0, 0.915), (0.3, 0.1, -0.95), 0.075)
    share = groin + (ramp(z, 1.0, 0.76) - groin) * seat
    off_the_crotch = ramp(x + 0.6 * np.maximum(0.79 - z, 0), 0.0, 0.08)
    _hand_over(weights, "hips", "thigh_r", share * off_the_crotch)
    _hand_over(weights, "thigh_r", "shin_r", ramp(z, 0.575, 0.445))
    _hand_over(weights, "shin_r", "foot_r", _past(points, (0, -0.02, 0.115), (0, 0.45, -1), 0.04))
    _hand_over(weights, "foot_r", "toe_r", ramp(y, 0.095, 0.145))


def _add_arm(weights: Weights, points: F32) -> None:
    shoulder, elbow, wrist = (REST[f"{bone}_r"] for bone in ("upper_arm", "forearm", "hand"))
    clear_of_ribs = _past(points, _ARMPIT, (0.9, 0, 0.44), 0.035)
    arm = clear_of_ribs * _past(points, shoulder, (0.92, 0, -0.4), 0.06)
    collar_bone = np.maximum(ramp(points[0], 0.07, 0.19) * ramp(points[2], 1.28, 1.42), arm)
    for bone in ("hips", "spine", "thigh_r"):  # the forearm hangs as low as these
        weights["chest"] = weights["chest"] + weights[bone] * arm
        weights[bone] = weights[bone] * (1 - arm)
    _hand_over(weights, "chest", "shoulder_r", collar_bone)
    _hand_over(weights, "shoulder_r", "upper_arm_r", arm / np.maximum(collar_bone, 1e-6))
    _hand_over(weights, "upper_arm_r", "forearm_r", _past(points, elbow, wrist - shoulder, 0.05))
    _hand_over(weights, "forearm_r", "hand_r", _wrist(points))


def _wrist(points: F32) -> F32:
    return _past(points, from_hand(np.array([-0.008, 0, 0])), HAND_AXES[0], 0.028)


def sleeve(points: F32) -> Weights:
    """For an arm with no body."""
    weights = rigid("upper_arm_r")(points)
    elbow = _past(points, REST["forearm_r"], REST["hand_r"] - REST["upper_arm_r"], 0.05)
    _hand_over(weights, "upper_arm_r", "forearm_r", elbow)
    _hand_over(weights, "forearm_r", "hand_r", _wrist(points))
    return weights


def hand(points: F32) -> Weights:
    weights = rigid("forearm_r")(points)
    _hand_over(weights, "forearm_r", "hand_r", _wrist(points))
    whole = weights["hand_r"]
    for finger, claim in zip(FINGERS, _finger_claims(points), strict=True):
        joints = from_hand(FINGER_POINTS[finger])
        ways = np.diff(joints, axis=0)
        reaches = (0.022, 0.012, 0.009) if finger == "thumb" else (0.014, 0.009, 0.007)
        parent = f"{finger}_1_r"
        weights[parent] = whole * claim * _past(points, joints[0], ways[0], reaches[0])
        weights["hand_r"] = weights["hand_r"] - weights[parent]
        for i in (1, 2):
            child = f"{finger}_{i + 1}_r"
            _hand_over(weights, parent, child, _past(points, joints[i], ways[i - 1] + ways[i], reaches[i]))
            parent = child
    return weights


def _finger_claims(points: F32) -> F32:
    """(fingers, n): how much each point belongs to each finger, and to the bone behind it in the palm."""
    distances = []
    for finger in FINGERS:
        joints = FINGER_POINTS[finger]
        in_palm = capsule(from_hand(joints[0] * (0.2, 0.45, 1)), from_hand(joints[0]), 0.0)
        distances.append(np.minimum(cord(0.0, *from_hand(joints)).distance(points), in_palm.distance(points)))
    softness = 0.001 + 0.005 * ramp(np.min(distances, 0), 0.0115, 0.02)  # sharp between fingers only
    claims = np.exp((np.min(distances, 0) - distances) / softness)
    return claims / claims.sum(0)


def strongest_four(skin: Skin, positions: F32) -> tuple[U8, F32]:
    """(n, 4) joints and weights for (3, n) points on either side, naming the right side's bones."""
    table = np.zeros((positions.shape[1], len(INDEX)), np.float32)
    for bone, weight in skin(np.stack([np.abs(positions[0]), *positions[1:]])).items():
        table[:, INDEX[bone]] = np.where(weight > 0.01, weight, 0)
    joints = np.argsort(-table, axis=1, kind="stable")[:, :4]
    weights = np.take_along_axis(table, joints, 1)
    return joints.astype(np.uint8), weights / weights.sum(1, keepdims=True)


def to_both_sides(mesh: Mesh) -> None:
    assert mesh.joints is not None
    twins = np.array([INDEX[bone[:-1] + "l" if bone.endswith("_r") else bone] for bone in INDEX], np.uint8)
    left = mesh.positions[:, 0] < 0
    mesh.joints[left] = twins[mesh.joints[left]]

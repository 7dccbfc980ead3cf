"""One beat of a bird's wings, as so many shapes made from its model with the wings spread."""

import numpy as np

from mozu.core.arrays import F32
from mozu.formats.model import Mesh

MOMENTS = 32
GLIDING = 0.21  # the share of a beat at which the wings are held, a little above level

_SHOULDER, _WRIST = 0.06, 0.45  # as shares of the way to the wing's tip
_ARM_SWING, _ARM_LIFT = 0.72, 0.14  # radians
_HAND_SWING, _HAND_LAG = 0.5, 1.15
_SWEEP = 0.55  # how far back the hand is drawn on the upstroke, for its length
_BOB = 0.022  # metres


def wing_beat(mesh: Mesh) -> F32:
    """(MOMENTS, vertices, 2, 3): places and normals. It begins with the wings at their highest."""
    phase = np.arange(MOMENTS)[:, None] * 2 * np.pi / MOMENTS
    x, y, z = mesh.positions.T
    side, span = np.sign(x), np.abs(x).max()
    hand = np.maximum(np.abs(x) - _WRIST * span, 0.0)
    arm = np.maximum(np.abs(x) - _SHOULDER * span, 0.0) - hand
    arm_angle = _ARM_LIFT + _ARM_SWING * np.cos(phase)
    hand_angle = arm_angle - 0.15 + _HAND_SWING * np.cos(phase - _HAND_LAG)
    folded = np.maximum(-np.sin(phase), 0.0) * _SWEEP
    outward = np.abs(x) + arm * (np.cos(arm_angle) - 1) + hand * (np.cos(hand_angle) * (1 - folded / 2) - 1)
    upward = z + arm * np.sin(arm_angle) + hand * np.sin(hand_angle) - _BOB * np.cos(phase)
    places = np.stack([side * outward, y - hand * folded, upward], axis=-1)

    roll = side * np.where(hand > 0, hand_angle, arm_angle * (arm > 0))
    across, along, up = np.broadcast_arrays(*mesh.normals.T, roll)[:3]
    normals = np.stack(
        [across * np.cos(roll) - up * np.sin(roll), along, across * np.sin(roll) + up * np.cos(roll)], axis=-1
    )
    return np.stack([places, normals], axis=2).astype(np.float32)

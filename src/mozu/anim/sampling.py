"""Kernels that sample clips' sparse keys and blend them into a local pose.

`spans` is one clip's (joints, 3, 3): for each translation, rotation and scale, its first key, how
many it has, and whether it steps. A translation or scale that no clip changes has none.
`keys` is (keys, 5): a time in seconds, then four values.
"""

import numpy as np

from mozu.anim.kinematics import ROTATION, SCALE, TRANSLATION, parent_of, quat_at, set_rotation
from mozu.core.arrays import F64, I32
from mozu.core.jit.kernel import jitable, kernel
from mozu.geometry.quaternions import IDENTITY, Quat, inverse, multiply, slerp

_NEAR = 0.96  # the cosine of half the angle between them: 32 degrees
_TERMS = 5  # the next would be under a part in ten thousand million

CHANNELS = ("translation", "rotation", "scale")
_MOVES, _TURNS, _GROWS = range(3)
_LINEAR = (_MOVES, TRANSLATION), (_GROWS, SCALE)  # each channel, and its first column in a local pose


@jitable
def smoothstep(share: float) -> float:
    """From 0 to 1, starting and ending gently."""
    return 0.0 if share <= 0.0 else 1.0 if share >= 1.0 else share * share * (3.0 - 2.0 * share)


@kernel(inline=True)
def _weight(share: float, below_one: float) -> float:
    """sin(share * arc) / sin(arc), by its series in cos(arc) - 1."""
    total = 1.0
    for n in range(_TERMS, 0, -1):
        total = 1.0 + (share * share - n * n) * (below_one * (1.0 / (n * (2 * n + 1)))) * total
    return share * total


@kernel(internal=True)
def _far(a: Quat, b: Quat, share: float) -> Quat:
    return slerp(a, b, share)


@kernel(inline=True)
def fast_slerp(a: Quat, b: Quat, share: float) -> Quat:
    """Both must be of unit length."""
    cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    if abs(cosine) < _NEAR:
        return _far(a, b, share)
    of_a, of_b = _weight(1.0 - share, abs(cosine) - 1.0), _weight(share, abs(cosine) - 1.0)
    of_b = -of_b if cosine < 0.0 else of_b
    return (
        a[0] * of_a + b[0] * of_b,
        a[1] * of_a + b[1] * of_b,
        a[2] * of_a + b[2] * of_b,
        a[3] * of_a + b[3] * of_b,
    )


@kernel(inline=True)
def _sample(spans: I32, keys: F64, joint: int, channel: int, seconds: float) -> Quat:
    """Before its first key and after its last, a track holds still."""
    low = spans[joint, channel, 0] + 0  # as 64 bits, like `high`
    high = low + spans[joint, channel, 1] - 1
    if low == high or seconds >= keys[high, 0]:
        return quat_at(keys, high, 1)
    left = high - low
    while left > 1:  # with no branch to guess wrong
        low += (left >> 1) * (keys[np.uint64(low + (left >> 1)), 0] <= seconds)
        left -= left >> 1
    high = low + 1
    a, b = quat_at(keys, low, 1), quat_at(keys, high, 1)
    if spans[joint, channel, 2] or seconds <= keys[low, 0]:
        return a
    share = (seconds - keys[low, 0]) / (keys[high, 0] - keys[low, 0])
    if channel == _TURNS:
        return fast_slerp(a, b, share)
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share, 0.0)


@kernel(internal=True)
def blend(spans: I32, keys: F64, seconds: float, weight: float, mask: F64, local: F64) -> None:
    """Takes the pose `weight` of the way to the clip's."""
    for joint in range(len(local)):
        share = weight * mask[joint]
        if share <= 0.0:
            continue
        turn, now = _sample(spans, keys, joint, _TURNS, seconds), quat_at(local, joint, ROTATION)
        set_rotation(local, joint, turn if share == 1.0 or now == turn else fast_slerp(now, turn, share))
        for channel, first in _LINEAR:
            if spans[joint, channel, 1]:
                value = _sample(spans, keys, joint, channel, seconds)
                for i in range(3):
                    local[joint, first + i] += (value[i] - local[joint, first + i]) * share


@kernel(internal=True)
def overlay(spans: I32, keys: F64, seconds: float, weight: float, mask: F64, local: F64) -> None:
    """Adds how far the clip has come from its own first frame."""
    for joint in range(len(local)):
        share = weight * mask[joint]
        for channel in range(3):
            if share == 0.0 or spans[joint, channel, 1] <= 1:
                continue
            start = quat_at(keys, spans[joint, channel, 0], 1)
            value = _sample(spans, keys, joint, channel, seconds)
            if channel == _TURNS:
                change = fast_slerp(IDENTITY, multiply(inverse(start), value), share)
                set_rotation(local, joint, multiply(quat_at(local, joint, ROTATION), change))
            else:
                first = TRANSLATION if channel == _MOVES else SCALE
                for i in range(3):
                    local[joint, first + i] += (value[i] - start[i]) * share


@kernel(internal=True)
def turn_in_clip(parents: I32, spans: I32, keys: F64, seconds: float, joint: int) -> Quat:
    """A joint's turn in the model's space, as the clip alone would have it."""
    turn = IDENTITY
    while joint >= 0:
        turn = multiply(_sample(spans, keys, joint, _TURNS, seconds), turn)
        joint = parent_of(parents, joint)
    return turn

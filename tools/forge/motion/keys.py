"""Reduces a motion sampled at every frame to the few keys that draw the same curve."""

import numpy as np

from mozu.anim.kinematics import ROTATION, SCALE, TRANSLATION
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64
from mozu.formats.model import Track

TOLERANCE_METRES = 0.0008
TOLERANCE_DEGREES = 0.25


def sparse_tracks(skeleton: Skeleton, times: F64, frames: F64, fineness: float = 1.0) -> list[Track]:
    """`frames` is (times, joints, 10) local poses. What never leaves the rest pose gets no track."""
    tracks = []
    for joint, bone in enumerate(skeleton.names):
        own, rest = frames[:, joint], skeleton.local_rest[joint]
        places, turns = own[:, TRANSLATION:ROTATION], _unbroken(own[:, ROTATION:SCALE])
        if np.abs(places - rest[TRANSLATION:ROTATION]).max() > 1e-5:
            kept = _needed(times, places, TOLERANCE_METRES / fineness)
            tracks.append(
                Track(bone, "translation", times[kept].astype(np.float32), places[kept].astype(np.float32))
            )
        if np.abs(turns @ rest[ROTATION:SCALE]).min() < 1 - 1e-9:
            kept = _needed(times, turns, np.radians(TOLERANCE_DEGREES / fineness) / 2)
            tracks.append(
                Track(bone, "rotation", times[kept].astype(np.float32), turns[kept].astype(np.float32))
            )
    return tracks


def _unbroken(turns: F64) -> F64:
    """Each quaternion with the sign that is nearer to the one before."""
    flips = np.where((turns[1:] * turns[:-1]).sum(1) < 0, -1.0, 1.0)
    return turns * np.cumprod([1.0, *flips])[:, None]


def _needed(times: F64, values: F64, tolerance: float) -> list[int]:
    """Splits at the frame that strays furthest from a straight blend, until none strays."""
    if np.linalg.norm(values - values[0], axis=1).max() <= tolerance:
        return [0]
    kept, spans = {0, len(times) - 1}, [(0, len(times) - 1)]
    while spans:
        first, last = spans.pop()
        share = (times[first:last, None] - times[first]) / (times[last] - times[first])
        strays = np.linalg.norm(
            values[first] * (1 - share) + values[last] * share - values[first:last], axis=1
        )
        if strays.max() > tolerance:
            worst = first + int(strays.argmax())
            kept.add(worst)
            spans += [(first, worst), (worst, last)]
    return sorted(kept)

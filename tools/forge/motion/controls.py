"""What an animator sets on a soldier, and clips keyed or computed from that.

Lengths are metres. Turns are degrees of heading (left), pitch (up or back) and roll (right side down).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from forge.motion.curves import Curve, Keys

Numbers = Any  # one number, or a tuple or an array of them


@dataclass(frozen=True)
class Controls:
    hips: Numbers = (0.0, 0.0, 0.96)
    pelvis: Numbers = (0.0, 0.0, 0.0)
    spin: Numbers = 0.0  # of the pelvis about its own upright, which rolls a lying body over
    back: Numbers = (0.0, 0.0, 0.0)  # the chest's turn from the pelvis
    neck: Numbers = (0.0, 0.0, 0.0)  # the neck's turn from the chest
    head: Numbers = (0.0, 0.0, 0.0)  # the head's turn from the chest

    foot_l: Numbers = (-0.12, 0.0, 0.0)  # the footprint under the ankle, and the lift above it
    foot_r: Numbers = (0.12, 0.0, 0.0)
    sole_l: Numbers = (0.0, 0.0)  # heading, and pitch: on the heel if positive, else on the ball
    sole_r: Numbers = (0.0, 0.0)
    knee_l: Numbers = 0.0  # swivelled outward
    knee_r: Numbers = 0.0
    slack_l: Numbers = 0.0  # 1 where the foot hangs from the shin instead
    slack_r: Numbers = 0.0

    anchor: Numbers = (0.0, -0.248, 0.02)  # the point of the weapon that is placed: a rifle's butt
    butt: Numbers = (0.0, 0.0, 0.0)  # where that goes; it moves with the chest, and is given as if at rest
    rifle: Numbers = (0.0, 0.0, 0.0)  # its turn in the model's space
    slung: Numbers = 0.0  # 1 where it hangs on the back
    strap: Numbers = 0.0  # metres by which it is drawn closer to the back
    tipped: Numbers = 0.0  # degrees that it has swung forward in the fist, as a club does
    support: Numbers = (0.0, 0.315, 0.07)  # the left fist, in the rifle's space
    clasp: Numbers = (0.0, 0.0, 0.0)  # that fist's turn from its hold on the handguard

    shoulder_l: Numbers = (0.0, 0.0)  # forward and up
    shoulder_r: Numbers = (0.0, 0.0)
    elbow_l: Numbers = (-0.5, -0.3, -1.0)  # where it points, in the chest's space
    elbow_r: Numbers = (0.5, -0.3, -1.0)
    free_l: Numbers = 0.0  # 1 where the hand has left the rifle for `hand_l`
    free_r: Numbers = 0.0
    hand_l: Numbers = (-0.28, 0.1, 0.92)  # the wrist; it moves with the chest, and is given as if at rest
    hand_r: Numbers = (0.28, 0.1, 0.92)
    wrist_l: Numbers = (0.0, 0.0)  # a free hand's roll (thumb inward) and bend (palmward)
    wrist_r: Numbers = (0.0, 0.0)
    fist_l: Numbers = 0.8  # 0 relaxed, 1 round a grip; below 0 it opens flat
    fist_r: Numbers = 1.0
    index_l: Numbers = 0.0  # 1 where it points
    index_r: Numbers = 1.0
    thumb_l: Numbers = 0.0  # 1 where it sticks out
    thumb_r: Numbers = 0.0

    def of(self, side: str, *names: str) -> list[Numbers]:
        return [getattr(self, f"{name}_{side}") for name in names]

    def but(self, **changes: Numbers) -> "Controls":
        return replace(self, **changes)

    def plus(self, **changes: Numbers) -> "Controls":
        return replace(self, **{name: np.add(getattr(self, name), by) for name, by in changes.items()})


Motion = Callable[[float], Controls]  # from seconds


def keyed(start: Controls, back_by: float | None = None, **channels: Keys) -> Motion:
    """Each named control goes from `start` through its own keys, and home again by `back_by` if given."""
    ends: Iterable[float] = (0.0,) if back_by is None else (0.0, back_by)
    curves = {
        name: Curve({**dict.fromkeys(ends, getattr(start, name)), **keys}) for name, keys in channels.items()
    }
    return lambda seconds: start.but(**{name: curve(seconds) for name, curve in curves.items()})


def nudged(start: Controls, back_by: float | None = None, **channels: Keys) -> Motion:
    """Like `keyed`, with keys that are differences from `start`."""
    absolute = {
        name: {time: np.add(getattr(start, name), by) for time, by in keys.items()}
        for name, keys in channels.items()
    }
    return keyed(start, back_by, **absolute)

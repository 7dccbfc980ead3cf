"""The acts that all weapons share: standing, walking, sprinting, panting, being drawn and put aside."""

import numpy as np

from forge.handling.acts import STILL, Act, Bearing, Pose
from forge.motion.curves import Curve
from mozu.core.arrays import F64

ACROSS_THE_CHEST: Pose = (-0.01, 0.05, 0.0, 35, 0, -20)
_STOWED: Pose = (0.05, -0.1, -0.24, 22, -42, -28)


def loop(name: str, seconds: float, mean: Pose, *waves: tuple[int, Pose, Pose]) -> Act:
    """Made of waves: how many cycles it holds of each, and that wave's sine and cosine parts."""

    def sway(time: float) -> F64:
        phase = 2 * np.pi * time / seconds
        swings = (
            np.sin(n * phase) * np.array(sine) + np.cos(n * phase) * np.array(cosine)
            for n, sine, cosine in waves
        )
        return sum(swings, np.array(mean, float))

    return Act(name, seconds, sway, is_rigid=True)


def _idle() -> Act:
    drift = (1, (0.0012, 0, 0, 0.16, 0, 0.3), STILL)
    breath = (2, (0, 0.0008, 0.0013, 0, 0.14, 0), STILL)
    return loop("idle", 7.0, STILL, drift, breath)


def _exhausted() -> Act:
    """The weapon sags, and heaves with each breath."""
    waver = (1, (0.003, 0, 0, 0.7, 0, 1.2), STILL)
    breath = (2, (0, 0.004, 0.0065, 0, 0.5, 0), (0, 0, 0, 0, -0.9, 0.5))
    catch = (4, (0, 0, 0.0012, 0, 0.2, 0), STILL)
    return loop("exhausted", 2.2, (0.002, -0.006, -0.012, 4.0, -4.5, -7.0), waver, breath, catch)


def _walk() -> Act:
    """Two steps, added to the standing pose. The muzzle trails the hands by a quarter of a step."""
    stride = (1, (0.0055, 0, 0, 0, 0, 0.9), (0, 0.002, 0, 0.45, 0, 0))
    step = (2, (0, 0.001, 0, 0, -0.32, 0), (0, 0, 0.003, 0, 0, 0))
    return loop("walk", 0.7, STILL, stride, step)


def _sprint(mean: Pose) -> Act:
    stride = (1, (0.024, 0.008, 0, -3.0, 0, 2.5), (0, 0.008, 0.003, 2.2, 0, 0))
    step = (2, (0, 0, 0, 0, -1.5, 0), (0, 0, 0.009, 0, 0.6, 0))
    return loop("sprint", 0.6, mean, stride, step)


def _draw() -> Act:
    """Up from below the view, a little too far, and settling."""
    keys = {
        0.0: _STOWED,
        0.16: (0.014, -0.03, -0.055, 9, -12, -16),
        0.34: (-0.003, 0.012, 0.006, -0.6, 1.8, 2.5),
        0.47: (0.001, -0.005, -0.002, 0.2, -0.5, -0.8),
        0.6: STILL,
    }
    return Act("draw", 0.6, Curve(keys), is_rigid=True)


def carrying(sprinting: Pose = ACROSS_THE_CHEST) -> list[Act]:
    stow = Act("stow", 0.15, Curve({0.0: STILL, 0.15: _STOWED}), is_rigid=True)
    return [_draw(), stow, _idle(), _walk(), _sprint(sprinting), _exhausted()]


def aim(bearing: Bearing, rear_sight: F64, relief: float) -> Act:
    """Up to where the rear sight is `relief` metres from the eye, dipping and canting on the way."""
    whole = np.array([*((0, relief, 0) - rear_sight), 0, 0, 0]) - bearing.pose
    halfway = whole * (0.68, 0.5, 0.42, 0.6, 0.5, 0.5) + (0, 0, 0, 0, 0, -4)
    return Act("aim", 0.2, Curve({0.0: STILL, 0.1: halfway, 0.2: whole}), is_rigid=True)

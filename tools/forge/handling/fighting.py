"""Firing a gun, and striking with whatever is in the hands."""

import numpy as np
from numpy.typing import ArrayLike

from forge.handling.acts import STILL, Act, Motion, Pose
from forge.motion.curves import Curve

_PULLED: Pose = (0, 0, 0, 0, -12, 0)
TRIGGER = Curve({0.0: STILL, 0.017: _PULLED, 0.1: _PULLED, 0.15: STILL})


def back(metres: float) -> Pose:
    return 0, -metres, 0, 0, 0, 0


def kick(metres: float, rise_deg: float, seconds: float = 0.3) -> dict[float, ArrayLike]:
    """Sharply back and up, then home with a slight overshoot."""
    size = np.array([metres] * 3 + [rise_deg] * 3)
    return {
        0.0: STILL,
        0.033: size * (0.04, -1, 0.08, -0.14, 1, 0.5),
        0.3 * seconds: size * (0, -0.46, 0.04, 0.09, 0.7, -0.25),
        0.6 * seconds: size * (0, 0.08, -0.02, 0, -0.1, 0.08),
        seconds: STILL,
    }


def fire(metres: float, rise_deg: float, bolt_travel: float = 0.0) -> Act:
    """Added to whatever else plays. The bolt is home again before the next round."""
    parts: dict[str, Motion] = {"trigger": TRIGGER}
    if bolt_travel:
        parts["bolt"] = Curve({0.0: STILL, 0.033: back(bolt_travel), 0.067: STILL})
    return Act("fire", 0.3, Curve(kick(metres, rise_deg)), parts, is_rigid=True)


def strike(blow: Pose = (-0.13, 0.2, 0.08, 58, 8, -62)) -> Act:
    """Drawn back, then driven through the middle of the view, where it lands from 0.16 s to 0.28 s."""
    keys = {
        0.0: STILL,
        0.09: (0.035, -0.06, -0.015, -4, 6, 10),
        0.19: blow,
        0.28: np.multiply(blow, (1.12, 0.85, 0.85, 1.08, 1, 1)),
        0.48: np.multiply(blow, (0.08, 0, -0.15, 0.1, -0.2, 0.1)),
        0.6: STILL,
    }
    nod = Curve({0.0: STILL, 0.09: (0, 0, 0, -0.6, 0, 0.4), 0.22: (0, 0, 0, 1.4, -0.5, -1.0), 0.55: STILL})
    return Act("strike", 0.6, Curve(keys), nod=nod)

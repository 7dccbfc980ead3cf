"""The acts that all weapons share: standing, walking, sprinting, panting and being drawn."""

import numpy as np

from forge.handling.acting import STILL, Act, Motion, Pose
from forge.motion.curves import Curve


def _swinging(seconds: float, about: Pose, *waves: tuple[int, Pose, Pose]) -> Motion:
    """A loop made of waves: how many cycles it holds of each, and that wave's sine and cosine parts."""

    def motion(time: float) -> np.ndarray:
        phase = 2 * np.pi * time / seconds
        swings = (
            np.sin(n * phase) * np.array(sine) + np.cos(n * phase) * np.array(cosine)
            for n, sine, cosine in waves
        )
        return sum(swings, np.array(about, float))

    return motion


def idle() -> Act:
    drift = (1, (0.0012, 0, 0, 0.16, 0, 0.3), STILL)
    breath = (2, (0, 0.0008, 0.0013, 0, 0.14, 0), STILL)
    return Act("idle", 7.0, _swinging(7.0, STILL, drift, breath))


def exhausted() -> Act:
    """The weapon sags, and heaves with each breath."""
    sag = (0.004, -0.012, -0.012, 3.0, -4.5, -5.0)
    waver = (1, (0.003, 0, 0, 0.7, 0, 1.2), STILL)
    breath = (2, (0, 0.004, 0.0065, 0, 0.5, 0), (0, 0, 0, 0, -0.9, 0.5))
    catch = (4, (0, 0, 0.0012, 0, 0.2, 0), STILL)
    return Act("exhausted", 2.2, _swinging(2.2, sag, waver, breath, catch))


def walk() -> Act:
    """Two steps. The muzzle trails the hands by a quarter of a step."""
    carried = (0, -0.008, -0.004, 0.4, -0.3, -1.5)
    stride = (1, (0.0055, 0, 0, 0, 0, 0.9), (0, 0.002, 0, 0.45, 0, 0))
    step = (2, (0, 0.001, 0, 0, -0.32, 0), (0, 0, 0.003, 0, 0, 0))
    return Act("walk", 0.8, _swinging(0.8, carried, stride, step), notes={"speed": 3.8})


def sprint(across_the_chest: Pose) -> Act:
    stride = (1, (0.024, 0.008, 0, -3.0, 0, 2.5), (0, 0.008, 0.003, 2.2, 0, 0))
    step = (2, (0, 0, 0, 0, -1.5, 0), (0, 0, 0.009, 0, 0.6, 0))
    return Act("sprint", 0.64, _swinging(0.64, across_the_chest, stride, step), notes={"speed": 6.0})


def draw(seconds: float) -> Act:
    """Up from below the view, a little too far, and settling."""
    keys = {
        0.0: (0.05, -0.1, -0.2, 22, -42, -28),
        0.3: (0.014, -0.03, -0.05, 9, -12, -16),
        0.58: (-0.003, 0.012, 0.006, -0.6, 1.8, 2.5),
        0.78: (0.001, -0.005, -0.002, 0.2, -0.5, -0.8),
        1.0: STILL,
    }
    return Act("draw", seconds, Curve({share * seconds: pose for share, pose in keys.items()}))


def aim(hip: Pose, aimed: Pose) -> Act:
    """It dips and cants on the way up to the eye. The game trues the last frame by the sights."""
    whole = np.subtract(aimed, hip)
    halfway = whole * (0.68, 0.5, 0.42, 0.6, 0.5, 0.5) + (0, 0, 0, 0, 0, -4)
    return Act("aim", 0.2, Curve({0.0: STILL, 0.1: halfway, 0.2: whole}))

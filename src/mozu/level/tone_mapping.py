"""simplepbr's filmic curve from light to the screen's colours, for all that must agree with it."""

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64

_TOE = 0.004


def tone_map(light: ArrayLike) -> F64:
    x = np.maximum(np.asarray(light, np.float64) - _TOE, 0.0)
    return x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06)


def inverse_tone_map(color: ArrayLike) -> F64:
    """The curve never reaches white, and what comes near it blooms, so this stops short."""
    y = np.clip(np.asarray(color, np.float64), 0.0, 0.895)
    a, b, c = 6.2 * (1 - y), 0.5 - 1.7 * y, -0.06 * y
    return (np.sqrt(b * b - 4 * a * c) - b) / (2 * a) + _TOE

"""An animator's curve: smooth through its keys, and never beyond them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from mozu.core.arrays import F64

Keys = Mapping[float, ArrayLike]


class Curve:
    """Keys are numbers or vectors. It eases out of the first and into the last, and holds outside them."""

    def __init__(self, keys: Keys) -> None:
        times = sorted(keys)
        values = [keys[time] for time in times]
        self._start, self._end = times[0], times[-1]
        self._spline = PchipInterpolator(
            [self._start - 1, *times, self._end + 1], np.array([values[0], *values, values[-1]], np.float64)
        )

    def __call__(self, time: float) -> F64:
        return self._spline(min(max(time, self._start), self._end))

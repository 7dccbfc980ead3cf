"""Smoke is puffs, which are rows of one array, so that one kernel can look through them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_PUFFS = 768  # beyond that, those nearest their end give way
SIDES = 6

PUFF = np.dtype(
    [
        ("start", "<f8", (3,)),  # where it wells up
        ("end", "<f8", (3,)),  # and where it comes to stand
        ("walls", "<f8", (SIDES, 4)),  # planes that it keeps in front of: a normal and an offset
        ("radius", "<f8"),  # when it is grown
        ("opacity", "<f8"),  # through its middle
        ("color", "<f8", (3,)),  # sRGB
        ("temper", "<f8"),  # from 0 to 1: all that makes it look unlike the others
        ("born", "<f8"),  # a tick
        ("swelling", "<f8"),  # ticks that it takes to grow
        ("gone", "<f8"),  # a tick
        ("thinning", "<f8"),  # ticks before that in which it fades
    ]
)
Puffs = NDArray[Any]


def no_puffs() -> Puffs:
    return np.zeros(0, PUFF)

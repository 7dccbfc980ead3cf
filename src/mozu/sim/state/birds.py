"""Birds are rows of one array, so that one kernel can fly them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

NOBODY, LURED, SCARED = -1, -2, -3

BIRD = np.dtype(
    [
        ("position", "<f8", (3,)),
        ("velocity", "<f8", (3,)),
        ("home", "<f8", (3,)),  # what it circles when it has nothing better
        ("temper", "<f8"),  # from 0 to 1: all that makes it differ from the others
        ("prey", "<i8"),  # a creature's number, NOBODY, LURED or SCARED
    ]
)
Birds = NDArray[Any]


def no_birds() -> Birds:
    return np.zeros(0, BIRD)

"""`transforms.compose` for what is placed in every frame: much quicker, but for plain numbers only."""

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.quaternions import Quat


def rigid_matrix(place: Vec, turn: Quat) -> F64:
    """(4, 4). The turn must be of unit length."""
    x, y, z, w = turn
    return np.array(
        (
            (1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), place[0]),
            (2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), place[1]),
            (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), place[2]),
            (0.0, 0.0, 0.0, 1.0),
        )
    )

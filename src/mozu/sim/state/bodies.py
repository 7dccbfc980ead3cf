"""Bodies are rows of one array, so that one kernel can move them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import Bools, Vec

RADIUS = 0.35
STANDING_HEIGHT = 1.75
CROUCHED_HEIGHT = 1.2
EYE_BELOW_TOP = 0.13
STEP_HEIGHT = 0.57
STEEPEST_SLOPE = 46.0  # degrees
GRAVITY = 16.0  # m/s²; more than the real one, which feels like floating from inside a screen
QUAKE_GRAVITY = 25.0  # for whoever a trigger_push has thrown, who must land where its mapper meant
QUAKE_HALF_WIDTH = 0.5  # of the box with which Quake's player touches things

BODY = np.dtype(
    [
        ("position", "<f8", (3,)),  # between the feet
        ("velocity", "<f8", (3,)),
        ("wish", "<f8", (3,)),  # the velocity that its owner wants
        ("height", "<f8"),
        ("wished_height", "<f8"),
        ("floor", "<f8"),  # how high the point that it stands on is
        ("eye_lag", "<f8"),  # how far the eye is still behind after a step
        ("landing_speed", "<f8"),  # on the tick that it lands
        ("depth", "<f8"),  # of the water over its feet
        ("bank", "<f8"),  # the height of the edge that it is hauling itself over, or -inf
        ("grips_from", "<i8"),  # the tick before which it takes hold of no ladder
        ("on_ground", "?"),
        ("on_ladder", "?"),
        ("is_swimming", "?"),
        ("is_launched", "?"),  # by a trigger_push, until it lands
        ("is_solid", "?"),  # to other creatures
        ("is_flying", "?"),  # through everything
    ]
)
Bodies = NDArray[Any]


def numbers_where(holds: Bools) -> list[int]:
    return holds.nonzero()[0].tolist()


def no_bodies() -> Bodies:
    return np.zeros(0, BODY)


def with_another(bodies: Bodies, position: Vec) -> Bodies:
    body = np.zeros(1, BODY)
    body["position"], body["floor"], body["is_solid"] = position, position[2], True
    body["bank"] = -np.inf
    body["height"] = body["wished_height"] = STANDING_HEIGHT
    return np.concatenate([bodies, body])

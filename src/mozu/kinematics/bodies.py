"""Bodies are rows of one array, so that one kernel can move them all."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos

RADIUS = 0.35  # of every body; for one of another size, the world is scaled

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


class MoveRules(NamedTuple):
    """How all the bodies of one world move. Metres and seconds."""

    tick: float
    step: float
    walkable: float  # see `least_upright`
    gravity: float
    launched_gravity: float
    terminal_speed: float
    ground_grip: float  # m/s², for starting and for stopping
    air_grip: float
    solid: int  # the kinds of triangle that stop every body
    loose: int  # those that stop whoever minds loose things. A BVH's first part has none.
    shoved: int  # and of these, those that are pushed along


def least_upright(slope: float) -> float:
    """The z of the normal of the steepest floor that is walked on, from its degrees."""
    return cos(math.radians(slope + 0.05))


def new_body(position: Vec, height: float) -> Bodies:
    """(1,)."""
    body = np.zeros(1, BODY)
    body["position"], body["floor"], body["is_solid"] = position, position[2], True
    body["bank"] = -np.inf
    body["height"] = body["wished_height"] = height
    return body

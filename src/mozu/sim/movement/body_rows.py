"""What a tick writes into every body's row, and asks of it, in one call for all."""

import math
from struct import Struct

import numpy as np

from mozu.core.arrays import F64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import cos, sin
from mozu.geometry.vectors import fetch, put, store
from mozu.kinematics.bodies import Bodies

HARD_LANDING = 2.0  # m/s
# A body's number and wished height; then its speed, and its command's heading, forward, right and their size.
wish = Struct("7d").pack


def set_wishes(bodies: Bodies, wishes: list[bytes]) -> None:
    _set_wishes(bodies, np.frombuffer(b"".join(wishes)))


@kernel(keep_gil=True)
def _set_wishes(bodies: Bodies, wishes: F64) -> None:
    """The way is as `Command.stick` has it."""
    for at in range(0, len(wishes), 7):
        body, speed, facing = bodies[int(wishes[at])], wishes[at + 2], math.radians(wishes[at + 3])
        forward, right, size = wishes[at + 4], wishes[at + 5], max(wishes[at + 6], 1.0)
        east, north = 0.0, 0.0
        if forward or right:
            x, y = -sin(facing), cos(facing)
            east, north = (x * forward + y * right) / size, (y * forward - x * right) / size
        store(body["wish"], (east * speed, north * speed, 0.0))
        body["wished_height"] = wishes[at + 1]


@kernel(keep_gil=True)
def has_any_come_down(bodies: Bodies, is_moved: Bools, abyss: float) -> bool:
    """Hard, or from a pad's throw, or out of the world."""
    for number in range(len(bodies)):
        body = bodies[number]
        is_lost = body["position"][2] < abyss and not body["is_flying"]
        has_landed = body["landing_speed"] > HARD_LANDING or (body["is_launched"] and body["on_ground"])
        if is_moved[number] and (has_landed or is_lost):
            return True
    return False


def boxes_round(bodies: Bodies, half_width: float) -> tuple[F64, F64]:
    """(bodies, 3): the least and the greatest corner of an upright box round each."""
    lows, highs = np.empty((len(bodies), 3)), np.empty((len(bodies), 3))
    _fill_boxes(bodies, half_width, lows, highs)
    return lows, highs


@kernel(keep_gil=True)
def _fill_boxes(bodies: Bodies, half_width: float, lows: F64, highs: F64) -> None:
    for number in range(len(bodies)):
        x, y, z = fetch(bodies[number]["position"])
        put(lows, number, (x - half_width, y - half_width, z))
        put(highs, number, (x + half_width, y + half_width, z + bodies[number]["height"]))

"""Loose things, which are `prop_physics` and barrels, as rows of rigid bodies; and how they last touched."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

DRY = -1e9  # the height of the water over one that is in none
MACHINERY = -2  # in place of a creature's number: a door or lift set it moving
HEAVY = 60.0  # kg; it can be stepped onto, and is shoved only by one who walks straight at it
KNEE_HIGH = 0.35  # metres; anything lower that is not heavy is kicked aside
BARS_THE_WAY, IS_SHOVED = 8, 16  # of a hull's triangles, beside CollisionMask's bits
HULL_SLOTS = 32

LOOSE = np.dtype(
    [
        ("position", "<f8", (3,)),  # of its centre
        ("turn", "<f8", (4,)),
        ("velocity", "<f8", (3,)),
        ("spin", "<f8", (3,)),  # radians a second about the world's axes
        ("half", "<f8", (3,)),  # of its size
        ("mass", "<f8"),
        ("friction", "<f8"),
        ("bounce", "<f8"),
        ("buoyancy", "<f8"),  # water's density over its own
        ("water", "<f8"),  # the height of the surface
        ("ride", "<f8"),  # the part of its upward speed that is its carrier's
        ("entity", "<i4"),
        ("shape", "<i4"),  # as in geometry/convex.py
        ("carrier", "<i4"),  # the part of the collision world that bears it
        ("by", "<i4"),  # the creature that set it moving
        ("calm", "<i4"),  # it sleeps when this has grown enough
        ("quiet_until", "<i4"),  # the tick before which it makes no noise
        ("is_awake", "?"),
        ("is_fixed", "?"),  # where it was put, until something frees it
        ("is_at_home", "?"),  # a barrel that has not moved, and is still a part of the level
        ("is_brittle", "?"),  # a fall can break it
        ("is_gone", "?"),
    ]
)
# The impulses of one tick are the first guess at the next's.
CONTACT = np.dtype(
    [
        ("one", "<i4"),  # a row of LOOSE
        ("other", "<i4"),  # another, or the complement of a part of the collision world
        ("normal", "<f8", (3,)),
        ("arms", "<f8", (4, 3)),  # from the centre of `one`
        ("impulses", "<f8", (4,)),
        ("rub", "<f8", (3,)),  # the impulse of friction
        ("twist", "<f8"),  # and that about the normal
    ]
)
Rows = NDArray[Any]


def no_loose() -> Rows:
    return np.zeros(0, LOOSE)


def no_contacts() -> Rows:
    return np.zeros(0, CONTACT)

"""The usual ways to take hold of a weapon, and the fitting of them to one."""

import numpy as np

from forge.handling.acts import EYE, Hold
from forge.handling.clearance import Clearance
from forge.handling.grasping import Grip, beside, grasp, unfitted
from forge.people.skeleton import FINGERS, SIDES
from mozu.core.arrays import F64, Vec
from mozu.formats.model import Model

PISTOL_GRIP = Grip(
    "r",
    fist=(0.002, 0.0, -0.014),
    along=(0.12, 0.95, -0.12),
    palmward=(-1, 0.12, 0),
    curls_deg=(45, 55, 30),
    thumb_deg=(15, 20, 20),
    marks={"index": (0.0, 0.069, 0.02), "thumb": (-0.027, 0.022, 0.02)},
)


class Fitting:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._clearance = Clearance(model)

    def marker(self, name: str) -> F64:
        return np.array(next(marker.position for marker in self._model.markers if marker.name == name))

    def hold(self, grip: Grip, part: str = "body") -> Hold:
        return Hold(grasp(grip, self._clearance), part)

    def hold_alone(self, grip: Grip, part: str) -> Hold:
        """On a part that is only taken when it is clear of the rest."""
        return Hold(grasp(grip, Clearance(self._model, part)), part)

    def hold_over(self, grip: Grip, right: Hold) -> Hold:
        """The left hand round the right."""
        return Hold(grasp(grip, beside(self._clearance, "r", right.hand)))


def free_hand(side: str, fist: Vec, along: Vec = (0, 1, 0.2), curls_deg: Vec = (15, 20, 10)) -> Hold:
    """Off the weapon, somewhere in the eye's space, with its palm turned inward and down."""
    return Hold(unfitted(Grip(side, fist, along, (-SIDES[side], 0, -0.6), curls_deg)), EYE)


def _near(point: Vec, x: float, y: float, z: float) -> Vec:
    return point[0] + x, point[1] + y, point[2] + z


def under_handguard(underside: Vec, width: float) -> Grip:
    """Cradled in the left palm, with the thumb laid along the near side."""
    return Grip(
        "l",
        fist=_near(underside, 0, 0, 0.019),
        along=(0.74, 0.66, -0.04),
        palmward=(0.26, -0.22, 0.94),
        curls_deg=(30, 30, 20),
        marks={"thumb": _near(underside, -width / 2 - 0.008, 0.032, 0.04)},
    )


def round_magazine(middle: Vec, depth: float) -> Grip:
    """The left fingers round its front, and the thumb up its back."""
    return Grip(
        "l",
        fist=_near(middle, 0, depth * 0.18, 0),
        along=(0.05, 0.88, 0.45),
        palmward=(1, 0, 0),
        curls_deg=(25, 45, 25),
        marks={"thumb": _near(middle, -0.014, -depth * 0.75, 0.036)},
    )


def under_the_base(base: Vec) -> Grip:
    """A short magazine, seated with the left palm."""
    return Grip(
        "l", _near(base, 0, 0.014, 0.01), (0.55, 0.8, 0.1), (0.25, -0.25, 1), (20, 30, 20), loose=FINGERS
    )


def hooked(side: str, knob: Vec, palmward: Vec) -> Grip:
    """A loose fist, with the forefinger crooked in front of a charging handle."""
    ahead = (-0.1 * SIDES[side], 0.85, 0.5 + 0.5 * palmward[2])
    tip, fist = 0.008 * np.array(palmward), -0.012 * np.array(palmward)
    below = (0.026 * SIDES[side] * -palmward[2], 0.0, -0.026 * abs(palmward[0]))
    return Grip(
        side,
        fist=_near(knob, *(fist + below + (0, -0.014, 0))),
        along=ahead,
        palmward=palmward,
        curls_deg=(45, 65, 35),
        thumb_deg=(10, 20, 20),
        marks={"index": _near(knob, tip[0], 0.014, 0.002)},
        loose=FINGERS,
    )

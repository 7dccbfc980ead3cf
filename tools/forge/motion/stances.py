"""The ways that a soldier stands and holds his rifle, from which every clip departs."""

import numpy as np

from forge.motion.controls import Controls, Numbers
from mozu.geometry.quaternions import Quat, from_angles, inverse, multiply, rotate


def _angles(turn: Quat) -> tuple[float, float, float]:
    right, ahead, up = (rotate(turn, tuple(axis)) for axis in np.eye(3))
    radians = np.arctan2(-ahead[0], ahead[1]), np.arcsin(ahead[2]), np.arctan2(-right[2], up[2])
    return tuple(np.degrees(radians))


def facing(pose: Controls, chest: Numbers, head: Numbers) -> Controls:
    """The pose with its chest and head given these turns in the model's space."""
    pelvis, chest_turn, head_turn = (from_angles(*turn) for turn in (pose.pelvis, chest, head))
    return pose.but(
        back=_angles(multiply(inverse(pelvis), chest_turn)),
        head=_angles(multiply(inverse(chest_turn), head_turn)),
    )


# Calm: the weight on the right leg, and the rifle across the belly.
AT_EASE = facing(
    Controls(
        hips=(0.025, -0.01, 0.955),
        pelvis=(-7, 0, -2.5),
        foot_l=(-0.14, 0.06, 0),
        sole_l=(10, 0),
        foot_r=(0.13, -0.06, 0),
        sole_r=(-19, 0),
        butt=(0.215, 0.135, 1.37),
        rifle=(52, -34, -12),
        shoulder_l=(10, -4),
        shoulder_r=(-2, -1),
        elbow_l=(-0.6, -0.6, -0.5),
        elbow_r=(0.8, -0.6, -0.4),
        clasp=(-10, 0, 20),
    ),
    chest=(-5, -2, 1),
    head=(2, -2, 0),
)

# Wary: the butt is in the shoulder already, and the muzzle only has to come up.
_BLADED = Controls(
    hips=(0.0, -0.045, 0.92),
    pelvis=(-32, -9, -2),
    foot_l=(-0.13, 0.2, 0),
    sole_l=(-10, 0),
    foot_r=(0.19, -0.22, 0),
    sole_r=(-48, 0),
    butt=(0.145, 0.125, 1.405),
    rifle=(17, -27, -6),
    shoulder_l=(16, -2),
    shoulder_r=(4, 2),
    elbow_l=(-0.5, 0.0, -1.0),
    elbow_r=(0.8, -0.3, -0.7),
    neck=(0, -6, 0),
)
READY = facing(_BLADED, chest=(-25, -12, -2), head=(0, -4, 0))

# Leaning into the recoil, the cheek down on the stock.
_SHOULDERED = {
    "butt": (0.115, 0.108, 1.475),
    "rifle": (0, 0, 0),
    "shoulder_l": (20, 2),
    "shoulder_r": (10, 14),
    "elbow_l": (-0.35, 0.1, -1.0),
    "elbow_r": (0.9, 0.0, -0.75),
    "neck": (0, -22, 13),
    "index_r": 0.45,
}
AIMING = facing(_BLADED.but(**_SHOULDERED), chest=(-33, -14, -5), head=(-4, -9, 15))

# On the right knee, sitting on that heel.
_KNEELING = _BLADED.but(
    hips=(0.04, -0.15, 0.45),
    pelvis=(-30, -6, 3),
    foot_l=(-0.13, 0.24, 0),
    sole_l=(-12, 0),
    foot_r=(0.03, -0.52, 0),
    sole_r=(-24, -78),
    knee_r=6,
    rifle=(16, -20, -6),
)
KNEELING = facing(_KNEELING, chest=(-24, -18, -3), head=(0, -4, 0))
KNEELING_AIMING = facing(
    _KNEELING.but(**_SHOULDERED).plus(butt=(0, 0, 0.012), neck=(0, 4, 0)),
    chest=(-33, -23, -7),
    head=(-4, -9, 13),
)


def footprints(pose: Controls) -> dict[str, float]:
    """Notes that tell the game where this pose keeps its feet."""
    feet = {"left": (*pose.foot_l[:2], pose.sole_l[0]), "right": (*pose.foot_r[:2], pose.sole_r[0])}
    return {
        f"{foot}_{name}": round(float(value), 4)
        for foot, values in feet.items()
        for name, value in zip(("x", "y", "heading"), values, strict=True)
    }

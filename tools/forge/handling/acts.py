"""An act is what an animator keys: a few curves for the weapon and its parts, and where each hand goes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from forge.handling.grasping import Hand
from mozu.core.arrays import F64, Vec
from mozu.geometry.quaternions import from_angles

# A pose is x, y, z in metres, then heading, pitch and roll in degrees.
Pose = tuple[float, float, float, float, float, float]
Motion = Callable[[float], F64]  # a pose at each time
STILL: Pose = (0, 0, 0, 0, 0, 0)
EYE = "eye"  # stands for a part, in the hold of a hand that is off the weapon


def split(pose: ArrayLike) -> tuple[F64, Rotation]:
    x, y, z, *angles = np.asarray(pose, float).tolist()
    return np.array([x, y, z]), Rotation.from_quat(from_angles(*angles))


def about(pose: Pose, keys: Mapping[float, Pose]) -> dict[float, ArrayLike]:
    """Keys given as departures from one pose."""
    return {time: np.add(pose, key) for time, key in keys.items()}


@dataclass(frozen=True, slots=True)
class Hold:
    """A hand on one part of a weapon, which it follows."""

    hand: Hand
    part: str = "body"

    def shifted(self, by: Vec) -> "Hold":
        """Near by, and no longer following the part."""
        return Hold(replace(self.hand, wrist=self.hand.wrist + by))

    def opened(self) -> "Hold":
        return Hold(replace(self.hand, angles=np.zeros_like(self.hand.angles)))


@dataclass(frozen=True, slots=True)
class Move:
    """A hand goes from wherever it is to another hold. One that ends at 0 says where it starts."""

    start: float
    end: float
    to: Hold
    detour: Vec = (0, 0, 0)  # at half-way, in the weapon's space
    opening: float = 0.85  # of the fingers on the way, from 0 to 1


@dataclass(frozen=True, slots=True)
class Act:
    """The game stretches its clip to the time that the weapon's file gives."""

    name: str
    seconds: float
    sway: Motion  # the weapon's pose, added to its pose at the hip
    parts: Mapping[str, Motion] = field(default_factory=dict)  # poses of the weapon's joints, from rest
    moves: Mapping[str, Sequence[Move]] = field(default_factory=dict)  # by side
    events: Sequence[tuple[float, str]] = ()
    hidden: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # parts, from and until
    nod: Motion | None = None  # of the head, and so of the view
    is_rigid: bool = False  # the arms go with the weapon, rather than stay joined to the body


@dataclass(frozen=True, slots=True)
class Bearing:
    """How one weapon is carried at the hip, in the eye's space."""

    pose: Pose
    left: Hold
    right: Hold
    # Wherever the arms look best: nobody sees what they are joined to.
    left_shoulder: Vec = (-0.22, 0.15, -0.3)
    right_shoulder: Vec = (0.25, -0.22, -0.22)

    def from_eye(self, sway: Pose, point: Vec) -> F64:
        """A point of the eye's space, in that of the weapon when it has swayed so."""
        place, turn = split(np.add(self.pose, sway))
        return turn.inv().apply(point - place)


Handling = tuple[Bearing, list[Act]]

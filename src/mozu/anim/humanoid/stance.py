"""The pose that a humanoid rests in, as the turns that would take our bones from their A-pose to it.

All is in the humanoid's own upright space: X to its right, Y to its front, Z up.
"""

import math

import numpy as np

from mozu.anim.humanoid.figure import cosine
from mozu.anim.humanoid.recognition import Humanoid
from mozu.anim.humanoid.standard import ARM, FINGERS, LEG, PARENTS, PLACES, offset_of
from mozu.core.arrays import F64
from mozu.core.linalg import matmul
from mozu.formats.transforms import compose, unit
from mozu.geometry.quaternions import between

_BENT, _WELL_BENT = (
    0.94,
    0.7,
)  # cosines: an elbow or a knee shows its hinge from 20 degrees, and surely from 45
_UP = np.array([0.0, 0.0, 1.0])


class Stance:
    def __init__(self, humanoid: Humanoid) -> None:
        self._humanoid = humanoid
        upright = matmul(humanoid.figure.places, humanoid.axes.T)
        self.places: dict[str, F64] = {bone: upright[joint] for bone, joint in humanoid.bones.items()}
        self.turns: dict[str, F64] = {}  # (3, 3) for each of our bones, whether or not it has them
        for bone, parent in PARENTS.items():
            if bone not in self.turns:
                self.turns[bone] = self.turns.get(parent, np.eye(3))
                self._settle(bone)

    def _settle(self, bone: str) -> None:
        """A bone that this leaves alone is turned as its parent is. So a hunchback stays one."""
        name, _, side = bone.rpartition("_")
        if bone == "chest":
            across = (self.places["upper_arm_r"] - self.places["upper_arm_l"]) * (1.0, 1.0, 0.0)
            self.turns[bone] = _swung(np.eye(3), np.array([1.0, 0.0, 0.0]), across)
        elif name in (ARM[0], LEG[0]):
            self._settle_limb(*(f"{each}_{side}" for each in (ARM if name == ARM[0] else LEG)))
        elif name == "hand":
            self._settle_hand(side)
        elif name == "foot":
            self._settle_foot(side)
        elif name[:-2] in FINGERS and (following := f"{name[:-1]}{int(name[-1]) + 1}_{side}") in self.places:
            self._point(bone, following)

    def _point(self, bone: str, at: str) -> None:
        self.turns[bone] = _swung(self.turns[bone], offset_of(at), self.places[at] - self.places[bone])

    def _settle_limb(self, top: str, middle: str, end: str) -> None:
        upper, lower = self.places[middle] - self.places[top], self.places[end] - self.places[middle]
        self._point(top, middle)
        if (straightness := cosine(upper, lower)) < _BENT:
            # Our knee's own slight bend is askew, so its hinge is taken to be the model's X.
            is_leg = top.startswith(LEG[0])
            bend = np.array([0.0, -1.0, 0.0]) if is_leg else offset_of(end)
            hinged = _matched(offset_of(middle), bend, upper, lower)
            if straightness < _WELL_BENT or _likeness(hinged, self.turns[top]) > 0.0:
                self.turns[top] = hinged
        self.turns[middle] = self.turns[top]
        self._point(middle, end)

    def _settle_hand(self, side: str) -> None:
        hand, humanoid = f"hand_{side}", self._humanoid
        knuckles = [bone for finger in FINGERS[1:] if (bone := f"{finger}_1_{side}") in self.places]
        if not knuckles:
            flesh = humanoid.figure.flesh(humanoid.figure.below(humanoid.bones[hand]))
            along = matmul(humanoid.axes, flesh.mean(axis=0)) - self.places[hand] if len(flesh) else None
            if along is not None and 0.3 < cosine(along, matmul(self.turns[hand], offset_of(hand))) < _BENT:
                self.turns[hand] = _swung(self.turns[hand], offset_of(hand), along)
            return
        ours, theirs = (
            np.mean([places[bone] for bone in knuckles], axis=0) - places[hand]
            for places in (PLACES, self.places)
        )
        ends = (knuckles[0], knuckles[-1]) if len(knuckles) > 1 else (f"thumb_2_{side}", hand)
        if ends[0] in self.places:
            across = [places[ends[0]] - places[ends[1]] for places in (PLACES, self.places)]
            self.turns[hand] = _matched(ours, across[0], theirs, across[1])
        else:
            self.turns[hand] = _swung(self.turns[hand], ours, theirs)

    def _settle_foot(self, side: str) -> None:
        """It is flat on the floor, unless its leg is lifted."""
        foot, toe = f"foot_{side}", f"toe_{side}"
        carried = self.turns[foot]
        ahead = self.places[toe] - self.places[foot] if toe in self.places else None
        is_clear = ahead is not None and math.hypot(ahead[0], ahead[1]) > 0.5 * abs(ahead[2])
        front = ahead if ahead is not None and is_clear else matmul(carried, offset_of(toe))
        flat = _matched(_UP, offset_of(toe), _UP, front)
        if carried[2, 2] < _BENT:
            fits = [ahead is not None and cosine(matmul(t, offset_of(toe)), ahead) for t in (carried, flat)]
            if fits[0] >= fits[1]:
                return
        self.turns[foot] = flat


def _swung(turn: F64, ours: F64, theirs: F64) -> F64:
    """`turn`, and then the least further one that lays our vector along theirs."""
    (x, y, z), (to_x, to_y, to_z) = unit(matmul(turn, ours)).tolist(), unit(theirs).tolist()
    return matmul(compose((0.0, 0.0, 0.0), between((x, y, z), (to_x, to_y, to_z)))[:3, :3], turn)


def _matched(ours: F64, our_second: F64, theirs: F64, their_second: F64) -> F64:
    """The turn that lays our vector along theirs, and the second ones as nearly as it then can."""
    if abs(cosine(theirs, their_second)) > 0.9999 or not (theirs.any() and their_second.any()):
        return _swung(np.eye(3), ours, theirs)
    return matmul(_basis(theirs, their_second).T, _basis(ours, our_second))


def _basis(first: F64, second: F64) -> F64:
    across = unit(np.cross(first, second))
    return np.array([unit(first), across, np.cross(unit(first), across)])


def _likeness(one: F64, other: F64) -> float:
    """The cosine of the angle between two turns."""
    return (float((one * other).sum()) - 1.0) / 2

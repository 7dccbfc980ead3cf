"""A person's skeleton to pose by hand, in the model's space. Parents are posed before their children."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from forge.people.skeleton import HAND_AXES, INDEX, JOINTS, REST, SIDES, curl_axis
from mozu.anim.kinematics import ROTATION, SCALE, STRAIGHTEST, TRANSLATION
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, Vec
from mozu.geometry.quaternions import (
    IDENTITY,
    Quat,
    about,
    from_matrix,
    inverse,
    multiply,
    normalized,
    rotate,
    slerp,
)

SKELETON = Skeleton(JOINTS)
PARENT = {joint.name: JOINTS[joint.parent].name for joint in JOINTS[1:]}


def turned(turn: Quat, vector: ArrayLike) -> F64:
    return np.array(rotate(turn, np.asarray(vector).tolist()))


def unit(vector: F64) -> F64:
    return vector / np.sqrt(vector @ vector)


def cross(a: F64, b: F64) -> F64:
    """numpy's own takes ten times as long on one pair."""
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def _axes(along: F64, towards: F64) -> F64:
    across = unit(cross(along, towards))
    return np.stack([unit(along), across, cross(unit(along), across)], 1)


def aligning(rest: tuple[F64, F64], posed: tuple[F64, F64]) -> Quat:
    """The turn that takes the first direction exactly, and the second as nearly as it can."""
    return from_matrix(_axes(*posed) @ _axes(*rest).T)


def hand_turn(side: str, along: ArrayLike, palmward: ArrayLike) -> Quat:
    """The turn of a hand whose knuckles lead along one direction and whose palm faces another."""
    axes = HAND_AXES * (SIDES[side], 1.0, 1.0)
    return aligning((axes[0], axes[2]), (np.array(along, np.float64), np.array(palmward, np.float64)))


class Puppet:
    def __init__(self) -> None:
        self.local: F64 = SKELETON.local_rest.copy()
        self.places: dict[str, F64] = {}
        self.turns: dict[str, Quat] = {}

    def socket(self, bone: str) -> F64:
        """Where a bone begins, once its parent is posed."""
        return self.carried(PARENT[bone], REST[bone])

    def carried(self, bone: str, point_at_rest: ArrayLike) -> F64:
        """Where a posed bone has taken a point of the rest pose."""
        return self.places[bone] + turned(self.turns[bone], np.subtract(point_at_rest, REST[bone]))

    def face(self, bone: str, turn: Quat, place: F64 | None = None) -> None:
        """Gives a bone its turn, and its place if it is to leave its socket."""
        above = self.turns[PARENT[bone]] if bone in PARENT else IDENTITY
        self.local[INDEX[bone], ROTATION:SCALE] = multiply(inverse(above), turn)
        if place is not None:
            offset = place - self.places[PARENT[bone]] if bone in PARENT else place
            self.local[INDEX[bone], TRANSLATION:ROTATION] = turned(inverse(above), offset)
        self.places[bone], self.turns[bone] = self.socket(bone) if place is None else place, turn

    def bend(self, bone: str, turn: Quat) -> None:
        """Turns a bone relative to its parent."""
        self.face(bone, multiply(self.turns[PARENT[bone]], turn))

    def reach(self, end: str, target: F64, pole: F64, floor: float = -np.inf) -> None:
        """Poses the two bones above a wrist or an ankle, with the joint between them pointing to `pole`.

        That joint is a true hinge, and swivels aside rather than sink below the height `floor`.
        """
        middle = PARENT[end]
        top = PARENT[middle]
        upper_rest, lower_rest = REST[middle] - REST[top], REST[end] - REST[middle]
        a, b = np.linalg.norm(upper_rest), np.linalg.norm(lower_rest)
        root = self.socket(top)
        line = unit(target - root)
        span = np.clip(np.linalg.norm(target - root), 0.3 * (a + b), STRAIGHTEST * (a + b))
        along = (span * span + a * a - b * b) / (2 * span)
        radius = np.sqrt(a * a - along * along)
        outward = _lifted(
            unit(pole - line * (pole @ line)), line, (floor - root[2] - line[2] * along) / radius
        )
        upper = line * along + outward * radius
        hinge_rest, hinge = cross(upper_rest, lower_rest), cross(outward, line)
        self.face(top, aligning((upper_rest, hinge_rest), (upper, hinge)))
        self.face(middle, aligning((lower_rest, hinge_rest), (line * span - upper, hinge)))

    def turn_hand(self, side: str, turn: Quat) -> None:
        """There is no twist bone, so the forearm takes half of the hand's roll."""
        forearm, hand = f"forearm_{side}", f"hand_{side}"
        axis = unit(REST[hand] - REST[forearm])
        *vector, w = multiply(inverse(self.turns[forearm]), turn)
        x, y, z = (axis * (axis @ vector)).tolist()
        roll = normalized((x, y, z, w))
        self.face(forearm, multiply(self.turns[forearm], slerp(IDENTITY, roll, 0.5)))
        self.face(hand, turn)

    def curl(self, finger: str, side: str, degrees: ArrayLike) -> None:
        """Closes a finger's three joints."""
        for number, angle in enumerate(np.radians(degrees).tolist(), 1):
            self.local[INDEX[f"{finger}_{number}_{side}"], ROTATION:SCALE] = about(
                _curl_axis(finger, side), angle
            )


@cache
def _curl_axis(finger: str, side: str) -> Vec:
    return tuple(curl_axis(finger, side).tolist())


def _lifted(outward: F64, line: F64, least_rise: float) -> F64:
    """`outward`, swivelled about `line` just enough that its z is at least `least_rise`."""
    if outward[2] >= least_rise or abs(line[2]) > 0.999:
        return outward
    up = unit(np.array([0.0, 0.0, 1.0]) - line * line[2])
    level = cross(line, up)
    rise = min(least_rise / up[2], 1.0)
    return up * rise + level * np.copysign(np.sqrt(1 - rise * rise), outward @ level)

"""Bends and inverse kinematics, fitted to one skeleton. They hold no state, and only fill rows."""

import math

from mozu.anim.pose_batch import JointWeights, PoseBatch
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, exp, power, sin
from mozu.geometry.quaternions import about


class _Bend:
    """Spreads one turn over several bones, each taking its share."""

    def __init__(self, skeleton: Skeleton, shares: dict[str, float]) -> None:
        self._shares = JointWeights({skeleton.index[bone]: share for bone, share in shares.items()})


class AimBend(_Bend):
    """Turns bones towards an aim, each by its share. Those along one chain should sum to 1."""

    def fill(self, rows: PoseBatch, heading: float, pitch: float) -> None:
        """Degrees from straight ahead."""
        if heading or pitch:
            rows.aim(self._shares, heading, pitch, 0.0)


class LeanBend(_Bend):
    """Tips a body into a change of speed."""

    def fill(self, rows: PoseBatch, forward: float, right: float) -> None:
        """Degrees."""
        if forward or right:
            rows.aim(self._shares, 0.0, -forward, right)


class HandReach:
    """Brings a fist to a point on another joint, such as a weapon's grip. The hand keeps its turn."""

    def __init__(self, skeleton: Skeleton, hand: str, fist: Vec, anchor: str = "") -> None:
        """`fist` is in the hand's space. With no `anchor`, points are in the model's space."""
        self._hand, self._fist = skeleton.index[hand], fist
        self._anchor = skeleton.index[anchor] if anchor else -1

    def fill(self, rows: PoseBatch, point: Vec, weight: float = 1.0) -> None:
        if weight > 0.0:
            rows.reach(self._hand, self._fist, self._anchor, point, weight)


class FlinchBend(_Bend):
    """Knocks bones away from a blow, each by its share, and lets them spring back."""

    SECONDS = 0.5
    _PEAK_SECONDS = 0.06

    def fill(self, rows: PoseBatch, push_heading: float, degrees: float, seconds: float) -> None:
        """`push_heading` is where the blow was going, in the model's space; it fell `seconds` ago."""
        age = seconds / self._PEAK_SECONDS
        swing = age * exp(1.0 - age) * max(1.0 - power(seconds / self.SECONDS, 4), 0.0)
        heading = math.radians(push_heading)
        rows.swing(self._shares, about((-cos(heading), -sin(heading), 0.0), math.radians(degrees) * swing))

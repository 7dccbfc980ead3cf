"""Rigid transforms: a turn, and then a shift."""

import math
from dataclasses import dataclass

from mozu.core.arrays import F64, Vec
from mozu.core.strictmath import atan2
from mozu.geometry.quaternions import (
    IDENTITY,
    Quat,
    from_angles,
    inverse,
    multiply,
    normalized,
    rotate,
    slerp,
)

_NOTHING = 1e-9  # metres, or half of so many radians


@dataclass(frozen=True, slots=True)
class Transform:
    """Where a thing stands and how it is turned; or a motion, which takes the origin there."""

    place: Vec = (0.0, 0.0, 0.0)
    turn: Quat = IDENTITY

    @classmethod
    def of_placement(cls, placement: tuple[float, ...]) -> "Transform":
        """From a row of a BVH's `placements`."""
        x, y, z, cosine, sine = placement
        return cls((x, y, z), from_angles(math.degrees(atan2(sine, cosine)), 0.0, 0.0))

    def __call__(self, point: Vec) -> Vec:
        (x, y, z), (to_x, to_y, to_z) = rotate(self.turn, point), self.place
        return x + to_x, y + to_y, z + to_z

    def __mul__(self, first: "Transform") -> "Transform":
        """`first`, and then this one. A parent times its child's offset is the child."""
        return Transform(self(first.place), normalized(multiply(self.turn, first.turn)))

    @property
    def inverse(self) -> "Transform":
        x, y, z = rotate(back := inverse(self.turn), self.place)
        return Transform((-x, -y, -z), back)

    @property
    def is_level(self) -> bool:
        """Whether it turns only about the upright."""
        return abs(self.turn[0]) + abs(self.turn[1]) < _NOTHING

    @property
    def is_identity(self) -> bool:
        return self.is_level and abs(self.turn[2]) + math.hypot(*self.place) < 100 * _NOTHING

    @property
    def yaw(self) -> float:
        """Degrees that it turns to the left, whatever else it does."""
        _, _, z, w = self.turn
        return math.degrees(2.0 * (atan2(z, w) if w >= 0.0 else atan2(-z, -w)))

    @property
    def angles(self) -> Vec:
        """Heading, pitch and roll, as `from_angles` takes them."""
        right, (x, y, z), up = (rotate(self.turn, axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        across = math.hypot(x, y)
        heading = atan2(-x, y) if across > 1e-7 else atan2(right[1], right[0])
        roll = atan2(-right[2], up[2]) if across > 1e-7 else 0.0
        return math.degrees(heading) + 0.0, math.degrees(atan2(z, across)) + 0.0, math.degrees(roll) + 0.0

    def levelled(self, pivot: Vec) -> "Transform":
        """The motion that takes the pivot to the same place, but turns only about the upright."""
        return Transform(self(pivot), from_angles(self.yaw, 0.0, 0.0)) * Transform(pivot).inverse

    def placement(self) -> tuple[float, float, float, float, float]:
        """Of one that is level: a row of a BVH's `placements`, with no -0.0 to change a hash."""
        (x, y, z), (cosine, sine, _) = self.place, rotate(self.turn, (1.0, 0.0, 0.0))
        return x + 0.0, y + 0.0, z + 0.0, cosine, sine + 0.0

    def box_round(self, low: Vec, high: Vec) -> tuple[Vec, Vec]:
        """The upright box that holds this one when it has been moved."""
        xs, ys, zs = zip(
            *(
                self((x, y, z))
                for x in (low[0], high[0])
                for y in (low[1], high[1])
                for z in (low[2], high[2])
            ),
            strict=True,
        )
        return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))

    def towards(self, other: "Transform", share: float) -> "Transform":
        x, y, z = (start + (end - start) * share for start, end in zip(self.place, other.place, strict=True))
        return Transform((x, y, z), slerp(self.turn, other.turn, share))

    def move_points(self, points: F64) -> F64:
        """(..., 3)."""
        x, y, z = (rotate(self.turn, axis) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)))
        return points[..., 0:1] * x + points[..., 1:2] * y + points[..., 2:3] * z + self.place

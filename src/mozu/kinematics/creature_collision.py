"""Creatures against each other, as upright cylinders. `others` is (creatures, 4): x, y, z and height."""

import math

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import cos, sin
from mozu.geometry.capsules import CapsuleHit
from mozu.geometry.vectors import UP, ZERO, row
from mozu.kinematics.bodies import RADIUS

APART = 2 * RADIUS
_SLACK = 1e-4  # metres of overlap that are let be
_GOLDEN_ANGLE = 2.399963229728653


@kernel(inline=True)
def _touch(feet: Vec, height: float, direction: Vec, others: F64, other: int) -> CapsuleHit:
    x, y = feet[0] - others[other, 0], feet[1] - others[other, 1]
    below, above = others[other, 2] - height - feet[2], others[other, 2] + others[other, 3] - feet[2]
    speed, closing = direction[0] ** 2 + direction[1] ** 2, -(x * direction[0] + y * direction[1])
    inside = closing**2 - speed * (x * x + y * y - APART**2)
    if closing > 1e-7 and inside > 0.0:
        distance = max((closing - math.sqrt(inside)) / speed, 0.0)
        if below < direction[2] * distance < above:
            x, y = x + direction[0] * distance, y + direction[1] * distance
            size = math.sqrt(x * x + y * y)
            return CapsuleHit(distance, 0, (x / size, y / size, 0.0), feet)
    gap = -above if direction[2] < 0.0 else below
    if direction[2] != 0.0 and gap >= -_SLACK:
        distance = max(gap, 0.0) / abs(direction[2])
        if (x + direction[0] * distance) ** 2 + (y + direction[1] * distance) ** 2 < APART**2:
            normal = UP if direction[2] < 0.0 else (0.0, 0.0, -1.0)
            return CapsuleHit(distance, 0, normal, (feet[0], feet[1], feet[2] + above))
    return CapsuleHit(math.inf, -1, UP, ZERO)


@kernel(internal=True)
def first_creature(feet: Vec, height: float, direction: Vec, nearest: CapsuleHit, others: F64) -> CapsuleHit:
    """`nearest`, unless a creature is touched sooner along the unit direction."""
    for other in range(len(others)):
        touch = _touch(feet, height, direction, others, other)
        if touch.distance < nearest.distance:
            nearest = touch
    return nearest


@kernel(internal=True)
def separation(feet: Vec, height: float, number: int, others: F64) -> Vec:
    """This body's half of the way out of all that it overlaps."""
    x, y = 0.0, 0.0
    for other in range(len(others)):
        if others[other, 2] - height + _SLACK < feet[2] < others[other, 2] + others[other, 3] - _SLACK:
            away_x, away_y = feet[0] - others[other, 0], feet[1] - others[other, 1]
            distance = math.sqrt(away_x**2 + away_y**2)
            depth = (APART - distance) / 2
            if distance < 1e-9:  # on the very same spot, each leaves by a way of its own
                away_x, away_y, distance = (
                    cos(number * _GOLDEN_ANGLE),
                    sin(number * _GOLDEN_ANGLE),
                    1.0,
                )
            if depth > _SLACK:
                x, y = x + away_x / distance * depth, y + away_y / distance * depth
    return x, y, 0.0


@kernel(internal=True)
def gather(crowd: F64, number: int, reach: float, into: F64) -> int:
    """Copies out the solid bodies near by, in order of place, and counts them. The rest have no height."""
    count = 0
    for other in range(len(crowd) if crowd[number, 3] > 0.0 else 0):
        is_near = (
            max(abs(crowd[other, 0] - crowd[number, 0]), abs(crowd[other, 1] - crowd[number, 1]))
            < APART + reach
        )
        if is_near and other != number and crowd[other, 3] > 0.0:
            at = count
            while at > 0 and row(crowd, other) < row(into, at - 1):
                for column in range(4):
                    into[at, column] = into[at - 1, column]
                at -= 1
            for column in range(4):
                into[at, column] = crowd[other, column]
            count += 1
    return count

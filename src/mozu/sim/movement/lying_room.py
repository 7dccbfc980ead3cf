"""Room for a body that lies full length: along the ground behind its position, and through no wall."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import atan2
from mozu.geometry.capsules import CapsuleHit, sweep_capsule
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.movement.ledges import sweep_body
from mozu.sim.state.bodies import RADIUS, STEP_HEIGHT
from mozu.sim.state.moves import PRONE_HEIGHT, Prone

LEGS, ARMS = 1.58, 0.55  # metres behind and ahead of its position
STEEPEST = 38.0  # degrees

_GIRTH, _CORE = 0.3, 0.12  # radii: of the body with its elbows, and of what must clear the ground's bumps
_AXIS = RADIUS + 0.03  # metres above its position
_SPAN, _SPANS = 0.35, 4  # the ground is felt for at these steps behind it
_KNEE_HIGH = 0.45
_SLACK = 0.01  # metres above the floor at which he is pushed along it
_FLOOR_OR_CEILING = 0.5  # the upward part of a normal
_SETTLING = 0.2  # of the way to the ground's tilt, in a tick


class Bed(NamedTuple):
    feet: Vec  # the body's position, clear of the walls
    heading: float
    pitch: float
    roll: float
    ground: float  # as in `Prone`


def find_bed(
    collision: CollisionWorld,
    feet: Vec,
    heading: float,
    legs: float,
    arms: float,
    furthest: float = 0.0,
    height: float = PRONE_HEIGHT,
) -> Bed | None:
    """Here, or no further off than `furthest` if a wall has to push a body of that height."""
    start = feet
    for _ in range(4):
        if (bed := _along_ground(collision, feet, heading, legs)) is None:
            return None
        way = direction(heading, bed.pitch)
        push = _push(collision, feet, way, -legs) or _push(collision, feet, way, arms)
        if push is None:
            return bed
        moved = ahead(feet, push, 1.0)
        if push == (0.0, 0.0, 0.0) or math.dist(moved, start) > furthest:
            return None
        wall = sweep_body(
            collision, ahead(feet, UP, _SLACK), max(height - _SLACK, 2 * RADIUS), ahead(moved, UP, _SLACK)
        )
        if wall and wall.normal[2] < _FLOOR_OR_CEILING:
            return None
        feet = moved
    return None


def settle(prone: Prone, bed: Bed) -> None:
    prone.heading, prone.ground = bed.heading, bed.ground
    prone.pitch += (bed.pitch - prone.pitch) * _SETTLING
    prone.roll += (bed.roll - prone.roll) * _SETTLING


def _sweep(collision: CollisionWorld, centre: Vec, radius: float, motion: Vec) -> CapsuleHit | None:
    return sweep_capsule(collision.bvh, centre, centre, radius, motion, int(CollisionMask.CREATURES))


def _push(collision: CollisionWorld, feet: Vec, way: Vec, length: float) -> Vec | None:
    """The shift that takes one end out of a wall: None if it is in none, and nothing if no shift will do."""
    reach = abs(length) - _GIRTH
    if reach <= 0.0:
        return None
    centre, motion = ahead(feet, UP, _AXIS), ahead((0.0, 0.0, 0.0), way, math.copysign(reach, length))
    touch = _sweep(collision, centre, _GIRTH, motion)
    if touch and abs(touch.normal[2]) > _FLOOR_OR_CEILING:
        motion = ahead((0.0, 0.0, 0.0), motion, (reach + _GIRTH - _CORE) / reach)
        touch = _sweep(collision, centre, _CORE, motion)
    if touch is None or (length > 0.0 and _is_a_step(collision, feet, touch)):
        return None
    (x, y, z), left = touch.normal, 1.0 - touch.distance / math.hypot(*motion)
    if abs(z) > _FLOOR_OR_CEILING:
        return 0.0, 0.0, 0.0
    depth = (0.002 - left * (motion[0] * x + motion[1] * y + motion[2] * z)) / (x * x + y * y)
    return x * depth, y * depth, 0.0


def _is_a_step(collision: CollisionWorld, feet: Vec, touch: CapsuleHit) -> bool:
    """Or a slope: his arms go over those."""
    start = ahead(feet, UP, STEP_HEIGHT + 0.05)
    over = touch.point[0], touch.point[1], start[2]
    is_clear = not collision.trace(start, ahead(over, towards(start, over), 0.1), CollisionMask.CREATURES)
    return is_clear or touch.normal[2] > _FLOOR_OR_CEILING


def _along_ground(collision: CollisionWorld, feet: Vec, heading: float, legs: float) -> Bed | None:
    """It rests on the highest of what is behind it. None with nothing under its chest or its hips."""
    centre, back = ahead(feet, UP, RADIUS), direction(heading + 180.0)
    under = collision.trace(centre, ahead(feet, UP, -STEP_HEIGHT), CollisionMask.CREATURES)
    if under is None:
        return None
    last, normal, rises = under.position, under.normal, []
    for span in range(1, _SPANS + 1):
        start = ahead(last, UP, _KNEE_HIGH)
        end = ahead(start, back, _SPAN)
        if collision.trace(start, end, CollisionMask.CREATURES):
            break
        found = collision.trace(end, ahead(end, UP, -_KNEE_HIGH - STEP_HEIGHT), CollisionMask.CREATURES)
        last = found.position if found else ahead(last, back, _SPAN)
        if found and span > 1:  # the first is too near to tell a slope from a kerb
            rises.append((last[2] - under.position[2]) / (span * _SPAN))
        if span == 2 and not found and legs > 2 * _SPAN:
            return None
    right = direction(heading - 90.0)
    rise = max(rises, default=-_along(normal, back) / max(normal[2], 0.1))
    pitch = -math.degrees(atan2(rise, 1.0))
    roll = math.degrees(atan2(_along(normal, right), math.hypot(normal[2], _along(normal, back))))
    if max(abs(pitch), abs(roll)) > STEEPEST:
        return None
    return Bed(feet, heading, pitch, roll, under.position[2] - feet[2])


def _along(vector: Vec, way: Vec) -> float:
    return vector[0] * way[0] + vector[1] * way[1]

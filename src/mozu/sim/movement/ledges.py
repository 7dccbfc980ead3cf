"""Finding a ledge that can be climbed, and the way that the feet take up it."""

import math
from typing import NamedTuple

from mozu.anim.mixer import smoothstep
from mozu.core.arrays import Vec
from mozu.core.strictmath import cos
from mozu.geometry.capsules import CapsuleHit, sweep_capsule
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask, CollisionWorld, Trace
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.state.bodies import CROUCHED_HEIGHT, RADIUS, STANDING_HEIGHT, STEEPEST_SLOPE, STEP_HEIGHT

HIGHEST_LEDGE = 1.6  # metres above the floor that he last stood on
REACH = 0.45  # metres from his body to its face
ASKEW = 50.0  # degrees by which he may look along it
STAND_OFF = RADIUS + 0.03  # metres from the face at which he rises
ONWARD = 0.35  # metres in from the edge at which he ends, where there is room

_TOLERANCE = 0.02  # metres
_SHINS = 0.25  # metres above his feet, under which nothing needs climbing
_INSETS = (0.05, 0.2, 0.35, 0.5)  # metres behind the face at which the top is felt for; a face may lean back
_CLEARANCES = (0.005, 0.08, 0.2)  # metres above the edge at which he goes over it; a top may slope
_SKIN_DEEP = 0.15  # metres under a clip brush's top within which there must be something to lay hands on
_WALKABLE = cos(math.radians(STEEPEST_SLOPE))


class Ledge(NamedTuple):
    foot: Vec  # where his feet rise from
    top: Vec  # and where they end
    heading: float  # square to its face
    entity: int  # into Level.entities


def climbed(share: float) -> tuple[float, float, float]:
    """The shares of the way to the face, up it and onto the top, this far through a climb."""
    return smoothstep(share / 0.2), smoothstep((share - 0.12) / 0.58), smoothstep((share - 0.62) / 0.38)


def sweep_body(collision: CollisionWorld, feet: Vec, height: float, goal: Vec) -> CapsuleHit | None:
    low, high = ahead(feet, UP, RADIUS), ahead(feet, UP, height - RADIUS)
    if math.dist(feet, goal) < 1e-9:
        return None
    motion = ahead(goal, feet, -1.0)
    return sweep_capsule(collision.bvh, low, high, RADIUS, motion, int(CollisionMask.CREATURES))


def find_ledge(
    collision: CollisionWorld,
    feet: Vec,
    heading: float,
    floor: float | None = None,
    height: float = STANDING_HEIGHT,
) -> Ledge | None:
    """The one that a body here is facing, if there is room to crouch on it. `floor` is for one in the air."""
    shins = ahead(feet, UP, _SHINS)
    face = sweep_body(collision, shins, height - _SHINS, ahead(shins, direction(heading), REACH))
    if face is None or abs(face.normal[2]) > 0.95:
        return None
    square = angles_towards(face.normal, (0.0, 0.0, 0.0))[0]
    if abs(wrapped(square - heading)) > ASKEW:
        return None
    way, highest = direction(square), (feet[2] if floor is None else floor) + HIGHEST_LEDGE + _TOLERANCE
    tops = (_top(collision, ahead(face.point, way, inset), highest, shins[2]) for inset in _INSETS)
    if (edge := next(filter(None, tops), None)) is None:
        return None
    (x, y, z), before = edge.position, ahead(face.point, way, -0.1)
    if collision.trace((*before[:2], z), (*before[:2], z - STEP_HEIGHT), CollisionMask.CREATURES):
        return None  # it is a step, or stairs
    foot = (*ahead(face.point, way, -STAND_OFF)[:2], feet[2])
    for onward in (ONWARD - _INSETS[0], 0.15, 0.0):
        goal = ahead((x, y, z), way, onward)
        if onward and not _top(collision, goal, z + 0.35, z - 0.35):
            continue
        for clearance in _CLEARANCES:
            over, top = (foot[0], foot[1], z + clearance), ahead(goal, UP, clearance)
            if not any(sweep_body(collision, a, CROUCHED_HEIGHT, b) for a, b in ((feet, over), (over, top))):
                return Ledge(foot, top, square, edge.entity)
    return None


def _top(collision: CollisionWorld, point: Vec, highest: float, lowest: float) -> Trace | None:
    """What can be stood on and seen there. The top of a clip brush is a fence, unless it hugs something."""
    x, y, _ = point
    if highest <= lowest:
        return None
    found = collision.trace((x, y, highest), (x, y, lowest), CollisionMask.CREATURES)
    if found is None or found.normal[2] < _WALKABLE:
        return None
    ends = ahead(found.position, UP, _TOLERANCE), ahead(found.position, UP, -_SKIN_DEEP)
    return found if collision.trace(*ends, CollisionMask.SIGHT | CollisionMask.BULLETS) else None

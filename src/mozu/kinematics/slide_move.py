"""One capsule's way through the level: advancing, sliding along what it meets, and finding the floor."""

from typing import NamedTuple

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import CapsuleHit, deepest_overlap, first_capsule_hit
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, ZERO, along, cross, dot, length, scale, unit
from mozu.kinematics.bodies import RADIUS, MoveRules
from mozu.kinematics.creature_collision import first_creature

SKIN = 0.001  # metres kept from what is touched, so that a seam in a flat floor is never an edge
DOWN: Vec = (0.0, 0.0, -1.0)


class MoveContext(NamedTuple):
    bvh: BVH
    rules: MoveRules
    others: F64  # the creatures near by, where they stood as the tick began
    height: float
    stops: int  # the kinds of triangle that stop it


class Slide(NamedTuple):
    feet: Vec
    velocity: Vec
    was_blocked: bool


class GroundTrace(NamedTuple):
    is_firm: bool
    feet: Vec
    floor: float  # the height of the point touched
    is_edge: bool


@kernel(internal=True)
def advance(mover: MoveContext, feet: Vec, direction: Vec, reach: float) -> CapsuleHit:
    """How far it gets along a unit direction, stopping a skin short of what it touches."""
    low, high = along(feet, UP, RADIUS), along(feet, UP, mover.height - RADIUS)
    touch = first_capsule_hit(mover.bvh, low, high, RADIUS, direction, reach, mover.stops)
    touch = first_creature(feet, mover.height, direction, touch, mover.others)
    if touch.triangle < 0:
        return touch
    short = touch.distance + SKIN / dot(touch.normal, direction)
    return CapsuleHit(short if short > 1e-7 else 0.0, touch.triangle, touch.normal, touch.point)


@kernel(internal=True)
def pushed_out(mover: MoveContext, feet: Vec) -> Vec:
    for _ in range(8):
        low, high = along(feet, UP, RADIUS), along(feet, UP, mover.height - RADIUS)
        depth, way_out = deepest_overlap(mover.bvh, low, high, RADIUS, mover.rules.solid)
        if depth < 1e-6:
            break
        if (
            way_out[2] >= mover.rules.walkable
        ):  # straight up, or whoever is put on a slope would start downhill of it
            feet = along(feet, UP, (depth + SKIN) / way_out[2])
        else:
            feet = along(feet, way_out, depth + SKIN)
    return feet


@kernel(internal=True)
def _bears_weight(mover: MoveContext, touch: CapsuleHit) -> bool:
    """A gentle slope does, and so does the edge of one: the capsule's round foot meets stairs that way."""
    if touch.triangle < 0 or touch.normal[2] < 0.02:
        return False
    if touch.normal[2] >= mover.rules.walkable:
        return True
    behind = along(touch.point, unit((touch.normal[0], touch.normal[1], 0.0)), -0.02)
    _, slot, normal = first_hit(mover.bvh, along(behind, UP, 0.03), DOWN, 0.06, mover.stops)
    return slot >= 0 and abs(normal[2]) >= mover.rules.walkable


@kernel(internal=True)
def trace_ground(mover: MoveContext, feet: Vec, reach: float) -> GroundTrace:
    """What it would stand on if it were lowered, no further than `reach`."""
    touch = advance(mover, feet, DOWN, reach)
    lowered = along(feet, DOWN, touch.distance)
    if _bears_weight(mover, touch):
        return GroundTrace(True, lowered, touch.point[2], touch.normal[2] < mover.rules.walkable)
    if touch.triangle >= 0:  # at the foot of a steep slope, the slope may be touched just before the floor
        beside = advance(mover, along(lowered, touch.normal, 0.01), DOWN, 0.025)
        if _bears_weight(mover, beside):
            return GroundTrace(True, lowered, beside.point[2], False)
    return GroundTrace(False, feet, feet[2], False)


@kernel(inline=True)
def _clipped(vector: Vec, normal: Vec) -> Vec:
    return along(vector, normal, -min(dot(vector, normal), 0.0))


@kernel(inline=True)
def _as_a_wall(mover: MoveContext, normal: Vec, motion: Vec, is_walking: bool) -> Vec:
    """What is too steep to walk on must not be a ramp for whoever runs or jumps at it."""
    level = unit((normal[0], normal[1], 0.0))
    would_climb = _clipped(motion, normal)[2] > max(motion[2], 0.0)
    is_wall = normal[2] < mover.rules.walkable and (is_walking or would_climb) and dot(level, motion) < 0.0
    return level if is_wall else normal


@kernel(internal=True)
def slide_move(mover: MoveContext, feet: Vec, motion: Vec, velocity: Vec, is_walking: bool) -> Slide:
    """Moves along whatever is in the way. A fall ends on the first thing that bears weight."""
    wanted, last, last_but_one, was_blocked = motion, ZERO, ZERO, False
    for _ in range(6):
        reach = length(motion)
        if reach < 1e-9:
            break
        direction = scale(motion, 1.0 / reach)
        touch = advance(mover, feet, direction, reach)
        feet = along(feet, direction, touch.distance)
        if touch.triangle < 0:
            break
        was_blocked = True
        if not is_walking and motion[2] <= 0.0 and _bears_weight(mover, touch):
            return Slide(feet, (velocity[0], velocity[1], 0.0), True)
        left = scale(direction, reach - touch.distance)
        normal = _as_a_wall(mover, touch.normal, left, is_walking)
        motion, velocity = _clipped(left, normal), _clipped(velocity, normal)
        if dot(motion, last) < -1e-12:
            crease = unit(cross(normal, last))
            motion, velocity = scale(crease, dot(left, crease)), scale(crease, dot(velocity, crease))
        if dot(motion, last_but_one) < -1e-12 or dot(motion, wanted) <= 1e-14:
            return Slide(feet, ZERO, True)
        last, last_but_one = normal, last
    return Slide(feet, velocity, was_blocked)

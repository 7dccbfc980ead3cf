"""Finds what each body that is awake touches, or will within the tick, and wakes what it disturbs."""

import math
from typing import Any

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.convex import SPHERE, TRIANGLE, Convex, extents, gap_to, reach
from mozu.geometry.manifolds import GAP, manifold, reduced
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import (
    begin_traversal,
    corner,
    into_part,
    may_meet,
    next_leaf,
    out_of_part,
    swept_box,
)
from mozu.geometry.vectors import (
    UP,
    ZERO,
    add,
    along,
    cross,
    dot,
    fetch,
    length,
    put,
    row,
    scale,
    store,
    sub,
    unit,
)
from mozu.level.collision import CollisionMask
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.rows import (
    MOST_WITH_LEVEL,
    MOST_WITH_OTHERS,
    MOST_WITH_PEOPLE,
    NEAR,
    TURN,
    Surroundings,
    Work,
    has_moved,
    shape_of,
    surface_velocity,
    wake,
)
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.loose import HEAVY, Rows

SOLID = int(CollisionMask.CREATURES | CollisionMask.BULLETS)
SLACK = 0.008  # metres within which a contact is made, which covers one tick of gravity
TOUCHING = 0.003  # and within which two wake and sleep together
STRENGTH = 950.0  # newtons of a shove
_POWER = 110.0  # kg m/s: the heavier a thing is, the slower it is shoved
_KICK = 90.0  # m/s² at most, or a tin would be pressed into the wall behind it
_ARMS_REACH = RADIUS + 0.04
_FREEING = 1.5  # kg m/s with which a fixed thing must be hit


@kernel(inline=True)
def _whirl(body: Any) -> float:
    """The furthest that its spin takes any point of it in a tick."""
    return (
        0.0 if body["shape"] == SPHERE else length(fetch(body["spin"])) * length(fetch(body["half"])) * TICK
    )


@kernel(internal=True)
def note_bounds(body: Any, number: int, bounds: F64) -> None:
    half, room = extents(shape_of(body)), -math.inf if body["is_gone"] else _whirl(body) + SLACK / 2
    for axis in range(3):
        motion = body["velocity"][axis] * TICK
        bounds[axis, number] = body["position"][axis] - half[axis] + min(motion, 0.0) - room
        bounds[axis + 3, number] = body["position"][axis] + half[axis] + max(motion, 0.0) + room


@kernel(internal=True)
def _begin(touch: Any, one: int, other: int, normal: Vec, surface: Vec, friction: float) -> None:
    touch["one"], touch["other"], touch["count"], touch["triangle"] = one, other, 0, -1
    touch["friction"], touch["strength"] = friction, 0.0
    store(touch["normal"], normal)
    store(touch["surface"], surface)


@kernel(internal=True)
def _take_points(touch: Any, centre: Vec, points: F64, count: int) -> None:
    """Along with those that it has."""
    for index in range(touch["count"]):
        put(points, count + index, add(centre, row(touch["arms"], index)))
        points[count + index, GAP] = touch["gaps"][index]
    if touch["count"]:
        count = reduced(points, count + touch["count"], fetch(touch["normal"]))
    touch["count"] = count
    for index in range(count):
        put(touch["arms"], index, sub(row(points, index), centre))
        touch["gaps"][index] = points[index, GAP]


@kernel(internal=True)
def _place_for(touches: Rows, first: int, end: int, part: int, normal: Vec, gap: float) -> tuple[int, bool]:
    """A touch in the same plane; else a new one, or if there are too many the widest. -1 for none."""
    widest = -1
    for at in range(first, end):
        if touches[at]["other"] == ~part and dot(fetch(touches[at]["normal"]), normal) > 0.998:
            return at, False
        if touches[at]["gaps"][0] > gap:
            widest, gap = at, touches[at]["gaps"][0]
    return end if end - first < MOST_WITH_LEVEL else widest, True


@kernel(internal=True)
def _with_level(world: Surroundings, body: Any, number: int, work: Work, first: int) -> int:
    bvh, shape, end, slack = world.before, shape_of(body), first, _whirl(body) + SLACK
    waiting, distances, centre = int_stack(), float_stack(), shape.centre
    low = work.bounds[0, number], work.bounds[1, number], work.bounds[2, number]
    high = work.bounds[3, number], work.bounds[4, number], work.bounds[5, number]
    in_world = swept_box(low, high, SLACK / 2, UP, 0.0)
    for part in range(len(bvh.roots)):
        if not may_meet(bvh, part, in_world, 0.0, distances) and not (
            bvh.roots[part] >= 0 and has_moved(world, part)
        ):
            continue
        surface = surface_velocity(world, part, centre)
        motion, near = scale(sub(fetch(body["velocity"]), surface), TICK), in_world
        if part:
            ends = into_part(bvh, part, centre), into_part(bvh, part, add(centre, motion))
            near = swept_box(ends[0], ends[1], length(shape.half) + slack, UP, 0.0)
        top = begin_traversal(bvh, part, waiting, distances)
        while True:
            slots, last, top = next_leaf(bvh, near, 0.0, waiting, distances, top)
            if slots == last:
                break
            for slot in range(slots, last):
                a, b, c = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2)
                if part:
                    a, b, c = out_of_part(bvh, part, a), out_of_part(bvh, part, b), out_of_part(bvh, part, c)
                elif _is_beside(a, b, c, low, high):
                    continue
                front, triangle = unit(cross(sub(b, a), sub(c, a))), bvh.triangles[slot]
                is_behind = dot(sub(centre, a), front) < 0.0
                if (
                    not bvh.kinds[slot] & SOLID
                    or front == ZERO
                    or (is_behind and world.brush_of[triangle] >= 0)
                ):
                    continue
                facet = Convex(TRIANGLE, a, a, b, c, scale(front, -1.0 if is_behind else 1.0))
                count, normal = manifold(shape, facet, motion, slack, work.points)
                if not count:
                    continue
                at, is_new = _place_for(work.touches, first, end, part, normal, work.points[0, GAP])
                if at >= 0:
                    if is_new:
                        friction = math.sqrt(body["friction"] * world.frictions[world.materials[triangle]])
                        _begin(work.touches[at], number, ~part, normal, surface, friction)
                        work.touches[at]["triangle"], end = triangle, max(end, at + 1)
                    _take_points(work.touches[at], centre, work.points, count)
    return end


@kernel(inline=True)
def _is_beside(a: Vec, b: Vec, c: Vec, low: Vec, high: Vec) -> bool:
    is_beside = False
    for axis in range(3):
        is_beside |= min(a[axis], min(b[axis], c[axis])) > high[axis] + SLACK / 2
        is_beside |= max(a[axis], max(b[axis], c[axis])) < low[axis] - SLACK / 2
    return is_beside


@kernel(internal=True)
def _find_near(work: Work, number: int) -> int:
    """Lists those whose bounds meet its own, and that have not had their turn."""
    bounds, count = work.bounds, 0
    low, high = bounds[0, number], bounds[3, number]
    for other in range(bounds.shape[1]):
        work.marks[NEAR, count] = other
        count += (bounds[0, other] <= high) & (bounds[3, other] >= low)
    kept = 0
    for index in range(count):
        other = work.marks[NEAR, index]
        work.marks[NEAR, kept] = other
        kept += (
            (work.marks[TURN, other] > work.marks[TURN, number])
            & (bounds[1, other] <= bounds[4, number])
            & (bounds[4, other] >= bounds[1, number])
            & (bounds[2, other] <= bounds[5, number])
            & (bounds[5, other] >= bounds[2, number])
        )
    return kept


@kernel(internal=True)
def _with_others(loose: Rows, number: int, work: Work, first: int, awake: int) -> tuple[int, int]:
    """Gives the end of the touches, and how many are awake now."""
    body, end = loose[number], first
    shape, slack = shape_of(body), _whirl(body) + SLACK
    for index in range(_find_near(work, number)):
        near = work.marks[NEAR, index]
        other = loose[near]
        velocity = sub(fetch(body["velocity"]), fetch(other["velocity"]))
        count, normal = manifold(
            shape, shape_of(other), scale(velocity, TICK), slack + _whirl(other), work.points
        )
        if not count:
            continue
        closing = -dot(velocity, normal)
        if not other["is_awake"]:
            if work.points[0, GAP] - max(closing, 0.0) * TICK - _whirl(body) > TOUCHING + SLACK / 4:
                continue
            if not other["is_fixed"] or (closing > 1.0 and closing * body["mass"] > _FREEING):
                wake(other, body["by"])
                work.awake[awake], work.marks[TURN, near] = near, awake
                awake += 1
        elif closing > 0.5:
            is_faster = length(fetch(body["velocity"])) > length(fetch(other["velocity"]))
            body["by"] = other["by"] = body["by"] if is_faster else other["by"]
        _begin(work.touches[end], number, near, normal, ZERO, math.sqrt(body["friction"] * other["friction"]))
        _take_points(work.touches[end], shape.centre, work.points, count)
        end += 1
        if end - first == MOST_WITH_OTHERS:
            break
    return end, awake


@kernel(internal=True)
def shove_by(person: Any, body: Any) -> tuple[float, Vec, Vec]:
    """The speed at which he would have it part from him, the way, and where. Minus infinity if he is away.

    He is an upright cylinder that pushes only sideways.
    """
    shape, feet, wish = shape_of(body), fetch(person["feet"]), fetch(person["wish"])
    half, top = reach(shape, UP), feet[2] + person["height"]
    underfoot = min(half, 0.25) if body["mass"] > 4.0 else 0.01
    if shape.centre[2] + half < feet[2] + underfoot or shape.centre[2] - half > top:
        return -math.inf, UP, ZERO
    axis = feet[0], feet[1], min(max(shape.centre[2], feet[2]), top)
    gap, outward = gap_to(shape, axis)
    way = unit((-outward[0], -outward[1], 0.0))
    if abs(outward[2]) > 0.8:
        way = unit((shape.centre[0] - feet[0], shape.centre[1] - feet[1], 0.0))
    if gap > _ARMS_REACH or way == ZERO:
        return -math.inf, UP, ZERO
    speed = max(dot(wish, way), 0.0)
    if body["mass"] >= HEAVY and speed < 0.7 * length(wish):
        speed = 0.0
    if body["is_at_home"] and not person["is_player"]:
        return -math.inf, UP, ZERO
    speed = min(speed * 1.1, _POWER / body["mass"])
    return max(speed, min((RADIUS - 0.02 - gap) * 5.0, 1.0)), way, along(axis, outward, -gap)


@kernel(inline=True)
def is_within_reach(person: Any, body: Any) -> bool:
    x, y, _ = sub(fetch(body["position"]), fetch(person["feet"]))
    half = body["half"]
    return max(abs(x), abs(y)) < half[0] + half[1] + half[2] + _ARMS_REACH


@kernel(internal=True)
def _with_people(people: Rows, body: Any, number: int, work: Work, first: int) -> int:
    end = first
    for index in range(len(people)):
        if end - first < MOST_WITH_PEOPLE and is_within_reach(people[index], body):
            speed, way, point = shove_by(people[index], body)
            if speed > -math.inf:
                touch = work.touches[end]
                _begin(touch, number, -1, way, scale(way, speed), 0.0)
                put(touch["arms"], 0, sub(point, fetch(body["position"])))
                touch["count"], touch["gaps"][0] = 1, 0.0
                touch["strength"] = min(STRENGTH, _KICK * body["mass"]) * TICK
                if speed > 0.2:
                    body["by"] = people[index]["number"]
                end += 1
    return end


@kernel(internal=True)
def find_touches(world: Surroundings, loose: Rows, work: Work, awake: int) -> tuple[int, int]:
    """Counts them, and the bodies that are awake now. Each body's touches lie together."""
    turn, end = 0, 0
    while turn < awake:
        number = work.awake[turn]
        end, awake = _with_others(loose, number, work, end, awake)
        end = _with_people(world.people, loose[number], number, work, end)
        end = _with_level(world, loose[number], number, work, end)
        turn += 1
    return end, awake

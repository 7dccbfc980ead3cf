"""Finds what each body that is awake touches, or will within the tick, and wakes what it disturbs."""

import math
from typing import Any

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.convex import TRIANGLE, Convex, gap_to, reach
from mozu.geometry.manifolds import GAP, manifold, reduced
from mozu.geometry.simd import float_stack
from mozu.geometry.traversal import (
    corner,
    into_part,
    may_meet,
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
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.nearby import (
    SLACK,
    find_neighbours,
    fixed_slots_within,
    rank_bounds,
    slots_within,
    whirl_of,
)
from mozu.sim.physics.loose.rows import (
    MOST_WITH_LEVEL,
    MOST_WITH_OTHERS,
    MOST_WITH_PEOPLE,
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

TOUCHING = 0.003  # metres within which two wake and sleep together
STRENGTH = 950.0  # newtons of a shove
_POWER = 110.0  # kg m/s: the heavier a thing is, the slower it is shoved
_KICK = 90.0  # m/s² at most, or a tin would be pressed into the wall behind it
_ARMS_REACH = RADIUS + 0.04
_FREEING = 1.5  # kg m/s with which a fixed thing must be hit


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


@kernel(inline=True)
def _is_beyond(a: Vec, b: Vec, front: Vec, centre: Vec, radius: float) -> bool:
    """Whether a sphere lies wholly outside this edge of a triangle."""
    outward = cross(sub(b, a), front)
    outside = dot(outward, sub(centre, a))
    return (outside > 0.0) & (outside * outside > radius * radius * dot(outward, outward))


@kernel(internal=True)
def _with_level(world: Surroundings, body: Any, number: int, work: Work, first: int) -> int:
    bvh, shape, end, slack = world.before, shape_of(body), first, whirl_of(body) + SLACK
    distances, centre, room = float_stack(), shape.centre, (SLACK / 2, SLACK / 2, SLACK / 2)
    low = sub((work.bounds[number, 0], work.bounds[number, 1], work.bounds[number, 2]), room)
    high = add((work.bounds[number, 3], work.bounds[number, 4], work.bounds[number, 5]), room)
    in_world, clearance = (
        swept_box(low, high, 0.0, UP, 0.0),
        min(shape.half[0], min(shape.half[1], shape.half[2])),
    )
    for part in range(len(bvh.roots)):
        if bvh.roots[part] < 0 or not (
            may_meet(bvh, part, in_world, 0.0, distances) or has_moved(world, part)
        ):
            continue
        surface = surface_velocity(world, part, centre)
        motion = scale(sub(fetch(body["velocity"]), surface), TICK)
        radius = length(shape.half) + length(motion) + slack
        if part:
            middle, half = into_part(bvh, part, centre), (radius, radius, radius)
            slots = slots_within(bvh, part, sub(middle, half), add(middle, half), work.slots)
        else:
            slots = fixed_slots_within(bvh, body, number, low, high, work)
        for slot in work.slots[:slots]:
            a, b, c = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2)
            if part:
                a, b, c = out_of_part(bvh, part, a), out_of_part(bvh, part, b), out_of_part(bvh, part, c)
            front, triangle = cross(sub(b, a), sub(c, a)), bvh.triangles[slot]
            if _is_beyond(a, b, front, centre, radius) or _is_beyond(b, c, front, centre, radius):
                continue
            if _is_beyond(c, a, front, centre, radius) or dot(front, front) < 1e-30:
                continue
            front = unit(front)
            height = dot(sub(centre, a), front)
            if height < 0.0 and world.brush_of[triangle] >= 0:
                continue  # a brush has only an outside
            facing, clearance = scale(front, -1.0 if height < 0.0 else 1.0), min(clearance, abs(height))
            if abs(height) - reach(shape, facing) + min(dot(motion, facing), 0.0) > slack:
                continue
            count, normal = manifold(shape, Convex(TRIANGLE, a, a, b, c, facing), motion, slack, work.points)
            if not count:
                continue
            at, is_new = _place_for(work.touches, first, end, part, normal, work.points[0, GAP])
            if at >= 0:
                if is_new:
                    friction = math.sqrt(body["friction"] * world.frictions[world.materials[triangle]])
                    _begin(work.touches[at], number, ~part, normal, surface, friction)
                    work.touches[at]["triangle"], end = triangle, max(end, at + 1)
                _take_points(work.touches[at], centre, work.points, count)
    work.clearances[number] = clearance
    return end


@kernel(internal=True)
def _with_others(
    loose: Rows, number: int, work: Work, nearby: int, first: int, awake: int
) -> tuple[int, int]:
    """Gives the end of the touches, and how many are awake now."""
    body, end = loose[number], first
    shape, slack = shape_of(body), whirl_of(body) + SLACK
    for near in work.neighbours[:nearby]:
        if work.marks[TURN, near] < work.marks[TURN, number]:
            continue
        other = loose[near]
        velocity = sub(fetch(body["velocity"]), fetch(other["velocity"]))
        count, normal = manifold(
            shape, shape_of(other), scale(velocity, TICK), slack + whirl_of(other), work.points
        )
        if not count:
            continue
        closing = -dot(velocity, normal)
        if not other["is_awake"]:
            if work.points[0, GAP] - max(closing, 0.0) * TICK - whirl_of(body) > TOUCHING + SLACK / 4:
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
def reach_of(body: Any) -> float:
    """Along each level axis, beyond which nobody touches it."""
    half = body["half"]
    return half[0] + half[1] + half[2] + _ARMS_REACH


@kernel(inline=True)
def is_within_reach(person: Any, body: Any) -> bool:
    x, y, _ = sub(fetch(body["position"]), fetch(person["feet"]))
    return max(abs(x), abs(y)) < reach_of(body)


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
    widest, turn, end = rank_bounds(work), 0, 0
    while turn < awake:
        number = work.awake[turn]
        end, awake = _with_others(loose, number, work, find_neighbours(work, number, widest), end, awake)
        end = _with_people(world.people, loose[number], number, work, end)
        end = _with_level(world, loose[number], number, work, end)
        turn += 1
    return end, awake

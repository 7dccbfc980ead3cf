"""The kernels that take every loose thing through one tick, and that wake and push them."""

from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.convex import BOX, Convex, as_box, reach
from mozu.geometry.oriented_boxes import boxes_overlap, ray_enters_box
from mozu.geometry.quaternions import multiply, normalized
from mozu.geometry.raycast import first_hit
from mozu.geometry.simd import LANES
from mozu.geometry.traversal import out_of_part, turned_out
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
from mozu.sim.physics.loose.rows import (
    BEARER,
    GRAVITY,
    ISLAND,
    PERSON,
    TURN,
    Surroundings,
    Work,
    has_moved,
    moments_of,
    shape_of,
    spin_from,
    surface_velocity,
    turn_of,
    wake,
)
from mozu.sim.physics.loose.solver import LEAST_BOUNCE, part_overlaps, pressure_of, rebound, remember, solve
from mozu.sim.physics.loose.touches import (
    SOLID,
    TOUCHING,
    find_touches,
    is_within_reach,
    note_bounds,
    shove_by,
)
from mozu.sim.state.bodies import Bodies
from mozu.sim.state.loose import MACHINERY, Rows
from mozu.sim.state.mind import NOBODY

TOP_SPEED, TOP_SPIN = 60.0, 30.0  # m/s and radians a second
_SLEEPS_AT = 24  # of `calm`, which grows by one in a slow tick
_SLOW, _STILL, _STILL_CALM = 0.03, 0.0015, 8  # m/s, and what a tick that is as good as still adds
_ROLLING, _SLIDING = 0.4, 0.1  # m/s² lost by what is round, or is not, for lying on anything
_WATER_DRAG = 3.5  # a second
_NEAR = 0.02  # metres within which what moves or goes wakes it
_NEVER = 1 << 30


@kernel(inline=True)
def _limited(vector: Vec, most: float) -> Vec:
    return vector if dot(vector, vector) <= most * most else scale(unit(vector), most)


@kernel(internal=True)
def _wake_within(loose: Rows, boxes: F64, by: int) -> None:
    """All that meet the first box, and are not fixed."""
    size = length(row(boxes[0], 4)) + _NEAR
    for number in range(len(loose)):
        body = loose[number]
        is_near = length(sub(fetch(body["position"]), row(boxes[0], 0))) < size + length(fetch(body["half"]))
        if is_near and not (body["is_gone"] or body["is_fixed"]):
            as_box(shape_of(body), 0.0, boxes[1])
            if boxes_overlap(boxes[0], boxes[1]):
                wake(body, by)


@kernel(internal=True)
def _box_of_part(bvh: BVH, part: int, box: F64) -> None:
    """The top of a part's BVH is the node of its own number."""
    low, high = (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
    for lane in range(LANES):
        if bvh.children[part, lane] != -1:
            sides = bvh.boxes[part, :, lane]
            low = min(low[0], sides[0]), min(low[1], sides[1]), min(low[2], sides[2])
            high = max(high[0], sides[3]), max(high[1], sides[4]), max(high[2], sides[5])
    x, y = turned_out(bvh, part, (1.0, 0.0, 0.0)), turned_out(bvh, part, (0.0, 1.0, 0.0))
    middle = out_of_part(bvh, part, scale(add(low, high), 0.5))
    as_box(Convex(BOX, middle, x, y, UP, scale(sub(high, low), 0.5)), _NEAR, box)


@kernel(internal=True)
def _rouse(world: Surroundings, poses: F64, loose: Rows, boxes: F64) -> None:
    for part in range(1, len(poses)):
        is_there = world.now.roots[part] >= 0
        if (is_there and has_moved(world, part)) or is_there != (poses[part, 5] >= 0):
            for bvh in (world.before, world.now) if is_there else (world.before, world.before):
                _box_of_part(bvh, part, boxes[0])
                _wake_within(loose, boxes, MACHINERY if is_there else NOBODY)
    for index in range(len(world.people)):
        person = world.people[index]
        for number in range(len(loose) if fetch(person["wish"]) != ZERO else 0):
            body = loose[number]
            if is_within_reach(person, body) and not body["is_gone"] and shove_by(person, body)[0] > 0.2:
                wake(body, person["number"])


@kernel(internal=True)
def _begin_tick(world: Surroundings, body: Any, number: int, work: Work) -> None:
    """Gravity, water and the lift that it rides."""
    shape, velocity, spin = shape_of(body), fetch(body["velocity"]), fetch(body["spin"])
    half = reach(shape, UP)
    sunk = min(max((body["water"] - shape.centre[2] + half) / (2 * half), 0.0), 1.0)
    velocity = along(velocity, UP, GRAVITY * TICK * (sunk * body["buoyancy"] - 1.0))
    if sunk > 0.0:
        kept = 1.0 / (1.0 + _WATER_DRAG * TICK * (0.3 + sunk * max(body["buoyancy"], 0.7)))
        velocity, spin = scale(velocity, kept), scale(spin, kept)
    put(work.motions[number], 0, _limited(velocity, TOP_SPEED))
    put(work.motions[number], 1, spin)
    moments = scale(moments_of(body), 1.0 / body["mass"])
    put(work.inertias[number], 0, spin_from(shape, moments, (1.0, 0.0, 0.0)))
    put(work.inertias[number], 1, spin_from(shape, moments, (0.0, 1.0, 0.0)))
    put(work.inertias[number], 2, spin_from(shape, moments, UP))
    work.marks[ISLAND, number], work.marks[BEARER, number] = number, -1


@kernel(inline=True)
def _rise_of(world: Surroundings, body: Any) -> float:
    part = body["carrier"]
    is_borne = 0 < part < len(world.now.roots) and world.now.roots[part] >= 0
    return surface_velocity(world, part, fetch(body["position"]))[2] if is_borne else 0.0


@kernel(inline=True)
def _island_of(work: Work, number: int) -> int:
    while work.marks[ISLAND, number] != number:
        number = work.marks[ISLAND, number] = work.marks[ISLAND, work.marks[ISLAND, number]]
    return number


@kernel(internal=True)
def _note_touch(loose: Rows, work: Work, index: int) -> None:
    """What sleeps with what, what bears what, and what has been knocked."""
    touch, is_pressed = work.touches[index], pressure_of(work, index) > 0.0
    one, other, upward = touch["one"], touch["other"], touch["normal"][2]
    is_pair = other >= 0 and loose[other]["is_awake"]
    if is_pair and (is_pressed or touch["gaps"][0] < 2 * TOUCHING):
        a, b = _island_of(work, one), _island_of(work, other)
        work.marks[ISLAND, max(a, b)] = min(a, b)
    if not is_pressed or touch["strength"] > 0.0:
        return
    if upward > 0.3:
        work.marks[BEARER, one] = max(
            work.marks[BEARER, one], ~other if other < 0 else loose[other]["carrier"]
        )
    elif is_pair and upward < -0.3:
        work.marks[BEARER, other] = max(work.marks[BEARER, other], loose[one]["carrier"])
    if touch["closing"] > LEAST_BOUNCE:
        for side in range(2 if is_pair else 1):
            body, against = (other, ~one) if side else (one, touch["triangle"] if other < 0 else ~other)
            share = touch["inverse_masses"][side] / (touch["inverse_masses"][0] + touch["inverse_masses"][1])
            if touch["closing"] * share > work.knocks[body, 0]:
                work.knocks[body, 0], work.knocks[body, 1] = touch["closing"] * share, against


@kernel(internal=True)
def _slow_down(world: Surroundings, body: Any, number: int, work: Work) -> None:
    bearer = work.marks[BEARER, number]
    if max(bearer, 0) != body["carrier"]:
        body["carrier"] = max(bearer, 0)
        body["ride"] = _rise_of(world, body)
    velocity, spin = along(row(work.motions[number], 0), UP, -body["ride"]), row(work.motions[number], 1)
    size = length(fetch(body["half"])) if body["shape"] == BOX else body["half"][0]
    if bearer >= 0:
        loss = (_SLIDING if body["shape"] == BOX else _ROLLING) * TICK
        kept = max(1.0 - loss / max(max(length(velocity), length(spin) * size), 1e-12), 0.0)
        velocity, spin = scale(velocity, kept), scale(spin, kept)
    put(work.motions[number], 0, _limited(along(velocity, UP, body["ride"]), TOP_SPEED))
    put(work.motions[number], 1, _limited(spin, TOP_SPIN))
    store(body["velocity"], row(work.motions[number], 0))
    store(body["spin"], row(work.motions[number], 1))


@kernel(internal=True)
def _advance(still: BVH, brush_of: I32, body: Any, number: int, work: Work) -> None:
    """Whatever the contacts have missed, its centre passes through nothing that stands still."""
    start, half = fetch(body["position"]), fetch(body["half"])
    motion = scale(add(fetch(body["velocity"]), row(work.nudges[number], 0)), TICK)
    spin, velocity = add(fetch(body["spin"]), row(work.nudges[number], 1)), row(work.motions[number], 0)
    way, distance, margin = unit(motion), length(motion), min(half[0], min(half[1], half[2])) / 2
    if distance > 0.0:
        found, slot, front = first_hit(still, start, way, distance + margin, SOLID)
        if slot >= 0 and (dot(front, way) < 0.0 or brush_of[still.triangles[slot]] < 0):
            motion = scale(way, max(found - margin, 0.0))
            if dot(velocity, front) * dot(way, front) > 0.0:
                velocity = along(velocity, front, -dot(velocity, front))
    x, y, z = scale(spin, TICK / 2)
    turn = body["turn"]
    turn[0], turn[1], turn[2], turn[3] = normalized(multiply((x, y, z, 1.0), turn_of(body)))
    store(body["position"], add(start, motion))
    store(body["velocity"], velocity)
    store(body["spin"], row(work.motions[number], 1))
    speed = max(
        max(length(motion) / TICK, length(velocity)), length(spin) * max(half[0], max(half[1], half[2]))
    )
    is_at_rest = speed < _STILL and work.marks[BEARER, number] >= 0
    body["calm"] = min(body["calm"] + (_STILL_CALM if is_at_rest else 1), _SLEEPS_AT) if speed < _SLOW else 0


@kernel(internal=True)
def _put_to_sleep(loose: Rows, work: Work, awake: int) -> None:
    """Those that touch sleep together, or not at all."""
    for turn in range(awake):
        if loose[work.awake[turn]]["calm"] < _SLEEPS_AT:
            work.marks[TURN, _island_of(work, work.awake[turn])] = -1
    for turn in range(awake):
        if work.marks[TURN, _island_of(work, work.awake[turn])] >= 0:
            body = loose[work.awake[turn]]
            body["is_awake"], body["by"], body["ride"], body["calm"] = False, NOBODY, 0.0, 0
            store(body["velocity"], ZERO)
            store(body["spin"], ZERO)


@kernel(internal=True)
def _move(world: Surroundings, still: BVH, loose: Rows, contacts: Rows, work: Work) -> tuple[int, int]:
    awake = 0
    for number in range(len(loose)):
        body = loose[number]
        rise = _rise_of(world, body)
        if rise != 0.0 and not body["is_gone"]:
            wake(body, MACHINERY)
        if body["is_awake"]:  # it stops and starts with its lift, as people do
            body["velocity"][2] += rise - body["ride"]
            body["ride"], work.awake[awake] = rise, number
        work.marks[TURN, number] = awake if body["is_awake"] else _NEVER
        awake += body["is_awake"]
        note_bounds(body, number, work.bounds)
        work.knocks[number, 0] = 0.0
        put(work.motions[number], 0, ZERO)
        put(work.motions[number], 1, ZERO)
        put(work.nudges[number], 0, ZERO)
        put(work.nudges[number], 1, ZERO)
    count, awake = find_touches(world, loose, work, awake)
    for turn in range(awake):
        _begin_tick(world, loose[work.awake[turn]], work.awake[turn], work)
    solve(loose, contacts, work, count)
    for index in range(count):
        _note_touch(loose, work, index)
    for turn in range(awake):
        _slow_down(world, loose[work.awake[turn]], work.awake[turn], work)
    kept = remember(loose, work, count)
    for index in range(count):
        touch = work.touches[index]
        if touch["closing"] > LEAST_BOUNCE and touch["strength"] == 0.0 and pressure_of(work, index) > 0.0:
            rebound(loose, work, index, work.motions)
    part_overlaps(work, count)
    for turn in range(awake):
        _advance(still, world.brush_of, loose[work.awake[turn]], work.awake[turn], work)
    _put_to_sleep(loose, work, awake)
    return kept, awake


@kernel
def rouse_loose(bvh: BVH, ignored: I32, poses: F64, bodies: Bodies, players: I32, loose: Rows) -> bool:
    """Wakes those that a door, a lift or a walker disturbs, and says whether any is awake.

    `poses` are the parts' placements and roots a tick ago; if all sleep they are brought up to date.
    """
    none = np.empty(0, np.int32)
    world = _surroundings(bvh, ignored, poses, none, none, np.empty(0), bodies, players)
    _rouse(world, poses, loose, np.empty((2, 5, 3)))
    for number in range(len(loose)):
        if loose[number]["is_awake"]:
            return True
    _note_poses(world.now, poses)
    return False


@kernel(inline=True)
def _note_poses(bvh: BVH, poses: F64) -> None:
    for part in range(len(poses)):
        poses[part, 5] = bvh.roots[part]
        for column in range(5):
            poses[part, column] = bvh.placements[part, column]


@kernel(inline=True)
def _with(bvh: BVH, roots: I32, placements: F64) -> BVH:
    return BVH(bvh.boxes, bvh.children, bvh.corners, bvh.kinds, bvh.triangles, roots, placements)


@kernel(inline=True)
def _surroundings(
    bvh: BVH,
    ignored: I32,
    poses: F64,
    materials: I32,
    brush_of: I32,
    frictions: F64,
    bodies: Bodies,
    players: I32,
) -> Surroundings:
    roots, people, count = np.empty(len(bvh.roots), np.int32), np.empty(len(bodies), PERSON), 0
    for part in range(len(roots)):
        roots[part] = bvh.roots[part]
    for index in range(len(ignored)):
        roots[ignored[index]] = -1
    for number in range(len(bodies)):
        body, person = bodies[number], people[count]
        if body["is_solid"] and not body["is_flying"]:
            store(person["feet"], fetch(body["position"]))
            store(person["wish"], (body["wish"][0], body["wish"][1], 0.0))
            person["height"], person["number"], person["is_player"] = body["height"], number, 0
            for index in range(len(players)):
                person["is_player"] |= players[index] == number
            count += 1
    before, now = _with(bvh, roots, poses), _with(bvh, roots, bvh.placements)
    return Surroundings(before, now, materials, brush_of, frictions, people[:count])


@kernel
def step_loose(
    bvh: BVH,
    ignored: I32,
    poses: F64,
    surfaces: tuple[I32, I32, F64],
    bodies: Bodies,
    players: I32,
    loose: Rows,
    contacts: Rows,
    work: Work,
    abyss: float,
) -> tuple[int, int, bool]:
    """Counts `work.kept` and `work.awake`, and says whether a barrel is astir at home, or any below `abyss`.

    `surfaces` are the materials, brushes and frictions of Surroundings.
    """
    world = _surroundings(bvh, ignored, poses, surfaces[0], surfaces[1], surfaces[2], bodies, players)
    roots = np.empty(len(poses), np.int32)
    for part in range(len(roots)):
        roots[part] = -1 if has_moved(world, part) else world.now.roots[part]
    kept, awake = _move(world, _with(bvh, roots, bvh.placements), loose, contacts, work)
    _note_poses(world.now, poses)
    has_strays = False
    for turn in range(awake):
        body = loose[work.awake[turn]]
        has_strays |= body["is_at_home"] or body["position"][2] < abyss
    return kept, awake, has_strays


@kernel
def wake_beside(loose: Rows, number: int, by: int) -> None:
    boxes = np.empty((2, 5, 3))
    as_box(shape_of(loose[number]), _NEAR, boxes[0])
    _wake_within(loose, boxes, by)


@kernel
def push_loose(loose: Rows, numbers: I32, impulses: F64, points: F64, by: int) -> None:
    for index in range(len(numbers)):
        body, impulse = loose[numbers[index]], row(impulses, index)
        torque = cross(sub(row(points, index), fetch(body["position"])), impulse)
        spin = add(fetch(body["spin"]), spin_from(shape_of(body), moments_of(body), torque))
        store(body["spin"], _limited(spin, TOP_SPIN))
        store(
            body["velocity"], _limited(along(fetch(body["velocity"]), impulse, 1.0 / body["mass"]), TOP_SPEED)
        )
        wake(body, by)
        body["by"] = by


@kernel
def loose_along(loose: Rows, start: Vec, way: Vec, distance: float) -> I32:
    """Those whose boxes a ray meets. They are grown, as a model may stick out of its shape."""
    found, box, count = np.empty(len(loose), np.int32), np.empty((5, 3)), 0
    for number in range(len(loose)):
        body = loose[number]
        aside, half = cross(sub(fetch(body["position"]), start), way), fetch(body["half"])
        if dot(aside, aside) <= 2.0 * dot(half, half) and not body["is_gone"]:
            as_box(shape_of(body), 0.25 * max(half[0], max(half[1], half[2])), box)
            if ray_enters_box(box, start, way) <= distance:
                found[count] = number
                count += 1
    return found[:count]

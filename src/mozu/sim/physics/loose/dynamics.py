"""The kernel that takes every loose thing that is awake through one tick."""

from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.convex import BOX, reach
from mozu.geometry.quaternions import multiply, normalized
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import (
    UP,
    ZERO,
    add,
    along,
    dot,
    fetch,
    length,
    put,
    row,
    scale,
    store,
    unit,
)
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.nearby import SOLID, note_bounds
from mozu.sim.physics.loose.rows import (
    BEARER,
    GRAVITY,
    ISLAND,
    TOP_SPEED,
    TOP_SPIN,
    TURN,
    Surroundings,
    Work,
    has_moved,
    limited,
    moments_of,
    note_poses,
    shape_of,
    spin_from,
    surface_velocity,
    surroundings_of,
    turn_of,
    wake,
    with_parts,
)
from mozu.sim.physics.loose.solver import LEAST_BOUNCE, part_overlaps, pressure_of, rebound, remember, solve
from mozu.sim.physics.loose.touches import (
    TOUCHING,
    find_touches,
)
from mozu.sim.state.bodies import Bodies
from mozu.sim.state.loose import MACHINERY, Rows
from mozu.sim.state.mind import NOBODY

_SLEEPS_AT = 24  # of `calm`, which grows by one in a slow tick
_SLOW, _STILL, _STILL_CALM = 0.03, 0.0015, 8  # m/s, and what a tick that is as good as still adds
_ROLLING, _SLIDING = 0.4, 0.1  # m/s² lost by what is round, or is not, for lying on anything
_WATER_DRAG = 3.5  # a second
_NEVER = 1 << 30


@kernel(internal=True)
def _begin_tick(body: Any, number: int, work: Work) -> None:
    """Gravity and water."""
    shape, velocity, spin = shape_of(body), fetch(body["velocity"]), fetch(body["spin"])
    half = reach(shape, UP)
    sunk = min(max((body["water"] - shape.centre[2] + half) / (2 * half), 0.0), 1.0)
    velocity = along(velocity, UP, GRAVITY * TICK * (sunk * body["buoyancy"] - 1.0))
    if sunk > 0.0:
        kept = 1.0 / (1.0 + _WATER_DRAG * TICK * (0.3 + sunk * max(body["buoyancy"], 0.7)))
        velocity, spin = scale(velocity, kept), scale(spin, kept)
    put(work.motions[number], 0, limited(velocity, TOP_SPEED))
    put(work.motions[number], 1, spin)
    moments = scale(moments_of(body), 1.0 / body["mass"])
    put(work.inertias[number], 0, spin_from(shape, moments, (1.0, 0.0, 0.0)))
    put(work.inertias[number], 1, spin_from(shape, moments, (0.0, 1.0, 0.0)))
    put(work.inertias[number], 2, spin_from(shape, moments, UP))
    work.marks[ISLAND, number], work.marks[BEARER, number] = number, -1


@kernel(inline=True)
def _stop(work: Work, number: int) -> None:
    for kind in range(2):
        put(work.motions[number], kind, ZERO)
        put(work.nudges[number], kind, ZERO)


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
    put(work.motions[number], 0, limited(along(velocity, UP, body["ride"]), TOP_SPEED))
    put(work.motions[number], 1, limited(spin, TOP_SPIN))
    store(body["velocity"], row(work.motions[number], 0))
    store(body["spin"], row(work.motions[number], 1))


@kernel(internal=True)
def _advance(still: BVH, brush_of: I32, body: Any, number: int, work: Work) -> None:
    """Whatever the contacts have missed, its centre passes through nothing that stands still."""
    start, half = fetch(body["position"]), fetch(body["half"])
    motion = scale(add(fetch(body["velocity"]), row(work.nudges[number], 0)), TICK)
    spin, velocity = add(fetch(body["spin"]), row(work.nudges[number], 1)), row(work.motions[number], 0)
    way, distance, margin = unit(motion), length(motion), min(half[0], min(half[1], half[2])) / 2
    if distance > max(work.clearances[number] - margin, 0.0):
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
    count, awake = find_touches(world, loose, work, awake)
    for index in range(count):
        if work.touches[index]["other"] >= 0:
            _stop(work, work.touches[index]["other"])
    for turn in range(awake):
        _stop(work, work.awake[turn])
        _begin_tick(loose[work.awake[turn]], work.awake[turn], work)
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
) -> tuple[int, int, bool, bool]:
    """Counts `work.kept` and `work.awake`. Says whether a barrel is astir at home, or any below `abyss`;
    and whether any has been knocked.

    `surfaces` are the materials, brushes and frictions of Surroundings.
    """
    world = surroundings_of(bvh, ignored, poses, surfaces[0], surfaces[1], surfaces[2], bodies, players)
    roots = np.empty(len(poses), np.int32)
    for part in range(len(roots)):
        roots[part] = -1 if has_moved(world, part) else world.now.roots[part]
    kept, awake = _move(world, with_parts(bvh, roots, bvh.placements), loose, contacts, work)
    note_poses(world.now, poses)
    has_strays, has_knocks, is_any_awake = False, False, False
    for turn in range(awake):
        body = loose[work.awake[turn]]
        has_strays |= body["is_at_home"] or body["position"][2] < abyss
        has_knocks |= work.knocks[work.awake[turn], 0] > LEAST_BOUNCE
        is_any_awake |= body["is_awake"]
    return kept * is_any_awake, awake, has_strays, has_knocks

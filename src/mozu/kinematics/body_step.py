"""The kernel that takes every body through one tick: walking, falling, floating, crouching and crowding."""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import deepest_overlap, first_capsule_hit
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, ZERO, add, along, dot, fetch, length, scale, store, sub, unit
from mozu.kinematics.bodies import RADIUS, Bodies, MoveRules
from mozu.kinematics.creature_collision import gather, separation
from mozu.kinematics.slide_move import (
    DOWN,
    SKIN,
    GroundTrace,
    MoveContext,
    Slide,
    advance,
    pushed_out,
    slide_move,
    trace_ground,
)

LAUNCHED_GRIP = 12.0  # m/s²
WATER_GRIP = 0.13  # the share of the way to its wish that a swimmer gets in a tick
CROUCH_SPEED = 3.6  # m/s of height
EYE_LAG_KEPT = 0.87  # from one tick to the next
MAX_EYE_LAG = 0.8  # metres
_PARTING_SPEED = 6.0
_UNDERFOOT = 0.06  # metres
_ENGULFED = 0.2  # metres within a loose thing, at which he is let walk out of it


@kernel(inline=True)
def _level(vector: Vec) -> Vec:
    return vector[0], vector[1], 0.0


@kernel(inline=True)
def _eased(velocity: Vec, wish: Vec, most: float) -> Vec:
    change = _level(sub(wish, velocity))
    if length(change) <= most:
        return wish[0], wish[1], velocity[2]
    return along(velocity, unit(change), most)


@kernel(inline=True)
def _is_a_step(rules: MoveRules, body: Any, found: GroundTrace) -> bool:
    return found.is_firm and abs(found.floor - body["floor"]) <= rules.step + SKIN


@kernel(inline=True)
def _is_shoving(mover: MoveContext, feet: Vec, motion: Vec) -> bool:
    """A light crate is pushed along, and not stepped onto."""
    if mover.stops == mover.rules.solid:
        return False
    touch = advance(mover, feet, unit(motion), length(motion))
    is_light = touch.triangle >= 0 and mover.bvh.kinds[touch.triangle] & mover.rules.shoved != 0
    return is_light and touch.normal[2] < 0.5


@kernel(internal=True)
def _stride(mover: MoveContext, body: Any, feet: Vec, velocity: Vec) -> tuple[Slide, GroundTrace]:
    """Straight on; or, if that is blocked, up, on and down again, where that gets further."""
    motion = scale(velocity, mover.rules.tick)
    flat = slide_move(mover, feet, motion, velocity, True)
    if flat.was_blocked and not _is_shoving(mover, feet, motion):
        lift = advance(mover, feet, UP, mover.rules.step + SKIN).distance
        raised = slide_move(mover, along(feet, UP, lift), motion, velocity, True)
        if length(_level(sub(raised.feet, feet))) > length(_level(sub(flat.feet, feet))) + 1e-6:
            found = trace_ground(mover, raised.feet, lift + 2 * SKIN)
            if _is_a_step(mover.rules, body, found):
                return raised, found
    return flat, trace_ground(mover, flat.feet, mover.rules.step + 4 * SKIN)


@kernel(internal=True)
def _walk(mover: MoveContext, body: Any, feet: Vec, velocity: Vec, is_borne: bool) -> None:
    moved, found = Slide(feet, ZERO, False), GroundTrace(False, feet, feet[2], False)
    if length(velocity) > 0.0:
        moved, found = _stride(mover, body, feet, velocity)
    distance = length(_level(sub(moved.feet, feet)))
    if distance < 1e-6:  # at rest, or pressed into a corner: stay to the last bit
        store(body["velocity"], ZERO)
        body["on_ground"] = is_borne or advance(mover, feet, DOWN, _UNDERFOOT).triangle >= 0
        return
    body["on_ground"] = _is_a_step(mover.rules, body, found)
    store(body["velocity"], _level(moved.velocity))
    store(body["position"], found.feet if body["on_ground"] else moved.feet)
    if body["on_ground"]:
        rise = found.feet[2] - feet[2]
        is_slope = abs(found.floor - body["floor"] - rise) < 0.01 and abs(rise) < 1.1 * distance + 2 * SKIN
        if found.is_edge or not is_slope:
            body["eye_lag"] = min(max(body["eye_lag"] - rise, -MAX_EYE_LAG), MAX_EYE_LAG)
        body["floor"] = found.floor


@kernel(internal=True)
def _fall(mover: MoveContext, body: Any, feet: Vec, velocity: Vec) -> None:
    rules = mover.rules
    gravity = rules.launched_gravity if body["is_launched"] else rules.gravity
    sinking = max(velocity[2] - gravity * rules.tick, -rules.terminal_speed)
    motion = scale((velocity[0], velocity[1], (velocity[2] + sinking) / 2), rules.tick)
    moved = slide_move(mover, feet, motion, (velocity[0], velocity[1], sinking), False)
    store(body["position"], moved.feet)
    store(body["velocity"], moved.velocity)
    body["on_ground"] = False
    if moved.was_blocked and sinking < 0.0:
        found = trace_ground(mover, moved.feet, 0.06)
        is_wedged = length(sub(moved.feet, feet)) < 1e-6 and length(moved.velocity) < 1e-6
        if found.is_firm or is_wedged:
            body["on_ground"], body["floor"], body["landing_speed"] = True, found.floor, -velocity[2]
            store(body["velocity"], _level(moved.velocity))


@kernel(internal=True)
def _float(mover: MoveContext, body: Any, feet: Vec, velocity: Vec) -> None:
    """On a ladder or in water, a body has no weight."""
    moved = slide_move(mover, feet, scale(velocity, mover.rules.tick), velocity, True)
    store(body["position"], moved.feet)
    store(body["velocity"], moved.velocity)
    body["on_ground"], body["floor"], body["is_launched"] = False, moved.feet[2], False
    if body["on_ladder"] and moved.was_blocked and velocity[2] < 0.0:
        found = trace_ground(mover, moved.feet, 0.02)
        body["on_ground"] = found.is_firm and not found.is_edge


@kernel(inline=True)
def _steered(rules: MoveRules, velocity: Vec, wish: Vec, is_launched: bool) -> Vec:
    """In the air. Whoever has been launched can bend his flight, but holding forward does not brake it."""
    if length(wish) == 0.0:
        return velocity
    if not is_launched:
        return _eased(velocity, wish, rules.air_grip * rules.tick)
    lacking = length(wish) - dot(velocity, unit(wish))
    return along(velocity, unit(wish), min(max(lacking, 0.0), LAUNCHED_GRIP * rules.tick))


@kernel(internal=True)
def _stature(mover: MoveContext, body: Any, feet: Vec) -> float:
    """Its height after this tick's crouching, or as much standing up as there is room for."""
    most = CROUCH_SPEED * mover.rules.tick
    change = min(max(body["wished_height"] - mover.height, -most), most)
    if change > 0.0:
        change = advance(mover, feet, UP, change).distance
    return (
        body["wished_height"]
        if abs(mover.height + change - body["wished_height"]) < 1e-9
        else mover.height + change
    )


@kernel(internal=True)
def _out_of_loose(mover: MoveContext, parts: BVH, feet: Vec) -> tuple[Vec, int]:
    """Where a loose thing that has moved into him leaves him, never in a wall; and what stops him."""
    low, high = along(feet, UP, RADIUS), along(feet, UP, mover.height - RADIUS)
    depth, way_out = deepest_overlap(parts, low, high, RADIUS, mover.rules.loose)
    _, overhead, front = first_hit(parts, low, UP, 10.0, mover.rules.loose)
    if depth > _ENGULFED or (overhead >= 0 and front[2] > 0.0):
        return feet, mover.rules.solid
    if depth > 1e-6:
        way, reach = (UP, (depth + SKIN) / way_out[2]) if way_out[2] > 0.7 else (way_out, depth + SKIN)
        feet = along(feet, way, advance(mover, feet, way, reach).distance)
    return feet, mover.rules.solid | mover.rules.loose


@kernel(inline=True)
def _some_parts(bvh: BVH, first: int, end: int) -> BVH:
    roots, placements = bvh.roots[first:end], bvh.placements[first:end]
    return BVH(bvh.boxes, bvh.children, bvh.corners, bvh.kinds, bvh.triangles, roots, placements)


@kernel(inline=True)
def _is_noted(footing: F64, feet: Vec, height: float) -> bool:
    return fetch(footing) == feet and footing[3] == height


@kernel(internal=True)
def _note_footing(fixed: BVH, rules: MoveRules, body: Any, footing: F64) -> None:
    """If the fixed world leaves him room and bears him, it will for as long as he stays just there."""
    feet = fetch(body["position"])
    low, high = along(feet, UP, RADIUS), along(feet, UP, body["height"] - RADIUS)
    is_clear = deepest_overlap(fixed, low, high, RADIUS, rules.solid)[0] < 1e-6
    if is_clear and first_capsule_hit(fixed, low, high, RADIUS, DOWN, _UNDERFOOT, rules.solid).triangle >= 0:
        footing[0], footing[1], footing[2], footing[3] = feet[0], feet[1], feet[2], body["height"]


@kernel(internal=True)
def _step(bvh: BVH, rules: MoveRules, others: F64, body: Any, minds_loose: bool, footing: F64) -> None:
    mover, parts = (
        MoveContext(bvh, rules, others, body["height"], rules.solid),
        _some_parts(bvh, 1, len(bvh.roots)),
    )
    feet, stops = fetch(body["position"]), rules.solid
    among_parts = MoveContext(parts, rules, others, body["height"], stops)
    if not (_is_noted(footing, feet, body["height"]) and pushed_out(among_parts, feet) == feet):
        feet = pushed_out(mover, feet)
    if minds_loose:
        feet, stops = _out_of_loose(mover, parts, feet)
    store(body["position"], feet)
    body["height"] = _stature(MoveContext(bvh, rules, others, body["height"], stops), body, feet)
    mover, velocity, wish = (
        MoveContext(bvh, rules, others, body["height"], stops),
        fetch(body["velocity"]),
        fetch(body["wish"]),
    )
    if body["on_ladder"] or body["is_swimming"]:
        _float(
            mover, body, feet, wish if body["on_ladder"] else along(velocity, sub(wish, velocity), WATER_GRIP)
        )
    elif body["on_ground"] and velocity[2] <= 0.0:
        is_borne = _is_noted(footing, feet, body["height"])
        _walk(mover, body, feet, _eased(_level(velocity), wish, rules.ground_grip * rules.tick), is_borne)
        if not is_borne and fetch(body["velocity"]) == ZERO:
            _note_footing(_some_parts(bvh, 0, 1), rules, body, footing)
    else:
        _fall(mover, body, feet, _steered(rules, velocity, wish, body["is_launched"]))


@kernel(inline=True)
def _note_places(bodies: Bodies, crowd: F64) -> None:
    for number in range(len(bodies)):
        body = bodies[number]
        crowd[number, 0], crowd[number, 1], crowd[number, 2] = fetch(body["position"])
        is_passed = body["is_flying"] or body["on_ladder"]  # or two who met on a ladder would stay there
        crowd[number, 3] = body["height"] if body["is_solid"] and not is_passed else 0.0


def new_footings(bodies: int) -> F64:
    """(bodies, 4): where each last stood still on a BVH's first part, and how tall. It changes no result."""
    return np.full((bodies, 4), np.nan)


def step_bodies(
    bvh: BVH,
    rules: MoveRules,
    bodies: Bodies,
    is_moved: Bools,
    mind_loose: Bools,
    footings: F64 | None = None,
) -> None:
    """Each moves against where the others were, and then all are parted at once: order never matters.

    `footings` may be kept from call to call while the BVH's first part stays as it is.
    """
    _step_all(
        bvh, rules, bodies, is_moved, mind_loose, new_footings(len(bodies)) if footings is None else footings
    )


@kernel
def _step_all(
    bvh: BVH, rules: MoveRules, bodies: Bodies, is_moved: Bools, mind_loose: Bools, footings: F64
) -> None:
    crowd, near = np.empty((len(bodies), 4)), np.empty((len(bodies), 4))
    _note_places(bodies, crowd)
    for number in range(len(bodies)):
        if not is_moved[number]:
            continue
        body = bodies[number]
        body["landing_speed"] = 0.0
        body["eye_lag"] = body["eye_lag"] * EYE_LAG_KEPT if math.fabs(body["eye_lag"]) > 1e-4 else 0.0
        if body["is_flying"]:
            store(body["velocity"], fetch(body["wish"]))
            store(body["position"], add(fetch(body["position"]), scale(fetch(body["wish"]), rules.tick)))
            body["on_ground"] = False
        else:
            _step(
                bvh,
                rules,
                near[: gather(crowd, number, 0.1 + length(fetch(body["velocity"])) * rules.tick, near)],
                body,
                mind_loose[number],
                footings[number],
            )
    _note_places(bodies, crowd)
    for number in range(len(bodies)):
        if not is_moved[number]:
            continue
        body = bodies[number]
        feet = fetch(body["position"])
        way = separation(feet, body["height"], number, near[: gather(crowd, number, 0.0, near)])
        if length(way) > 0.0:
            way = scale(unit(way), min(length(way), _PARTING_SPEED * rules.tick))
            mover = MoveContext(
                bvh, rules, near[:0], body["height"], rules.solid | rules.loose * mind_loose[number]
            )
            store(body["position"], slide_move(mover, feet, way, ZERO, True).feet)

"""The kernel that takes every physics object through one tick, as a rigid sphere.

A sphere is swept along its whole path against faces, edges and corners, so no speed takes it through a wall.
"""

from typing import Any

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import deepest_overlap, first_capsule_hit
from mozu.geometry.simd import LANES
from mozu.geometry.traversal import into_part, out_of_part
from mozu.geometry.vectors import ZERO, along, dot, fetch, length, scale, store, sub, unit
from mozu.level.collision import CollisionMask
from mozu.sim.clock import TICK
from mozu.sim.state.loose import BARS_THE_WAY
from mozu.sim.state.physics import Spheres

GRAVITY = 9.81  # m/s²
# a grating holds a grenade, though bullets pass it
SOLID = int(CollisionMask.CREATURES | CollisionMask.BULLETS) | BARS_THE_WAY
LEAST_BOUNCE = 0.8  # m/s into a surface; anything slower only presses on it
SKID = 0.7  # the share of its speed along a surface that a tumbling object keeps through a bounce
STILL = 5e-4  # metres a tick
SLEEPS_AFTER = 12  # ticks of being still
_SKIN = 1e-4  # metres kept clear of every surface
_NEAR = 0.05  # metres within which a moving part wakes it
_MOST_CONTACTS = 5  # in one tick
_DOWN: Vec = (0.0, 0.0, -1.0)


def part_poses(bvh: BVH) -> F64:
    """(parts, 6): each part's placement, then its root, which is -1 while it is taken away."""
    return np.column_stack([bvh.placements, bvh.roots])


def step_spheres(bvh: BVH, poses_before: F64, spheres: Spheres) -> tuple[bool, bool, float]:
    """`poses_before` is `part_poses` as it was a tick ago, and is brought up to date.

    Says whether any has been knocked, whether any is inert, and how high the lowest is.
    """
    return _step(bvh, poses_before, spheres, 1)


def predict_spheres(bvh: BVH, spheres: Spheres, ticks: int) -> None:
    """Takes them through so many ticks in which nothing else moves."""
    _step(bvh, part_poses(bvh), spheres, ticks)


@kernel(inline=True)
def _rebound(sphere: Any, velocity: Vec, normal: Vec) -> Vec:
    """Coulomb friction: the harder it presses, the more of its sliding speed it loses."""
    into = -dot(velocity, normal)
    sliding, is_bounce = along(velocity, normal, into), into > LEAST_BOUNCE
    away = into * sphere["bounce"] if is_bounce else 0.0
    speed = max(length(sliding) - sphere["friction"] * (into + away), 0.0)
    return along(scale(normal, away), unit(sliding), speed * SKID if is_bounce else speed)


@kernel(internal=True)
def _advanced(bvh: BVH, centre: Vec, radius: float, motion: Vec) -> Vec:
    """As far as there is room for."""
    way = unit(motion)
    return along(
        centre, way, first_capsule_hit(bvh, centre, centre, radius, way, length(motion), SOLID).distance
    )


@kernel(inline=True)
def _freed(bvh: BVH, centre: Vec, radius: float) -> Vec:
    for _ in range(_MOST_CONTACTS):
        depth, way_out = deepest_overlap(bvh, centre, centre, radius, SOLID)
        if depth <= _SKIN:
            break
        centre = _advanced(bvh, centre, radius, scale(way_out, depth + _SKIN))
    return centre


@kernel(internal=True)
def _roll(bvh: BVH, sphere: Any) -> None:
    start, radius, seconds = fetch(sphere["position"]), sphere["radius"], TICK
    centre, velocity = _freed(bvh, start, radius), along(fetch(sphere["velocity"]), _DOWN, GRAVITY * TICK)
    sphere["is_touching"] = False
    for _ in range(_MOST_CONTACTS):
        way, reach = unit(velocity), length(velocity) * seconds
        if reach < 1e-9:
            break
        touch = first_capsule_hit(bvh, centre, centre, radius, way, reach, SOLID)
        centre = along(centre, way, touch.distance)
        if touch.triangle < 0:
            break
        if -dot(velocity, touch.normal) > max(sphere["knock"], LEAST_BOUNCE):
            sphere["knock"], sphere["knocked"] = -dot(velocity, touch.normal), bvh.triangles[touch.triangle]
        centre, velocity = along(centre, touch.normal, _SKIN), _rebound(sphere, velocity, touch.normal)
        seconds *= 1.0 - touch.distance / reach
        sphere["is_touching"] = True
        store(sphere["normal"], touch.normal)
    is_still = sphere["is_touching"] and length(sub(centre, start)) < STILL
    sphere["still_ticks"] = sphere["still_ticks"] + 1 if is_still else 0
    sphere["is_asleep"] = sphere["still_ticks"] >= SLEEPS_AFTER
    store(sphere["position"], centre)
    store(sphere["velocity"], ZERO if sphere["is_asleep"] else velocity)


@kernel(internal=True)
def _is_near(bvh: BVH, part: int, centre: Vec, reach: float) -> bool:
    """To any of the boxes at the top of the part's BVH, which is the node of the part's own number."""
    point = into_part(bvh, part, centre)
    for lane in range(LANES):
        gap = 0.0
        for axis in range(3):
            low, high = bvh.boxes[part, axis, lane], bvh.boxes[part, axis + 3, lane]
            gap = max(gap, max(low - point[axis], point[axis] - high))
        if gap <= reach:
            return True
    return False


@kernel(inline=True)
def _carried(bvh: BVH, was: BVH, part: int, point: Vec) -> Vec:
    return out_of_part(bvh, part, into_part(was, part, point))


@kernel(internal=True)
def _disturb(bvh: BVH, was: BVH, rest: BVH, part: int, sphere: Any) -> None:
    """A part has moved, come or gone. `was` holds it alone, where it stood before, and `rest` all but it."""
    centre, radius = fetch(sphere["position"]), sphere["radius"]
    if not _is_near(was, part, centre, radius + _NEAR) and not _is_near(bvh, part, centre, radius + _NEAR):
        return
    sphere["is_asleep"], sphere["still_ticks"] = False, 0
    if bvh.roots[part] >= 0:
        # As the part sees it, a rider stays where it is, and anything else drifts until it meets the part.
        is_rider = first_capsule_hit(was, centre, centre, radius, _DOWN, _NEAR, SOLID).triangle >= 0
        drift = ZERO if is_rider else sub(_carried(was, bvh, part, centre), centre)
        wanted = _carried(bvh, was, part, _advanced(was, centre, radius, drift))
        store(sphere["position"], _advanced(rest, centre, radius, sub(wanted, centre)))


@kernel(inline=True)
def _has_changed(bvh: BVH, poses: F64, part: int) -> bool:
    has_changed = poses[part, 5] != bvh.roots[part]
    for column in range(5):
        has_changed |= poses[part, column] != bvh.placements[part, column]
    return has_changed


@kernel
def _step(bvh: BVH, poses: F64, spheres: Spheres, ticks: int) -> tuple[bool, bool, float]:
    alone, others = np.empty(len(bvh.roots), np.int32), np.empty(len(bvh.roots), np.int32)
    was = BVH(bvh.boxes, bvh.children, bvh.corners, bvh.kinds, bvh.triangles, alone, poses)
    rest = BVH(bvh.boxes, bvh.children, bvh.corners, bvh.kinds, bvh.triangles, others, bvh.placements)
    for part in range(len(alone)):
        if _has_changed(bvh, poses, part):
            for other in range(len(alone)):
                alone[other] = int(poses[part, 5]) if other == part else -1
                others[other] = -1 if other == part else bvh.roots[other]
            for row in range(len(spheres)):
                if not spheres[row]["is_inert"]:
                    _disturb(bvh, was, rest, part, spheres[row])
            poses[part, 5] = bvh.roots[part]
            for column in range(5):
                poses[part, column] = bvh.placements[part, column]
    is_any_knocked, is_any_inert, lowest = False, False, np.inf
    for row in range(len(spheres)):
        sphere = spheres[row]
        sphere["knock"] = 0.0
        for _ in range(ticks):
            if sphere["is_asleep"] or sphere["is_inert"]:
                break
            _roll(bvh, sphere)
        is_any_knocked |= sphere["knock"] != 0.0
        is_any_inert |= sphere["is_inert"]
        lowest = min(lowest, sphere["position"][2])
    return is_any_knocked, is_any_inert, lowest

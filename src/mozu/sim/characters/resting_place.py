"""Finds a place where something of a known outline can lie: clear of walls, with floor under all of it."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul, norm, pseudoinverse
from mozu.core.strictmath import cos, elementwise, sin
from mozu.geometry.quaternions import Quat, between, from_angles, multiply
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask, CollisionWorld

IMPOSSIBLE = 10.0  # the cost of each point that is in a wall or over a drop

_COMPASS = np.array([(cos(angle), sin(angle)) for angle in np.arange(16) * math.tau / 16])
_SHIFTS = np.concatenate([np.zeros((1, 2)), *(_COMPASS[::2] * metres for metres in (0.2, 0.45, 0.8))])
_TURNS = np.array([0.0, 25.0, -25.0, 55.0, -55.0, 90.0, -90.0])
_KNEE_HIGH = 0.45  # metres above the floor from which the way to a place has to be clear
_ROUGHEST = 0.2  # metres that the floor may stray from a plane; stairs do, by half a step
_SOLID = int(CollisionMask.CREATURES | CollisionMask.BULLETS)


class Rest(NamedTuple):
    cost: float  # 0 where it was wanted, on a flat floor
    place: Vec
    turn: Quat


def outline_of(points: F64) -> F64:
    """(17, 2): the middle of these points seen from above, then the furthest in sixteen directions."""
    rim = points[matmul(points[:, :2], _COMPASS.T).argmax(0), :2]
    return np.vstack([(rim.min(0) + rim.max(0)) / 2, rim]).round(3)


def find_rest(collision: CollisionWorld, outline: F64, source: Vec, wanted: Vec, heading: float) -> Rest:
    """The cheapest place near `wanted` that can be got to from `source`; both are on the floor."""
    for shifts, turns in ((_SHIFTS[:1], _TURNS[:1]), (_SHIFTS, _TURNS)):
        shift, turn = np.repeat(shifts, len(turns), 0), np.tile(turns, len(shifts))
        origins = np.add(wanted[:2], shift)
        costs, planes = _judge(collision, outline, source, origins, np.radians(heading + turn))
        costs += 1.5 * norm(shift) + np.abs(turn) / 55.0
        best = int(costs.argmin())
        if costs[best] < 0.3:
            break
    (x, y), (z, slope_x, slope_y) = origins[best].tolist(), planes[best].tolist()
    tilt = between((0.0, 0.0, 1.0), (-slope_x, -slope_y, 1.0))
    return Rest(
        float(costs[best]), (x, y, z), multiply(tilt, from_angles(heading + float(turn[best]), 0.0, 0.0))
    )


def _judge(
    collision: CollisionWorld, outline: F64, source: Vec, origins: F64, headings: F64
) -> tuple[F64, F64]:
    """For each candidate its cost, and its floor as a height at its origin and a slope along x and y."""
    points = np.vstack([outline, (outline[0] + outline[1::2]) / 2])  # holes can be inside the rim too
    sine, cosine = elementwise(sin, headings)[:, None], elementwise(cos, headings)[:, None]
    offsets = np.stack(
        [points[:, 0] * cosine - points[:, 1] * sine, points[:, 0] * sine + points[:, 1] * cosine], 2
    )
    plan = origins[:, None] + offsets
    leeway = _KNEE_HIGH + 0.75 * norm(plan - source[:2], axis=2)  # stairs and slopes may go on
    floors, has_floor = _floors(collision, plan, source[2], leeway)

    design = np.concatenate([np.ones_like(offsets[..., :1]), offsets], 2)
    planes = np.round(matmul(pseudoinverse(design), floors[..., None]), 4)
    level = matmul(design, planes)[..., 0]
    roughness = np.abs(floors - level).max(1)
    planes[:, 0, 0] += (floors - level).max(1) * 0.6  # it lies on the steps' edges, not half inside them

    spots = np.dstack([plan, np.maximum(floors, level) + 0.1 + roughness[:, None]])
    middles = np.broadcast_to(spots[:, :1], spots.shape).copy()
    middles[:, 0] = np.add(source, (0.0, 0.0, _KNEE_HIGH))
    is_blocked = cast_rays(collision.bvh, middles.reshape(-1, 3), spots.reshape(-1, 3), _SOLID).triangles >= 0
    faults = (is_blocked.reshape(has_floor.shape) | ~has_floor).sum(1) + (roughness > _ROUGHEST)
    return IMPOSSIBLE * faults + 12.0 * roughness, planes[..., 0]


def _floors(collision: CollisionWorld, plan: F64, height: float, leeway: F64) -> tuple[F64, Bools]:
    """The floor's height at each point, or `height` where there is none within the leeway."""
    tops = height + np.minimum(leeway, 1.3)  # below any ceiling that a creature fits under, nearly
    starts, ends = np.dstack([plan, tops]).reshape(-1, 3), np.dstack([plan, height - leeway]).reshape(-1, 3)
    hits = cast_rays(collision.bvh, starts, ends, int(CollisionMask.CREATURES))
    has_floor = ((hits.triangles >= 0) & (hits.normals[:, 2] > 0.6)).reshape(tops.shape)
    return np.where(has_floor, tops - hits.distances.reshape(tops.shape), height), has_floor

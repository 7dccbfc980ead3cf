"""Where to start a player in a level that does not say."""

import numpy as np

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.materials import SKY_MATERIAL
from mozu.level.polygons import area_normals

_SAMPLES = 4096
_RADIUS, _HEADROOM = 0.35, 1.75
_STOREY = 0.5  # floors nearer in height than this count as one
_UP = np.array([0.0, 0.0, 1.0])


def largest_floor(collision: CollisionWorld) -> Vec | None:
    """A free place near the middle of the floor with the most standing room. Roofs count for little."""
    for either_side in (False, True):  # a stranger's mesh may be wound inside out
        points = _floor_samples(collision, either_side)
        above = cast_rays(
            collision.bvh, points + _UP * 0.01, points + _UP * 1e4, int(CollisionMask.CREATURES)
        )
        is_covered = above.triangles >= 0
        has_headroom = (above.distances > _HEADROOM) & ~(
            is_covered & (above.normals[:, 2] > 0) & _is_brush(collision, above.triangles)
        )
        worth = has_headroom * np.where(~is_covered & _has_floor_below(collision, points), 0.1, 1.0)
        storeys = np.unique(np.round(points[:, 2] / _STOREY), return_inverse=True)[1]
        for storey in np.argsort(-np.bincount(storeys, worth), kind="stable")[:16]:
            floor = points[(storeys == storey) & has_headroom]
            if place := _free_place_on(floor, collision):
                return place
    return None


def _is_brush(collision: CollisionWorld, triangles: I32) -> Bools:
    return collision.brush_of[triangles] >= 0


def _floor_samples(collision: CollisionWorld, either_side: bool) -> F64:
    """Points spread evenly over all that is flat enough to stand on."""
    bvh = collision.bvh
    normals = area_normals(bvh.corners)
    rise = np.abs(normals[:, 2]) if either_side else normals[:, 2]
    is_sky = collision.materials[bvh.triangles] == collision.material_names.index(SKY_MATERIAL)
    is_floor = (rise > 0.7 * norm(normals, axis=1)) & (bvh.kinds & CollisionMask.BULLETS > 0) & ~is_sky
    if not is_floor.any():
        return np.empty((0, 3))
    area_so_far, steps = np.cumsum(rise[is_floor]), np.arange(_SAMPLES) + 0.5
    corners = bvh.corners[is_floor][np.searchsorted(area_so_far, steps / _SAMPLES * area_so_far[-1])]
    outward, across = np.sqrt(steps * 0.7548776662 % 1)[:, None], (steps * 0.5698402910 % 1)[:, None]
    return corners[:, 0] * (1 - outward) + (corners[:, 1] * (1 - across) + corners[:, 2] * across) * outward


def _has_floor_below(collision: CollisionWorld, points: F64) -> Bools:
    found, starts = np.zeros(len(points), np.bool_), points
    for _ in range(4):
        starts = starts - _UP * 0.001
        below = cast_rays(collision.bvh, starts, starts - _UP * 1e4, int(CollisionMask.CREATURES))
        found |= (below.triangles >= 0) & (below.distances > _HEADROOM) & (below.normals[:, 2] > 0.7)
        starts = starts - _UP * below.distances[:, None]
    return found


def _free_place_on(floor: F64, collision: CollisionWorld) -> Vec | None:
    middle = floor.sum(axis=0) / max(len(floor), 1)
    for x, y, z in floor[np.argsort(norm(floor - middle, axis=1), kind="stable")[:64]].tolist():
        if collision.has_room((x, y, z + 0.16), _RADIUS, _HEADROOM):
            return x, y, z
    return None

"""A level's triangles as the peers take them: each vertex once, in single precision."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, Bools
from mozu.level.collision import CollisionMask
from mozu.level.level import Level


class TriangleSoup(NamedTuple):
    vertices: F32
    triangles: I32

    @property
    def corners(self) -> F64:
        """(triangles, 3, 3): the very same numbers, as we take them."""
        return self.vertices[self.triangles].astype(np.float64)


def triangle_soup(
    level: Level, stops: CollisionMask = CollisionMask.ALL, parts: Bools | None = None
) -> TriangleSoup:
    """In the order of the level's file, so that nobody gains by our tree's. `parts`: which to take."""
    bvh = level.collision.bvh
    slots = np.argsort(bvh.triangles)
    is_kept = bvh.kinds[slots] & int(stops) > 0
    if parts is not None:
        is_kept &= parts[np.array([entity.part for entity in level.entities])[level.collision.entities]]
    points = np.ascontiguousarray(bvh.corners[slots[is_kept]].reshape(-1, 3), np.float32)
    _, firsts, which = np.unique(points.view("V12").ravel(), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return TriangleSoup(points[firsts[order]], np.argsort(order)[which].reshape(-1, 3).astype(np.int32))

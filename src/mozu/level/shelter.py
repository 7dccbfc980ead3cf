"""Where rain comes down: on the highest thing that stops sight or bullets, or on water."""

import numpy as np

from mozu.core.arrays import F64
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.level.materials import SKY_MATERIAL

_ROOFS = int(CollisionMask.SIGHT | CollisionMask.BULLETS)
_MOST_SKIES = 6  # faces of sky brushes, one under another
_PAST = 0.01  # metres


def landing_heights(level: Level, places: F64) -> F64:
    """For each (x, y), the height at which a drop lands; or, where it meets nothing, far under the level."""
    collision, (low, high) = level.collision, level.bounds[:, 2].tolist()
    sky = collision.material_names.index(SKY_MATERIAL)
    heights, falling = np.full(len(places), high + 1.0), np.arange(len(places))
    for _ in range(_MOST_SKIES):
        starts = np.column_stack([places[falling], heights[falling] - _PAST])
        ends = np.column_stack([places[falling], np.full(len(falling), low - 100.0)])
        hits = cast_rays(collision.bvh, starts, ends, _ROOFS)
        heights[falling] -= _PAST + hits.distances
        if not len(falling := falling[(hits.triangles >= 0) & (collision.materials[hits.triangles] == sky)]):
            break
    for water in level.landscape.waters:
        heights = np.maximum(heights, water.heights_at(places))
    return heights

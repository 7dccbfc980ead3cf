"""How far a beam gets each way: its shadow map, traced for each frame. shaders/lamps.glsl reads it."""

import math

import numpy as np

from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.oriented_boxes import CENTRE, FIRST_AXIS, HALF_SIZE
from mozu.geometry.raycast import cast_rays
from mozu.geometry.vectors import dot, length, row, sub

SIDE = 72  # texels, as in shaders/lamps.glsl
_PLUMP = 1.12  # an ellipsoid is this much larger than the hit box that it stands for
_BEHIND = 0.3  # metres beyond the middle of a limb at which its shadow begins, so that none shades its owner
_ACROSS = (np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T + 0.5) / SIDE * 2 - 1
_IS_TRACED = np.linalg.norm(_ACROSS, axis=1) < 1 + 3 / SIDE


def trace_beam(bvh: BVH, mask: int, place: Vec, way: Vec, cone: float, reach: float, limbs: F64) -> F32:
    """(SIDE², 4): the metres for each texel and those right of it, above it, and both. limbs: hit boxes."""
    right = np.array([way[1] + 1e-5, -way[0], 0.0])
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(right, way)]) * math.tan(math.radians(cone / 2))
    ways = _ACROSS[_IS_TRACED] @ axes + way
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    distances = cast_rays(bvh, np.broadcast_to(place, ways.shape), ways * reach + place, mask).distances
    if len(limbs):
        _shade(np.ascontiguousarray(limbs), np.array([place], np.float64), ways, distances)
    depths = np.zeros(SIDE * SIDE + SIDE + 1, np.float32)
    depths[: SIDE * SIDE][_IS_TRACED] = distances
    return np.column_stack([depths[step:][: SIDE * SIDE] for step in (0, 1, SIDE, SIDE + 1)])


@kernel(inline=True)
def _in_limb(limb: F64, vector: Vec) -> Vec:
    """In a space where it is a unit sphere."""
    return (
        dot(vector, row(limb, FIRST_AXIS)) / (limb[HALF_SIZE, 0] * _PLUMP),
        dot(vector, row(limb, FIRST_AXIS + 1)) / (limb[HALF_SIZE, 1] * _PLUMP),
        dot(vector, row(limb, FIRST_AXIS + 2)) / (limb[HALF_SIZE, 2] * _PLUMP),
    )


@kernel
def _shade(limbs: F64, place: F64, ways: F64, distances: F64) -> None:
    for limb in limbs:
        offset, radius = sub(row(limb, CENTRE), row(place, 0)), length(row(limb, HALF_SIZE)) * _PLUMP
        middle, least = _in_limb(limb, offset), math.sqrt(max(dot(offset, offset) - radius * radius, 0.0))
        for ray in range(len(ways)):
            depth = dot(offset, row(ways, ray))
            if depth > least:
                way = _in_limb(limb, row(ways, ray))
                if dot(middle, middle) - dot(middle, way) ** 2 / dot(way, way) < 1.0:
                    distances[ray] = min(distances[ray], depth + _BEHIND)

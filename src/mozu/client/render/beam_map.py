"""How far a beam gets each way: its shadow map, traced for each frame. shaders/lamps.glsl reads it."""

import math
from functools import lru_cache

import numpy as np

from mozu.core.arrays import F32, F64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.oriented_boxes import CENTRE, FIRST_AXIS, HALF_SIZE
from mozu.geometry.raycast import cast_rays
from mozu.geometry.vectors import along, dot, length, row, sub, unit

SIDE = 72  # texels, as in shaders/lamps.glsl
_PLUMP = 1.12  # an ellipsoid is this much larger than the hit box that it stands for
_BEHIND = 0.3  # metres beyond the middle of a limb at which its shadow begins, so that none shades its owner
_ONE_SURFACE = 1.4  # the ratio of two rays' lengths within which they are taken to have met the same


def trace_beam(
    bvh: BVH, mask: int, place: Vec, way: Vec, cone: float, reach: float, limbs: F64, stride: int
) -> F32:
    """(SIDE², 4): the metres for each texel and those right of it, above it, and both.

    limbs: hit boxes. The level is traced only at every `stride`th texel each way.
    """
    x, y, z = way
    flat, tangent = math.hypot(x, y + 1e-5), math.tan(math.radians(cone / 2))
    right_x, right_y = (y + 1e-5) / flat, -x / flat
    frame = np.array(
        [(right_x, right_y, 0.0), (right_y * z, -right_x * z, right_x * y - right_y * x), way, place]
    )
    is_traced, ways = _rays(tangent, stride)
    ends, coarse = ways @ (frame[:3] * reach) + frame[3], np.zeros(is_traced.shape)
    coarse[is_traced] = cast_rays(bvh, np.broadcast_to(frame[3], ends.shape), ends, mask).distances
    return _texels(coarse, stride, np.ascontiguousarray(limbs), frame, tangent)


@lru_cache(16)
def _rays(tangent: float, stride: int) -> tuple[Bools, F64]:
    """Which of a square of rays lie in the cone or next to it, and their ways: right, up and ahead."""
    steps = (np.arange((SIDE - 1) // stride + 2) * stride + 0.5) / SIDE * 2 - 1
    across = np.dstack(np.meshgrid(steps, steps))
    is_traced = np.linalg.norm(across, axis=2) < 1 + 3 * stride / SIDE
    ways = np.insert(across[is_traced] * tangent, 2, 1.0, axis=1)
    return is_traced, ways / np.linalg.norm(ways, axis=1, keepdims=True)


@kernel(internal=True)
def _between(first: float, second: float, share: float) -> float:
    """At an edge it is the further, so that nothing shades itself."""
    near, far = min(first, second), max(first, second)
    if share == 0.0:
        return first
    return far if far >= _ONE_SURFACE * near else first * second / (second + (first - second) * share)


@kernel(inline=True)
def _in_limb(limb: F64, vector: Vec) -> Vec:
    """In a space where it is a unit sphere."""
    return (
        dot(vector, row(limb, FIRST_AXIS)) / (limb[HALF_SIZE, 0] * _PLUMP),
        dot(vector, row(limb, FIRST_AXIS + 1)) / (limb[HALF_SIZE, 1] * _PLUMP),
        dot(vector, row(limb, FIRST_AXIS + 2)) / (limb[HALF_SIZE, 2] * _PLUMP),
    )


@kernel(internal=True)
def _span(aside: float, ahead: float, radius: float, tangent: float) -> tuple[int, int]:
    """The first texel that a sphere may cover along one axis, and the one after the last."""
    if ahead <= radius:
        return 0, SIDE
    least = min((aside - radius) / (ahead - radius), (aside - radius) / (ahead + radius))
    most = max((aside + radius) / (ahead - radius), (aside + radius) / (ahead + radius))
    first, last = (least / tangent + 1.0) * SIDE / 2, (most / tangent + 1.0) * SIDE / 2
    return int(min(max(first, 0.0), SIDE)), int(min(max(last + 1.0, 0.0), SIDE))


@kernel(internal=True)
def _shade(limb: F64, frame: F64, tangent: float, depths: F64) -> None:
    right, up, forward = row(frame, 0), row(frame, 1), row(frame, 2)
    offset, radius = sub(row(limb, CENTRE), row(frame, 3)), length(row(limb, HALF_SIZE)) * _PLUMP
    middle, least = _in_limb(limb, offset), math.sqrt(max(dot(offset, offset) - radius * radius, 0.0))
    left, end = _span(dot(offset, right), dot(offset, forward), radius, tangent)
    low, top = _span(dot(offset, up), dot(offset, forward), radius, tangent)
    for line in range(low, top):
        level = along(forward, up, ((line + 0.5) / SIDE * 2 - 1) * tangent)
        for column in range(left, end):
            ray = unit(along(level, right, ((column + 0.5) / SIDE * 2 - 1) * tangent))
            depth = dot(offset, ray)
            if depth > least:
                way = _in_limb(limb, ray)
                if dot(middle, middle) - dot(middle, way) ** 2 / dot(way, way) < 1.0:
                    depths[line, column] = min(depths[line, column], depth + _BEHIND)


@kernel
def _texels(coarse: F64, stride: int, limbs: F64, frame: F64, tangent: float) -> F32:
    """frame: (4, 3), the beam's right, up, way and place."""
    wide, depths = np.empty((len(coarse), SIDE)), np.zeros((SIDE + 1, SIDE + 1))
    for column in range(SIDE):
        first, share = column // stride, column % stride / stride
        for line in range(len(coarse)):
            wide[line, column] = _between(coarse[line, first], coarse[line, first + 1], share)
    for line in range(SIDE):
        first, share = line // stride, line % stride / stride
        for column in range(SIDE):
            depths[line, column] = _between(wide[first, column], wide[first + 1, column], share)
    for limb in limbs:
        _shade(limb, frame, tangent, depths)
    texels = np.empty((SIDE * SIDE, 4), np.float32)
    for line in range(SIDE):
        for column in range(SIDE):
            for corner in range(4):
                texels[line * SIDE + column, corner] = depths[line + corner // 2, column + corner % 2]
    return texels

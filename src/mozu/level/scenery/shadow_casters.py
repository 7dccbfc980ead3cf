"""What the sun's shadow maps are drawn from. Only what the sun meets first can change them.

So whatever lies in the shade of the level's fixed walls and roofs is left out, and the far sides of models.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.level.polygons import area_normals
from mozu.level.scenery.batches import Batch

_TEXEL = 0.04  # metres, in the picture of the shade
_MOST_TEXELS = 4096  # along it; what lies outside is kept
_DEEP = 0.1  # metres that a triangle must lie behind what shades it
_SQUARE = 12.0  # metres along the sun's view of what is drawn together
_FEW, _SPARSE = 200, 6  # triangles in a square; and how many such squares are joined along each side


class ShadowCaster(NamedTuple):
    positions: F32
    triangles: I32
    part: int


def sun_axes(towards_sun: Vec) -> F64:
    """Across, up and along its rays, as rows."""
    forward = -np.array(towards_sun)
    right = np.cross(forward, (0, 1, 0) if abs(forward[2]) > 0.999 else (0, 0, 1))
    right /= np.linalg.norm(right)
    return np.array([right, np.cross(right, forward), forward])


def solid_casters(batches: list[Batch], towards_sun: Vec) -> list[ShadowCaster]:
    """The sun cares for no material, so all that is opaque and lies together is one to it."""
    axes, walls, parts = sun_axes(towards_sun), [np.empty((0, 3, 3), np.float32)], defaultdict(list)
    for batch in batches:
        if batch.casts_shadow and batch.mesh.pbr.alpha == "opaque":
            corners = batch.mesh.positions[batch.mesh.triangles]
            if batch.merged:
                faces = batch.mesh.pbr.two_sided | (area_normals(corners.astype(np.float64)) @ axes[2] < 0)
                corners = corners[faces]
            elif batch.has_lightmap and not batch.part:
                walls.append(corners)
            parts[batch.part].append(corners)
    fixed = np.concatenate([walls[0], *parts.pop(0, ())])
    casters = [_welded(np.concatenate(corners), part) for part, corners in parts.items()]
    if len(fixed):
        fixed = fixed[~_in_shade(fixed @ axes.T, np.concatenate(walls) @ axes.T)]
        casters += [_welded(corners, 0) for corners in _in_squares(fixed, axes)]
    return [caster for caster in casters if len(caster.triangles)]


def _in_squares(corners: F32, axes: F64) -> list[F32]:
    """A square with few triangles is joined to others like it, in one that is larger."""
    places = (corners.mean(axis=1) @ axes[:2].T // _SQUARE).astype(np.int64)
    _, squares, counts = np.unique(places @ (1 << 32, 1), return_inverse=True, return_counts=True)
    keys = np.where(counts[squares] < _FEW, places // _SPARSE @ (1 << 32, 2), 2 * squares + 1)
    order = np.argsort(keys, kind="stable")
    return np.split(corners[order], np.unique(keys[order], return_index=True)[1][1:])


def _welded(corners: F32, part: int) -> ShadowCaster:
    places, triangles = np.unique(corners.reshape(-1, 3).view("V12").ravel(), return_inverse=True)
    return ShadowCaster(
        places.view(np.float32).reshape(-1, 3), triangles.reshape(-1, 3).astype(np.int32), part
    )


def _in_shade(triangles: F64, walls: F64) -> Bools:
    """Both are (triangles, 3, 3), along the sun's axes."""
    points, half = triangles.reshape(-1, 3)[:, :2] / _TEXEL, _MOST_TEXELS / 2
    middle = np.median(points, axis=0)
    low, high = np.maximum(points.min(axis=0), middle - half), np.minimum(points.max(axis=0), middle + half)
    depths = np.full((high - low + 1).astype(np.int64)[::-1], np.inf, np.float32)
    scale, shift = (1 / _TEXEL, 1 / _TEXEL, 1.0), (*low, 0.0)
    _scan(walls * scale - shift, depths, np.zeros(len(walls), np.bool_), True)
    _scan(triangles * scale - shift, depths, shaded := np.zeros(len(triangles), np.bool_), False)
    return shaded


@kernel
def _scan(triangles: F64, depths: F32, shaded: Bools, draws: bool) -> None:
    """Draws the triangles, or finds those that are well behind every texel on and round them."""
    slack, (lines, columns) = 0.0 if draws else 1.5, depths.shape
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])
        if abs(area) < 1e-9:
            shaded[index] = True
            continue
        across = ((b[2] - a[2]) * (c[1] - a[1]) - (c[2] - a[2]) * (b[1] - a[1])) / area
        up = ((c[2] - a[2]) * (b[0] - a[0]) - (b[2] - a[2]) * (c[0] - a[0])) / area
        low, high = min(a[1], b[1], c[1]) - slack, max(a[1], b[1], c[1]) + slack
        least, most = min(a[0], b[0], c[0]) - slack, max(a[0], b[0], c[0]) + slack
        nearest = min(a[2], b[2], c[2])
        is_shaded = low >= 0 and high < lines and least >= 0 and most < columns
        for line in range(math.ceil(max(low, 0.0)), math.ceil(min(high, lines))):
            if not (draws or is_shaded):
                break
            left, right = max(least, 0.0), min(most, columns - 1.0)
            for corner in range(3):
                start, end = triangles[index, corner - 1], triangles[index, corner]
                run, rise = end[0] - start[0], end[1] - start[1]
                if abs(rise) > 1e-9:
                    edge, wider = (
                        start[0] + run * (line - start[1]) / rise,
                        slack * math.hypot(run / rise, 1.0),
                    )
                    if rise * area > 0:
                        right = min(right, edge + wider)
                    else:
                        left = max(left, edge - wider)
            for column in range(math.ceil(min(left, columns)), math.floor(max(right, -1.0)) + 1):
                depth = max(a[2] + across * (column - a[0]) + up * (line - a[1]), nearest)
                if draws:
                    depths[line, column] = min(depths[line, column], depth)
                elif depths[line, column] > depth - _DEEP:
                    is_shaded = False
        shaded[index] = is_shaded

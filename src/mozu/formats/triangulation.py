"""Polygons, convex or not, cut into triangles."""

import mapbox_earcut
import numpy as np

from mozu.core.arrays import F32, F64, I32
from mozu.core.jit.kernel import kernel

MAX_CONCAVE_CORNERS = 4096  # cutting ears takes cubic time at worst, so a larger polygon stays a fan


def triangulate(positions: F32, points: I32, ends: I32) -> I32:
    """(triangles, 3) of corners, n - 2 for a polygon of n, in the polygons' order and winding.

    `points` gives each corner's position, and `ends` the corner after each polygon's last.
    """
    triangles = np.empty((len(points) - 2 * len(ends), 3), np.int32)
    concave_normals = np.zeros((len(ends), 3))
    _fan(positions, points, ends, triangles, concave_normals)
    for polygon in np.flatnonzero(concave_normals.any(1)):
        start, end = ends[polygon - 1] if polygon else 0, ends[polygon]
        if end - start > MAX_CONCAVE_CORNERS:
            continue
        first = start - 2 * polygon
        outline = positions[points[start:end]]
        triangles[first : first + len(outline) - 2] = start + _cut_ears(outline, concave_normals[polygon])
    return triangles


def _cut_ears(outline: F32, normal: F64) -> I32:
    axis = int(np.abs(normal).argmax())
    flat = np.ascontiguousarray(outline[:, [(axis + 1) % 3, (axis + 2) % 3]], np.float64)
    ears = mapbox_earcut.triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3)
    triangles = np.zeros((len(outline) - 2, 3), np.int32)  # earcut omits those with no area
    triangles[: len(ears)] = (ears if normal[axis] > 0 else ears[:, ::-1])[: len(triangles)]
    return triangles


@kernel
def _fan(positions: F32, points: I32, ends: I32, triangles: I32, concave_normals: F64) -> None:
    """Cuts every polygon as a fan, and notes the normal of each whose fan folds over itself."""
    blades = np.empty((len(triangles), 3))
    start = 0
    for polygon in range(len(ends)):
        first, count = start - 2 * polygon, ends[polygon] - start - 2
        x, y, z = 0.0, 0.0, 0.0
        for step in range(count):
            blade = first + step
            triangles[blade, 0], triangles[blade, 1], triangles[blade, 2] = (
                start,
                start + step + 1,
                start + step + 2,
            )
            a, b, c = points[start], points[start + step + 1], points[start + step + 2]
            for axis in range(3):
                i, j = (axis + 1) % 3, (axis + 2) % 3
                blades[blade, axis] = (positions[b, i] - positions[a, i]) * (
                    positions[c, j] - positions[a, j]
                )
                blades[blade, axis] -= (positions[b, j] - positions[a, j]) * (
                    positions[c, i] - positions[a, i]
                )
            x, y, z = x + blades[blade, 0], y + blades[blade, 1], z + blades[blade, 2]
        for blade in range(first, first + count):
            if x * blades[blade, 0] + y * blades[blade, 1] + z * blades[blade, 2] < 0:
                concave_normals[polygon, 0], concave_normals[polygon, 1], concave_normals[polygon, 2] = (
                    x,
                    y,
                    z,
                )
        start = ends[polygon]

"""How much of the sky each texel sees, from depth images of the model taken all round.

That is many times faster than rays for the millions of texels in a weapon's maps.
"""

from collections.abc import Sequence

import numpy as np

from forge.modelling.parts import Part
from mozu.core.arrays import F32, F64
from mozu.core.jit.kernel import kernel
from mozu.formats.transforms import unit

_VIEWS = 64
_PIXELS = 512
_LIFT_PIXELS = 1.2  # off the surface, so that it does not shade itself


class Shade:
    """The shadows that some parts cast."""

    def __init__(self, parts: Sequence[Part]) -> None:
        corners = np.concatenate([one.positions[one.triangles] for part in parts for one in part.instances()])
        self._centre = (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2
        self._scale = (_PIXELS / 2 - 3) / np.linalg.norm(corners - self._centre, axis=-1).max()
        self._views = _views()
        in_pixels = (corners - self._centre) * self._scale
        self._depths = np.stack([_depth_image(in_pixels @ view.T + _PIXELS / 2) for view in self._views])

    def openness(self, positions: F32, normals: F32, copies: Sequence[F64] = ()) -> F32:
        """Copies share their texels, so the most open of them counts: no copy gets another's shadow."""
        most = np.zeros(len(positions), np.float32)
        for copy in (np.eye(4), *copies):
            facing = normals @ copy[:3, :3].T
            points = (positions @ copy[:3, :3].T + copy[:3, 3] - self._centre) * self._scale
            lit = _share_lit(points + facing * _LIFT_PIXELS, facing, self._views, self._depths)
            most = np.maximum(most, lit)
        return most


def shades_by_piece(parts: Sequence[Part]) -> dict[str, Shade]:
    pieces = {part.piece for part in parts}
    return {piece: Shade([part for part in parts if part.piece == piece]) for piece in pieces}


def _views() -> F64:
    """(views, 3, 3): right, up and towards the viewer, spread evenly on a Fibonacci spiral."""
    index = np.arange(_VIEWS)
    z, turn = 1 - (2 * index + 1) / _VIEWS, index * np.pi * (3 - np.sqrt(5))
    towards = np.column_stack([np.cos(turn) * np.sqrt(1 - z * z), np.sin(turn) * np.sqrt(1 - z * z), z])
    right = unit(np.cross((0, 0, 1), towards))
    return np.stack([right, np.cross(towards, right), towards], axis=1)


@kernel
def _depth_image(corners: F64) -> F32:
    """The greatest z at each pixel, among those of (triangles, 3, 3) that face the viewer."""
    depth = np.zeros((_PIXELS, _PIXELS), np.float32)
    for triangle in range(len(corners)):
        a, b, c = corners[triangle, 0], corners[triangle, 1], corners[triangle, 2]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if area < 1e-9:
            continue
        for y in range(int(min(a[1], b[1], c[1])) + 1, int(max(a[1], b[1], c[1])) + 1):
            for x in range(int(min(a[0], b[0], c[0])) + 1, int(max(a[0], b[0], c[0])) + 1):
                of_a = (b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x)
                of_b = (c[0] - x) * (a[1] - y) - (c[1] - y) * (a[0] - x)
                of_c = area - of_a - of_b
                if min(of_a, of_b, of_c) >= 0:
                    depth[y, x] = max(depth[y, x], (of_a * a[2] + of_b * b[2] + of_c * c[2]) / area)
    return depth


@kernel
def _share_lit(points: F64, normals: F64, views: F64, depths: F32) -> F32:
    lit, total = np.zeros(len(points), np.float32), np.full(len(points), 1e-6, np.float32)
    for view in range(len(views)):
        right, up, towards, depth = views[view, 0], views[view, 1], views[view, 2], depths[view]
        for i in range(len(points)):
            facing = normals[i, 0] * towards[0] + normals[i, 1] * towards[1] + normals[i, 2] * towards[2]
            if facing <= 0:
                continue
            x, y, z = points[i, 0], points[i, 1], points[i, 2]
            u = x * right[0] + y * right[1] + z * right[2] + _PIXELS / 2
            v = x * up[0] + y * up[1] + z * up[2] + _PIXELS / 2
            w = x * towards[0] + y * towards[1] + z * towards[2] + _PIXELS / 2
            column, row = int(u), int(v)
            u, v = u - column, v - row
            below = (depth[row, column] < w) * (1 - u) + (depth[row, column + 1] < w) * u
            above = (depth[row + 1, column] < w) * (1 - u) + (depth[row + 1, column + 1] < w) * u
            lit[i] += facing * (below * (1 - v) + above * v)
            total[i] += facing
    for i in range(len(points)):
        lit[i] /= total[i]
    return lit

"""Quake III's patches, cut into triangles as finely as their curves need."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64
from mozu.core.linalg import norm
from mozu.formats.map_patches import Patch
from mozu.level.key_ranges import UNITS_PER_METRE, WORLD_LIMIT
from mozu.level.polygons import area_normals

MAX_TRIANGLES = 200_000  # of all a level's patches; beyond it they are cut more coarsely
_TOLERANCE = 0.75 / UNITS_PER_METRE  # metres between the curve and its triangles
_MOST_CUTS = 12  # of one piece, each way
_LEAST_AREA = 1e-7  # m²


class Facets(NamedTuple):
    """Each is (triangles, 3, ...), with a row for each corner."""

    corners: F64  # in metres, counter-clockwise from the front
    normals: F64  # of the curve
    uvs: F64  # repeats of the texture, across and down
    spans: F64  # metres over the surface, across and down, for a texture that its author never aligned

    def planes(self) -> F64:
        normals = area_normals(self.corners)
        normals /= norm(normals, axis=1, keepdims=True)
        return np.column_stack([normals, _dot(normals, self.corners[:, 0])])

    def rows_for(self, values: F64) -> F64:
        """(triangles, n, 4): what takes a point, with a fourth 1, to values (triangles, 3, n) at corners."""
        origin = self.corners[:, 0]
        first, second = self.corners[:, 1] - origin, self.corners[:, 2] - origin
        normal = np.cross(first, second)
        size = _dot(normal, normal)[:, None]
        slopes = np.cross(second, normal) / size, np.cross(normal, first) / size
        rises = values[:, 1] - values[:, 0], values[:, 2] - values[:, 0]
        rows = rises[0][..., None] * slopes[0][:, None] + rises[1][..., None] * slopes[1][:, None]
        return np.concatenate([rows, (values[:, 0] - _dot(rows, origin[:, None]))[..., None]], axis=2)


def tessellated(patches: list[Patch]) -> list[Facets]:
    grids = [np.array(patch.rows) / (*[UNITS_PER_METRE] * 3, 1, 1) for patch in patches]
    for grid in grids:
        grid[..., :3] = grid[..., :3].clip(-WORLD_LIMIT, WORLD_LIMIT)
    for most in range(_MOST_CUTS, 0, -1):
        cuts = [
            (_cuts(grid, patch.cuts[0], most), _cuts(grid.swapaxes(0, 1), patch.cuts[1], most))
            for patch, grid in zip(patches, grids, strict=True)
        ]
        if 2 * math.fsum(math.fsum(across) * math.fsum(along) for across, along in cuts) <= MAX_TRIANGLES:
            break
    return [_facets(grid, *each) for grid, each in zip(grids, cuts, strict=True)]


def _dot(a: F64, b: F64) -> F64:
    return np.asarray(a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2])


def _cuts(grid: F64, given: int, most: int) -> list[int]:
    """For each piece down the first axis. A chord misses a parabola by a quarter of its second difference."""
    points = grid[..., :3]
    bends = norm(points[:-2:2] - 2 * points[1::2] + points[2::2], axis=2).max(axis=1)
    strides = points[2::2] - points[:-2:2]
    # A saddle is made of straight lines, but two triangles would crease it.
    twists = norm(np.diff(strides, axis=1), axis=2).max(axis=1) * ~_is_flat(points)
    wanted = np.ceil(np.sqrt(np.where(bends > 4 * _TOLERANCE, bends, bends + twists) / (4 * _TOLERANCE)))
    return [min(given or max(int(each), 1), most) for each in wanted.tolist()]


def _is_flat(points: F64) -> np.bool_:
    normal = np.cross(points[-1, -1] - points[0, 0], points[0, -1] - points[-1, 0])
    return np.bool_(np.abs(_dot(points - points[0, 0], normal)).max() < _TOLERANCE * norm(normal))


def _sampled(grid: F64, cuts: list[int], inset: float = 0.0, is_slope: bool = False) -> F64:
    """Down the first axis: the curve at the ends of each cut, or its slope there."""
    pieces = np.append(np.repeat(np.arange(len(cuts)), cuts), len(cuts) - 1)
    shares = np.array([*(step / count for count in cuts for step in range(count)), 1.0])[:, None, None]
    shares = shares.clip(inset, 1.0 - inset)
    a, b, c = (grid[2 * pieces + offset] for offset in range(3))
    early, late = a + (b - a) * shares, b + (c - b) * shares
    return np.asarray(
        late - early if is_slope else np.where(shares == 1.0, c, early + (late - early) * shares)
    )


def _facets(grid: F64, across: list[int], along: list[int]) -> Facets:
    def surface(inset: float = 0.0, slope: int = -1) -> F64:
        rows = _sampled(grid, across, inset, slope == 0).swapaxes(0, 1)
        return _sampled(rows, along, inset, slope == 1).swapaxes(0, 1)

    whole = surface()
    # At a cone's tip a slope is nil, so each is taken from a little way in.
    normals = np.cross(surface(1e-3, 0)[..., :3], surface(1e-3, 1)[..., :3])
    numbers = np.arange(whole[..., 0].size).reshape(whole.shape[:2])
    a, b, c, d = (
        each.ravel() for each in (numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:])
    )
    triangles = np.column_stack([a, b, c, a, c, d]).reshape(-1, 3)
    columns = whole[..., :3], normals, whole[..., 3:], _spans(whole[..., :3])
    corners, normals, uvs, spans = (each.reshape(numbers.size, -1)[triangles] for each in columns)
    flat = area_normals(corners)
    is_kept = norm(flat, axis=1) > _LEAST_AREA
    normals = np.where((_dot(normals, flat[:, None]) > 0.0)[..., None], normals, flat[:, None])[is_kept]
    return Facets(
        corners[is_kept], normals / norm(normals, axis=2, keepdims=True), uvs[is_kept], spans[is_kept]
    )


def _spans(points: F64) -> F64:
    """Down is whichever way of the grid is the more upright, so that courses of brick lie level."""
    steps = np.diff(points, axis=0), np.diff(points, axis=1)
    first, second = (
        np.cumsum([0.0, *norm(each, axis=2).max(axis=1 - axis)]) for axis, each in enumerate(steps)
    )
    spans = np.stack(np.meshgrid(first, second, indexing="ij"), axis=2)
    rises = [np.abs(each[..., 2]).max() / max(norm(each, axis=2).max(), 1e-9) for each in steps]
    return spans[..., ::-1] if rises[0] > rises[1] else spans

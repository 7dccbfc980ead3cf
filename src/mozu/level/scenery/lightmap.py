"""Where light is sampled on brush faces, and the one picture that holds it.

Each tile has a chart: a grid that is fixed to the world, so that neighbours in one plane agree
along their border. A chart is sampled one texel beyond what is stored, for the blur to draw on.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I64, U8, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import ZERO, add, along, cross, dot, length, put, row, scale, sub, unit
from mozu.level.polygons import Polygons

PATTERNS = 9  # each texel of a 3×3 block casts different rays, and the blur puts them together
LIFT = 0.01  # metres from the surface
_INSET = 0.02


class Charts(NamedTuple):
    across: F64  # (charts, 4): a point, with a fourth 1, to its column in the chart
    up: F64  # (charts, 4): the same for its row
    sizes: I64  # (charts, 2): columns and rows sampled
    firsts: I64  # (charts + 1,): each one's first sample


class Samples(NamedTuple):
    points: F64  # (samples, 3)
    normals: F32  # (samples, 3)
    patterns: U8  # (samples,): which of PATTERNS; PATTERNS itself for one that stands alone


def lay_charts(tiles: Polygons, normals: F64, texels: F64) -> Charts:
    """normals: (tiles, 3). texels: (tiles,), in metres."""
    across = np.where(
        np.abs(normals[:, 2:]) > 0.999, np.cross((0, 1, 0), normals), np.cross((0, 0, 1), normals)
    )
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    owners = np.repeat(np.arange(len(normals)), tiles.sizes)
    rows, sizes = [], []
    for axis in (across / texels[:, None], np.cross(normals, across) / texels[:, None]):
        places = (tiles.points * axis[owners]).sum(axis=1)
        low = np.floor(np.minimum.reduceat(places, tiles.starts[:-1]) + 1e-6) - 1
        high = np.ceil(np.maximum.reduceat(places, tiles.starts[:-1]) - 1e-6) + 1
        rows.append(np.column_stack([axis, -low]))
        sizes.append((high - low + 1).astype(np.int64))
    firsts = np.concatenate([[0], np.cumsum(sizes[0] * sizes[1])]).astype(np.int64)
    return Charts(rows[0], rows[1], np.column_stack(sizes), firsts)


def samples_of(charts: Charts, tiles: Polygons, bvh: BVH, mask: int) -> Samples:
    count = charts.firsts[-1]
    samples = Samples(np.empty((count, 3)), np.empty((count, 3), np.float32), np.empty(count, np.uint8))
    _place_samples(charts, tiles, bvh, mask, samples)
    return samples


class Atlas:
    """The charts on shelves, the tallest first."""

    def __init__(self, charts: Charts) -> None:
        self._charts = charts
        sizes = charts.sizes - 2
        self.width = max(
            2 ** math.ceil(math.log2(max(sizes.prod(axis=1).sum(), 1)) / 2), int(sizes.max(initial=1))
        )
        self._corners = np.zeros_like(sizes)
        x = y = self.height = 0
        for chart in np.argsort(-sizes[:, 1], kind="stable").tolist():
            columns, rows = sizes[chart].tolist()
            if x + columns > self.width:
                x, y = 0, self.height
            self._corners[chart] = x, y
            x, self.height = x + columns, max(self.height, y + rows)
        self.height = max(self.height, 1)

    def uvs(self, points: F64, charts: I64) -> F32:
        axes = self._charts.across[charts], self._charts.up[charts]
        texels = np.column_stack([(points * axis[:, :3]).sum(axis=1) + axis[:, 3] for axis in axes])
        return ((texels - 0.5 + self._corners[charts]) / (self.width, self.height)).astype(np.float32)

    def texels(self) -> tuple[I64, I64, I64]:
        """For each that is in use: its chart, its sample, and its place in the picture, row after row."""
        sizes = self._charts.sizes - 2
        counts = sizes.prod(axis=1)
        charts = np.repeat(np.arange(len(sizes)), counts)
        y, x = np.divmod(np.arange(len(charts)) - (np.cumsum(counts) - counts)[charts], sizes[charts, 0])
        samples = self._charts.firsts[charts] + (y + 1) * self._charts.sizes[charts, 0] + x + 1
        return charts, samples, (self._corners[charts, 1] + y) * self.width + self._corners[charts, 0] + x

    def picture(self, light: F32, trust: F32) -> F32:
        """(rows, columns, 4), bottom row first, from light (samples, 4) and how far each can be trusted."""
        picture = np.zeros((self.height, self.width, 4), np.float32)
        _blur(self._charts, self._corners, light, trust, picture)
        return picture


@kernel(inline=True)
def sample_at(charts: Charts, chart: int, point: Vec) -> int:
    column = int(dot(point, row(charts.across, chart)) + charts.across[chart, 3] + 0.5)
    line = int(dot(point, row(charts.up, chart)) + charts.up[chart, 3] + 0.5)
    columns, lines = charts.sizes[chart, 0], charts.sizes[chart, 1]
    return charts.firsts[chart] + min(max(line, 0), lines - 1) * columns + min(max(column, 0), columns - 1)


@kernel(internal=True)
def _nearest_within(tiles: Polygons, tile: int, normal: Vec, point: Vec) -> tuple[Vec, bool]:
    """The nearest point of the tile, and whether the given one is well inside it."""
    start, end = tiles.starts[tile], tiles.starts[tile + 1]
    nearest, least, is_inside = point, math.inf, True
    for index in range(start, end):
        a = row(tiles.points, index)
        edge = sub(row(tiles.points, index + 1 if index + 1 < end else start), a)
        is_inside = is_inside and dot(cross(edge, sub(point, a)), normal) >= 0.0
        on_edge = along(a, edge, min(max(dot(sub(point, a), edge) / (dot(edge, edge) + 1e-30), 0.0), 1.0))
        if length(sub(point, on_edge)) < least:
            nearest, least = on_edge, length(sub(point, on_edge))
    return point if is_inside else nearest, is_inside and least > _INSET


@kernel(internal=True)
def _reachable(tiles: Polygons, tile: int, middle: Vec, normal: Vec, point: Vec, bvh: BVH, mask: int) -> Vec:
    """A sample beyond its tile's edge stops short of any wall there, or light would leak under it."""
    nearest, is_well_inside = _nearest_within(tiles, tile, normal, point)
    if is_well_inside:
        return along(point, normal, LIFT)
    inward = sub(middle, nearest)
    start = along(along(nearest, unit(inward), min(_INSET, length(inward))), normal, LIFT)
    way = sub(along(point, normal, LIFT), start)
    clear = first_hit(bvh, start, unit(way), length(way) + _INSET, mask)[0]
    return along(start, unit(way), max(clear - _INSET, 0.0))


@kernel
def _place_samples(charts: Charts, tiles: Polygons, bvh: BVH, mask: int, samples: Samples) -> None:
    for chart in range(len(charts.sizes)):
        across, up, middle = row(charts.across, chart), row(charts.up, chart), ZERO
        for index in range(tiles.starts[chart], tiles.starts[chart + 1]):
            middle = add(
                middle, scale(row(tiles.points, index), 1.0 / (tiles.starts[chart + 1] - tiles.starts[chart]))
            )
        normal, area = unit(cross(across, up)), 1.0 / dot(across, across)
        origin = scale(normal, dot(normal, middle))
        for sample in range(charts.firsts[chart], charts.firsts[chart + 1]):
            line, column = divmod(sample - charts.firsts[chart], charts.sizes[chart, 0])
            x, y = column - charts.across[chart, 3], line - charts.up[chart, 3]
            point = along(along(origin, across, x * area), up, y * area)
            put(samples.points, sample, _reachable(tiles, chart, middle, normal, point, bvh, mask))
            put(samples.normals, sample, normal)
            samples.patterns[sample] = int(x) % 3 * 3 + int(y) % 3


@kernel
def _blur(charts: Charts, corners: I64, light: F32, trust: F32, picture: F32) -> None:
    for chart in range(len(corners)):
        columns = charts.sizes[chart, 0]
        for y in range(charts.sizes[chart, 1] - 2):
            for x in range(columns - 2):
                for channel in range(4):
                    total, weight = 0.0, 0.0
                    for near in range(9):
                        sample = charts.firsts[chart] + (y + near // 3) * columns + x + near % 3
                        total, weight = total + light[sample, channel] * trust[sample], weight + trust[sample]
                    picture[corners[chart, 1] + y, corners[chart, 0] + x, channel] = total / weight

"""Brushes, which a .map gives as planes, turned into the polygons that enclose them."""

from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import matmul
from mozu.geometry.vectors import along, cross, dot, put, row, scale, unit
from mozu.level.key_ranges import UNITS_PER_METRE
from mozu.level.key_ranges import WORLD_LIMIT as WORLD_LIMIT
from mozu.level.polygons import MAX_CORNERS, ON_PLANE, Polygons, append, cut, filled


@dataclass(slots=True)
class Brushes:
    planes: F64  # (faces, 4): the outward normal and the distance, in metres
    starts: I64  # (brushes + 1,): where each one's faces begin
    boxes: F64  # (brushes, 2, 3); inside out for one with no volume

    @property
    def owners(self) -> I64:
        """The brush of each face."""
        return np.repeat(np.arange(len(self.boxes)), np.diff(self.starts))

    @property
    def has_volume(self) -> Bools:
        return (self.boxes[:, 1] - self.boxes[:, 0]).min(axis=1) > ON_PLANE

    def holding(self, point: F64) -> list[int]:
        """The brushes that a point is inside."""
        near = np.flatnonzero(((self.boxes[:, 0] < point) & (point < self.boxes[:, 1])).all(axis=1))
        planes = {int(brush): self.planes[self.starts[brush] : self.starts[brush + 1]] for brush in near}
        return [brush for brush, own in planes.items() if (matmul(own[:, :3], point) < own[:, 3]).all()]


def shape_brushes(planes: F64, sizes: list[int]) -> tuple[Brushes, Polygons, Bools]:
    """Also which are open, or reach past WORLD_LIMIT. Those are given no volume."""
    starts = np.cumsum([0, *sizes], dtype=np.int64)
    scratch = np.empty((2, MAX_CORNERS, 3))
    polygons = filled(lambda into: _enclose(planes, starts, scratch[0], scratch[1], into), len(planes))
    # What the mapper put on the grid goes back on it exactly, so that neighbours share their corners.
    on_grid = np.round(polygons.points * UNITS_PER_METRE * 8) / (UNITS_PER_METRE * 8)
    np.copyto(polygons.points, on_grid, where=np.abs(on_grid - polygons.points) < 1e-8)
    brushes = Brushes(planes, starts, np.tile([[np.inf], [-np.inf]], (len(sizes), 1, 3)))
    owners = np.repeat(brushes.owners[polygons.faces], polygons.sizes)
    np.minimum.at(brushes.boxes[:, 0], owners, polygons.points)
    np.maximum.at(brushes.boxes[:, 1], owners, polygons.points)
    is_open = brushes.has_volume & (np.abs(brushes.boxes).max(axis=(1, 2)) > WORLD_LIMIT)
    brushes.boxes[is_open] = [[np.inf], [-np.inf]]
    is_kept = brushes.has_volume[brushes.owners[polygons.faces]] & (polygons.areas() > 1e-10)
    return brushes, polygons.where(is_kept), is_open


@kernel(internal=True)
def _whole_plane(planes: F64, face: int, into: F64) -> int:
    normal = row(planes, face)
    across = unit(cross((0.0, 0.0, 1.0) if abs(normal[2]) < 0.9 else (1.0, 0.0, 0.0), normal))
    centre, up, size = scale(normal, planes[face, 3]), cross(normal, across), 4 * WORLD_LIMIT
    for index, (right, high) in enumerate(((-size, -size), (size, -size), (size, size), (-size, size))):
        put(into, index, along(along(centre, across, right), up, high))
    return 4


@kernel
def _enclose(planes: F64, starts: I64, polygon: F64, spare: F64, into: Polygons) -> int:
    count = 0
    for brush in range(len(starts) - 1):
        for face in range(starts[brush], starts[brush + 1]):
            size = _whole_plane(planes, face, polygon)
            for other in range(starts[brush], starts[brush + 1]):
                is_parallel = dot(row(planes, face), row(planes, other)) > 1.0 - 1e-12
                if is_parallel and abs(planes[face, 3] - planes[other, 3]) < ON_PLANE:
                    size = 0 if other < face else size  # a plane given twice makes one face
                else:
                    size = cut(polygon, size, planes, other, -1.0, spare)
                    polygon, spare = spare, polygon
            if size:
                count = append(into, count, polygon, 0, size, face)
    return count

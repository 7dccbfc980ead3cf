"""Many convex polygons in flat arrays, and the one kernel that cuts them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm

ON_PLANE = 1e-5  # metres
MAX_CORNERS = 1100  # a brush's most faces, and some to spare


class Polygons(NamedTuple):
    points: F64  # (corners, 3), counter-clockwise from the front
    starts: I64  # (polygons + 1,): where each begins in `points`
    faces: I64  # (polygons,): the brush face that each is, or is a piece of

    @property
    def sizes(self) -> I64:
        return np.diff(self.starts)

    def where(self, kept: Bools) -> "Polygons":
        starts = np.concatenate([[0], np.cumsum(self.sizes[kept])]).astype(np.int64)
        return Polygons(self.points[np.repeat(kept, self.sizes)], starts, self.faces[kept])

    def joined(self, others: "Polygons") -> "Polygons":
        starts = np.append(self.starts, self.starts[-1] + others.starts[1:])
        return Polygons(
            np.concatenate([self.points, others.points]), starts, np.append(self.faces, others.faces)
        )

    def fans(self) -> tuple[I64, I64]:
        """Triangles as (triangles, 3) indices of points, and the polygon that each belongs to."""
        owners = np.repeat(np.arange(len(self.faces)), self.sizes - 2)
        second = np.arange(len(owners)) + 2 * owners + 1
        return np.column_stack([self.starts[owners], second, second + 1]), owners

    def areas(self) -> F64:
        triangles, owners = self.fans()
        areas = norm(area_normals(self.points[triangles]), axis=1)
        return np.bincount(owners, areas, len(self.faces)).astype(np.float64)


def area_normals(corners: F64) -> F64:
    """For (triangles, 3, 3): each one's normal, as long as its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def filled(fill: Callable[[Polygons], int], guess: int) -> Polygons:
    """Runs a kernel that appends polygons, with more room each time that it runs out."""
    room = guess + 16
    while True:
        points, starts, faces = (
            np.empty((room * 6, 3)),
            np.zeros(room + 1, np.int64),
            np.empty(room, np.int64),
        )
        if (count := fill(Polygons(points, starts, faces))) >= 0:
            return Polygons(points[: starts[count]].copy(), starts[: count + 1].copy(), faces[:count].copy())
        room *= 4


@kernel(inline=True)
def height(points: F64, index: int, planes: F64, plane: int) -> float:
    """How far in front of a plane a point is. planes: (planes, 4), the normal and the distance."""
    x, y, z = points[index, 0], points[index, 1], points[index, 2]
    return x * planes[plane, 0] + y * planes[plane, 1] + z * planes[plane, 2] - planes[plane, 3]


@kernel(internal=True)
def height_range(points: F64, start: int, size: int, planes: F64, plane: int) -> tuple[float, float]:
    low, high = np.inf, -np.inf
    for index in range(start, start + size):
        low, high = (
            min(low, height(points, index, planes, plane)),
            max(high, height(points, index, planes, plane)),
        )
    return low, high


@kernel(internal=True)
def copy_points(points: F64, start: int, size: int, into: F64, at: int) -> None:
    for index in range(size):
        for axis in range(3):
            into[at + index, axis] = points[start + index, axis]


@kernel(internal=True)
def cut(points: F64, size: int, planes: F64, plane: int, side: float, into: F64) -> int:
    """Keeps what is in front of the plane (side 1) or behind it (-1). Counts the corners left."""
    kept = 0
    for index in range(size):
        following = (index + 1) % size
        here, there = (
            side * height(points, index, planes, plane),
            side * height(points, following, planes, plane),
        )
        if here >= -ON_PLANE and kept < len(into):
            copy_points(points, index, 1, into, kept)
            kept += 1
        if min(here, there) < -ON_PLANE and max(here, there) > ON_PLANE and kept < len(into):
            for axis in range(3):
                span = points[following, axis] - points[index, axis]
                into[kept, axis] = points[index, axis] + span * here / (here - there)
            kept += 1
    return kept if kept >= 3 else 0


@kernel(internal=True)
def append(polygons: Polygons, count: int, points: F64, start: int, size: int, face: int) -> int:
    """Adds one polygon and gives the new count, or -1 from the moment that there is no more room."""
    if count < 0 or count >= len(polygons.faces) or polygons.starts[count] + size > len(polygons.points):
        return -1
    copy_points(points, start, size, polygons.points, polygons.starts[count])
    polygons.starts[count + 1] = polygons.starts[count] + size
    polygons.faces[count] = face
    return count + 1

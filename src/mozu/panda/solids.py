"""Triangles for Panda3D's collision solids. Rays, lines and segments have none."""

from typing import Any

import numpy as np
from panda3d.core import (
    CollisionBox,
    CollisionCapsule,
    CollisionFloorMesh,
    CollisionPlane,
    CollisionPolygon,
    CollisionSphere,
)

from mozu.core.arrays import F64
from mozu.panda.arguments import as_triangles

_SIDES = 32  # round a sphere or capsule, which is then within 1% of its radius
_PLANE_REACH = 100.0  # units, at least, that an endless plane goes on beyond all else


def solid_triangles(solid: Any) -> F64:
    """(triangles, 3, 3). A plane has none until the scene's size is known."""
    if isinstance(solid, CollisionPolygon):
        points = np.array([tuple(each) for each in solid.points]).reshape(-1, 3)
        return points[np.array([(0, n, n + 1) for n in range(1, len(points) - 1)], np.int64).reshape(-1, 3)]
    if isinstance(solid, CollisionBox):
        return box_triangles(np.array(solid.min, np.float64), np.array(solid.max, np.float64))
    if isinstance(solid, CollisionSphere):
        return _capsule(np.array(solid.center), np.array(solid.center), solid.radius)
    if isinstance(solid, CollisionCapsule):
        return _capsule(np.array(solid.point_a), np.array(solid.point_b), solid.radius)
    if isinstance(solid, CollisionFloorMesh) and solid.get_num_triangles():
        return as_triangles(solid.get_vertices(), np.array(solid.get_triangles(), np.int64))
    return np.empty((0, 3, 3))


def box_triangles(low: F64, high: F64) -> F64:
    """Facing outward."""
    corners = np.where(np.arange(8)[:, None] >> np.arange(3) & 1, high, low)
    sides = np.array([(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)])
    return corners[sides[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)]


def cylinder_triangles(radius: float, height: float) -> F64:
    """Its side and its top, facing outward, on the origin."""
    turns = np.linspace(0.0, 2 * np.pi, _SIDES + 1)
    feet = np.column_stack([np.cos(turns), np.sin(turns), np.zeros(len(turns))]) * radius
    top = np.tile((0.0, 0.0, height), (_SIDES, 1))
    a, b = feet[:-1], feet[1:]
    return np.stack([a, b, b + top, a, b + top, a + top, a + top, b + top, top], axis=1).reshape(-1, 3, 3)


def plane_sample(plane: CollisionPlane) -> F64:
    """(1, 3, 3): a triangle that lies in it."""
    across, along, _ = _axes(np.array(plane.normal, np.float64))
    return np.array(plane.plane.get_point()) + np.array([[np.zeros(3), across, along]])


def plane_triangles(sample: F64, others: F64) -> F64:
    """A square in the plane of the sample, that reaches well beyond the other triangles."""
    a, b, c = sample[0]
    across, along, normal = _axes(np.cross(b - a, c - a))
    points = others.reshape(-1, 3) if len(others) else a[None]
    low, high = points.min(axis=0), points.max(axis=0)
    middle, size = (low + high) / 2, float(np.linalg.norm(high - low))
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]) @ np.array([across, along])
    return (middle - normal * ((middle - a) @ normal) + square * (size + _PLANE_REACH)).reshape(2, 3, 3)


def _axes(way: F64) -> F64:
    """Three at right angles, as rows. The last is along the way, if that has a length."""
    way = way / np.linalg.norm(way) if way.any() else np.array([0.0, 0.0, 1.0])
    across = np.cross(np.identity(3)[np.abs(way).argmin()], way)
    across /= np.linalg.norm(across)
    return np.array([across, np.cross(way, across), way])


def _capsule(a: F64, b: F64, radius: float) -> F64:
    turns, rises = np.linspace(0.0, 2 * np.pi, _SIDES + 1), np.linspace(0.0, np.pi / 2, _SIDES // 4 + 1)
    turn, rise = np.meshgrid(turns, np.append(-rises[::-1], rises))
    ball = np.stack([np.cos(turn) * np.cos(rise), np.sin(turn) * np.cos(rise), np.sin(rise)], axis=-1)
    grid = ball @ _axes(b - a) * radius + np.repeat([a, b], len(rises), axis=0)[:, None]
    first, second, third, fourth = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack([first, second, third, first, third, fourth], axis=2).reshape(-1, 3, 3)

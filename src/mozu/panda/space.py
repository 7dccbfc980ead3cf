"""Between another program's coordinates and the engine's, which has Z up and things of a man's size."""

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import CS_yup_left, CS_yup_right, NodePath, get_default_coordinate_system

from mozu.core.arrays import F64, Vec
from mozu.panda.arguments import as_node, as_point, refusal


class Vector(NamedTuple):
    """A point or a direction. Panda3D takes it wherever it takes a Vec3, and it keeps double precision."""

    x: float
    y: float
    z: float

    def __add__(self, other: Any) -> "Vector":
        x, y, z = other
        return Vector(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Any) -> "Vector":
        x, y, z = other
        return Vector(self.x - x, self.y - y, self.z - z)

    def __mul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> "Vector":
        return Vector(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vector":
        return self * -1.0

    def __radd__(self, other: Any) -> "Vector":
        return self + other

    def __rsub__(self, other: Any) -> "Vector":
        return -self + other

    def __rmul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return self * factor

    def dot(self, other: Any) -> float:
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def length(self) -> float:
        return math.hypot(*self)

    def normalized(self) -> "Vector":
        return self / (self.length() or 1.0)


def is_y_up(up: str | None) -> bool:
    """With no `up`, as Panda3D's `coordinate-system` says."""
    if up is None:
        return get_default_coordinate_system() in (CS_yup_right, CS_yup_left)
    if not isinstance(up, str) or up.lower() not in ("y", "z"):
        raise refusal("up", "'y' or 'z'", up)
    return up.lower() == "y"


class Space(NamedTuple):
    node: NodePath  # whose coordinates the program gives and gets; empty for the world's
    is_y_up: bool
    origin: Vec  # the engine's, in the program's coordinates
    across: float = 1.0  # the engine's units in one of the program's
    upward: float = 1.0

    @classmethod
    def around(cls, corners: F64, node: NodePath | None, up: str | None) -> "Space":
        """With its origin in the geometry's bounds, where single precision is enough for a BVH."""
        x, y, z = np.clip(0.0, corners.min(axis=(0, 1)), corners.max(axis=(0, 1))).tolist()
        return cls(NodePath() if node is None else node, is_y_up(up), (x, y, z))

    def scaled(self, across: float, upward: float | None = None) -> "Space":
        return self._replace(across=across, upward=across if upward is None else upward)

    def way_in(self, way: Vec) -> Vec:
        x, y, z = (way[0], -way[2], way[1]) if self.is_y_up else way
        return x * self.across, y * self.across, z * self.upward

    def way_out(self, way: Any) -> Vector:
        return self.turned_out((way[0] / self.across, way[1] / self.across, way[2] / self.upward))

    def turned_out(self, way: Any) -> Vector:
        x, y, z = way
        return Vector(x, z, -y) if self.is_y_up else Vector(x, y, z)

    def point_in(self, name: str, point: Any) -> Vec:
        """A NodePath stands for the place where it is. Raises InputError."""
        if isinstance(point, NodePath):
            point = as_node(name, point).get_pos(self.node)
        (x, y, z), origin = as_point(name, point), self.origin
        return self.way_in((x - origin[0], y - origin[1], z - origin[2]))

    def point_out(self, point: Any) -> Vector:
        return self.way_out(point) + self.origin

    def points_in(self, points: F64) -> F64:
        """(..., 3), like the next two."""
        ways = points - self.origin
        turned = ways[..., [0, 2, 1]] * (1.0, -1.0, 1.0) if self.is_y_up else ways
        return np.ascontiguousarray(turned * (self.across, self.across, self.upward))

    def ways_out(self, ways: F64) -> F64:
        ways = ways / (self.across, self.across, self.upward)
        return ways[..., [0, 2, 1]] * (1.0, 1.0, -1.0) if self.is_y_up else ways

    def points_out(self, points: F64) -> F64:
        return self.ways_out(points) + self.origin


class Rider:
    """A NodePath, or none, that is kept where a walker is. The program may still put it elsewhere."""

    def __init__(self, space: Space, start: Any) -> None:
        self.node = as_node("start", start) if isinstance(start, NodePath) else None
        self._space, self._left_at = space, self.node and self.node.get_pos()

    def was_moved(self) -> bool:
        return bool(self.node) and tuple(self.node.get_pos()) != tuple(self._left_at)  # type: ignore[union-attr,arg-type]

    def put(self, place: Vector) -> None:
        if self.node:
            self.node.set_pos(self._space.node, place)
            self._left_at = self.node.get_pos()

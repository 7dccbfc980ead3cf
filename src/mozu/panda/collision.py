"""Rays and sweeps against a scene, through the game's own BVH."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import BitMask32, NodePath

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.geometry.bvh import BVH, EVERYTHING, aligned, build_bvh
from mozu.geometry.capsules import Sweeper, bind_sweep, capsule_overlap
from mozu.geometry.raycast import Caster, bind_raycast, cast_rays
from mozu.panda.arguments import SMALLEST, InputError, as_number, as_points, as_triangles
from mozu.panda.scene_graph import SceneTriangles, scene_triangles, without_nodes
from mozu.panda.space import Space, Vector

_LEAST_EXTENT, _MOST_EXTENT = 16.0, 65536.0  # the sizes of scene that the kernels' tolerances suit


class Hit(NamedTuple):
    pos: Vector  # where the ray ends, or where the swept shape's centre stops
    normal: Vector  # on the side that was met
    distance: float  # from the start to `pos`
    contact: Vector  # the point of the surface that was touched
    node: NodePath | None  # whose triangle it is
    triangle: int


class Hits(NamedTuple):
    """A row for each ray. One that meets nothing has its own end and length, and a normal of zero."""

    is_hit: Bools
    pos: F64
    normal: F64
    distance: F64
    triangle: I32  # or -1


class Collision:
    """A scene's triangles as they were when it was made. Each is solid from both sides."""

    def __init__(self, triangles: SceneTriangles, relative_to: NodePath | None, up: str | None) -> None:
        """Use `from_node` or `from_triangles`."""
        corners = triangles.corners
        extent = max(float(np.ptp(corners, axis=(0, 1)).max()), SMALLEST)
        scale = 2.0 ** round(math.log2(min(max(extent, _LEAST_EXTENT), _MOST_EXTENT) / extent))
        self.space = Space.around(corners, relative_to, up).scaled(scale)
        self._bvh = build_bvh(self.space.points_in(corners))
        self._owners = triangles._replace(corners=np.empty((0, 3, 3)))
        self._scaled = {scale: self._bvh}

    @classmethod
    def from_node(
        cls,
        scene: NodePath,
        *,
        relative_to: NodePath | None = None,
        mask: BitMask32 | None = None,
        skip: Iterable[NodePath] | NodePath = (),
        up: str | None = None,
        clear: bool = True,
    ) -> "Collision":
        """Of the geometry and collision solids at and below a node, in the world's coordinates."""
        return cls(scene_triangles(scene, relative_to, mask, skip, clear), relative_to, up)

    @classmethod
    def from_triangles(cls, vertices: Any, indices: Any = None, *, up: str | None = None) -> "Collision":
        """Of triangles (n, 3, 3); or of vertices (n, 3) and their indices in threes."""
        return cls(without_nodes(as_triangles(vertices, indices)), None, up)

    def ray(self, start: Any, end: Any) -> Hit | None:
        """The first thing on the way from one point to another."""
        start, end = self.space.point_in("start", start), self.space.point_in("end", end)
        distance, triangle, x, y, z = self._cast(start, end, EVERYTHING)
        if triangle < 0:
            return None
        way = Vector(*end) - start
        normal = (-x, -y, -z) if way.dot((x, y, z)) > 0.0 else (x, y, z)
        return self._hit(start, way, distance, normal, None, triangle)

    def rays(self, starts: Any, ends: Any) -> Hits:
        """Many at once, which is far quicker. starts, ends: (rays, 3)."""
        starts, ends, space = as_points("starts", starts), as_points("ends", ends), self.space
        if len(starts) != len(ends):
            raise InputError(f"there are {len(starts)} starts, but {len(ends)} ends")
        found = cast_rays(self._bvh, space.points_in(starts), space.points_in(ends))
        is_hit, ways, distances = found.triangles >= 0, ends - starts, found.distances / space.across
        shares = np.divide(distances, np.linalg.norm(ways, axis=1), np.ones(len(ways)), where=is_hit)
        normals = space.ways_out(found.normals) * space.across * is_hit[:, None]
        normals[(normals * ways).sum(axis=1) > 0.0] *= -1.0
        return Hits(is_hit, starts + ways * shares[:, None], normals, distances, found.triangles)

    def sweep(self, start: Any, end: Any, radius: float, height: float | None = None) -> Hit | None:
        """The first thing that a sphere touches as its centre goes from one point to another.

        With a `height`, from tip to tip, it is an upright capsule. What it is leaving does not stop it.
        """
        start, end = self.space.point_in("start", start), self.space.point_in("end", end)
        (low, high, radius), way = self._capsule(start, radius, height), Vector(*end) - start
        depth, way_out = capsule_overlap(self._bvh, low, high, radius)
        if depth >= radius and way.dot(way_out) < 0.0:  # a surface passes through its very axis
            return self._hit(start, way, 0.0, way_out, None, -1)
        distance, triangle, normal, contact = self._sweep(low, high, radius, (*way,), EVERYTHING)
        return self._hit(start, way, distance, normal, contact, triangle) if triangle >= 0 else None

    def overlap(self, centre: Any, radius: float, height: float | None = None) -> Vector | None:
        """The least move that frees a sphere or capsule from the surface that it is deepest in, if any."""
        shape = self._capsule(self.space.point_in("centre", centre), radius, height)
        depth, way_out = capsule_overlap(self._bvh, *shape)
        return self.space.way_out(way_out) * depth if depth > 1e-6 * shape[2] else None

    def scaled_bvh(self, scale: float) -> BVH:
        """In `space.scaled(scale)`. Characters of one radius share it."""
        if scale not in self._scaled:
            bvh, factor = self._bvh, scale / self.space.across
            boxes = aligned((bvh.boxes.astype(np.float64) * factor).astype(np.float32))
            self._scaled[scale] = bvh._replace(boxes=boxes, corners=bvh.corners * factor)
        return self._scaled[scale]

    def __getstate__(self) -> dict[str, Any]:
        """The bound kernels hold addresses, which mean nothing in a copy."""
        return {name: value for name, value in vars(self).items() if name not in ("_cast", "_sweep")}

    @cached_property
    def _cast(self) -> Caster:
        return bind_raycast(self._bvh)

    @cached_property
    def _sweep(self) -> Sweeper:
        return bind_sweep(self._bvh)

    def _capsule(self, centre: Vec, radius: float, height: float | None) -> tuple[Vec, Vec, float]:
        radius, (x, y, z) = as_number("radius", radius), centre
        height = 2 * radius if height is None else as_number("a capsule's height", height, 2 * radius)
        half = (height / 2 - radius) * self.space.upward
        return (x, y, z - half), (x, y, z + half), radius * self.space.across

    def _hit(
        self, start: Vec, way: Vector, distance: float, normal: Vec, contact: Vec | None, triangle: int
    ) -> Hit:
        space = self.space
        pos = space.point_out(way.normalized() * distance + start)
        touched = space.point_out(contact) if contact else pos
        node = self._owners.node_of(triangle)
        return Hit(pos, space.turned_out(normal), distance / space.across, touched, node, triangle)

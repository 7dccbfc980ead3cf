"""Cutting away the parts of faces that are buried in other brushes."""

from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, build_bvh
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, next_leaf, swept_box
from mozu.geometry.vectors import UP, cross, dot, length, row, sub
from mozu.level.brush_surfaces import BrushSurfaces
from mozu.level.polygons import (
    MAX_CORNERS,
    ON_PLANE,
    Polygons,
    append,
    copy_points,
    cut,
    filled,
    height_range,
)

_MUCH = 0.45  # of a piece
_WALL_RISE, _WALL_LENGTH = 0.7, 1.0  # metres


class _Solids(NamedTuple):
    planes: F64
    starts: I64
    owners: I64  # (faces,)
    boxes: F64
    parts: I64  # (brushes,), like the rest; a brush hides only faces that move with it
    is_opaque: Bools
    bodies: I64  # brushes of one liquid or one glass share a number, and hide each other


def visible_pieces(brush_surfaces: BrushSurfaces, brush_parts: I64) -> Polygons:
    brushes, surfaces = brush_surfaces.brushes, brush_surfaces.surfaces
    is_seen = np.array([surface.role in ("drawn", "liquid", "sky") for surface in surfaces], np.bool_)
    is_clear = np.array([surface.pbr.alpha == "blend" for surface in surfaces], np.bool_)
    faces = brush_surfaces.polygons.where(
        is_seen[brush_surfaces.face_surfaces[brush_surfaces.polygons.faces]]
    )
    is_curved = faces.faces >= brush_surfaces.first_curved  # a patch is often sunk in the brushes behind it
    faces, curved = faces.where(~is_curved), faces.where(is_curved)
    first_faces = brushes.starts[:-1].clip(max=len(brushes.planes) - 1)  # a brush may have none
    bodies = np.where(
        is_clear[brush_surfaces.face_surfaces[first_faces]], brush_surfaces.face_materials[first_faces], -1
    )
    solids = _Solids(
        brushes.planes,
        brushes.starts,
        brushes.owners,
        brushes.boxes,
        brush_parts,
        brush_surfaces.brush_is_opaque,
        bodies.astype(np.int64),
    )
    # A triangle from one corner of a box to the other has that box for its bounds.
    boxes = np.where(brushes.has_volume[:, None, None], brushes.boxes, 0.0)
    bvh = build_bvh(boxes[:, [0, 1, 1]], brushes.has_volume.astype(np.uint8))

    def fill(into: Polygons) -> int:
        pool, spare = (Polygons._make(map(np.zeros_like, into)) for _ in range(2))
        return _trim(faces, solids, bvh, np.empty((3, MAX_CORNERS, 3)), pool, spare, into)

    pieces = filled(fill, 2 * len(faces.faces))
    return pieces.where(pieces.areas() > 1e-8).joined(curved)


@kernel(inline=True)
def _hides(solids: _Solids, brush: int, owner: int) -> bool:
    is_one_body = solids.bodies[brush] >= 0 and solids.bodies[brush] == solids.bodies[owner]
    return (
        brush != owner
        and solids.parts[brush] == solids.parts[owner]
        and (solids.is_opaque[brush] or is_one_body)
    )


@kernel(inline=True)
def extent(points: F64, start: int, end: int) -> tuple[Vec, Vec]:
    low = high = row(points, start)
    for index in range(start, end):
        x, y, z = row(points, index)
        low = min(low[0], x), min(low[1], y), min(low[2], z)
        high = max(high[0], x), max(high[1], y), max(high[2], z)
    return low, high


@kernel(inline=True)
def _area(points: F64, start: int, end: int) -> float:
    area, first = 0.0, row(points, start)
    for index in range(start + 1, end - 1):
        area += length(cross(sub(row(points, index), first), sub(row(points, index + 1), first))) / 2
    return area


@kernel(inline=True)
def _is_a_wall_on(solids: _Solids, brush: int, face: int, footprint: F64, size: int) -> bool:
    low, high = extent(footprint, 0, size)
    rise = -solids.planes[face, 3]
    for axis in range(3):
        normal = solids.planes[face, axis]
        rise += normal * solids.boxes[brush, 1 if normal > 0.0 else 0, axis]
    return rise >= _WALL_RISE and length(sub(high, low)) >= _WALL_LENGTH


@kernel(internal=True)
def _is_worth_cutting(pool: Polygons, piece: int, solids: _Solids, brush: int, scratch: F64) -> bool:
    """A post on a floor would turn two triangles into twenty, and hides its own footprint anyway.

    So a piece is cut only if much of it goes, if it would flicker or show through, or if a wall
    stands on it, under which the lightmap must not leak.
    """
    face, size = pool.faces[piece], pool.starts[piece + 1] - pool.starts[piece]
    polygon, spare, owner = scratch[0], scratch[1], solids.owners[face]
    would_show = not solids.is_opaque[brush]
    copy_points(pool.points, pool.starts[piece], size, polygon, 0)
    for plane in range(solids.starts[brush], solids.starts[brush + 1]):
        low, high = height_range(polygon, 0, size, solids.planes, plane)
        if max(-low, high) <= ON_PLANE:
            if dot(row(solids.planes, plane), row(solids.planes, face)) > 0.0:
                # Of two faces in one place the later is seen, unless the earlier is a skin such as paint.
                if owner > brush or (not solids.is_opaque[owner] and solids.bodies[owner] < 0):
                    return False
                would_show = True
        elif low >= -ON_PLANE:
            return False
        elif high > ON_PLANE:
            size = cut(polygon, size, solids.planes, plane, -1.0, spare)
            polygon, spare = spare, polygon
    is_much = _area(polygon, 0, size) >= _MUCH * _area(
        pool.points, pool.starts[piece], pool.starts[piece + 1]
    )
    return size > 0 and (is_much or would_show or _is_a_wall_on(solids, brush, face, polygon, size))


@kernel(internal=True)
def _subtract(
    pool: Polygons, piece: int, solids: _Solids, brush: int, scratch: F64, into: Polygons, count: int
) -> int:
    """Appends what is left of a piece outside a brush. One that the brush misses stays whole."""
    face, start, size = pool.faces[piece], pool.starts[piece], pool.starts[piece + 1] - pool.starts[piece]
    if not _is_worth_cutting(pool, piece, solids, brush, scratch):
        return append(into, count, pool.points, start, size, face)
    polygon, spare, outside = scratch[0], scratch[1], scratch[2]
    copy_points(pool.points, start, size, polygon, 0)
    for plane in range(solids.starts[brush], solids.starts[brush + 1]):
        if height_range(polygon, 0, size, solids.planes, plane)[1] > ON_PLANE:
            corners = cut(polygon, size, solids.planes, plane, 1.0, outside)
            if corners:
                count = append(into, count, outside, 0, corners, face)
            size = cut(polygon, size, solids.planes, plane, -1.0, spare)
            polygon, spare = spare, polygon
    return count


@kernel
def _trim(
    faces: Polygons,
    solids: _Solids,
    bvh: BVH,
    scratch: Any,
    pool: Polygons,
    spare: Polygons,
    into: Polygons,
) -> int:
    waiting, distances = int_stack(), float_stack()
    count = 0
    for index in range(len(faces.faces)):
        start, end, face = faces.starts[index], faces.starts[index + 1], faces.faces[index]
        pieces = append(pool, 0, faces.points, start, end - start, face)
        low, high = extent(faces.points, start, end)
        near, top = swept_box(low, high, ON_PLANE, UP, 0.0), begin_traversal(bvh, 0, waiting, distances)
        while pieces > 0:
            first, last, top = next_leaf(bvh, near, 0.0, waiting, distances, top)
            if first == last:
                break
            for slot in range(first, last):
                brush = bvh.triangles[slot]
                if pieces > 0 and bvh.kinds[slot] and _hides(solids, brush, solids.owners[face]):
                    left = 0
                    for piece in range(pieces):
                        left = _subtract(pool, piece, solids, brush, scratch, spare, left)
                    pool, spare, pieces = spare, pool, left
        if pieces < 0:
            return -1
        for piece in range(pieces):
            count = append(
                into,
                count,
                pool.points,
                pool.starts[piece],
                pool.starts[piece + 1] - pool.starts[piece],
                face,
            )
    return count

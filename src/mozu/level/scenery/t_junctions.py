"""Polygons to triangles with no T-junctions, through which the sky would sparkle."""

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, build_bvh
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, corner, next_leaf, swept_box
from mozu.geometry.vectors import along, dot, length, put, row, sub, unit
from mozu.level.polygons import Polygons, append, filled

_ON_EDGE = 5e-5  # metres
_MOST_CORNERS = 16384


def triangulated(polygons: Polygons, is_mended: Bools) -> tuple[F64, I64, I64]:
    """Points, triangles, and the polygon that each point belongs to. is_mended: (polygons,)."""
    distinct = np.unique(np.round(polygons.where(is_mended).points, 7), axis=0)
    bvh = build_bvh(np.repeat(distinct[:, None], 3, axis=1))
    scratch, places = np.empty((_MOST_CORNERS, 3)), np.empty(_MOST_CORNERS)
    rings = filled(
        lambda into: _mend(polygons, is_mended, bvh, scratch, places, into), 2 * len(polygons.faces)
    )
    triangles, owners = rings.fans()
    # A ring that gained corners is fanned from its middle: from a corner, some triangles would be flat.
    has_gained = rings.sizes > polygons.sizes
    point_owners = np.repeat(np.arange(len(rings.faces)), rings.sizes)
    middles = np.column_stack([np.bincount(point_owners, axis, len(rings.faces)) for axis in rings.points.T])
    rim = np.flatnonzero(has_gained[point_owners])
    ring = point_owners[rim]
    following = np.where(rim + 1 == rings.starts[ring + 1], rings.starts[ring], rim + 1)
    spokes = np.column_stack([len(rings.points) + np.cumsum(has_gained)[ring] - 1, rim, following])
    return (
        np.concatenate([rings.points, (middles / rings.sizes[:, None])[has_gained]]),
        np.concatenate([triangles[~has_gained[owners]], spokes]),
        np.concatenate([point_owners, np.flatnonzero(has_gained)]),
    )


@kernel(internal=True)
def _add_edge(points: F64, start: int, end: int, bvh: BVH, ring: F64, places: F64, size: int) -> int:
    """Adds an edge's first corner to the ring, and then, in order, every other corner that lies on it."""
    waiting, distances = int_stack(), float_stack()
    origin, edge = row(points, start), sub(row(points, end), row(points, start))
    direction, reach = unit(edge), length(edge)
    put(ring, size, origin)
    first_gained = size = size + 1
    moving, top = (
        swept_box(origin, origin, _ON_EDGE, direction, reach),
        begin_traversal(bvh, 0, waiting, distances),
    )
    while size < len(ring) - 2048:
        first, last, top = next_leaf(bvh, moving, reach, waiting, distances, top)
        if first == last:
            break
        for slot in range(first, last):
            point = corner(bvh, slot, 0)
            place = dot(sub(point, origin), direction)
            if (
                _ON_EDGE < place < reach - _ON_EDGE
                and length(sub(point, along(origin, direction, place))) < _ON_EDGE
            ):
                index = size
                while index > first_gained and places[index - 1] > place:
                    put(ring, index, row(ring, index - 1))
                    places[index] = places[index - 1]
                    index -= 1
                put(ring, index, point)
                places[index] = place
                size += 1
    return size


@kernel
def _mend(polygons: Polygons, is_mended: Bools, bvh: BVH, ring: F64, places: F64, into: Polygons) -> int:
    count = 0
    for polygon in range(len(polygons.faces)):
        start, end, size = polygons.starts[polygon], polygons.starts[polygon + 1], 0
        if not is_mended[polygon]:
            count = append(into, count, polygons.points, start, end - start, polygons.faces[polygon])
            continue
        for index in range(start, end):
            size = _add_edge(
                polygons.points, index, index + 1 if index + 1 < end else start, bvh, ring, places, size
            )
        count = append(into, count, ring, 0, size, polygons.faces[polygon])
    return count

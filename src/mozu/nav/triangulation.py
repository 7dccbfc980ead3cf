"""Patches as surfaces of triangles, in half-edges. A seam is a wall to both of its patches.

Nothing is projected onto a plane, so a patch may wind over itself as stairs do.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed
from mozu.nav.mesh import CELL, Polygons
from mozu.nav.nearest_polygon import holds
from mozu.nav.patches import SEAM
from mozu.nav.sides import Sides

WALL, GONE = -1, -2  # in place of an edge's twin, or of a vertex's edge
_UNNAMED = (1 << 32) - 1

# Its face is on its left.
HALF_EDGE = np.dtype([("origin", "<u4"), ("next", "<u4"), ("before", "<u4"), ("twin", "<i4")], align=True)
VERTEX = np.dtype(
    [
        ("x", "<f8"),
        ("y", "<f8"),
        ("edge", "<i4"),  # one that leaves it; along the wall, if it is on one
        ("after", "<u4"),  # the next along the wall, as the rectangles had it
        ("rectangle", "<u4"),  # one that it lies on, even when it has been moved inward
        (
            "inward",
            "i1",
            (2,),
        ),  # from a corner that juts into the floor, towards the middle of the cell there
        ("starts_seam", "?"),
        ("is_by_seam", "?"),
        ("is_stuck", "?"),  # it could not be removed, and its wall has not changed since
    ],
    align=True,
)
# A point round one rectangle, before those that coincide are made one vertex.
_SPOT = np.dtype(
    [("at", "<f4", (2,)), ("rectangle", "<u4"), ("border", "<i4"), ("starts_seam", "?")], align=True
)
Edges = NDArray[Any]
Vertices = NDArray[Any]
_Spots = NDArray[Any]
_U32 = NDArray[np.uint32]


class Surface(NamedTuple):
    vertices: Vertices
    edges: Edges


def triangulate(polygons: Polygons, sides: Sides, welds: I32, rectangles: I64) -> Surface:
    """rectangles: all those of some patches, in order."""
    most = 4 * len(rectangles) + 2 * int(
        (sides.firsts[4 * rectangles + 4] - sides.firsts[4 * rectangles]).sum()
    )
    spots, edges, vertices = np.empty(most, _SPOT), np.empty(3 * most, HALF_EDGE), np.empty(most, VERTEX)
    spot_of, edge_of = np.empty(3 * most, np.uint32), np.empty(len(welds), np.int32)
    edges = edges[: _cover(polygons, sides, welds, rectangles, spots, edges, spot_of, edge_of)]
    return Surface(vertices[: _name_vertices(polygons, spots, edges, spot_of, vertices)], edges)


@kernel(inline=True)
def chain(edges: Edges, first: int, second: int) -> None:
    edges[first].next, edges[second].before = second, first


@kernel(inline=True)
def turn(a: Any, b: Any, c: Any) -> float:
    """Of three vertices: positive if they go counter-clockwise. It is exact, since they are on a lattice."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


@kernel(inline=True)
def next_spoke(edges: Edges, edge: int) -> int:
    """The next edge counter-clockwise out of the same vertex, or WALL."""
    return signed(edges[edges[edge].before].twin)


@kernel(inline=True)
def _add_spot(spot: Any, number: int, axis: int, along: float, across: float, border: int) -> None:
    spot.at[axis], spot.at[1 - axis] = along, across
    spot.rectangle, spot.border, spot.starts_seam = number, border, False


@kernel(inline=True)
def _go_along(
    polygons: Polygons, sides: Sides, welds: I32, number: int, side: int, spots: _Spots, count: int
) -> int:
    """Adds a spot at a side's first corner, and wherever a weld begins or ends."""
    polygon, axis, first, has_seam = polygons[number], side & 1, count, False
    across = polygon.high[1 - axis] if 0 < side < 3 else polygon.low[1 - axis]
    at, end = (polygon.low[axis], polygon.high[axis]) if side < 2 else (polygon.high[axis], polygon.low[axis])
    for index in range(sides.firsts[4 * number + side], sides.firsts[4 * number + side + 1]):
        border = sides.borders[index]
        begins, ends = (border.low, border.high) if side < 2 else (border.high, border.low)
        if welds[index] == SEAM:
            has_seam = True
            continue
        _add_spot(spots[count], number, axis, at, across, -1)
        count += begins != at
        _add_spot(spots[count], number, axis, begins, across, index)
        count, at = count + 1, ends
    if at != end:
        _add_spot(spots[count], number, axis, at, across, -1)
        count += 1
    for index in range(first, count if has_seam else first):
        spots[index].starts_seam = True
    return count


@kernel(inline=True)
def _cut_ear(edges: Edges, spot_of: _U32, edge: int, inner: int) -> int:
    """Makes a triangle of an edge and the next, with two new edges. Gives the one that is outside it."""
    second, before, outer = edges[edge].next, edges[edge].before, inner + 1
    after = edges[second].next
    chain(edges, second, inner)
    chain(edges, inner, edge)
    chain(edges, before, outer)
    chain(edges, outer, after)
    edges[inner].twin, edges[outer].twin = outer, inner
    edges[inner].origin = edges[outer].origin = _UNNAMED
    spot_of[inner], spot_of[outer] = spot_of[after], spot_of[edge]
    return outer


@kernel
def _cover(
    polygons: Polygons,
    sides: Sides,
    welds: I32,
    rectangles: I64,
    spots: _Spots,
    edges: Edges,
    spot_of: _U32,
    edge_of: I32,
) -> int:
    """Zips each rectangle up from its south-western corner to its north-eastern. Counts the edges."""
    count = made = 0
    for number in rectangles:
        first = far = count
        for side in range(4):
            far = count if side == 2 else far
            count = _go_along(polygons, sides, welds, number, side, spots, count)
        last = made + count - first - 1
        for spot in range(first, count):
            edge = made + spot - first
            edges[edge].origin, edges[edge].twin, spot_of[edge] = _UNNAMED, WALL, spot
            chain(edges, edge - 1 if spot > first else last, edge)
            border = spots[spot].border
            if border >= 0:
                edge_of[border] = edge
                if welds[border] < border:
                    edges[edge].twin, edges[edge_of[welds[border]]].twin = edge_of[welds[border]], edge
        ear, right, left, made = last, first + 1, count - 1, last + 1
        for _ in range(count - first - 3):
            across, made = _cut_ear(edges, spot_of, ear, made), made + 2
            a, b = spots[right + 1].at, spots[left - 1].at
            if right + 1 < far and (left - 1 == far or a[0] + a[1] <= b[0] + b[1]):
                ear, right = across, right + 1
            else:
                ear, left = signed(edges[across].before), left - 1
    return made


@kernel(inline=True)
def _note_corner(
    polygons: Polygons, spots: _Spots, edges: Edges, spot_of: _U32, last: int, vertex: Any
) -> None:
    """Of a vertex on a wall. `last` is the wall's edge that leads to it."""
    before, after = spots[spot_of[last]], spots[spot_of[edges[vertex.edge].next]]
    vertex.is_by_seam = vertex.starts_seam | before.starts_seam
    in_x, in_y = np.sign(vertex.x - before.at[0]), np.sign(vertex.y - before.at[1])
    out_x, out_y = np.sign(after.at[0] - vertex.x), np.sign(after.at[1] - vertex.y)
    edge = signed(vertex.edge) if in_x * out_y < in_y * out_x else WALL
    while edge >= 0:
        number = spots[spot_of[edge]].rectangle
        if holds(
            polygons[number], vertex.x + (in_x - out_x) * CELL / 2, vertex.y + (in_y - out_y) * CELL / 2
        ):
            vertex.rectangle, vertex.inward[0], vertex.inward[1] = number, in_x - out_x, in_y - out_y
        edge = next_spoke(edges, edge)


@kernel
def _name_vertices(polygons: Polygons, spots: _Spots, edges: Edges, spot_of: _U32, vertices: Vertices) -> int:
    """Edges that can be reached from one another by going round a point leave the same vertex."""
    count = 0
    for start in range(len(edges)):
        if edges[start].origin != _UNNAMED:
            continue
        edge = start
        while edges[edge].twin >= 0:
            edge = signed(edges[edges[edge].twin].next)
            if edge == start:
                break
        vertex, spot = vertices[count], spots[spot_of[edge]]
        vertex.x, vertex.y, vertex.edge, vertex.rectangle = spot.at[0], spot.at[1], edge, spot.rectangle
        vertex.inward[0], vertex.inward[1], vertex.starts_seam, vertex.is_by_seam = (
            0,
            0,
            spot.starts_seam,
            False,
        )
        vertex.is_stuck = False
        while edges[edge].origin == _UNNAMED:
            edges[edge].origin, onward = count, next_spoke(edges, edge)
            if onward < 0:
                _note_corner(polygons, spots, edges, spot_of, signed(edges[edge].before), vertex)
                break
            edge = onward
        count += 1
    for number in range(count):
        vertices[number].after = edges[edges[vertices[number].edge].next].origin
    return count

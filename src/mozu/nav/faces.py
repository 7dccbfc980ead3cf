"""Faces: the few large convex polygons over which paths are searched for, and which one a place is in.

They are outlines seen from above. The rectangles beneath them keep the heights.
"""

import math
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed, unsigned
from mozu.nav.mesh import CELL, Polygons, heights_at, joined
from mozu.nav.patches import SEAM, Patches
from mozu.nav.sides import Sides
from mozu.nav.simplification import simplify
from mozu.nav.triangulation import GONE, Edges, triangulate

_RIM = 2 * CELL  # no floor is further from a face: the deepest nook, and the move of a corner

CORNER = np.dtype(
    [
        ("point", "<f8", (3,)),
        ("rectangle", "<i4"),  # that it lies on
        ("is_loose", "?"),  # it is by a seam, so the floor may go on round it
    ]
)
Corners = NDArray[Any]


class Outlines(NamedTuple):
    edges: F64  # (edges, 4): a start and a run, counter-clockwise round face after face
    firsts: I32  # (faces + 1,)
    covers: I32  # faces
    spans: I32  # (rectangles, 2): which of the covers are on or beside each


class Faces(NamedTuple):
    outlines: Outlines
    corners: Corners
    ends: I32  # (edges, 2): the corners on the left and right of one who leaves by it
    beyond: I32  # (edges,): a face, or -1
    heights: F64  # (faces, 2): of the lowest floor and the highest


class Basis(NamedTuple):
    """Faces, and what they were made from. A mesh that has been cut from those rectangles can borrow most."""

    polygons: Polygons
    patches: I32
    faces: Faces


def faces_of(polygons: Polygons, sides: Sides, patches: Patches, basis: Basis | None) -> Faces:
    """Only the patches that have been cut since the basis are made afresh."""
    if basis is None:
        return _made(polygons, sides, patches.welds, np.arange(len(polygons)))
    old, is_cut = basis.polygons, np.ones(len(polygons), np.bool_)
    is_cut[: len(old)] = polygons["blockers"][: len(old), 0] != old["blockers"][:, 0]
    for corner, axis in product(("low", "high"), range(2)):
        is_cut[: len(old)] |= polygons[corner][: len(old), axis] != old[corner][:, axis]
    is_cut[: len(old)] = _whole_patches(basis.patches, is_cut[: len(old)])
    is_cut = _whole_patches(patches.numbers, is_cut)
    if not is_cut.any():
        return basis.faces
    return _combined(basis.faces, _made(polygons, sides, patches.welds, np.flatnonzero(is_cut)), is_cut)


def _whole_patches(patches: I32, is_cut: Bools) -> Bools:
    """Of each rectangle: one in its patch is cut."""
    return (np.bincount(patches[is_cut], minlength=len(patches)) > 0).take(patches)


def _combined(old: Faces, new: Faces, is_new: Bools) -> Faces:
    """The faces that are replaced stay, but nothing leads to them."""
    (edges, firsts, covers, spans), added, faces = old.outlines, new.outlines, len(old.heights)
    all_spans = added.spans + np.int32(len(covers))
    all_spans[~is_new] = spans[~is_new[: len(spans)]]
    outlines = Outlines(
        np.vstack([edges, added.edges]),
        np.append(firsts[:-1], added.firsts + np.int32(len(edges))),
        np.append(covers, added.covers + np.int32(faces)),
        all_spans,
    )
    is_replaced = is_new[old.corners["rectangle"][old.ends[:, 0]]]
    return Faces(
        outlines,
        joined([old.corners, new.corners]),
        np.vstack([old.ends, new.ends + np.int32(len(old.corners))]),
        np.append(
            np.where(is_replaced, -1, old.beyond), np.where(new.beyond < 0, -1, new.beyond + np.int32(faces))
        ),
        np.vstack([old.heights, new.heights]),
    )


def _made(polygons: Polygons, sides: Sides, welds: I32, rectangles: I64) -> Faces:
    surface = vertices, edges = triangulate(polygons, sides, welds, rectangles)
    simplify(surface)
    kept = np.flatnonzero(vertices["edge"] >= 0)
    vertices, corners = vertices.take(kept), np.zeros(len(kept), CORNER)
    places = np.column_stack([vertices["x"], vertices["y"]])
    corners["point"] = np.column_stack([places, heights_at(polygons.take(vertices["rectangle"]), places)])
    corners["rectangle"], corners["is_loose"] = vertices["rectangle"], vertices["is_by_seam"]

    alive, face_of = np.flatnonzero(edges["twin"] != GONE), np.full(len(edges) + 1, -1, np.int32)
    order, firsts = np.empty_like(alive), np.zeros(len(alive) + 1, np.int32)
    firsts = firsts[: _list_faces(edges, alive, face_of, order, firsts) + 1]
    listed = edges.take(order)
    numbers = np.empty(len(surface.vertices), np.int32)
    numbers[kept] = np.arange(len(kept))
    ends = numbers[np.column_stack([edges["origin"][listed["next"]], listed["origin"]])]
    lines = np.hstack([places[ends[:, 1]], places[ends[:, 0]] - places[ends[:, 1]]])
    heights = np.empty((len(firsts) - 1, 2))
    covers = _covers(
        polygons, sides, welds, lines, firsts, corners["rectangle"][ends[firsts[:-1], 1]], heights
    )
    return Faces(Outlines(lines, firsts, *covers), corners, ends, face_of[listed["twin"]], heights)


@kernel
def _list_faces(edges: Edges, alive: I64, face_of: I32, order: I64, firsts: I32) -> int:
    count = done = 0
    for edge in alive:
        if face_of[edge] < 0:
            while face_of[edge] < 0:
                face_of[edge], order[done], done, edge = count, edge, done + 1, signed(edges[edge].next)
            count += 1
            firsts[count] = done
    return count


def _covers(
    polygons: Polygons, sides: Sides, welds: I32, edges: F64, firsts: I32, seeds: I32, heights: F64
) -> tuple[I32, I32]:
    """seeds: a rectangle under each face. It fills in the heights."""
    room, count = 2 * len(polygons) + len(edges), -1
    while count < 0:
        room, last_faces = 4 * room, np.full(len(polygons), -1, np.int32)
        pairs = np.empty((room, 2), np.int32)
        count = _spread_faces(polygons, sides, welds, edges, firsts, seeds, heights, last_faces, pairs)
    counts = np.bincount(pairs[:count, 0], minlength=len(polygons))
    spans, covers = (
        np.column_stack([counts.cumsum() - counts] * 2).astype(np.int32),
        np.empty(count, np.int32),
    )
    _sort_covers(pairs, spans, covers)
    return covers, spans


@kernel
def _sort_covers(pairs: I32, spans: I32, covers: I32) -> None:
    for index in range(len(covers)):
        covers[spans[pairs[index, 0], 1]] = pairs[index, 1]
        spans[pairs[index, 0], 1] += 1


@kernel(inline=True)
def _meets(edges: F64, first: int, end: int, x: float, y: float, half_x: float, half_y: float) -> bool:
    """Whether a box reaches the inner side of each of a face's edges."""
    is_met = True
    for edge in range(unsigned(first), unsigned(end)):
        run_x, run_y = edges[edge, 2], edges[edge, 3]
        inside = run_x * (y - edges[edge, 1]) - run_y * (x - edges[edge, 0])
        is_met &= inside + abs(run_x) * half_y + abs(run_y) * half_x >= 0.0
    return is_met


@kernel(inline=True)
def _bounds(edges: F64, first: int, end: int) -> tuple[float, float, float, float]:
    """A face's middle, and half of its width and depth."""
    west, south, east, north = math.inf, math.inf, -math.inf, -math.inf
    for edge in range(first, end):
        x, y = edges[edge, 0], edges[edge, 1]
        west, south, east, north = min(west, x), min(south, y), max(east, x), max(north, y)
    return (west + east) / 2, (south + north) / 2, (east - west) / 2, (north - south) / 2


@kernel
def _spread_faces(
    polygons: Polygons,
    sides: Sides,
    welds: I32,
    edges: F64,
    firsts: I32,
    seeds: I32,
    heights: F64,
    last: I32,
    pairs: I32,
) -> int:
    """Pairs each face with the rectangles that borders near it lead to. Counts them, or -1 if they overflow.

    Going by borders keeps it to its own storey.
    """
    count = 0
    for face in range(len(seeds)):
        first, end, done, low, high = firsts[face], firsts[face + 1], count, math.inf, -math.inf
        middle_x, middle_y, wide, deep = _bounds(edges, first, end)
        pairs[count, 0], last[seeds[face]], count = seeds[face], face, count + 1
        while done < count:
            number, pairs[done, 1], done = unsigned(pairs[done, 0]), face, done + 1
            polygon, begins, ends = polygons[number], sides.firsts[4 * number], sides.firsts[4 * number + 4]
            if count + ends - begins >= len(pairs):
                return -1
            half_x, half_y = (polygon.high[0] - polygon.low[0]) / 2, (polygon.high[1] - polygon.low[1]) / 2
            x, y = polygon.low[0] + half_x, polygon.low[1] + half_y
            is_near = (abs(x - middle_x) < wide + half_x) & (abs(y - middle_y) < deep + half_y)
            if is_near and _meets(edges, first, end, x, y, half_x - 1e-3, half_y - 1e-3):
                z = polygon.z + polygon.slope[0] * half_x + polygon.slope[1] * half_y
                stray = abs(polygon.slope[0]) * half_x + abs(polygon.slope[1]) * half_y
                low, high = min(low, z - stray), max(high, z + stray)
            for index in range(unsigned(begins), unsigned(ends)):
                border = sides.borders[index]
                if last[border.target] == face or welds[index] == SEAM:
                    continue
                half, way = (np.float64(border.high) - border.low) / 2, 1.0 if 0 < border.side < 3 else -1.0
                if border.side & 1:
                    at_x, at_y, to_x, to_y = x + way * half_x, border.low + half, _RIM, half + _RIM
                else:
                    at_x, at_y, to_x, to_y = border.low + half, y + way * half_y, half + _RIM, _RIM
                is_near = (abs(at_x - middle_x) <= wide + to_x) & (abs(at_y - middle_y) <= deep + to_y)
                if is_near and _meets(edges, first, end, at_x, at_y, to_x, to_y):
                    pairs[count, 0], last[border.target], count = border.target, face, count + 1
        heights[face, 0], heights[face, 1] = low, high
    return count


@kernel(internal=True)
def face_at(outlines: Outlines, rectangle: int, point: Vec) -> tuple[int, Vec]:
    """The face that holds a place on a rectangle, and the place; or else the nearest of each."""
    edges, firsts, covers, spans = outlines
    first, end = unsigned(spans[rectangle, 0]), unsigned(spans[rectangle, 1])
    for index in range(first, end):
        face = unsigned(covers[index])
        if _meets(edges, firsts[face], firsts[face + 1], point[0], point[1], 0.0, 0.0):
            return signed(face), point
    nearest, place, least = -1, point, math.inf
    for index in range(first, end):
        for edge in range(firsts[covers[index]], firsts[covers[index] + 1]):
            x, y, run_x, run_y = (
                point[0] - edges[edge, 0],
                point[1] - edges[edge, 1],
                edges[edge, 2],
                edges[edge, 3],
            )
            share = min(max((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y), 0.0), 1.0)
            x, y = run_x * share - x, run_y * share - y
            if x * x + y * y < least:
                nearest, place, least = covers[index], (point[0] + x, point[1] + y, point[2]), x * x + y * y
    return nearest, place


@kernel
def faces_at(outlines: Outlines, rectangles: I32, points: F64, found: I32) -> None:
    for row in range(len(found)):
        found[row] = face_at(outlines, signed(rectangles[row]), (points[row, 0], points[row, 1], 0.0))[0]

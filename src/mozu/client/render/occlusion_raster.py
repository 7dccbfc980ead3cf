"""A conservative depth picture of convex faces: a block has a depth only if they cover all of it.

A place in the view is (across, up, depth): the first two are in blocks once divided by the third.
The picture holds 1 / depth, which is linear over a face, for the furthest that can be seen in each block;
it is 0 where anything may be. A block on a seam is covered by no one face, so the faces that touch it are cut
out of it, the nearest first, until nothing is left.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.client.render.box_tree import Faces
from mozu.core.arrays import F32, F64, I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import dot, row

COLUMNS, ROWS = 80, 45
NEAR = 0.1  # metres; a little beyond the camera's own near plane
_SEAM = 2e-5  # blocks by which faces are grown, so that they meet: a thousandth of a pixel at 4K
_MOST_PARTS = 16 * COLUMNS * ROWS  # where any of these three limits is passed, a block is left more open
_MOST_PIECES = 24
_MOST_CORNERS = 16
MARGIN = 0.125  # blocks tried all round a box, for the card's own rounding
Window = tuple[int, int, int, int]  # the first column and the one after the last, and the same of rows


class Scratch(NamedTuple):
    edges: F64  # (edges, 3): a face is where across × a + up × b + c >= 0 for all of its own
    outline: F64  # (corners, 2)
    firsts: I32  # (ROWS, COLUMNS): each block has a list of the faces that cover part of it, ended by -1
    parts: I32  # (parts, 4): the next in the list, the first edge and the one after the last, and the face
    owners: I32  # (ROWS, COLUMNS): the face that covers each block, or -1
    are_idle: Bools  # (faces,): it was drawn and changed no block, so it is left out until this is cleared
    nearness: F64  # (parts,)
    pieces: F64  # (2 × _MOST_PIECES + 2, _MOST_CORNERS, 2): what is left of a block, before and after a cut
    sizes: I64  # their counts of corners
    queue: I64  # (faces,): those to draw
    distances: F64  # (clusters,)
    clusters: I64  # (clusters,): those in the view, the nearest first


def scratch_for(faces: Faces) -> Scratch:
    sizes, pieces = np.diff(faces.starts) + 1, 2 * _MOST_PIECES + 2
    return Scratch(
        np.empty((sizes.sum(), 3)),
        np.empty((2 * sizes.max(initial=0), 2)),
        np.empty((ROWS, COLUMNS), np.int32),
        np.empty((_MOST_PARTS, 4), np.int32),
        np.empty((ROWS, COLUMNS), np.int32),
        np.zeros(len(sizes), np.bool_),
        np.empty(_MOST_PARTS),
        np.empty((pieces, _MOST_CORNERS, 2)),
        np.empty(pieces, np.int64),
        np.empty(len(sizes), np.int64),
        np.empty(len(faces.boxes)),
        np.empty(len(faces.boxes), np.int64),
    )


@kernel(inline=True)
def in_view(view: F64, x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        view[0, 0] * x + view[0, 1] * y + view[0, 2] * z + view[0, 3],
        view[1, 0] * x + view[1, 1] * y + view[1, 2] * z + view[1, 3],
        view[2, 0] * x + view[2, 1] * y + view[2, 2] * z + view[2, 3],
    )


@kernel(inline=True)
def _most_along(boxes: F64, box: int, view: F64, line: int, sign: float, depths: float) -> float:
    """The greatest in a box of sign × a line of the view + depths × the depth."""
    most = sign * view[line, 3] + depths * view[2, 3]
    for axis in range(3):
        slope = sign * view[line, axis] + depths * view[2, axis]
        most += max(slope * boxes[box, 0, axis], slope * boxes[box, 1, axis])
    return most


@kernel(inline=True)
def is_outside(boxes: F64, box: int, view: F64) -> bool:
    """Whether it is wholly beyond one side of the view."""
    return (
        min(
            min(_most_along(boxes, box, view, 0, 1.0, MARGIN), _most_along(boxes, box, view, 1, 1.0, MARGIN)),
            _most_along(boxes, box, view, 0, -1.0, COLUMNS + MARGIN),
            _most_along(boxes, box, view, 1, -1.0, ROWS + MARGIN),
        )
        < 0.0
    )


@kernel(inline=True)
def _queue_faces(faces: Faces, view: F64, eye: Vec, scratch: Scratch) -> int:
    """Counts those that face the eye in clusters that are in view. Nearer ones first leave less to list."""
    boxes, distances, clusters, shown = faces.boxes, scratch.distances, scratch.clusters, 0
    for cluster in range(len(boxes)):
        if not is_outside(boxes, cluster, view):
            distance, place = _most_along(boxes, cluster, view, 2, 0.0, 1.0), shown
            while place and distances[place - 1] > distance:
                distances[place], clusters[place] = distances[place - 1], clusters[place - 1]
                place -= 1
            distances[place], clusters[place], shown = distance, cluster, shown + 1
    count, planes = 0, faces.planes
    for cluster in clusters[:shown]:
        for face in range(faces.firsts[cluster], faces.firsts[cluster + 1]):
            if not scratch.are_idle[face]:
                scratch.queue[count] = face
                count += dot(row(planes, face), eye) - planes[face, 3] >= 1e-3
    return count


@kernel(keep_gil=True)
def draw_faces(
    faces: Faces, view: F64, back: F64, eye: Vec, window: Window, scratch: Scratch, blocks: F32
) -> None:
    """view: (3, 4), from the world to a place in the view. back: (3, 3), from that to the way there."""
    edges, outline, firsts, parts = scratch.edges, scratch.outline, scratch.firsts, scratch.parts
    owners, are_idle = scratch.owners, scratch.are_idle
    for line in range(ROWS):
        for column in range(COLUMNS):
            is_open = window[0] <= column < window[1] and window[2] <= line < window[3]
            blocks[line, column] = 0.0 if is_open else math.inf
            firsts[line, column] = owners[line, column] = -1
    first_edge = listed = 0
    for face in scratch.queue[: _queue_faces(faces, view, eye, scratch)]:
        x, y, z = row(faces.planes, face)
        gap = faces.planes[face, 3] - x * eye[0] - y * eye[1] - z * eye[2]
        count, furthest = _project(faces.points, faces.starts[face], faces.starts[face + 1], view, outline)
        left, right, low, high = _blocks_round(outline, count, window)
        if left >= right or low >= high or first_edge + count > len(edges):
            continue
        end_edge = _add_edges(outline, count, edges, first_edge)
        if end_edge - first_edge < 3:
            continue
        are_idle[face] = True
        across = (x * back[0, 0] + y * back[1, 0] + z * back[2, 0]) / gap
        up = (x * back[0, 1] + y * back[1, 1] + z * back[2, 1]) / gap
        base = (x * back[0, 2] + y * back[1, 2] + z * back[2, 2]) / gap + min(across, 0.0) + min(up, 0.0)
        for line in range(low, high):
            start, whole_start, whole_end, stop = _span(edges, first_edge, end_edge, line, left, right)
            for column in range(start, stop):
                nearness = max(base + up * line + across * column, 1.0 / furthest)
                if nearness <= blocks[line, column]:
                    continue
                if whole_start <= column < whole_end:
                    blocks[line, column], owners[line, column] = nearness, face
                elif listed < _MOST_PARTS:
                    parts[listed, 0], parts[listed, 3] = firsts[line, column], face
                    parts[listed, 1], parts[listed, 2] = first_edge, end_edge
                    scratch.nearness[listed], firsts[line, column], listed = nearness, listed, listed + 1
        first_edge = end_edge
    _close_seams(scratch, blocks)


@kernel(inline=True)
def _close_seams(scratch: Scratch, blocks: F32) -> None:
    """Gives a depth to each block that faces cover together, and notes which faces are of use."""
    edges, firsts, parts, are_idle = scratch.edges, scratch.firsts, scratch.parts, scratch.are_idle
    for line in range(ROWS):
        for column in range(COLUMNS):
            if scratch.owners[line, column] >= 0:
                are_idle[scratch.owners[line, column]] = False
            if firsts[line, column] < 0:
                continue
            _sort_parts(firsts, parts, scratch.nearness, line, column, blocks[line, column])
            part = firsts[line, column]
            if part >= 0 and _covers_corners(edges, parts, part, line, column):
                last = _cut_out(edges, parts, scratch.pieces, scratch.sizes, part, line, column)
                if last >= 0:
                    blocks[line, column], are_idle[parts[last, 3]] = scratch.nearness[last], False
                    while part != last:
                        are_idle[parts[part, 3]], part = False, parts[part, 0]


@kernel(inline=True)
def _project(points: F64, first: int, end: int, view: F64, outline: F64) -> tuple[int, float]:
    """Fills `outline` with what is beyond the near plane. Gives its count of corners and greatest depth."""
    count, furthest = 0, NEAR
    x0, y0, depth0 = in_view(view, points[end - 1, 0], points[end - 1, 1], points[end - 1, 2])
    for index in range(first, end):
        x1, y1, depth1 = in_view(view, points[index, 0], points[index, 1], points[index, 2])
        if (depth0 < NEAR) != (depth1 < NEAR):
            share = (NEAR - depth0) / (depth1 - depth0)
            outline[count, 0] = (x0 + (x1 - x0) * share) / NEAR
            outline[count, 1] = (y0 + (y1 - y0) * share) / NEAR
            count += 1
        if depth1 >= NEAR:
            outline[count, 0], outline[count, 1] = x1 / depth1, y1 / depth1
            count += 1
        x0, y0, depth0, furthest = x1, y1, depth1, max(furthest, depth1)
    return count, furthest


@kernel(inline=True)
def _blocks_round(outline: F64, count: int, window: Window) -> Window:
    left, right, low, high = float(COLUMNS), 0.0, float(ROWS), 0.0
    for index in range(count):
        left, right = min(left, outline[index, 0]), max(right, outline[index, 0])
        low, high = min(low, outline[index, 1]), max(high, outline[index, 1])
    left, right, low, high = (
        max(left, window[0]),
        min(right, window[1]),
        max(low, window[2]),
        min(high, window[3]),
    )
    return int(left), math.ceil(right), int(low), math.ceil(high)


@kernel(inline=True)
def _add_edges(outline: F64, count: int, edges: F64, edge: int) -> int:
    """The outline runs anticlockwise. Gives the number after its last edge."""
    for index in range(count):
        x, y = outline[index - 1 if index else count - 1, 0], outline[index - 1 if index else count - 1, 1]
        a, b = y - outline[index, 1], outline[index, 0] - x
        size = math.sqrt(a * a + b * b)
        if size > 1e-7:
            edges[edge, 0], edges[edge, 1], edges[edge, 2] = (
                a / size,
                b / size,
                _SEAM - (a * x + b * y) / size,
            )
            edge += 1
    return edge


@kernel(inline=True)
def _span(edges: F64, first: int, end: int, line: int, left: int, right: int) -> tuple[int, int, int, int]:
    """In a row of blocks: where a face begins to touch them and to cover them, and where it stops each."""
    start, whole_start, whole_end, stop = float(left), float(left), float(right), float(right)
    for edge in range(first, end):
        a, b = edges[edge, 0], edges[edge, 1]
        least = edges[edge, 2] + b * line + min(b, 0.0)
        most = least + abs(b)
        if a > 0.0:
            start, whole_start = max(start, -most / a), max(whole_start, -least / a)
        elif a < 0.0:
            stop, whole_end = min(stop, -most / a), min(whole_end, -least / a)
        elif least < 0.0:
            whole_end, stop = 0.0, stop if most > 0.0 else 0.0
    if start >= stop:
        return 0, 0, 0, 0
    return int(start), math.ceil(min(whole_start, right)), int(max(whole_end, 0.0)), math.ceil(stop)


@kernel(inline=True)
def _sort_parts(firsts: I32, parts: I32, nearness: F64, line: int, column: int, known: float) -> None:
    """Leaves in a block's list only those that are nearer than is `known`, the nearest first."""
    part, first = firsts[line, column], -1
    while part >= 0:
        following = parts[part, 0]
        if nearness[part] > known:
            before, after = -1, first
            while after >= 0 and nearness[after] > nearness[part]:
                before, after = after, parts[after, 0]
            parts[part, 0] = after
            if before < 0:
                first = part
            else:
                parts[before, 0] = part
        part = following
    firsts[line, column] = first


@kernel(inline=True)
def _covers_corners(edges: F64, parts: I32, part: int, line: int, column: int) -> bool:
    """Most blocks on an outline fail this, and need no cutting."""
    covered = 0
    while part >= 0 and covered != 15:
        inside = 15
        for edge in range(parts[part, 1], parts[part, 2]):
            a, b = edges[edge, 0], edges[edge, 1]
            c = a * column + b * line + edges[edge, 2]
            inside &= (c >= 0.0) + 2 * (c + a >= 0.0) + 4 * (c + b >= 0.0) + 8 * (c + a + b >= 0.0)
        covered, part = covered | inside, parts[part, 0]
    return covered == 15


@kernel(internal=True)
def _cut_out(edges: F64, parts: I32, pieces: F64, sizes: I64, part: int, line: int, column: int) -> int:
    """Cuts the listed faces out of a block in turn. Gives the one that leaves nothing, or -1."""
    for corner in range(4):
        pieces[0, corner, 0], pieces[0, corner, 1] = (corner + 1) >> 1 & 1, corner >> 1
    sizes[0] = 4
    first, count, spare = 0, 1, 2 * _MOST_PIECES
    while part >= 0:
        kept_first = kept = _MOST_PIECES - first
        for piece in range(first, first + count):
            rest, free = piece, spare
            for edge in range(parts[part, 1], parts[part, 2]):
                a, b = edges[edge, 0], edges[edge, 1]
                c = a * column + b * line + edges[edge, 2]
                if c + min(a, 0.0) + min(b, 0.0) >= 0.0:
                    continue
                if sizes[rest] + 2 > _MOST_CORNERS or kept == kept_first + _MOST_PIECES:
                    return -1
                if _split(pieces, sizes, rest, a, b, c, free, kept):
                    kept += 1
                rest, free = free, free ^ 1
                if sizes[rest] < 3:
                    break
        first, count = kept_first, kept - kept_first
        if not count:
            return part
        part = parts[part, 0]
    return -1


@kernel(inline=True)
def _split(
    pieces: F64, sizes: I64, piece: int, a: float, b: float, c: float, inside: int, outside: int
) -> bool:
    """Parts a convex piece along a line, and says whether any of it is outside."""
    size, ins, outs = sizes[piece], 0, 0
    x0, y0 = pieces[piece, size - 1, 0], pieces[piece, size - 1, 1]
    side0 = a * x0 + b * y0 + c
    for corner in range(size):
        x1, y1 = pieces[piece, corner, 0], pieces[piece, corner, 1]
        side1 = a * x1 + b * y1 + c
        if max(ins, outs) + 2 > _MOST_CORNERS:  # rounding has bent it, so all of it is taken to be outside
            sizes[inside], sizes[outside] = 0, _MOST_CORNERS
            return True
        if (side0 < 0.0) != (side1 < 0.0):
            share = side0 / (side0 - side1)
            pieces[inside, ins, 0] = pieces[outside, outs, 0] = x0 + (x1 - x0) * share
            pieces[inside, ins, 1] = pieces[outside, outs, 1] = y0 + (y1 - y0) * share
            ins, outs = ins + 1, outs + 1
        if side1 < 0.0:
            pieces[outside, outs, 0], pieces[outside, outs, 1], outs = x1, y1, outs + 1
        else:
            pieces[inside, ins, 0], pieces[inside, ins, 1], ins = x1, y1, ins + 1
        x0, y0, side0 = x1, y1, side1
    sizes[inside], sizes[outside] = ins, outs
    return outs > 0

"""Where two convex shapes touch, or are about to: one normal, and up to four points with their gaps.

The normal is the best of the axes that could separate them, and points from the second shape to the first.
The points are what is left of one's face when it is clipped to the other's.
"""

from typing import NamedTuple

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.convex import (
    BOX,
    CYLINDER,
    SPHERE,
    TRIANGLE,
    Convex,
    face_towards,
    gap_to,
    reach,
    shifted,
    span,
    squareness,
)
from mozu.geometry.triangles import triangle_to_segment
from mozu.geometry.vectors import UP, ZERO, add, along, cross, dot, length, put, row, scale, sub, unit

MOST_POINTS = 4
SCRATCH = (64, 4)  # rows of x, y, z and the gap. The result is at the top.
GAP = 3
_SPARE, _FACE = 24, 48  # the first rows of two more polygons
_GRAZE = 0.005  # metres of overlap that do not stop one shape from passing another, as over a floor's seam
_UPWARD = 0.003  # metres by which an axis that bears weight is preferred
_SECOND, _EDGE = 0.0005, 0.002  # and the other's face to one's own, and any face to two edges
_STRIP = 0.25  # of a cylinder's radius: how much of its side counts as flat
_LEVEL = 0.0005  # metres within which two points are as deep as each other
_CORNERWISE: Vec = (0.0009, 0.0005, 0.0003)  # of such points, this picks one at a corner
_CLEAR = 1.0  # the least score of an axis along which they stay apart


class Axis(NamedTuple):
    score: float  # below 0 an overlap, then the share of the motion at which they meet, and then room left
    gap: float
    normal: Vec


@kernel(inline=True)
def _better(best: Axis, axis: Vec, handicap: float, one: Convex, other: Convex, motion: Vec) -> Axis:
    """Of a unit axis and the best so far."""
    (low, high), middle, half = span(other, axis), dot(one.centre, axis), reach(one, axis)
    above, below = middle - half - high, low - middle - half
    gap, normal = max(above, below), axis if above >= below else scale(axis, -1.0)
    if other.kind == TRIANGLE and gap < -half / 2 and dot(normal, other.half) < -0.05:
        return best  # it would be pushed out through the triangle
    room, closing = gap + _GRAZE + _UPWARD * abs(normal[2]) - handicap, max(-dot(motion, normal), 0.0)
    score = room if room <= 0.0 else room / closing if closing > room else _CLEAR + room - closing
    return Axis(score, gap, normal) if score > best.score else best


@kernel(inline=True)
def _edge(shape: Convex, index: int) -> Vec:
    """Or, of a box or cylinder, an axis; `z` comes first."""
    if shape.kind == TRIANGLE:
        ends = (shape.x, shape.y) if index == 0 else (shape.y, shape.z) if index == 1 else (shape.z, shape.x)
        return unit(sub(ends[0], ends[1]))
    return shape.z if index == 0 else shape.x if index == 1 else shape.y


@kernel(internal=True)
def _towards_side(cylinder: Convex, other: Convex) -> Vec:
    """From the nearest part of the other shape to the cylinder's axis."""
    half = scale(cylinder.z, cylinder.half[2])
    if other.kind == TRIANGLE:
        way = triangle_to_segment(
            add(cylinder.centre, half), sub(cylinder.centre, half), other.x, other.y, other.z
        )[0]
    else:
        point, way = cylinder.centre, UP
        for _ in range(3):
            gap, way = gap_to(other, point)
            height = dot(sub(along(point, way, -gap), cylinder.centre), cylinder.z)
            point = along(cylinder.centre, cylinder.z, min(max(height, -cylinder.half[2]), cylinder.half[2]))
    across = along(unit(way), cylinder.z, -dot(unit(way), cylinder.z))
    return unit(across) if dot(across, across) > 1e-8 else ZERO


@kernel(internal=True)
def _best_axis(one: Convex, other: Convex, motion: Vec, slack: float) -> Axis:
    best, apart = Axis(-1e30, 0.0, UP), _CLEAR + 2 * slack
    face, mine, theirs = best, 3 if one.kind == BOX else 1, 1 if other.kind == CYLINDER else 3
    for index in range(2 if other.kind == TRIANGLE else theirs):
        is_triangle = other.kind == TRIANGLE
        axis = (UP if index else other.half) if is_triangle else _edge(other, index)
        best = _better(best, axis, _SECOND if is_triangle and index else 0.0, one, other, motion)
        if is_triangle and not index:
            face = best
        if best.score > apart or (face.score >= _CLEAR and other.half[2] > 0.7):
            return best
    for index in range(mine + (one.kind == CYLINDER or other.kind == CYLINDER)):
        if index < mine:
            axis = _edge(one, index)
        else:
            axis = _towards_side(one, other) if one.kind == CYLINDER else _towards_side(other, one)
        if axis != ZERO:
            best = _better(best, axis, _SECOND, one, other, motion)
        if best.score > apart:
            return best
    if best.score >= _CLEAR and best.gap < _GRAZE:
        return best
    for edge in range(theirs):
        along_theirs = _edge(other, edge)
        for index in range(mine):
            axis = cross(_edge(one, index), along_theirs)
            if dot(axis, axis) > 1e-8:
                best = _better(best, unit(axis), _EDGE, one, other, motion)
        if best.score > apart:
            return best
    # What flies at a wall meets its face, and not the edge of a triangle beside the one that stops it.
    return face if best.score < _CLEAR and face.score > 0.0 else best


@kernel(internal=True)
def _clip(points: F64, source: int, count: int, target: int, origin: Vec, inward: Vec) -> int:
    kept, last = 0, row(points, source + count - 1)
    before = dot(sub(last, origin), inward)
    for index in range(count):
        point = row(points, source + index)
        depth = dot(sub(point, origin), inward)
        if (depth < 0.0) != (before < 0.0) and kept < _SPARE - MOST_POINTS:
            put(points, target + kept, along(last, sub(point, last), before / (before - depth)))
            kept += 1
        if depth >= 0.0 and kept < _SPARE - MOST_POINTS:
            put(points, target + kept, point)
            kept += 1
        last, before = point, depth
    return kept


@kernel(internal=True)
def _clipped_faces(one: Convex, other: Convex, normal: Vec, widest: float, points: F64) -> int:
    """Those of the points whose gap is under `widest`."""
    outward, reference, incident = normal, other, one
    if squareness(one, normal) > squareness(other, normal) + 0.01:
        outward, reference, incident = scale(normal, -1.0), one, other
    sides, facing = face_towards(reference, outward, _STRIP, points, _FACE)
    count, source = face_towards(incident, scale(outward, -1.0), 0.0, points, 0)[0], 0
    origin = row(points, _FACE)
    turn = dot(cross(sub(row(points, _FACE + 1), origin), sub(row(points, _FACE + 2), origin)), outward)
    upright, start = scale(outward, 1.0 if turn > 0.0 else -1.0), row(points, _FACE + sides - 1)
    for side in range(sides):
        end = row(points, _FACE + side)
        count = _clip(points, source, count, _SPARE - source, start, cross(upright, sub(end, start)))
        if count == 0:
            return 0
        source, start = _SPARE - source, end
    kept, slant = 0, 1.0 / dot(facing, outward)
    for index in range(count):
        point = row(points, source + index)
        gap = dot(sub(point, origin), facing) * slant
        if gap < widest:
            put(points, kept, along(point, outward, -gap) if dot(outward, normal) < 0.0 else point)
            points[kept, GAP] = gap
            kept += 1
    return kept


@kernel(inline=True)
def _swap(points: F64, a: int, b: int) -> None:
    for column in range(4):
        points[a, column], points[b, column] = points[b, column], points[a, column]


@kernel(internal=True)
def reduced(points: F64, count: int, normal: Vec) -> int:
    """Keeps the deepest, the furthest from that, and the furthest to either side of those two.

    A point that has a gap bears nothing, so it gives way to a nearer one that touches.
    """
    best, most = 0, -1e30
    for index in range(count):
        merit = dot(sub(row(points, index), row(points, 0)), _CORNERWISE) - points[index, GAP]
        if merit > most:
            best, most = index, merit
    _swap(points, 0, best)
    kept, first, touching = min(count, 1), row(points, 0), max(points[0, GAP], 0.0)
    for choice in range(MOST_POINTS - 1):
        best, most = -1, 1e-7
        across = scale(cross(normal, sub(row(points, 1), first)), 1.0 if choice == 1 else -1.0)
        for index in range(kept, count):
            offset, gap = sub(row(points, index), first), max(points[index, GAP] - touching, 0.0) / _LEVEL
            merit = dot(offset, across if choice else offset) / min(1.0 + gap * gap, 50.0)
            if merit > most:
                best, most = index, merit
        if best >= 0:
            _swap(points, kept, best)
            kept += 1
        elif not choice:
            break
    return kept


@kernel(internal=True)
def _sphere_and_triangle(ball: Convex, other: Convex, motion: Vec) -> Axis:
    height, closing = dot(sub(ball.centre, other.x), other.half) - ball.half[0], -dot(motion, other.half)
    travel = scale(motion, height / closing if 0.0 < height < closing else 0.0)
    centre = add(ball.centre, travel)
    way = triangle_to_segment(centre, centre, other.x, other.y, other.z)[0]
    normal = unit(way) if length(way) > 1e-9 else other.half
    if dot(normal, other.half) < 0.9999 and length(way) > ball.half[0] - 0.001:
        passing = triangle_to_segment(centre, add(ball.centre, motion), other.x, other.y, other.z)[0]
        if length(passing) > ball.half[0] - 0.002 and -dot(motion, normal) > 0.0001:
            return Axis(0.0, 1e30, normal)  # it rolls over this edge
    return Axis(0.0, length(way) - ball.half[0] - dot(travel, normal), normal)


@kernel(internal=True)
def manifold(one: Convex, other: Convex, motion: Vec, slack: float, points: F64) -> tuple[int, Vec]:
    """Counts the points, which lie on `one`, that come within `slack` as it makes this motion.

    Only `other` may be a triangle, and its normal is on the side of `one`.
    """
    if one.kind == SPHERE and other.kind == TRIANGLE:
        _, gap, normal = _sphere_and_triangle(one, other, motion)
    elif one.kind == SPHERE:
        gap, normal = gap_to(other, one.centre)
        gap -= one.half[0]
    elif other.kind == SPHERE:
        gap, normal = gap_to(one, other.centre)
        gap, normal = gap - other.half[0], scale(normal, -1.0)
    else:
        _, gap, normal = _best_axis(one, other, motion, slack)
    closing = max(-dot(motion, normal), 0.0)
    if gap - closing > slack:
        return 0, normal
    if one.kind == SPHERE or other.kind == SPHERE:
        on_one = along(other.centre, normal, other.half[0] + gap)
        put(points, 0, along(one.centre, normal, -one.half[0]) if one.kind == SPHERE else on_one)
        points[0, GAP] = gap
        return 1, normal
    share = gap / closing if 0.0 < gap < closing else 0.0
    travel = scale(motion, share)
    count = _clipped_faces(shifted(one, travel), other, normal, closing * (1.0 - share) + slack, points)
    for index in range(count):
        put(points, index, sub(row(points, index), travel))
        points[index, GAP] = max(points[index, GAP] + closing * share, gap)
    return reduced(points, count, normal), normal

"""The funnel algorithm (string pulling): the shortest line through a corridor, laid on the floor."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, U8, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, put, store
from mozu.nav.buffers import lazy_zeros, signed, unsigned
from mozu.nav.faces import Corners
from mozu.nav.mesh import CELL, SAME_STOREY, LinkKind, Polygons
from mozu.nav.nearest_polygon import height_on
from mozu.nav.portals import Portals
from mozu.nav.tracing import FLOOR_TOLERANCE, Rims, trace
from mozu.nav.wavefront import Flat, apart, flat, squared, turn

_WALK = int(LinkKind.WALK)
_LEFT, _RIGHT, _FIXED = range(3)
_STRIDE = 0.75  # metres; the floor cannot stray far from a leg that is shorter

BEND = np.dtype(
    [
        ("point", "<f8", (3,)),
        ("rectangle", "<i4"),
        ("place", "<i4"),  # in the corridor, of the portal that it is on: -1 before the first
        ("gait", "u1"),  # by which it is reached
        ("is_loose", "?"),  # there may be no need of it
    ],
    align=True,
)
Bends = NDArray[Any]


class Polyline(NamedTuple):
    bends: Bends
    points: F64
    gaits: U8


def empty_polyline(portals: int, rectangles: int) -> Polyline:
    bends = 2 * portals + 4
    points = bends + 2 * rectangles
    return Polyline(lazy_zeros(BEND, bends), lazy_zeros(np.float64, points, 3), lazy_zeros(np.uint8, points))


@kernel(inline=True)
def add_bend(bends: Bends, count: int, point: Vec, rectangle: int, place: int, is_loose: bool) -> int:
    bend = bends[unsigned(count)]
    store(bend.point, point)
    bend.rectangle, bend.place, bend.gait, bend.is_loose = rectangle, place, _WALK, is_loose
    return count + 1


@kernel(inline=True)
def _is_passed(apex: Flat, left: Flat, right: Flat) -> bool:
    """The apex may be on a portal. A seam's ends at the middles of cells, and may lie just behind it."""
    ahead = turn(apex, right, left)
    if ahead > 1e-9:
        return False
    x, y = right[0] - left[0], right[1] - left[1]
    width, share = math.sqrt(x * x + y * y), (apex[0] - left[0]) * x + (apex[1] - left[1]) * y
    margin = CELL if ahead < -1e-9 else 1e-6  # one that is only in line with the apex has still to be reached
    return -margin * width < share < (width + margin) * width


@kernel(inline=True)
def _ends(portals: Portals, corridor: I32, place: int, goal: Flat) -> tuple[Flat, Flat, bool]:
    """And whether it is a portal. The goal, or the start of a link that is not walked, is a point."""
    if place == len(corridor):
        return goal, goal, False
    portal = portals[unsigned(corridor[unsigned(place)])]
    return (
        flat(portal.left),
        flat(portal.right if portal.gait == _WALK else portal.left),
        portal.gait == _WALK,
    )


@kernel(inline=True)
def _next_bend(portals: Portals, corridor: I32, passed: int, apex: Flat, goal: Flat) -> tuple[int, int]:
    """Where a line from the apex must next turn or end: the place, and the side."""
    place = passed + 1
    left, right, goes_on = _ends(portals, corridor, place, goal)
    while goes_on and _is_passed(apex, left, right):
        place += 1
        left, right, goes_on = _ends(portals, corridor, place, goal)
    if turn(apex, right, left) < -1e-9:
        return place, _LEFT if apart(apex, left) < apart(apex, right) else _RIGHT
    left_at = right_at = place
    while goes_on:
        place += 1
        a, b, goes_on = _ends(portals, corridor, place, goal)
        if turn(apex, left, b) > 1e-9:
            return left_at, _LEFT
        if turn(apex, right, a) < -1e-9:
            return right_at, _RIGHT
        left, left_at = (a, place) if turn(apex, left, a) <= 0.0 else (left, left_at)
        right, right_at = (b, place) if turn(apex, right, b) >= 0.0 else (right, right_at)
    return place, _FIXED


@kernel(internal=True)
def pull_string(
    portals: Portals, corners: Corners, corridor: I32, goal: Flat, bends: Bends, count: int
) -> int:
    """From the last of the bends, adds those before the goal. Counts them all."""
    place = -1
    while True:
        place, side = _next_bend(portals, corridor, place, flat(bends[unsigned(count - 1)].point), goal)
        if place == len(corridor):
            return count
        portal = portals[corridor[place]]
        for end in range(side & 1, 2 if side else 1):
            corner = corners[portal.ends[end]]
            count = add_bend(bends, count, fetch(corner.point), corner.rectangle, place, corner.is_loose)
        bends[count - 1].gait = portal.gait


@kernel(inline=True)
def _is_straight(polygons: Polygons, rims: Rims, start: Any, end: Any, unused: F64) -> bool:
    point = fetch(end.point)
    last, _ = trace(polygons, rims, signed(start.rectangle), fetch(start.point), point, True, unused)
    return last >= 0 and abs(height_on(polygons[last], point[0], point[1]) - point[2]) < SAME_STOREY


@kernel(inline=True)
def drop_needless_bends(polygons: Polygons, rims: Rims, line: Polyline, count: int) -> int:
    """The loose ones that a straight line can do without. Counts the rest."""
    bends, kept = line.bends, 1
    for index in range(1, count):
        while bends[kept - 1].is_loose and _is_straight(
            polygons, rims, bends[kept - 2], bends[index], line.points
        ):
            kept -= 1
        bends[kept], kept = bends[index], kept + 1
    return kept


@kernel(inline=True)
def _is_level(portals: Portals, heights: F64, corridor: I32, source: int, start: Any, end: Any) -> bool:
    low, high = min(start.point[2], end.point[2]), max(start.point[2], end.point[2])
    for place in range(start.place, end.place):
        face = unsigned(source) if place < 0 else portals[unsigned(corridor[place])].target
        low, high = min(low, heights[face, 0]), max(high, heights[face, 1])
    return high - low <= FLOOR_TOLERANCE or start.place == end.place


@kernel(inline=True)
def follow_floor(
    polygons: Polygons,
    rims: Rims,
    portals: Portals,
    heights: F64,
    corridor: I32,
    source: int,
    line: Polyline,
    bends: int,
) -> int:
    """Makes points of the bends, with more where the floor rises or falls. Counts them."""
    count = 0
    for index in range(bends):
        before, bend = line.bends[max(index - 1, 0)], line.bends[index]
        a, b = fetch(before.point), fetch(bend.point)
        is_short = squared(flat(a), flat(b)) < _STRIDE * _STRIDE
        if not (is_short or _is_level(portals, heights, corridor, source, before, bend)):
            room = line.points[count : len(line.points) - bends]
            for _ in range(trace(polygons, rims, signed(before.rectangle), a, b, False, room)[1]):
                line.gaits[count], count = _WALK, count + 1
        put(line.points, count, b)
        line.gaits[count], count = bend.gait, count + 1
    return count

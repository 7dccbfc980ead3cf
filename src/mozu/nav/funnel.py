"""String pulling: the shortest line through a row of portals, with enough points to follow the floor."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, U8, Vec
from mozu.core.jit.kernel import inner, routine
from mozu.geometry.vectors import put, row
from mozu.nav.mesh import CELL, Gait, Links
from mozu.nav.search import crossing, vector

PASSED, RISE, LOOSE_CORNER, CORNER = range(4)
_FLOOR_TOLERANCE = 0.3  # metres that the line may run above or below a portal
_WALK = int(Gait.WALK)


class String(NamedTuple):
    """The start, a point on each portal, both ends of each other link, and the goal."""

    points: F64
    roles: U8  # PASSED, where the line needs no point; RISE, where only its slope changes; or a corner
    places: I32  # in the trail, of the link that each is on: -1 for the start
    ends: F64  # (2, room, 3): scratch, for the portals' left and right ends


def string_for(links: Links) -> String:
    room = 2 * len(links) + 4
    return String(
        np.empty((room, 3)), np.empty(room, np.uint8), np.empty(room, np.int32), np.empty((2, room, 3))
    )


@inner
def _turn(apex: Vec, a: Vec, b: Vec) -> float:
    """Positive if b is to the left of a, seen from the apex."""
    return (a[0] - apex[0]) * (b[1] - apex[1]) - (a[1] - apex[1]) * (b[0] - apex[0])


@inner
def _is_behind(apex: Vec, left: Vec, right: Vec) -> bool:
    """Portals end at the middles of cells, so one can lie a little behind the place before it."""
    x, y = right[0] - left[0], right[1] - left[1]
    width, share = (x * x + y * y) ** 0.5, (apex[0] - left[0]) * x + (apex[1] - left[1]) * y
    return _turn(apex, right, left) <= 1e-9 and -CELL * width < share < (width + CELL) * width


@routine
def _next_corner(lefts: F64, rights: F64, count: int, passed: int, apex: Vec) -> tuple[int, int]:
    """The portal at which a line from the apex must next turn, and at which end: 0 is the left."""
    first = passed + 1
    while first < count - 1 and _is_behind(apex, row(lefts, first), row(rights, first)):
        first += 1
    left_at = right_at = first
    for portal in range(first + 1, count):
        left, right = row(lefts, left_at), row(rights, right_at)
        if _turn(apex, left, row(rights, portal)) > 1e-9:
            return left_at, 0
        if _turn(apex, right, row(lefts, portal)) < -1e-9:
            return right_at, 1
        is_left_narrower = _turn(apex, left, row(lefts, portal)) <= 0.0
        is_right_narrower = _turn(apex, right, row(rights, portal)) >= 0.0
        left_at, right_at = portal if is_left_narrower else left_at, portal if is_right_narrower else right_at
    return count - 1, 0


@routine
def _follow_floor(string: String, first: int, last: int) -> None:
    """Between two corners, marks the portal furthest from the line, until none is far."""
    while first < last:
        end = first + 1
        while string.roles[end] == PASSED:
            end += 1
        a, b, worst, most = row(string.points, first), row(string.points, end), -1, _FLOOR_TOLERANCE
        x, y = b[0] - a[0], b[1] - a[1]
        for index in range(first + 1, end):
            point = row(string.points, index)
            share = ((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y + 1e-12)
            if abs(a[2] + (b[2] - a[2]) * share - point[2]) > most:
                worst, most = index, abs(a[2] + (b[2] - a[2]) * share - point[2])
        if worst < 0:
            first = end
        else:
            string.roles[worst] = RISE


@routine
def _tighten(links: Links, trail: I32, ends: F64, string: String, first: int, count: int) -> None:
    """Pulls one stretch that is walked, whose first and last portals are single points."""
    put(string.points, first, row(ends[0], first))
    string.roles[first] = CORNER
    while first < count - 1:
        apex = row(string.points, first)
        corner, side = _next_corner(ends[0], ends[1], count, first, apex)
        put(string.points, corner, row(ends[side], corner))
        is_loose = corner < count - 1 and links[trail[string.places[corner]]]["is_loose"][side]
        string.roles[corner] = LOOSE_CORNER if is_loose else CORNER
        for portal in range(first + 1, corner):
            point = crossing(row(ends[0], portal), row(ends[1], portal), apex, row(string.points, corner))
            put(string.points, portal, point)
        _follow_floor(string, first, corner)
        first = corner


@routine
def _add(ends: F64, string: String, count: int, left: Vec, right: Vec, place: int) -> int:
    put(ends[0], count, left)
    put(ends[1], count, right)
    string.places[count], string.roles[count] = place, PASSED
    return count + 1


@routine
def pull_string(links: Links, trail: I32, start: Vec, goal: Vec, string: String) -> int:
    """Counts its points."""
    ends = string.ends
    first, count = 0, _add(ends, string, 0, start, start, -1)
    for place in range(len(trail)):
        link = links[trail[place]]
        a, b = vector(link["a"]), vector(link["b"])
        if link["gait"] == _WALK:
            count = _add(ends, string, count, a, b, place)
        else:
            count = _add(ends, string, count, a, a, place)
            _tighten(links, trail, ends, string, first, count)
            first, count = count, _add(ends, string, count, b, b, place)
    count = _add(ends, string, count, goal, goal, len(trail))
    _tighten(links, trail, ends, string, first, count)
    return count

"""A pulled string laid on the floor: its corners, and enough points between them to follow the slopes."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, U8, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, put, row
from mozu.nav.astar import portal_crossing
from mozu.nav.funnel import Corners
from mozu.nav.mesh import LinkKind, Links
from mozu.nav.room import lazy_zeros

_FLOOR_TOLERANCE = 0.3  # metres that the line may run above or below a portal
_WALK = int(LinkKind.WALK)


class Polyline(NamedTuple):
    points: F64
    gaits: U8
    is_needed: Bools  # scratch


def empty_polyline(room: int) -> Polyline:
    return Polyline(lazy_zeros(np.float64, room, 3), lazy_zeros(np.uint8, room), lazy_zeros(np.bool_, room))


@kernel(inline=True)
def _is_level(links: Links, portals: I32, a: Vec, b: Vec) -> bool:
    low, high = min(a[2], b[2]), max(a[2], b[2])
    for number in portals:
        left, right = links[number]["a"][2], links[number]["b"][2]
        low, high = min(low, min(left, right)), max(high, max(left, right))
    return len(portals) == 0 or high - low <= _FLOOR_TOLERANCE


@kernel(internal=True)
def _follow_floor(links: Links, portals: I32, b: Vec, line: Polyline, count: int) -> int:
    """From the line's last point towards b, takes the portal furthest from it until none is far."""
    points, is_needed, first, last = line.points, line.is_needed, count - 1, count + len(portals)
    for index in range(count, last):
        link = links[portals[index - count]]
        put(points, index, portal_crossing(fetch(link["a"]), fetch(link["b"]), row(points, first), b))
        is_needed[index] = False
    put(points, last, b)
    is_needed[last] = True
    while first < last:
        end = first + 1
        while not is_needed[end]:
            end += 1
        a, b, worst, most = row(points, first), row(points, end), -1, _FLOOR_TOLERANCE
        x, y = b[0] - a[0], b[1] - a[1]
        grade = (b[2] - a[2]) / (x * x + y * y + 1e-12)
        for index in range(first + 1, end):
            point = row(points, index)
            miss = abs(a[2] + ((point[0] - a[0]) * x + (point[1] - a[1]) * y) * grade - point[2])
            worst, most = index if miss > most else worst, max(miss, most)
        if worst >= 0:
            is_needed[worst] = True
            continue
        put(points, count, b)
        line.gaits[count], count, first = _WALK, count + 1, end
    return count - 1


@kernel(internal=True)
def follow_floor(links: Links, corridor: I32, corners: Corners, line: Polyline) -> int:
    """Counts its points."""
    count, before = 0, -2
    for corner in corners:
        point, place = fetch(corner["point"]), corner["place"]
        portals = corridor[before + 1 : place]
        if count and not _is_level(links, portals, row(line.points, count - 1), point):
            count = _follow_floor(links, portals, point, line, count)
        put(line.points, count, point)
        line.gaits[count] = links[corridor[place]]["gait"] if place == before else _WALK
        count, before = count + 1, place
    return count

"""The funnel algorithm (string pulling): the shortest line through a corridor of portals, laid on the floor.

Where it would turn at a place that is no true corner, only one where polygons meet, the row is led round the
other side of that place and the string is pulled again.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, U8, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, length, put, row, store, sub
from mozu.nav.astar import lazy_zeros, portal_crossing
from mozu.nav.mesh import AROUND, CELL, LinkKind, Links, NavMesh
from mozu.nav.nearest_polygon import closest_point_on

_WALK = int(LinkKind.WALK)
_KERB = 0.3  # metres; anything higher or deeper is better gone round than cut across
_MOST_LINKS = 256  # of one polygon, that a byte can tell apart

_LEFT, _RIGHT, _FIXED = range(3)
_SLIPS_PER_LINK = 8

CORNER = np.dtype(
    [
        ("point", "<f8", (3,)),
        ("place", "<i4"),  # in the corridor, of the link that it is on: -1 for the start
        ("side", "<i4"),  # which end of a portal; fixed for the start, the goal and the ends of other links
    ]
)
Corners = NDArray[Any]

_FLOOR_TOLERANCE = 0.3  # metres that the line may run above or below a portal


@kernel(inline=True)
def _end(link: Any, side: int) -> Vec:
    return fetch(link["a"]) if side == 0 else fetch(link["b"])


@kernel(inline=True)
def _ends_at(link: Any, side: int, point: Vec) -> bool:
    x, y, _ = _end(link, side)
    return (x == point[0]) & (y == point[1]) & (link["gait"] == _WALK)


@kernel(internal=True)
def _go_round(mesh: NavMesh, link: Any, side: int) -> bool:
    """Notes the other way round one end of a portal. False if there is none worth taking."""
    point, polygon = _end(link, side), link["source"]
    here = closest_point_on(mesh.polygons[polygon], point, 0.0)[2]
    there = closest_point_on(mesh.polygons[link["target"]], point, 0.0)[2]
    for step in range(AROUND):
        onward, nth = mesh.links[mesh.first_links[polygon] : mesh.first_links[polygon + 1]][:_MOST_LINKS], 0
        while nth < len(onward) and not _ends_at(onward[nth], 1 - side, point):
            nth += 1
        if nth == len(onward):
            break
        link["round"][side, step], polygon = nth, onward[nth]["target"]
        height = closest_point_on(mesh.polygons[polygon], point, 0.0)[2]
        # A crack ends at a true corner, so a path through it would still have to turn.
        is_crack = length(sub(fetch(onward[nth]["a"]), fetch(onward[nth]["b"]))) < CELL
        if is_crack or not min(here, there) - _KERB < height < max(here, there) + _KERB:
            break
        if polygon == link["target"]:
            return True
    return False


@kernel
def find_reroutes(mesh: NavMesh) -> None:
    for link in mesh.links:
        for side in range(2):
            link["is_loose"][side] = link["is_loose"][side] and _go_round(mesh, link, side)


@kernel(inline=True)
def reroute(
    links: Links, first_links: I32, corridor: I32, count: int, place: int, side: int
) -> tuple[int, int]:
    """Leads a corridor round the other side of a loose end. Its new count and first changed place, or -1."""
    point, first, end = _end(links[corridor[place]], side), place, place + 1
    while first > 0 and _ends_at(links[corridor[first - 1]], side, point):
        first -= 1
    while end < count and _ends_at(links[corridor[end]], side, point):
        end += 1
    entry, target = links[corridor[first]], links[corridor[end - 1]]["target"]
    polygon, steps, spare = entry["source"], 0, len(corridor) - AROUND
    if not entry["is_loose"][side] or count + AROUND > spare:
        return -1, -1
    while polygon != target:
        if steps == AROUND:
            return -1, -1
        onward = first_links[polygon] + entry["round"][side, steps]
        if not (links[onward]["is_open"] & _ends_at(links[onward], 1 - side, point)):
            return -1, -1
        corridor[spare + steps], polygon, steps = onward, links[onward]["target"], steps + 1
    gain = first + steps - end
    for moved in range(count - end if gain else 0):
        later = count - 1 - moved if gain > 0 else end + moved
        corridor[later + gain] = corridor[later]
    for step in range(steps):
        corridor[first + step] = corridor[spare + step]
    return count + gain, first


@kernel(inline=True)
def _turn(apex: Vec, a: Vec, b: Vec) -> float:
    """Positive if b is to the left of a, seen from the apex."""
    return (a[0] - apex[0]) * (b[1] - apex[1]) - (a[1] - apex[1]) * (b[0] - apex[0])


@kernel(inline=True)
def _is_behind(apex: Vec, left: Vec, right: Vec) -> bool:
    """Portals end at the middles of cells, so one can lie a little behind the place before it."""
    ahead = _turn(apex, right, left)
    if ahead > 1e-9:
        return False
    x, y = right[0] - left[0], right[1] - left[1]
    width, share = math.sqrt(x * x + y * y), (apex[0] - left[0]) * x + (apex[1] - left[1]) * y
    margin = CELL if ahead < -1e-9 else 1e-6  # one that is only in line with the apex has still to be reached
    return -margin * width < share < (width + margin) * width


@kernel(inline=True)
def _portal(links: Links, corridor: I32, place: int, goal: Vec) -> tuple[Vec, Vec, bool]:
    """Its ends, and whether it is one. The goal, or the start of a link that is not walked, is a point."""
    if place == len(corridor):
        return goal, goal, False
    link = links[np.uint32(corridor[np.uint32(place)])]
    if link["gait"] != _WALK:
        return fetch(link["a"]), fetch(link["a"]), False
    return fetch(link["a"]), fetch(link["b"]), True


@kernel(inline=True)
def _next_corner(links: Links, corridor: I32, passed: int, apex: Vec, goal: Vec) -> tuple[Vec, int, int]:
    """Where a line from the apex must next turn or end: the point, its place and its side."""
    place = passed + 1
    left, right, goes_on = _portal(links, corridor, place, goal)
    while goes_on and _is_behind(apex, left, right):
        place += 1
        left, right, goes_on = _portal(links, corridor, place, goal)
    a, left_at, right_at = left, place, place
    while goes_on:
        place += 1
        a, b, goes_on = _portal(links, corridor, place, goal)
        if _turn(apex, left, b) > 1e-9:
            return _portal(links, corridor, left_at, goal)[0], left_at, _LEFT
        if _turn(apex, right, a) < -1e-9:
            return _portal(links, corridor, right_at, goal)[1], right_at, _RIGHT
        left, left_at = (a, place) if _turn(apex, left, a) <= 0.0 else (left, left_at)
        right, right_at = (b, place) if _turn(apex, right, b) >= 0.0 else (right, right_at)
    return a, place, _FIXED


@kernel(inline=True)
def _is_slack(before: Any, corner: Any, after: Vec) -> bool:
    turn = _turn(fetch(before["point"]), fetch(corner["point"]), after)
    return turn < 0.0 if corner["side"] == _LEFT else turn > 0.0


@kernel(inline=True)
def _add(corners: Corners, count: int, point: Vec, place: int, side: int) -> int:
    store(corners[count]["point"], point)
    corners[count]["place"], corners[count]["side"] = place, side
    return count + 1


@kernel(internal=True)
def pull_string(
    mesh: NavMesh, corridor: I32, links: int, start: Vec, goal: Vec, corners: Corners
) -> tuple[int, int]:
    """Along the first `links` of the corridor, which it may change. Counts the corners, and the reroutes."""
    count, slips, most_slips = _add(corners, 0, start, -1, _FIXED), 0, _SLIPS_PER_LINK * links
    has_slipped = False  # since the last corner was found, which may then be one no longer
    slipped_at = math.nan, math.nan  # beside a true corner, a loose one can be in the way from both sides
    while corners[count - 1]["place"] < links:
        apex = corners[count - 1]
        point, place, side = _next_corner(
            mesh.links, corridor[:links], apex["place"], fetch(apex["point"]), goal
        )
        is_loose = side != _FIXED and mesh.links[corridor[place]]["is_loose"][side]
        if is_loose and point[:2] != slipped_at and slips < most_slips:
            new_links, changed = reroute(mesh.links, mesh.first_links, corridor, links, place, side)
            if new_links >= 0:
                links, slips, has_slipped, slipped_at = new_links, slips + 1, True, point[:2]
                while corners[count - 1]["place"] >= changed:
                    count -= 1
                continue
        if has_slipped and apex["side"] != _FIXED and _is_slack(corners[count - 2], apex, point):
            count -= 1
            continue
        count, has_slipped = _add(corners, count, point, place, side), False
        if side == _FIXED and place < links:
            count = _add(corners, count, fetch(mesh.links[corridor[place]]["b"]), place, _FIXED)
    return count, slips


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

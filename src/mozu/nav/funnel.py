"""String pulling: the shortest line through a row of portals.

Where it would turn at a place that is no true corner, only one where polygons meet, the row is led round the
other side of that place and the string is pulled again.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, store
from mozu.nav.mesh import CELL, LinkKind, Links, NavMesh
from mozu.nav.slipping import reroute

_LEFT, _RIGHT, _FIXED = range(3)
_WALK = int(LinkKind.WALK)
_SLIPS_PER_LINK = 8

CORNER = np.dtype(
    [
        ("point", "<f8", (3,)),
        ("place", "<i4"),  # in the trail, of the link that it is on: -1 for the start
        ("side", "<i4"),  # which end of a portal; fixed for the start, the goal and the ends of other links
    ]
)
Corners = NDArray[Any]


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
    """Along the first `links` of the trail, which it may change. Counts the corners, and the slips."""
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

"""The third stage: portals each way between polygons that abut."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, I64
from mozu.core.jit.kernel import kernel
from mozu.geometry.traversal import slots_in_boxes
from mozu.nav.mesh import (
    CELL,
    LINK,
    MAX_BLOCKERS,
    SAME_STOREY,
    Links,
    NavMesh,
    Polygons,
    bounds_of,
)
from mozu.nav.nearest_polygon import closest_point_on, holds

_HALF = CELL / 2
_RISK_TOLL = 40.0


def neighbours_of(mesh: NavMesh, numbers: I64) -> tuple[I64, I32]:
    """Pairs of one of these polygons and another whose bounds meet its own."""
    lows, highs = bounds_of(mesh.polygons.take(numbers))
    lows[:, 2] -= SAME_STOREY
    highs[:, 2] += SAME_STOREY
    asked, slots = slots_in_boxes(mesh.bvh, lows, highs)
    return numbers[asked], mesh.bvh.triangles[slots]


def find_portals(mesh: NavMesh, numbers: I64) -> Links:
    """Out of these polygons, which are in order."""
    sources, touching = neighbours_of(mesh, numbers)
    links = np.zeros(len(sources), LINK)
    return links[: _join(mesh.polygons, firsts_of(sources, len(mesh.polygons)), touching, links)]


def firsts_of(sources: NDArray[Any], count: int) -> I32:
    """(count + 1,): where each number's run begins among the sorted sources."""
    return np.append(0, np.bincount(sources, minlength=count)).cumsum(dtype=np.int32)


def charge_tolls(polygons: Polygons, links: Links) -> None:
    is_risky = polygons["is_risky"]
    if is_risky.any():
        is_risky = is_risky.copy()  # packed, so that it stays in the processor's cache
        links["toll"][is_risky[links["target"]] & ~is_risky[links["source"]]] += _RISK_TOLL


@kernel(inline=True)
def _are_level(first: Any, second: Any, x: float, y: float) -> bool:
    return (
        abs(closest_point_on(first, (x, y, 0.0), 0.0)[2] - closest_point_on(second, (x, y, 0.0), 0.0)[2])
        < SAME_STOREY
    )


@kernel(internal=True)
def _goes_on(polygons: Polygons, near: I32, here: Any, x: float, y: float) -> bool:
    """Whether there is floor at a point beside a polygon that is open whenever the polygon is."""
    if holds(here, x, y):
        return True
    for number in near:
        there = polygons[number]
        if holds(there, x, y) and _are_level(here, there, x, y):
            is_as_open = there["support"] == 0 or there["support"] == here["support"]
            for place in range(MAX_BLOCKERS):
                blocker = there["blockers"][place]
                is_as_open = is_as_open and (blocker == 0 or blocker == here["blockers"][place])
            if is_as_open and there["is_risky"] <= here["is_risky"]:
                return True
    return False


@kernel(internal=True)
def _place_end(
    polygons: Polygons, near: I32, link: Any, side: int, x: float, y: float, onward: tuple[float, float]
) -> None:
    """Only the middles of cells are known to be clear, so a true corner is turned at the middle of one."""
    source, target = polygons[link["source"]], polygons[link["target"]]
    ahead_x, ahead_y = onward[0] * _HALF, onward[1] * _HALF
    out_x, out_y = (-ahead_y, ahead_x) if side == 0 else (ahead_y, -ahead_x)
    before = _goes_on(polygons, near, source, x + out_x - ahead_x, y + out_y - ahead_y)
    after = _goes_on(polygons, near, target, x + out_x + ahead_x, y + out_y + ahead_y)
    if not (before and after):
        shift = 1.0 if after else -1.0 if before else 0.0
        x, y = x - out_x + ahead_x * shift, y - out_y + ahead_y * shift
    end = link["a"] if side == 0 else link["b"]
    end[0], end[1] = x, y
    end[2] = max(closest_point_on(source, (x, y, 0.0), 0.0)[2], closest_point_on(target, (x, y, 0.0), 0.0)[2])


@kernel
def _join(polygons: Polygons, firsts: I32, touching: I32, links: Links) -> int:
    """`touching` lists, polygon after polygon, those whose bounds meet its own. Counts the links."""
    count = 0
    for number in range(len(polygons)):
        source, near = polygons[number], touching[firsts[number] : firsts[number + 1]]
        for other in near:
            target, link = polygons[other], links[count]
            west, south = max(source["low"][0], target["low"][0]), max(source["low"][1], target["low"][1])
            east, north = min(source["high"][0], target["high"][0]), min(source["high"][1], target["high"][1])
            if west > east or south > north or (west == east) == (south == north):
                continue
            if not (_are_level(source, target, west, south) and _are_level(source, target, east, north)):
                continue
            x = 0.0 if west < east else 1.0 if east == source["high"][0] else -1.0
            y = 0.0 if south < north else 1.0 if north == source["high"][1] else -1.0
            link["source"], link["target"], link["is_open"] = number, other, True
            left = 0 if x > 0.0 or y < 0.0 else 1  # which side the north-eastern end is on
            _place_end(polygons, near, link, left, east, north, (x, y))
            _place_end(polygons, near, link, 1 - left, west, south, (x, y))
            count += 1
    return count

"""Each rectangle's neighbours in order round its sides, and the tracing of a straight line across them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import put
from mozu.nav.mesh import LinkKind, Links, NavMesh, Polygons
from mozu.nav.nearest_polygon import height_on

_WALK = int(LinkKind.WALK)
_NUDGE = 1e-6
FLOOR_TOLERANCE = 0.3  # metres that a path may run above or below the floor

BORDER = np.dtype(
    [
        ("low", "<f4"),  # its span along the side; whole cells are exact
        ("high", "<f4"),
        ("target", "<u4"),
        ("nth", "<u2"),  # which of the rectangle's links crosses it
        ("side", "u1"),  # 0 is south, and they go counter-clockwise
        ("is_seam", "?"),  # it parts two patches
    ],
    align=True,
)
Borders = NDArray[Any]


class Sides(NamedTuple):
    borders: Borders  # what two rectangles share, as each sees it
    firsts: I32  # (4 * rectangles + 1,): where each side's borders begin


def sides_of(mesh: NavMesh) -> Sides:
    borders, firsts = np.empty(len(mesh.links), BORDER), np.zeros(4 * len(mesh.polygons) + 1, np.int32)
    count = _list_borders(mesh.polygons, mesh.links, mesh.first_links, borders, firsts)
    return Sides(borders[:count], firsts)


@kernel(inline=True)
def _side_towards(source: Any, target: Any) -> int:
    if target.high[1] == source.low[1]:
        return 0
    return 1 if target.low[0] == source.high[0] else 2 if target.low[1] == source.high[1] else 3


@kernel(inline=True)
def _comes_after(border: Any, side: int, low: float) -> bool:
    return border.side > side if border.side != side else (border.low > low) == (side < 2)


@kernel
def _list_borders(polygons: Polygons, links: Links, first_links: I32, borders: Borders, firsts: I32) -> int:
    count = 0
    for number in range(len(polygons)):
        source, first = polygons[number], count
        for nth in range(first_links[number + 1] - first_links[number]):
            link = links[first_links[number] + nth]
            if link.gait != _WALK:
                continue
            target, place, count = polygons[link.target], count, count + 1
            side = _side_towards(source, target)
            low = max(source.low[side & 1], target.low[side & 1])
            while place > first and _comes_after(borders[place - 1], side, low):
                borders[place], place = borders[place - 1], place - 1
            border = borders[place]
            border.low, border.high = low, min(source.high[side & 1], target.high[side & 1])
            border.target, border.nth, border.side, border.is_seam = link.target, nth, side, True
            firsts[4 * number + side + 1] += 1
    for side in range(len(firsts) - 1):
        firsts[side + 1] += firsts[side]
    return count


@kernel(inline=True)
def _beyond(polygons: Polygons, sides: Sides, side: int, along: float) -> int:
    """The open rectangle across a side at that place along it, or -1."""
    for index in range(np.uint32(sides.firsts[side]), np.uint32(sides.firsts[side + 1])):
        border = sides.borders[index]
        if (border.low - _NUDGE <= along) & (along <= border.high + _NUDGE) & polygons[border.target].is_open:
            return np.int64(border.target)
    return -1


@kernel(internal=True)
def trace(
    polygons: Polygons, sides: Sides, number: int, start: Vec, end: Vec, is_wary: bool, rises: F64
) -> tuple[int, int]:
    """From a place on a rectangle: the one where the line ends, or -1 if it leaves the mesh; and a count.

    That many `rises` are the points by which it must go to stay near the floor. A wary line goes onto no
    risky floor, and has none.
    """
    run_x, run_y, count = end[0] - start[0], end[1] - start[1], 0
    is_east, is_north, per_x, per_y = int(run_x > 0.0), int(run_y > 0.0), 1.0 / run_x, 1.0 / run_y
    # The last rise, the last border, and the least and greatest grade that pass near all the borders between.
    rise_at, rise, last_at, last, least, most = 0.0, start[2], 0.0, start[2], -math.inf, math.inf
    for _ in range(2 * len(polygons)):
        polygon = polygons[np.uint32(number)]
        to_x = ((polygon.high[0] if is_east else polygon.low[0]) - start[0]) * per_x
        to_y = ((polygon.high[1] if is_north else polygon.low[1]) - start[1]) * per_y
        to_x, to_y = to_x if abs(run_x) > _NUDGE else math.inf, to_y if abs(run_y) > _NUDGE else math.inf
        share, height = min(min(to_x, to_y), 1.0), end[2]
        has_ended = share >= 1.0 - 1e-9
        if not has_ended:
            x, y, first = start[0] + run_x * share, start[1] + run_y * share, 4 * number
            by_x, by_y = first + 3 - 2 * is_east, first + 2 * is_north
            number = _beyond(polygons, sides, by_x if to_x < to_y else by_y, y if to_x < to_y else x)
            if number < 0 and abs(to_x - to_y) < 1e-9:  # it grazes a corner
                number = _beyond(polygons, sides, by_y if to_x < to_y else by_x, x if to_x < to_y else y)
            if number < 0 or (is_wary and polygons[number].is_risky > polygon.is_risky):
                break
            height = max(height_on(polygon, x, y), height_on(polygons[np.uint32(number)], x, y))
        if not is_wary and share > last_at + 1e-9:
            run = share - rise_at
            if ((height - rise < least * run) | (height - rise > most * run)) and count < len(rises):
                put(rises, count, (start[0] + run_x * last_at, start[1] + run_y * last_at, last))
                rise_at, rise, least, most, count = last_at, last, -math.inf, math.inf, count + 1
            per_run, last_at, last = 1.0 / (share - rise_at), share, height
            least = max(least, (height - rise - FLOOR_TOLERANCE) * per_run)
            most = min(most, (height - rise + FLOOR_TOLERANCE) * per_run)
        if has_ended:
            return number, count
    return -1, count

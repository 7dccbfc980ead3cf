"""Polygons halved again and again, each time where the fewest stations join the halves.

Those stations are hubs for all that was halved: no way leads from one half to the other but by one of them,
or by a hub of an earlier cut. The hubs above a station form a line, and its rank is its place in that line.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32
from mozu.core.jit.kernel import kernel

_SLANTS = ((1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, -1.0))
_LOPSIDED = 5  # neither half is less than one part in this many
# Its polygons' places, its stations' in the order, and the hub above it.
_PIECE = np.dtype([(name, "<i8") for name in ("first", "end", "start", "stop", "above")])


class Dissection(NamedTuple):
    places: I32  # (slants, polygons): each one's place in an order that keeps every half together; all alike
    shared: I32  # (polygons,): how many hubs are above both the polygon in that place and the next
    ranks: I32  # (stations,)
    parents: I32  # the hub just above each, or -1
    order: I32  # the stations, each after those above it


def dissect(middles: F64, sides: I32) -> Dissection:
    """middles: (polygons, 2). sides: (stations, 2), the polygons that each one joins."""
    lines = np.array([np.argsort(middles[:, 0] * x + middles[:, 1] * y, kind="stable") for x, y in _SLANTS])
    polygons, stations = len(middles), len(sides)
    made = Dissection(
        np.argsort(lines, kind="stable").astype(np.int32),
        np.zeros(polygons, np.int32),
        *(np.arange(stations, dtype=np.int32) for _ in range(3)),
    )
    waiting, spare = np.empty(polygons, _PIECE), np.empty(polygons + 1, np.int32)
    waiting[0] = 0, polygons, 0, stations, -1
    _halve(lines.astype(np.int32), sides, made, waiting, spare)
    return made


@kernel(internal=True)
def _best_cut(places: I32, sides: I32, inner: I32, first: int, end: int, changes: I32) -> tuple[int, int]:
    """Of the polygons in places first..end, and the stations between them: the slant, and the place."""
    best, least, margin = (0, first + 1), np.inf, max((end - first) // _LOPSIDED, 1)
    for slant in range(len(places)):
        for place in range(first, end + 1):
            changes[place] = 0
        for station in inner:
            one, other = places[slant, sides[station, 0]], places[slant, sides[station, 1]]
            changes[min(one, other) + 1] += 1
            changes[max(one, other) + 1] -= 1
        crossing = 0
        for place in range(first + 1, end - margin + 1):
            crossing += changes[place]
            cost = (crossing + 0.5) / ((place - first) * (end - place))
            if place >= first + margin and cost < least:
                best, least = (slant, place), cost
    return best


@kernel(internal=True)
def _part_polygons(lines: I32, places: I32, cut: int, first: int, middle: int, end: int, spare: I32) -> None:
    """Brings the halves that one slant has cut together in the others too, each still in its order."""
    for slant in range(len(lines)):
        before, after = first, middle
        for place in range(first, end):
            polygon = lines[slant, place]
            is_before = places[cut, polygon] < middle
            spare[before if is_before else after] = polygon
            before, after = before + is_before, after + 1 - is_before
        for place in range(first, end):
            lines[slant, place], places[slant, spare[place]] = spare[place], place


@kernel(internal=True)
def _bring_forward(stations: I32, sides: I32, places: I32, middle: int, sides_before: int) -> int:
    """Those with so many of their polygons in the first half. Counts them."""
    count = 0
    for index in range(len(stations)):
        station = stations[index]
        if (places[sides[station, 0]] < middle) + (places[sides[station, 1]] < middle) == sides_before:
            stations[index], stations[count], count = stations[count], station, count + 1
    return count


@kernel
def _halve(lines: I32, sides: I32, made: Dissection, waiting: NDArray[Any], spare: I32) -> None:
    """lines: the polygons in order along each slant. waiting: a stack of pieces, with the whole on it."""
    places, shared, ranks, parents, order = made
    top = 1
    while top > 0:
        top -= 1
        piece = waiting[top]
        first, end, start, stop, above = piece.first, piece.end, piece.start, piece.stop, piece.above
        while end - first > 1:
            slant, middle = _best_cut(places, sides, order[start:stop], first, end, spare)
            _part_polygons(lines, places, slant, first, middle, end, spare)
            rank = ranks[above] + 1 if above >= 0 else 0
            for hub in order[start:][: _bring_forward(order[start:stop], sides, places[0], middle, 1)]:
                ranks[hub], parents[hub] = rank, above
                above, rank, start = hub, rank + 1, start + 1
            split = start + _bring_forward(order[start:stop], sides, places[0], middle, 2)
            piece, shared[middle - 1] = waiting[top], rank
            piece.first, piece.end, piece.start, piece.stop, piece.above = middle, end, split, stop, above
            end, stop, top = middle, split, top + 1

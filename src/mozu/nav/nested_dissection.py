"""Stations, which are fixed points on the links, and their ranking into hubs by nested dissection.

Distances between stations, unlike those between portals, can be tabled. The polygons are halved again
and again, each time where the fewest stations join the halves.

Those stations are hubs for all that was halved: no path leads from one half to the other but by one of them,
or by a hub of an earlier cut. The hubs above a station form a line, and its rank is its place in that line.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import LinkKind, Links

_SLANTS = ((1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, -1.0))
_LOPSIDED = 5  # neither half is less than one part in this many
# Its polygons' places, its stations' in the order, and the hub above it.
_PIECE = np.dtype([(name, "<i8") for name in ("first", "end", "start", "stop", "above")])

OUT, IN = 0, 1
PER_METRE = 1000  # costs are whole numbers, so that their sums can be compared exactly
NEVER = 1 << 29  # three of them still fit 32 bits
_SPACING = 2.0  # metres
_MOST_ON_A_PORTAL = 8

GATE = np.dtype(
    [
        ("point", "<f4", (3,)),
        ("polygon", "<i4"),
        ("links", "<i4", (2,)),  # OUT of the polygon and IN to it, or -1
        ("tolls", "<i4", (2,)),  # for each of those
        ("rank", "<i4"),  # of its station: how many hubs are above it
        ("row", "<i4"),  # where its station's costs begin
    ]
)
Gates = NDArray[Any]  # a gate is a station, as one of its two polygons sees it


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


def stations_on(links: Links, numbers: I64) -> Gates:
    """(stations, 2), for the links with those numbers."""
    ahead, back = _paired(links, numbers)
    a, b, is_walk = links["a"][ahead], links["b"][ahead], links["gait"][ahead] == LinkKind.WALK
    lengths = np.sqrt(np.square(b - a).sum(axis=1))
    counts = np.where(is_walk, np.ceil(lengths / _SPACING).clip(1, _MOST_ON_A_PORTAL), 1).astype(np.int64)
    of = np.repeat(np.arange(len(ahead)), counts)
    shares = (np.arange(len(of)) - (np.cumsum(counts) - counts)[of] + 0.5) / counts[of]

    gates = np.zeros((len(of), 2), GATE)
    sides = ("source", 0.0, ahead, back), ("target", 1.0, back, ahead)
    for side, (polygon, end, outward, inward) in zip(gates.T, sides, strict=True):
        side["point"] = a[of] + (b - a)[of] * np.where(is_walk[of], shares, end)[:, None]
        side["polygon"] = links[polygon][ahead][of]
        side["links"] = np.column_stack([outward, inward])[of]
        side["tolls"][:, IN] = ((links["toll"][inward] + lengths * ~is_walk) * PER_METRE)[of]
    gates["tolls"][gates["links"] < 0] = NEVER
    return gates


def _paired(links: Links, numbers: I64) -> tuple[I64, I64]:
    """One link of each portal and every other link; and for each, the link back through it, or -1."""
    sources, targets = links["source"][numbers], links["target"][numbers]
    portals = np.minimum(sources, targets).astype(np.int64) << 32 | np.maximum(sources, targets)
    portals = np.where(links["gait"][numbers] == LinkKind.WALK, portals, ~numbers)
    order = np.argsort(portals, kind="stable")
    has_back = np.append(portals[order][1:] == portals[order][:-1], False)[: len(order)]
    is_ahead = ~np.roll(has_back, 1)
    return numbers[order][is_ahead], np.where(has_back, np.roll(numbers[order], -1), -1)[is_ahead]

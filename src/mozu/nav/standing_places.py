"""Places to stand, spread over the polygons that a search has entered."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, length, put, row, sub
from mozu.nav.mesh import CELL, Polygons

_APART = 0.66  # of the spacing: one place is kept in each square this wide
_SCRAMBLE = 0x2545F4914F6CDD1D
_FIRST_GUESS = 4096  # places; there is a second pass if there are more


class StandingPlaces(NamedTuple):
    points: F64  # (places, 3), the nearest on foot first
    costs: F64  # (places,): metres of walking, a little overestimated
    work: int


def spread_places(
    polygons: Polygons,
    entered: I32,
    entries: NDArray[Any],
    near: Vec,
    radius: float,
    spacing: float,
    longest: float,
) -> StandingPlaces:
    """A lattice over each polygon that takes in its edges, so that places hug walls and fill corners."""
    wanted, found = np.array([*near, radius, spacing, longest], np.float64), np.empty((_FIRST_GUESS, 4))
    while (counts := _lay_lattices(polygons, entered, entries, wanted, found))[0] > len(found):
        found = np.empty((counts[0], 4))
    count = counts[0]
    squares = np.empty((2 << count.bit_length(), 2), np.int64)
    found = found[: _thin_out(found[:count], wanted, squares, np.zeros(count, np.bool_))]
    found = found.take(found[:, 3].argsort(kind="stable"), axis=0)
    return StandingPlaces(found[:, :3].copy(), found[:, 3].copy(), counts[1])


@kernel(keep_gil=True)
def _thin_out(found: F64, wanted: F64, squares: I64, is_kept: Bools) -> int:
    """Keeps the cheapest place of each square, in order, and counts them. `squares` is a hash table."""
    side, last = wanted[4] * _APART, len(squares) - 1
    for slot in range(len(squares)):
        squares[slot, 1] = -1
    for place in range(len(found)):
        x, y, z = sub(row(found, place), fetch(wanted))
        square = (int(x // side) << 40) + (int(y // side) << 20) + int(z // 1.5)
        slot = square * _SCRAMBLE >> 40 & last
        while squares[slot, 1] >= 0 and squares[slot, 0] != square:
            slot = slot + 1 & last
        rival = squares[slot, 1]
        if rival >= 0:
            if found[rival, 3] <= found[place, 3]:
                continue
            is_kept[rival] = False
        squares[slot, 0], squares[slot, 1], is_kept[place] = square, place, True
    count = 0
    for place in range(len(found)):
        put(found, count, row(found, place))
        found[count, 3] = found[place, 3]
        count += is_kept[place]
    return count


@kernel(inline=True)
def _span(polygon: Any, entry: Any, wanted: F64, axis: int) -> tuple[float, float, int]:
    """Where the lattice begins along an axis, how far it goes, and its count of points."""
    radius, spacing, reach = wanted[3], wanted[4], wanted[5] - entry["cost"]
    low = max(polygon["low"][axis] + CELL / 2, max(wanted[axis] - radius, entry["point"][axis] - reach))
    high = min(polygon["high"][axis] - CELL / 2, min(wanted[axis] + radius, entry["point"][axis] + reach))
    return low, high - low, int(np.rint((high - low) / spacing)) + 1 if high >= low else 0


@kernel(inline=True)
def _share(nth: int, count: int) -> float:
    return nth / (count - 1) if count > 1 else 0.5


@kernel
def _lay_lattices(
    polygons: Polygons, entered: I32, entries: NDArray[Any], wanted: F64, found: F64
) -> tuple[int, int]:
    """Counts those in reach, and all that it tried. Writes as many as fit: each place and its cost.

    wanted: the point to be near, the radius, the spacing and the longest walk.
    """
    count, tried = 0, 0
    for index in range(len(entered)):
        polygon, entry = polygons[entered[index]], entries[index]
        (west, width, across), (south, depth, up) = (
            _span(polygon, entry, wanted, 0),
            _span(polygon, entry, wanted, 1),
        )
        tried += across * up
        for nth in range(across * up):
            x, y = west + width * _share(nth // up, across), south + depth * _share(nth % up, up)
            rise = (x - polygon["low"][0]) * polygon["slope"][0] + (y - polygon["low"][1]) * polygon["slope"][
                1
            ]
            point = x, y, polygon["z"] + rise
            cost = entry["cost"] + length(sub(point, fetch(entry["point"])))
            if cost <= wanted[5] and length(sub(point, fetch(wanted))) <= wanted[3]:
                if count < len(found):
                    put(found, count, point)
                    found[count, 3] = cost
                count += 1
    return count, tried

"""A tile's upright columns, and the floors in each."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import MAX_BLOCKERS

_BAND = 0.25  # metres of height

FLOOR = np.dtype(
    [
        ("z", "<f8"),
        ("slope_x", "<f8"),
        ("slope_y", "<f8"),
        ("blockers", "<i8"),  # parts, 16 bits each
        ("support", "<i4"),
        ("is_risky", "?"),
        ("is_free", "?"),  # a walker fits, and no polygon has it yet
    ],
    align=True,
)


class Columns(NamedTuple):
    """A tile and a rim one cell wide."""

    floors: NDArray[Any]  # (storeys, side, side), by x and then y
    counts: I32  # (side, side)
    bands: I64  # (side, side): a bit for the height of each free floor, which spares most triangles a look


def empty_columns(side: int, storeys: int) -> Columns:
    floors = np.empty((storeys, side, side), FLOOR)
    return Columns(floors, np.zeros((side, side), np.int32), np.zeros((side, side), np.int64))


@kernel(inline=True)
def _band(z: float) -> int:
    return 1 << (math.floor(z / _BAND) & 63)


@kernel(inline=True)
def bands_between(low: float, high: float) -> int:
    """They go round and round, so floors far above and below share them."""
    if high - low > 62 * _BAND:
        return -1
    first, last = _band(low), _band(high)
    return (last << 1) - first - (1 if np.uint64(last) < np.uint64(first) else 0)


@kernel(inline=True)
def note_bands(columns: Columns, i: int, j: int) -> int:
    bands = 0
    for storey in range(columns.counts[i, j]):
        floor = columns.floors[storey, i, j]
        bands |= _band(floor["z"]) if floor["is_free"] else 0
    columns.bands[i, j] = bands
    return bands


@kernel(internal=True)
def close(floor: Any, part: int) -> None:
    """For as long as the part is there; which for the fixed world, or the floor's own part, is for good."""
    if 0 < part == floor["blockers"] & 0xFFFF:
        return
    if part == 0 or part == floor["support"] or floor["blockers"] >> 16 * (MAX_BLOCKERS - 1):
        floor["is_free"] = False
    else:
        floor["blockers"] = floor["blockers"] << 16 | part


@kernel(inline=True)
def has_floor(columns: Columns, i: int, j: int, z: float, step: float) -> bool:
    for storey in range(columns.counts[i, j]):  # noqa: SIM110 (kernels cannot use generators)
        if abs(columns.floors[storey, i, j]["z"] - z) <= step:
            return True
    return False

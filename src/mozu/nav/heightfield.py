"""The first stage: rasterises triangles into a tile's columns of floors, and finds where an agent fits."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import cos
from mozu.geometry.vectors import cross, length, sub
from mozu.nav.mesh import CELL, MAX_BLOCKERS, Agent

_BAND = 0.25  # metres of height

FLOOR = np.dtype(
    [
        ("z", "<f8"),
        ("slope_x", "<f8"),
        ("slope_y", "<f8"),
        ("blockers", "<i8"),  # parts, 16 bits each
        ("support", "<i4"),
        ("is_risky", "?"),
        ("is_free", "?"),  # an agent fits, and no polygon has it yet
    ],
    align=True,
)

_FEW = 6  # rows, that are quicker tried than narrowed down
_HAIR = 1e-6  # metres

_FOOTPRINT = 0.48 * CELL  # a floor this near a column's middle is in it, so gaps between planks are no holes
GRAZE = 0.03  # metres taken off the radius, so that a door 1 m wide has a row of cells at any angle
SKIN = 0.002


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


@kernel(inline=True)
def cells_near(a: float, b: float, c: float, reach: float, side: int) -> tuple[int, int]:
    first, last = (
        math.ceil((min(a, min(b, c)) - reach) / CELL),
        math.floor((max(a, max(b, c)) + reach) / CELL),
    )
    return max(first, 0), min(last + 1, side)


@kernel(inline=True)
def _with_strip(south: float, north: float, a: Vec, b: Vec, x: float, reach: float) -> tuple[float, float]:
    """A range of y, widened by the piece of edge ab that is within reach of x."""
    west, east = max(min(a[0], b[0]), x - reach), min(max(a[0], b[0]), x + reach)
    if west > east:
        return south, north
    first, last = a[1], b[1]
    if abs(b[0] - a[0]) > _HAIR:
        slant = (b[1] - a[1]) / (b[0] - a[0])
        first, last = a[1] + (west - a[0]) * slant, a[1] + (east - a[0]) * slant
    return min(south, min(first, last)), max(north, max(first, last))


@kernel(internal=True)
def _narrowed(a: Vec, b: Vec, c: Vec, x: float, reach: float, first: int, end: int) -> tuple[int, int]:
    south, north = _with_strip(math.inf, -math.inf, a, b, x, reach)
    south, north = _with_strip(south, north, b, c, x, reach)
    south, north = _with_strip(south, north, c, a, x, reach)
    if south > north:
        return first, first
    return max(math.ceil((south - reach) / CELL), first), min(math.floor((north + reach) / CELL) + 1, end)


@kernel(inline=True)
def rows_near(a: Vec, b: Vec, c: Vec, x: float, reach: float, first: int, end: int) -> tuple[int, int]:
    """Of the rows first..end, those in which the upright at x may be within reach."""
    return (first, end) if end - first <= _FEW else _narrowed(a, b, c, x, reach + _HAIR, first, end)


@kernel(inline=True)
def covers(a: Vec, b: Vec, c: Vec, x: float, y: float) -> bool:
    first = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
    second = (c[0] - b[0]) * (y - b[1]) - (c[1] - b[1]) * (x - b[0])
    third = (a[0] - c[0]) * (y - c[1]) - (a[1] - c[1]) * (x - c[0])
    return min(first, min(second, third)) > 0.0 or max(first, max(second, third)) < 0.0


@kernel(inline=True)
def _with_edge(
    low: float, high: float, a: Vec, b: Vec, x: float, y: float, reach: float
) -> tuple[float, float]:
    """A range of heights, widened by the piece of edge ab that is within reach of the upright at (x, y)."""
    run_x, run_y, off_x, off_y = b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]
    run = run_x * run_x + run_y * run_y + 1e-18
    room = reach * reach * run - (off_x * run_y - off_y * run_x) ** 2
    if room <= 0.0:
        return low, high
    middle, half = (off_x * run_x + off_y * run_y) / run, math.sqrt(room) / run
    if middle + half < 0.0 or middle - half > 1.0 or (run < 1e-12 and off_x**2 + off_y**2 > reach**2):
        return low, high
    start, end = (
        a[2] + (b[2] - a[2]) * max(middle - half, 0.0),
        a[2] + (b[2] - a[2]) * min(middle + half, 1.0),
    )
    return min(low, min(start, end)), max(high, max(start, end))


@kernel(inline=True)
def edge_span(a: Vec, b: Vec, c: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    low, high = _with_edge(math.inf, -math.inf, a, b, x, y, reach)
    low, high = _with_edge(low, high, b, c, x, y, reach)
    return _with_edge(low, high, c, a, x, y, reach)


@kernel(internal=True)
def span(a: Vec, b: Vec, c: Vec, normal: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    """The least and greatest height of a triangle within reach of an upright; infinite if it is not."""
    low, high = edge_span(a, b, c, x, y, reach)
    if abs(normal[2]) > 1e-9:
        outward = reach / (math.sqrt(normal[0] ** 2 + normal[1] ** 2) + 1e-30)
        for way in (-outward, outward):
            at_x, at_y = x + normal[0] * way, y + normal[1] * way
            if covers(a, b, c, at_x, at_y):
                z = a[2] - (normal[0] * (at_x - a[0]) + normal[1] * (at_y - a[1])) / normal[2]
                low, high = min(low, z), max(high, z)
    return low, high


class Solids(NamedTuple):
    """A level's triangles, by their slots in its BVH."""

    corners: F64  # (slots, 3, 3)
    parts: I32
    is_two_sided: Bools


def find_floors(solids: Solids, slots: I32, low: F64, cells: int, agent: Agent) -> Columns:
    """slots: part after part. low: the tile's corner."""
    side, storeys = cells + 2, 8
    while True:
        columns = empty_columns(side, storeys)
        if _survey(solids, slots, low, agent, columns):
            return columns
        storeys *= 4


@kernel(internal=True)
def _lay(a: Vec, b: Vec, c: Vec, normal: Vec, part: int, step: float, columns: Columns) -> bool:
    """Adds a floor to each column that a triangle is in. Of two within a step, the higher is kept."""
    floors, counts, _ = columns
    slope_x, slope_y = -normal[0] / normal[2], -normal[1] / normal[2]
    bottom, top = min(a[2], min(b[2], c[2])), max(a[2], max(b[2], c[2]))
    first_x, end_x = cells_near(a[0], b[0], c[0], _FOOTPRINT, len(counts))
    first_y, end_y = cells_near(a[1], b[1], c[1], _FOOTPRINT, len(counts))
    for i in range(first_x, end_x):
        first, end = rows_near(a, b, c, i * CELL, _FOOTPRINT, first_y, end_y)
        for j in range(first, end):
            x, y = i * CELL, j * CELL
            if not covers(a, b, c, x, y) and edge_span(a, b, c, x, y, _FOOTPRINT)[0] == math.inf:
                continue
            z, storey = min(max(a[2] + slope_x * (x - a[0]) + slope_y * (y - a[1]), bottom), top), 0
            while storey < counts[i, j] and (
                abs(floors[storey, i, j]["z"] - z) > step or floors[storey, i, j]["support"] != part
            ):
                storey += 1
            if storey == len(floors):
                return False
            floor = floors[storey, i, j]
            if storey == counts[i, j] or z > floor["z"]:
                floor["z"], floor["slope_x"], floor["slope_y"] = z, slope_x, slope_y
                floor["support"], floor["blockers"] = part, 0
                floor["is_risky"], floor["is_free"] = False, True
                counts[i, j] = max(counts[i, j], storey + 1)
    return True


@kernel(inline=True)
def _limits(agent: Agent) -> tuple[float, float, float]:
    """How near a triangle may come, and the heights between which it matters."""
    return agent.radius - GRAZE, agent.step + SKIN, agent.height + SKIN


@kernel(inline=True)
def _obstruct_column(
    a: Vec, b: Vec, c: Vec, part: int, agent: Agent, columns: Columns, i: int, j: int
) -> None:
    """Closes each floor on which an agent would meet this triangle between its step and its head."""
    (reach, step, head), normal, x, y = _limits(agent), cross(sub(b, a), sub(c, a)), i * CELL, j * CELL
    low, high = min(a[2], min(b[2], c[2])), max(a[2], max(b[2], c[2]))
    if abs(normal[2]) >= 1e-9:  # its plane bounds it too
        slope_x, slope_y = -normal[0] / normal[2], -normal[1] / normal[2]
        z = a[2] + slope_x * (x - a[0]) + slope_y * (y - a[1])
        stray = reach * math.sqrt(slope_x**2 + slope_y**2)
        low, high = max(low, z - stray), min(high, z + stray)
    for storey in range(columns.counts[i, j]):
        floor = columns.floors[storey, i, j]
        if floor["is_free"] and low - head < floor["z"] < high - step:
            least, most = span(a, b, c, normal, x, y, reach)
            if least - head < floor["z"] < most - step:
                close(floor, part)
                note_bands(columns, i, j)


@kernel(internal=True)
def _obstruct(a: Vec, b: Vec, c: Vec, part: int, agent: Agent, columns: Columns, in_tile: int) -> None:
    """in_tile: the bands of all the columns together."""
    reach, step, head = _limits(agent)
    bands = bands_between(min(a[2], min(b[2], c[2])) - head, max(a[2], max(b[2], c[2])) - step) & in_tile
    if bands == 0:
        return
    first_x, end_x = cells_near(a[0], b[0], c[0], reach, len(columns.counts))
    first_y, end_y = cells_near(a[1], b[1], c[1], reach, len(columns.counts))
    for i in range(first_x, end_x):
        first, end = rows_near(a, b, c, i * CELL, reach, first_y, end_y)
        for j in range(first, end):
            if columns.bands[np.uint64(i), np.uint64(j)] & bands:
                _obstruct_column(a, b, c, part, agent, columns, i, j)


@kernel(inline=True)
def close_if_covered(columns: Columns, i: int, j: int, floor: Any, step: float) -> None:
    for other in range(columns.counts[i, j] if floor["is_free"] else 0):
        cover = columns.floors[other, i, j]
        rise = cover["z"] - floor["z"] + (SKIN if cover["support"] < floor["support"] else -SKIN)
        if 0.0 < rise <= step:
            close(floor, cover["support"])


@kernel(internal=True)
def _trim(columns: Columns, step: float) -> None:
    """Closes the floors that another covers within a step, and those at the very edge of a ledge."""
    for i in range(1, len(columns.counts) - 1):
        for j in range(1, len(columns.counts) - 1):
            for storey in range(columns.counts[i, j]):
                floor = columns.floors[storey, i, j]
                close_if_covered(columns, i, j, floor, step)
                floor["is_free"] = (
                    floor["is_free"]
                    and has_floor(columns, i - 1, j, floor["z"], step)
                    and has_floor(columns, i + 1, j, floor["z"], step)
                    and has_floor(columns, i, j - 1, floor["z"], step)
                    and has_floor(columns, i, j + 1, floor["z"], step)
                )


@kernel(inline=True)
def _corner(corners: F64, slot: int, nth: int, low: F64) -> Vec:
    """So that column n is at n * CELL."""
    x, y, z = corners[slot, nth, 0], corners[slot, nth, 1], corners[slot, nth, 2]
    return x - low[0] + CELL / 2, y - low[1] + CELL / 2, z


@kernel(inline=True)
def _triangle(corners: F64, slot: int, low: F64) -> tuple[Vec, Vec, Vec]:
    return _corner(corners, slot, 0, low), _corner(corners, slot, 1, low), _corner(corners, slot, 2, low)


@kernel(internal=True)
def lay_floors(solids: Solids, slots: I32, low: F64, agent: Agent, columns: Columns) -> bool:
    gentle, step = cos(math.radians(agent.slope + 0.05)), agent.step + SKIN
    for slot in slots:
        a, b, c = _triangle(solids.corners, slot, low)
        normal = cross(sub(b, a), sub(c, a))
        rise = abs(normal[2]) if solids.is_two_sided[slot] else normal[2]
        if rise > gentle * length(normal) and not _lay(a, b, c, normal, solids.parts[slot], step, columns):
            return False
    return True


@kernel(internal=True)
def obstruct_floors(solids: Solids, slots: I32, low: F64, agent: Agent, columns: Columns) -> None:
    in_tile = 0
    for i in range(len(columns.counts)):
        for j in range(len(columns.counts)):
            in_tile |= note_bands(columns, i, j)
    for slot in slots:
        a, b, c = _triangle(solids.corners, slot, low)
        _obstruct(a, b, c, solids.parts[slot], agent, columns, in_tile)


@kernel
def _survey(solids: Solids, slots: I32, low: F64, agent: Agent, columns: Columns) -> bool:
    """False if a column has more floors than there is room for."""
    if not lay_floors(solids, slots, low, agent, columns):
        return False
    obstruct_floors(solids, slots, low, agent, columns)
    _trim(columns, agent.step + SKIN)
    return True

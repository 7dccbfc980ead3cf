"""The first stage: every floor in each upright column of a tile, and which of them a walker fits on."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.jit.kernel import inner, kernel, routine
from mozu.geometry.vectors import cross, length, sub
from mozu.nav.mesh import CELL, MAX_BLOCKERS, Walker

_FOOTPRINT = 0.48 * CELL  # a floor this near a column's middle is in it, so gaps between planks are no holes
_GRAZE = 0.03  # metres taken off the radius, so that a door 1 m wide has a row of cells at any angle
_SKIN = 0.002

FLOOR = np.dtype(
    [
        ("z", "<f8"),
        ("slope_x", "<f8"),
        ("slope_y", "<f8"),
        ("blockers", "<i8"),  # parts, 16 bits each
        ("support", "<i8"),
        ("is_risky", "?"),
        ("is_free", "?"),  # a walker fits, and no polygon has it yet
    ],
    align=True,
)


class Columns(NamedTuple):
    """A tile and a rim one cell wide."""

    floors: NDArray[Any]  # (side, side, storeys), by x and then y
    counts: I32  # (side, side)


def find_floors(corners: F64, parts: I32, is_two_sided: Bools, cells: int, walker: Walker) -> Columns:
    """corners: (triangles, 3, 3), from the tile's low corner, part after part."""
    side, storeys = cells + 2, 8
    corners = corners.reshape(-1, 9) + np.tile((CELL / 2, CELL / 2, 0.0), 3)  # so column n is at n * CELL
    while True:
        columns = Columns(np.zeros((side, side, storeys), FLOOR), np.zeros((side, side), np.int32))
        if _survey(corners, parts, is_two_sided, walker, columns):
            return columns
        storeys *= 4


@inner
def _cells_near(a: float, b: float, c: float, reach: float, side: int) -> tuple[int, int]:
    first, last = (
        math.ceil((min(a, min(b, c)) - reach) / CELL),
        math.floor((max(a, max(b, c)) + reach) / CELL),
    )
    return max(first, 0), min(last + 1, side)


@inner
def _covers(a: Vec, b: Vec, c: Vec, x: float, y: float) -> bool:
    first = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
    second = (c[0] - b[0]) * (y - b[1]) - (c[1] - b[1]) * (x - b[0])
    third = (a[0] - c[0]) * (y - c[1]) - (a[1] - c[1]) * (x - c[0])
    return min(first, min(second, third)) > 0.0 or max(first, max(second, third)) < 0.0


@inner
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


@inner
def _edge_span(a: Vec, b: Vec, c: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    low, high = _with_edge(math.inf, -math.inf, a, b, x, y, reach)
    low, high = _with_edge(low, high, b, c, x, y, reach)
    return _with_edge(low, high, c, a, x, y, reach)


@routine
def _span(a: Vec, b: Vec, c: Vec, normal: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    """The least and greatest height of a triangle within reach of an upright; infinite if it is not."""
    low, high = _edge_span(a, b, c, x, y, reach)
    if abs(normal[2]) > 1e-9:
        outward = reach / (math.sqrt(normal[0] ** 2 + normal[1] ** 2) + 1e-30)
        for way in (-outward, outward):
            at_x, at_y = x + normal[0] * way, y + normal[1] * way
            if _covers(a, b, c, at_x, at_y):
                z = a[2] - (normal[0] * (at_x - a[0]) + normal[1] * (at_y - a[1])) / normal[2]
                low, high = min(low, z), max(high, z)
    return low, high


@routine
def _lay(a: Vec, b: Vec, c: Vec, normal: Vec, part: int, step: float, columns: Columns) -> bool:
    """Adds a floor to each column that a triangle is in. Of two within a step, the higher is kept."""
    floors, counts = columns
    slope_x, slope_y = -normal[0] / normal[2], -normal[1] / normal[2]
    bottom, top = min(a[2], min(b[2], c[2])), max(a[2], max(b[2], c[2]))
    first_x, end_x = _cells_near(a[0], b[0], c[0], _FOOTPRINT, len(counts))
    first_y, end_y = _cells_near(a[1], b[1], c[1], _FOOTPRINT, len(counts))
    for i in range(first_x, end_x):
        for j in range(first_y, end_y):
            x, y = i * CELL, j * CELL
            if not _covers(a, b, c, x, y) and _edge_span(a, b, c, x, y, _FOOTPRINT)[0] == math.inf:
                continue
            z, storey = min(max(a[2] + slope_x * (x - a[0]) + slope_y * (y - a[1]), bottom), top), 0
            while storey < counts[i, j] and (
                abs(floors[i, j, storey]["z"] - z) > step or floors[i, j, storey]["support"] != part
            ):
                storey += 1
            if storey == floors.shape[2]:
                return False
            floor = floors[i, j, storey]
            if storey == counts[i, j] or z > floor["z"]:
                floor["z"], floor["slope_x"], floor["slope_y"] = z, slope_x, slope_y
                floor["support"], floor["blockers"], floor["is_free"] = part, 0, True
                counts[i, j] = max(counts[i, j], storey + 1)
    return True


@routine
def _close(floor: Any, part: int) -> None:
    """For as long as the part is there; which for the fixed world, or the floor's own part, is for good."""
    if 0 < part == floor["blockers"] & 0xFFFF:
        return
    if part == 0 or part == floor["support"] or floor["blockers"] >> 16 * (MAX_BLOCKERS - 1):
        floor["is_free"] = False
    else:
        floor["blockers"] = floor["blockers"] << 16 | part


@routine
def _obstruct(a: Vec, b: Vec, c: Vec, normal: Vec, part: int, walker: Walker, columns: Columns) -> None:
    """Closes each floor on which a walker would meet this triangle between its step and its head."""
    floors, counts = columns
    reach, step, head = walker.radius - _GRAZE, walker.step + _SKIN, walker.height + _SKIN
    bottom, top = min(a[2], min(b[2], c[2])), max(a[2], max(b[2], c[2]))
    is_upright = abs(normal[2]) < 1e-9
    slope_x, slope_y = (0.0, 0.0) if is_upright else (-normal[0] / normal[2], -normal[1] / normal[2])
    stray = (
        math.inf if is_upright else reach * math.sqrt(slope_x**2 + slope_y**2)
    )  # of its plane, within reach
    first_x, end_x = _cells_near(a[0], b[0], c[0], reach, len(counts))
    first_y, end_y = _cells_near(a[1], b[1], c[1], reach, len(counts))
    for i in range(first_x, end_x):
        for j in range(first_y, end_y):
            z = a[2] + slope_x * (i * CELL - a[0]) + slope_y * (j * CELL - a[1])
            for storey in range(counts[i, j]):
                floor = floors[i, j, storey]
                if not (
                    floor["is_free"]
                    and max(bottom, z - stray) - head < floor["z"] < min(top, z + stray) - step
                ):
                    continue
                low, high = _span(a, b, c, normal, i * CELL, j * CELL, reach)
                if low - head < floor["z"] < high - step:
                    _close(floor, part)


@routine
def _has_floor(columns: Columns, i: int, j: int, z: float, step: float) -> bool:
    for storey in range(columns.counts[i, j]):  # noqa: SIM110 (kernels cannot use generators)
        if abs(columns.floors[i, j, storey]["z"] - z) <= step:
            return True
    return False


@routine
def _trim(columns: Columns, step: float) -> None:
    """Closes the floors that another covers within a step, and those at the very edge of a ledge."""
    for i in range(1, len(columns.counts) - 1):
        for j in range(1, len(columns.counts) - 1):
            for storey in range(columns.counts[i, j]):
                floor = columns.floors[i, j, storey]
                for other in range(columns.counts[i, j]):
                    cover = columns.floors[i, j, other]
                    rise = (
                        cover["z"] - floor["z"] + (_SKIN if cover["support"] < floor["support"] else -_SKIN)
                    )
                    if 0.0 < rise <= step:
                        _close(floor, cover["support"])
                for across, up in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    if floor["is_free"] and not _has_floor(columns, i + across, j + up, floor["z"], step):
                        floor["is_free"] = False


@inner
def _corner(corners: F64, triangle: int, first: int) -> Vec:
    return corners[triangle, first], corners[triangle, first + 1], corners[triangle, first + 2]


@kernel
def _survey(corners: F64, parts: I32, is_two_sided: Bools, walker: Walker, columns: Columns) -> bool:
    """False if a column has more floors than there is room for. corners: (triangles, 9)."""
    gentle, step = math.cos(math.radians(walker.slope + 0.05)), walker.step + _SKIN
    for is_laying in (True, False):
        for triangle in range(len(corners)):
            a, b, c = (
                _corner(corners, triangle, 0),
                _corner(corners, triangle, 3),
                _corner(corners, triangle, 6),
            )
            normal = cross(sub(b, a), sub(c, a))
            rise = abs(normal[2]) if is_two_sided[triangle] else normal[2]
            if not is_laying:
                _obstruct(a, b, c, normal, parts[triangle], walker, columns)
            elif rise > gentle * length(normal) and not _lay(a, b, c, normal, parts[triangle], step, columns):
                return False
    _trim(columns, step)
    return True

"""The first stage: every floor in each upright column of a tile, and which of them a walker fits on."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import cos
from mozu.geometry.vectors import cross, length, sub
from mozu.nav.columns import Columns, bands_between, close, empty_columns, has_floor, note_bands
from mozu.nav.coverage import cells_near, covers, edge_span, rows_near, span
from mozu.nav.mesh import CELL, Agent

_FOOTPRINT = 0.48 * CELL  # a floor this near a column's middle is in it, so gaps between planks are no holes
_GRAZE = 0.03  # metres taken off the radius, so that a door 1 m wide has a row of cells at any angle
_SKIN = 0.002


class Solids(NamedTuple):
    """A level's triangles, by their slots in its tree."""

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
    return agent.radius - _GRAZE, agent.step + _SKIN, agent.height + _SKIN


@kernel(inline=True)
def _obstruct_column(
    a: Vec, b: Vec, c: Vec, part: int, agent: Agent, columns: Columns, i: int, j: int
) -> None:
    """Closes each floor on which a walker would meet this triangle between its step and its head."""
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


@kernel(internal=True)
def _trim(columns: Columns, step: float) -> None:
    """Closes the floors that another covers within a step, and those at the very edge of a ledge."""
    for i in range(1, len(columns.counts) - 1):
        for j in range(1, len(columns.counts) - 1):
            for storey in range(columns.counts[i, j]):
                floor = columns.floors[storey, i, j]
                for other in range(columns.counts[i, j] if floor["is_free"] else 0):
                    cover = columns.floors[other, i, j]
                    rise = (
                        cover["z"] - floor["z"] + (_SKIN if cover["support"] < floor["support"] else -_SKIN)
                    )
                    if 0.0 < rise <= step:
                        close(floor, cover["support"])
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
def _lay_all(solids: Solids, slots: I32, low: F64, agent: Agent, columns: Columns) -> bool:
    gentle, step = cos(math.radians(agent.slope + 0.05)), agent.step + _SKIN
    for slot in slots:
        a, b, c = _triangle(solids.corners, slot, low)
        normal = cross(sub(b, a), sub(c, a))
        rise = abs(normal[2]) if solids.is_two_sided[slot] else normal[2]
        if rise > gentle * length(normal) and not _lay(a, b, c, normal, solids.parts[slot], step, columns):
            return False
    return True


@kernel(internal=True)
def _obstruct_all(solids: Solids, slots: I32, low: F64, agent: Agent, columns: Columns) -> None:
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
    if not _lay_all(solids, slots, low, agent, columns):
        return False
    _obstruct_all(solids, slots, low, agent, columns)
    _trim(columns, agent.step + _SKIN)
    return True

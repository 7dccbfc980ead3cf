"""The survey of a tile for an agent of any proportions.

The game's agent steps higher than any slope rises within his radius, so one test of each triangle tells
where he fits. A tank does not. So here floors are first tried with a thin agent, and then eroded by the
radius from wherever they end. Walls that are higher than any way up still keep it off by their exact shape.
"""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32
from mozu.core.errors import MozuError
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import tan
from mozu.nav.heightfield import (
    GRAZE,
    SKIN,
    Columns,
    Solids,
    close_if_covered,
    empty_columns,
    lay_floors,
    obstruct_floors,
)
from mozu.nav.mesh import CELL, Agent
from mozu.nav.tiles import Tile

WIDEST = 3 * CELL  # the radius that a tile's margin allows for
MOST_STOREYS = 128
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_FAR = 99  # cells


class TooManyStoreysError(MozuError):
    """More than MOST_STOREYS floors lie over one another."""


def eroded_floors(solids: Solids, tile: Tile, agent: Agent, stairs: float) -> Columns:
    """stairs: the rise of the steepest way up in each unit along. Raises TooManyStoreysError."""
    padding = 0 if tile.is_plain else math.ceil(agent.radius / CELL)
    side, low = tile.cells + 2 + 2 * padding, tile.low - padding * CELL
    half_cell_rise = 0.55 * CELL * tan(math.radians(agent.slope + 0.05))
    thin = agent._replace(radius=CELL / 2 + GRAZE + SKIN, step=max(agent.step, half_cell_rise))
    wide = agent._replace(radius=agent.radius + GRAZE - SKIN, step=thin.step + agent.radius * stairs)
    for storeys in (8, 32, MOST_STOREYS):
        columns, edges = empty_columns(side, storeys), np.empty((storeys, side, side, 6), np.int32)
        if _survey(solids, tile.slots, low, (agent, thin, wide), columns, edges):
            inner, used = slice(padding, side - padding), max(int(columns.counts.max()), 1)
            floors = columns.floors.view(np.uint8).reshape(storeys, side, -1)[:used, inner]
            size = columns.floors.itemsize  # as bytes, since NumPy copies records field by field
            floors = floors[..., padding * size : (side - padding) * size].copy().view(columns.floors.dtype)
            return Columns(floors, columns.counts[inner, inner].copy(), columns.bands[inner, inner].copy())
    raise TooManyStoreysError(f"more than {MOST_STOREYS} floors lie over one another")


@kernel(inline=True)
def _steepness(floor: Any) -> float:
    return math.sqrt(floor["slope_x"] ** 2 + floor["slope_y"] ** 2)


@kernel(internal=True)
def _next_floor(columns: Columns, floor: Any, i: int, j: int, step: float) -> int:
    """The storey of a column's free floor that is a step from this one; -1 if it is shut, or -2 for none."""
    found = -2
    for storey in range(columns.counts[i, j]):
        other = columns.floors[storey, i, j]
        rise = abs(other["z"] - floor["z"])
        if rise <= step or rise <= step + 1.5 * CELL * max(_steepness(floor), _steepness(other)):
            if other["is_free"]:
                return storey
            found = -1
    return found


@kernel(internal=True)
def _find_edges(columns: Columns, step: float, edges: I32) -> None:
    """edges: for each floor, the storey that it leads to on each side; then the cells to the nearest end."""
    side = len(columns.counts)
    for i in range(side):
        for j in range(side):
            for storey in range(columns.counts[i, j]):
                floor, x, y = columns.floors[storey, i, j], _FAR, _FAR
                for way in range(4):
                    east, north = _SIDES[way]
                    onward = -1
                    if floor["is_free"] and 0 <= i + east < side and 0 <= j + north < side:
                        onward = _next_floor(columns, floor, i + east, j + north, step)
                        if onward == -2:  # a brink is nearest to this cell's middle, and a wall to that one's
                            x, y = 0, 0
                        elif onward == -1 and x == _FAR:
                            x, y = east, north
                    edges[storey, i, j, way] = onward
                edges[storey, i, j, 4], edges[storey, i, j, 5] = x, y


@kernel(inline=True)
def _squared_gap(edges: I32, storey: int, i: int, j: int) -> int:
    return edges[storey, i, j, 4] ** 2 + edges[storey, i, j, 5] ** 2


@kernel(internal=True)
def _spread(counts: I32, edges: I32, is_backward: bool) -> None:
    """One sweep of a distance transform, along the floors."""
    side = len(counts)
    for column in range(side):
        for line in range(side):
            i, j = (side - 1 - column, side - 1 - line) if is_backward else (column, line)
            for storey in range(counts[i, j]):
                for way in range(4):
                    onward, (east, north) = edges[storey, i, j, way], _SIDES[way]
                    if onward >= 0 and edges[onward, i + east, j + north, 4] != _FAR:
                        x = edges[onward, i + east, j + north, 4] + east
                        y = edges[onward, i + east, j + north, 5] + north
                        if x * x + y * y < min(_squared_gap(edges, storey, i, j), (WIDEST / CELL) ** 2):
                            edges[storey, i, j, 4], edges[storey, i, j, 5] = x, y


@kernel
def _survey(
    solids: Solids, slots: I32, low: F64, agents: tuple[Agent, Agent, Agent], columns: Columns, edges: I32
) -> bool:
    """False if a column has more floors than there is room for."""
    (agent, thin, wide), side = agents, len(columns.counts)
    if not lay_floors(solids, slots, low, thin, columns):
        return False
    obstruct_floors(solids, slots, low, thin, columns)
    for i in range(side):
        for j in range(side):
            for storey in range(columns.counts[i, j]):
                close_if_covered(columns, i, j, columns.floors[storey, i, j], thin.step + SKIN)
    _find_edges(columns, agent.step + SKIN, edges)
    for sweep in range(4):
        _spread(columns.counts, edges, sweep % 2 == 1)
    for i in range(side):
        for j in range(side):
            for storey in range(columns.counts[i, j]):
                if _squared_gap(edges, storey, i, j) < (agent.radius / CELL) ** 2 - 1e-6:
                    columns.floors[storey, i, j]["is_free"] = False
    obstruct_floors(solids, slots, low, wide, columns)
    return True

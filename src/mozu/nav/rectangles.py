"""The second stage: a tile's free floors gathered into flat rectangles, the fattest first."""

from typing import Any

import numpy as np

from mozu.core.jit.kernel import kernel
from mozu.nav.heightfield import Columns
from mozu.nav.mesh import CELL, MAX_BLOCKERS, PLANE_TOLERANCE, POLYGON, Polygons

Cells = tuple[int, int, int, int]  # the first column and row, and the last


def gather_rectangles(columns: Columns) -> Polygons:
    """From the tile's low corner. Uses up the columns' free floors."""
    polygons = np.empty(int(columns.counts.sum()), POLYGON)
    return polygons.take(np.arange(_gather(columns, polygons)))


@kernel(inline=True)
def _match(columns: Columns, seed: Any, seed_i: int, seed_j: int, i: int, j: int) -> int:
    """The storey of a column's free floor that lies in the seed's plane and depends on the same parts."""
    z = seed["z"] + (seed["slope_x"] * (i - seed_i) + seed["slope_y"] * (j - seed_j)) * CELL
    for storey in range(columns.counts[i, j]):
        floor = columns.floors[storey, i, j]
        is_alike = floor["support"] == seed["support"] and floor["blockers"] == seed["blockers"]
        is_alike = is_alike and floor["is_risky"] == seed["is_risky"]
        if floor["is_free"] and is_alike and abs(floor["z"] - z) <= PLANE_TOLERANCE:
            return storey
    return -1


@kernel(internal=True)
def _all_match(columns: Columns, seed: Any, seed_i: int, seed_j: int, cells: Cells) -> bool:
    if min(cells[0], cells[1]) < 1 or max(cells[2], cells[3]) > len(columns.counts) - 2:
        return False
    for i in range(cells[0], cells[2] + 1):
        for j in range(cells[1], cells[3] + 1):
            if _match(columns, seed, seed_i, seed_j, i, j) < 0:
                return False
    return True


@kernel(internal=True)
def _grown(columns: Columns, seed: Any, i: int, j: int, least: int) -> Cells:
    """Pushes out each side in turn. Gives up once it cannot become `least` cells wide and long."""
    west, south, east, north = i, j, i, j
    can_west = can_south = can_east = can_north = True
    while can_west or can_south or can_east or can_north:
        can_west = can_west and _all_match(columns, seed, i, j, (west - 1, south, west - 1, north))
        can_east = can_east and _all_match(columns, seed, i, j, (east + 1, south, east + 1, north))
        west, east = west - can_west, east + can_east
        can_south = can_south and _all_match(columns, seed, i, j, (west, south - 1, east, south - 1))
        can_north = can_north and _all_match(columns, seed, i, j, (west, north + 1, east, north + 1))
        south, north = south - can_south, north + can_north
        is_narrow = not (can_west or can_east) and east - west + 1 < least
        if is_narrow or (not (can_south or can_north) and north - south + 1 < least):
            break
    return west, south, east, north


@kernel(internal=True)
def _claim(columns: Columns, seed: Any, seed_i: int, seed_j: int, cells: Cells, polygon: Any) -> None:
    total = 0.0
    for i in range(cells[0], cells[2] + 1):
        for j in range(cells[1], cells[3] + 1):
            floor = columns.floors[_match(columns, seed, seed_i, seed_j, i, j), i, j]
            floor["is_free"], total = False, total + floor["z"]
    width, depth = cells[2] - cells[0] + 1, cells[3] - cells[1] + 1
    polygon["low"][0], polygon["low"][1] = (cells[0] - 1) * CELL, (cells[1] - 1) * CELL
    polygon["high"][0], polygon["high"][1] = cells[2] * CELL, cells[3] * CELL
    polygon["slope"][0], polygon["slope"][1] = seed["slope_x"], seed["slope_y"]
    polygon["z"] = total / (width * depth) - (seed["slope_x"] * width + seed["slope_y"] * depth) * CELL / 2
    polygon["support"], polygon["is_risky"], polygon["is_open"] = seed["support"], seed["is_risky"], True
    for place in range(MAX_BLOCKERS):
        polygon["blockers"][place] = seed["blockers"] >> 16 * place & 0xFFFF


@kernel
def _gather(columns: Columns, polygons: Polygons) -> int:
    """Any square `least` cells wide holds a point of a lattice that coarse, so only those are seeds."""
    count, end = 0, len(columns.counts) - 1
    for least in (32, 16, 8, 4, 2, 1):
        for i in range(least // 2 + 1, end, least):
            for j in range(least // 2 + 1, end, least):
                for storey in range(columns.counts[i, j]):
                    seed = columns.floors[storey, i, j]
                    if seed["is_free"]:
                        cells = _grown(columns, seed, i, j, least)
                        if min(cells[2] - cells[0], cells[3] - cells[1]) + 1 >= least:
                            _claim(columns, seed, i, j, cells, polygons[count])
                            count += 1
    return count

"""Cells with texture coordinates of their own at each corner, and the roads that work those out."""

import math
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from mozu.core.arrays import F64, I64
from mozu.core.content.files import File
from mozu.core.content.tables import Record, read_table
from mozu.core.errors import ContentError
from mozu.level.brushes import WORLD_LIMIT
from mozu.level.entities import Entity
from mozu.level.terrain.height_field import QUAD, HeightField, MappedCells
from mozu.level.terrain.legend import Cover

MOST_MAPPED = 30_000  # cells of one layer; a card need not hold more
_FRINGE = 1.5  # cells beyond a road's edge in which it may yet show

Metres = Annotated[float, Meta(ge=-WORLD_LIMIT, le=WORLD_LIMIT)]
Tile = Annotated[int, Meta(ge=1, le=255)]
UV = tuple[float, float]


class Road(Record, frozen=True):
    tile: Tile
    width: Annotated[float, Meta(gt=0, le=200)]
    points: Annotated[list[tuple[Metres, Metres]], Meta(min_length=2, max_length=2000)]


class Cell(Record, frozen=True):
    at: tuple[int, int]  # its column and row, from the origin
    tile: Tile
    uv: tuple[UV, UV, UV, UV]  # anticlockwise from the corner nearest the origin


class MappingFile(Record, frozen=True):
    roads: tuple[Road, ...] = ()
    cells: tuple[Cell, ...] = ()


def map_cells(level: File, entity: Entity, field: HeightField, tiles: dict[str, Cover]) -> None:
    """Lays what the entity's `mapping` says, while the field's tiles have the legend's numbers."""
    if not (name := entity.keys.get("mapping", "").strip()):
        return
    try:
        if not (file := level.folder.find(name) or level.folder.find(f"{name}.toml")):
            raise ContentError(level, None, f"there is no file '{name}' beside the level")
        laid = _laid(file, field, tiles)
    except ContentError as error:
        entity.overrule("mapping", None, f"mapping is not used: {error if file else error.cause}")
        return
    field.tiles, mapped = field.tiles.copy(), {}
    for cells, tile, covers, uvs in laid:
        rows, columns = cells.T
        present = np.where(field.tiles[rows, columns] > 0, 255 - field.worn[rows, columns], 0)
        wins = covers > np.minimum(present, 127)
        field.tiles[rows[wins], columns[wins]], field.worn[rows[wins], columns[wins]] = (
            tile,
            255 - covers[wins],
        )
        for cell, is_won, uv in zip(map(tuple, cells.tolist()), wins.tolist(), uvs, strict=True):
            if is_won or cell not in mapped:
                mapped[cell] = tile, uv
    if mapped:
        numbers, corners = zip(*mapped.values(), strict=True)
        field.mapped = MappedCells(np.array(list(mapped)), np.array(numbers, np.uint8), np.array(corners))


def _laid(file: File, field: HeightField, tiles: dict[str, Cover]) -> list[tuple[I64, int, I64, F64]]:
    """For each road and cell: rows and columns, the tile, how much it covers of 255, and the corners' UVs."""
    table, laid, count = read_table(file, MappingFile), [], 0
    rows, columns = field.states.shape
    entries: list[tuple[str, Road | Cell]] = [(f"road {n}", each) for n, each in enumerate(table.roads, 1)]
    for name, each in entries + [(f"cell {list(each.at)}", each) for each in table.cells]:
        if str(each.tile) not in tiles:
            raise ContentError(file, None, f"{name}: config/terrain.toml has no tile {each.tile}")
        if isinstance(each, Road):
            cells, covers, metres = _under_road(field, each)
            uvs = metres / tiles[str(each.tile)].size + (0.0, 0.5)
        else:
            cells, covers, uvs = np.array([each.at[::-1]]), np.array([255]), np.array([each.uv])
        if not len(cells) or not ((cells >= 0) & (cells < (rows, columns))).all():
            raise ContentError(file, None, f"{name} is not on this terrain of {columns}×{rows} cells")
        if (count := count + len(cells)) > MOST_MAPPED:
            raise ContentError(file, None, f"{name}: a layer may have {MOST_MAPPED:,} mapped cells at most")
        laid.append((cells, each.tile, covers, uvs))
    return laid


def _under_road(field: HeightField, road: Road) -> tuple[I64, I64, F64]:
    """The cells, how much of each it covers, and the metres along it and to its left at their corners."""
    line = _curve((np.array(road.points) - field.origin[:2])[:, ::-1] / field.cell)
    half, size = road.width / 2 / field.cell, np.array(field.states.shape)
    steps = np.diff(line, axis=0)
    lengths = np.sqrt((steps * steps).sum(axis=1))
    ways, starts = steps / np.maximum(lengths, 1e-9)[:, None], np.cumsum(lengths) - lengths

    def placed(corners: F64, segments: I64 | int) -> tuple[F64, F64]:
        off, way = corners - line[segments], ways[segments]
        return (off * way).sum(axis=-1), off[..., 0] * way[..., 1] - off[..., 1] * way[..., 0]

    nearest, distances = np.zeros(size + 1, np.int64), np.full(size + 1, np.inf)
    for segment, ends in enumerate(pairwise(line)):
        reach = half + _FRINGE + 2
        low = (np.minimum(*ends) - reach).clip(0, size + 1).astype(np.int64)
        high = (np.maximum(*ends) + reach + 1).clip(0, size + 1).astype(np.int64)
        if not lengths[segment] or (low >= high).any():
            continue
        window = np.s_[low[0] : high[0], low[1] : high[1]]
        along, left = placed(np.moveaxis(np.mgrid[window], 0, -1), segment)
        past = along - along.clip(0, lengths[segment])
        distance = np.sqrt(past * past + left * left)
        nearest[window] = np.where(distance < distances[window], segment, nearest[window])
        distances[window] = np.minimum(distance, distances[window])

    middles = (distances[:-1, :-1] + distances[1:, :-1] + distances[:-1, 1:] + distances[1:, 1:]) / 4
    cells = np.argwhere(middles < half + _FRINGE)
    corners = cells[:, None] + QUAD
    segments = nearest[corners[..., 0], corners[..., 1]]
    # Where a road meets itself, a cell follows one stretch of it, or the texture would be crushed there.
    is_torn = np.ptp(starts[segments], axis=1) > 4 + 2 * lengths.max()
    segments[is_torn] = segments[is_torn, :1]
    along, left = placed(corners.astype(np.float64), segments)
    covers = (0.5 + (half - middles[cells[:, 0], cells[:, 1]]) / _FRINGE).clip(0, 1)
    metres = np.dstack([starts[segments] + along, left]) * field.cell
    return cells, (covers * 255).astype(np.int64), metres


def _curve(points: F64) -> F64:
    """A Catmull-Rom spline through the points, in steps of about a cell."""
    padded, pieces = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]]), []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        count = min(max(math.ceil(math.dist(start, end)), 1), 32)
        t = (np.arange(count) / count)[:, None]
        cubic, square = 3 * (start - end) + after - before, 2 * before - 5 * start + 4 * end - after
        pieces.append(start + t * (end - before + t * (square + t * cubic)) / 2)
    return np.vstack([*pieces, points[-1]])

"""A level's plan: a picture of each storey from above, and where in the world its pixels lie."""

import hashlib
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mozu.client.plan.floors import HEADROOM, reachable_floors, storey_cuts
from mozu.client.plan.painting import MARGIN, Piece, PlanPainter
from mozu.client.plan.raster import lay_floors
from mozu.core.arrays import F32, F64, I32, U8, Vec
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.jit.parallel import parallel_for
from mozu.level.level import Level

TILE, GUTTER = 248, 4  # pixels; with a gutter on each side, a tile is a power of two
_FINEST, _MOST_PIXELS, _LONGEST = (
    0.125,
    2_500_000,
    4000,
)  # metres to a pixel; and pixels to a storey, and a side
_TO_THE_WALL = 0.65  # metres; the navmesh ends short of it
_FADES_IN = 48  # pixels from any floor
_COARSER = 3  # pixels to a cell of `Plan.heights`
_last: list[tuple[Level, "Plan"]] = []


@dataclass(slots=True, eq=False)
class Plan:
    """Rows run along +Y, which is north. Storeys share the tiles in which they look the same."""

    low: tuple[float, float]  # the corner of the first tile
    pixel: float  # metres
    extent: F64  # (2, 2): the least and greatest corner of its floors
    cuts: list[float]  # a storey shows the highest floor under its cut, or else the lowest
    tiles: U8  # (count, side, side, 3), with their gutters
    layout: I32  # (storeys, rows, columns): into `tiles`, or -1 where there is nothing
    heights: F32  # (storeys, rows, columns), coarsely: of the floor that is shown, or NaN

    def storeys_showing(self, place: Vec) -> list[int]:
        """Those in which the floor under a place is seen; all, where there is none."""
        column, row = (math.floor((place[at] - self.low[at]) / self.pixel / _COARSER) for at in (0, 1))
        is_on_it = 0 <= row < self.heights.shape[1] and 0 <= column < self.heights.shape[2]
        heights = self.heights[:, row, column].tolist() if is_on_it else [math.nan]
        if math.isnan(heights[0]):
            return list(range(len(self.cuts)))
        floor = max((each for each in heights if each < place[2] + 1.0), default=min(heights))
        return [storey for storey, each in enumerate(heights) if abs(each - floor) < 1.5]

    def storey_at(self, place: Vec) -> int:
        """That of somebody who stands there."""
        showing = self.storeys_showing(place)
        return max((each for each in showing if self.cuts[each] < place[2] + 2.0), default=showing[0])


def plan_of(level: Level) -> Plan:
    """Of a level as it was built. It takes a few seconds the first time, and is then cached."""
    if not any(kept is level for kept, _ in _last):
        shape = hashlib.sha256(repr((level.start, level.rules)).encode())  # a new lamp keeps the plan
        shape.update(level.brush_surfaces.brushes.planes.data)
        for array in (level.collision.bvh.corners, level.collision.bvh.kinds, level.collision.materials):
            shape.update(array.data)
        for water in level.landscape.waters:
            shape.update(water.heights.tobytes())
        _last[:] = [(level, cached_on_disk(Plan, File(f"/plan/{shape.hexdigest()}"), _draw, level))]
    return _last[0][1]


def _draw(_key: File, level: Level) -> Plan:
    floors = reachable_floors(level)
    extent = np.array(
        [floors[:, :2].min(axis=0), floors[:, 2:4].max(axis=0)] if len(floors) else level.bounds[:, :2]
    )
    size = extent[1] - extent[0]
    pixel = float(max(_FINEST, math.sqrt(size.prod() / _MOST_PIXELS), size.max() / _LONGEST))
    dry, fade = _dry(floors, level), _FADES_IN * (3 if level.landscape.grounds else 1)
    columns, rows = np.ceil((size / pixel + 2 * fade) / TILE).astype(int).tolist()
    low = extent.mean(axis=0) - np.array([columns, rows]) * TILE * pixel / 2
    first, shape = low - (MARGIN - 0.5) * pixel, (rows * TILE + 2 * MARGIN, columns * TILE + 2 * MARGIN)

    def floors_under(which: F64, cut: float) -> F32:
        heights = np.full(shape, np.nan, np.float32)
        lay_floors(which, first, pixel, _TO_THE_WALL + pixel / 2, cut, heights)
        return heights

    cuts = storey_cuts(dry, max(3 * pixel, 0.5))
    storeys, lowest = [floors_under(dry, cut) for cut in cuts], floors_under(dry, -math.inf)
    nearness, trees = _nearness(floors_under(floors, math.inf), fade), _trees(level, first, pixel, shape)
    layout = np.full((len(cuts), rows, columns), -1, np.int32)
    pieces, numbers = list[Piece](), dict[tuple[int, int, bytes], int]()
    for storey, row, column in np.ndindex(layout.shape):
        within = tuple(slice(at * TILE, (at + 1) * TILE + 2 * MARGIN) for at in (row, column))
        corner = first + np.array([column, row]) * TILE * pixel
        piece = Piece(corner, *(each[within] for each in (storeys[storey], lowest, nearness, trees)))
        if piece.nearness.any():
            upstairs = np.where(piece.floors - piece.lowest > HEADROOM, piece.floors, 0)
            layout[storey, row, column] = number = numbers.setdefault(
                (row, column, upstairs.tobytes()), len(pieces)
            )
            pieces += [piece] * (number == len(pieces))
    tiles = _painted(PlanPainter(level, pixel, dry), pieces)
    inside = slice(MARGIN + _COARSER // 2, -MARGIN, _COARSER)
    heights = np.array([each[inside, inside] for each in storeys])
    return Plan((float(low[0]), float(low[1])), pixel, extent, cuts, tiles, layout, heights)


def _painted(painter: PlanPainter, pieces: list[Piece]) -> U8:
    tiles = np.empty((len(pieces), TILE + 2 * GUTTER, TILE + 2 * GUTTER, 3), np.uint8)
    kept = slice(MARGIN - GUTTER, GUTTER - MARGIN)

    def paint(start: int, end: int) -> None:
        for number in range(start, end):
            tiles[number] = painter.paint(pieces[number])[kept, kept]

    parallel_for(len(pieces), paint)
    return tiles


def _dry(floors: F64, level: Level) -> F64:
    """A lake's bed is no storey under its bridge."""
    middles = np.column_stack([(floors[:, :2] + floors[:, 2:4]) / 2, floors[:, 4]])
    middles[:, 2] += ((middles[:, :2] - floors[:, :2]) * floors[:, 5:]).sum(axis=1) + 0.3
    return floors[np.isinf(level.landscape.water_levels(middles))]


def _nearness(floors: F32, fade: int) -> F32:
    """1 on and between floors, and falling to 0 away from them."""
    near = Image.fromarray(np.uint8(255) * ~np.isnan(floors))
    for gain in (10.0, 1.0):
        near = near.filter(ImageFilter.GaussianBlur(fade / 4)).point(lambda each, by=gain: each * by)
    return np.maximum(np.asarray(near, np.float32) / 255, ~np.isnan(floors))


def _trees(level: Level, first: F64, pixel: float, shape: tuple[int, int]) -> F32:
    crowns = Image.new("L", shape[::-1])
    pen = ImageDraw.Draw(crowns)
    for stand in level.landscape.stands:
        if stand.kind.trunk:
            boxes = (stand.boxes()[..., :2] - first) / pixel
            for middle, across in zip(
                boxes.mean(axis=1).tolist(), np.ptp(boxes[..., 0], axis=1), strict=True
            ):
                pen.circle(middle, max(0.15 * across, 1.0), 255)
    return np.asarray(crowns.filter(ImageFilter.GaussianBlur(0.7)), np.float32) / np.float32(255)

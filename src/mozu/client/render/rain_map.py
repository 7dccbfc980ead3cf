"""How high the rain lands round the eye: a height map that scrolls with it, for shaders/rain.glsl."""

import numpy as np

from mozu.client.render.pools import Patches
from mozu.client.render.textures import buffer_texture
from mozu.core.arrays import F32, F64, I64
from mozu.level.level import Level
from mozu.level.shelter import landing_heights

SIDE, CELL = 256, 0.3  # texels and metres, as in shaders/rain.glsl
_STRIDE = 4  # texels by which it scrolls


class RainMap:
    """A cell is kept at its number modulo SIDE, so that only the edge that comes into view is traced."""

    def __init__(self, level: Level, pools: list[Patches]) -> None:
        """pools: the tops of the brushes of water."""
        self._level = level
        self._pools = np.concatenate([np.empty((0, 2, 3)), *(each.boxes for each in pools)])
        self._heights = np.zeros((SIDE, SIDE), np.float32)  # a row for each y
        self._held = np.full((2, SIDE), np.iinfo(np.int64).max)  # the x of each column, the y of each row
        self._first: list[int] = []
        self.texture = buffer_texture(np.zeros((SIDE * SIDE, 4), np.float32))

    def follow(self, eye: F64) -> None:
        corner = [round(each / (CELL * _STRIDE)) * _STRIDE - SIDE // 2 for each in eye[:2].tolist()]
        if corner == self._first:
            return
        first = np.array(corner, np.int64)
        wanted = first[:, None] + (np.arange(SIDE) - first[:, None]) % SIDE
        new_columns, new_rows = wanted != self._held
        rows, columns = np.nonzero(new_rows[:, None] | new_columns)
        self._heights[rows, columns] = heights = self._traced(
            np.column_stack([wanted[0, columns], wanted[1, rows]])
        )
        self._held, self._first = wanted, corner
        texels = np.frombuffer(self.texture.modify_ram_image(), np.float32).reshape(SIDE, SIDE, 4)
        for channel in range(4):  # one read gives all four corners of a cell
            texels[rows - channel // 2, columns - channel % 2, channel] = heights

    def heights_at(self, places: F64) -> F32:
        """For each (x, y) near the eye, the highest of the four cells round it."""
        columns, rows = np.floor(places / CELL).astype(np.int64).T
        around = [self._heights[(rows + y) % SIDE, (columns + x) % SIDE] for y in (0, 1) for x in (0, 1)]
        return np.max(around, axis=0)

    def _traced(self, cells: I64) -> F64:
        places = cells * CELL + 1e-3  # off the seams of brushes that lie on the grid
        heights, lows, highs = landing_heights(self._level, places), self._pools[:, 0], self._pools[:, 1]
        is_near = ((lows[:, :2] <= places.max(axis=0)) & (highs[:, :2] >= places.min(axis=0))).all(axis=1)
        x, y = np.ascontiguousarray(places.T)
        for (west, south, _), (east, north, top) in np.unique(self._pools[is_near], axis=0).tolist():
            heights[(x >= west) & (x <= east) & (y >= south) & (y <= north) & (heights < top)] = top
        return heights


def open_floors(level: Level, floors: list[Patches]) -> list[Patches]:
    """Those of the patches on which the rain lands, where puddles may mirror the world."""
    found = []
    for boxes, areas in floors:
        lows, sizes = boxes[:, 0], boxes[:, 1] - boxes[:, 0]
        tries = [landing_heights(level, (lows + share * sizes)[:, :2]) for share in (0.2, 0.5, 0.8)]
        shares = np.mean([np.abs(each - lows[:, 2]) < 0.05 for each in tries], axis=0)
        found.append(Patches(boxes[shares > 0], (areas * shares)[shares > 0]))
    return found

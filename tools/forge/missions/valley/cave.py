"""The old copper working through the ridge: a floor and a roof, in layers of their own inside the hill."""

import numpy as np

from forge.levels.tarn.cover import only
from forge.levels.tarn.relief import ease
from forge.missions.valley.cover import DIRT, ROCK, Pixels
from forge.missions.valley.grid import Grid
from forge.missions.valley.plan import ADIT, CAVE_EXIT, CHAMBER

GRID = Grid((510, ADIT[1]), 1, 43, round(CAVE_EXIT[1] - ADIT[1]) + 1)
_PASSAGE = (  # each with its half width
    *((540, 696, 2.6), (540, 704, 2.6), (540, 711, 2.2), (535, 719, 3.0), (530, 727, 8.5)),
    *((528, 737, 8.5), (522, 746, 3.2), (520, 753, 2.3), (520, 760, 2.6), (520, 768, 2.6)),
)
_PILLARS = ((CHAMBER[0] + 0.5, CHAMBER[1] - 2, 1.7), (CHAMBER[0] - 3, CHAMBER[1] + 5.5, 1.3))


class Cave:
    def __init__(self) -> None:
        inside = ease(GRID.y, ADIT[1] + 3, ADIT[1] + 8) * ease(GRID.y, CAVE_EXIT[1] - 3, CAVE_EXIT[1] - 8)
        line = np.column_stack(
            [np.interp(np.arange(0, 9.01, 0.1), range(10), each) for each in np.transpose(_PASSAGE)]
        )
        walls = GRID.from_discs(line) + inside * (0.55 * GRID.noise(1, 6) + 0.25 * GRID.noise(2, 2.5))
        self.into_rock = np.maximum(walls, -GRID.from_discs(_PILLARS))
        level = np.interp(GRID.y, (744, 760), (ADIT[2], CAVE_EXIT[2]))
        self.floor = level + 3.6 * ease(self.into_rock, -0.8, 1.4) + 0.05 * inside * GRID.noise(3, 3)
        vault = 1.5 * np.sqrt((0.6 - self.into_rock).clip(0)) - self.into_rock.clip(0)
        self.roof = level + 1.7 + vault + inside * (0.4 * GRID.noise(4, 4) + 0.22 * GRID.noise(5, 2))
        from_mouth = np.minimum(abs(GRID.x - ADIT[0]), abs(GRID.x - CAVE_EXIT[0]))
        self.is_needed = (walls < 2) & ((inside > 0) | (from_mouth < 2.5))

    def floor_tiles(self) -> Pixels:
        """Earth underfoot, and rock at the foot of a wall. Higher up it blends, so that it is not smeared."""
        pixels, cells = only(self.is_needed), GRID.cells()
        into_rock = GRID.sample(self.into_rock, cells.x, cells.y)
        pixels[..., 0], pixels[..., 1] = np.where(into_rock > -0.7, ROCK, DIRT), 255 * (into_rock > 0.1)
        return pixels

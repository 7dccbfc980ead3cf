"""What is laid on the land and what grows on it, by the numbers in config/terrain.toml."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from forge.levels.kit.document import Vector
from forge.levels.kit.site import Point
from forge.levels.tarn.relief import ease
from forge.missions.valley import plan, terraces
from forge.missions.valley.relief import NEAR, PATHS, Relief
from mozu.level.lighting import pointing

DIRT, TURF, ROCK, LITTER, STUBBLE, CANOPY, RAKED = 2, 5, 6, 9, 10, 11, 12
BOULDER, CEDAR, YOUNG_CEDAR, RED_MAPLE, GOLD_MAPLE, SHRUB, MEADOW, RICE, SUSUKI, FERNS, CRAG, HOUSE, VERGE = (
    4,
    *range(7, 19),
)

Pixels = NDArray[np.uint8]

_CLEARINGS = (  # discs
    *(
        (*plan.START, 9),
        (*plan.WOODYARD[:2], 19),
        (*plan.OVERLOOK[:2], 11),
        (*plan.FARM[:2], 34),
        (478, 572, 26),
    ),
    *((528, 578, 18), (530, 662, 15), (540, 690, 10), (520, 768, 6), (490, 796, 8), (*plan.TOWN, 75)),
)
# Discs where nothing grows, so that what stands there shows.
_FELLED = ((573, 188, 4), (*plan.WAYSIDE, 3), (512, 277.4, 3), (491, 428, 3), (544, 667, 7))
_YARDS = (
    (*plan.WOODYARD[:2], 12),
    (*plan.OVERLOOK[:2], 4.5),
    (509, 519, 14),
    (524, 587, 6),
    (527, 658, 7),
    (540, 694, 6),
)
_VIEWS: tuple[
    tuple[Point, Point, float], ...
] = (  # from an eye to what it must see, with the width to keep clear there
    ((503, 351, 53.4), (505, 505, 19), 55),
    ((503, 351, 53.4), (498, 412, 29), 45),
    ((503, 351, 53.4), (524, 596, 16), 14),
    ((503, 351, 53.4), (455, 596, 12), 50),
    ((503, 351, 53.4), (*plan.PAGODA, 50), 14),
    ((490, 790, 24), (490, 854, 40), 1),
    ((*plan.BELFRY, 44), (330, 640, 22), 70),
)

_SUNNY = (  # places that the trees leave in the sun
    *((*plan.START, 62), (574, 197, 60), (549, 228, 56), (523, 264, 53), (520, 274, 53), (526, 312, 52)),
    *(
        (*plan.OVERLOOK[:2], 51),
        (566, 395, 36),
        (550, 460, 25),
        (505, 510, 20),
        (500, 524, 20),
        (524, 585, 16),
    ),
    *(
        (527, 662, 16),
        (540, 697, 18),
        (490, 797, 24),
        (490, 824, 30),
        (490, 846, 39),
        (*plan.BELFRY, 42),
        (490, 884, 42),
    ),
)


class Cover:
    """Its grids have one value for each cell."""

    def __init__(self, relief: Relief) -> None:
        self.grid = grid = NEAR.cells()
        self.heights, self.outside, self.from_lake = (
            NEAR.sample(each, grid.x, grid.y) for each in (relief.ground, relief.outside, relief.from_lake)
        )
        self.slopes = NEAR.sample(NEAR.slopes(relief.ground), grid.x, grid.y)
        self.is_even = abs(ndimage.laplace(self.heights)) < 0.35
        edges = {path: grid.from_path(path)[0] - half for path, half in PATHS.items()}
        self.from_paths = np.min(list(edges.values()), axis=0)
        self.from_footpaths = np.min([edges[path] for path in edges if path not in plan.ROADS], axis=0)
        self.from_court = grid.from_box(plan.COURT_X, plan.COURT_Y)
        from_steps = grid.from_box((plan.AXIS - 3, plan.AXIS + 3), plan.STEPS_Y)
        from_portals = grid.from_discs((x, y, 5) for x, y, _ in (plan.ADIT, plan.CAVE_EXIT))
        self.from_built = np.min(
            [self.from_paths, self.from_court, from_steps, from_portals, grid.from_discs(_YARDS)], axis=0
        )
        self.rings = terraces.ring_of(grid.x, grid.y)
        along = abs(self.rings - plan.TERRACES / 2) - plan.TERRACES / 2
        self.from_paddies = np.maximum(along * plan.TREAD, grid.from_box(plan.TERRACES_X, (385, 500)))
        from_open = np.minimum(grid.from_discs(_CLEARINGS), self.from_paddies - 5) + 3 * grid.noise(10, 16)
        fields = ease(self.heights, plan.WATER + 5, plan.WATER + 3) * ease(grid.x, 340, 300)
        self.woods = (
            ease(from_open, -2, 4) * ease(self.from_lake, 2, 7) * (1 - fields) * ease(self.slopes, 56, 46)
        )
        self.headroom = self._headroom()
        self.is_lowland = (fields > 0.9) & (self.outside > 12)
        self.is_ripe = np.sin(np.floor(self.rings) * 2.4 + np.floor(grid.x / 34) * 2.1) > 0.15

    def tiles(self) -> Pixels:
        pixels = np.zeros((*self.heights.shape, 4), np.uint8)
        pixels[..., 3] = 255
        is_soil = ease(self.slopes, 50, 40)
        shade = ease(self.from_paths, 0, 3.5) * self.woods * (1 - 0.6 * self._glades())
        coats = (
            (TURF, is_soil * (self.heights > 44)),
            (LITTER, shade * is_soil),
            (CANOPY, (self.outside > 45) * (self.woods > 0.5)),
            (STUBBLE, ease(self.from_paddies, 0.5, -1.5)),
            (
                STUBBLE,
                self.is_lowland
                * (np.sin(self.grid.x // 22 * 1.7 + self.grid.y // 16 * 2.9) > -0.2)
                * (self.grid.y % 16 > 2),
            ),
            (DIRT, ease(self.grid.from_discs(_YARDS) + self.grid.noise(11, 6), 2, -2) * is_soil),
            (DIRT, (0.7 - self.from_footpaths / 2.6).clip(0, 1) * (self.heights > plan.WATER + 0.5)),
            (RAKED, ease(self.from_court + 1.5 * self.grid.noise(17, 9), -1.5, -3.5)),
            (LITTER, ease(self.grid.from_discs(plan.COURT_MAPLES), 4.5, 0.5)),
        )
        for tile, share in coats:
            is_laid = share > (0.2 if tile == DIRT else 0.3)
            pixels[is_laid, 0], pixels[is_laid, 1] = tile, np.round((1 - share[is_laid]) * 15) * 17
        for x, y, _ in (plan.ADIT, np.subtract(plan.CAVE_EXIT, (0, plan.CELL, 0))):
            pixels[round(y / plan.CELL), round(x / plan.CELL) - 1 : round(x / plan.CELL) + 1, 3] = 0
        return pixels

    def objects(self) -> Pixels:
        random, kinds = np.random.default_rng(7), np.zeros(self.heights.shape, np.uint8)
        for kind, chance in self._undergrowth().items():
            kinds[random.random(kinds.shape) < chance] = kind
        is_rooted = _spaced(random, kinds.shape, 3) | (_spaced(random, kinds.shape, 4) & (self.outside < 25))
        is_rooted &= (random.random(kinds.shape) < self.woods - 0.65 * self._glades()) & (
            self.from_built > 2.2
        )
        trees, headroom = self._species(random), self.headroom
        trees[(trees == CEDAR) & (headroom < 20)] = YOUNG_CEDAR
        kinds[is_rooted] = np.where(headroom > 8, trees, SHRUB)[is_rooted]
        kinds[self.is_lowland & (random.random(kinds.shape) < 0.003)] = GOLD_MAPLE
        kinds[self.grid.from_discs(_FELLED) < 0] = 0
        pixels = np.dstack([kinds, 0 * kinds, 0 * kinds])
        is_plot = _spaced(random, kinds.shape, 8) & (self.grid.from_point(plan.TOWN) < 70) & (self.slopes < 6)
        pixels[is_plot, 0], pixels[is_plot, 1] = HOUSE, random.choice((6, 70, 134), is_plot.sum())
        return pixels

    def _glades(self) -> Vector:
        return np.maximum(
            ease(self.grid.noise(12, 36), 0.35, 0.7) * (self.outside < 0), ease(self.headroom, 10, 5)
        )

    def _species(self, random: np.random.Generator) -> Pixels:
        """Cedars are planted in stands; maples take the edges, the shores and the rocks."""
        grid, luck = self.grid, random.normal(0, 0.25, self.heights.shape)
        edges = (
            0.55 * ease(self.from_built, 9, 3) + ease(self.from_lake, 30, 8) + 0.6 * ease(self.woods, 1, 0.6)
        )
        is_broad = grid.noise(13, 95) + 0.5 * grid.noise(14, 28) + edges + luck > 0.42
        maples = np.where(grid.noise(15, 40) + 2 * luck[::-1] > 0.1, RED_MAPLE, GOLD_MAPLE)
        return np.where(is_broad, maples, np.where(luck[:, ::-1] > 0.2, YOUNG_CEDAR, CEDAR)).astype(np.uint8)

    def _headroom(self) -> Vector:
        """How tall a tree may be before it spoils a view."""
        room = np.full(self.heights.shape, np.inf)
        sunbeams: list[tuple[Point, Point, float]] = [
            (spot, np.add(spot, np.multiply(pointing(*plan.SUN), 200)), 0) for spot in _SUNNY
        ]
        for eye, sight, width in (*_VIEWS, *sunbeams):
            way, east, north = np.subtract(sight, eye), self.grid.x - eye[0], self.grid.y - eye[1]
            length = np.hypot(*way[:2])
            along, aside = (
                (east * way[0] + north * way[1]) / length**2,
                (east * way[1] - north * way[0]) / length,
            )
            is_between = (along > 0) & (along < 1) & (abs(aside) < 7 + width * along)
            room = np.where(is_between, np.minimum(room, eye[2] + way[2] * along - self.heights), room)
        return room

    def _undergrowth(self) -> dict[int, Vector]:
        """The chance of each in a cell. The later take the place of the earlier."""
        is_dry, is_near = self.heights > plan.WATER + 0.15, self.outside < 22
        is_wild = is_near & is_dry & (self.from_built > 1.3) & (self.from_paddies > 0) & (self.slopes < 40)
        shade = self.woods * (1 - self._glades()) * ease(self.from_paths, 2, 6)
        is_inner = (self.from_paddies < -1) & (abs(self.rings % 1 - 0.42) < 0.27)
        drifts = ease(self.grid.noise(16, 18), 0.1, 0.7) + ease(self.from_lake, 7, 2)
        is_clear = is_near & (self.from_built > 3.5) & (self.from_paddies > 3)
        return {
            MEADOW: is_wild * self.is_even * (1 - 0.85 * shade),
            RICE: 1.0 * is_inner * self.is_ripe,
            VERGE: 0.9 * (self.from_paddies < 1) * (abs(self.rings % 1 - 0.44) > 0.3) * (self.from_built > 1),
            FERNS: is_wild * self.is_even * shade * 0.6,
            SUSUKI: is_wild * (1 - shade) * (0.01 + 0.2 * drifts) * (self.grid.from_point(plan.FARM) > 27),
            SHRUB: is_wild
            * (self.from_built > 1.8)
            * (0.045 * self.woods + 0.6 * (abs(self.outside - 1) < 2.5)),
            BOULDER: is_clear * (0.005 * self.woods + 0.035 * (abs(self.from_lake) < 2)) * (self.slopes < 35),
            CRAG: is_clear * 0.09 * (self.slopes > 47) * (self.grid.from_point(plan.OVERLOOK) > 16),
        }


def _spaced(random: np.random.Generator, shape: tuple[int, ...], every: int) -> NDArray[np.bool_]:
    """One cell in each square of so many, so that there are neither clumps nor gaps."""
    corners = np.mgrid[: shape[0] - every : every, : shape[1] - every : every]
    chosen = np.zeros(shape, np.bool_)
    chosen[tuple(corners + random.integers(every - (every > 4) * 3, size=corners.shape))] = True
    return chosen

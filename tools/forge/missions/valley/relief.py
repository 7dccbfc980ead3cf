"""The shape of the land: the valley's floor, the mountains round it, and what has been dug into it."""

import numpy as np
from scipy import ndimage
from scipy.interpolate import RBFInterpolator

from forge.levels.kit.document import Vector
from forge.levels.kit.site import Site
from forge.levels.tarn.relief import ease
from forge.missions.valley import plan
from forge.missions.valley.erosion import eroded
from forge.missions.valley.grid import Grid
from forge.missions.valley.terraces import ring_of, terrace_heights

NEAR = Grid((0, 0), plan.CELL, 513, 513)
FAR = Grid((-1536, -1536), 16, 257, 257)
PATHS = {
    plan.ROAD: 2.1,
    plan.FAR_ROAD: 1.9,
    plan.SPUR: 1.1,
    plan.APPROACH: 1.5,
    plan.TUNNEL: 1.3,
}  # half widths

_WHOLE = Grid(FAR.corner, 8, 513, 513)
_SPOT_HEIGHTS = (
    *((500, 250, 53), (560, 270, 57), (484, 320, 49), (562, 320, 53), (503, 340, 52), (470, 355, 41)),
    *((500, 385, 34), (450, 395, 30), (500, 440, 26.5), (430, 450, 24), (590, 400, 40), (585, 470, 28)),
    *((440, 520, 19), (500, 520, 20), (585, 540, 21), (450, 560, 16), (350, 580, 15.5), (340, 660, 15.5)),
    *((450, 700, 16), (560, 590, 15.5), (625, 620, 17), (575, 690, 18), (490, 775, 21.5), (545, 780, 23)),
    *((465, 810, 23), (490, 832, 33), (462, 856, 39), (490, 858, 42), (490, 910, 42), (530, 900, 42)),
)


class Relief:
    def __init__(self) -> None:
        whole = _mountains()
        self.outside = NEAR.from_outline(plan.BOUNDS)
        self.from_lake = NEAR.from_discs(plan.LAKE) + NEAR.noise(1, 34) * 5 * ease(
            abs(NEAR.x - plan.BRIDGE_X), 8, 40
        )
        ground = _WHOLE.sample(whole, NEAR.x, NEAR.y, order=3)
        ground += 0.7 * NEAR.noise(2, 26) + 0.12 * NEAR.noise(3, 7)
        ground += 2.5 * ease(self.outside, -2, 5) * ease(self.from_lake, 10, 60) * ease(NEAR.x, 470, 540)
        for shape in (self._with_lake, _with_terraces, _with_paths, _with_yards, _with_ridge, _with_steps):
            ground = shape(ground)
        coarse = whole[::2, ::2]
        self.ground = _toward(
            ground, FAR.sample(coarse, NEAR.x, NEAR.y), ease(NEAR.from_box(*[(0, plan.SIDE)] * 2), -24, -4)
        )
        # The far land runs on under the edge of the near, so that no crack shows between them.
        self.far = coarse - 6 * (FAR.from_box(*[(0, plan.SIDE)] * 2) < 0)

    def height_at(self, x: float, y: float) -> float:
        return float(NEAR.sample(self.ground, [x], [y])[0])

    def on_ground(self, site: Site, x: float, y: float, turn: float = 0) -> Site:
        """The place under a point of the site."""
        there = site.at(x, y, turn=turn)
        return there.at(z=self.height_at(*there.origin[:2]) - there.origin[2])

    def _with_lake(self, ground: Vector) -> Vector:
        deepest = 4.5 - 3.85 * ease(abs(NEAR.x - plan.FORD[0]), 24, 7)
        bed = plan.WATER + np.clip(0.16 * self.from_lake, -deepest, None)
        banks = np.maximum(ground, plan.WATER + 0.7)
        return _toward(banks, bed, ease(self.from_lake, 16, 1))


def _toward(ground: Vector, other: Vector | float, share: Vector) -> Vector:
    return ground + (other - ground) * share


def _mountains() -> Vector:
    grid, spots = (
        _WHOLE,
        np.array([*_SPOT_HEIGHTS, *plan.ROAD, *plan.FAR_ROAD, *plan.APPROACH, *plan.TUNNEL], float),
    )
    is_valley, is_lowland = grid.inside(plan.BOUNDS), grid.inside(plan.LOWLAND)
    floor = np.full(grid.x.shape, plan.WATER + 1.6)
    surface = RBFInterpolator(spots[:, :2], spots[:, 2], smoothing=20)
    floor[is_valley] = surface(np.column_stack([grid.x[is_valley], grid.y[is_valley]]))
    is_valley |= (is_pass := (grid.from_point((600, 115)) < 30))
    floor[is_pass] = 65
    # The hills towards the sun are low, or the whole valley would lie in their shadow.
    is_sunward = (
        ease(grid.x - np.interp(grid.y, (150, 300), (600, 520)), 20, -30)
        * ease(grid.y, 1150, 930)
        * ease(grid.x, -1300, -200)
        * ease(grid.y, -500, -100)
    )
    uplift = (1.45 - 1.17 * is_sunward) * np.exp(0.45 * grid.noise(4, 520) + 0.3 * grid.noise(5, 130))
    return ndimage.gaussian_filter(eroded(floor, is_valley | is_lowland, uplift, grid.cell), 0.9)


def _with_terraces(ground: Vector) -> Vector:
    rings = ring_of(NEAR.x, NEAR.y)
    aside = np.maximum(plan.TERRACES_X[0] - NEAR.x, NEAR.x - plan.TERRACES_X[1])
    northward = ease(NEAR.y - plan.TERRACE_FOCUS[1], 5, 32)
    share = ease(rings, -1.2, -0.1) * ease(rings, plan.TERRACES + 1.2, plan.TERRACES + 0.3) * northward
    sloping = plan.TOP_TERRACE - plan.RISER * (rings - 0.5).clip(0, plan.TERRACES)
    return _toward(
        ground, _toward(terrace_heights(rings), sloping, ease(aside, -3, 1)), share * ease(aside, 14, 0)
    )


def _with_paths(ground: Vector) -> Vector:
    for path, half in PATHS.items():
        distances, heights = NEAR.from_path(path)
        is_dry = (NEAR.y <= plan.BRIDGE_Y[0]) | (NEAR.y >= plan.BRIDGE_Y[1])
        ground = _toward(ground, heights, ease(distances, half + 7, half + 1.2) * is_dry)
    return ground


def _with_yards(ground: Vector) -> Vector:
    for (*middle, z), radius, edge in (
        (plan.WOODYARD, 17, 12),
        (plan.FARM, 24, 6),
        (plan.OVERLOOK, 6.5, 4.5),
    ):
        ground = _toward(ground, z, ease(NEAR.from_point(middle), radius + edge, radius))
    return _toward(ground, plan.COURT, ease(NEAR.from_box(plan.COURT_X, plan.COURT_Y), 5, 0))


def _with_ridge(ground: Vector) -> Vector:
    """A wall of rock across the valley. At each end of the cave it is sheer, and square to the grid."""
    faces = []
    for side, (x, y, z) in ((1, plan.ADIT), (-1, plan.CAVE_EXIT)):
        away = ease(abs(NEAR.x - x), 5, 16)
        within = side * (NEAR.y - y) + away * (3 * NEAR.noise(6, 22) + 1.2 * NEAR.noise(7, 7))
        ground = _toward(ground, z, ease(NEAR.from_point((x, y)), 12, 6))
        faces.append(np.where(within > 0, z + 5.5 * (within / 2).clip(0, 1) + 9 * ease(within, 2, 12), 0))
    crest = np.minimum(*faces) + 1.5 * NEAR.noise(8, 14) * ease(np.minimum(*faces), 27, 32)
    return _toward(ground, np.maximum(ground, crest), ease(NEAR.x, 420, 485))


def _with_steps(ground: Vector) -> Vector:
    ramp = np.interp(NEAR.y, plan.STEPS_Y, plan.STEPS_Z) - 0.25 * ease(
        NEAR.y, plan.STEPS_Y[0], plan.STEPS_Y[0] + 2
    )
    is_beside = (NEAR.y >= plan.STEPS_Y[0]) & (NEAR.y <= plan.STEPS_Y[1])
    return _toward(ground, ramp, ease(abs(NEAR.x - plan.AXIS), 12, 5) * is_beside)

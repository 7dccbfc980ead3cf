"""The gorge, its river and the lake."""

from pathlib import Path

import numpy as np
from PIL import Image

from forge.levels.kit.document import UNITS_PER_METRE, Vector
from forge.levels.kit.site import Site
from forge.levels.tarn.relief import ease
from forge.missions.dam import plan
from forge.missions.valley import cover
from forge.missions.valley.grid import Grid

GRID = Grid((-264.0, -261.0), 3.0, 193, 193)
DEPTH, RELIEF = -10.0, 256.0  # of the heightmap's black, and its white above that
PYLONS = ((112.0, -96.0), (158.0, -140.0), (196.0, -200.0))

_LEVELLED = np.minimum.reduce(
    [
        GRID.from_box((plan.BANK, plan.TERRACE_X[1] + 2), (plan.FENCE - 2, -44)),
        GRID.from_box((plan.BANK, plan.FORECOURT_X[1] + 2), (plan.ROAD_Y[1] - 2, plan.FENCE)),
        GRID.from_box((plan.BANK, plan.ROAD_X[1] + 2), (-200, plan.FENCE)),
    ]
)
_WATER = np.minimum.reduce(
    [
        GRID.from_box((-44, 70), (-56, 110)),
        GRID.from_discs([(-10, -72, 38), (4, -112, 32), (14, -150, 24), (16, -185, 22), (-6, -205, 16)]),
        GRID.from_discs([(-10, 130, 50), (-70, 175, 30)]),
    ]
)
_AWAY = np.minimum(_LEVELLED, _WATER).clip(0)
_TUNNELS = GRID.from_box((plan.DAM_X[0] + 2, plan.DAM_X[1] - 2), (-7, 13))


def _ground() -> Vector:
    steepness = (
        0.9 + 0.9 * ease(abs(GRID.y - 4), 55, 15) + 0.5 * ease(GRID.y, 120, 220)
    )  # the dam stands where the gorge is narrowest
    summits = 150 + 50 * GRID.noise(1, 260) + 250 * ease(GRID.y, 60, 200)
    ridges = sum((0.5 - abs(GRID.noise(size, size))) * size / 3.6 for size in (130, 56, 24, 11))
    land = summits * (1 - np.exp(-_AWAY * steepness / summits)) + ridges * ease(_AWAY, 6, 100) - 0.8
    land += (plan.TERRACE + 1) * ease(_LEVELLED, 0, 3) * (_LEVELLED < _WATER)
    bed = np.where(
        _LEVELLED < -2, GRID.from_box((0, 54), (-58, 0)) < 0, ease(_WATER + 2 * GRID.noise(7, 14), 6, -2)
    )
    bed = np.where((GRID.x < plan.BANK + 2.5) & (_LEVELLED < 9), 1, bed)
    land += (plan.BED - land) * bed
    land = np.where(GRID.y > plan.CREST_Y[1], np.maximum(land, plan.LAKE - 9), land)
    return np.where(_TUNNELS < 0, np.minimum(land, plan.CREST - 1.5), land)


GROUND = _ground().clip(max=DEPTH + RELIEF - 1)


def height(x: float, y: float) -> float:
    return float(GRID.sample(GROUND, [x], [y])[0])


def build(site: Site, maps: Path) -> None:
    def picture(name: str, pixels: np.ndarray) -> str:
        Image.fromarray(pixels[::-1]).save(maps / f"dam_{name}.png", optimize=True)
        return f"dam_{name}.png"

    grey = (np.round((GROUND - DEPTH) * 8) / 8 / RELIEF * 65536).astype(np.uint16)  # coarse, for a small file
    tiles, objects = _woods()
    site.entity(
        "misc_terrain",
        (*GRID.corner, DEPTH),
        heightmap=picture("ground", grey),
        cells=picture("cells", tiles),
        objects=picture("objects", objects),
        cell=GRID.cell * UNITS_PER_METRE,
        height=RELIEF * UNITS_PER_METRE,
    )
    flat = picture("water", np.zeros((5, 5), np.uint8))
    for corner, cell in (((-120, -246, plan.RIVER), 54), ((-150, plan.CREST_Y[1], plan.LAKE), 74)):
        site.entity("misc_terrain", corner, water=1, heightmap=flat, cell=cell * UNITS_PER_METRE)


def _woods() -> tuple[np.ndarray, np.ndarray]:
    """The `cells` and the `objects`."""
    random, slopes = np.random.default_rng(5), GRID.slopes(GROUND)
    over_water = GROUND - np.where(GRID.y > plan.CREST_Y[1], plan.LAKE, plan.RIVER)
    is_clear = (
        (_LEVELLED < 2)
        | (_TUNNELS < 5)
        | ((GRID.y < 13) & (plan.CREST_Y[0] - 4 - GRID.y < 0.7 * (38 - GROUND)) & (GROUND < 38))
    )
    is_dry = ~is_clear & (over_water > 1.5) & (_AWAY > 2)
    trees = is_dry * ease(slopes, 64, 50) * (0.1 + 0.26 * ease(_AWAY, 130, 50))
    maples = ease(GRID.noise(21, 40) + 0.7 * ease(_AWAY, 30, 0), 0.3, 0.7)
    tiles, planted = np.zeros((2, *GROUND.shape, 3), np.uint8)
    tiles[is_dry & (slopes < 54), 0] = cover.TURF
    tiles[is_dry & (_AWAY > 100), 0] = cover.CANOPY
    for kind, chance in (
        (cover.SHRUB, 0.5 * is_dry * (_AWAY < 40)),
        (cover.YOUNG_CEDAR, 0.8 * trees * (1 - maples)),
        (cover.CEDAR, 0.2 * trees * (1 - maples) * (_AWAY > 14) * (_AWAY < 60)),
        (cover.GOLD_MAPLE, 0.5 * trees * maples),
        (cover.RED_MAPLE, 0.6 * trees * maples),
        (cover.BOULDER, 0.4 * ~is_clear * (abs(over_water) < 1.5) * (GRID.y < -40)),
    ):
        planted[random.random(GROUND.shape) < chance, 0] = kind
    return tiles[:-1, :-1], planted[:-1, :-1]

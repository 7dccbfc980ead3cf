"""The river and the mountains. Grids are indexed by Y and then X."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from forge.levels.kit.document import UNITS_PER_METRE, Vector
from forge.levels.kit.site import Site, Span
from forge.levels.tarn.relief import ease
from forge.missions.valley.cover import (
    BOULDER,
    CANOPY,
    CEDAR,
    GOLD_MAPLE,
    RED_MAPLE,
    SHRUB,
    TURF,
    YOUNG_CEDAR,
)
from forge.missions.works.plan import LOOKOUT, PLOT_X, PLOT_Y, RAMP_X, ROAD_X, ROAD_Y, TERRACE, WATER

CORNERS, CELL, CORNER = 193, 3.0, (-270.0, -180.0, -10.0)
RELIEF, STEP = 256.0, 1 / 16  # of the heightmap; coarse steps keep its file small
MILL, FOREGROUND = ((-104, -50), (34, 92)), ((-60, 10), (-36, 0))  # nothing grows in these
SUNWARD = ((-46, 30), (-82, -36))  # trees here would put the road in shade
Y, X = np.mgrid[:CORNERS, :CORNERS] * CELL + np.reshape(CORNER[1::-1], (2, 1, 1))


def build(site: Site, maps: Path) -> None:
    def picture(name: str, pixels: np.ndarray) -> str:
        Image.fromarray(pixels[::-1]).save(maps / f"works_{name}.png", optimize=True)
        return f"works_{name}.png"

    ground = _ground()
    grey = (np.round((ground - CORNER[2]) / STEP) * STEP / RELIEF * 65536).astype(np.uint16)
    lengths = {"cell": CELL * UNITS_PER_METRE, "height": RELIEF * UNITS_PER_METRE}
    tiles, objects = _cover(ground)
    pictures = {
        "heightmap": picture("ground", grey),
        "cells": picture("cells", tiles),
        "objects": picture("objects", objects),
    }
    site.entity("misc_terrain", CORNER, None, **pictures, **lengths)
    river: dict[str, str | float] = {
        "heightmap": picture("river", np.zeros((3, 9), np.uint8)),
        "cell": 72 * UNITS_PER_METRE,
    }
    site.entity("misc_terrain", (CORNER[0], -90, WATER), None, water=1, **river)


def _noise(seed: int, size: float) -> Vector:
    smooth = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=X.shape), size / CELL / 4)
    return smooth / smooth.std() / 2


def _outside(x: Span, y: Span) -> Vector:
    return np.hypot(X - X.clip(*x), Y - Y.clip(*y))


def _from_river() -> Vector:
    """Metres from its middle. Either way it ends behind a spur, so that the valley is closed."""
    return np.hypot(Y + 14 + 48 * ease(X, 70, 230) - 46 * ease(-X, 60, 190), np.maximum(abs(X) - 185, 0))


def _from_road() -> Vector:
    return _outside((ROAD_X[0] - 6, ROAD_X[1]), ROAD_Y)


def _ground() -> Vector:
    away = np.minimum.reduce([_outside(PLOT_X, PLOT_Y), _from_road(), np.maximum(_from_river() - 14, 0)])
    ridges = sum(
        (0.5 - np.hypot(_noise(seed, size), 0.05)) * size / 3.4 for seed, size in enumerate((150, 64, 28, 12))
    )
    # The land to the south-east stays low, or the morning sun would not reach the works.
    summits = 60 + 190 * ease(Y - 0.45 * X, -70, 190)
    land = (
        summits * (1 - np.exp(-away * (0.42 + 0.38 * ease(Y - X, -40, 20)) / summits))
        + ridges * ease(away, 0, 95)
        - 1
    )
    land += (TERRACE + 7) * ease(Y, 137, 141) * ease(away, 120, 0)
    land += TERRACE * ease(Y, 60, 100) * ease(Y, 141, 137) * ease(away, 0, 5) * ease(away, 120, 0)
    road = np.interp(X, RAMP_X, (LOOKOUT, 0)) - 1
    cutting = ease(_from_road(), 0.5, 6) * (1.5 + _noise(9, 9)) * ease(Y, -34, -40)
    land += (road + 1 + cutting) * ease(_from_road(), 45, 5) * (Y < -20)
    land = np.where(_from_road() < 1, road, land)
    is_walled = (abs(X - np.mean(PLOT_X)) < np.ptp(PLOT_X) / 2) & (Y > -14)
    channel = np.where(is_walled, Y < 1, ease(_from_river() + 2.5 * _noise(7, 14), 19, 9))
    channel[(ROAD_Y[1] <= Y) & (Y < -14) & (abs(X - np.mean(ROAD_X)) < np.ptp(ROAD_X) / 2 + 3)] = 1  # sheer
    return (land + (WATER - 1.2 + 0.5 * _noise(8, 9) - land) * channel).clip(CORNER[2], None)


def _cover(ground: Vector) -> tuple[np.ndarray, np.ndarray]:
    """The `cells` and the `objects`: autumn woods, which thin out towards the crags."""
    random, slopes = np.random.default_rng(4), np.degrees(np.arctan(np.hypot(*np.gradient(ground, CELL))))
    away = np.minimum(_outside(PLOT_X, PLOT_Y), _from_road())
    is_free = (away > 3.5) & (_outside(*MILL) > 3) & (_outside(*FOREGROUND) > 0)
    is_dry = is_free & (ground > WATER + 1.5) & (slopes < 57)
    woods = is_dry * ease(_noise(20, 70) - ground / 190, -1.0, -0.7) * ease(slopes, 57, 46)
    trees = woods * (0.14 + 0.2 * ease(away, 150, 40)) * (_outside(*SUNWARD) > 0)
    maples = ease(_noise(21, 45) + 0.7 * ease(away, 40, 0), 0.15, 0.6)
    odds = {
        SHRUB: 0.35 * is_dry * (away < 45),
        YOUNG_CEDAR: 0.7 * trees * (1 - maples),
        CEDAR: 0.3 * trees * (1 - maples) * (away > 20) * (away < 55),
        GOLD_MAPLE: 0.7 * trees * maples,
        RED_MAPLE: 0.5 * trees * maples,
        BOULDER: 0.3 * (abs(ground - WATER) < 1.1) * (away < 50) * (abs(Y + 2) > 4),
    }
    tiles, planted = np.zeros((2, *X.shape, 3), np.uint8)
    tiles[(woods > 0.3) & (away > 12), 0] = TURF
    tiles[(slopes < 52) & (away > 115), 0] = CANOPY
    for kind, chance in odds.items():
        planted[random.random(X.shape) < chance, 0] = kind
    return tiles[:-1, :-1], planted[:-1, :-1]

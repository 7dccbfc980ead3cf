"""What is laid on the land and what grows on it, by the numbers in config/terrain.toml."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from forge.levels.kit.document import Vector
from forge.levels.tarn.relief import CAVE_FLOOR, CELL, HAMLET, WATER, Relief, X, Y, distance_to, ease, noise

DIRT, PAVING, CART_TRACK = 2, 3, 13
PINE, BROADLEAF, BUSH, BOULDER, HUT, GRASS = range(1, 7)
SUSUKI = 14
HUTS = ((141, 113.5, 180), (159, 114, 165), (146, 98.5, 0), (158, 98, 15))  # each with its heading

Pixels = NDArray[np.uint8]


def tiles(relief: Relief) -> Pixels:
    laid = np.zeros((*X.shape, 3), np.uint8)
    highest_corners = ndimage.maximum_filter(relief.ground, 2, origin=-1)
    laid[(abs(X - 126) < 8) & (abs(Y - 94) < 6), 0] = DIRT  # a field
    laid[(highest_corners < CAVE_FLOOR + 1.2) & (relief.hillside > relief.ground + 1), 0] = DIRT
    laid[(abs(X - HAMLET[0]) < 6) & (abs(Y - HAMLET[1]) < 6), 0] = PAVING
    return laid[:-1, :-1]


def write_roads(path: Path, roads: Iterable[tuple[Vector, float]]) -> str:
    """A terrain's `mapping`, from each road's points and width. Gives its name."""
    tables = [
        f"[[roads]]\ntile = {CART_TRACK}\nwidth = {width:g}\npoints = [\n"
        + "".join(f"    [{x:.1f}, {y:.1f}],\n" for x, y in points[:, :2])
        + "]\n"
        for points, width in roads
    ]
    path.write_text("\n".join(tables))
    return path.name


def objects(relief: Relief, laid: Pixels) -> Pixels:
    random, slopes, over_water = np.random.default_rng(7), relief.slopes, relief.ground - WATER
    is_free = (relief.from_road > 3.5) & (distance_to(HAMLET) > 15) & ~relief.is_hollowed
    is_dry, woods = is_free & (over_water > 0.9) & (slopes < 33), ease(noise(20, 50), -0.1, 0.4)
    drifts = (
        ease(noise(21, 12), 0.35, 0.6) * ease(relief.from_road, 16, 10) * (over_water > 0.2) * (slopes < 25)
    )
    odds = {
        GRASS: 0.3 * (over_water > 0.7) * (slopes < 25) * ease(relief.from_road, 13, 2),
        BUSH: 0.008 * is_dry * ease(over_water, 14, 2),
        BOULDER: is_free * (0.012 * (abs(over_water) < 0.6) + 0.002 * (slopes < 30) * (over_water > 0)),
        BROADLEAF: 0.004 * is_dry * ease(over_water, 6, 2) * (relief.from_road > 7),
        PINE: is_dry * (0.001 + 0.04 * woods) * ease(over_water, 1, 4) * ease(over_water, 46, 22),
        SUSUKI: 0.55 * (relief.from_road > 2.5) * (distance_to(HAMLET) > 13) * ~relief.is_hollowed * drifts,
    }
    planted = np.zeros((*X.shape, 3), np.uint8)
    for kind, chance in odds.items():
        planted[random.random(X.shape) < chance, 0] = kind
    planted = planted[:-1, :-1] * (laid[..., :1] == 0) * (relief.from_road[:-1, :-1, None] >= 1.9)
    for x, y, heading in HUTS:
        planted[int(y / CELL), int(x / CELL), :2] = HUT, round(heading / 360 * 256)
    return planted


def only(corners: NDArray[np.bool_]) -> Pixels:
    """A `cells` picture that hides every cell but those with one of these corners."""
    is_kept = corners[:-1, :-1] | corners[1:, :-1] | corners[:-1, 1:] | corners[1:, 1:]
    return (is_kept[..., None] * (0, 0, 0, 255)).astype(np.uint8)

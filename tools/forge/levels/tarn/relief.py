"""The shape of the land. Grids are indexed by Y and then X, and places are in metres."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.interpolate import CubicSpline
from scipy.spatial import KDTree

from forge.levels.kit.document import Vector

CORNERS, CELL = 257, 1.25
SIDE = (CORNERS - 1) * CELL
PEAK, WATER = 100.0, 6.0
LAKE = (160.0, 165.0)
CRAGS = 122.0  # metres from its middle
HAMLET, HAMLET_HEIGHT = (150.0, 108.0), 7.6
ROAD = ((92, 70), (108, 96), (130, 106), (150, 106), (178, 110), (205, 128), (216, 152), (222, 170))
CAVE_X, CAVE_Y, CAVE_FLOOR = 222.5, (176.25, 202.0), 8.2
CAVE_CORNERS = np.s_[round(CAVE_Y[0] / CELL) : 174, 166:191]

Y, X = np.mgrid[:CORNERS, :CORNERS] * CELL


def noise(seed: int, size: float) -> Vector:
    """Swells about `size` metres across, mostly between -1 and 1."""
    white = np.random.default_rng(seed).normal(size=(CORNERS, CORNERS))
    smooth = ndimage.gaussian_filter(white, size / CELL / 4, mode="wrap")
    return smooth / smooth.std() / 2


def ease(values: Vector, start: float, end: float) -> Vector:
    share = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def distance_to(place: tuple[float, float]) -> Vector:
    return np.hypot(X - place[0], Y - place[1])


class Relief:
    def __init__(self) -> None:
        line = CubicSpline(range(len(ROAD)), ROAD)(np.linspace(0, len(ROAD) - 1, 800))
        ends = line[line[:, 0] < HAMLET[0] - 7], line[line[:, 0] > HAMLET[0] + 7]
        self.roads = [each[np.linspace(0, len(each) - 1, 8).astype(int)] for each in ends]
        self.from_road = KDTree(line).query(np.dstack([X, Y]))[0]
        hills = _basin()
        graded = np.maximum(ndimage.gaussian_filter(hills, 5), WATER + 1.3)
        hills += (graded - hills) * ease(self.from_road, 8, 2.5)
        hills += _crags()
        hills += (HAMLET_HEIGHT - hills) * ease(distance_to(HAMLET), 27, 15)
        hills += (CAVE_FLOOR - hills) * ease(distance_to((CAVE_X, CAVE_Y[0] - 4)), 20, 8)
        knoll = CAVE_FLOOR + 9 + 1.8 * noise(8, 9) + 0.7 * noise(13, 4)
        self.hillside = hills + np.maximum(knoll - hills, 0) * (
            ease(Y + noise(9, 7), CAVE_Y[0] - 5, CAVE_Y[0] + 3) * ease(distance_to((CAVE_X + 3, 194)), 44, 12)
        )
        # The cave is a gully in the ground. One layer puts the hillside back over it, and another roofs it.
        bend = CAVE_X + 2.5 * np.sin((Y - CAVE_Y[0]) / 6)
        off = np.hypot(X - bend, np.maximum(Y - CAVE_Y[1], 0)) - 2.2 * ease(Y, 190, 200) + 0.5 * noise(10, 5)
        hollow = ease(off, 4.8, 1.8) * (CAVE_Y[0] - 8 < Y)
        self.ground = self.hillside + np.minimum(CAVE_FLOOR + 0.15 * noise(11, 5) - self.hillside, 0) * hollow
        self.is_hollowed = hollow > 0
        vault = CAVE_FLOOR + 4.2 - 0.12 * np.maximum(off, 0) ** 2 + 0.45 * noise(12, 4)
        self.cave_roof = np.where(CAVE_Y[0] + CELL / 2 > Y, self.hillside, np.minimum(vault, self.hillside))

    @property
    def slopes(self) -> Vector:
        return np.degrees(np.arctan(np.hypot(*np.gradient(self.ground, CELL))))

    def is_flooded(self, every: int) -> NDArray[np.bool_]:
        """At every so many corners."""
        return ndimage.minimum_filter(self.ground, every + 1)[::every, ::every] < WATER

    def on_ground(self, x: float, y: float, above: float = 0.0) -> tuple[float, float, float]:
        return x, y, float(ndimage.map_coordinates(self.ground, [[y / CELL], [x / CELL]], order=1)[0]) + above


def _basin() -> Vector:
    out = np.hypot((X - LAKE[0]) / 1.1, Y - LAKE[1]) + 7 * noise(1, 45)
    ridges = sum(
        (0.5 - np.hypot(noise(seed, size), 0.06)) * size / 6 for seed, size in enumerate((90, 42, 19, 9), 2)
    )
    mountains = ease(out, 58, 180) * (30 + 34 * ease(Y, 130, 290)) + ease(out, 55, 150) * ridges
    meadow = (0.7 * noise(6, 24) + 0.1 * noise(7, 6)) * ease(out, 36, 60)
    floor = WATER - 4.5 + 5.5 * ease(out, 18, 48) + 3 * ease(out, 42, 85)
    return floor + mountains + meadow


def _crags() -> Vector:
    """A band of cliff all round the basin, too steep to climb."""
    out = distance_to(LAKE) + 6 * noise(14, 50) + 1.6 * noise(15, 11)
    return (13 + 4 * noise(16, 30)) * ease(out, CRAGS, CRAGS + 5.5)

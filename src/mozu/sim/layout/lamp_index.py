"""A level's lamps as arrays, so that a look or a bullet need not ask each of them."""

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import dot, row, sub
from mozu.level.fittings import Fitting
from mozu.level.level import Level
from mozu.level.lighting import Lamp
from mozu.sim.proximity import boxes_along

_MARGIN = 0.01  # metres, for rounding


class LampIndex:
    """It follows the level's lists, which are replaced whenever a lamp is moved or added."""

    def __init__(self) -> None:
        self._lamps: list[Lamp] | None = None
        self._fittings: list[Fitting] | None = None

    def reaching(self, level: Level, point: Vec) -> list[tuple[Lamp, int | None]]:
        """Those that could light it, each with its entity if it can go out."""
        self._follow(level)
        count = _find_reaching(self._spheres, np.array(point, float), self._found)
        return [(level.lamps[each], self._entities.get(each)) for each in self._found[:count].tolist()]

    def along(self, level: Level, start: Vec, way: Vec, reach: float) -> list[tuple[float, int]]:
        """The distance to each box of a fitting that a line meets, and its entity."""
        self._follow(level)
        return [
            (distance, self._owners[box]) for distance, box in boxes_along(self._boxes, start, way, reach)
        ]

    def _follow(self, level: Level) -> None:
        if level.lamps is self._lamps and level.fittings is self._fittings:
            return
        self._lamps, self._fittings = lamps, fittings = level.lamps, level.fittings
        self._spheres = np.array([(*each.position, each.reach + _MARGIN) for each in lamps]).reshape(-1, 4)
        self._entities = {each.lamp: each.entity for each in fittings}
        self._boxes = np.concatenate([np.empty((0, 2, 3)), *(each.boxes for each in fittings)])
        self._owners = [each.entity for each in fittings for _ in range(len(each.boxes))]
        self._found = np.empty(len(lamps), np.int64)


@kernel(keep_gil=True)
def _find_reaching(spheres: F64, point: F64, found: I64) -> int:
    count = 0
    for lamp in range(len(spheres)):
        offset = sub(row(spheres, lamp), (point[0], point[1], point[2]))
        found[count] = lamp
        count += dot(offset, offset) < spheres[lamp, 3] * spheres[lamp, 3]
    return count

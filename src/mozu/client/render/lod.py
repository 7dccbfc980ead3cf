"""Which level of detail each thing may be drawn with: the coarsest whose error is under a pixel."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, dot, length, row, sub
from mozu.level.simplify import MOST_LEVELS


class LodView(NamedTuple):
    eye: Vec
    pixel: float  # radians
    towards_sun: Vec  # zero where nothing casts a shadow
    shadow_reach: float  # metres from the eye within which shadows are drawn


class StaticLods:
    """The levels of things that never move."""

    def __init__(self) -> None:
        self._rows: list[F64] = []
        self._uses: list[Callable[[int], None]] = []

    def add(self, sphere: F64, errors: F64, use: Callable[[int], None]) -> None:
        """As for `levels_for`; `use` is told each change. Only before the first frame."""
        if errors[1] < np.inf:
            self._rows.append(np.append(sphere, errors))
            self._uses.append(use)

    def choose(self, view: LodView) -> None:
        spheres, errors, in_use = self._table
        levels = levels_for(spheres, errors, view)
        for index in np.flatnonzero(levels != in_use).tolist():
            self._uses[index](int(levels[index]))
        in_use[:] = levels

    @cached_property
    def _table(self) -> tuple[F64, F64, I64]:
        rows = np.array(self._rows).reshape(-1, 4 + MOST_LEVELS)
        return rows[:, :4].copy(), rows[:, 4:], np.zeros(len(rows), np.int64)


def error_row(errors: list[float]) -> F64:
    """(MOST_LEVELS,), from the metres by which each level is off, the finest first."""
    return np.array([*errors, *[np.inf] * (MOST_LEVELS - len(errors))])


def levels_for(spheres: F64, errors: F64, view: LodView) -> I64:
    """spheres: (things, 4), which hold them. errors: (things, MOST_LEVELS) metres, as each is scaled."""
    return (errors[:, 1:] < allowed_errors(spheres, view)[:, None]).sum(axis=1)


def allowed_errors(spheres: F64, view: LodView) -> F64:
    """(things,) metres: a pixel at the nearest that any of the thing, or of its shadow, may be."""
    return _allowed(np.ascontiguousarray(spheres, np.float64), view)


@kernel
def _allowed(spheres: F64, view: LodView) -> F64:
    allowed = np.empty(len(spheres))
    for index in range(len(spheres)):
        offset, radius = sub(row(spheres, index), view.eye), spheres[index, 3]
        shadow = length(along(offset, view.towards_sun, -max(dot(offset, view.towards_sun), 0.0)))
        nearest = shadow if shadow - radius < view.shadow_reach else length(offset)
        allowed[index] = max(nearest - radius, 0.0) * view.pixel
    return allowed

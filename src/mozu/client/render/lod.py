"""Which level of detail each thing may be drawn with: the coarsest whose error is under a pixel."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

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
        """sphere: (4,). errors: an `error_row`, as it is scaled. Only before the first frame."""
        if errors[1] < np.inf:
            self._rows.append(np.append(sphere, errors))
            self._uses.append(use)

    def choose(self, view: LodView) -> None:
        spheres, errors, levels, changed = self._table
        for index in changed[: _choose(spheres, errors, view, levels, changed)].tolist():
            self._uses[index](int(levels[index]))

    @cached_property
    def _table(self) -> tuple[F64, F64, I64, I64]:
        rows = np.array(self._rows).reshape(-1, 4 + MOST_LEVELS)
        return (
            rows[:, :4].copy(),
            rows[:, 4:].copy(),
            np.zeros(len(rows), np.int64),
            np.zeros(len(rows), np.int64),
        )


def error_row(errors: list[float]) -> F64:
    """(MOST_LEVELS,), from the metres by which each level is off, the finest first."""
    return np.array([*errors, *[np.inf] * (MOST_LEVELS - len(errors))])


def allowed_errors(spheres: F64, view: LodView) -> F64:
    """(things,) metres: a pixel at the nearest that any of the thing, or of its shadow, may be."""
    return _allowed(np.ascontiguousarray(spheres, np.float64), view)


@kernel(inline=True)
def allowed_error(centre: Vec, radius: float, view: LodView) -> float:
    offset = sub(centre, view.eye)
    shadow = length(along(offset, view.towards_sun, -max(dot(offset, view.towards_sun), 0.0)))
    nearest = shadow if shadow - radius < view.shadow_reach else length(offset)
    return max(nearest - radius, 0.0) * view.pixel


@kernel(inline=True)
def level_within(errors: Any, allowed: float, level: int) -> int:
    """The coarsest of an `error_row` that is off by less. `level` is a guess."""
    while level > 0 and not errors[level] < allowed:
        level -= 1
    while level + 1 < len(errors) and errors[level + 1] < allowed:
        level += 1
    return level


@kernel
def _allowed(spheres: F64, view: LodView) -> F64:
    allowed = np.empty(len(spheres))
    for index in range(len(spheres)):
        allowed[index] = allowed_error(row(spheres, index), spheres[index, 3], view)
    return allowed


@kernel(keep_gil=True)
def _choose(spheres: F64, errors: F64, view: LodView, levels: I64, changed: I64) -> int:
    """Lists and counts those whose levels it changes."""
    count = 0
    for index in range(len(spheres)):
        allowed = allowed_error(row(spheres, index), spheres[index, 3], view)
        level = level_within(errors[index], allowed, levels[index])
        changed[count], count, levels[index] = index, count + (level != levels[index]), level
    return count

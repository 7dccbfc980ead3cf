"""Folds in cloth, drawn stroke by stroke on a sleeve or a leg that has been cut open and laid flat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import map_coordinates

from forge.people.fields import Field, Loft
from mozu.core.arrays import F32

_CELL_METRES = 0.0012
_HIGHEST_METRES = 0.011


@dataclass(frozen=True, slots=True)
class Gather:
    """A family of folds. Lengths are in metres."""

    span: tuple[float, float]  # along the tube
    count: int
    height: float
    slant_deg: float = 20.0  # 0 runs round the tube, 90 along it
    bearings: tuple[float, float] = (0.0, 1.0)  # round the tube, as Loft.bearing
    reach: float = 0.06  # from a fold's middle to its ends
    crossed: bool = True  # slanting both ways, into the zigzags of cloth that is pushed together


def folded(tube: Loft, girth: float, gathers: Sequence[Gather], seed: int) -> Field:
    random = np.random.default_rng(seed)
    columns = round(girth / _CELL_METRES)
    heights = np.zeros((round((tube.top - tube.bottom) / _CELL_METRES), columns), np.float32)
    for gather in gathers:
        for along in np.linspace(*gather.span, gather.count):
            _draw_fold(heights, gather, along - tube.bottom, random)
    heights = _HIGHEST_METRES * np.tanh((heights - heights.mean()) / _HIGHEST_METRES)

    def height(p: F32) -> F32:
        cells = [(p[2] - tube.bottom) / _CELL_METRES, tube.bearing(p) * columns]
        return map_coordinates(heights, cells, order=1, mode="grid-wrap")

    return tube.field.raised(height)


def _draw_fold(heights: F32, gather: Gather, middle: float, random: np.random.Generator) -> None:
    """A curved ridge that tapers to its ends, with a trough tucked under one side."""
    reach, height = gather.reach * random.uniform(0.7, 1.3), gather.height * random.uniform(0.6, 1.2)
    slant = np.radians(gather.slant_deg + random.normal(0, 9))
    slant *= random.choice([-1, 1]) if gather.crossed else 1
    rows = np.flatnonzero(np.abs(np.arange(len(heights)) * _CELL_METRES - middle) < reach)
    girth = heights.shape[1] * _CELL_METRES
    turns = np.linspace(0, 1, heights.shape[1], endpoint=False) - random.uniform(*gather.bearings)
    u, v = ((turns + 0.5) % 1 - 0.5) * girth, rows[:, None] * _CELL_METRES - middle
    along = (u * np.cos(slant) + v * np.sin(slant)) / reach
    taper = np.maximum(1 - along**2, 0) ** 2
    bend = reach * (random.normal(0, 0.14) * along**2 + random.normal(0, 0.08) * along**3)
    across = (v * np.cos(slant) - u * np.sin(slant) + bend) / ((0.0015 + 1.25 * height) * (0.5 + 0.6 * taper))
    ridge = np.exp(-(np.where(across > 0, 0.6 * across, across) ** 2))
    heights[rows] += height * taper * (ridge - 0.55 * np.exp(-((across + 1.5) ** 2)))

"""Where a level's water is. Wading, swimming and splashes all ask `water_levels`."""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.level.level import Level
from mozu.level.volumes import tops_over

_SOUNDING = 0.2  # metres between the places at which a line is tried
_SHORT_OF_THE_BED = 0.005  # metres


def has_water(level: Level) -> bool:
    return len(level.brush_surfaces.liquids) + len(level.landscape.waters) > 0


def water_levels(level: Level, points: F64) -> F64:
    """(points,): the height of the surface above each point that is in water, and -inf for any other."""
    levels = tops_over(level.brush_surfaces.brushes, level.brush_surfaces.liquids, points)
    return np.maximum(levels, level.landscape.water_levels(points)) if level.landscape.waters else levels


def water_crossing(level: Level, start: Vec, end: Vec) -> Vec | None:
    """Where a line first passes through a surface, either way."""
    length = math.dist(start, end)
    if not has_water(level) or length <= _SHORT_OF_THE_BED or start[2] == end[2]:
        return None
    if not level.landscape.waters and not _passes_a_liquid(level, start, end):
        return None
    way = np.subtract(end, start) / length
    along = np.linspace(0.0, length - _SHORT_OF_THE_BED, math.ceil(length / _SOUNDING) + 1)
    points = start + along[:, None] * way
    levels = water_levels(level, points)
    for step in np.flatnonzero(np.diff(np.isfinite(levels))).tolist():
        surface, heights = levels[step : step + 2].max(), points[step : step + 2, 2]
        if heights.min() <= surface <= heights.max():  # or it went through the water's side
            x, y, z = (start + way * (surface - start[2]) / way[2]).tolist()
            return x, y, z
    return None


def _passes_a_liquid(level: Level, start: Vec, end: Vec) -> bool:
    """Whether the box round the line meets that round any."""
    boxes, ends = (
        level.brush_surfaces.brushes.boxes.take(level.brush_surfaces.liquids, axis=0),
        np.sort((start, end), 0),
    )
    return bool(((boxes[:, 0] <= ends[1]) & (boxes[:, 1] >= ends[0])).all(axis=1).any())

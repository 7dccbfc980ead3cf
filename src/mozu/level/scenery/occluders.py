"""The faces of a level that are large enough to hide things behind them."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64
from mozu.level.level import Level
from mozu.level.polygons import Polygons

_LEAST_AREA = 0.9  # m² of the whole face


class Occluders(NamedTuple):
    """Convex polygons, exactly where faces are drawn."""

    points: F64  # (points, 3)
    spans: I64  # (polygons, 2): each one's first point, and the one after its last
    planes: F64  # (polygons, 4): the normal, and its distance from the origin


def occluders_of(level: Level, polygons: Polygons) -> Occluders:
    """Of the drawn pieces of faces, those that are opaque and never move."""
    work = level.brush_surfaces
    areas = np.bincount(work.polygons.faces, work.polygons.areas(), len(work.face_surfaces))
    is_opaque = np.array([surface.is_opaque for surface in work.surfaces], np.bool_)
    parts = np.array([entity.part for entity in level.entities])[work.brush_entities]
    chosen = np.flatnonzero(
        is_opaque[work.face_surfaces[polygons.faces]]
        & (parts[work.brushes.owners[polygons.faces]] == 0)
        & (areas[polygons.faces] >= _LEAST_AREA)
    )
    spans = np.column_stack([polygons.starts[chosen], polygons.starts[chosen + 1]]).astype(np.int64)
    return Occluders(
        polygons.points, spans, np.ascontiguousarray(work.brushes.planes[polygons.faces[chosen]])
    )

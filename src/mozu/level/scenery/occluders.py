"""The faces of a level that are large enough to hide things behind them."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64
from mozu.level.level import Level

_LEAST_AREA = 0.9  # m²


class Occluders(NamedTuple):
    """Convex polygons, whole, as their brushes have them."""

    points: F64  # (points, 3)
    spans: I64  # (polygons, 2): each one's first point, and the one after its last
    planes: F64  # (polygons, 4): the normal, and its distance from the origin


def occluders_of(level: Level, drawn_faces: I64) -> Occluders:
    """Only what is opaque and never moves."""
    work, polygons = level.brushwork, level.brushwork.polygons
    is_opaque = np.array([surface.is_opaque for surface in work.surfaces], np.bool_)
    parts = np.array([entity.part for entity in level.entities])[work.brush_entities]
    chosen = np.flatnonzero(
        np.isin(polygons.faces, drawn_faces)
        & is_opaque[work.face_surfaces[polygons.faces]]
        & (parts[work.brushes.owners[polygons.faces]] == 0)
        & (polygons.areas() >= _LEAST_AREA)
    )
    spans = np.column_stack([polygons.starts[chosen], polygons.starts[chosen + 1]]).astype(np.int64)
    return Occluders(
        polygons.points, spans, np.ascontiguousarray(work.brushes.planes[polygons.faces[chosen]])
    )

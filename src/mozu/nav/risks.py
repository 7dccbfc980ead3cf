"""Floors that hurt, throw or teleport whoever steps on them. They stay open, but at a heavy toll."""

import numpy as np

from mozu.core.arrays import F64
from mozu.level.level import Level
from mozu.nav.mesh import CELL, Mesh, Walker
from mozu.nav.spans import Columns

_RISKY = ("trigger_hurt", "trigger_push", "trigger_teleport")
_BERTH = 0.25  # metres, beyond the walker's radius
_TOLL = 40.0


def risky_boxes(level: Level, walker: Walker) -> F64:
    """(boxes, 2, 3): where a walker's feet must not be."""
    boxes = [entity.bounds for entity in level.entities if entity.bounds and entity.classname in _RISKY]
    wide = walker.radius + _BERTH
    return np.reshape(boxes, (-1, 2, 3)) + np.array([(-wide, -wide, -walker.height), (wide, wide, 0.0)])


def mark_risks(columns: Columns, boxes: F64, low: F64) -> None:
    """`low` is the tile's corner."""
    middles = (np.arange(len(columns.counts)) - 0.5) * CELL
    for least, most in boxes:
        x, y = (slice(*np.searchsorted(middles + low[axis], (least[axis], most[axis]))) for axis in (0, 1))
        floors = columns.floors[x, y]
        floors["is_risky"] |= (least[2] < floors["z"]) & (floors["z"] < most[2])


def charge_tolls(mesh: Mesh) -> None:
    is_risky, links = mesh.polygons["is_risky"], mesh.links
    links["toll"][is_risky[links["target"]] & ~is_risky[links["source"]]] += _TOLL

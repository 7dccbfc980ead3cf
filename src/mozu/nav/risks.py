"""Floors that hurt, throw or teleport whoever steps on them. They stay open, but at a heavy toll."""

import numpy as np

from mozu.core.arrays import F64
from mozu.core.jit.kernel import kernel
from mozu.level.level import Level
from mozu.nav.columns import Columns
from mozu.nav.mesh import CELL, Agent, NavMesh

_RISKY = ("trigger_hurt", "trigger_push", "trigger_teleport")
_BERTH = 0.25  # metres, beyond the walker's radius
_TOLL = 40.0


def risky_boxes(level: Level, agent: Agent) -> F64:
    """(boxes, 2, 3): where a walker's feet must not be."""
    boxes = [entity.bounds for entity in level.entities if entity.bounds and entity.classname in _RISKY]
    wide = agent.radius + _BERTH
    return np.reshape(boxes, (-1, 2, 3)) + np.array([(-wide, -wide, -agent.height), (wide, wide, 0.0)])


@kernel
def mark_risks(columns: Columns, boxes: F64, low: F64) -> None:
    """`low` is the tile's corner."""
    side = len(columns.counts)
    for box in boxes:
        for i in range(side):
            for j in range(side if box[0, 0] <= (i - 0.5) * CELL + low[0] < box[1, 0] else 0):
                if box[0, 1] <= (j - 0.5) * CELL + low[1] < box[1, 1]:
                    for storey in range(columns.counts[i, j]):
                        floor = columns.floors[storey, i, j]
                        floor["is_risky"] |= box[0, 2] < floor["z"] < box[1, 2]


def charge_tolls(mesh: NavMesh) -> None:
    is_risky, links = mesh.polygons["is_risky"], mesh.links
    links["toll"][is_risky[links["target"]] & ~is_risky[links["source"]]] += _TOLL

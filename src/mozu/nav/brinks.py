"""Places along the rim of a navmesh, from which a drop, a climb or a leap is worth trying."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import CELL, SAME_STOREY, Links, NavMesh, Polygons
from mozu.nav.nearest_polygon import height_on, holds

SPACING = 1.5  # metres between them
_SURELY_LEVEL = SAME_STOREY - 1e-3


class Rim(NamedTuple):
    """Middles of cells along the sides of polygons that are not wholly surrounded."""

    sources: I64
    points: F64  # (points, 3)
    outward: F64


def rim_points(mesh: NavMesh, only_brinks: bool = False) -> Rim:
    """`only_brinks` leaves out those from which one can walk straight on, to a linked polygon."""
    sizes = mesh.polygons["high"] - mesh.polygons["low"]
    room = 2 * int(np.ceil(sizes / SPACING).sum())
    rim = Rim(np.empty(room, np.int64), np.empty((room, 3)), np.empty((room, 3)))
    count = _list_points(mesh.polygons, mesh.links, mesh.first_links, only_brinks, rim)
    return Rim(rim.sources[:count], rim.points[:count], rim.outward[:count])


@kernel(inline=True)
def _has_rim(polygons: Polygons, number: int, links: Links) -> bool:
    source, bare = polygons[number], 0.0
    for axis in range(2):
        bare += 2 * (source.high[axis] - source.low[axis])
        for link in links:
            target = polygons[link.target]
            bare -= min(source.high[axis], target.high[axis]) - max(source.low[axis], target.low[axis])
    return bare > 0.0


@kernel(inline=True)
def _leads_to(polygons: Polygons, links: Links, point: Vec) -> bool:
    x, y, z = point
    for link in links:
        target = polygons[link.target]
        if holds(target, x, y) and abs(height_on(target, x, y) - z) < _SURELY_LEVEL:
            return True
    return False


@kernel
def _list_points(polygons: Polygons, links: Links, first_links: I32, only_brinks: bool, rim: Rim) -> int:
    count = 0
    for number, polygon in enumerate(polygons):
        own = links[first_links[number] : first_links[number + 1]]
        if not _has_rim(polygons, number, own):
            continue
        for out_x, out_y in ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)):
            first_x = polygon.high[0] - CELL / 2 if out_x > 0.0 else polygon.low[0] + CELL / 2
            first_y = polygon.high[1] - CELL / 2 if out_y > 0.0 else polygon.low[1] + CELL / 2
            length = polygon.high[1] - polygon.low[1] if out_x else polygon.high[0] - polygon.low[0]
            points = math.ceil(length / SPACING)
            for nth in range(points):
                along = math.floor((nth + 0.5) / points * (length / CELL)) * CELL
                x, y = first_x + abs(out_y) * along, first_y + abs(out_x) * along
                rise = (x - polygon.low[0]) * polygon.slope[0] + (y - polygon.low[1]) * polygon.slope[1]
                z = polygon.z + rise
                if not (only_brinks and _leads_to(polygons, own, (x + out_x * CELL, y + out_y * CELL, z))):
                    rim.sources[count], rim.points[count], rim.outward[count] = (
                        number,
                        (x, y, z),
                        (out_x, out_y, 0.0),
                    )
                    count += 1
    return count

"""Scraps of mesh in sharp corners and clutter, cut off from the floor beside them.

Whoever stood in one would find no way out of it, so they are shut, and he counts as being on that floor.
"""

import numpy as np

from mozu.core.arrays import I64
from mozu.geometry.overlaps import slots_in_boxes
from mozu.nav.mesh import SAME_STOREY, NavMesh, outlines

_SCRAP = 0.6  # m²
_BESIDE = (1.0, 1.0, SAME_STOREY)


def find_pockets(mesh: NavMesh) -> I64:
    polygons = mesh.polygons
    is_floor = (polygons["high"] - polygons["low"]).prod(axis=1) > _SCRAP
    is_floor |= (polygons["support"] > 0) | (polygons["blockers"][:, 0] > 0)
    sources, targets = mesh.links["source"], mesh.links["target"]
    while (is_joining := is_floor[sources] & ~is_floor[targets]).any():
        is_floor[targets[is_joining]] = True
        sources, targets = sources[~is_floor[targets]], targets[~is_floor[targets]]
    scraps = np.flatnonzero(~is_floor)
    corners = outlines(polygons[scraps])
    asked, slots = slots_in_boxes(mesh.bvh, corners.min(axis=1) - _BESIDE, corners.max(axis=1) + _BESIDE)
    return scraps[np.unique(asked[is_floor[mesh.bvh.triangles[slots]]])]

"""The third stage: a link each way between every two polygons that abut."""

import numpy as np

from mozu.core.arrays import F64, I32, I64, Bools
from mozu.geometry.overlaps import slots_in_boxes
from mozu.nav.mesh import CELL, LINK, SAME_STOREY, Links, Mesh, heights_at, outlines


def polygons_over(mesh: Mesh, points: F64, lows: F64, highs: F64) -> tuple[I32, I32, F64]:
    """Each point's index, a polygon that passes over it (x, y) between its two heights, and that height."""
    asked, slots = slots_in_boxes(
        mesh.index, np.column_stack([points, lows]), np.column_stack([points, highs])
    )
    found = mesh.index.triangles[slots]
    heights = heights_at(mesh.polygons[found], points[asked])
    is_between = (lows[asked] <= heights) & (heights <= highs[asked])
    return asked[is_between], found[is_between], heights[is_between]


def find_portals(mesh: Mesh) -> Links:
    sources, targets, low, high = _abutting(mesh)
    source, target = mesh.polygons[sources], mesh.polygons[targets]
    onward = np.where(low == high, np.where(source["high"] == low, 1.0, -1.0), 0.0)
    leftward = onward[:, ::-1] * (-1.0, 1.0)
    half = (high - low).sum(axis=1, keepdims=True) / 2
    links = np.zeros(len(sources), LINK)
    links["source"], links["target"], links["is_open"] = sources, targets, True
    for side, (name, outward) in enumerate((("a", leftward), ("b", -leftward))):
        end = (low + high) / 2 + outward * half
        beyond, ahead = end + outward * CELL / 2, onward * CELL / 2
        goes_on_before, goes_on_after = (
            _is_floor(mesh, beyond - ahead, sources),
            _is_floor(mesh, beyond + ahead, targets),
        )
        # Only the middles of cells are known to be clear, so a corner is turned at the middle of one.
        is_loose = goes_on_before & goes_on_after
        end -= outward * CELL / 2 * ~is_loose[:, None]
        end += ahead * (goes_on_after * 1.0 - goes_on_before)[:, None]
        links[name] = np.column_stack([end, np.maximum(heights_at(source, end), heights_at(target, end))])
        links["is_loose"][:, side] = is_loose
    return links


def _abutting(mesh: Mesh) -> tuple[I64, I64, F64, F64]:
    """Pairs of polygons, each way round, with the two ends of the edge that they share."""
    corners, rise = outlines(mesh.polygons), (0.0, 0.0, SAME_STOREY)
    sources, slots = slots_in_boxes(mesh.index, corners.min(axis=1) - rise, corners.max(axis=1) + rise)
    targets = mesh.index.triangles[slots]
    source, target = mesh.polygons[sources], mesh.polygons[targets]
    low, high = np.maximum(source["low"], target["low"]), np.minimum(source["high"], target["high"])
    is_shared = (low == high).sum(axis=1) == 1
    for end in (low, high):
        is_shared &= np.abs(heights_at(source, end) - heights_at(target, end)) < SAME_STOREY
    return sources[is_shared], targets[is_shared], low[is_shared], high[is_shared]


def _is_floor(mesh: Mesh, points: F64, beside: I64) -> Bools:
    """Whether the mesh goes on at each point, from a polygon beside it, and is open whenever that is."""
    heights = heights_at(mesh.polygons[beside], points)
    asked, found, _ = polygons_over(mesh, points, heights - SAME_STOREY, heights + SAME_STOREY)
    there, here = mesh.polygons[found], mesh.polygons[beside[asked]]
    is_as_open = (there["support"] == 0) | (there["support"] == here["support"])
    is_as_open &= ((there["blockers"] == 0) | (there["blockers"] == here["blockers"])).all(axis=1)
    return np.bincount(asked[is_as_open], minlength=len(points)) > 0

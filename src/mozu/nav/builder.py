"""Builds a navmesh, stage by stage.

Floors that hurt, throw or teleport stay open, but at a heavy toll. Scraps of mesh in sharp corners and
clutter are shut: whoever stood in one would find no way out, so he counts as being on the floor beside it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.geometry.traversal import slots_in_boxes
from mozu.nav.heightfield import Columns, Solids, find_floors
from mozu.nav.ledges import find_ledges
from mozu.nav.links import charge_tolls, find_portals, firsts_of
from mozu.nav.mesh import (
    CELL,
    POLYGON,
    SAME_STOREY,
    SOLID,
    Agent,
    NavMesh,
    Polygons,
    bounds_of,
    joined,
    outlines,
    unlinked,
    with_links,
)
from mozu.nav.rectangles import gather_rectangles
from mozu.nav.tiles import Tile

_SCRAP = 0.6  # m²
_BESIDE = (1.0, 1.0, SAME_STOREY)
_ASIDE = (0.0013, 0.0031, 0.0)  # a ray that met the very edge of a brush could take its top for its underside


class Scene(NamedTuple):
    bvh: BVH  # with every part where it was built
    parts: I32  # of each triangle
    is_brush: Bools  # of each triangle: it is a face of a closed solid
    risks: F64  # (boxes, 2, 3): where an agent's feet had better not be


def survey_scene(scene: Scene, tiles: list[Tile], agent: Agent) -> NavMesh:
    """With its drops, climbs and tolls."""
    bvh, parts, is_brush, risks = scene
    # A model's triangles are floors from either side: a stranger's mesh may be wound inside out.
    solids = Solids(bvh.corners, parts[bvh.triangles], ~is_brush[bvh.triangles])

    def survey(tile: Tile) -> Columns:
        columns = find_floors(solids, tile.slots, tile.low, tile.cells, agent)
        mark_risks(columns, risks, tile.low)
        return columns

    polygons = polygons_of(tiles, survey)
    mesh = walkable_mesh(polygons.compress(~_is_buried(polygons, bvh, is_brush, agent)))
    mesh.polygons["is_open"][find_pockets(mesh)] = False
    mesh.links["is_open"] = mesh.polygons["is_open"][mesh.links["target"]]
    mesh = with_links(mesh, find_ledges(mesh, bvh, parts, agent))
    charge_tolls(mesh.polygons, mesh.links)
    return mesh


def polygons_of(tiles: list[Tile], survey: Callable[[Tile], Columns]) -> Polygons:
    """`survey` finds the floors of a tile's `cells` by `cells` columns. Several threads call it at once."""
    found = [np.zeros(0, POLYGON)] * (len(tiles) + 1)

    def gather(start: int, end: int) -> None:
        for number, tile in enumerate(tiles[start:end], start):
            found[number] = polygons = gather_rectangles(survey(tile))
            for corner in ("low", "high"):
                polygons[corner] = tile.low + polygons[corner] * (tile.size / (tile.cells * CELL))

    parallel_for(len(tiles), gather)
    return joined(found)


def walkable_mesh(polygons: Polygons) -> NavMesh:
    """Its only links are portals."""
    mesh = unlinked(polygons)
    links = find_portals(mesh, np.arange(len(polygons)))
    return mesh._replace(links=links, first_links=firsts_of(links["source"], len(polygons)))


def find_pockets(mesh: NavMesh) -> I64:
    polygons = mesh.polygons
    is_floor = (polygons["high"] - polygons["low"]).prod(axis=1) > _SCRAP
    is_floor |= (polygons["support"] > 0) | (polygons["blockers"][:, 0] > 0)
    sources, targets = mesh.links["source"], mesh.links["target"]
    while (is_joining := is_floor[sources] & ~is_floor[targets]).any():
        is_floor[targets[is_joining]] = True
        sources, targets = sources[~is_floor[targets]], targets[~is_floor[targets]]
    scraps = np.flatnonzero(~is_floor)
    lows, highs = bounds_of(polygons.take(scraps))
    asked, slots = slots_in_boxes(mesh.bvh, lows - _BESIDE, highs + _BESIDE)
    return scraps[np.unique(asked[is_floor[mesh.bvh.triangles[slots]]])]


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


def _is_buried(polygons: Polygons, bvh: BVH, is_brush: Bools, agent: Agent) -> Bools:
    """A floor that runs on inside a thick wall has the back of that wall's top above it."""
    fixed = bvh._replace(roots=bvh.roots[:1], placements=bvh.placements[:1])
    middles = outlines(polygons).mean(axis=1) + _ASIDE
    starts, ends = np.add(middles, (0.0, 0.0, agent.height / 2)), np.add(middles, (0.0, 0.0, 1e4))
    above = cast_rays(fixed, starts, ends, SOLID)
    is_buried = (above.triangles >= 0) & (above.normals[:, 2] > 0.0)
    is_buried[is_buried] = is_brush[above.triangles[is_buried]]
    return is_buried

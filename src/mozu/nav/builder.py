"""Builds a level's navmesh, stage by stage, and caches it by the shape of the level.

Floors that hurt, throw or teleport stay open, but at a heavy toll. Scraps of mesh in sharp corners and
clutter are shut: whoever stood in one would find no way out, so he counts as being on the floor beside it.
"""

import hashlib

import numpy as np

from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.geometry.traversal import slots_in_boxes
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.nav.funnel import find_reroutes
from mozu.nav.heightfield import Columns, Solids, find_floors
from mozu.nav.ledges import find_ledges
from mozu.nav.links import charge_tolls, find_portals
from mozu.nav.mesh import (
    CELL,
    POLYGON,
    SAME_STOREY,
    Agent,
    NavMesh,
    Polygons,
    joined,
    outlines,
    unlinked,
    with_links,
)
from mozu.nav.rectangles import gather_rectangles
from mozu.nav.tiles import TILE_CELLS, Tile, gap_to, is_vast, nearest_tiles, tiles_of

_SCRAP = 0.6  # m²
_BESIDE = (1.0, 1.0, SAME_STOREY)

RISKY = ("trigger_hurt", "trigger_push", "trigger_teleport")
_BERTH = 0.25  # metres, beyond the agent's radius

_HAUNT_REACH = 100.0  # metres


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


def risky_boxes(level: Level, agent: Agent) -> F64:
    """(boxes, 2, 3): where an agent's feet must not be."""
    boxes = [entity.bounds for entity in level.entities if entity.bounds and entity.classname in RISKY]
    if level.rules != "mozu":  # all its slime is one entity
        risky = [number for number, each in enumerate(level.entities) if each.classname in RISKY]
        brushes, owners = level.brush_surfaces.brushes, level.brush_surfaces.brush_entities
        boxes = brushes.boxes[np.isin(owners, risky) & brushes.has_volume].tolist()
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


def load_navmesh(level: Level, agent: Agent) -> NavMesh:
    """An edit that moves no wall, such as a new lamp, keeps the cached mesh."""
    bvh, shape = level.collision.bvh, hashlib.sha256(repr(agent).encode())
    for array in (bvh.corners, bvh.kinds, triangle_parts(level), level.collision.brush_of < 0):
        shape.update(array.data)
    shape.update(risky_boxes(level, agent).tobytes())
    shape.update(_haunts(level).tobytes() + bytes([_has_patrols(level)]))
    return cached_on_disk(NavMesh, File(f"/navmesh/{shape.hexdigest()}"), _build, level, agent)


def _build(_key: File, level: Level, agent: Agent) -> NavMesh:
    return build_navmesh(level, agent)


def build_navmesh(level: Level, agent: Agent) -> NavMesh:
    bvh, parts = level.collision.bvh, triangle_parts(level)
    is_brush, risks = level.collision.brush_of >= 0, risky_boxes(level, agent)
    # A model's triangles are floors from either side: a stranger's mesh may be wound inside out.
    solids = Solids(bvh.corners, parts[bvh.triangles], ~is_brush[bvh.triangles])
    tiles = _tiles(level, bvh, risks)
    found = [np.zeros(0, POLYGON)] * (len(tiles) + 1)

    def survey(start: int, end: int) -> None:
        for number in range(start, end):
            found[number] = _survey(tiles[number], solids, risks, agent)

    parallel_for(len(tiles), survey)
    polygons = joined(found)
    mesh = unlinked(polygons.compress(~_is_buried(polygons, bvh, is_brush, agent)))
    mesh = with_links(mesh, find_portals(mesh, np.arange(len(mesh.polygons))))
    find_reroutes(mesh)
    mesh.polygons["is_open"][find_pockets(mesh)] = False
    mesh.links["is_open"] = mesh.polygons["is_open"][mesh.links["target"]]
    mesh = with_links(mesh, find_ledges(mesh, bvh, parts, agent))
    charge_tolls(mesh.polygons, mesh.links)
    return mesh


def _tiles(level: Level, bvh: BVH, risks: F64) -> list[Tile]:
    """A vast level that marks out its action with patrols is surveyed only round that."""
    haunts = _haunts(level)
    is_marked = len(haunts) and _has_patrols(level)

    def is_wanted(low: F64, size: float) -> bool:
        return not is_marked or gap_to(haunts, low, size) < _HAUNT_REACH

    return nearest_tiles(list(tiles_of(bvh, level.bounds, risks, is_wanted)), haunts)


def _has_patrols(level: Level) -> bool:
    return any(each.classname == "path_corner" for each in level.entities)


def _haunts(level: Level) -> F64:
    """(places, 2): where the action is, on a landscape too vast to survey whole. Otherwise none."""
    if not (level.landscape.grounds and is_vast(level.bounds)):
        return np.empty((0, 2))
    actors = (each for each in level.entities if each.classname.startswith(("npc_", "path_", "info_")))
    return np.array([level.start, *(each.position for each in actors)])[:, :2]


def triangle_parts(level: Level) -> I32:
    return np.array([entity.part for entity in level.entities], np.int32)[level.collision.entities]


def _survey(tile: Tile, solids: Solids, risks: F64, agent: Agent) -> Polygons:
    cells = 1 if tile.is_plain else TILE_CELLS
    columns = find_floors(solids, tile.slots, tile.low, cells, agent)
    mark_risks(columns, risks, tile.low)
    polygons = gather_rectangles(columns)
    for corner in ("low", "high"):
        polygons[corner] = tile.low + polygons[corner] * (tile.size / (cells * CELL))
    return polygons


def _is_buried(polygons: Polygons, bvh: BVH, is_brush: Bools, agent: Agent) -> Bools:
    """A floor that runs on inside a thick wall has the back of that wall's top above it."""
    fixed = bvh._replace(roots=bvh.roots[:1], placements=bvh.placements[:1])
    middles = outlines(polygons).mean(axis=1)
    starts, ends = np.add(middles, (0.0, 0.0, agent.height / 2)), np.add(middles, (0.0, 0.0, 1e4))
    above = cast_rays(fixed, starts, ends, int(CollisionMask.CREATURES))
    is_buried = (above.triangles >= 0) & (above.normals[:, 2] > 0.0)
    is_buried[is_buried] = is_brush[above.triangles[is_buried]]
    return is_buried

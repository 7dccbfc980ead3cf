"""From a level to its navmesh, stage by stage, and cached by the shape of the level."""

import hashlib

import numpy as np

from mozu.core.arrays import F64, I32, Bools
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.nav.drops import find_drops
from mozu.nav.heightfield import Solids, find_floors
from mozu.nav.links import find_portals
from mozu.nav.mesh import CELL, POLYGON, Agent, NavMesh, Polygons, joined, outlines, unlinked, with_links
from mozu.nav.pockets import find_pockets
from mozu.nav.rectangles import gather_rectangles
from mozu.nav.risks import charge_tolls, mark_risks, risky_boxes
from mozu.nav.slipping import find_reroutes
from mozu.nav.tiles import TILE_CELLS, Tile, gap_to, is_vast, nearest_tiles, tiles_of

_HAUNT_REACH = 100.0  # metres


def load_navmesh(level: Level, agent: Agent) -> NavMesh:
    """An edit that moves no wall, such as a new lamp, keeps the cached mesh."""
    bvh, shape = level.collision.bvh, hashlib.sha256(repr(agent).encode())
    for array in (bvh.corners, bvh.kinds, _triangle_parts(level), level.collision.brush_of < 0):
        shape.update(array.data)
    shape.update(risky_boxes(level, agent).tobytes())
    shape.update(_haunts(level).tobytes() + bytes([_has_patrols(level)]))
    return cached_on_disk(NavMesh, File(f"/navmesh/{shape.hexdigest()}"), _build, level, agent)


def _build(_key: File, level: Level, agent: Agent) -> NavMesh:
    return build_navmesh(level, agent)


def build_navmesh(level: Level, agent: Agent) -> NavMesh:
    bvh, parts = level.collision.bvh, _triangle_parts(level)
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
    mesh = with_links(mesh, find_portals(mesh))
    find_reroutes(mesh)
    mesh.polygons["is_open"][find_pockets(mesh)] = False
    mesh.links["is_open"] = mesh.polygons["is_open"][mesh.links["target"]]
    mesh = with_links(mesh, find_drops(mesh, bvh, parts, agent))
    charge_tolls(mesh)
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


def _triangle_parts(level: Level) -> I32:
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

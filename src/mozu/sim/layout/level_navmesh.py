"""What of a level its navmesh is built from. The mesh is cached by the shape of that."""

import hashlib
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.geometry.bvh import BVH
from mozu.level.level import Level
from mozu.nav.builder import Scene, survey_scene
from mozu.nav.faces import Basis, Faces, faces_of
from mozu.nav.mesh import Agent, NavMesh
from mozu.nav.patches import patches_of
from mozu.nav.sides import sides_of
from mozu.nav.tiles import Tile, gap_to, is_vast, nearest_tiles, tiles_of

RISKY = ("trigger_hurt", "trigger_push", "trigger_teleport")
_BERTH = 0.25  # metres, beyond the agent's radius
_HAUNT_REACH = 100.0  # metres


class BuiltNavMesh(NamedTuple):
    mesh: NavMesh
    patches: I32
    faces: Faces

    @property
    def basis(self) -> Basis:
        return Basis(self.mesh.polygons, self.patches, self.faces)


def load_navmesh(level: Level, agent: Agent) -> BuiltNavMesh:
    """An edit that moves no wall, such as a new lamp, keeps the cached mesh."""
    bvh, shape = level.collision.bvh, hashlib.sha256(repr(agent).encode())
    for array in (bvh.corners, bvh.kinds, triangle_parts(level), level.collision.brush_of < 0):
        shape.update(array.data)
    shape.update(risky_boxes(level, agent).tobytes())
    shape.update(_haunts(level).tobytes() + bytes([_has_patrols(level)]))
    return cached_on_disk(BuiltNavMesh, File(f"/navmesh/{shape.hexdigest()}"), _build, level, agent)


def _build(_key: File, level: Level, agent: Agent) -> BuiltNavMesh:
    mesh = build_navmesh(level, agent)
    sides = sides_of(mesh)
    patches = patches_of(mesh.polygons, sides)
    return BuiltNavMesh(mesh, patches.numbers, faces_of(mesh.polygons, sides, patches, None))


def build_navmesh(level: Level, agent: Agent) -> NavMesh:
    bvh, risks = level.collision.bvh, risky_boxes(level, agent)
    scene = Scene(bvh, triangle_parts(level), level.collision.brush_of >= 0, risks)
    return survey_scene(scene, _tiles(level, bvh, risks), agent)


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


def risky_boxes(level: Level, agent: Agent) -> F64:
    """(boxes, 2, 3): where an agent's feet must not be."""
    boxes = [entity.bounds for entity in level.entities if entity.bounds and entity.classname in RISKY]
    if level.rules != "mozu":  # all its slime is one entity
        risky = [number for number, each in enumerate(level.entities) if each.classname in RISKY]
        brushes, owners = level.brush_surfaces.brushes, level.brush_surfaces.brush_entities
        boxes = brushes.boxes[np.isin(owners, risky) & brushes.has_volume].tolist()
    wide = agent.radius + _BERTH
    return np.reshape(boxes, (-1, 2, 3)) + np.array([(-wide, -wide, -agent.height), (wide, wide, 0.0)])

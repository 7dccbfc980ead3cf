"""A level's brush faces as meshes, trimmed, tiled and grouped by surface; and the large ones as occluders."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I64
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import moved_mesh
from mozu.geometry.raycast import cast_rays
from mozu.level.level import Level
from mozu.level.polygons import Polygons
from mozu.level.scenery.batches import Batch
from mozu.level.scenery.hidden_faces import visible_pieces
from mozu.level.scenery.t_junctions import triangulated
from mozu.level.scenery.tiling import tiled

_WATERTIGHT_AREA = 2.5  # m²; behind a smaller face there is a wall, not the sky, so a crack shows nothing
_FOCUS_MARGIN = 6.0  # metres round the entities that are lit as finely as can be

_LEAST_AREA = 0.9  # m² of the whole face


@dataclass(slots=True)
class Faces:
    pieces: Polygons  # what is not buried
    tiles: Polygons  # the same, cut to fit the lightmap
    texels: F64  # (tiles,)
    points: F64  # (points, 3)
    triangles: I64
    point_tiles: I64

    @property
    def triangle_tiles(self) -> I64:
        return self.point_tiles[self.triangles[:, 0]]


def faces_of(level: Level) -> Faces:
    work = level.brush_surfaces
    pieces = visible_pieces(work, brush_parts(level))
    places = np.array(
        [
            level.start,
            *(e.position for e in level.entities if "origin" in e.keys and e.classname != "misc_model"),
        ]
    )
    focus = np.array([places.min(axis=0) - _FOCUS_MARGIN, places.max(axis=0) + _FOCUS_MARGIN])
    tiles, texels = tiled(pieces, _coarseness(level), focus)
    whole_areas = np.bincount(work.polygons.faces, work.polygons.areas(), len(work.face_surfaces))
    return Faces(pieces, tiles, texels, *triangulated(tiles, whole_areas[tiles.faces] >= _WATERTIGHT_AREA))


def face_batches(level: Level, faces: Faces, lightmap_uvs: F32) -> list[Batch]:
    work, point_faces = level.brush_surfaces, faces.tiles.faces[faces.point_tiles]
    rows = work.face_uvs[point_faces]
    uvs = (rows[..., :3] * faces.points[:, None]).sum(axis=2) + rows[..., 3]
    # Whole repeats are taken off each tile, so that float32 keeps its texels sharp far from the origin.
    uvs -= np.floor(uvs[np.unique(faces.point_tiles, return_index=True)[1]])[faces.point_tiles]
    positions, normals, flat = (
        column.astype(np.float32)
        for column in (faces.points, work.normals_at(point_faces, faces.points), uvs)
    )
    whole = Batch(
        Mesh("", PbrMaterial(), positions, normals, flat, faces.triangles.astype(np.int32)), lightmap_uvs
    )
    triangle_faces = faces.tiles.faces[faces.triangle_tiles]
    keys = brush_parts(level)[work.brushes.owners[triangle_faces]] << 32 | work.face_surfaces[triangle_faces]
    order = np.argsort(keys, kind="stable")
    distinct, firsts = np.unique(keys[order], return_index=True)
    batches = []
    for key, chosen in zip(distinct.tolist(), np.split(order, firsts[1:]), strict=False):
        batch, surface = whole.of_triangles(chosen), work.surfaces[key & 0xFFFFFFFF]
        batch.mesh.name, batch.mesh.pbr = surface.pbr.name or surface.role, surface.pbr
        batch.part, batch.is_sky, batch.casts_shadow = key >> 32, surface.role == "sky", surface.casts_shadow
        batch.frames, batch.pressed = surface.frames, surface.pressed
        batches.append(batch)
    return batches


def level_as_model(level: Level) -> Model:
    """All that is drawn of a .map, the sky aside, as one plain model."""
    faces = faces_of(level)
    batches = face_batches(level, faces, np.zeros((len(faces.points), 2), np.float32))
    meshes = [batch.mesh for batch in batches if not batch.is_sky]
    models = {file: load_model(file) for file in {prop.model for prop in level.props}}
    for prop in level.props:
        still = (replace(mesh, joints=None, weights=None) for mesh in models[prop.model].meshes)
        meshes += [moved_mesh(mesh, prop.matrix) for mesh in still]
    return Model(meshes, warnings=level.warnings)


def _coarseness(level: Level) -> F64:
    """For each face. The sky needs no light, and the underside of the world next to none."""
    work, whole = level.brush_surfaces, level.brush_surfaces.polygons
    coarseness = np.array([1e7 if s.role == "sky" else 1.0 for s in work.surfaces])[work.face_surfaces]
    middles = np.add.reduceat(whole.points, whole.starts[:-1]) / whole.sizes[:, None] - (0, 0, 0.01)
    looks_down = work.brushes.planes[whole.faces, 2] < -0.9
    below = cast_rays(level.collision.bvh, middles[looks_down], middles[looks_down] - (0, 0, 1e4))
    is_hidden = (below.triangles < 0) | (below.normals[:, 2] < 0)  # over the void, or inside the ground
    coarseness[whole.faces[looks_down][is_hidden]] *= 8
    return coarseness


def brush_parts(level: Level) -> I64:
    return np.array([entity.part for entity in level.entities], np.int64)[level.brush_surfaces.brush_entities]


class Occluders(NamedTuple):
    """Convex polygons, exactly where faces are drawn."""

    points: F64  # (points, 3)
    spans: I64  # (polygons, 2): each one's first point, and the one after its last
    planes: F64  # (polygons, 4): the normal, and its distance from the origin


def occluders_of(level: Level, polygons: Polygons) -> Occluders:
    """Of the drawn pieces of faces, those that are opaque and never move."""
    work = level.brush_surfaces
    areas = np.bincount(work.polygons.faces, work.polygons.areas(), len(work.face_surfaces))
    is_opaque = np.array([surface.is_opaque for surface in work.surfaces], np.bool_)
    parts = np.array([entity.part for entity in level.entities])[work.brush_entities]
    chosen = np.flatnonzero(
        is_opaque[work.face_surfaces[polygons.faces]]
        & (parts[work.brushes.owners[polygons.faces]] == 0)
        & (areas[polygons.faces] >= _LEAST_AREA)
    )
    spans = np.column_stack([polygons.starts[chosen], polygons.starts[chosen + 1]]).astype(np.int64)
    return Occluders(
        polygons.points, spans, np.ascontiguousarray(work.brushes.planes[polygons.faces[chosen]])
    )

"""A level that is a bare model. It has no lightmap, and is lit at its corners."""

from dataclasses import replace

import numpy as np

from mozu.core.content.files import File
from mozu.formats.model import Mesh, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.level.materials import load_materials
from mozu.level.polygons import area_normals
from mozu.level.scenery.batches import Batch, edge_for
from mozu.level.surfaces import STAND_IN_TEXELS_PER_METRE, Facing, Surfaces

_FINEST_EDGE = 0.5  # metres
_ADDED_TRIANGLES = 120_000
_MOST_DRESSED = 200_000  # triangles; a mesh finer than this is a sculpture, not architecture
# For the faces that look most along each axis: what they are, and the axes of their texture.
_PROJECTIONS: tuple[tuple[Facing, list[int]], ...] = (("wall", [1, 2]), ("wall", [0, 2]), ("floor", [0, 1]))


def bare_model_batches(file: File) -> list[Batch]:
    batches = []
    for mesh in load_model(file).meshes if file.suffix != ".map" else ():
        batch = Batch(
            mesh, np.zeros((len(mesh.positions), 4), np.float32), casts_shadow=mesh.pbr.alpha != "blend"
        )
        if len(mesh.triangles):
            batches += _dressed(batch, Surfaces(file, load_materials())) if _is_blank(mesh) else [batch]
    for batch in batches:  # a stranger's mesh may be wound either way
        batch.mesh = replace(
            batch.mesh, pbr=replace(batch.mesh.pbr, two_sided=True), joints=None, weights=None
        )
    longest = edge_for(batches, _FINEST_EDGE, _ADDED_TRIANGLES)
    return [batch.subdivided(longest) for batch in batches]


def _is_blank(mesh: Mesh) -> bool:
    has_no_look = mesh.pbr == PbrMaterial(mesh.pbr.name) and mesh.colors is None
    return has_no_look and len(mesh.triangles) <= _MOST_DRESSED


def _dressed(batch: Batch, surfaces: Surfaces) -> list[Batch]:
    """With stand-ins, as a missing texture gets."""
    mesh, pieces = batch.mesh, []
    axes = np.abs(area_normals(mesh.positions[mesh.triangles].astype(np.float64))).argmax(axis=1)
    for axis in np.unique(axes).tolist():
        facing, across = _PROJECTIONS[axis]
        piece, surface = (
            batch.of_triangles(np.flatnonzero(axes == axis)),
            surfaces.stand_in(mesh.pbr.name, facing),
        )
        piece.mesh.pbr = surface.pbr
        piece.mesh.uvs = (piece.mesh.positions[:, across] * STAND_IN_TEXELS_PER_METRE / surface.size).astype(
            np.float32
        )
        pieces.append(piece)
    return pieces

"""Morph targets, summed on the processor before any skinning, so that both pipelines draw them alike."""

from collections.abc import Mapping

import numpy as np
from panda3d.core import GeomNode

from mozu.client.render.geoms import column_of, vertex_order
from mozu.core.arrays import F32, I32, I64
from mozu.formats.model import Mesh, Morph
from mozu.formats.morphs import dense_shifts

_UNSEEN = 1e-3  # of a weight
Shifts = tuple[I64, F32]  # of a target: the cells of `MorphedMesh.shaped` that it moves, and by how much


class MorphedMesh:
    """What all who show a mesh share."""

    def __init__(self, mesh: Mesh, has_bumps: bool, shifts: list[Shifts]) -> None:
        self.mesh, self._order = mesh, vertex_order(mesh, has_bumps)
        self._rest = np.hstack([mesh.positions, mesh.normals])
        self._shifts = shifts

    def shaped(self, weights: Mapping[str, float]) -> F32:
        """(vertices, 6) positions and normals. A target that is not named is at rest."""
        rows = self._rest.copy()
        for morph, (cells, shifts) in zip(self.mesh.morphs, self._shifts, strict=True):
            if abs(change := weights.get(morph.name, morph.weight) - morph.weight) > _UNSEEN:
                rows.reshape(-1)[cells] += np.float32(change) * shifts
        return rows

    def write(self, node: GeomNode, index: int, rows: F32) -> None:
        """Into a Geom that `mesh_geom` made. Panda3D gives the node a copy of its own the first time."""
        data, rows = node.modify_geom(index).modify_vertex_data(), rows[self._order]
        column_of(data, "vertex")[:] = rows.view(np.uint8)[:, :12]
        column_of(data, "normal")[:] = rows.view(np.uint8)[:, 12:]


def shifts_of(mesh: Mesh, morph: Morph) -> Shifts:
    """Where the target has no normals, they turn as the triangles round them do."""
    shifts, turns = dense_shifts(morph, len(mesh.positions))
    if turns is None:
        is_near = np.zeros(len(shifts), bool)
        is_near[mesh.triangles[shifts[mesh.triangles].any(axis=(1, 2))]] = True
        around = mesh.triangles[is_near[mesh.triangles].any(axis=1)]
        bare = mesh.positions - np.float32(morph.weight) * shifts
        turns = _smooth_normals(bare + shifts, around) - _smooth_normals(bare, around)
    rows = np.hstack([shifts, turns]).reshape(-1)
    return (cells := np.flatnonzero(rows)), rows[cells]


def morph_reach(meshes: list[Mesh]) -> float:
    """Metres that no vertex moves beyond, while weights are from 0 to 1."""
    reach = 0.0
    for mesh in (each for each in meshes if each.morphs):
        moved = np.zeros(len(mesh.positions))
        for morph in mesh.morphs:
            most = max(abs(morph.weight), abs(1 - morph.weight))
            moved[morph.vertices] += most * np.linalg.norm(morph.positions, axis=1)
        reach = max(reach, float(moved.max()))
    return reach


def _smooth_normals(positions: F32, triangles: I32) -> F32:
    a, b, c = positions[triangles.T]
    faces = np.cross(b - a, c - a).repeat(3, axis=0)
    sums = np.column_stack([np.bincount(triangles.ravel(), axis, len(positions)) for axis in faces.T])
    return (sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30)).astype(np.float32)

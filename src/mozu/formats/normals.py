"""Normals for meshes that have none, welding corners into vertices, and tangents for normal maps."""

import math
from dataclasses import replace

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm
from mozu.core.strictmath import cos
from mozu.formats.model import Mesh
from mozu.formats.morphs import reindexed_morphs
from mozu.formats.transforms import unit

FLAT = 0
BY_ANGLE = -1
"""Smoothing groups beside the numbered ones, inside which every edge is smooth."""

_CREASE_COSINE = cos(math.radians(42))
_MAX_NEIGHBOURS = 64  # at one vertex; without a limit, the hub of a huge fan would take hours


def corner_normals(positions: F32, triangles: I32, groups: I32) -> F32:
    """(3 × triangles, 3), given each triangle's smoothing group."""
    normals = np.empty((triangles.size, 3), np.float32)
    faces = np.empty((len(triangles), 4))
    latest, earlier = np.full(len(positions), -1, np.int32), np.empty(triangles.size, np.int32)
    _measure_faces(positions, triangles, faces, latest, earlier)
    _blend_faces(triangles, groups, faces, latest, earlier, normals)
    return normals


def weld(points: I32, attributes: F32) -> tuple[I32, I32]:
    """Joins equal corners. Returns each vertex's first corner, and each corner's vertex."""
    firsts, vertices, earlier = np.empty((3, len(points)), np.int32)
    latest = np.full(points.max(initial=0) + 1, -1, np.int32)
    return firsts[: _weld(points, attributes, latest, earlier, firsts, vertices)], vertices


def with_normals(mesh: Mesh, group: int = BY_ANGLE) -> Mesh:
    """The mesh with unit normals. Those that are zero are worked out from the faces."""
    if mesh.normals.any(1).all():
        return replace(mesh, normals=unit(mesh.normals).astype(np.float32))
    triangles = np.ascontiguousarray(mesh.triangles)
    points, groups = triangles.ravel(), np.full(len(triangles), group, np.int32)
    normals = unless_given(mesh.normals[points], np.ascontiguousarray(mesh.positions), triangles, groups)
    firsts, vertices = weld(points, normals)
    columns = {name: getattr(mesh, name) for name in ("positions", "uvs", "colors", "joints", "weights")}
    kept = {name: column[points[firsts]] for name, column in columns.items() if column is not None}
    morphs = reindexed_morphs(mesh, points[firsts])
    return replace(mesh, normals=normals[firsts], triangles=vertices.reshape(-1, 3), morphs=morphs, **kept)


def unless_given(given: F32, positions: F32, triangles: I32, groups: I32) -> F32:
    """A unit normal for each corner: the given one, or where that is zero, the faces'."""
    lengths = norm(given, keepdims=True)
    known = lengths > 1e-12
    normals = np.empty_like(given) if known.all() else corner_normals(positions, triangles, groups)
    np.divide(given, lengths, out=normals, where=known)
    return normals


@kernel
def _measure_faces(positions: F32, triangles: I32, faces: F64, latest: I32, earlier: I32) -> None:
    """Fills in each face's unit normal and area, and chains the corners that meet at each point."""
    for face in range(len(triangles)):
        a, b, c = triangles[face, 0], triangles[face, 1], triangles[face, 2]
        for axis in range(3):
            i, j = (axis + 1) % 3, (axis + 2) % 3
            faces[face, axis] = (positions[b, i] - positions[a, i]) * (positions[c, j] - positions[a, j])
            faces[face, axis] -= (positions[b, j] - positions[a, j]) * (positions[c, i] - positions[a, i])
            point = triangles[face, axis]
            earlier[3 * face + axis] = latest[point]
            latest[point] = 3 * face + axis
        faces[face, 3] = math.sqrt(faces[face, 0] ** 2 + faces[face, 1] ** 2 + faces[face, 2] ** 2)
        for axis in range(3):
            faces[face, axis] /= faces[face, 3] + 1e-300


@kernel
def _blend_faces(triangles: I32, groups: I32, faces: F64, latest: I32, earlier: I32, normals: F32) -> None:
    """Gives each corner the mean, by area, of the faces at its point that it is smooth with."""
    for corner in range(len(normals)):
        face = corner // 3
        group, own_x, own_y, own_z = groups[face], faces[face, 0], faces[face, 1], faces[face, 2]
        x, y, z = 0.0, 0.0, 0.0
        neighbour = latest[triangles[face, corner % 3]]
        for _ in range(_MAX_NEIGHBOURS):
            if neighbour < 0 or group == FLAT:
                break
            other = neighbour // 3
            cosine = own_x * faces[other, 0] + own_y * faces[other, 1] + own_z * faces[other, 2]
            if groups[other] == group and cosine > (_CREASE_COSINE if group == BY_ANGLE else -0.9):
                x += faces[other, 0] * faces[other, 3]
                y += faces[other, 1] * faces[other, 3]
                z += faces[other, 2] * faces[other, 3]
            neighbour = earlier[neighbour]
        length = math.sqrt(x * x + y * y + z * z)
        if length == 0:
            x, y, z, length = own_x, own_y, own_z if faces[face, 3] > 0 else 1.0, 1.0
        normals[corner, 0], normals[corner, 1], normals[corner, 2] = x / length, y / length, z / length


@kernel
def _weld(points: I32, attributes: F32, latest: I32, earlier: I32, firsts: I32, vertices: I32) -> int:
    """Returns the number of vertices, which are numbered as they first appear."""
    count = 0
    for corner in range(len(points)):
        candidate, found = latest[points[corner]], -1
        for _ in range(_MAX_NEIGHBOURS):
            if candidate < 0 or found >= 0:
                break
            found = candidate
            for column in range(attributes.shape[1]):
                if attributes[firsts[candidate], column] != attributes[corner, column]:
                    found = -1
            candidate = earlier[candidate]
        if found < 0:
            found, firsts[count], earlier[count] = count, corner, latest[points[corner]]
            latest[points[corner]] = count
            count += 1
        vertices[corner] = found
    return count


def tangents_of(positions: F32, normals: F32, uvs: F32, triangles: I32) -> tuple[I64, I32, F32]:
    """Which vertices to use, the triangles over those, and their tangents (vertices, 4).

    A tangent points along +u, and its w is -1 where the texture is mirrored. A vertex on the mirror's
    own line is used twice, once for each side.
    """
    sides = positions[triangles[:, 1:]] - positions[triangles[:, :1]]
    steps = uvs[triangles[:, 1:]] - uvs[triangles[:, :1]]
    is_mirrored = steps[:, 0, 0] * steps[:, 1, 1] < steps[:, 0, 1] * steps[:, 1, 0]
    along_u = (sides[:, 0] * steps[:, 1, 1:] - sides[:, 1] * steps[:, 0, 1:]) * np.where(is_mirrored, -1, 1)[
        :, None
    ]
    keys, corners = np.unique(triangles.astype(np.int64) * 2 + is_mirrored[:, None], return_inverse=True)
    corners, used = corners.reshape(-1), keys // 2
    summed = np.column_stack([np.bincount(corners, np.repeat(axis, 3), len(keys)) for axis in along_u.T])
    summed -= normals[used] * (summed * normals[used]).sum(axis=1, keepdims=True)
    lengths = norm(summed, axis=1, keepdims=True)
    tangents = np.where(lengths > 1e-20, summed / np.maximum(lengths, 1e-20), (1.0, 0.0, 0.0))
    return (
        used,
        corners.reshape(-1, 3).astype(np.int32),
        np.column_stack([tangents, 1 - 2 * (keys % 2)]).astype(np.float32),
    )

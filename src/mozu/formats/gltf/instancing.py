"""EXT_mesh_gpu_instancing: one node that stands for many copies of its mesh."""

from dataclasses import replace

import numpy as np

from mozu.core.arrays import F64
from mozu.core.linalg import determinant, matmul
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.schema import Node
from mozu.formats.model import Mesh
from mozu.formats.transforms import from_y_up, swap_y_and_z, unit

_AT_REST = {"TRANSLATION": (0, 0, 0), "ROTATION": (0, 0, 0, 1), "SCALE": (1, 1, 1)}


def instances_of(document: Document, node: Node) -> F64 | None:
    """(copies, 3, 4) in the node's space, or None for an ordinary node."""
    attributes = node.extensions.instancing.attributes
    if attributes.keys() - _AT_REST.keys():
        document.warn("of GPU instances only the place, turn and size are read")
    given = {
        name: document.floats(attributes[name], len(rest))
        for name, rest in _AT_REST.items()
        if name in attributes
    }
    if len(counts := {len(rows) for rows in given.values()}) > 1:
        raise document.fault("the attributes of a node's instances differ in length")
    if not counts:
        return None
    count = counts.pop()
    places, turns, sizes = (given.get(name, np.tile(rest, (count, 1))) for name, rest in _AT_REST.items())
    turns = unit(from_y_up(turns))
    cross = np.cross(np.eye(3), turns[:, None, :3])
    rotations = np.eye(3) + 2 * turns[:, 3, None, None] * cross + 2 * matmul(cross, cross)
    return np.dstack([rotations * swap_y_and_z(sizes)[:, None], from_y_up(places)])


def repeated(mesh: Mesh, instances: F64) -> Mesh:
    """All the copies as one mesh. A mirrored one still faces outward."""
    linear, count = instances[..., :3], len(instances)
    mirrored = (determinant(linear) < 0)[:, None, None]
    cofactors = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]]) * np.where(mirrored, -1, 1)
    positions = matmul(mesh.positions, linear.swapaxes(1, 2)) + instances[:, None, :, 3]
    normals = unit(matmul(mesh.normals, cofactors.swapaxes(1, 2))) * mesh.normals.any(1, keepdims=True)
    triangles = np.where(mirrored, mesh.triangles[:, ::-1], mesh.triangles)
    triangles = triangles + np.arange(count)[:, None, None] * len(mesh.positions)
    return replace(
        mesh,
        positions=positions.reshape(-1, 3).astype(np.float32),
        normals=normals.reshape(-1, 3).astype(np.float32),
        uvs=np.tile(mesh.uvs, (count, 1)),
        triangles=triangles.reshape(-1, 3).astype(np.int32),
        colors=None if mesh.colors is None else np.tile(mesh.colors, (count, 1)),
    )

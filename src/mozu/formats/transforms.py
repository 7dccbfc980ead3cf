"""The few sums on matrices and quaternions that converting a model takes. Conventions are `model`'s."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mozu.core.arrays import F32, F64, Vec
from mozu.core.linalg import determinant, matmul, norm
from mozu.core.strictmath import acos, elementwise, sin
from mozu.formats.model import Joint, Mesh, Morph, Quat, Track


def from_y_up(vectors: NDArray[Any]) -> NDArray[Any]:
    """Points or quaternions of a Y-up file in game space: x, y, z become x, -z, y."""
    turned = vectors.copy()
    turned[..., 1], turned[..., 2] = 0 - vectors[..., 2], vectors[..., 1]
    return turned


def to_y_up(vectors: NDArray[Any]) -> NDArray[Any]:
    turned = vectors.copy()
    turned[..., 1], turned[..., 2] = vectors[..., 2], 0 - vectors[..., 1]
    return turned


def swap_y_and_z(scales: NDArray[Any]) -> NDArray[Any]:
    """Scales to or from a Y-up file."""
    return scales[..., [0, 2, 1]]


def unit(vectors: ArrayLike) -> F64:
    """Each row at length 1. One of no length becomes up, or for a quaternion no turn."""
    rows = np.asarray(vectors, np.float64)
    lengths = norm(rows, keepdims=True)
    fallback = np.eye(rows.shape[-1])[-1]
    return np.where(lengths > 1e-20, rows / np.maximum(lengths, 1e-20), fallback)


def compose(translation: ArrayLike, rotation: ArrayLike, scale: ArrayLike = (1, 1, 1)) -> F64:
    x, y, z, w = unit(rotation)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * matmul(cross, cross)) * np.asarray(scale)
    matrix[:3, 3] = translation
    return matrix


def decompose(matrix: F64) -> tuple[Vec, Quat, Vec]:
    """Translation, rotation and scale. Shear is lost, and a mirror becomes a negative x scale."""
    scale = norm(matrix[:3, :3], axis=0)
    if determinant(matrix[:3, :3]) < 0:
        scale[0] *= -1
    m = matrix[:3, :3] / np.where(scale == 0, 1, scale)
    products = np.empty((4, 4))  # 4 q qᵀ: its longest row is the best multiple of q
    products[:3, :3] = m + m.T + (1 - m.trace()) * np.eye(3)
    products[3] = products[:, 3] = m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1], 1 + m.trace()
    rotation = unit(products[products.diagonal().argmax()])
    rotation *= -1 if rotation[3] < 0 else 1
    return tuple(matrix[:3, 3].tolist()), tuple(rotation.tolist()), tuple(scale.tolist())


def rest_matrices(joints: Sequence[Joint]) -> F64:
    """(joints, 4, 4): from each joint's space to the model's."""
    matrices = np.empty((len(joints), 4, 4))
    for index, joint in enumerate(joints):
        local = compose(joint.translation, joint.rotation, joint.scale)
        matrices[index] = local if joint.parent < 0 else matmul(matrices[joint.parent], local)
    return matrices


def sample(track: Track, times: F64) -> F64:
    """A track's values at `times`. Rotations take the shortest way."""
    before = np.clip(np.searchsorted(track.times, times + 1e-6) - 1, 0, len(track.times) - 1)
    after = np.minimum(before + 1, len(track.times) - 1)
    start, end = track.values[before].astype(np.float64), track.values[after].astype(np.float64)
    if track.stepped:
        return start
    spans = np.maximum(track.times[after] - track.times[before], 1e-9)
    share = np.clip((times - track.times[before]) / spans, 0, 1)[:, None]
    if track.channel != "rotation":
        return start + (end - start) * share
    cosine = (start * end).sum(1, keepdims=True)
    angle = elementwise(acos, np.clip(abs(cosine), 0, 1 - 1e-12))
    of_start, of_end = elementwise(sin, [(1 - share) * angle, share * angle])
    return unit(start * of_start + np.copysign(1, cosine) * end * of_end)


def moved_mesh(mesh: Mesh, matrices: F64) -> Mesh:
    """The mesh under one (4, 4) matrix, or one for each vertex. A mirrored mesh still faces outward."""
    if np.allclose(matrices, np.eye(4), rtol=0, atol=1e-7):
        return mesh
    linear = matrices[..., :3, :3]
    positions = matmul(linear, mesh.positions[..., None])[..., 0] + matrices[..., :3, 3]
    cofactors = np.cross(linear[..., [1, 2, 0], :], linear[..., [2, 0, 1], :])
    mirrored = np.median(determinant(linear)) < 0
    cofactors = -cofactors if mirrored else cofactors
    normals = matmul(cofactors, mesh.normals[..., None])[..., 0]
    turning = cofactors / np.maximum(norm(normals), 1e-20)[:, None, None] if mesh.morphs else cofactors
    return replace(
        mesh,
        positions=positions.astype(np.float32),
        normals=(unit(normals) * mesh.normals.any(1, keepdims=True)).astype(np.float32),
        triangles=mesh.triangles[:, ::-1].copy() if mirrored else mesh.triangles,
        morphs=[_moved_morph(morph, linear, turning) for morph in mesh.morphs],
    )


def _moved_morph(morph: Morph, linear: F64, turning: F64) -> Morph:
    def moved(matrices: F64, shifts: F32) -> F32:
        own = matrices[morph.vertices] if matrices.ndim == 3 else matrices
        return matmul(own, shifts[..., None])[..., 0].astype(np.float32) if len(shifts) else shifts

    normals = None if morph.normals is None else moved(turning, morph.normals)
    return replace(morph, positions=moved(linear, morph.positions), normals=normals)


def moved_track(track: Track, matrix: F64) -> Track:
    """The track of a joint whose parent's `matrix` has been folded into it."""
    _, (x, y, z, w), scale = decompose(matrix)
    values: NDArray[Any]
    if track.channel == "translation":
        values = matmul(track.values, matrix[:3, :3].T) + matrix[:3, 3]
    elif track.channel == "scale":
        values = track.values * scale
    else:
        mirror = (1, -1, -1, 1) if scale[0] < 0 else 1  # the mirror passes through the turn, to the scale
        turn = [[w, z, -y, -x], [-z, w, x, -y], [y, -x, w, -z], [x, y, z, w]]
        values = matmul(unit(track.values) * mirror, turn)
    return replace(track, values=values.astype(np.float32))

"""Changes to the weights and triangles of a skinned mesh."""

from dataclasses import replace

import numpy as np

from mozu.core.arrays import F32, F64, I64, U8
from mozu.core.linalg import norm
from mozu.formats.model import Mesh
from mozu.formats.morphs import submesh
from mozu.formats.skinning import strongest_four

_LONGEST_SEAM, _MOST_CUTS = 0.12, 3  # metres of an edge between two bones, and halvings of it
_QUARTERS = np.array([(0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5)])  # of three corners and three middles


def without_joints(mesh: Mesh, are_left_out: F64) -> Mesh | None:
    """Only the triangles that follow other joints. None if it has no skin."""
    if mesh.joints is None or mesh.weights is None:
        return None
    is_loose = (are_left_out[mesh.joints] * mesh.weights).sum(1) > 0.5
    return submesh(replace(mesh, morphs=[]), mesh.triangles[~is_loose[mesh.triangles].any(1)])


def with_owners(mesh: Mesh, owners: I64) -> Mesh:
    """Skinned to each joint's owner instead."""
    if mesh.joints is None or mesh.weights is None:
        return mesh
    joints, weights = _added_up(owners[mesh.joints], mesh.weights)
    return replace(mesh, joints=joints, weights=weights)


def refined(mesh: Mesh) -> Mesh:
    """Its shape alone, with long triangles cut up where they join two bones.

    A hit box takes a triangle whole, so a thigh's would reach the chest of a figure that has few.
    """
    points, triangles, joints, weights = mesh.positions, mesh.triangles, mesh.joints, mesh.weights
    assert joints is not None and weights is not None
    for _ in range(_MOST_CUTS):
        following, bones = np.roll(triangles, -1, axis=1), joints[:, 0]
        are_long = norm(points[triangles] - points[following]) > _LONGEST_SEAM
        is_cut = (are_long & (bones[triangles] != bones[following])).any(1)
        one, other = triangles[is_cut].ravel(), following[is_cut].ravel()
        middles = len(points) + np.arange(len(one), dtype=np.int32).reshape(-1, 3)
        quarters = np.hstack([triangles[is_cut], middles])[:, _QUARTERS].reshape(-1, 3)
        mixed = _added_up(np.hstack([joints[one], joints[other]]), np.hstack([weights[one], weights[other]]))
        points = np.vstack([points, (points[one] + points[other]) / 2])
        triangles = np.vstack([triangles[~is_cut], quarters])
        joints, weights = np.vstack([joints, mixed[0]]), np.vstack([weights, mixed[1]])
    return Mesh(mesh.name, mesh.pbr, points, 0 * points, 0 * points[:, :2], triangles, None, joints, weights)


def _added_up(joints: I64 | U8, weights: F32) -> tuple[U8, F32]:
    """The strongest four, the strongest first, where a vertex may name one joint several times."""
    shares = weights.astype(np.float64)
    for later in range(1, joints.shape[1]):
        for earlier in range(later):
            is_same = joints[:, earlier] == joints[:, later]
            shares[is_same, earlier] += shares[is_same, later]
            shares[is_same, later] = 0.0
    return strongest_four(joints, shares)

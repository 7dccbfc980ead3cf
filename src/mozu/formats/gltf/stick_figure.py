"""A mesh for a file that has only bones. pview's glTF loader crashes on a file with no mesh."""

import numpy as np

from mozu.core.linalg import matmul, norm
from mozu.formats.model import Joint, Mesh, PbrMaterial
from mozu.formats.transforms import rest_matrices, unit

NAME = "mozu-stick-figure"  # the reader passes over a node whose name begins so

_CORNERS = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], float)
_FACES = np.array([face for i in range(4) for face in ((i, (i + 1) % 4, 4), ((i + 1) % 4, i, 5))])
_GIRTH = 0.1  # of a bone's length
_KNOB = 0.02  # metres; the length of a bone that has none


def stick_figure(joints: list[Joint]) -> Mesh:
    """A spindle from each joint to its parent, at rest."""
    joints = joints or [Joint("", -1)]
    places, spindles = rest_matrices(joints)[:, :3, 3], []
    for joint, end in zip(joints, places, strict=True):
        start = end if joint.parent < 0 else places[joint.parent]
        along, length = unit(end - start), max(float(norm(end - start)), _KNOB)
        across = unit(np.cross(along, np.eye(3)[np.abs(along).argmin()]))
        axes = np.array([_GIRTH * across, _GIRTH * np.cross(along, across), along / 2])
        spindles.append((start + end) / 2 + matmul(_CORNERS, axes) * length)
    corners = np.array(spindles)
    normals = unit(corners - corners.mean(axis=1, keepdims=True))
    triangles = _FACES + len(_CORNERS) * np.arange(len(joints))[:, None, None]
    return Mesh(
        NAME,
        PbrMaterial(NAME),
        corners.reshape(-1, 3).astype(np.float32),
        normals.reshape(-1, 3).astype(np.float32),
        np.zeros((corners.size // 3, 2), np.float32),
        triangles.reshape(-1, 3).astype(np.int32),
    )

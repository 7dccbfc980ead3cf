"""Tangents for normal maps, right on mirrored textures too."""

import numpy as np

from mozu.core.arrays import F32, I32, I64
from mozu.core.linalg import norm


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

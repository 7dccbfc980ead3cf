"""Any model's bones: finding one by the name that a script gives, and where a pose puts the skin."""

from collections.abc import Collection

import numpy as np

from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.linalg import matmul
from mozu.formats.model import Mesh

_MOST_LISTED = 24


def bone_among(names: Collection[str], wanted: str, owner: str) -> str:
    """Its own spelling, whatever the letter case. Raises CommandError."""
    spellings = {name.lower(): name for name in names}
    if wanted in names or wanted.lower() in spellings:
        return wanted if wanted in names else spellings[wanted.lower()]
    if not names:
        raise CommandError(f"{owner} has no bones")
    some = ", ".join(list(names)[:_MOST_LISTED]) + " and more" * (len(names) > _MOST_LISTED)
    raise CommandError(
        f"{owner} has no bone '{wanted}'{did_you_mean(wanted, spellings) or f'; it has {some}'}"
    )


def posed_points(mesh: Mesh, skeleton: Skeleton, pose: F64) -> F64:
    """(vertices, 3), given (joints, 4, 4) in the model's space."""
    points = mesh.positions.astype(np.float64)
    if mesh.joints is None or mesh.weights is None:
        return points
    skins = matmul(pose, skeleton.inverse_bind)[:, :3]
    blended = (skins[mesh.joints] * mesh.weights[..., None, None]).sum(axis=1)
    return (blended[..., :3] * points[:, None]).sum(axis=2) + blended[..., 3]

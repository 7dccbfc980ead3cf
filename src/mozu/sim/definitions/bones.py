"""Any model's bones: finding one by the name that a script gives, and where a pose puts the skin."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from mozu.anim.skeleton import Skeleton, rigid_matrix
from mozu.core.arrays import F64, I64
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.linalg import matmul
from mozu.formats.model import Mesh
from mozu.formats.transforms import decompose
from mozu.geometry.quaternions import Quat, inverse, multiply
from mozu.geometry.rigid import Transform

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


class Boned(Protocol):
    skeleton: Skeleton

    def joint(self, name: str) -> int | None: ...


@dataclass(slots=True)
class Posed:
    """A creature's pose once its clips have been solved, which can still be changed bone by bone."""

    body: Boned
    matrices: F64  # (joints, 4, 4) in its own space: metres, facing +Y
    neutral: F64 | None = None  # the same at rest, if its bones' axes are not then its own

    def joint_named(self, name: str, owner: str) -> int:
        """Raises CommandError."""
        joint, index = self.body.joint(name), self.body.skeleton.index
        return index[bone_among(index, name, owner)] if joint is None else joint

    def frame(self, joint: int) -> Transform:
        return bone_frame(self.matrices[joint], None if self.neutral is None else self.neutral[joint])

    def turn(self, joint: int, turn: Quat) -> None:
        """About the creature's axes, with all that hangs from it."""
        self._change(joint, rigid_matrix((0.0, 0.0, 0.0), turn)[:3, :3])

    def scale(self, joint: int, factor: float) -> None:
        self._change(joint, np.eye(3) * factor)

    def _change(self, joint: int, linear: F64) -> None:
        change, pivot, below = np.eye(4), self.matrices[joint, :3, 3], joints_below(self.body.skeleton, joint)
        change[:3, :3], change[:3, 3] = linear, pivot - matmul(linear, pivot)
        self.matrices[below] = matmul(change, self.matrices[below])


def bone_frame(posed: F64, at_rest: F64 | None) -> Transform:
    """Whatever its modeller gave a bone, its axes are the model's while it is at rest."""
    place, turn, _ = decompose(posed)
    return Transform(place, turn if at_rest is None else multiply(turn, inverse(decompose(at_rest)[1])))


@lru_cache(256)
def joints_below(skeleton: Skeleton, joint: int) -> I64:
    """And itself."""
    return np.flatnonzero(skeleton.below([skeleton.names[joint]]))

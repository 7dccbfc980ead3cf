"""A model's joints as flat arrays, and the matrix that places it in the world.

A *local pose* is (joints, 10): each joint's translation, rotation and scale relative to its parent.
A *pose* is (joints, 4, 4): each joint's matrix in the model's space.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from mozu.anim.kinematics import compose
from mozu.core.arrays import F64, I32, Vec
from mozu.core.linalg import matmul, pseudoinverse
from mozu.formats.model import Joint, Marker
from mozu.geometry.quaternions import Quat


class Skeleton:
    def __init__(self, joints: Sequence[Joint]) -> None:
        self.names = [joint.name for joint in joints]
        self.index = {name: i for i, name in enumerate(self.names)}
        self.parents: I32 = np.array([joint.parent for joint in joints], np.int32)
        if np.any(self.parents >= np.arange(len(joints))):
            raise ValueError("a joint must come after its parent")
        rows = [(*joint.translation, *joint.rotation, *joint.scale) for joint in joints]
        self.local_rest: F64 = np.array(rows, np.float64).reshape(-1, 10)
        self.rest: F64 = compose(self.parents, self.local_rest)
        self.inverse_bind: F64 = pseudoinverse(self.rest)  # a scale may be 0

    def __len__(self) -> int:
        return len(self.names)

    def below(self, bones: Iterable[str]) -> F64:
        """(joints,): 1 for these bones and all that hang from them, else 0. Unknown names count for none."""
        chosen = set(bones)
        weights = np.zeros(len(self))
        for joint, (name, parent) in enumerate(zip(self.names, self.parents, strict=True)):
            weights[joint] = name in chosen or (parent >= 0 and weights[parent])
        return weights

    def skin_matrices(self, poses: F64) -> F64:
        """(..., joints, 4, 4): what takes a vertex from the rest pose to these poses."""
        return poses @ self.inverse_bind  # only drawn

    def marker_matrix(self, marker: Marker, pose: F64) -> F64:
        """(4, 4): where a marker has gone in this pose."""
        local = np.array([(*marker.position, *marker.rotation, 1.0, 1.0, 1.0)])
        at_rest = compose(np.array([-1], np.int32), local)[0]
        return (
            at_rest
            if marker.joint < 0
            else matmul(pose[marker.joint], self.inverse_bind[marker.joint], at_rest)
        )


def rigid_matrix(place: Vec, turn: Quat) -> F64:
    """(4, 4). The turn must be of unit length."""
    x, y, z, w = turn
    return np.array(
        (
            (1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), place[0]),
            (2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), place[1]),
            (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), place[2]),
            (0.0, 0.0, 0.0, 1.0),
        )
    )

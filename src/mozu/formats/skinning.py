"""What every reader of skinned models must settle in the same way."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F32, U8
from mozu.formats.model import Mesh

MAX_JOINTS = 256  # a vertex names its joints in bytes


def joint_numbers(joints: ArrayLike) -> U8:
    """They are wider only for a person whose joints are yet to be merged."""
    numbers = np.asarray(joints)
    return numbers.astype(np.uint8 if numbers.max(initial=0) < MAX_JOINTS else np.uint16)


def strongest_four(joints: ArrayLike, weights: ArrayLike) -> tuple[U8, F32]:
    """From four or more influences for each vertex. A vertex with no weight follows its first joint."""
    shares = np.maximum(np.asarray(weights, np.float64), 0)
    shares[shares.sum(1) == 0, 0] = 1
    order = np.argsort(-shares, axis=1, kind="stable")[:, :4]
    shares = np.take_along_axis(shares, order, 1)
    chosen = np.take_along_axis(np.asarray(joints), order, 1)
    return joint_numbers(chosen), (shares / shares.sum(1, keepdims=True)).astype(np.float32)


def skinned_to_joint(mesh: Mesh, joint: int) -> Mesh:
    """The mesh rigidly skinned to one joint, or as it is for joint -1."""
    if joint < 0:
        return mesh
    shape = (len(mesh.positions), 4)
    joints, weights = strongest_four(np.full(shape, joint), np.zeros(shape))
    return replace(mesh, joints=joints, weights=weights)


def distinct(names: Iterable[str]) -> list[str]:
    """Joints and clips are found by name, so a repeated one gets a number."""
    taken: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in taken:
            taken[name] += 1
            candidate = f"{name}.{taken[name]}"
        taken[candidate] = 1
    return list(taken)

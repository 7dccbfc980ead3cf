"""A part is triangles and the paint that they get."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from forge.modelling.normals import creased
from forge.modelling.paint import Paint
from mozu.core.arrays import F32, F64, I64, U8, Vec
from mozu.formats.transforms import unit


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    positions: F64  # (vertices, 3)
    normals: F64  # (vertices, 3)
    triangles: I64  # (triangles, 3)
    paint: Paint
    joints: U8 | None = None  # (vertices, 4)
    weights: F32 | None = None  # (vertices, 4)
    local: F64 | None = None  # (vertices, k): any values for the paint; else the positions before `moved`
    detail: float = 1.0  # texels to a length, relative to other parts
    piece: str = ""  # only parts of one piece shade each other: a magazine leaves its rifle
    copies: tuple[F64, ...] = ()  # 4x4 moves; each adds a copy that shares this part's texels

    @property
    def paint_space(self) -> F64:
        return self.positions if self.local is None else self.local

    def moved(self, matrix: F64) -> Part:
        """Elsewhere, with its grain or pattern carried along."""
        linear = matrix[:3, :3]
        return replace(
            self,
            positions=self.positions @ linear.T + matrix[:3, 3],
            normals=unit(self.normals @ np.linalg.inv(linear)),
            triangles=self.triangles if np.linalg.det(linear) > 0 else self.triangles[:, ::-1],
            local=self.paint_space,
            copies=tuple(matrix @ copy @ np.linalg.inv(matrix) for copy in self.copies),
        )

    def repeated(self, *moves: F64) -> Part:
        """With a copy, of itself and of the copies it has, at each move."""
        added = [move @ copy for move in moves for copy in (np.eye(4), *self.copies)]
        return replace(self, copies=(*self.copies, *added))

    def instances(self) -> list[Part]:
        single = replace(self, copies=())
        return [single, *(single.moved(copy) for copy in self.copies)]

    def reindexed(self, origins: I64, triangles: I64) -> Part:
        """Other triangles, over vertices that are the old ones at `origins`."""
        return replace(
            self,
            positions=self.positions[origins],
            normals=self.normals[origins],
            triangles=triangles.astype(np.int64),
            local=self.paint_space[origins],
            joints=None if self.joints is None else self.joints[origins],
            weights=None if self.weights is None else self.weights[origins],
        )

    def on_joint(self, joint: int) -> Part:
        """Following one joint rigidly."""
        rows = (len(self.positions), 1)
        joints, weights = np.array([joint, 0, 0, 0], np.uint8), np.array([1, 0, 0, 0], np.float32)
        return replace(self, joints=np.tile(joints, rows), weights=np.tile(weights, rows))


def painted(solid: Manifold, paint: Paint, crease_degrees: float = 56.0, detail: float = 1.0) -> Part:
    mesh = solid.remove_degenerates().to_mesh64()
    positions = np.array(mesh.vert_properties[:, :3])
    origins, normals, triangles = creased(positions, np.array(mesh.tri_verts, np.int64), crease_degrees)
    return Part(positions[origins], normals, triangles, paint, detail=detail)


def move(to: ArrayLike = (0, 0, 0), degrees: Vec = (0, 0, 0), scale: ArrayLike = 1.0) -> F64:
    """A 4x4 matrix that scales, turns about x, y and z in that order, then shifts."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", degrees, degrees=True).as_matrix() * np.asarray(scale)
    matrix[:3, 3] = to
    return matrix


MIRROR_X = move(scale=(-1, 1, 1))
MIRROR_Y = move(scale=(1, -1, 1))

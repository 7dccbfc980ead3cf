"""A model's geometry at every level of detail, kept in the bank and shared by all who show it."""

from dataclasses import dataclass, replace

import numpy as np
from panda3d.core import Geom

from mozu.core.arrays import F32, F64, U8
from mozu.core.caching.bank import Lease
from mozu.core.content.files import File
from mozu.core.jit.kernel import kernel
from mozu.formats.model import Mesh, Model
from mozu.geometry.vectors import ZERO, along, dot, put, row
from mozu.level.simplify import Detail, DetailedModel, load_detailed
from mozu.view.render.geoms import mesh_geom

_STILL_MANY = 300  # triangles
_CUBE = 4.0  # times the error of the level before


@dataclass(slots=True)
class Shape:
    model: Model
    levels: list[list[tuple[Mesh, Geom]]]  # the finest first
    errors: list[float]  # metres, for each level
    bounds: F64

    @classmethod
    def of(cls, detailed: DetailedModel, has_bumps: bool = True) -> "Shape":
        coarser = [*detailed.coarser, *(_rougher(detailed.coarser) if detailed.model.joints else ())]
        meshes = [detailed.model.meshes, *(detail.meshes for detail in coarser)]
        levels = [
            [(mesh, mesh_geom(mesh, has_bumps)) for mesh in level if len(mesh.triangles)] for level in meshes
        ]
        return cls(
            detailed.model,
            levels,
            [0.0, *(detail.error for detail in coarser)],
            detailed.model.bounds(),
        )


def _rougher(coarser: list[Detail]) -> list[Detail]:
    """One level more for a thing of many small parts, such as a rifle, which simplifying must all keep."""
    if not coarser or not coarser[-1].error:
        return []
    meshes, cube = coarser[-1].meshes, _CUBE * coarser[-1].error
    if sum(len(mesh.triangles) for mesh in meshes if mesh.finish.alpha == "opaque") < _STILL_MANY:
        return []
    return [
        Detail([_clumped(mesh, cube) if mesh.finish.alpha == "opaque" else mesh for mesh in meshes], cube / 2)
    ]


def _clumped(mesh: Mesh, cube: float) -> Mesh:
    """The vertices of one joint in each cube meet at their middle."""
    keys = (mesh.positions // cube).astype(np.int64) @ (1 << 44, 1 << 26, 1 << 8)
    clumps = np.unique(keys + (0 if mesh.joints is None else mesh.joints[:, 0]), return_inverse=True)[1]
    sums = np.column_stack([np.bincount(clumps, axis) for axis in mesh.positions.T])
    corners = clumps[mesh.triangles]
    kept = mesh.triangles[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]
    middles = (sums / np.bincount(clumps)[:, None]).astype(np.float32)
    return replace(mesh, positions=middles[clumps], triangles=kept) if len(kept) else mesh


def load_shape(lease: Lease, file: File, has_bumps: bool) -> Shape | None:
    """None if it cannot be loaded, which the bank has reported."""
    return lease.take("meshes", (file, has_bumps), lambda _: Shape.of(load_detailed(file), has_bumps))


def skinned(mesh: Mesh, skin: F64) -> tuple[F32, F32]:
    """The positions and normals of a mesh in a pose, for when no shader does it."""
    assert mesh.joints is not None and mesh.weights is not None
    posed = np.empty_like(mesh.positions), np.empty_like(mesh.normals)
    _skin(
        mesh.positions,
        mesh.normals,
        mesh.joints,
        mesh.weights,
        np.ascontiguousarray(skin, np.float64),
        *posed,
    )
    return posed


@kernel
def _skin(positions: F32, normals: F32, joints: U8, weights: F32, skin: F64, moved: F32, turned: F32) -> None:
    for vertex in range(len(positions)):
        rest, rest_normal, position, normal = row(positions, vertex), row(normals, vertex), ZERO, ZERO
        for influence in range(4):
            if weights[vertex, influence] > 0.0:
                matrix, weight = skin[joints[vertex, influence]], np.float64(weights[vertex, influence])
                x, y, z = row(matrix, 0), row(matrix, 1), row(matrix, 2)
                place = dot(x, rest) + matrix[0, 3], dot(y, rest) + matrix[1, 3], dot(z, rest) + matrix[2, 3]
                position = along(position, place, weight)
                normal = along(
                    normal, (dot(x, rest_normal), dot(y, rest_normal), dot(z, rest_normal)), weight
                )
        put(moved, vertex, position)
        put(turned, vertex, normal)

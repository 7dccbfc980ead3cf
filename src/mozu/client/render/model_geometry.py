"""A model's geometry at every level of detail, kept in the resource cache and shared by all who show it."""

import mmap
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from panda3d.core import Geom

from mozu.client.render.geoms import PackedGeom, packed_mesh, unpacked_geom
from mozu.client.render.morphing import MorphedMesh, Shifts, morph_reach, shifts_of
from mozu.core.arrays import F32, F64, U8
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.caching.resource_cache import Lease
from mozu.core.caching.source_digest import source_digest
from mozu.core.content.files import File, cached_listings
from mozu.core.jit.kernel import kernel
from mozu.formats.model import Mesh, Model
from mozu.geometry.vectors import ZERO, along, dot, put, row
from mozu.level.simplify import LodModel

T = TypeVar("T", bound=Hashable)


class LazyGeom:
    """Is made when it is first called for. Most levels of most models are never drawn."""

    __slots__ = ("_geom", "_make", "_source")

    def __init__(self, make: Callable[[Any], Geom], source: object) -> None:
        self._make, self._source = make, source
        self._geom: Geom | None = None

    def __call__(self) -> Geom:
        if self._geom is None:
            self._geom, self._source = self._make(self._source), None
        return self._geom


Level = list[tuple[Mesh, LazyGeom]]


class _Prepared(NamedTuple):
    """All of a `ModelGeometry` that is worked out, as plain data for the cache."""

    bounds: F64
    joint_spheres: F64
    still_reach: float
    morph_reach: float
    shifts: list[list[Shifts]]  # for each mesh that has morph targets
    geoms: list[list[PackedGeom]]  # for each level

    @classmethod
    def of(cls, detailed: LodModel, has_bumps: bool) -> "_Prepared":
        model, bounds = detailed.model, detailed.model.bounds()
        return cls(
            bounds,
            _joint_spheres(model),
            _reach([mesh.positions for mesh in model.meshes if mesh.joints is None], bounds.mean(axis=0)),
            morph_reach(model.meshes),
            [[shifts_of(mesh, morph) for morph in mesh.morphs] for mesh in _with_morphs(detailed)],
            [[packed_mesh(mesh, has_bumps) for mesh in level] for level in _levels(detailed)],
        )


@dataclass(slots=True)
class ModelGeometry:
    model: Model
    levels: list[Level]  # the finest first
    errors: list[float]  # metres, for each level
    bounds: F64
    joint_spheres: F64  # (joints, 4), at rest: round all that each joint moves; a radius of -1 for nothing
    still_reach: float  # metres from the middle of `bounds` to the furthest vertex that no joint moves
    morphed: dict[int, MorphedMesh]  # by the ids of the meshes that have morph targets
    morph_reach: float  # metres that those may add

    @classmethod
    def of(
        cls, detailed: LodModel, has_bumps: bool = True, prepared: _Prepared | None = None
    ) -> "ModelGeometry":
        bounds, joint_spheres, still_reach, reach, shifts, geoms = prepared or _Prepared.of(
            detailed, has_bumps
        )
        levels = [
            [
                (mesh, LazyGeom(_unpacked, geom._replace(columns=_shared(geom.columns))))
                for mesh, geom in zip(*level, strict=True)
                if len(mesh.triangles)
            ]
            for level in zip(_levels(detailed), geoms, strict=True)
        ]
        morphed = {
            id(mesh): MorphedMesh(mesh, has_bumps, own)
            for mesh, own in zip(_with_morphs(detailed), shifts, strict=True)
        }
        errors = [0.0, *(detail.error for detail in detailed.coarser)]
        return cls(detailed.model, levels, errors, bounds, joint_spheres, still_reach, morphed, reach)


@cache
def _shared(value: T) -> T:
    """The first that was equal to it."""
    return value


def _unpacked(packed: PackedGeom) -> Geom:
    """If it was read from a mapped file, which nothing writes to, those pages are given back."""
    geom, source = unpacked_geom(packed), packed.indices.base
    while isinstance(source, np.ndarray):
        source = source.base
    if isinstance(source, memoryview) and isinstance(source.obj, mmap.mmap):
        source.obj.madvise(mmap.MADV_DONTNEED)
    return geom


def _levels(detailed: LodModel) -> list[list[Mesh]]:
    return [detailed.model.meshes, *(detail.meshes for detail in detailed.coarser)]


def _with_morphs(detailed: LodModel) -> list[Mesh]:
    return [mesh for level in _levels(detailed) for mesh in level if mesh.morphs]


def _reach(points: list[F32], middle: F64) -> float:
    return max((float(np.linalg.norm(each - middle, axis=1).max(initial=0)) for each in points), default=0.0)


def _joint_spheres(model: Model) -> F64:
    spheres = np.tile([0.0, 0.0, 0.0, -1.0], (len(model.joints), 1))
    bound = [
        (mesh.positions.repeat(4, axis=0), np.where(mesh.weights > 0, mesh.joints.astype(int), -1).ravel())
        for mesh in model.meshes
        if mesh.joints is not None and mesh.weights is not None
    ]
    if bound:
        points, joints = map(np.concatenate, zip(*bound, strict=True))
        order = np.argsort(joints, kind="stable")[np.count_nonzero(joints < 0) :]
        points, (used, firsts, counts) = points[order], np.unique(joints[order], True, return_counts=True)
        middles = (np.minimum.reduceat(points, firsts) + np.maximum.reduceat(points, firsts)) / 2
        reaches = np.linalg.norm(points - middles.repeat(counts, axis=0), axis=1)
        spheres[used] = np.column_stack([middles, np.maximum.reduceat(reaches, firsts)])
    return spheres


def load_geometry(
    lease: Lease, file: File, has_bumps: bool, load: Callable[[File], LodModel]
) -> ModelGeometry | None:
    """None if it cannot be loaded, which the resource cache has reported."""
    return lease.take("meshes", (file, has_bumps, load), lambda _: _geometry(file, has_bumps, load))


@cached_listings()
def _geometry(file: File, has_bumps: bool, load: Callable[[File], LodModel]) -> ModelGeometry:
    key = File(f"{file.path} by {load.__name__} {source_digest(load.__module__)} {has_bumps}")
    return ModelGeometry.of(
        load(file), has_bumps, cached_on_disk(_Prepared, key, _prepare, file, has_bumps, load)
    )


def _prepare(_key: File, file: File, has_bumps: bool, load: Callable[[File], LodModel]) -> _Prepared:
    return _Prepared.of(load(file), has_bumps)


def skinned(mesh: Mesh, skin: F32 | F64) -> tuple[F32, F32]:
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

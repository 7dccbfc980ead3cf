"""A model's meshes as one welded surface, and the points on it against which any simpler one is measured."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.linalg import matmul, norm
from mozu.formats.model import Joint, Mesh, Model, Morph, TextureImage
from mozu.formats.morphs import has_morphs, reindexed_morphs, rest_weights
from mozu.formats.transforms import compose, rest_matrices, unit
from mozu.geometry.bvh import build_bvh
from mozu.geometry.quaternions import IDENTITY, Quat
from mozu.geometry.raycast import cast_rays
from mozu.level.polygons import area_normals

NORMAL, COLOR, UV = 0, 3, 7  # the first column of each in `looks`
_WELD = 1 / 2**19  # of the model's size
_POSES, _BEND = 2, 0.8  # trial poses, and the radians by which each joint is bent in them
_PARALLEL = 0.9  # the cosine above which two surfaces are layers, such as a label and its tin
# Corners, the middles of edges and the centre: where each is, and the share of the area that it stands for.
_SAMPLED = np.vstack([np.eye(3), (1 - np.eye(3)) / 2, np.full(3, 1 / 3)])
_SHARES = np.array([1, 1, 1, 2, 2, 2, 3]) / 12


class Surface(NamedTuple):
    """A place is a position. A wedge is a vertex's looks, so a place on a seam or a crease has several."""

    places: F64  # (places, 3 × poses): at rest, then in each trial pose
    looks: F64  # (wedges, 9)
    corners: I64  # (triangles, 3) places
    wedges: I64  # (triangles, 3)
    meshes: I64  # (triangles,): the number of the mesh that each is of
    border: I64  # (places,): the next place along an open edge, or -1
    border_before: I64  # the previous. Where two holes meet at a place, it is locked, and has either's
    is_locked: Bools  # (places,)


class Samples(NamedTuple):
    points: F64  # (samples, 3 × poses)
    looks: F64  # (samples, 9), with normals of length 1
    triangles: I64  # (samples,): that each lies on
    areas: F64  # (samples,): m² that each stands for
    lengths: F64  # (samples,): of the triangle's longest edge
    normals: F64  # (samples, 3): of the triangle
    stretches: F64  # (samples,): metres for each unit of UV, at most
    room: F64  # (samples, 2): how far it may sink, and rise, without passing through another layer


class Welded:
    """With `keeps_looks` off, only the shape counts."""

    def __init__(self, model: Model, keeps_looks: bool) -> None:
        self._meshes = model.meshes
        self.size = float(norm(np.ptp(model.bounds(), axis=0)))
        counts = [len(mesh.positions) for mesh in model.meshes]
        self._firsts, owners = np.cumsum([0, *counts]), np.repeat(np.arange(len(counts)), counts)
        poses = _trial_poses(_skeleton(model.joints) if keeps_looks else ())
        points = np.concatenate([_posed(mesh, poses) for mesh in model.meshes])
        if keeps_looks and has_morphs(model):  # closed lips must not be welded, nor a flat lid made coarse
            points = np.column_stack([points, _trial_grimace(model.meshes)])
        looks = np.concatenate([_looks(mesh) for mesh in model.meshes]) * keeps_looks
        self._place_vertices, place_of = _distinct((points / (self.size * _WELD)).round())
        self._place_of = place_of
        self._wedge_vertices, wedge_of = _distinct(np.column_stack([place_of, owners, looks]))
        triangles = np.concatenate(
            [mesh.triangles + first for mesh, first in zip(model.meshes, self._firsts, strict=False)]
        )
        triangles = triangles[(place_of[triangles] != np.roll(place_of[triangles], 1, axis=1)).all(axis=1)]
        corners, meshes = place_of[triangles], owners[triangles[:, 0]]
        after, before, is_locked = _borders(corners, len(self._place_vertices))
        # Leaves and other cards have nothing to spare.
        is_locked[corners[np.array([mesh.pbr.alpha != "opaque" for mesh in model.meshes])[meshes]]] = True
        places, looks = points[self._place_vertices], looks[self._wedge_vertices]
        self.surface = Surface(places, looks, corners, wedge_of[triangles], meshes, after, before, is_locked)

    def samples(self, has_layers: bool = True) -> Samples:
        """Triangles that share a corner or an edge share its sample. Without layers, room is endless."""
        surface = self.surface
        points, looks, wedges = surface.places[surface.corners], surface.looks[surface.wedges], surface.wedges
        ends = np.sort([np.roll(wedges, 1, axis=1), np.roll(wedges, -1, axis=1)], axis=0)
        keys = np.column_stack([wedges, (ends[0] + 1) << 32 | ends[1], ~np.arange(len(wedges))])
        _, firsts, numbers = np.unique(keys.ravel(), return_index=True, return_inverse=True)
        triangles, kinds = np.divmod(firsts, len(_SAMPLED))
        normals = area_normals(points[..., :3])
        shares = np.outer(norm(normals, axis=1), _SHARES)
        areas = np.asarray(np.bincount(numbers, shares.ravel()), np.float64)
        lengths, spans = (
            norm(each - np.roll(each, 1, axis=1), axis=2) for each in (points[..., :3], looks[..., UV:])
        )
        stretches = (lengths / (spans + 1e-6)).max(axis=1)[triangles]
        on, like = (matmul(_SAMPLED[kinds, None], each[triangles])[:, 0] for each in (points, looks))
        like[:, NORMAL:COLOR] = unit(like[:, NORMAL:COLOR]) * like[:, NORMAL:COLOR].any(axis=1, keepdims=True)
        normals = unit(normals)[triangles]
        room = self._room(on[:, :3], normals) if has_layers else np.full((len(on), 2), np.inf)
        return Samples(on, like, triangles, areas, lengths.max(axis=1)[triangles], normals, stretches, room)

    def rebuilt(self, corners: I64, wedges: I64, owners: I64) -> list[Mesh]:
        """The model's meshes, with only these triangles. Arguments are as in `Surface`."""
        meshes = []
        for number, (mesh, first) in enumerate(zip(self._meshes, self._firsts, strict=False)):
            keys = corners[owners == number] << 32 | wedges[owners == number]
            used, triangles = np.unique(keys.ravel(), return_inverse=True)
            places, like = self._place_vertices[used >> 32], self._wedge_vertices[used & 0xFFFFFFFF] - first
            meshes.append(
                mesh
                if mesh.pbr.alpha != "opaque"
                else replace(
                    mesh,
                    positions=self.surface.places[used >> 32, :3].astype(np.float32),
                    normals=mesh.normals[like],
                    uvs=mesh.uvs[like],
                    triangles=triangles.reshape(-1, 3).astype(np.int32),
                    colors=None if mesh.colors is None else mesh.colors[like],
                    joints=None if mesh.joints is None else self._column("joints", np.uint8)[places],
                    weights=None if mesh.weights is None else self._column("weights", np.float32)[places],
                    morphs=self._morphs(mesh, first, used >> 32, like),
                )
            )
        return meshes

    def _morphs(self, mesh: Mesh, first: int, places: I64, like: I64) -> list[Morph]:
        """A place moves as the mesh's own vertex there does."""
        if not mesh.morphs:
            return []
        own = np.full(len(self._place_vertices), -1)
        own[self._place_of[first : first + len(mesh.positions)]] = np.arange(len(mesh.positions))
        return reindexed_morphs(mesh, np.where(own[places] >= 0, own[places], like))

    def _column(self, name: str, kind: type) -> np.ndarray:
        """Of all the meshes: a place bends as its first vertex does, whichever mesh that is of."""
        columns = ((getattr(mesh, name), len(mesh.positions)) for mesh in self._meshes)
        return np.concatenate([np.zeros((count, 4), kind) if own is None else own for own, count in columns])

    def _room(self, points: F64, normals: F64) -> F64:
        """Half of each gap, since the other layer may move as well."""
        bvh, gaps = build_bvh(self.surface.places[self.surface.corners, :3]), []
        for way in (-normals, normals):
            hits = cast_rays(bvh, points + way * (self.size * _WELD), points + way * self.size)
            is_layer = (hits.triangles >= 0) & (np.abs((hits.normals * normals).sum(axis=1)) > _PARALLEL)
            gaps.append(np.where(is_layer, hits.distances / 2 + self.size * _WELD, np.inf))
        return np.column_stack(gaps)


def _distinct(rows: F64) -> tuple[I64, I64]:
    """The first of each set of equal rows, and for each row the number of its set."""
    whole = np.ascontiguousarray(rows + 0.0).view(f"V{8 * rows.shape[1]}").ravel()  # the sum has no -0
    return np.unique(whole, return_index=True, return_inverse=True)[1:]


def _looks(mesh: Mesh) -> F64:
    has_maps = any(isinstance(getattr(mesh.pbr, each.name), TextureImage) for each in fields(mesh.pbr))
    colors = np.ones((len(mesh.positions), 4)) if mesh.colors is None else mesh.colors / 255
    return np.column_stack([mesh.normals, colors, mesh.uvs * has_maps]).astype(np.float64)


def _skeleton(joints: list[Joint]) -> tuple[tuple[int, Vec, Quat, Vec], ...]:
    return tuple((each.parent, (*each.translation,), (*each.rotation,), (*each.scale,)) for each in joints)


@lru_cache(8)  # a person is welded seven times, and many have the same bones
def _trial_poses(skeleton: tuple[tuple[int, Vec, Quat, Vec], ...]) -> F64:  # only drawn
    """(poses, joints, 4, 4) skin matrices. A straight arm has no need of an elbow, but a bent one has."""
    if not (joints := [Joint("", *each) for each in skeleton]):
        return np.empty((0, 0, 4, 4))
    axes = unit(np.random.default_rng(0).normal(size=(_POSES, len(joints), 3)))
    quaternions = np.dstack([axes * np.sin(_BEND / 2), np.full(axes.shape[:2], np.cos(_BEND / 2))])
    poses = np.empty((_POSES, len(joints), 4, 4))
    for number, (joint, rest) in enumerate(zip(joints, rest_matrices(joints), strict=True)):
        for pose, turn in zip(poses, quaternions[:, number], strict=True):
            bend = compose(rest[:3, 3], turn) @ compose(-rest[:3, 3], IDENTITY)
            pose[number] = bend if joint.parent < 0 else pose[joint.parent] @ bend
    return poses


def _trial_grimace(meshes: list[Mesh]) -> F64:  # only drawn
    """(vertices, 3), with much of every morph target."""
    names = rest_weights(meshes)
    weights = dict(zip(names, np.random.default_rng(0).uniform(0.5, 1.0, len(names)), strict=True))
    points = [mesh.positions.astype(np.float64) for mesh in meshes]
    for own, mesh in zip(points, meshes, strict=True):
        for morph in mesh.morphs:
            own[morph.vertices] += weights[morph.name] * morph.positions
    return np.concatenate(points)


def _posed(mesh: Mesh, poses: F64) -> F64:  # only drawn: a model that is collided with has no poses
    rest = mesh.positions.astype(np.float64)
    if mesh.joints is None or mesh.weights is None:
        return np.tile(rest, 1 + len(poses))
    blends = (np.einsum("vj,vjrc->vrc", mesh.weights, pose[mesh.joints, :3]) for pose in poses)
    return np.column_stack([rest, *(np.einsum("vrc,vc->vr", m[..., :3], rest) + m[..., 3] for m in blends)])


def _borders(corners: I64, places: int) -> tuple[I64, I64, Bools]:
    """`Surface.border` and `border_before`, and the places where the surface is not one simple sheet."""
    starts, ends = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
    edges, counts = np.unique(starts << 32 | ends, return_counts=True)
    starts, ends = edges >> 32, edges & 0xFFFFFFFF
    is_open = ~np.isin(ends << 32 | starts, edges)
    after, before = np.full((2, places), -1, np.int64)
    after[starts[is_open]], before[ends[is_open]] = ends[is_open], starts[is_open]
    leaving, arriving = (np.bincount(each[is_open], minlength=places) for each in (starts, ends))
    is_locked = (leaving > 1) | (leaving != arriving)
    is_locked[starts[counts > 1]] = is_locked[ends[counts > 1]] = True
    return after, before, is_locked

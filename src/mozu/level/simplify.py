"""Levels of detail, made from any mesh with no hand work."""

from dataclasses import dataclass

import fast_simplification
import numpy as np

from mozu.core.arrays import F64, I32, I64
from mozu.core.caching.disk import cached
from mozu.core.content.files import File
from mozu.formats.model import Mesh, Model
from mozu.formats.models import load_model

KEPT = 0.45  # of the triangles, from one level to the next
FEWEST = 40
MOST_LEVELS = 6
_WORKING_SIZE = 500.0  # the simplifier's thresholds are absolute, and suit a model about this large


@dataclass(slots=True)
class Detail:
    meshes: list[Mesh]
    error: float  # metres by which its surface is off


@dataclass(slots=True)
class DetailedModel:
    model: Model
    coarser: list[Detail]


def load_detailed(file: File) -> DetailedModel:
    """Raises ContentError."""
    return cached(DetailedModel, file, _with_details)


def _with_details(file: File) -> DetailedModel:
    model = load_model(file)
    return DetailedModel(model, coarser_levels(model.meshes))


def coarser_levels(meshes: list[Mesh]) -> list[Detail]:
    levels: list[Detail] = []
    count, worst = sum(len(mesh.triangles) for mesh in meshes), 0.0
    for level in range(1, MOST_LEVELS):
        made = [_simplified(mesh, max(int(len(mesh.triangles) * KEPT**level), FEWEST)) for mesh in meshes]
        if (left := sum(len(mesh.triangles) for mesh, _ in made)) >= 0.85 * count:
            break
        count, worst = left, max(worst * 1.5, *(error for _, error in made))
        levels.append(Detail([mesh for mesh, _ in made], worst))
    return levels


def _simplified(mesh: Mesh, target: int) -> tuple[Mesh, float]:
    """Leaves and other cards have nothing to spare, and stay as they are."""
    size = float(np.ptp(mesh.positions, axis=0).max()) if len(mesh.triangles) > target else 0.0
    if mesh.finish.alpha != "opaque" or size == 0.0:
        return mesh, 0.0
    places, place_of = np.unique(
        np.round(mesh.positions * (_WORKING_SIZE / size), 3), axis=0, return_inverse=True
    )
    places, welded = places.astype(np.float64), place_of[mesh.triangles]
    *_, collapses = fast_simplification.simplify(places, welded, target_count=target, return_collapses=True)
    survivors = np.arange(len(places))
    survivors[collapses[:, 1]] = collapses[:, 0]
    cluster_of = _roots(survivors)[place_of]
    corners = cluster_of[mesh.triangles]
    kept = mesh.triangles[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]
    if not len(kept):
        return mesh, 0.0
    moved = _cluster_places(mesh, cluster_of)
    off = np.abs(((moved - mesh.positions) * mesh.normals).sum(axis=1))
    return _rebuilt(mesh, kept, cluster_of, moved), float(np.percentile(off, 90))


def _roots(parents: I64) -> I64:
    while not np.array_equal(further := parents[parents], parents):
        parents = further
    return parents


def _cluster_places(mesh: Mesh, cluster_of: I64) -> F64:
    """For each vertex, the point nearest to the tangent planes of all that were merged with it."""
    positions, normals = mesh.positions.astype(np.float64), mesh.normals.astype(np.float64)
    planes = normals[:, :, None] * normals[:, None] + np.eye(3) * 0.02  # and, on a flat, near their middle
    left, right = np.zeros((len(positions), 3, 3)), np.zeros((len(positions), 3, 1))
    np.add.at(left, cluster_of, planes)
    np.add.at(right, cluster_of, planes @ positions[:, :, None])
    return np.linalg.solve(left[cluster_of], right[cluster_of])[..., 0].astype(np.float64)


def islands(triangles: I32 | I64, vertices: int) -> I64:
    """A number for each vertex that it shares with all that are joined to it, and not by a seam or crease."""
    labels = np.arange(vertices)
    while ((corners := labels[triangles]) != corners[:, :1]).any():
        np.minimum.at(labels, corners, corners.min(axis=1, keepdims=True))
        labels = _roots(labels)
    return labels


def _nearest_of_each(groups: I64, distances: F64) -> I64:
    """For each vertex, the one of its group with the least distance."""
    order = np.lexsort((distances, groups))
    return order[np.searchsorted(groups[order], groups)]


def _rebuilt(mesh: Mesh, kept: I64, cluster_of: I64, moved: F64) -> Mesh:
    """A corner takes its looks from the nearest merged vertex of its own island, so textures stay put."""
    distances = np.linalg.norm(moved - mesh.positions, axis=1)
    looks_like = _nearest_of_each(
        cluster_of.astype(np.int64) << 32 | islands(mesh.triangles, len(mesh.positions)), distances
    )
    used, triangles = np.unique(looks_like[kept], return_inverse=True)
    bends_like = _nearest_of_each(cluster_of, distances)[
        used
    ]  # the same for a whole cluster, or it would tear
    return Mesh(
        mesh.name,
        mesh.finish,
        moved[used].astype(np.float32),
        mesh.normals[used],
        mesh.uvs[used],
        triangles.reshape(-1, 3).astype(np.int32),
        None if mesh.colors is None else mesh.colors[used],
        None if mesh.joints is None else mesh.joints[bends_like],
        None if mesh.weights is None else mesh.weights[bends_like],
    )

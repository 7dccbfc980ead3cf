"""Sums on morph targets, which store only the vertices that they move."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F32, F64
from mozu.formats.model import Clip, Mesh, Model, Morph, MorphTrack


def sparse_morph(
    name: str, positions: NDArray[Any], normals: NDArray[Any] | None = None, weight: float = 0.0
) -> Morph:
    """From a shift for every vertex of the mesh."""
    is_moved = positions.any(axis=1) if normals is None else positions.any(axis=1) | normals.any(axis=1)
    rows = np.flatnonzero(is_moved).astype(np.int32)
    turns = None if normals is None else normals[rows].astype(np.float32)
    return Morph(name, rows, positions[rows].astype(np.float32), turns, weight)


def dense_shifts(morph: Morph, vertex_count: int) -> tuple[F32, F32 | None]:
    """Of every vertex's position and normal."""
    positions, normals = np.zeros((2, vertex_count, 3), np.float32)
    positions[morph.vertices] = morph.positions
    if morph.normals is None:
        return positions, None
    normals[morph.vertices] = morph.normals
    return positions, normals


def reindexed_morphs(mesh: Mesh, origins: NDArray[Any]) -> list[Morph]:
    """The mesh's, for vertices that are its own at `origins`."""
    morphs = []
    for morph in mesh.morphs:
        slots = np.full(len(mesh.positions), -1, np.int32)
        slots[morph.vertices] = np.arange(len(morph.vertices))
        rows = np.flatnonzero(slots[origins] >= 0).astype(np.int32)
        old = slots[origins[rows]]
        normals = None if morph.normals is None else morph.normals[old]
        morphs.append(replace(morph, vertices=rows, positions=morph.positions[old], normals=normals))
    return morphs


def submesh(mesh: Mesh, triangles: NDArray[Any]) -> Mesh:
    """These (n, 3) of its triangles, and only the vertices that they use, in the same order."""
    used, corners = np.unique(triangles, return_inverse=True)
    names = ("positions", "normals", "uvs", "colors", "joints", "weights")
    columns = {name: column[used] for name in names if (column := getattr(mesh, name)) is not None}
    own = corners.reshape(-1, 3).astype(np.int32)
    return replace(mesh, triangles=own, morphs=reindexed_morphs(mesh, used), **columns)


def rest_weights(meshes: Iterable[Mesh]) -> dict[str, float]:
    """Every morph target, by name."""
    return {morph.name: morph.weight for mesh in meshes for morph in mesh.morphs}


def has_morphs(model: Model) -> bool:
    return any(mesh.morphs for mesh in model.meshes)


def sample_weights(track: MorphTrack, times: F64) -> F64:
    if track.stepped:
        return track.values[np.maximum(np.searchsorted(track.times, times + 1e-6) - 1, 0)].astype(np.float64)
    return np.interp(times, track.times, track.values)  # only drawn


def weights_at(clip: Clip, seconds: float) -> dict[str, float]:
    """Of the targets that the clip moves."""
    return {each.morph: float(sample_weights(each, np.array([seconds]))[0]) for each in clip.morph_tracks}

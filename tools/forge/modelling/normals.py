"""Normals that are smooth over gentle edges and split at sharp ones."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mozu.core.arrays import F64, I64
from mozu.formats.transforms import unit


def area_vectors(positions: F64, triangles: I64) -> F64:
    """(triangles, 3): each one's normal, as long as its area."""
    a, b, c = positions[triangles.T]
    return np.cross(b - a, c - a) / 2


def shared_edges(positions: F64, triangles: I64) -> tuple[I64, I64]:
    """Two (edges, 2) arrays: each edge's triangles, and its ends in the order of the first of them."""
    welded = np.unique(positions, axis=0, return_inverse=True)[1]
    ends = np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=-1).reshape(-1, 2)
    keys = np.sort(welded[ends], axis=1) @ (len(positions), 1)
    order = np.argsort(keys, kind="stable")
    pairs = np.flatnonzero(np.diff(keys[order]) == 0)
    return np.column_stack([order[pairs], order[pairs + 1]]) // 3, ends[order[pairs]]


def creased(positions: F64, triangles: I64, crease_degrees: float) -> tuple[I64, F64, I64]:
    """Splits vertices at creases. Gives the old index and the normal of each new vertex, and new triangles.

    Large faces outweigh small ones, so that a flat side stays flat and its chamfer looks round.
    """
    facing = np.repeat(unit(area_vectors(positions, triangles)), 3, axis=0)
    weights = (_corner_angles(positions, triangles) * _facet_areas(positions, triangles)[:, None]).ravel()
    corners = triangles.ravel()
    at_vertex = coo_array((np.ones(len(corners)), (np.arange(len(corners)), corners))).tocsr()
    mine, theirs = (at_vertex @ at_vertex.T).nonzero()
    smooth = np.sum(facing[mine] * facing[theirs], axis=1) > np.cos(np.radians(crease_degrees))
    normals = np.zeros((len(corners), 3))
    np.add.at(normals, mine[smooth], (facing * weights[:, None])[theirs[smooth]])
    normals = unit(normals)
    keys = np.column_stack([corners, np.round(normals * 50)])
    _, first, renumbered = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    return corners[first], normals[first], renumbered.reshape(-1, 3)


def _corner_angles(positions: F64, triangles: I64) -> F64:
    points = positions[triangles]
    onward = unit(np.roll(points, -1, axis=1) - points)
    return np.arccos(np.clip(-np.sum(onward * np.roll(onward, 1, axis=1), axis=-1), -1, 1))


def _facet_areas(positions: F64, triangles: I64) -> F64:
    """For each triangle, the area of the whole flat face that it is a piece of."""
    areas = area_vectors(positions, triangles)
    first, second = shared_edges(positions, triangles)[0].T
    flat = np.sum(unit(areas[first]) * unit(areas[second]), axis=1) > 0.9999
    links = coo_array((np.ones(flat.sum()), (first[flat], second[flat])), shape=(len(areas), len(areas)))
    facets = connected_components(links, directed=False)[1]
    return np.bincount(facets, np.linalg.norm(areas, axis=1))[facets]

"""From a piece's fields to a few thousand skinned triangles."""

from collections.abc import Sequence

import fast_simplification
import numpy as np
from manifold3d import Manifold, Mesh
from skimage.measure import marching_cubes

from forge.modelling.normals import area_vectors, creased
from forge.modelling.parts import MIRROR_X, Part
from forge.people.detailing import detailed_paint
from forge.people.fields import column, union
from forge.people.sculpture import Layer, Piece, distance_to, nearest_layers
from forge.people.weights import strongest_four
from mozu.core.arrays import F32, F64, I32, I64, U8
from mozu.formats.transforms import unit

_BLOCK = 4  # samples along a side of the blocks that are skipped when far from the surface
_SLIVER_SAMPLES = 0.1
_CREASE_DEGREES = 65.0


def meshed(piece: Piece) -> Part:
    layers = [layer for layer in piece.layers if layer.meshed]
    positions, triangles = _surface(layers, piece.grain, piece.triangles)
    joints, weights = _skinned(piece, layers, positions.T.astype(np.float32))
    origins, normals, cut = creased(positions, triangles, _CREASE_DEGREES)
    part = Part(
        positions[origins],
        normals,
        cut,
        detailed_paint(piece.layers),
        joints[origins],
        weights[origins],
        local=_smooth_normals(positions, triangles)[origins],
        detail=piece.detail,
    )
    return part.repeated(MIRROR_X) if piece.paired else part


def _surface(layers: Sequence[Layer], grain: float, count: int) -> tuple[F64, I64]:
    block = grain * _BLOCK
    low, high = union(*(layer.field for layer in layers)).grown(block).bounds
    blocks = np.ceil((high - low) / block).astype(int)
    centres = (np.indices(blocks, np.float32).reshape(3, -1) + 0.375) * np.float32(block) + column(low)
    volume = distance_to(layers, centres.astype(np.float32), 1.1 * block).reshape(blocks)
    for axis in range(3):
        volume = volume.repeat(_BLOCK, axis)
    near = np.nonzero(np.abs(volume) < block)
    volume[near] = distance_to(layers, np.array(near, np.float32) * grain + column(low), 2 * grain)
    volume[volume == 0.0] = 1e-3 * grain  # a flat face that lies on the samples would be left open
    dense, faces, _, _ = marching_cubes(volume, 0.0)
    positions, triangles = _simplified(dense, faces, count)
    return positions * grain + low, triangles


def _simplified(positions: F32, triangles: I32, count: int) -> tuple[F64, I64]:
    """Positions are in samples: the simplifier's thresholds are fixed, and in metres flatten a finger.

    It also jams on the slivers that marching cubes leaves, so those go first.
    """
    solid = Manifold(Mesh(np.ascontiguousarray(positions), np.ascontiguousarray(triangles, np.uint32)))
    tidy = solid.simplify(_SLIVER_SAMPLES).to_mesh64()
    fewer, kept = fast_simplification.simplify(
        np.array(tidy.vert_properties), np.array(tidy.tri_verts, np.int64), target_count=count
    )
    return fewer.astype(np.float64), kept.astype(np.int64)


def _smooth_normals(positions: F64, triangles: I64) -> F64:
    normals = np.zeros_like(positions)
    np.add.at(normals, triangles, unit(area_vectors(positions, triangles))[:, None])
    return unit(normals)


def _skinned(piece: Piece, layers: Sequence[Layer], points: F32) -> tuple[U8, F32]:
    joints, weights = np.zeros((points.shape[1], 4), np.uint8), np.zeros((points.shape[1], 4), np.float32)
    for layer, own in nearest_layers(layers, points):
        joints[own], weights[own] = strongest_four(layer.skin or piece.skin, points[:, own])
    return joints, weights

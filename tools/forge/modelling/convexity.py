"""How near each texel is to an edge that wears or a crease that gathers dirt."""

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from forge.modelling.normals import area_vectors, shared_edges
from forge.modelling.paint import ramp
from forge.modelling.parts import Part
from mozu.core.arrays import F32, F64
from mozu.formats.transforms import unit

_MOST_CELLS = 6e6
_BLUR_CELLS = 0.9
_MARGIN_CELLS = 3
_SHARP_RADIANS = np.radians(40)


def convexity(part: Part, points: F32, reach: float) -> F32:
    """The bend of the part's edges, blurred over about `reach`: 1 on a right angle, however it is rounded."""
    extent = np.ptp(part.positions, axis=0) + 4 * reach
    cell = max(reach / 2, float(extent.prod() / _MOST_CELLS) ** (1 / 3))
    origin = part.positions.min(axis=0) - _MARGIN_CELLS * cell
    grid = np.zeros((extent / cell).astype(int) + 2 * _MARGIN_CELLS, np.float32)
    places, bends = _edge_samples(part, cell)
    whole, fraction = np.divmod((places - origin) / cell, 1)
    for corner in np.ndindex(2, 2, 2):
        share = np.where(corner, fraction, 1 - fraction).prod(axis=1)
        np.add.at(grid, tuple((whole.astype(int) + corner).T), (bends * share / cell).astype(np.float32))
    blurred = gaussian_filter(grid, _BLUR_CELLS, truncate=2.5)
    on_a_right_angle = (np.pi / 2) / (2 * np.pi * (_BLUR_CELLS**2 + 1 / 3))
    return map_coordinates(blurred, ((points - origin) / cell).T, order=1) / np.float32(on_a_right_angle)


def _edge_samples(part: Part, cell: float) -> tuple[F64, F64]:
    """Points along every edge, each with the angle there times the length that it stands for."""
    faces, ends = shared_edges(part.positions, part.triangles)
    first, second = area_vectors(part.positions, part.triangles)[faces.T]
    start, run = part.positions[ends[:, 0]], np.diff(part.positions[ends], axis=1)[:, 0]
    angle = np.arctan2(np.sum(np.cross(first, second) * unit(run), axis=1), np.sum(first * second, axis=1))
    length = np.linalg.norm(run, axis=1)
    # A gentle bend between two wide faces is no edge, only a curve with few sides.
    width = 2 * np.linalg.norm([first, second], axis=2).min(axis=0) / np.maximum(length, 1e-12)
    angle = np.where(np.abs(angle) > _SHARP_RADIANS, angle, angle * ramp(width, 2.5 * cell, 1.2 * cell))
    counts = np.ceil(2 * length / cell).astype(int) * (np.abs(angle) > 0.01)
    edge = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge] + 0.5) / counts[edge]
    return start[edge] + run[edge] * along[:, None], (angle * length)[edge] / counts[edge]

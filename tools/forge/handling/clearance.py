"""How far any point is from a weapon's surface, so that fingers can be laid on it."""

import numpy as np
from scipy.ndimage import binary_fill_holes, distance_transform_edt, gaussian_filter, map_coordinates

from mozu.core.arrays import F64
from mozu.formats.model import Model

_CELL_METRES = 0.002
_MARGIN_METRES = 0.03


class Clearance:
    def __init__(self, model: Model, only: str = "") -> None:
        """Of the whole weapon, or `only` of the part on that joint."""
        corners = _corners(model, only)
        low, high = corners.min((0, 1)), corners.max((0, 1))
        self._origin = low - _MARGIN_METRES
        solid = np.zeros(np.ceil((high + _MARGIN_METRES - self._origin) / _CELL_METRES).astype(int), bool)
        solid[tuple(np.rint(_strewn((corners - self._origin) / _CELL_METRES)).astype(int).T)] = True
        solid = binary_fill_holes(solid)
        depth = np.maximum(distance_transform_edt(solid) - 1, 0)
        self._metres = gaussian_filter(distance_transform_edt(~solid) - depth, 0.7) * _CELL_METRES

    def __call__(self, points: F64) -> F64:
        """Metres for (n, 3) points, negative inside."""
        cells = (points - self._origin).T / _CELL_METRES
        inside = np.clip(cells, 0, np.array(self._metres.shape)[:, None] - 1)
        beyond = np.linalg.norm(cells - inside, axis=0) * _CELL_METRES
        return map_coordinates(self._metres, inside, order=1) + beyond


def _corners(model: Model, only: str) -> F64:
    wanted = [index for index, joint in enumerate(model.joints) if only in ("", joint.name)]
    return np.concatenate(
        [
            mesh.positions[mesh.triangles[np.isin(mesh.joints[mesh.triangles[:, 0], 0], wanted)]]
            for mesh in model.meshes
            if mesh.joints is not None
        ],
        dtype=float,
    )


def _strewn(corners: F64) -> F64:
    """Points over (triangles, 3, 3) corners, thickly enough to leave no cell of the surface empty."""
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    counts = np.ceil(8 * sides.max(1) * (sides.min(1) + 1)).astype(int)
    shares = np.random.default_rng(0).dirichlet((1, 1, 1), counts.sum())
    return np.einsum("nc,nck->nk", shares, corners.repeat(counts, axis=0))

"""Where the models that may move are, and the light there: a row each, so that all are seen to at once."""

import numpy as np

from mozu.core.arrays import F64
from mozu.level.simplify import MOST_LEVELS

SPOT = np.dtype(
    [
        ("bounds", "f8", 4),  # a sphere round the model, in its own space
        ("sphere", "f8", 4),  # the same in the world; the model is lit as its centre is
        ("scale", "f8"),  # along its most stretched axis
        ("errors", "f8", MOST_LEVELS),  # of its levels of detail, in its own space
        ("level", "i8"),  # the one in use
        ("probed_at", "f8", 3),
        ("wanted", "f4", (4, 4)),  # as `Instance.light` takes it
        ("shown", "f4", (4, 4)),
        ("is_shown", "?"),
        ("is_cullable", "?"),  # its place is in the world's own space
        ("is_occluded", "?"),
        ("is_unmirrored", "?"),
        ("is_fading", "?"),  # from `shown` to `wanted`
    ],
    align=True,
)
_NOWHERE = 1e9
_TO_CORNERS = np.array([[-1.0], [1.0]])


class InstanceTable:
    def __init__(self) -> None:
        self._keep(np.zeros(0, SPOT))
        self._free: list[int] = []

    def take(self, bounds: tuple[float, ...]) -> int:
        if not self._free:
            count = len(self.rows)
            self._keep(np.concatenate([self.rows, np.zeros(16, SPOT)]))
            self._free = list(range(count, len(self.rows)))
        row = self._free.pop()
        spot = self.rows[row]
        spot["bounds"], spot["sphere"][3], spot["probed_at"], spot["is_shown"] = (
            bounds,
            bounds[3],
            _NOWHERE,
            True,
        )
        spot["scale"] = 1.0
        return row

    def give_back(self, row: int) -> None:
        self.rows[row] = 0
        self._free.append(row)

    def move(self, rows: list[int], placements: F64) -> None:
        """placements: (rows, 4, 4)."""
        spheres, axes = self.rows["bounds"][rows], placements[:, :3]
        spheres[:, :3] = (axes[..., :3] @ spheres[:, :3, None])[..., 0] + axes[..., 3]
        self.scales[rows] = scales = np.sqrt(np.square(axes[..., :3]).sum(1).max(1))
        spheres[:, 3] *= scales
        self.spheres[rows] = spheres

    def resize(self, row: int, radius: float) -> None:
        """In the model's own space."""
        self._bounds[row, 3], self.spheres[row, 3] = radius, radius * self.scales[row]

    def _keep(self, rows: np.ndarray) -> None:
        self.rows, self._bounds = rows, rows["bounds"]
        self.spheres: F64 = rows["sphere"]
        self.scales: F64 = rows["scale"]


def sphere_bounds(spheres: F64) -> F64:
    """(spheres, 2, 3)."""
    return spheres[:, None, :3] + spheres[:, None, 3:] * _TO_CORNERS

"""Where the models that may move are, and the light there: a row each, so that all are seen to at once."""

import numpy as np

from mozu.core.arrays import F64

SPOT = np.dtype(
    [
        ("bounds", "f8", 4),  # a sphere round the model, in its own space
        ("sphere", "f8", 4),  # the same in the world; the model is lit as its centre is
        ("probed_at", "f8", 3),
        ("wanted", "f4", (4, 4)),  # as `Instance.light` takes it
        ("shown", "f4", (4, 4)),
        ("is_shown", "?"),
        ("is_cullable", "?"),  # its place is in the world's own space
        ("is_occluded", "?"),
        ("is_fading", "?"),  # from `shown` to `wanted`
    ],
    align=True,
)
_NOWHERE = 1e9
_TO_CORNERS = np.array([[-1.0], [1.0]])


class Spots:
    def __init__(self) -> None:
        self.rows = np.zeros(0, SPOT)
        self.spheres: F64 = self.rows["sphere"]
        self._free: list[int] = []

    def take(self, bounds: tuple[float, ...]) -> int:
        if not self._free:
            count = len(self.rows)
            self.rows = np.concatenate([self.rows, np.zeros(16, SPOT)])
            self.spheres, self._free = self.rows["sphere"], list(range(count, len(self.rows)))
        row = self._free.pop()
        spot = self.rows[row]
        spot["bounds"], spot["sphere"][3], spot["probed_at"], spot["is_shown"] = (
            bounds,
            bounds[3],
            _NOWHERE,
            True,
        )
        return row

    def give_back(self, row: int) -> None:
        self.rows[row] = 0
        self._free.append(row)

    def move(self, rows: list[int], placements: F64) -> None:
        """placements: (rows, 4, 4)."""
        spheres, axes = self.rows["bounds"][rows], placements[:, :3]
        spheres[:, :3] = (axes[..., :3] @ spheres[:, :3, None])[..., 0] + axes[..., 3]
        spheres[:, 3] *= np.sqrt(np.square(axes[..., 0]).sum(1))
        self.spheres[rows] = spheres


def boxes_round(spheres: F64) -> F64:
    """(spheres, 2, 3)."""
    return spheres[:, None, :3] + spheres[:, None, 3:] * _TO_CORNERS

"""Where props and barrels are between two ticks, and which of them must be drawn anew."""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import F64, I64
from mozu.core.jit.kernel import kernel

_WIDTH = 8  # of a pose: the centre, the turn, and 1 if it is gone


class LoosePoses:
    def __init__(self, loose: Any) -> None:
        self._poses = np.zeros((3, 0, _WIDTH))  # a tick ago, now, and as shown
        self.add_new(loose)

    def add_new(self, loose: Any) -> None:
        new = loose[self._poses.shape[1] :]
        poses = np.column_stack([new["position"], new["turn"], new["is_gone"]])
        self._poses = np.concatenate([self._poses, [poses, poses, np.full(poses.shape, np.nan)]], axis=1)
        self._rows, self._matrices = np.empty(len(loose), np.int64), np.tile(np.eye(4), (len(loose), 1, 1))
        _note(loose[:0], self._poses)  # loads the kernel

    def note(self, loose: Any) -> None:
        """After every tick."""
        _note(loose, self._poses)

    def changes(self, loose: Any, between_ticks: float) -> tuple[I64, F64]:
        """The rows that are not as they were last given, and their (rows, 4, 4) placements."""
        count = _find_changes(loose, self._poses, float(between_ticks), self._rows, self._matrices)
        return self._rows[:count], self._matrices[:count]


@kernel(inline=True)
def _number(thing: Any, column: int) -> float:
    return thing["position"][column] if column < 3 else thing["turn"][column - 3]


@kernel(keep_gil=True)
def _note(loose: Any, poses: F64) -> None:
    for index in range(min(len(loose), poses.shape[1])):
        for column in range(7):
            poses[0, index, column] = poses[1, index, column]
            poses[1, index, column] = _number(loose[index], column)


@kernel(keep_gil=True)
def _find_changes(loose: Any, poses: F64, between_ticks: float, rows: I64, matrices: F64) -> int:
    """A pose is taken back from the state's, so that what a command has changed shows at once."""
    count = 0
    for index in range(min(len(loose), poses.shape[1])):
        shown = poses[2, index]
        has_changed, shown[7] = shown[7] != loose[index]["is_gone"], loose[index]["is_gone"]
        for column in range(7):
            step = poses[1, index, column] - poses[0, index, column]
            number = _number(loose[index], column) - step * (1.0 - between_ticks)
            has_changed, shown[column] = has_changed or number != shown[column], number
        if has_changed:
            _write_placement(shown, matrices[count])
            rows[count], count = index, count + 1
    return count


@kernel(inline=True)
def _write_placement(pose: F64, matrix: F64) -> None:
    size = math.sqrt(pose[3] ** 2 + pose[4] ** 2 + pose[5] ** 2 + pose[6] ** 2)
    x, y, z, w = pose[3] / size, pose[4] / size, pose[5] / size, pose[6] / size
    matrix[0, 0], matrix[0, 1], matrix[0, 2] = (
        1 - 2 * (y * y + z * z),
        2 * (x * y - z * w),
        2 * (x * z + y * w),
    )
    matrix[1, 0], matrix[1, 1], matrix[1, 2] = (
        2 * (x * y + z * w),
        1 - 2 * (x * x + z * z),
        2 * (y * z - x * w),
    )
    matrix[2, 0], matrix[2, 1], matrix[2, 2] = (
        2 * (x * z - y * w),
        2 * (y * z + x * w),
        1 - 2 * (x * x + y * y),
    )
    matrix[0, 3], matrix[1, 3], matrix[2, 3] = pose[0], pose[1], pose[2]

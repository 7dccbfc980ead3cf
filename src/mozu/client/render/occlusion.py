"""What walls hide. The level's large faces are drawn into a small depth picture, and boxes are tried on it.

Every doubt is settled by drawing, so that culling changes no pixel. See `occlusion_raster.py`.
"""

import math

import numpy as np

from mozu.client.render.occlusion_raster import COLUMNS, NEAR, ROWS, draw_faces, in_view, scratch_for
from mozu.core.arrays import F32, F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.level.scenery.faces import Occluders

SKY_TILES = 18, 32
_FROM_BLOCK = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_MARGIN = 0.125  # blocks tried all round a box, for the card's own rounding
_BOX_NEAR = 0.07  # metres; a little before the camera's own near plane
_DEPTH_STEPS = 3e-6  # in 1 / depth: four steps of a 24-bit depth buffer, within which either may win
_FAR = 5000.0  # metres; a face beyond this may be cut off by the far plane
_SLACK = 0.05  # metres by which a box must be behind a face; it may be that face's own


class OcclusionCuller:
    def __init__(self, occluders: Occluders) -> None:
        self.is_trusted = True  # while it is not, it hides nothing
        self._occluders = occluders
        self._scratch, self._blocks = scratch_for(occluders), np.zeros((ROWS, COLUMNS), np.float32)
        self._view, self._back = np.zeros((3, 4)), np.eye(3)

    def look(self, eye: F64, axes: F64, spread: tuple[float, float]) -> None:
        """axes: right, forward and up, as rows. spread: the tangents of half the view, across and up."""
        right, forward, up = axes
        turn = np.array(
            [(right / spread[0] + forward) * COLUMNS / 2, (up / spread[1] + forward) * ROWS / 2, forward]
        )
        self._view, self._back = np.column_stack([turn, -turn @ eye]), np.linalg.inv(turn)
        draw_faces(self._occluders, self._view, self._back, eye, self._scratch, self._blocks)

    def hides(self, boxes: F64) -> Bools:
        """boxes: (boxes, 2, 3). One that is outside the view is hidden too."""
        return ~self.sees_groups(
            boxes, np.arange(len(boxes) + 1, dtype=np.int64), np.zeros(len(boxes), np.bool_)
        )

    def sees_groups(self, boxes: F64, firsts: I64, are_thorough: Bools) -> Bools:
        """Which boxes show. A group is a box round it all, then those within it. firsts: (groups + 1,).

        Unless a group is thorough, only its first answer is good.
        """
        seen = np.full(len(boxes), not self.is_trusted)
        if self.is_trusted:
            _try_groups(boxes, firsts, are_thorough, self._view, self._blocks, seen)
        return seen

    def open_tiles(self) -> Bools:
        """(rows, columns) of SKY_TILES, the lowest first: where no wall may be in the way of the sky."""
        tiles = np.ones(SKY_TILES, np.bool_)
        if self.is_trusted:
            _try_tiles(self._blocks, tiles)
        return tiles

    def sight_lines(self) -> tuple[F64, F32]:
        """A matrix from a block's (column, row, 1) to the way there at a depth of 1; and 1 / its depth."""
        return self._back @ _FROM_BLOCK, self._blocks


@kernel(inline=True)
def _shows(blocks: F32, left: float, right: float, low: float, high: float, nearness: float) -> bool:
    left, right, low, high = left - _MARGIN, right + _MARGIN, low - _MARGIN, high + _MARGIN
    if right < 0 or left > COLUMNS or high < 0 or low > ROWS:
        return False
    for line in range(int(max(low, 0)), int(min(high, ROWS - 1)) + 1):
        for column in range(int(max(left, 0)), int(min(right, COLUMNS - 1)) + 1):
            if blocks[line, column] <= nearness:
                return True
    return False


@kernel(internal=True)
def _is_hidden(boxes: F64, box: int, view: F64, blocks: F32, corners: F64) -> bool:
    """corners: (8, 3) of scratch. What is before the near plane is cut off along the box's edges."""
    x, y, depth = in_view(view, boxes[box, 0, 0], boxes[box, 0, 1], boxes[box, 1, 2])
    if depth > NEAR and 0 <= x < COLUMNS * depth and 0 <= y < ROWS * depth:  # one corner often settles it
        line, column = min(int(y / depth), ROWS - 1), min(int(x / depth), COLUMNS - 1)
        if blocks[line, column] * depth <= 1.0:
            return False
    for corner in range(8):
        corners[corner, 0], corners[corner, 1], corners[corner, 2] = in_view(
            view, boxes[box, corner & 1, 0], boxes[box, corner >> 1 & 1, 1], boxes[box, corner >> 2, 2]
        )
    left, right, low, high, nearest = math.inf, -math.inf, math.inf, -math.inf, math.inf
    for corner in range(8):
        x, y, depth = corners[corner, 0], corners[corner, 1], corners[corner, 2]
        for axis in range(1 if depth >= _BOX_NEAR else 3):
            across, up, other = x, y, corner ^ (1 << axis)
            if depth < _BOX_NEAR:
                if corners[other, 2] < _BOX_NEAR:
                    continue
                share = (_BOX_NEAR - depth) / (corners[other, 2] - depth)
                across, up = x + (corners[other, 0] - x) * share, y + (corners[other, 1] - y) * share
            near = max(depth, _BOX_NEAR)
            left, right = min(left, across / near), max(right, across / near)
            low, high, nearest = min(low, up / near), max(high, up / near), min(nearest, near)
    return not _shows(blocks, left, right, low, high, 1.0 / (nearest - _SLACK) + _DEPTH_STEPS)


@kernel
def _try_groups(boxes: F64, firsts: I64, are_thorough: Bools, view: F64, blocks: F32, seen: Bools) -> None:
    corners = np.empty((8, 3))
    for group in range(len(firsts) - 1):
        first, end = firsts[group], firsts[group + 1]
        if not _is_hidden(boxes, first, view, blocks, corners):
            seen[first] = end == first + 1
            for box in range(first + 1, end):
                seen[box] = not _is_hidden(boxes, box, view, blocks, corners)
                seen[first] |= seen[box]
                if seen[box] and not are_thorough[group]:
                    break


@kernel
def _try_tiles(blocks: F32, tiles: Bools) -> None:
    height, width = ROWS / tiles.shape[0], COLUMNS / tiles.shape[1]
    for line in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            left, low = column * width, line * height
            tiles[line, column] = _shows(blocks, left, left + width, low, low + height, 1 / _FAR)

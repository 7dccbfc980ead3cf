"""What walls hide. The level's large faces are drawn into a small depth picture, and boxes are tried on it.

A place in the view is (across, up, depth): the first two are in pixels once divided by the third.
The picture holds 1 / depth, which is linear over a face and 0 where there is none.
"""

import math

import numpy as np

from mozu.core.arrays import F32, F64, I64, Bools
from mozu.core.jit.kernel import inner, kernel, routine
from mozu.level.polygons import MAX_CORNERS
from mozu.level.scenery.occluders import Occluders

SKY_TILES = 18, 32
_COLUMNS, _ROWS = 320, 180
_BLOCK = 4  # pixels along each side of the blocks that boxes are tried on
_FROM_BLOCK = np.array([[_BLOCK, 0, _BLOCK / 2], [0, _BLOCK, _BLOCK / 2], [0, 0, 1]])
_NEAR = 0.1  # metres; a little beyond the camera's own near plane
_BOX_NEAR = 0.07  # and a little before it
_FAR = 5000.0  # metres; a face beyond this may be cut off by the far plane
_SLACK = 0.05  # metres by which a box must be behind a face; it may be that face's own


class Occlusion:
    def __init__(self, occluders: Occluders) -> None:
        self.is_trusted = True  # while it is not, it hides nothing
        self._occluders = occluders
        self._nearness = np.zeros((_ROWS, _COLUMNS), np.float32)
        self._blocks = np.zeros((_ROWS // _BLOCK, _COLUMNS // _BLOCK), np.float32)
        self._view, self._back = np.zeros((3, 4)), np.eye(3)

    def look(self, eye: F64, axes: F64, spread: tuple[float, float]) -> None:
        """axes: right, forward and up, as rows. spread: the tangents of half the view, across and up."""
        right, forward, up = axes
        turn = np.array(
            [(right / spread[0] + forward) * _COLUMNS / 2, (up / spread[1] + forward) * _ROWS / 2, forward]
        )
        self._view, self._back = np.column_stack([turn, -turn @ eye]), np.linalg.inv(turn)
        _draw(self._occluders, self._view, self._back, eye, self._nearness)
        _furthest_in_blocks(self._nearness, self._blocks)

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


@inner
def _in_view(view: F64, x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        view[0, 0] * x + view[0, 1] * y + view[0, 2] * z + view[0, 3],
        view[1, 0] * x + view[1, 1] * y + view[1, 2] * z + view[1, 3],
        view[2, 0] * x + view[2, 1] * y + view[2, 2] * z + view[2, 3],
    )


@inner
def _project(points: F64, first: int, end: int, view: F64, outline: F64) -> int:
    """Fills `outline` with the pixels of what is beyond the near plane, and counts its corners."""
    count = 0
    x0, y0, depth0 = _in_view(view, points[end - 1, 0], points[end - 1, 1], points[end - 1, 2])
    for index in range(first, end):
        x1, y1, depth1 = _in_view(view, points[index, 0], points[index, 1], points[index, 2])
        if (depth0 < _NEAR) != (depth1 < _NEAR):
            share = (_NEAR - depth0) / (depth1 - depth0)
            outline[count, 0] = (x0 + (x1 - x0) * share) / _NEAR
            outline[count, 1] = (y0 + (y1 - y0) * share) / _NEAR
            count += 1
        if depth1 >= _NEAR:
            outline[count, 0], outline[count, 1] = x1 / depth1, y1 / depth1
            count += 1
        x0, y0, depth0 = x1, y1, depth1
    return count


@inner
def _first_pixel(edge: float, count: int) -> int:
    """The first whose middle is at or past the edge."""
    return math.ceil(min(max(edge - 0.5, 0.0), count))


@inner
def _scan(outline: F64, count: int, ends: F64) -> tuple[int, int]:
    """The rows that the outline covers. `ends` gets where it begins and ends in each."""
    left, right, low, high = math.inf, -math.inf, math.inf, -math.inf
    for index in range(count):
        left, right = min(left, outline[index, 0]), max(right, outline[index, 0])
        low, high = min(low, outline[index, 1]), max(high, outline[index, 1])
    if right < 0 or left > _COLUMNS:
        return 0, 0
    for index in range(count):
        x0, y0 = outline[index - 1 if index else count - 1, 0], outline[index - 1 if index else count - 1, 1]
        x1, y1 = outline[index, 0], outline[index, 1]
        slope, side = (x1 - x0) / (y1 - y0), int(y1 > y0)  # it runs anticlockwise, so up its right side
        for line in range(_first_pixel(min(y0, y1), _ROWS), _first_pixel(max(y0, y1), _ROWS)):
            ends[line, side] = x0 + (line + 0.5 - y0) * slope
    return _first_pixel(low, _ROWS), _first_pixel(high, _ROWS)


@kernel
def _draw(occluders: Occluders, view: F64, back: F64, eye: F64, nearness: F32) -> None:
    """back: (3, 3), from a place in the view to the way there from the eye."""
    outline, ends = np.empty((MAX_CORNERS + 1, 2)), np.zeros((_ROWS, 2))
    nearness[:] = 0.0
    for polygon in range(len(occluders.spans)):
        x, y, z, distance = occluders.planes[polygon]
        gap = distance - x * eye[0] - y * eye[1] - z * eye[2]
        if gap > -1e-3:
            continue
        count = _project(
            occluders.points, occluders.spans[polygon, 0], occluders.spans[polygon, 1], view, outline
        )
        first, end = _scan(outline, count, ends)
        across = (x * back[0, 0] + y * back[1, 0] + z * back[2, 0]) / gap
        up = (x * back[0, 1] + y * back[1, 1] + z * back[2, 1]) / gap
        base = (x * back[0, 2] + y * back[1, 2] + z * back[2, 2]) / gap
        for line in range(first, end):
            left = _first_pixel(ends[line, 0], _COLUMNS)
            span = nearness[line, left : _first_pixel(ends[line, 1], _COLUMNS)]
            start, step = np.float32(base + up * (line + 0.5) + across * (left + 0.5)), np.float32(across)
            for column in range(len(span)):
                here = start + step * np.float32(np.int32(column))
                span[column] = here if here > span[column] else span[column]


@kernel
def _furthest_in_blocks(nearness: F32, blocks: F32) -> None:
    blocks[:] = np.inf
    for line in range(_ROWS):
        pixels, furthest = nearness[line], blocks[line // _BLOCK]
        for block in range(_COLUMNS // _BLOCK):
            for column in range(_BLOCK):
                here = pixels[block * _BLOCK + column]
                furthest[block] = here if here < furthest[block] else furthest[block]


@inner
def _shows(blocks: F32, left: float, right: float, low: float, high: float, nearness: float) -> bool:
    """A pixel more is tried all round, for what shows between a face's edge and a pixel's middle."""
    if right < 0 or left > _COLUMNS or high < 0 or low > _ROWS:
        return False
    for line in range(int(max(low - 1, 0)) // _BLOCK, int(min(high + 1, _ROWS - 1)) // _BLOCK + 1):
        for column in range(int(max(left - 1, 0)) // _BLOCK, int(min(right + 1, _COLUMNS - 1)) // _BLOCK + 1):
            if blocks[line, column] <= nearness:
                return True
    return False


@routine
def _is_hidden(boxes: F64, box: int, view: F64, blocks: F32, corners: F64) -> bool:
    """corners: (8, 3) of scratch. What is before the near plane is cut off along the box's edges."""
    x, y, depth = _in_view(view, boxes[box, 0, 0], boxes[box, 0, 1], boxes[box, 1, 2])
    if depth > _NEAR and 0 <= x < _COLUMNS * depth and 0 <= y < _ROWS * depth:  # one corner often settles it
        line, column = min(int(y / depth), _ROWS - 1), min(int(x / depth), _COLUMNS - 1)
        if blocks[line // _BLOCK, column // _BLOCK] * depth <= 1.0:
            return False
    for corner in range(8):
        corners[corner, 0], corners[corner, 1], corners[corner, 2] = _in_view(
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
    return not _shows(blocks, left, right, low, high, 1.0 / (nearest - _SLACK))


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
    height, width = _ROWS / tiles.shape[0], _COLUMNS / tiles.shape[1]
    for line in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            left, low = column * width, line * height
            tiles[line, column] = _shows(blocks, left, left + width, low, low + height, 1 / _FAR)

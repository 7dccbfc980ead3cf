"""What walls hide. The level's large faces are drawn into a small depth picture, and boxes are tried on it.

Every doubt is settled by drawing, so that culling changes no pixel. See `occlusion_raster.py`.
So for a few frames after a fresh look, faces that hid nothing are left out, and what showed stays shown.
"""

import math
from functools import lru_cache

import numpy as np

from mozu.client.render.box_tree import BoxTree, clustered
from mozu.client.render.occlusion_raster import (
    COLUMNS,
    MARGIN,
    NEAR,
    ROWS,
    Window,
    draw_faces,
    in_view,
    is_outside,
    scratch_for,
)
from mozu.core.arrays import F32, F64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, cross, dot, put, row, scale
from mozu.level.scenery.faces import Occluders

SKY_TILES = 18, 32
Part = tuple[float, float, float, float]  # left, right, low and high, from -1 to 1
_ALL: Part = (-1.0, 1.0, -1.0, 1.0)
_FRESH_FOR, _NEARBY, _ALIKE = 8, 1.0, 0.3  # frames, and the metres and radians by which the view may change
_FROM_BLOCK = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_BOX_NEAR = 0.07  # metres; a little before the camera's own near plane
_DEPTH_STEPS = 3e-6  # in 1 / depth: four steps of a 24-bit depth buffer, within which either may win
_FAR = 5000.0  # metres; a face beyond this may be cut off by the far plane
_SLACK = 0.05  # metres by which a box must be behind a face; it may be that face's own


class OcclusionCuller:
    def __init__(self, occluders: Occluders) -> None:
        self.is_trusted = True  # while it is not, it hides nothing
        self.is_fresh = True  # its last look owed nothing to those before
        self._fresh_view: tuple[float, ...] = (math.inf,) * 9
        self._last_view: tuple[float, ...] = ()
        self._age = 0  # in looks
        self._faces = clustered(occluders)
        self._scratch, self._blocks = scratch_for(self._faces), np.zeros((ROWS, COLUMNS), np.float32)
        self._view, self._back, self._corners = np.zeros((3, 4)), np.eye(3), np.empty((8, 3))

    def look(self, eye: F64, axes: F64, spread: tuple[float, float], part: Part = _ALL) -> None:
        """axes: right, forward and up, as rows. spread: the tangents of half the view, across and up.

        part: of the view, outside which all is hidden.
        """
        x, y, z = map(float, eye.tolist())
        view, old = (x, y, z, *axes.ravel().tolist(), *spread, *part), self._fresh_view
        is_still, self._last_view = view == self._last_view, view
        if is_still and not self._age:
            self.is_fresh = False
            return
        has_jumped = math.dist(view[:3], old[:3]) > _NEARBY or math.dist(view[6:9], old[6:9]) > _ALIKE
        self._age += 1
        self.is_fresh = is_still or has_jumped or self._age == _FRESH_FOR
        if self.is_fresh:
            self._fresh_view, self._age = view, 0
            self._scratch.are_idle.fill(False)
        _aim((x, y, z), np.ascontiguousarray(axes, np.float64), spread, self._view, self._back)
        draw_faces(self._faces, self._view, self._back, (x, y, z), _window(part), self._scratch, self._blocks)

    def hides(self, boxes: F64) -> Bools:
        """boxes: (boxes, 2, 3). One that is outside the view is hidden too."""
        hidden = np.zeros(len(boxes), np.bool_)
        if self.is_trusted:
            _try_boxes(boxes, self._view, self._blocks, self._corners, hidden)
        return hidden

    def look_for(self, tree: BoxTree, groups: Bools, nodes: Bools) -> None:
        """Marks the groups that show, and the nodes that are boxes of thorough ones. Marks stay."""
        if self.is_trusted:
            _try_groups(tree, self._view, self._blocks, self._corners, groups, nodes)
        else:
            groups[:], nodes[:] = True, tree.ends == np.arange(1, len(nodes) + 1)

    def open_tiles(self) -> Bools:
        """(rows, columns) of SKY_TILES, the lowest first: where no wall may be in the way of the sky."""
        tiles = np.ones(SKY_TILES, np.bool_)
        if self.is_trusted:
            _try_tiles(self._blocks, tiles)
        return tiles

    def sight_lines(self) -> tuple[F64, F32]:
        """A matrix from a block's (column, row, 1) to the way there at a depth of 1; and 1 / its depth."""
        return self._back @ _FROM_BLOCK, self._blocks


@lru_cache(64)
def _window(part: Part) -> Window:
    left, right, low, high = ((edge + 1) / 2 for edge in part)
    return int(left * COLUMNS), math.ceil(right * COLUMNS), int(low * ROWS), math.ceil(high * ROWS)


@kernel(keep_gil=True)
def _aim(eye: Vec, axes: F64, spread: tuple[float, float], view: F64, back: F64) -> None:
    """Fills `view` and `back`, as `draw_faces` takes them."""
    forward = row(axes, 1)
    put(view, 0, scale(along(forward, row(axes, 0), 1.0 / spread[0]), COLUMNS / 2))
    put(view, 1, scale(along(forward, row(axes, 2), 1.0 / spread[1]), ROWS / 2))
    put(view, 2, forward)
    for line in range(3):
        view[line, 3] = -dot(row(view, line), eye)
        across = cross(row(view, (line + 1) % 3), row(view, (line + 2) % 3))
        back[0, line], back[1, line], back[2, line] = scale(across, 1.0 / dot(across, row(view, line)))


@kernel(inline=True)
def _shows(blocks: F32, left: float, right: float, low: float, high: float, nearness: float) -> bool:
    left, right, low, high = left - MARGIN, right + MARGIN, low - MARGIN, high + MARGIN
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
    elif is_outside(boxes, box, view):
        return True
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


@kernel(keep_gil=True)
def _try_boxes(boxes: F64, view: F64, blocks: F32, corners: F64, hidden: Bools) -> None:
    for box in range(len(boxes)):
        hidden[box] = _is_hidden(boxes, box, view, blocks, corners)


@kernel(keep_gil=True)
def _try_groups(tree: BoxTree, view: F64, blocks: F32, corners: F64, groups: Bools, nodes: Bools) -> None:
    for group in range(len(groups)):
        node, end, is_thorough = tree.groups[group], tree.groups[group + 1], tree.are_thorough[group]
        if (groups[group] and not is_thorough) or is_outside(tree.boxes, node, view):
            continue
        hint = tree.hints[group]
        if not is_thorough and hint > node and not _is_hidden(tree.boxes, hint, view, blocks, corners):
            groups[group] = True
            continue
        while node < end:
            if nodes[node] and is_thorough:
                groups[group], node = True, node + 1
            elif _is_hidden(tree.boxes, node, view, blocks, corners):
                node = tree.ends[node]
            elif tree.ends[node] > node + 1:
                node += 1
            else:
                groups[group], nodes[node], tree.hints[group] = True, True, node
                node = node + 1 if is_thorough else end


@kernel(keep_gil=True)
def _try_tiles(blocks: F32, tiles: Bools) -> None:
    height, width = ROWS / tiles.shape[0], COLUMNS / tiles.shape[1]
    for line in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            left, low = column * width, line * height
            tiles[line, column] = _shows(blocks, left, left + width, low, low + height, 1 / _FAR)

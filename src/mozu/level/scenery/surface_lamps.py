"""The lamps that can truly light each bit of a fixed surface: a third as many as reach its cell of the grid.

A bit is a texel of the lightmap, or the triangles round a vertex of a merged model. It is tried as small
spheres, and a lamp is left out only if it is behind, too weak, turned away or hidden for all of them.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.vectors import along, dot, length, row, sub
from mozu.level.scenery.lamps import MOST_IN_ONE_PLACE, LampGrid, falloff, is_in_cone, lamps_near

BY_PLACE = -1  # as in shaders/lamps.glsl: the grid's list serves
_STEP = 0.4  # metres between spheres
_MOST_STEPS = 12
_FAINTEST = 3e-4  # a hundredth of the light in a dark room
_COARSE = 32  # directions along each side of the maps that are tried
_LEAST_TURN = 0.06  # radians between two such directions


class Patches(NamedTuple):
    """Parallelograms, or the triangles that are their first halves."""

    shapes: F32  # (patches, 3, 3): a corner, and the two edges from it
    normals: F32  # (patches, normals, 3); zero if it is lit on both sides
    owners: I32  # (patches, owners): the bits that it is part of
    are_halves: bool


class SurfaceLamps:
    """`lists` is laid out as the grid's, and begins with them."""

    def __init__(self, grid: LampGrid, shadows: F32) -> None:
        self._grid, self.lists, block = grid, grid.lists, shadows.shape[1] // _COARSE
        self._furthest = shadows.reshape(-1, _COARSE, block, _COARSE, block).max(axis=(2, 4))

    def add(self, patches: Patches, bits: int) -> I32:
        """The number of each bit's list."""
        found = np.full((len(patches.shapes), MOST_IN_ONE_PLACE), -1, np.int32)
        parallel_for(
            len(found), lambda start, end: _find(self._grid, self._furthest, patches, found, start, end)
        )
        members = np.full((bits, MOST_IN_ONE_PLACE), -1, np.int32)
        sums, crowded = np.zeros(bits, np.int64), np.zeros(bits, np.bool_)
        marks = np.random.default_rng(0).integers(1 << 57, size=len(self._furthest))  # to tell sets apart
        _unite(found, patches.owners, marks, members, sums, crowded)
        _, firsts, numbers = np.unique(sums, return_index=True, return_inverse=True)
        distinct, begin = members[firsts], len(self.lists)
        starts = np.cumsum([begin + len(distinct) + 1, *(distinct >= 0).sum(axis=1)])
        self.lists = np.concatenate([self.lists, starts, distinct[distinct >= 0]], dtype=np.int32)
        return np.where(crowded, BY_PLACE, begin + numbers).astype(np.int32)


@kernel(inline=True)
def _is_in_sight(furthest: F32, lamp: int, way: Vec, radius: float, reach: float) -> bool:
    distance = length(way)
    if distance < 3.0 * radius:
        return True
    size = abs(way[0]) + abs(way[1]) + abs(way[2])
    x, y = way[0] / size, way[1] / size
    if way[2] > 0.0:
        x, y = math.copysign(1.0 - abs(y), x), math.copysign(1.0 - abs(x), y)
    # The shader lifts a point off its surface and weighs the texels round it, so one more is tried.
    column, line = int((x + 1.0) * _COARSE / 2), int((y + 1.0) * _COARSE / 2)
    spread = int(radius / distance / _LEAST_TURN + 1.5)
    for up in range(max(line - spread, 0), min(line + spread + 1, _COARSE)):
        for across in range(max(column - spread, 0), min(column + spread + 1, _COARSE)):
            if furthest[lamp, up, across] * reach >= 0.95 * distance - radius:
                return True
    return False


@kernel(inline=True)
def _may_light(lamps: F32, furthest: F32, lamp: int, point: Vec, radius: float, normals: F32) -> bool:
    way, reach, behind = sub(point, row(lamps, 3 * lamp)), np.float64(lamps[3 * lamp, 3]), math.inf
    for index in range(len(normals)):
        behind = min(behind, dot(row(normals, index), way))
    return (
        behind < 0.02
        and length(row(lamps, 3 * lamp + 1)) * falloff(lamps, lamp, max(length(way) - radius, 0.0))
        > _FAINTEST
        and is_in_cone(lamps, lamp, way, radius)
        and _is_in_sight(furthest, lamp, way, radius, reach)
    )


@kernel(internal=True)
def _room_for(members: I32, owner: int, lamp: int) -> int:
    """Its first free place; or -1 if the lamp is there already, or one past the end if there is none."""
    for index in range(MOST_IN_ONE_PLACE):
        if members[owner, index] == lamp:
            return -1
        if members[owner, index] < 0:
            return index
    return MOST_IN_ONE_PLACE


@kernel
def _find(grid: LampGrid, furthest: F32, patches: Patches, found: I32, start: int, end: int) -> None:
    for patch in range(start, end):
        shape, normals = patches.shapes[patch], patches.normals[patch]
        corner, across, up = row(shape, 0), row(shape, 1), row(shape, 2)
        columns = min(int(length(across) / _STEP) + 1, _MOST_STEPS)
        lines = min(int(length(up) / _STEP) + 1, _MOST_STEPS)
        radius = (length(across) / columns + length(up) / lines) / 2
        for step in range(columns * lines):
            line, column = divmod(step, columns)
            if patches.are_halves and column / columns + line / lines >= 1.0:
                continue
            point = along(along(corner, across, (column + 0.5) / columns), up, (line + 0.5) / lines)
            first, last = lamps_near(grid, point)
            for entry in range(first, last):
                lamp = grid.lists[entry]
                room = _room_for(found, patch, lamp)
                if 0 <= room < MOST_IN_ONE_PLACE and _may_light(
                    grid.lamps, furthest, lamp, point, radius, normals
                ):
                    found[patch, room] = lamp


@kernel
def _unite(found: I32, owners: I32, marks: I64, members: I32, sums: I64, crowded: Bools) -> None:
    for patch in range(len(found)):
        for owner in owners[patch]:
            for index in range(MOST_IN_ONE_PLACE):
                lamp = found[patch, index]
                if lamp < 0:
                    break
                room = _room_for(members, owner, lamp)
                if room >= MOST_IN_ONE_PLACE - 1:
                    crowded[owner] = True
                elif room >= 0:
                    members[owner, room] = lamp
                    sums[owner] += marks[lamp]

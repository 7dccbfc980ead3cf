"""Lamps made ready for the shader: how far each sees in every direction, and which reach each place.

A lamp's shadow is a small octahedral map of distances, traced once. shaders/lamps.glsl reads these
arrays, and must fall off as `lamp_strength` does.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import along, dot, length, row, sub, unit
from mozu.level.lighting import BULB, Lamp

MOST_IN_ONE_PLACE = 32
_CELL = 2.0  # metres
_MOST_CELLS = 200_000
_COARSE = 16  # directions along each side of the map by which hidden cells are found
_COARSE_SLACK = 0.3  # radians from the middle of such a direction to its furthest corner


class LampGrid(NamedTuple):
    # (lamps × 3, 4): place and reach; colour and cos(outer); direction and cos(inner). Those last three are
    # multiplied by the size of its bulb, where the usual is 1.
    lamps: F32
    box: F64  # (2, 3): the least corner of the grid, and the size of a cell
    shape: I64  # (3,)
    lists: I32  # for each cell and one more, where its lamps begin in this same array; then those lamps


def lamp_rows(lamps: list[Lamp]) -> F32:
    rows = []
    for lamp in lamps:
        outer, inner_ = (math.cos(math.radians(lamp.cone / 2 * share)) for share in (1.0, 0.6))
        outer, inner_ = (-3.0, -2.0) if lamp.cone >= 360 else (outer, inner_)
        size = math.sqrt(lamp.softness / BULB)
        aim = [each * size for each in (*lamp.direction, inner_)]
        rows += [(*lamp.position, lamp.reach), (*lamp.color, outer * size), tuple(aim)]
    return np.array(rows, np.float32).reshape(-1, 4)


def trace_shadows(lamps: F32, bvh: BVH, mask: int) -> F32:
    """(lamps, size, size): distances as shares of each lamp's reach. Many lamps get smaller maps."""
    count = len(lamps) // 3
    size = next(size for size in (256, 192, 128, 96, 64, 32) if count * size**2 <= 3e6 or size == 32)
    maps = np.empty((count, size, size), np.float32)
    parallel_for(count, lambda start, end: _trace(lamps, bvh, mask, maps, start, end))
    return maps


def grid_of(lamps: F32, shadows: F32) -> LampGrid:
    places, reaches = lamps[::3, :3].astype(np.float64), lamps[::3, 3:]
    low, high = (
        ((places - reaches).min(axis=0), (places + reaches).max(axis=0)) if len(lamps) else np.zeros((2, 3))
    )
    cell = _CELL
    while np.prod(shape := np.ceil((high - low) / cell + 1e-6).astype(np.int64)) > _MOST_CELLS:
        cell *= 1.25
    box, block = np.array([low, np.full(3, cell)]), shadows.shape[1] // _COARSE
    furthest = shadows.reshape(-1, _COARSE, block, _COARSE, block).max(axis=(2, 4))
    members = np.full((np.prod(shape), MOST_IN_ONE_PLACE), -1, np.int32)
    _assign(lamps, furthest, box, shape, members, np.zeros(members.shape, np.float32))
    starts = np.cumsum([len(members) + 1, *(members >= 0).sum(axis=1)])
    return LampGrid(lamps, box, shape, np.concatenate([starts, members[members >= 0]]).astype(np.int32))


@kernel(inline=True)
def lamps_near(grid: LampGrid, point: Vec) -> tuple[int, int]:
    """The span of `grid.lists` that names the lamps which may shine here."""
    cell = 0
    for axis in (2, 1, 0):
        index = math.floor((point[axis] - grid.box[0, axis]) / grid.box[1, axis])
        if not 0 <= index < grid.shape[axis]:
            return 0, 0
        cell = cell * grid.shape[axis] + index
    return grid.lists[cell], grid.lists[cell + 1]


@kernel(inline=True)
def falloff(lamps: F32, lamp: int, distance: float) -> float:
    reach, aim = np.float64(lamps[3 * lamp, 3]), row(lamps, 3 * lamp + 2)
    return max(1.0 - (distance / reach) ** 4, 0.0) ** 2 * 10.0 / (distance**2 + BULB * dot(aim, aim))


@kernel(inline=True)
def lamp_strength(lamps: F32, lamp: int, towards: Vec, distance: float) -> float:
    """The share of its colour that arrives from a distance, along the unit vector towards it."""
    outer, inner_ = lamps[3 * lamp + 1, 3], lamps[3 * lamp + 2, 3]
    within = min(max((-dot(towards, row(lamps, 3 * lamp + 2)) - outer) / (inner_ - outer), 0.0), 1.0)
    return falloff(lamps, lamp, distance) * within * within * (3.0 - 2.0 * within)


@kernel(inline=True)
def _direction(column: int, line: int, size: int) -> Vec:
    """Straight down is the map's middle, and its folds are overhead, where they show least."""
    x, y = (column + 0.5) / size * 2.0 - 1.0, (line + 0.5) / size * 2.0 - 1.0
    down = 1.0 - abs(x) - abs(y)
    if down < 0.0:
        x, y = math.copysign(1.0 - abs(y), x), math.copysign(1.0 - abs(x), y)
    return unit((x, y, -down))


@kernel
def _trace(lamps: F32, bvh: BVH, mask: int, maps: F32, start: int, end: int) -> None:
    size = maps.shape[1]
    for lamp in range(start, end):
        place, reach = row(lamps, 3 * lamp), np.float64(lamps[3 * lamp, 3])
        for texel in range(size * size):
            way, distance = _direction(texel % size, texel // size, size), 1e-3
            for _ in range(2):  # a lamp put inside its own fitting still shines out of it
                further, slot, normal = first_hit(
                    bvh, along(place, way, distance), way, reach - distance, mask
                )
                distance += further + 1e-3
                if slot < 0 or dot(normal, way) < 0.0 or distance > 0.5:
                    break
            maps[lamp, texel // size, texel % size] = min(distance / reach, 1.0)


@kernel(inline=True)
def _may_see(furthest: F32, lamp: int, reach: float, way: Vec, radius: float) -> bool:
    distance = length(way)
    if distance <= radius:
        return True
    widest = math.cos(min(math.asin(radius / distance) + _COARSE_SLACK, math.pi))
    for texel in range(_COARSE * _COARSE):
        is_deep_enough = furthest[lamp, texel // _COARSE, texel % _COARSE] * reach >= distance - radius - 0.5
        if (
            is_deep_enough
            and dot(_direction(texel % _COARSE, texel // _COARSE, _COARSE), way) >= widest * distance
        ):
            return True
    return False


@kernel(inline=True)
def is_in_cone(lamps: F32, lamp: int, way: Vec, radius: float) -> bool:
    distance, aim = length(way), row(lamps, 3 * lamp + 2)
    outer = lamps[3 * lamp + 1, 3] / length(aim)
    if outer < -1.0 or distance <= radius:
        return True
    angle = math.acos(min(max(dot(way, unit(aim)) / distance, -1.0), 1.0))
    return angle <= math.acos(outer) + math.asin(radius / distance)


@kernel(inline=True)
def _keep_if_strong(members: I32, strengths: F32, cell: int, lamp: int, strength: float) -> None:
    weakest = 0
    for index in range(MOST_IN_ONE_PLACE):
        weakest = index if strengths[cell, index] < strengths[cell, weakest] else weakest
    if strength > strengths[cell, weakest]:
        members[cell, weakest], strengths[cell, weakest] = lamp, strength


@kernel(inline=True)
def _cells_across(place: Vec, reach: float, box: F64, shape: I64, axis: int) -> range:
    low, high = (
        (place[axis] - reach - box[0, axis]) / box[1, axis],
        (place[axis] + reach - box[0, axis]) / box[1, axis],
    )
    return range(max(int(low), 0), min(int(high) + 1, shape[axis]))


@kernel
def _assign(lamps: F32, furthest: F32, box: F64, shape: I64, members: I32, strengths: F32) -> None:
    size = box[1, 0]
    radius = size * math.sqrt(3.0) / 2
    for lamp in range(len(furthest)):
        place, reach = row(lamps, 3 * lamp), np.float64(lamps[3 * lamp, 3])
        for z in _cells_across(place, reach, box, shape, 2):
            for y in _cells_across(place, reach, box, shape, 1):
                for x in _cells_across(place, reach, box, shape, 0):
                    way = sub(along(row(box, 0), (x + 0.5, y + 0.5, z + 0.5), size), place)
                    strength = length(row(lamps, 3 * lamp + 1)) * falloff(
                        lamps, lamp, max(length(way) - radius, 0.0)
                    )
                    if (
                        strength > 0.0
                        and is_in_cone(lamps, lamp, way, radius)
                        and _may_see(furthest, lamp, reach, way, radius)
                    ):
                        _keep_if_strong(members, strengths, (z * shape[1] + y) * shape[0] + x, lamp, strength)

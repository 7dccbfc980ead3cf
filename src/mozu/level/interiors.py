"""Whether a point is inside something that, unlike a brush, is only a surface: a model or the ground."""

import math
from itertools import accumulate

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, sin
from mozu.geometry.raycast import RayCrossing, all_ray_hits
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.level.terrain.height_field import FLIPPED

_REACH = 2e5  # metres
# Up, down and four ways across. They are askew, so as not to run along a model's edges.
_UP, _DOWN, *_ACROSS = (
    (x / math.hypot(x, y, z), y / math.hypot(x, y, z), z / math.hypot(x, y, z))
    for x, y, z in (
        *((0.0013, 0.0007, 1.0), (0.0013, 0.0007, -1.0)),
        *((1.0, 0.013, 0.007), (-1.0, -0.013, 0.007), (-0.013, 1.0, 0.007), (0.013, -1.0, 0.007)),
    )
)
_RING = [(cos(turn), sin(turn), 0.0) for turn in (math.tau * (n + 0.3) / 64 for n in range(64))]
_THICKEST_SHELL = 1.0  # metres


def is_shut_in(level: Level, point: Vec) -> bool:
    """Whether it is in a hollow model with no way out, other than one that the level begins in."""
    shell, (x, y, z) = _shell_round(level, point), level.start
    if shell is None:
        return False
    return level.entities[shell].line is None or shell != _shell_round(level, (x, y, z + 0.5))


def is_buried(level: Level, point: Vec) -> bool:
    return _is_underground(level, point) or all(_leaves_a_model(level, point, way) for way in (_UP, *_ACROSS))


def _is_underground(level: Level, point: Vec) -> bool:
    """The nearest layer overhead shows its back, and the point is in no room built beneath that."""
    place, overhead = np.array([point], np.float64), []
    for field in level.landscape.grounds:
        if (height := float(field.heights_at(place)[0])) > point[2]:
            last = np.subtract(field.states.shape, 1)
            row, column = np.minimum((place[0, 1::-1] - field.origin[1::-1]) // field.cell, last).astype(int)
            overhead.append((height, field.states[row, column] != FLIPPED))
    if not overhead or not min(overhead)[1]:
        return False
    above, below = _crossed(level, point, _UP), _crossed(level, point, _DOWN)
    return not (above and below and above[0].is_front and below[0].is_front)


def _leaves_a_model(level: Level, point: Vec, way: Vec) -> bool:
    """Whether the ray comes out of more than it has gone into. A level that is one bare model is a room."""
    collision = level.collision
    met = [each for each in _crossed(level, point, way) if collision.brush_of[each.triangle] < 0]
    owners = (level.entities[collision.entities[each.triangle]].classname for each in met)
    steps = (
        -1 if each.is_front else 1 for each, owner in zip(met, owners, strict=True) if owner != "worldspawn"
    )
    return any(depth > 0 for depth in accumulate(steps))


def _shell_round(level: Level, point: Vec) -> int | None:
    """The misc_model that is overhead and all round, with no other room of it beyond, if there is one."""
    owners = level.collision.entities
    overhead = (int(owners[each.triangle]) for each in _crossed(level, point, _UP))
    shell = next((each for each in overhead if level.entities[each].classname == "misc_model"), None)
    for way in _RING if shell is not None else ():
        walls = [each for each in _crossed(level, point, way) if owners[each.triangle] == shell]
        if not walls or (walls[-1].distance - walls[0].distance) * abs(walls[0].cosine) > _THICKEST_SHELL:
            return None
    return shell


def _crossed(level: Level, point: Vec, way: Vec) -> list[RayCrossing]:
    return all_ray_hits(level.collision.bvh, point, way, _REACH, int(CollisionMask.CREATURES))

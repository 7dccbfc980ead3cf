"""The different ways from one place to another, and the choke points on a way."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.linalg import norm
from mozu.geometry.bvh import only_part
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.nav.dijkstra import shortest_paths
from mozu.sim.angles import angles_towards, direction
from mozu.sim.simulation import Simulation
from mozu.sim.survey.ground import UP, Ground, ground_of

WIDEST_CHOKE = 4.2  # metres
_PENALTY = 5.0  # how much dearer a metre is on a way that has been found already
_OWN_SHARE, _OWN_METRES = 0.35, 20.0  # of a way, either of which must be clear of those before it
_LONGEST = 2.2, 15.0  # times the shortest, and metres more
_LONGEST_LEG = 9.0  # metres that are straightened at a time, or a way round open ground would be lost
_STRIDE, _MOST_STRIDES = 0.2, 20_000
_EITHER_SIDE = 20  # strides, within which a choke point is the narrowest and the way opens out
_LINES = np.array([direction(15.0 * turn) for turn in range(12)])  # along which widths are measured
_ASLANT = 0.45  # the cosine of the most by which one is not square to the way
_OPENS_BY = 1.5  # metres


class Choke(NamedTuple):
    position: Vec
    heading: float  # of one who passes through
    width: float
    left: float  # metres to the way's end


def find_approaches(sim: Simulation, start: Vec, goal: Vec, most: int) -> list[list[Vec]]:
    """The shortest first. The penalty method: each search shuns the ground near the ways before it."""
    ground = ground_of(sim)
    graph, first, last = ground.waypoints.graph, ground.nearest(start), ground.nearest(goal)
    ways = [_trail(shortest_paths(graph, [first])[1], last)]
    shortest = length_of(ground.points[ways[0]])
    berth, tried = min(max(0.14 * shortest, 4.0), 12.0), ways[0]
    for _ in range(most + 1):
        if len(ways) == most:
            break
        nearness = 1.0 - np.minimum(shortest_paths(graph, tried, berth)[0] / berth, 1.0)
        dearer = graph._replace(lengths=graph.lengths * (1.0 + _PENALTY * nearness[graph.targets]))
        way = _trail(shortest_paths(dearer, [first])[1], last)
        is_clear = shortest_paths(graph, np.concatenate(ways), berth)[0][way] > 0.6 * berth
        length, own = length_of(ground.points[way]), np.count_nonzero(is_clear) / len(way)
        is_short = length <= _LONGEST[0] * shortest + _LONGEST[1]
        if is_short and (own >= _OWN_SHARE or own * length >= _OWN_METRES):
            ways.append(way)
        tried = np.append(tried, way)
    return sorted((_straightened(sim, ground, each) for each in ways), key=length_of)


def find_chokes(sim: Simulation, way: list[Vec]) -> list[Choke]:
    """Where it passes between walls, with more room before or after; in the order that they are met."""
    legs = [(a, b) for a, b in pairwise(way) if math.dist(a[:2], b[:2]) > _STRIDE]
    if not legs:
        return []
    stride = max(_STRIDE, length_of(way) / _MOST_STRIDES)
    counts = [math.ceil(math.dist(a, b) / stride) for a, b in legs]
    points = np.vstack([np.linspace(*leg, count, False) for leg, count in zip(legs, counts, strict=True)])
    sideways = np.repeat([(b[1] - a[1], a[0] - b[0], 0.0) for a, b in legs], counts, axis=0)
    sideways, right, left = _narrowest(sim, points + 1.5 * UP, sideways / norm(sideways, keepdims=True))
    widths, chokes, passed = right + left, [], -_EITHER_SIDE
    for row in np.flatnonzero(widths < WIDEST_CHOKE).tolist():
        around = widths[max(row - _EITHER_SIDE, 0) : row + _EITHER_SIDE]
        is_neck = widths[row] <= around.min() + 0.05 and around.max() >= widths[row] + _OPENS_BY
        if is_neck and row - passed >= _EITHER_SIDE and widths[row] > 0.6:
            x, y, z = (points[row] + sideways[row] * (right[row] - left[row]) / 2).tolist()
            heading = angles_towards((0.0, 0.0, 0.0), (-sideways[row, 1], sideways[row, 0], 0.0))[0]
            chokes.append(Choke((x, y, z), heading, float(widths[row]), (len(points) - row) * stride))
            passed = row
    return chokes


def length_of(points: F64 | list[Vec]) -> float:
    return math.fsum(norm(np.diff(points, axis=0)).tolist()) if len(points) > 1 else 0.0


def _trail(before: I64, last: int) -> I64:
    trail = [last]
    while before[trail[-1]] >= 0:
        trail.append(int(before[trail[-1]]))
    return np.array(trail[::-1])


def _straightened(sim: Simulation, ground: Ground, trail: I64) -> list[Vec]:
    nav, points = sim.nav, [ground.point(each) for each in trail.tolist()]
    kept = points[:1]
    for point, beyond in pairwise(points[1:]):
        is_far = math.dist(kept[-1], beyond) > _LONGEST_LEG or abs(kept[-1][2] - beyond[2]) > 1.0
        if is_far or not nav.is_straight(kept[-1], beyond):
            kept.append(point)
    return [*kept, points[-1]]


def _narrowest(sim: Simulation, points: F64, sideways: F64) -> tuple[F64, F64, F64]:
    """The shortest line across at each point, and its two reaches. A way may take a doorway aslant."""
    cosines = (_LINES[:, None] * sideways).sum(axis=2)
    across = _LINES[:, None] * np.where(cosines < 0.0, -1.0, 1.0)[..., None]
    right, left = (np.array([_reaches(sim, points, sign * each) for each in across]) for sign in (1.0, -1.0))
    best = np.where(np.abs(cosines) > _ASLANT, right + left, np.inf).argmin(axis=0), np.arange(len(points))
    return across[best], right[best], left[best]


def _reaches(sim: Simulation, starts: F64, ways: F64) -> F64:
    """A door is no wall."""
    walls = only_part(sim.built_level.collision.bvh, 0)
    hits = cast_rays(walls, starts, starts + ways * WIDEST_CHOKE, int(CollisionMask.CREATURES))
    return np.where(hits.triangles < 0, WIDEST_CHOKE, hits.distances)

"""How a sound gets to the listener: straight, round through an opening, or through the walls."""

import math
from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mozu.client.audio.rooms import STOPS_SOUND
from mozu.core.arrays import F64, Bools, Vec
from mozu.geometry.raycast import all_ray_hits, cast_rays
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.simulation import Simulation

_SKIN = 0.15  # metres; a surface so near to a source is the one that was struck
_OWN_BULK = 3.5  # metres of the door or the machine that a source is inside of
_MASSES = (0.0, 0.15, 2.5, 9.0)  # walls' thicknesses over their `depth`, where each step of dullness begins
_PANE = 0.2  # added to that by glass, which stops sound better than it stops a bullet
_THROUGH = (1.0, 0.85, 0.6, 0.45, 0.3)  # the strength that is left at each step, besides the filter
_AUDIBLE = (1.0, 0.9, 0.4, 0.15, 0.06)  # and what the filter leaves of its loudness
_ROUND_A_CORNER = 0.6  # of its strength, for a right angle or more
_SLIGHT = 0.25  # metres of detour that cost no treble
_LEVEL_RAYS = 96  # the first of the fan
_FAN = np.array([
    direction(360 * (step + pitch / 100) / count, pitch)
    for pitch, count in ((0, _LEVEL_RAYS), (-18, 20), (12, 32), (35, 16), (70, 5))
    for step in range(count)
])  # fmt: skip
_STATIONS = np.array([0.6, 1.3, 2.2, 3.3, 4.7, 6.5, 9.0, 12.0, 16.0, 22.0, 30.0])  # metres along those
_FIRST_TRIED, _MOST_TRIED, _MOST_PAIRS = 150, 900, 200
_ACROSS = 2.5  # metres from one bend to the other, at most
_SHARES = np.linspace(0.0, 1.0, 24)[:, None]
_WALKED_WITHIN, _MOST_WORK, _MOST_LEGS = 45.0, 1500, 20
_ABOVE_THE_FLOOR = 1.3


class Way(NamedTuple):
    opening: Vec | None = None  # where it seems to come from, if not from its source
    beyond: float = 0.0  # metres from there to the source
    volume: float = 1.0
    dullness: int = 0

    def apparent(self, source: Vec, listener: Vec) -> Vec:
        """In the opening's direction, and as far off as the whole way is long."""
        if self.opening is None:
            return source
        return ahead(self.opening, towards(listener, self.opening), self.beyond)

    def loudness(self, source: Vec, listener: Vec) -> float:
        distance = math.dist(self.apparent(source, listener), listener)
        return self.volume * _AUDIBLE[self.dullness] / max(distance, 1.0)


STRAIGHT = Way()


def through_walls(sim: Simulation, source: Vec, listener: Vec) -> tuple[Way, float]:
    """And the metres round the source that are its own."""
    mass, bulk = _walls(sim, listener, source)
    dullness = _dullness(mass)
    return Way(None, 0.0, _THROUGH[dullness], dullness), bulk


def _dullness(mass: float) -> int:
    return bisect(_MASSES, mass) if mass else 0


def _walls(sim: Simulation, start: Vec, end: Vec, skin: float = _SKIN) -> tuple[float, float]:
    collision, way, reach = sim.level.collision, towards(start, end), math.dist(start, end) - skin
    if reach <= 0.0 or collision.cast(start, ahead(start, way, reach), STOPS_SOUND)[1] < 0:
        return 0.0, skin
    mass, depth, entered, alone = 0.0, 0, 0.0, 0.0
    met: set[tuple[float, bool]] = set()  # a ray along an edge meets both its triangles
    for crossing in all_ray_hits(collision.bvh, start, way, reach, STOPS_SOUND):
        if (face := (round(crossing.distance, 3), crossing.is_front)) in met:
            continue
        met.add(face)
        material = sim.catalog.materials[collision.material_names[collision.materials[crossing.triangle]]]
        if crossing.is_front:
            if not depth:
                entered, alone = crossing.distance, material.sheet / material.depth
            depth += 1
        elif depth <= 1:
            thickness = crossing.distance - entered if depth else material.sheet
            mass += max(thickness, 0.01) / material.depth + _PANE * material.see_through
            depth = 0
        else:
            depth -= 1
    if not depth:
        return mass, skin
    _, triangle, *normal = collision.cast(end, ahead(end, way, 2 * _OWN_BULK), STOPS_SOUND)
    is_inside = triangle >= 0 and np.dot(normal, way) > 0.0 and reach - entered < _OWN_BULK
    return (mass, reach + 2 * skin - entered) if is_inside else (mass + alone, skin)


def best_way(sim: Simulation, source: Vec, listener: Vec, stations: F64) -> Way:
    through, bulk = through_walls(sim, source, listener)
    if not through.dullness:
        return through
    way = (
        _with_one_bend(sim, source, listener, stations, bulk)
        or _with_two_bends(sim, source, listener)
        or _walked(sim, source, listener)
    )
    return max(through, way or through, key=lambda each: each.loudness(source, listener))


def _walked(sim: Simulation, source: Vec, listener: Vec) -> Way | None:
    """Along corridors and up stairs. Whatever stands across that way, such as a shut door, is a wall."""
    if (nav := sim.navigation.latest) is None or math.dist(source, listener) > _WALKED_WITHIN:
        return None
    floor = nav.path(_floor_under(sim, listener), _floor_under(sim, source), _MOST_WORK).points
    if not 2 < len(floor) <= _MOST_LEGS:
        return None
    points = [*((x, y, z + _ABOVE_THE_FLOOR) for x, y, z in floor[1:-1]), source]
    seen = np.flatnonzero(_are_clear(sim, np.array(points[:-1]), listener, 0.0))
    points = points[seen[-1] if len(seen) else 0 :]
    mass = math.fsum(
        _walls(sim, start, end, _SKIN * (end is source))[0] for start, end in pairwise([listener, *points])
    )
    dullness = max(_dullness(mass), 1)
    beyond = math.fsum(math.dist(start, end) for start, end in pairwise(points))
    return Way(points[0], beyond, _ROUND_A_CORNER * _THROUGH[dullness], dullness)


def stations_round(sim: Simulation, listener: Vec) -> F64:
    """(n, 3): points in the air that he can see, through doors and windows too."""
    starts = np.tile(listener, (len(_FAN), 1))
    hits = cast_rays(sim.level.collision.bvh, starts, starts + _FAN * (_STATIONS[-1] + 1), STOPS_SOUND)
    rays, steps = np.nonzero(hits.distances[:, None] > _STATIONS + 0.05)
    # A ray through a doorway may end before its next station.
    ends = _FAN * np.maximum(hits.distances[:, None] - 0.1, 0.0)
    return listener + np.vstack([_FAN[rays] * _STATIONS[steps, None], ends])


def _with_one_bend(sim: Simulation, source: Vec, listener: Vec, stations: F64, bulk: float) -> Way | None:
    """A station that sees the source too is drawn tight against the edge that hides one from the other."""
    direct = math.dist(source, listener)
    lengths = np.linalg.norm(stations - listener, axis=1) + np.linalg.norm(stations - source, axis=1)
    order = np.argsort(lengths)[: np.count_nonzero(lengths < 2.5 * direct + 14.0)]
    tried = stations[order[:: len(order) // _MOST_TRIED + 1]]
    found = tried[:_FIRST_TRIED][_are_clear(sim, tried[:_FIRST_TRIED], source, bulk)]
    if not len(found):
        found = tried[_FIRST_TRIED:][_are_clear(sim, tried[_FIRST_TRIED:], source, bulk)]
    found = found[_are_clear(sim, found, listener, 0.0)]  # he may have moved since they were placed
    if not len(found):
        return None
    bend = found[0]
    for goal, watcher, margin in ((source, listener, 0.0), (listener, source, bulk), (source, listener, 0.0)):
        line = bend + _SHARES * (goal - bend)
        bend = line[max(np.append(_are_clear(sim, line, watcher, margin), False).argmin() - 1, 0)]
    x, y, z = bend.tolist()
    opening, beyond = (x, y, z), math.dist(bend, source)
    turn = min(1.0 - float(np.dot(towards(listener, opening), towards(opening, source))), 1.0)
    detour = math.dist(listener, opening) + beyond - direct
    return Way(
        opening, beyond, 1.0 - (1.0 - _ROUND_A_CORNER) * math.sqrt(max(turn, 0.0)), int(detour > _SLIGHT)
    )


def _with_two_bends(sim: Simulation, source: Vec, listener: Vec) -> Way | None:
    """Through a doorway that both see only edgeways: their rays end close, with nothing between."""
    if math.dist(source, listener) > _WALKED_WITHIN:
        return None
    bvh, ways = sim.level.collision.bvh, np.tile(_FAN[:_LEVEL_RAYS], (2, 1))
    starts = np.repeat([listener, source], _LEVEL_RAYS, axis=0)
    reaches = cast_rays(bvh, starts, starts + ways * _STATIONS[-1], STOPS_SOUND).distances
    his, its = np.split(starts + ways * np.maximum(reaches[:, None] - 0.4, 0.0), 2)
    gaps = np.linalg.norm(his[:, None] - its, axis=2)
    first, second = np.nonzero(gaps < _ACROSS)
    first, second = (each[:: len(first) // _MOST_PAIRS + 1] for each in (first, second))
    is_clear = cast_rays(bvh, his[first], its[second], STOPS_SOUND).triangles < 0
    if not is_clear.any():
        return None
    first, second = first[is_clear], second[is_clear]
    best = np.argmin(reaches[first] + gaps[first, second] + reaches[_LEVEL_RAYS + second])
    x, y, z = ((his[first[best]] + its[second[best]]) / 2).tolist()
    return Way((x, y, z), math.dist((x, y, z), source), _ROUND_A_CORNER, 1)


def _are_clear(sim: Simulation, starts: F64, end: Vec, margin: float) -> Bools:
    runs = end - starts
    shares = 1.0 - margin / np.maximum(np.linalg.norm(runs, axis=1, keepdims=True), margin + 1e-9)
    return cast_rays(sim.level.collision.bvh, starts, starts + runs * shares, STOPS_SOUND).triangles < 0


def _floor_under(sim: Simulation, point: Vec) -> Vec:
    x, y, z = point
    floor = sim.level.collision.trace((x, y, z + 0.1), (x, y, z - 3.0), CollisionMask.CREATURES)
    return floor.position if floor else point

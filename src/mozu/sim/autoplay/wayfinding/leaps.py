"""The jumps, falls and swims that a player can make with Quake's legs, and that the navmesh does not know."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.geometry.bvh import only_part
from mozu.geometry.capsules import bind_sweep
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.level.volumes import water_levels
from mozu.nav.brinks import rim_points
from mozu.nav.ledges import polygons_over
from mozu.nav.mesh import CELL, NavMesh
from mozu.sim.angles import ahead
from mozu.sim.layout.level_navmesh import triangle_parts
from mozu.sim.movement.ledges import HIGHEST_LEDGE
from mozu.sim.movement.swimming import HIGHEST_BANK, SWIMMING_DEPTH
from mozu.sim.movement.walking import QUAKE_JUMP_HEIGHT
from mozu.sim.state.bodies import GRAVITY, GROUND_GRIP, RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.pilot import Stunt

TAKE_OFF = math.sqrt(2 * GRAVITY * QUAKE_JUMP_HEIGHT)  # m/s
BRINK = 0.85  # metres beyond the navmesh at which one who runs off it begins to fall
_FASTEST, _DEEPEST, _HIGHEST = 9.3, 60.0, QUAKE_JUMP_HEIGHT - 0.1
_REACHES = np.arange(1.25, 9.0, 0.75)
_FLIGHTS: tuple[tuple[Stunt, float, float], ...] = (("fall", 0.0, BRINK), ("jump", TAKE_OFF, 0.0))
_FOOTHOLDS = (1.25, 0.75)  # metres from the top of a face to the floor under it
_SWERVES = ((1.0, 0.0), (0.8, 0.6), (0.8, -0.6))  # along the rim's normal, and across it
_SHARES = np.linspace(0.0, 1.0, 7)  # of a flight, at which it is tried
_SLIM = 0.9 * RADIUS
_SOLID = int(CollisionMask.CREATURES)
_UP = np.array([0.0, 0.0, 1.0])


class Leap(NamedTuple):
    kind: Stunt  # jump, fall or swim
    source: int  # polygons
    target: int
    start: Vec
    end: Vec
    way: list[Vec]  # of the feet


def flight_time(rise: float, speed: float) -> float:
    """Until one who goes up at this speed comes down to that height, or to the top if it is too high."""
    return (speed + math.sqrt(max(speed * speed - 2 * GRAVITY * rise, 0.0))) / GRAVITY


class LeapFinder:
    def __init__(self, level: Level, mesh: NavMesh, is_floor: Bools) -> None:
        self._level, self._mesh, self._is_floor = level, mesh, is_floor
        self._parts, self._fixed = triangle_parts(level), only_part(level.collision.bvh, 0)
        self._roots = level.collision.bvh.roots.copy()
        self._sweep = bind_sweep(level.collision.bvh._replace(roots=self._roots))
        sources, points, outward = rim_points(mesh)
        chests = points + _UP * (STANDING_HEIGHT - RADIUS)
        is_rim = is_floor[sources] & self._are_clear(chests, chests + outward * 0.7)
        self._sources, self._points, self._outward = sources[is_rim], points[is_rim], outward[is_rim]
        self._is_brink = ~self._has_floor(self._points + self._outward * CELL, self._sources)

    def flights(self, is_source: Bools, is_target: Bools) -> Iterator[Leap]:
        """Between these polygons and those, falls and the shortest first. `obstacles` has the last word."""
        rows = np.flatnonzero(is_source[self._sources] & self._is_brink)
        across = np.cross(self._outward[rows], _UP)
        ways = np.concatenate([self._outward[rows] * along + across * aside for along, aside in _SWERVES])
        rows = np.tile(rows, len(_SWERVES))
        chests = self._points[rows] + _UP * (STANDING_HEIGHT - RADIUS)
        room = cast_rays(self._fixed, chests, chests + ways * _REACHES[-1], _SOLID).distances
        tries, nths = np.nonzero(room[:, None] + 1.0 > _REACHES)
        rows, ways, reaches = rows[tries], ways[tries], _REACHES[nths]
        starts = self._points[rows]
        ends = starts + ways * reaches[:, None]
        asked, targets, heights = polygons_over(
            self._mesh, ends[:, :2], starts[:, 2] - _DEEPEST, starts[:, 2] + _HIGHEST
        )
        kept = np.flatnonzero(is_target[targets] & self._is_floor[targets])
        kept = kept[np.argsort(reaches[asked[kept]], kind="stable")]
        asked, targets = asked[kept], targets[kept]
        starts, ways, reaches, sources = (
            starts[asked],
            ways[asked],
            reaches[asked],
            self._sources[rows[asked]],
        )
        rises = heights[kept] - starts[:, 2]
        for kind, speed, brink in _FLIGHTS:
            seconds = (speed + np.sqrt(np.maximum(speed * speed - 2 * GRAVITY * rises, 1e-9))) / GRAVITY
            paces, times = (reaches - brink) / seconds, seconds[:, None] * _SHARES
            arcs = starts[:, None] + ways[:, None] * (brink + paces[:, None] * times)[..., None]
            arcs[..., 2] += (speed - GRAVITY / 2 * times) * times
            arcs = np.concatenate([starts[:, None], arcs], axis=1) if brink else arcs
            found = np.flatnonzero((paces <= _FASTEST) & ((rises < -STEP_HEIGHT) | (kind == "jump")))
            runways = np.maximum(paces[found] * paces[found] / (2 * GROUND_GRIP) - brink, 0.0)
            behind = starts[found] - ways[found] * runways[:, None]
            found = found[(runways < CELL) | self._has_floor(behind, None)]
            for step in reversed(range(arcs.shape[1] - 1)):
                found = found[self._are_clear(arcs[found, step] + _UP, arcs[found, step + 1] + _UP)]
            for row in found.tolist():
                way = [(x, y, z) for x, y, z in arcs[row].tolist()]
                yield Leap(kind, int(sources[row]), int(targets[row]), way[0], way[-1], way)

    def ascents(self) -> Iterator[Leap]:
        """Up a face, from the floor close under it; or from the bed of deep water, onto a bank or a shelf."""
        for reach in _FOOTHOLDS:
            rows = np.flatnonzero(self._is_brink)
            tops, off = self._points[rows], self._points[rows] + self._outward[rows] * reach
            asked, floors, heights = polygons_over(
                self._mesh, off[:, :2], tops[:, 2] - _DEEPEST, tops[:, 2] - STEP_HEIGHT
            )
            starts, ends = np.column_stack([off[asked, :2], heights]), tops[asked]
            surfaces = water_levels(self._level, starts + _UP * 0.1)
            is_deep = surfaces - heights > SWIMMING_DEPTH
            highest = np.where(is_deep, surfaces + HIGHEST_BANK, heights + HIGHEST_LEDGE)
            for each in np.flatnonzero(self._is_floor[floors] & (ends[:, 2] <= highest)).tolist():
                (x, y, z), (end_x, end_y, end_z) = starts[each].tolist(), ends[each].tolist()
                way: list[Vec] = [(x, y, z), (x, y, end_z), (end_x, end_y, end_z)]
                kind: Stunt = "swim" if is_deep[each] else "jump"
                top = int(self._sources[rows[asked[each]]])
                yield Leap(kind, int(floors[each]), top, way[0], way[-1], way)

    def obstacles(self, leap: Leap) -> tuple[int, ...] | None:
        """The parts that are in its way; None if the fixed world is."""
        met: list[int] = []
        while (triangle := self._first_met(leap.way)) >= 0 and self._parts[triangle]:
            met.append(part := int(self._parts[triangle]))
            self._roots[part] = -1
        self._roots[met] = met
        return None if triangle >= 0 else tuple(met)

    def _first_met(self, way: list[Vec]) -> int:
        for (x, y, z), end in pairwise(way):
            low, high = (x, y, z + RADIUS + 0.15), (x, y, z + STANDING_HEIGHT - RADIUS)
            motion = ahead(end, (x, y, z), -1.0)
            if any(motion) and (triangle := self._sweep(low, high, _SLIM, motion, _SOLID)[1]) >= 0:
                return triangle
        return -1

    def _are_clear(self, starts: F64, ends: F64) -> Bools:
        return cast_rays(self._fixed, starts, ends, _SOLID).triangles < 0

    def _has_floor(self, points: F64, beside: I64 | None) -> Bools:
        """About as high. `beside` are polygons, whose floor must go on there whenever they are there."""
        asked, found, _ = polygons_over(
            self._mesh, points[:, :2], points[:, 2] - STEP_HEIGHT, points[:, 2] + STEP_HEIGHT
        )
        supports, has_floor = self._mesh.polygons["support"], np.zeros(len(points), np.bool_)
        is_firm = self._is_floor[found]
        if beside is not None:
            is_firm &= (supports[found] == 0) | (supports[found] == supports[beside[asked]])
        has_floor[asked[is_firm]] = True
        return has_floor

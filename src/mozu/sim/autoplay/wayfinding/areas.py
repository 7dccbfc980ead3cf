"""The navmesh boiled down for planning: areas that can be walked all over, and the passages between them.

An area's floors are all there, or all shut, by the same parts. Nothing here depends on the state of play.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.linalg import norm
from mozu.geometry.bvh import BVH, only_part
from mozu.geometry.raycast import cast_rays
from mozu.geometry.traversal import slots_in_boxes
from mozu.level.collision import CollisionMask
from mozu.nav.components import components
from mozu.nav.mesh import CELL, LinkKind, heights_at
from mozu.nav.query import NavMeshQuery
from mozu.sim.angles import ahead
from mozu.sim.autoplay.jumps import landing_from
from mozu.sim.autoplay.wayfinding.leaps import Leap, LeapFinder
from mozu.sim.entities.triggers import destination_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import QUAKE_HALF_WIDTH, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.pilot import Stunt

TOLLS = {"walk": 0.0, "touch": 10.0, "board": 15.0, "fall": 20.0, "jump": 30.0, "swim": 30.0, "ferry": 40.0}
STRETCH, _STRETCH_TOLL = 2.5, 40.0  # metres beyond his touch from which he may leap at something
_APART = 12.0  # metres between two passages that join the same areas
_MOST_TRIES = 8  # of leaps that would make the same passage
_BOARDING = 3.0  # metres from a train's deck
_UP = np.array([0.0, 0.0, 1.0])


class Passage(NamedTuple):
    kind: Stunt | Literal["walk"]  # which is any link of the navmesh's own
    target: int  # an area
    start: Vec
    end: Vec
    blockers: tuple[int, ...] = ()  # switches of the navmesh
    entity: int = -1  # what carries, throws or teleports him

    @property
    def title(self) -> str:
        return "{} from {:.1f} {:.1f} {:.1f} to {:.1f} {:.1f} {:.1f}".format(
            self.kind, *self.start, *self.end
        )


class Stands(NamedTuple):
    """Places from which something can be done."""

    areas: I64
    points: F64
    tolls: F64


_GRAPHS: WeakKeyDictionary[NavMeshQuery, "AreaGraph"] = WeakKeyDictionary()


def area_graph(sim: Simulation) -> "AreaGraph":
    if sim.nav not in _GRAPHS:
        _GRAPHS[sim.nav] = AreaGraph(sim)
    return _GRAPHS[sim.nav]


class AreaGraph:
    def __init__(self, sim: Simulation) -> None:
        self._mesh, self._level = sim.nav.mesh, sim.navigation.surveyed
        polygons, links = self._mesh.polygons, self._mesh.links
        self._is_floor = polygons["is_open"] | (polygons["support"] > 0) | (polygons["blockers"][:, 0] > 0)
        marks = np.column_stack([polygons["support"], polygons["is_risky"], np.sort(polygons["blockers"])])
        links = links[self._is_floor[links["source"]] & self._is_floor[links["target"]]]
        is_within = (links["gait"] == LinkKind.WALK) & (marks[links["source"]] == marks[links["target"]]).all(
            1
        )
        self.of_polygons = components(len(polygons), links["source"][is_within], links["target"][is_within])
        firsts = np.unique(self.of_polygons, return_index=True)[1]
        self.supports, self.is_risky = marks[firsts, 0].tolist(), marks[firsts, 1].tolist()
        self.blockers = [[part for part in each if part] for each in marks[firsts, 2:].tolist()]

        self._finder = LeapFinder(self._level, self._mesh, self._is_floor)
        self._known: dict[int, list[Passage]] = defaultdict(list)
        self._ascents: dict[int, list[Leap]] = defaultdict(list)
        self._complete: set[int] = set()
        self._add_links(links[~is_within])
        for leap in self._finder.ascents():
            self._ascents[int(self.of_polygons[leap.source])].append(leap)
        for area, passage in (*self._rides(sim), *self._ferries(sim), *self._throws(sim)):
            self._known[area].append(passage)

    def passages(self, area: int) -> list[Passage]:
        """Out of it. Its leaps are found when it is first asked about."""
        if area not in self._complete:
            self._complete.add(area)
            self._add_leaps(area)
        return self._known[area]

    def stands_by(self, low: Vec, high: Vec, bvh: BVH) -> Stands:
        """From which a player touches a box, or can by jumping or leaping at it where nothing is between."""
        reach, below, above = QUAKE_HALF_WIDTH + STRETCH, STANDING_HEIGHT + 1.3, 3 * STRETCH
        chosen, points = self._floors_in(
            np.subtract(low, (reach, reach, below)),
            np.add(high, (reach, reach, above)),
            np.add(low, high) / 2,
        )
        gaps = np.abs(np.clip(points, low, high) - points)[:, :2].max(axis=1)
        is_level = (points[:, 2] <= high[2] + 0.03) & (points[:, 2] + STANDING_HEIGHT - 0.05 >= low[2])
        is_touching, shows = is_level & (gaps < QUAKE_HALF_WIDTH), gaps < reach
        for starts in (points + _UP * height for height in (0.7, STANDING_HEIGHT - 0.1)):
            ends = np.clip(starts, low, high)
            rays = cast_rays(bvh, starts, ends, int(CollisionMask.CREATURES))
            shows &= rays.distances > norm(ends - starts, axis=1) - 0.2
        kept = is_touching | shows
        tolls = 4.0 * gaps + np.where(is_touching, 0.0, _STRETCH_TOLL * (gaps + 2.0 * ~is_level))
        return Stands(self.of_polygons[chosen[kept]].astype(np.int64), points[kept], tolls[kept])

    def stands_round(self, point: Vec, radius: float) -> Stands:
        chosen, points = self._floors_in(np.subtract(point, radius), np.add(point, radius), None)
        return Stands(self.of_polygons[chosen].astype(np.int64), points, norm(points - point, axis=1))

    def _floors_in(self, low: F64, high: F64, near: F64 | None) -> tuple[I64, F64]:
        """Polygons, and the point of each that is nearest to `near`, or else its middle."""
        mesh = self._mesh
        chosen = np.unique(mesh.bvh.triangles[slots_in_boxes(mesh.bvh, low[None], high[None])[1]])
        chosen = chosen[self._is_floor[chosen]].astype(np.int64)
        polygons = mesh.polygons.take(chosen)
        flat = (polygons["low"] + polygons["high"]) / 2
        if near is not None:
            flat = np.clip(near[:2], polygons["low"] + CELL / 2, polygons["high"] - CELL / 2)
        points = np.column_stack([flat, heights_at(polygons, flat)])
        is_inside = (points[:, 2] >= low[2]) & (points[:, 2] <= high[2])
        return chosen[is_inside], points[is_inside]

    def _add_links(self, links: np.ndarray) -> None:
        sources, targets = self.of_polygons[links["source"]], self.of_polygons[links["target"]]
        is_walk, middles = (links["gait"] == LinkKind.WALK)[:, None], (links["a"] + links["b"]) / 2
        starts, ends = np.where(is_walk, middles, links["a"]), np.where(is_walk, middles, links["b"])
        kinds = np.column_stack([sources, targets, links["blocker"], starts // _APART])
        for row in np.sort(np.unique(kinds, axis=0, return_index=True)[1]).tolist():
            if sources[row] != targets[row]:
                start, end, blocker = _vec(starts[row]), _vec(ends[row]), int(links["blocker"][row])
                self._known[int(sources[row])].append(
                    Passage("walk", int(targets[row]), start, end, (blocker,) * bool(blocker))
                )

    def _add_leaps(self, area: int) -> None:
        is_own, known = self.of_polygons == area, self._known[area]
        walked = [each.target for each in known if each.kind == "walk" and not each.blockers]
        is_new = ~is_own & ~np.isin(self.of_polygons, walked)
        tries: Counter[tuple[float, ...]] = Counter()
        for leap in (*self._ascents[area], *self._finder.flights(is_own, is_new)):
            target = int(self.of_polygons[leap.target])
            place = target, *(each // _APART for each in leap.start)
            kind = (*place, leap.kind == "jump", len(leap.way))
            if is_new[leap.target] and not tries[place] and tries[kind] < _MOST_TRIES:
                tries[kind] += 1
                parts = self._finder.obstacles(leap)
                if parts is not None and not {self.supports[area], self.supports[target]} & set(parts):
                    known.append(Passage(leap.kind, target, leap.start, leap.end, parts))
                    tries[place] += not parts

    def _rides(self, sim: Simulation) -> Iterator[tuple[int, Passage]]:
        """From the deck of a mover at one stop to the same at the other."""
        parts = len(sim.built_level.collision.bvh.roots)
        for number, track in sim.layout.tracks.items():
            if track.has_far_stop and not track.swing:
                top = (*track.middle[:2], track.high[2])
                home, far = (
                    self._deck(track.part, top),
                    self._deck(parts + track.part, ahead(top, track.shift, 1)),
                )
                for (area, start), (target, end) in permutations((home, far)) if home and far else ():
                    yield area, Passage("board", target, start, end, entity=number)

    def _deck(self, support: int, middle: Vec) -> tuple[int, Vec] | None:
        polygons = self._mesh.polygons
        own = np.flatnonzero(polygons["support"] == support)
        if not len(own):
            return None
        flat = np.clip(middle[:2], polygons["low"][own] + CELL / 2, polygons["high"][own] - CELL / 2)
        points = np.column_stack([flat, heights_at(polygons.take(own), flat)])
        row = int(norm(points - middle, axis=1).argmin())
        return int(self.of_polygons[own[row]]), _vec(points[row])

    def _ferries(self, sim: Simulation) -> Iterator[tuple[int, Passage]]:
        """By a train that goes round and round, between the floors beside its corners."""
        for number in sim.layout.trains:
            track, piers = sim.layout.tracks[number], dict[int, Vec]()
            if track.path is None or track.has_far_stop:
                continue
            for knot in track.path.knots[track.path.loops_to :]:
                low, high = (
                    ahead((*track.low[:2], track.high[2]), knot.shift, 1),
                    ahead(track.high, knot.shift, 1),
                )
                reach = np.array([_BOARDING, _BOARDING, 1.0])
                chosen, points = self._floors_in(low - reach, high + reach, np.add(low, high) / 2)
                gaps = norm(points - np.clip(points, low, high), axis=1)
                for row in np.argsort(gaps, kind="stable").tolist():
                    if self._mesh.polygons["support"][chosen[row]] != track.part and gaps[row] > CELL:
                        piers.setdefault(int(self.of_polygons[chosen[row]]), _vec(points[row]))
            for (area, start), (target, end) in permutations(list(piers.items())[:32], 2):
                yield area, Passage("ferry", target, start, end, entity=number)

    def _throws(self, sim: Simulation) -> Iterator[tuple[int, Passage]]:
        """By pads, and by teleporters that are always open."""
        fixed = only_part(self._level.collision.bvh, 0)
        for number in sim.layout.triggers:
            entity, end = sim.built_level.entities[number], None
            if entity.classname == "trigger_push":
                end = landing_from(sim, entity, fixed)
            elif entity.classname == "trigger_teleport" and not entity.name:
                end = destination.position if (destination := destination_of(sim, entity)) else None
            if end and entity.bounds:
                entrances = _best_of_each(self.stands_by(*entity.bounds, fixed))
                for (area, start), (target, landing) in product(entrances, self._floors_under(end)):
                    yield area, Passage("touch", target, start, landing, (), number)

    def _floors_under(self, point: Vec) -> list[tuple[int, Vec]]:
        """Down to the first that is always there."""
        chosen, points = self._floors_in(
            np.add(point, (-0.4, -0.4, -40)), np.add(point, 0.4), np.array(point)
        )
        is_fixed = self._mesh.polygons["support"][chosen] == 0
        kept = points[:, 2] >= points[is_fixed, 2].max(initial=-np.inf) - STEP_HEIGHT
        areas = self.of_polygons[chosen[kept]].astype(np.int64)
        return _best_of_each(Stands(areas, points[kept], norm(points[kept] - point, axis=1)))


def _best_of_each(stands: Stands) -> list[tuple[int, Vec]]:
    """Of each area."""
    rows = np.argsort(stands.tolls, kind="stable")
    rows = rows[np.sort(np.unique(stands.areas[rows], return_index=True)[1])]
    return [(int(stands.areas[row]), _vec(stands.points[row])) for row in rows.tolist()]


def _vec(point: F64) -> Vec:
    x, y, z = point.tolist()
    return x, y, z

"""The ground on which a level is played, measured once and kept with its navmesh.

It is measured against the level as built, so it does not matter when it is first asked for.
"""

import math
from functools import cached_property, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.errors import CommandError
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.level.materials import SKY_MATERIAL
from mozu.level.volumes import has_water, water_levels
from mozu.nav.dijkstra import shortest_paths
from mozu.nav.query import NavMeshQuery
from mozu.nav.waypoints import build_waypoints
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_roofed
from mozu.sim.angles import direction
from mozu.sim.entities.hints import hints_in
from mozu.sim.simulation import Simulation

UP = np.array((0.0, 0.0, 1.0))
MOST_SITES = 200
_ANCHORS = ("info_player_", "info_teleport_destination", "info_hint")
_SIGNS_OF_LIFE = ("npc_", "monster_", "item_", "weapon_", "info_objective", "func_button", "light", "prop_")
_WADED = 1.0  # metres of water
_ELBOW_ROOM, _WALLS_WITHIN = 3.0, 14.0  # metres that rays look
_SITE_REACH = 8.0  # metres on foot
_HINTED = 10.0  # more merit than any site has of itself
_BLOCK = 4.0  # metres; signs of life are counted in five of these by five
_ALL_ROUND = np.array([direction(45.0 * turn + 3.0) for turn in range(8)])


class Site(NamedTuple):
    waypoint: int
    is_indoors: bool
    space: float  # square metres of floor within _SITE_REACH
    enclosure: float  # the share of the view that is walled in
    is_hinted: bool


class Ground:
    def __init__(self, sim: Simulation) -> None:
        level = sim.built_level
        anchors = [each.position for each in level.entities if each.classname.startswith(_ANCHORS)]
        self.waypoints = build_waypoints(sim.nav, [level.start, *anchors], partial(_is_fit, level))
        self.points, self._level = self.waypoints.points, level
        self.area = math.fsum(self.waypoints.areas.tolist())
        self._sites: list[Site] | None = None

    def nearest(self, place: Vec) -> int:
        """The waypoint, on that storey if it can be. Raises CommandError."""
        if not len(self.points):
            raise CommandError("this level has no floor to walk on")
        return int(norm((self.points - place) * (1.0, 1.0, 3.0)).argmin())

    def has(self, sim: Simulation, place: Vec) -> bool:
        """Whether one can walk there from it, and back."""
        there = self.point(self.nearest(place)) if len(self.points) else None
        return there is not None and sim.nav.path(there, place).found and sim.nav.path(place, there).found

    def point(self, waypoint: int) -> Vec:
        x, y, z = self.points[waypoint].tolist()
        return x, y, z

    def walks(self, waypoint: int, longest: float = math.inf) -> F64:
        """Metres from it to each waypoint or back, whichever is less: a drop makes them differ."""
        graphs = self.waypoints.graph, self.waypoints.reverse
        there, back = (shortest_paths(each, [waypoint], longest)[0] for each in graphs)
        return np.minimum(there, back)

    @cached_property
    def span(self) -> float:
        """The longest walk that there is, or nearly."""
        return float(self.walks(int(self.walks(0).argmax())).max()) if len(self.points) else 0.0

    @cached_property
    def clearances(self) -> F64:
        """Metres from each waypoint to the nearest thing at knee height."""
        return self._reaches(self.points + 0.7 * UP, _ELBOW_ROOM, CollisionMask.CREATURES).min(axis=1)

    @cached_property
    def fullness(self) -> F64:
        """How much of the square round each is floor: little on a ledge, a stair or in a corridor."""
        graph, areas, spacing = self.waypoints.graph, self.waypoints.areas, self.waypoints.spacing
        sources = np.repeat(np.arange(len(areas)), np.diff(graph.firsts))
        beside = np.bincount(sources, areas[graph.targets] * self.waypoints.is_walked, len(areas))
        return np.minimum((areas + beside) / (9 * spacing * spacing), 1.0)

    @cached_property
    def activity(self) -> F64:
        """From 0 to 1: how much the level's author has put near each."""
        things = [e.position for e in self._level.entities if e.classname.startswith(_SIGNS_OF_LIFE)]
        blocks, own = (np.floor(np.reshape(each, (-1, 3)) / _BLOCK) for each in (things, self.points))
        own, members = np.unique(own, axis=0, return_inverse=True)
        counts = np.zeros(len(own))
        for block in np.unique(blocks, axis=0):
            counts += (np.abs(own - block) <= (2, 2, 1)).all(axis=1)
        return (counts / (counts + 3.0))[members.ravel()]

    def sites(self, sim: Simulation) -> list[Site]:
        """The middles of its rooms, yards and clearings, the most lived-in first."""
        if self._sites is None:
            self._sites, reach = [], max(_SITE_REACH, 2.5 * self.waypoints.spacing)
            merits = self.fullness + np.minimum(self.clearances, 2.0) / 2 + 2 * self.activity
            merits[(self.clearances < 0.9) | (self.fullness < 0.3)] = -1.0
            for hint in hints_in(self._level):
                if hint.role == "objective" and self.has(sim, hint.position):
                    merits[self.nearest(hint.position)] = _HINTED
            while len(self._sites) < MOST_SITES and merits.max(initial=-1.0) >= 0.0:
                walks = shortest_paths(self.waypoints.graph, [waypoint := int(merits.argmax())], reach)[0]
                is_hinted, merits[walks <= reach] = bool(merits[waypoint] == _HINTED), -1.0
                eye = self.points[[waypoint]] + 1.6 * UP
                walls = self._reaches(eye, _WALLS_WITHIN, CollisionMask.SIGHT) < _WALLS_WITHIN - 0.01
                space = math.fsum(self.waypoints.areas[walks <= _SITE_REACH].tolist())
                is_indoors = is_roofed(sim, above(self.point(waypoint), 1.0))
                enclosure = int(np.count_nonzero(walls)) / walls.size
                self._sites.append(Site(waypoint, is_indoors, space, enclosure, is_hinted))
        return self._sites

    def _reaches(self, points: F64, metres: float, mask: CollisionMask) -> F64:
        """(points, 8): how far one can look all round."""
        starts = np.repeat(points, len(_ALL_ROUND), axis=0)
        ends = starts + np.tile(_ALL_ROUND, (len(points), 1)) * metres
        hits = cast_rays(self._level.collision.bvh, starts, ends, int(mask))
        return np.where(hits.triangles < 0, metres, hits.distances).reshape(-1, len(_ALL_ROUND))


_surveyed: WeakKeyDictionary[NavMeshQuery, tuple[bytes, Ground]] = WeakKeyDictionary()


def ground_of(sim: Simulation) -> Ground:
    """It is measured again if a way has opened or shut."""
    nav = sim.nav
    switches = nav.mesh.polygons["is_open"].tobytes() + nav.mesh.links["is_open"].tobytes()
    if nav not in _surveyed or _surveyed[nav][0] != switches:
        _surveyed[nav] = switches, Ground(sim)
    return _surveyed[nav][1]


def _is_fit(level: Level, points: F64) -> Bools:
    """Not deep under water, nor on top of the sky."""
    collision = level.collision
    floors = cast_rays(
        collision.bvh, points + 0.4 * UP, points - 0.4 * UP, int(CollisionMask.CREATURES)
    ).triangles
    is_sky = np.array([name == SKY_MATERIAL for name in collision.material_names])
    is_fit = (floors < 0) | ~is_sky[collision.materials[floors]]
    if has_water(level):
        is_fit &= water_levels(level, points + _WADED * UP) <= points[:, 2] + _WADED
    return is_fit

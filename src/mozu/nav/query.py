"""NavMeshQuery: all that is asked of a navmesh. Answers follow from the question and the parts' state."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.core.linalg import norm
from mozu.geometry.vectors import ZERO
from mozu.nav.faces import Basis
from mozu.nav.flood import Flood
from mozu.nav.mesh import CELL, LINK, NO_MESH, LinkKind, NavMesh, heights_at, with_links
from mozu.nav.nearest_polygon import nearest_polygon, raycast_navmesh
from mozu.nav.pathfinder import UNLIMITED, Ground, Pathfinder, ground_of
from mozu.nav.standing_places import StandingPlaces, spread_places

_PINNED = PinnedArgs(NO_MESH)
_mesh_at = _PINNED.at


@kernel(keep_gil=True)
def nearest_place(address: int, point: Vec) -> tuple[int, Vec]:
    return nearest_polygon(_mesh_at(address), point)


@kernel(keep_gil=True)
def is_straight_walk(address: int, start: Vec, end: Vec) -> bool:
    mesh = _mesh_at(address)
    polygon, place = nearest_polygon(mesh, start)
    return polygon >= 0 and raycast_navmesh(mesh, polygon, place, end)


@dataclass(slots=True)
class Path:
    found: bool  # otherwise it is partial, and ends as near to the goal as one can get
    points: list[Vec]
    gaits: list[int]  # how each point is reached from the one before
    work: int  # portals weighed

    @property
    def length(self) -> float:
        return math.fsum(math.dist(a, b) for a, b in pairwise(self.points))


class OffMeshLink(NamedTuple):
    """A way in one direction that no floor shows."""

    start: Vec
    end: Vec
    gait: LinkKind
    toll: float
    blocker: int = 0


class NavMeshQuery:
    """What a kind of question needs is built, and its kernels are loaded, when the first is asked."""

    def __init__(self, mesh: NavMesh, basis: Basis | None = None) -> None:
        """basis: that of this mesh, or of one that it has been cut from. It saves time."""
        self._basis = basis
        self._adopt(mesh)

    @property
    def basis(self) -> Basis:
        return Basis(self.mesh.polygons, self._ground.patches.numbers, self._ground.faces)

    def switch(self, bears: Bools, blocks: Bools) -> None:
        """For each part: whether the floors on it are there, and whether it closes those under it."""
        polygons, links = self.mesh.polygons, self.mesh.links
        blocks = blocks & (np.arange(len(blocks)) > 0)
        switched, leading = polygons[self._switched_polygons], links[self._switched_links]
        is_open = bears[switched["support"]] & ~blocks[switched["blockers"]].any(axis=1)
        polygons["is_open"][self._switched_polygons] = is_open
        links["is_open"][self._switched_links] = (
            polygons["is_open"][leading["target"]] & ~blocks[leading["blocker"]]
        )
        self._pathfinder.update()

    def add_off_mesh_links(self, crossings: list[OffMeshLink]) -> None:
        """Call it while every switch is open."""
        if not crossings:
            return
        links = np.zeros(len(crossings), LINK)
        for link, (start, end, gait, toll, blocker) in zip(links, crossings, strict=True):
            (link["source"], link["a"]), (link["target"], link["b"]) = (
                self._locate(tuple(start)),
                self._locate(tuple(end)),
            )
            link["gait"], link["toll"], link["blocker"], link["is_open"] = gait, toll, blocker, True
        self._adopt(with_links(self.mesh, links[links["source"] != links["target"]]))

    def prepare(self) -> None:
        """Builds now what the first path would."""
        self._pathfinder.update()

    def nearest(self, point: Vec) -> Vec | None:
        polygon, place = self._locate(tuple(point))
        return place if polygon >= 0 else None

    def polygon_at(self, point: Vec) -> int:
        """The nearest that is open, or -1."""
        return int(self._locate(tuple(point))[0])

    def is_risky(self, point: Vec) -> bool:
        """Whether the floor nearest to it hurts, throws or teleports."""
        return bool(self.mesh.polygons["is_risky"][self.polygon_at(point)])

    def is_straight(self, start: Vec, end: Vec) -> bool:
        return self._is_straight(tuple(start), tuple(end))

    def path(self, start: Vec, goal: Vec, most_work: int = UNLIMITED, one_way: bool = True) -> Path:
        """`one_way` lets it take a drop that there is no way back from.

        A search that runs out of work gives a partial path, towards the goal.
        """
        return Path(*self._pathfinder.find(tuple(start), tuple(goal), most_work, one_way))

    def plan_lengths(self, starts: F64, goals: F64) -> F64:
        """Of many paths in one call, seen from above. Infinite for those that are not found."""
        lengths = np.empty(len(starts))
        self._pathfinder.measure(
            *(np.ascontiguousarray(each, np.float64) for each in (starts, goals)), lengths
        )
        return lengths

    def places(
        self,
        start: Vec,
        near: Vec,
        radius: float,
        spacing: float = 1.5,
        longest: float = 40.0,
        one_way: bool = False,
    ) -> StandingPlaces:
        """Places to stand within `radius` of `near`, at most `longest` metres' walk from the start.

        Unless `one_way`, only those from which there is a way back.
        """
        entered, visits, work = self._flood.spread(start, longest, one_way)
        places = spread_places(self.mesh.polygons, entered, visits, near, radius, spacing, longest)
        return places._replace(work=work + places.work)

    def regions_near(self, point: Vec, radius: float, least_area: float) -> list[Vec]:
        """The nearest place of each region with so much floor within the radius, the nearest first."""
        polygons = self.mesh.polygons
        flat = np.clip(point[:2], polygons["low"] + CELL / 2, polygons["high"] - CELL / 2)
        places = np.column_stack([flat, heights_at(polygons, flat)])
        distances = norm(places - point, axis=1)
        near = np.flatnonzero(polygons["is_open"] & (distances < radius))
        near = near[np.argsort(distances[near], kind="stable")]
        regions = self._pathfinder.regions_of(near)
        areas = np.bincount(regions, (polygons["high"][near] - polygons["low"][near]).prod(axis=1))
        firsts = np.sort(np.unique(regions, return_index=True)[1])
        firsts = firsts[areas[regions[firsts]] >= least_area]
        return [(x, y, z) for x, y, z in places[near[firsts]].tolist()]

    def _adopt(self, mesh: NavMesh) -> None:
        self.mesh, self._locate = mesh, _PINNED.bound(nearest_place, mesh, ZERO)
        for outdated in ("_pathfinder", "_flood", "_is_straight"):
            vars(self).pop(outdated, None)
        is_switched = (mesh.polygons["support"] > 0) | (mesh.polygons["blockers"][:, 0] > 0)
        self._switched_polygons = np.flatnonzero(is_switched)
        self._switched_links = np.flatnonzero(is_switched[mesh.links["target"]] | (mesh.links["blocker"] > 0))

    @cached_property
    def _ground(self) -> Ground:
        return ground_of(self.mesh, self._basis)

    @cached_property
    def _pathfinder(self) -> Pathfinder:
        return Pathfinder(self.mesh, self._ground)

    @cached_property
    def _flood(self) -> Flood:
        self.prepare()  # which marks the final links
        return Flood(self.mesh)

    @cached_property
    def _is_straight(self) -> Any:
        return _PINNED.bound(is_straight_walk, self.mesh, ZERO, ZERO)

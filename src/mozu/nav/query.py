"""All that the game asks of a navmesh. Every answer follows from the question and the parts' state alone."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mozu.core.arrays import Bools, Vec
from mozu.geometry.vectors import ZERO
from mozu.nav.finding import (
    _PINNED,
    UNLIMITED,
    find_path,
    flood,
    is_straight_walk,
    nearest_place,
    query_buffers,
)
from mozu.nav.hub_labels import HubLabels, build_hub_labels, no_hub_labels
from mozu.nav.mesh import LINK, LinkKind, NavMesh, with_links
from mozu.nav.standing_places import StandingPlaces, spread_places


@dataclass(slots=True)
class Path:
    found: bool  # otherwise it is partial, and ends as near to the goal as one can get
    points: list[Vec]
    gaits: list[int]  # how each point is reached from the one before
    work: int  # links weighed or followed, whether or not a remembered search spared that

    @property
    def length(self) -> float:
        return math.fsum(math.dist(a, b) for a, b in pairwise(self.points))


class NavMeshQuery:
    def __init__(self, mesh: NavMesh) -> None:
        self._adopt(mesh, no_hub_labels(mesh))
        self.places(ZERO, ZERO, 0.0, longest=0.0)  # loads its kernel, like the others, before any fight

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
        self.clear_path_cache()

    def clear_path_cache(self) -> None:
        """The searches that it remembers."""
        self._buffers.cache.keys[:, 0] = np.nan

    def add_off_mesh_links(self, crossings: list[tuple[Vec, Vec, LinkKind, float]]) -> None:
        """One-way links that no floor shows: start, end, gait and toll. Call it before `switch`."""
        links = np.zeros(len(crossings), LINK)
        for link, (start, end, gait, toll) in zip(links, crossings, strict=True):
            (link["source"], link["a"]), (link["target"], link["b"]) = (
                self._locate(tuple(start)),
                self._locate(tuple(end)),
            )
            link["gait"], link["toll"], link["is_open"] = gait, toll, True
        mesh = with_links(self.mesh, links[links["source"] != links["target"]])
        self._adopt(mesh, no_hub_labels(mesh))

    def build_hub_labels(self, start: Vec) -> None:
        """Wherever one can get to from there. Call it after `add_crossings`, and before `switch`."""
        self._adopt(self.mesh, build_hub_labels(self.mesh, start))

    def nearest(self, point: Vec) -> Vec | None:
        polygon, place = self._locate(tuple(point))
        return place if polygon >= 0 else None

    def is_risky(self, point: Vec) -> bool:
        """Whether the floor nearest to it hurts, throws or teleports."""
        return bool(self.mesh.polygons["is_risky"][self._locate(tuple(point))[0]])

    def is_straight(self, start: Vec, end: Vec) -> bool:
        return self._is_straight(tuple(start), tuple(end))

    def path(self, start: Vec, goal: Vec, most_work: int = UNLIMITED) -> Path:
        """A search that ran out of work goes on from there, if the next is the same but is allowed more."""
        return Path(*self._find(tuple(start), tuple(goal), most_work))

    def places(
        self, start: Vec, near: Vec, radius: float, spacing: float = 1.5, longest: float = 40.0
    ) -> StandingPlaces:
        """Places to stand within `radius` of `near`, at most `longest` metres' walk from the start."""
        (count, work), scratch = self._flood(tuple(start), longest), self._buffers.flooding
        entered = scratch.entered[:count]
        visits = scratch.visits.take(scratch.entries[entered, 1])
        places = spread_places(self.mesh.polygons, entered, visits, near, radius, spacing, longest)
        return places._replace(work=work + places.work)

    def _adopt(self, mesh: NavMesh, labels: HubLabels) -> None:
        self.mesh, self._buffers = mesh, query_buffers(mesh, labels)
        self._locate = _PINNED.bound(nearest_place, self._buffers, ZERO)
        self._is_straight = _PINNED.bound(is_straight_walk, self._buffers, ZERO, ZERO)
        self._find = _PINNED.bound(find_path, self._buffers, ZERO, ZERO, 0)
        self._flood = _PINNED.bound(flood, self._buffers, ZERO, 0.0)
        is_switched = (mesh.polygons["support"] > 0) | (mesh.polygons["blockers"][:, 0] > 0)
        self._switched_polygons = np.flatnonzero(is_switched)
        self._switched_links = np.flatnonzero(is_switched[mesh.links["target"]] | (mesh.links["blocker"] > 0))

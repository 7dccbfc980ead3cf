"""All that the game asks of a navmesh. Every answer follows from the question and the parts' state alone."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mozu.core.arrays import I32, Bools, Vec
from mozu.nav.funnel import CORNER, LOOSE_CORNER, PASSED, String, pull_string
from mozu.nav.locating import inside_polygon, is_straight_walk, nearest_place
from mozu.nav.mesh import LINK, Gait, Mesh, with_links
from mozu.nav.places import Places, spread_places
from mozu.nav.search import Outcome, Query, scratch_for, search

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it
_REMEMBERED = 512  # searches
_STRAIGHTENINGS = 3


@dataclass(frozen=True, slots=True)
class Path:
    found: bool  # otherwise it is partial, and ends as near to the goal as one can get
    points: list[Vec]
    gaits: list[int]  # how each point is reached from the one before
    work: int  # links weighed, whether or not a remembered search spared that

    @property
    def length(self) -> float:
        return math.fsum(math.dist(a, b) for a, b in pairwise(self.points))


class Ways:
    def __init__(self, mesh: Mesh) -> None:
        self._adopt(mesh)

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
        self._trails.clear()

    def add_crossings(self, crossings: list[tuple[Vec, Vec, Gait, float]]) -> None:
        """One-way links that no floor shows: start, end, gait and toll. Call it before `switch`."""
        links = np.zeros(len(crossings), LINK)
        for link, (start, end, gait, toll) in zip(links, crossings, strict=True):
            (link["source"], link["a"]), (link["target"], link["b"]) = self._locate(start), self._locate(end)
            link["gait"], link["toll"], link["is_open"] = gait, toll, True
        self._adopt(with_links(self.mesh, links[links["source"] != links["target"]]))

    def nearest(self, point: Vec) -> Vec | None:
        polygon, place = self._locate(point)
        return place if polygon >= 0 else None

    def is_straight(self, start: Vec, end: Vec) -> bool:
        polygon, place = self._locate(start)
        return polygon >= 0 and is_straight_walk(self.mesh, polygon, place, _floats(end))

    def path(self, start: Vec, goal: Vec, most_work: int = UNLIMITED) -> Path:
        (source, first), (target, last) = self._locate(start), self._locate(goal)
        if source < 0 or target < 0:
            return Path(False, [], [], 1)
        trail, reached, work = self._trail(source, first, target, last, most_work)
        if reached != target:
            last = self._inside(reached, goal)
        trail, string, more_work = self._straightened(trail, first, last)
        kept = np.flatnonzero(string.roles != PASSED)
        places = string.places[kept].tolist()
        gaits = [
            self.mesh.links["gait"][trail[b]] if a == b else Gait.WALK for a, b in pairwise([-2, *places])
        ]
        points = [(x, y, z) for x, y, z in string.points[kept].tolist()]
        found = reached == target and _is_close(start, first) and _is_close(goal, last)
        return Path(found, points, list(map(int, gaits)), work + more_work)

    def places(
        self, start: Vec, near: Vec, radius: float, spacing: float = 1.5, longest: float = 40.0
    ) -> Places:
        """Places to stand within `radius` of `near`, at most `longest` metres' walk from the start."""
        source, first = self._locate(start)
        outcome = self._search(source, first, -1, first, longest) if source >= 0 else Outcome(-1, 0, 0, 1)
        entered = self._scratch.entered[: outcome.entered]
        visits = self._scratch.visits[self._scratch.entries[entered, 1]]
        return spread_places(
            self.mesh.polygons[entered], visits, near, radius, spacing, longest, outcome.work
        )

    def _adopt(self, mesh: Mesh) -> None:
        self.mesh, self._scratch, self._searches = mesh, scratch_for(mesh), 0
        is_switched = (mesh.polygons["support"] > 0) | (mesh.polygons["blockers"][:, 0] > 0)
        self._switched_polygons = np.flatnonzero(is_switched)
        self._switched_links = np.flatnonzero(is_switched[mesh.links["target"]] | (mesh.links["blocker"] > 0))
        self._trails: OrderedDict[tuple[int, Vec, int, Vec, int], tuple[I32, int, int]] = OrderedDict()

    def _locate(self, point: Vec) -> tuple[int, Vec]:
        return nearest_place(self.mesh, _floats(point))

    def _inside(self, number: int, point: Vec) -> Vec:
        return inside_polygon(self.mesh.polygons, number, _floats(point))

    def _search(
        self, source: int, start: Vec, target: int, goal: Vec, longest: float, most_work: int = UNLIMITED
    ) -> Outcome:
        self._searches += 1
        query = Query(self._searches, source, start, target, goal, float(longest), most_work)
        return search(self.mesh, self._scratch, query)

    def _trail(self, source: int, start: Vec, target: int, goal: Vec, most_work: int) -> tuple[I32, int, int]:
        """Links, the last polygon and the work. The ends are rounded so that many can share a search."""
        key = source, self._rounded(source, start), target, self._rounded(target, goal), most_work
        if key not in self._trails:
            outcome = self._search(*key[:4], math.inf, most_work)
            self._trails[key] = self._scratch.trail[: outcome.links].copy(), outcome.last, outcome.work
            if len(self._trails) > _REMEMBERED:
                self._trails.popitem(last=False)
        return self._trails[key]

    def _rounded(self, polygon: int, point: Vec) -> Vec:
        return self._inside(polygon, (round(point[0]), round(point[1]), 0.0))

    def _straightened(self, trail: I32, start: Vec, goal: Vec) -> tuple[I32, String, int]:
        """A* leans towards the goal, and may go round a corner that is only where polygons meet."""
        string, work = pull_string(self.mesh.links, trail, start, goal), 0
        for _ in range(_STRAIGHTENINGS):
            if LOOSE_CORNER not in string.roles:
                break
            mended, more_work = self._mended(trail, string)
            candidate, work = pull_string(self.mesh.links, mended, start, goal), work + more_work
            if _length(candidate) > _length(string) - 1e-6:
                break
            trail, string = mended, candidate
        return trail, string, work

    def _mended(self, trail: I32, string: String) -> tuple[I32, int]:
        """Searches again from each true corner to the next, where a loose one lies between them."""
        sources, targets = self.mesh.links["source"], self.mesh.links["target"]
        corners, pieces, done, work = np.flatnonzero(string.roles == CORNER), [], 0, 0
        for after in np.unique(
            np.searchsorted(corners, np.flatnonzero(string.roles == LOOSE_CORNER))
        ).tolist():
            ends = corners[after - 1 : after + 1]
            (before, end), (start, goal) = string.places[ends].tolist(), string.points[ends].tolist()
            source, target = int(sources[trail[before + 1]]), int(targets[trail[end - 1]])
            outcome = self._search(source, _floats(start), target, _floats(goal), math.inf)
            pieces += [trail[done : before + 1], self._scratch.trail[: outcome.links].copy()]
            done, work = end, work + outcome.work
        return np.concatenate([*pieces, trail[done:]]), work


def _floats(point: Vec) -> Vec:
    """A kernel would be compiled again for whole numbers."""
    return float(point[0]), float(point[1]), float(point[2])


def _is_close(point: Vec, place: Vec) -> bool:
    return math.dist(point[:2], place[:2]) <= _BESIDE and -_BELOW <= point[2] - place[2] <= _ABOVE


def _length(string: String) -> float:
    return float(np.linalg.norm(np.diff(string.points, axis=0), axis=1).sum())

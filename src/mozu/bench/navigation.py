"""`navmesh` and `paths`. Recast is given the fixed world, and we the same with our doors open."""

import ctypes
from collections.abc import Callable
from functools import partial

import numpy as np

from mozu.bench.figures import Figure
from mozu.bench.peers import recast
from mozu.bench.soup import soup_of
from mozu.bench.timing import Peer, race
from mozu.bench.workshop import Workshop, described, open_ways, standing_places
from mozu.core.arrays import F32, F64
from mozu.level.collision import Stops
from mozu.level.level import Level
from mozu.nav.building import build_mesh
from mozu.nav.mesh import Gait
from mozu.nav.signposts import Signposts, signposts_for
from mozu.nav.ways import Ways
from mozu.sim.routes.route import SOLDIER

_ALIKE = 0.1  # of a path's length, and a metre more


def navmesh(workshop: Workshop, level: Level) -> Figure:
    library = recast.compiled(workshop.scratch)
    peer = Peer("Recast", _builder(library, level, is_monotone=True)) if library else None
    ends = _walks(level, workshop.scaled(300, 20))

    def work() -> Signposts:
        return signposts_for(build_mesh(level, SOLDIER), level.start)

    work()  # loads the kernels
    figure, _, theirs = race(described(level), "ms", work, peer, workshop.scaled(3), is_warm=True)
    if peer:
        share = float(np.isfinite(theirs.path_lengths(recast.y_up(ends))).mean())
        figure.agree(share, 0.5, "of our walks can be walked on its mesh too")
    return figure


def paths(workshop: Workshop, level: Level) -> Figure:
    """Only those that both find. Detour makes all of its queries in one call from Python, and we one each.

    Neither keeps a path's points once it has made the next.
    """
    ways, ends, peer = open_ways(level), _walks(level, workshop.scaled(1000, 20)), None
    if library := recast.compiled(workshop.scratch):
        mesh = _builder(library, level, is_monotone=False)()
        ends = ends[np.isfinite(mesh.path_lengths(recast.y_up(ends)))]
        peer = Peer("Detour", partial(mesh.path_lengths, recast.y_up(ends)))
    pairs = [(tuple(start), tuple(goal)) for start, goal in ends.tolist()]

    def work() -> None:
        ways.forget()
        for start, goal in pairs:
            ways.path(start, goal)

    figure, _, theirs = race(described(level), "us", work, peer, workshop.scaled(7), max(len(pairs), 1))
    ours = [ways.path(start, goal) for start, goal in pairs]
    if peer:
        _compare(figure, np.array([path.length for path in ours]), theirs)
    return figure


def _builder(library: ctypes.CDLL, level: Level, is_monotone: bool) -> Callable[[], recast.RecastMesh]:
    vertices, triangles = soup_of(level, Stops.CREATURES, is_fixed_only=True)
    return partial(recast.RecastMesh, library, recast.y_up(vertices), triangles, SOLDIER, is_monotone)


def _walks(level: Level, count: int) -> F64:
    """(walks, 2, 3): pairs of places with a way between them that needs no drop, for Recast finds none."""
    ways, ends = open_ways(level), standing_places(level, 2 * count).reshape(-1, 2, 3)
    return ends[[_is_walk(ways, start, goal) for start, goal in ends.tolist()]]


def _is_walk(ways: Ways, start: list[float], goal: list[float]) -> bool:
    path = ways.path((start[0], start[1], start[2]), (goal[0], goal[1], goal[2]))
    return path.found and all(gait == Gait.WALK for gait in path.gaits)


def _compare(figure: Figure, ours: F64, theirs: F32) -> None:
    share = float(np.mean(ours <= theirs * (1 + _ALIKE) + 1.0))
    means = f"{ours.mean():.1f} m to its {theirs.mean():.1f} m on average"
    figure.agree(share, 0.9, f"of {len(ours)} paths are at most {_ALIKE:.0%} longer than its own; {means}")

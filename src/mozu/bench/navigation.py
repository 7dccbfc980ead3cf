"""`navmesh` and `paths`, beside Recast and Detour."""

import ctypes
from collections.abc import Callable
from functools import partial

import numpy as np

from mozu.bench.context import Workshop, described, open_ways, standing_places
from mozu.bench.peers import recast
from mozu.bench.results import Figure
from mozu.bench.soup import soup_of
from mozu.bench.timing import Peer, race
from mozu.core.arrays import F32, F64, Bools
from mozu.level.collision import Stops
from mozu.level.level import Level
from mozu.nav.builder import build_mesh
from mozu.nav.hub_labels import Signposts, signposts_for
from mozu.nav.mesh import Gait
from mozu.nav.query import Ways
from mozu.sim.entities.passage import barring
from mozu.sim.state.route import SOLDIER

_ALIKE = 0.1  # of a path's length, and a metre more


def navmesh(workshop: Workshop, level: Level) -> Figure:
    """Recast is given only the fixed world."""
    library, fixed = recast.compiled(workshop.scratch), np.arange(len(level.collision.tree.roots)) == 0
    peer = Peer("Recast", _builder(library, level, fixed, is_monotone=True)) if library else None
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
    """Between random places, whether or not a way joins them as the level begins.

    Detour's mesh is built with all that bars our ways then, such as locked doors. It makes all of its queries
    in one call from Python, and we one each. Neither keeps a path's points once it has made the next.
    """
    ends, peer = standing_places(level, 2 * workshop.scaled(1000, 20)).reshape(-1, 2, 3), None
    with workshop.host.begin(level.file) as match:
        sim = match.sim
        ways, shut = sim.ways, barring(sim.layout, sim.state.fixtures, sim.level.collision.tree.roots >= 0)
    if library := recast.compiled(workshop.scratch):
        mesh = _builder(library, level, shut, is_monotone=False)()
        peer = Peer("Detour", partial(mesh.path_lengths, recast.y_up(ends)))
    pairs = [((x, y, z), (u, v, w)) for (x, y, z), (u, v, w) in ends.tolist()]

    def work() -> None:
        ways.forget()
        for start, goal in pairs:
            ways.path(start, goal)

    figure, _, theirs = race(described(level), "us", work, peer, workshop.scaled(7), len(pairs))
    found = (ways.path(start, goal) for start, goal in pairs)
    ours = np.array([path.length if path.found else np.inf for path in found])
    figure.check = f"we join {np.isfinite(ours).sum()} of {len(ours)} pairs"
    if peer:
        _compare(figure, ours, theirs)
    return figure


def _builder(
    library: ctypes.CDLL, level: Level, parts: Bools, is_monotone: bool
) -> Callable[[], recast.RecastMesh]:
    vertices, triangles = soup_of(level, Stops.CREATURES, parts)
    return partial(recast.RecastMesh, library, recast.y_up(vertices), triangles, SOLDIER, is_monotone)


def _walks(level: Level, count: int) -> F64:
    """(walks, 2, 3): pairs of places with a way between them that needs no drop, for Recast finds none."""
    ways, ends = open_ways(level), standing_places(level, 2 * count).reshape(-1, 2, 3)
    return ends[[_is_walk(ways, start, goal) for start, goal in ends.tolist()]]


def _is_walk(ways: Ways, start: list[float], goal: list[float]) -> bool:
    path = ways.path((start[0], start[1], start[2]), (goal[0], goal[1], goal[2]))
    return path.found and all(gait == Gait.WALK for gait in path.gaits)


def _compare(figure: Figure, ours: F64, theirs: F32) -> None:
    """We may join more, by drops, ladders and lifts. If it joins more, a door is open to it alone."""
    is_joined = np.isfinite(theirs)
    is_alike = ours[is_joined] <= theirs[is_joined] * (1 + _ALIKE) + 1.0
    what = f"of the {is_joined.sum()} pairs that it joins, we join by a path at most {_ALIKE:.0%} longer"
    figure.agree(float(is_alike.mean()) if len(is_alike) else 1.0, 0.9, f"{what}; {figure.check}")

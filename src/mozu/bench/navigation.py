"""`navmesh` and `paths`, beside Recast and Detour."""

import ctypes
from collections.abc import Callable
from functools import partial

import numpy as np

from mozu.bench.context import BenchContext, described, open_navmesh, standing_places, triangle_soup
from mozu.bench.peers import recast
from mozu.bench.results import Result
from mozu.bench.timing import Peer, race
from mozu.core.arrays import F32, F64, Bools
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.nav.hub_labels import HubLabels, build_hub_labels
from mozu.nav.mesh import LinkKind
from mozu.nav.query import NavMeshQuery
from mozu.sim.layout.level_navmesh import build_navmesh
from mozu.sim.layout.navigation import blocking_parts
from mozu.sim.state.route import SOLDIER

_ALIKE = 0.1  # of a path's length, and a metre more


def navmesh(context: BenchContext, level: Level) -> Result:
    """Recast is given only the fixed world."""
    library, fixed = recast.compiled(context.scratch), np.arange(len(level.collision.bvh.roots)) == 0
    peer = Peer("Recast", _builder(library, level, fixed, is_monotone=True)) if library else None
    ends = _walks(level, context.scaled(300, 20))

    def work() -> HubLabels:
        return build_hub_labels(build_navmesh(level, SOLDIER), level.start)

    work()  # loads the kernels
    result, _, theirs = race(described(level), "ms", work, peer, context.scaled(3), is_warm=True)
    if peer:
        share = float(np.isfinite(theirs.path_lengths(recast.y_up(ends))).mean())
        result.agree(share, 0.5, "of our walks can be walked on its mesh too")
    return result


def paths(context: BenchContext, level: Level) -> Result:
    """Between random places, whether or not a path joins them as the level begins.

    Detour's mesh is built with all that bars ours then, such as locked doors. It makes all of its queries
    in one call from Python, and we one each. Neither keeps a path's points once it has made the next.
    """
    ends, peer = standing_places(level, 2 * context.scaled(1000, 20)).reshape(-1, 2, 3), None
    with context.host.begin(level.file) as match:
        sim = match.sim
        nav, shut = (
            sim.nav,
            blocking_parts(sim.layout, sim.state.entity_states, sim.level.collision.bvh.roots >= 0),
        )
    if library := recast.compiled(context.scratch):
        mesh = _builder(library, level, shut, is_monotone=False)()
        peer = Peer("Detour", partial(mesh.path_lengths, recast.y_up(ends)))
    pairs = [((x, y, z), (u, v, w)) for (x, y, z), (u, v, w) in ends.tolist()]

    def work() -> None:
        nav.clear_path_cache()
        for start, goal in pairs:
            nav.path(start, goal)

    result, _, theirs = race(described(level), "us", work, peer, context.scaled(7), len(pairs))
    found = (nav.path(start, goal) for start, goal in pairs)
    ours = np.array([path.length if path.found else np.inf for path in found])
    result.check = f"we join {np.isfinite(ours).sum()} of {len(ours)} pairs"
    if peer:
        _compare(result, ours, theirs)
    return result


def _builder(
    library: ctypes.CDLL, level: Level, parts: Bools, is_monotone: bool
) -> Callable[[], recast.RecastMesh]:
    vertices, triangles = triangle_soup(level, CollisionMask.CREATURES, parts)
    return partial(recast.RecastMesh, library, recast.y_up(vertices), triangles, SOLDIER, is_monotone)


def _walks(level: Level, count: int) -> F64:
    """(walks, 2, 3): pairs of places with a path between them that needs no drop, for Recast finds none."""
    nav, ends = open_navmesh(level), standing_places(level, 2 * count).reshape(-1, 2, 3)
    return ends[[_is_walk(nav, start, goal) for start, goal in ends.tolist()]]


def _is_walk(nav: NavMeshQuery, start: list[float], goal: list[float]) -> bool:
    path = nav.path((start[0], start[1], start[2]), (goal[0], goal[1], goal[2]))
    return path.found and all(gait == LinkKind.WALK for gait in path.gaits)


def _compare(result: Result, ours: F64, theirs: F32) -> None:
    """We may join more, by drops, climbs, ladders and lifts. If it joins more, a door is open to it alone."""
    is_joined = np.isfinite(theirs)
    is_alike = ours[is_joined] <= theirs[is_joined] * (1 + _ALIKE) + 1.0
    what = f"of the {is_joined.sum()} pairs that it joins, we join by a path at most {_ALIKE:.0%} longer"
    result.agree(float(is_alike.mean()) if len(is_alike) else 1.0, 0.9, f"{what}; {result.check}")

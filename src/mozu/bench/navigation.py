"""`navmesh` and `paths`, beside Recast and Detour."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mozu.bench.context import BenchContext, described, open_navmesh, triangle_soup
from mozu.bench.peers import recast
from mozu.bench.results import Result
from mozu.bench.timing import Peer, race
from mozu.core.arrays import F32, F64, Bools
from mozu.core.errors import ContentError
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.nav.dijkstra import graph_of, shortest_paths
from mozu.nav.mesh import CELL, LinkKind, NavMesh, Polygons, heights_at, outlines
from mozu.nav.query import NavMeshQuery
from mozu.sim.layout.level_navmesh import build_navmesh
from mozu.sim.layout.navigation import blocking_parts
from mozu.sim.state.route import SOLDIER

_ALIKE = 0.1  # of a path's length, and a metre more
_AGREED = 0.95  # of the pairs
_AS_SHORT = 1.02  # all our paths together, against all of Detour's
_ANYWHERE = 0.1  # of the places
_HAUNTS = ("info_player", "info_teleport", "npc_")


def navmesh(context: BenchContext, level: Level) -> Result:
    """Recast is given only the fixed world."""
    library, fixed = recast.compiled(context.scratch), np.arange(len(level.collision.bvh.roots)) == 0
    nav = open_navmesh(level)
    peer = Peer("Recast", _builder(library, level, nav.mesh, fixed, is_monotone=True)) if library else None

    def work() -> None:
        NavMeshQuery(build_navmesh(level, SOLDIER)).prepare()

    work()  # loads the kernels
    result, _, theirs = race(described(level), "ms", work, peer, context.scaled(3), is_warm=True)
    if library:
        nav.switch(bears=fixed, blocks=np.zeros_like(fixed))
        ends = _places(
            level, nav.mesh.polygons[_is_in_play(level, nav)], 2 * context.scaled(500, 40)
        ).reshape(-1, 2, 3)
        is_joined, is_walk = np.isfinite(theirs.path_lengths(recast.y_up(ends))), _are_walks(nav, ends)
        is_alike = np.where(is_joined, np.isfinite(nav.plan_lengths(ends[:, 0], ends[:, 1])), ~is_walk)
        what = f"of the pairs that either mesh joins on foot, the other joins too; Recast is {library.build}"
        result.agree(_share(is_alike[is_joined | is_walk]), _AGREED, what)
    return result


def paths(context: BenchContext, level: Level) -> Result:
    """Between random places, whether or not a path joins them as the level begins.

    Detour's mesh is built with all that bars ours then, such as locked doors. Each side makes all of its
    queries in one call from Python, and keeps no path's points once it has made the next.
    """
    with context.host.begin(level.file) as match:
        sim = match.sim
        nav = sim.nav
        shut = blocking_parts(sim.layout, sim.state.entity_states, sim.level.collision.bvh.roots >= 0)
    polygons, count = nav.mesh.polygons, 2 * context.scaled(1000, 40)
    is_anywhere = np.random.default_rng(1).random(count) < _ANYWHERE
    anywhere, in_play = (
        _places(level, polygons[each], count) for each in (polygons["is_open"], _is_in_play(level, nav))
    )
    ends, peer = np.where(is_anywhere[:, None], anywhere, in_play).reshape(-1, 2, 3), None
    if library := recast.compiled(context.scratch):
        mesh = _builder(library, level, nav.mesh, shut, is_monotone=False)()
        ends = ends[~np.isnan(mesh.path_lengths(recast.y_up(ends)))]  # it gives up at once off its mesh
        peer = Peer("Detour", partial(mesh.path_lengths, recast.y_up(ends)))
    if not len(ends):
        raise ContentError(
            level.file, None, "nothing can be measured here, for Recast finds none of our floors"
        )
    work = partial(nav.plan_lengths, ends[:, 0].copy(), ends[:, 1].copy())
    pairs = [((x, y, z), (u, v, w)) for (x, y, z), (u, v, w) in ends.tolist()]

    def one_by_one() -> None:
        for start, goal in pairs:
            nav.path(start, goal)

    result, ours, theirs = race(described(level), "us", work, peer, context.scaled(9), len(ends))
    singly = race("", "us", one_by_one, None, context.scaled(3), len(ends)).result.ours
    joined = np.isfinite(ours).sum()
    result.check = f"we join {joined} of {len(ends)} pairs; a call from Python for each takes {singly:.3g} us"
    if library:
        _compare(result, _unwary(nav), ends, theirs)
        result.check += f"; Detour is {library.build}"
    return result


def _builder(
    library: recast.Library, level: Level, ours: NavMesh, parts: Bools, is_monotone: bool
) -> Callable[[], recast.RecastMesh]:
    """It is spared the tiles where we have no floor, as on most of a vast landscape."""
    vertices, triangles = triangle_soup(level, CollisionMask.CREATURES, parts)
    floors = np.vstack([outlines(ours.polygons).mean(axis=1), _places(level, ours.polygons, 10_000)])
    return partial(
        recast.RecastMesh,
        library,
        recast.y_up(vertices),
        triangles,
        recast.y_up(floors),
        SOLDIER,
        is_monotone,
    )


def _is_in_play(level: Level, nav: NavMeshQuery) -> Bools:
    """Of each polygon: it is open, and one of the level's people could get there, with keys but no climb."""
    haunts = [level.start, *(each.position for each in level.entities if each.classname.startswith(_HAUNTS))]
    polygons, links = nav.mesh.polygons, nav.mesh.links.compress(nav.mesh.links["gait"] != LinkKind.CLIMB)
    graph = graph_of(len(polygons), links["source"], links["target"].astype(np.int64), np.ones(len(links)))
    starts = [each for each in map(nav.polygon_at, haunts) if each >= 0]
    return polygons["is_open"] & np.isfinite(shortest_paths(graph, starts)[0])


def _places(level: Level, polygons: Polygons, count: int) -> F64:
    """(count, 3): at random, evenly by area. Raises ContentError."""
    if not len(polygons):
        raise ContentError(level.file, None, "nothing can be measured here, for there is no floor to walk on")
    chance, areas = np.random.default_rng(0), (polygons["high"] - polygons["low"]).prod(axis=1)
    chosen = polygons.take(chance.choice(len(polygons), count, p=areas / areas.sum()))
    flat = chance.uniform(chosen["low"] + CELL / 2, chosen["high"] - CELL / 2)
    return np.column_stack([flat, heights_at(chosen, flat)])


def _are_walks(nav: NavMeshQuery, ends: F64) -> Bools:
    """Of each pair: our path needs no drop, climb, ladder or lift, of which Recast finds none."""
    found = (nav.path(start, goal) for start, goal in ends.tolist())
    return np.array([path.found and max(path.gaits) == LinkKind.WALK for path in found], np.bool_)


def _unwary(nav: NavMeshQuery) -> NavMeshQuery:
    """One that does not go round what hurts, for Detour knows nothing of that."""
    if not nav.mesh.polygons["is_risky"].any():
        return nav
    links = nav.mesh.links.copy()
    links["toll"][links["gait"] == LinkKind.WALK] = 0.0
    return NavMeshQuery(nav.mesh._replace(links=links))


def _share(is_so: Bools) -> float:
    return float(is_so.mean()) if len(is_so) else 1.0


def _compare(result: Result, nav: NavMeshQuery, ends: F64, theirs: F32) -> None:
    """We may join more, by drops, climbs, ladders and lifts. If it joins more, a door is open to it alone."""
    ours, is_joined = nav.plan_lengths(ends[:, 0], ends[:, 1]), np.isfinite(theirs)
    both = is_joined & np.isfinite(ours)
    stretch = float((ours[both].sum() + 1e-6) / (theirs[both].sum() + 1e-6))
    what = (
        f"of the {is_joined.sum()} pairs that it joins, we join by a path at most {_ALIKE:.0%} longer; "
        f"ours are {stretch:.3f} times as long on average; "
        f"it joins {_share(is_joined[_are_walks(nav, ends)]):.0%} of our walks; {result.check}"
    )
    result.agree(_share(ours[is_joined] <= theirs[is_joined] * (1 + _ALIKE) + 1.0), _AGREED, what)
    result.is_sound &= stretch <= _AS_SHORT

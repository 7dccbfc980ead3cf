"""The floors that one can get to, and the heights at which a level must be cut to show them all."""

import math

import numpy as np

from mozu.core.arrays import F64, Bools
from mozu.level.level import Level
from mozu.nav.components import components
from mozu.nav.mesh import NavMesh
from mozu.nav.query import NavMeshQuery
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.level_navmesh import load_navmesh
from mozu.sim.layout.navigation import Navigation
from mozu.sim.layout.off_mesh_links import off_mesh_links
from mozu.sim.movement.ledges import find_ledge
from mozu.sim.state.route import SOLDIER

MOST_STOREYS = 6
_LEAST_STOREY = 16.0  # m² that only it shows
HEADROOM = 1.5  # metres; floors that are nearer than this, one over the other, are one
_ON_FLOORS = ("info_player_", "info_teleport", "npc_", "item_", "weapon_")  # how such classes begin


def reachable_floors(level: Level) -> F64:
    """(count, 7), as `lay_floors` takes them: all that is joined to the start, or to a man or an item."""
    layout = EntityLayout(level)
    nav = NavMeshQuery(load_navmesh(Navigation(level, layout, find_ledge).surveyed, SOLDIER).mesh)
    nav.add_off_mesh_links(off_mesh_links(layout, level.collision, nav))
    places = [
        level.start,
        *(each.position for each in level.entities if each.classname.startswith(_ON_FLOORS)),
    ]
    seeds = [polygon for place in places if (polygon := nav.polygon_at(place)) >= 0]
    polygons = nav.mesh.polygons[_reached(nav.mesh, seeds)]
    return np.column_stack([polygons[name] for name in ("low", "high", "z", "slope")])


def _reached(mesh: NavMesh, seeds: list[int]) -> Bools:
    sources, targets = mesh.links["source"].copy(), mesh.links["target"].copy()
    groups = components(len(mesh.polygons), sources, targets)
    is_between = groups[sources] != groups[targets]
    sources, targets = groups[sources[is_between]], groups[targets[is_between]]
    is_reached = np.isin(np.arange(len(groups)), groups[seeds])
    while (is_new := is_reached[sources] & ~is_reached[targets]).any():
        is_reached[targets[is_new]] = True
    return is_reached[groups]


def storey_cuts(floors: F64, cell: float) -> list[float]:
    """A floor shows in any cut between it and the next one up. This is a greedy cover of those spans."""
    lows, highs, heights = _spans(floors, cell)
    candidates, cuts = np.unique(np.round(heights * 2)) / 2 + 0.8, list[float]()
    while len(lows) and len(cuts) < MOST_STOREYS:
        begun, ended = (np.searchsorted(np.sort(each), candidates, "right") for each in (lows, highs))
        if (begun - ended).max() * cell**2 < _LEAST_STOREY:
            break
        cuts.append(cut := float(candidates[np.argmax(begun - ended)]))
        is_left = (cut < lows) | (highs <= cut)
        lows, highs = lows[is_left], highs[is_left]
    return sorted(cuts) or [-math.inf]


def _spans(floors: F64, cell: float) -> tuple[F64, F64, F64]:
    """For each floor in a cell that has several: the lowest and highest cut that shows it, and its height."""
    first, last = (np.ceil(floors[:, at : at + 2] / cell - 0.5).astype(np.int64) for at in (0, 2))
    counts = (last - first).prod(axis=1)
    owners = np.repeat(np.arange(len(floors)), counts)
    index = np.arange(len(owners)) - np.repeat(counts.cumsum() - counts, counts)
    cells = first[owners] + np.column_stack(np.divmod(index, (last - first)[owners, 1]))
    heights = floors[owners, 4] + (((cells + 0.5) * cell - floors[owners, :2]) * floors[owners, 5:]).sum(
        axis=1
    )
    order = np.lexsort((heights, cells[:, 0] * (1 << 24) + cells[:, 1]))
    cells, heights = cells[order], heights[order]
    is_under = np.append((cells[1:] == cells[:-1]).all(axis=1) & (np.diff(heights) > HEADROOM), False)
    is_under = is_under[: len(heights)]
    is_over = np.roll(is_under, 1)
    lows, highs = np.where(is_over, heights, -np.inf), np.where(is_under, np.roll(heights, -1), np.inf)
    is_kept = is_under | is_over
    return lows[is_kept], highs[is_kept], heights[is_kept]

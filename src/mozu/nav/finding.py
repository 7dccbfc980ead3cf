"""A whole query in one kernel: the ends found, the way read off or searched for, and the string pulled."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.geometry.vectors import fetch, sub
from mozu.nav.astar import SearchRequest, SearchState, begin_search, continue_search, search_state
from mozu.nav.draping import Polyline, empty_polyline, follow_floor
from mozu.nav.funnel import CORNER, Corners, pull_string
from mozu.nav.guiding import look_up_corridor
from mozu.nav.hub_labels import HubLabels, no_hub_labels
from mozu.nav.listing import to_list
from mozu.nav.mesh import CELL, NO_MESH, NavMesh
from mozu.nav.nearest_polygon import closest_point_on, nearest_polygon, raycast_navmesh
from mozu.nav.remembering import PathCache, cached_search, empty_path_cache
from mozu.nav.room import lazy_zeros

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it
_FEW_CORNERS = 5  # with the start and the goal


class QueryBuffers(NamedTuple):
    """A mesh, and all the room that asking it anything takes."""

    mesh: NavMesh
    labels: HubLabels
    scratch: SearchState
    flooding: SearchState  # so that a search which is spread over ticks is not disturbed
    cache: PathCache
    corners: Corners
    line: Polyline  # the last path


def query_buffers(mesh: NavMesh, labels: HubLabels) -> QueryBuffers:
    scratch = search_state(mesh)
    room = 2 * len(scratch.corridor) + 4
    return QueryBuffers(
        mesh,
        labels,
        scratch,
        search_state(mesh),
        empty_path_cache(),
        lazy_zeros(CORNER, room),
        empty_polyline(room),
    )


_PINNED = PinnedArgs(query_buffers(NO_MESH, no_hub_labels(NO_MESH)))
_buffers_at = _PINNED.at


@kernel(inline=True)
def _inside(mesh: NavMesh, polygon: int, point: Vec) -> Vec:
    return closest_point_on(mesh.polygons[polygon], point, CELL / 2)


@kernel(inline=True)
def _rounded(mesh: NavMesh, polygon: int, point: Vec) -> Vec:
    return _inside(mesh, polygon, (np.rint(point[0]), np.rint(point[1]), 0.0))


@kernel(inline=True)
def _is_close(point: Vec, place: Vec) -> bool:
    x, y, z = sub(point, place)
    return x * x + y * y <= _BESIDE**2 and -_BELOW <= z <= _ABOVE


@kernel(inline=True)
def _is_needless(mesh: NavMesh, source: int, corners: Corners) -> bool:
    """Stations are too far apart always to tell which side of a pillar the straight line passes."""
    if not 2 < len(corners) <= _FEW_CORNERS:
        return False
    return raycast_navmesh(mesh, source, fetch(corners[0]["point"]), fetch(corners[-1]["point"]))


@kernel(keep_gil=True)
def find_path(address: int, start: Vec, goal: Vec, most_work: int) -> tuple[bool, list[Vec], list[int], int]:
    """The fields of a Path. A search's ends are rounded, so that many can share it."""
    buffers = _buffers_at(address)
    mesh, corridor, corners, line = buffers.mesh, buffers.scratch.corridor, buffers.corners, buffers.line
    (source, first), (target, last) = nearest_polygon(mesh, start), nearest_polygon(mesh, goal)
    if source < 0 or target < 0:
        return False, to_list(line.points, 0), to_list(line.gaits, 0), 1
    is_whole, count, slips = _is_close(start, first) and _is_close(goal, last), 0, 0
    links = work = look_up_corridor(mesh.links, buffers.labels, source, first, target, last, corridor)
    if links >= 0:
        count, slips = pull_string(mesh, corridor, links, first, last, corners)
    if links < 0 or _is_needless(mesh, source, corners[:count]):
        query = SearchRequest(
            source, _rounded(mesh, source, first), target, _rounded(mesh, target, last), math.inf, most_work
        )
        reached, links, _, work = cached_search(mesh, buffers.scratch, buffers.cache, query)
        if reached != target:
            is_whole, last = False, _inside(mesh, reached, goal)
        count, slips = pull_string(mesh, corridor, links, first, last, corners)
    count = follow_floor(mesh.links, corridor, corners[:count], line)
    return is_whole, to_list(line.points, count), to_list(line.gaits, count), work + slips


@kernel(keep_gil=True)
def flood(address: int, start: Vec, longest: float) -> tuple[int, int]:
    """Spreads out evenly from the start. How many polygons it entered, and its work."""
    buffers = _buffers_at(address)
    source, first = nearest_polygon(buffers.mesh, start)
    if source < 0:
        return 0, 1
    query = SearchRequest(source, first, -1, first, longest, UNLIMITED)
    begin_search(buffers.mesh, buffers.flooding, query)
    outcome = continue_search(buffers.mesh, buffers.flooding, query)
    return outcome.entered, outcome.work


@kernel(keep_gil=True)
def nearest_place(address: int, point: Vec) -> tuple[int, Vec]:
    return nearest_polygon(_buffers_at(address).mesh, point)


@kernel(keep_gil=True)
def is_straight_walk(address: int, start: Vec, end: Vec) -> bool:
    mesh = _buffers_at(address).mesh
    polygon, place = nearest_polygon(mesh, start)
    return polygon >= 0 and raycast_navmesh(mesh, polygon, place, end)

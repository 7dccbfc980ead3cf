"""A whole query in one kernel: the ends found, the way read off or searched for, and the string pulled."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import Pins
from mozu.geometry.vectors import fetch, sub
from mozu.nav.astar import Query, Scratch, begin_search, scratch_for, search_on
from mozu.nav.draping import Line, drape, line_for
from mozu.nav.funnel import CORNER, Corners, pull_string
from mozu.nav.guiding import follow_signs
from mozu.nav.hub_labels import Signposts, no_signposts
from mozu.nav.listing import listed
from mozu.nav.mesh import CELL, NO_MESH, Mesh
from mozu.nav.nearest_polygon import closest_on, locate, runs_straight
from mozu.nav.remembering import Memory, empty_memory, recall
from mozu.nav.room import room_for

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it
_FEW_CORNERS = 5  # with the start and the goal


class Finder(NamedTuple):
    """A mesh, and all the room that asking it anything takes."""

    mesh: Mesh
    posts: Signposts
    scratch: Scratch
    flooding: Scratch  # so that a search which is spread over ticks is not disturbed
    memory: Memory
    corners: Corners
    line: Line  # the last path


def finder_for(mesh: Mesh, posts: Signposts) -> Finder:
    scratch = scratch_for(mesh)
    room = 2 * len(scratch.trail) + 4
    return Finder(
        mesh, posts, scratch, scratch_for(mesh), empty_memory(), room_for(CORNER, room), line_for(room)
    )


FINDERS = Pins(finder_for(NO_MESH, no_signposts(NO_MESH)))
_finder_at = FINDERS.at


@kernel(inline=True)
def _inside(mesh: Mesh, polygon: int, point: Vec) -> Vec:
    return closest_on(mesh.polygons[polygon], point, CELL / 2)


@kernel(inline=True)
def _rounded(mesh: Mesh, polygon: int, point: Vec) -> Vec:
    return _inside(mesh, polygon, (np.rint(point[0]), np.rint(point[1]), 0.0))


@kernel(inline=True)
def _is_close(point: Vec, place: Vec) -> bool:
    x, y, z = sub(point, place)
    return x * x + y * y <= _BESIDE**2 and -_BELOW <= z <= _ABOVE


@kernel(inline=True)
def _is_needless(mesh: Mesh, source: int, corners: Corners) -> bool:
    """Stations are too far apart always to tell which side of a pillar the straight line passes."""
    if not 2 < len(corners) <= _FEW_CORNERS:
        return False
    return runs_straight(mesh, source, fetch(corners[0]["point"]), fetch(corners[-1]["point"]))


@kernel(keep_gil=True)
def find_path(address: int, start: Vec, goal: Vec, most_work: int) -> tuple[bool, list[Vec], list[int], int]:
    """The fields of a Path. A search's ends are rounded, so that many can share it."""
    finder = _finder_at(address)
    mesh, trail, corners, line = finder.mesh, finder.scratch.trail, finder.corners, finder.line
    (source, first), (target, last) = locate(mesh, start), locate(mesh, goal)
    if source < 0 or target < 0:
        return False, listed(line.points, 0), listed(line.gaits, 0), 1
    is_whole, count, slips = _is_close(start, first) and _is_close(goal, last), 0, 0
    links = work = follow_signs(mesh.links, finder.posts, source, first, target, last, trail)
    if links >= 0:
        count, slips = pull_string(mesh, trail, links, first, last, corners)
    if links < 0 or _is_needless(mesh, source, corners[:count]):
        query = Query(
            source, _rounded(mesh, source, first), target, _rounded(mesh, target, last), math.inf, most_work
        )
        reached, links, _, work = recall(mesh, finder.scratch, finder.memory, query)
        if reached != target:
            is_whole, last = False, _inside(mesh, reached, goal)
        count, slips = pull_string(mesh, trail, links, first, last, corners)
    count = drape(mesh.links, trail, corners[:count], line)
    return is_whole, listed(line.points, count), listed(line.gaits, count), work + slips


@kernel(keep_gil=True)
def flood(address: int, start: Vec, longest: float) -> tuple[int, int]:
    """Spreads out evenly from the start. How many polygons it entered, and its work."""
    finder = _finder_at(address)
    source, first = locate(finder.mesh, start)
    if source < 0:
        return 0, 1
    query = Query(source, first, -1, first, longest, UNLIMITED)
    begin_search(finder.mesh, finder.flooding, query)
    outcome = search_on(finder.mesh, finder.flooding, query)
    return outcome.entered, outcome.work


@kernel(keep_gil=True)
def nearest_place(address: int, point: Vec) -> tuple[int, Vec]:
    return locate(_finder_at(address).mesh, point)


@kernel(keep_gil=True)
def is_straight_walk(address: int, start: Vec, end: Vec) -> bool:
    mesh = _finder_at(address).mesh
    polygon, place = locate(mesh, start)
    return polygon >= 0 and runs_straight(mesh, polygon, place, end)

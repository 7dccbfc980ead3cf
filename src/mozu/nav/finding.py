"""A whole query in one kernel: the ends found, the way read off or searched for, and the string pulled."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import brief, inner, routine
from mozu.core.jit.pinning import Pins
from mozu.geometry.vectors import sub
from mozu.nav.draping import Line, drape, line_for
from mozu.nav.funnel import CORNER, Corners, pull_string
from mozu.nav.guiding import follow_signs
from mozu.nav.listing import listed
from mozu.nav.locating import closest_on, locate, runs_straight
from mozu.nav.mesh import CELL, NO_MESH, Mesh
from mozu.nav.remembering import Memory, empty_memory, recall
from mozu.nav.search import Query, Scratch, scratch_for, search
from mozu.nav.signposts import Signposts, no_signposts

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it


class Finder(NamedTuple):
    """A mesh, and all the room that asking it anything takes."""

    mesh: Mesh
    posts: Signposts
    scratch: Scratch
    memory: Memory
    corners: Corners
    line: Line  # the last path


def finder_for(mesh: Mesh, posts: Signposts) -> Finder:
    scratch = scratch_for(mesh)
    room = 2 * len(scratch.trail) + 4
    return Finder(mesh, posts, scratch, empty_memory(), np.empty(room, CORNER), line_for(room))


FINDERS = Pins(finder_for(NO_MESH, no_signposts(NO_MESH)))
_finder_at = FINDERS.at


@inner
def _inside(mesh: Mesh, polygon: int, point: Vec) -> Vec:
    return closest_on(mesh.polygons[polygon], point, CELL / 2)


@inner
def _rounded(mesh: Mesh, polygon: int, point: Vec) -> Vec:
    return _inside(mesh, polygon, (np.rint(point[0]), np.rint(point[1]), 0.0))


@inner
def _is_close(point: Vec, place: Vec) -> bool:
    x, y, z = sub(point, place)
    return x * x + y * y <= _BESIDE**2 and -_BELOW <= z <= _ABOVE


@routine
def _find(address: int, start: Vec, goal: Vec, most_work: int) -> tuple[bool, int, int]:
    """Whether it is whole, its points and its work. A search's ends are rounded so that many can share it."""
    finder = _finder_at(address)
    mesh, trail = finder.mesh, finder.scratch.trail
    (source, first), (target, last) = locate(mesh, start), locate(mesh, goal)
    if source < 0 or target < 0:
        return False, 0, 1
    is_whole = _is_close(start, first) and _is_close(goal, last)
    links = work = follow_signs(mesh.links, finder.posts, source, first, target, last, trail)
    if links < 0:
        query = Query(
            source, _rounded(mesh, source, first), target, _rounded(mesh, target, last), math.inf, most_work
        )
        reached, links, _, work = recall(mesh, finder.scratch, finder.memory, query)
        if reached != target:
            is_whole, last = False, _inside(mesh, reached, goal)
    corners, slips = pull_string(mesh, trail, links, first, last, finder.corners)
    return is_whole, drape(mesh.links, trail, finder.corners[:corners], finder.line), work + slips


@brief
def find_path(address: int, start: Vec, goal: Vec, most_work: int) -> tuple[bool, list[Vec], list[int], int]:
    """The fields of a Path."""
    is_whole, count, work = _find(address, start, goal, most_work)
    line = _finder_at(address).line
    return is_whole, listed(line.points, count), listed(line.gaits, count), work


@brief
def flood(address: int, start: Vec, longest: float) -> tuple[int, int]:
    """Spreads out evenly from the start. How many polygons it entered, and its work."""
    finder = _finder_at(address)
    source, first = locate(finder.mesh, start)
    if source < 0:
        return 0, 1
    outcome = search(finder.mesh, finder.scratch, Query(source, first, -1, first, longest, UNLIMITED))
    return outcome.entered, outcome.work


@brief
def nearest_place(address: int, point: Vec) -> tuple[int, Vec]:
    return locate(_finder_at(address).mesh, point)


@brief
def is_straight_walk(address: int, start: Vec, end: Vec) -> bool:
    mesh = _finder_at(address).mesh
    polygon, place = locate(mesh, start)
    return polygon >= 0 and runs_straight(mesh, polygon, place, end)

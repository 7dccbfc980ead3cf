"""A whole query in one kernel: the ends found, the search, and the string pulled and straightened."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, U8, Vec
from mozu.core.jit.kernel import brief, inner, routine
from mozu.core.jit.pinning import Pins
from mozu.geometry.vectors import length, put, row, sub
from mozu.nav.funnel import CORNER, LOOSE_CORNER, PASSED, String, pull_string, string_for
from mozu.nav.locating import closest_on, locate, runs_straight
from mozu.nav.mesh import CELL, NO_MESH, Gait, Mesh
from mozu.nav.remembering import Memory, empty_memory, recall
from mozu.nav.search import Query, Scratch, scratch_for, search

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it
_STRAIGHTENINGS = 3
_WALK = int(Gait.WALK)


class Finder(NamedTuple):
    """A mesh, and all the room that asking it anything takes."""

    mesh: Mesh
    scratch: Scratch
    memory: Memory
    string: String
    trails: I32  # (2, links): the best so far, and its rival
    points: F64  # of the last path, as is the next
    gaits: U8


def finder_for(mesh: Mesh) -> Finder:
    string, trails = string_for(mesh.links), np.empty((2, len(mesh.links) + 1), np.int32)
    points, gaits = np.empty_like(string.points), np.empty_like(string.roles)
    return Finder(mesh, scratch_for(mesh), empty_memory(), string, trails, points, gaits)


FINDERS = Pins(finder_for(NO_MESH))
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
def _copy(source: I32, first: int, end: int, target: I32, count: int) -> int:
    """To the end of the `count` links in the target. Gives the new count, or -1 once there is no room."""
    if count < 0 or count + end - first > len(target):
        return -1
    for place in range(first, end):
        target[count], count = source[place], count + 1
    return count


@routine
def _mend(finder: Finder, trail: I32, points: int, mended: I32) -> tuple[int, int]:
    """Searches again from each true corner to the next, where a loose one lies between. Links, and work."""
    links, string = finder.mesh.links, finder.string
    corner, is_loose, done, count, work = 0, False, 0, 0, 0
    for index in range(1, points):
        is_loose |= string.roles[index] == LOOSE_CORNER
        if string.roles[index] == CORNER:
            if is_loose:
                first, end = string.places[corner] + 1, string.places[index] + 0
                source, target = links[trail[first]]["source"] + 0, links[trail[end - 1]]["target"] + 0
                start, goal = row(string.points, corner), row(string.points, index)
                outcome = search(
                    finder.mesh, finder.scratch, Query(source, start, target, goal, math.inf, UNLIMITED)
                )
                count = _copy(
                    finder.scratch.trail, 0, outcome.links, mended, _copy(trail, done, first, mended, count)
                )
                done, work = end, work + outcome.work
            corner, is_loose = index, False
    return _copy(trail, done, len(trail), mended, count), work


@routine
def _measure(string: String, points: int) -> tuple[float, bool]:
    """Its length, and whether it has a loose corner."""
    metres, is_loose = 0.0, False
    for index in range(1, points):
        metres += length(sub(row(string.points, index), row(string.points, index - 1)))
        is_loose |= string.roles[index] == LOOSE_CORNER
    return metres, is_loose


@routine
def _publish(finder: Finder, trail: I32, points: int) -> int:
    """Copies out the points of the string that a walker needs, and counts them."""
    string, count, before = finder.string, 0, -2
    for index in range(points):
        if string.roles[index] != PASSED:
            place = string.places[index]
            put(finder.points, count, row(string.points, index))
            finder.gaits[count] = finder.mesh.links[trail[place]]["gait"] if place == before else _WALK
            count, before = count + 1, place
    return count


@routine
def _straighten(finder: Finder, links: int, start: Vec, goal: Vec) -> tuple[int, int]:
    """A* leans towards the goal, and may go round a corner that is only where polygons meet.

    Counts the points, and the work.
    """
    count, work, shortest = 0, 0, math.inf
    for attempt in range(_STRAIGHTENINGS + 1):
        trail = finder.trails[attempt % 2][:links]
        points = pull_string(finder.mesh.links, trail, start, goal, finder.string)
        metres, is_loose = _measure(finder.string, points)
        if metres > shortest - 1e-6:
            break
        count, shortest = _publish(finder, trail, points), metres
        if not is_loose or attempt == _STRAIGHTENINGS:
            break
        links, more_work = _mend(finder, trail, points, finder.trails[1 - attempt % 2])
        work += more_work
        if links < 0:
            break
    return count, work


@brief
def find_path(address: int, start: Vec, goal: Vec, most_work: int) -> tuple[bool, int, int]:
    """Whether it is whole, its points and its work. The ends are rounded so that many can share a search."""
    finder = _finder_at(address)
    mesh = finder.mesh
    (source, first), (target, last) = locate(mesh, start), locate(mesh, goal)
    if source < 0 or target < 0:
        return False, 0, 1
    query = Query(
        source, _rounded(mesh, source, first), target, _rounded(mesh, target, last), math.inf, most_work
    )
    outcome = recall(mesh, finder.scratch, finder.memory, query)
    if outcome.last != target:
        last = _inside(mesh, outcome.last, goal)
    links = _copy(finder.scratch.trail, 0, outcome.links, finder.trails[0], 0)
    points, work = _straighten(finder, links, first, last)
    return (
        outcome.last == target and _is_close(start, first) and _is_close(goal, last),
        points,
        outcome.work + work,
    )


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

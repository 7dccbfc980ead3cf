"""A* from link to link, and the path cache that spares a search which has been made before.

Each portal is crossed where a straight line to the goal would cross it. A cached search has a slot that
follows from its two polygons, until another takes it.
"""

import math
import mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mozu.core.arrays import F64, I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, length, sub
from mozu.nav.mesh import LinkKind, NavMesh
from mozu.nav.nearest_polygon import closest_point_on

_SMALL = 2 << 20  # bytes

_WALK = int(LinkKind.WALK)
_SPARE = 16  # links, by which string pulling may lengthen a corridor
_AS_GOOD = 0.01  # metres
_EAGERNESS = 1.03  # a path may be this much too long; without it, a search floods all rolling ground

VISIT = np.dtype(
    [
        ("point", "<f8", (3,)),  # where the link was left
        ("cost", "<f8"),
        ("estimate", "<f8"),  # the cost, and the straight line that remains
        ("search", "<i8"),  # the last search to come here; all else is stale unless it is this one
        ("before", "<i4"),
        ("is_settled", "?"),
    ],
    align=True,
)
PROGRESS = np.dtype(
    [("size", "<i8"), ("nearest", "<i8"), ("least", "<f8"), ("entered", "<i8"), ("work", "<i8")]
)

_CACHE_SLOTS = 1024
_LONGEST_CACHED = 256  # links; a longer path is searched for every time


def lazy_zeros(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """Zeros that take memory only where they are used. `np.zeros` may be given pages that take it already."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    return np.zeros(shape, kind) if size < _SMALL else np.ndarray(shape, kind, mmap.mmap(-1, size))


class SearchState(NamedTuple):
    visits: NDArray[Any]  # one for each link, and a last one for the start
    entries: I64  # (polygons, 2): the last search to enter each, and the visit by which it first did
    entered: I32  # the polygons that the last search entered, in order
    heap: I32  # of visits
    keys: F64
    corridor: I32  # the links of the last path found
    searches: I64  # (1,): the number of the latest
    progress: NDArray[Any]  # (1,): how far that has got


class SearchRequest(NamedTuple):
    source: int
    start: Vec
    target: int  # -1 to spread out evenly, with no goal
    goal: Vec
    longest: float  # metres
    most_work: int
    one_way: bool  # it may take a link that there is no way back from


class SearchResult(NamedTuple):
    last: int  # the target; failing that, the polygon that came nearest to the goal
    links: int  # how many of `corridor`
    entered: int
    work: int  # links weighed


def search_state(mesh: NavMesh) -> SearchState:
    links, polygons = len(mesh.links) + 1, len(mesh.polygons)
    return SearchState(
        lazy_zeros(VISIT, links),
        lazy_zeros(np.int64, polygons, 2),
        lazy_zeros(np.int32, polygons),
        lazy_zeros(np.int32, 4 * links),
        lazy_zeros(np.float64, 4 * links),
        lazy_zeros(np.int32, links + _SPARE),
        np.zeros(1, np.int64),
        np.zeros(1, PROGRESS),
    )


@kernel(inline=True)
def vector(column: Any) -> Vec:
    return column[0], column[1], column[2]


@kernel(inline=True)
def portal_crossing(a: Vec, b: Vec, start: Vec, goal: Vec) -> Vec:
    """The point of portal ab that makes the shortest path from start to goal, seen from above."""
    x, y = b[0] - a[0], b[1] - a[1]
    near = abs((start[0] - a[0]) * y - (start[1] - a[1]) * x) + 1e-12
    far = abs((goal[0] - a[0]) * y - (goal[1] - a[1]) * x)
    first, second = (start[0] - a[0]) * x + (start[1] - a[1]) * y, (goal[0] - a[0]) * x + (goal[1] - a[1]) * y
    share = (first + (second - first) * near / (near + far)) / (x * x + y * y + 1e-12)
    return along(a, sub(b, a), min(max(share, 0.0), 1.0))


@kernel(internal=True)
def _push(scratch: SearchState, size: int, visit: int, key: float) -> None:
    while size > 0 and scratch.keys[(size - 1) // 2] > key:
        parent = (size - 1) // 2
        scratch.heap[size], scratch.keys[size], size = scratch.heap[parent], scratch.keys[parent], parent
    scratch.heap[size], scratch.keys[size] = visit, key


@kernel(internal=True)
def _pop(scratch: SearchState, size: int) -> int:
    """`size` is what remains afterwards."""
    least, hole, child = scratch.heap[0], 0, 1
    while child < size:
        child += child + 1 < size and scratch.keys[child + 1] < scratch.keys[child]
        if scratch.keys[child] >= scratch.keys[size]:
            break
        scratch.heap[hole], scratch.keys[hole] = scratch.heap[child], scratch.keys[child]
        hole, child = child, 2 * child + 1
    scratch.heap[hole], scratch.keys[hole] = scratch.heap[size], scratch.keys[size]
    return least


@kernel(internal=True)
def _note(
    scratch: SearchState, query: SearchRequest, size: int, index: int, before: int, point: Vec, cost: float
) -> int:
    """Queues a visit unless there has been a better one, and gives the heap's new size."""
    visit, estimate = (
        scratch.visits[index],
        cost + (_EAGERNESS * length(sub(query.goal, point)) if query.target >= 0 else 0.0),
    )
    is_beaten = visit["search"] == scratch.searches[0] and estimate >= visit["estimate"]
    if is_beaten or cost > query.longest or size == len(scratch.heap):
        return size
    visit["point"][0], visit["point"][1], visit["point"][2] = point
    visit["cost"], visit["estimate"], visit["before"] = cost, estimate, before
    visit["search"], visit["is_settled"] = scratch.searches[0], False
    _push(scratch, size, index, estimate)
    return size + 1


@kernel(internal=True)
def _expand(
    mesh: NavMesh, scratch: SearchState, query: SearchRequest, size: int, index: int, polygon: int
) -> int:
    here, cost = vector(scratch.visits[index]["point"]), scratch.visits[index]["cost"]
    came_from = mesh.links[index]["source"] if index < len(mesh.links) else -1
    for onward in range(mesh.first_links[polygon], mesh.first_links[polygon + 1]):
        link, visit = mesh.links[onward], scratch.visits[onward]
        if not link["is_open"] or link["target"] == came_from or link["is_final"] > query.one_way:
            continue
        if visit["search"] == scratch.searches[0] and visit["is_settled"]:
            continue
        a, there = vector(link["a"]), vector(link["b"])
        if link["gait"] == _WALK:
            there = portal_crossing(a, there, here, query.goal if query.target >= 0 else here)
            further = length(sub(there, here))
        else:
            further = length(sub(a, here)) + length(sub(there, a))
        size = _note(scratch, query, size, onward, index, there, cost + (further + link["toll"]))
    return size


@kernel(inline=True)
def _is_no_better(visit: Any, first: Any) -> bool:
    """Whether the first path into a polygon would have got to this later visit's point as soon."""
    return (
        first["cost"] + length(sub(vector(first["point"]), vector(visit["point"]))) < visit["cost"] + _AS_GOOD
    )


@kernel(internal=True)
def _retrace(scratch: SearchState, last: int) -> int:
    count, index = 0, last
    while scratch.visits[index]["before"] >= 0:
        count, index = count + 1, scratch.visits[index]["before"]
    for place in range(count - 1, -1, -1):
        scratch.corridor[place], last = last, scratch.visits[last]["before"]
    return count


@kernel(internal=True)
def begin_search(mesh: NavMesh, scratch: SearchState, query: SearchRequest) -> None:
    scratch.searches[0] += 1
    so_far = scratch.progress[0]
    so_far.size = _note(scratch, query, 0, len(mesh.links), -1, query.start, 0.0)
    so_far.nearest, so_far.least, so_far.entered, so_far.work = query.source, math.inf, 0, 0


@kernel(internal=True)
def continue_search(mesh: NavMesh, scratch: SearchState, query: SearchRequest) -> SearchResult:
    """Until it ends, or has done the most work that is allowed. It can then be allowed more."""
    so_far = scratch.progress[0]
    size, nearest, least, entered, work = (
        so_far.size,
        so_far.nearest,
        so_far.least,
        so_far.entered,
        so_far.work,
    )
    while size > 0 and (work < query.most_work or entered == 0):
        size -= 1
        index = _pop(scratch, size)
        visit = scratch.visits[index]
        if visit["is_settled"]:
            continue
        visit["is_settled"] = True
        polygon = mesh.links[index]["target"] if index < len(mesh.links) else query.source
        if scratch.entries[polygon, 0] != scratch.searches[0]:
            scratch.entries[polygon, 0], scratch.entries[polygon, 1] = scratch.searches[0], index
            scratch.entered[entered], entered = polygon, entered + 1
            miss = length(sub(closest_point_on(mesh.polygons[polygon], query.goal, 0.0), query.goal))
            if polygon == query.target or miss < least:
                nearest, least = polygon, miss
            if polygon == query.target:
                size = 0
                break
        elif _is_no_better(visit, scratch.visits[scratch.entries[polygon, 1]]):
            continue
        size = _expand(mesh, scratch, query, size, index, polygon)
        work += 1 + mesh.first_links[polygon + 1] - mesh.first_links[polygon]
    so_far.size, so_far.nearest, so_far.least, so_far.entered, so_far.work = (
        size,
        nearest,
        least,
        entered,
        work,
    )
    return SearchResult(nearest, _retrace(scratch, scratch.entries[nearest, 1]), entered, work)


class PathCache(NamedTuple):
    keys: F64  # (places + 1, 8); a row of NaN is free. The last is of the search that the scratch holds.
    outcomes: I64  # (places, 4)
    corridors: I32


def empty_path_cache() -> PathCache:
    return PathCache(
        np.full((_CACHE_SLOTS + 1, 8), np.nan),
        np.empty((_CACHE_SLOTS, 4), np.int64),
        np.empty((_CACHE_SLOTS, _LONGEST_CACHED), np.int32),
    )


@kernel(internal=True)
def cached_search(
    mesh: NavMesh, scratch: SearchState, cache: PathCache, query: SearchRequest
) -> SearchResult:
    """The outcome and the corridor that a fresh search would give, even as to the work."""
    (x, y, _), (to_x, to_y, _) = query.start, query.goal
    key = (
        float(query.source),
        x,
        y,
        float(query.target),
        to_x,
        to_y,
        1.0 * query.one_way,
        float(query.most_work),
    )
    place, is_known = (query.source * 619 + query.target) % _CACHE_SLOTS, True
    for column in range(len(key)):
        is_known &= cache.keys[place, column] == key[column]
    noted, corridor = cache.outcomes[place], cache.corridors[place]
    if is_known:
        for link in range(noted[1]):
            scratch.corridor[link] = corridor[link]
        return SearchResult(noted[0], noted[1], noted[2], noted[3])
    latest = cache.keys[_CACHE_SLOTS]
    is_begun = latest[-1] <= key[-1]
    for column in range(len(key)):
        is_begun &= latest[column] == key[column] or column == len(key) - 1
        latest[column] = key[column]
    if not is_begun:
        begin_search(mesh, scratch, query)
    outcome = continue_search(mesh, scratch, query)
    if outcome.links <= _LONGEST_CACHED:
        noted[0], noted[1], noted[2], noted[3] = outcome
        for column in range(len(key)):
            cache.keys[place, column] = key[column]
        for link in range(outcome.links):
            corridor[link] = scratch.corridor[link]
    return outcome

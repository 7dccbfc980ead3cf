"""A* over faces, guided by the straight line and by landmarks."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F32, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import prefetch
from mozu.nav.buffers import lazy_zeros
from mozu.nav.heap import heap_key, index_of, pop, push
from mozu.nav.landmarks import LANES, Landmarks, greatest_excess
from mozu.nav.mesh import LinkKind
from mozu.nav.portals import PortalGraph, Portals
from mozu.nav.wavefront import (
    VISIT,
    Flat,
    Funnel,
    apart,
    cost_through,
    crossed,
    flat,
    funnel_of,
    note_visit,
    squared,
)

_WALK = int(LinkKind.WALK)
_NONE = (1 << 63) - 1  # in place of a key


_EAGERNESS = 0.07  # added to each metre that remains, or all ways that are nearly as short would be tried
_NEARLY_STRAIGHT = 0.3  # metres; but not to such a way, so that nobody goes round what is not in his way
# A face is entered again only by a way that is so many metres sooner: when it is found, and when it is taken.
_TO_REVISIT, _TO_REENTER = 3.0, 1.0
_MOST_ENTRIES = 3
_LONGEST_RUN = 16  # portals with no choice between them that make one visit
_MARK = np.dtype(  # on a face, in the numbers that visits have had since the first search
    [("entry", "<i8"), ("wanted", "<i8")], align=True
)


class SearchState(NamedTuple):
    visits: NDArray[Any]  # of this search, in order
    marks: NDArray[Any]
    heap: I64
    corridor: I32  # the portals of the last path found
    numbered: I64  # (1,): visits so far, in all searches


def search_state(graph: PortalGraph) -> SearchState:
    most = _MOST_ENTRIES * len(graph.portals) + 1
    return SearchState(
        lazy_zeros(VISIT, most),
        lazy_zeros(_MARK, len(graph.exits)),
        lazy_zeros(np.int64, most),
        lazy_zeros(np.int32, _MOST_ENTRIES * len(graph.exits)),
        np.zeros(1, np.int64),
    )


@kernel(inline=True)
def _bound_goal(portals: Portals, first: int, end: int, costs: F32, zone: int, goal: Flat) -> None:
    """Its row, from the ends of its face's portals."""
    for lane in range(LANES):
        costs[len(costs) - 1, lane] = math.inf
    for index in range(np.uint32(first), np.uint32(end)):
        portal = portals[index]
        if portal.zone == zone:
            left, right = portal.ends[0], portal.ends[int(portal.gait == _WALK)]
            to_left = np.float32(apart(flat(portal.left), goal))
            to_right = np.float32(apart(flat(portal.right), goal)) if portal.gait == _WALK else to_left
            for lane in range(LANES):
                bound = min(costs[left, lane] + to_left, costs[right, lane] + to_right)
                costs[len(costs) - 1, lane] = min(costs[len(costs) - 1, lane], bound)


@kernel(inline=True)
def _estimate(funnel: Funnel, portal: Any, costs: F32, zone: int, goal: Flat) -> tuple[float, float]:
    """From the apex through the portal to the goal, and from the portal.

    For the goal it takes the point beyond the portal that is as far from each end as the goal must be.
    """
    a, b = flat(portal.left), flat(portal.right)
    from_a, from_b = squared(a, goal), squared(b, goal)
    if portal.zone == zone:
        least_a = max(greatest_excess(costs, portal.ends[0], len(costs) - 1), 0.0)
        least_b = max(greatest_excess(costs, portal.ends[1], len(costs) - 1), 0.0)
        from_a, from_b = max(from_a, least_a * least_a), max(from_b, least_b * least_b)
    if portal.gait != _WALK:
        return math.sqrt(from_b), math.sqrt(from_b)
    x, y, rest = b[0] - a[0], b[1] - a[1], math.sqrt(min(from_a, from_b))
    scale = 1.0 / (x * x + y * y + 1e-12)
    along = (from_a - from_b) * scale * 0.5 + 0.5
    ahead = from_a * scale - along * along
    if ahead <= 0.0:  # the way on from one end is by the other
        return cost_through(funnel, a if from_a < from_b else b) + rest, rest
    ahead = math.sqrt(ahead)
    return cost_through(funnel, (a[0] + x * along - y * ahead, a[1] + y * along + x * ahead)), rest


@kernel(inline=True)
def _improves(earlier: Any, portal: Any, funnel: Funnel, cost: float) -> bool:
    """Whether a way into a face gets to the middle of its portal sooner than an earlier way would."""
    a, b = flat(portal.left), flat(portal.right)
    middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) if portal.gait == _WALK else b
    is_sooner = cost + cost_through(funnel, middle) < earlier.cost + cost_through(funnel_of(earlier), middle)
    return is_sooner & (earlier.entries < _MOST_ENTRIES)


@kernel(inline=True)
def _retrace(portals: Portals, visits: NDArray[Any], last: int, corridor: I32) -> int:
    """Fills the end of the corridor, and gives the place where it begins."""
    first = len(corridor)
    while last > 0:
        visit = visits[np.uint32(last)]
        first, number, last = first - visit.crossings, visit.first, np.int64(visit.before)
        if first < 0:
            return len(corridor)
        for place in range(first, first + visit.crossings):
            corridor[np.uint32(place)], number = number, portals[np.uint32(number)].onward
    return first


@kernel(inline=True)
def search(
    graph: PortalGraph,
    landmarks: Landmarks,
    state: SearchState,
    source: int,
    start: Flat,
    target: int,
    goal: Flat,
    most_work: int,
    least_rank: int,
) -> tuple[bool, int, int]:
    """Whether it got to the target, where in `corridor` the way towards that begins, and the visits made."""
    (portals, firsts, exits, _), (costs, zones), (visits, marks, heap, corridor, numbered) = (
        graph,
        landmarks,
        state,
    )
    if source == target:
        return True, len(corridor), 0
    face, zone, base = target, zones[target], numbered[0] + 1
    while face >= 0 and marks[face].wanted != base:
        marks[face].wanted, face = base, np.int64(exits[face])
    _bound_goal(portals, firsts[target], firsts[target + 1], costs, zone, goal)
    face, came_from, last, count, size, funnel, cost = source, -1, 0, 1, 0, (start, start, start), 0.0
    direct = apart(start, goal) + _NEARLY_STRAIGHT
    note_visit(visits[0], funnel, cost, -1, -1)
    marks[source].entry, visits[0].entries = base, _MOST_ENTRIES
    while face != target and count <= most_work:
        best = _NONE  # mostly it is the next to be taken, and so is kept out of the heap
        for index in range(np.uint32(firsts[np.uint32(face)]), np.uint32(firsts[np.uint32(face + 1)])):
            portal = portals[index]
            is_useless = portal.is_dead_end & (marks[portal.target].wanted != base)
            if is_useless | (portal.target == came_from) | (portal.rank < least_rank):
                continue
            (beyond, further), before, final, crossings = crossed(funnel, portal), face, np.int64(index), 1
            while (portal.onward >= 0) & (marks[portal.target].wanted != base) & (crossings < _LONGEST_RUN):
                before, final, portal = (
                    np.int64(portal.target),
                    np.int64(portal.onward),
                    portals[np.uint32(portal.onward)],
                )
                beyond, more = crossed(beyond, portal)
                further, crossings = further + more, crossings + 1
            entry = marks[portal.target].entry - base
            if entry >= 0 and not _improves(visits[entry], portal, beyond, cost + further + _TO_REVISIT):
                continue
            visit = visits[np.uint32(count)]
            note_visit(visit, beyond, cost + further, final, before)
            visit.before, visit.first, visit.crossings = last, index, crossings
            prefetch(portals, firsts[portal.target])
            whole, rest = _estimate(beyond, portal, costs, zone, goal)
            whole += cost + further
            key = heap_key(whole + (rest * _EAGERNESS if whole > direct else 0.0), count)
            size, count = size if best == _NONE else push(heap, size, max(key, best)), count + 1
            best = min(key, best)
        if best != _NONE and size and heap[0] < best:
            size, best = push(heap, size, best), _NONE
        while True:
            if best == _NONE:
                if size == 0:
                    numbered[0] += count
                    return False, len(corridor), count
                size -= 1
                best = pop(heap, size)
            last, best = index_of(best), _NONE
            visit = visits[np.uint32(last)]
            portal, funnel, cost = portals[np.uint32(visit.portal)], funnel_of(visit), visit.cost
            mark = marks[portal.target]
            if mark.entry < base:
                visit.entries = 1
                break
            if _improves(visits[mark.entry - base], portal, funnel, cost + _TO_REENTER):
                visit.entries = visits[mark.entry - base].entries + 1
                break
        face, came_from, mark.entry = np.int64(portal.target), np.int64(visit.source), base + last
    numbered[0] += count
    first = _retrace(portals, visits, last, corridor)
    return face == target and first < len(corridor), first, count

"""A* over faces, guided by the straight line and by landmarks."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F32, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import prefetch
from mozu.nav.buffers import lazy_zeros, signed, unsigned
from mozu.nav.heap import heap_key, index_of, pop, push
from mozu.nav.landmarks import LANES, Landmarks, greatest_excess, lower_row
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
# On a face: the visit that last entered it, and the first of the last search whose goal was in it or in one
# of its dead ends. Visits are numbered on from search to search, so that no mark needs clearing.
_MARK = np.dtype([("entry", "<i8"), ("wanted", "<i8")], align=True)
Marks = NDArray[Any]
Visits = NDArray[Any]


class Request(NamedTuple):
    source: int  # a face
    start: Flat
    target: int
    goal: Flat
    most_work: int
    least_rank: int  # of a portal that it may take


class SearchState(NamedTuple):
    visits: Visits  # of this search, in order
    marks: Marks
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
    for index in range(unsigned(first), unsigned(end)):
        portal = portals[index]
        if portal.zone == zone:
            lower_row(costs, len(costs) - 1, portal.ends[0], np.float32(apart(flat(portal.left), goal)))
            if portal.gait == _WALK:
                lower_row(costs, len(costs) - 1, portal.ends[1], np.float32(apart(flat(portal.right), goal)))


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
def _retrace(portals: Portals, visits: Visits, last: int, corridor: I32) -> int:
    """Fills the end of the corridor, and gives the place where it begins."""
    first = len(corridor)
    while last > 0:
        visit = visits[unsigned(last)]
        first, number, last = first - visit.crossings, visit.first, signed(visit.before)
        if first < 0:
            return len(corridor)
        for place in range(first, first + visit.crossings):
            corridor[unsigned(place)], number = number, portals[unsigned(number)].onward
    return first


@kernel(inline=True)
def _run_on(
    portals: Portals, marks: Marks, base: int, face: int, first: int, funnel: Funnel, cost: float
) -> tuple[Funnel, float, int, int, int]:
    """Through a portal, and on while there is no choice.

    Gives the funnel and its cost, the last portal and the face that it leaves, and how many were crossed.
    """
    last, crossings, portal = first, 1, portals[unsigned(first)]
    funnel, further = crossed(funnel, portal)
    while (portal.onward >= 0) & (marks[portal.target].wanted != base) & (crossings < _LONGEST_RUN):
        face, last, crossings = signed(portal.target), signed(portal.onward), crossings + 1
        portal = portals[unsigned(last)]
        funnel, more = crossed(funnel, portal)
        further += more
    return funnel, cost + further, last, face, crossings


@kernel(inline=True)
def _enters(portals: Portals, visits: Visits, marks: Marks, base: int, number: int) -> bool:
    """Whether a visit is worth taking further. If so, the face beyond it is marked."""
    visit = visits[unsigned(number)]
    portal = portals[unsigned(visit.portal)]
    mark, visit.entries = marks[portal.target], 1
    if mark.entry >= base:
        earlier = visits[mark.entry - base]
        if not _improves(earlier, portal, funnel_of(visit), visit.cost + _TO_REENTER):
            return False
        visit.entries += earlier.entries
    mark.entry = base + number
    return True


@kernel(inline=True)
def _take_next(
    portals: Portals, visits: Visits, marks: Marks, base: int, heap: I64, size: int, best: int
) -> tuple[int, int]:
    """The cheapest visit that is worth taking, or -1; and the heap's size. `best` is a key not yet in it."""
    if best != _NONE and size and heap[0] < best:
        size, best = push(heap, size, best), _NONE
    while best != _NONE or size:
        if best == _NONE:
            size -= 1
            best = pop(heap, size)
        if _enters(portals, visits, marks, base, index_of(best)):
            return index_of(best), size
        best = _NONE
    return -1, 0


@kernel(inline=True)
def search(
    graph: PortalGraph, landmarks: Landmarks, state: SearchState, request: Request
) -> tuple[bool, int, int]:
    """Whether it got to the target, where in `corridor` the way towards that begins, and the visits made."""
    portals, firsts, exits, _ = graph
    visits, marks, heap, corridor, numbered = state
    source, start, target, goal, most_work, least_rank = request
    if source == target:
        return True, len(corridor), 0
    face, costs, zone, base = target, landmarks.costs, landmarks.zones[target], numbered[0] + 1
    while face >= 0 and marks[face].wanted != base:
        marks[face].wanted, face = base, signed(exits[face])
    _bound_goal(portals, firsts[target], firsts[target + 1], costs, zone, goal)
    note_visit(visits[0], (start, start, start), 0.0, -1, -1)
    marks[source].entry, visits[0].entries = base, _MOST_ENTRIES

    face, last, count, size, direct = source, 0, 1, 0, apart(start, goal) + _NEARLY_STRAIGHT
    while last >= 0 and face != target and count <= most_work:
        here = visits[unsigned(last)]
        funnel, so_far, came_from = funnel_of(here), here.cost, here.source
        best = _NONE  # mostly it is the next to be taken, and so is kept out of the heap
        for index in range(unsigned(firsts[unsigned(face)]), unsigned(firsts[unsigned(face + 1)])):
            portal = portals[index]
            is_useless = portal.is_dead_end & (marks[portal.target].wanted != base)
            if is_useless | (portal.target == came_from) | (portal.rank < least_rank):
                continue
            beyond, cost, final, left, run = _run_on(
                portals, marks, base, face, signed(index), funnel, so_far
            )
            portal, visit = portals[unsigned(final)], visits[unsigned(count)]
            entry = marks[portal.target].entry - base
            if entry >= 0 and not _improves(visits[entry], portal, beyond, cost + _TO_REVISIT):
                continue
            note_visit(visit, beyond, cost, final, left)
            visit.before, visit.first, visit.crossings = last, index, run
            prefetch(portals, firsts[portal.target])
            onward, rest = _estimate(beyond, portal, costs, zone, goal)
            key = heap_key(onward + cost + (rest * _EAGERNESS if onward + cost > direct else 0.0), count)
            size, count = size if best == _NONE else push(heap, size, max(key, best)), count + 1
            best = min(key, best)
        last, size = _take_next(portals, visits, marks, base, heap, size, best)
        face = signed(portals[unsigned(visits[unsigned(last)].portal)].target) if last >= 0 else -1
    numbered[0] += count
    first = _retrace(portals, visits, last, corridor)
    return face == target and first < len(corridor), first, count

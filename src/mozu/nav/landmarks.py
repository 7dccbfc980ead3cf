"""Landmarks (ALT): each corner's cost to and from a few far places, which bounds its cost to any goal.

They are measured with everything open. Shutting a way makes no path cheaper, so they never need redoing.
Each strongly connected zone has its own, in the same columns.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from mozu.core.arrays import F32, F64, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import pick
from mozu.nav.buffers import lazy_zeros, signed, unsigned
from mozu.nav.components import components
from mozu.nav.heap import heap_key, index_of, pop, push
from mozu.nav.mesh import LinkKind
from mozu.nav.portals import PortalGraph, Portals, sources_of
from mozu.nav.second_core import second_core
from mozu.nav.wavefront import VISIT, cost_through, crossed, flat, funnel_of, note_visit

LANES = 16  # two for each landmark
_WORD = ir.IntType(32)
_WALK = int(LinkKind.WALK)
_LEAST_ZONE = 24  # faces; a smaller one is searched as quickly without
_UNSEEN, _SETTLED = (1 << 63) - 1, -1  # in place of a portal's key
_AS_GOOD = 0.01  # metres


class Landmarks(NamedTuple):
    """A row's excess over the goal's, in any lane, is a cost that cannot be escaped."""

    costs: F32  # (corners + 1, LANES): to each landmark, and minus that from it. The last row is the goal's.
    zones: I32  # of each face


def _rows_at(context: Any, builder: Any, costs: Any, array: Any, *rows: Any) -> list[Any]:
    data = context.make_array(costs)(context, builder, array).data
    first = builder.bitcast(data, ir.VectorType(ir.FloatType(), LANES).as_pointer())
    return [builder.gep(first, [row]) for row in rows]


def _lower_row(_typing: Any, costs: Any, _row: Any, _other: Any, _more: Any) -> Any:
    """costs[row] = minimum(costs[row], costs[other] + more), in one vector."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row, other = _rows_at(context, builder, costs, *arguments[:3])
        more = builder.insert_element(row.type.pointee(None), arguments[3], _WORD(0))
        more = builder.shuffle_vector(more, more, ir.VectorType(_WORD, LANES)(None))
        bound = builder.fadd(builder.load(other, align=4), more)
        builder.store(pick(builder, "<", bound, builder.load(row, align=4)), row, align=4)
        return context.get_dummy_value()

    return types.none(costs, types.int64, types.int64, types.float32), emit


def _greatest_excess(_typing: Any, costs: Any, _row: Any, _other: Any) -> Any:
    """max(costs[row] - costs[other]), in one vector."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        most = builder.fsub(
            *(builder.load(row, align=4) for row in _rows_at(context, builder, costs, *arguments))
        )
        for bit in reversed(range(LANES.bit_length() - 1)):
            order = ir.VectorType(_WORD, LANES)([_WORD(lane ^ 1 << bit) for lane in range(LANES)])
            most = pick(builder, ">", most, builder.shuffle_vector(most, most, order))
        return builder.fpext(builder.extract_element(most, _WORD(0)), ir.DoubleType())

    return types.float64(costs, types.int64, types.int64), emit


lower_row: Any = intrinsic(_lower_row)
greatest_excess: Any = intrinsic(_greatest_excess)


def place_landmarks(graph: PortalGraph) -> Landmarks:
    """Each is as far as can be from those before it. Portals whose ends it measures get a zone."""
    sources, targets = sources_of(graph), graph.portals["target"].astype(np.int32)
    zones = components(len(graph.exits), sources, targets)
    is_large = np.bincount(zones) >= _LEAST_ZONE
    rows = np.flatnonzero((zones[sources] == zones[targets]) & is_large[zones[sources]])
    ahead, sources = graph.portals.take(rows), sources[rows]
    outward = _Way(ahead, np.searchsorted(sources, np.arange(len(zones) + 1)), len(graph.corners) + 1)
    inward = _Way(*_reversed(ahead, sources, len(zones)), len(graph.corners) + 1)
    # The ends of a portal with a toll have one cost before it and another after.
    is_measured = (ahead["gait"] != _WALK) | (ahead["toll"] == 0.0)
    graph.portals["zone"][rows] = np.where(is_measured, zones[sources], -1)

    by_zone = np.argsort(zones[sources], kind="stable")
    starts = np.flatnonzero(np.diff(zones[sources][by_zone], prepend=-1))
    corners, remoteness = ahead["ends"][by_zone, 0], ahead["left"][by_zone].sum(axis=1)
    costs, nearest = lazy_zeros(np.float32, len(graph.corners) + 1, LANES), np.full(len(rows), np.inf)
    # The next landmark waits only for the costs from this one, so another core measures those to it.
    with second_core(len(rows)) as beside:
        towards = {}
        for lane in range(0, LANES if len(rows) else 0, 2):
            chosen = by_zone[_greatest_of_each(remoteness, starts)]
            seeds, places = sources[chosen], ahead["left"][chosen]
            towards[lane + 1] = beside.submit(inward.costs, seeds, places)
            found = outward.costs(seeds, places).astype(np.float32)
            costs[:, lane] = -found
            remoteness = nearest = np.minimum(nearest, found[corners])
        for lane, measured in towards.items():
            costs[:, lane] = measured.result()
    return Landmarks(costs, zones)


class _Way:
    """Portals that lead in one direction, and room for one search over them at a time."""

    def __init__(self, portals: Portals, firsts: I64, corners: int) -> None:
        self._portals, self._firsts, self._corners = portals, firsts, corners
        self._visits, self._heap = np.zeros(len(portals), VISIT), np.empty(4 * len(portals), np.int64)

    def costs(self, seeds: I32, places: F64) -> F64:
        """Of each corner, from a place in each seed face."""
        found, entered = np.full(self._corners, np.inf), np.zeros(len(self._firsts) - 1, np.bool_)
        keys = np.full(len(self._portals), _UNSEEN)
        _spread(self._portals, self._firsts, seeds, places, self._visits, keys, self._heap, entered, found)
        return found


def _reversed(portals: Portals, sources: I32, faces: int) -> tuple[Portals, I64]:
    """The same portals leading the other way, by source; and where each face's begin."""
    order = np.argsort(portals["target"], kind="stable")
    ahead, back = portals.take(order), portals.take(order)
    back["left"], back["right"], back["ends"] = ahead["right"], ahead["left"], ahead["ends"][:, ::-1]
    back["target"] = sources[order]
    return back, np.searchsorted(ahead["target"], np.arange(faces + 1))


def _greatest_of_each(values: F64, starts: I64) -> I64:
    """Where the greatest is in each run of the values."""
    greatest = np.maximum.reduceat(values, starts).repeat(np.diff(starts, append=len(values)))
    rows = np.flatnonzero(values == greatest)
    return rows[np.searchsorted(rows, starts)]


@kernel
def _spread(
    portals: Portals,
    firsts: I64,
    seeds: I32,
    places: F64,
    visits: NDArray[Any],
    keys: I64,
    heap: I64,
    entered: NDArray[np.bool_],
    costs: F64,
) -> None:
    """Dijkstra's search from a place in each seed face. Only a better way to a corner enters a face again."""
    size = sown = 0
    while size or sown < len(seeds):
        if size:
            size -= 1
            key = pop(heap, size)
            if keys[index_of(key)] != key:
                continue
            visit, keys[index_of(key)] = visits[index_of(key)], _SETTLED
            face, came_from = signed(portals[visit.portal].target), signed(visit.source)
            funnel, cost = funnel_of(visit), visit.cost
        else:
            place = places[sown, 0], places[sown, 1]
            face, came_from, funnel, cost, sown = (
                signed(seeds[sown]),
                -1,
                (place, place, place),
                0.0,
                sown + 1,
            )
        entered[face] = True
        for index in range(firsts[face], firsts[face + 1]):
            portal, visit = portals[unsigned(index)], visits[unsigned(index)]
            left, right = portal.ends[0], portal.ends[1]
            to_left = cost + cost_through(funnel, flat(portal.left))
            to_right = (
                cost + cost_through(funnel, flat(portal.right))
                if portal.gait == _WALK
                else to_left + portal.toll
            )
            is_better = (to_left < costs[left] - _AS_GOOD) | (to_right < costs[right] - _AS_GOOD)
            costs[left], costs[right] = min(costs[left], to_left), min(costs[right], to_right)
            if portal.target == came_from or (
                entered[portal.target] and not (is_better and portal.gait == _WALK)
            ):
                continue
            beyond, further = crossed(funnel, portal)
            key = heap_key(
                (to_left + to_right) / 2 + portal.toll if portal.gait == _WALK else to_right, index
            )
            if key < keys[index] and size < len(heap):
                note_visit(visit, beyond, cost + further, index, face)
                keys[index], size = key, push(heap, size, key)

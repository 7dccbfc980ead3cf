"""Hub labels: precomputed tables from which a path's corridor is looked up with no search.

Each station's label has, for each hub above it, the cost there and back and the next gate on the way.
A path counts only if it passes no higher hub. The best path between two places has one highest station,
so it is found by comparing their two labels, and then following the next hops.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import prefetch
from mozu.geometry.vectors import length, sub
from mozu.nav.mesh import Links, NavMesh
from mozu.nav.nearest_polygon import nearest_polygon
from mozu.nav.nested_dissection import (
    GATE,
    IN,
    NEVER,
    OUT,
    PER_METRE,
    Dissection,
    Gates,
    dissect,
    stations_on,
)

SLACK = 8  # entries that an array must have beyond its last row
_GREATEST = (1 << 31) - 1
_WORD = ir.IntType(32)

MOST_ENTRIES = 4_000_000  # of about eight bytes each
_BEND = 2  # more than rounding can save, so that a best path never touches a station without crossing there
_MOST_POLYGONS = 12_000
_MOST_STATIONS = 1 << 15  # so that a gate's number fits a next hop

U16 = NDArray[np.uint16]

_CACHE_LINE = 16  # costs


def _splat(builder: Any, value: Any, kind: Any = _WORD) -> Any:
    lanes = ir.VectorType(kind, SLACK)
    first = builder.insert_element(ir.Constant(lanes, None), builder.trunc(value, kind), _WORD(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_WORD, SLACK), None))


def _lanes_at(context: Any, builder: Any, kind: Any, array: Any, first: Any, done: Any) -> Any:
    place = builder.gep(context.make_array(kind)(context, builder, array).data, [builder.add(first, done)])
    return builder.bitcast(place, ir.VectorType(context.get_data_type(kind.dtype), SLACK).as_pointer())


def _is_within(builder: Any, count: Any, done: Any) -> Any:
    lanes = ir.Constant(ir.VectorType(_WORD, SLACK), list(range(SLACK)))
    return builder.icmp_signed("<", lanes, _splat(builder, builder.sub(count, done)))


def _lower(_typing: Any, costs: Any, _row: Any, others: Any, _other: Any, _count: Any, _more: Any) -> Any:
    """costs[row:][:count] = minimum(costs[row:][:count], others[other:][:count] + more). Both are int32."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        own, row, theirs, other, count, more = arguments
        with cgutils.for_range_slice(builder, count.type(0), count, count.type(SLACK)) as (done, _):
            place = _lanes_at(context, builder, costs, own, row, done)
            old = builder.load(place, align=4)
            new = builder.load(_lanes_at(context, builder, others, theirs, other, done), align=4)
            new = builder.add(new, _splat(builder, more))
            # Choosing the old value here would become a masked store, which is slow.
            new = builder.select(
                _is_within(builder, count, done), new, _splat(builder, count.type(_GREATEST))
            )
            builder.store(builder.select(builder.icmp_signed("<", new, old), new, old), place, align=4)
        return context.get_dummy_value()

    return types.none(costs, types.int64, others, *[types.int64] * 3), emit


def _mark(
    _typing: Any, next_hops: Any, costs: Any, _row: Any, _other: Any, _count: Any, _more: Any, _next_hop: Any
) -> Any:
    """next_hops[:count] = next_hop, wherever costs[row:] == costs[other:] + more. Hops are uint16."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        marks, table, row, other, count, more, next_hop = arguments
        with cgutils.for_range_slice(builder, count.type(0), count, count.type(SLACK)) as (done, _):
            own, theirs = (
                builder.load(_lanes_at(context, builder, costs, table, first, done), align=4)
                for first in (row, other)
            )
            is_equal = builder.icmp_signed("==", own, builder.add(theirs, _splat(builder, more)))
            is_marked = builder.and_(is_equal, _is_within(builder, count, done))
            place = _lanes_at(context, builder, next_hops, marks, row.type(0), done)
            old, new = builder.load(place, align=2), _splat(builder, next_hop, ir.IntType(16))
            builder.store(builder.select(is_marked, new, old), place, align=2)
        return context.get_dummy_value()

    return types.none(next_hops, costs, *[types.int64] * 5), emit


lower: Any = intrinsic(_lower)
mark: Any = intrinsic(_mark)


class HubLabels(NamedTuple):
    gates: Gates  # by polygon
    first_gates: I32  # (polygons + 1,)
    places: I32  # (polygons,): in the dissection's order, or -1 for one that has no hub labels
    shared: I32  # as in the dissection
    costs: I32  # (2, entries): OUT to each hub, and IN from it
    stations: U16  # (gates,), in the dissection's order
    next_hops: U16  # (2, ranks, stations): the gate after this station on the way to that hub, or before it
    sums: I32  # (2, hubs): scratch


def no_hub_labels(mesh: NavMesh) -> HubLabels:
    nowhere, nothing = np.full(len(mesh.polygons), -1, np.int32), np.zeros((2, 0), np.int32)
    stations, next_hops = np.zeros(0, np.uint16), np.zeros((2, 0, 0), np.uint16)
    return HubLabels(np.zeros(0, GATE), nowhere, nowhere, nowhere, nothing, stations, next_hops, nothing)


def build_hub_labels(mesh: NavMesh, start: Vec) -> HubLabels:
    """Wherever one can get to from the start; or nowhere, if the tables would be too large."""
    places, region = np.full(len(mesh.polygons), -1, np.int32), np.empty(_MOST_POLYGONS + 1, np.int32)
    region = region[: _spread(mesh, start, places, region)]
    if not 0 < len(region) <= _MOST_POLYGONS:
        return no_hub_labels(mesh)
    is_used = mesh.links["is_open"] & (places[mesh.links["source"]] >= 0)
    gates = stations_on(mesh.links, np.flatnonzero(is_used))
    if len(gates) > _MOST_STATIONS:
        return no_hub_labels(mesh)
    hubs = dissect(mesh.polygons["low"][region] + mesh.polygons["high"][region], places[gates["polygon"]])
    width = hubs.ranks.max(initial=0) + 1 + SLACK
    if width * len(gates) > MOST_ENTRIES:
        return no_hub_labels(mesh)
    places[region] = hubs.places[0]
    return _labelled(gates, places, hubs, width)


def _labelled(gates: Gates, places: I32, hubs: Dissection, width: int) -> HubLabels:
    """gates: (stations, 2)."""
    stations, sizes = np.argsort(hubs.order, kind="stable"), hubs.ranks[hubs.order] + 1
    rows = (np.cumsum(sizes) - sizes).astype(np.int32)[stations]
    gates["rank"], gates["row"] = hubs.ranks[:, None], rows[:, None]
    polygons = gates["polygon"].ravel()
    by_polygon = np.argsort(polygons, kind="stable")
    labels = HubLabels(
        gates.ravel().take(by_polygon),
        np.append(0, np.bincount(polygons, minlength=len(places)).cumsum()).astype(np.int32),
        places,
        hubs.shared,
        np.full((2, sizes.sum() + SLACK), NEVER, np.int32),
        stations[by_polygon // 2].astype(np.uint16),
        np.zeros((2, len(gates), width), np.uint16),
        np.zeros((2, width), np.int32),
    )
    labels.costs[:, rows + hubs.ranks] = 0
    _fill_labels(labels, hubs, rows)
    # They are written station by station, but followed to one hub.
    return labels._replace(next_hops=np.ascontiguousarray(labels.next_hops.transpose(0, 2, 1)))


@kernel
def _spread(mesh: NavMesh, start: Vec, places: I32, region: I32) -> int:
    """Lists the polygons that open links lead to, as far as there is room, and notes each one's place."""
    source, count, done = nearest_polygon(mesh, start)[0], 1, 0
    if source < 0:
        return 0
    region[0], places[source] = source, 0
    while done < count:
        for link in mesh.links[mesh.first_links[region[done]] : mesh.first_links[region[done] + 1]]:
            if link["is_open"] and places[link["target"]] < 0 and count < len(region):
                region[count], places[link["target"]], count = link["target"], count, count + 1
        done += 1
    return count


@kernel(inline=True)
def _place_of(gate: Any) -> Vec:
    return np.float64(gate["point"][0]), np.float64(gate["point"][1]), np.float64(gate["point"][2])


@kernel(inline=True)
def cost_to(gate: Any, way: int, point: Vec) -> int:
    """Between a gate and a point in its polygon, going OUT or IN by it."""
    return gate["tolls"][way] + int(length(sub(_place_of(gate), point)) * PER_METRE) + _BEND


@kernel(internal=True)
def _cross_polygons(labels: HubLabels, way: int, notes_hops: bool) -> None:
    """For each two gates of a polygon: notes the cost between them, or later the hubs that lie that way."""
    gates, costs = labels.gates, labels.costs[way]
    for number in range(len(gates)):
        gate, next_hops = gates[number], labels.next_hops[way, labels.stations[number]]
        for next_hop in range(labels.first_gates[gate["polygon"]], labels.first_gates[gate["polygon"] + 1]):
            other = gates[next_hop]
            cost = gate["tolls"][1 - way] + cost_to(other, way, _place_of(gate))
            if notes_hops and cost < NEVER:
                hubs = min(gate["rank"], other["rank"] + 1)
                mark(next_hops, costs, gate["row"], other["row"], hubs, cost, next_hop)
            elif other["rank"] < gate["rank"]:
                costs[gate["row"] + other["rank"]] = min(costs[gate["row"] + other["rank"]], cost)


@kernel(internal=True)
def _pass_up(costs: I32, hubs: Dissection, rows: I32) -> None:
    """Each station, from the lowest, tells the hubs that it reaches of the paths between them through it."""
    outward, inward = costs[OUT], costs[IN]
    for index in range(len(hubs.order) - 1, -1, -1):
        row, hub = rows[hubs.order[index]], hubs.parents[hubs.order[index]]
        for rank in range(hubs.ranks[hubs.order[index]] - 1, 0, -1):
            if inward[row + rank] < NEVER:
                lower(outward, rows[hub], outward, row, rank, inward[row + rank])
            if outward[row + rank] < NEVER:
                lower(inward, rows[hub], inward, row, rank, outward[row + rank])
            hub = hubs.parents[hub]


@kernel(internal=True)
def _pass_down(costs: I32, hubs: Dissection, rows: I32, line: I32) -> None:
    """Each station, from the highest, learns from the hubs that it reaches of those above them."""
    for station in hubs.order:
        row = line[hubs.ranks[station]] = rows[station]
        for rank in range(1, hubs.ranks[station]):
            if costs[row + rank] < NEVER:
                lower(costs, row, costs, line[rank], rank, costs[row + rank])


@kernel
def _fill_labels(labels: HubLabels, hubs: Dissection, rows: I32) -> None:
    for way in range(2):
        _cross_polygons(labels, way, False)
    _pass_up(labels.costs, hubs, rows)
    for way in range(2):
        _pass_down(labels.costs[way], hubs, rows, labels.sums[way])
        _cross_polygons(labels, way, True)


@kernel(inline=True)
def _prefetch_costs(labels: HubLabels, way: int, polygon: int) -> None:
    """Most of a query is spent waiting for memory, so it asks for all that it can at once."""
    for gate in labels.gates[labels.first_gates[polygon] : labels.first_gates[polygon + 1]]:
        prefetch(labels.costs[way], gate["row"])
        prefetch(labels.costs[way], gate["row"] + _CACHE_LINE)


@kernel(inline=True)
def _least(numbers: I32) -> int:
    """By index, so that it is done eight at a time."""
    least = numbers[0]
    for index in range(len(numbers)):
        least = min(least, numbers[index])
    return least


@kernel(inline=True)
def _sum_up(labels: HubLabels, way: int, polygon: int, point: Vec, hubs: int) -> None:
    """The cost between a point and each of the highest hubs."""
    sums, costs = labels.sums[way], labels.costs[way]
    for rank in range(hubs):
        sums[rank] = NEVER
    for gate in labels.gates[labels.first_gates[polygon] : labels.first_gates[polygon + 1]]:
        lower(sums, 0, costs, gate["row"], min(gate["rank"] + 1, hubs), cost_to(gate, way, point))


@kernel(inline=True)
def _first_gate(labels: HubLabels, way: int, polygon: int, point: Vec, hub: int) -> int:
    """The one that gave that hub its sum."""
    number, costs, least = labels.first_gates[polygon], labels.costs[way], labels.sums[way, hub]
    while True:
        gate = labels.gates[number]
        if gate["rank"] >= hub and cost_to(gate, way, point) + costs[gate["row"] + hub] == least:
            return number
        number += 1


@kernel(inline=True)
def _to_hub(
    links: Links, labels: HubLabels, way: int, number: int, hub: int, corridor: I32, count: int
) -> int:
    """Adds the links from a gate to the hub, and counts them. The hub's own is put next, but not counted."""
    next_hops = labels.next_hops[way, hub]
    while True:
        corridor[count] = labels.gates[number]["links"][way]
        prefetch(links, corridor[count])
        if labels.gates[number]["rank"] == hub:
            return count
        number, count = next_hops[labels.stations[number]], count + 1


@kernel(internal=True)
def look_up_corridor(
    links: Links, labels: HubLabels, source: int, start: Vec, target: int, goal: Vec, corridor: I32
) -> int:
    """Counts the links of the corridor. -1 if the labels know of none, or theirs is shut just now."""
    one, other = labels.places[source], labels.places[target]
    if source == target or min(one, other) < 0:
        return 0 if source == target else -1
    _prefetch_costs(labels, OUT, source)
    _prefetch_costs(labels, IN, target)
    hubs = _least(labels.shared[min(one, other) : max(one, other)])
    _sum_up(labels, OUT, source, start, hubs)
    _sum_up(labels, IN, target, goal, hubs)
    hub, least = -1, NEVER
    for rank in range(hubs):
        cost = labels.sums[OUT, rank] + labels.sums[IN, rank]
        hub, least = rank if cost < least else hub, min(cost, least)
    if hub < 0:
        return -1

    first, last = _first_gate(labels, OUT, source, start, hub), _first_gate(labels, IN, target, goal, hub)
    middle = _to_hub(links, labels, OUT, first, hub, corridor, 0) + 1
    count = _to_hub(links, labels, IN, last, hub, corridor, middle)
    for place in range((count - middle) // 2):
        corridor[middle + place], corridor[count - 1 - place] = (
            corridor[count - 1 - place],
            corridor[middle + place],
        )
    is_open = True
    for place in range(count):
        is_open &= links[corridor[place]]["is_open"]
    return count if is_open else -1

"""At each station, for each hub above it: what the way there and back costs, and which gate is next on it.

A way counts only if it passes no higher hub. The best way between two places has one highest station, so it
is found by comparing their two rows, and then following the signs.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import length, sub
from mozu.nav.mesh import NavMesh
from mozu.nav.nearest_polygon import nearest_polygon
from mozu.nav.nested_dissection import Dissection, dissect
from mozu.nav.rows import SLACK, lower, mark
from mozu.nav.stations import GATE, IN, NEVER, OUT, PER_METRE, Gates, stations_on

MOST_ENTRIES = 4_000_000  # of about eight bytes each
_BEND = 2  # more than rounding can save, so that a best way never touches a station without crossing there
_MOST_POLYGONS = 12_000
_MOST_STATIONS = 1 << 15  # so that a gate's number fits a sign

U16 = NDArray[np.uint16]


class HubLabels(NamedTuple):
    gates: Gates  # by polygon
    first_gates: I32  # (polygons + 1,)
    places: I32  # (polygons,): in the dissection's order, or -1 for one that has no signposts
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
    """Each station, from the lowest, tells the hubs that it reaches of the ways between them through it."""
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

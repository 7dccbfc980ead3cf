"""A way read off the signposts, with no search."""

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import prefetch
from mozu.nav.hub_labels import HubLabels, cost_to
from mozu.nav.mesh import Links
from mozu.nav.rows import lower
from mozu.nav.stations import IN, NEVER, OUT

_CACHE_LINE = 16  # costs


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
    """Counts the links of the way. -1 if the signposts know of none, or theirs is shut just now."""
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

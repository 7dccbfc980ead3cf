"""A way read off the signposts, with no search."""

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import prefetch
from mozu.nav.hub_labels import Signposts, cost_to
from mozu.nav.mesh import Links
from mozu.nav.rows import lower
from mozu.nav.stations import IN, NEVER, OUT

_CACHE_LINE = 16  # costs


@kernel(inline=True)
def _send_for_costs(posts: Signposts, way: int, polygon: int) -> None:
    """Most of a query is spent waiting for memory, so it asks for all that it can at once."""
    for gate in posts.gates[posts.first_gates[polygon] : posts.first_gates[polygon + 1]]:
        prefetch(posts.costs[way], gate["row"])
        prefetch(posts.costs[way], gate["row"] + _CACHE_LINE)


@kernel(inline=True)
def _least(numbers: I32) -> int:
    """By index, so that it is done eight at a time."""
    least = numbers[0]
    for index in range(len(numbers)):
        least = min(least, numbers[index])
    return least


@kernel(inline=True)
def _sum_up(posts: Signposts, way: int, polygon: int, point: Vec, hubs: int) -> None:
    """The cost between a point and each of the highest hubs."""
    sums, costs = posts.sums[way], posts.costs[way]
    for rank in range(hubs):
        sums[rank] = NEVER
    for gate in posts.gates[posts.first_gates[polygon] : posts.first_gates[polygon + 1]]:
        lower(sums, 0, costs, gate["row"], min(gate["rank"] + 1, hubs), cost_to(gate, way, point))


@kernel(inline=True)
def _first_gate(posts: Signposts, way: int, polygon: int, point: Vec, hub: int) -> int:
    """The one that gave that hub its sum."""
    number, costs, least = posts.first_gates[polygon], posts.costs[way], posts.sums[way, hub]
    while True:
        gate = posts.gates[number]
        if gate["rank"] >= hub and cost_to(gate, way, point) + costs[gate["row"] + hub] == least:
            return number
        number += 1


@kernel(inline=True)
def _to_hub(links: Links, posts: Signposts, way: int, number: int, hub: int, trail: I32, count: int) -> int:
    """Adds the links from a gate to the hub, and counts them. The hub's own is put next, but not counted."""
    signs = posts.signs[way, hub]
    while True:
        trail[count] = posts.gates[number]["links"][way]
        prefetch(links, trail[count])
        if posts.gates[number]["rank"] == hub:
            return count
        number, count = signs[posts.stations[number]], count + 1


@kernel(internal=True)
def follow_signs(
    links: Links, posts: Signposts, source: int, start: Vec, target: int, goal: Vec, trail: I32
) -> int:
    """Counts the links of the way. -1 if the signposts know of none, or theirs is shut just now."""
    one, other = posts.places[source], posts.places[target]
    if source == target or min(one, other) < 0:
        return 0 if source == target else -1
    _send_for_costs(posts, OUT, source)
    _send_for_costs(posts, IN, target)
    hubs = _least(posts.shared[min(one, other) : max(one, other)])
    _sum_up(posts, OUT, source, start, hubs)
    _sum_up(posts, IN, target, goal, hubs)
    hub, least = -1, NEVER
    for rank in range(hubs):
        cost = posts.sums[OUT, rank] + posts.sums[IN, rank]
        hub, least = rank if cost < least else hub, min(cost, least)
    if hub < 0:
        return -1

    first, last = _first_gate(posts, OUT, source, start, hub), _first_gate(posts, IN, target, goal, hub)
    middle = _to_hub(links, posts, OUT, first, hub, trail, 0) + 1
    count = _to_hub(links, posts, IN, last, hub, trail, middle)
    for place in range((count - middle) // 2):
        trail[middle + place], trail[count - 1 - place] = trail[count - 1 - place], trail[middle + place]
    is_open = True
    for place in range(count):
        is_open &= links[trail[place]]["is_open"]
    return count if is_open else -1

"""Tarjan's strongly connected components."""

import numpy as np

from mozu.core.arrays import I32
from mozu.core.jit.kernel import kernel


def components(count: int, sources: I32, targets: I32) -> I32:
    """Numbers each node's strongly connected component. The edges are in order of their sources."""
    firsts = np.append(0, np.bincount(sources, minlength=count).cumsum()).astype(np.int32)
    found = np.full(count, -1, np.int32)
    _tarjan(firsts, targets, found, np.zeros((5, count), np.int32))
    return found


@kernel
def _tarjan(firsts: I32, targets: I32, components: I32, scratch: I32) -> None:
    order, lowest, tried, trail, waiting = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    visited = found = held = 0
    for root in range(len(components)):
        trail[0], depth = root, 0 if order[root] else 1
        while depth:
            node = trail[depth - 1]
            if not order[node]:
                visited += 1
                order[node], lowest[node], waiting[held], held = visited, visited, node, held + 1
            if firsts[node] + tried[node] < firsts[node + 1]:
                other = targets[firsts[node] + tried[node]]
                if not order[other]:  # the edge is looked at again on the way back
                    trail[depth], depth = other, depth + 1
                    continue
                if components[other] < 0:
                    lowest[node] = min(lowest[node], lowest[other])
                tried[node] += 1
                continue
            depth -= 1
            if lowest[node] == order[node]:
                while components[node] < 0:
                    held -= 1
                    components[waiting[held]] = found
                found += 1

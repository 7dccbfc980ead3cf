"""Dijkstra's search over a graph in compressed rows."""

import heapq
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64
from mozu.core.jit.kernel import kernel


class Graph(NamedTuple):
    firsts: I64  # (nodes + 1,): where each node's edges begin
    targets: I64
    lengths: F64


def graph_of(count: int, sources: I64, targets: I64, lengths: F64) -> Graph:
    order = np.argsort(sources, kind="stable")
    return Graph(np.searchsorted(sources[order], np.arange(count + 1)), targets[order], lengths[order])


def shortest_paths(graph: Graph, starts: I64 | list[int], longest: float = np.inf) -> tuple[F64, I64]:
    """Each node's cost from the nearest start, infinite beyond `longest`; and the node before it, or -1."""
    count = len(graph.firsts) - 1
    costs, before = np.full(count, np.inf), np.full(count, -1, np.int64)
    _search(*graph, np.array(starts, np.int64), float(longest), costs, before)
    return costs, before


@kernel
def _search(
    firsts: I64, targets: I64, lengths: F64, starts: I64, longest: float, costs: F64, before: I64
) -> None:
    waiting = [(0.0, start) for start in starts]
    heapq.heapify(waiting)
    for start in starts:
        costs[start] = 0.0
    while waiting:
        cost, node = heapq.heappop(waiting)
        if cost > costs[node]:
            continue
        for edge in range(firsts[node], firsts[node + 1]):
            other, further = targets[edge], cost + lengths[edge]
            if further < costs[other] and further <= longest:
                costs[other], before[other] = further, node
                heapq.heappush(waiting, (further, other))

"""Which links cannot be come back from: those that leave a strongly connected component of the navmesh.

What no switch bears on is contracted once, so that only a small graph is left to go over when a door moves.
"""

import numpy as np

from mozu.core.arrays import I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import NavMesh


class Regions:
    """From any polygon of a region one can get to any other, and so back again."""

    def __init__(self, mesh: NavMesh, switched_links: I64) -> None:
        self._links, is_fixed = mesh.links, mesh.links["is_open"].copy()
        is_fixed[switched_links] = False
        sources, targets = mesh.links["source"].copy(), mesh.links["target"].copy()
        self._groups = components(len(mesh.polygons), sources[is_fixed], targets[is_fixed])
        sources, targets = self._groups[sources], self._groups[targets]
        between = np.flatnonzero(sources != targets)
        self._between = between[np.argsort(sources[between], kind="stable")]
        self._sources, self._targets = sources[self._between], targets[self._between]
        self._of_groups = np.arange(self._groups.max(initial=-1) + 1, dtype=np.int32)
        mesh.links["is_final"] = False

    @property
    def of_polygons(self) -> I32:
        return self._of_groups[self._groups]

    def mark_final_links(self) -> None:
        """As the links are open just now."""
        is_open = self._links["is_open"][self._between]
        regions = components(len(self._of_groups), self._sources[is_open], self._targets[is_open])
        self._links["is_final"][self._between] = regions[self._sources] != regions[self._targets]
        self._of_groups = regions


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

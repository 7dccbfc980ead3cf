"""What can be reached from where, as the level is switched just now.

One can get anywhere within a patch, so only the small graph of patches is gone over when a door moves.
A region is a strongly connected component of that: from any place in it one can get to any other, and back.
"""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import I32, I64, U8
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import unsigned
from mozu.nav.components import components
from mozu.nav.mesh import Links

# A link's rank is one of these; or, if there is no way back from it, the number of the region beyond.
# Such links lead only to lower numbers, so one that ranks below the goal's region is of no use.
FREE, SHUT = (1 << 31) - 1, -1


class PatchGraph(NamedTuple):
    firsts: I32  # (patches + 1,)
    targets: I32
    ranks: I32
    regions: I32  # of each patch
    reached: I32  # the patches that were last found to be in reach
    is_reached: U8  # all zeros, between two questions


class Regions:
    def __init__(self, links: Links, outer: I64, patches: I32) -> None:
        """outer: the links that may lead from one patch to another. patches: of each rectangle."""
        self._links, self._outer, count = links, outer, int(patches.max(initial=-1)) + 1
        self._ends = sources, targets = patches[links["source"][outer]], patches[links["target"][outer]]
        alike = (sources.astype(np.int64) * count + targets) << 16 | links["blocker"][outer]
        self._edges = edges = np.unique(alike, return_index=True)[1]
        self.graph = PatchGraph(
            np.searchsorted(sources[edges], np.arange(count + 1)).astype(np.int32),
            targets[edges],
            np.zeros(len(edges), np.int32),
            np.zeros(count, np.int32),
            np.zeros(count, np.int32),
            np.zeros(count, np.uint8),
        )
        links["is_final"] = False

    def update(self) -> I32:
        """Marks the final links, as the links are open just now. Gives the ranks of the outer links."""
        (sources, targets), regions = self._ends, self.graph.regions
        is_open = self._links["is_open"][self._outer]
        edges = self._edges[is_open[self._edges]]
        regions[:] = components(len(regions), sources[edges], targets[edges])
        self._links["is_final"][self._outer] = is_final = regions[sources] != regions[targets]
        ranks = np.where(is_open, np.where(is_final, regions[targets], FREE), SHUT)
        self.graph.ranks[:] = ranks[self._edges]
        return ranks


@kernel(internal=True)
def patches_short_of(graph: PatchGraph, source: int, target: int, one_way: bool) -> int:
    """0 if the target can be reached. Otherwise it counts those that can, and lists them in `reached`."""
    firsts, targets, ranks, regions, reached, is_reached = graph
    reached[0], is_reached[source], count, done, is_joined = source, True, 1, 0, False
    while done < count:
        patch, done = reached[done], done + 1
        is_joined = regions[patch] == regions[target]
        if is_joined:
            break
        for edge in range(unsigned(firsts[patch]), unsigned(firsts[patch + 1])):
            other = unsigned(targets[edge])
            if (ranks[edge] >= (0 if one_way else FREE)) & (is_reached[other] == 0):
                reached[count], is_reached[other], count = other, True, count + 1
    for index in range(count):
        is_reached[reached[index]] = False
    return 0 if is_joined else count

"""Past searches, each in a place that follows from its two polygons, until another takes it."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.astar import Outcome, Query, Scratch, begin_search, search_on
from mozu.nav.mesh import Mesh

_PLACES = 1024
_LONGEST = 256  # links; a longer way is searched for every time


class Memory(NamedTuple):
    keys: F64  # (places + 1, 7); a row of NaN is free. The last is of the search that the scratch holds.
    outcomes: I64  # (places, 4)
    trails: I32


def empty_memory() -> Memory:
    return Memory(
        np.full((_PLACES + 1, 7), np.nan),
        np.empty((_PLACES, 4), np.int64),
        np.empty((_PLACES, _LONGEST), np.int32),
    )


@kernel(internal=True)
def recall(mesh: Mesh, scratch: Scratch, memory: Memory, query: Query) -> Outcome:
    """The outcome and the trail that a fresh search would give, even as to the work."""
    (x, y, _), (to_x, to_y, _) = query.start, query.goal
    key = float(query.source), x, y, float(query.target), to_x, to_y, float(query.most_work)
    place, is_known = (query.source * 619 + query.target) % _PLACES, True
    for column in range(len(key)):
        is_known &= memory.keys[place, column] == key[column]
    noted, trail = memory.outcomes[place], memory.trails[place]
    if is_known:
        for link in range(noted[1]):
            scratch.trail[link] = trail[link]
        return Outcome(noted[0], noted[1], noted[2], noted[3])
    latest = memory.keys[_PLACES]
    is_begun = latest[-1] <= key[-1]
    for column in range(len(key)):
        is_begun &= latest[column] == key[column] or column == len(key) - 1
        latest[column] = key[column]
    if not is_begun:
        begin_search(mesh, scratch, query)
    outcome = search_on(mesh, scratch, query)
    if outcome.links <= _LONGEST:
        noted[0], noted[1], noted[2], noted[3] = outcome
        for column in range(len(key)):
            memory.keys[place, column] = key[column]
        for link in range(outcome.links):
            trail[link] = scratch.trail[link]
    return outcome

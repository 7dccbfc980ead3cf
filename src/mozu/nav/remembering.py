"""Past searches, each in a place that follows from its two polygons, until another takes it."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64
from mozu.core.jit.kernel import kernel
from mozu.nav.astar import SearchRequest, SearchResult, SearchState, begin_search, continue_search
from mozu.nav.mesh import NavMesh

_CACHE_SLOTS = 1024
_LONGEST_CACHED = 256  # links; a longer way is searched for every time


class PathCache(NamedTuple):
    keys: F64  # (places + 1, 7); a row of NaN is free. The last is of the search that the scratch holds.
    outcomes: I64  # (places, 4)
    corridors: I32


def empty_path_cache() -> PathCache:
    return PathCache(
        np.full((_CACHE_SLOTS + 1, 7), np.nan),
        np.empty((_CACHE_SLOTS, 4), np.int64),
        np.empty((_CACHE_SLOTS, _LONGEST_CACHED), np.int32),
    )


@kernel(internal=True)
def cached_search(
    mesh: NavMesh, scratch: SearchState, cache: PathCache, query: SearchRequest
) -> SearchResult:
    """The outcome and the trail that a fresh search would give, even as to the work."""
    (x, y, _), (to_x, to_y, _) = query.start, query.goal
    key = float(query.source), x, y, float(query.target), to_x, to_y, float(query.most_work)
    place, is_known = (query.source * 619 + query.target) % _CACHE_SLOTS, True
    for column in range(len(key)):
        is_known &= cache.keys[place, column] == key[column]
    noted, corridor = cache.outcomes[place], cache.corridors[place]
    if is_known:
        for link in range(noted[1]):
            scratch.corridor[link] = corridor[link]
        return SearchResult(noted[0], noted[1], noted[2], noted[3])
    latest = cache.keys[_CACHE_SLOTS]
    is_begun = latest[-1] <= key[-1]
    for column in range(len(key)):
        is_begun &= latest[column] == key[column] or column == len(key) - 1
        latest[column] = key[column]
    if not is_begun:
        begin_search(mesh, scratch, query)
    outcome = continue_search(mesh, scratch, query)
    if outcome.links <= _LONGEST_CACHED:
        noted[0], noted[1], noted[2], noted[3] = outcome
        for column in range(len(key)):
            cache.keys[place, column] = key[column]
        for link in range(outcome.links):
            corridor[link] = scratch.corridor[link]
    return outcome

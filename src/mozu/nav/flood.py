"""Dijkstra's search outward from a place, from link to link: how far it is on foot to each rectangle."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.geometry.vectors import ZERO, along, fetch, length, store, sub
from mozu.nav.buffers import lazy_zeros
from mozu.nav.heap import heap_key, index_of, pop, push
from mozu.nav.mesh import NO_MESH, LinkKind, NavMesh
from mozu.nav.nearest_polygon import nearest_polygon

_WALK = int(LinkKind.WALK)
_AS_GOOD = 0.01  # metres

VISIT = np.dtype(
    [
        ("point", "<f8", (3,)),  # where the link was left
        ("cost", "<f8"),
        ("flood", "<i8"),  # the last to come here; all else is stale unless it is this one
        ("is_settled", "?"),
    ],
    align=True,
)


class _Buffers(NamedTuple):
    mesh: NavMesh
    visits: NDArray[Any]  # one for each link, and a last one for the start
    entries: I64  # (polygons, 2): the last flood to enter each, and the visit by which it first did
    entered: I32  # the polygons that the last flood entered, in order
    heap: I64
    floods: I64  # (1,): the number of the latest


def _buffers(mesh: NavMesh) -> _Buffers:
    links, polygons = len(mesh.links) + 1, len(mesh.polygons)
    return _Buffers(
        mesh,
        lazy_zeros(VISIT, links),
        lazy_zeros(np.int64, polygons, 2),
        lazy_zeros(np.int32, polygons),
        lazy_zeros(np.int64, 4 * links),
        np.zeros(1, np.int64),
    )


_PINNED = PinnedArgs(_buffers(NO_MESH))
_buffers_at = _PINNED.at


class Flood:
    def __init__(self, mesh: NavMesh) -> None:
        self._buffers = _buffers(mesh)
        self._spread = _PINNED.bound(_spread, self._buffers, ZERO, 0.0, True)

    def spread(self, start: Vec, longest: float, one_way: bool) -> tuple[I32, NDArray[Any], int]:
        """The polygons within so many metres, the visit by which it entered each, and the links weighed."""
        count, work = self._spread(tuple(start), longest, one_way)
        entered = self._buffers.entered[:count]
        return entered, self._buffers.visits.take(self._buffers.entries[entered, 1]), work


@kernel(inline=True)
def _crossed(link: Any, here: Vec) -> tuple[Vec, float]:
    """Where one leaves a link, and how far that is. A portal is crossed at its nearest point."""
    a, b = fetch(link.a), fetch(link.b)
    if link.gait != _WALK:
        return b, length(sub(a, here)) + length(sub(b, a))
    x, y = b[0] - a[0], b[1] - a[1]
    share = ((here[0] - a[0]) * x + (here[1] - a[1]) * y) / (x * x + y * y + 1e-12)
    there = along(a, sub(b, a), min(max(share, 0.0), 1.0))
    return there, length(sub(there, here))


@kernel(inline=True)
def _note(visit: Any, point: Vec, cost: float, flood: int) -> None:
    store(visit.point, point)
    visit.cost, visit.flood, visit.is_settled = cost, flood, False


@kernel(inline=True)
def _is_no_better(visit: Any, first: Any) -> bool:
    """Whether the first way into a polygon would have got to this later visit's point as soon."""
    return first.cost + length(sub(fetch(first.point), fetch(visit.point))) < visit.cost + _AS_GOOD


@kernel(keep_gil=True)
def _spread(address: int, start: Vec, longest: float, one_way: bool) -> tuple[int, int]:
    mesh, visits, entries, entered, heap, floods = _buffers_at(address)
    links, (source, first) = mesh.links, nearest_polygon(mesh, start)
    if source < 0:
        return 0, 1
    floods[0] = this = floods[0] + 1
    _note(visits[len(links)], first, 0.0, this)
    size, count, work = push(heap, 0, heap_key(0.0, len(links))), 0, 0
    while size > 0:
        size -= 1
        index = index_of(pop(heap, size))
        visit = visits[index]
        if visit.is_settled:
            continue
        visit.is_settled = True
        came_from, polygon = (
            (links[index].source, links[index].target) if index < len(links) else (-1, source)
        )
        if entries[polygon, 0] != this:
            entries[polygon, 0], entries[polygon, 1], entered[count], count = this, index, polygon, count + 1
        elif _is_no_better(visit, visits[entries[polygon, 1]]):
            continue
        work += 1 + mesh.first_links[polygon + 1] - mesh.first_links[polygon]
        for onward in range(mesh.first_links[polygon], mesh.first_links[polygon + 1]):
            link, other = links[onward], visits[onward]
            is_barred = not link.is_open or link.target == came_from or link.is_final > one_way
            if is_barred or (other.flood == this and other.is_settled):
                continue
            there, further = _crossed(link, fetch(visit.point))
            cost = visit.cost + (further + link.toll)
            if cost <= longest and (other.flood != this or cost < other.cost) and size < len(heap):
                _note(other, there, cost, this)
                size = push(heap, size, heap_key(cost, onward))
    return count, work

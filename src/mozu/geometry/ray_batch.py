"""Many rays traversing a BVH side by side, each taking one step in its turn.

One ray alone waits on every node before it knows the next, and the processor guesses its turns wrongly.
In a batch no step waits on the one before, and none has a branch.
"""

from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, U8, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, LEAF_SIZE
from mozu.geometry.simd import LANES, STACK_SIZE, prefetch, stack_by_keys, write_keys
from mozu.geometry.traversal import into_part, is_nearer, slots_of, swept_box, turned_in
from mozu.geometry.triangles import nearest_in_leaf
from mozu.geometry.vectors import put, row

BATCH_SIZE = 64  # rays
_ROOM = STACK_SIZE + 3 * LANES  # not a power of two, or all the stacks would crowd one set of the cache
_BOTTOM = -1  # of each stack: neither a node nor a leaf
_NODES, _LEAVES, _SHORTENED = range(3)


class RayBatch(NamedTuple):
    """A row for each ray. Fill the rows by `set_ray`, call `trace_batch`, and read the first three arrays."""

    reaches: F64  # cut short by whatever is met
    slots: I32  # or -1
    parts: I32
    starts: F64
    directions: F64
    origins: F64  # the last two again, in the space of the part that is being walked
    headings: F64
    probes: F32  # this and the next are as `write_keys` wants them
    sides: U8
    tops: Any  # where in `stacks` each ray's next node or leaf is
    stacks: I32  # (2, BATCH_SIZE * _ROOM): see `simd`
    queues: Any  # (3, BATCH_SIZE + 1): the rays at a node, at a leaf, and cut short by a leaf
    distances: F64  # of the nearest triangle in the leaf just tried
    offers: I32  # and its slot


@kernel(inline=True)
def new_ray_batch() -> RayBatch:
    points, numbers = np.empty((4, BATCH_SIZE, 3), np.float64), np.empty((3, BATCH_SIZE), np.int32)
    return RayBatch(
        np.empty(BATCH_SIZE, np.float64),
        numbers[0],
        numbers[1],
        points[0],
        points[1],
        points[2],
        points[3],
        np.empty((BATCH_SIZE, 9), np.float32),
        np.empty((BATCH_SIZE, 6), np.uint8),
        np.empty(BATCH_SIZE, np.uint64),
        np.empty((2, BATCH_SIZE * _ROOM), np.int32),
        np.empty((3, BATCH_SIZE + 1), np.uint64),
        np.empty(BATCH_SIZE, np.float64),
        numbers[2],
    )


@kernel(inline=True)
def set_ray(batch: RayBatch, ray: int, start: Vec, direction: Vec, reach: float) -> None:
    """Along a unit direction. A reach below zero meets nothing."""
    put(batch.starts, ray, start)
    put(batch.directions, ray, direction)
    batch.reaches[ray], batch.slots[ray], batch.parts[ray] = reach, -1, 0


@kernel(internal=True)
def trace_batch(bvh: BVH, batch: RayBatch, count: int, mask: int) -> None:
    """Finds what each of the first `count` rays meets, exactly as `first_hit` would."""
    space = -1  # the part in whose space the rays are; most lie where they were built, and share one
    for part in range(len(bvh.roots)):
        if bvh.roots[part] < 0:
            continue
        if space < 0 or not _is_placed_alike(bvh, part, space):
            space = part
            _take_into(bvh, part, batch, count)
        for ray in range(np.uint64(count)):
            batch.queues[_NODES, ray], bottom = ray, ray * np.uint64(_ROOM)
            batch.tops[ray] = top = bottom + np.uint64(1)
            batch.stacks[0, bottom], batch.stacks[0, top] = _BOTTOM, bvh.roots[part]
        at_nodes, at_leaves = count, 0
        while at_nodes:
            at_nodes, at_leaves = _pass_nodes(bvh, batch, at_nodes, at_leaves)
            while at_leaves > at_nodes:
                at_nodes, at_leaves = _pass_leaves(bvh, part, batch, at_nodes, at_leaves, mask)


@kernel(inline=True)
def _is_placed_alike(bvh: BVH, part: int, other: int) -> bool:
    is_alike = True
    for column in range(5):
        is_alike &= bvh.placements[part, column] == bvh.placements[other, column]
    return is_alike


@kernel(inline=True)
def _take_into(bvh: BVH, part: int, batch: RayBatch, count: int) -> None:
    for ray in range(np.uint64(count)):
        origin = into_part(bvh, part, row(batch.starts, ray))
        heading = turned_in(bvh, part, row(batch.directions, ray))
        put(batch.origins, ray, origin)
        put(batch.headings, ray, heading)
        moving = swept_box(origin, origin, 0.0, heading, batch.reaches[ray])
        for axis in range(3):
            pace, back = moving[6 + axis], 3 * (moving[6 + axis] < 0)
            least, greatest = -moving[axis] * pace, -moving[axis + 3] * pace
            batch.probes[ray, axis], batch.probes[ray, axis + 3] = (
                min(least, greatest),
                max(least, greatest),
            )
            batch.probes[ray, axis + 6] = pace
            batch.sides[ray, axis], batch.sides[ray, axis + 3] = (
                (axis + back) * LANES,
                (axis + 3 - back) * LANES,
            )


@kernel(inline=True)
def _queue(bvh: BVH, batch: RayBatch, ray: Any, at_nodes: int, at_leaves: int) -> tuple[int, int]:
    """Writes the ray at the end of both queues, and lengthens the one that it belongs in, if either."""
    waiting = int(batch.stacks[0, batch.tops[ray]])
    batch.queues[_NODES, np.uint64(at_nodes)] = batch.queues[_LEAVES, np.uint64(at_leaves)] = ray
    node = max(waiting, 0)
    prefetch(bvh.children, node * LANES)
    for side in range(0, 6, 2):
        prefetch(bvh.boxes, (node * 6 + side) * LANES)
    return at_nodes + (waiting > _BOTTOM), at_leaves + (waiting < _BOTTOM)


@kernel(inline=True)
def _pass_nodes(bvh: BVH, batch: RayBatch, count: int, at_leaves: int) -> tuple[int, int]:
    """In short loops, because the processor overlaps those better than one that is long."""
    stacks, tops, at_nodes, old_leaves = batch.stacks, batch.tops, 0, at_leaves
    for place in range(np.uint64(count)):
        ray = batch.queues[_NODES, place]
        write_keys(
            bvh.boxes,
            stacks[0, tops[ray]],
            batch.probes,
            batch.sides,
            ray,
            batch.reaches[ray],
            stacks,
            tops[ray],
        )
    for place in range(np.uint64(count)):
        ray = batch.queues[_NODES, place]
        tops[ray] += np.uint64(stack_by_keys(bvh.children, stacks[0, tops[ray]], stacks, tops[ray]) - 1)
    for place in range(np.uint64(count)):
        at_nodes, at_leaves = _queue(bvh, batch, batch.queues[_NODES, place], at_nodes, at_leaves)
    for place in range(np.uint64(old_leaves), np.uint64(at_leaves)):
        first, _ = slots_of(stacks[0, tops[batch.queues[_LEAVES, place]]])
        for number in range(0, LEAF_SIZE * 9, 8):  # eight to a line of the cache
            prefetch(bvh.corners, first * 9 + number)
        prefetch(bvh.kinds, first)
    return at_nodes, at_leaves


@kernel(inline=True)
def _pass_leaves(
    bvh: BVH, part: int, batch: RayBatch, at_nodes: int, count: int, mask: int
) -> tuple[int, int]:
    stacks, tops, at_leaves, shortened = batch.stacks, batch.tops, 0, np.uint64(0)
    for place in range(np.uint64(count)):
        ray = batch.queues[_LEAVES, place]
        first, end = slots_of(stacks[0, tops[ray]])
        origin, heading = row(batch.origins, ray), row(batch.headings, ray)
        batch.distances[ray], batch.offers[ray] = nearest_in_leaf(
            bvh.corners, bvh.kinds, first, end, origin, heading, mask
        )
        tops[ray] -= np.uint64(1)
    for place in range(np.uint64(count)):
        batch.queues[_SHORTENED, shortened] = ray = batch.queues[_LEAVES, place]
        shortened += np.uint64(
            is_nearer(batch.distances[ray], batch.offers[ray], batch.reaches[ray], batch.slots[ray])
        )
    for place in range(shortened):
        ray = batch.queues[_SHORTENED, place]
        batch.reaches[ray], batch.slots[ray], batch.parts[ray] = (
            batch.distances[ray],
            batch.offers[ray],
            part,
        )
        tops[ray] = _cull(stacks, ray * np.uint64(_ROOM), tops[ray], batch.reaches[ray])
    for place in range(np.uint64(count)):
        at_nodes, at_leaves = _queue(bvh, batch, batch.queues[_LEAVES, place], at_nodes, at_leaves)
    return at_nodes, at_leaves


@kernel(inline=True)
def _cull(stacks: I32, bottom: Any, top: Any, reach: float) -> Any:
    """Takes all that is out of reach from a stack, and gives its new top."""
    limit, kept, one = np.float32(reach).view(np.int32) | LANES - 1, bottom, np.uint64(1)
    for entry in range(bottom + one, top + one):
        stacks[0, kept + one], stacks[1, kept + one] = stacks[0, entry], stacks[1, entry]
        kept += np.uint64(stacks[1, entry] <= limit)
    return kept

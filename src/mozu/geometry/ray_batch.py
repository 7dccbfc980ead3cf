"""Many rays walking a tree side by side, each taking one step in its turn.

One ray alone waits on every node before it knows the next, and the processor guesses its turns wrongly.
In a volley no step waits on the one before, and none has a branch.
"""

from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, U8, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import LEAF_SIZE, Tree
from mozu.geometry.fours import nearest_in_leaf
from mozu.geometry.ranking import stack_by_keys, write_keys
from mozu.geometry.simd import LANES, STACK_SIZE, prefetch
from mozu.geometry.traversal import into_part, is_nearer, probe, slots_of, turned_in
from mozu.geometry.vectors import put, row

VOLLEY = 64  # rays
_ROOM = STACK_SIZE + 3 * LANES  # not a power of two, or all the stacks would crowd one set of the cache
_BOTTOM = -1  # of each stack: neither a node nor a leaf
_NODES, _LEAVES, _SHORTENED = range(3)


class Volley(NamedTuple):
    """Each array has a row for each ray. Fill the rows by `aim`, `fire`, and read the first three."""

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
    stacks: I32  # (2, VOLLEY * _ROOM): see `ranking`
    queues: Any  # (3, VOLLEY + 1): the rays at a node, those at a leaf, and those that a leaf has cut short
    distances: F64  # of the nearest triangle in the leaf just tried
    offers: I32  # and its slot


@kernel(inline=True)
def new_volley() -> Volley:
    points, numbers = np.empty((4, VOLLEY, 3), np.float64), np.empty((3, VOLLEY), np.int32)
    return Volley(
        np.empty(VOLLEY, np.float64),
        numbers[0],
        numbers[1],
        points[0],
        points[1],
        points[2],
        points[3],
        np.empty((VOLLEY, 9), np.float32),
        np.empty((VOLLEY, 6), np.uint8),
        np.empty(VOLLEY, np.uint64),
        np.empty((2, VOLLEY * _ROOM), np.int32),
        np.empty((3, VOLLEY + 1), np.uint64),
        np.empty(VOLLEY, np.float64),
        numbers[2],
    )


@kernel(inline=True)
def aim(volley: Volley, ray: int, start: Vec, direction: Vec, reach: float) -> None:
    """Along a unit direction. A reach below zero meets nothing."""
    put(volley.starts, ray, start)
    put(volley.directions, ray, direction)
    volley.reaches[ray], volley.slots[ray], volley.parts[ray] = reach, -1, 0


@kernel(internal=True)
def fire(tree: Tree, volley: Volley, count: int, mask: int) -> None:
    """Finds what each of the first `count` rays meets, exactly as `first_hit` would."""
    space = -1  # the part in whose space the rays are; most lie where they were built, and share one
    for part in range(len(tree.roots)):
        if tree.roots[part] < 0:
            continue
        if space < 0 or not _is_placed_alike(tree, part, space):
            space = part
            _take_into(tree, part, volley, count)
        for ray in range(np.uint64(count)):
            volley.queues[_NODES, ray], bottom = ray, ray * np.uint64(_ROOM)
            volley.tops[ray] = top = bottom + np.uint64(1)
            volley.stacks[0, bottom], volley.stacks[0, top] = _BOTTOM, tree.roots[part]
        at_nodes, at_leaves = count, 0
        while at_nodes:
            at_nodes, at_leaves = _pass_nodes(tree, volley, at_nodes, at_leaves)
            while at_leaves > at_nodes:
                at_nodes, at_leaves = _pass_leaves(tree, part, volley, at_nodes, at_leaves, mask)


@kernel(inline=True)
def _is_placed_alike(tree: Tree, part: int, other: int) -> bool:
    is_alike = True
    for column in range(5):
        is_alike &= tree.placements[part, column] == tree.placements[other, column]
    return is_alike


@kernel(inline=True)
def _take_into(tree: Tree, part: int, volley: Volley, count: int) -> None:
    for ray in range(np.uint64(count)):
        origin = into_part(tree, part, row(volley.starts, ray))
        heading = turned_in(tree, part, row(volley.directions, ray))
        put(volley.origins, ray, origin)
        put(volley.headings, ray, heading)
        moving = probe(origin, origin, 0.0, heading, volley.reaches[ray])
        for axis in range(3):
            pace, back = moving[6 + axis], 3 * (moving[6 + axis] < 0)
            least, greatest = -moving[axis] * pace, -moving[axis + 3] * pace
            volley.probes[ray, axis], volley.probes[ray, axis + 3] = (
                min(least, greatest),
                max(least, greatest),
            )
            volley.probes[ray, axis + 6] = pace
            volley.sides[ray, axis], volley.sides[ray, axis + 3] = (
                (axis + back) * LANES,
                (axis + 3 - back) * LANES,
            )


@kernel(inline=True)
def _queue(tree: Tree, volley: Volley, ray: Any, at_nodes: int, at_leaves: int) -> tuple[int, int]:
    """Writes the ray at the end of both queues, and lengthens the one that it belongs in, if either."""
    waiting = int(volley.stacks[0, volley.tops[ray]])
    volley.queues[_NODES, np.uint64(at_nodes)] = volley.queues[_LEAVES, np.uint64(at_leaves)] = ray
    node = max(waiting, 0)
    prefetch(tree.children, node * LANES)
    for side in range(0, 6, 2):
        prefetch(tree.boxes, (node * 6 + side) * LANES)
    return at_nodes + (waiting > _BOTTOM), at_leaves + (waiting < _BOTTOM)


@kernel(inline=True)
def _pass_nodes(tree: Tree, volley: Volley, count: int, at_leaves: int) -> tuple[int, int]:
    """In short loops, because the processor overlaps those better than one that is long."""
    stacks, tops, at_nodes, old_leaves = volley.stacks, volley.tops, 0, at_leaves
    for place in range(np.uint64(count)):
        ray = volley.queues[_NODES, place]
        write_keys(
            tree.boxes,
            stacks[0, tops[ray]],
            volley.probes,
            volley.sides,
            ray,
            volley.reaches[ray],
            stacks,
            tops[ray],
        )
    for place in range(np.uint64(count)):
        ray = volley.queues[_NODES, place]
        tops[ray] += np.uint64(stack_by_keys(tree.children, stacks[0, tops[ray]], stacks, tops[ray]) - 1)
    for place in range(np.uint64(count)):
        at_nodes, at_leaves = _queue(tree, volley, volley.queues[_NODES, place], at_nodes, at_leaves)
    for place in range(np.uint64(old_leaves), np.uint64(at_leaves)):
        first, _ = slots_of(stacks[0, tops[volley.queues[_LEAVES, place]]])
        for number in range(0, LEAF_SIZE * 9, 8):  # eight to a line of the cache
            prefetch(tree.corners, first * 9 + number)
        prefetch(tree.kinds, first)
    return at_nodes, at_leaves


@kernel(inline=True)
def _pass_leaves(
    tree: Tree, part: int, volley: Volley, at_nodes: int, count: int, mask: int
) -> tuple[int, int]:
    stacks, tops, at_leaves, shortened = volley.stacks, volley.tops, 0, np.uint64(0)
    for place in range(np.uint64(count)):
        ray = volley.queues[_LEAVES, place]
        first, end = slots_of(stacks[0, tops[ray]])
        origin, heading = row(volley.origins, ray), row(volley.headings, ray)
        volley.distances[ray], volley.offers[ray] = nearest_in_leaf(
            tree.corners, tree.kinds, first, end, origin, heading, mask
        )
        tops[ray] -= np.uint64(1)
    for place in range(np.uint64(count)):
        volley.queues[_SHORTENED, shortened] = ray = volley.queues[_LEAVES, place]
        shortened += np.uint64(
            is_nearer(volley.distances[ray], volley.offers[ray], volley.reaches[ray], volley.slots[ray])
        )
    for place in range(shortened):
        ray = volley.queues[_SHORTENED, place]
        volley.reaches[ray], volley.slots[ray], volley.parts[ray] = (
            volley.distances[ray],
            volley.offers[ray],
            part,
        )
        tops[ray] = _cull(stacks, ray * np.uint64(_ROOM), tops[ray], volley.reaches[ray])
    for place in range(np.uint64(count)):
        at_nodes, at_leaves = _queue(tree, volley, volley.queues[_LEAVES, place], at_nodes, at_leaves)
    return at_nodes, at_leaves


@kernel(inline=True)
def _cull(stacks: I32, bottom: Any, top: Any, reach: float) -> Any:
    """Takes all that is out of reach from a stack, and gives its new top."""
    limit, kept, one = np.float32(reach).view(np.int32) | LANES - 1, bottom, np.uint64(1)
    for entry in range(bottom + one, top + one):
        stacks[0, kept + one], stacks[1, kept + one] = stacks[0, entry], stacks[1, entry]
        kept += np.uint64(stacks[1, entry] <= limit)
    return kept

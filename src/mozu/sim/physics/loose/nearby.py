"""Which bodies and triangles are near a body. What is remembered from tick to tick changes no answer."""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.convex import SPHERE, extents
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, corner, next_leaf, swept_box
from mozu.geometry.vectors import UP, add, fetch, length, put, row, sub
from mozu.level.collision import CollisionMask
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.rows import RANK, RANKED, Work, shape_of

SOLID = int(CollisionMask.CREATURES | CollisionMask.BULLETS)
SLACK = 0.008  # metres within which a contact is made, which covers one tick of gravity
_LEEWAY, _FORESIGHT = 0.1, 0.1  # metres, and seconds of its flight, for which triangles are gathered at once


@kernel(inline=True)
def whirl_of(body: Any) -> float:
    """The furthest that its spin takes any point of it in a tick."""
    return (
        0.0 if body["shape"] == SPHERE else length(fetch(body["spin"])) * length(fetch(body["half"])) * TICK
    )


@kernel(internal=True)
def note_bounds(body: Any, number: int, bounds: F64) -> None:
    half, room = extents(shape_of(body)), -math.inf if body["is_gone"] else whirl_of(body) + SLACK / 2
    for axis in range(3):
        motion = body["velocity"][axis] * TICK
        bounds[number, axis] = body["position"][axis] - half[axis] + min(motion, 0.0) - room
        bounds[number, axis + 3] = body["position"][axis] + half[axis] + max(motion, 0.0) + room


@kernel(inline=True)
def _insert(values: I32, count: int, value: Any) -> int:
    at = count
    while at and values[at - 1] > value:
        values[at] = values[at - 1]
        at -= 1
    values[at] = value
    return count + 1


@kernel(internal=True)
def rank_bounds(work: Work) -> float:
    """Puts the bodies in order from west to east, and gives the greatest width."""
    ranked, bounds, widest = work.marks[RANKED], work.bounds, 0.0
    for rank in range(len(ranked)):  # they are nearly in order from a tick ago
        number = ranked[rank]
        while rank and bounds[ranked[rank - 1], 0] > bounds[number, 0]:
            ranked[rank] = ranked[rank - 1]
            work.marks[RANK, ranked[rank]] = rank
            rank -= 1
        ranked[rank], work.marks[RANK, number] = number, rank
        widest = max(widest, bounds[number, 3] - bounds[number, 0])
    return widest


@kernel(internal=True)
def find_neighbours(work: Work, number: int, widest: float) -> int:
    """Lists in order, and counts, those whose bounds meet its own."""
    ranked, bounds, rank, count = work.marks[RANKED], work.bounds, work.marks[RANK, number], 0
    (west, south, low), east = row(bounds, number), bounds[number, 3]
    north, high = bounds[number, 4], bounds[number, 5]
    while rank and bounds[ranked[rank - 1], 0] >= west - widest - SLACK:
        rank -= 1
    for at in range(np.uint64(rank), np.uint64(len(ranked))):
        other = np.uint32(ranked[at])
        if bounds[other, 0] > east:
            break
        is_level = (bounds[other, 2] <= high) & (bounds[other, 5] >= low) & (bounds[other, 3] >= west)
        if is_level & (bounds[other, 1] <= north) & (bounds[other, 4] >= south) & (other != number):
            count = min(_insert(work.neighbours, count, other), len(work.neighbours) - 1)
    return count


@kernel(inline=True)
def _meets(bvh: BVH, slot: int, low: Vec, high: Vec) -> bool:
    a, b, c, meets = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2), True
    for axis in range(3):
        meets &= min(a[axis], min(b[axis], c[axis])) <= high[axis]
        meets &= max(a[axis], max(b[axis], c[axis])) >= low[axis]
    return meets


@kernel(internal=True)
def slots_within(bvh: BVH, part: int, low: Vec, high: Vec, slots: I32) -> int:
    """Lists in order the solid triangles whose bounds meet a box in the part's space, until it is full."""
    waiting, distances, count, box = int_stack(), float_stack(), 0, swept_box(low, high, 0.0, UP, 0.0)
    top = begin_traversal(bvh, part, waiting, distances)
    while True:
        first, end, top = next_leaf(bvh, box, 0.0, waiting, distances, top)
        if first == end:
            return count
        for slot in range(first, end):
            if bvh.kinds[slot] & SOLID and _meets(bvh, slot, low, high):
                count = _insert(slots, count, slot)
                if count == len(slots):
                    return count


@kernel(internal=True)
def fixed_slots_within(bvh: BVH, body: Any, number: int, low: Vec, high: Vec, work: Work) -> int:
    """`slots_within` the fixed world, into `work.slots`, from those gathered round the body a while ago."""
    known, is_within = work.gathered[number], True
    for axis in range(3):
        is_within &= known["box"][0, axis] <= low[axis] and high[axis] <= known["box"][1, axis]
    if not is_within:
        x, y, z = fetch(body["velocity"])
        room = _LEEWAY + abs(x) * _FORESIGHT, _LEEWAY + abs(y) * _FORESIGHT, _LEEWAY + abs(z) * _FORESIGHT
        put(known["box"], 0, sub(low, room))
        put(known["box"], 1, add(high, room))
        known["count"] = slots_within(bvh, 0, row(known["box"], 0), row(known["box"], 1), known["slots"])
    if known["count"] == len(known["slots"]):
        return slots_within(bvh, 0, low, high, work.slots)
    count = 0
    for index in range(known["count"]):
        work.slots[count] = known["slots"][index]
        count += _meets(bvh, known["slots"][index], low, high)
    return count

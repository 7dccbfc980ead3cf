"""Finite rays against a tree."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import EVERYTHING, TREES, Tree, tree_at
from mozu.geometry.fours import nearest_in_leaf
from mozu.geometry.ray_batch import VOLLEY, aim, fire, new_volley
from mozu.geometry.simd import float_stack, int_stack, prefetch
from mozu.geometry.traversal import (
    begin,
    corner,
    into_part,
    is_nearer,
    may_meet,
    next_leaf,
    probe,
    turned_in,
    turned_out,
)
from mozu.geometry.vectors import UP, ZERO, cross, length, put, row, scale, sub, unit

Caster = Callable[[Vec, Vec, int], tuple[float, int, float, float, float]]


class RayHits(NamedTuple):
    distances: F64  # (rays,): in metres; the ray's whole length where it met nothing
    triangles: I32  # (rays,): -1 where it met nothing
    normals: F64  # (rays, 3): of the triangle's front, whichever side was met


def cast_rays(tree: Tree, starts: F64, ends: F64, mask: int = EVERYTHING) -> RayHits:
    """The first triangle on each segment. starts, ends: (rays, 3)."""
    count = len(starts)
    hits = RayHits(np.empty(count), np.empty(count, np.int32), np.empty((count, 3)))
    _cast(tree, np.ascontiguousarray(starts, np.float64), np.ascontiguousarray(ends, np.float64), mask, *hits)
    return hits


def caster(tree: Tree) -> Caster:
    """For one segment at a time: from a start, an end and a mask, one row of RayHits."""
    return TREES.bound(_cast_one, tree, ZERO, ZERO, 0)


@kernel(internal=True)
def first_hit(tree: Tree, start: Vec, direction: Vec, reach: float, mask: int) -> tuple[float, int, Vec]:
    """The distance along a unit direction, the slot (or -1) and the front's normal."""
    waiting, distances = int_stack(), float_stack()
    found, found_part, in_world = -1, 0, probe(start, start, 0.0, direction, reach)
    for part in range(len(tree.roots)):
        if not may_meet(tree, part, in_world, reach, distances):
            continue
        origin, heading = into_part(tree, part, start), turned_in(tree, part, direction)
        is_home = origin == start and heading == direction
        moving = in_world if is_home else probe(origin, origin, 0.0, heading, reach)
        top = begin(tree, part, waiting, distances)
        while True:
            first, end, top = next_leaf(tree, moving, reach, waiting, distances, top)
            if first == end:
                break
            distance, slot = nearest_in_leaf(tree.corners, tree.kinds, first, end, origin, heading, mask)
            if is_nearer(distance, slot, reach, found):
                reach, found, found_part = distance, slot, part
                prefetch(tree.triangles, slot)
    return reach, found, _front_of(tree, found_part, found)


@kernel(inline=True)
def _front_of(tree: Tree, part: int, slot: int) -> Vec:
    if slot < 0:
        return UP
    a = corner(tree, slot, 0)
    return turned_out(tree, part, unit(cross(sub(corner(tree, slot, 1), a), sub(corner(tree, slot, 2), a))))


@kernel(inline=True)
def _course(start: Vec, end: Vec) -> tuple[float, Vec, float]:
    """A segment's length and direction, and how far to look: nowhere, unless it is a sensible one."""
    way = sub(end, start)
    size = length(way)
    return size, scale(way, 1.0 / size), size if 0.0 < size < 1e15 else -1.0


@kernel(keep_gil=True)
def _cast_one(address: int, start: Vec, end: Vec, mask: int) -> tuple[float, int, float, float, float]:
    tree, (size, direction, reach) = tree_at(address), _course(start, end)
    distance, slot, (x, y, z) = first_hit(tree, start, direction, reach, mask)
    return distance if slot >= 0 else size, tree.triangles[slot] if slot >= 0 else -1, x, y, z


@kernel
def _cast(
    tree: Tree, starts: F64, ends: F64, mask: int, distances: F64, triangles: I32, normals: F64
) -> None:
    volley = new_volley()
    for first in range(0, len(starts), VOLLEY):
        count = min(VOLLEY, len(starts) - first)
        for ray in range(count):
            start = row(starts, first + ray)
            distances[first + ray], direction, reach = _course(start, row(ends, first + ray))
            aim(volley, ray, start, direction, reach)
        fire(tree, volley, count, mask)
        for ray in range(count):
            slot = volley.slots[ray]
            triangles[first + ray] = tree.triangles[slot] if slot >= 0 else -1
            distances[first + ray] = volley.reaches[ray] if slot >= 0 else distances[first + ray]
            put(normals, first + ray, _front_of(tree, volley.parts[ray], slot))

"""Finite rays against a tree."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import brief, inner, kernel, routine
from mozu.geometry.fours import crossed_triangles
from mozu.geometry.lanes import float_stack, int_stack, lowest_bit
from mozu.geometry.tree import EVERYTHING, TREES, Tree, tree_at
from mozu.geometry.triangles import ray_meets
from mozu.geometry.vectors import UP, ZERO, cross, length, put, row, scale, sub, unit
from mozu.geometry.walk import begin, corner, into_part, may_meet, next_leaf, probe, turned_in, turned_out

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


@routine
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
            crossed = crossed_triangles(tree.corners, first, end, origin, heading)
            while crossed:
                slot, crossed = first + lowest_bit(crossed), crossed & crossed - 1
                if tree.kinds[slot] & mask:
                    a, b, c = corner(tree, slot, 0), corner(tree, slot, 1), corner(tree, slot, 2)
                    distance = ray_meets(origin, heading, a, b, c)
                    if distance <= reach:
                        reach, found, found_part = distance, slot, part
    if found < 0:
        return reach, found, UP
    a = corner(tree, found, 0)
    normal = unit(cross(sub(corner(tree, found, 1), a), sub(corner(tree, found, 2), a)))
    return reach, found, turned_out(tree, found_part, normal)


@inner
def _on_segment(tree: Tree, start: Vec, end: Vec, mask: int) -> tuple[float, int, Vec]:
    way = sub(end, start)
    reach, slot, normal = length(way), -1, UP
    if 0.0 < reach < 1e15:
        reach, slot, normal = first_hit(tree, start, scale(way, 1.0 / reach), reach, mask)
    return reach, tree.triangles[slot] if slot >= 0 else -1, normal


@brief
def _cast_one(address: int, start: Vec, end: Vec, mask: int) -> tuple[float, int, float, float, float]:
    distance, triangle, (x, y, z) = _on_segment(tree_at(address), start, end, mask)
    return distance, triangle, x, y, z


@kernel
def _cast(
    tree: Tree, starts: F64, ends: F64, mask: int, distances: F64, triangles: I32, normals: F64
) -> None:
    for ray in range(len(starts)):
        distances[ray], triangles[ray], normal = _on_segment(tree, row(starts, ray), row(ends, ray), mask)
        put(normals, ray, normal)

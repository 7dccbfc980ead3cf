"""Finite rays against a BVH: the first triangle that each hits, or every one that it passes through."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EVERYTHING, PINNED_BVHS, bvh_at
from mozu.geometry.ray_batch import BATCH_SIZE, new_ray_batch, set_ray, trace_batch
from mozu.geometry.simd import float_stack, int_stack, prefetch
from mozu.geometry.traversal import (
    begin_traversal,
    corner,
    into_part,
    is_nearer,
    may_meet,
    next_leaf,
    swept_box,
    turned_in,
    turned_out,
)
from mozu.geometry.triangles import nearest_in_leaf, ray_triangle
from mozu.geometry.vectors import UP, ZERO, cross, dot, length, put, row, scale, sub, unit

Caster = Callable[[Vec, Vec, int], tuple[float, int, float, float, float]]

_FIRST_GUESS = 32  # crossings; there is a second pass if a ray has more


class RayHits(NamedTuple):
    distances: F64  # (rays,): in metres; the ray's whole length where it met nothing
    triangles: I32  # (rays,): -1 where it met nothing
    normals: F64  # (rays, 3): of the triangle's front, whichever side was met


def cast_rays(bvh: BVH, starts: F64, ends: F64, mask: int = EVERYTHING) -> RayHits:
    """The first triangle on each segment. starts, ends: (rays, 3)."""
    count = len(starts)
    hits = RayHits(np.empty(count), np.empty(count, np.int32), np.empty((count, 3)))
    _cast(bvh, np.ascontiguousarray(starts, np.float64), np.ascontiguousarray(ends, np.float64), mask, *hits)
    return hits


def bind_raycast(bvh: BVH) -> Caster:
    """For one segment at a time: from a start, an end and a mask, one row of RayHits."""
    return PINNED_BVHS.bound(_cast_one, bvh, ZERO, ZERO, 0)


@kernel(internal=True)
def first_hit(bvh: BVH, start: Vec, direction: Vec, reach: float, mask: int) -> tuple[float, int, Vec]:
    """The distance along a unit direction, the slot (or -1) and the front's normal."""
    waiting, distances = int_stack(), float_stack()
    found, found_part, in_world = -1, 0, swept_box(start, start, 0.0, direction, reach)
    for part in range(len(bvh.roots)):
        if not may_meet(bvh, part, in_world, reach, distances):
            continue
        origin, heading = into_part(bvh, part, start), turned_in(bvh, part, direction)
        is_home = origin == start and heading == direction
        moving = in_world if is_home else swept_box(origin, origin, 0.0, heading, reach)
        top = begin_traversal(bvh, part, waiting, distances)
        while True:
            first, end, top = next_leaf(bvh, moving, reach, waiting, distances, top)
            if first == end:
                break
            distance, slot = nearest_in_leaf(bvh.corners, bvh.kinds, first, end, origin, heading, mask)
            if is_nearer(distance, slot, reach, found):
                reach, found, found_part = distance, slot, part
                prefetch(bvh.triangles, slot)
    return reach, found, _front_of(bvh, found_part, found)


@kernel(inline=True)
def _front_of(bvh: BVH, part: int, slot: int) -> Vec:
    if slot < 0:
        return UP
    a = corner(bvh, slot, 0)
    return turned_out(bvh, part, unit(cross(sub(corner(bvh, slot, 1), a), sub(corner(bvh, slot, 2), a))))


@kernel(inline=True)
def _course(start: Vec, end: Vec) -> tuple[float, Vec, float]:
    """A segment's length and direction, and how far to look: nowhere, unless it is a sensible one."""
    way = sub(end, start)
    size = length(way)
    return size, scale(way, 1.0 / size), size if 0.0 < size < 1e15 else -1.0


@kernel(keep_gil=True)
def _cast_one(address: int, start: Vec, end: Vec, mask: int) -> tuple[float, int, float, float, float]:
    bvh, (size, direction, reach) = bvh_at(address), _course(start, end)
    distance, slot, (x, y, z) = first_hit(bvh, start, direction, reach, mask)
    return distance if slot >= 0 else size, bvh.triangles[slot] if slot >= 0 else -1, x, y, z


@kernel
def _cast(bvh: BVH, starts: F64, ends: F64, mask: int, distances: F64, triangles: I32, normals: F64) -> None:
    batch = new_ray_batch()
    for first in range(0, len(starts), BATCH_SIZE):
        count = min(BATCH_SIZE, len(starts) - first)
        for ray in range(count):
            start = row(starts, first + ray)
            distances[first + ray], direction, reach = _course(start, row(ends, first + ray))
            set_ray(batch, ray, start, direction, reach)
        trace_batch(bvh, batch, count, mask)
        for ray in range(count):
            slot = batch.slots[ray]
            triangles[first + ray] = bvh.triangles[slot] if slot >= 0 else -1
            distances[first + ray] = batch.reaches[ray] if slot >= 0 else distances[first + ray]
            put(normals, first + ray, _front_of(bvh, batch.parts[ray], slot))


class RayCrossing(NamedTuple):
    distance: float
    triangle: int
    cosine: float  # between the ray and the normal
    normal: Vec  # of the triangle's front

    @property
    def is_front(self) -> bool:
        return self.cosine < 0.0


def all_ray_hits(
    bvh: BVH, start: Vec, direction: Vec, reach: float, mask: int = EVERYTHING
) -> list[RayCrossing]:
    """Nearest first, along a unit direction."""
    ray, found = np.array([start, direction], np.float64), np.empty((_FIRST_GUESS, 6))
    while (count := _pierce(bvh, ray, float(reach), mask, found)) > len(found):
        found = np.empty((count, 6))
    return [
        RayCrossing(distance, int(triangle), cosine, (x, y, z))
        for distance, triangle, cosine, x, y, z in sorted(found[:count].tolist())
    ]


@kernel(inline=True)
def _note(found: F64, index: int, distance: float, triangle: int, cosine: float, normal: Vec) -> None:
    if index < len(found):
        found[index, 0], found[index, 1], found[index, 2] = distance, triangle, cosine
        found[index, 3], found[index, 4], found[index, 5] = normal


@kernel
def _pierce(bvh: BVH, ray: F64, reach: float, mask: int, found: F64) -> int:
    """Counts the crossings, and writes as many as fit. found: (n, 6), in the order of RayCrossing."""
    waiting, distances, count = int_stack(), float_stack(), 0
    for part in range(len(bvh.roots)):
        origin, heading = into_part(bvh, part, row(ray, 0)), turned_in(bvh, part, row(ray, 1))
        moving = swept_box(origin, origin, 0.0, heading, reach)
        top = begin_traversal(bvh, part, waiting, distances)
        while True:
            first, end, top = next_leaf(bvh, moving, reach, waiting, distances, top)
            if first == end:
                break
            for slot in range(first, end):
                a, b, c = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2)
                distance = ray_triangle(origin, heading, a, b, c)
                if bvh.kinds[slot] & mask and distance <= reach:
                    normal = unit(cross(sub(b, a), sub(c, a)))
                    cosine, triangle = dot(normal, heading), bvh.triangles[slot]
                    _note(found, count, distance, triangle, cosine, turned_out(bvh, part, normal))
                    count += 1
    return count

"""Capsules against a BVH: swept until they touch, or pushed out. A sphere is one whose ends meet."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EVERYTHING, PINNED_BVHS, bvh_at
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import (
    begin_traversal,
    corner,
    into_part,
    may_meet,
    next_leaf,
    out_of_part,
    swept_box,
    turned_in,
    turned_out,
)
from mozu.geometry.triangles import triangle_to_segment
from mozu.geometry.vectors import UP, ZERO, along, cross, dot, length, row, scale, sub, unit

_TOUCHING = 1e-7  # metres
_GLANCING = 1e-7  # the sine of an approach too shallow to count

Sweeper = Callable[[Vec, Vec, float, Vec, int], tuple[float, int, Vec, Vec]]


class CapsuleHit(NamedTuple):
    distance: float  # metres travelled
    triangle: int
    normal: Vec  # from the triangle towards the capsule
    point: Vec


def sweep_capsule(
    bvh: BVH, a: Vec, b: Vec, radius: float, motion: Vec, mask: int = EVERYTHING
) -> CapsuleHit | None:
    """What the capsule round segment ab first touches, by face, edge or corner, as it moves."""
    distance, slot, normal, point = _sweep(bvh, np.array([a, b, motion], np.float64), float(radius), mask)
    return CapsuleHit(distance, int(bvh.triangles[slot]), normal, point) if slot >= 0 else None


def bind_sweep(bvh: BVH) -> Sweeper:
    """For many sweeps in one BVH: from the rest of `sweep_capsule`'s arguments, CapsuleHit's fields."""
    return PINNED_BVHS.bound(_sweep_one, bvh, ZERO, ZERO, 0.0, ZERO, 0)


def capsule_overlap(bvh: BVH, a: Vec, b: Vec, radius: float, mask: int = EVERYTHING) -> tuple[float, Vec]:
    """How deep the capsule is in the triangle that it overlaps most, and the way out. Zero if in none."""
    return _overlap(bvh, np.array([a, b], np.float64), float(radius), mask)


@kernel(inline=True)
def _is_clear(p: Vec, q: Vec, radius: float, motion: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    """Whether an axis or the triangle's own plane parts it from all that the capsule sweeps."""
    wide, is_clear = radius + 10 * _TOUCHING, False
    for axis in range(3):
        least, most = (
            min(p[axis], q[axis]) + min(motion[axis], 0.0),
            max(p[axis], q[axis]) + max(motion[axis], 0.0),
        )
        is_clear |= min(a[axis], min(b[axis], c[axis])) > most + wide
        is_clear |= max(a[axis], max(b[axis], c[axis])) < least - wide
    normal = cross(sub(b, a), sub(c, a))
    p_height, q_height, rise = dot(sub(p, a), normal), dot(sub(q, a), normal), dot(motion, normal)
    gap = max(min(p_height, q_height) + min(rise, 0.0), -max(p_height, q_height) - max(rise, 0.0))
    return is_clear | (gap > wide * length(normal) + 1e-9)


@kernel(inline=True)
def _touch(p: Vec, q: Vec, radius: float, direction: Vec, reach: float, a: Vec, b: Vec, c: Vec) -> CapsuleHit:
    """The gap between two convex shapes is convex in time, so Newton's method never steps past a touch."""
    travelled = 0.0
    for _ in range(48):
        way, point = triangle_to_segment(
            along(p, direction, travelled), along(q, direction, travelled), a, b, c
        )
        normal, gap = unit(way), length(way) - radius
        closing = -dot(normal, direction)
        if closing <= _GLANCING:
            break
        if gap <= _TOUCHING:
            return CapsuleHit(travelled, 0, normal, point)
        travelled += gap / closing
        if travelled > reach:
            break
    return CapsuleHit(math.inf, -1, UP, ZERO)


@kernel(internal=True)
def first_capsule_hit(
    bvh: BVH, p: Vec, q: Vec, radius: float, direction: Vec, reach: float, mask: int
) -> CapsuleHit:
    """Along a unit direction. `triangle` is a slot, or -1. What the capsule is leaving never stops it."""
    waiting, distances = int_stack(), float_stack()
    nearest, in_world = CapsuleHit(reach, -1, UP, ZERO), swept_box(p, q, radius, direction, reach)
    for part in range(len(bvh.roots)):
        if not may_meet(bvh, part, in_world, nearest.distance, distances):
            continue
        start, end = into_part(bvh, part, p), into_part(bvh, part, q)
        heading = turned_in(bvh, part, direction)
        moving = swept_box(start, end, radius, heading, reach)
        top = begin_traversal(bvh, part, waiting, distances)
        while True:
            first, last, top = next_leaf(bvh, moving, nearest.distance, waiting, distances, top)
            if first == last:
                break
            for slot in range(first, last):
                a, b, c = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2)
                motion = scale(heading, nearest.distance)
                if bvh.kinds[slot] & mask and not _is_clear(start, end, radius, motion, a, b, c):
                    touch = _touch(start, end, radius, heading, nearest.distance, a, b, c)
                    if touch.distance <= nearest.distance:
                        normal, point = (
                            turned_out(bvh, part, touch.normal),
                            out_of_part(bvh, part, touch.point),
                        )
                        nearest = CapsuleHit(touch.distance, slot, normal, point)
    return nearest


@kernel(inline=True)
def _way_out(p: Vec, q: Vec, radius: float, a: Vec, b: Vec, c: Vec) -> tuple[float, Vec]:
    way, _ = triangle_to_segment(p, q, a, b, c)
    if length(way) > _TOUCHING:
        return radius - length(way), unit(way)
    # The axis itself passes through: leave by the side that most of the capsule is on.
    normal = unit(cross(sub(b, a), sub(c, a)))
    if length(normal) == 0.0:
        normal = (1.0, 0.0, 0.0)
    if dot(sub(p, a), normal) + dot(sub(q, a), normal) < 0.0:
        normal = scale(normal, -1.0)
    return radius - min(dot(sub(p, a), normal), dot(sub(q, a), normal)), normal


@kernel(internal=True)
def deepest_overlap(bvh: BVH, p: Vec, q: Vec, radius: float, mask: int) -> tuple[float, Vec]:
    waiting, distances = int_stack(), float_stack()
    deepest, way_out, in_world = 0.0, ZERO, swept_box(p, q, radius, UP, 0.0)
    for part in range(len(bvh.roots)):
        if not may_meet(bvh, part, in_world, 0.0, distances):
            continue
        start, end = into_part(bvh, part, p), into_part(bvh, part, q)
        still = swept_box(start, end, radius, UP, 0.0)
        top = begin_traversal(bvh, part, waiting, distances)
        while True:
            first, last, top = next_leaf(bvh, still, 0.0, waiting, distances, top)
            if first == last:
                break
            for slot in range(first, last):
                a, b, c = corner(bvh, slot, 0), corner(bvh, slot, 1), corner(bvh, slot, 2)
                if bvh.kinds[slot] & mask and not _is_clear(start, end, radius, ZERO, a, b, c):
                    depth, normal = _way_out(start, end, radius, a, b, c)
                    if depth > deepest:
                        deepest, way_out = depth, turned_out(bvh, part, normal)
    return deepest, way_out


@kernel
def _sweep(bvh: BVH, rows: F64, radius: float, mask: int) -> CapsuleHit:
    motion = row(rows, 2)
    return first_capsule_hit(bvh, row(rows, 0), row(rows, 1), radius, unit(motion), length(motion), mask)


@kernel(keep_gil=True)
def _sweep_one(
    address: int, a: Vec, b: Vec, radius: float, motion: Vec, mask: int
) -> tuple[float, int, Vec, Vec]:
    bvh = bvh_at(address)
    distance, slot, normal, point = first_capsule_hit(bvh, a, b, radius, unit(motion), length(motion), mask)
    return distance, bvh.triangles[slot] if slot >= 0 else -1, normal, point


@kernel
def _overlap(bvh: BVH, rows: F64, radius: float, mask: int) -> tuple[float, Vec]:
    return deepest_overlap(bvh, row(rows, 0), row(rows, 1), radius, mask)

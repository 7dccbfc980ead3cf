"""Every triangle that a ray passes through, not only the first."""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EVERYTHING
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import (
    begin_traversal,
    corner,
    into_part,
    next_leaf,
    swept_box,
    turned_in,
    turned_out,
)
from mozu.geometry.triangles import ray_triangle
from mozu.geometry.vectors import cross, dot, row, sub, unit

_FIRST_GUESS = 32  # crossings; there is a second pass if a ray has more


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
    """Counts the crossings, and writes as many as fit. found: (n, 6), in the order of Crossing."""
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

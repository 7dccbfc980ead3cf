"""The floor that is nearest to a goal among some of the patches, which is where a partial path ends.

The rectangles are in a row, patch after patch and along a Z-order curve, under a segment tree of boxes.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.vectors import dot, sub
from mozu.nav.buffers import signed, unsigned
from mozu.nav.mesh import Polygons
from mozu.nav.nearest_polygon import closest_point_on, height_on

_INTERLEAVE = ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555))


class PatchTree(NamedTuple):
    rectangles: I64  # the row
    firsts: I64  # (patches + 1,): in the row
    boxes: F32  # (2 * rectangles, 2, 3): node N holds 2N and 2N + 1, and the second half is the row


def patch_tree(polygons: Polygons, patches: I32) -> PatchTree:
    squares = np.floor(polygons["low"]).astype(np.int64) + 0x8000 & 0xFFFF
    for shift, mask in _INTERLEAVE:
        squares = (squares | squares << shift) & mask
    row = np.argsort(patches.astype(np.int64) << 32 | squares[:, 0] << 1 | squares[:, 1], kind="stable")
    tree = PatchTree(
        row, np.append(0, np.bincount(patches).cumsum()), np.empty((2 * len(row), 2, 3), np.float32)
    )
    _fit_boxes(polygons, row, tree.boxes)
    return tree


@kernel
def _fit_boxes(polygons: Polygons, row: I64, boxes: F32) -> None:
    for place in range(len(row)):
        polygon, node = polygons[row[place]], len(row) + place
        (west, south), (east, north) = (polygon.low[0], polygon.low[1]), (polygon.high[0], polygon.high[1])
        middle = height_on(polygon, (west + east) / 2, (south + north) / 2)
        stray = (abs(polygon.slope[0]) * (east - west) + abs(polygon.slope[1]) * (north - south)) / 2
        boxes[node, 0, 0], boxes[node, 0, 1], boxes[node, 0, 2] = west, south, middle - stray
        boxes[node, 1, 0], boxes[node, 1, 1], boxes[node, 1, 2] = east, north, middle + stray
    for node in range(len(row) - 1, 0, -1):
        for axis in range(3):
            boxes[node, 0, axis] = min(boxes[2 * node, 0, axis], boxes[2 * node + 1, 0, axis])
            boxes[node, 1, axis] = max(boxes[2 * node, 1, axis], boxes[2 * node + 1, 1, axis])


@kernel(inline=True)
def _gap(boxes: F32, node: int, point: Vec) -> float:
    """Squared."""
    total = 0.0
    for axis in range(3):
        gap = max(
            max(boxes[unsigned(node), 0, axis] - point[axis], point[axis] - boxes[unsigned(node), 1, axis]),
            0.0,
        )
        total += gap * gap
    return total


@kernel(inline=True)
def _descend(
    tree: PatchTree, polygons: Polygons, node: int, point: Vec, found: int, least: float
) -> tuple[int, float]:
    """The nearer child first."""
    waiting, gaps, top, gap = int_stack(), float_stack(), 0, _gap(tree.boxes, node, point)
    while gap < least or top:
        if gap < least and node < len(tree.rectangles):
            one, other = _gap(tree.boxes, 2 * node, point), _gap(tree.boxes, 2 * node + 1, point)
            waiting[top], gaps[top] = 2 * node + (one <= other), max(one, other)
            node, gap, top = 2 * node + (one > other), min(one, other), top + 1
            continue
        if gap < least:
            number = tree.rectangles[node - len(tree.rectangles)]
            miss = sub(closest_point_on(polygons[number], point, 0.0), point)
            found, least = (number, dot(miss, miss)) if dot(miss, miss) < least else (found, least)
        gap = math.inf
        if top:
            node, gap, top = signed(waiting[top - 1]), np.float64(gaps[top - 1]), top - 1
    return found, least


@kernel(internal=True)
def nearest_in_reach(tree: PatchTree, polygons: Polygons, patches: I32, point: Vec) -> int:
    """A rectangle of one of those patches."""
    found, least, nodes = tree.rectangles[tree.firsts[patches[0]]], math.inf, int_stack()
    for patch in patches:
        low, high = tree.firsts[patch] + len(tree.rectangles), tree.firsts[patch + 1] + len(tree.rectangles)
        count = 0
        while low < high:
            nodes[count], count = low, count + (low & 1)
            nodes[count], count = high - 1, count + (high & 1)
            low, high = low + 1 >> 1, high >> 1
        for index in range(count - 1, -1, -1):  # the largest is the likeliest
            found, least = _descend(tree, polygons, signed(nodes[index]), point, found, least)
    return found

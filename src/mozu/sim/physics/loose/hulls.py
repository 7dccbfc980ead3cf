"""Large loose things as triangles in the collision world, where they stop people, grenades and sight.

All are in one part, whose BVH is built anew from the state whenever any of them has moved.
"""

from typing import Any

import numpy as np

from mozu.core.arrays import F32, F64, I32
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, LEAF_BITS, LEAF_SIZE
from mozu.geometry.convex import BOX, reach
from mozu.geometry.simd import LANES
from mozu.geometry.vectors import UP, along
from mozu.sim.physics.loose.rows import shape_of
from mozu.sim.state.loose import BARS_THE_WAY, HEAVY, HULL_SLOTS, IS_SHOVED, KNEE_HIGH, Rows


@kernel(internal=True)
def _place(bvh: BVH, body: Any, kind: int, shapes: F64, sizes: I32, node: int, first: int) -> None:
    shape, size = shape_of(body), sizes[body["shape"]]
    if body["mass"] >= HEAVY:
        kind |= IS_SHOVED * (body["shape"] != BOX)
    else:
        kind = kind | IS_SHOVED if 2 * reach(shape, UP) >= KNEE_HIGH else kind & ~BARS_THE_WAY
    for lane in range(LANES):
        start, count = first + lane * LEAF_SIZE, min(max(size - lane * LEAF_SIZE, 0), LEAF_SIZE)
        bvh.children[node, lane] = ~(start << LEAF_BITS | count) if count else -1
        low, high = (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
        for slot in range(start, start + count):
            bvh.kinds[slot] = kind
            for index in range(3):
                unit = shapes[body["shape"], slot - first, index]
                x, y, z = along(
                    along(
                        along(shape.centre, shape.x, unit[0] * shape.half[0]),
                        shape.y,
                        unit[1] * shape.half[1],
                    ),
                    shape.z,
                    unit[2] * shape.half[2],
                )
                bvh.corners[slot, index, 0], bvh.corners[slot, index, 1], bvh.corners[slot, index, 2] = (
                    x,
                    y,
                    z,
                )
                low = min(low[0], x), min(low[1], y), min(low[2], z)
                high = max(high[0], x), max(high[1], y), max(high[2], z)
        for axis in range(3):
            bvh.boxes[node, axis, lane] = low[axis]
            bvh.boxes[node, axis + 3, lane] = high[axis] if count else np.inf


@kernel(internal=True)
def _enclose(bvh: BVH, bounds: F32, order: I32, start: int, end: int, node: int, lane: int) -> int:
    """Gives the longest axis."""
    longest, most = 0, -1.0
    for axis in range(3):
        low, high = np.inf, -np.inf if start < end else np.inf
        for at in range(start, end):
            low, high = min(low, bounds[order[at], axis]), max(high, bounds[order[at], axis + 3])
        bvh.boxes[node, axis, lane], bvh.boxes[node, axis + 3, lane] = low, high
        if high - low > most:
            longest, most = axis, high - low
    return longest


@kernel(internal=True)
def _sort(bounds: F32, order: I32, start: int, end: int, axis: int) -> None:
    for stride in (132, 23, 4, 1):
        for at in range(start + stride, end):
            hull = order[at]
            while at - stride >= start and bounds[order[at - stride], axis] > bounds[hull, axis]:
                order[at] = order[at - stride]
                at -= stride
            order[at] = hull


@kernel
def place_hulls(
    bvh: BVH, loose: Rows, moved: I32, hulls: I32, shapes: F64, sizes: I32, places: tuple[int, int, int, int]
) -> None:
    """hulls: (n, 2), a row of `loose` and what it stops. `places` are as in `HullRoom`.

    Only the rows that have `moved` get new triangles.
    """
    has_moved = np.zeros(len(loose), np.bool_)
    for number in moved:
        has_moved[number] = True
    part, first_slot, first_node, spare = places
    bounds, order, count = np.empty((len(hulls), 6), np.float32), np.empty(len(hulls), np.int32), 0
    for hull in range(len(hulls)):
        body, node = loose[hulls[hull, 0]], first_node + hull
        if body["is_gone"] or body["is_at_home"]:
            continue
        if has_moved[hulls[hull, 0]]:
            _place(bvh, body, hulls[hull, 1], shapes, sizes, node, first_slot + hull * HULL_SLOTS)
        for axis in range(3):
            bounds[hull, axis], bounds[hull, axis + 3] = np.inf, -np.inf
            for lane in range((sizes[body["shape"]] + LEAF_SIZE - 1) // LEAF_SIZE):
                bounds[hull, axis] = min(bounds[hull, axis], bvh.boxes[node, axis, lane])
                bounds[hull, axis + 3] = max(bounds[hull, axis + 3], bvh.boxes[node, axis + 3, lane])
        order[count] = hull
        count += 1
    waiting, top = np.empty((8 * LANES, 3), np.int64), 1
    waiting[0, 0], waiting[0, 1], waiting[0, 2] = part, 0, count
    while top:
        top -= 1
        node, first, last, each = waiting[top, 0], waiting[top, 1], waiting[top, 2], 1
        while each * LANES < last - first:
            each *= LANES
        if each > 1:
            _sort(bounds, order, first, last, _enclose(bvh, bounds, order, first, last, node, 0))
        for lane in range(LANES):
            start, end = min(first + lane * each, last), min(first + (lane + 1) * each, last)
            _enclose(bvh, bounds, order, start, end, node, lane)
            if end - start > 1:
                bvh.children[node, lane] = waiting[top, 0] = spare
                waiting[top, 1], waiting[top, 2] = start, end
                top, spare = top + 1, spare + 1
            else:
                bvh.children[node, lane] = first_node + order[start] if start < end else -1

"""The shape of a blast's scorch: the level's own triangles, cut down to what is near it and in its sight.

So it lies on steps, slopes and walls alike, ends where they end, and stays out of the next room.
"""

import math

import numpy as np

from mozu.client.effects.vertex_layout import COLOR, NORMAL, UV
from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, corner, into_part, next_leaf, out_of_part, swept_box
from mozu.geometry.vectors import UP, along, cross, dot, length, put, row, scale, sub, unit

_FIXED_KINDS = 7  # a triangle with any other bit belongs to a loose thing, which would leave its mark behind
_CELLS = 6  # along a side. Sight is tried at their corners, and an edge of shadow is found between two.
_HALVINGS = 6
_LEAST_AREA = 0.004  # m²; a model's small triangles would crowd out the floor
_MOST_TRIANGLES = 512
_LEVEL = 0.6  # the least cosine of a slope that takes the picture from above, without seams
_LIFT = 0.002  # metres off the surface
_SLACK = 0.012  # metres

# A point in a part's space, the picture's axes there, each as long as 1 / its radius, and the way through it.
Projection = tuple[Vec, Vec, Vec, Vec]


@kernel
def cut_scorch(bvh: BVH, centre: Vec, radius: float, roll: float, mask: int, quads: F64, parts: I32) -> int:
    """Writes quads of MARK_WIDTH, each in its part's space and with UVs from -1 to 1, and counts them."""
    found, areas = np.empty((_MOST_TRIANGLES, 2), np.int64), np.empty(_MOST_TRIANGLES)
    polygons, count = np.empty((3, 16, 3)), 0
    triangles = _gather(bvh, centre, radius, mask, found, areas)
    for _ in range(triangles):
        largest = 0
        for other in range(triangles):
            largest = other if areas[other] > areas[largest] else largest
        part, slot, areas[largest] = found[largest, 0], found[largest, 1], -1.0
        first, normal = count, _normal(bvh, slot)
        seen = _projection(into_part(bvh, part, centre), corner(bvh, slot, 0), normal, radius, roll)
        is_whole, side = True, 2.0 / _CELLS
        for cell in range(_CELLS * _CELLS):
            low = cell % _CELLS * side - 1.0, cell // _CELLS * side - 1.0
            size = _clip(bvh, slot, seen, low, side, polygons)
            size, is_all = _in_sight(bvh, part, centre, normal, mask, polygons[0], size, polygons[2])
            count, is_whole = _fan(polygons[2], size, seen, normal, quads, count), is_whole and is_all
        if is_whole:
            size = _clip(bvh, slot, seen, (-1.0, -1.0), 2.0, polygons)
            count = _fan(polygons[0], size, seen, normal, quads, first)
        for quad in range(first, count):
            parts[quad] = part
        if count == len(quads):
            break
    return count


@kernel(inline=True)
def _twice_area(bvh: BVH, slot: int) -> Vec:
    a = corner(bvh, slot, 0)
    return cross(sub(corner(bvh, slot, 1), a), sub(corner(bvh, slot, 2), a))


@kernel(internal=True)
def _normal(bvh: BVH, slot: int) -> Vec:
    return unit(_twice_area(bvh, slot))


@kernel(internal=True)
def _gather(bvh: BVH, centre: Vec, radius: float, mask: int, found: np.ndarray, areas: F64) -> int:
    """The parts and slots of the triangles that face the blast from near by: the largest, if too many."""
    waiting, distances, count = int_stack(), float_stack(), 0
    for part in range(len(bvh.roots)):
        local, top = into_part(bvh, part, centre), begin_traversal(bvh, part, waiting, distances)
        around = swept_box(local, local, radius, UP, 0.0)
        while True:
            first, end, top = next_leaf(bvh, around, 0.0, waiting, distances, top)
            if first == end:
                break
            for slot in range(first, end):
                area = length(_twice_area(bvh, slot)) / 2
                if area < _LEAST_AREA or bvh.kinds[slot] > _FIXED_KINDS or not bvh.kinds[slot] & mask:
                    continue
                if not 0.0 < dot(sub(local, corner(bvh, slot, 0)), _normal(bvh, slot)) < 0.95 * radius:
                    continue
                place = count
                if count == len(areas):
                    place = 0
                    for other in range(count):
                        place = other if areas[other] < areas[place] else place
                if place == count or area > areas[place]:
                    found[place, 0], found[place, 1], areas[place] = part, slot, area
                    count = max(count, place + 1)
    return count


@kernel(internal=True)
def _projection(centre: Vec, on: Vec, normal: Vec, radius: float, roll: float) -> Projection:
    through, level, reach = UP, (1.0, 0.0, 0.0), radius
    if abs(normal[2]) < _LEVEL:
        away = dot(sub(centre, on), normal)
        through, level, reach = (
            normal,
            unit(cross(UP, normal)),
            math.sqrt(radius * radius - 0.6 * away * away),
        )
    right = along(scale(level, math.cos(roll) / reach), cross(through, level), math.sin(roll) / reach)
    return centre, right, cross(through, right), scale(through, 1.0 / radius)


@kernel(internal=True)
def _clip(bvh: BVH, slot: int, seen: Projection, low: tuple[float, float], side: float, polygons: F64) -> int:
    """Leaves in polygons[0] what a square of the picture covers of a triangle, and counts its corners."""
    centre, right, up, _ = seen
    for index in range(3):
        put(polygons[0], index, corner(bvh, slot, index))
    size = 3
    for edge in range(4):
        axis, least = (right, low[0]) if edge < 2 else (up, low[1])
        sign, limit = (1.0, least) if edge % 2 == 0 else (-1.0, least + side)
        source, target, kept = polygons[edge % 2], polygons[1 - edge % 2], 0
        for index in range(size):
            a, b = row(source, index), row(source, (index + 1) % size)
            inside_a = sign * (dot(sub(a, centre), axis) - limit)
            inside_b = sign * (dot(sub(b, centre), axis) - limit)
            if inside_a >= 0.0:
                put(target, kept, a)
                kept += 1
            if (inside_a >= 0.0) != (inside_b >= 0.0):
                put(target, kept, along(a, sub(b, a), inside_a / (inside_a - inside_b)))
                kept += 1
        size = kept
    return size


@kernel(internal=True)
def _is_seen(bvh: BVH, part: int, centre: Vec, point: Vec, normal: Vec, mask: int) -> bool:
    run = sub(out_of_part(bvh, part, along(point, normal, _SLACK)), centre)
    return first_hit(bvh, centre, unit(run), length(run) - _SLACK, mask)[1] < 0


@kernel(internal=True)
def _in_sight(
    bvh: BVH, part: int, centre: Vec, normal: Vec, mask: int, polygon: F64, size: int, seen: F64
) -> tuple[int, bool]:
    """Writes the part of a polygon that the blast sees. Gives its size, and whether that is all of it."""
    corners_seen, kept = 0, 0
    for index in range(size):
        corners_seen |= _is_seen(bvh, part, centre, row(polygon, index), normal, mask) << index
    for index in range(size):
        a, b = row(polygon, index), row(polygon, (index + 1) % size)
        sees_a, sees_b = corners_seen >> index & 1, corners_seen >> (index + 1) % size & 1
        if sees_a:
            put(seen, kept, a)
            kept += 1
        if sees_a != sees_b:
            lit, dark = (a, b) if sees_a else (b, a)
            for _ in range(_HALVINGS):
                middle = along(lit, sub(dark, lit), 0.5)
                lit, dark = (
                    (middle, dark) if _is_seen(bvh, part, centre, middle, normal, mask) else (lit, middle)
                )
            put(seen, kept, lit)
            kept += 1
    return kept, corners_seen == (1 << size) - 1


@kernel(internal=True)
def _fan(polygon: F64, size: int, seen: Projection, normal: Vec, quads: F64, count: int) -> int:
    """Adds a convex polygon as quads. It fades with its distance from the blast through the picture."""
    centre, right, up, through = seen
    for start in range(1, size - 1, 2):
        if count == len(quads):
            break
        quad, faintest = quads[count], 1.0
        for index in range(4):
            point = row(polygon, min(start + index - 1, size - 1) if index else 0)
            offset = sub(point, centre)
            fading = min(abs(dot(offset, through)), 1.0) ** 3
            put(quad, index, along(point, normal, _LIFT))
            quad[index, UV], quad[index, UV + 1] = dot(offset, right), dot(offset, up)
            quad[index, COLOR + 3], faintest = 1.0 - fading, min(faintest, fading)
            quad[index, NORMAL], quad[index, NORMAL + 1], quad[index, NORMAL + 2] = normal
        count += faintest < 1.0
    return count

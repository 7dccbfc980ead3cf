"""Boxes, spheres, cylinders and triangles as one kind of value, and what a contact needs to know of each."""

import math
from typing import NamedTuple

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.oriented_boxes import CENTRE, FIRST_AXIS, HALF_SIZE
from mozu.geometry.vectors import add, along, cross, dot, length, put, scale, sub, unit

BOX, SPHERE, CYLINDER, TRIANGLE = range(4)
_HALF_ROOT = math.sqrt(0.5)
_FLAT = 0.02  # the sine of a tilt within which a cylinder's end has no lowest point


class Convex(NamedTuple):
    """A cylinder lies along `z`. Of a triangle, `x`, `y` and `z` are its corners and `half` its normal."""

    kind: int
    centre: Vec
    x: Vec
    y: Vec
    z: Vec
    half: Vec


@kernel(inline=True)
def shifted(shape: Convex, way: Vec) -> Convex:
    return Convex(shape.kind, add(shape.centre, way), shape.x, shape.y, shape.z, shape.half)


@kernel(inline=True)
def as_box(shape: Convex, room: float, box: F64) -> None:
    """Writes the oriented box round it, with so much room to spare."""
    put(box, CENTRE, shape.centre)
    put(box, FIRST_AXIS, shape.x)
    put(box, FIRST_AXIS + 1, shape.y)
    put(box, FIRST_AXIS + 2, shape.z)
    put(box, HALF_SIZE, add(shape.half, (room, room, room)))


@kernel(inline=True)
def reach(shape: Convex, way: Vec) -> float:
    """From its centre along a unit direction. Not for a triangle."""
    z = dot(way, shape.z)
    if shape.kind == BOX:
        x, y = dot(way, shape.x), dot(way, shape.y)
        return shape.half[0] * abs(x) + shape.half[1] * abs(y) + shape.half[2] * abs(z)
    if shape.kind == CYLINDER:
        return shape.half[0] * math.sqrt(max(1.0 - z * z, 0.0)) + shape.half[2] * abs(z)
    return shape.half[0]


@kernel(inline=True)
def extents(shape: Convex) -> Vec:
    """Its reach along each of the world's axes."""
    return reach(shape, (1.0, 0.0, 0.0)), reach(shape, (0.0, 1.0, 0.0)), reach(shape, (0.0, 0.0, 1.0))


@kernel(inline=True)
def span(shape: Convex, axis: Vec) -> tuple[float, float]:
    if shape.kind == TRIANGLE:
        a, b, c = dot(shape.x, axis), dot(shape.y, axis), dot(shape.z, axis)
        return min(a, min(b, c)), max(a, max(b, c))
    middle, half = dot(shape.centre, axis), reach(shape, axis)
    return middle - half, middle + half


@kernel(inline=True)
def _signed(way: Vec, like: float) -> Vec:
    return way if like >= 0.0 else scale(way, -1.0)


@kernel(internal=True)
def gap_to(shape: Convex, point: Vec) -> tuple[float, Vec]:
    """How far outside it a point is, or less than 0 within; and the way out. Not for a triangle."""
    offset = sub(point, shape.centre)
    if shape.kind == SPHERE:
        return length(offset) - shape.half[0], unit(offset) if length(offset) > 1e-9 else shape.z
    x, y, z = dot(offset, shape.x), dot(offset, shape.y), dot(offset, shape.z)
    first, second, third = _signed(shape.x, x), _signed(shape.y, y), _signed(shape.z, z)
    a, b, c = abs(x) - shape.half[0], abs(y) - shape.half[1], abs(z) - shape.half[2]
    if shape.kind == CYLINDER:
        across = along(offset, shape.z, -z)
        a, b = length(across) - shape.half[0], -math.inf
        first = unit(across) if length(across) > 1e-9 else first
    deepest = max(a, max(b, c))
    if deepest <= 1e-9:
        return deepest, first if a == deepest else second if b == deepest else third
    way = along(along(scale(first, max(a, 0.0)), second, max(b, 0.0)), third, max(c, 0.0))
    return length(way), unit(way)


@kernel(inline=True)
def _quad(points: F64, at: int, middle: Vec, u: Vec, v: Vec) -> None:
    put(points, at, add(add(middle, u), v))
    put(points, at + 1, add(sub(middle, u), v))
    put(points, at + 2, sub(sub(middle, u), v))
    put(points, at + 3, sub(add(middle, u), v))


@kernel(inline=True)
def squareness(shape: Convex, way: Vec) -> float:
    """How nearly it has a flat face across a unit direction, as a cosine. A cylinder's side is a poor one."""
    if shape.kind == TRIANGLE:
        return abs(dot(shape.half, way))
    z = abs(dot(shape.z, way))
    if shape.kind == CYLINDER:
        return z if z > _HALF_ROOT else 0.7
    return max(z, max(abs(dot(shape.x, way)), abs(dot(shape.y, way))))


@kernel(internal=True)
def face_towards(shape: Convex, way: Vec, width: float, points: F64, at: int) -> tuple[int, Vec]:
    """Writes the corners of its face that looks most that way. Gives their number, and its normal.

    A cylinder's side is a line, or else a strip that is `width` of its radius to either side.
    """
    if shape.kind == TRIANGLE:
        put(points, at, shape.x)
        put(points, at + 1, shape.y)
        put(points, at + 2, shape.z)
        return 3, shape.half
    x, y, z = dot(way, shape.x), dot(way, shape.y), dot(way, shape.z)
    u, v, w = scale(shape.x, shape.half[0]), scale(shape.y, shape.half[1]), scale(shape.z, shape.half[2])
    if shape.kind == BOX:
        normal, like = shape.z, z
        if abs(x) > max(abs(y), abs(z)):
            normal, like, u, w = shape.x, x, w, u
        elif abs(y) > abs(z):
            normal, like, v, w = shape.y, y, w, v
        _quad(points, at, add(shape.centre, _signed(w, like)), u, v)
        return 4, normal
    outward = unit(along(way, shape.z, -z))
    if x * x + y * y > _FLAT * _FLAT:
        u = scale(outward, shape.half[0])
        v = cross(shape.z, u)
    if abs(z) > _HALF_ROOT:
        middle = add(shape.centre, _signed(w, z))
        for quarter in range(4):
            put(points, at + 2 * quarter, add(middle, u))
            put(points, at + 2 * quarter + 1, along(middle, add(u, v), _HALF_ROOT))
            u, v = v, scale(u, -1.0)
        return 8, shape.z
    _quad(points, at, add(shape.centre, u), w, scale(v, width))
    return 4 if width > 0.0 else 2, outward

"""Triangles against a ray or a segment: one at a time, or a whole BVH leaf at once in branch-free SIMD.

A triangle with no area counts as its edges.
"""

import math
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import LEAF_SIZE
from mozu.geometry.simd import pick
from mozu.geometry.vectors import along, cross, dot, sub

# As a share of the triangle. Neighbours overlap by this much, so no ray slips between them.
EDGE_TOLERANCE = 1e-7
EDGE_ON = 1e-20  # the squared sine below which a triangle has no area, as a ray sees it

_DOUBLES = ir.VectorType(ir.DoubleType(), LEAF_SIZE)
_WHOLE = ir.IntType(64)


@kernel(inline=True)
def ray_triangle(origin: Vec, direction: Vec, a: Vec, b: Vec, c: Vec) -> float:
    """How many `direction`s from the origin the triangle is met, from either side; else infinity."""
    ab, ac = sub(b, a), sub(c, a)
    across = cross(direction, ac)
    determinant = dot(ab, across)
    offset = sub(origin, a)
    inverse = 1.0 / determinant
    u = dot(offset, across) * inverse
    if not -EDGE_TOLERANCE <= u <= 1.0 + EDGE_TOLERANCE:
        return math.inf
    lifted = cross(offset, ab)
    v = dot(direction, lifted) * inverse
    distance = dot(ac, lifted) * inverse
    if v < -EDGE_TOLERANCE or u + v > 1.0 + EDGE_TOLERANCE or distance < 0.0:
        return math.inf
    if determinant * determinant < EDGE_ON * dot(ab, ab) * dot(ac, ac) * dot(direction, direction):
        return math.inf  # edge on, or with no area: u and v were only rounding
    return distance


@kernel(inline=True)
def _share(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 1e-24 else 0.0


@kernel(internal=True)
def _between_segments(p: Vec, q: Vec, a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The shortest way from segment ab to segment pq, and where on ab it starts."""
    pq, ab, ap = sub(q, p), sub(b, a), sub(p, a)
    pq_pq, ab_ab, pq_ab, pq_ap, ab_ap = dot(pq, pq), dot(ab, ab), dot(pq, ab), dot(pq, ap), dot(ab, ap)
    on_pq = _share(pq_ab * ab_ap - pq_ap * ab_ab, pq_pq * ab_ab - pq_ab * pq_ab)
    on_ab = _share(pq_ab * on_pq + ab_ap, ab_ab)
    on_pq = _share(pq_ab * on_ab - pq_ap, pq_pq)
    start = along(a, ab, on_ab)
    return sub(along(p, pq, on_pq), start), start


@kernel(inline=True)
def _is_over(point: Vec, normal: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    return (
        dot(cross(sub(b, a), sub(point, a)), normal) >= 0.0
        and dot(cross(sub(c, b), sub(point, b)), normal) >= 0.0
        and dot(cross(sub(a, c), sub(point, c)), normal) >= 0.0
    )


@kernel(internal=True)
def triangle_to_segment(p: Vec, q: Vec, a: Vec, b: Vec, c: Vec) -> tuple[Vec, Vec]:
    """The shortest way from triangle abc to segment pq, and where it starts. Zero if pq pierces it."""
    ab, ac = sub(b, a), sub(c, a)
    normal = cross(ab, ac)
    size = dot(normal, normal)
    if size > 1e-20 * dot(ab, ab) * dot(ac, ac):
        p_height, q_height = dot(sub(p, a), normal), dot(sub(q, a), normal)
        if p_height * q_height < 0.0:
            nearest, height = along(p, sub(q, p), p_height / (p_height - q_height)), 0.0
        elif abs(p_height) <= abs(q_height):
            nearest, height = p, p_height / size
        else:
            nearest, height = q, q_height / size
        if _is_over(nearest, normal, a, b, c):
            way = (normal[0] * height, normal[1] * height, normal[2] * height)
            return way, sub(nearest, way)
    way, start = _between_segments(p, q, a, b)
    for edge_start, edge_end in ((b, c), (c, a)):
        other_way, other_start = _between_segments(p, q, edge_start, edge_end)
        if dot(other_way, other_way) < dot(way, way):
            way, start = other_way, other_start
    return way, start


class _Sums:
    """Arithmetic on points, each of which is three vectors."""

    def __init__(self, builder: Any) -> None:
        self._builder = builder

    def vector(self, values: list[Any]) -> Any:
        made = ir.VectorType(values[0].type, LEAF_SIZE)(None)
        for lane, value in enumerate(values):
            made = self._builder.insert_element(made, value, ir.IntType(32)(lane))
        return made

    def spread(self, point: Any) -> list[Any]:
        return [self.vector([value] * LEAF_SIZE) for value in cgutils.unpack_tuple(self._builder, point)]

    def sub(self, a: list[Any], b: list[Any]) -> list[Any]:
        return list(map(self._builder.fsub, a, b))

    def cross(self, a: list[Any], b: list[Any]) -> list[Any]:
        times = self._builder.fmul
        return [self._builder.fsub(times(a[i], b[j]), times(a[j], b[i])) for i, j in ((1, 2), (2, 0), (0, 1))]

    def dot(self, a: list[Any], b: list[Any]) -> Any:
        x, y, z = map(self._builder.fmul, a, b)
        return self._builder.fadd(self._builder.fadd(x, y), z)


def _all(value: float) -> Any:
    return _DOUBLES([value] * LEAF_SIZE)


def _distances(builder: Any, columns: list[Any], origin: Any, direction: Any, is_seen: Any) -> Any:
    """`ray_triangle` for four triangles, along a unit direction."""
    sums, times, holds = _Sums(builder), builder.fmul, builder.fcmp_ordered
    a, heading = columns[:3], sums.spread(direction)
    ab, ac, offset = (sums.sub(point, a) for point in (columns[3:6], columns[6:], sums.spread(origin)))
    across, lifted = sums.cross(heading, ac), sums.cross(offset, ab)
    determinant = sums.dot(ab, across)
    inverse = builder.fdiv(_all(1.0), determinant)
    u, v, distance = (
        times(sums.dot(*pair), inverse) for pair in ((offset, across), (heading, lifted), (ac, lifted))
    )
    rounding = times(times(_all(EDGE_ON), sums.dot(ab, ab)), sums.dot(ac, ac))
    conditions = (
        holds(">=", pick(builder, "<", u, v), _all(-EDGE_TOLERANCE)),
        holds("<=", pick(builder, ">", u, builder.fadd(u, v)), _all(1.0 + EDGE_TOLERANCE)),
        holds(">=", distance, _all(0.0)),
        holds(">=", times(determinant, determinant), rounding),
    )
    return builder.select(reduce(builder.and_, conditions, is_seen), distance, _all(math.inf))


def _nearest_in_leaf(
    _typing: Any, corners: Any, kinds: Any, _first: Any, _end: Any, origin: Any, direction: Any, _mask: Any
) -> Any:
    """How far along a unit direction the nearest of these slots is met, or infinity; and which that is.

    Of two as near, it gives the later.
    """
    answer = types.Tuple((types.float64, types.int64))

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def gathered(argument: int, kind: Any, width: int, column: int) -> Any:
            data = context.make_array(kind)(context, builder, arguments[argument]).data
            rows = [builder.gep(data, [builder.mul(slot, _WHOLE(width))]) for slot in slots]
            return sums.vector([builder.load(builder.gep(row, [_WHOLE(column)])) for row in rows])

        sums, first, last = _Sums(builder), arguments[2], builder.sub(arguments[3], _WHOLE(1))

        def within(slot: Any) -> Any:
            return builder.select(builder.icmp_signed("<", slot, last), slot, last)

        slots = [first, *(within(builder.add(first, _WHOLE(lane))) for lane in range(1, LEAF_SIZE))]
        mask = sums.vector([builder.trunc(arguments[6], ir.IntType(8))] * LEAF_SIZE)
        is_seen = builder.icmp_unsigned("!=", builder.and_(gathered(1, kinds, 1, 0), mask), mask.type(None))
        columns = [gathered(0, corners, 9, column) for column in range(9)]
        least = distances = _distances(builder, columns, arguments[4], arguments[5], is_seen)
        for flip in (1, 2):
            swapped = ir.VectorType(ir.IntType(32), LEAF_SIZE)([lane ^ flip for lane in range(LEAF_SIZE)])
            least = pick(builder, "<", least, builder.shuffle_vector(least, least, swapped))
        nearest = builder.bitcast(builder.fcmp_ordered("==", least, distances), ir.IntType(LEAF_SIZE))
        lane = builder.sub(_WHOLE(63), builder.ctlz(builder.zext(nearest, _WHOLE), ir.IntType(1)(1)))
        distance = builder.extract_element(least, ir.IntType(32)(0))
        return context.make_tuple(builder, answer, [distance, within(builder.add(first, lane))])

    return answer(corners, kinds, types.int64, types.int64, origin, direction, types.int64), emit


nearest_in_leaf: Any = intrinsic(_nearest_in_leaf)

"""A ray against all of a leaf's triangles at once, in LLVM's vectors, with no branch to guess wrong."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mozu.geometry.tree import LEAF_SIZE

_DOUBLES = ir.VectorType(ir.DoubleType(), LEAF_SIZE)
_SLACK = 1e-6  # more than `ray_meets` allows, which has the last word


class _Sums:
    """Arithmetic on points, each of which is three vectors."""

    def __init__(self, builder: Any) -> None:
        self._builder = builder

    def vector(self, values: list[Any]) -> Any:
        made = ir.Constant(_DOUBLES, None)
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


def _crossed_triangles(
    _typing: Any, corners: Any, _first: Any, _end: Any, origin: Any, direction: Any
) -> Any:
    """A bit for each slot from `first` up to `end` whose triangle the ray's whole line may pass through."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sums, (first, end), whole = _Sums(builder), arguments[1:3], ir.IntType(64)
        data, last = (
            context.make_array(corners)(context, builder, arguments[0]).data,
            builder.sub(end, whole(1)),
        )
        slots = [builder.add(first, whole(lane)) for lane in range(LEAF_SIZE)]
        slots = [builder.select(builder.icmp_signed("<", slot, last), slot, last) for slot in slots]
        rows = [builder.gep(data, [builder.mul(slot, whole(9))]) for slot in slots]
        columns = [
            sums.vector([builder.load(builder.gep(row, [whole(i)])) for row in rows]) for i in range(9)
        ]

        a, heading = columns[:3], sums.spread(arguments[4])
        ab, ac, offset = (
            sums.sub(point, a) for point in (columns[3:6], columns[6:], sums.spread(arguments[3]))
        )
        across = sums.cross(heading, ac)
        inverse = builder.fdiv(_DOUBLES([1.0] * LEAF_SIZE), sums.dot(ab, across))
        u = builder.fmul(sums.dot(offset, across), inverse)
        v = builder.fmul(sums.dot(heading, sums.cross(offset, ab)), inverse)
        inside = builder.fcmp_ordered("<=", builder.fadd(u, v), _DOUBLES([1.0 + _SLACK] * LEAF_SIZE))
        for share in (u, v):
            inside = builder.and_(inside, builder.fcmp_ordered(">=", share, _DOUBLES([-_SLACK] * LEAF_SIZE)))
        used = builder.sub(builder.shl(whole(1), builder.sub(end, first)), whole(1))
        return builder.and_(builder.zext(builder.bitcast(inside, ir.IntType(LEAF_SIZE)), whole), used)

    return types.int64(corners, types.int64, types.int64, origin, direction), emit


crossed_triangles: Any = intrinsic(_crossed_triangles)

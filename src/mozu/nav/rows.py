"""Rows of costs weighed against one another, eight at a time, with no slow loop for those left over."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

SLACK = 8  # entries that an array must have beyond its last row
_GREATEST = (1 << 31) - 1
_WORD = ir.IntType(32)


def _splat(builder: Any, value: Any, kind: Any = _WORD) -> Any:
    lanes = ir.VectorType(kind, SLACK)
    first = builder.insert_element(ir.Constant(lanes, None), builder.trunc(value, kind), _WORD(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_WORD, SLACK), None))


def _lanes_at(context: Any, builder: Any, kind: Any, array: Any, first: Any, done: Any) -> Any:
    place = builder.gep(context.make_array(kind)(context, builder, array).data, [builder.add(first, done)])
    return builder.bitcast(place, ir.VectorType(context.get_data_type(kind.dtype), SLACK).as_pointer())


def _is_within(builder: Any, count: Any, done: Any) -> Any:
    lanes = ir.Constant(ir.VectorType(_WORD, SLACK), list(range(SLACK)))
    return builder.icmp_signed("<", lanes, _splat(builder, builder.sub(count, done)))


def _lower(_typing: Any, costs: Any, _row: Any, others: Any, _other: Any, _count: Any, _more: Any) -> Any:
    """costs[row:][:count] = minimum(costs[row:][:count], others[other:][:count] + more). Both are int32."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        own, row, theirs, other, count, more = arguments
        with cgutils.for_range_slice(builder, count.type(0), count, count.type(SLACK)) as (done, _):
            place = _lanes_at(context, builder, costs, own, row, done)
            old = builder.load(place, align=4)
            new = builder.load(_lanes_at(context, builder, others, theirs, other, done), align=4)
            new = builder.add(new, _splat(builder, more))
            # Choosing the old value here would become a masked store, which is slow.
            new = builder.select(
                _is_within(builder, count, done), new, _splat(builder, count.type(_GREATEST))
            )
            builder.store(builder.select(builder.icmp_signed("<", new, old), new, old), place, align=4)
        return context.get_dummy_value()

    return types.none(costs, types.int64, others, *[types.int64] * 3), emit


def _mark(
    _typing: Any, next_hops: Any, costs: Any, _row: Any, _other: Any, _count: Any, _more: Any, _next_hop: Any
) -> Any:
    """signs[:count] = sign, wherever costs[row:] == costs[other:] + more. Signs are uint16."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        marks, table, row, other, count, more, next_hop = arguments
        with cgutils.for_range_slice(builder, count.type(0), count, count.type(SLACK)) as (done, _):
            own, theirs = (
                builder.load(_lanes_at(context, builder, costs, table, first, done), align=4)
                for first in (row, other)
            )
            is_equal = builder.icmp_signed("==", own, builder.add(theirs, _splat(builder, more)))
            is_marked = builder.and_(is_equal, _is_within(builder, count, done))
            place = _lanes_at(context, builder, next_hops, marks, row.type(0), done)
            old, new = builder.load(place, align=2), _splat(builder, next_hop, ir.IntType(16))
            builder.store(builder.select(is_marked, new, old), place, align=2)
        return context.get_dummy_value()

    return types.none(next_hops, costs, *[types.int64] * 5), emit


lower: Any = intrinsic(_lower)
mark: Any = intrinsic(_mark)

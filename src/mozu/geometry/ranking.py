"""A node's children, sorted by distance in LLVM's vectors, with no branch to guess wrong.

`stacks` is int32 (2, entries): children, and a key for each. A key is the bits of a float32 distance, which
sort as it does, but with a lane's number in the lowest three; or -1 for a box that is missed.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from mozu.geometry.simd import FLOATS, LANES, pick, splat

_WORD = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, LANES)
_BITONIC_SORT = (1, 3, 1, 7, 2, 1)  # at each stage, lane N is compared with lane N ^ this


def _descending(builder: Any, keys: Any) -> Any:
    for flip in _BITONIC_SORT:
        others = builder.shuffle_vector(keys, keys, _WORDS([lane ^ flip for lane in range(LANES)]))
        greater, lesser = (
            builder.select(builder.icmp_signed(order, keys, others), keys, others) for order in "><"
        )
        kept = [lane if lane < lane ^ flip else lane + LANES for lane in range(LANES)]
        keys = builder.shuffle_vector(greater, lesser, _WORDS(kept))
    return keys


def _in_order(builder: Any, values: Any, lanes: Any) -> Any:
    result = _WORDS(None)
    for place in map(_WORD, range(LANES)):
        value = builder.extract_element(values, builder.extract_element(lanes, place))
        result = builder.insert_element(result, value, place)
    return result


def _lanes_at(context: Any, builder: Any, kind: Any, array: Any, *indices: Any) -> Any:
    first = cgutils.get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, array), indices
    )
    return builder.bitcast(first, _WORDS.as_pointer())


def _write_keys(
    _typing: Any,
    boxes: Any,
    _node: Any,
    probes: Any,
    sides: Any,
    _ray: Any,
    _limit: Any,
    stacks: Any,
    _top: Any,
) -> Any:
    """A key for each of a node's boxes, from `top` up.

    sides: (rays, 6), where in a node are the three planes that a ray enters by, and the three it leaves by.
    probes: (rays, 9), how far it goes to reach each of those were it at zero; then 1 / direction.
    """

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def of_ray(kind: Any, array: Any, column: int) -> Any:
            data = context.make_array(kind)(context, builder, array).data
            width = 9 if kind is probes else 6
            return builder.load(
                builder.gep(builder.gep(data, [builder.mul(ray, whole(width))]), [whole(column)])
            )

        def crossing(plane: int) -> Any:
            side = builder.gep(first, [builder.zext(of_ray(sides, all_sides, plane), whole)])
            planes = builder.load(builder.bitcast(side, FLOATS.as_pointer()), align=4)
            start, pace = (
                splat(builder, of_ray(probes, all_probes, each)) for each in (plane, 6 + plane % 3)
            )
            # Fusing the two may change which boxes are looked into, but never what is found.
            return builder.fadd(builder.fmul(planes, pace, flags=["contract"]), start, flags=["contract"])

        all_boxes, node, all_probes, all_sides, ray, limit, all_stacks, top = arguments
        whole, data = node.type, context.make_array(boxes)(context, builder, all_boxes).data
        first = builder.gep(data, [builder.mul(node, whole(6 * LANES))])
        near, far = FLOATS(None), splat(builder, limit)
        for axis in range(3):
            near, far = pick(builder, ">", crossing(axis), near), pick(builder, "<", crossing(axis + 3), far)
        missed = builder.sext(builder.fcmp_unordered(">", near, far), _WORDS)
        keys = builder.and_(builder.bitcast(near, _WORDS), _WORDS([-LANES] * LANES))
        keys = builder.or_(builder.or_(keys, _WORDS([*range(LANES)])), missed)
        builder.store(keys, _lanes_at(context, builder, stacks, all_stacks, whole(1), top), align=4)
        return context.get_dummy_value()

    return types.none(
        boxes, types.int64, probes, sides, types.int64, types.float32, stacks, types.int64
    ), emit


def _stack_by_keys(_typing: Any, children: Any, _node: Any, stacks: Any, _top: Any) -> Any:
    """Sorts the keys from `top` up, the furthest lowest, with their children. Counts those met."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        all_children, node, all_stacks, top = arguments
        whole = node.type
        stacked, keyed = (_lanes_at(context, builder, stacks, all_stacks, whole(row), top) for row in (0, 1))
        unsorted = builder.load(keyed, align=4)
        keys = _descending(builder, unsorted)
        listed = builder.load(_lanes_at(context, builder, children, all_children, node, whole(0)), align=4)
        builder.store(
            _in_order(builder, listed, builder.and_(keys, _WORDS([LANES - 1] * LANES))), stacked, align=4
        )
        builder.store(keys, keyed, align=4)
        met = builder.bitcast(builder.icmp_signed(">=", unsorted, _WORDS(None)), ir.IntType(LANES))
        return builder.ctpop(builder.zext(met, whole))

    return types.int64(children, types.int64, stacks, types.int64), emit


write_keys: Any = intrinsic(_write_keys)
stack_by_keys: Any = intrinsic(_stack_by_keys)

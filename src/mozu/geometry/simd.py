"""Branch-free SIMD for the BVH, in LLVM: eight boxes tested at once and sorted, and memory on the stack.

`stacks` is int32 (2, entries): children, and a key for each. A key is the bits of a float32 distance, which
sort as it does, but with a lane's number in the lowest three; or -1 for a box that is missed.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8
STACK_SIZE = 512  # seven siblings for each level of the deepest BVH that can be built, and LANES spare

FLOATS = ir.VectorType(ir.FloatType(), LANES)

_WORD = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, LANES)
_BITONIC_SORT = (1, 3, 1, 7, 2, 1)  # at each stage, lane N is compared with lane N ^ this


def splat(builder: Any, value: Any) -> Any:
    """One float32 in every lane."""
    first = builder.insert_element(FLOATS(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def pick(builder: Any, order: str, a: Any, b: Any) -> Any:
    """The lesser for "<", and the greater for ">"."""
    return builder.select(builder.fcmp_ordered(order, a, b), a, b)


def _stack_of(kind: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(kind), size=STACK_SIZE)

    return intrinsic(lambda _typing: (types.CPointer(kind)(), emit))


int_stack = _stack_of(types.int32)
float_stack = _stack_of(types.float32)


def _entered_boxes(_typing: Any, boxes: Any, node: Any, probe: Any, _limit: Any, distances: Any) -> Any:
    """A bit for each of a node's boxes that the probe enters within the limit.

    boxes: (nodes, 6, LANES), least corners then greatest. probe: nine float32, being the moving box's
    greatest corner, its least, and 1 / direction. Where each box is entered goes to `distances`.
    """

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def crossing(axis: int, backward: int, forward: int) -> Any:
            """With one of two sides, by which way the probe goes along the axis."""
            goes_back = builder.fcmp_ordered("<", values[6 + axis], ir.FloatType()(0))
            side = builder.select(goes_back, node_number.type(backward), node_number.type(forward))
            index = builder.add(builder.mul(node_number, node_number.type(6)), side)
            planes = builder.load(builder.gep(rows, [index]), align=4)
            start = splat(builder, builder.select(goes_back, values[backward], values[forward]))
            return builder.fmul(builder.fsub(planes, start), splat(builder, values[6 + axis]))

        data = context.make_array(boxes)(context, builder, arguments[0]).data
        rows = builder.bitcast(data, FLOATS.as_pointer())
        node_number, values = arguments[1], cgutils.unpack_tuple(builder, arguments[2])
        near, far = splat(builder, ir.FloatType()(0)), splat(builder, arguments[3])
        for axis in range(3):
            near = pick(builder, ">", crossing(axis, axis + 3, axis), near)
            far = pick(builder, "<", crossing(axis, axis, axis + 3), far)
        builder.store(near, builder.bitcast(arguments[4], FLOATS.as_pointer()), align=4)
        entered = builder.bitcast(builder.fcmp_ordered("<=", near, far), ir.IntType(LANES))
        return builder.zext(entered, ir.IntType(64))

    return types.int64(boxes, types.int64, probe, types.float32, distances), emit


def _widen(_typing: Any, boxes: Any, _index: Any, others: Any, _other: Any) -> Any:
    """Makes a row of `boxes` hold a row of `others`. Both are float32 (rows, 6), least corner first."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def half(kind: Any, array: Any, index: Any, offset: int) -> Any:
            first = builder.add(builder.mul(index, index.type(6)), index.type(offset))
            data = context.make_array(kind)(context, builder, array).data
            return builder.bitcast(builder.gep(data, [first]), ir.VectorType(ir.FloatType(), 3).as_pointer())

        for offset, order in ((0, "<"), (3, ">")):
            place = half(boxes, arguments[0], arguments[1], offset)
            old = builder.load(place, align=4)
            new = builder.load(half(others, arguments[2], arguments[3], offset), align=4)
            builder.store(pick(builder, order, new, old), place, align=4)
        return context.get_dummy_value()

    return types.none(boxes, types.int64, others, types.int64), emit


def _prefetch(_typing: Any, array: Any, _element: Any) -> Any:
    """Starts an element of the flattened array on its way from memory."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word, place = (
            ir.IntType(32),
            builder.gep(context.make_array(array)(context, builder, arguments[0]).data, arguments[1:]),
        )
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        call = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(call, [builder.bitcast(place, cgutils.voidptr_t), word(0), word(3), word(1)])
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


entered_boxes: Any = intrinsic(_entered_boxes)
widen: Any = intrinsic(_widen)
prefetch: Any = intrinsic(_prefetch)
lowest_bit: Any = intrinsic(_lowest_bit)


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

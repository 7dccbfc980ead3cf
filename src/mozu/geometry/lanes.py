"""What numba cannot say by itself, in LLVM: eight boxes tested at once, and memory on the stack."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8
STACK_SIZE = 512  # seven siblings for each level of the deepest tree that can be built, and LANES spare

_FLOATS = ir.VectorType(ir.FloatType(), LANES)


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
        def spread(value: Any) -> Any:
            first = builder.insert_element(ir.Constant(_FLOATS, None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(
                first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
            )

        def pick(order: str, a: Any, b: Any) -> Any:
            return builder.select(builder.fcmp_ordered(order, a, b), a, b)

        def crossing(side: int) -> Any:
            index = builder.add(builder.mul(arguments[1], arguments[1].type(6)), arguments[1].type(side))
            planes = builder.load(builder.gep(rows, [index]), align=4)
            return builder.fmul(builder.fsub(planes, values[side]), values[6 + side % 3])

        data = context.make_array(boxes)(context, builder, arguments[0]).data
        rows = builder.bitcast(data, _FLOATS.as_pointer())
        values = [spread(value) for value in cgutils.unpack_tuple(builder, arguments[2])]
        near, far = spread(ir.FloatType()(0)), spread(arguments[3])
        for axis in range(3):
            low, high = crossing(axis), crossing(axis + 3)
            near = pick(">", pick("<", low, high), near)
            far = pick("<", pick(">", low, high), far)
        builder.store(near, builder.bitcast(arguments[4], _FLOATS.as_pointer()), align=4)
        entered = builder.bitcast(builder.fcmp_ordered("<=", near, far), ir.IntType(LANES))
        return builder.zext(entered, ir.IntType(64))

    return types.int64(boxes, types.int64, probe, types.float32, distances), emit


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


entered_boxes: Any = intrinsic(_entered_boxes)
lowest_bit: Any = intrinsic(_lowest_bit)

"""LLVM for indexing and counting loops, with the meaning that numba gives them but no trip through memory."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

DATA, SHAPE, STRIDES = 4, 5, 6  # in an array's structure
_WORD = ir.IntType(64)


def item_address(context: Any, builder: Any, kind: Any, array: Any, indices: list[tuple[Any, Any]]) -> Any:
    """indices: a value and its type for every axis."""
    shape, places = cgutils.unpack_tuple(builder, builder.extract_value(array, SHAPE)), []
    for axis, ((index, own), size) in enumerate(zip(indices, shape, strict=True)):
        place = context.cast(builder, index, own, types.intp if own.signed else types.uintp)
        known = getattr(place, "constant", None)
        if own.signed and not (isinstance(known, int) and known >= 0):
            is_from_end = builder.icmp_signed("<", place, place.type(0))
            place = builder.select(is_from_end, builder.add(place, size), place)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, place, size, axis)
        places.append(place)
    data = builder.extract_value(array, DATA)
    if kind.layout != "C":
        strides = cgutils.unpack_tuple(builder, builder.extract_value(array, STRIDES))
        return cgutils.get_item_pointer2(context, builder, data, shape, strides, kind.layout, places)
    offset = places[0]
    for place, size in zip(places[1:], shape[1:], strict=True):
        offset = builder.add(builder.mul(offset, size), place)
    return builder.gep(data, [offset])


def nested_array(context: Any, builder: Any, kind: Any, record: Any, field: str) -> Any:
    """A record's field that is an array. As with numba's, nothing owns it."""
    own, size = kind.typeof(field), context.get_abi_sizeof(context.get_data_type(kind.typeof(field).dtype))
    data = cgutils.get_record_member(builder, record, kind.offset(field), context.get_data_type(own.dtype))
    shape, strides = (
        cgutils.pack_array(builder, list(map(_WORD, each))) for each in (own.shape, own.strides)
    )
    layout = context.get_value_type(own)
    nobody = [pointer(None) for pointer in layout.elements[:2]]
    return _packed(builder, layout, [*nobody, _WORD(own.nitems), _WORD(size), data, shape, strides])


def plain_range(context: Any, builder: Any, ends: list[Any]) -> Any:
    """`range(stop)` or `range(start, stop)`."""
    layout = context.get_value_type(types.range_state64_type)
    return _packed(builder, layout, [_WORD(0), *ends, _WORD(1)][-3:])


def is_plain_range(builder: Any, kind: Any, state: Any) -> bool:
    return kind == types.range_state64_type and getattr(builder.extract_value(state, 2), "constant", 0) == 1


def begin_range(context: Any, builder: Any, state: Any) -> Any:
    start, stop, step = cgutils.unpack_tuple(builder, state)
    now, left = (cgutils.alloca_once_value(builder, each) for each in (start, builder.sub(stop, start)))
    return _packed(builder, context.get_value_type(types.range_iter64_type), [now, stop, step, left])


def next_in_range(context: Any, builder: Any, pair: Any, iterator: Any) -> Any:
    """The number, and whether there was one."""
    now, _, step, left = cgutils.unpack_tuple(builder, iterator)
    number, count = builder.load(now), builder.load(left)
    builder.store(builder.add(number, step, flags=["nsw"]), now)
    builder.store(builder.sub(count, _WORD(1), flags=["nsw"]), left)
    return _packed(builder, context.get_value_type(pair), [number, builder.icmp_signed(">", count, _WORD(0))])


def _packed(builder: Any, layout: Any, members: list[Any]) -> Any:
    whole = layout(ir.Undefined)
    for index, member in enumerate(members):
        whole = builder.insert_value(whole, member, index)
    return whole

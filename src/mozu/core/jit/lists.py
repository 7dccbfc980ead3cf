"""`to_list`: a kernel hands Python a list without making one of numba's own first."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import box, intrinsic, models, register_model


class _Listed(types.Type):
    def __init__(self, member: Any) -> None:
        self.member = member
        super().__init__(f"listed({member})")


@register_model(_Listed)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: _Listed) -> None:
        super().__init__(manager, kind, [("first", types.CPointer(kind.member)), ("count", types.int64)])


@box(_Listed)
def _box(kind: _Listed, value: Any, boxing: Any) -> Any:
    builder = boxing.builder
    first, count = cgutils.unpack_tuple(builder, value, 2)
    made = boxing.pyapi.list_new(count)
    with (
        builder.if_then(cgutils.is_not_null(builder, made)),
        cgutils.for_range(builder, count) as loop,
    ):
        member = boxing.box(kind.member, builder.load(builder.gep(first, [loop.index])))
        boxing.pyapi.list_setitem(made, loop.index, member)
    return made


def _listed(_typing: Any, array: Any, _count: Any) -> Any:
    """The first numbers of an array that outlives the call; or its first rows of three, as tuples."""
    kind = _Listed(array.dtype if array.ndim == 1 else types.UniTuple(array.dtype, 3))

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        first = builder.bitcast(data, context.get_data_type(kind.member).as_pointer())
        return cgutils.make_anonymous_struct(builder, [first, arguments[1]])

    return kind(array, types.int64), emit


to_list: Any = intrinsic(_listed)

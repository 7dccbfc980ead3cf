"""The commonest calls, written in place. For most, numba would compile a function for each set of types."""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.typing.npydecl import parse_dtype, parse_shape
from numba.cpython.builtins import do_minmax
from numba.np.arrayobj import _empty_nd_impl, _parse_empty_args

from mozu.core.jit.instructions import SHAPE, plain_range


def signature_of(typing: Any, function: Any, given: Any) -> Any:
    """None for a call that numba is to look up."""
    if _is_extreme(function, given):
        numbers = tuple(map(types.unliteral, given))
        return typing.unify_types(*numbers)(*numbers)
    if _is_truncation(function, given):
        return types.int64(*given)
    if _is_allocation(function, given):
        dtype = parse_dtype(given[1]) if given[1:] else types.float64
        return types.Array(dtype, parse_shape(given[0]), "C")(*map(types.unliteral, given))
    return None


def emit(context: Any, builder: Any, function: Any, signature: Any, arguments: Any) -> Any:
    """The result; or None, for a call that numba is to write."""
    given = signature.args
    if function is len and isinstance(given[0], types.Array):
        return builder.extract_value(arguments[0], [SHAPE, 0])
    if function is range and given in ((types.int64,), (types.int64, types.int64)):
        return plain_range(context, builder, arguments)
    if _is_extreme(function, given):
        return do_minmax(context, builder, given, arguments, operator.lt if function is min else operator.gt)
    if _is_truncation(function, given):
        return context.cast(builder, arguments[0], given[0], signature.return_type)
    if _is_allocation(function, given):
        array = _empty_nd_impl(context, builder, *_parse_empty_args(context, builder, signature, arguments))
        if function is np.zeros:
            cgutils.memset(builder, array.data, builder.mul(array.itemsize, array.nitems), 0)
        return array._getvalue()
    return None


def _is_extreme(function: Any, given: Any) -> bool:
    are_numbers = len(given) > 1 and all(isinstance(each, types.Number) for each in given)
    return are_numbers and (function is min or function is max)


def _is_truncation(function: Any, given: Any) -> bool:
    return function is int and len(given) == 1 and isinstance(given[0], types.Float)


def _is_allocation(function: Any, given: Any) -> bool:
    if not (function is np.empty or function is np.zeros) or not 1 <= len(given) <= 2:
        return False
    return parse_shape(given[0]) is not None and all(
        isinstance(each, types.NumberClass) for each in given[1:]
    )

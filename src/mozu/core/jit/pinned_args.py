"""Calls of a kernel that spare numba the unpacking of a BVH's arrays, which takes longer than a ray does.

The arrays are laid out once as numba's own structures, and the kernel is handed only their address.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic


class PinnedArgs:
    """For values of one type: tuples of arrays, or of more such tuples."""

    def __init__(self, example: tuple[Any, ...]) -> None:
        self._kind = kind = numba.typeof(example)

        def load(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.load(builder.inttoptr(arguments[0], context.get_value_type(kind).as_pointer()))

        self.at: Any = intrinsic(lambda _typing, address: (kind(types.int64), load))

    def bound(self, kernel: Any, value: tuple[Any, ...], *examples: Any) -> Callable[..., Any]:
        """`kernel(address, ...)` without its first argument. The rest are converted to the examples' types.

        The kernel gets the value back by `at(address)`, and sees whatever is later written to its arrays.
        """
        if numba.typeof(value) != self._kind:
            raise TypeError(f"{numba.typeof(value)} is not {self._kind}")
        words = np.array(_words(value), np.int64)
        entry = kernel.compile((types.int64, *map(numba.typeof, examples)))
        call = partial(entry, words.ctypes.data)
        call.keeps = words, value  # type: ignore[attr-defined]
        return call


def _words(value: Any) -> list[int]:
    """An array has no owner here, so that nothing counts references to it."""
    if isinstance(value, np.ndarray):
        return [0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides]
    return [word for member in value for word in _words(member)]

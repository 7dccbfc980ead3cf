"""Rows of an array as plain numbers and back, several times as quickly as by numpy's own fields."""

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

_CODES = {"f": "d", "i": "q", "b": "?"}


class Columns:
    def __init__(self, row: np.dtype[Any], *names: str) -> None:
        """These columns of a row, or else all. They must be in its order, and a vector comes flat."""
        fields: Any = row.fields
        layout, end = "<", 0
        for name in names or fields:
            column, start = fields[name][:2]
            layout += f"{start - end}x{column.itemsize // column.base.itemsize}{_CODES[column.base.kind]}"
            end = start + column.itemsize
        struct: Any = Struct(f"{layout}{row.itemsize - end}x")
        self.of_each: Callable[[NDArray[Any]], Iterator[tuple[Any, ...]]] = struct.iter_unpack
        self.pack: Callable[..., bytes] = struct.pack  # the other columns are zero
        self._unpack, self._size = struct.unpack_from, row.itemsize

    def of(self, rows: NDArray[Any], number: int) -> tuple[Any, ...]:
        return self._unpack(rows, number * self._size)

"""Rows of an array as plain numbers and back, several times as quickly as by numpy's own fields."""

from struct import Struct
from typing import Any

import numpy as np

_CODES = {"f": "d", "i": "q", "b": "?"}


def columns(row: np.dtype[Any], *names: str) -> Struct:
    """For these columns of a row, or else for all. They must be in its order, and a vector comes flat."""
    layout, end = "<", 0
    for name in names or row.names or ():
        column, start = (row.fields or {})[name][:2]
        layout += f"{start - end}x{column.itemsize // column.base.itemsize}{_CODES[column.base.kind]}"
        end = start + column.itemsize
    return Struct(f"{layout}{row.itemsize - end}x")

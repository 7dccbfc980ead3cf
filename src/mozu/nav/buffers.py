"""Arrays and indices for searches, which spend most of their time waiting for memory."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_SMALL = 2 << 20  # bytes
_CACHE_LINE = 64

# Casts for kernels. An unsigned index spares the test for a negative one; a signed one may be -1.
unsigned: Any = np.uint32
signed: Any = np.int64


def lazy_zeros(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """They begin at a cache line, and take memory only where they are used, as `np.zeros` may not."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    if size >= _SMALL:
        return np.ndarray(shape, kind, mmap.mmap(-1, size))
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, room, -room.ctypes.data % _CACHE_LINE)

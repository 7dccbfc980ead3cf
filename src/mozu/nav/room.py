"""Room for the longest search there could be, of which most searches touch only a little."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_SMALL = 2 << 20  # bytes


def lazy_zeros(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """Zeros that take memory only where they are used. `np.zeros` may be given pages that take it already."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    return np.zeros(shape, kind) if size < _SMALL else np.ndarray(shape, kind, mmap.mmap(-1, size))

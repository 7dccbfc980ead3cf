"""A binary heap of whole numbers, each a cost with an index in its low bits, so that no two ever tie."""

import numpy as np

from mozu.core.arrays import I64
from mozu.core.jit.kernel import kernel

_INDEX_BITS = 28
_PER_METRE = 4096.0
_DEAREST = 8e6  # metres


@kernel(inline=True)
def heap_key(cost: float, index: int) -> int:
    return int(min(cost, _DEAREST) * _PER_METRE) << _INDEX_BITS | np.int64(index)


@kernel(inline=True)
def index_of(key: int) -> int:
    return key & (1 << _INDEX_BITS) - 1


@kernel(inline=True)
def push(heap: I64, size: int, key: int) -> int:
    """Gives the new size."""
    hole = size
    while hole > 0 and heap[np.uint32(hole - 1 >> 1)] > key:
        heap[np.uint32(hole)], hole = heap[np.uint32(hole - 1 >> 1)], hole - 1 >> 1
    heap[np.uint32(hole)] = key
    return size + 1


@kernel(inline=True)
def pop(heap: I64, size: int) -> int:
    """The least key. `size` is what remains afterwards."""
    least, last, hole, child = heap[0], heap[np.uint32(size)], 0, 1
    while child < size:
        child += heap[np.uint32(child + 1)] < heap[np.uint32(child)]
        if heap[np.uint32(child)] >= last:
            break
        heap[np.uint32(hole)], hole, child = heap[np.uint32(child)], child, 2 * child + 1
    heap[np.uint32(hole)] = last
    return least

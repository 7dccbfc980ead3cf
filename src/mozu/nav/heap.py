"""A binary heap of whole numbers, each a cost with an index in its low bits, so that no two ever tie."""

from mozu.core.arrays import I64
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed, unsigned

_INDEX_BITS = 28
_PER_METRE = 4096.0
_DEAREST = 8e6  # metres


@kernel(inline=True)
def heap_key(cost: float, index: int) -> int:
    return int(min(cost, _DEAREST) * _PER_METRE) << _INDEX_BITS | signed(index)


@kernel(inline=True)
def index_of(key: int) -> int:
    return key & (1 << _INDEX_BITS) - 1


@kernel(inline=True)
def push(heap: I64, size: int, key: int) -> int:
    """Gives the new size."""
    hole = size
    while hole > 0 and heap[unsigned(hole - 1 >> 1)] > key:
        heap[unsigned(hole)], hole = heap[unsigned(hole - 1 >> 1)], hole - 1 >> 1
    heap[unsigned(hole)] = key
    return size + 1


@kernel(inline=True)
def pop(heap: I64, size: int) -> int:
    """The least key. `size` is what remains afterwards."""
    least, last, hole, child = heap[0], heap[unsigned(size)], 0, 1
    while child < size:
        child += heap[unsigned(child + 1)] < heap[unsigned(child)]
        if heap[unsigned(child)] >= last:
            break
        heap[unsigned(hole)], hole, child = heap[unsigned(child)], child, 2 * child + 1
    heap[unsigned(hole)] = last
    return least

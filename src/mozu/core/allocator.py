"""Makes it safe to call Panda3D from two threads on Linux.

Panda3D has an allocator of its own, which takes memory with `sbrk`, as the C library's does. They share no
lock, so two threads that allocate at once can be given the same pages. But once `sbrk` has failed it,
Panda3D's uses only `mmap`.
"""

import ctypes
import mmap
import sys
from contextlib import suppress
from functools import cache

import numpy as np
from panda3d.core import PTA_uchar

_BLOCK = 128 << 10  # bytes; much larger ones are mapped in any case
_MOST_BLOCKS = 4096
_M_ARENA_MAX = -8


@cache
def separate_allocators() -> None:
    """Call it before there is a second thread."""
    if sys.platform != "linux":
        return
    libc, address, size = ctypes.CDLL(None), ctypes.c_void_p, ctypes.c_ssize_t
    with suppress(AttributeError):  # it is not GNU's
        libc.mallopt(_M_ARENA_MAX, 1)  # a thread's own arena would keep what it had needed for loading
    libc.sbrk.restype = libc.mmap.restype = address
    heap_end = libc.sbrk(size(0))
    next_page, page = address(heap_end + -heap_end % mmap.PAGESIZE), size(mmap.PAGESIZE)
    fence = libc.mmap(next_page, page, mmap.PROT_READ, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, size(0))
    blocks = []
    for _ in range(_MOST_BLOCKS):  # until its free memory is used up, and it has met the fence
        blocks.append(np.asarray(memoryview(PTA_uchar.empty_array(_BLOCK))))
        if blocks[-1].ctypes.data > heap_end:
            break
    libc.munmap(address(fence), page)

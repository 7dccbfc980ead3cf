"""Kernels release the GIL, so threads can share out a long batch."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from mozu.core.progress import advance

_PIECES = 64


def parallel_for(count: int, work: Callable[[int, int], None]) -> None:
    """Calls `work(start, end)` over all of `range(count)`, on every core, and reports progress."""
    step = max(-(-count // _PIECES), 1)
    starts = range(0, count, step)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for done, _ in enumerate(pool.map(lambda start: work(start, min(start + step, count)), starts), 1):
            advance(done / len(starts))

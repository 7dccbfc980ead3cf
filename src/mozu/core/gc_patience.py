"""Spares work that makes very many objects most of Python's collections."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_SELDOM = 100_000  # new objects between two collections


class _Collector:
    lock, askers, usual = Lock(), 0, gc.get_threshold()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """On any thread. The last to end puts things back as they were."""
    with _Collector.lock:
        if not _Collector.askers:
            _Collector.usual = gc.get_threshold()
            gc.set_threshold(_SELDOM)
        _Collector.askers += 1
    try:
        yield
    finally:
        with _Collector.lock:
            _Collector.askers -= 1
            if not _Collector.askers:
                gc.set_threshold(*_Collector.usual)

"""Python's full collections look at every object there is, which takes a tenth of a second."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_has_frozen = False


def collect_and_freeze() -> None:
    """Collects now, and sets all that is left aside: those that come in play then have little to look at."""
    global _has_frozen
    if _has_frozen:  # or else only what was imported is
        gc.unfreeze()
    gc.collect()
    gc.freeze()
    _has_frozen = True
    return_free_memory()


@contextmanager
def gc_disabled() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def importing() -> Iterator[None]:
    """What an import makes is there to stay, so the collector need look at it neither now nor later."""
    with gc_disabled():
        try:
            yield
        finally:
            gc.freeze()


def return_free_memory() -> None:
    """The GNU allocator would keep what loading needed for a moment."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # it is another
            ctypes.CDLL(None).malloc_trim(0)

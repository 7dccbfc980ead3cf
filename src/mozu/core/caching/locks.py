"""So that threads and processes which want the same thing cached do not all make it."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from mozu.core.folders import cache_folder

_PATIENCE = 120.0  # seconds; the holder may have been stopped
_GLANCE = 0.02


@contextmanager
def sole_maker(name: str) -> Iterator[None]:
    """Waits for whoever is making `name`. It only saves work, so where it cannot lock it goes ahead."""
    path = cache_folder() / "locks" / name
    with ExitStack() as stack:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            file, deadline = stack.enter_context(path.open("ab")), time.monotonic() + _PATIENCE
            while not _try_lock(file) and time.monotonic() < deadline:
                time.sleep(_GLANCE)
        try:
            yield
        finally:
            if sys.platform == "win32":  # which deletes no file that is open
                stack.close()
            with suppress(OSError):
                path.unlink()


def _try_lock(file: IO[bytes]) -> bool:
    """The system lets go when the file is closed, or its process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True

"""Work that goes on beside the caller's own, to shorten the wait when a large mesh is cut in play."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

_WORTH_A_THREAD = 20_000  # rectangles or portals


class _AtOnce(Executor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **named: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(work(*args, **named))
        return done


def second_core(size: int) -> Executor:
    """It does one job at a time, in order. With little to do, that is in the caller's own thread."""
    return ThreadPoolExecutor(1) if size >= _WORTH_A_THREAD else _AtOnce()

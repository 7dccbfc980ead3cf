"""How far long work has come, told to whoever is listening on this thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]  # the stage's text identifier, and the share of all that is done

_span: ContextVar[tuple[Listener, str, float, float] | None] = ContextVar("span", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _span.set((listener, "", 0.0, 1.0))
    try:
        yield
    finally:
        _span.reset(token)


@contextmanager
def stage(name: str, start: float, end: float) -> Iterator[None]:
    """Work that takes from `start` to `end` of the stage that it is part of."""
    if (outer := _span.get()) is None:
        yield
        return
    listener, _, first, last = outer
    token = _span.set((listener, name, first + (last - first) * start, first + (last - first) * end))
    try:
        advance(0.0)
        yield
        advance(1.0)
    finally:
        _span.reset(token)


def advance(share: float) -> None:
    if span := _span.get():
        listener, name, first, last = span
        listener(name, first + (last - first) * share)

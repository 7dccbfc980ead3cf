"""What each task of a tick or a frame has cost, under the name that PStats knows it by."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any

_SPENT: dict[str, float] = defaultdict(float)  # seconds by the clock, since the program began


def profiled(name: str, task: Callable[[Any], None], subject: Any) -> None:
    started = perf_counter()
    task(subject)
    _SPENT[name] += perf_counter() - started


def profile_each(tasks: Iterable[tuple[str, Callable[..., None]]], *arguments: Any) -> None:
    started = perf_counter()
    for name, task in tasks:
        task(*arguments)
        ended = perf_counter()
        _SPENT[name] += ended - started
        started = ended


class CostMeter:
    def __init__(self) -> None:
        self._read = dict(_SPENT)

    def take(self) -> dict[str, float]:
        """Seconds for each task since the last call, in the order that they first ran."""
        before, self._read = self._read, dict(_SPENT)
        return {name: seconds - before.get(name, 0.0) for name, seconds in self._read.items()}

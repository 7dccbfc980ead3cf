"""Timing that holds on a busy machine: processor time, in rounds that the two sides take by turns."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, NamedTuple

from mozu.bench.results import UNITS, Result

Work = Callable[[], Any]


class Peer(NamedTuple):
    name: str
    work: Work


class Race(NamedTuple):
    result: Result
    ours: Any  # what the last round gave
    peer: Any


def timed(work: Work) -> tuple[float, Any]:
    """Seconds of processor time, on all of this process's threads, and what the work gave."""
    started = time.process_time()
    answer = work()
    return time.process_time() - started, answer


def race(
    input_: str, unit: str, ours: Work, peer: Peer | None, rounds: int, count: int = 1, is_warm: bool = False
) -> Race:
    """Medians for one of `count` pieces of work. Unless all `is_warm`, an untimed round comes first."""
    sides = [ours, peer.work] if peer else [ours]
    seconds: list[list[float]] = [[] for _ in sides]
    answers: list[Any] = [None, None]
    for _ in range(rounds + (not is_warm)):
        for side, work in enumerate(sides):
            answers[side] = None  # or it would be freed on the clock
            spent, answers[side] = timed(work)
            seconds[side].append(spent)
    medians = [max(median(each[-rounds:]), 1e-9) / count / UNITS[unit] for each in seconds]
    result = Result(input_, unit, medians[0])
    if peer:
        result.peer, result.peer_name = medians[1], peer.name
    return Race(result, *answers)


@contextmanager
def one_core() -> Iterator[None]:
    """For this thread and those that it starts. Embree then starts none, and so wastes no time spinning."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)

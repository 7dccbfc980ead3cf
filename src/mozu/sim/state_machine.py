"""States as tables of guards and bodies, run in two phases.

First every subject's guards are read against a world that nothing is changing; only then do the
chosen bodies run. So no result depends on who comes first. A guard must change nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Subject = TypeVar("Subject")


@dataclass(frozen=True, slots=True)
class Rule(Generic[Subject]):
    guard: Callable[[Subject], Any]
    body: Callable[[Subject], None]


class State(Generic[Subject]):
    """The first rule whose guard holds is the one that runs."""

    def __init__(self, name: str, *rules: Rule[Subject]) -> None:
        self.name = name
        self.rules = rules


def when(guard: Callable[[Subject], Any], body: Callable[[Subject], None]) -> Rule[Subject]:
    return Rule(guard, body)


def otherwise(body: Callable[[Subject], None]) -> Rule[Subject]:
    return Rule(lambda _: True, body)


def by_name(*states: State[Subject]) -> dict[str, State[Subject]]:
    return {state.name: state for state in states}


def step_all(subjects: Iterable[tuple[State[Subject], Subject]]) -> None:
    chosen = []
    for state, subject in subjects:
        for rule in state.rules:
            if rule.guard(subject):
                chosen.append((rule.body, subject))
                break
    for body, subject in chosen:
        body(subject)

"""Declares the functions of `game` that are written in Lua, because they wait or take functions."""

from collections.abc import Callable
from typing import Annotated, Any, Protocol

import msgspec

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.script.api.call import PreludeCalls
from mozu.script.api.cutscenes import Manner
from mozu.script.api.names import Behaviour, EventName, Name, NewBehaviour, Signal, Text, about
from mozu.script.api.texts import Values
from mozu.script.api.world import Found

Action = Callable[[], None]
Condition = Callable[[], Any]


class Blow(Record, frozen=True):
    """A hit that has been weighed, and has yet to wound."""

    target: str
    by: str | None
    damage: float
    zone: str | None
    weapon: str | None
    pos: Vec
    target_id: int
    by_id: int | None


class Rule(Record, frozen=True):
    """A behaviour's guard, `when`, and its body. One with no guard always holds."""

    run: Callable[[Found], None]
    when: Callable[[Found], Any] | None = None


class Line(Manner, frozen=True, kw_only=True):
    """Who speaks, his text, and the keys of its manner."""

    who: Name = msgspec.field(name="1")
    text: Text = msgspec.field(name="2")


class RadioManner(Record, frozen=True):
    """How a line on the radio waits."""

    patience: Annotated[float, about("Seconds that it waits for a lull.")] = 10.0
    unless: Annotated[Condition | None, about("It is dropped once this gives true.")] = None
    values: Annotated[Values | None, about("For the blanks of its text.")] = None


@PreludeCalls
class Handlers(Protocol):
    def on(self, event: EventName, name: Signal | None, handler: Callable[[Any], None]) -> Action:
        """Listens for an event. Gives a function that stops the listening."""

    def on_hit(self, name: Name | None, handler: Callable[[Blow], float | None]) -> Action:
        """Adds a hit handler, which may change the damage, and gives a function that takes it away."""

    def after(self, seconds: float, handler: Action) -> Action:
        """Runs the handler once, so much later. Gives a function that stops the timer."""

    def every(self, seconds: float, handler: Action) -> Action:
        """Runs the handler again and again. Gives a function that stops the timer."""

    def wait(self, seconds: float) -> None:
        """Waits, for at least a tick."""

    def wait_until(self, condition: Condition) -> None:
        """Waits until a function, asked ten times a second, gives true."""

    def behaviour(self, name: NewBehaviour, rules: list[Rule]) -> None:
        """Defines a behaviour: the body of its first true rule runs."""

    def behave(self, name: Name, behaviour: Behaviour | None = None) -> None:
        """Gives a behaviour to a soldier, or to all of an `@CLASS`, or takes it off."""


@PreludeCalls
class Scenes(Protocol):
    def cutscene(self, scene: Action) -> None:
        """Runs a function as a scene, during which the player only watches."""

    def say(self, who: Name, text: Text, manner: Manner | None = None) -> None:
        """Speaks one line, and waits until it is over."""

    def dialogue(self, lines: list[Line]) -> None:
        """Speaks several lines, and waits until they are over."""

    def radio(self, name: Text, text: Text, manner: RadioManner | None = None) -> bool:
        """Speaks a line on the radio while the player plays on. Gives whether it was heard to its end."""

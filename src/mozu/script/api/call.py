"""A call is a Python function: its signature gives the arguments that Lua must pass."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from mozu.core.errors import CommandError
from mozu.level.brushes import WORLD_LIMIT
from mozu.sim.simulation import Simulation

Metres = Annotated[float, msgspec.Meta(ge=-WORLD_LIMIT, le=WORLD_LIMIT)]
Degrees = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=3600)]
Point = tuple[Metres, Metres, Metres]
Place = str | Point  # a name, or a point

# Work, as Lua instructions: what a call costs the script.
CHEAP, DEAR, VERY_DEAR = 1_000, 10_000, 50_000


class Call:
    def __init__(self, function: Callable[..., Any], cost: int, only_asks: bool, is_private: bool) -> None:
        self.name = function.__name__.rstrip("_")
        self.is_private = is_private
        self._function, self._cost, self._only_asks = function, cost, only_asks
        self._parameters = list(inspect.signature(function).parameters.values())[1:]

    @property
    def usage(self) -> str:
        words = [
            each.name.rstrip("_") if each.default is each.empty else f"[{each.name}]"
            for each in self._parameters
        ]
        return f"game.{self.name}({', '.join(words)})"

    def described(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "cost": self._cost,
            "only_asks": self._only_asks,
            "is_private": self.is_private,
        }

    def __call__(self, sim: Simulation, arguments: list[Any]) -> Any:
        """Raises MozuError."""
        if any(each is not None for each in arguments[len(self._parameters) :]):
            raise self._misuse("there are too many arguments")
        given = arguments + [None] * len(self._parameters)
        return self._function(sim, *map(self._converted, self._parameters, given))

    def _converted(self, parameter: inspect.Parameter, value: Any) -> Any:
        name = parameter.name.rstrip("_")
        if value is None:
            if parameter.default is parameter.empty:
                raise self._misuse(f"{name} is missing")
            return parameter.default
        if parameter.annotation is str and isinstance(value, int | float):
            return str(value).lower()
        try:
            return msgspec.convert(value, parameter.annotation)
        except msgspec.ValidationError as error:
            raise self._misuse(f"{name} is wrong: {error}") from None

    def _misuse(self, cause: str) -> CommandError:
        return CommandError(cause if self.is_private else f"{cause}; write it as {self.usage}")


def call(
    cost: int = CHEAP, only_asks: bool = False, is_private: bool = False
) -> Callable[[Callable[..., Any]], Call]:
    """A guard may make only the calls that `only_asks`. A private one is for the prelude alone."""
    return lambda function: Call(function, cost, only_asks, is_private)

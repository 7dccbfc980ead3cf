"""A call is declared once, as a Python function. Its signature gives the arguments that Lua must pass.

The checks in play, `mozu check` and the definitions for editors all follow from the types and the docstring.
"""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin

import msgspec

from mozu.core.errors import CommandError, nearest_or_all
from mozu.level.brushes import WORLD_LIMIT
from mozu.script.api.names import Name
from mozu.script.api.shapes import Shape, shape_of
from mozu.sim.simulation import Simulation

Metres = Annotated[float, msgspec.Meta(ge=-WORLD_LIMIT, le=WORLD_LIMIT)]
Degrees = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=3600)]
Point = tuple[Metres, Metres, Metres]
Place = Name | Point

# Work, as Lua instructions: what a call costs the script.
CHEAP, DEAR, VERY_DEAR = 1_000, 10_000, 50_000
_LUA_TYPES = {
    "str": "a string", "float": "a number", "int": "a whole number", "bool": "true or false",
    "array": "a list", "object": "a table of keys",
}  # fmt: skip


class Declaration:
    """What a script is told of one function of `game`. Its first parameter is not the script's to give."""

    is_private = False
    short_form: "Call | None" = None  # which takes a place as its second argument, in place of x, y and z

    def __init__(self, function: Callable[..., Any]) -> None:
        signature = inspect.signature(function)
        self.name = function.__name__.rstrip("_")
        self.help = " ".join((function.__doc__ or "").split())
        self.parameters = list(signature.parameters.values())[1:]
        self.result = signature.return_annotation

    @property
    def usage(self) -> str:
        words = [
            f"[{name_of(each)}]" if is_skippable(each) or each.default is not each.empty else name_of(each)
            for each in self.parameters
        ]
        return f"game.{self.name}({', '.join(words)})"


class Call(Declaration):
    def __init__(self, function: Callable[..., Any], cost: int, only_asks: bool, is_private: bool) -> None:
        super().__init__(function)
        self.is_private = is_private
        self._function, self._cost, self.only_asks = function, cost, only_asks

    def shortened(self, function: Callable[..., Any]) -> None:
        """Decorates its `short_form`."""
        self.short_form = Call(function, self._cost, self.only_asks, self.is_private)
        self.short_form.name = self.name

    def described(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "cost": self._cost,
            "only_asks": self.only_asks,
            "is_private": self.is_private,
        }

    def words(self, kind: str, arguments: list[Any]) -> list[str]:
        """The names of this kind among them."""
        pairs = zip(self._shapes, arguments, strict=False)
        return [word for shape, value in pairs for word in shape.words(kind, value)]

    @cached_property
    def _shapes(self) -> list[Shape]:
        return [shape_of(each.annotation) for each in self.parameters]

    def __call__(self, sim: Simulation, arguments: list[Any]) -> Any:
        """Raises MozuError."""
        if self.short_form and arguments[1:] and isinstance(arguments[1], str | list):
            return self.short_form(sim, arguments)
        if any(each is not None for each in arguments[len(self.parameters) :]):
            raise self._misuse("there are too many arguments")
        given = arguments + [None] * len(self.parameters)
        return self._function(sim, *map(self._converted, self.parameters, given))

    def _converted(self, parameter: inspect.Parameter, value: Any) -> Any:
        name = name_of(parameter)
        if value is None:
            if parameter.default is parameter.empty:
                raise self._misuse(f"{name} is missing")
            return parameter.default
        if isinstance(value, int | float) and is_string(parameter.annotation):
            return str(value).lower()
        try:
            return msgspec.convert(value, parameter.annotation)
        except msgspec.ValidationError as error:
            with suppress(msgspec.ValidationError):  # Lua cannot tell an empty list from an empty table
                if value == {}:
                    return msgspec.convert([], parameter.annotation)
            raise self._refusal(name, shape_of(parameter.annotation), str(error)) from None

    def _refusal(self, name: str, shape: Shape, cause: str) -> CommandError:
        if unknown := re.match(r"Object contains unknown field `(.*?)`(?: - at (.*))?$", cause, re.DOTALL):
            inner = [each for each in shape.walk() if each.keys][1:] if unknown[2] else []
            known = [key for each in inner for key in each.key_names()] or shape.key_names()
            cause = f"has no key '{unknown[1]}'{nearest_or_all(unknown[1], known)}"
        elif unknown := re.match(r"Invalid enum value '(.*?)'", cause):
            known = [str(choice) for each in shape.walk() for choice in each.choices]
            name = in_lua_words(cause)[0] or name
            cause = f"cannot be '{unknown[1]}'{nearest_or_all(unknown[1], known)}"
        else:
            key, fault = in_lua_words(cause)
            return self._misuse(f"{key or name} {fault}")
        return CommandError(f"{name} {cause}" if self.is_private else f"game.{self.name}: {name} {cause}")

    def _misuse(self, cause: str) -> CommandError:
        return CommandError(cause if self.is_private else f"{cause}; write it as {self.usage}")


def in_lua_words(cause: str) -> tuple[str, str]:
    """The key that a complaint of msgspec's is about, if any, and what is wrong with it."""
    fault, _, path = cause.partition(" - at `")
    key = (re.findall(r"\.(\w+)", path) or [""])[-1]
    if missing := re.match(r"Object missing required field `(.*)`", fault):
        return key, f"lacks '{missing[1]}'"
    if not fault.startswith("Expected "):
        return key, f"is wrong: {fault}"

    def named(types: re.Match[str]) -> str:
        return " or ".join(_LUA_TYPES.get(each, each) for each in types[1].split(" | ") if each != "null")

    wanted = re.sub("`(.*?)`", named, fault.removeprefix("Expected ").replace(", got ", ", not "))
    return key, f"{'has a value that ' * path.endswith(']`')}must be {wanted}"


def call(
    cost: int = CHEAP, only_asks: bool = False, is_private: bool = False
) -> Callable[[Callable[..., Any]], Call]:
    """A guard may make only the calls that `only_asks`. A private one is for the prelude alone."""
    return lambda function: Call(function, cost, only_asks, is_private)


class PreludeCalls(list[Declaration]):
    """Decorates a Protocol whose methods declare functions of `game` that are written in lua/prelude/."""

    def __init__(self, protocol: type) -> None:
        methods = (each for name, each in vars(protocol).items() if not name.startswith("_"))
        super().__init__(map(Declaration, methods))


def name_of(parameter: inspect.Parameter) -> str:
    return parameter.name.rstrip("_")


def is_skippable(parameter: inspect.Parameter) -> bool:
    """One that may be None and has no default is simply left out, as the name is in `game.on`."""
    return parameter.default is parameter.empty and type(None) in get_args(parameter.annotation)


def is_string(annotation: Any) -> bool:
    """A number is taken for one."""
    return (get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation) is str

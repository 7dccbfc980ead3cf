"""A console command is a function: its signature gives the arguments and its docstring the help."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from mozu.core.errors import CommandError
from mozu.core.settings.values import TEXT, ValueType, between, whole

_KINDS: dict[object, ValueType[Any]] = {float: between(-1e6, 1e6), int: whole(0, 1_000_000_000), str: TEXT}
Choices = Callable[[], Iterable[str]]


@dataclass(frozen=True)
class ConsoleCommand:
    name: str
    function: Callable[..., None]
    choices: Choices = tuple  # what Tab offers for the first argument
    is_cheat: bool = False
    is_local: bool = False  # it leaves the world alone, so a server's guest and a demo's watcher may use it

    @property
    def help(self) -> str:
        return " ".join((self.function.__doc__ or "").split()) + " A cheat." * self.is_cheat

    @property
    def usage(self) -> str:
        words = [self.name]
        for parameter in self._parameters:
            word = parameter.name.upper().rstrip("_") + "..." * (parameter.kind is parameter.VAR_POSITIONAL)
            is_needed = parameter.default is parameter.empty and not words[-1].startswith("[")
            words.append(word if is_needed else f"[{word}]")
        return " ".join(words)

    @property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())

    def arguments(self, words: list[str]) -> list[Any]:
        """Raises CommandError."""
        parameters = self._parameters
        if parameters and parameters[-1].kind is inspect.Parameter.VAR_POSITIONAL:
            parameters = parameters[:-1] + parameters[-1:] * (len(words) - len(parameters) + 1)
        elif len(parameters) == 1 and parameters[0].annotation is str and words:
            words = [" ".join(words)]  # a path with spaces needs no quotes
        if (
            not sum(parameter.default is parameter.empty for parameter in parameters)
            <= len(words)
            <= len(parameters)
        ):
            raise CommandError(f"write it as: {self.usage}")
        values = []
        for parameter, word in zip(parameters, words, strict=False):
            try:
                values.append(_KINDS[parameter.annotation].parse(word))
            except ValueError as error:
                raise CommandError(f"{self.name}: {parameter.name.upper()} {error}") from None
        return values


def command(
    name: str = "", choices: Choices = tuple, is_cheat: bool = False, is_local: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Marks a method as a console command, by default under its own name. A cheat forfeits records."""

    def mark(method: Callable[..., None]) -> Callable[..., None]:
        method.__dict__["console"] = name or method.__name__, choices, is_cheat, is_local
        return method

    return mark


def commands_of(owner: object) -> list[ConsoleCommand]:
    marked = [
        (name, method.console) for name, method in vars(type(owner)).items() if hasattr(method, "console")
    ]
    return [ConsoleCommand(name, getattr(owner, attribute), *rest) for attribute, (name, *rest) in marked]

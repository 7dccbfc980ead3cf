"""The values that a script gives for a text's blanks."""

from typing import Annotated

import msgspec

from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.localization import blanks_in, texts_of
from mozu.core.content.phrases import Words, figure, phrase
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.settings import options
from mozu.script.api.call import Place
from mozu.sim.simulation import Simulation

_Short = Annotated[str, msgspec.Meta(max_length=200)]
Values = dict[_Short, _Short | float | bool]
MAX_VALUES = 32  # not as a Meta: on a dictionary in a union with a tuple, that crashes msgspec


def spelled(values: Values | None) -> dict[str, str]:
    """Raises CommandError."""
    if values and len(values) > MAX_VALUES:
        raise CommandError(f"a text takes at most {MAX_VALUES} values")
    return {
        name: each if isinstance(each, str) else str(each).lower() if isinstance(each, bool) else figure(each)
        for name, each in (values or {}).items()
    }


def worded(sim: Simulation, text: str, values: Values | None) -> Words:
    """Warns of a value that the English text has no blank for. Raises CommandError."""
    if values:
        blanks = blanks_in(cached_in_memory(texts_of, options.LANGUAGE.default).get(text, text))
        for name in sorted(values.keys() - blanks):
            sim.script.warn(f"this text has no blank '{name}'{did_you_mean(name, sorted(blanks))}")
    return phrase(text, spelled(values))


def place_and_values(
    place: Place | Values | None, values: Values | None
) -> tuple[Place | None, Values | None]:
    """A call may leave out its place, and give the values there. Raises CommandError."""
    if not isinstance(place, dict):
        return place, values
    if values is not None or not place or place.keys() <= {"x", "y", "z"}:
        raise CommandError("a place is a name or { x, y, z }, such as { 4, 10, 0 }")
    return None, place

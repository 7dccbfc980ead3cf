"""The values that a script gives for a text's blanks."""

from typing import Annotated

import msgspec

from mozu.core.content.phrases import Words, figure, phrase
from mozu.core.errors import CommandError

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


def worded(text: str, values: Values | None) -> Words:
    return phrase(text, spelled(values))

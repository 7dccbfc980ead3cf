"""Every way of changing one field of a state that its type allows."""

from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints

import numpy as np

_NUMBERS = (-1, 0, 1, 99, 2_000_000_000, -2_000_000_000)
_hints = cache(get_type_hints)


def forgeries(record, path="state"):
    """Each as what it does, and a function that does it."""
    for field in fields(record):
        value, place = getattr(record, field.name), f"{path}.{field.name}"
        for other in _others(value, _hints(type(record))[field.name]):
            if other != value:
                yield f"{place} = {other!r:.40}", partial(object.__setattr__, record, field.name, other)
        for name in value.dtype.names or () if isinstance(value, np.ndarray) else ():
            yield from ((f"{place}[{name}] = {n}", partial(value.__setitem__, name, n)) for n in _NUMBERS)
        members = (
            value.items() if isinstance(value, dict) else enumerate(value) if type(value) is list else ()
        )
        for key, member in [*members, (None, value)]:
            if is_dataclass(member):
                yield from forgeries(member, place if key is None else f"{place}[{key!r}]")


def _others(value, kind):
    kinds = [kind, *get_args(kind)] if NoneType in get_args(kind) else [kind]
    others = [None] * (NoneType in kinds)
    others += [word for each in kinds if get_origin(each) is Literal for word in get_args(each)]
    others += ["", "nonsense", "grenade", "search"] * (str in kinds) + [True, False] * (bool in kinds)
    others += _NUMBERS if int in kinds or float in kinds else ()
    if isinstance(value, list | dict) and value:
        others.append(type(value)())
    if isinstance(value, list) and value:
        others += [value[1:], value * 2]
    return others

"""Keeps numpy's scalars out of plain data. They pass for numbers until something has to encode one."""

from dataclasses import is_dataclass
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


class _NumpyScalarError(Exception):
    pass


def _refuse_scalar(value: Any) -> None:
    if isinstance(value, np.generic):
        raise _NumpyScalarError


_walk = msgspec.msgpack.Encoder(enc_hook=_refuse_scalar).encode


def to_plain(value: T) -> T:
    """With each numpy scalar in it, at any depth, made Python's own. Arrays stay as they are.

    Records, lists and dictionaries are mended in place. The search runs in C, so finding none is cheap.
    """
    try:
        _walk(value)
    except _NumpyScalarError:
        return _mended(value)
    return value


def _mended(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list):
        value[:] = map(to_plain, value)
    elif isinstance(value, dict):
        items = [(to_plain(key), to_plain(each)) for key, each in value.items()]
        value.clear()
        value.update(items)
    elif isinstance(value, tuple | set | frozenset):
        return getattr(value, "_make", type(value))(map(to_plain, value))
    elif isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            msgspec.structs.force_setattr(value, name, to_plain(getattr(value, name)))
    elif is_dataclass(value):
        for name in value.__dataclass_fields__:
            object.__setattr__(value, name, to_plain(getattr(value, name)))  # it may be frozen
    return value

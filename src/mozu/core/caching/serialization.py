"""Plain typed data, arrays included, to bytes and back. Nothing in the bytes is ever run."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")
_NUMBER_TYPE = re.compile(r"[<|][biuf][1248]")


def encode_plain(value: Any) -> Any:
    """An array becomes its type, its shape and its bytes."""
    if isinstance(value, np.ndarray):
        data = np.ascontiguousarray(value).reshape(-1).view(np.uint8).data
        return value.dtype.descr if value.dtype.names else value.dtype.str, value.shape, data
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} is not plain data")


def _decode(_kind: type, value: Any) -> Any:
    dtype, shape, data = value
    return np.frombuffer(data, array_type(dtype)).reshape(shape).copy()


def array_type(written: Any) -> np.dtype[Any]:
    if isinstance(written, list):
        return np.dtype([(name, _number_type(kind), *size) for name, kind, *size in written])
    return _number_type(written)


@cache
def _number_type(code: str) -> np.dtype[Any]:
    """NumPy would parse anything else as a little language of its own."""
    if not _NUMBER_TYPE.fullmatch(code):
        raise ValueError("an array holds something other than numbers")
    return np.dtype(code)


def pack(value: object, encode: Callable[[Any], Any] = encode_plain) -> bytes:
    """Equal values give equal bytes. A checksum comes first."""
    body = msgspec.msgpack.encode(value, enc_hook=encode)
    return zlib.crc32(body).to_bytes(4, "little") + body


def unpack(data: bytes, kind: type[T], decode: Callable[[type, Any], Any] = _decode) -> T:
    """Raises ValueError if the bytes are damaged or hold something else."""
    body = memoryview(data)[4:]
    if zlib.crc32(body).to_bytes(4, "little") != data[:4]:
        raise ValueError("its checksum is wrong")
    try:
        return msgspec.msgpack.decode(body, type=kind, dec_hook=decode)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None
    except (RecursionError, OverflowError, MemoryError):
        raise ValueError("something in it is absurdly large or deeply nested") from None

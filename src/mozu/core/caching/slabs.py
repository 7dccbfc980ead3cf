"""A cache entry's result on disk. Its arrays lie in one slab, which is read once and never copied.

The layout is a checksum of the slab, the length of the outline, the outline, and the slab. The outline is the
value packed as usual, but with each array's place in the slab instead of its content.
"""

import os
import struct
import zlib
from typing import Any, BinaryIO, TypeVar

import numpy as np

from mozu.core.caching.serialization import array_type, encode_plain, pack, unpack

T = TypeVar("T")
_LENGTHS = struct.Struct("<II")
_ALIGNMENT = 64  # bytes: a line of the processor's cache


def to_slab(value: object) -> bytes:
    slab = bytearray()

    def set_aside(thing: Any) -> Any:
        if not isinstance(thing, np.ndarray):
            return encode_plain(thing)
        dtype, shape, data = encode_plain(thing)
        slab.extend(bytes(-len(slab) % _ALIGNMENT))
        start = len(slab)
        slab.extend(data)
        return dtype, shape, start

    outline = pack(value, set_aside)
    return b"".join([_LENGTHS.pack(zlib.crc32(slab), len(outline)), outline, slab])


def from_slab(stream: BinaryIO, kind: type[T]) -> T:
    """From the rest of a file. Raises ValueError if that is damaged or holds something else."""
    checksum, length = _LENGTHS.unpack(stream.read(_LENGTHS.size).ljust(_LENGTHS.size, b"\0"))
    size = os.fstat(stream.fileno()).st_size - stream.tell() - length
    if size < 0:
        raise ValueError("it is cut short")
    outline, room = stream.read(length), np.empty(size + _ALIGNMENT, np.uint8)
    slab = room[-room.ctypes.data % _ALIGNMENT :][:size]
    if stream.readinto(slab.data) != size or zlib.crc32(slab.data) != checksum:  # type: ignore[attr-defined]
        raise ValueError("its checksum is wrong")

    def take_up(_kind: type, place: Any) -> Any:
        dtype, shape, start = place
        return np.ndarray(shape, array_type(dtype), slab, start)

    return unpack(outline, kind, take_up)

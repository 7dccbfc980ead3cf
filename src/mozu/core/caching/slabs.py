"""A value on disk whose arrays lie in one slab, which is mapped or read once and never copied.

The layout is a checksum of the slab, the length of the outline, the outline, and the slab, which begins at a
multiple of 64 bytes. The outline is the value packed as usual, but with each array's place for its content.
"""

import mmap
import os
import struct
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar
from weakref import WeakSet

import numpy as np

from mozu.core.arrays import U8
from mozu.core.caching.serialization import array_type, encode_plain, pack, unpack

T = TypeVar("T")
_LENGTHS = struct.Struct("<II")
_ALIGNMENT = 64  # bytes: a line of the processor's cache
_PIECE = 8 << 20  # bytes that one thread checks at a time
_WORTH_MAPPING = 256 << 10  # bytes
# A mapping holds a file open, and macOS allows 256. On Windows it would keep the entry from being replaced.
_MOST_MAPPED = 0 if sys.platform == "win32" else 128
_PRESENT_FROM_FILE = 0b101  # the top bits of an entry in pagemap
_mappings = WeakSet[mmap.mmap]()


def write_slab(stream: BinaryIO, value: object) -> None:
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
    stream.write(_LENGTHS.pack(_checksum(np.frombuffer(slab, np.uint8)), len(outline)) + outline)
    stream.write(bytes(-stream.tell() % _ALIGNMENT))
    stream.write(slab)


def read_slab(stream: BinaryIO, kind: type[T]) -> T:
    """From the rest of a file. Raises ValueError if that is damaged or holds something else."""
    checksum, length = _LENGTHS.unpack(stream.read(_LENGTHS.size).ljust(_LENGTHS.size, b"\0"))
    padding = -(stream.tell() + length) % _ALIGNMENT
    size = os.fstat(stream.fileno()).st_size - stream.tell() - length - padding
    if size < 0:
        raise ValueError("it is cut short")
    outline = stream.read(length)
    if any(stream.read(padding)):
        raise ValueError("it is damaged")
    may_map = size > _WORTH_MAPPING and len(_mappings) < _MOST_MAPPED
    slab = (_mapped if may_map else _read)(stream, size, checksum)

    def take_up(_kind: type, place: Any) -> Any:
        dtype, shape, start = place
        return np.ndarray(shape, array_type(dtype), slab, start)

    return unpack(outline, kind, take_up)


def _read(stream: BinaryIO, size: int, checksum: int) -> U8:
    room = np.empty(size + _ALIGNMENT, np.uint8)
    slab = room[-_address(room) % _ALIGNMENT :][:size]
    if stream.readinto(slab.data) != size or _checksum(slab) != checksum:  # type: ignore[attr-defined]
        raise ValueError("its checksum is wrong")
    return slab


def _mapped(stream: BinaryIO, size: int, checksum: int) -> U8:
    """What is written to it stays in this process. Only the pages that are used again take memory."""
    try:
        _mappings.add(pages := mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY))
    except OSError:  # some file systems cannot
        return _read(stream, size, checksum)
    slab = np.frombuffer(pages, np.uint8, size, stream.tell())
    if _checksum(slab) != checksum:
        raise ValueError("its checksum is wrong")
    pages.madvise(mmap.MADV_DONTNEED)
    return slab


def drop_mapped_pages() -> None:
    """Gives back the memory of those that were only read. No other thread may be writing to any.

    Only Linux tells which they are.
    """
    with suppress(OSError), open("/proc/self/pagemap", "rb", buffering=0) as table:
        for pages in list(_mappings):
            table.seek(_address(np.frombuffer(pages, np.uint8)) // mmap.PAGESIZE * 8)
            kinds = np.frombuffer(table.read(-(-len(pages) // mmap.PAGESIZE) * 8), np.uint64) >> 61
            are_the_files = np.concatenate([[False], kinds == _PRESENT_FROM_FILE, [False]])
            for first, end in (
                np.flatnonzero(np.diff(are_the_files)).reshape(-1, 2) * mmap.PAGESIZE
            ).tolist():
                pages.madvise(mmap.MADV_DONTNEED, first, end - first)


def _address(array: U8) -> int:
    return int(array.__array_interface__["data"][0])


def _checksum(slab: U8) -> int:
    if len(slab) <= _PIECE:
        return zlib.crc32(slab.data)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sums = list(pool.map(zlib.crc32, (slab.data[at : at + _PIECE] for at in range(0, len(slab), _PIECE))))
    return zlib.crc32(np.array(sums, "<u4").data)

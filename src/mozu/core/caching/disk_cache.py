"""Results cached on disk for as long as every file that went into them has the same content.

An entry's arrays lie in one slab, which is read once and never copied.

The layout is a checksum of the slab, the length of the outline, the outline, and the slab. The outline is the
value packed as usual, but with each array's place in the slab instead of its content.
"""

import hashlib
import logging
import os
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

import numpy as np

from mozu.core.caching.serialization import array_type, encode_plain, pack, unpack
from mozu.core.caching.source_digest import source_digest
from mozu.core.content.files import File, reads_unchanged, recording_reads
from mozu.core.folders import cache_folder, write_atomically

T = TypeVar("T")
_LENGTHS = struct.Struct("<II")
_ALIGNMENT = 64  # bytes: a line of the processor's cache

MAX_CACHE_BYTES = 2 << 30

log = logging.getLogger(__name__)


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


class _Header(NamedTuple):
    code: str  # the digest of the builder's source
    evidence: list[tuple[tuple[str, str], str]]


def cached_on_disk(kind: type[T], file: File, build: Callable[..., T], *arguments: Any) -> T:
    """`build(file, *arguments)`, from the cache if no file that it read or looked for has changed.

    The arguments are not part of the key: they must follow from files that `build` reads.
    """
    key = hashlib.sha256(f"{build.__module__}.{build.__name__} {file.path}".encode(errors="replace"))
    path = cache_folder() / "built" / key.hexdigest()[:32]
    code = source_digest(build.__module__)
    with suppress(OSError, ValueError, MemoryError), path.open("rb") as stream:
        header = unpack(stream.read(int.from_bytes(stream.read(3), "little")), _Header)
        if header.code == code and reads_unchanged(dict(header.evidence)):
            return from_slab(stream, kind)
    with recording_reads() as evidence:
        result = build(file, *arguments)
    try:
        packed_header = pack(_Header(code, list(evidence.items())))
        write_atomically(path, len(packed_header).to_bytes(3, "little") + packed_header + to_slab(result))
        _drop_oldest(path.parent)
    except (OSError, OverflowError) as error:
        _warn_once(path.parent, getattr(error, "strerror", None) or str(error))
    return result


@cache
def _warn_once(folder: Path, cause: str) -> None:
    log.warning("%s cannot be written, so loading will stay slow: %s", folder, cause)


def _drop_oldest(folder: Path) -> None:
    total = 0
    with suppress(OSError):  # another copy of the game is tidying too, or reading
        for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
            total += entry.stat().st_size
            if total > MAX_CACHE_BYTES:
                Path(entry).unlink()

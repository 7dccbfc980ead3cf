"""Results cached on disk for as long as every file that went into them has the same content."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mozu.core.caching.locks import sole_maker
from mozu.core.caching.serialization import pack, unpack
from mozu.core.caching.slabs import read_slab, write_slab
from mozu.core.caching.source_digest import source_digest
from mozu.core.content.files import File, reads_unchanged, recording_reads, stamps_of
from mozu.core.content.stamps import Stamps
from mozu.core.folders import cache_folder, copies_of, replacing

T = TypeVar("T")

MAX_CACHE_BYTES = 2 << 30
_TIDY_AFTER = 32 << 20  # bytes written

log = logging.getLogger(__name__)
_written: dict[Path, int] = {}  # bytes, since each folder was last tidied


class _Header(NamedTuple):
    code: str  # the digest of the builder's source
    evidence: list[tuple[tuple[str, str], str]]
    stamps: Stamps


def cached_on_disk(kind: type[T], file: File, build: Callable[..., T], *arguments: Any) -> T:
    """`build(file, *arguments)`, from the cache if no file that it read or looked for has changed.

    The arguments are not part of the key: they must follow from files that `build` reads.
    """
    path, code = _entry(file, build), source_digest(build.__module__)
    if found := _read(path, code, kind):
        return found[0]
    with sole_maker(path.name):
        if found := _read(path, code, kind):
            return found[0]
        with recording_reads() as evidence:
            result = build(file, *arguments)
            header = _Header(code, list(evidence.items()), stamps_of(evidence))
        _write(path, header, result)
    return result


def seems_cached(file: File, build: Callable[..., Any]) -> bool:
    """Without looking at the files that went into it."""
    for copy in copies_of(_entry(file, build)):
        with suppress(OSError, ValueError), copy.open("rb") as stream:
            if _header_of(stream).code == source_digest(build.__module__):
                return True
    return False


def _entry(file: File, build: Callable[..., Any]) -> Path:
    key = hashlib.sha256(f"{build.__module__}.{build.__name__} {file.path}".encode(errors="replace"))
    return cache_folder().joinpath("built", key.hexdigest()[:32])


def _header_of(stream: Any) -> _Header:
    return unpack(stream.read(int.from_bytes(stream.read(3), "little")), _Header)


def _read(path: Path, code: str, kind: type[T]) -> list[T]:
    """One, or none."""
    for copy in copies_of(path):
        with suppress(OSError, ValueError, MemoryError), copy.open("rb") as stream:
            header = _header_of(stream)
            if header.code == code and reads_unchanged(dict(header.evidence), header.stamps):
                return [read_slab(stream, kind)]
    return []


def _write(path: Path, header: _Header, result: object) -> None:
    try:
        packed = pack(header)
        with replacing(path, is_precious=False) as stream:
            stream.write(len(packed).to_bytes(3, "little") + packed)
            write_slab(stream, result)
            _written[path.parent] = _written.get(path.parent, _TIDY_AFTER) + stream.tell()
    except (OSError, OverflowError) as error:
        _warn_once(path.parent, getattr(error, "strerror", None) or str(error))
    if _written.get(path.parent, 0) > _TIDY_AFTER:
        _written[path.parent] = 0
        _drop_oldest(path.parent)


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

"""Results kept on disk for as long as every file that went into them has the same content."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mozu.core.caching.serialization import pack, unpack
from mozu.core.caching.slabs import from_slab, to_slab
from mozu.core.caching.source_digest import source_digest
from mozu.core.content.files import File, reads_unchanged, recording_reads
from mozu.core.folders import cache_folder, write_atomically

T = TypeVar("T")
MAX_CACHE_BYTES = 2 << 30

log = logging.getLogger(__name__)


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

"""Results that one game leaves in memory for the next, while every file that went into them is unchanged."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from mozu.core.content.files import FileReads, reads_unchanged, recording_reads, stamps_of
from mozu.core.content.stamps import Stamps

T = TypeVar("T")
_MOST = 96
_kept: dict[Hashable, tuple[FileReads, Stamps, Any]] = {}  # the longest unused first


def cached_in_memory(build: Callable[..., T], *arguments: Hashable) -> T:
    """`build(*arguments)`. All who ask get the same object, so none may change it."""
    entry = _kept.pop((build, arguments), None)
    if entry is None or not reads_unchanged(*entry[:2]):
        with recording_reads() as evidence:
            result = build(*arguments)
            entry = evidence, stamps_of(evidence), result
    _kept[build, arguments] = entry
    for key in list(_kept)[:-_MOST]:
        _kept.pop(key, None)
    return entry[2]

"""Results that one game leaves in memory for the next, while every file that went into them is unchanged."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from mozu.core.content.files import Evidence, still_true, witnessing

T = TypeVar("T")
_MOST = 96
_kept: dict[Hashable, tuple[Evidence, Any]] = {}  # the longest unused first


def kept(build: Callable[..., T], *arguments: Hashable) -> T:
    """`build(*arguments)`. All who ask get the same object, so none may change it."""
    entry = _kept.pop((build, arguments), None)
    if entry is None or not still_true(entry[0]):
        with witnessing() as evidence:
            entry = evidence, build(*arguments)
    _kept[build, arguments] = entry
    for key in list(_kept)[:-_MOST]:
        _kept.pop(key, None)
    return entry[1]

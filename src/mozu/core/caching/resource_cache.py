"""One reference-counted store for textures, meshes and sounds."""

import logging
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from mozu.core.errors import MozuError
from mozu.core.settings import options
from mozu.core.settings.store import Settings

T = TypeVar("T")
Shelf = Literal["textures", "meshes", "sounds"]

SHELVES = {"textures": options.KEEP_TEXTURES, "meshes": options.KEEP_MESHES, "sounds": options.KEEP_SOUNDS}
_Key = tuple[Shelf, Hashable]
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Entry:
    resource: Any
    needs: "Lease"  # what it holds in turn: a mesh's textures
    holders: int = 0


class ResourceCache:
    """Loads each resource once, and keeps as many unused ones as the `cfg_gc_*` settings say."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._entries: dict[_Key, _Entry] = {}  # those released longest ago come first
        self._failed: set[_Key] = set()
        settings.watch(self._collect, *SHELVES.values())

    def lease(self) -> "Lease":
        return Lease(self)

    def counts(self) -> dict[str, int]:
        loaded: Counter[str] = Counter(shelf for shelf, _ in self._entries)
        return {shelf: loaded[shelf] for shelf in SHELVES}

    def forget_unused(self) -> None:
        """Drops all that nobody holds, and the failures too, so that edited files are read again."""
        self._failed.clear()
        while unused := [key for key, entry in self._entries.items() if not entry.holders]:
            self._entries.pop(unused[0]).needs.release()

    def _hold(self, key: _Key, load: Callable[["Lease"], Any]) -> Any:
        if key in self._failed:
            return None
        if key not in self._entries:
            needs = Lease(self)
            try:
                self._entries[key] = _Entry(load(needs), needs)
            except MozuError as error:
                log.warning("%s", error)
                self._failed.add(key)
                needs.release()
                return None
        self._entries[key].holders += 1
        return self._entries[key].resource

    def _let_go(self, keys: list[_Key]) -> None:
        for key in keys:
            self._entries[key] = self._entries.pop(key)
            self._entries[key].holders -= 1
        freed = {key[0] for key in keys if not self._entries[key].holders}
        for shelf in SHELVES:
            if shelf in freed:
                self._trim(shelf)

    def _collect(self) -> None:
        for shelf in SHELVES:
            self._trim(shelf)

    def _trim(self, shelf: str) -> None:
        unused = [key for key, entry in self._entries.items() if not entry.holders and key[0] == shelf]
        too_many = max(len(unused) - self._settings[SHELVES[shelf]], 0)
        for entry in [self._entries.pop(key) for key in unused[:too_many]]:
            entry.needs.release()


class Lease:
    """What one owner, such as a level, holds from the resource cache. It lets go of all of it at once."""

    def __init__(self, resources: ResourceCache) -> None:
        self.resources = resources
        self._held: dict[_Key, Any] = {}

    def take(self, shelf: Shelf, name: Hashable, load: Callable[["Lease"], T]) -> T | None:
        """None if `load` raised MozuError, now or before; that is reported only the first time."""
        key = shelf, name
        if key not in self._held and (resource := self.resources._hold(key, load)) is not None:
            self._held[key] = resource
        return self._held.get(key)

    def release(self) -> None:
        keys, self._held = list(self._held), {}
        self.resources._let_go(keys)

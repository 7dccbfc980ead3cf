"""Calls by which scripts share code with one another, and values with later missions."""

from typing import Any, Protocol

import msgspec

from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, VERY_DEAR, PreludeCalls, call
from mozu.script.api.names import Library
from mozu.sim.definitions.scripts import find_library
from mozu.sim.simulation import Simulation

MOST_STORED_BYTES = 1 << 20


@PreludeCalls
class Sharing(Protocol):
    def require(self, library: Library) -> Any:
        """Runs `scripts/lib/LIBRARY.lua` among this script's globals, once, and gives what it returned."""

    def store(self, key: str, value: Any = None) -> Any:
        """Reads, or with a value writes, what lasts into later missions. Writing nil forgets it."""


@call(VERY_DEAR, is_private=True)
def read_library(_: Simulation, name: str) -> tuple[str, str]:
    """Its text and its file's name."""
    file = find_library(name)
    return file.text(), f"scripts/lib/{file.stem}.lua"


@call(only_asks=True, is_private=True)
def read_stored(sim: Simulation, key: str) -> Any:
    return msgspec.msgpack.decode(sim.state.stored[key]) if key in sim.state.stored else None


@call(DEAR, is_private=True)
def write_stored(sim: Simulation, key: str, value: Any = None) -> None:
    stored = sim.state.stored
    if value is None:
        stored.pop(key, None)
        return
    packed = msgspec.msgpack.encode(value)
    others = sum(_size(*each) for each in stored.items() if each[0] != key)  # integers
    if others + _size(key, packed) > MOST_STORED_BYTES:
        raise CommandError(f"game.store holds no more than {MOST_STORED_BYTES >> 20} MB in all")
    stored[key] = packed


def _size(key: str, packed: bytes) -> int:
    return len(key.encode()) + len(packed) + 100  # so that there are not too many keys, either

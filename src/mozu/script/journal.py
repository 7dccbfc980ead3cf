"""How a script is saved. A waiting coroutine cannot be, but all that it was told can.

Each time the game enters the script is one visit: what it was given, and the answers that its calls
got. The same script, visited in the same way, ends in the same state.
"""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from mozu.script.sandbox import Entry
from mozu.sim.story.record import ScriptRecord

PAGE_VISITS = 1000  # so many are compressed together
_MOST_PAGE_BYTES = 1 << 28


class Answer(msgspec.Struct, array_like=True):
    call: str
    value: Any
    refusal: str | None = None


class Visit(msgspec.Struct, array_like=True):
    entry: Entry
    tick: int
    argument: Any
    answers: list[Answer] = []


def write_down(record: ScriptRecord, visit: Visit) -> None:
    record.visits.append(msgspec.msgpack.encode(visit))
    if len(record.visits) == PAGE_VISITS:
        record.pages.append(zlib.compress(msgspec.msgpack.encode(record.visits), 1))
        record.visits = []


def visits_in(record: ScriptRecord) -> Iterator[Visit]:
    """Raises ValueError if they are damaged."""
    try:
        for page in record.pages:
            packed = zlib.decompressobj().decompress(page, _MOST_PAGE_BYTES)
            yield from map(_visit, msgspec.msgpack.decode(packed, type=list[bytes]))
        yield from map(_visit, record.visits)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None


def _visit(packed: bytes) -> Visit:
    return msgspec.msgpack.decode(packed, type=Visit)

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
_MOST_PAGE_BYTES = 1 << 26
_MOST_DEPTH = 8


class _Unheard(msgspec.Struct):
    name: str | None
    event: dict[str, Any]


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
    except (zlib.error, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def check_unheard(record: ScriptRecord) -> None:
    """Raises ValueError if they are damaged."""
    try:
        for packed in record.unheard:
            _require_plain(msgspec.msgpack.decode(packed, type=_Unheard).event)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _visit(packed: bytes) -> Visit:
    visit = msgspec.msgpack.decode(packed, type=Visit)
    _require_plain([visit.tick, visit.argument, *(answer.value for answer in visit.answers)])
    return visit


def _require_plain(value: Any, depth: int = _MOST_DEPTH) -> None:
    """Only such values may be handed to Lua: any other would be a Python object in a script's hands."""
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        value = list(value.values())
    if isinstance(value, list) and depth:
        for each in value:
            _require_plain(each, depth - 1)
    elif not isinstance(value, str | float | None) and not (isinstance(value, int) and abs(value) < 1 << 63):
        raise ValueError("its script's journal holds what no script was told")

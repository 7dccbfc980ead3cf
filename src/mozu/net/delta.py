"""A snapshot as its difference from one that the reader has already."""

import zlib
from itertools import accumulate, pairwise
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, msgpack

from mozu.core.arrays import I32, I64
from mozu.net.snapshot import LAYOUTS, Snapshot
from mozu.net.tables import aligned

MAX_BYTES = 16 << 20  # of a snapshot
MAX_RECORDS = MAX_ROWS = 1 << 16
_WINDOW = 1 << 15
_Count = Annotated[int, Meta(ge=0, lt=1 << 31)]
_Counts = Annotated[list[_Count], Meta(max_length=MAX_ROWS)]


class _TableChange(msgspec.Struct, array_like=True):
    removed: _Counts  # keys, each as its gap from the last
    changed: _Counts
    masks: bytes  # for each column, a bit for each of those rows in which it differs
    differences: bytes


class _Changes(msgspec.Struct, array_like=True):
    tick: _Count
    replaced: list[bytes | None]
    added: dict[str, bytes]
    tables: dict[_Count, _TableChange]  # by their places in the layouts


def delta(base: Snapshot | None, new: Snapshot) -> bytes:
    """A record that has changed is deflated with its old self as the dictionary."""
    base = base or _nothing({name: table.shape[1] for name, table in new.tables.items()})
    old, now = base.records, new.records
    touched = [index for index, name in enumerate(base.names) if old[name] != now.get(name)]
    names = [base.names[index] for index in touched]
    changes = _Changes(
        new.tick,
        [now.get(name) for name in names],
        {name: now[name] for name in sorted(now.keys() - old.keys())},
        {
            index: change
            for index, (name, table) in enumerate(new.tables.items())
            if (change := _table_change(base.tables[name], table))
        },
    )
    body = deflated(msgpack.encode(changes), b"".join([old[name] for name in names]))
    return msgpack.encode((_gaps(touched), body))


def patched(base: Snapshot | None, data: bytes, widths: dict[str, int] | None = None) -> Snapshot:
    """`widths` are the tables' that it was written with, if not today's. Raises ValueError."""
    base = base or _nothing(widths or {name: len(each.columns) for name, each in LAYOUTS.items()})
    try:
        gaps, body = msgpack.decode(data, type=tuple[_Counts, bytes])
        names = [base.names[index] for index in accumulate(gaps)]
        known = b"".join([base.records[name] for name in dict.fromkeys(names)])
        changes = msgpack.decode(inflated(body, known, MAX_BYTES), type=_Changes)
        tables, order = dict(base.tables), list(base.tables)
        for index, change in changes.tables.items():
            tables[order[index]] = _changed_table(tables[order[index]], change)
    except (msgspec.DecodeError, IndexError, RecursionError) as error:
        raise ValueError(f"a snapshot is damaged: {error}") from None
    records = base.records | changes.added
    for name, record in zip(names, changes.replaced, strict=True):
        if record is None:
            records.pop(name, None)
        else:
            records[name] = record
    snapshot = Snapshot(changes.tick, tables, records)
    if len(records) > MAX_RECORDS or snapshot.size > MAX_BYTES:
        raise ValueError("a snapshot is too large")
    return snapshot


def deflated(data: bytes, known: bytes) -> bytes:
    packer = zlib.compressobj(6, wbits=-15, memLevel=5, zdict=known[-_WINDOW:])
    return packer.compress(data) + packer.flush()


def inflated(data: bytes, known: bytes, most: int) -> bytes:
    """Raises ValueError."""
    unpacker = zlib.decompressobj(-15, zdict=known[-_WINDOW:])
    try:
        whole = unpacker.decompress(data, most)
    except zlib.error as error:
        raise ValueError(f"a snapshot is damaged: {error}") from None
    if not unpacker.eof:
        raise ValueError("a snapshot is cut off, or too large")
    return whole


def _nothing(widths: dict[str, int]) -> Snapshot:
    return Snapshot(0, {name: np.zeros((0, width), np.int32) for name, width in widths.items()}, {})


def _gaps(rising: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *rising])]


def _table_change(old: I32, new: I32) -> _TableChange | None:
    if old is new or np.array_equal(old, new):
        return None
    before = aligned(old, new[:, 0], np.full_like(new, -1) * (np.arange(new.shape[1]) == 0))
    is_changed = (new != before).any(axis=1)
    differences = (new[is_changed, 1:] - before[is_changed, 1:]).T.astype(np.int64)
    removed = [] if before is old else np.setdiff1d(old[:, 0], new[:, 0]).tolist()
    masks = np.packbits(differences != 0, axis=1).tobytes()
    numbers = _varints(differences[differences != 0])
    return _TableChange(_gaps(removed), _gaps(new[is_changed, 0].tolist()), masks, numbers)


def _changed_table(old: I32, change: _TableChange) -> I32:
    width, changed = old.shape[1], np.cumsum(change.changed, dtype=np.int64)
    keys = np.union1d(old[:, 0], changed)
    if change.removed:
        keys = np.setdiff1d(keys, np.setdiff1d(np.cumsum(change.removed), changed))
    if len(keys) > MAX_ROWS or keys.max(initial=0) >= 1 << 31:
        raise ValueError("a snapshot has too many rows")
    masks = np.frombuffer(change.masks, np.uint8).reshape(width - 1, (len(changed) + 7) // 8)
    differs = np.unpackbits(masks, axis=1, count=len(changed)).astype(np.bool_)
    differences = np.zeros(differs.shape, np.int32)
    differences[differs] = _from_varints(change.differences, int(differs.sum()))
    blank = np.zeros((len(keys), width), np.int32)
    blank[:, 0] = keys
    table = aligned(old, blank[:, 0], blank).copy()
    table[np.searchsorted(keys, changed), 1:] += differences.T
    return table


def _varints(numbers: I64) -> bytes:
    """Seven bits of each, then seven more of each that has more, and so on."""
    left, planes = (numbers << 1) ^ (numbers >> 63), []
    while len(left):
        has_more = left > 127
        planes.append(((left & 127) | (has_more << 7)).astype(np.uint8).tobytes())
        left = left[has_more] >> 7
    return b"".join(planes)


def _from_varints(data: bytes, count: int) -> I64:
    numbers, unfinished, start = np.zeros(count, np.int64), np.arange(count), 0
    for shift in range(0, 35, 7):
        plane = np.frombuffer(data[start : start + len(unfinished)], np.uint8).astype(np.int64)
        if len(plane) < len(unfinished):
            raise ValueError("a snapshot's numbers are cut off")
        numbers[unfinished] |= (plane & 127) << shift
        unfinished, start = unfinished[plane > 127], start + len(plane)
    return (numbers >> 1) ^ -(numbers & 1)

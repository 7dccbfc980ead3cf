"""A snapshot as its difference from one that the reader has already."""

import operator
import zlib
from itertools import compress
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Raw, msgpack

from mozu.core.arrays import I32, I64
from mozu.net import golomb
from mozu.net.snapshot import LAYOUTS, Snapshot
from mozu.net.tables import aligned

MAX_BYTES = 16 << 20  # of a snapshot
MAX_RECORDS = MAX_ROWS = 1 << 16
_WINDOW = 1 << 15
_Tick = Annotated[int, Meta(ge=0, lt=1 << 31)]
_Records = tuple[list[Raw], dict[str, bytes]]  # those that are replaced, and those that are added
_DECODER, _RECORDS_DECODER = msgpack.Decoder(tuple[_Tick, bytes, bytes, bytes]), msgpack.Decoder(_Records)


def delta(base: Snapshot | None, new: Snapshot) -> bytes:
    """A record that has changed is deflated with its old self as the dictionary."""
    base = base or _nothing({name: table.shape[1] for name, table in new.tables.items()})
    old, now, numbers = base.records, new.records, golomb.Writer()
    contents = new.contents if base.names == new.names else map(now.get, base.names)
    differs = map(operator.ne, base.contents, contents)
    touched = {index: base.names[index] for index in compress(range(len(old)), differs)}
    replaced = {index: name for index, name in touched.items() if name in now}
    numbers.put_rising(list(replaced))
    numbers.put_rising([index for index in touched if index not in replaced])
    changed = {
        index: (base.tables[name], table)
        for index, (name, table) in enumerate(new.tables.items())
        if base.tables[name] is not table and not np.array_equal(base.tables[name], table)
    }
    numbers.put_rising(list(changed))
    for before, after in changed.values():
        _put_change(numbers, before, after)
    has_more = len(now) > len(old) - len(touched) + len(replaced)
    added = {name: now[name] for name in sorted(now.keys() - old.keys())} if has_more else {}
    records = msgpack.encode(([Raw(now[name]) for name in replaced.values()], added))
    known = b"".join([old[name] for name in replaced.values()])
    return msgpack.encode((new.tick, *numbers.written(), deflated(records, known)))


def patched(base: Snapshot | None, data: bytes, widths: dict[str, int] | None = None) -> Snapshot:
    """`widths` are the tables' that it was written with, if not today's. Raises ValueError."""
    base = base or _nothing(widths or {name: len(each.columns) for name, each in LAYOUTS.items()})
    try:
        tick, lengths, rest, body = _DECODER.decode(data)
        numbers, tables, order = golomb.Reader(lengths, rest), dict(base.tables), list(base.tables)
        replaced = [base.names[index] for index in numbers.take_rising(len(base.names)).tolist()]
        removed = [base.names[index] for index in numbers.take_rising(len(base.names)).tolist()]
        for index in numbers.take_rising(len(order)).tolist():
            tables[order[index]] = _take_change(numbers, tables[order[index]])
        known = b"".join([base.records[name] for name in replaced])
        replacements, added = _RECORDS_DECODER.decode(inflated(body, known, MAX_BYTES))
        records = base.records | added | dict(zip(replaced, map(bytes, replacements), strict=True))
    except (msgspec.DecodeError, ValueError, IndexError, RecursionError) as error:
        raise ValueError(f"a snapshot is damaged: {error}") from None
    for name in removed:
        del records[name]
    snapshot = Snapshot(tick, tables, records)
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
        raise ValueError(error) from None
    if not unpacker.eof:
        raise ValueError("it is cut off, or too large")
    return whole


def _nothing(widths: dict[str, int]) -> Snapshot:
    return Snapshot(0, {name: np.zeros((0, width), np.int32) for name, width in widths.items()}, {})


def _put_change(numbers: golomb.Writer, old: I32, new: I32) -> None:
    """Which rows differ; then column by column, which of those differ in it and by how much."""
    blank = np.zeros(new.shape, np.int32)
    blank[:, 0] = -1
    before = aligned(old, new[:, 0], blank)
    differences = new - before
    changed = np.flatnonzero(differences.any(axis=1))
    numbers.put_rising([] if before is old else np.setdiff1d(old[:, 0], new[:, 0]).tolist())
    numbers.put_rising(new[changed, 0].tolist())
    differences = differences[changed, 1:].T
    (width, height), (columns, rows) = differences.shape, differences.nonzero()
    counts, steps = np.bincount(columns, minlength=width), differences[columns, rows].astype(np.int64)
    numbers.put(counts.tolist())
    skipped = columns * height + rows
    skipped[1:] -= skipped[:-1] + 1
    numbers.put(np.minimum(skipped, rows).tolist(), _sparseness(counts, height)[columns].tolist())
    sizes = 2 * np.abs(steps) - 2 + (steps < 0)
    usual = np.bincount(columns, golomb.magnitudes(sizes + 1), width) / np.maximum(counts, 1)
    orders = (usual + 0.4).astype(np.int64)
    numbers.put(orders[counts > 0].tolist(), 1)
    numbers.put(sizes.tolist(), orders[columns].tolist())


def _take_change(numbers: golomb.Reader, old: I32) -> I32:
    removed, changed = numbers.take_rising(MAX_ROWS), numbers.take_rising(MAX_ROWS)
    keys = np.union1d(np.setdiff1d(old[:, 0], removed) if len(removed) else old[:, 0], changed)
    counts = numbers.take(old.shape[1] - 1)
    if len(keys) > MAX_ROWS or keys.max(initial=0) >= 1 << 31 or counts.max() > len(changed):
        raise ValueError("it has too many rows")
    used, columns = counts[counts > 0], np.repeat(np.arange(len(counts)), counts)
    passed = np.cumsum(numbers.take(len(columns), _sparseness(counts, len(changed))[columns]) + 1)
    rows = passed - np.repeat(np.append(0, passed)[np.cumsum(used) - used], used) - 1
    sizes = numbers.take(len(columns), np.repeat(numbers.take(len(used), 1), used))
    blank = np.zeros((len(keys), old.shape[1]), np.int32)
    blank[:, 0] = keys
    table, steps = aligned(old, blank[:, 0], blank).copy(), (sizes // 2 + 1) * (1 - 2 * (sizes & 1))
    table[np.searchsorted(keys, changed)[rows], columns + 1] += steps.astype(np.int32)
    return table


def _sparseness(counts: I64, height: int) -> I64:
    """For each column, the order of code that suits the gaps between its changes."""
    return np.maximum(golomb.magnitudes(2 * (height - counts) // (3 * counts + 1)), 0)

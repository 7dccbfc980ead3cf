"""A demo's container: a mark, a format version, and sections that are added one by one and can be skipped.

Whatever has been written can be read, so a file that a crash has cut off is good up to there.
"""

import os
import zlib
from collections.abc import Iterator
from struct import Struct
from typing import BinaryIO, NamedTuple

MARK = b"MOZUDEMO"
MAX_SECTIONS = 1 << 18
_START = len(MARK) + 4
_HEAD = Struct("<I4sII")  # a checksum of all that follows it, a tag, a count of ticks, and a length
_BLOCK = 1 << 20


class Section(NamedTuple):
    tag: bytes
    ticks: int
    start: int  # of its head
    length: int  # of its body


def beginning(version: int) -> bytes:
    return MARK + version.to_bytes(4, "little")


def section(tag: bytes, body: bytes = b"", ticks: int = 0) -> bytes:
    rest = _HEAD.pack(0, tag, ticks, len(body))[4:] + body
    return zlib.crc32(rest).to_bytes(4, "little") + rest


ENDING = section(b"DONE")


def version_of(stream: BinaryIO) -> int | None:
    """None if this is no demo."""
    stream.seek(0)
    start = stream.read(_START)
    return int.from_bytes(start[-4:], "little") if start.startswith(MARK) and len(start) == _START else None


def is_finished(stream: BinaryIO) -> bool:
    stream.seek(max(stream.seek(0, os.SEEK_END) - len(ENDING), 0))
    return stream.read() == ENDING


def sections_of(stream: BinaryIO, is_verified: bool = True) -> Iterator[Section]:
    """Raises ValueError if a finished file is damaged. Any other ends before its first bad section."""
    must_be_whole, size, at = is_finished(stream), stream.seek(0, os.SEEK_END), _START
    for _ in range(MAX_SECTIONS):
        if at == size:
            return
        stream.seek(at)
        head = stream.read(_HEAD.size).ljust(_HEAD.size)
        checksum, tag, ticks, length = _HEAD.unpack(head)
        end = at + _HEAD.size + length
        if end > size or (is_verified and _checksum(head, stream, length) != checksum):
            if must_be_whole:
                raise ValueError(f"the section at byte {at:,} is not as it was written")
            return
        yield Section(tag, ticks, at, length)
        at = end
    raise ValueError(f"it has more than {MAX_SECTIONS:,} sections")


def body_of(stream: BinaryIO, wanted: Section, most_bytes: int) -> bytes:
    """Raises ValueError."""
    if wanted.length > most_bytes:
        raise ValueError(f"the section at byte {wanted.start:,} is over the limit of {most_bytes >> 20} MB")
    stream.seek(wanted.start + _HEAD.size)
    return stream.read(wanted.length)


def _checksum(head: bytes, stream: BinaryIO, length: int) -> int:
    checksum = zlib.crc32(head[4:])
    for done in range(0, length, _BLOCK):
        checksum = zlib.crc32(stream.read(min(length - done, _BLOCK)), checksum)
    return checksum

"""A save's container: a mark, a format version, and sections of bytes that each begin with their length."""

import zlib
from collections.abc import Iterable, Iterator

from mozu.core.content.files import MAX_FILE_BYTES

MARK = b"MOZUSAVE"


def joined(version: int, sections: Iterable[bytes]) -> bytes:
    return MARK + _number(version) + b"".join(_number(len(each)) + each for each in sections)


def version_of(data: bytes) -> int | None:
    """None if this is no save."""
    return int.from_bytes(data[8:12], "little") if data.startswith(MARK) and len(data) >= 12 else None


def sections_of(data: bytes) -> Iterator[bytes]:
    """As many as are asked for. Raises ValueError at one that is not all there."""
    at = len(MARK) + 4
    while True:
        start = at + 4
        if (at := start + int.from_bytes(data[at:start], "little")) > len(data):
            raise ValueError("it is cut short")
        yield data[start:at]


def deflate(data: bytes) -> bytes:
    return zlib.compress(data, 2)


def inflate(data: bytes, most_bytes: int = MAX_FILE_BYTES) -> bytes:
    """Raises ValueError."""
    try:
        stream, size, rest = zlib.decompressobj(), 0, data
        while not stream.eof and (block := stream.decompress(rest, 1 << 24)):  # a bomb is only measured
            size, rest = size + len(block), stream.unconsumed_tail
            if size > most_bytes:
                raise ValueError(f"it unpacks to more than the limit of {most_bytes >> 20} MB")
        return zlib.decompress(data)
    except zlib.error:
        raise ValueError("it cannot be unpacked") from None


def _number(value: int) -> bytes:
    return value.to_bytes(4, "little")

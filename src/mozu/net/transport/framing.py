"""Messages to and from QUIC's two carriers: records in one deflated stream, and pieces in datagrams."""

import struct
import zlib
from collections.abc import Iterator
from enum import IntEnum

MAX_LOSSY = 16_384  # bytes in a message
_PIECE_BYTES = 1100  # with QUIC's header and an acknowledgement, a packet
_MOST_PIECES = -(-MAX_LOSSY // _PIECE_BYTES)
_MOST_UNFINISHED = 8
_RECORD = struct.Struct("<BI")  # its kind and length
_PIECE = struct.Struct("<BHBB")  # PIECE, the message's number, the piece's, and how many there are
_INFLATED_AT_ONCE = 1 << 14


class Record(IntEnum):
    MESSAGE = 0
    WELCOME = 1  # the code was right
    GOODBYE = 2  # with the reason


class Datagram(IntEnum):
    """Its first byte."""

    WHOLE = 0
    PIECE = 1
    PING = 2
    PONG = 3


class RecordWriter:
    def __init__(self) -> None:
        # With a small window a server's sixteen stay in the processor's cache, for a tenth more bytes.
        self._deflater = zlib.compressobj(5, wbits=-13, memLevel=5)
        self._is_flushed = True
        self._deflated = bytearray()

    @property
    def backlog(self) -> int:
        """Bytes that wait to be taken; at least one if any record does."""
        return len(self._deflated) + (not self._is_flushed)

    @property
    def is_held_back(self) -> bool:
        """Whether the last `take` left some."""
        return bool(self._deflated)

    def write(self, kind: Record, body: bytes) -> None:
        self._deflated += self._deflater.compress(_RECORD.pack(kind, len(body)) + body)
        self._is_flushed = False

    def take(self, most: int) -> bytes:
        if not self._is_flushed:
            self._deflated += self._deflater.flush(zlib.Z_SYNC_FLUSH)
            self._is_flushed = True
        taken = bytes(self._deflated[:most])
        del self._deflated[:most]
        return taken


class RecordReader:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._inflater = zlib.decompressobj(wbits=-zlib.MAX_WBITS)
        self._inflated = bytearray()

    def read(self, data: bytes) -> Iterator[tuple[Record, bytes]]:
        """Inflates little more than the records that are asked for. Raises ValueError."""
        while True:
            try:
                block = self._inflater.decompress(data, _INFLATED_AT_ONCE)
            except zlib.error as error:
                raise ValueError(error) from None
            if self._inflater.eof:  # it would keep whatever follows
                raise ValueError("the stream has ended")
            self._inflated += block
            yield from self._whole_records()
            if not (data := self._inflater.unconsumed_tail) and len(block) < _INFLATED_AT_ONCE:
                return

    def _whole_records(self) -> Iterator[tuple[Record, bytes]]:
        while len(self._inflated) >= _RECORD.size:
            kind, length = _RECORD.unpack_from(self._inflated)
            if length > self._longest:
                raise ValueError(f"a message of {length} bytes")
            if len(self._inflated) < (end := _RECORD.size + length):
                return
            body = bytes(self._inflated[_RECORD.size : end])
            del self._inflated[:end]
            yield Record(kind), body


def datagrams_of(message: bytes, number: int) -> list[bytes]:
    if len(message) <= _PIECE_BYTES:
        return [bytes([Datagram.WHOLE]) + message]
    starts = range(0, len(message), _PIECE_BYTES)
    return [
        _PIECE.pack(Datagram.PIECE, number & 0xFFFF, index, len(starts))
        + message[start : start + _PIECE_BYTES]
        for index, start in enumerate(starts)
    ]


class Reassembler:
    def __init__(self) -> None:
        self._unfinished: dict[tuple[int, int], dict[int, bytes]] = {}  # by number and count, oldest first

    def add(self, datagram: bytes) -> bytes | None:
        """The message, if this piece completes one. Raises ValueError."""
        if not _PIECE.size < len(datagram) <= _PIECE.size + _PIECE_BYTES:
            raise ValueError("a piece of the wrong size")
        _, number, index, count = _PIECE.unpack_from(datagram)
        if not index < count <= _MOST_PIECES:
            raise ValueError(f"piece {index} of {count}")
        # Numbers come round again, and an old message's piece must not complete a new one.
        for key in [key for key in self._unfinished if 0x400 < (number - key[0]) & 0xFFFF < 0xFC00]:
            del self._unfinished[key]
        pieces = self._unfinished.setdefault((number, count), {})
        pieces[index] = datagram[_PIECE.size :]
        if len(pieces) == count:
            del self._unfinished[number, count]
            return b"".join(pieces[each] for each in range(count))
        if len(self._unfinished) > _MOST_UNFINISHED:
            del self._unfinished[next(iter(self._unfinished))]
        return None

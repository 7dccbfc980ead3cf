"""WAV files, rewritten as the two chunks that matter. Panda3D's reader loses its place among any others."""

import re
import struct
from collections.abc import Iterator

_HEAD = struct.Struct("<4sI")
_NAME = re.compile(rb"[ -~]{4}")
_UNKNOWN_FROM = 0x7FFF0000  # a program that streams cannot go back, and writes a size of 0 or one this large
_EXTENSIBLE = 0xFFFE
_BITS = {1: (8, 16, 24, 32), 3: (32, 64), 6: (8,), 7: (8,)}  # by encoding: PCM, float, A-law and µ-law


def plain_wav(data: bytes) -> bytes:
    """Raises ValueError, with what follows "this sound"."""
    chunks: dict[bytes, bytes] = {}
    for name, body in _chunks(data) if data[8:12] == b"WAVE" else ():
        chunks.setdefault(name, body)
        if b"fmt " in chunks and b"data" in chunks:
            break
    layout, samples = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if len(layout) < 16 or samples is None:
        raise ValueError("is cut short or damaged")
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", layout)
    if encoding == _EXTENSIBLE:
        encoding = int.from_bytes(layout[24:26], "little")
    bits = -(-bits // 8) * 8  # 20 bits are stored as the top of 24
    if bits not in _BITS.get(encoding, ()):
        raise ValueError("is compressed in a way that cannot be read; save it as PCM or Ogg Vorbis")
    if not 0 < (frame := channels * bits // 8) <= 0xFFFF or not 0 < rate * frame <= 0xFFFFFFFF:
        raise ValueError("is damaged: its channels or its rate make no sense")
    size = len(samples) - len(samples) % frame
    layout = struct.pack("<HHIIHH", encoding, channels, rate, rate * frame, frame, bits)
    heads = (
        _HEAD.pack(b"RIFF", 36 + size),
        b"WAVE",
        _HEAD.pack(b"fmt ", 16),
        layout,
        _HEAD.pack(b"data", size),
    )
    return b"".join([*heads, samples[:size]])


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 12
    while at + _HEAD.size <= len(data):
        name, size = _HEAD.unpack_from(data, at)
        at += _HEAD.size
        if name == b"data" and (size >= _UNKNOWN_FROM or (size == 0 and not _is_chunk(data, at))):
            size = len(data) - at
        if at + size > len(data):
            return
        yield name, data[at : at + size]
        at += size
        if size % 2 and not _is_chunk(data, at):  # the byte of padding, which some programs forget
            at += 1


def _is_chunk(data: bytes, at: int) -> bool:
    if at + _HEAD.size > len(data) or not _NAME.match(data, at):
        return False
    name, size = _HEAD.unpack_from(data, at)
    return bool(name == b"data" or at + _HEAD.size + size <= len(data))

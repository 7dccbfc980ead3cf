"""Sound files, checked before an audio device decodes one whole.

A WAV is rewritten as the two chunks that matter: Panda3D's reader loses its place among any others.
"""

import hashlib
import re
import struct
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from panda3d.core import Filename, MovieAudio, VirtualFileMountRamdisk, VirtualFileSystem

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError

_HEAD = struct.Struct("<4sI")
_NAME = re.compile(rb"[ -~]{4}")
_UNKNOWN_FROM = 0x7FFF0000  # a program that streams cannot go back, and writes a size of 0 or one this large
_EXTENSIBLE = 0xFFFE
_BITS = {1: (8, 16, 24, 32), 3: (32, 64), 6: (8,), 7: (8,)}  # by encoding: PCM, float, A-law and µ-law

SOUND_SUFFIXES = (".ogg", ".wav")
MAX_SECONDS = 20 * 60
MAX_RATE = 192_000  # samples a second
_PAGE, _PAGE_HEAD, _IS_LAST = b"OggS", 27, 4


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


class Playable(NamedTuple):
    filename: Filename  # for Panda3D's decoders
    seconds: float
    rate: int
    channels: int


def sound_file(name: str) -> File:
    """One of sounds/, whether it exists or not. A mod's beats the game's in either format."""
    files = [content(f"sounds/{name}{suffix}") for suffix in SOUND_SUFFIXES]
    return max((file for file in files if file.exists), key=lambda file: file.layer, default=files[0])


def playable(file: File) -> Playable:
    """A WAV is kept in memory from then on. Raises ContentError."""
    data, filename = file.read(), file.filename
    if data.startswith(_PAGE) and not _has_last_page(data):
        raise ContentError(file, None, "this sound is cut short or damaged")
    if data.startswith(b"RIFF"):
        try:
            filename = _in_memory(plain_wav(data))
        except ValueError as error:
            raise ContentError(file, None, f"this sound {error}") from None
    cursor = MovieAudio.get(filename).open() if data.startswith((_PAGE, b"RIFF")) else None
    if cursor is None:
        raise ContentError(file, None, "this sound is damaged, or is neither Ogg Vorbis nor WAV")
    if cursor.audio_channels() not in (1, 2) or not 0 < cursor.audio_rate() <= MAX_RATE:
        raise ContentError(file, None, f"a sound is mono or stereo, at no more than {MAX_RATE // 1000} kHz")
    if not 0 < (seconds := cursor.length()) <= MAX_SECONDS:
        raise ContentError(file, None, f"this sound is empty, or longer than {MAX_SECONDS // 60} minutes")
    return Playable(filename, seconds, cursor.audio_rate(), cursor.audio_channels())


def sound_seconds(file: File) -> float:
    """How long it lasts. Raises ContentError."""
    return playable(file).seconds


def _in_memory(wav: bytes) -> Filename:
    filename = Filename(f"{ramdisk()}/{hashlib.sha256(wav).hexdigest()[:32]}.wav")
    if not (system := VirtualFileSystem.get_global_ptr()).exists(filename):  # it may be streaming
        system.write_file(filename, wav, False)
    return filename


@cache
def ramdisk() -> str:
    """A folder in memory, for sounds that the device must read as files."""
    VirtualFileSystem.get_global_ptr().mount(VirtualFileMountRamdisk(), root := "/mozu-sounds", 0)
    return root


def _has_last_page(data: bytes) -> bool:
    at = 0
    while data.startswith(_PAGE, at) and at + _PAGE_HEAD <= len(data):
        flags, body = data[at + 5], at + _PAGE_HEAD + data[at + _PAGE_HEAD - 1]
        at = body + sum(data[at + _PAGE_HEAD : body])  # integers
        if flags & _IS_LAST:
            return at <= len(data)
    return False

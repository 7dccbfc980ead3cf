"""Sound files, looked over before an audio device decodes one whole."""

import hashlib
from functools import cache
from typing import NamedTuple

from panda3d.core import Filename, MovieAudio, VirtualFileMountRamdisk, VirtualFileSystem

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.formats.wav import plain_wav

SOUND_SUFFIXES = (".ogg", ".wav")
MAX_SECONDS = 20 * 60
MAX_RATE = 192_000  # samples a second
_PAGE, _PAGE_HEAD, _IS_LAST = b"OggS", 27, 4


class Playable(NamedTuple):
    filename: Filename  # for Panda3D's decoders
    seconds: float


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
    return Playable(filename, seconds)


def sound_seconds(file: File) -> float:
    """How long it lasts. Raises ContentError."""
    return playable(file).seconds


def _in_memory(wav: bytes) -> Filename:
    filename = Filename(f"{_ramdisk()}/{hashlib.sha256(wav).hexdigest()[:32]}.wav")
    if not (system := VirtualFileSystem.get_global_ptr()).exists(filename):  # it may be streaming
        system.write_file(filename, wav, False)
    return filename


@cache
def _ramdisk() -> str:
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

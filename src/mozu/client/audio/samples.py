"""Opening the sound card, if there is one, and finding and loading the files in sounds/."""

import io
import os
import sys
import wave
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import count, takewhile

import numpy as np
from panda3d.core import (
    AudioManager,
    AudioSound,
    Datagram,
    Filename,
    MovieAudio,
    MovieAudioCursor,
    VirtualFileSystem,
    load_prc_file_data,
)

from mozu.core.arrays import F32
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File, folded
from mozu.core.content.mounts import CONTENT, is_from_mod
from mozu.formats.scores import SCORE_SUFFIX
from mozu.formats.sounds import SOUND_SUFFIXES, Playable, playable

LONGEST_WHOLE = 7.0  # seconds; decoding more than this at once would hold up a frame

STREAMED_AHEAD = (
    1.5  # seconds of a long sound that are kept decoded; Panda3D keeps twice that of a stereo one
)
_WHOLE_SET = 3  # takes, from the first, with which a mod replaces the rest too
_FULL_SCALE = 32768
_STDERR = 2
_SETTINGS = f"""
# The resource cache reports a damaged file, once.
notify-level-movies fatal
audio-buffering-seconds {STREAMED_AHEAD}
# Our loops are seamless as they are, and a cross-fade at the seam would click.
vorbis-seek-lap false
"""


class Reel:
    """A sound's file, which is decoded no further than it has been read. Raises ContentError."""

    def __init__(self, source: File | Playable) -> None:
        source = playable(source) if isinstance(source, File) else source
        self._filename, self.seconds, self.rate, self.channels = source
        self.frames = max(round(self.seconds * self.rate), 1)
        self._samples, self._decoded = np.zeros(0, np.int16), 0
        self._cursor: MovieAudioCursor | None = None

    def sound(self, device: AudioManager, is_placed: bool) -> AudioSound:
        """To play as it is. The device decodes it afresh, which `Treatments` spares a sound in mono."""
        mode = AudioManager.SM_stream if self.seconds > LONGEST_WHOLE else AudioManager.SM_sample
        return device.get_sound(self._filename, is_placed, mode)

    def read(self, start: float, count: int, step: float = 1.0) -> F32:
        """In mono, from -1 to 1, at every `step` samples. Past its end is silence."""
        first = int(start)
        span = np.zeros(int(start - first + count * step) + 2, np.float32)
        self._decode(min(first + len(span), self.frames))
        found = self._samples[first : first + len(span)]
        span[: len(found)] = found
        span /= _FULL_SCALE
        if step == int(step):
            return span[:: int(step)][:count]
        places = np.arange(count, dtype=np.float32) * np.float32(step) + np.float32(start - first)
        before = places.astype(np.intp)
        places -= before
        return span.take(before) * (1 - places) + span.take(before + 1) * places

    def _decode(self, end: int) -> None:
        if end <= self._decoded:
            return
        if not self._decoded:
            self._samples, self._cursor = (
                np.zeros(self.frames, np.int16),
                MovieAudio.get(self._filename).open(),
            )
        if self._cursor is not None:  # else the file has gone since it was checked
            self._cursor.read_samples(end - self._decoded, data := Datagram())
            samples = np.frombuffer(bytes(data), "<i2").reshape(-1, self._cursor.audio_channels())
            self._samples[self._decoded : end] = samples[:, 0] // 2 + samples[:, -1] // 2
        self._decoded = end
        if end == self.frames:
            self._cursor = None


def as_bytes(block: F32) -> bytes:
    """From (channels, samples), as the device wants them."""
    return np.rint(np.clip(block.T, -1.0, 1.0) * (_FULL_SCALE - 1)).astype("<i2").tobytes()


def write_wav(filename: Filename, data: bytes, channels: int, rate: int) -> None:
    with wave.open(wav := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, 2, rate, 0, "NONE", ""))
        writer.writeframes(data)
    VirtualFileSystem.get_global_ptr().write_file(filename, wav.getvalue(), False)


@cache
def _files_in(folder: str) -> dict[str, File]:
    """By folded name. A search for a file that is not there lists its folder, which takes most of a frame."""
    return {folded(file.name): file for file in CONTENT.files_in(f"sounds/{folder}")}


forget_files = _files_in.cache_clear


def sound_file(name: str, suffixes: tuple[str, ...] = (*SOUND_SUFFIXES, SCORE_SUFFIX)) -> File:
    """Whether it exists or not. A mod's beats the game's in any format."""
    folder, _, stem = name.replace("\\", "/").rpartition("/")
    files = [
        file for suffix in suffixes if (file := _files_in(folder).get(folded(stem + suffix))) and file.exists
    ]
    return max(files, key=lambda file: file.layer, default=File(f"{CONTENT.path}/sounds/{name}.ogg"))


def takes_of(name: str) -> list[File]:
    """NAME_1, NAME_2 and so on; if there are none, NAME itself, whether it exists or not."""
    numbered = (sound_file(f"{name}_{take}") for take in count(1))
    takes = list(takewhile(lambda file: file.exists, numbered)) or [sound_file(name)]
    is_replaced = len(takes) > _WHOLE_SET and all(map(is_from_mod, takes[:_WHOLE_SET]))
    return list(filter(is_from_mod, takes)) if is_replaced else takes


def load_reel(lease: Lease, file: File) -> Reel | None:
    """None if the file is missing or damaged, which is reported once."""
    return lease.take("sounds", file, lambda _needs: Reel(file))


def open_device() -> AudioManager:
    """With no sound card this is a manager that plays nothing, and is not valid."""
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    load_prc_file_data("sound", _SETTINGS)
    with _stderr_muted() if sys.platform == "linux" else nullcontext():
        device = AudioManager.create_AudioManager()
    device.set_cache_limit(0)  # it would not notice that a file has been edited
    device.audio_3d_set_distance_factor(1.0)
    return device


@contextmanager
def _stderr_muted() -> Iterator[None]:
    """ALSA prints a page about a missing card, straight from C."""
    sys.stderr.flush()
    saved = os.dup(_STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)

"""Opening the sound card, if there is one, and finding and loading the files in sounds/."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, takewhile
from typing import NamedTuple

from panda3d.core import AudioManager, AudioSound, load_prc_file_data

from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.formats.sounds import Playable, playable
from mozu.formats.sounds import sound_file as sound_file

_LONGEST_WHOLE = 7.0  # seconds; decoding more than this at once would hold up a frame

STREAMED_AHEAD = (
    1.5  # seconds of a long sound that are kept decoded; Panda3D keeps twice that of a stereo one
)
_STDERR = 2
_SETTINGS = f"""
# The resource cache reports a damaged file, once.
notify-level-movies fatal
audio-buffering-seconds {STREAMED_AHEAD}
# Our loops are seamless as they are, and a cross-fade at the seam would click.
vorbis-seek-lap false
"""


class Sample(NamedTuple):
    sound: AudioSound
    seconds: float


def takes_of(name: str) -> list[File]:
    """NAME_1, NAME_2 and so on; if there are none, NAME itself, whether it exists or not."""
    numbered = (sound_file(f"{name}_{take}") for take in count(1))
    return list(takewhile(lambda file: file.exists, numbered)) or [sound_file(name)]


def load_sample(device: AudioManager, lease: Lease, file: File, is_placed: bool) -> Sample | None:
    """A sound of the caller's own to play. None if the file is missing or damaged, which is reported once."""
    held = lease.take("sounds", file, partial(_decode, device, file))
    return held and Sample(_sound(device, held[0], is_placed), held[0].seconds)


def _decode(device: AudioManager, file: File, _needs: Lease) -> tuple[Playable, AudioSound]:
    """This one is never played: the device keeps a file decoded while any sound refers to it."""
    source = playable(file)
    return source, _sound(device, source, False)


def _sound(device: AudioManager, source: Playable, is_placed: bool) -> AudioSound:
    mode = AudioManager.SM_stream if source.seconds > _LONGEST_WHOLE else AudioManager.SM_sample
    return device.get_sound(source.filename, is_placed, mode)


def open_device() -> AudioManager:
    """With no sound card this is a manager that plays nothing, and nothing is said about it."""
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    load_prc_file_data("sound", _SETTINGS)
    with _stderr_muted():
        device = AudioManager.create_AudioManager()
    device.set_cache_limit(0)  # the resource cache decides what stays loaded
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

"""The sound card, if there is one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import AudioManager, load_prc_file_data

STREAMED_AHEAD = (
    1.5  # seconds of a long sound that are kept decoded; Panda3D keeps twice that of a stereo one
)
_STDERR = 2
_SETTINGS = f"""
# The bank reports a damaged file, once.
notify-level-movies fatal
audio-buffering-seconds {STREAMED_AHEAD}
# Our loops are seamless as they are, and a cross-fade at the seam would click.
vorbis-seek-lap false
"""


def open_device() -> AudioManager:
    """With no sound card this is a manager that plays nothing, and nothing is said about it."""
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    load_prc_file_data("sound", _SETTINGS)
    with _stderr_muted():
        device = AudioManager.create_AudioManager()
    device.set_cache_limit(0)  # the bank decides what stays loaded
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

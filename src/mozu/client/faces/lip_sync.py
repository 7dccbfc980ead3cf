"""What a mouth does during a line: from the sound of its recording, or else from its text's syllables."""

import re
import unicodedata

import numpy as np
from panda3d.core import Datagram, MovieAudio

from mozu.core.arrays import F32, F64
from mozu.core.content.files import File
from mozu.formats.sounds import playable

SHAPES = ("aa", "ee", "oo")  # a track has a column of each, and they sum to at most 1
RATE = 60  # rows a second
MOST_SECONDS = 120  # of a recording, after which the mouth rests

_WINDOW = 0.025  # seconds
_LEAD = 2  # rows; lips move before the sound comes
# Hertz. The second formant is below the second band in oo, within it in aa, and in the third in ee.
_BANDS = (150, 550), (850, 1600), (1800, 3400), (4000, 8000)
_SILENCE = 1e-3  # of full scale
_SYLLABLE, _COMMA = 0.17, 0.25  # seconds
_VOWELS = {"a": (1, 0, 0), "e": (0.45, 0.5, 0), "i": (0.1, 0.8, 0), "o": (0.45, 0, 0.55), "u": (0, 0, 0.9)}
_SOUND = re.compile(r"[aeiouy]+|[^\W_a-z]|[.,;:!?、。…]")


def track_of_recording(file: File) -> F32:
    """(rows, 3). Raises ContentError."""
    cursor = MovieAudio.get(playable(file).filename).open()
    rate, channels = cursor.audio_rate(), cursor.audio_channels()
    cursor.read_samples(int(min(cursor.length(), MOST_SECONDS) * rate), read := Datagram())
    samples = np.frombuffer(bytes(read), np.int16).reshape(-1, channels)
    return track_of_samples(samples.mean(axis=1) / 32768, rate)


def track_of_samples(samples: F64, rate: int) -> F32:
    """Each moment is judged against the rest of the recording, so that any voice and any level will do."""
    width = max(round(_WINDOW * rate), 4)
    starts = (np.arange(_LEAD, len(samples) * RATE // rate) * rate) // RATE
    if not len(starts):
        return np.zeros((0, 3), np.float32)
    frames = np.pad(samples, width)[starts[:, None] + np.arange(width) + width // 2] * np.hanning(width)
    power, hertz = np.abs(np.fft.rfft(frames)) ** 2 / width**2, np.fft.rfftfreq(width, 1 / rate)
    low, middle, high, hiss = (power[:, (hertz >= a) & (hertz < b)].sum(axis=1) + 1e-12 for a, b in _BANDS)
    level = np.sqrt(low + middle + high)
    usual = max(np.percentile(level[level >= 0.1 * level.max()], 75), _SILENCE)
    loudness = np.clip((level / usual - 0.06) / 0.94, 0, 1) ** 0.6
    # A dip between two syllables is a consonant, for which the lips come together.
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(level, 5, "edge"), 11).max(axis=1)
    loudness *= np.sqrt(level / nearby)
    openness, spread = _share(np.log(middle / low), loudness), _share(np.log(high / middle), loudness)
    aa = loudness * (0.08 + 0.92 * openness**2)
    sibilance = 0.5 * np.clip(np.sqrt(hiss) / usual * 5, 0, 1) * (1 - loudness)
    return _smoothed(
        np.column_stack([aa, (loudness - aa) * spread + sibilance, (loudness - aa) * (1 - spread)])
    )


def track_of_text(text: str, seconds: float) -> F32:
    """At a speaking pace, or faster if it must be to end in time."""
    beats = [_beat(sound) for sound in _SOUND.findall(unicodedata.normalize("NFKC", text).lower())]
    if not beats or seconds <= 0:
        return np.zeros((0, 3), np.float32)
    shapes, lengths = np.array([shape for shape, _ in beats], float), np.array([each for _, each in beats])
    ends = np.cumsum([0.0, *lengths]) * min(0.9 * seconds / lengths.sum(), 1.0)
    beat, through = np.divmod(np.interp(np.arange(0, ends[-1], 1 / RATE), ends, range(len(ends))), 1)
    opening = 0.15 + 0.75 * np.sin(np.pi * through)
    return _smoothed(shapes[np.minimum(beat.astype(int), len(shapes) - 1)] * opening[:, None])


def shapes_at(track: F32, seconds: float) -> list[float]:
    """Before its start and after its end the mouth is shut."""
    row, share = divmod(seconds * RATE, 1.0)
    if not 0 <= row < len(track) - 1:
        return [0.0] * len(SHAPES)
    return (track[int(row)] * (1 - share) + track[int(row) + 1] * share).tolist()


def _beat(sound: str) -> tuple[tuple[float, ...], float]:
    """A kana's name ends in its vowel. What cannot be read, such as a kanji, is given one by its number."""
    if not sound.isalnum():
        return (0, 0, 0), _COMMA
    if sound.isascii() and sound.isalpha():
        return _VOWELS[
            "u" if sound == "oo" else "i" if sound in ("ee", "ea") or sound[0] == "y" else sound[0]
        ], _SYLLABLE
    name = unicodedata.name(sound, "")
    vowel = name[-1].lower() if name.startswith(("HIRAGANA", "KATAKANA")) else "aeiou"[ord(sound) % 5]
    return _VOWELS.get(vowel, (0, 0, 0)), _SYLLABLE


def _share(measure: F64, loudness: F64) -> F64:
    """From 0 to 1, and a half where it is as it usually is while he speaks."""
    weights = loudness + 1e-9
    mean = np.average(measure, weights=weights)
    deviation = max(np.sqrt(np.average((measure - mean) ** 2, weights=weights)), 0.5)
    return 0.5 + 0.5 * np.tanh(1.3 * (measure - mean) / deviation)


def _smoothed(track: F64) -> F32:
    padded = np.pad(track, ((2, 5), (0, 0)))
    rows = sum(share * padded[at : at + len(track) + 3] for at, share in enumerate((1, 3, 4, 3, 1))) / 12
    return np.asarray(rows, np.float32)

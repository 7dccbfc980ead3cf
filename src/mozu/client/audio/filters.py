"""Filters that work a block at a time. Panda3D's OpenAL has none, so the game makes its own."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mozu.core.arrays import F32, F64

BLOCK = 4096  # samples
CUTOFFS = (0.0, 3200.0, 1100.0, 500.0, 240.0)  # hertz, for each step of dullness but the first
RADIO_BAND = 300.0, 3400.0

_FRAME = 256  # samples whose level the compressor takes as one
_LEVEL, _QUIETEST, _SQUEEZE = 0.16, 0.008, 0.75  # what it aims at, the least that it lifts, and how hard
_RELEASE = 0.93  # of its reading that is left a frame later
_DRIVE, _HISS = 2.2, 0.009

Spectra = np.ndarray[tuple[int, ...], np.dtype[np.complex64]]  # (channels, partitions, block + 1)


def partitioned(response: F32, block: int = BLOCK) -> Spectra:
    """From (channels, samples)."""
    padded = np.pad(response, ((0, 0), (0, -response.shape[1] % block)))
    return np.fft.rfft(padded.reshape(len(response), -1, block), 2 * block).astype(np.complex64, copy=False)


class Convolver:
    """Every block costs the same, however long the sound or the response is."""

    def __init__(self, response: Spectra) -> None:
        self._response, self._block = response, response.shape[2] - 1
        self._answers = np.zeros_like(response)  # a ring of the spectra of blocks to come
        self._overlap: F32 = np.zeros((len(response), self._block), np.float32)
        self._now = 0

    def __call__(self, block: F32) -> F32:
        """(block,) to (channels, block)."""
        now, count = self._now, self._response.shape[1]
        if block.any():
            answers = self._response * np.fft.rfft(block, 2 * self._block)
            self._answers[:, now:] += answers[:, : count - now]
            self._answers[:, :now] += answers[:, count - now :]
        whole = np.fft.irfft(self._answers[:, now]).astype(np.float32, copy=False)
        self._answers[:, now], self._now = 0.0, (now + 1) % count
        due, self._overlap = whole[:, : self._block] + self._overlap, whole[:, self._block :]
        return due


def _butterworth(ratio: F64) -> np.ndarray:
    """12 dB an octave, at these multiples of its cutoff."""
    return 1 / (1 - ratio**2 + 1j * np.sqrt(2) * ratio)


def _filter(rate: int, answer: Callable[[F64], np.ndarray]) -> Spectra:
    hertz = np.maximum(np.fft.rfftfreq(BLOCK, 1 / rate), 1e-3)
    late = np.exp(-2j * np.pi * hertz * 32 / rate)  # so that no ripple comes before the response's start
    return partitioned(np.fft.irfft(answer(hertz) * late)[None].astype(np.float32))


@lru_cache(32)
def low_pass(dullness: int, rate: int) -> Spectra:
    return _filter(rate, lambda hertz: _butterworth(hertz / CUTOFFS[dullness]))


@lru_cache(4)
def _radio_band(rate: int) -> Spectra:
    low, high = RADIO_BAND
    return _filter(
        rate, lambda hertz: _butterworth(-0.78 * low / hertz) ** 2 * _butterworth(hertz / (1.2 * high)) ** 3
    )


class Radio:
    """A handset: a narrow band, every syllable brought to one level, driven a little too hard, over hiss."""

    def __init__(self, rate: int) -> None:
        self._microphone, self._earpiece = Convolver(_radio_band(rate)), Convolver(_radio_band(rate))
        self._reading, self._gain, self._random = _LEVEL / 2, 1.0, np.random.default_rng(0)

    def __call__(self, block: F32) -> F32:
        voice, gains = self._microphone(block)[0], [self._gain]
        for level in voice.reshape(-1, _FRAME).std(axis=1).tolist():
            self._reading = max(level, self._reading * _RELEASE, _QUIETEST)
            gains.append((_LEVEL / self._reading) ** _SQUEEZE)
        self._gain = gains[-1]
        # A gain is reached as its frame begins, or the start of a word would be let through too loud.
        voice = voice * np.interp(np.arange(BLOCK) / _FRAME + 0.8, np.arange(len(gains)), gains)
        driven = np.tanh(_DRIVE * voice) / _DRIVE * 1.3 + self._random.normal(0.0, _HISS, BLOCK)
        return self._earpiece(driven.astype(np.float32))

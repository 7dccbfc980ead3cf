"""Voices that say no words: a buzz and a breath, shaped by the moving resonances of a mouth."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from forge.sounds.loops import swell
from forge.sounds.synthesis import (
    RATE,
    burst,
    curve,
    filtered,
    mix,
    normalised,
    overdriven,
    sung,
    times,
)
from mozu.core.arrays import F64

PHRASE = 1.25  # seconds; the game strings phrases together at this pace

# The first three formants of a man's vowels, in hertz.
_VOWELS = np.array(
    [(730, 1200, 2500), (310, 2150, 2900), (350, 1250, 2250), (490, 1850, 2500), (500, 880, 2450)]
)
_CLOSED = np.array([260, 1400, 2400])
_WIDTHS = np.array([90, 120, 170])
_FRAME = 0.005  # seconds between two shapes of the mouth


def _spread(frames: F64, seconds: float) -> F64:
    return np.interp(times(seconds) / seconds, np.linspace(0, 1, len(frames)), frames)


def _voiced(random: Generator, seconds: float, pitch: F64, formants: F64, roughness: float) -> F64:
    """`pitch` is (frames,) and `formants` (frames, 3)."""
    hertz = _spread(pitch, seconds) * (1 + roughness * (swell(random, seconds, 70) - 0.5))
    partials = pitch[:, None, None] * np.arange(1, 33)[:, None]
    resonances = formants[:, None] ** 2 / np.abs(
        formants[:, None] ** 2 - partials**2 + 1j * _WIDTHS * partials
    )
    strengths = resonances.prod(axis=2) / np.arange(1, 33) ** 0.7
    return sung(hertz, [_spread(each, seconds) for each in (strengths / strengths.max(axis=1)[:, None]).T])


def _babble(random: Generator, seconds: float, hertz: float, pace: float) -> F64:
    """Syllables of a consonant and a vowel. The pitch jumps for a stress, and sinks with the breath."""
    count = round(seconds / _FRAME)
    formants, pitch, level = (
        np.tile(_CLOSED, (count, 1)).astype(float),
        np.full(count, hertz),
        np.zeros(count),
    )
    hisses, at = [], 2
    while at < count - 24:
        is_stressed, onset = random.random() < 0.35, random.choice(("stop", "hiss", "nasal", "nasal"))
        begin = at + int(random.integers(7, 13))
        end = min(begin + round(random.uniform(12, 24) * (1.5 if is_stressed else 1) / pace), count - 6)
        formants[begin:end] = _VOWELS[random.integers(len(_VOWELS))]
        pitch[at:] = hertz * (1.08 - 0.22 * at / count) * (1.2 if is_stressed else random.uniform(0.95, 1.05))
        level[at:begin], level[begin:end] = 0.3 * (onset == "nasal"), 1.0 if is_stressed else 0.65
        if onset != "nasal":
            length = 0.035 if onset == "hiss" else 0.002
            noise = burst(random, [(1500, -6, 0.05), (random.uniform(2200, 4000), 0, 0.06)], attack=length)
            hisses.append((max(begin * _FRAME - length - 0.015, 0), -16, noise))
        at = end + 14 * (random.random() < 0.15)
    voice = _voiced(
        random, seconds, gaussian_filter1d(pitch, 8), gaussian_filter1d(formants, 3.5, axis=0), 0.06
    )
    return mix((0, 0, voice * _spread(gaussian_filter1d(level, 2), seconds)), *hisses)[: len(voice)]


def _transmitted(random: Generator, voice: F64) -> F64:
    """Through a handset: a narrow band, driven hard, over the carrier's hiss."""
    driven = overdriven(filtered(voice, 380, 2900), 9)
    return filtered(mix((0, 0, driven), (0, -22, normalised(random.normal(size=len(voice))))), 400, 3000)


def _squelch(random: Generator, seconds: float) -> F64:
    rush = filtered(random.normal(size=round(seconds * RATE)), 700, 3400)
    return rush * curve(seconds, {0: 0, 0.03: 1, 0.2: 0.6, 0.94: 0.6, 1: 0})


def _pip(hertz: float) -> F64:
    return sung(curve(0.05, {0: hertz}), (1, 0.1)) * curve(0.05, {0: 0, 0.1: 1, 0.85: 1, 1: 0})


def radio_open(random: Generator) -> F64:
    return mix((0, 0, _squelch(random, 0.07)), (0.07, -7, _pip(1175)), (0.125, -7, _pip(1760)))


def radio_close(random: Generator) -> F64:
    return mix((0, -8, _pip(1175)), (0.05, 0, _squelch(random, 0.16)))


def radio_chatter(random: Generator) -> F64:
    return _transmitted(random, _babble(random, PHRASE, 112.0, 1.0))


def radio_call(hertz: float, pace: float, random: Generator) -> F64:
    seconds = random.uniform(0.75, 1.05)
    words = _transmitted(random, _babble(random, seconds, hertz, pace))
    return mix(
        (0, -3, _squelch(random, 0.05)), (0.05, 0, words), (0.05 + seconds, -2, _squelch(random, 0.12))
    )


def radio_static(random: Generator) -> F64:
    """A jammed channel, with somebody far down in it."""
    rush = _squelch(random, 2.2) * (0.35 + swell(random, 2.2, 14) ** 2)
    whistle = sung(900 + 1500 * swell(random, 2.2, 1.2), (1,)) * np.hanning(len(rush))
    words = _transmitted(random, _babble(random, 1.6, 120.0, 1.0)) * swell(random, 1.6, 6) ** 3
    return mix((0, 0, normalised(rush)), (0, -20, whistle), (0.3, -5, words))

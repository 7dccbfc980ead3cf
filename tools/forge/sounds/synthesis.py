"""What every sound is layered from. A sound is an array of mono samples; each of these peaks at 1."""

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np
from numpy.random import Generator
from scipy.signal import butter, fftconvolve, sosfilt

from mozu.core.arrays import F64

RATE = 44100

Band = tuple[float, float, float]  # hertz, level in decibels, seconds to fall by 60 dB
Layer = tuple[float, float, F64]  # start in seconds, level in decibels, sound

_OCTAVES = 31.25 * 2.0 ** np.arange(10)


def gain(decibels: float) -> float:
    return 10 ** (decibels / 20)


def normalised(sound: F64) -> F64:
    return sound / np.abs(sound).max()


def summed(sounds: Iterable[F64]) -> F64:
    return normalised(reduce(np.add, sounds))


def times(seconds: float) -> F64:
    return np.arange(round(seconds * RATE)) / RATE


def curve(seconds: float, points: dict[float, float]) -> F64:
    """A value for each sample, through these at these shares of the way."""
    return np.interp(times(seconds) / seconds, list(points), list(points.values()))


def sung(hertz: F64, harmonics: Sequence[float | F64]) -> F64:
    """A tone that follows a pitch. Each harmonic's strength may change as it goes, too."""
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return summed(strength * np.sin(order * phase) for order, strength in enumerate(harmonics, 1))


def mix(*layers: Layer) -> F64:
    total = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in layers))
    for start, decibels, sound in layers:
        total[round(start * RATE) :][: len(sound)] += gain(decibels) * sound
    return normalised(total)


def burst(random: Generator, bands: Sequence[Band], attack: float = 0.0003) -> F64:
    """Noise in which each octave has its own level and decay, interpolated between `bands`."""
    pitches, levels, decays = np.transpose(bands)
    now = times(attack + decays.max())
    spectrum = np.fft.rfft(random.normal(size=len(now)))
    octave_of_bin = np.log2(np.maximum(np.fft.rfftfreq(len(now), 1 / RATE), 1))
    total = np.zeros(len(now))
    for octave in np.log2(_OCTAVES):
        beyond = max(np.log2(pitches[0]) - octave, octave - np.log2(pitches[-1]), 0)
        level, decay = (np.interp(octave, np.log2(pitches), values) for values in (levels, decays))
        window = np.maximum(1 - np.abs(octave_of_bin - octave), 0)
        noise = np.fft.irfft(spectrum * window, len(now)) / 2 ** (octave / 2)  # pink: octaves start equal
        total += (
            noise
            * gain(level - (18 if octave < np.log2(pitches[0]) else 10) * beyond)
            * 1000 ** (-np.maximum(now - attack, 0) / decay)
        )
    return normalised(total * np.minimum(now / attack, 1))


def ringing(random: Generator, lowest: float, highest: float, decay: float, modes: int = 14) -> F64:
    """A struck solid: unrelated partials between two pitches, the higher dying sooner."""
    now = times(decay)[:, None]
    pitches = np.geomspace(lowest, highest, modes) * random.uniform(0.92, 1.08, modes)
    decays = decay * (lowest / pitches) ** 0.45 * random.uniform(0.5, 0.95, modes)
    partials = np.sin(2 * np.pi * pitches * now) * 1000 ** (-now / decays)
    return normalised(partials @ (random.uniform(0.3, 1, modes) * random.choice((-1, 1), modes)))


def thump(start_hertz: float, end_hertz: float, decay: float) -> F64:
    """A low tone that falls as it dies: the weight of a blow."""
    now = times(decay)
    pitch = end_hertz + (start_hertz - end_hertz) * np.exp(-10 * now / decay)
    return normalised(np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * 1000 ** (-now / decay))


def patter(random: Generator, grains: Sequence[F64], count: int, seconds: float) -> F64:
    """Small sounds at random, thinning and fading: grit, splinters, shards."""
    lateness = random.random(count) ** 1.7
    levels = -22 * lateness - random.uniform(0, 14, count)
    chosen = [grains[index] for index in random.integers(len(grains), size=count)]
    return mix(*zip(lateness * seconds, levels, chosen, strict=True))


def filtered(sound: F64, low_hertz: float, high_hertz: float) -> F64:
    return normalised(sosfilt(butter(2, (low_hertz, high_hertz), "bandpass", fs=RATE, output="sos"), sound))


def overdriven(sound: F64, decibels: float) -> F64:
    """Squashes the peaks, as an ear or a microphone does near something very loud."""
    return normalised(np.tanh(sound * gain(decibels)))


def echoed(sound: F64, response: F64) -> F64:
    return normalised(fftconvolve(sound, response))

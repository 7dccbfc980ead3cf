"""What loops are layered from. Each of these ends where it begins, so that there is no seam to hide."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import RATE, Layer, gain, normalised, times
from mozu.core.arrays import F64


def coloured(loop: F64, levels: dict[float, float]) -> F64:
    """With these decibels at these pitches, and 9 less for each octave above the last."""
    hertz = np.maximum(np.fft.rfftfreq(len(loop), 1 / RATE), 1)
    decibels = np.interp(np.log(hertz), np.log(list(levels)), list(levels.values()))
    decibels -= 9 * np.maximum(np.log2(hertz / max(levels)), 0)
    return normalised(np.fft.irfft(np.fft.rfft(loop) * 10 ** (decibels / 20), len(loop)))


def hiss(random: Generator, seconds: float, levels: dict[float, float]) -> F64:
    return coloured(random.normal(size=round(seconds * RATE)), levels)


def buzz(random: Generator, seconds: int, hertz: float) -> F64:
    """`hertz` must make a whole number of cycles."""
    turns, orders = 2 * np.pi * times(seconds)[:, None], np.arange(1, 14)
    return normalised(
        np.sin(turns * hertz * orders + random.uniform(0, 6, 13)) @ (random.random(13) / orders)
    )


def swell(random: Generator, seconds: float, hertz: float) -> F64:
    """Wanders between 0 and 1, about so many times a second."""
    wander = random.normal(size=round(seconds * RATE))
    pitches = np.fft.rfftfreq(len(wander), 1 / RATE)
    wander = np.fft.irfft(np.fft.rfft(wander) * np.exp(-((pitches / hertz) ** 2)), len(wander))
    return (wander - wander.min()) / np.ptp(wander)


def scattered(seconds: float, layers: Iterable[Layer]) -> F64:
    """What runs past the end comes round to the beginning. It is not normalised."""
    loop = np.zeros(round(seconds * RATE))
    for start, decibels, sound in layers:
        at = round(start * RATE) % len(loop)
        while len(sound):
            part, sound = sound[: len(loop) - at], sound[len(loop) - at :]
            loop[at : at + len(part)] += gain(decibels) * part
            at = 0
    return loop


def strewn(random: Generator, seconds: float, grains: list[F64], count: int, spread: float = 18) -> F64:
    """Small sounds at random, with so many decibels between the loudest and the faintest."""
    starts, levels = random.uniform(0, seconds, count), -spread * random.random(count) ** 0.6
    chosen = (grains[index] for index in random.integers(len(grains), size=count))
    return normalised(scattered(seconds, zip(starts, levels, chosen, strict=True)))


def reverberant(loop: F64, response: F64) -> F64:
    """Only what the room gives back, as strong as what went in."""
    answer = np.fft.rfft(scattered(len(loop) / RATE, [(0, 0, response)]))
    wet = np.fft.irfft(np.fft.rfft(loop) * answer, len(loop))
    return wet * loop.std() / wet.std()

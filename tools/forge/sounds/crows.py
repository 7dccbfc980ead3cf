"""A flock of crows: its din as a loop, and the calls of those that are near."""

import numpy as np
from numpy.random import Generator

from forge.sounds.loops import scattered, strewn
from forge.sounds.synthesis import RATE, filtered, gain, mix, normalised
from mozu.core.arrays import F64

_SECONDS = 7
_FORMANTS = (
    (1050, 1500, 0),
    (1600, 2050, -3),
    (2700, 3500, -13),
    (5000, 11000, -24),
)  # hertz to hertz, and decibels


def _caw(random: Generator, pitch: float) -> F64:
    """A buzz that rises and falls, with a rasp, heard through the throat's resonances."""
    age = np.linspace(0, 1, round(random.uniform(0.24, 0.38) * RATE))
    hertz = pitch * (0.85 + 0.25 * np.sin(np.pi * age**0.6)) * (1 + 0.25 * random.standard_normal(len(age)))
    rasp = 0.6 + 0.4 * np.sin(2 * np.pi * random.uniform(65, 90) * np.arange(len(age)) / RATE)
    buzz = (np.cumsum(hertz) / RATE % 1 - 0.5 + 0.1 * random.standard_normal(len(age))) * rasp
    voiced = sum(filtered(buzz, low, high) * gain(level) for low, high, level in _FORMANTS)
    return normalised(voiced * np.minimum(age / 0.12, 1) * np.minimum((1 - age) / 0.4, 1))


def _wing_beat(random: Generator) -> F64:
    swell = np.hanning(round(0.11 * RATE)) ** 2
    return filtered(random.standard_normal(len(swell)), 180, 1100) * swell


def flock(random: Generator) -> F64:
    caws = []
    for _ in range(34):
        start, pitch, level = random.uniform(0, _SECONDS), random.uniform(380, 560), random.uniform(-9, 0)
        caws += [(start + 0.46 * call, level, _caw(random, pitch)) for call in range(random.integers(1, 4))]
    wings = strewn(random, _SECONDS, [_wing_beat(random) for _ in range(8)], 150)
    return mix((0, 0, normalised(scattered(_SECONDS, caws))), (0, -6, wings))


def caws(random: Generator) -> F64:
    pitch, pace = random.uniform(380, 560), random.uniform(0.4, 0.55)
    return mix(*((pace * call, 0, _caw(random, pitch)) for call in range(random.integers(1, 4))))

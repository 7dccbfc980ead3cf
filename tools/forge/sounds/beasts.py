"""What a beast sounds like if it brings no sounds of its own: much as a large dog does."""

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import RATE, curve, filtered, gain, mix, normalised, overdriven, summed, times
from mozu.core.arrays import F64

_FORMANTS = (350, 750, 0), (900, 1500, -3), (2000, 3000, -13)  # hertz to hertz, and decibels


def _voice(random: Generator, pitches: dict[float, float], swell: dict[float, float], rough: float) -> F64:
    """A buzz through a throat, which flutters and rasps as much as it is `rough`. The keys are seconds."""
    seconds = max(swell)
    age, noise = times(seconds), random.standard_normal((2, len(times(seconds))))
    hertz = curve(seconds, pitches) * random.uniform(0.94, 1.06) * (1 + 0.5 * rough * noise[0])
    flutter = 1 - 0.45 * rough * (1 + np.sin(2 * np.pi * random.uniform(28, 38) * age))
    buzz = (np.cumsum(hertz) / RATE % 1 - 0.5 + 0.3 * rough * noise[1]) * flutter
    voiced = summed(filtered(buzz, low, high) * gain(level) for low, high, level in _FORMANTS)
    return normalised(overdriven(normalised(voiced), 9 * rough) * curve(seconds, swell))


def _bark(random: Generator) -> F64:
    return _voice(random, {0: 260, 0.03: 430, 0.09: 380, 0.2: 190}, {0: 0, 0.015: 1, 0.08: 0.8, 0.2: 0}, 0.6)


def barks(random: Generator) -> F64:
    return mix(*((start + random.uniform(0, 0.04), 0, _bark(random)) for start in (0, 0.3, 0.66)))


def snarl(random: Generator) -> F64:
    growl = _voice(random, {0: 95, 0.2: 170, 0.5: 85}, {0: 0, 0.06: 0.7, 0.22: 1, 0.5: 0}, 1.0)
    return mix((0, 0, growl), (0.2, -3, _bark(random)))


def yelp(random: Generator) -> F64:
    return _voice(random, {0: 700, 0.04: 1250, 0.22: 720}, {0: 0, 0.02: 1, 0.1: 0.6, 0.22: 0}, 0.08)


def whimper(random: Generator) -> F64:
    whine = _voice(random, {0: 900, 0.15: 980, 0.6: 520}, {0: 0, 0.08: 1, 0.3: 0.5, 0.6: 0}, 0.04)
    return mix((0, 0, yelp(random)), (0.28, -9, whine))

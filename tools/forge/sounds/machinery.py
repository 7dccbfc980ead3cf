"""Doors, lifts, switches, bells and water."""

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import RATE, burst, mix, normalised, overdriven, patter, ringing, thump
from mozu.core.arrays import F64

# A tuned bell's partials: their pitch against the strike note, their level, and seconds to die away.
_BELL = (
    (0.5, 0.5, 6.0), (1.0, 0.7, 4.2), (1.19, 0.9, 3.4), (1.5, 0.25, 2.0), (2.0, 1.0, 2.8),
    (2.51, 0.3, 1.3), (2.66, 0.3, 1.1), (3.01, 0.5, 1.4), (4.17, 0.35, 0.8), (5.43, 0.2, 0.5),
)  # fmt: skip


def _click(random: Generator, pitch: float) -> F64:
    snap = burst(random, [(pitch, 0, 0.02), (5 * pitch, -4, 0.012)], attack=0.0002)
    return mix((0, 0, snap), (0, -4, ringing(random, pitch, 5 * pitch, 0.07)))


def latch(random: Generator) -> F64:
    return mix(
        (0, -5, _click(random, 1300)), (0.07, 0, _click(random, 750)), (0.07, -9, thump(170, 95, 0.12))
    )


def slam(random: Generator) -> F64:
    leaf = ringing(random, 95, 1500, 0.55, modes=26)
    return overdriven(mix((0, 0, thump(115, 52, 0.3)), (0, -3, leaf), (0.025, -7, _click(random, 900))), 4)


def rattle(random: Generator) -> F64:
    """A handle that does not give."""
    tries = ((0, -2), (0.06, -7), (0.19, 0), (0.25, -6))
    return mix(*((start, level, _click(random, random.uniform(520, 800))) for start, level in tries))


def button(random: Generator) -> F64:
    return mix(
        (0, 0, _click(random, 1500)), (0.11, -1, _click(random, 480)), (0.11, -6, thump(210, 110, 0.09))
    )


def toll(random: Generator) -> F64:
    times, (ratios, levels, decays) = np.arange(6 * RATE)[:, None] / RATE, np.transpose(_BELL)
    pitches, beats = 392.0 * ratios, random.uniform(0.6, 2.4, len(ratios))  # no bell is quite round
    pairs = np.sin(2 * np.pi * pitches * times) + 0.45 * np.sin(2 * np.pi * (pitches + beats) * times)
    return mix((0, 0, normalised(pairs * 1000 ** (-times / decays) @ levels)), (0, -9, _click(random, 1100)))


def _bubbles(random: Generator, lowest: float, highest: float) -> list[F64]:
    """Each rises in pitch as it nears the surface."""
    bubbles = []
    for pitch in np.geomspace(lowest, highest, 14) * random.uniform(0.9, 1.1, 14):
        age = np.linspace(0, 1, round(45 / pitch * RATE))
        bubbles.append(np.sin(2 * np.pi * 45 * age * (1 + 0.25 * age)) * 300**-age)
    return bubbles


def splash(random: Generator) -> F64:
    slap = burst(random, [(160, -3, 0.3), (900, 0, 0.35), (6000, -6, 0.4)], attack=0.008)
    spray = burst(random, [(700, -8, 0.6), (3000, 0, 0.8), (9000, -5, 0.6)], attack=0.16)
    return mix(
        (0, 0, slap), (0.05, -7, spray), (0.06, -4, patter(random, _bubbles(random, 300, 2600), 110, 1.0))
    )


def plop(random: Generator) -> F64:
    slap = burst(random, [(500, -4, 0.09), (2500, 0, 0.14), (9000, -7, 0.12)], attack=0.002)
    return mix((0, 0, slap), (0.015, -2, patter(random, _bubbles(random, 500, 3000), 16, 0.3)))


def whoosh(random: Generator) -> F64:
    air = burst(random, [(120, 0, 0.7), (700, -2, 0.6), (5000, -9, 0.35)], attack=0.05)
    return mix((0, 0, air), (0, -4, thump(150, 60, 0.3)))


def _hiss(random: Generator, seconds: int, levels: dict[float, float]) -> F64:
    """Noise whose end joins its beginning, with these decibels at these pitches."""
    hertz = np.maximum(np.fft.rfftfreq(seconds * RATE, 1 / RATE), 1)
    decibels = np.interp(np.log(hertz), np.log(list(levels)), list(levels.values()))
    return normalised(np.fft.irfft(np.fft.rfft(random.normal(size=seconds * RATE)) * 10 ** (decibels / 20)))


def _hum(random: Generator, seconds: int, hertz: int) -> F64:
    turns, orders = 2 * np.pi * np.arange(seconds * RATE)[:, None] / RATE, np.arange(1, 14)
    return normalised(
        np.sin(turns * hertz * orders + random.uniform(0, 6, 13)) @ (random.random(13) / orders)
    )


def rollers(random: Generator) -> F64:
    wobble = 1 + 0.35 * _hum(random, 2, 7)
    return normalised(_hiss(random, 2, {20: -30, 110: 0, 600: -13, 3000: -32, 16000: -60}) * wobble)


def motor(random: Generator) -> F64:
    return mix((0, 0, _hum(random, 2, 100)), (0, -15, _hum(random, 2, 437)), (0, -3, rollers(random)))


def pump(random: Generator) -> F64:
    stroke = (0.5 + 0.5 * np.sin(2 * np.pi * 2.5 * np.arange(2 * RATE) / RATE)) ** 3
    gush = _hiss(random, 2, {20: -20, 70: 0, 400: -12, 2500: -26, 16000: -50})
    return mix((0, -5, _hum(random, 2, 50)), (0, 0, gush * (0.3 + stroke)))


def trickle(random: Generator) -> F64:
    drops, bubbles = np.zeros(4 * RATE), _bubbles(random, 650, 5200)
    for start in random.integers(len(drops), size=1500):
        bubble = bubbles[random.integers(len(bubbles))]
        drops[(start + np.arange(len(bubble))) % len(drops)] += bubble * random.random() ** 3
    return mix((0, 0, normalised(drops)), (0, -5, _hiss(random, 4, {60: -30, 700: 0, 4000: -7, 16000: -28})))

"""Splashes, wading and running water."""

import numpy as np
from numpy.random import Generator

from forge.sounds.loops import hiss, strewn, swell
from forge.sounds.synthesis import RATE, burst, mix, patter
from mozu.core.arrays import F64


def bubbles(random: Generator, lowest: float, highest: float) -> list[F64]:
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
        (0, 0, slap), (0.05, -7, spray), (0.06, -4, patter(random, bubbles(random, 300, 2600), 110, 1.0))
    )


def plop(random: Generator) -> F64:
    slap = burst(random, [(500, -4, 0.09), (2500, 0, 0.14), (9000, -7, 0.12)], attack=0.002)
    return mix((0, 0, slap), (0.015, -2, patter(random, bubbles(random, 500, 3000), 16, 0.3)))


def wade(random: Generator) -> F64:
    slosh = burst(
        random, [(200, -3, 0.3), (800, 0, 0.35), (5000, -8, 0.4)], attack=random.uniform(0.04, 0.08)
    )
    return mix((0, 0, slosh), (0.05, -3, patter(random, bubbles(random, 380, 2600), 45, 0.4)))


def stroke(random: Generator) -> F64:
    sweep = burst(random, [(150, -2, 0.7), (600, 0, 0.7), (4000, -12, 0.8)], attack=0.25)
    return mix((0, 0, sweep), (0.2, -4, patter(random, bubbles(random, 250, 1900), 60, 0.7)))


def torrent(random: Generator) -> F64:
    """A river's weight of water, falling."""
    roar = hiss(random, 5, {30: -8, 90: 0, 400: -2, 1800: -8, 6000: -17, 16000: -36})
    return roar * (0.8 + 0.12 * swell(random, 5, 0.7) + 0.08 * swell(random, 5, 6))


def trickle(random: Generator) -> F64:
    drops = strewn(random, 5, bubbles(random, 550, 4600), 900, spread=26)
    return mix((0, 0, drops), (0, -8, hiss(random, 5, {60: -30, 700: 0, 4000: -7, 16000: -28})))

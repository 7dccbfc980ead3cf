"""Rain in the open and on a roof, and what is heard now and then with each."""

import numpy as np
from numpy.random import Generator

from forge.sounds.loops import coloured, hiss, strewn, swell
from forge.sounds.synthesis import burst, mix, normalised, ringing, times
from forge.sounds.water import bubbles
from mozu.core.arrays import F64


def _drops(random: Generator, lowest: float, highest: float, decay: float) -> list[F64]:
    return [
        burst(random, [(pitch / 2.5, -12, decay), (pitch, 0, decay), (pitch * 2.5, -9, decay / 2)])
        for pitch in np.geomspace(lowest, highest, 24)
    ]


def in_the_open(random: Generator) -> F64:
    """Drops too many to count, nearer ones that can be told apart, and a few that fall into puddles."""
    far = hiss(random, 12, {50: -14, 250: -4, 900: 0, 3500: -3, 12000: -15})
    far *= 0.85 + 0.15 * swell(random, 12, 1.2)
    middle = strewn(random, 12, _drops(random, 1400, 7000, 0.014), 9000, spread=16)
    near = strewn(random, 12, _drops(random, 700, 4500, 0.03), 420, spread=16)
    puddles = strewn(random, 12, bubbles(random, 1300, 5200), 170, spread=16)
    return mix((0, -12, normalised(far)), (0, -7, middle), (0, 0, near), (0, -12, puddles))


def on_a_roof(random: Generator) -> F64:
    """From below: the roof booms, and lets little of the hiss through."""
    sheets = [ringing(random, pitch, 6 * pitch, 0.07, modes=8) for pitch in np.geomspace(130, 420, 16)]
    drumming = strewn(random, 11, sheets, 5000, spread=18) * (0.8 + 0.2 * swell(random, 11, 0.9))
    taps = strewn(random, 11, _drops(random, 500, 1900, 0.025), 900, spread=18)
    roar = hiss(random, 11, {40: -8, 140: 0, 500: -6, 2000: -18, 9000: -36})
    whole = mix((0, 0, normalised(drumming)), (0, -2, taps), (0, -7, roar))
    return coloured(whole, {60: -3, 300: 0, 1800: -2, 6000: -12})


def thunder(random: Generator) -> F64:
    """From miles off, where only the roll is left of it."""
    seconds = round(random.uniform(5.0, 6.5), 1)
    now = times(seconds)
    roll = np.minimum(now / 0.7, 1) ** 2 * (1 - now / seconds) ** 2
    roll *= 0.15 + swell(random, seconds, 3.5) ** 2
    return normalised(hiss(random, seconds, {30: -6, 75: 0, 200: -10, 600: -30, 2000: -60}) * roll)

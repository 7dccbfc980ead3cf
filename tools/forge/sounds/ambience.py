"""Weather, places and fire: their loops, and the calls that go with those."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from forge.sounds import wildlife
from forge.sounds.loops import buzz, coloured, hiss, reverberant, scattered, strewn, swell
from forge.sounds.synthesis import burst, echoed, mix, normalised, patter, summed, thump, times
from forge.sounds.water import bubbles
from mozu.core.arrays import F64


def _space(random: Generator, seconds: float) -> F64:
    return burst(
        random, [(200, 0, seconds), (2000, 2, 0.8 * seconds), (8000, -2, 0.4 * seconds)], attack=0.03
    )


def wind(random: Generator) -> F64:
    """Steady: the game makes it rise and fall."""
    gust = swell(random, 11, 0.7)
    body = hiss(random, 11, {30: -14, 130: 0, 500: -9, 2000: -25, 12000: -40}) * (0.75 + 0.25 * gust)
    leaves = hiss(random, 11, {400: -30, 2200: 0, 12000: -10}) * (0.4 + gust) * (0.6 + swell(random, 11, 5))
    return mix((0, 0, normalised(body)), (0, -17, normalised(leaves)))


def gust(random: Generator) -> F64:
    """It is louder, and also higher: it wakes one whistle after another."""
    seconds = round(random.uniform(3.5, 5.0), 1)
    force = np.hanning(len(times(seconds))) * (0.6 + 0.4 * swell(random, seconds, 0.9))
    whistles = summed(
        hiss(random, seconds, {0.75 * pitch: -50, pitch: 0, 1.35 * pitch: -50})
        * np.exp(-(((force - at) / 0.2) ** 2))
        * force
        for pitch, at in zip(
            random.uniform(300, 380) * 1.27 ** np.arange(4), (0.3, 0.5, 0.7, 0.9), strict=True
        )
    )
    leaves = (
        hiss(random, seconds, {200: -8, 2200: 0, 12000: -10}) * force**2 * (0.6 + swell(random, seconds, 6))
    )
    return mix((0, 0, normalised(leaves)), (0, -2, whistles))


def forest(random: Generator) -> F64:
    """Boughs, and birds too many and too far off to be told apart."""
    songs = [sing(random) for sing in 4 * (wildlife.tit, wildlife.trill, wildlife.white_eye)]
    chorus = reverberant(strewn(random, 10, songs, 40, spread=8), _space(random, 2.4))
    boughs = hiss(random, 10, {60: -14, 500: -2, 1800: 0, 12000: -15}) * (0.7 + 0.3 * swell(random, 10, 1.5))
    return mix((0, 0, normalised(boughs)), (0, -9, normalised(chorus)))


def in_the_woods(sing: Callable[[Generator], F64], random: Generator) -> F64:
    return wildlife.among_trees(random, sing(random))


def _cricket(random: Generator, seconds: int, hertz: int, chirps: int, share: float) -> F64:
    now = times(seconds)
    through = (now * chirps / seconds + random.random() + 0.5 * swell(random, seconds, 0.3)) % 1 / share
    pulses = np.sin(np.pi * round(random.uniform(26, 42)) * now) ** 4
    return np.sin(2 * np.pi * hertz * now) * pulses * np.sin(np.pi * np.minimum(through, 1)) ** 0.7


def night(random: Generator) -> F64:
    """Field crickets, and the long ring of the bell cricket."""
    kinds = ((4350, 9, 0.45, 1.0), (3700, 31, 0.35, 0.45), (5100, 26, 0.3, 0.25), (3150, 5, 0.8, 0.2))
    chorus = summed(
        level * _cricket(random, 12, hertz, chirps, share) * (0.7 + 0.3 * swell(random, 12, 0.5))
        for hertz, chirps, share, level in kinds
    )
    chorus = normalised(chorus + reverberant(chorus, _space(random, 1.2)))
    katydids = hiss(random, 12, {5000: -40, 9500: 0, 14000: -4}) * (0.3 + swell(random, 12, 60))
    return mix(
        (0, 0, chorus),
        (0, -19, normalised(katydids)),
        (0, -10, hiss(random, 12, {30: -8, 110: 0, 600: -16, 9000: -40})),
    )


def wavelet(random: Generator) -> F64:
    bands = [(200, -4, 1.4), (700, 0, 1.6), (4000, -9, 1.9), (13000, -17, 1.6)]
    rise = random.uniform(0.35, 0.7)
    lapping = patter(random, bubbles(random, 280, 2600), 36, 1.2)
    return mix((0, 0, burst(random, bands, attack=rise)), (0.8 * rise, -4, lapping))


def lake(random: Generator) -> F64:
    lapping = strewn(random, 8, bubbles(random, 280, 2600), 260, spread=14)
    wash = hiss(random, 8, {60: -10, 500: 0, 12000: -22}) * (0.6 + 0.4 * swell(random, 8, 1.2))
    return mix((0, 0, normalised(wash)), (0, -6, lapping))


def drip(random: Generator) -> F64:
    drop = bubbles(random, 800, 3000)[random.integers(14)]
    drop = mix((0, 0, drop), (0, -12, burst(random, [(3000, 0, 0.01), (14000, -3, 0.008)])))
    return mix((0, 0, drop), (0.02, -16, echoed(drop, _space(random, 1.3))))


def cave(random: Generator) -> F64:
    """Its drips are so far in that only their echoes arrive."""
    drips = normalised(reverberant(strewn(random, 9, bubbles(random, 900, 4800), 80, 8), _space(random, 3.2)))
    breath = hiss(random, 9, {30: -10, 68: 0, 95: -12, 140: -5, 200: -18, 290: -14, 1500: -42, 12000: -54})
    return mix((0, -13, drips), (0, 0, breath))


def room(random: Generator) -> F64:
    return hiss(random, 6, {30: -8, 90: 0, 300: -10, 1500: -30, 9000: -50})


def underwater(random: Generator) -> F64:
    gurgle = strewn(random, 5, bubbles(random, 160, 700), 40)
    return mix((0, 0, hiss(random, 5, {30: -4, 80: 0, 300: -16, 1500: -60})), (0, -7, gurgle))


def _crackle(random: Generator, seconds: int, count: int) -> F64:
    snaps = [burst(random, [(pitch, 0, 0.02), (4 * pitch, -3, 0.01)]) for pitch in np.geomspace(500, 2600, 9)]
    return strewn(random, seconds, snaps, count, spread=28)


def ember(random: Generator) -> F64:
    """A log spits."""
    snaps = [burst(random, [(pitch, 0, 0.025), (14000, -5, 0.012)]) for pitch in random.uniform(600, 2600, 4)]
    return mix((0, 0, snaps[0]), (0.02, -7, patter(random, snaps, int(random.integers(2, 9)), 0.3)))


def fire(random: Generator) -> F64:
    flames = hiss(random, 6, {30: -8, 110: 0, 500: -11, 3000: -27, 9000: -36}) * (0.3 + swell(random, 6, 5))
    return mix((0, 0, normalised(flames)), (0, -2, _crackle(random, 6, 260)))


def furnace(random: Generator) -> F64:
    roar = hiss(random, 6, {25: -8, 60: 0, 150: -2, 500: -12, 2500: -26, 9000: -42})
    return mix(
        (0, 0, normalised(roar * (0.6 + 0.4 * swell(random, 6, 9)))),
        (0, -15, buzz(random, 6, 49)),  # the blower
        (0, -13, _crackle(random, 6, 40)),
    )


def hum(random: Generator) -> F64:
    """A transformer, on a 50 Hz grid."""
    fan = hiss(random, 4, {60: -6, 300: 0, 9000: -30})
    return mix((0, 0, buzz(random, 4, 100)), (0, -13, buzz(random, 4, 50.25)), (0, -15, fan))


def steam(random: Generator) -> F64:
    jet = hiss(random, 4, {100: -30, 900: -9, 2900: -2, 3300: 4, 3800: -1, 9000: -6, 16000: -25})
    return normalised(jet * (0.65 + 0.2 * swell(random, 4, 0.8) + 0.15 * swell(random, 4, 14)))


def flare_burning(random: Generator) -> F64:
    jet = hiss(random, 3, {80: -16, 600: -4, 2500: 0, 9000: -6, 16000: -25}) * (0.4 + swell(random, 3, 16))
    return mix((0, 0, normalised(jet)), (0, -3, _crackle(random, 3, 110)))


def rocket_flying(random: Generator) -> F64:
    roar = hiss(random, 2, {40: -10, 220: 0, 1100: -4, 1500: 0, 2000: -8, 9000: -22})
    return normalised(np.tanh(2 * roar * (0.5 + swell(random, 2, 45))))


def heartbeat(_random: Generator) -> F64:
    beats = scattered(0.72, [(0.05, 0, thump(95, 52, 0.3)), (0.3, -4, thump(115, 62, 0.2))])
    return coloured(np.tanh(2 * beats), {30: 0, 200: 0, 900: -40})

"""Weather, places and fire, as loops."""

import numpy as np
from numpy.random import Generator

from forge.sounds.loops import buzz, coloured, hiss, reverberant, scattered, strewn, swell
from forge.sounds.synthesis import burst, curve, mix, normalised, summed, sung, thump, times
from forge.sounds.water import bubbles
from mozu.core.arrays import F64


def _space(random: Generator, seconds: float) -> F64:
    return burst(
        random, [(200, 0, seconds), (2000, 2, 0.8 * seconds), (8000, -2, 0.4 * seconds)], attack=0.03
    )


def wind(random: Generator) -> F64:
    """A gust is louder, and also higher: it wakes one whistle after another."""
    gust = swell(random, 16, 0.22)
    body = hiss(random, 16, {30: -14, 130: 0, 500: -9, 2000: -27, 9000: -44}) * (0.45 + 0.55 * gust)
    leaves = hiss(random, 16, {400: -30, 2200: 0, 9000: -12}) * gust**3 * (0.6 + swell(random, 16, 5))
    whistles = summed(
        hiss(random, 16, {0.75 * pitch: -50, pitch: 0, 1.35 * pitch: -50})
        * np.exp(-(((gust - at) / 0.2) ** 2))
        * at
        for pitch, at in ((330, 0.35), (420, 0.55), (530, 0.75), (670, 0.95))
    )
    return mix((0, 0, normalised(body)), (0, -15, normalised(leaves)), (0, -13, whistles))


def _chirp(seconds: float, *pitches: float) -> F64:
    hertz = curve(seconds, dict(zip(np.linspace(0, 1, len(pitches)), pitches, strict=True)))
    return sung(hertz, (1.0, 0.06)) * np.hanning(len(hertz)) ** 0.7


def _warbler(random: Generator) -> F64:
    """The bush warbler: one long whistle, and a flourish."""
    low = random.uniform(1150, 1300)
    flourish = ((1.2, -3, _chirp(0.1, 2300, 2700)), (1.34, 0, _chirp(0.07, 4200, 3300)))
    return mix(
        (0, -4, _chirp(1.1, low, 1.04 * low, 1.06 * low)),
        *flourish,
        (1.44, 0, _chirp(0.22, 3600, 2500, 2200)),
    )


def _tit(random: Generator) -> F64:
    high, pace = random.uniform(4600, 5600), random.uniform(0.3, 0.38)
    notes = ((0, _chirp(0.08, 1.2 * high, high)), (0.12, _chirp(0.14, 0.72 * high, 0.7 * high)))
    return mix(*((call * pace + at, 0, note) for call in range(random.integers(3, 6)) for at, note in notes))


def _trill(random: Generator) -> F64:
    high = random.uniform(3600, 5200)
    notes = [_chirp(0.045, high * 0.985**n, 0.72 * high * 0.985**n) for n in range(random.integers(9, 16))]
    return mix(*((0.068 * n, -abs(n - 6), note) for n, note in enumerate(notes)))


def forest(random: Generator) -> F64:
    singers = ((0.5, -5, _tit), (3.5, 0, _warbler), (6.5, -12, _trill), (9, -14, _tit), (12.6, -11, _warbler))
    songs = scattered(
        22, [(at, level, sing(random)) for at, level, sing in (*singers, (16, -6, _trill), (19, -16, _tit))]
    )
    boughs = hiss(random, 22, {60: -14, 500: -2, 1800: 0, 9000: -18}) * (0.3 + swell(random, 22, 0.25))
    return mix(
        (0, 0, normalised(songs + 0.8 * reverberant(songs, _space(random, 1.6)))),
        (0, -13, normalised(boughs)),
    )


def _cricket(random: Generator, seconds: int, hertz: int, chirps: int, share: float) -> F64:
    now = times(seconds)
    through = (now * chirps / seconds + random.random() + 0.5 * swell(random, seconds, 0.3)) % 1 / share
    pulses = np.sin(np.pi * round(random.uniform(26, 42)) * now) ** 4
    return np.sin(2 * np.pi * hertz * now) * pulses * np.sin(np.pi * np.minimum(through, 1)) ** 0.7


def night(random: Generator) -> F64:
    """Field crickets, and the long ring of the bell cricket."""
    kinds = ((4350, 9, 0.45, 1.0), (3700, 31, 0.35, 0.45), (5100, 26, 0.3, 0.25), (3150, 5, 0.8, 0.2))
    chorus = summed(
        level * _cricket(random, 12, hertz, chirps, share) * (0.3 + swell(random, 12, 0.2))
        for hertz, chirps, share, level in kinds
    )
    chorus = normalised(chorus + reverberant(chorus, _space(random, 1.2)))
    return mix((0, 0, chorus), (0, -10, hiss(random, 12, {30: -8, 110: 0, 600: -16, 9000: -40})))


def lake(random: Generator) -> F64:
    def wavelet() -> F64:
        return burst(
            random, [(200, -4, 1.6), (700, 0, 1.8), (4000, -10, 2.2)], attack=random.uniform(0.35, 0.7)
        )

    starts = np.arange(6) * 2 + random.uniform(0, 0.9, 6)
    wash = scattered(12, [(start, random.uniform(-6, 0), wavelet()) for start in starts])
    drops = bubbles(random, 280, 1900)
    lapping = scattered(12, [
        (start + 0.4 + random.exponential(0.35), random.uniform(-22, 0), drops[random.integers(len(drops))])
        for start in np.repeat(starts, 30)
    ])  # fmt: skip
    bed = hiss(random, 12, {60: -10, 400: 0, 9000: -28})
    return mix((0, 0, normalised(wash)), (0, -5, normalised(lapping)), (0, -17, bed))


def cave(random: Generator) -> F64:
    drips = strewn(random, 12, bubbles(random, 900, 2800), 13, spread=12)
    drips = normalised(drips + 1.2 * reverberant(drips, _space(random, 3.2)))
    breath = hiss(random, 12, {30: -10, 68: 0, 95: -12, 140: -5, 200: -18, 290: -14, 1500: -46, 9000: -70})
    return mix((0, 0, drips), (0, -3, breath * (0.5 + 0.5 * swell(random, 12, 0.2))))


def room(random: Generator) -> F64:
    return hiss(random, 6, {30: -8, 90: 0, 300: -10, 1500: -30, 9000: -50})


def underwater(random: Generator) -> F64:
    gurgle = strewn(random, 5, bubbles(random, 160, 700), 40)
    return mix((0, 0, hiss(random, 5, {30: -4, 80: 0, 300: -16, 1500: -60})), (0, -7, gurgle))


def _crackle(random: Generator, seconds: int, count: int) -> F64:
    snaps = [burst(random, [(pitch, 0, 0.02), (4 * pitch, -3, 0.01)]) for pitch in np.geomspace(500, 2600, 9)]
    return strewn(random, seconds, snaps, count, spread=28)


def fire(random: Generator) -> F64:
    flames = hiss(random, 6, {30: -8, 110: 0, 500: -11, 3000: -27, 9000: -36}) * (0.3 + swell(random, 6, 5))
    return mix((0, -4, normalised(flames)), (0, 0, _crackle(random, 6, 130)))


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

"""Birds, frogs and insects. Each of these is one call, for the game to strew over a place."""

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import RATE, burst, curve, echoed, filtered, mix, normalised, ringing, sung, times
from mozu.core.arrays import F64


def _chirp(seconds: float, *pitches: float) -> F64:
    hertz = curve(seconds, dict(zip(np.linspace(0, 1, len(pitches)), pitches, strict=True)))
    harmonics = [level for order, level in enumerate((1.0, 0.1, 0.04), 1) if order * max(pitches) < 20000]
    return sung(hertz, harmonics) * np.hanning(len(hertz)) ** 0.7


def among_trees(random: Generator, call: F64) -> F64:
    trunks = burst(random, [(200, 0, 1.1), (2000, 2, 0.9), (12000, -2, 0.5)], attack=0.03)
    return mix((0, 0, call), (0.02, -11, echoed(call, trunks)))


def warbler(random: Generator) -> F64:
    """The bush warbler: one long whistle, and a flourish."""
    low, held = random.uniform(1100, 1400), random.uniform(0.7, 1.3)
    return mix(
        (0, -4, _chirp(held, low, 1.04 * low, 1.06 * low)),
        (held + 0.1, -3, _chirp(0.1, 2300, 2700)),
        (held + 0.24, 0, _chirp(0.07, 4200, 3300)),
        (held + 0.34, 0, _chirp(0.22, 3600, 2500, 2200)),
    )


def tit(random: Generator) -> F64:
    high, pace = random.uniform(4600, 6400), random.uniform(0.27, 0.4)
    notes = ((0, _chirp(0.08, 1.2 * high, high)), (0.12, _chirp(0.14, 0.72 * high, 0.7 * high)))
    return mix(*((call * pace + at, 0, note) for call in range(random.integers(2, 6)) for at, note in notes))


def trill(random: Generator) -> F64:
    high = random.uniform(3600, 6200)
    notes = [_chirp(0.045, high * 0.985**n, 0.72 * high * 0.985**n) for n in range(random.integers(9, 18))]
    return mix(*((0.068 * n, -abs(n - 6), note) for n, note in enumerate(notes)))


def white_eye(random: Generator) -> F64:
    """A quick warble, in which no note is the one before."""
    starts = np.cumsum(random.uniform(0.07, 0.16, random.integers(6, 15)))
    notes = []
    for at in starts - starts[0]:
        level, seconds = random.uniform(-8, 0), random.uniform(0.04, 0.1)
        notes.append((at, level, _chirp(seconds, *random.uniform(3000, 7800, 3))))
    return mix(*notes)


def cuckoo(random: Generator) -> F64:
    high = random.uniform(660, 740)
    notes = ((0, _chirp(0.13, 0.9 * high, high, 0.95 * high)), (0.27, _chirp(0.26, 0.8 * high, 0.78 * high)))
    return mix(*((1.1 * call + at, 0, note) for call in range(2) for at, note in notes))


def woodpecker(random: Generator) -> F64:
    bough, pace = ringing(random, random.uniform(520, 760), 3200, 0.04, modes=5), random.uniform(0.045, 0.06)
    return mix(*((pace * n, -0.06 * n**2, bough) for n in range(random.integers(12, 18))))


def shrike(random: Generator) -> F64:
    """The mozu's own harsh call, from the top of a tree."""

    def shriek(seconds: float) -> F64:
        note = _chirp(seconds, 3300, random.uniform(4700, 5300), 3900)
        return normalised(note * (1 + 0.9 * np.sin(2 * np.pi * 310 * times(seconds))))

    return mix(
        (0, 0, shriek(0.3)), *((0.42 + 0.13 * n, -3, shriek(0.07)) for n in range(random.integers(3, 8)))
    )


def owl(random: Generator) -> F64:
    low = random.uniform(330, 420)
    return mix(*((at, 0, _chirp(held, 0.94 * low, low, 0.92 * low)) for at, held in ((0, 0.2), (0.33, 0.38))))


def frog(random: Generator) -> F64:
    sac, pace = ringing(random, random.uniform(900, 1500), 4200, 0.012, modes=4), random.uniform(0.16, 0.26)
    croak = mix(*((0.0085 * n, -abs(n - 5), sac) for n in range(11)))
    return mix(*((pace * n, random.uniform(-4, 0), croak) for n in range(random.integers(3, 8))))


def bell_cricket(random: Generator) -> F64:
    high, held = random.uniform(4000, 4700), random.uniform(0.35, 0.6)
    ring = _chirp(held, 0.97 * high, high, high) * np.sin(np.pi * random.uniform(38, 48) * times(held)) ** 2
    return mix(*((1.5 * held * n, 0, ring) for n in range(random.integers(2, 4))))


def katydid(random: Generator) -> F64:
    now = times(random.uniform(0.5, 0.9))
    rasp = filtered(random.normal(size=len(now)), 8000, 15000) * np.sin(np.pi * 75 * now) ** 6
    return mix((0, 0, rasp * np.hanning(len(now)) ** 0.4), (len(now) / RATE + 0.2, 0, rasp[:1500]))


# Each with its level.
BY_DAY = (
    *3 * ((warbler, 0), (tit, -5), (trill, -5), (white_eye, -5)),
    *2 * ((shrike, -5), (woodpecker, -4), (white_eye, -7)),
    (cuckoo, -7),
)
BY_NIGHT = (*2 * ((owl, -2), (katydid, -7)), *3 * ((frog, -3), (bell_cricket, -3)))

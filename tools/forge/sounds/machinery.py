"""Doors, lifts, switches, bells and engines."""

import numpy as np
from numpy.random import Generator

from forge.sounds.loops import buzz, hiss, reverberant, scattered, swell
from forge.sounds.synthesis import (
    RATE,
    burst,
    curve,
    echoed,
    filtered,
    mix,
    normalised,
    overdriven,
    patter,
    ringing,
    summed,
    sung,
    thump,
    times,
)
from forge.sounds.weapons import landscape
from mozu.core.arrays import F64

# A temple bell's partials: their pitch against the hum, their level, and seconds to die away.
_BELL = (
    (1.0, 0.8, 14.0), (2.02, 0.6, 11.0), (2.72, 1.0, 9.0), (3.85, 0.55, 5.5), (5.06, 0.6, 4.2),
    (6.5, 0.35, 2.6), (7.9, 0.3, 1.9), (10.4, 0.2, 1.2), (13.1, 0.14, 0.8), (17.3, 0.08, 0.5),
)  # fmt: skip
_BELL_HUM = 110.0  # the fifth of the music's key


def click(random: Generator, pitch: float) -> F64:
    snap = burst(random, [(pitch, 0, 0.02), (5 * pitch, -4, 0.012)], attack=0.0002)
    return mix((0, 0, snap), (0, -4, ringing(random, pitch, 5 * pitch, 0.07)))


def latch(random: Generator) -> F64:
    return mix((0, -5, click(random, 1300)), (0.07, 0, click(random, 750)), (0.07, -9, thump(170, 95, 0.12)))


def rattle(random: Generator) -> F64:
    """A handle that does not give."""
    tries = ((0, -2), (0.06, -7), (0.19, 0), (0.25, -6))
    return mix(*((start, level, click(random, random.uniform(520, 800))) for start, level in tries))


def button(random: Generator) -> F64:
    return mix((0, 0, click(random, 1500)), (0.11, -1, click(random, 480)), (0.11, -6, thump(210, 110, 0.09)))


def whoosh(random: Generator) -> F64:
    air = burst(random, [(120, 0, 0.7), (700, -2, 0.6), (5000, -9, 0.35)], attack=0.05)
    return mix((0, 0, air), (0, -4, thump(150, 60, 0.3)))


def rollers(random: Generator) -> F64:
    wobble = 1 + 0.35 * buzz(random, 2, 7)
    return normalised(hiss(random, 2, {20: -30, 110: 0, 600: -13, 3000: -32, 16000: -60}) * wobble)


def motor(random: Generator) -> F64:
    return mix((0, 0, buzz(random, 2, 100)), (0, -15, buzz(random, 2, 437)), (0, -3, rollers(random)))


def drone_rotors(random: Generator) -> F64:
    """Four small rotors, never quite in step."""
    rotors = summed(buzz(random, 2, hertz) for hertz in (186, 191.5, 203, 209.5))
    wash = hiss(random, 2, {100: -20, 900: -4, 3500: 0, 16000: -22})
    return mix((0, 0, rotors), (0, -14, buzz(random, 2, 1164)), (0, -13, wash))


def drone_fails(random: Generator) -> F64:
    hertz = curve(1.4, {0: 200, 0.08: 310, 0.4: 150, 1: 45})
    rotors = summed(sung(hertz * ratio, (1, 0.6, 0.5, 0.4, 0.25, 0.2)) for ratio in (1, 1.13, 0.71))
    crack = burst(random, [(400, -6, 0.1), (4000, 0, 0.16)])
    return mix((0, 0, crack), (0.02, -3, rotors * curve(1.4, {0: 1, 0.5: 0.6, 1: 0})))


def pump(random: Generator) -> F64:
    stroke = (0.5 + 0.5 * np.sin(2 * np.pi * 2.5 * np.arange(2 * RATE) / RATE)) ** 3
    gush = hiss(random, 2, {20: -20, 70: 0, 400: -12, 2500: -26, 16000: -50})
    return mix((0, -5, buzz(random, 2, 50)), (0, 0, gush * (0.3 + stroke)))


def slam(random: Generator) -> F64:
    leaf, frame = ringing(random, 95, 2400, 0.8, modes=40), burst(random, [(150, 0, 0.3), (3000, -9, 0.12)])
    shake = patter(random, [click(random, pitch) for pitch in (500, 800)], 5, 0.16)
    blow = mix((0, -3, thump(115, 52, 0.3)), (0, -2, leaf), (0, 0, frame), (0.025, -3, click(random, 900)))
    return mix((0, 0, overdriven(blow, 4)), (0.07, -16, shake))


def hinges(random: Generator) -> F64:
    """Dry steel sticks and slips, and each slip rings the leaf."""
    slips = np.diff(np.floor(np.cumsum(45 + 150 * swell(random, 2, 1.2) ** 2) / RATE), prepend=0)
    creak = reverberant(slips, ringing(random, 520, 3400, 0.05, modes=9))
    return normalised(creak * swell(random, 2, 2))


def toll(random: Generator) -> F64:
    """Struck with a log. No bell is quite round, so each partial is a pair that beats."""
    now, (ratios, levels, decays) = times(12)[:, None], np.transpose(_BELL)
    pitches, beats = _BELL_HUM * ratios, random.uniform(0.7, 2.2, len(ratios))
    pairs = np.sin(2 * np.pi * pitches * now) + 0.55 * np.sin(2 * np.pi * (pitches + beats) * now)
    voice = normalised(pairs * 1000 ** (-now / (1.3 * decays)) @ levels) * curve(12, {0: 1, 0.7: 1, 1: 0})
    log = burst(random, [(120, 0, 0.25), (600, -3, 0.12), (3000, -16, 0.05)], attack=0.002)
    return mix((0, 0, overdriven(voice, 2)), (0, -8, log))


def alarm(random: Generator) -> F64:
    """A works siren winds up, holds and runs down. Its two rotors are a third apart."""
    hertz = curve(5, {0: 140, 0.08: 380, 0.17: 520, 0.28: 587, 0.58: 590, 0.75: 400, 1: 230})
    rotors = summed(sung(hertz * ratio, (1, 0.3, 0.45, 0.12, 0.2)) for ratio in (1, 1.2))
    wail = rotors * curve(5, {0: 0, 0.2: 1, 0.6: 1, 1: 0})
    return mix((0, 0, wail), (0.03, -7, echoed(wail, landscape(random, 1.5))))


def engine(random: Generator) -> F64:
    """A diesel truck pulls away through a change of gear."""
    firings = curve(6, {0: 30, 0.1: 32, 0.4: 74, 0.48: 48, 0.85: 78, 1: 70})
    strokes = np.flatnonzero(np.diff(np.floor(np.cumsum(firings) / RATE))) / RATE
    cylinders = [burst(random, [(80, 0, 0.09), (300, -4, 0.05), (2500, -17, 0.02)]) for _ in range(6)]
    exhaust = scattered(6, [(at, random.uniform(-3, 0), cylinders[n % 6]) for n, at in enumerate(strokes)])
    tyres = filtered(random.normal(size=6 * RATE), 200, 1800) * firings / 78
    running = mix(
        (0, 0, overdriven(normalised(exhaust), 5)), (0, -15, tyres), (0, -32, sung(17 * firings, (1,)))
    )
    return running * curve(6, {0: 0, 0.12: 0.6, 0.4: 1, 0.48: 0.7, 0.65: 0.9, 1: 0})

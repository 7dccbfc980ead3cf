"""Rockets, grenades, mines, flares and stones."""

import numpy as np
from numpy.random import Generator

from forge.sounds.contacts import bullet_on_dirt, grit
from forge.sounds.loops import hiss, strewn, swell
from forge.sounds.synthesis import (
    RATE,
    burst,
    echoed,
    filtered,
    mix,
    normalised,
    overdriven,
    patter,
    ringing,
    summed,
    thump,
    times,
)
from forge.sounds.weapons import clack, landscape, scrape
from mozu.core.arrays import F64


def _rumble(random: Generator, seconds: float) -> F64:
    """Thunder comes back from the hills in lumps."""
    roll = burst(
        random,
        [(40, 0, seconds), (140, 0, seconds), (600, -9, 0.7 * seconds), (3000, -26, 0.4 * seconds)],
        0.1,
    )
    return normalised(roll * (0.25 + swell(random, len(roll) / RATE, 6)))


def explosion(random: Generator) -> F64:
    crack = burst(random, [(400, 0, 0.16), (2500, 0, 0.12), (11000, -5, 0.06)], attack=0.0001)
    boom = burst(random, [(45, 0, 1.4), (160, 1, 1.2), (700, -2, 0.9), (5000, -11, 0.55)], attack=0.002)
    blast = overdriven(mix((0, 0, crack), (0, 0, boom), (0, -4, thump(110, 34, 0.9))), 13)
    clods = patter(random, [bullet_on_dirt(random) for _ in range(3)], 12, 1.3)
    debris = (0.3, -15, grit(random, 1500, 220, 1.9)), (0.55, -19, clods)
    return mix((0, 0, blast), (0.05, -9, _rumble(random, 2.2)), *debris)


def distant_explosion(random: Generator) -> F64:
    thud = burst(random, [(50, 0, 0.8), (200, -2, 0.5), (1200, -16, 0.2)], attack=0.004)
    return mix((0, 0, overdriven(thud, 8)), (0.08, -3, _rumble(random, 5.0)))


def bang(random: Generator) -> F64:
    """All crack and no weight: nothing is thrown but the air."""
    crack = burst(random, [(700, -2, 0.12), (3000, 0, 0.13), (12000, -2, 0.08)], attack=0.00005)
    clap = burst(random, [(110, -3, 0.4), (500, 0, 0.42), (2500, -3, 0.34), (9000, -10, 0.22)], attack=0.0006)
    blast = overdriven(mix((0, 0, crack), (0, -1, clap), (0, -7, thump(190, 62, 0.3))), 16)
    tail = echoed(filtered(blast[:1200], 200, 9000), landscape(random, 0.4))
    return mix((0, 0, blast), (0.015, -9, tail), (0.08, -22, grit(random, 4200, 70, 0.8)))


def distant_bang(random: Generator) -> F64:
    return filtered(filtered(bang(random), 90, 1300), 60, 1800)


def ringing_ears(random: Generator) -> F64:
    """Two whistles that beat, over the rush of one's own blood."""
    turns = 2 * np.pi * times(3.0)
    whistle = summed(level * np.sin(turns * hertz) for hertz, level in ((3520, 1), (3523, 0.3), (5110, 0.12)))
    return mix((0, 0, whistle), (0, 2, hiss(random, 3.0, {40: 0, 140: 0, 500: -26, 3000: -60})))


def smoke_pop(random: Generator) -> F64:
    cap = burst(random, [(250, -2, 0.1), (1200, 0, 0.07), (6000, -8, 0.04)])
    gush = burst(random, [(400, -7, 1.3), (2400, 0, 1.6), (9000, -3, 1.3)], attack=0.14)
    return mix((0, 0, overdriven(cap, 6)), (0, -9, ringing(random, 640, 3600, 0.16)), (0.04, -7, gush))


def smoke_hiss(random: Generator) -> F64:
    jet = hiss(random, 4.0, {120: -16, 600: -5, 2200: 0, 5000: -2, 10000: -12})
    sputter = strewn(random, 4.0, [burst(random, [(500, 0, 0.03), (2500, -3, 0.02)]) for _ in range(4)], 50)
    return mix((0, 0, jet * (0.55 + 0.45 * swell(random, 4.0, 9))), (0, -7, sputter))


def stone_landing(random: Generator) -> F64:
    """A dry knock, a skip or two, and the grit that it kicks up."""
    knocks = [
        mix(
            (0, 0, ringing(random, pitch, 6500, 0.045, modes=12)),
            (0, -2, burst(random, [(300, -2, 0.06), (2000, 0, 0.03)])),
        )
        for pitch in random.uniform(750, 1250, 3)
    ]
    skips = zip(np.array([0.11, 0.18]) * random.uniform(0.8, 1.25), (-8, -14), knocks[1:], strict=True)
    grains = grit(random, 2400, 36, 0.3)
    return mix((0, 0, overdriven(knocks[0], 5)), (0, -8, thump(210, 110, 0.08)), *skips, (0.01, -15, grains))


def launch(random: Generator) -> F64:
    charge = burst(random, [(70, 0, 0.5), (400, 0, 0.3), (6000, -9, 0.12)])
    motor = burst(random, [(200, -3, 1.5), (900, 0, 1.3), (3500, -1, 0.8), (10000, -7, 0.4)], attack=0.05)
    bang = overdriven(mix((0, 0, charge), (0, -4, thump(140, 48, 0.4))), 10)
    return mix((0, 0, bang), (0.04, -5, overdriven(motor, 5)))


def pin(random: Generator) -> F64:
    ring = ringing(random, 3200, 9000, 0.35, modes=5)
    return mix((0, -8, scrape(random, 0.05, 2200)), (0.05, 0, clack(random, 2400, 0.05)), (0.05, -5, ring))


def ignition(random: Generator) -> F64:
    flame = burst(random, [(500, -9, 1.2), (3000, 0, 1.6), (10000, -2, 1.4)], attack=0.06)
    return mix((0, -3, scrape(random, 0.07, 900)), (0.07, 0, flame), (0.08, -4, grit(random, 3000, 50, 0.8)))


def set_down(random: Generator) -> F64:
    return mix((0, 0, bullet_on_dirt(random)), (0, -4, clack(random, 520, 0.08)))


def bounce(random: Generator) -> F64:
    return mix((0, 0, ringing(random, 850, 5200, 0.13)), (0, -3, clack(random, 600, 0.05)))


def beeps(count: int, hertz: float, _random: Generator) -> F64:
    now = times(0.09)
    beep = np.sin(2 * np.pi * hertz * now) * np.clip(np.minimum(now, 0.05 - now) / 0.004, 0, 1)
    return normalised(np.tile(beep, count))

"""Rockets, grenades, mines and flares."""

import numpy as np
from numpy.random import Generator

from forge.sounds.contacts import bullet_on_dirt, grit
from forge.sounds.synthesis import RATE, burst, echoed, mix, normalised, overdriven, ringing, thump
from forge.sounds.weapons import clack, landscape, scrape
from mozu.core.arrays import F64


def explosion(random: Generator) -> F64:
    crack = burst(random, [(400, 0, 0.12), (2500, -1, 0.08), (11000, -7, 0.04)], attack=0.0001)
    boom = burst(random, [(45, 2, 1.3), (160, 1, 0.95), (700, -5, 0.6), (5000, -17, 0.3)], attack=0.002)
    blast = overdriven(mix((0, 0, crack), (0, 0, boom), (0, -3, thump(110, 34, 0.9))), 12)
    roll = echoed(blast[:2500], landscape(random, 3.4))
    return mix((0, 0, blast), (0.04, -9, roll), (0.35, -20, grit(random, 1500, 160, 1.6)))


def launch(random: Generator) -> F64:
    charge = burst(random, [(70, 0, 0.5), (400, 0, 0.3), (6000, -9, 0.12)])
    motor = burst(random, [(200, -3, 1.5), (900, 0, 1.3), (3500, -1, 0.8), (10000, -7, 0.4)], attack=0.05)
    bang = overdriven(mix((0, 0, charge), (0, -4, thump(140, 48, 0.4))), 10)
    return mix((0, 0, bang), (0.04, -5, overdriven(motor, 5)))


def pin(random: Generator) -> F64:
    ring = ringing(random, 3200, 9000, 0.35, modes=5)
    return mix((0, -8, scrape(random, 0.05, 2200)), (0.05, 0, clack(random, 2400, 0.05)), (0.05, -5, ring))


def ignition(random: Generator) -> F64:
    hiss = burst(random, [(500, -9, 1.2), (3000, 0, 1.6), (10000, -2, 1.4)], attack=0.06)
    return mix((0, -3, scrape(random, 0.07, 900)), (0.07, 0, hiss), (0.08, -4, grit(random, 3000, 50, 0.8)))


def set_down(random: Generator) -> F64:
    return mix((0, 0, bullet_on_dirt(random)), (0, -4, clack(random, 520, 0.08)))


def bounce(random: Generator) -> F64:
    return mix((0, 0, ringing(random, 850, 5200, 0.13)), (0, -3, clack(random, 600, 0.05)))


def beeps(count: int, hertz: float, _random: Generator) -> F64:
    times = np.arange(round(0.09 * RATE)) / RATE
    beep = np.sin(2 * np.pi * hertz * times) * np.clip(np.minimum(times, 0.05 - times) / 0.004, 0, 1)
    return normalised(np.tile(beep, count))

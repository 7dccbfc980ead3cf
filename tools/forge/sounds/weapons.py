"""Shots, and the sounds of handling a rifle."""

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import burst, echoed, filtered, mix, overdriven, patter, ringing, thump
from mozu.core.arrays import F64


def _clack(random: Generator, pitch: float, decay: float) -> F64:
    """Steel meeting steel. `pitch` is the lowest that it rings at."""
    contact = burst(random, [(pitch / 2, -8, 0.04), (pitch * 2, 0, 0.035), (12000, -5, 0.015)])
    return mix((0, 0, contact), (0, -4, ringing(random, pitch, 9500, decay, modes=22)))


def _scrape(random: Generator, seconds: float, pitch: float) -> F64:
    """Steel sliding on steel: friction, coloured by the parts that it shakes."""
    friction = burst(random, [(400, -10, 0.05), (2500, 0, 0.05), (9000, -6, 0.04)], attack=seconds)
    catches = np.abs(filtered(random.normal(size=len(friction)), 40, 220))
    return mix((0, 0, echoed(friction * catches, ringing(random, pitch, 7000, 0.03))), (0, -7, friction))


def _muzzle_blast(random: Generator) -> F64:
    crack = burst(random, [(900, -4, 0.03), (3000, 0, 0.035), (13000, -3, 0.02)], attack=0.00005)
    roar = burst(random, [(70, -3, 0.3), (220, 1, 0.27), (700, 0, 0.22), (2200, -3, 0.17), (10000, -12, 0.1)])
    punch = thump(random.uniform(175, 205), 58, 0.24)
    return overdriven(mix((0, -1, crack), (0.0008, 0, roar), (0, -5, punch)), 11)


def _landscape(random: Generator, seconds: float) -> F64:
    """What comes back out of doors: slaps from walls, then a roll that loses its treble."""
    bands = [(70, -2, seconds), (350, 0, seconds), (1500, -3, 0.75 * seconds), (7000, -14, 0.3 * seconds)]
    roll = burst(random, bands, attack=0.03)
    slaps = [burst(random, [(200, 0, 0.09), (1200, 0, 0.07), (5000, -10, 0.04)], 0.003) for _ in range(3)]
    return mix((0, 0, roll), (0.05, -1, patter(random, slaps, 9, 0.45 * seconds)))


def rifle_shot(random: Generator) -> F64:
    blast = _muzzle_blast(random)
    return mix(
        (0, 0, blast),
        (0.028, -15, _clack(random, 900, 0.1)),  # the carrier strikes the rear trunnion
        (0.078, -14, _clack(random, 1250, 0.12)),  # and closes on the next round
        (0.012, -10, echoed(filtered(blast[:900], 90, 9000), _landscape(random, 1.7))),
    )


def distant_rifle_shot(random: Generator) -> F64:
    pop = filtered(burst(random, [(110, -2, 0.16), (450, 0, 0.11), (2500, -7, 0.05)], 0.001), 90, 2200)
    return mix((0, 0, overdriven(pop, 5)), (0.03, -7, echoed(pop, _landscape(random, 2.2))))


def dry_fire(random: Generator) -> F64:
    return mix(
        (0, -17, _clack(random, 2600, 0.03)),
        (0.022, 0, _clack(random, 1400, 0.13)),
        (0.022, -13, thump(420, 260, 0.05)),
    )


def magazine_out(random: Generator) -> F64:
    return mix(
        (0, -4, _clack(random, 1900, 0.07)),  # the catch
        (0.03, -10, _scrape(random, 0.11, 800)),
        (0.06, 0, _clack(random, 620, 0.13)),
        (0.06, -16, thump(280, 170, 0.08)),
        (0.15, -13, patter(random, [_clack(random, 1500, 0.05)], 4, 0.12)),  # rounds settle
    )


def magazine_in(random: Generator) -> F64:
    return mix(
        (0, -9, _clack(random, 800, 0.08)),  # the front lug hooks in
        (0.005, -14, _scrape(random, 0.05, 700)),
        (0.07, 0, overdriven(_clack(random, 480, 0.16), 5)),
        (0.07, -12, thump(240, 120, 0.12)),
        (0.086, -4, _clack(random, 2100, 0.1)),  # the catch snaps over
    )


def bolt(random: Generator) -> F64:
    return mix(
        (0, -10, _clack(random, 1500, 0.06)),
        (0.01, -11, _scrape(random, 0.09, 900)),
        (0.11, -5, _clack(random, 850, 0.11)),  # fully back
        (0.11, -25, ringing(random, 310, 2600, 0.35, modes=9)),  # the spring
        (0.19, -11, _scrape(random, 0.05, 1200)),
        (0.25, 0, overdriven(_clack(random, 560, 0.2), 7)),
        (0.25, -12, thump(230, 115, 0.13)),
    )

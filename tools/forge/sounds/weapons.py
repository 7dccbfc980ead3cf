"""Shots, and the sounds of handling a gun."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import burst, echoed, filtered, mix, overdriven, patter, ringing, thump
from mozu.core.arrays import F64


class Gun(NamedTuple):
    """How one differs from the AK-47, for which each number is 1."""

    weight: float = 1.0  # of its blast: heavier is deeper and longer
    crack: float = 1.0  # how sharp that is
    pitch: float = 1.0  # at which its parts ring
    cycle: float = 1.0  # how long its action takes; 0 if a hand works it


def clack(random: Generator, pitch: float, decay: float) -> F64:
    """Steel meeting steel. `pitch` is the lowest that it rings at."""
    contact = burst(random, [(pitch / 2, -8, 0.04), (pitch * 2, 0, 0.035), (12000, -5, 0.015)])
    return mix((0, 0, contact), (0, -4, ringing(random, pitch, 9500, decay, modes=22)))


def scrape(random: Generator, seconds: float, pitch: float) -> F64:
    """Steel sliding on steel: friction, coloured by the parts that it shakes."""
    friction = burst(random, [(400, -10, 0.05), (2500, 0, 0.05), (9000, -6, 0.04)], attack=seconds)
    catches = np.abs(filtered(random.normal(size=len(friction)), 40, 220))
    return mix((0, 0, echoed(friction * catches, ringing(random, pitch, 7000, 0.03))), (0, -7, friction))


def _muzzle_blast(random: Generator, gun: Gun) -> F64:
    crack = burst(random, [(900, -4, 0.03), (3000, 0, 0.035), (13000, -3, 0.02)], attack=0.00005)
    bands = [(70, -3, 0.3), (220, 1, 0.27), (700, 0, 0.22), (2200, -3, 0.17), (10000, -12, 0.1)]
    roar = burst(random, [(hertz / gun.weight, level, decay * gun.weight) for hertz, level, decay in bands])
    punch = thump(random.uniform(175, 205) / gun.weight**0.5, 58 / gun.weight**0.5, 0.24 * gun.weight)
    return overdriven(mix((0, 20 * np.log10(gun.crack) - 1, crack), (0.0008, 0, roar), (0, -5, punch)), 11)


def landscape(random: Generator, seconds: float) -> F64:
    """What comes back out of doors: slaps from walls, then a roll that loses its treble."""
    bands = [(70, -2, seconds), (350, 0, seconds), (1500, -3, 0.75 * seconds), (7000, -14, 0.3 * seconds)]
    roll = burst(random, bands, attack=0.03)
    slaps = [burst(random, [(200, 0, 0.09), (1200, 0, 0.07), (5000, -10, 0.04)], 0.003) for _ in range(3)]
    return mix((0, 0, roll), (0.05, -1, patter(random, slaps, 9, 0.45 * seconds)))


def shot(gun: Gun, random: Generator) -> F64:
    blast = _muzzle_blast(random, gun)
    echo = echoed(filtered(blast[:900], 90, 9000), landscape(random, 1.7 * gun.weight**0.7))
    # The bolt strikes the back of the receiver, then closes on the next round.
    strokes = [(0.028, -15, 900), (0.078, -14, 1250)] if gun.cycle else []
    action = [(at * gun.cycle, level, clack(random, pitch * gun.pitch, 0.11)) for at, level, pitch in strokes]
    return mix((0, 0, blast), (0.012, -10, echo), *action)


def distant_shot(gun: Gun, random: Generator) -> F64:
    bands = [(110, -2, 0.16), (450, 0, 0.11), (2500, -7, 0.05)]
    pop = burst(
        random, [(hertz / gun.weight, level, decay * gun.weight) for hertz, level, decay in bands], 0.001
    )
    pop = filtered(pop, 90, 2200 * gun.crack)
    return mix((0, 0, overdriven(pop, 5)), (0.03, -7, echoed(pop, landscape(random, 2.2))))


def dry_fire(gun: Gun, random: Generator) -> F64:
    return mix(
        (0, -17, clack(random, 2600 * gun.pitch, 0.03)),
        (0.022, 0, clack(random, 1400 * gun.pitch, 0.13)),
        (0.022, -13, thump(420, 260, 0.05)),
    )


def magazine_out(gun: Gun, random: Generator) -> F64:
    return mix(
        (0, -4, clack(random, 1900 * gun.pitch, 0.07)),  # the catch
        (0.03, -10, scrape(random, 0.11, 800)),
        (0.06, 0, clack(random, 620 * gun.pitch, 0.13)),
        (0.06, -16, thump(280, 170, 0.08)),
        (0.15, -13, patter(random, [clack(random, 1500 * gun.pitch, 0.05)], 4, 0.12)),  # rounds settle
    )


def magazine_in(gun: Gun, random: Generator) -> F64:
    return mix(
        (0, -9, clack(random, 800 * gun.pitch, 0.08)),  # the front lug hooks in
        (0.005, -14, scrape(random, 0.05, 700)),
        (0.07, 0, overdriven(clack(random, 480 * gun.pitch, 0.16), 5)),
        (0.07, -12, thump(240, 120, 0.12)),
        (0.086, -4, clack(random, 2100 * gun.pitch, 0.1)),  # the catch snaps over
    )


def bolt(gun: Gun, random: Generator) -> F64:
    return mix(
        (0, -10, clack(random, 1500 * gun.pitch, 0.06)),
        (0.01, -11, scrape(random, 0.09, 900)),
        (0.11, -5, clack(random, 850 * gun.pitch, 0.11)),  # fully back
        (0.11, -25, ringing(random, 310, 2600, 0.35, modes=9)),  # the spring
        (0.19, -11, scrape(random, 0.05, 1200)),
        (0.25, 0, overdriven(clack(random, 560 * gun.pitch, 0.2), 7)),
        (0.25, -12, thump(230, 115, 0.13)),
    )

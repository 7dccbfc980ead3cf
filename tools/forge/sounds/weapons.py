"""Shots, and the sounds of handling a gun."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forge.sounds.synthesis import (
    RATE,
    Layer,
    burst,
    echoed,
    filtered,
    mix,
    normalised,
    overdriven,
    patter,
    ringing,
    thump,
    times,
)
from mozu.core.arrays import F64


class Gun(NamedTuple):
    """How one differs from the AK-47, for which each ratio is 1."""

    weight: float = 1.0  # of its blast: heavier is deeper and longer
    crack: float = 1.0  # how sharp that is
    pitch: float = 1.0  # at which its parts ring
    cycle: float = 1.0  # how long its action takes; 0 if a hand works it
    bark: float = 430.0  # hertz at which its barrel and muzzle resound
    roll: float = 1.0  # how long the country takes to swallow it
    quirk: tuple[float, float, float, float] | None = None  # a part that sings: hertz to hertz, seconds, dB


def clack(random: Generator, pitch: float, decay: float) -> F64:
    """Steel meeting steel. `pitch` is the lowest that it rings at."""
    contact = burst(random, [(pitch / 2, -8, 0.04), (pitch * 2, 0, 0.035), (12000, -5, 0.015)])
    return mix((0, 0, contact), (0, -4, ringing(random, pitch, 9500, decay, modes=22)))


def scrape(random: Generator, seconds: float, pitch: float) -> F64:
    """Steel sliding on steel: friction, coloured by the parts that it shakes."""
    friction = burst(random, [(400, -10, 0.05), (2500, 0, 0.05), (9000, -6, 0.04)], attack=seconds)
    catches = np.abs(filtered(random.normal(size=len(friction)), 40, 220))
    return mix((0, 0, echoed(friction * catches, ringing(random, pitch, 7000, 0.03))), (0, -7, friction))


def landscape(random: Generator, seconds: float) -> F64:
    """What comes back out of doors: slaps from walls, then a roll that loses its treble."""
    bands = [(70, -2, seconds), (350, 0, seconds), (1500, -3, 0.75 * seconds), (7000, -14, 0.3 * seconds)]
    roll = burst(random, bands, attack=0.03)
    slaps = [burst(random, [(200, 0, 0.09), (1200, 0, 0.07), (5000, -10, 0.04)], 0.003) for _ in range(3)]
    return mix((0, 0, roll), (0.05, -1, patter(random, slaps, 9, 0.45 * seconds)))


def _muzzle_blast(random: Generator, gun: Gun) -> F64:
    crack = burst(random, [(900, -4, 0.03), (3000, 0, 0.05 * gun.crack), (13000, -3, 0.03)], attack=0.00005)
    bands = [(70, -4, 0.3), (220, 0, 0.27), (700, 0, 0.24), (2200, -2, 0.2), (10000, -10, 0.13)]
    roar = burst(random, [(hertz / gun.weight, level, decay * gun.weight) for hertz, level, decay in bands])
    bark = filtered(burst(random, [(gun.bark, 0, 0.3 * gun.weight**0.5)]), 0.8 * gun.bark, 1.25 * gun.bark)
    punch = thump(random.uniform(175, 205) / gun.weight**0.5, 58 / gun.weight**0.5, 0.24 * gun.weight)
    sharpness, depth = 30 * np.log10(gun.crack) - 1, 22 * np.log10(gun.weight) - 5
    return overdriven(mix((0, sharpness, crack), (0.0008, 0, roar), (0, -1, bark), (0, depth, punch)), 11)


def _echoes(random: Generator, gun: Gun, report: F64, decibels: float) -> list[Layer]:
    """Hillsides answer a loud gun, each later and duller than the last."""
    delays = gun.roll * np.array([0.21, 0.47, 0.8]) * random.uniform(0.9, 1.1, 3)
    smeared = echoed(report[:4000], burst(random, [(300, 0, 0.25), (4000, 0, 0.2)], attack=0.015))
    return [(at, decibels - 6 * n, filtered(smeared, 120, 2600 / (n + 1))) for n, at in enumerate(delays)]


def shot(gun: Gun, random: Generator) -> F64:
    """With only what the ground gives back: the game adds the room, the street or the hills."""
    blast = _muzzle_blast(random, gun)
    tail = echoed(filtered(blast[:900], 140 / gun.weight, 14000), landscape(random, 0.35 * gun.roll**0.5))
    # The bolt strikes the back of the receiver, then closes on the next round.
    strokes = [(0.028, -11, 900), (0.078, -9, 1250)] if gun.cycle else []
    parts: list[Layer] = [
        (at * gun.cycle, level, clack(random, pitch * gun.pitch, 0.11)) for at, level, pitch in strokes
    ]
    if gun.quirk:
        lowest, highest, seconds, level = gun.quirk
        parts.append((0.04, level, ringing(random, lowest, highest, seconds, modes=7)))
    return mix((0, 0, blast), (0.012, -13, tail), *parts)


def suppressed_shot(gun: Gun, random: Generator) -> F64:
    """A cough of gas through the baffles, under which the slide is the loudest thing left."""
    cough = burst(
        random, [(160, -10, 0.08), (520, -1, 0.11), (1900, -3, 0.09), (8000, -13, 0.07)], attack=0.002
    )
    return mix(
        (0, -14, clack(random, 1500 * gun.pitch, 0.03)),  # the hammer
        (0.004, 0, overdriven(mix((0, 0, cough), (0, -12, thump(260, 130, 0.07))), 4)),
        (0.006, -17, ringing(random, 760, 3400, 0.16, modes=6)),  # the can
        (0.01, -16, burst(random, [(2500, -3, 0.22), (7000, 0, 0.2)], attack=0.012)),
        (0.026, -7, clack(random, 800 * gun.pitch, 0.07)),
        (0.062, -4, clack(random, 620 * gun.pitch, 0.12)),
    )


def distant_shot(gun: Gun, random: Generator) -> F64:
    """The air has taken its treble. A supersonic bullet's crack comes ahead of the thump."""
    pop = filtered(_muzzle_blast(random, gun), 110 / gun.weight, min(2.6 * gun.bark, 2400))
    pop *= 1000 ** (-times(len(pop) / RATE) / (0.35 * gun.weight))
    crack = burst(random, [(1200, -3, 0.04), (3000, 0, 0.03)])
    lead = [(0, 10 * gun.crack - 21, crack)] if gun.crack > 1 else []
    late, tail = 0.045 * gun.crack * len(lead), echoed(pop, landscape(random, 1.9 * gun.roll))
    return mix(*lead, (late, 0, normalised(pop)), (late + 0.03, -9, tail), *_echoes(random, gun, pop, -12))


def room_echo(random: Generator) -> F64:
    """What four walls add to any shot."""
    return burst(random, [(90, -3, 0.9), (300, 0, 0.9), (1500, -1, 0.7), (7000, -11, 0.35)], attack=0.02)


def casing(random: Generator) -> F64:
    brass = ringing(random, random.uniform(3300, 4300), 11000, 0.16, modes=5)
    hops = np.cumsum([0, 0.12, 0.08, 0.05, 0.035]) * random.uniform(0.8, 1.3)
    return mix(*((at, -4 * hop, brass) for hop, at in enumerate(hops)))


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


def bolt_release(gun: Gun, random: Generator) -> F64:
    """The bolt or the slide was held open, and only flies home."""
    return mix(
        (0, -9, clack(random, 1900 * gun.pitch, 0.04)),
        (0.005, -12, scrape(random, 0.03, 1300)),
        (0.035, 0, overdriven(clack(random, 620 * gun.pitch, 0.2), 7)),
        (0.035, -11, thump(250, 125, 0.12)),
    )


def turned_bolt(gun: Gun, random: Generator) -> F64:
    """Up, back, forward and down, at the times at which the hand does each."""
    return mix(
        (0.06, -5, clack(random, 1300 * gun.pitch, 0.08)),
        (0.08, -9, scrape(random, 0.1, 900)),
        (0.19, -2, clack(random, 760 * gun.pitch, 0.14)),
        (0.24, -9, scrape(random, 0.11, 1100)),
        (0.36, -3, clack(random, 600 * gun.pitch, 0.1)),
        (0.45, 0, overdriven(clack(random, 950 * gun.pitch, 0.15), 5)),
        (0.45, -13, thump(230, 115, 0.1)),
    )


def pumped(gun: Gun, random: Generator) -> F64:
    """Back and forward, with the tube's hollow knock at each end."""
    strokes = []
    for at, pitch in ((0.085, 520), (0.24, 700)):
        knock = mix((0, 0, clack(random, pitch * gun.pitch, 0.13)), (0, -2, ringing(random, 210, 1400, 0.12)))
        strokes += [(at - 0.08, -7, scrape(random, 0.07, 600)), (at, 0, overdriven(knock, 6))]
    return mix(*strokes)

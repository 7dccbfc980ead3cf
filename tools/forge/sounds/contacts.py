"""Bullets arriving and passing, and things breaking."""

from collections.abc import Callable

from numpy.random import Generator

from forge.sounds.loops import swell
from forge.sounds.synthesis import burst, curve, mix, overdriven, patter, ringing, sung, thump
from mozu.core.arrays import F64


def grit(random: Generator, pitch: float, count: int, seconds: float) -> F64:
    pitches = pitch * 2 ** random.uniform(-0.8, 0.8, 6)
    grains = [burst(random, [(each, 0, 0.012), (2.5 * each, -5, 0.008)]) for each in pitches]
    return patter(random, grains, count, seconds)


def _snap(random: Generator) -> F64:
    return burst(random, [(700, -5, 0.035), (2500, 0, 0.03), (11000, -4, 0.018)], attack=0.0001)


def rustle(random: Generator) -> F64:
    """Cloth and webbing."""
    return burst(random, [(500, -4, 0.2), (2200, 0, 0.2), (7000, -6, 0.15)], attack=0.06)


def bullet_on_concrete(random: Generator) -> F64:
    smack = burst(random, [(180, -3, 0.1), (1100, 0, 0.11), (6000, -4, 0.13)])
    return mix(
        (0, 0, overdriven(mix((0, 0, _snap(random)), (0, 0, smack)), 7)),
        (0.04, -12, grit(random, 2800, 60, 0.45)),
    )


def bullet_on_metal(random: Generator) -> F64:
    panel, ping = ringing(random, 240, 2600, 0.4, modes=30), ringing(random, 1900, 8500, 0.6, modes=9)
    return overdriven(mix((0, 0, _snap(random)), (0, -3, panel), (0, -7, ping)), 5)


def bullet_on_wood(random: Generator) -> F64:
    knock = ringing(random, 190, 1700, 0.14, modes=16)
    splinters = grit(random, 1500, 30, 0.2)
    return overdriven(mix((0, -3, _snap(random)), (0, 0, knock), (0.008, -10, splinters)), 5)


def bullet_on_dirt(random: Generator) -> F64:
    thud = burst(random, [(90, 0, 0.16), (400, -2, 0.12), (4000, -12, 0.14)], attack=0.002)
    return mix(
        (0, 0, overdriven(thud, 5)), (0, -6, thump(160, 65, 0.13)), (0.05, -16, grit(random, 1700, 130, 0.5))
    )


def bullet_on_glass(random: Generator) -> F64:
    shards = [ringing(random, pitch, 13000, 0.2, modes=5) for pitch in random.uniform(2400, 6500, 12)]
    crash = burst(random, [(1200, -8, 0.12), (4500, 0, 0.25), (13000, -2, 0.2)])
    return mix((0, 0, _snap(random)), (0, -3, crash), (0.01, -3, patter(random, shards, 50, 0.7)))


def bullet_on_flesh(random: Generator) -> F64:
    slap = burst(random, [(130, 0, 0.13), (700, -1, 0.07), (2400, -6, 0.05), (7000, -18, 0.03)], attack=0.001)
    spatter = grit(random, 800, 16, 0.1)
    return overdriven(mix((0, 0, slap), (0, -2, thump(190, 72, 0.15)), (0.015, -13, spatter)), 5)


def _whine(random: Generator, seconds: float, start_hertz: float, end_hertz: float) -> F64:
    """A tumbling bullet: its pitch falls as it goes away."""
    hertz = end_hertz * (start_hertz / end_hertz) ** curve(seconds, {0: 1, 0.3: 0.45, 1: 0})
    flutter = 1 + 0.16 * (swell(random, seconds, 260) - 0.5)
    return sung(hertz * flutter, (1, 0.25)) * curve(seconds, {0: 0, 0.12: 1, 0.4: 0.4, 1: 0})


def ricochet(impact: Callable[[Generator], F64], random: Generator) -> F64:
    return mix((0, 0, impact(random)), (0.015, -15, _whine(random, 0.5, random.uniform(3400, 4400), 1300)))


def bullet_passing(random: Generator) -> F64:
    hiss = burst(random, [(900, -8, 0.25), (3200, 0, 0.16), (9000, -4, 0.07)], attack=0.035)
    whine = _whine(random, random.uniform(0.15, 0.26), random.uniform(2200, 3400), 700)
    return mix((0, -7, hiss), (0.03, 0, overdriven(_snap(random), 6)), (0.02, random.uniform(-16, -8), whine))


def shatter(random: Generator) -> F64:
    pieces = [bullet_on_glass(random) for _ in range(3)]
    return mix((0, 0, pieces[0]), (0, -6, thump(260, 140, 0.12)), (0.1, -4, patter(random, pieces, 6, 0.6)))


def collapse(random: Generator) -> F64:
    pieces = [bullet_on_wood(random) for _ in range(4)]
    return mix((0, 0, pieces[0]), (0, -1, thump(130, 60, 0.25)), (0.04, -2, patter(random, pieces, 16, 0.7)))

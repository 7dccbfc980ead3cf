"""Boots on the ground, and bullets arriving."""

from numpy.random import Generator

from forge.sounds.synthesis import burst, mix, overdriven, patter, ringing, thump
from mozu.core.arrays import F64


def grit(random: Generator, pitch: float, count: int, seconds: float) -> F64:
    pitches = pitch * 2 ** random.uniform(-0.8, 0.8, 6)
    grains = [burst(random, [(each, 0, 0.012), (2.5 * each, -5, 0.008)]) for each in pitches]
    return patter(random, grains, count, seconds)


def _snap(random: Generator) -> F64:
    return burst(random, [(700, -5, 0.035), (2500, 0, 0.03), (11000, -4, 0.018)], attack=0.0001)


def _sole(random: Generator) -> F64:
    return burst(random, [(90, 0, 0.11), (260, -1, 0.08), (900, -7, 0.06), (5000, -19, 0.045)], attack=0.003)


def rustle(random: Generator) -> F64:
    """Cloth and webbing."""
    return burst(random, [(500, -4, 0.2), (2200, 0, 0.2), (7000, -6, 0.15)], attack=0.06)


def step(random: Generator) -> F64:
    toe = random.uniform(0.06, 0.085)
    return mix(
        (0, 0, _sole(random)),
        (0, -7, thump(random.uniform(115, 140), 70, 0.09)),
        (0.004, -14, grit(random, 2400, 30, 0.07)),
        (toe, -7, _sole(random)),
        (toe, -15, grit(random, 3000, 45, 0.14)),
        (0.02, -27, rustle(random)),
    )


def landing(random: Generator) -> F64:
    buckles = [ringing(random, 1700, 7000, 0.06) for _ in range(3)]
    return mix(
        (0, 0, overdriven(_sole(random), 6)),
        (0.028, -2, _sole(random)),
        (0, -1, thump(120, 52, 0.22)),
        (0.005, -10, grit(random, 2200, 80, 0.2)),
        (0.02, -16, rustle(random)),
        (0.06, -17, patter(random, buckles, 6, 0.2)),
    )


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


def bullet_passing(random: Generator) -> F64:
    hiss = burst(random, [(900, -8, 0.16), (3200, 0, 0.1), (9000, -4, 0.05)], attack=0.025)
    return mix((0, -9, hiss), (0.022, 0, _snap(random)))


def shatter(random: Generator) -> F64:
    pieces = [bullet_on_glass(random) for _ in range(3)]
    return mix((0, 0, pieces[0]), (0, -6, thump(260, 140, 0.12)), (0.1, -4, patter(random, pieces, 6, 0.6)))


def collapse(random: Generator) -> F64:
    pieces = [bullet_on_wood(random) for _ in range(4)]
    return mix((0, 0, pieces[0]), (0, -1, _sole(random)), (0.04, -2, patter(random, pieces, 16, 0.7)))

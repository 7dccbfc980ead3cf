"""Boots on each kind of ground."""

from collections.abc import Callable

from numpy.random import Generator

from forge.sounds.contacts import grit, rustle
from forge.sounds.synthesis import burst, mix, overdriven, patter, ringing, thump
from mozu.core.arrays import F64


def _sole(random: Generator) -> F64:
    return burst(random, [(90, 0, 0.11), (260, -1, 0.08), (900, -7, 0.06), (5000, -19, 0.045)], attack=0.003)


def _concrete(random: Generator) -> F64:
    tap = burst(random, [(400, -3, 0.05), (1400, 0, 0.045), (6000, -7, 0.03)], attack=0.001)
    return mix((0, 0, _sole(random)), (0, -4, tap), (0.004, -12, grit(random, 2600, 30, 0.08)))


def _gravel(random: Generator) -> F64:
    return mix(
        (0, -6, _sole(random)), (0, 0, grit(random, 1700, 220, 0.2)), (0, -5, grit(random, 700, 40, 0.1))
    )


def _dirt(random: Generator) -> F64:
    pad = burst(random, [(80, 0, 0.12), (300, -3, 0.1), (2000, -17, 0.12)], attack=0.01)
    return mix((0, 0, pad), (0.005, -15, grit(random, 1200, 70, 0.13)))


def _grass(random: Generator) -> F64:
    blades = burst(random, [(900, -9, 0.15), (3500, 0, 0.24), (9000, -3, 0.2)], attack=0.035)
    return mix((0.02, 0, _dirt(random)), (0, -8, blades), (0.02, -13, grit(random, 3600, 24, 0.16)))


def _metal(random: Generator) -> F64:
    plate = ringing(random, random.uniform(150, 190), 4200, 0.42, modes=44)
    return mix((0, -3, _sole(random)), (0, 0, plate), (0.02, -13, ringing(random, 900, 5200, 0.1)))


def _wood(random: Generator) -> F64:
    board = ringing(random, random.uniform(115, 145), 1100, 0.17, modes=13)
    return mix((0, -5, _concrete(random)), (0.001, 0, board))


GROUNDS = {each.__name__[1:]: each for each in (_concrete, _gravel, _dirt, _grass, _metal, _wood)}


def step(ground: Callable[[Generator], F64], random: Generator) -> F64:
    """The heel, and then the toe."""
    return mix(
        (0, 0, ground(random)),
        (0, -10, thump(random.uniform(115, 140), 70, 0.09)),
        (random.uniform(0.06, 0.09), -7, ground(random)),
        (0.02, -27, rustle(random)),
    )


def rung(random: Generator) -> F64:
    bar = ringing(random, random.uniform(380, 470), 4800, 0.35, modes=10)
    return mix((0, -12, rustle(random)), (0.05, -3, _sole(random)), (0.05, 0, bar))


def landing(random: Generator) -> F64:
    buckles = [ringing(random, 1700, 7000, 0.06) for _ in range(3)]
    return mix(
        (0, 0, overdriven(_sole(random), 6)),
        (0.028, -2, _sole(random)),
        (0, -1, thump(120, 52, 0.22)),
        (0.005, -10, grit(random, 2200, 80, 0.2)),
        (0.02, -13, rustle(random)),
        (0.06, -14, patter(random, buckles, 6, 0.2)),
    )

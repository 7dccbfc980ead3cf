"""A soldier's hands and kit."""

from numpy.random import Generator

from forge.sounds.contacts import rustle
from forge.sounds.synthesis import burst, mix, patter, ringing, thump
from forge.sounds.weapons import clack, scrape
from mozu.core.arrays import F64


def swing(random: Generator) -> F64:
    return burst(random, [(160, -2, 0.3), (550, 0, 0.24), (2600, -11, 0.12)], attack=0.13)


def draw(random: Generator) -> F64:
    return mix((0, 0, rustle(random)), (0.1, -2, rustle(random)), (0.2, -3, clack(random, 1100, 0.07)))


def selector(random: Generator) -> F64:
    return mix((0, -14, scrape(random, 0.025, 1800)), (0.025, 0, clack(random, 2000, 0.06)))


def pick_up(random: Generator) -> F64:
    rattle = patter(random, [clack(random, pitch, 0.07) for pitch in (700, 1200, 1900)], 6, 0.2)
    return mix((0, -2, rustle(random)), (0.04, 0, rattle))


def shell_in(random: Generator) -> F64:
    """A plastic case pushed up the tube, past the latch."""
    hollow = ringing(random, 420, 2200, 0.07)
    return mix((0, -11, scrape(random, 0.05, 600)), (0.05, -2, hollow), (0.062, 0, clack(random, 1600, 0.06)))


def to_the_eyes(random: Generator) -> F64:
    """A sleeve, the strap's ring, and rubber meeting a brow."""
    return mix(
        (0, 0, rustle(random)), (0.05, -13, clack(random, 2300, 0.05)), (0.17, -4, thump(230, 140, 0.05))
    )

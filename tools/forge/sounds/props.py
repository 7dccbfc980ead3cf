"""Loose things that knock, roll and break."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from forge.sounds.contacts import grit
from forge.sounds.loops import hiss, reverberant, strewn, swell
from forge.sounds.synthesis import RATE, burst, mix, normalised, overdriven, patter, ringing, thump
from mozu.core.arrays import F64


def _click(random: Generator, pitch: float) -> F64:
    return burst(random, [(pitch / 4, -6, 0.025), (pitch, 0, 0.02), (15000, -9, 0.01)], attack=0.0002)


def _wood(random: Generator) -> F64:
    body = ringing(random, random.uniform(170, 260), 2600, 0.15, modes=16)
    return mix((0, 0, body), (0, -6, _click(random, 1800)), (0, -7, thump(170, 100, 0.07)))


def _tin(random: Generator) -> F64:
    return mix(
        (0, 0, ringing(random, random.uniform(620, 860), 12000, 0.26, modes=26)),
        (0, -4, _click(random, 4000)),
    )


def _drum(random: Generator) -> F64:
    air = ringing(random, random.uniform(78, 96), 620, 0.95, modes=12)
    skin = ringing(random, 330, 7500, 0.6, modes=44)
    return overdriven(mix((0, 0, air), (0, -3, skin), (0, -8, _click(random, 2200))), 3)


def _glass(random: Generator) -> F64:
    hollow = ringing(random, random.uniform(210, 290), 300, 0.07, modes=1)
    ring = ringing(random, random.uniform(2100, 2900), 15000, 0.24, modes=7)
    return mix((0, 0, ring), (0, -13, hollow), (0, -7, _click(random, 6000)))


def _pottery(random: Generator) -> F64:
    hollow = ringing(random, random.uniform(190, 260), 420, 0.12, modes=2)
    ring = ringing(random, random.uniform(900, 1250), 8500, 0.11, modes=9)
    return mix((0, 0, ring), (0, -7, hollow), (0, -5, _click(random, 3000)))


def _paper(random: Generator) -> F64:
    pat = burst(random, [(140, -2, 0.1), (520, 0, 0.08), (3000, -8, 0.1), (13000, -15, 0.08)], attack=0.003)
    return mix((0, 0, pat), (0.005, -9, grit(random, 3600, 26, 0.13)))


def _stone(random: Generator) -> F64:
    knock = burst(random, [(130, 0, 0.1), (900, -1, 0.05), (9000, -10, 0.03)])
    return mix(
        (0, 0, knock), (0, -6, ringing(random, 700, 5000, 0.04)), (0.01, -15, grit(random, 3000, 18, 0.12))
    )


def _soft(random: Generator) -> F64:
    pad = burst(random, [(90, 0, 0.15), (350, -4, 0.11), (2500, -18, 0.12), (12000, -27, 0.1)], attack=0.005)
    return mix((0, 0, pad), (0, -4, thump(140, 65, 0.12)))


STUFFS = {each.__name__[1:]: each for each in (_wood, _tin, _drum, _glass, _pottery, _paper, _stone, _soft)}


def knock(stuff: Callable[[Generator], F64], random: Generator) -> F64:
    """Nothing lands flat: one edge comes down, and then another."""
    return mix((0, 0, stuff(random)), (random.uniform(0.025, 0.07), random.uniform(-16, -8), stuff(random)))


def _pieces(
    random: Generator, lowest: float, highest: float, decay: float, count: int, seconds: float
) -> F64:
    pieces = [ringing(random, each, 16000, decay, modes=6) for each in random.uniform(lowest, highest, 10)]
    return patter(random, pieces, count, seconds)


def glass_breaks(random: Generator) -> F64:
    crash = burst(random, [(900, -8, 0.07), (4500, 0, 0.16), (15000, -2, 0.14)])
    shards = _pieces(random, 2800, 8000, 0.14, 34, 0.6)
    return mix((0, -3, _glass(random)), (0, -7, thump(480, 220, 0.05)), (0.003, 0, crash), (0.02, -2, shards))


def pottery_breaks(random: Generator) -> F64:
    crack = burst(random, [(300, -3, 0.09), (1800, 0, 0.11), (12000, -8, 0.08)])
    sherds = _pieces(random, 1100, 3800, 0.06, 26, 0.55)
    return mix(
        (0, -1, _pottery(random)),
        (0.003, 0, crack),
        (0.04, -2, sherds),
        (0.03, -14, grit(random, 4000, 50, 0.4)),
    )


def wood_breaks(random: Generator) -> F64:
    """Fibres give way one after another, and then the pieces fall."""
    cracks = patter(random, [_click(random, each) for each in (900, 1500, 2400, 3500)], 22, 0.11)
    pieces = patter(random, [ringing(random, each, 3800, 0.09) for each in (290, 380, 520, 700)], 9, 0.5)
    return mix((0, 0, overdriven(cracks, 9)), (0, -2, _wood(random)), (0.14, -5, pieces))


def paper_tears(random: Generator) -> F64:
    rip = burst(random, [(500, -8, 0.2), (2600, 0, 0.25), (14000, -6, 0.2)], attack=random.uniform(0.04, 0.1))
    fibres = normalised(rip * swell(random, len(rip) / RATE, 240) ** 3)
    laths = patter(random, [ringing(random, each, 6000, 0.04, modes=6) for each in (800, 1150)], 4, 0.25)
    return mix((0, -2, _paper(random)), (0.005, 0, fibres), (0.02, -6, laths))


def rolling(stuff: Callable[[Generator], F64], random: Generator) -> F64:
    """The floor's grain, heard through the thing's own ring."""
    grain = strewn(random, 3, [np.ones(2)], 1500, spread=30) + 0.1 * hiss(random, 3, {60: 0, 4000: -14})
    return normalised(reverberant(grain - grain.mean(), stuff(random)) * (0.5 + swell(random, 3, 5)))

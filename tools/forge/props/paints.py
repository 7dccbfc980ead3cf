"""What props are made of, after years out of doors. Lengths are in metres."""

import numpy as np
from numpy.typing import ArrayLike

from forge.modelling.marks import distance_to_repeat, scratches
from forge.modelling.noise import noise
from forge.modelling.paint import Amount, Coat, Paint, Texels, ramp
from mozu.core.arrays import F32

OLIVE = (78, 88, 58)
CHALK = (206, 202, 188)
SOOT = (34, 34, 35)
WARNING_YELLOW = (204, 160, 40)

_DUST = Coat((134, 120, 98), roughness=0.95)
_GRIME = Coat((42, 36, 29), roughness=0.9)


def speckle(texels: Texels, seed: int = 0) -> F32:
    """The finest noise that the maps can hold."""
    return noise(texels.position, 2.2 * texels.size, 1, seed)


def runs(texels: Texels, width: float = 0.035) -> F32:
    """Where rain has run down upright faces."""
    streaks = noise(texels.position, (width, width, 22 * width), 3, seed=20)
    patches = noise(texels.position, 16 * width, 2, seed=21)
    return ramp(streaks + 0.7 * patches, 0.1, 1.5) * ramp(np.abs(texels.normal[:, 2]), 0.9, 0.5)


def weathered(coat: Coat, texels: Texels, splash_height: float = 0.25) -> Coat:
    """Grime in the corners, dust on top, and mud splashed up from the ground."""
    uneven = noise(texels.position, 0.16, 5, seed=22)
    coat = coat.under(_GRIME, 0.5 * ramp(texels.occlusion + 0.1 * uneven, 0.8, 0.2) + 0.2 * runs(texels))
    settled = 0.22 * ramp(texels.normal[:, 2], 0.5, 1) * ramp(uneven, -1, 1)
    splashed = ramp(np.abs(texels.position[:, 2]) / splash_height + 0.3 * uneven, 1.1, -0.2)
    return coat.under(_DUST, settled + 0.45 * splashed)


def rust(texels: Texels) -> Coat:
    scale = noise(texels.position, 0.045, 4, seed=23)
    coat = Coat((116, 66, 38), 0.88, height=0.0005 * scale).tinted((56, 37, 29), 0.55 + 0.45 * scale)
    return coat.shaded(1 + 0.08 * speckle(texels))


def corroded(coat: Coat, texels: Texels, age: Amount) -> Coat:
    """Paint on steel: faded, scuffed, and rusting from its edges. An `age` of 1 has lost about half."""
    at = texels.position
    fading, flakes = noise(at, 0.45, 4, seed=24), noise(at, 0.04, 4, seed=25)
    coat = coat.shaded(1 + 0.07 * fading + 0.015 * speckle(texels)).roughened(0.07 * fading + 0.02 * flakes)
    coat = coat.tinted(CHALK, 0.07 * ramp(texels.convexity, 0.1, 0.7) + 0.16 * scratches(texels, 3.0))
    attack = 0.75 * np.minimum(np.abs(texels.convexity), 0.9) + 0.5 * noise(at, 0.3, 3, seed=26) + 1.15 * age
    coat = coat.tinted((112, 70, 40), 0.4 * ramp(attack, 0.55, 1.5) + 0.9 * age * runs(texels, 0.025))
    lost = ramp(attack + 0.36 * flakes, 1.24, 1.38)
    return coat.under(rust(texels), lost).raised(0.0022 * noise(at, 0.22, 2, seed=27) - 0.0003 * lost)


def enamel(color: ArrayLike, age: float = 0.25, splash_height: float = 0.25) -> Paint:
    return lambda texels: weathered(corroded(Coat(color, 0.55), texels, age), texels, splash_height)


dark_steel = enamel((54, 56, 58), age=0.45)


def galvanised(texels: Texels) -> Coat:
    spangle = noise(texels.position, 0.03, 2, seed=28)
    zinc = Coat((146, 150, 152), 0.52 + 0.06 * spangle, 0.6).shaded(1 + 0.05 * spangle)
    return weathered(corroded(zinc, texels, 0.08), texels)


def sawn_wood(texels: Texels, color: ArrayLike, along: F32) -> Coat:
    """`along` is (n, 3) with the grain in x. A jump in it starts another board."""
    rings = noise(along, (1.1, 0.07, 0.07), 2, seed=29) * 3.5
    latewood = ramp(np.abs(rings % 1 - 0.5), 0.15, 0.5)
    fibres = noise(along, (0.22, 2.5 * texels.size, 2.5 * texels.size), 2, seed=30)
    knots = ramp(noise(along, (0.07, 0.04, 0.04), 1, seed=31), 1.05, 1.35)
    checks = ramp(noise(along, (0.5, 0.008, 0.008), 1, seed=32), 0.95, 1.25)
    coat = Coat(color, 0.82, height=0.0002 * fibres + 0.0003 * latewood - 0.001 * checks)
    coat = coat.tinted((124, 118, 108), 0.3 + 0.3 * noise(along, (0.9, 0.3, 0.3), 3, seed=33))  # sun greys it
    tone = 1 + 0.15 * noise(along, 3.0, 1, seed=34) + 0.07 * fibres + 0.14 * texels.convexity
    return coat.shaded(tone - 0.15 * latewood - 0.4 * checks).tinted((66, 44, 28), 0.7 * knots)


def boarded(texels: Texels, color: ArrayLike, along: F32, across: F32, width: float) -> Coat:
    """Boards side by side on one flat face, from each texel's place `along` and `across` them."""
    board = np.floor(across / width)
    coat = sawn_wood(texels, color, np.column_stack([along + 7.3 * board, across, 3.1 * board]))
    gap = ramp(distance_to_repeat(across, width), 0.006, 0.002)
    return coat.shaded(1 - 0.72 * gap).raised(-0.004 * gap)


def stencilled(coat: Coat, texels: Texels, mark: Amount, color: ArrayLike) -> Coat:
    """Sprayed on, and partly worn off."""
    return coat.tinted(color, mark * (0.88 - 0.6 * ramp(noise(texels.position, 0.035, 4, seed=35), 0.1, 0.9)))


def rubber(texels: Texels) -> Coat:
    return Coat((41, 41, 42), 0.8).shaded(1 + 0.1 * noise(texels.position, 0.1, 4, seed=36))


def cloth(texels: Texels, color: ArrayLike) -> Coat:
    """Heavy and coarse: sacking or a tarpaulin."""
    stains, weave = noise(texels.position, 0.3, 5, seed=37), speckle(texels)
    coat = Coat(color, 0.93, height=0.07 * texels.size * weave)
    return coat.shaded(1 + 0.09 * stains + 0.06 * weave)

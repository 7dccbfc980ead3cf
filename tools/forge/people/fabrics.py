"""What people wear: cloth, nylon, leather, rubber and glass. Colours are sRGB."""

from collections.abc import Sequence

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels, ramp
from mozu.core.arrays import F32

Color = tuple[int, int, int]

_DUST = (146, 132, 110)


def _weave(texels: Texels, pitch: float) -> F32:
    """A grid of threads from -1 to 1, which fades out where the texels are too coarse for it."""
    waves = np.cos(texels.position * (2 * np.pi / pitch)) * (1 - texels.normal**2)
    return waves.sum(1) / 2 * ramp(texels.size, pitch / 2.5, pitch / 4)


def _worn(coat: Coat, texels: Texels, fading: float) -> Coat:
    """Paler on ridges and edges, dirtier in creases, and dusty towards the ground."""
    blotches = noise(texels.position, 0.07, octaves=4, seed=1)
    fibres = noise(texels.position, 1.3 * texels.size, octaves=1, seed=2)
    coat = coat.shaded(1 + fading * texels.convexity + 0.07 * blotches + 0.045 * fibres)
    low = ramp(texels.position[:, 2] + 0.15 * blotches, 0.55, -0.05)
    dust = 0.22 * low * ramp(blotches + fibres / 3, -0.9, 0.7) + 0.07 * ramp(
        blotches + texels.convexity, 0.2, 1.0
    )
    return coat.tinted(_DUST, dust).roughened(0.35 * dust).raised(0.07 * texels.size * fibres)


def _woven(coat: Coat, texels: Texels, pitch: float, fading: float) -> Coat:
    threads = _weave(texels, pitch)
    crumples = noise(texels.position, 0.018, octaves=2, seed=3)
    coat = coat.shaded(1 + 0.07 * threads).raised(0.04 * pitch * threads + 0.0005 * crumples)
    return _worn(coat, texels, fading)


def camouflage(ground: Color, wash: Color, blots: Sequence[Color], size: float = 0.095) -> Paint:
    """Ripstop cloth: two colours that fade into each other, under ever smaller ragged blots."""

    def paint(texels: Texels) -> Coat:
        at = texels.position
        coat = Coat(ground, 0.9).tinted(wash, ramp(noise(at, 2 * size, octaves=2, seed=9), -0.3, 0.3))
        for index, color in enumerate(blots):
            scale = size * 0.72**index
            shapes = noise(at, (scale, scale, 0.55 * scale), octaves=4, seed=10 + index) - 0.25 - 0.1 * index
            edge = 1.2 * texels.size / scale
            coat = coat.tinted(color, ramp(shapes, -edge, edge))
        ripstop = ramp(_weave(texels, 0.006), 0.3, 0.7)
        return _woven(coat.shaded(1 + 0.05 * ripstop).raised(0.00006 * ripstop), texels, 0.0018, 0.26)

    return paint


def cloth(color: Color) -> Paint:
    return lambda texels: _woven(Coat(color, 0.92), texels, 0.0013, 0.25)


def nylon(color: Color) -> Paint:
    return lambda texels: _woven(Coat(color, 0.76), texels, 0.0017, 0.2)


def leather(color: Color) -> Paint:
    def paint(texels: Texels) -> Coat:
        grain = noise(texels.position, 0.0012, octaves=1, seed=6) * ramp(texels.size, 0.001, 0.0004)
        creases = np.abs(noise(texels.position, 0.009, octaves=2, seed=7))
        coat = Coat(color, 0.58 + 0.2 * creases, height=0.00004 * grain + 0.0003 * creases)
        return _worn(coat.shaded(0.94 + 0.16 * creases), texels, 0.25)

    return paint


def moulded(color: Color, roughness: float = 0.55) -> Paint:
    """Plastic, rubber or painted armour, scuffed pale along its edges."""

    def paint(texels: Texels) -> Coat:
        chips = noise(texels.position, 0.008, octaves=3, seed=8)
        scratches = ramp(noise(texels.position, (0.03, 0.03, 0.002), octaves=2, seed=4), 0.75, 1.0)
        scuffs = ramp(texels.convexity + 0.6 * chips, 0.7, 1.3) + 0.6 * scratches
        coat = Coat(color, roughness + 0.08 * chips).tinted(np.add(color, 45), 0.5 * scuffs)
        return _worn(coat, texels, 0.1)

    return paint


def metal(color: Color) -> Paint:
    return lambda texels: _worn(Coat(color, 0.42, 0.85), texels, 0.45)


def lens(color: Color) -> Paint:
    return lambda texels: Coat(color, 0.27, 0.7)


def bare_skin(color: Color, mottling: float = 1.0) -> Paint:
    def paint(texels: Texels) -> Coat:
        pores = noise(texels.position, 1.5 * texels.size, octaves=1, seed=30)
        flush = mottling * ramp(noise(texels.position, 0.012, seed=31), -0.6, 1.0)
        coat = Coat(color, 0.56 + 0.05 * pores, height=0.06 * texels.size * pores)
        return coat.tinted(np.multiply(color, (0.94, 0.84, 0.82)), flush).shaded(1 + 0.025 * pores)

    return paint


def smooth_skin(color: Color) -> Paint:
    """For whole limbs and faces, on which a hand's mottling looks like a rash."""
    return bare_skin(color, mottling=0.3)


POLYMER = moulded((40, 41, 42))
RUBBER = moulded((30, 30, 31), roughness=0.8)
STEEL = metal((86, 86, 88))

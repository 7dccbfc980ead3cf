"""Lorry tyres, on wheels and off them. Both are made about the z axis."""

import numpy as np

from forge.modelling.marks import distance_to_repeat
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import hoop, lathe
from forge.props.paints import SOOT, rubber, weathered
from forge.props.prop import Prop
from mozu.core.arrays import F32

_LUGS = 26


def tyre(radius: float, width: float) -> Part:
    half = np.array([(0.34, 0.54), (0.51, 0.72), (0.47, 0.92), (0.3, 1)]) * (width, radius)
    casing = hoop(np.vstack([half * (-1, 1), half[::-1]]), "z", 18)

    def treaded(texels: Texels) -> Coat:
        x, y, z = texels.local.T
        out, across = np.hypot(x, y) / radius, z / width
        round_ = np.arctan2(y, x) * _LUGS / (2 * np.pi) + 1.6 * np.abs(across) + 0.5 * (across > 0)
        between_lugs = ramp(distance_to_repeat(round_, 1), 0.22, 0.12)
        grooves = np.maximum(between_lugs, ramp(np.abs(across), 0.05, 0.02))
        grooves *= ramp(out, 0.84, 0.88)
        moulding = ramp(np.abs(out - 0.64), 0.014, 0.004) + ramp(np.abs(out - 0.8), 0.012, 0.004)
        coat = rubber(texels).tinted((86, 80, 70), 0.45 * ramp(out, 0.85, 0.98)).shaded(1 - 0.55 * grooves)
        return weathered(coat.raised(0.002 * moulding - 0.012 * grooves), texels, 0.12)

    return painted(casing, treaded, 60)


def rim(radius: float, width: float, paint: Paint) -> Part:
    """For a tyre of this size, dished on its +Z side."""
    profile = [(-0.3, 0.58), (0.38, 0.6), (0.4, 0.54), (0.12, 0.46), (0.26, 0.22), (0.48, 0.17)]

    def pierced(texels: Texels) -> Coat:
        x, y, _ = texels.local.T / radius

        def circle_of(count: int, out: float, size: float) -> F32:
            aside = out * distance_to_repeat(np.arctan2(y, x), 2 * np.pi / count)
            return ramp(np.hypot(aside, np.hypot(x, y) - out), size, 0.7 * size)

        nuts, holes = circle_of(10, 0.27, 0.032), circle_of(5, 0.39, 0.058)
        return paint(texels).tinted(SOOT, holes + 0.5 * nuts).raised(0.012 * (nuts - holes))

    return painted(lathe(np.multiply(profile, (width, radius)), "z", 12), pierced, 40)


def tyres() -> Prop:
    """A stack of three, and one that leans on it."""
    top = move((-0.27, -0.03, 0.7), (2, 0, 0))
    others = [move((-0.3, 0, 0.14), (0, 0, 40)), move((-0.35, 0.04, 0.42), (0, 0, 110))]
    stack = tyre(0.5, 0.28).moved(top).repeated(*(place @ np.linalg.inv(top) for place in others))
    return Prop([stack, tyre(0.46, 0.26).moved(move((0.48, 0.05, 0.465), (0, 68, 6)))], map_size=768)

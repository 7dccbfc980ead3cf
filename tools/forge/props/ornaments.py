"""A bronze bell on its headstock, and a stone fountain."""

import numpy as np

from forge.modelling.marks import band, distance_to_repeat
from forge.modelling.noise import noise
from forge.modelling.outlines import spline
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import painted
from forge.modelling.shapes import box, hoop, joined, lathe, rod
from forge.props.paints import dark_steel, runs, sawn_wood, speckle, weathered
from forge.props.prop import Prop

_VERDIGRIS = Coat((84, 134, 116), roughness=0.85)
_ALGAE = (62, 74, 46)


def _bronze(texels: Texels) -> Coat:
    z, stains = texels.position[:, 2], noise(texels.position, 0.12, 4, seed=1)
    wires = sum(band(z, height - 0.005, height + 0.005) for height in (-0.27, -0.29, -0.35, -0.66, -0.68))
    coat = Coat((168, 128, 72), 0.4, 0.85, height=0.004 * wires).shaded(1 + 0.12 * stains)
    return coat.under(_VERDIGRIS, 0.75 * runs(texels, 0.025) + 0.5 * ramp(stains + 2 * z + 0.8, 0.1, 1.1))


def bell() -> Prop:
    """It swings about X, through the origin."""
    outside = [(-0.16, 0.05), (-0.19, 0.15), (-0.27, 0.2), (-0.5, 0.235), (-0.68, 0.31), (-0.79, 0.385)]
    inside = [(-0.81, 0.37), (-0.79, 0.32), (-0.5, 0.2), (-0.25, 0.15), (-0.23, 0.0), (-0.16, 0.0)]
    cup = hoop([*spline(outside, 14), *inside], "z", 28) + rod("z", (-0.17, -0.08), 0.07, bevel=0.015)
    clapper = lathe(
        [(-0.88, 0.015), (-0.8, 0.022), (-0.77, 0.055), (-0.72, 0.055), (-0.68, 0.016), (-0.23, 0.014)],
        "z",
        10,
    )
    straps = joined(
        box((x - 0.02, x + 0.02), (-0.088, 0.088), (-0.11, 0.118), 0.004) for x in (-0.36, -0.1, 0.1, 0.36)
    )
    stock = box((-0.46, 0.46), (-0.08, 0.08), (-0.09, 0.11), 0.015)
    return Prop(
        [
            painted(cup, _bronze, 50),
            painted(clapper + straps + rod("x", (-0.6, 0.6), 0.028), dark_steel),
            painted(stock, lambda texels: sawn_wood(texels, (104, 78, 52), texels.position)),
        ]
    )


def _stone(texels: Texels) -> Coat:
    (x, y, z), grain = texels.position.T, noise(texels.position, 0.3, 5, seed=2)
    turn, radius = np.arctan2(y, x) / (2 * np.pi), np.hypot(x, y)
    joint = ramp(distance_to_repeat(turn, 1 / 12) * 2 * np.pi * radius, 0.014, 0.004) * (radius > 1.5)
    flutes = np.abs(np.sin(turn * 24 * np.pi)) * band(z, 1.18, 1.4) * (radius > 0.25)
    coat = Coat((172, 165, 148), 0.85, height=0.002 * grain - 0.006 * joint + 0.018 * flutes)
    coat = coat.shaded(1 + 0.08 * grain + 0.04 * speckle(texels) - 0.4 * joint)
    wet = (radius < 1.62) * np.maximum(ramp(z + 0.06 * grain, 0.56, 0.4), runs(texels, 0.05))
    return weathered(coat.tinted(_ALGAE, 0.65 * wet).roughened(-0.45 * wet), texels)


def fountain() -> Prop:
    """Its basin holds water to 0.42 m within 1.62 m of the middle, and its nozzle is 2.1 m up."""
    kerb = [
        (0, 1.98),
        (0.1, 1.98),
        (0.14, 1.88),
        (0.38, 1.86),
        (0.43, 1.96),
        (0.5, 1.96),
        (0.54, 1.9),
        (0.54, 1.66),
        (0.5, 1.6),
        (0.06, 1.56),
    ]
    stem = [
        (0.06, 0.46),
        (0.5, 0.44),
        (0.55, 0.3),
        (0.62, 0.19),
        (0.78, 0.25),
        (0.95, 0.16),
        (1.06, 0.14),
        (1.1, 0.22),
        (1.15, 0.2),
    ]
    bowl = [
        *spline([(1.17, 0.28), (1.26, 0.62), (1.42, 0.82)], 5),
        (1.44, 0.88),
        (1.49, 0.88),
        (1.49, 0.78),
        (1.42, 0.7),
    ]
    finial = [
        (1.41, 0.17),
        (1.55, 0.1),
        (1.66, 0.15),
        (1.78, 0.08),
        (1.84, 0.1),
        (1.93, 0.3),
        (1.97, 0.32),
        (1.97, 0.06),
    ]
    nozzle = lathe([(1.96, 0.05), (2.02, 0.055), (2.05, 0.03), (2.1, 0.022)], "z", 10)
    body = lathe(kerb + stem + bowl + finial, "z", 36)
    return Prop([painted(body, _stone, 38), painted(nozzle, _bronze)], map_size=1024, edge_reach=0.03)

"""A run of two pipes on stands. Runs join end to end, every 4 m along X."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import band, lettering
from forge.modelling.outlines import arc, oval
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, Part, painted
from forge.modelling.shapes import box, joined, lathe, ring, rod, tube
from forge.props.paints import CHALK, corroded, dark_steel, enamel, stencilled, weathered
from forge.props.prop import Prop

_MAIN_Z, _BRANCH_Z = 0.42, 0.8


def _flange(x: float, z: float, radius: float) -> Manifold:
    disc = rod("x", (x - 0.028, x + 0.028), radius + 0.055, (0, z), sides=12)
    circle = oval(2 * radius + 0.058, 2 * radius + 0.058, 6, at=(0, z))
    return disc + joined(rod("x", (x - 0.048, x + 0.048), 0.015, at, sides=4) for at in circle)


def pipes() -> Prop:
    main = rod("x", (-2, 2), 0.15, (0, _MAIN_Z), sides=16) + _flange(-0.7, _MAIN_Z, 0.15)
    branch = rod("x", (-2, 2), 0.07, (0, _BRANCH_Z))
    ends = rod("x", (1.97, 2.001), 0.2, (0, _MAIN_Z), 16) + rod("x", (1.975, 2.001), 0.11, (0, _BRANCH_Z))
    parts = [
        painted(main, _water_main, crease_degrees=75),
        painted(branch, enamel((176, 142, 56), age=0.45)),
        painted(ends + _stand(), dark_steel).repeated(MIRROR_X),
    ]
    return Prop([*parts, *_valve()], map_size=768)


def _valve() -> list[Part]:
    body = lathe([(0.36, 0.075), (0.44, 0.11), (0.56, 0.11), (0.64, 0.075)], "x", 12, (0, _BRANCH_Z))
    bonnet = [(0.86, 0.06), (0.96, 0.05), (0.96, 0.075), (0.985, 0.075), (1, 0.016), (1.15, 0.013)]
    body += lathe(bonnet, "z", 8, (0.5, 0)) + _flange(0.34, _BRANCH_Z, 0.07) + _flange(0.66, _BRANCH_Z, 0.07)
    spokes = box((0.37, 0.63), (-0.01, 0.01), (1.12, 1.135)) + box((0.49, 0.51), (-0.13, 0.13), (1.12, 1.135))
    wheel = tube(ring(arc((0.5, 0), 0.135, 0, 360, 14), "z", 1.13), 0.013, sides=5) + spokes
    return [painted(body, dark_steel, 75), painted(wheel, enamel((156, 40, 32), age=0.1), 75)]


def _stand() -> Manifold:
    foot = box((1.32, 1.48), (-0.26, 0.26), (0, 0.015))
    legs = [box((1.37, 1.43), (y - 0.025, y + 0.025), (0, 0.74)) for y in (-0.2, 0.2)]
    rungs = [box((1.36, 1.44), (-0.24, 0.24), (z - 0.05, z)) for z in (0.27, 0.73)]
    clamps = rod("x", (1.38, 1.42), 0.158, (0, _MAIN_Z), 16) + rod("x", (1.38, 1.42), 0.078, (0, _BRANCH_Z))
    return joined([foot, *legs, *rungs, clamps])


def _water_main(texels: Texels) -> Coat:
    x, label = texels.position[:, 0], (0.3, 0, _MAIN_Z + 0.02)
    words = lettering(texels, "← COOLING", "+y", label, 0.1, bold=2)
    words += lettering(texels, "COOLING →", "-y", label, 0.1, bold=2)
    coat = Coat((104, 122, 116), 0.5).tinted((48, 92, 62), band(x, -0.05, 0.65))
    leaking_joint = ramp(np.abs(x + 0.7), 0.3, 0)
    coat = corroded(stencilled(coat, texels, words, CHALK), texels, 0.3 + 0.5 * leaking_joint)
    return weathered(coat, texels)

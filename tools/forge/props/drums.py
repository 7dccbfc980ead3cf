"""Steel drums of 200 litres."""

import numpy as np

from forge.modelling.marks import band, lettering
from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.modelling.parts import painted
from forge.modelling.shapes import lathe, rod
from forge.props.paints import CHALK, SOOT, WARNING_YELLOW, corroded, stencilled, weathered
from forge.props.prop import Prop

_RADIUS = 0.286


def _drum(paint: Paint, dent_depth: float) -> Prop:
    hoops = [
        (z + up, _RADIUS + out) for z in (0.3, 0.58) for up, out in ((-0.022, 0), (0, 0.013), (0.022, 0))
    ]
    foot = [(0, 0.294), (0.018, 0.294), (0.024, _RADIUS)]
    chime = [(0.856, _RADIUS), (0.862, 0.295), (0.88, 0.293), (0.88, 0.282), (0.855, 0.278)]
    shell = lathe(foot + hoops + chime, "z", 22)
    bungs = rod("z", (0.85, 0.872), 0.036, at=(0.19, 0.03), sides=8, bevel=0.004)
    bungs += rod("z", (0.85, 0.868), 0.02, at=(-0.21, 0), sides=6)

    def dented(texels: Texels) -> Coat:
        dents = ramp(noise(texels.position, 0.17, 2, seed=1), 0.4, 1.4)
        return weathered(paint(texels).raised(-dent_depth * dents), texels, 0.18)

    return Prop([painted(shell, dented, 65), painted(bungs, dented)], map_size=768, edge_reach=0.02)


def barrel() -> Prop:
    def paint(texels: Texels) -> Coat:
        coat = Coat((50, 76, 106), 0.45).tinted(CHALK, 0.85 * band(texels.position[:, 2], 0.33, 0.55))
        words = lettering(texels, "DIESEL", "y", (0, 0, 0.47), 0.095, bold=2)
        words += lettering(texels, "UN 1202   200 L", "y", (0, 0, 0.385), 0.042)
        return corroded(stencilled(coat, texels, words, SOOT), texels, 0.45)

    return _drum(paint, dent_depth=0.005)


def barrel_rusty() -> Prop:
    def paint(texels: Texels) -> Coat:
        x, _, z = texels.position.T
        diamond = ramp(np.abs(x) + np.abs(z - 0.44), 0.108, 0.104)
        warning = lettering(texels, "FLAMMABLE", "y", (0, 0, 0.72), 0.066, bold=2)
        coat = stencilled(Coat((132, 52, 40), 0.6), texels, diamond, WARNING_YELLOW)
        coat = stencilled(coat, texels, lettering(texels, "!", "y", (0, 0, 0.45), 0.14, bold=4), SOOT)
        return corroded(stencilled(coat, texels, warning, CHALK), texels, 0.8 + 0.7 * np.abs(z - 0.5))

    return _drum(paint, dent_depth=0.014)

"""A diesel generator in a housing, with its controls on the +Y side."""

import numpy as np

from forge.modelling.marks import distance_to_repeat, lettering, outside_rectangle, rectangle
from forge.modelling.outlines import arc, filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_Y, Part, move, painted
from forge.modelling.shapes import box, extrude, joined, lathe, ring, rod, tube
from forge.props.paints import CHALK, SOOT, corroded, dark_steel, enamel, galvanised, stencilled, weathered
from forge.props.prop import Prop

_DOORS_X = (-0.005, 0.525)


def generator() -> Prop:
    section = symmetric(filleted([(0.42, 0.16), (0.42, 1.1, 0.07), (0, 1.11)]))
    housing = extrude(section, "x", (-0.9, 0.9), bevel=0.02) - box((-0.78, -0.36), (0.385, 0.5), (0.62, 0.98))
    skid = box((-0.95, 0.95), (-0.45, 0.45), (0, 0.17), 0.012)
    skid -= joined(box((x - 0.11, x + 0.11), (-1, 1), (0.035, 0.115)) for x in (-0.45, 0.45))
    handles = joined(box((x, x + 0.03), (0.415, 0.442), (0.56, 0.68), 0.007) for x in (0.19, 0.3))
    hinges = joined(
        rod("z", (z, z + 0.08), 0.012, (x, 0.423), 6) for x in (-0.27, 0.79) for z in (0.32, 0.84)
    )
    stack = tube(filleted([(0.6, -0.15, 1.1), (0.6, -0.15, 1.3, 0.06), (0.72, -0.15, 1.34)], 3, 3), 0.04, 10)
    muffler = lathe([(1.1, 0.085), (1.2, 0.085), (1.22, 0.04)], "z", 12, (0.6, -0.15))
    eye = tube(ring(arc((0, 1.115), 0.055, -10, 190, 6), "y", 0), 0.013, 6)
    filler = rod("z", (1.1, 1.14), 0.05, (-0.6, 0.15), 10, 0.006)
    parts = [
        painted(housing, _generator_housing),
        painted(skid, dark_steel, detail=0.7),
        painted(handles + hinges, dark_steel, 65).repeated(MIRROR_Y),
        painted(stack + muffler, enamel((60, 56, 54), age=0.95)),
        painted(eye + filler, dark_steel, 65),
    ]
    return Prop([*parts, *_controls()], map_size=1024, edge_reach=0.02)


def _controls() -> list[Part]:
    dial = painted(rod("y", (0.38, 0.402), 0.048, (-0.69, 0.89), 12, 0.004), _dial, detail=2.5)
    knob = painted(rod("y", (0.38, 0.415), 0.02, (-0.7, 0.72), 8, 0.004), galvanised)
    socket = painted(rod("y", (0.41, 0.48), 0.045, (-0.67, 0.42), 10, 0.008), enamel((46, 78, 140), age=0))
    stop = rod("y", (0.38, 0.425), 0.03, (-0.44, 0.72), 10, 0.008)
    return [
        dial.repeated(move((0.12, 0, 0)), move((0.24, 0, 0))),
        knob.repeated(move((0.075, 0, 0)), move((0.15, 0, 0))),
        socket.repeated(move((0.17, 0, 0))),
        painted(stop, enamel((176, 36, 30), age=0)),
    ]


def _dial(texels: Texels) -> Coat:
    x, z = (texels.position[:, ::2] - np.array([-0.69, 0.89])).T
    radius = np.hypot(x, z)
    ticks = ramp(distance_to_repeat(np.arctan2(x, z), 0.4), 0.12, 0.05) * (radius > 0.027) * (z > -0.015)
    needle = ramp(np.abs(x - 0.6 * z), 0.003, 0.001) * (z > -0.006)
    return Coat(CHALK, 0.15).tinted(SOOT, ticks + needle + ramp(radius, 0.036, 0.039))


def _generator_housing(texels: Texels) -> Coat:
    side, end, on_side = texels.position[:, ::2], texels.position[:, 1:], texels.facing("y")
    doors = [outside_rectangle(side, (x, 0.62), (0.52, 0.76), 0.03) for x in _DOORS_X]
    to_seam = np.abs(doors).min(axis=0)
    seams = ramp(to_seam, 0.007, 0.002) * on_side
    vents = sum(rectangle(side, (x, 0.38), (0.36, 0.18)) for x in _DOORS_X) * on_side
    vents += rectangle(end, (0, 0.66), (0.62, 0.66)) * texels.facing("x")
    down_slat = side[:, 1] / 0.045 % 1
    slits = vents * ramp(np.abs(down_slat - 0.25), 0.27, 0.17)

    panel = rectangle(side, (-0.57, 0.8), (0.42, 0.36)) * texels.facing("+y")
    words = lettering(texels, "DG 40", "y", (_DOORS_X[1], 0, 0.86), 0.13, bold=3)
    words += lettering(texels, "DANGER\n400 V", "y", (_DOORS_X[0], 0, 0.85), 0.066, bold=2)
    coat = stencilled(Coat((176, 136, 52), 0.48).tinted(SOOT, panel), texels, words, SOOT)
    coat = corroded(coat, texels, 0.36 + 0.4 * ramp(to_seam, 0.03, 0) * on_side)
    coat = coat.shaded(1 - 0.85 * np.maximum(seams, slits))
    return weathered(coat.raised(-0.004 * seams - 0.012 * vents * np.abs(down_slat - 0.5)), texels, 0.4)

"""Machinery: pipes and a generator."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import distance_to_repeat, lettering, outside_rectangle
from forge.modelling.outlines import arc, filleted, oval, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, MIRROR_Y, move, painted
from forge.modelling.shapes import box, extrude, joined, lathe, ring, rod, tube
from forge.props.paints import (
    CHALK,
    SOOT,
    corroded,
    enamel,
    galvanised,
    stencilled,
    weathered,
)
from forge.props.prop import Prop

_DARK_STEEL = enamel((54, 56, 58), age=0.45)
_MAIN_Z, _BRANCH_Z = 0.42, 0.8


def _flange(x: float, z: float, radius: float) -> Manifold:
    disc = rod("x", (x - 0.028, x + 0.028), radius + 0.055, (0, z), sides=12)
    circle = oval(2 * radius + 0.058, 2 * radius + 0.058, 6, at=(0, z))
    return disc + joined(rod("x", (x - 0.048, x + 0.048), 0.015, at, sides=4) for at in circle)


def pipes() -> Prop:
    main = rod("x", (-2, 2), 0.15, (0, _MAIN_Z), sides=16) + _flange(-0.7, _MAIN_Z, 0.15)
    branch = rod("x", (-2, 2), 0.07, (0, _BRANCH_Z))
    body = lathe([(0.36, 0.075), (0.44, 0.11), (0.56, 0.11), (0.64, 0.075)], "x", 12, (0, _BRANCH_Z))
    bonnet = lathe(
        [(0.86, 0.06), (0.96, 0.05), (0.96, 0.075), (0.985, 0.075), (1, 0.016), (1.15, 0.013)],
        "z",
        8,
        (0.5, 0),
    )
    valve = body + bonnet + _flange(0.34, _BRANCH_Z, 0.07) + _flange(0.66, _BRANCH_Z, 0.07)
    spokes = box((0.37, 0.63), (-0.01, 0.01), (1.12, 1.135)) + box((0.49, 0.51), (-0.13, 0.13), (1.12, 1.135))
    wheel = tube(ring(arc((0.5, 0), 0.135, 0, 360, 14), "z", 1.13), 0.013, 5) + spokes
    legs = [box((1.37, 1.43), (y - 0.025, y + 0.025), (0, 0.74)) for y in (-0.2, 0.2)]
    rungs = [box((1.36, 1.44), (-0.24, 0.24), (z - 0.05, z)) for z in (0.27, 0.73)]
    clamps = [
        rod("x", (1.38, 1.42), r, (0, z), sides)
        for r, z, sides in ((0.158, _MAIN_Z, 16), (0.078, _BRANCH_Z, 12))
    ]
    stand = joined([*legs, *rungs, *clamps, box((1.32, 1.48), (-0.26, 0.26), (0, 0.015))])
    parts = [
        painted(main, _water_main, 75),
        painted(branch, enamel((176, 142, 56), age=0.45)),
        painted(
            rod("x", (1.97, 2.001), 0.2, (0, _MAIN_Z), 16) + rod("x", (1.975, 2.001), 0.11, (0, _BRANCH_Z)),
            _DARK_STEEL,
        ).repeated(MIRROR_X),
        painted(valve, _DARK_STEEL, 75),
        painted(wheel, enamel((156, 40, 32), age=0.1), 75),
        painted(stand, _DARK_STEEL).repeated(MIRROR_X),
    ]
    return Prop(parts, 768)


def _water_main(texels: Texels) -> Coat:
    x = texels.position[:, 0]
    coat = Coat((104, 122, 116), 0.5).tinted((48, 92, 62), ramp(np.abs(x - 0.3), 0.352, 0.348))
    for facing, words in (("+y", "← COOLING"), ("-y", "COOLING →")):
        coat = stencilled(
            coat, texels, lettering(texels, words, facing, (0.3, 0, _MAIN_Z + 0.02), 0.1, 2), CHALK
        )
    return weathered(corroded(coat, texels, 0.3 + 0.5 * ramp(np.abs(x + 0.7), 0.3, 0)), texels)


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
    dial = painted(rod("y", (0.38, 0.402), 0.048, (-0.69, 0.89), 12, 0.004), _dial, detail=2.5)
    knob = painted(rod("y", (0.38, 0.415), 0.02, (-0.7, 0.72), 8, 0.004), galvanised)
    socket = painted(rod("y", (0.41, 0.48), 0.045, (-0.67, 0.42), 10, 0.008), enamel((46, 78, 140), age=0))
    stop = rod("y", (0.38, 0.425), 0.03, (-0.44, 0.72), 10, 0.008)
    parts = [
        painted(housing, _generator_housing),
        painted(skid, _DARK_STEEL, detail=0.7),
        painted(handles + hinges, _DARK_STEEL, 65).repeated(MIRROR_Y),
        painted(stack + muffler, enamel((60, 56, 54), age=0.95)),
        painted(eye + filler, _DARK_STEEL, 65),
        painted(stop, enamel((176, 36, 30), age=0)),
        dial.repeated(move((0.12, 0, 0)), move((0.24, 0, 0))),
        knob.repeated(move((0.075, 0, 0)), move((0.15, 0, 0))),
        socket.repeated(move((0.17, 0, 0))),
    ]
    return Prop(parts, 1024, 0.02)


def _dial(texels: Texels) -> Coat:
    x, z = (texels.position[:, ::2] - np.array([-0.69, 0.89])).T
    radius = np.hypot(x, z)
    ticks = ramp(distance_to_repeat(np.arctan2(x, z), 0.4), 0.12, 0.05) * (radius > 0.027) * (z > -0.015)
    needle = ramp(np.abs(x - 0.6 * z), 0.003, 0.001) * (z > -0.006)
    return Coat(CHALK, 0.15).tinted(SOOT, ticks + needle + ramp(radius, 0.036, 0.039))


def _generator_housing(texels: Texels) -> Coat:
    side, end = texels.position[:, ::2], texels.position[:, 1:]
    on_side, on_end = np.abs(texels.normal[:, 1]) > 0.9, np.abs(texels.normal[:, 0]) > 0.9
    doors = np.minimum(
        *(np.abs(outside_rectangle(side, (x, 0.62), (0.52, 0.76), 0.03)) for x in (-0.005, 0.525))
    )
    seams = ramp(doors, 0.007, 0.002) * on_side
    vents = np.minimum(*(outside_rectangle(side, (x, 0.38), (0.36, 0.18)) for x in (-0.005, 0.525)))
    vented = (
        ramp(vents, 0.004, -0.004) * on_side
        + ramp(outside_rectangle(end, (0, 0.66), (0.62, 0.66)), 0.004, -0.004) * on_end
    )
    slat = side[:, 1] / 0.045 % 1
    panel = ramp(outside_rectangle(side, (-0.57, 0.8), (0.42, 0.36)), 0.002, -0.002) * (
        texels.normal[:, 1] > 0.9
    )
    coat = Coat((176, 136, 52), 0.48).tinted(SOOT, panel)
    for facing in ("+y", "-y"):
        words = lettering(texels, "DG 40", facing, (0.525, 0, 0.86), 0.13, 3)
        words += lettering(texels, "DANGER\n400 V", facing, (0, 0, 0.85), 0.066, 2)
        coat = stencilled(coat, texels, words, SOOT)
    coat = corroded(coat, texels, 0.36 + 0.4 * ramp(doors, 0.03, 0) * on_side)
    coat = coat.shaded(1 - 0.85 * np.maximum(seams, vented * ramp(np.abs(slat - 0.25), 0.27, 0.17)))
    return weathered(coat.raised(-0.004 * seams - 0.012 * vented * np.abs(slat - 0.5)), texels, 0.4)

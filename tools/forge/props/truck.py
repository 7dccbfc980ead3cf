"""A six-wheeled army lorry with a bonnet and a canvas tilt."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import distance_to_repeat, lettering, outside_rectangle, rectangle
from forge.modelling.noise import noise
from forge.modelling.outlines import filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, Part, move, painted
from forge.modelling.shapes import both_sides, box, extrude, joined, lathe, loft, ring, rod, sweep, tube
from forge.props.paints import (
    CHALK,
    OLIVE,
    SOOT,
    boarded,
    cloth,
    corroded,
    enamel,
    rubber,
    runs,
    stencilled,
    weathered,
)
from forge.props.prop import Prop
from forge.props.wheels import rim, tyre
from mozu.core.arrays import F32

_AXLES_Y = (2.35, -1.15, -2.45)
_WHEEL_RADIUS = 0.58
_MUD_HEIGHT = 1.3
_BED_Y = (-3.45, 0.35)
_HOOP_SPACING = 0.94
_BODY = enamel(OLIVE, 0.15, _MUD_HEIGHT)
_FRAME = enamel((40, 42, 38), 0.35, _MUD_HEIGHT)
_GLASS = Coat((20, 27, 30), 0.08)


def truck() -> Prop:
    return Prop([*_running_gear(), *_cab(), *_front_end(), *_cargo_bed()], map_size=1536, edge_reach=0.028)


def _running_gear() -> list[Part]:
    front = move((1.0, _AXLES_Y[0], _WHEEL_RADIUS), (0, 90, 0))
    rearward = [move((0, y - _AXLES_Y[0], 0)) for y in _AXLES_Y[1:]]
    wheel = [tyre(_WHEEL_RADIUS, 0.38), rim(_WHEEL_RADIUS, 0.38, _BODY)]
    casing = [(-0.9, 0.07), (-0.25, 0.09), (-0.1, 0.2), (0.1, 0.2), (0.25, 0.09), (0.9, 0.07)]
    axle = painted(lathe(casing, "x", 6, (_AXLES_Y[0], _WHEEL_RADIUS)), _FRAME, detail=0.4)
    springs = [
        extrude([(y - h, 0.86), (y, 0.62), (y + h, 0.86)], "x", (0.44, 0.54))
        for y, h in ((2.35, 0.6), (-1.8, 0.8))
    ]
    beam = joined([box((0.36, 0.46), (-3.35, 3.3), (0.82, 1.04)), *springs])
    locker = box((-1.1, -0.5), (-0.4, 0.45), (0.72, 1.14), bevel=0.02)
    members = [box((-0.95, 0.95), (y, y + 0.12), (1.0, 1.27)) for y in (-3.3, -1.85, -0.3)]
    shaft = rod("y", (-2.45, 2.35), 0.05, (0, 0.62), 6) + box((-0.36, 0.36), (0.4, 3.0), (0.72, 1.3))
    tank = rod("y", (-0.4, 0.45), 0.27, (0.82, 0.92), bevel=0.03)
    straps = [rod("y", (y, y + 0.05), 0.278, (0.82, 0.92)) for y in (-0.25, 0.25)]
    flap = box((0.78, 1.2), (-3.17, -3.15), (0.5, 1.27))
    return [
        *(part.moved(front).repeated(*rearward).repeated(MIRROR_X) for part in wheel),
        axle.repeated(*rearward),
        painted(beam, _FRAME, detail=0.4).repeated(MIRROR_X),
        painted(joined([*members, shaft]), _FRAME, detail=0.3),
        painted(tank, _BODY),
        painted(joined(straps), _FRAME),
        painted(locker, _BODY),
        painted(flap, lambda texels: weathered(rubber(texels), texels, 2), detail=0.6).repeated(MIRROR_X),
    ]


def _cab() -> list[Part]:
    # z, half width, front
    stations = [
        (1.08, 0.98, 1.86),
        (1.82, 1.0, 1.88),
        (1.9, 0.98, 1.85),
        (2.46, 0.9, 1.66),
        (2.56, 0.82, 1.56),
        (2.61, 0.55, 1.35),
    ]
    plans = [
        (z, symmetric(filleted([(0, 0.52), (x, 0.52, 0.14), (x, y, 0.16), (0, y + 0.05)])))
        for z, x, y in stations
    ]
    step = box((0.7, 1.16), (0.7, 1.5), (0.78, 0.82)) + box((0.7, 0.74), (0.7, 1.5), (0.8, 1.1))
    arm = tube([(0.97, 1.66, 1.8), (1.22, 1.72, 1.88), (1.22, 1.72, 2.3), (0.9, 1.58, 2.42)], 0.011, 4)
    mirror = box((1.14, 1.3), (1.68, 1.72), (1.98, 2.26), 0.015)
    handle = box((0.99, 1.03), (0.8, 0.95), (1.66, 1.69))
    wiper = tube([(0.3, 1.885, 1.93), (0.55, 1.79, 2.22)], 0.008, 4)
    return [
        painted(loft([ring(plan, "z", z) for z, plan in plans]), _cab_steel, detail=1.25),
        painted(joined([step, arm, mirror, handle, wiper]), _FRAME, detail=0.8).repeated(MIRROR_X),
    ]


def _cab_steel(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    side, front = texels.facing("x") > 0.5, texels.facing("+y", 0.7) > 0.5
    raked = np.column_stack([y + 0.33 * np.maximum(z - 1.9, 0) * ramp(y, 0.8, 1.6), z])
    side_window = outside_rectangle(raked, (1.2, 2.16), (0.8, 0.44), 0.06)
    windscreen = outside_rectangle(np.column_stack([np.abs(x), z]), (0.41, 2.18), (0.74, 0.44), 0.06)
    window = np.select([side, front], [side_window, windscreen], 1)
    seam = ramp(np.abs(outside_rectangle(raked, (1.2, 1.8), (0.95, 1.3), 0.08)), 0.011, 0.003) * side
    number = lettering(texels, "217", "x", (0, 1.22, 1.48), 0.27, bold=3)
    coat = corroded(stencilled(Coat(OLIVE, 0.5), texels, number, CHALK), texels, 0.15 + 0.5 * seam)
    coat = weathered(coat.shaded(1 - 0.75 * seam).raised(-0.006 * seam), texels, _MUD_HEIGHT)
    coat = coat.under(Coat(SOOT, 0.7, height=0.005), ramp(window, 0.026, 0.018))
    dusty = _GLASS.under(Coat((96, 92, 80), 0.5), 0.3 * ramp(window, -0.1, 0) + 0.15 * runs(texels))
    return coat.under(dusty.raised(-0.008), ramp(window, 0.003, -0.003))


def _front_end() -> list[Part]:
    # y, half width, top
    stations = [
        (1.8, 0.76, 1.86),
        (2.6, 0.66, 1.82),
        (3.08, 0.58, 1.75),
        (3.17, 0.53, 1.69),
        (3.19, 0.47, 1.63),
    ]
    sections = [
        (y, symmetric(filleted([(x, 1.02), (x, top - 0.03, 0.16), (0, top)]))) for y, x, top in stations
    ]
    bonnet = loft([ring(section, "y", y) for y, section in sections])
    line = filleted([(1.5, 0.8), (1.8, 1.32, 0.14), (2.95, 1.32, 0.16), (3.16, 1.06)])
    wing_section = filleted([(-0.33, 0.02), (0.33, 0.06), (0.33, -0.02, 0.04), (-0.33, -0.02)], steps=2)
    wing = sweep(ring(line, "x", 0.89), wing_section)
    bumper = box((-1.18, 1.18), (3.28, 3.42), (0.82, 1.04), 0.02)
    bumper += both_sides(box((0.38, 0.44), (3.4, 3.5), (0.88, 1.1), 0.02))
    bowl = [(2.84, 0.04), (2.92, 0.11), (3.04, 0.125), (3.05, 0.105), (3.075, 0)]
    headlamp = lathe(bowl, "y", 12, at=(0.86, 1.45))
    return [
        painted(bonnet, _bonnet_steel, detail=1.2),
        painted(wing, _BODY).repeated(MIRROR_X),
        painted(bumper, _plated_bumper),
        painted(headlamp, _headlamp, detail=1.5).repeated(MIRROR_X),
    ]


def _slots(across: F32, spacing: float) -> F32:
    return ramp(distance_to_repeat(across, spacing), 0.32 * spacing, 0.22 * spacing)


def _bonnet_steel(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    grille = rectangle(texels.position[:, ::2], (0, 1.32), (0.84, 0.48), 0.05) * _slots(x, 0.095) * (y > 3.15)
    louvres = rectangle(texels.position[:, 1:], (2.4, 1.47), (0.72, 0.14)) * _slots(y, 0.08)
    seam = ramp(np.abs(z - 1.6), 0.01, 0.003) * (y < 3.1) + ramp(np.abs(y - 3.04), 0.01, 0.003)
    openings = np.minimum(grille + 0.8 * louvres + 0.7 * seam, 1)
    return _BODY(texels).shaded(1 - 0.88 * openings).raised(-0.012 * openings)


def _plated_bumper(texels: Texels) -> Coat:
    plate = rectangle(texels.position[:, ::2], (0, 0.93), (0.52, 0.13)) * texels.facing("+y")
    number = lettering(texels, "41-07 KT", "+y", (0, 0, 0.935), 0.11, 2)
    return _FRAME(texels).tinted(CHALK, plate).tinted(SOOT, number)


def _headlamp(texels: Texels) -> Coat:
    flutes = distance_to_repeat(texels.position[:, 0], 0.025)
    lens = Coat((190, 194, 190), roughness=0.18, metalness=0.7, height=0.3 * flutes)
    return _BODY(texels).under(lens, ramp(texels.position[:, 1], 3.048, 3.052))


def _cargo_bed() -> list[Part]:
    rear, front = _BED_Y
    stakes = [
        box((1.19, 1.24), (y - 0.04, y + 0.04), (1.24, 1.92))
        for y in np.linspace(rear + 0.05, front - 0.05, 5)
    ]
    sill = box((1.15, 1.225), _BED_Y, (1.24, 1.35))
    hinge = box((0.55, 0.63), (rear - 0.025, rear), (1.24, 1.9))
    tail_lamp = box((0.85, 1.1), (rear, rear + 0.1), (1.1, 1.22), 0.015)
    return [
        painted(box((-1.2, 1.2), _BED_Y, (1.27, 1.92)), _painted_boards, detail=0.9),
        painted(joined([*stakes, sill, hinge]), _BODY, detail=0.8).repeated(MIRROR_X),
        painted(tail_lamp, lambda _: Coat((132, 26, 20), 0.25)).repeated(MIRROR_X),
        painted(_tilt(), _tarpaulin, 55, detail=0.7),
    ]


def _painted_boards(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    wood = boarded(texels, (150, 132, 104), x + y, z - 1.35, 0.16)
    green = np.outer(wood.brightness / 160 + 0.25, OLIVE)
    peeled = ramp(noise(texels.position, (0.25, 0.25, 0.04), 4), 0.7, 1.0)
    return weathered(wood.tinted(green, 1 - peeled), texels, 1.7)


def _tilt() -> Manifold:
    """Canvas that sags between its hoops."""
    rings = []
    for y in np.linspace(_BED_Y[0] - 0.02, _BED_Y[1] + 0.02, 13):
        sag = 0.045 * abs(np.sin(np.pi * (y - _BED_Y[0] - 0.02) / _HOOP_SPACING))
        half = [
            (1.25, 1.82 + 0.5 * sag),
            (1.23 - sag, 2.3),
            (1.21 - 0.5 * sag, 2.9 - sag, 0.22),
            (0.5, 2.98 - sag),
            (0, 3 - sag),
        ]
        rings.append(ring(symmetric(filleted(half, steps=2)), "y", y))
    return loft(rings)


def _tarpaulin(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    along_bed = distance_to_repeat(y - _BED_Y[0] - 0.02, _HOOP_SPACING)
    to_hoop = np.where(texels.facing("y") > 0.5, np.abs(np.abs(x) - 0.8), along_bed)
    folds = noise(texels.position, (0.2, 0.16, 0.9), 2) * ramp(to_hoop, -0.05, 0.35)
    hem = ramp(np.abs(z - 1.94), 0.016, 0.006) + ramp(to_hoop, 0.02, 0.008)
    lacing = ramp(np.abs(z - 1.85 - 0.6 * distance_to_repeat(x + y, 0.47)), 0.016, 0.008)
    coat = cloth(texels, (104, 102, 74)).raised(0.022 * folds + 0.004 * hem + 0.006 * lacing)
    coat = coat.shaded(1 + 0.12 * ramp(to_hoop, 0.14, 0) + 0.05 * folds - 0.2 * hem)
    return weathered(coat.tinted((156, 142, 110), lacing), texels)

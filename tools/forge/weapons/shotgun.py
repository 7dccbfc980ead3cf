"""A 12-gauge pump gun in walnut. The bore is at z = 0, and the receiver's rear at y = 0."""

import numpy as np

from forge.modelling.outlines import spline, symmetric
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import both_sides, box, lathe, loft, ring, rod
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import open_notch, pin, placed, screw, shotgun_shell, trigger_blade, wire_loop
from forge.weapons.forms import bar, in_a_row, knurled, lengthwise, slab, sleeve, strap
from forge.weapons.paints import (
    anodised,
    black_polymer,
    blued_steel,
    brass,
    bright_steel,
    nitrided,
    rubber,
    sight_black,
    walnut,
)
from forge.weapons.touches import RED, chequered, dabbed, embossed, finished, grooved, moulded, panel, zone

_NOTCH, _BEAD = (0.0, 236.0, 38.0), (0.0, 668.0, 38.0)
_MUZZLE_Y = 690.0
_TUBE_Z = -27.0


def shotgun() -> Weapon:
    parts = (_receiver, _shell_carrier, _barrel, _sights, _stock)
    return Weapon(
        body=[part for build in parts for part in build()],
        mechanisms={
            "magazine": loose((0, 150, _TUBE_Z), placed(shotgun_shell(), (0, 150, _TUBE_Z))),
            "bolt": _pump(),
            "trigger": trigger_blade(30, -60),
            "selector": _safety(),
        },
        markers={
            "sight_front": _BEAD,
            "sight_rear": _NOTCH,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (16, 150, -2),
            "grip_left": (0, 352, -28),
            "grip_right": (0, -44, -56),
            "butt": (0, -324, -88),
        },
    )


def _receiver() -> list[Part]:
    crown = np.array([(0, 0), (4, -0.3), (8, -1.4), (11.6, -3.8), (14.4, -7.6), (16, -13)])
    hump = [*spline([(0, -2.5), (20, 7), (44, 13.4), (76, 16)], 6), (212, 16)]
    sections = [(y, symmetric([*(crown + np.array([0, top])), (16, -41), (14, -43)])) for y, top in hump]
    shell = loft([ring(section, "y", y) for y, section in sections])
    shell -= box((8, 30), (112, 186), (-13, 8), 5, 2) + box((-11.5, 11.5), (100, 196), (-50, -36))
    steel = finished(
        blued_steel,
        grooved(zone(x=(-5, 5), y=(50, 208), z=(10, 20)), "x", 1.7, 0.2),
        moulded("POLICE MAGNUM", "-x", (0, 178, -30), 5.6, relief=-0.1),
        moulded("12 GA.  2¾ IN.", "-x", (0, 178, -20), 5, relief=-0.1),
    )
    plate = slab([(2, -42), (98, -42), (90, -48, 3), (4, -50)], 22, 1.5)
    guard = strap([(6, -46), (8, -78, 16), (62, -78, 18), (68, -46)], 11, 3)
    release = box((-13, -10), (66, 78), (-56, -42), 1)
    return [
        painted(shell + pin(16.4, (22, -32), 2.6), steel, 40, detail=1.35),
        painted(plate + guard + release, anodised, detail=0.8),
        painted(box((-10, 10), (102, 194), (-39, -35), 1), bright_steel, detail=0.6),
    ]


def _shell_carrier() -> list[Part]:
    """Four spare shells on the left wall, heads up."""
    first_y, spacing, x = 54, 24, -30
    holder = box((-20, -15.5), (36, 144), (-38, 2), 1.5) + box((-40, -18), (40, 140), (-32, -8), 3, 2)
    holder -= in_a_row(
        rod("z", (-40, 0), 10, (x, first_y), 14) + box((-45, -30), (first_y - 6.5, first_y + 6.5), (-40, 0)),
        4,
        (0, spacing, 0),
    )
    others = [move((0, spacing * index, -1.5 * (index % 2))) for index in range(1, 4)]
    shells = [part.repeated(*others) for part in placed(shotgun_shell(), (x, first_y, 9), (-90, 0, 0))]
    return [painted(holder, black_polymer, detail=1.1), *shells]


def _barrel() -> list[Part]:
    barrel = lathe(
        [(211, 13.5), (270, 13), (330, 11.5), (_MUZZLE_Y, 10.8), (_MUZZLE_Y, 9.3), (640, 9.3)], "y", 18
    )
    tube = lathe([(211, 12), (640, 12), (641, 13), (650, 13), (653, 10)], "y", 14, (0, _TUBE_Z))
    band = box((-6, 6), (474, 492), (-20, -6)) + rod("y", (474, 492), 14.4, (0, _TUBE_Z), 14, 1)
    nut = knurled("y", (494, 518), 15, (0, _TUBE_Z), 12)
    clamp = bar([(0, 13.5), (13.5, 13.5, 9), (14.5, -42, 10), (0, -42)], (606, 622), 1) + screw(
        -14, (614, -14), 3.4
    )
    swivel = wire_loop(14, 30, 1.7).rotate((0, 90, 0)).translate((0, 614, -48))
    return [
        painted(barrel + tube + band + nut + clamp, blued_steel, detail=0.7),
        painted(swivel, blued_steel, 65, detail=0.6),
    ]


def _sights() -> list[Part]:
    (_, rear, z), front = _NOTCH, _BEAD[1]
    ramp = slab([(rear - 12, 10), (rear - 8, 18), (rear + 26, 20), (rear + 52, 10)], 12, 1)
    ramp += slab([(front - 40, 9), (front - 4, 19), (front + 14, 19), (front + 16, 9)], 8, 0.8)
    leaf = open_notch((rear, rear + 3), z, 5, 14, 17)
    bead = rod("y", (front, front + 8), 2, (0, z - 2), sides=12) + box(
        (-1, 1), (front + 1, front + 9), (18, z - 2)
    )
    return [
        painted(ramp, blued_steel),
        painted(leaf, sight_black),
        painted(bead, finished(brass, dabbed(zone(y=(0, front + 0.6)), (240, 226, 190)))),
    ]


def _stock() -> list[Part]:
    # y, top, bottom, width, squareness
    wrist = [
        (0, -2.5, -45, 31.5, 3.6),
        (-20, -10, -51, 31, 3),
        (-36, -18, -64, 31.5, 2.6),
        (-50, -25, -84, 32, 2.6),
    ]
    grip = [
        (-60, -30, -106, 32.5, 2.8),
        (-66, -33, -121, 33, 3),
        (-84, -37, -121, 33, 3),
        (-100, -33, -117, 34, 3),
    ]
    comb = [
        (-108, -27, -111, 35, 2.8),
        (-116, -23, -99, 36, 2.6),
        (-128, -21, -99, 37, 2.6),
        (-160, -21, -108, 39, 2.6),
    ]
    wood = lengthwise([*wrist, *grip, *comb, (-230, -25, -130, 42, 2.7), (-302, -30, -152, 42, 2.8)], 24)
    pad = [(-302, -29.5, -152.5, 43, 2.8), (-320, -30, -156, 43, 2.8), (-325, -35, -151, 35, 2.8)]
    chequering = chequered(
        panel([(-16, -26, 4), (-24, -46, 4), (-66, -104, 6), (-92, -96, 6), (-60, -44, 8)])
    )
    spacer = dabbed(zone(y=(-305, -302)), (190, 184, 168))
    return [
        painted(wood, finished(walnut, chequering), 60, detail=0.8),
        painted(lengthwise(pad), finished(rubber, spacer, embossed(zone(y=(-314, -310)), -1)), detail=0.45),
    ]


def _pump() -> Mechanism:
    ribs = [
        (y + along, radius)
        for y in range(312, 432, 11)
        for along, radius in ((0, 23), (6.5, 23), (8.7, 20.6))
    ]
    wood = lathe([(290, 17), (294, 21.5), *ribs, (440, 23), (458, 21), (462, 16)], "y", 16, (0, _TUBE_Z - 1))
    wood = wood.trim_by_plane((0, 0, -1), 9)
    bars = both_sides(box((12, 14), (200, 296), (-22, -15), 0.5)) + sleeve(
        (284, 466), 12, 14, (0, _TUBE_Z), 12
    )
    bolt = rod("y", (110, 188), 12, (0, -2), 14)
    return loose(
        (0, 352, -28),
        [
            painted(wood, walnut, 35),
            painted(bars, blued_steel, detail=0.5),
            painted(bolt, bright_steel, detail=0.7),
        ],
    )


def _safety() -> Mechanism:
    button = painted(pin(14, (10, -47), 3.6), finished(nitrided, dabbed(zone(x=(-13, -11.5)), RED)))
    return Mechanism((-14, 10, -47), [button])

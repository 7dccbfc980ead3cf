"""A bolt-action rifle in a thumbhole stock. The bore is at z = 0, and the action's rear at y = 0."""

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, Part, painted
from forge.modelling.shapes import box, joined, lathe, rod, tube
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import accessory_rail, cartridge, placed, screw, trigger_blade, wire_loop
from forge.weapons.forms import (
    bar,
    in_a_row,
    lengthwise,
    plate,
    round_the_bore,
    slab,
    strap,
    upright,
)
from forge.weapons.optics import LENS_RADIUS, TELESCOPE_LENGTH, telescope
from forge.weapons.paints import black_polymer, brass, bright_steel, nitrided, phosphated, polymer, rubber
from forge.weapons.touches import (
    RED,
    dabbed,
    either,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    panel,
    spot,
    stippled,
    stroke,
    zone,
)

_OCULAR = (0.0, -72.0, 60.0)
_RAIL_Z = 25.0
_MUZZLE_Y = 860.0
_GREEN = polymer((72, 78, 56), roughness=0.6)


def sniper() -> Weapon:
    _, lens_y, lens_z = _OCULAR
    scope = placed(telescope(foot=_RAIL_Z - lens_z), _OCULAR)
    return Weapon(
        body=[*_action(), *_barrel(), *_stock(), *_butt(), *scope],
        mechanisms={
            "magazine": _magazine(),
            "bolt": _bolt(),
            "trigger": trigger_blade(26, -70),
            "selector": _safety(),
        },
        markers={
            "sight_front": (0, lens_y + TELESCOPE_LENGTH, lens_z),
            "sight_rear": _OCULAR,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (16, 115, 6),
            "grip_left": (0, 270, -32),
            "grip_right": (0, -34, -92),
            "butt": (0, -322, -62),
        },
        lens_radius=LENS_RADIUS,
    )


def _action() -> list[Part]:
    block = bar([(0, 17), (10, 17), (17, 8), (17, -18), (0, -18)], (0, 205), 1.2)
    block -= (
        box((3, 30), (72, 158), (-2, 13), 3) + rod("y", (-5, 160), 10.2) + box((5, 30), (-5, 22), (-12, 20))
    )
    steel = finished(
        phosphated,
        label("L96   7.62 × 51", "-x", (0, 132, 0), 7),
        moulded("No 1138", "-x", (0, 70, 0), 6, relief=-0.12),
    )
    bolt_stop = box((-20, -16), (14, 40), (-3, 5), 1.2)
    guard = strap([(-6, -52), (-2, -90, 12), (56, -90, 12), (64, -52)], 14, 3)
    catch = box((-7, 7), (64, 72), (-76, -52), 1.5)
    return [
        painted(block + bolt_stop, steel, 30, detail=1.2),
        painted(accessory_rail((24, 200), _RAIL_Z), nitrided, 30),
        painted(guard + catch, nitrided, detail=0.7),
    ]


def _barrel() -> list[Part]:
    barrel = lathe([(204, 15), (250, 15), (290, 13), (792, 11)], "y", 16)
    barrel -= round_the_bore(
        tube([(0, 490, 17), (0, 505, 13.6), (0, 745, 12.7), (0, 760, 16)], 3.2, 6), range(0, 360, 60)
    )
    brake = lathe([(786, 11), (790, 15), (_MUZZLE_Y - 3, 15), (_MUZZLE_Y, 12)], "y", 12) - rod(
        "y", (800, 870), 5, sides=8
    )
    brake -= in_a_row(box((-20, 20), (808, 819), (-7, 7)), 3, (0, 16, 0))
    return [painted(barrel + brake, phosphated, 40, detail=0.5)]


def _stock() -> list[Part]:
    """Two moulded sides, screwed together over a metal spine."""
    fore = [
        (-20, -10),
        (440, -10, 4),
        (456, -22, 6),
        (450, -46, 8),
        (190, -54, 20),
        (170, -62, 6),
        (66, -62),
        (60, -53),
        (-20, -53),
    ]
    forend = (
        slab(fore, 50, 6, 3) - rod("y", (200, 470), 16.5, sides=12) - box((-14, 14), (73, 159), (-80, -20))
    )
    forend -= box((12, 30), (2, 24), (-30, 0), 3)
    rear = [
        (-8, -13),
        (-8, -56),
        (-42, -60),
        (-62, -132),
        (-36, -140),
        (-40, -152, 5),
        (-120, -146, 20),
        (-190, -104, 30),
    ]
    rear += [(-250, -128, 14), (-296, -130), (-296, -6), (-140, -6, 10), (-110, -16, 10)]
    thumbhole = slab(
        [(-52, -42, 16), (-132, -44, 22), (-140, -92, 22), (-104, -126, 14), (-76, -122, 12)], 60
    )
    # z, rear, front, width
    grip = [
        (-48, -52, 2, 32),
        (-62, -46, -2, 31),
        (-80, -52, -8, 32),
        (-105, -62, -15, 34),
        (-135, -72, -25, 34),
        (-148, -72, -24, 33),
    ]
    butt = (
        slab(rear, 36, 7, 3)
        ^ slab(
            [(0, 0), (0, -50), (-40, -50), (-66, -136), (-30, -136), (-30, -160), (-300, -160), (-300, 0)], 60
        )
    ) - thumbhole
    fixings = [(420, -30), (200, -34), (40, -34), (-88, -28)]
    screws = joined(screw(-24.6 if y > 0 else -17.6, (y, z), 4.2) for y, z in fixings)
    plastic = finished(
        _GREEN,
        _sprayed,
        stippled(
            either(
                panel([(222, -22, 6), (400, -22, 6), (400, -42, 6), (222, -46, 6)]),
                stroke([(-30, -80), (-46, -128)], 15),
            )
        ),
        embossed(stroke([(66, -32), (172, -32)], 6), -1.6, 2.5),
        embossed(zone(x=(-0.4, 0.4)), -0.8, 0.6),
    )
    return [
        painted(forend, plastic, detail=0.9),
        painted(butt + upright(grip), plastic, detail=0.65),
        painted(screws, nitrided, detail=0.8).repeated(MIRROR_X),
        painted(wire_loop(14, 30, 1.8).rotate((90, 70, 0)).translate((-28, 380, -24)), phosphated, 65),
    ]


def _sprayed(coat: Coat, texels: Texels) -> Coat:
    """Stripes of sand and brown from a can, which have worn off the edges."""
    _, y, z = texels.position.T
    stripes = np.sin((y + 0.8 * z) / 19 + 1.6 * noise(texels.position, 55, 2, seed=22))
    mist = stripes + 0.16 * noise(texels.position, 2.5, 2, seed=23)
    left = ramp(texels.convexity + 0.3 * noise(texels.position, 6, 4, seed=24), 0.6, 0.3)
    coat = coat.tinted((122, 108, 80), 0.7 * ramp(mist, 0.35, 0.95) * left)
    return coat.tinted((52, 44, 34), 0.6 * ramp(mist, -0.6, -1.05) * left)


def _butt() -> list[Part]:
    # y, top, bottom, width, squareness
    comb = [
        (-146, 2, -18, 30, 2.6),
        (-156, 14, -22, 42, 2.6),
        (-262, 14, -22, 42, 2.6),
        (-270, 6, -18, 32, 2.6),
    ]
    pad = [(-294, -3, -133, 40, 4), (-318, -3, -133, 42, 4), (-323, -8, -128, 34, 4)]
    return [
        painted(lengthwise(comb, 16), black_polymer, detail=0.7),
        painted(lengthwise(pad, 16), finished(rubber, grooved(zone(y=(-310, -296)), "y", 6, 1)), detail=0.4),
    ]


def _bolt() -> Mechanism:
    """It turns about the bore."""
    body = rod("y", (-2, 160), 10, sides=14)
    shroud = bar([(0, 14), (8, 14), (14, 6), (14, -8), (9, -12.5), (0, -12.5)], (-34, -1), 2.5)
    indicator = rod("y", (-40, -30), 3, sides=10, bevel=0.6)
    handle = tube([(6, 13, 0), (24, 12, -4), (38, 6, -16), (46, 2, -26)], [6, 4.6, 4.2, 4.2], 8)
    knob = lathe([(-11.5, 2), (-9.5, 6.6), (-5, 10.4), (0, 11.5), (5, 10.4), (9.5, 6.6), (11.5, 2)], "z", 14)
    return loose(
        (0, 12, 0),
        [
            painted(body + handle, bright_steel, detail=0.7),
            painted(
                shroud + indicator, finished(nitrided, dabbed(spot((0, -40, 0), 2.2), RED)), 30, detail=1.4
            ),
            painted(knob.translate((50, 0, -32)), black_polymer),
        ],
    )


def _safety() -> Mechanism:
    lever = plate([(-16, -12), (-6, -12), (-14, 4, 2), (-22, 2, 2)], (15, 19), 0.8)
    return Mechanism((17, -11, -10), [painted(lever, nitrided)])


def _magazine() -> Mechanism:
    shell = slab([(75, -14), (157, -14), (157, -84), (75, -94)], 26, 2.5) + slab(
        [(73, -91), (159, -81), (159, -86), (73, -96)], 29, 1
    )
    ribs = either(*(stroke([(y, -24), (y, -78)], 2.5) for y in (96, 134)))
    top_round = placed(cartridge(51, 6, 7.8, 71, brass), (2, 80, -13))
    return loose(
        (0, 116, -62), [painted(shell, finished(nitrided, embossed(ribs, -1)), detail=0.7), *top_round]
    )

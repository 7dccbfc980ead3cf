"""The Uzi, with its steel stock unfolded. The bore is at z = 0, and the receiver's rear at y = 0."""

from manifold3d import Manifold

from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, joined, lathe, rod
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import (
    front_sight_post,
    ghost_ring,
    pin,
    pistol_round,
    placed,
    rivet,
    screw,
    trigger_blade,
    wire_loop,
)
from forge.weapons.forms import bar, knurled, lengthwise, plate, slab, strap, upright
from forge.weapons.paints import black_polymer, blued_steel, bright_steel, nitrided, phosphated, sight_black
from forge.weapons.touches import either, embossed, finished, grooved, label, moulded, panel, stroke, zone

_WALL_X = 19.0
_TOP_Z = 24.0
_APERTURE, _POST = (0.0, 24.0, 53.0), (0.0, 332.0, 53.0)
_MUZZLE_Y = 440.0


def uzi() -> Weapon:
    return Weapon(
        body=[*_receiver(), *_sights(), *_barrel(), *_grip(), *_handguard(), *_stock()],
        mechanisms={
            "magazine": _magazine(),
            "bolt": _bolt(),
            "trigger": trigger_blade(216, -62),
            "selector": _selector(),
        },
        markers={
            "sight_front": _POST,
            "sight_rear": _APERTURE,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (_WALL_X, 175, 6),
            "grip_left": (0, 302, -16),
            "grip_right": (0, 158, -86),
            "butt": (0, -190, -36),
        },
    )


def _receiver() -> list[Part]:
    shell = bar([(0, 20), (_WALL_X, 20), (_WALL_X, -24, 6), (0, -24)], (0, 348), 1.6)
    shell -= box((8, 30), (152, 200), (-4, 15), 3)
    ribs = [((16, z), (122, z)) for z in (9, -9)] + [((212, 11), (316, 11))]
    stampings = joined(
        slab([(rear, z - 4.5, 4), (front, z - 4.5, 4), (front, z + 4.5, 4), (rear, z + 4.5, 4)], 42.4, 1.7)
        for (rear, z), (front, _) in ribs
    )
    steel = finished(
        phosphated,
        label("UZI  9 mm", "-x", (0, 166, 8), 8),
        moulded("No 083 514", "-x", (0, 166, -3), 6, relief=-0.12),
        embossed(either(*(stroke([(y, z), (y, z)], 2.4) for y in (8, 326, 340) for z in (-12, 0, 12))), -0.2),
    )
    cover = bar(
        [(0, _TOP_Z + 2), (9, _TOP_Z + 2), (11, _TOP_Z), (20, _TOP_Z, 3), (20, 17), (0, 17)], (48, 316), 0.7
    )
    cover -= box((-3, 3), (150, 274), (_TOP_Z - 3, 40), 2)
    flutes = either(
        zone(x=(-15.5, -13), y=(60, 304)), zone(x=(13, 15.5), y=(60, 304)), zone((-3, 3), (62, 138))
    )
    catch = box((-9, 9), (38, 52), (19, 30), 1.5)
    swivel = wire_loop(13, 26, 1.7).rotate((90, 60, 0)).translate((-25, 292, 4)) + rivet(-21, (292, 10), 5)
    return [
        painted(shell + stampings, steel, 40, detail=1.35),
        painted(cover, finished(phosphated, embossed(flutes, -0.7)), 40, detail=1.35),
        painted(catch, finished(nitrided, grooved(zone(z=(28, 40)), "y", 2)), detail=1.5),
        painted(swivel, blued_steel, 65),
    ]


def _ears(y: float, top: float) -> Manifold:
    side = [(y - 20, 18), (y + 17, 18), (y + 11, top, 9), (y - 11, top, 9)]
    return both_sides(plate(side, (12.5, 15.5), 0.8)) + box((-15, 15), (y - 18, y + 14), (18, 27), 1)


def _sights() -> list[Part]:
    (_, rear, z), front = _APERTURE, _POST[1]
    axle = rod("x", (-13, 13), 3.4, (rear + 1, 32)) + both_sides(screw(15.5, (rear + 1, 32), 4))
    spare_leaf = box((-6, 6), (rear, rear + 14), (31, 33), 0.4)
    nut = knurled("z", (27, 32), 7, (0, front), 8)
    return [
        painted(_ears(rear, 42) + axle, phosphated, detail=2.6),
        painted(_ears(front, 54) + nut, phosphated),
        painted(ghost_ring(rear, z, 7, 32) + spare_leaf, sight_black),
        front_sight_post(front, z, 30),
    ]


def _barrel() -> list[Part]:
    tube = lathe(
        [(345, 9), (384, 9), (386, 7.8), (_MUZZLE_Y - 1, 7.6), (_MUZZLE_Y, 6.6), (439, 4.6), (410, 4.5)], "y"
    )
    nut = knurled("y", (354, 372), 16, (0, 0), 16) + lathe([(347, 14), (376, 14), (381, 10.5)], "y")
    lug = box((-4, 4), (340, 378), (-25, -17), 1) + box((-4, 4), (346, 358), (15, 22), 1)
    return [painted(tube + nut + lug, nitrided, detail=0.8)]


def _grip() -> list[Part]:
    side = [(104, -22), (252, -22), (252, -40, 5), (240, -45), (128, -45), (120, -38, 4), (104, -36, 4)]
    housing = slab(side, 30, 1.5) + box((-13.5, 13.5), (138, 183), (-142, -40), 3, 2)
    housing -= box((-11.6, 11.6), (141.5, 179.5), (-150, -26))
    guard = strap([(182, -82), (244, -82, 14), (246, -42)], 13, 2.2)
    safety = slab([(140, -47), (124, -47, 3), (129, -60, 6), (131, -96, 4), (140, -98)], 15, 2.5, 2)
    catch = box((-17, -12), (152, 168), (-140, -124), 1.4)
    stations = [
        (-45, 130, 184, 30),
        (-50, 133, 185, 34),
        (-70, 135, 185, 35),
        (-108, 130, 185, 35),
        (-120, 128, 184, 33),
    ]
    panels = upright([*stations, (-123, 132, 182, 27)], 4.5) - box((-12, 12), (139, 181), (-130, -40))
    ribbed = grooved(panel([(143, -62, 3), (178, -62, 3), (178, -112, 3), (143, -112, 3)]), "z", 4, 0.6)
    pins = pin(15.8, (112, -30), 3.2) + pin(15.8, (243, -31), 3.2) + both_sides(screw(17, (160, -56), 3.4))
    return [
        painted(
            housing + guard + safety + catch + pins,
            finished(phosphated, label("A   R   S", "-x", (0, 176, -28.5), 6.5)),
        ),
        painted(panels, finished(black_polymer, ribbed), detail=0.85),
    ]


def _selector() -> Mechanism:
    slider = box((-16.5, -14), (168, 194), (-41, -34), 0.6) + box((-20, -15), (182, 191), (-42, -33), 1.3)
    return Mechanism(
        (-17, 186, -37), [painted(slider, finished(nitrided, grooved(zone(x=(-22, -19)), "y", 2)))]
    )


def _handguard() -> list[Part]:
    # y, top, bottom, width, squareness
    stations = [(254, 1, -32, 42, 5), (258, 3, -38, 49, 4), (338, 3, -38, 49, 4), (346, 1, -30, 42, 5)]
    plastic = finished(black_polymer, grooved(zone(y=(266, 332), z=(-50, -4)), "y", 6, 1.1))
    return [painted(lengthwise(stations), plastic), painted(both_sides(screw(23, (298, -2), 3)), nitrided)]


def _stock() -> list[Part]:
    hinge = slab([(-16, -8, 6), (2, 4), (2, -22), (26, -22), (22, -40, 6), (-14, -40, 8)], 32, 1.5)
    arms = both_sides(plate([(4, -21, 6), (4, -38, 6), (-104, -34, 6), (-104, -18, 6)], (16, 19), 0.9))
    strut = slab([(-88, -17, 4), (-88, -35, 4), (-184, -24), (-184, -4)], 31, 4, 2)
    butt = slab(
        [(-178, 6, 4), (-192, 8, 4), (-188, -36, 20), (-194, -84, 4), (-184, -84, 4), (-178, -30)], 38, 2.5, 2
    )
    pins = pin(21, (-4, -29), 5.5) + pin(20.5, (-96, -26), 4.5) + pin(20, (-183, -12), 3.5)
    pressed = embossed(
        either(stroke([(-20, -28.5), (-82, -26.5)], 2.6), stroke([(-112, -23), (-168, -16)], 3)), -1
    )
    return [painted(hinge + arms + strut + butt + pins, finished(phosphated, pressed), detail=0.7)]


def _bolt() -> Mechanism:
    """The knob is split, so that the sight line passes through it."""
    knob = lathe([(22, 4), (27, 4), (27.5, 11), (29, 12.5), (36, 12.5), (38, 10.5)], "z", 18, (0, 264))
    knob -= box((-4.5, 4.5), (240, 290), (32, 50), 2)
    face = box((7, 15), (150, 202), (-5, 16), 1)
    ridged = finished(nitrided, grooved(zone(z=(29, 36)), "y", 2.2))
    return loose((0, 264, 33), [painted(knob, ridged, detail=1.4), painted(face, bright_steel, detail=0.6)])


def _magazine() -> Mechanism:
    tube = upright([(-16, 143, 178, 14), (-28, 142, 179, 22.4), (-236, 142, 179, 22.4)], 8, 12)
    floor = box((-12.4, 12.4), (140.5, 181), (-239, -234), 1)
    ribs = either(*(stroke([(y, -40), (y, -226)], 2) for y in (151, 170)))
    holes = either(*(stroke([(160.5, z), (160.5, z)], 1.8) for z in (-160, -185, -210)))
    steel = finished(nitrided, embossed(ribs, -0.9), embossed(holes, -2, 0.5))
    return loose(
        (0, 160, -236), [painted(tube + floor, steel, detail=0.8), *placed(pistol_round(), (0, 146, -14))]
    )

"""Armoured 6 x 42 field glasses. They look along +Y, with the eyecups at y = 0 and the barrels at z = 0."""

from manifold3d import Manifold

from forge.modelling.outlines import arc
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, extrude, hoop, lathe, rod
from forge.weapons.assembly import Mechanism, Weapon
from forge.weapons.forms import in_a_row, knurled
from forge.weapons.paints import anodised, black_polymer, coated_glass, phosphated, polymer, rubber
from forge.weapons.touches import WHITE, dabbed, embossed, finished, grooved, label, stippled, zone

_EYE, _OBJECTIVE = (32.0, 0.0), (37.0, -2.0)  # the right side's axes, in x and z
_ARMOUR = polymer((66, 72, 52), roughness=0.7)


def binoculars() -> Weapon:
    wheel = knurled("y", (26, 46), 13, (0, 11), 18)
    return Weapon(
        body=[*_barrels(), *_eyepieces(), *_bridge()],
        mechanisms={"selector": Mechanism((0, 36, 11), [painted(wheel, black_polymer, 30)])},
        markers={
            "sight_front": (0, 150, 0),
            "sight_rear": (0, 0, 0),
            "muzzle": (0, 156, 0),
            "eject": (0, 156, 0),
            "grip_left": (-50, 76, 0),
            "grip_right": (50, 76, 0),
            "butt": (0, 0, 0),
        },
        far_side_detail=0.8,
    )


def _barrels() -> list[Part]:
    prisms = lathe([(33, 17), (36, 21), (46, 23)], "y", 24, _EYE)
    prisms = Manifold.batch_hull([prisms, lathe([(58, 26), (96, 26.5)], "y", 24, _OBJECTIVE)])
    tube = lathe([(94, 26.5), (112, 25), (138, 26), (140, 28), (154, 28), (156, 26.5)], "y", 24, _OBJECTIVE)
    shell = prisms + tube - lathe([(146, 21), (150, 23), (157, 24.5)], "y", 24, _OBJECTIVE)
    shell += in_a_row(box((54, 65.5), (62, 66), (-15, 11), 1.6), 6, (0, 8, 0))
    armour = finished(
        _ARMOUR,
        stippled(zone(y=(56, 110), z=(-30, 14))),
        embossed(zone(y=(118, 119.5)), -0.6, 0.6),
        dabbed(zone(y=(139.5, 160)), (36, 36, 36)),
    )
    lugs = hoop(arc((0, 5), 1.3, 0, 300, 5), "z", 12, (55, 42)) - rod("y", (30, 60), 19, _EYE)
    lens = lathe([(145, 21.5), (147.5, 21.5), (149.5, 12), (150, 0.5)], "y", 24, _OBJECTIVE)
    return [
        painted(both_sides(shell), armour, 40),
        painted(both_sides(lugs), phosphated, 75),
        painted(both_sides(lens), coated_glass, 30, detail=0.4),
    ]


def _eyepieces() -> list[Part]:
    cup = [(0, 17.5), (1.5, 19.5), (5, 19.5), (14, 17.5), (16, 17.5)]
    cups = lathe(cup, "y", 24, _EYE) - lathe([(-1, 16.5), (3, 14), (7, 11.5)], "y", 24, _EYE)
    rings = knurled("y", (17, 27), 18.5, _EYE, 20) + rod("y", (15, 35), 16, _EYE, 24)
    lens = lathe([(5.6, 0.5), (6, 7), (6.8, 11.8), (8, 11.8)], "y", 24, _EYE)
    scale = finished(
        anodised, *(label("+ · 0 · -", "+z", (side * _EYE[0], 30.5, 0), 4.6) for side in (-1, 1))
    )
    return [
        painted(both_sides(cups), rubber, 40),
        painted(both_sides(rings), scale, 30, detail=1.3),
        painted(both_sides(lens), coated_glass, 30, detail=0.4),
    ]


def _bridge() -> list[Part]:
    section = [(-24, -4), (-24, 14), (-8, 21), (8, 21), (24, 14), (24, -4), (0, 5)]
    wings = extrude(section, "y", (48, 80), 1.5) + extrude(section, "y", (104, 122), 1.5)
    hinge = rod("y", (21, 126), 7, (0, 11), 16, bevel=1)
    plate = finished(
        black_polymer,
        label("MOZU\n6×42", "+z", (0, 65, 0), 5.6, WHITE),
        grooved(zone(x=(-8, 8), y=(107, 119)), "y", 2.4, 0.3),
    )
    return [painted(wings, plate, 35, detail=1.4), painted(hinge, phosphated)]

"""Telescopic sights. Each is modelled about the y axis with its ocular's glass at y = 0."""

from manifold3d import Manifold

from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, hoop, joined, lathe, rod
from forge.weapons.fittings import screw
from forge.weapons.forms import knurled, slab, sleeve
from forge.weapons.paints import anodised, coated, coated_glass, nitrided, rubber, sight_black
from forge.weapons.touches import (
    RED,
    WHITE,
    dabbed,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    stroke,
    zone,
)

LENS_RADIUS = 18.0
PRISM_SIGHT_LENGTH = 132.0
TELESCOPE_LENGTH = 352.0

_ROUND = 32  # sides, for what is a hand's breadth from the eye


def _eyepiece() -> list[Part]:
    """A rubber rim that flares away from the glass, so that it hides none of it from a near eye."""
    glass = LENS_RADIUS - 0.15
    rim = [(2, glass), (-0.4, glass), (-3.2, 19.8), (-2.6, 21.3), (0, 21.8), (6.5, 21.6)]
    return [painted(hoop(rim, "y", 40), rubber, 70, detail=1.3)]


def _objective(y: float, radius: float) -> list[Part]:
    return [
        painted(
            lathe([(y - 4, radius), (y - 2, radius), (y - 0.6, radius / 2), (y, 0)], "y", 20),
            coated_glass,
            detail=0.2,
        )
    ]


def _turret(y: float, foot: float, radius: float, height: float) -> Manifold:
    """Standing on top."""
    top = foot + height
    stem = lathe(
        [
            (foot - 8, radius),
            (foot + 2, radius),
            (foot + 2.5, radius - 1.2),
            (top, radius - 1.2),
            (top + 0.8, radius - 3),
        ],
        "z",
        16,
        (0, y),
    )
    return stem + knurled("z", (top - 0.38 * height, top - 0.6), radius, (0, y), 12)


def prism_sight() -> list[Part]:
    """Four powers, in a forged housing with a light-gathering fibre on top. Its foot is at z = -34."""
    length = PRISM_SIGHT_LENGTH
    ocular = lathe([(1, 20.6), (20, 20.6), (22, 19), (27, 19), (28, 17), (36, 17)], "y", _ROUND)
    prisms = box((-19.5, 19.5), (32, 84), (-22, 19), 8, 3)
    bell = lathe([(76, 17), (96, 20.5), (length + 16, 21.5), (length + 16, 19.4), (length - 3, 19)], "y", 24)
    bell -= slab([(length + 1, -24), (length + 17, 22), (length + 30, 22), (length + 30, -24)], 50)
    spine = slab([(72, 14), (76, 25, 3), (124, 25.5, 3), (132, 18), (132, 14)], 9, 1.2) - rod(
        "y", (80, 122), 2.8, (0, 25)
    )
    foot = slab([(26, -34), (104, -34), (104, -26, 3), (92, -16), (36, -16), (26, -26, 3)], 20, 1.5)
    housing = finished(
        coated((88, 84, 72), 0.5, 0.45, wear=0.6),
        label("4 × 32", "-x", (0, 58, 3), 8),
        moulded("SER 20417", "-x", (0, 58, -7), 5),
        grooved(zone(y=(9, 19)), "y", 2.4),
    )
    turrets = _turret(54, 19, 10, 9) + rod("x", (12, 28), 10, (54, 0), bevel=1.2)
    screws = joined(screw(-10, (y, -28), 3) for y in (42, 88))
    return [
        painted(ocular + prisms + bell + spine + foot, housing, detail=1.5),
        painted(turrets + screws, anodised, detail=1.3),
        painted(
            rod("y", (79, 123), 1.7, (0, 24.6), sides=8), finished(sight_black, dabbed(zone(), (190, 70, 30)))
        ),
        *_eyepiece(),
        *_objective(length, 19.2),
    ]


def _mounting_ring(y: float, foot: float) -> Manifold:
    band = sleeve((y - 10, y + 10), 14, 19, sides=16, bevel=1) + box(
        (-24, 24), (y - 10, y + 10), (-4.5, 4.5), 1.2
    )
    pillar = box((-11, 11), (y - 10, y + 10), (foot, -14)) + box(
        (-15, 15), (y - 10, y + 10), (foot - 5, foot + 5), 2
    )
    bolts = both_sides(rod("z", (4, 6.6), 2.6, (21, y), 6))
    return band + pillar + bolts + rod("x", (-21, -14), 5.6, (y, foot), sides=6, bevel=0.7)


def telescope(foot: float) -> list[Part]:
    """Eight powers, with target turrets, on rings that reach down to the height `foot`."""
    length, turrets_y = TELESCOPE_LENGTH, 166.0
    ocular = [(1, 20.8), (14, 20.8), (15, 21.8), (58, 21.8), (68, 18.6), (92, 18), (96, 15)]
    bell = [
        (246, 15),
        (292, 27),
        (length + 6, 27),
        (length + 7, 28.2),
        (length + 16, 28.2),
        (length + 16, 25.6),
        (length - 3, 25),
    ]
    tube = lathe([*ocular, *bell], "y", 28) + box(
        (-18.5, 18.5), (turrets_y - 24, turrets_y + 24), (-18, 18.5), 9, 3
    )
    alloy = finished(
        anodised,
        label("8 × 50", "-x", (0, 38, 4), 8),
        grooved(zone(y=(7, 14)), "y", 2.2),
        dabbed(zone(y=(297, 299)), (176, 146, 84)),
        dabbed(zone(x=(-0.6, 0.6), y=(50, 66), z=(0, 30)), WHITE),
    )
    dial = finished(
        anodised,
        label("9  0  1", "-y", (0, 0, 29), 6),
        label("4  3  2", "-x", (0, turrets_y, 29), 6),
        dabbed(zone(x=(-0.6, 0.6), z=(18.5, 24.5)), RED),
        embossed(stroke([(turrets_y - 5, 0), (turrets_y + 5, 0)], 0.9), -0.6, 0.4),
    )
    sides = _turret(turrets_y, 18, 15, 11).rotate((0, -90, 0))
    sides += rod("x", (12, 33), 13.5, (turrets_y, 0), sides=14, bevel=1.5)
    return [
        painted(tube, alloy, 35, detail=1.2),
        painted(_turret(turrets_y, 19, 15, 22) + sides, dial, detail=1.5),
        painted(knurled("y", (68, 88), 21.5, (0, 0), 18), rubber, detail=1.1),
        painted(_mounting_ring(116, foot) + _mounting_ring(220, foot), nitrided, detail=1.1),
        *_eyepiece(),
        *_objective(length, 25.2),
    ]

"""The tangent rear sight and the hooded post. Nothing between them rises to the line that joins them."""

from forge.modelling.marks import distance_to_repeat, lettering
from forge.modelling.outlines import arc, filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, extrude, rod
from forge.weapons.fittings import front_sight_post, open_notch, pin
from forge.weapons.paints import blued_steel, sight_black, stamped

_LINE_Z = 60.0  # higher than the real one, or the dust cover would fill the view
NOTCH = (0.0, 218.0, _LINE_Z)
POST = (0.0, 596.0, _LINE_Z)

_LEAF_TOP_Z = 42.5


def rear_sight() -> list[Part]:
    side = [
        (224, 3),
        (262, 3),
        (266, 10, 3),
        (292, 10),
        (292, 39, 2),
        (287, 45.5, 4),
        (276, 45.5, 5),
        (258, 38.5, 12),
        (224, 36.5),
    ]
    block = extrude(filleted(side), "x", (-12.5, 12.5), bevel=1.3) - box((-7.4, 7.4), (230, 288), (37, 50))
    block -= both_sides(box((11, 16), (233, 262), (12, 29), bevel=1.4))
    trunnion = extrude(symmetric([(15.6, 3), (15.6, 8), (12, 11.5)]), "y", (219, 259), bevel=0.8)
    latch = filleted([(285, 33, 4), (262, 20, 2), (264, 14, 2), (289, 24, 4)])
    fittings = pin(13.2, (282, 40.5), 2) + pin(13.4, (283, 28), 3.6)
    fittings += extrude(latch, "x", (12.5, 14.5), bevel=0.5)

    leaf = box((-7, 7), (219.5, 286), (39, _LEAF_TOP_Z), 0.5)
    slider = box((-11, 11), (227, 237), (37.5, 44.6), 0.9)
    buttons = both_sides(rod("x", (10, 15.5), 3.9, (232, 41), bevel=0.7))
    return [
        painted(block + trunnion + fittings, blued_steel, detail=1.3),
        painted(leaf, _graduated_steel, detail=2.2),
        painted(open_notch((NOTCH[1], 221), _LINE_Z, 4.6, 13, 39), sight_black),
        painted(slider + buttons, _knurled_steel, detail=1.7),
    ]


def _graduated_steel(texels: Texels) -> Coat:
    """Ranges in hundreds of metres, odd on the right. The face that is aimed through is kept dull."""
    ranges = sum(
        lettering(texels, str(n), "+z", (3.2 if n % 2 else -3.2, 237 + 4.2 * n, 0), 5.2, bold=2)
        for n in range(1, 11)
    )
    facing_eye = texels.facing("-y")
    return stamped(blued_steel(texels), ranges).under(Coat((36, 36, 38), 0.7, 0.5), 0.75 * facing_eye)


def _knurled_steel(texels: Texels) -> Coat:
    across = abs(texels.position[:, 0])
    rings = ramp(distance_to_repeat(across, 1.1), 0.45, 0.1) * ramp(across, 11.4, 11.8)
    return blued_steel(texels).raised(0.15 * rings)


def front_sight() -> list[Part]:
    y = POST[1]
    side = filleted([(y - 19, 6), (y + 13, 6), (y + 8, 18, 6), (y + 7, 40), (y - 7, 40), (y - 9, 26, 8)])
    window = filleted([(y - 10, 13, 2), (y + 4, 13, 2), (y + 3, 24, 2), (y - 4, 24, 2)], steps=2)
    tower = extrude(side, "x", (-5.5, 5.5), bevel=1.2) - extrude(window, "x", (-9, 9))
    collar = rod("y", (y - 21, y + 19), 10.2, sides=16, bevel=1)
    collar += box((-5, 5), (y - 6, y + 12), (-20.5, -7), bevel=1.2)
    ear = [(0, 37), *arc((0, 53), 14.6, -70, 48, 8), *arc((0, 53), 13.2, 47, -68, 8), (0, 40.4)]
    hood = extrude(symmetric(ear), "y", (y - 6.5, y + 6.5), bevel=0.4)
    fittings = pin(7, (y, 31), 4) + pin(9, (y - 13, 6.5), 1.7) + pin(9, (y + 10, 6.5), 1.7)
    return [
        painted(tower + collar + hood + fittings, blued_steel, detail=0.9),
        front_sight_post(y, _LINE_Z, 39),
    ]

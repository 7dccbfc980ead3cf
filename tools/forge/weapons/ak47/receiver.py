"""The receiver, and what is fixed to it."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import distance_to_line, distance_to_repeat, lettering
from forge.modelling.outlines import arc, filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import box, extrude, joined, loft, ring
from forge.weapons.fittings import pin, rivet
from forge.weapons.paints import blued_steel, stamped
from mozu.core.arrays import F64

WALL_X = 17.0
SELECTOR_AXIS = (34.0, -16.0)  # y, z

_RIVETS = [(9, -9), (17, -31), (147, -27), (216, -22), (229, -9), (249, -9)]
_COVER_RIBS_Y = (58, 96, 134)


def receiver() -> list[Part]:
    side = filleted([(-1, -40, 2), (128, -40), (206, -34), (260, -31, 2), (260, 4), (1, 4)], steps=2)
    well = box((-13.6, 13.6), (134, 204), (-50, 10))
    shell = extrude(side, "x", (-WALL_X, WALL_X), bevel=1.8, steps=2) - well
    fasteners = [rivet(x, at) for at in _RIVETS for x in (-WALL_X, WALL_X)]
    fasteners += [pin(WALL_X + 0.7, at, 2.7) for at in ((86, -31), (121, -27))]
    return [
        painted(shell, _receiver_steel, detail=1.3),
        painted(joined(fasteners), lambda texels: blued_steel(texels, rubbed=0.22), detail=1.3),
    ]


def _receiver_steel(texels: Texels) -> Coat:
    flat = texels.position[:, 1:]
    from_axis = flat - np.array(SELECTOR_AXIS)
    swept = ramp(np.abs(np.linalg.norm(from_axis, axis=1) - 103), 2.2, 0.4) * ramp(flat[:, 1], -28, -24)
    to_dimple = distance_to_line(flat, (165, -17), (191, -17))  # it steadies the magazine
    rim, hollow = ramp(np.abs(to_dimple - 6.4), 1.3, 0), ramp(to_dimple, 7, 2)
    coat = blued_steel(texels, rubbed=0.12 + 0.4 * rim + 1.2 * swept * (texels.position[:, 0] > 0))
    coat = coat.raised(-2.2 * hollow).shaded(1 - 0.3 * hollow)
    weld_places = [(y, -3) for y in (140, 158, 176, 194)]
    welds = sum(ramp(distance_to_line(flat, at, at), 2.6, 1.2) for at in weld_places)
    marks = lettering(texels, "△ 1971  MK 4062", "-x", (0, 235, -0.6), 4.6)
    marks += lettering(texels, "AB", "+x", (0, 148, -11), 5) + lettering(texels, "OД", "+x", (0, 147, -20), 5)
    return stamped(coat.raised(-0.09 * welds).shaded(1 - 0.1 * welds), marks)


def arch(half_width: float, top: float, steps: int = 7) -> F64:
    """The section of the dust cover, and of the bolt carrier inside it."""
    shoulder = min(half_width, (top - 4) * 0.55)
    crown = arc((0, 0), 1, 0, 90, steps).round(9) * (half_width, shoulder) + (0, top - shoulder)
    return symmetric([(half_width, 3.5), *crown])


def dust_cover() -> list[Part]:
    tail = [(2.5, 13.2, 19), (3.4, 14.8, 21.5), (7, 15.6, 25), (19, 16, 32.6), (25, 16, 35), (33, 16, 36)]
    ribs = [
        (y + along, 16 + rise, 36 + rise)
        for y in _COVER_RIBS_Y
        for along, rise in ((-4.2, 0), (-1.6, 1.1), (1.6, 1.1), (4.2, 0))
    ]
    nose = [(219, 16, 36), (220.5, 15.2, 35.2), (228, 15.2, 35.2)]
    cover = loft([ring(arch(half_width, top), "y", y) for y, half_width, top in tail + ribs + nose])
    hem = extrude(symmetric([(17.5, 4.3), (17.5, 9.5), (15.5, 11.5)]), "y", (2, 219), bevel=0.6)
    opening = filleted([(66, 0), (216, 0), (216, 33, 4), (150, 33, 4), (146, 16, 3), (66, 16, 3)], steps=2)
    port = extrude(opening, "x", (4, 20))
    hollow = extrude(arch(15, 35, steps=3) - (0, 1), "y", (64, 217))
    return [
        painted(cover + hem - port - hollow, _cover_steel, detail=2.2),
        painted(_spring_guide(), _serrated_steel, detail=1.6),
    ]


def _cover_steel(texels: Texels) -> Coat:
    crown = ramp(texels.normal[:, 2], 0.2, 1.0)
    on_ribs = sum(ramp(np.abs(texels.position[:, 1] - y), 2.6, 0.8) for y in _COVER_RIBS_Y)
    coat = blued_steel(texels, rubbed=0.16 + 0.2 * crown + 0.3 * on_ribs)
    return stamped(coat, 0.6 * lettering(texels, "4062", "-x", (0, 38, 17), 5))


def _spring_guide() -> Manifold:
    """The button that locks the cover."""
    side = filleted([(-4, 11, 1), (12, 11), (12, 24.5), (0, 24.5, 1.5), (-4, 19, 1)], steps=1)
    return extrude(side, "x", (-5.5, 5.5), bevel=0.7)


def _serrated_steel(texels: Texels) -> Coat:
    teeth = ramp(distance_to_repeat(texels.position[:, 2], 1.7), 0.7, 0.1) * texels.facing("-y", 0.55)
    return blued_steel(texels, rubbed=0.5 * teeth).raised(0.25 * teeth)


def optics_rail() -> list[Part]:
    """The dovetail on the left wall."""
    plate = filleted([(24, -25, 5), (132, -22, 6), (132, -4, 6), (24, -4, 5)])
    dovetail = [(-18, -19), (-24, -21.5), (-25, -20.5), (-25, -7), (-24, -6), (-18, -8.5)]
    groove = filleted([(50, -17, 3), (108, -17, 3), (108, -10.5, 3), (50, -10.5, 3)])
    rail = extrude(plate, "x", (-19.6, -16), bevel=0.7) + extrude(dovetail, "y", (42, 116), bevel=0.6)
    rail -= extrude(groove, "x", (-26, -23)) + box((-26, -21), (74, 84), (-25, 0))
    rivets = joined(rivet(-19.6, at, 3) for at in ((33, -14), (124, -13)))
    return [painted(rail + rivets, blued_steel, detail=1.3)]

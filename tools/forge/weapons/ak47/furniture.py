"""The stock, the grip and the handguards, with their steel fittings."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import distance_to_line, distance_to_repeat
from forge.modelling.outlines import filleted, oval, spline, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import both_sides, box, extrude, joined, lathe, loft, ring
from forge.weapons.ak47.barrel import GAS_TUBE_Z
from forge.weapons.fittings import wire_loop
from forge.weapons.paints import bakelite, blued_steel, laminated_wood
from mozu.core.arrays import F64


def _oval_ring(y: float, top: float, bottom: float, width: float, squareness: float) -> F64:
    return ring(oval(width, top - bottom, 20, squareness, (0, (top + bottom) / 2)), "y", y)


def stock() -> list[Part]:
    # y, top, bottom, width, squareness
    stations = [
        (0, 1.5, -39, 32, 6),
        (-25, -2, -44, 32, 3.8),
        (-55, -7, -53, 32, 2.9),
        (-90, -5.5, -66, 34, 2.7),
        (-150, -6.5, -89, 38, 2.8),
        (-222, -8, -115, 41, 3),
    ]
    wood = loft([_oval_ring(*station) for station in spline(stations, 13)])
    plate_rings = [(-220, -7.4, -115.6, 42, 3), (-226, -7.4, -116.6, 42, 3), (-228.5, -10, -114, 37, 3)]
    plate = loft([_oval_ring(*station) for station in plate_rings])
    tang = extrude(filleted([(-7, 3), (-7, -38, 6), (7, -38, 6), (7, 3)]), "z", (-2, 2.6), bevel=0.7)
    screws = joined(lathe([(2, 4), (3, 3.6), (3.6, 0)], "z", 10, (0, y)) for y in (-11, -29))
    slots = box((-5, 5), (-11.5, -10.5), (2.7, 5)) + box((-0.5, 0.5), (-33.2, -24.8), (2.7, 5))
    swivel = wire_loop(14, 30, 1.7).transform(move((-22, -170, -76), (90, 75, 0))[:3])
    swivel += box((-21, -15), (-184, -156), (-74, -63), 1.2)
    return [
        painted(wood, laminated_wood, detail=0.9),
        painted(plate, _ribbed_steel, detail=0.6),
        painted((tang + screws - slots).rotate((8.2, 0, 0)), blued_steel, detail=1.4),
        painted(swivel, blued_steel, 65, detail=0.7),
    ]


def _ribbed_steel(texels: Texels) -> Coat:
    ribs = ramp(distance_to_repeat(texels.position[:, 2], 5), 1.8, 0.6) * texels.facing("-y", 0.9)
    return blued_steel(texels, rubbed=0.55 * ribs).raised(0.5 * ribs)


def pistol_grip() -> list[Part]:
    # z, rear, front, width
    stations = [(-39, 4, 56, 27), (-46, 10, 54, 26), (-56, 9, 49, 27), (-80, -1, 41, 30), (-110, -13, 31, 31)]
    stations += [(-132, -19, 25, 30), (-138, -18, 23, 28), (-141, -14, 19, 22)]
    rings = [
        ring(oval(width, front - rear, 16, 3, (0, (rear + front) / 2)), "z", z)
        for z, rear, front, width in stations
    ]
    return [painted(loft(rings), _chequered_bakelite, detail=0.85)]


def _chequered_bakelite(texels: Texels) -> Coat:
    _, y, z = texels.position.T
    panel = ramp(distance_to_line(texels.position[:, 1:], (22, -72), (5, -120)), 13, 12)
    diamonds = np.minimum(distance_to_repeat(y + 0.6 * z, 3.4), distance_to_repeat(y - 1.3 * z, 4.6))
    coat = bakelite(texels).raised(0.35 * panel * (diamonds - 1.2))
    return coat.shaded(1 - 0.4 * panel * ramp(diamonds, 0.7, 0))


def _lower_section(y: float, half_width: float, bottom: float, swell: float = 0.0) -> F64:
    """`swell` is the ridge along each side that the fingers hold."""
    belly = [(0, bottom), (0.4 * half_width, bottom + 0.8), (0.72 * half_width, bottom + 3.6)]
    flank = [(half_width - 1.6, -15), (half_width + 0.6 * swell, -11), (half_width + swell, -7)]
    shoulder = [
        (half_width + 0.7 * swell, -3),
        (half_width - 0.3, 0.5),
        (half_width - 1.2, 6.5),
        (half_width - 3.4, 9.5),
    ]
    return ring(symmetric(belly + flank + shoulder), "y", y)


def _upper_guard(stations: list[tuple[float, float]]) -> Manifold:
    """A saddle over the gas tube, from (y, radius) rows."""
    rings = [
        ring(oval(2.1 * radius, 2 * radius, 20, 2.3, (0, GAS_TUBE_Z - 0.5)), "y", y) for y, radius in stations
    ]
    return loft(rings).trim_by_plane((0, 0, 1), 12.5)


def handguards() -> list[Part]:
    heel = [(260, 17, -31), (262, 19, -32.5), (272, 19.6, -33), (286, 19.6, -30)]
    swell = [(298, 19.4, -28.5, 3), (335, 19, -28, 3.4), (378, 18.2, -26.5, 3)]
    nose = [(392, 17.8, -26), (412, 17, -25), (414, 15.6, -24)]
    vents = joined(both_sides(box((6, 30), (y, y + 20), (6.5, 15.5), 3, 2)) for y in (318, 356))
    lower = loft([_lower_section(*station) for station in (*heel, *swell, *nose)]) - vents
    upper = _upper_guard([(297, 14.6), (299, 16), (325, 16.5), (365, 16), (398, 15), (400, 13.8)]) - vents
    caps = _upper_guard([(291, 14.2), (292, 15.2), (298, 15.2)])
    caps += _upper_guard([(399, 14.4), (405, 14.4), (407, 12)])
    band = loft([_lower_section(y, half_width, -25) for y, half_width in ((413, 17), (421, 17), (423, 15))])
    loop = wire_loop(13, 22, 1.8).rotate((0, 0, 180)).translate((-21.5, 418, -4))
    tube = lathe([(292, 9.5), (402, 9.5)], "y", 8, (0, GAS_TUBE_Z - 6))
    return [
        painted(lower, laminated_wood, detail=1.1),
        painted(upper, laminated_wood, detail=1.15),
        painted(caps + band, blued_steel),
        painted(loop, blued_steel, 65),
        painted(tube, blued_steel, detail=0.2),
    ]

"""The ribbed steel magazine. It is modelled straight, hanging from the origin, and then bent."""

from dataclasses import replace

import numpy as np
from manifold3d import Manifold

from forge.modelling.marks import distance_to_line
from forge.modelling.outlines import filleted, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import move, painted
from forge.modelling.shapes import box, extrude, loft, ring
from forge.weapons.assembly import Mechanism
from forge.weapons.fittings import cartridge
from forge.weapons.paints import blued_steel
from mozu.core.arrays import F32, F64

_LENGTH = 214.0
_RADIUS = 265.0
_CURVE_CENTRE = (168 + _RADIUS, -4.0)  # y, z


def _bent(straight: F64) -> F64:
    x, forward, z = straight.T
    angle, radius = -z / _RADIUS, _RADIUS - forward
    centre_y, centre_z = _CURVE_CENTRE
    return np.column_stack([x, centre_y - radius * np.cos(angle), centre_z - radius * np.sin(angle)])


def _straightened(bent: F32) -> F32:
    """(n, 2): how far forward of the centre line, and how far down along it."""
    back, down = (np.array(_CURVE_CENTRE, np.float32) - bent[:, 1:]).T
    return np.column_stack([_RADIUS - np.hypot(back, down), _RADIUS * np.arctan2(down, back)])


def _body() -> Manifold:
    spines = [(0, -35), (1.6, -35), (1.6, -31)], [(1.6, 31), (1.6, 33), (0, 33)]
    section = symmetric(filleted([*spines[0], (12.6, -31, 3), (12.6, 8), (10.8, 31, 6), *spines[1]], steps=2))
    section = section[section[:, 0] != 0]
    lips = [ring(section * (0.72, 1), "z", 0)]
    shell = loft([_bent(one) for one in lips + [ring(section, "z", -z) for z in np.linspace(7, _LENGTH, 15)]])
    mouth = extrude(symmetric([(7.4, 1), (10.4, -7), (10.4, -20)]), "y", (-29, 28.5))
    front_cut = extrude([(-4, 1), (3, -8), (40, -10), (40, 1)], "x", (-20, 20))
    lugs = box((-6, 6), (-41, -30), (-42, -35), 1) + box((-7, 7), (29, 36), (-26, -20), 1)
    floor = box((-14, 14), (-35.5, 34), (-_LENGTH - 3, -_LENGTH + 2.5), 1.3)
    return shell - (mouth + front_cut).warp_batch(_bent) + (lugs + floor).warp_batch(_bent)


def _pressed_steel(texels: Texels) -> Coat:
    flat = _straightened(texels.position)
    long_ribs = [((forward, 58), (forward, 182)) for forward in (-21, -5.5, 10)]
    cross_ribs = [((-22, down), (20, down)) for down in (194, 204)]
    to_rib = np.min([distance_to_line(flat, *ends) for ends in long_ribs + cross_ribs], axis=0)
    to_groove = distance_to_line(flat, (21.5, 30), (21.5, 184))
    on_side = texels.facing("x")
    coat = blued_steel(texels, rubbed=0.5 * on_side * ramp(to_rib, 2.6, 1.0))
    gutters = ramp(np.abs(to_rib - 4.2), 2, 0) + ramp(to_groove, 2.4, 0.5)
    relief = 1.4 * ramp(to_rib, 4.4, 1.2) - 0.8 * ramp(to_groove, 2.8, 0.5)
    relief += 0.7 * ramp(flat[:, 1], 49, 47.5) * ramp(flat[:, 0], 14, 12.5)  # the plate that doubles the lips
    return coat.raised(relief * on_side).shaded(0.92 - 0.25 * gutters * on_side)


def magazine() -> Mechanism:
    top_round, next_round = move((2.6, 140.5, -7.6), (2, 0, 0)), move((-4.4, 141, -15.5), (3, 0, 0))
    rounds = [
        part.moved(place) for part in cartridge(38.7, 5.65, 7.9, 56) for place in (top_round, next_round)
    ]
    parts = [painted(_body(), _pressed_steel, detail=0.9), *rounds]
    return Mechanism((0, 202, -30), [replace(part, piece="magazine") for part in parts])

"""The barrel and the gas system above it."""

import numpy as np

from forge.modelling.outlines import filleted, oval
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import box, extrude, lathe, loft, ring, rod
from forge.weapons.fittings import pin
from forge.weapons.paints import blued_steel, bright_steel

MUZZLE_Y = 648.0
GAS_TUBE_Z = 26.0

_ROD_Z = -15.5


def barrel() -> list[Part]:
    tube = lathe([(258, 9.5), (430, 8.6), (432, 8), (520, 7.8), (522, 7.3), (622, 7.3)], "y", 16)
    slant = extrude([(630, 12), (MUZZLE_Y + 1, -7), (660, -7), (660, 12)], "x", (-12, 12))
    brake = lathe([(616, 8.6), (617, 9.6), (624, 9.6), (625.5, 8.8), (MUZZLE_Y, 8.8)], "y", 16) - slant
    bore = rod("y", (605, 660), 4) + rod("y", (626, 660), 6.4, sides=16)
    cleaning_rod = lathe([(420, 2.5), (612, 2.5), (613, 3.6), (626, 3.6), (627, 2.6)], "y", 8, at=(0, _ROD_Z))
    return [
        painted(tube + brake - bore, _sooted_steel, detail=0.75),
        painted(cleaning_rod, bright_steel, detail=0.6),
    ]


def _sooted_steel(texels: Texels) -> Coat:
    soot = ramp(texels.position[:, 1], 615, MUZZLE_Y)
    return blued_steel(texels).under(Coat((26, 25, 24), 0.85), 0.75 * soot)


def gas_system() -> list[Part]:
    # The tube is pressed into eight flutes, which guide the piston and let dirt past.
    round_, fluted = oval(19, 19, 16), oval(19, 19, 16) * np.tile([[1.0], [0.83]], (8, 1))
    stations = [(400, round_), (413, round_), (418, fluted), (458, fluted), (463, round_), (478, round_)]
    tube = loft([ring(section, "y", y) for y, section in stations]).translate((0, 0, GAS_TUBE_Z))

    slope = extrude([(489, 40), (522, 7), (530, 7), (530, 40)], "x", (-15, 15))
    socket = rod("y", (472, 505), 10.8, (0, GAS_TUBE_Z), sides=16, bevel=0.9)
    web = extrude(filleted([(486, 5), (518, 5), (500, 28), (480, 20), (486, 15, 3)]), "x", (-7, 7), bevel=1.5)
    collar = rod("y", (484, 520), 11, sides=16, bevel=1)
    bayonet_lug = box((-4.5, 4.5), (490, 518), (-21, -8), 1) + box((-7, 7), (503, 522), (-24, -20), 0.8)
    block = socket + web - slope + collar + bayonet_lug + pin(9.6, (493, 7), 1.7) + pin(9.6, (510, 7), 1.7)
    return [painted(tube, blued_steel, 60, detail=0.9), painted(block, blued_steel, detail=0.85)]

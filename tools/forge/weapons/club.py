"""A trench club of hardwood, cord and iron. It is turned along y, and then stood up."""

import numpy as np

from forge.modelling.outlines import spline
from forge.modelling.parts import painted
from forge.modelling.shapes import joined, lathe, tube
from forge.weapons.assembly import Weapon
from forge.weapons.fittings import placed
from forge.weapons.forms import round_the_bore
from forge.weapons.ordnance import sightless_markers
from forge.weapons.paints import coated, walnut, webbing

_LENGTH = 520.0
_IRON = coated((70, 66, 62), 0.5, 0.8, wear=0.95)


def club() -> Weapon:
    shaft = spline([(24, 13.5), (150, 14), (260, 17), (360, 25), (450, 29), (506, 28)], 12)
    pommel = [(0, 9), (3, 17), (10, 20), (17, 18)]
    wood = lathe([*pommel, *shaft, (516, 23), (_LENGTH, 12)], "y", 20)

    turns = np.linspace(0, 22, 22 * 10)
    coil = np.column_stack(
        [14.2 * np.cos(2 * np.pi * turns), 26 + 5.6 * turns, 14.2 * np.sin(2 * np.pi * turns)]
    )
    lanyard = spline(
        [(16, 10, 0), (30, -6, 4), (20, -60, 8), (0, -84, 10), (-18, -58, 8), (-30, -6, 4), (-16, 10, 0)], 20
    )

    def radius_at(y: float) -> float:
        return float(np.interp(y, *shaft.T))

    bands = joined(
        lathe(
            [
                (y, radius_at(y)),
                (y + 1, radius_at(y) + 1.8),
                (y + 15, radius_at(y + 15) + 1.8),
                (y + 16, radius_at(y)),
            ],
            "y",
            20,
        )
        for y in (152, 356, 488)
    )
    studs = joined(
        round_the_bore(
            lathe([(radius_at(y) - 2, 7.5), (radius_at(y) + 2.5, 7), (radius_at(y) + 8, 2)], "z", 6, (0, y)),
            range(30 * (row % 2), 360, 60),
        )
        for row, y in enumerate((390, 416, 442, 468))
    )
    parts = [
        painted(wood, walnut),
        painted(tube(coil, 2.9, 5) + tube(lanyard, 2.2, 5), webbing((112, 100, 72)), 80, detail=0.6),
        painted(bands + studs, _IRON, 35),
    ]
    return Weapon(
        body=placed(parts, (0, 0, 0), (90, 0, 0)),
        mechanisms={},
        markers=sightless_markers((0, 0, 78), (0, 0, 170), (0, 0, 440), (0, 0, 0)),
        far_side_detail=1.0,
    )

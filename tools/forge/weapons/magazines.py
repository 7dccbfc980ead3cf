"""Box magazines for rifles, which curve because their rounds taper."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.outlines import oval, spline
from forge.modelling.parts import Part
from forge.modelling.shapes import ring, sweep
from forge.weapons.fittings import placed, rifle_round
from forge.weapons.touches import Region, either, stroke
from mozu.core.arrays import F64


def centre_line(y: float, top: float, length: float, lean: float) -> F64:
    """A side view: straight down from (y, top) through the well, then `lean` forward at the floor."""
    return spline(
        [
            (y, top),
            (y + 0.02 * lean, top - 0.3 * length),
            (y + 0.3 * lean, top - 0.65 * length),
            (y + lean, top - length),
        ],
        9,
    )


def box_along(line: F64, width: float, depth: float) -> Manifold:
    return sweep(ring(line, "x", 0), oval(width, depth, 16, 12))


def floor_plate(line: F64, width: float, depth: float, thickness: float) -> Manifold:
    heading = (line[-1] - line[-2]) / np.linalg.norm(line[-1] - line[-2])
    return box_along(line[-1] + np.outer((-thickness / 2, thickness / 2), heading), width, depth)


def flutes(line: F64, offsets: tuple[float, ...], radius: float) -> Region:
    """Pressed into the flanks, each some way forward of the centre line."""
    return either(*(stroke(spline(line, 20)[3:-1] + np.array([offset, 0]), radius) for offset in offsets))


def top_round(line: F64) -> list[Part]:
    y, z = line[0]
    return placed(rifle_round(), (2.5, y - 28.5, z + 1), (2, 0, 0))

"""Small parts that many weapons have, in millimetres."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from forge.modelling.outlines import oval
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import lathe, rod, tube
from forge.weapons.paints import copper, lacquered_case


def rivet(x: float, at: Sequence[float], radius: float = 3.2) -> Manifold:
    """A domed head on the side wall at `x`, at (y, z)."""
    rise = np.sign(x) * radius
    return lathe([(x, radius), (x + 0.28 * rise, 0.72 * radius), (x + 0.44 * rise, 0)], "x", 10, at)


def pin(half_length: float, at: Sequence[float], radius: float) -> Manifold:
    """Right through the weapon, at (y, z)."""
    return rod("x", (-half_length, half_length), radius, at, sides=10, bevel=0.35)


def wire_loop(width: float, height: float, wire_radius: float) -> Manifold:
    """A sling's loop, lying across y about the origin. Its ends meet at -X."""
    outline = np.roll(oval(width, height, 12, squareness=3), 6, axis=0)
    return tube(np.insert(np.vstack([outline, outline[:1]]), 1, 0, axis=1), wire_radius, sides=6)


def cartridge(case_length: float, case_radius: float, calibre: float, length: float) -> list[Part]:
    """A bottlenecked round along +Y, with its base on the origin."""
    neck, nose = calibre / 2 + 0.35, length - case_length
    rim = [(0, case_radius), (1.5, case_radius), (1.6, 0.84 * case_radius), (3.4, case_radius)]
    case = [*rim, (0.78 * case_length, 0.89 * case_radius), (0.86 * case_length, neck), (case_length, neck)]
    ogive = [(case_length + nose * along, calibre / 2 * (1 - 0.85 * along**2)) for along in (0, 0.4, 0.75, 1)]
    return [painted(lathe(case, "y", 12), lacquered_case), painted(lathe(ogive, "y", 12), copper)]

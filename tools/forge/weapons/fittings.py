"""Small parts that many weapons have, in millimetres."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from forge.modelling.outlines import oval, spline
from forge.modelling.paint import Paint
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import Span, box, extrude, lathe, ring, rod, sweep, tube
from forge.weapons.assembly import Mechanism
from forge.weapons.forms import bar, in_a_row, plate, round_the_bore, sleeve
from forge.weapons.paints import (
    blued_steel,
    brass,
    copper,
    lacquered_case,
    nitrided,
    shell_plastic,
    sight_black,
)
from forge.weapons.touches import dabbed, embossed, finished, spot, zone
from mozu.core.arrays import Vec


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


def cartridge(
    case_length: float, case_radius: float, calibre: float, length: float, metal: Paint = lacquered_case
) -> list[Part]:
    """A bottlenecked round along +Y, with its base on the origin."""
    neck, nose = calibre / 2 + 0.35, length - case_length
    rim = [(0, case_radius), (1.5, case_radius), (1.6, 0.84 * case_radius), (3.4, case_radius)]
    case = [*rim, (0.78 * case_length, 0.89 * case_radius), (0.86 * case_length, neck), (case_length, neck)]
    ogive = [(case_length + nose * along, calibre / 2 * (1 - 0.85 * along**2)) for along in (0, 0.4, 0.75, 1)]
    return [painted(lathe(case, "y", 10), metal), painted(lathe(ogive, "y", 10), copper)]


def rifle_round() -> list[Part]:
    """5.56 by 45."""
    return cartridge(44.7, 4.8, 5.7, 57.4, _primed(2.2))


def pistol_round() -> list[Part]:
    """9 by 19."""
    case = lathe([(0, 4.95), (1.2, 4.95), (1.4, 4.2), (3, 4.95), (19, 4.8)], "y", 12)
    bullet = lathe([(19, 4.5), (23, 4.3), (27, 3), (29.4, 1)], "y", 12)
    return [painted(case, brass), painted(bullet, copper)]


def shotgun_shell() -> list[Part]:
    """12 gauge, crimped."""
    head = lathe([(0, 10.6), (0.5, 11.1), (1.4, 11.1), (1.7, 10.3), (15, 10.3)], "y", 18)
    hull = lathe([(15, 10.1), (57, 10.1), (58.5, 9), (57, 7.6), (56.5, 1)], "y", 14)
    return [painted(head, _primed(3.0), detail=1.4), painted(hull, shell_plastic, detail=0.8)]


def _primed(radius: float) -> Paint:
    """Brass, with a primer in the middle of its base."""
    primer = spot((0, 0, 0), radius)
    return finished(brass, dabbed(primer, (150, 146, 138)), embossed(primer, -0.5, 0.5))


def placed(parts: Sequence[Part], to: Vec, degrees: Vec = (0, 0, 0)) -> list[Part]:
    return [part.moved(move(to, degrees)) for part in parts]


def screw(x: float, at: Sequence[float], radius: float = 3.0) -> Manifold:
    """A socket head on the side wall at `x`, at (y, z)."""
    out = np.sign(x)
    head = lathe([(x - out, radius), (x + 0.7 * out, radius), (x + 1.3 * out, 0.75 * radius)], "x", 10, at)
    return head - rod("x", (x + 0.2 * out, x + 2 * out), 0.48 * radius, at, sides=6)


def trigger_blade(y: float, z: float) -> Mechanism:
    """The finger touches it at (y, z)."""
    curve = spline([(3, 19), (-1.5, 9), (-2.5, 0), (1, -8), (6.5, -13)], 7) + np.array([y, z])
    blade = sweep(ring(curve, "x", 0), oval(7, 5, 8, 3), np.linspace(1.4, 0.75, len(curve)))
    return Mechanism((0, y + 5, z + 24), [painted(blade, lambda texels: blued_steel(texels, rubbed=0.25))])


def thumb_lever(x: float, y: float, z: float, reach: float) -> Mechanism:
    """A selector on the left wall at `x`, turning about (y, z). Its tip lies `reach` along y."""
    hub = rod("x", (x - 2.6, x + 1), 5.6, (y, z), sides=14, bevel=0.7)
    arm = plate([(y, z - 3.4), (y + reach, z - 2.6, 2), (y + reach, z + 2.6, 2), (y, z + 3.4)], (x - 3, x))
    pad = box((x - 5.5, x - 1), (y + 0.55 * reach, y + reach), (z - 2.8, z + 2.8), 1.1)
    return Mechanism((x, y, z), [painted(hub + arm + pad, nitrided, detail=1.4)])


def accessory_rail(y: Span, top: float) -> Manifold:
    """The standard slotted dovetail, 8 high."""
    section = [(0, top), (8, top), (10.6, top - 2.7), (8, top - 5.4), (8, top - 8), (0, top - 8)]
    slot = box((-12, 12), (y[0] + 5, y[0] + 10.2), (top - 2.7, top + 1))
    return bar(section, y) - in_a_row(slot, int((y[1] - y[0] - 5) // 10), (0, 10, 0))


def birdcage(y: float) -> Manifold:
    """A flash hider that ends at `y`, closed below so that it raises no dust."""
    outside = [(y - 45, 10.6), (y - 39, 11), (y - 36, 9.6), (y - 33, 11), (y - 1, 11), (y, 10)]
    body = lathe([*outside, (y, 7.5), (y - 33, 7)], "y", 12)
    slot = box((-1.7, 1.7), (y - 26, y - 6), (5, 13))
    return body - round_the_bore(slot.rotate((0, 15, 0)), range(-120, 121, 60))


def ghost_ring(y: float, z: float, inner: float, foot: float) -> Manifold:
    """A rear aperture about (y, z), on a leaf that stands at the height `foot`.

    It is wider than a real one, which works by being out of focus.
    """
    outer = inner + 1.1
    leaf = extrude([(-5, foot), (5, foot), (3, z - inner - 0.3), (-3, z - inner - 0.3)], "y", (y, y + 2))
    return sleeve((y - 0.3, y + 2.3), inner, outer, (0, z), sides=40, bevel=0.3) + leaf


def sight_post(y: float, z: float, foot: float) -> Manifold:
    """A front sight with its tip at (y, z)."""
    return lathe([(foot, 2.6), (foot + 2, 2.6), (foot + 3, 1.1), (z, 0.95)], "z", 8, at=(0, y))


def front_sight_post(y: float, z: float, foot: float) -> Part:
    """Its tip is painted, to be found against a dark wood as against the sky."""
    tip = dabbed(zone(z=(z - 3, z + 1)), (255, 104, 24))
    return painted(sight_post(y, z, foot), finished(sight_black, tip), detail=2.5)


def open_notch(y: Span, z: float, half_width: float, depth: float, foot: float) -> Manifold:
    """A rear sight: two slim horns that end at the height `z`, with room between them for a man at 30 m."""
    inside = [(0, z - depth), (half_width, z - depth, 0.7 * half_width), (half_width, z)]
    outside = [(half_width + 1.5, z, 0.5), (half_width + 2.6, z - depth), (half_width + 2.6, foot), (0, foot)]
    return bar(inside + outside, y, 0.2)

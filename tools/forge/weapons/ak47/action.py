"""The parts that the right hand works."""

from dataclasses import replace

from forge.modelling.outlines import filleted, oval, spline
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import box, extrude, lathe, ring, rod, sweep
from forge.weapons.ak47.receiver import SELECTOR_AXIS, WALL_X, arch
from forge.weapons.assembly import Mechanism
from forge.weapons.fittings import pin
from forge.weapons.paints import blued_steel, bright_steel


def bolt() -> Mechanism:
    carrier = extrude(arch(14, 33.5, steps=4), "y", (143, 222), bevel=1)
    carrier -= box((10.5, 20), (130, 196), (19, 40))
    lug = extrude(filleted([(12, 192), (24, 207, 6), (24, 216), (12, 217)]), "z", (7.5, 15), bevel=1)
    knob = lathe([(22, 3.8), (31, 3.8), (39, 5.2), (43, 5.2), (44.5, 3.4)], "x", 12, at=(212, 12))
    return Mechanism((40, 212, 12), [replace(painted(carrier + lug + knob, bright_steel), piece="bolt")])


def trigger() -> Mechanism:
    curve = spline([(83, -36), (78.5, -46), (77.5, -55), (81, -64), (87, -69)], 8)
    blade = sweep(ring(curve, "x", 0), oval(7, 5, 8, 3), [1.5, 1.3, 1.1, 1, 0.95, 0.9, 0.85, 0.7])
    return Mechanism((0, 86, -30), [painted(blade, lambda texels: blued_steel(texels, rubbed=0.3))])


def trigger_guard() -> list[Part]:
    bow = filleted([(55, -39), (55, -74, 13), (113, -74, 11), (115, -39)], steps=4)
    strap = sweep(ring(bow, "x", 0), oval(14, 2, 8, 6))
    housing = extrude(filleted([(113, -39), (113, -58, 3), (129, -58, 6), (132, -39)]), "x", (-8.5, 8.5), 0.8)
    paddle = sweep(ring(spline([(127, -52), (128, -63), (125, -76)], 4), "x", 0), oval(14, 2.6, 8, 6))
    return [painted(strap + housing + paddle + pin(9.4, (122, -49), 2.4), blued_steel, detail=0.8)]


def selector() -> Mechanism:
    """Set to automatic."""
    blade = [
        (28, -23, 6),
        (62, -19),
        (132, -19, 3),
        (141, -15, 2),
        (139, -3, 3),
        (78, -3, 8),
        (52, -10, 6),
        (28, -9, 6),
    ]
    lever = extrude(filleted(blade, steps=2), "x", (WALL_X + 0.3, WALL_X + 1.7), bevel=0.4)
    hub = rod("x", (WALL_X, WALL_X + 3), 7.5, SELECTOR_AXIS, sides=16, bevel=0.9)
    shelf_plan = filleted([(18, 114), (27, 117, 3), (27, 131, 3), (18, 134)])
    shelf = extrude(shelf_plan, "z", (-19.5, -17), bevel=0.5)
    part = replace(painted(lever + hub + shelf, blued_steel), piece="selector")
    return Mechanism((18, *SELECTOR_AXIS), [part])

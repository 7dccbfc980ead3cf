"""A laced right boot."""

from itertools import pairwise

import numpy as np

from forge.people.fabrics import RUBBER, STEEL, cloth
from forge.people.fields import Loft, between, blend, box, capsule, ellipsoid, outline, stripes, union
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel, placed

_SHAFT = Loft(
    (0.02, 0, -0.025, 0.039, 0.06),
    (0.06, 0, -0.024, 0.043, 0.063),
    (0.11, 0, -0.017, 0.044, 0.056),
    (0.15, 0, -0.019, 0.045, 0.052),
    (0.205, 0, -0.019, 0.05, 0.056),
).field
_FOOT = Loft(  # from the heel to the toe
    (-0.06, 0, 0.04, 0.032, 0.03),
    (0.02, 0, 0.062, 0.042, 0.06),
    (0.07, 0.002, 0.05, 0.046, 0.047),
    (0.12, 0.004, 0.04, 0.051, 0.035),
    (0.165, 0.002, 0.04, 0.045, 0.031),
    (0.19, 0, 0.039, 0.031, 0.025),
    (0.2, -0.001, 0.038, 0.016, 0.015),
    squareness=2.5,
).field.along((0, 0, 0), np.eye(3)[[0, 2, 1]])
_EYELETS = [
    (0.098, 0.079),
    (0.076, 0.091),
    (0.056, 0.106),
    (0.041, 0.125),
    (0.032, 0.148),
    (0.03, 0.172),
    (0.032, 0.196),
]


def _sole() -> Layer:
    plan = blend(
        0.04,
        ellipsoid((0.042, 0.052, 0.3)).at((0, -0.038, 0)),
        ellipsoid((0.055, 0.095, 0.3)).at((0.003, 0.11, 0)),
    )
    side = outline(
        "yz",
        *[(-0.1, 0), (-0.005, 0), (0.0, 0.011), (0.05, 0), (0.15, 0), (0.22, 0.012)],
        *[(0.22, 0.034), (0.12, 0.024), (0.04, 0.028), (-0.1, 0.038)],
    )
    lugs = stripes("y", 0.021, 0.007).within(between("z", high=0.012))
    return Layer(plan.within(side, 0.005), RUBBER, [Panel(lugs, relief=-0.004, stitched=False)])


def _lacing() -> list[Layer]:
    crossings = [capsule((0.017, *low), (-0.017, *high), 0.0032) for low, high in pairwise(_EYELETS)]
    laces = union(*crossings).at((0, 0.002, 0.002))
    eyelets = union(*(ellipsoid((0.005,) * 3).at((0.02, y - 0.001, z - 0.002)) for y, z in _EYELETS))
    return [
        Layer(union(laces, laces.flipped()), cloth((38, 35, 31)), meshed=False),
        Layer(eyelets.paired(), STEEL, meshed=False),
    ]


def boot(outfit: Outfit) -> list[Layer]:
    ankle = outline(
        "yz", (-0.06, 0.2), (-0.052, 0.11), (-0.01, 0.065), (0.045, 0.065), (0.005, 0.13), (0.002, 0.2)
    )
    panels = [
        Panel(ankle, outfit.webbing, -0.001),
        Panel(between("y", 0.148), relief=0.0015),
        Panel(ellipsoid((0.07, 0.055, 0.075)).at((0, -0.085, 0.03)), relief=0.0015),
        Panel(box((0.056, 0.13, 0.2), 0.012).at((0, 0.052, 0.16)), relief=0.002),
        Panel(box((0.022, 0.11, 0.2)).at((0, 0.05, 0.16)), outfit.webbing, -0.003, stitched=False),
    ]
    upper = Layer(blend(0.02, _SHAFT, _FOOT).within(between("z", 0.018)), outfit.leather, panels)
    return placed([upper, _sole(), *_lacing()], (0.115, 0, 0), (0, 0, -2))

"""The clothed body: a shirt and cargo trousers."""

import numpy as np

from forge.people.fabrics import POLYMER
from forge.people.fields import Field, Loft, between, blend, box, cord, ellipsoid, outline, stripes, union
from forge.people.folds import Gather, folded
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel, both_sides
from forge.people.skeleton import REST, unit

TORSO = Loft(
    (0.825, 0, -0.005, 0.04, 0.06),
    (0.87, 0, -0.012, 0.14, 0.103),
    (0.94, 0, -0.012, 0.172, 0.12),
    (1.02, 0, -0.002, 0.164, 0.11),
    (1.09, 0, 0.003, 0.158, 0.11),
    (1.2, 0, 0.002, 0.162, 0.114),
    (1.32, 0, 0, 0.174, 0.12),
    (1.4, 0, -0.01, 0.18, 0.107),
    (1.452, 0, -0.02, 0.165, 0.08),
    (1.487, 0, -0.025, 0.1, 0.062),
    (1.505, 0, -0.025, 0.06, 0.05),
    squareness=2.4,
)
LEG = Loft(
    (0.15, 0.114, -0.018, 0.036, 0.04),
    (0.175, 0.114, -0.017, 0.049, 0.056),
    (0.2, 0.114, -0.016, 0.064, 0.072),
    (0.28, 0.112, -0.014, 0.066, 0.075),
    (0.38, 0.11, -0.012, 0.068, 0.078),
    (0.46, 0.108, 0.003, 0.064, 0.071),
    (0.52, 0.107, 0.014, 0.068, 0.074),
    (0.61, 0.107, 0.013, 0.081, 0.089),
    (0.73, 0.106, 0.008, 0.091, 0.103),
    (0.84, 0.099, -0.002, 0.091, 0.109),
    (0.92, 0.092, -0.008, 0.087, 0.108),
    (1.0, 0.085, 0, 0.06, 0.075),
)
# From the shoulder to the wrist. Its x is the outside of the arm, and its y the crook of the elbow.
SLEEVE = Loft(
    (-0.056, -0.012, 0, 0.018, 0.025),
    (-0.03, -0.006, 0, 0.046, 0.054),
    (0.03, -0.001, -0.003, 0.063, 0.068),
    (0.11, 0, -0.016, 0.061, 0.066),
    (0.2, 0, -0.032, 0.056, 0.062),
    (0.293, 0, -0.046, 0.051, 0.056),
    (0.36, 0, -0.036, 0.051, 0.054),
    (0.415, 0, -0.026, 0.044, 0.048),
    (0.454, 0, -0.019, 0.038, 0.043),
    (0.468, 0, -0.016, 0.031, 0.037),
    (0.498, 0, -0.0095, 0.028, 0.0345),
)
_DOWN_THE_ARM = unit(REST["hand_r"] - REST["upper_arm_r"])
_OUTSIDE_OF_ARM = unit(np.array([1.0, 0.0, 1.0]))
_ARM_AXES = np.array([_OUTSIDE_OF_ARM, np.cross(_OUTSIDE_OF_ARM, _DOWN_THE_ARM), _DOWN_THE_ARM])

_SLEEVE_FOLDS = [
    Gather((0.05, 0.2), 9, 0.0045, 42, (0.2, 0.8), 0.08, crossed=False),
    Gather((0.12, 0.24), 7, 0.0035, 25),
    Gather((0.24, 0.35), 12, 0.006, 18, (0.0, 0.5), 0.065),
    Gather((0.33, 0.41), 13, 0.005, 34, reach=0.07, crossed=False),
    Gather((0.38, 0.448), 17, 0.0044, 17, reach=0.045),
    Gather((0.448, 0.458), 12, 0.0018, 85, reach=0.02),
    Gather((0.05, 0.44), 70, 0.0009, 30, reach=0.035),
]
_LEG_FOLDS = [
    Gather((0.2, 0.32), 19, 0.007, 22, reach=0.06),
    Gather((0.33, 0.42), 7, 0.005, 60, reach=0.085),
    Gather((0.44, 0.58), 11, 0.0065, 16, (0.5, 1.0), 0.075),
    Gather((0.59, 0.7), 8, 0.005, 28, reach=0.085),
    Gather((0.72, 0.9), 9, 0.0055, -32, (0.2, 0.45), 0.095, crossed=False),
    Gather((0.7, 0.85), 7, 0.0055, 25, (0.55, 0.85), 0.095, crossed=False),
    Gather((0.25, 0.9), 60, 0.0014, 50, reach=0.05),
]
_TORSO_FOLDS = [
    Gather((1.055, 1.11), 26, 0.005, 14),
    Gather((0.88, 0.98), 14, 0.003, 35),
    Gather((1.26, 1.44), 26, 0.004, 55),
]


def on_arm(field: Field) -> Field:
    """From the sleeve's space to the right arm."""
    return field.along(REST["upper_arm_r"], _ARM_AXES)


def sleeve_cloth(seed: int) -> Field:
    return on_arm(folded(SLEEVE, 0.32, _SLEEVE_FOLDS, seed))


def sleeve_panels(outfit: Outfit) -> list[Panel]:
    """Seams, a patch over the elbow, and the cuff with its tab."""
    return [
        Panel(on_arm(between("x", -0.1, -0.012).within(box((0.3, 0.3, 1.1))))),
        Panel(on_arm(box((0.085, 0.09, 0.17), 0.02).at((0, -0.095, 0.3))), relief=0.0012),
        Panel(on_arm(box((0.2, 0.2, 0.06)).at((0, 0, 0.497))), relief=0.001),
        Panel(on_arm(box((0.05, 0.05, 0.02), 0.005).at((0.03, 0, 0.482))), outfit.webbing, 0.002),
    ]


def _sleeve_pocket(outfit: Outfit) -> Layer:
    pocket = SLEEVE.field.grown(0.009).within(
        box((0.1, 0.095, 0.135), 0.012).at((0.07, -0.014, 0.115)), 0.008
    )
    chevron = outline(
        "yz", (-0.036, 0.1), (-0.014, 0.118), (0.008, 0.1), (0.008, 0.114), (-0.014, 0.132), (-0.036, 0.114)
    )
    panels = [
        Panel(between("z", high=0.075), relief=0.002),
        Panel(box((0.2, 0.066, 0.072), 0.006).at((0.07, -0.014, 0.122)), outfit.webbing, 0.001),
        Panel(chevron, outfit.badge, stitched=False),
    ]
    return Layer(pocket, outfit.uniform, panels).moved(on_arm)


def _cargo_pocket(outfit: Outfit) -> Layer:
    region = box((0.12, 0.14, 0.17), 0.015).at((0.2, 0.012, 0.69))
    bulge = LEG.field.grown(0.016).within(region, 0.014)
    flap = LEG.field.grown(0.021).within(region.grown(0.003)).within(between("z", 0.73), 0.004)
    pleats = stripes("y", 0.05, 0.012, 0.037).within(between("z", high=0.728))
    panels = [Panel(pleats, relief=-0.003, stitched=False), Panel(between("z", 0.732))]
    return Layer(union(bulge, flap), outfit.uniform, panels)


def _collar(outfit: Outfit) -> Layer:
    band = Loft(
        (1.42, 0, -0.012, 0.09, 0.092), (1.49, 0, -0.018, 0.078, 0.079), (1.56, 0, -0.02, 0.072, 0.076)
    )
    top = between("z", high=0.0).at((0, -0.02, 1.525), (-17, 0, 0))
    opening = ellipsoid((0.062, 0.066, 0.06)).at((0, -0.016, 1.545))
    zip_fastener = Panel(box((0.008, 0.1, 0.2)).at((0, 0.08, 1.45)), POLYMER)
    return Layer(band.field.within(top, 0.006).without(opening, 0.006), outfit.uniform, [zip_fastener])


def _legs(seed: int) -> Field:
    return union(folded(LEG, 0.5, _LEG_FOLDS, seed), folded(LEG, 0.5, _LEG_FOLDS, seed + 1).flipped())


def trousers(outfit: Outfit, seed: int) -> Layer:
    """The uniform, from the belt down, without its pockets."""
    suit = uniform(outfit, seed)[0]
    cloth = blend(0.022, TORSO.field.within(between("z", high=1.04)), _legs(seed))
    return Layer(cloth, suit.paint, suit.panels)


def uniform(outfit: Outfit, seed: int) -> list[Layer]:
    sleeves = union(sleeve_cloth(seed + 2), sleeve_cloth(seed + 3).flipped())
    cloth = blend(0.022, folded(TORSO, 0.9, _TORSO_FOLDS, seed + 4), _legs(seed), sleeves)
    seams = [
        *sleeve_panels(outfit),
        Panel(box((0.5, 0.2, 0.85)).at((0, 0.1, 0.6))),
        Panel(box((0.12, 0.1, 0.22), 0.025).at((0.107, 0.085, 0.51)), relief=0.001),
        Panel(cord(0.05, (0.175, 0.06, 1.0), (0.2, 0.04, 0.93)), relief=-0.002),
        Panel(box((0.1, 0.1, 0.045), 0.008).at((0.085, -0.13, 0.945)), relief=0.003),
        Panel(box((0.032, 0.1, 0.15), 0.012).at((0, 0.12, 0.94)), relief=0.002),
    ]
    panels = [Panel(seam.region.paired(), seam.paint, seam.relief) for seam in seams]
    pockets = both_sides([_sleeve_pocket(outfit), _cargo_pocket(outfit)])
    return [Layer(cloth, outfit.uniform, panels), _collar(outfit), *pockets]

"""Everyday clothes, and the limbs that they leave bare."""

from dataclasses import replace

from forge.modelling.paint import Paint, ramp
from forge.people.boots import boot
from forge.people.fields import Field, Loft, between, blend, box, ellipsoid, union
from forge.people.folds import Gather, folded
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel
from forge.people.uniform import SLEEVE, on_arm, sleeve_cloth

_ARM = Loft(  # in the sleeve's space; it ends inside the hand's wrist
    (-0.05, -0.012, 0, 0.016, 0.022),
    (-0.025, -0.005, 0, 0.04, 0.046),
    (0.04, 0.002, -0.004, 0.053, 0.055),
    (0.115, 0, -0.016, 0.044, 0.051),
    (0.185, 0, -0.027, 0.044, 0.054),
    (0.28, 0, -0.044, 0.038, 0.039),
    (0.35, 0.002, -0.035, 0.042, 0.044),
    (0.43, 0, -0.021, 0.031, 0.035),
    (0.485, 0, -0.0115, 0.0255, 0.031),
    (0.52, 0, -0.005, 0.016, 0.022),
)
_BARE_LEG = Loft(
    (0.06, 0.114, -0.018, 0.03, 0.04),
    (0.14, 0.114, -0.022, 0.029, 0.034),
    (0.24, 0.112, -0.022, 0.036, 0.041),
    (0.37, 0.11, -0.018, 0.052, 0.058),
    (0.47, 0.107, 0.004, 0.046, 0.05),
    (0.52, 0.106, 0.014, 0.05, 0.056),
    (0.66, 0.102, 0.012, 0.064, 0.072),
)
_STRAIGHT_LEG = Loft(
    (0.075, 0.114, -0.012, 0.054, 0.068),
    (0.2, 0.113, -0.016, 0.054, 0.062),
    (0.38, 0.11, -0.01, 0.06, 0.07),
    (0.52, 0.107, 0.012, 0.063, 0.07),
    (0.7, 0.104, 0.008, 0.079, 0.089),
    (0.84, 0.097, -0.002, 0.087, 0.103),
    (0.92, 0.09, -0.008, 0.085, 0.105),
    (1.0, 0.085, 0, 0.06, 0.075),
)
_CREASES = [
    Gather((0.1, 0.2), 8, 0.005, 22),
    Gather((0.45, 0.56), 7, 0.004, 16, (0.5, 1.0)),
    Gather((0.74, 0.9), 6, 0.0035, -32, (0.2, 0.45), 0.09, crossed=False),
    Gather((0.25, 0.8), 10, 0.0022, 78, reach=0.14),
]
_WIDE_LEG = Loft(
    (0.335, 0.138, -0.01, 0.112, 0.118),
    (0.52, 0.122, 0.008, 0.098, 0.104),
    (0.74, 0.11, 0.004, 0.088, 0.104),
    (0.84, 0.1, -0.004, 0.082, 0.102),
    (0.92, 0.086, -0.01, 0.074, 0.09),
    (0.96, 0.08, -0.01, 0.05, 0.06),
)


def up_to(length: float) -> Field:
    """The right arm, from the shoulder to so far down it."""
    return on_arm(box((0.3, 0.3, length + 0.1)).at((0, 0, length / 2 - 0.05)))


def bare_arms(thinner_by: float = 0.0) -> Field:
    return on_arm(_ARM.field.raised(lambda p: -thinner_by * ramp(p[2], 0.48, 0.3))).paired()


def bare_legs(paint: Paint) -> Layer:
    return Layer(_BARE_LEG.field.paired(), paint)


def short_sleeves(length: float, seed: int) -> Field:
    return sleeve_cloth(seed).grown(-0.003).within(up_to(length)).paired()


def close_sleeves(length: float, seed: int) -> Field:
    """On a slight arm, and sloping off the shoulder."""
    pushed_up = folded(_ARM, 0.28, [Gather((0.22, length), 16, 0.0035, 18, reach=0.05)], seed)
    return (
        on_arm(pushed_up.raised(lambda p: 0.001 - 0.013 * ramp(p[2], 0.22, 0.0)))
        .within(up_to(length))
        .paired()
    )


def with_sleeves_rolled(uniform: list[Layer], outfit: Outfit, skin: Paint) -> list[Layer]:
    suit, *rest = uniform
    forearms = on_arm(box((0.2, 0.2, 0.34)).at((0, -0.02, 0.42))).paired()
    roll = SLEEVE.field.grown(0.008).within(box((0.3, 0.3, 0.055)).at((0, 0, 0.245)), 0.012)
    return [
        replace(suit, field=suit.field.without(forearms)),
        *rest,
        Layer(on_arm(roll).paired(), outfit.uniform),
        Layer(bare_arms().within(forearms.grown(0.02)), skin),
    ]


def slacks(torso: Field, paint: Paint, seed: int) -> Layer:
    legs = union(
        folded(_STRAIGHT_LEG, 0.46, _CREASES, seed), folded(_STRAIGHT_LEG, 0.46, _CREASES, seed + 1).flipped()
    )
    seams = [
        Panel(box((0.5, 0.2, 1.0)).at((0, 0.1, 0.55))),
        Panel(box((0.003, 0.2, 0.75)).at((0.109, 0.1, 0.46)).paired(), relief=0.002, stitched=False),
        Panel(box((0.03, 0.1, 0.15), 0.012).at((0, 0.12, 0.94)), relief=0.002),
        Panel(between("z", high=0.105), relief=0.001),
    ]
    return Layer(blend(0.02, torso.within(between("z", high=1.04)), legs), paint, seams)


def culottes(torso: Field, paint: Paint, hem: Paint, seed: int) -> Layer:
    """They have a skirt's outline, and unlike one can run and squat on these bones."""
    pleats = [Gather((0.38, 0.6), 26, 0.007, 89, reach=0.24)]
    legs = folded(_WIDE_LEG, 0.66, pleats, seed).within(between("z", 0.34)).paired()
    border = Panel(between("z", high=0.385), hem, stitched=False)
    return Layer(blend(0.012, torso.within(between("z", high=0.97)), legs), paint, [border])


def shoe(outfit: Outfit) -> list[Layer]:
    """The boot, cut off at the ankle and without its laces."""
    upper, sole, *_ = boot(outfit)
    low = between("z", high=0.0).at((0, 0, 0.098), (-4, 0, 0))
    vamp = Panel(ellipsoid((0.034, 0.12, 0.2)).at((0.117, 0.04, 0.1)), relief=0.0015)
    return [
        Layer(upper.field.grown(-0.005).within(low, 0.01), outfit.leather, [vamp]),
        replace(sole, field=sole.field.grown(-0.003).at((0, 0, -0.003))),
    ]

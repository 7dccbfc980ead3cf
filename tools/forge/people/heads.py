"""The masked head, and what is worn on the face and round the neck."""

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Paint, ramp
from forge.people.fabrics import POLYMER, RUBBER, STEEL, bare_skin, moulded
from forge.people.fields import (
    Field,
    Loft,
    between,
    blend,
    box,
    capsule,
    cord,
    cylinder,
    ellipsoid,
    outline,
    stripes,
    union,
)
from forge.people.folds import Gather, folded
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel, both_sides, placed
from mozu.core.arrays import F32

HEAD = blend(
    0.022,
    ellipsoid((0.077, 0.097, 0.088)).at((0, 0.002, 1.648)),
    ellipsoid((0.062, 0.07, 0.066)).at((0, 0.024, 1.585)),
    capsule((0.047, 0.005, 1.562), (0.011, 0.074, 1.527), 0.016).paired(),  # the jaw
    ellipsoid((0.02, 0.022, 0.016)).at((0.044, 0.062, 1.598)).paired(),  # the cheekbones
    capsule((0, 0.087, 1.622), (0, 0.106, 1.588), 0.005, 0.011),  # the nose
    capsule((0, -0.025, 1.47), (0, -0.008, 1.58), 0.057, 0.052),
)
_ACROSS_THE_EYES = Loft((1.57, 0, 0.012, 0.084, 0.102), (1.67, 0, 0.012, 0.088, 0.108), squareness=2.5).field


def mirrored_outline(*right_half: tuple[float, float]) -> Field:
    """As seen from the front, and reaching back no further than the temples."""
    whole = outline("xz", *right_half, *[(-x, z) for x, z in reversed(right_half)])
    return whole.within(between("y", 0.025))


def _drape(p: F32) -> F32:
    """Creases that hang from the nose, and bunch at the neck."""
    sag = p[2] - 0.45 * p[1] + 0.012 * noise(p.T, 0.04, octaves=1)
    return np.sin(sag * 310) * (0.0007 * ramp(p[2], 1.6, 1.57) + 0.0014 * ramp(p[2] + 0.3 * p[1], 1.55, 1.52))


def balaclava(outfit: Outfit) -> list[Layer]:
    opening = mirrored_outline((0.004, 1.606), (0.04, 1.598), (0.062, 1.612), (0.06, 1.642), (0.004, 1.646))
    panels = [
        Panel(between("x", 0.0).within(between("z", high=1.6))),
        Panel(opening.grown(0.008), relief=0.0015),
        Panel(opening.grown(0.002), bare_skin((176, 128, 100)), -0.003, stitched=False),
    ]
    return [Layer(HEAD.raised(_drape), outfit.mask, panels)]


def goggles(outfit: Outfit) -> list[Layer]:
    shape = mirrored_outline(
        (0.005, 1.615), (0.024, 1.594), (0.06, 1.592), (0.082, 1.606), (0.08, 1.648), (0.005, 1.652)
    )
    glass = Panel(shape.grown(-0.007), outfit.lens, -0.002, stitched=False)
    return [Layer(_ACROSS_THE_EYES.within(shape, 0.006), RUBBER, [glass])]


def shooting_glasses(outfit: Outfit) -> list[Layer]:
    shape = mirrored_outline(
        (0.004, 1.622), (0.018, 1.604), (0.052, 1.603), (0.074, 1.62), (0.074, 1.637), (0.004, 1.637)
    )
    brow = Panel(between("z", 1.631), POLYMER, 0.001, stitched=False)
    return [Layer(_ACROSS_THE_EYES.grown(-0.008).within(shape), outfit.lens, [brow])]


def respirator(outfit: Outfit) -> list[Layer]:
    face = HEAD.grown(0.007).within(
        between("y", 0.0).at((0, 0.025, 1.6), (-10, 0, 0)).within(between("z", 1.505))
    )
    snout = capsule((0, 0.07, 1.585), (0, 0.108, 1.552), 0.032, 0.028)
    grille = Panel(stripes("z", 0.007, 0.003).within(cylinder(0.019, 0.1)), RUBBER, -0.002, stitched=False)
    valve = Layer(cylinder(0.024, 0.03, 0.005), POLYMER, [grille])
    ribs = Panel(stripes("z", 0.01, 0.002), relief=0.001, stitched=False)
    inlet = Panel(cylinder(0.012, 0.1), RUBBER, -0.003, stitched=False)
    canister = Layer(cylinder(0.036, 0.036, 0.006), moulded((72, 78, 66)), [ribs, inlet])
    glass = Panel(cylinder(0.021, 0.1), outfit.lens, -0.002, stitched=False)
    eyepiece = Layer(cylinder(0.027, 0.03, 0.004), STEEL, [glass])
    return [
        Layer(blend(0.015, face, snout), RUBBER),
        *placed([valve], (0, 0.125, 1.54), (-120, 0, 0)),
        *placed([canister], (-0.066, 0.092, 1.545), (-112, 0, 52)),
        *both_sides(placed([eyepiece], (0.036, 0.094, 1.622), (-90, 0, -20))),
    ]


def headset(outfit: Outfit) -> list[Layer]:
    cup = box((0.036, 0.06, 0.078), 0.017).at((0.094, 0, 1.612), (-8, 0, 0))
    seal = Panel(between("x", high=0.088), RUBBER, stitched=False)
    lid = Panel(box((0.1, 0.03, 0.04), 0.008).at((0.13, 0, 1.606)), relief=0.0015, stitched=False)
    yoke = box((0.012, 0.022, 0.05), 0.004).at((0.11, 0, 1.652))
    boom = cord(0.0035, (-0.1, 0.025, 1.595), (-0.078, 0.075, 1.566), (-0.04, 0.102, 1.558))
    microphone = capsule((-0.04, 0.102, 1.558), (-0.024, 0.107, 1.558), 0.008)
    ears = both_sides([Layer(cup, outfit.shell, [seal, lid]), Layer(yoke, POLYMER)])
    return [*ears, Layer(union(boom, microphone), RUBBER)]


def scarf(paint: Paint) -> list[Layer]:
    wound = Loft(
        (1.43, 0, 0.045, 0.06, 0.075),
        (1.47, 0, 0.008, 0.098, 0.112),
        (1.505, 0, -0.008, 0.092, 0.102),
        (1.545, 0, -0.018, 0.07, 0.078),
    )
    folds = folded(wound, 0.6, [Gather((1.44, 1.54), 34, 0.007, 10, reach=0.11)], seed=3)
    return [Layer(folds.within(between("z", high=0.0).at((0, 0, 1.53), (-12, 0, 0)), 0.012), paint)]

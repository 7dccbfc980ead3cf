"""A gloved right hand, along the hand's axes: x to the knuckles, y to the thumb, z to the palm."""

from itertools import pairwise

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Paint, ramp
from forge.people.fabrics import POLYMER, RUBBER
from forge.people.fields import (
    Field,
    Loft,
    between,
    blend,
    box,
    capsule,
    column,
    ellipsoid,
    length,
    outline,
    stripes,
    union,
)
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel
from forge.people.skeleton import FINGER_POINTS, FINGERS, HAND_AXES, REST, unit
from mozu.core.arrays import F32, F64

FINGER_RADII = {  # at the three joints and the tip
    "thumb": (0.018, 0.0135, 0.0118, 0.0102),
    "index": (0.012, 0.0104, 0.0094, 0.0084),
    "middle": (0.012, 0.0106, 0.0096, 0.0086),
    "ring": (0.0115, 0.0101, 0.0092, 0.0082),
    "little": (0.011, 0.0092, 0.0084, 0.0076),
}
_THUMB_NAIL = unit(np.array([0.0, 0.8, -0.6]))
_ALONG_X = np.eye(3)[[1, 2, 0]]
WRIST = Loft(
    (-0.075, 0, 0, 0.03, 0.025), (-0.04, 0, 0, 0.028, 0.0215), (-0.012, 0, 0, 0.0265, 0.019), squareness=2.3
).field.along((0, 0, 0), _ALONG_X)
_PALM = Loft(
    (-0.024, 0, 0, 0.03, 0.0228),
    (-0.006, 0, 0, 0.0295, 0.0215),
    (0.018, 0, 0.001, 0.035, 0.02),
    (0.048, -0.001, 0.001, 0.041, 0.017),
    (0.078, 0, 0, 0.042, 0.0145),
    (0.094, 0.004, 0, 0.034, 0.011),
    squareness=2.5,
).field.along((0, 0, 0), _ALONG_X)


def _phalanges(finger: str) -> list[tuple[F64, F64]]:
    """Each bone's ends; the last stops short by its radius, so that the glove ends at the tip."""
    points = FINGER_POINTS[finger].copy()
    points[3] -= unit(points[3] - points[2]) * FINGER_RADII[finger][3] * 0.7
    return list(pairwise(points))


def _finger(finger: str) -> Field:
    radii = pairwise(FINGER_RADII[finger])
    return union(*(capsule(*ends, *radius) for ends, radius in zip(_phalanges(finger), radii, strict=True)))


def _back_of(finger: str) -> F64:
    return _THUMB_NAIL if finger == "thumb" else np.array([0.3, 0.0, -0.95])


def _on_phalanx(field: Field, finger: str, index: int, share: float) -> Field:
    """Placed on a bone, with x along it and z out of the finger's back."""
    start, end = _phalanges(finger)[index]
    way = unit(end - start)
    across = unit(np.cross(_back_of(finger), way))
    return field.along(start + (end - start) * share, np.array([way, across, np.cross(way, across)]))


def _wrinkles(p: F32) -> F32:
    """Rings round each finger joint and the wrist."""
    wander = noise(p.T, 0.011, octaves=1, seed=21)
    height = 0.0003 * np.sin(p[0] * 800 + 1.5 * wander) * ramp(np.abs(p[0] - 0.004), 0.013, 0.002)
    for finger in FINGERS:
        for start, end in _phalanges(finger)[1:]:
            offset = p - column(start)
            along = unit(end - start).astype(np.float32) @ offset
            near = ramp(length(offset), 0.016, 0.013) * ramp(np.abs(along), 0.008, 0.001)
            height += near * (0.0004 + 0.00016 * np.cos(along * 1400 + 1.5 * wander))
    return height


def _hand() -> Field:
    palm = blend(
        0.012,
        _PALM,
        capsule((0.02, -0.018, 0.009), (0.07, -0.03, 0.008), 0.015, 0.011),  # the heel of the hand
        capsule((0.1, 0.03, 0.007), (0.089, -0.031, 0.01), 0.009),  # the pads under the knuckles
        capsule((0.066, 0.028, 0.003), (0.05, 0.048, 0.02), 0.009),  # the web of the thumb
        ellipsoid((0.026, 0.018, 0.015)).at((0.034, 0.02, 0.016), (0, 0, 35)),  # the ball of the thumb
    )
    fingers = union(*(_finger(finger) for finger in FINGERS[1:]))
    return blend(0.007, blend(0.01, palm, _finger("thumb")), fingers)


def _palm_panels(outfit: Outfit) -> list[Panel]:
    """Leather on all that grips, wrapped over the fingertips, with a second skin where it wears."""
    undersides = [_finger(finger).grown(0.001).at(-0.006 * _back_of(finger)) for finger in FINGERS[1:]]
    thumb_pad = _finger("thumb").at(-0.007 * _THUMB_NAIL).within(between("x", 0.05))
    tips = [ellipsoid((0.0125,) * 3).at(FINGER_POINTS[finger][3]) for finger in FINGERS]
    plan = outline(
        "xy", (0.012, -0.05), (0.012, -0.004), (0.04, 0.006), (0.066, 0.042), (0.106, 0.046), (0.1, -0.05)
    )
    palm = plan.within(between("z", 0.003))
    gusset = _finger("thumb").grown(0.006).at(0.012 * _THUMB_NAIL).within(between("x", 0.014))
    saddle = capsule((0.082, 0.04, 0.008), (0.056, 0.046, 0.024), 0.014)
    heel = box((0.052, 0.026, 0.03), 0.01).at((0.042, -0.02, 0.025), (0, 0, -8))
    return [
        Panel(gusset, relief=0.0005),
        Panel(union(palm, thumb_pad, *undersides, *tips), outfit.leather, 0.0004),
        Panel(saddle, outfit.leather, 0.0006),
        Panel(heel, relief=0.0015),
    ]


def _back_panels(outfit: Outfit) -> list[Panel]:
    quilted = outline("xy", (0.02, -0.02), (0.06, -0.031), (0.066, 0.027), (0.024, 0.016)).grown(0.002)
    quilted = quilted.within(between("z", high=-0.004))
    quilting = stripes("x", 0.011, 0.0006).at((0, 0, 0), (0, 0, -14)).within(quilted.grown(-0.003))
    return [
        Panel(quilted, outfit.leather, 0.0014),
        Panel(quilting, relief=-0.001, stitched=False),
        Panel(between("x", high=-0.004), relief=0.0006),
        Panel(between("x", high=-0.019), outfit.webbing, 0.0004, stitched=False),
    ]


def _knuckle_guard(hand: Field) -> Layer:
    plan = outline("xy", (0.068, -0.036), (0.086, -0.038), (0.101, 0.006), (0.098, 0.037), (0.077, 0.036))
    plate = hand.grown(0.002).within(plan.grown(0.002), 0.002).within(between("z", high=-0.003))
    domes = [
        ellipsoid((0.0115, 0.0082, 0.0065)).at(FINGER_POINTS[finger][0] * (1, 0.92, 1) - (0.004, 0, 0.0125))
        for finger in FINGERS[1:]
    ]
    return Layer(blend(0.004, plate, *domes), POLYMER)


def _finger_pads() -> list[Layer]:
    """Ribbed rubber on the backs of the fingers."""
    pads = []
    for finger in FINGERS:
        for index in (1,) if finger == "thumb" else (0, 1):
            radius, size = FINGER_RADII[finger][index + 1], (0.019, 0.013)[index]
            pad = box((size, 0.0115, 0.006), 0.0027).at((0, 0, radius - 0.0006))
            ribs = Panel(stripes("x", 0.0045, 0.0007), relief=-0.0005, stitched=False)
            pads.append(_pad_on(Layer(pad, RUBBER, [ribs]), finger, index))
    return pads


def _pad_on(pad: Layer, finger: str, index: int) -> Layer:
    return pad.moved(lambda field: _on_phalanx(field, finger, index, (0.6, 0.52)[index]))


def _wrist_strap() -> Layer:
    strap = _PALM.grown(0.003).within(box((0.016, 0.056, 0.04), 0.005).at((-0.011, -0.006, -0.022)), 0.002)
    grip = stripes("y", 0.004, 0.0012).within(box((0.011, 0.022, 0.1)).at((-0.011, 0.006, 0)), 0.0005)
    return Layer(strap, RUBBER, [Panel(grip, relief=0.0005, stitched=False)])


def on_hand(field: Field) -> Field:
    return field.along(REST["hand_r"], HAND_AXES)


def glove(outfit: Outfit, wrist: Paint) -> list[Layer]:
    hand = _hand()
    fabric = Layer(hand.raised(_wrinkles), outfit.glove, [*_palm_panels(outfit), *_back_panels(outfit)])
    layers = [fabric, Layer(WRIST, wrist), _knuckle_guard(hand), _wrist_strap(), *_finger_pads()]
    return [layer.moved(on_hand) for layer in layers]


def bare_hand(skin: Paint) -> list[Layer]:
    return [Layer(on_hand(blend(0.008, _hand().grown(-0.001).raised(_wrinkles), WRIST)), skin)]

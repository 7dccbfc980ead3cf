"""The head of one who shows only his eyes, and the hats of the people in the story."""

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels
from forge.people.fabrics import Color, leather, moulded
from forge.people.fields import (
    Field,
    Loft,
    between,
    blend,
    box,
    capsule,
    ellipsoid,
    outline,
    stripes,
    union,
)
from forge.people.heads import HEAD
from forge.people.sculpture import Layer, Panel, placed
from mozu.core.arrays import Vec

_EYE = (0.032, 0.09, 1.623)
_FACE = blend(0.008, HEAD, capsule((0.012, 0.086, 1.643), (0.05, 0.072, 1.644), 0.008).paired()).without(
    ellipsoid((0.018, 0.009, 0.008)).at((0.032, 0.095, 1.625), (0, 0, -16)).paired(), 0.008
)
_EAR = ellipsoid((0.008, 0.016, 0.027)).at((0.075, -0.002, 1.612), (12, 8, 14))
_HAIRLINE = outline(
    "yz", (0.2, 1.69), (0.055, 1.68), (0.035, 1.65), (0.03, 1.612), (0.018, 1.612), (0.012, 1.645),
    (-0.02, 1.64), (-0.035, 1.585), (-0.2, 1.54), (-0.2, 1.8), (0.2, 1.8),
)  # fmt: skip


def _hair(color: Color) -> Paint:
    def paint(texels: Texels) -> Coat:
        strands = noise(texels.position, (0.002, 0.002, 0.02), octaves=2, seed=40)
        return Coat(color, 0.7, height=0.0004 * strands).shaded(1 + 0.3 * strands)

    return paint


def _plain(color: Color, roughness: float) -> Paint:
    return lambda _: Coat(color, roughness)


def _on_face(*corners: tuple[float, float]) -> Field:
    """A shape on the right side, as seen from the front, and its mirror image."""
    return outline("xz", *corners).within(between("y", 0.04), 0.0005).paired()


def bare_head(skin: Paint, hair_color: Color) -> list[Layer]:
    hair = _hair(hair_color)
    eye = _on_face(
        (0.018, 1.622), (0.026, 1.6265), (0.037, 1.627), (0.047, 1.6235), (0.038, 1.6195), (0.027, 1.619)
    )
    iris = ellipsoid((0.0056, 0.1, 0.0056)).at(_EYE).paired().within(eye, 0.0005)
    brow = _on_face((0.013, 1.638), (0.015, 1.643), (0.04, 1.647), (0.056, 1.639), (0.04, 1.642))
    panels = [
        Panel(eye.at((0, 0, 0.0016)), _plain((46, 32, 28), 0.7), 0.0006, stitched=False),
        Panel(eye, _plain((196, 186, 176), 0.3), stitched=False),
        Panel(iris, _plain((34, 24, 20), 0.2), stitched=False),
        Panel(brow, hair, 0.0006, stitched=False),
    ]
    hollow = Panel(_EAR.grown(-0.003).at((0.006, 0.002, 0)).paired(), relief=-0.002, stitched=False)
    return [
        Layer(_FACE, skin, panels),
        Layer(_EAR.paired(), skin, [hollow]),
        Layer(HEAD.grown(0.004).within(_HAIRLINE, 0.004), hair),
    ]


def crest(color: Color) -> list[Layer]:
    """Stiffened into spikes, from the brow to the nape."""
    spikes = []
    for angle in np.radians(np.linspace(48, 178, 10)).tolist():
        way = np.array([0, np.cos(angle), np.sin(angle)])
        root: Vec = (0, 0.088 * way[1], 1.648 + 0.08 * way[2])
        spikes.append(capsule(root, root + 0.095 * way + (0, -0.022, 0), 0.024, 0.007))
    return [Layer(blend(0.02, *spikes), _hair(color))]


def knot(paint: Paint, height: float) -> list[Layer]:
    """At the back of the head, with two loose ends."""
    at = np.array([0, -0.088, height])
    ends = [capsule(at, at + way, 0.014, 0.006) for way in ((0.06, -0.06, -0.07), (-0.045, -0.08, -0.04))]
    return [Layer(blend(0.008, ellipsoid((0.02, 0.026, 0.018)).at(at), *ends), paint)]


def sweatband(paint: Paint) -> list[Layer]:
    band = between("z", -0.02, 0.02).at((0, 0, 1.672), (12, 0, 0))
    return [Layer(HEAD.grown(0.013).within(band, 0.005), paint)]


def _below_the_eyes(proud: float) -> Field:
    """Cloth stretched from the nose to the chin."""
    return blend(0.03, HEAD, capsule((0, 0.098, 1.585), (0, 0.085, 1.54), 0.012)).grown(proud)


def gaiter(paint: Paint) -> list[Layer]:
    """A tube of cloth, pulled up over the nose."""
    top = between("z", high=0.0).at((0, 0.1, 1.606), (10, 0, 0))
    folds = Panel(
        stripes("z", 0.017, 0.008).at((0, 0, 0), (22, 0, 0)).within(between("z", high=1.56)),
        relief=0.002,
        stitched=False,
    )
    return [Layer(_below_the_eyes(0.003).within(top), paint, [folds])]


def beret(paint: Paint) -> list[Layer]:
    """Standing behind its badge over the left eye, and pulled down to the right ear."""
    tilt = (0, 0, 1.664), (9, 3, 0)
    band = HEAD.grown(0.006).within(between("z", 0.0).at(*tilt))
    crown = ellipsoid((0.092, 0.102, 0.032)).at((0.008, 0.002, 1.714), (9, 14, 0))
    droop = ellipsoid((0.024, 0.074, 0.036)).at((0.086, -0.006, 1.678), (9, -24, 0))
    hem = Panel(between("z", high=0.009).at(*tilt), leather((40, 36, 34)), 0.001)
    badge = Panel(
        ellipsoid((0.011, 0.04, 0.013)).at((-0.036, 0.09, 1.712)),
        moulded((206, 178, 96), 0.35),
        0.002,
        stitched=False,
    )
    return [Layer(blend(0.016, band, crown, droop), paint, [hem, badge])]


def hard_hat(paint: Paint) -> list[Layer]:
    dome = blend(
        0.012,
        ellipsoid((0.095, 0.114, 0.1)).at((0, 0, 1.666)),
        ellipsoid((0.034, 0.112, 0.103)).at((0, 0, 1.666)),
    )
    brim = Loft((1.662, 0, 0.016, 0.108, 0.142), (1.672, 0, 0.012, 0.104, 0.132)).field
    cross = union(box((0.03, 0.1, 0.01)), box((0.01, 0.1, 0.03))).at((0, 0.12, 1.708))
    green = moulded((40, 118, 72))
    marks = [Panel(cross, green, stitched=False), Panel(between("z", 1.682, 1.688), green, stitched=False)]
    level = Layer(blend(0.008, dome.within(between("z", 1.664)), brim), paint, marks)
    return placed(
        placed([level], (0, 0, -1.664)), (0, -0.002, 1.668), (11, 0, 0)
    )  # pushed back, off his face

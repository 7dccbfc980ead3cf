"""A bare head, and the hats, masks and glasses of the people in the story."""

from dataclasses import replace

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.people.fabrics import STEEL, Color, cloth, leather, moulded, smooth_skin
from forge.people.fields import (
    Field,
    Loft,
    between,
    blend,
    box,
    capsule,
    cord,
    ellipsoid,
    outline,
    stripes,
    union,
)
from forge.people.heads import HEAD, mirrored_outline
from forge.people.sculpture import Layer, Panel
from mozu.core.arrays import F32, Vec

_EYE = (0.032, 0.09, 1.623)
_FACE = blend(0.008, HEAD, capsule((0.012, 0.086, 1.643), (0.05, 0.072, 1.644), 0.008).paired()).without(
    ellipsoid((0.018, 0.009, 0.008)).at((0.032, 0.095, 1.625), (0, 0, -16)).paired(), 0.008
)
_CHEEKS = ellipsoid((0.022, 0.026, 0.03)).at((0.034, 0.054, 1.568)).paired()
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


def _complexion(tone: Color, hair_color: Color, stubble: float, lips: Color) -> Paint:
    def paint(texels: Texels) -> Coat:
        x, y, z = np.abs(texels.position[:, 0]), texels.position[:, 1], texels.position[:, 2]

        def spot(centre: tuple[float, float], radii: tuple[float, float], edge: float = 0.0) -> F32:
            away = np.hypot((x - centre[0]) / radii[0], (z - centre[1]) / radii[1])
            return ramp(away, 1.0, edge) * ramp(y, 0.03, 0.05)

        coat = smooth_skin(tone)(texels)
        coat = coat.tinted(np.multiply(tone, (1.0, 0.78, 0.76)), 0.55 * spot((0.044, 1.592), (0.032, 0.026)))
        coat = coat.shaded(1 - 0.2 * spot((0.03, 1.627), (0.027, 0.016)))
        jaw = ramp(z + 0.25 * y - 0.35 * x, 1.602, 1.588) * ramp(y, 0.0, 0.025) * ramp(z, 1.495, 1.52)
        coat = coat.tinted(hair_color, stubble * jaw)
        coat = coat.tinted(lips, spot((0, 1.557), (0.025, 0.0095), 0.7))
        parting = spot((0, 1.5575), (0.027, 0.0017), 0.3) + spot((0.0085, 1.578), (0.0055, 0.003), 0.3)
        return coat.tinted((62, 34, 30), 0.85 * parting)

    return paint


def bare_face(tone: Color, hair_color: Color, stubble: float = 0.0, is_slight: bool = False) -> list[Layer]:
    """A head with the mouth and nostrils that a mask would have hidden. A slight one has a finer jaw."""
    face, *rest = bare_head(smooth_skin(tone), hair_color)
    mouth = union(
        ellipsoid((0.021, 0.008, 0.0042)).at((0, 0.089, 1.5615)),
        ellipsoid((0.018, 0.008, 0.0048)).at((0, 0.0875, 1.553)),
    )
    wings = ellipsoid((0.008, 0.009, 0.007)).at((0.011, 0.098, 1.584)).paired()
    chin = ellipsoid((0.02, 0.016, 0.016)).at((0, 0.076, 1.53))
    shape = blend(0.005, blend(0.012, face.field, _CHEEKS, chin), mouth, wings)
    if is_slight:
        shape = shape.raised(lambda p: -0.007 * ramp(p[2], 1.6, 1.54) * ramp(p[1], 0.06, 0.0))
    red, green, blue = np.multiply(tone, (0.9, 0.52, 0.6) if is_slight else (0.86, 0.68, 0.72)).astype(int)
    paint = _complexion(tone, hair_color, stubble, (red, green, blue))
    return [replace(face, field=shape, paint=paint), *rest]


def _head_of_hair(color: Color, depth: float, *locks: Field) -> list[Layer]:
    cap = HEAD.grown(depth).within(_HAIRLINE, 0.012)
    combed = blend(0.014, cap, *locks).raised(lambda p: 0.0016 * noise(p.T, (0.008, 0.05, 0.05), octaves=2))
    return [Layer(combed, _hair(color))]


def side_parting(color: Color) -> list[Layer]:
    return _head_of_hair(color, 0.008, ellipsoid((0.056, 0.078, 0.03)).at((0.016, 0.022, 1.716), (-8, 12, 0)))


def _fringe() -> Field:
    swept = ellipsoid((0.055, 0.026, 0.03)).at((0.018, 0.07, 1.692), (20, 24, -14))
    return union(swept, ellipsoid((0.016, 0.042, 0.06)).at((0.072, 0.014, 1.64), (-10, 0, 0)).paired())


def bun(color: Color) -> list[Layer]:
    return _head_of_hair(color, 0.012, _fringe(), ellipsoid((0.05, 0.05, 0.046)).at((0, -0.08, 1.752)))


def ponytail(color: Color) -> list[Layer]:
    root, top, end = (0, -0.095, 1.68), (0, -0.155, 1.67), (0, -0.17, 1.53)
    return _head_of_hair(color, 0.008, capsule(root, top, 0.018, 0.03), capsule(top, end, 0.032, 0.012))


def crest(color: Color) -> list[Layer]:
    """Stiffened into spikes, from the brow to the nape."""
    spikes = []
    for angle in np.radians(np.linspace(48, 178, 10)).tolist():
        way = np.array([0, np.cos(angle), np.sin(angle)])
        root: Vec = (0, 0.088 * way[1], 1.648 + 0.08 * way[2])
        spikes.append(capsule(root, root + 0.095 * way + (0, -0.022, 0), 0.024, 0.007))
    return [Layer(blend(0.02, *spikes), _hair(color))]


def moustache(color: Color) -> list[Layer]:
    return [Layer(capsule((0.004, 0.095, 1.57), (0.024, 0.086, 1.564), 0.006, 0.004).paired(), _hair(color))]


def beard(color: Color) -> list[Layer]:
    jaw = outline(
        "yz", (0.016, 1.615), (0.03, 1.615), (0.055, 1.578), (0.13, 1.57), (0.13, 1.48), (0.02, 1.53)
    )
    mouth = ellipsoid((0.028, 0.05, 0.016)).at((0, 0.1, 1.559))
    full = blend(
        0.02, HEAD.grown(0.005), _CHEEKS.grown(0.004), ellipsoid((0.036, 0.03, 0.03)).at((0, 0.072, 1.522))
    )
    return [Layer(full.within(jaw, 0.008).without(mouth, 0.006), _hair(color)), *moustache(color)]


def knot(paint: Paint, height: float) -> list[Layer]:
    """At the back of the head, with two loose ends."""
    at = np.array([0, -0.088, height])
    ends = [capsule(at, at + way, 0.014, 0.006) for way in ((0.06, -0.06, -0.07), (-0.045, -0.08, -0.04))]
    return [Layer(blend(0.008, ellipsoid((0.02, 0.026, 0.018)).at(at), *ends), paint)]


def sweatband(paint: Paint) -> list[Layer]:
    band = between("z", -0.02, 0.02).at((0, 0, 1.672), (12, 0, 0))
    return [Layer(HEAD.grown(0.013).within(band, 0.005), paint)]


def spectacles(frame: Paint = STEEL) -> list[Layer]:
    rim = [
        (0.011, 0.102, 1.634),
        (0.054, 0.09, 1.636),
        (0.054, 0.09, 1.615),
        (0.044, 0.095, 1.609),
        (0.016, 0.102, 1.61),
    ]
    arm = cord(0.0022, rim[1], (0.072, 0.06, 1.636), (0.081, 0.0, 1.638))
    return [Layer(union(cord(0.0022, *rim, rim[0], (0, 0.103, 1.632)), arm).paired(), frame)]


def eye_patch() -> list[Layer]:
    patch = ellipsoid((0.024, 0.06, 0.02)).at((-_EYE[0], _EYE[1], _EYE[2] + 0.002))
    strap = between("z", -0.004, 0.004).at((-_EYE[0], 0, _EYE[2] + 0.012), (0, -22, 0))
    black = _plain((22, 20, 20), 0.6)
    return [
        Layer(HEAD.grown(0.006).within(patch, 0.002), black),
        Layer(_FACE.grown(0.0015).within(strap, 0.0005), black, meshed=False),
    ]


def _below_the_eyes(proud: float) -> Field:
    """Cloth stretched from the nose to the chin."""
    return blend(0.03, HEAD, capsule((0, 0.098, 1.585), (0, 0.085, 1.54), 0.012)).grown(proud)


def pleated_mask(paint: Paint) -> list[Layer]:
    shape = mirrored_outline((0.004, 1.609), (0.03, 1.602), (0.066, 1.597), (0.06, 1.55), (0.03, 1.508))
    pleats = Panel(stripes("z", 0.018, 0.004).within(shape.grown(-0.008)), relief=0.0015, stitched=False)
    loops = outline("yz", (0.04, 1.597), (0.0, 1.634), (0.0, 1.585), (0.04, 1.555)).shell(0.003)
    return [
        Layer(_below_the_eyes(0.002).within(shape), paint, [pleats, Panel(shape.grown(-0.005))]),
        Layer(HEAD.grown(0.001).within(loops, 0.0005), cloth((210, 208, 200)), meshed=False),
    ]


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
    band = HEAD.grown(0.007).within(between("z", 0.0).at((0, 0, 1.662), (8, 0, 0)))
    crown = ellipsoid((0.105, 0.108, 0.034)).at((0.016, 0.004, 1.715), (6, 15, 0))
    hem = Panel(between("z", high=0.009).at((0, 0, 1.662), (8, 0, 0)), leather((40, 36, 34)), 0.001)
    badge = Panel(
        ellipsoid((0.013, 0.04, 0.016)).at((-0.036, 0.09, 1.706)),
        moulded((206, 178, 96), 0.35),
        0.002,
        stitched=False,
    )
    return [Layer(blend(0.02, band, crown), paint, [hem, badge])]


def hard_hat(paint: Paint) -> list[Layer]:
    dome = blend(
        0.012,
        ellipsoid((0.095, 0.114, 0.1)).at((0, 0, 1.666)),
        ellipsoid((0.02, 0.112, 0.108)).at((0, 0, 1.666)),
    )
    brim = Loft((1.662, 0, 0.016, 0.108, 0.142), (1.672, 0, 0.012, 0.104, 0.132)).field
    cross = union(box((0.03, 0.1, 0.01)), box((0.01, 0.1, 0.03))).at((0, 0.12, 1.708))
    green = moulded((40, 118, 72))
    marks = [Panel(cross, green, stitched=False), Panel(between("z", 1.682, 1.688), green, stitched=False)]
    return [Layer(blend(0.008, dome.within(between("z", 1.664)), brim), paint, marks)]


def theatre_cap(paint: Paint) -> list[Layer]:
    top = between("z", 0.0).at((0, 0, 1.652), (12, 0, 0))
    crown = blend(0.03, HEAD.grown(0.007), ellipsoid((0.07, 0.08, 0.04)).at((0, -0.015, 1.705)))
    hem = Panel(top.shell(0.04), relief=0.001)
    return [Layer(crown.raised(lambda p: 0.002 * noise(p.T, 0.025, octaves=2)).within(top), paint, [hem])]

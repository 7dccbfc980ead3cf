"""Townspeople. Bright colours, bare heads and bare limbs say at a glance that they are not to be shot."""

from dataclasses import replace

import numpy as np

from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.people import clothes, weights
from forge.people.fabrics import STEEL, Color, cloth, leather, moulded, smooth_skin
from forge.people.fields import (
    Field,
    Loft,
    between,
    blend,
    box,
    capsule,
    cylinder,
    ellipsoid,
    outline,
    stripes,
    union,
)
from forge.people.figures import WOODLAND
from forge.people.folds import Gather, folded
from forge.people.gloves import bare_hand
from forge.people.portraits import hair
from forge.people.portraits.cast import CLERK, SHOPKEEPER
from forge.people.sculpture import Layer, Panel, Piece, following
from forge.people.uniform import TORSO, on_arm

_FRONT = between("y", 0.02)
_SLIGHT_TORSO = Loft(
    (0.94, 0, -0.012, 0.172, 0.118),
    (1.02, 0, -0.004, 0.156, 0.105),
    (1.12, 0, 0.002, 0.128, 0.09),
    (1.22, 0, 0.002, 0.136, 0.095),
    (1.32, 0, -0.002, 0.148, 0.098),
    (1.4, 0, -0.012, 0.158, 0.085),
    (1.445, 0, -0.02, 0.15, 0.064),
    (1.475, 0, -0.025, 0.085, 0.055),
    (1.49, 0, -0.025, 0.05, 0.045),
    squareness=2.2,
)


def _person(body: list[Layer], head: list[Piece], skin: Paint, shoes: Color) -> list[Piece]:
    shoe = clothes.shoe(replace(WOODLAND, leather=leather(shoes)))
    return [
        Piece(body, weights.body, triangles=3400, grain=0.004),
        *head,
        Piece(bare_hand(skin), weights.hand, triangles=560, grain=0.002, detail=1.4, paired=True),
        Piece(shoe, weights.body, triangles=240, grain=0.003, detail=0.8, paired=True),
    ]


def _knitted(color: Color) -> Paint:
    def paint(texels: Texels) -> Coat:
        ribs = np.cos(texels.position[:, 0] * (2 * np.pi / 0.016)) * np.abs(texels.normal[:, 1])
        return cloth(color)(texels).shaded(1 + 0.05 * ribs).raised(0.0005 * ribs)

    return paint


def _dotted(ground: Color, dots: Color) -> Paint:
    def paint(texels: Texels) -> Coat:
        x, y, z = texels.position.T
        round_about, down = np.arctan2(y, np.abs(x) - 0.11) * 13 / (2 * np.pi), z / 0.05
        away = np.hypot((round_about + 0.5 * np.floor(down)) % 1 - 0.5, down % 1 - 0.5)
        return cloth(ground)(texels).tinted(dots, ramp(away, 0.2, 0.13))

    return paint


def _on_chest(*right_half: tuple[float, float]) -> Field:
    return outline("xz", *right_half, *[(-x, z) for x, z in reversed(right_half)]).within(_FRONT)


def _shirt_collar() -> Field:
    band = Loft(
        (1.41, 0, -0.008, 0.092, 0.094),
        (1.45, 0, -0.01, 0.086, 0.088),
        (1.49, 0, -0.016, 0.07, 0.072),
        (1.54, 0, -0.02, 0.06, 0.064),
    )
    top = between("z", high=0.0).at((0, -0.02, 1.512), (-20, 0, 0))
    return band.field.within(top, 0.005)


def _satchel(torso: Field) -> list[Layer]:
    hide = leather((112, 70, 42))
    lane = between("z", -0.017, 0.017).at((0, 0, 1.3), (0, -56, 0)).within(between("x", -0.21, 0.15))
    flap = Panel(between("z", 0.93), relief=0.003)
    clasp = Panel(box((0.2, 0.03, 0.04)).at((-0.155, -0.135, 0.93), (0, 0, 52)), STEEL, 0.002, stitched=False)
    bag = box((0.07, 0.25, 0.2), 0.022).at((-0.155, -0.135, 0.95), (0, 0, 52))
    return [
        *following(weights.trunk, [Layer(torso.grown(0.007).within(lane), hide)]),
        *following(weights.rigid("hips"), [Layer(bag, hide, [flap, clasp])]),
    ]


def clerk() -> list[Piece]:
    """Stout and grey, in shirtsleeves and a yellow slipover."""
    tone, white, wool = CLERK.skin, cloth((222, 222, 216)), _knitted((222, 172, 52))
    torso = blend(0.06, TORSO.field, ellipsoid((0.15, 0.135, 0.16)).at((0, 0.035, 1.12)))
    neckline = _on_chest((0.003, 1.3), (0.075, 1.48), (0.075, 1.56))
    armholes = ellipsoid((0.085, 0.13, 0.165)).at((0.215, -0.01, 1.41)).paired()
    slipover = torso.grown(0.005).within(between("z", 0.99, 1.49), 0.01).without(armholes).without(neckline)
    trim = [
        Panel(edge, _knitted((176, 124, 40)), 0.001)
        for edge in (neckline.grown(0.016), between("z", high=1.03))
    ]
    tie = Panel(_on_chest((0.022, 1.25), (0.009, 1.455), (0.015, 1.485)), cloth((150, 40, 44)), 0.003, False)
    points = Panel(
        outline("xz", (0.008, 1.49), (0.04, 1.43), (0.075, 1.5)).within(_FRONT).paired(), relief=0.003
    )
    cuffs = Panel(clothes.up_to(0.19).without(clothes.up_to(0.165)).paired(), relief=0.001)
    shirt = blend(0.02, torso.within(between("z", 1.02)), clothes.short_sleeves(0.19, 91))
    body = [
        Layer(shirt, white, [points, tie, cuffs]),
        Layer(slipover, wool, trim),
        Layer(_shirt_collar(), white, [points, tie]),
        Layer(clothes.bare_arms(0.002).without(clothes.up_to(0.12).paired()), smooth_skin(tone)),
        clothes.slacks(torso, cloth((104, 102, 108)), 92),
        *_satchel(torso.grown(0.005)),
    ]
    head = hair.headwear(CLERK, hair.side_parting(CLERK.hair))
    return _person(body, head, smooth_skin(tone), (62, 44, 34))


def _neckerchief(paint: Paint) -> list[Layer]:
    band = Loft(
        (1.45, 0, -0.012, 0.074, 0.078), (1.485, 0, -0.018, 0.066, 0.068), (1.53, 0, -0.02, 0.052, 0.056)
    )
    wound = band.field.within(between("z", -0.024, 0.02).at((0, -0.02, 1.492), (-16, 0, 0)), 0.012)
    ends = [
        capsule((0.03, 0.056, 1.465), end, 0.014, 0.006)
        for end in ((0.065, 0.078, 1.41), (0.012, 0.086, 1.4))
    ]
    return [Layer(blend(0.008, wound, *ends), paint)]


def shopkeeper() -> list[Piece]:
    """In a pink cardigan and spotted culottes, with her hair up."""
    tone, wool, cream = SHOPKEEPER.skin, _knitted((206, 92, 110)), cloth((228, 222, 206))
    bust = ellipsoid((0.062, 0.06, 0.058)).at((0.064, 0.068, 1.295)).paired()
    trunk = folded(_SLIGHT_TORSO, 0.8, [Gather((1.04, 1.16), 18, 0.003, 16)], 95)
    sleeves = clothes.close_sleeves(0.38, 96)
    opening = _on_chest((0.004, 1.2), (0.06, 1.44), (0.06, 1.56))
    buttons = union(*(cylinder(0.007, 0.2).at((0, 0.1, z), (90, 0, 0)) for z in (1.0, 1.06, 1.12, 1.18)))
    ribbing = stripes("x", 0.012, 0.004).within(between("z", high=0.985))
    panels = [
        Panel(union(opening.grown(0.018), _on_chest((0.015, 0.9), (0.015, 1.25))), relief=0.002),
        Panel(opening, cream, -0.003, stitched=False),
        Panel(ellipsoid((0.055, 0.12, 0.06)).at((0, 0.03, 1.485)), smooth_skin(tone), -0.002, stitched=False),
        Panel(buttons, moulded((232, 226, 210), 0.3), 0.002, stitched=False),
        Panel(ribbing, relief=-0.001, stitched=False),
        Panel(box((0.07, 0.1, 0.07), 0.008).at((0.09, 0.1, 1.04)).paired(), relief=0.002),
    ]
    slope = between("z", high=0.0).at((0.06, 0, 1.485), (0, 15, 0)).paired()
    cardigan = blend(0.04, blend(0.035, trunk.grown(0.005), bust), sleeves).within(slope, 0.025)
    body = [
        Layer(cardigan, wool, panels),
        *following(weights.trunk, _neckerchief(cloth((58, 110, 104)))),
        clothes.culottes(
            TORSO.field.grown(-0.01), _dotted((226, 218, 196), (58, 110, 104)), cloth((58, 110, 104)), 97
        ),
        Layer(clothes.bare_arms(0.006).without(clothes.up_to(0.34).paired()), smooth_skin(tone)),
        Layer(on_arm(cylinder(0.037, 0.022, 0.008).at((0, -0.012, 0.472))).paired(), moulded((58, 110, 104))),
        clothes.bare_legs(smooth_skin(tone)),
    ]
    pin = Layer(capsule((-0.06, -0.075, 1.74), (0.065, -0.09, 1.775), 0.004), moulded((190, 50, 44), 0.3))
    head = hair.headwear(SHOPKEEPER, hair.bun(SHOPKEEPER.hair), [pin], triangles=1400)
    return _person(body, head, smooth_skin(tone), (128, 44, 44))

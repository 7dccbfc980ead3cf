"""Helmets and hats."""

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Paint
from forge.people.fabrics import POLYMER, RUBBER, STEEL
from forge.people.fields import Field, Loft, between, blend, box, cylinder, ellipsoid, outline, stripes, union
from forge.people.heads import HEAD, mirrored_outline
from forge.people.outfit import Outfit
from forge.people.sculpture import Layer, Panel, both_sides, placed
from mozu.core.arrays import F32

_DOME = blend(
    0.01,
    ellipsoid((0.104, 0.126, 0.108)).at((0, -0.003, 1.658)),
    ellipsoid((0.098, 0.1, 0.1)).at((0, -0.02, 1.64)),
)


def _above(*rim: tuple[float, float]) -> Field:
    """All that is above a line of (y, z), drawn from front to back."""
    return outline("yz", *rim, (-0.2, rim[-1][1]), (-0.2, 1.9), (0.2, 1.9), (0.2, rim[0][1]))


def _rail() -> Layer:
    path = outline(
        "yz", (0.062, 1.664), (0.056, 1.686), (-0.045, 1.688), (-0.088, 1.63), (-0.07, 1.618), (-0.036, 1.664)
    )
    slots = Panel(stripes("y", 0.014, 0.006).within(path.grown(-0.006)), RUBBER, -0.003, stitched=False)
    return Layer(_DOME.grown(0.008).within(path).within(between("x", 0.04)), POLYMER, [slots])


def _shroud() -> Layer:
    """The plate on the brow that night sights clip into."""
    shape = mirrored_outline((0.03, 1.668), (0.026, 1.7), (0.013, 1.724))
    socket = Panel(box((0.022, 0.4, 0.028)).at((0, 0, 1.692)), STEEL, -0.003, stitched=False)
    return Layer(_DOME.grown(0.009).within(shape), POLYMER, [socket])


def _chin_strap(outfit: Outfit) -> Layer:
    lane = outline(
        "yz", (0.03, 1.66), (0.046, 1.66), (0.05, 1.57), (0.092, 1.522), (0.066, 1.5), (0.032, 1.56)
    )
    return Layer(HEAD.grown(0.003).within(lane, 0.002), outfit.webbing, meshed=False)


def high_cut_helmet(outfit: Outfit, cover: Paint) -> list[Layer]:
    cut = _above((0.08, 1.655), (0.055, 1.646), (0.036, 1.656), (-0.03, 1.656), (-0.06, 1.604), (-0.1, 1.594))
    loops = [
        box((0.1, 0.075, 0.034), 0.008).at((0.1, 0.0, 1.716)).paired(),
        box((0.045, 0.11, 0.1), 0.008).at((0, 0.0, 1.79)),
    ]
    panels = [
        Panel(cut.shell(0.012), RUBBER, 0.0015, stitched=False),
        *(Panel(patch, outfit.webbing, 0.0015) for patch in loops),
        Panel(box((0.1, 0.03, 0.014)).at((0.1, 0.0, 1.716)).paired(), outfit.badge, stitched=False),
    ]
    counterweight = box((0.085, 0.032, 0.056), 0.012).at((0, -0.13, 1.665), (-8, 0, 0))
    band = Panel(between("x", -0.012, 0.012), outfit.webbing, 0.002)
    return [
        Layer(_DOME.within(cut, 0.005), cover, panels),
        *both_sides([_rail()]),
        _shroud(),
        Layer(counterweight, outfit.pouches, [band]),
        _chin_strap(outfit),
    ]


def night_sights(outfit: Outfit) -> list[Layer]:
    """Swung up, out of the way."""
    glass = Panel(cylinder(0.012, 0.2), outfit.lens, -0.002, stitched=False)
    knurl = Panel(stripes("z", 0.03, 0.012), RUBBER, 0.001, stitched=False)
    tube = Layer(cylinder(0.0175, 0.085, 0.004), POLYMER, [knurl, glass])
    mount = union(
        box((0.026, 0.05, 0.024), 0.005).at((0, 0.132, 1.702), (25, 0, 0)),
        box((0.05, 0.04, 0.04), 0.006).at((0, 0.13, 1.736), (25, 0, 0)),
    )
    return [*both_sides(placed([tube], (0.031, 0.135, 1.75), (-62, 0, 0))), Layer(mount, POLYMER)]


def bush_hat(outfit: Outfit) -> list[Layer]:
    crown = Loft(
        (1.65, 0, 0, 0.09, 0.108),
        (1.7, 0, 0, 0.087, 0.104),
        (1.738, 0, 0, 0.078, 0.094),
        (1.75, 0, 0, 0.05, 0.066),
    )
    disc = cylinder(0.158, 0.008, 0.003)

    def drooping_brim(p: F32) -> F32:
        x, y, z = p
        overhang = np.maximum(np.hypot(x, 0.9 * y) - 0.088, 0)
        droop = overhang * (0.36 + 0.13 * np.sin(5 * np.arctan2(y, x) + 1)) - 0.06 * y
        return disc.distance(np.stack([x, 0.9 * y, z - 1.662 + droop]))

    brim = Field(drooping_brim, np.array([(-0.16, -0.18, 1.6), (0.16, 0.18, 1.68)]))
    rings = [
        Panel(ellipsoid((r, r / 0.9, 1.0)).at((0, 0, 1.65)), stitched=False) for r in (0.115, 0.132, 0.149)
    ]
    panels = [Panel(between("z", 1.672, 1.694), outfit.webbing, 0.002), Panel(between("z", 1.736))]
    crumpled = crown.field.raised(lambda p: 0.003 * noise(p.T, 0.03, octaves=2))
    return [Layer(crumpled, outfit.uniform, panels), Layer(brim, outfit.uniform, rings)]


def visored_helmet(outfit: Outfit) -> list[Layer]:
    """Closed all round: a deep shell, a slit of thick glass, and a guard for the jaw."""
    cut = _above((0.07, 1.655), (0.045, 1.57), (-0.04, 1.555), (-0.1, 1.57))
    skirt = Loft((1.55, 0, -0.012, 0.114, 0.126), (1.66, 0, -0.005, 0.11, 0.128)).field
    crest = Panel(between("x", -0.026, 0.026), relief=0.003, stitched=False)
    trim = Panel(cut.shell(0.014), RUBBER, 0.0015, stitched=False)
    front = Loft(
        (1.5, 0, 0.02, 0.075, 0.1),
        (1.56, 0, 0.014, 0.104, 0.126),
        (1.69, 0, 0.008, 0.118, 0.134),
        squareness=1.85,
    ).field
    visor = front.within(
        outline("yz", (0.0, 1.61), (0.0, 1.67), (0.2, 1.7), (0.2, 1.48), (0.06, 1.51)), 0.006
    )
    slit = mirrored_outline((0.004, 1.606), (0.06, 1.6), (0.086, 1.616), (0.086, 1.644), (0.004, 1.644))
    vents = stripes("z", 0.011, 0.004).within(mirrored_outline((0.025, 1.525), (0.04, 1.572)))
    panels = [
        Panel(slit.grown(0.008), RUBBER, 0.002, stitched=False),
        Panel(between("z", high=1.588), outfit.carrier, -0.001, stitched=False),
        Panel(vents, RUBBER, -0.003, stitched=False),
    ]
    hinge = cylinder(0.022, 0.022, 0.005).at((0.116, 0.012, 1.642), (0, 90, 0))
    return [
        Layer(blend(0.01, _DOME.grown(0.007), skirt).within(cut, 0.005), outfit.shell, [crest, trim]),
        Layer(
            visor.without(slit.without(front.grown(-0.007))),
            outfit.shell,
            [*panels, Panel(slit, outfit.lens, stitched=False)],
        ),
        *both_sides([Layer(hinge, STEEL)]),
    ]


def riot_helmet(outfit: Outfit) -> list[Layer]:
    """A round shell with a flap for the nape, and a visor that stands well off the whole face."""
    cut = _above((0.075, 1.66), (0.04, 1.575), (-0.04, 1.56), (-0.1, 1.575))
    stripe = Panel(between("x", -0.022, 0.022), outfit.badge, stitched=False)
    nape = Loft((1.49, 0, -0.03, 0.125, 0.125), (1.6, 0, -0.014, 0.104, 0.116)).field
    quilting = Panel(stripes("z", 0.028, 0.002), relief=-0.003, stitched=False)
    glass = Loft((1.5, 0, 0.03, 0.112, 0.135), (1.6, 0, 0.022, 0.12, 0.136), (1.7, 0, 0.008, 0.116, 0.132))
    side = outline("yz", (0.01, 1.69), (0.2, 1.71), (0.2, 1.5), (0.08, 1.515), (0.03, 1.57))
    brow = Panel(between("z", 1.668), RUBBER, 0.002, stitched=False)
    hinge = cylinder(0.02, 0.024, 0.005).at((0.117, 0.02, 1.668), (0, 90, 0))
    return [
        Layer(_DOME.grown(0.008).within(cut, 0.005), outfit.shell, [stripe]),
        Layer(nape.within(between("y", high=-0.025), 0.01), outfit.carrier, [quilting]),
        Layer(glass.field.within(side, 0.006), outfit.lens, [brow]),
        *both_sides([Layer(hinge, STEEL)]),
    ]


def round_helmet(paint: Paint, band: Paint) -> list[Layer]:
    """Cut low over the ears, with a lip."""
    cut = _above((0.085, 1.658), (0.05, 1.645), (0.02, 1.6), (-0.1, 1.585))
    flared = blend(0.02, _DOME, Loft((1.58, 0, -0.012, 0.116, 0.128), (1.66, 0, 0, 0.102, 0.128)).field)
    panels = [
        Panel(cut.shell(0.012), RUBBER, 0.0015, stitched=False),
        Panel(between("z", 1.682, 1.702), band, 0.002),
    ]
    return [Layer(flared.within(cut, 0.005), paint, panels)]


def peaked_cap(paint: Paint) -> list[Layer]:
    crown = blend(0.02, HEAD.grown(0.009), ellipsoid((0.074, 0.07, 0.04)).at((0, 0.025, 1.71)))
    peak = ellipsoid((0.074, 0.1, 0.3)).within(between("z", -0.004, 0.004)).at((0, 0.092, 1.664), (-8, 0, 0))
    seams = [Panel(between("x", 0.0)), Panel(between("y", 0.02))]
    return [
        Layer(crown.within(between("z", 0.0).at((0, 0, 1.655), (7, 0, 0))), paint, seams),
        Layer(peak, paint),
    ]


def headband() -> Layer:
    """A headset's, over a cap."""
    hoop = ellipsoid((0.112, 0.3, 0.122)).at((0, 0, 1.635)).shell(0.012)
    return Layer(hoop.within(box((0.3, 0.028, 0.16)).at((0, 0, 1.72))), POLYMER)

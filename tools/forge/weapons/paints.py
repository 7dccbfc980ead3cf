"""What weapons are made of, after years of service. Lengths are in millimetres."""

import numpy as np
from numpy.typing import ArrayLike

from forge.modelling.marks import scratches
from forge.modelling.noise import noise
from forge.modelling.paint import Amount, Coat, Paint, Texels, ramp
from mozu.core.arrays import F32

BARE_STEEL = Coat((158, 157, 156), roughness=0.3, metalness=1.0)
_GRIME = Coat((44, 38, 31), roughness=0.8, metalness=0.2)
_DUST = Coat((104, 92, 74), roughness=0.9)


def blued_steel(texels: Texels, rubbed: Amount = 0.0) -> Coat:
    """`rubbed` adds to the wear that edges get, where a hand or a lever passes."""
    at = texels.position
    clouds, mottle, grain = noise(at, (22, 45, 22), 4), noise(at, 3.0, 3, seed=1), noise(at, 0.55, 1, seed=2)
    coat = Coat((92, 89, 86), 0.43, 0.85, height=0.004 * grain + 0.01 * mottle)
    coat = coat.shaded(1 + 0.14 * clouds + 0.06 * mottle + 0.03 * grain)
    coat = coat.roughened(0.05 * noise(at, 14, 4, seed=3) + 0.025 * mottle)
    coat = coat.tinted((94, 76, 62), 0.55 * ramp(0.3 * mottle - clouds, 0.2, 1.3))  # blue ages to brown

    exposure = (np.clip(1.45 * texels.convexity, 0, 1.05) + rubbed) * ramp(texels.occlusion, 0.4, 0.8)
    patchy = exposure * (0.85 + 0.5 * noise(at, 16, 2, seed=4))
    coat = coat.under(BARE_STEEL, 0.2 * ramp(patchy, 0.05, 0.7))
    coat = coat.under(BARE_STEEL, 0.75 * ramp(patchy + 0.2 * mottle + 0.12 * grain, 0.62, 1.05))
    scored = scratches(texels, 230) * ramp(texels.occlusion, 0.6, 0.9)
    coat = coat.under(BARE_STEEL, 0.6 * scored).raised(-0.012 * scored)
    return _dirtied(coat, texels, mottle)


def bright_steel(texels: Texels) -> Coat:
    """Unfinished, streaked by sliding and by burnt oil."""
    streaks, smears = noise(texels.position, (0.6, 40, 0.6), 2), noise(texels.position, (6, 22, 6), 4, seed=5)
    coat = BARE_STEEL.shaded(0.92 + 0.06 * streaks).roughened(0.04 + 0.04 * streaks)
    return coat.under(_GRIME, 0.45 * ramp(smears - texels.convexity, -0.3, 1.2))


def laminated_wood(texels: Texels) -> Coat:
    """Birch plies that stand across x, under red shellac. They show as contour lines where it curves."""
    at = texels.position
    depth = (at[:, 0] + 0.35 * noise(at, (30, 45, 14), 3, seed=6)) / 1.5
    zeros = np.zeros_like(depth)
    ply = noise(np.column_stack([np.floor(depth), zeros, zeros]), 0.37, 1)
    glue = ramp(np.abs(depth % 1 - 0.5), 0.3, 0.5)
    figure, pores = noise(at, (5, 70, 4), 4, seed=7), noise(at, (0.5, 7, 0.45), 2, seed=8)
    coat = Coat((146, 86, 44), 0.36, height=0.008 * pores)
    coat = coat.tinted((72, 36, 22), 0.48 + 0.28 * figure + 0.22 * ply)
    coat = coat.shaded(1 - 0.2 * glue + 0.07 * pores).roughened(0.04 * pores)

    blotches, flecks = noise(at, (25, 50, 25), 4, seed=9), noise(at, (1.6, 4, 1.6), 3, seed=10)
    coat = coat.tinted((48, 25, 16), 0.5 * ramp(blotches, 0.0, 1.4)).roughened(0.08 * ramp(blotches, 0, 1))
    chipped = ramp(0.9 * texels.convexity + 0.42 * flecks - 0.3 * blotches, 0.75, 0.95)
    scored, dents = scratches(texels, 330), ramp(noise(at, (3, 5, 3), 2, seed=11), 1.05, 1.5)
    coat = coat.under(Coat((150, 108, 66), 0.68, height=-0.04), 0.65 * chipped + 0.45 * scored)
    return _dirtied(coat.shaded(1 - 0.35 * dents).raised(-0.12 * dents), texels, flecks)


def bakelite(texels: Texels) -> Coat:
    fibres = noise(texels.position, (2.5, 2.5, 6), 4, seed=12)
    coat = Coat((72, 36, 25), 0.38 + 0.04 * fibres).tinted((44, 22, 17), 0.45 + 0.4 * fibres)
    coat = coat.tinted((122, 76, 52), 0.5 * texels.convexity + 0.4 * scratches(texels, 260))
    return _dirtied(coat, texels, fibres)


def walnut(texels: Texels) -> Coat:
    """Solid and oiled, with its grain along y."""
    at = texels.local
    rings = 4.5 * noise(at, (34, 380, 30), 2, seed=15) + 0.12 * noise(at, (4, 22, 4), 2, seed=16)
    figure, pores = noise(at, (6, 90, 5), 4, seed=7), noise(at, (0.7, 9, 0.7), 2, seed=8)
    coat = Coat((108, 70, 42), 0.44 + 0.04 * pores, height=0.012 * pores)
    coat = coat.tinted((48, 29, 20), 0.38 + 0.26 * figure + 0.3 * ramp(np.abs(rings % 1 - 0.5), 0.2, 0.5))
    dents = ramp(noise(at, (3, 5, 3), 2, seed=11), 1.05, 1.5)
    coat = coat.shaded(1 + 0.08 * pores - 0.35 * dents).raised(-0.14 * dents)
    coat = coat.under(Coat((158, 120, 80), 0.66), 0.35 * texels.convexity + 0.35 * scratches(texels, 380))
    return _dirtied(coat, texels, figure)


def coated(
    color: ArrayLike, roughness: float, metalness: float, wear: float, base: Coat = BARE_STEEL
) -> Paint:
    """A thin finish on metal. At a `wear` of 1, most edges have lost it."""

    def paint(texels: Texels) -> Coat:
        at = texels.position
        clouds, mottle = noise(at, (20, 50, 20), 4, seed=17), noise(at, 2.6, 3, seed=18)
        coat = Coat(color, roughness, metalness, 0.008 * mottle).shaded(1 + 0.07 * clouds + 0.03 * mottle)
        coat = coat.roughened(0.06 * noise(at, 15, 4, seed=3) + 0.02 * mottle)
        in_the_open = ramp(texels.occlusion, 0.45, 0.85)
        edges = np.clip(1.45 * texels.convexity, 0, 1.05) * in_the_open
        knocks = edges * (0.8 + 0.45 * noise(at, 14, 2, seed=4)) + 0.26 * mottle + 0.16 * clouds
        lost = ramp(knocks + 0.7 * wear, 0.92, 1.3) + 0.7 * wear * scratches(texels, 340) * in_the_open
        coat = coat.under(base, 0.22 * edges).under(base, 0.7 * lost).raised(-0.02 * lost)
        return _dusted(coat, texels, mottle)

    return paint


phosphated = coated((86, 86, 84), 0.46, 0.75, wear=0.6)
nitrided = coated((76, 75, 74), 0.37, 0.8, wear=0.6)
anodised = coated((78, 77, 76), 0.42, 0.7, wear=0.5, base=Coat((176, 177, 180), 0.38, 1.0))
olive_enamel = coated((72, 76, 52), 0.5, 0.0, wear=0.85, base=Coat((122, 118, 112), 0.42, 0.9))


def polymer(color: ArrayLike, roughness: float = 0.52) -> Paint:
    """Moulded with a fine grain, which hands polish and knocks whiten."""

    def paint(texels: Texels) -> Coat:
        at = texels.position
        clouds, grain = noise(at, (24, 44, 24), 4, seed=19), noise(at, 1.6 * texels.size, 1, seed=2)
        coat = Coat(color, roughness, height=0.018 * texels.size * grain)
        coat = coat.shaded(1 + 0.07 * clouds + 0.02 * grain).roughened(0.06 * noise(at, 18, 4, seed=3))
        scuffs = 0.24 * np.clip(texels.convexity, 0, 1) * (1 + clouds) + 0.26 * scratches(texels, 380)
        coat = coat.tinted((150, 148, 140), scuffs * ramp(texels.occlusion, 0.5, 0.85))
        return _dusted(coat, texels, noise(at, 3.5, 3, seed=18))

    return paint


black_polymer = polymer((46, 46, 46), roughness=0.47)
rubber = polymer((33, 33, 34), roughness=0.78)


def webbing(color: ArrayLike) -> Paint:
    def paint(texels: Texels) -> Coat:
        stains, weave = noise(texels.position, 30, 5, seed=20), noise(texels.position, 1.6 * texels.size, 1)
        coat = Coat(color, 0.92, height=0.1 * texels.size * weave).shaded(1 + 0.1 * stains + 0.08 * weave)
        return _dirtied(coat.shaded(1 + 0.25 * texels.convexity), texels, stains)

    return paint


def sight_black(_: Texels) -> Coat:
    """Dull, so that no glint shifts the aim."""
    return Coat((30, 30, 32), 0.75, 0.3)


def coated_glass(_: Texels) -> Coat:
    return Coat((52, 34, 78), 0.06, 1.0)


def brass(texels: Texels) -> Coat:
    tarnish = noise(texels.position, (3, 9, 3))
    return Coat((208, 168, 92), 0.3 + 0.04 * tarnish, 1.0).shaded(1 + 0.07 * tarnish)


shell_plastic = polymer((122, 28, 24), roughness=0.38)


def lacquered_case(texels: Texels) -> Coat:
    return Coat((176, 132, 74), 0.3, 1.0).shaded(1 + 0.08 * noise(texels.position, (2, 9, 2)))


def copper(texels: Texels) -> Coat:
    return Coat((204, 122, 84), 0.28, 1.0).shaded(1 + 0.06 * noise(texels.position, 3))


def stamped(coat: Coat, mark: Amount, depth: float = 0.12) -> Coat:
    """Letters struck into metal, with old white paint left in them."""
    return coat.under(Coat((168, 164, 150), 0.75), 0.7 * mark).raised(-depth * mark)


def _dirtied(coat: Coat, texels: Texels, unevenness: F32) -> Coat:
    sheltered = ramp(texels.occlusion + 0.06 * unevenness, 0.72, 0.25) + ramp(texels.convexity, -0.1, -0.9)
    return coat.under(_GRIME, 0.55 * np.minimum(sheltered, 1))


def _dusted(coat: Coat, texels: Texels, unevenness: F32) -> Coat:
    """On a dark finish, what gathers in the corners is paler than it."""
    smears = noise(texels.position, (11, 34, 11), 5, seed=21)
    creases = ramp(texels.convexity + 0.12 * unevenness, -0.1, -0.8)
    sheltered = ramp(texels.occlusion + 0.08 * unevenness, 0.78, 0.45) * ramp(texels.occlusion, 0.1, 0.4)
    oily, dusty = ramp(smears, -0.1, -1.1), ramp(smears + 0.3 * unevenness, 0.25, 1.5)
    coat = coat.shaded(1 - 0.16 * oily).roughened(-0.1 * oily)
    return coat.under(_DUST, 0.2 * np.maximum(creases, sheltered) + 0.16 * dusty)

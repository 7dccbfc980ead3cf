"""Gates, lanterns, ropes and statues."""

from itertools import product

import numpy as np
from manifold3d import Manifold

from forge.missions.valley.models.joinery import FLAME, Joinery
from forge.missions.valley.models.roofs import GILT, SOOT
from forge.modelling.shapes import both_sides, box, extrude, hoop, lathe, loft, ring, tube

STRAW = (1.0, 0.86, 0.55)


def _lintel(half: float, z: float, section: list[tuple[float, float]]) -> Manifold:
    """It curves up towards its ends, which are cut on the slant."""
    rings = []
    for along in np.linspace(-1, 1, 11):
        points = ring(section, "x", along * half)
        points[:, 0] += along * 0.45 * points[:, 2]
        rings.append(np.add(points, (0, 0, z + 0.3 * abs(along) ** 2.6)))
    return loft(rings)


def torii() -> Joinery:
    """3 m between its pillars, and 3.1 m under its tie beam."""
    model = Joinery()
    pillar = tube([(1.75, 0, -1.2), (1.56, 0, 4.0)], (0.21, 0.17), 12)
    model.add(both_sides(pillar), "wood_vermilion")
    model.add(
        both_sides(lathe([(-1.2, 0.27), (0.5, 0.25), (0.56, 0.2)], "z", 12, at=(1.7, 0))), "plaster", SOOT
    )
    model.add(box((-2.35, 2.35), (-0.075, 0.075), (3.1, 3.38)), "wood_vermilion")
    model.add(both_sides(box((1.25, 1.95), (-0.06, 0.06), (3.38, 3.45))), "plaster", SOOT)
    model.add(_lintel(2.5, 3.9, [(-0.15, 0), (0.15, 0), (0.15, 0.24), (-0.15, 0.24)]), "wood_vermilion")
    cap = [(-0.2, 0), (0.2, 0), (0.26, 0.14), (0, 0.25), (-0.26, 0.14)]
    model.add(_lintel(2.72, 4.12, cap), "plaster", SOOT, 25)
    model.add(box((-0.22, 0.22), (-0.11, 0.11), (3.3, 3.96)), "plaster", GILT)
    model.add(box((-0.17, 0.17), (-0.12, 0.12), (3.35, 3.88)), "plaster", SOOT)
    return model


def stone_lantern() -> Joinery:
    """Its flame is 1.5 m up."""
    model = Joinery()
    foot = [
        (-0.6, 0.48),
        (0.16, 0.48),
        (0.16, 0.36),
        (0.3, 0.34),
        (0.36, 0.16),
        (1.05, 0.14),
        (1.2, 0.38),
        (1.3, 0.38),
    ]
    cap = [
        (1.7, 0.3),
        (1.74, 0.58),
        (1.81, 0.6),
        (1.86, 0.36),
        (2.02, 0.12),
        (2.06, 0.07),
        (2.16, 0.13),
        (2.32, 0.01),
    ]
    for profile in (foot, cap):
        model.add(lathe(profile, "z", 6), "stone_granite", crease=35)
    windows = box((-0.1, 0.1), (-1, 1), (1.4, 1.62)) + box((-1, 1), (-0.1, 0.1), (1.4, 1.62))
    model.add(box((-0.2, 0.2), (-0.2, 0.2), (1.3, 1.7)) - windows, "stone_granite")
    model.add(box((-0.15, 0.15), (-0.15, 0.15), (1.39, 1.63)), FLAME)
    return model


def sacred_rope() -> Joinery:
    """3.6 m of twisted straw, hung with paper, that sags from its two ends."""
    model, along = Joinery(), np.linspace(-1, 1, 25)
    girth, sag = 0.035 + 0.06 * (1 - along**2), -0.3 * (1 - along**2)
    for phase in (0, np.pi):
        twist = along * 12 + phase
        strand = np.column_stack(
            [1.8 * along, girth * 0.7 * np.cos(twist), sag + girth * 0.7 * np.sin(twist)]
        )
        model.add(tube(strand, girth, 5), "plaster", STRAW, 100)
    left = np.array([(0, 0), (0, -0.16), (0.05, -0.16), (0.05, -0.3), (0.1, -0.3), (0.1, -0.46)])
    paper = np.vstack([left, np.add(left, (0.08, 0.02))[::-1]])
    for number in (5, 10, 14, 19):
        model.add(
            extrude(np.add(paper, (1.8 * along[number], sag[number] - 0.08)), "y", (-0.003, 0.003)), "plaster"
        )
    return model


def jizo() -> Joinery:
    """A wayside guardian, in the red bib and cap that someone still gives him."""
    model = Joinery()
    model.add(box((-0.24, 0.24), (-0.2, 0.2), (-0.4, 0.16), 0.02), "stone_granite")
    body = [(0.16, 0.17), (0.4, 0.18), (0.6, 0.15), (0.67, 0.06), (0.72, 0.105), (0.8, 0.12), (0.88, 0.08)]
    model.add(lathe(body, "z", 9), "stone_granite", crease=80)
    model.add(lathe([(0.82, 0.128), (0.9, 0.1), (0.95, 0.02)], "z", 9), "wood_vermilion", (0.9, 0.5, 0.9), 80)
    bib = lathe([(0.42, 0.195), (0.61, 0.165), (0.68, 0.07)], "z", 9) ^ box((-0.14, 0.14), (0, 1), (0, 1))
    model.add(bib, "wood_vermilion", (0.9, 0.5, 0.9), 60)
    return model


def paper_lantern() -> Joinery:
    """It hangs from its origin."""
    model = Joinery()
    model.add(
        lathe([(-0.72, 0.11), (-0.62, 0.19), (-0.46, 0.21), (-0.3, 0.19), (-0.2, 0.11)], "z", 9),
        FLAME,
        crease=80,
    )
    for profile in ([(-0.77, 0.11), (-0.72, 0.11)], [(-0.2, 0.11), (-0.15, 0.11), (-0.15, 0.01), (0, 0.01)]):
        model.add(lathe(profile, "z", 6), "plaster", SOOT)
    return model


def newel() -> Joinery:
    """A railing's post, under a bronze bud."""
    model = Joinery()
    model.add(lathe([(-0.3, 0.11), (1.12, 0.11)], "z", 8), "wood_vermilion", crease=60)
    bud = [(1.08, 0.12), (1.2, 0.12), (1.24, 0.06), (1.32, 0.115), (1.4, 0.08), (1.5, 0.005)]
    model.add(lathe(bud, "z", 8), "plaster", SOOT, 70)
    return model


def temple_bell() -> Joinery:
    """Straight-sided, banded and studded. It hangs from its origin."""
    model, bronze = Joinery(), (0.5, 0.5, 0.36)
    outside = [
        (-0.3, 0.0),
        (-0.33, 0.3),
        (-0.46, 0.47),
        (-0.7, 0.53),
        (-1.6, 0.58),
        (-1.66, 0.64),
        (-1.78, 0.64),
    ]
    body = hoop([*outside, (-1.78, 0.52), (-0.6, 0.4), (-0.5, 0.0)], "z", 18)
    model.add(body, "plaster", bronze, 35)
    for z, radius in ((-0.56, 0.525), (-1.04, 0.57), (-1.38, 0.59)):
        model.add(
            lathe([(z - 0.025, radius), (z + 0.025, radius)], "z", 18), "plaster", (0.62, 0.56, 0.34), 35
        )
    for turn, z in product(range(0, 360, 20), (-0.68, -0.8, -0.92)):
        stud = Manifold.cylinder(0.07, 0.04, 0.0, 3).rotate((90, 0, 0)).translate((0, -0.52, z))
        model.add(stud.rotate((0, 0, turn)), "plaster", (0.62, 0.56, 0.34), 180)
    loop = [(0.17 * np.cos(turn), 0, 0.36 * np.sin(turn) - 0.34) for turn in np.linspace(0, np.pi, 7)]
    model.add(tube(loop, 0.055, 5), "plaster", bronze, 80)
    return model

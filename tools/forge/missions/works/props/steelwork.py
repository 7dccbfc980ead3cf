"""Lattice work: the hall's frames and crane, the bridge, trestles, and what is fixed to the chimney."""

from itertools import product

import numpy as np

from forge.missions.works.plan import CRANE_RAIL, EAVES, RISE
from forge.missions.works.props.fabric import (
    DARK,
    GREEN,
    PALE,
    RED,
    YELLOW,
    Piece,
    Skin,
    bar,
    bars,
    circle,
    lacing,
    plates,
    round_railing,
    rounded,
)
from forge.modelling.shapes import box, extrude, hoop, lathe, rod

BRIDGE_SPAN, BRIDGE_WIDTH = 31.0, 6.0
TRESTLE_HEIGHT = 6.0
RING_RADIUS = 4.0  # of the chimney that the ring gallery fits at a scale of 1


def frame() -> list[Piece]:
    """Half of one of the hall's frames, from the middle of the floor to the wall at +X."""
    wall, leg, tie = 14.35, 13.45, EAVES - 1
    rafter, chord = ((wall, 0, EAVES - 0.2), (0, 0, EAVES + RISE - 0.45)), ((wall, 0, tie), (0, 0, tie + 1))
    posts = [
        box((wall - 0.12, wall + 0.12), (-0.22, 0.22), (0, EAVES)),
        box((leg - 0.12, leg + 0.12), (-0.22, 0.22), (0, CRANE_RAIL - 0.9)),
    ]
    web = [
        *lacing([(wall, 0, 0.4), (wall, 0, 11.6)], [(leg, 0, 0.4), (leg, 0, 11.6)], 11, 0.09),
        *lacing(rafter, chord, 9, 0.13),
        *(bar(*ends, 0.26) for ends in (rafter, chord)),
        bar((wall, 0, 14.6), (wall - 2.4, 0, tie + 0.15), 0.16),
    ]
    return [plates(GREEN, *posts), rounded(GREEN, *web)]


def crane() -> list[Piece]:
    """It spans X, with its wheels at the origin's height and its hook 4.2 m below, 3 m to the right."""
    side = [(-13.5, 0.5), (-10.5, -0.4), (10.5, -0.4), (13.5, 0.5), (13.5, 1.3), (-13.5, 1.3)]
    girders = [extrude(side, "y", (y - 0.25, y + 0.25)) for y in (-1.5, 1.5)]
    ribs = [
        box((x - 0.04, x + 0.04), (-1.84, -1.75), (-0.4, 1.3)) for x in (-10.5, -8.4, -6.3, 6.3, 8.4, 10.5)
    ]
    carriages = [box((x - 0.3, x + 0.3), (-2.7, 2.7), (0, 0.7)) for x in (-13.45, 13.45)]
    cab = box((-11.6, -9.4), (-1.2, 1.2), (-2.7, -0.3), 0.08) - box((-12, -9), (-1.3, 1.3), (-1.7, -0.7))
    trolley = [box((1.4, 4.6), (-1.8, 1.8), (1.3, 1.7)), rod("y", (-1.1, 1.1), 0.6, (3, 2.2))]
    block = [rod("y", (-0.3, 0.3), 0.5, (3, -3.5))]
    ropes = [bar((x, y, 1.3), (x, y / 2, -3.5), 0.05) for x, y in product((2.55, 3.45), (-0.4, 0.4))]
    rail = [bar((-13, -1.7, z), (13, -1.7, z), 0.05) for z in (1.85, 2.35)]
    rail += [bar((x, -1.7, 1.3), (x, -1.7, 2.35), 0.05) for x in np.linspace(-13, 13, 11)]
    return [
        plates(YELLOW, *girders, *ribs, cab, *block),
        plates(DARK, *carriages, *trolley, box((-11.5, -9.5), (-1.1, 1.1), (-1.7, -0.7))),
        rounded(DARK, *ropes, *rail, bar((3, 0, -3.6), (3, 0, -4.3), 0.2)),
    ]


def bridge() -> list[Piece]:
    """A bowstring truss along +Y, with its roadway at the origin's height."""
    stations = np.linspace(0, BRIDGE_SPAN, 9)
    heights = [0, 3.6, 5.1, 5.8, 6.0, 5.8, 5.1, 3.6, 0]
    chords, web = [], []
    for x in (-BRIDGE_WIDTH / 2, BRIDGE_WIDTH / 2):
        bow = list(zip(stations, heights, strict=True))
        chords += [extrude([*bow, *((y, z + 0.42) for y, z in reversed(bow))], "x", (x - 0.2, x + 0.2))]
        chords += [box((x - 0.2, x + 0.2), (-0.3, BRIDGE_SPAN + 0.3), (-0.9, 0.12))]
        for step, (y, z) in enumerate(bow[1:-1], 1):
            web += [bar((x, y, 0), (x, y, z + 0.1), 0.2)]
            web += [bar((x, y, z + 0.1), (x, stations[step + (1 if step < 4 else -1)], 0), 0.13)] * (
                step != 4
            )
        web += [bar((x, 0.6, z), (x, BRIDGE_SPAN - 0.6, z), 0.07) for z in (0.6, 1.1)]
    overhead = [(y, z + 0.2) for y, z in bow[2:-2]]
    web += [bar((-3, y, z), (3, y, z), 0.2) for y, z in overhead]
    for sign in (-1, 1):
        web += bars([(3 * sign * (-1) ** step, y, z) for step, (y, z) in enumerate(overhead)], 0.09)
    paint = Skin("metal_red", 2.5, (1.7, 1.15, 1.0))
    return [plates(paint, *chords), rounded(paint, *web)]


def trestle() -> list[Piece]:
    """One lift of a square tower, 3 m wide. They stack."""
    corners, members = [(-1.5, -1.5), (1.5, -1.5), (1.5, 1.5), (-1.5, 1.5)], []
    for here, there in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        leg, other = ([(*corner, 0), (*corner, TRESTLE_HEIGHT)] for corner in (here, there))
        members += [*bars(leg, 0.24), *lacing(leg, other, 2, 0.09), *lacing(other, leg, 2, 0.09)]
        members += [bar(leg[1], other[1], 0.14)]
    return [rounded(RED, *members)]


def ring_gallery() -> list[Piece]:
    inner, outer = RING_RADIUS - 0.2, RING_RADIUS + 1.2
    deck = hoop([(-0.9, inner), (-0.14, inner + 0.5), (-0.14, outer), (0, outer), (0, inner)], "z", 16)
    return [plates(DARK, deck), rounded(DARK, *round_railing(outer - 0.08, 0, 16))]


def aerials() -> list[Piece]:
    """A boom that reaches out along +Y, with a mast, a dish, panels and a Yagi."""
    boom = [bar((0, 0, z), (0, 4, z), 0.14) for z in (0, 1)] + [bar((0, 0, -2.4), (0, 3.2, 0), 0.12)]
    boom += [
        *lacing([(0, 0, 0), (0, 4, 0)], [(0, 0, 1), (0, 4, 1)], 4, 0.08),
        bar((0, 4, -3), (0, 4, 7), 0.15),
    ]
    yagi = [bar((0, 3, 6), (0, 7.5, 6), 0.09)]
    yagi += [bar((0, y, 4.4 + y / 8), (0, y, 7.6 - y / 8), 0.07) for y in (4.8, 5.7, 6.6, 7.4)]
    dish = lathe(
        [(4.1, 0.2), (4.25, 0.8), (4.65, 1.35), (4.7, 1.3), (4.4, 0.7), (4.3, 0.1)], "y", 14, (0, -1.7)
    )
    panels = [box((x - 0.2, x + 0.2), (y + 3.9, y + 4.1), (1.4, 4)) for x, y, _ in circle(0.55, 0, 3)]
    return [rounded(DARK, *boom, *yagi), plates(Skin(PALE.texture, tint=(1.7, 1.7, 1.7)), dish, *panels)]

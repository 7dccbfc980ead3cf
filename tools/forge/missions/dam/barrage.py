"""The dam's wall, which is a shell round the galleries; its penstocks; and the ledge along its face."""

from itertools import pairwise

import numpy as np

from forge.levels.kit import grime, steel, walls
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening
from forge.missions.dam import parts
from forge.missions.dam.plan import (
    ADITS,
    BED,
    CREST,
    CREST_Y,
    DAM_X,
    HALL_X,
    HALL_Y,
    LAKE,
    LEDGE,
    SHOULDER,
    SPILLWAY_X,
    UNITS,
    face,
)
from forge.missions.dam.surfaces import NAME

SHELL, APRON = 1.5, 5.0  # its thickness; the roof between it and the hall
ADIT_WIDTH, LEDGE_Y = 3.1, (-20.6, face(LEDGE) + 0.3)
FLANKS = ((DAM_X[0], SPILLWAY_X[0]), (SPILLWAY_X[1], DAM_X[1]))
RIBS = (-72, -57, 4, 60, 75, 90)


def build(site: Site) -> None:
    mouths = [around(x, ADIT_WIDTH) for x in ADITS]
    for flank in FLANKS:
        cuts = sorted({*flank, *(x for x in (*HALL_X, *mouths[0], *mouths[1]) if flank[0] < x < flank[1])})
        for strip in pairwise(cuts):
            foot = APRON if HALL_X[0] <= strip[0] < HALL_X[1] else BED
            is_pierced = any(left < sum(strip) / 2 < right for left, right in mouths)
            for z in ((foot, LEDGE - 0.25), (LEDGE + 3.25, SHOULDER)) if is_pierced else ((foot, SHOULDER),):
                slope(site, strip, z, (0, SHELL), "skip", front="concrete_dam")
        site.box(
            flank, (CREST_Y[0], CREST_Y[0] + SHELL), (SHOULDER, CREST - 0.4), "skip", front="concrete_dam"
        )
        _arcade(site.at(y=CREST_Y[0]), flank)
    site.box(DAM_X, (CREST_Y[1] - 0.3, CREST_Y[1]), (LAKE - 10, CREST - 0.4), "skip", back="concrete_dam")
    site.box(HALL_X, (HALL_Y[1], face(APRON) + SHELL), (APRON - 0.5, APRON), "concrete", bottom="skip")
    for x in HALL_X:
        site.box(around(x, 0.6), (face(BED), face(APRON) + SHELL), (BED, APRON), "concrete_dam")
    for x in RIBS:
        slope(site, around(x, 1.4), (LEDGE + 4 if x == 4 else BED, SHOULDER), (-0.9, 0), "concrete")
    for x in UNITS:
        _penstock(site.at(x + 2.65))
    _ledge(site.at(z=LEDGE))
    parts.sign(site.at(27, face(32) - 0.3, 32, lean=35), NAME, 0, 0, 30, "metal_green")
    for x in (19, 27, 35):
        site.entity("light", (x, face(32) - 4, 33), light=520, _color=parts.MERCURY)
    for x in (8, 28, 48):
        parts.floodlight(site, (x, -36, 16), (x, face(31), 31), 1750, 80, parts.SODIUM)
    for x, y, up in ((-43, -44, 7), (72, -48, 7)):
        site.at(x, y + 0.3).drum((BED if x < 0 else 6, up - 0.3), 0.1, "metal_dark", sides=6)
        parts.floodlight(site, (x, y, up), (x - 12 * (x < 0), face(30), 30), 1900, 75, parts.SODIUM)


def slope(site: Site, x: Span, z: Span, depth: Span, texture: str, **sides: str) -> None:
    """A slab that lies along the face, from one `depth` behind it to the other."""
    site.moulding(x, [(face(height) + each, height) for height in z for each in depth], texture, **sides)


def _arcade(site: Site, x: Span) -> None:
    """The corbels and arches under the parapet."""
    top = CREST - 0.4
    site.box(x, (-0.9, 0), (top - 0.7, CREST), "concrete")
    for middle in np.arange(x[0] + 1, x[1], 4):
        site.moulding(
            around(middle, 0.8),
            [(0, top - 3.6), (-0.8, top - 1.6), (-0.8, top - 0.7), (0, top - 0.7)],
            "concrete",
        )
    grime.streaks(site.at(z=top - 0.7), x, 4)


def _penstock(site: Site) -> None:
    low, high = ((0, face(z) - 1.2, z + 0.8) for z in (APRON - 2, 16))
    site.tube(low, high, 1.5, "metal_red", sides=12)
    for share in (0.3, 0.55, 0.8):
        start, end = (np.add(low, np.subtract(high, low) * each) for each in (share, share + 0.02))
        site.tube(start, end, 1.62, "metal_dark", sides=12)
    site.box((-2.2, 2.2), (face(16) - 3.2, face(19)), (15, 19), "concrete")


def _ledge(site: Site) -> None:
    """It leads from one adit to the other, towards the spillway's roar."""
    x, edge = (ADITS[0] - 2.6, ADITS[1] + 2.6), LEDGE_Y[0]
    site.box(x, LEDGE_Y, (-0.4, 0), "concrete", top="concrete_floor")
    rail = [(x[0], LEDGE_Y[1], 0), (x[0], edge, 0), (x[1], edge, 0), (x[1], LEDGE_Y[1], 0)]
    steel.railing(site, rail, "metal_yellow")
    site.box(x, (edge - 0.4, edge), (0, 6), "clip")
    for end in (x[0] - 0.2, x[1] + 0.2):
        site.box(around(end, 0.4), (edge, -12), (0, 6), "clip")
    for middle in ADITS:
        porch = site.at(middle, -17.4)
        walls.wall(porch, (-2.6, 2.6), (0, 0.3), (0, 3.6), "concrete_blocks", [Opening(0, 2.2, 0, 2.6)])
        for side in (-2.07, 2.07):
            porch.box(around(side, 1.06), (0.3, 4.5), (0, 3.6), "concrete_blocks")
        porch.box((-2.8, 2.8), (-0.4, 5), (3.25, 3.7), "concrete")
        parts.bulkhead(porch, 1.7, 2.7, 260)
    parts.sign(site.at(y=-17.4), "天端 CREST", ADITS[0], 2.92, 2.2)
    for along in (12, 32):
        parts.lamp_post(site.at(along, edge + 0.2), 380, health=5)
    site.props(
        ("crate", 38, -17.6, 6),
        ("cable_spool", 20, -17.6, 80),
        ("barrel", 8, -17.2, 0),
        ("crate", 7, -17.6, 20),
    )

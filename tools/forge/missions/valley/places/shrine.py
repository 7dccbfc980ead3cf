"""The shrine's court: the hall, the pagoda, the water basin, and the belfry that the mission is about."""

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.controls import switch
from forge.levels.kit.site import Site, around
from forge.missions.valley.places.parts import (
    FLAMELIGHT,
    lantern,
    log,
    maple,
    pavilion,
    railing,
    stairs,
)
from forge.missions.valley.plan import AXIS, BELFRY, COURT, COURT_MAPLES, COURT_X, COURT_Y, HALL, PAGODA
from forge.missions.valley.relief import Relief

_SWITCH = (1.1, 1.35, 2.1)  # from the belfry's foot
_DECK, _EAVES = 1.2, 4.9


def build(site: Site, _relief: Relief) -> None:
    court = site.at(z=COURT)
    _hall(court.at(*HALL))
    _pagoda(court.at(*PAGODA))
    _belfry(court.at(*BELFRY))
    _basin(court.at(501, 864))
    _enclosure(court)
    court.entity(
        "misc_model", (487, 902.6, 0), 10, model="models/props/generator.bam", targetname="generator"
    )
    court.box(around(AXIS, 3), (COURT_Y[0] + 1, HALL[1] - 8), (-0.3, 0.05), "stone_paving")
    for y in (862, 870, 878):
        for side in (-1, 1):
            lantern(court.at(AXIS + 3.2 * side, y), 1.25, light=120)
    for x, y, scale in COURT_MAPLES:
        maple(court.at(x, y), scale)
        for turn, size in ((20, 0.75), (150, 0.45), (250, 0.55)):
            court.at(x, y, turn=turn + x).prop("boulder", 1.9, 0, turn=turn, scale=size)
    loose.strew(
        court,
        ("lid_cartons", 507.5, 871, 1, 15),
        ("ammo_box+ammo_box", 509, 872.5, 0.395, 70),
        ("lid_drinks", 481, 868, 1, 40),
    )
    loose.strew(
        court, ("lid_rations", 512, 882, 1), ("ammo_boxes", 498.4, 881.6, 0, -20), ("crates", 482, 875.2)
    )
    _wishes(court.at(481.5, 884, turn=70))
    _wishes(court.at(509, 861, turn=-10))
    court.props(
        *(
            ("sandbags", 483.5, 874, 5),
            ("sandbags", 497, 881, -20),
            ("crate", 507.5, 871, 15),
            ("crate_long", 509, 872.5, 70),
        ),
        *(
            ("crate", 481, 868, 40),
            ("sandbags", 474.5, 869.5, 200),
            ("crate", 512, 882, 0),
        ),
    )


def _enclosure(court: Site) -> None:
    (west, east), (south, north) = COURT_X, COURT_Y
    for x in ((west, AXIS - 2.6), (AXIS + 2.6, east - 4)):
        court.moulding(
            x, [(south + 0.6, 0.25), (south - 0.2, 0.25), (south - 1, -3), (south + 0.6, -3)], "stone_rubble"
        )
        railing(
            court,
            (x[0] + 0.2, south + 0.2, 0.25),
            (x[1] - 0.2, south + 0.2, 0.25),
            "wood_vermilion",
            height=0.8,
        )
    court.box((west - 0.3, west + 0.5), (south, north), (-3, 0.25), "stone_rubble")
    railing(court, (west + 0.2, south + 0.2, 0.25), (west + 0.2, north, 0.25), "wood_vermilion", 3.1, 0.8)
    wall = court.at(y=north)
    wall.box((west, east), around(0, 0.6), (-1, 0.7), "stone_rubble")
    wall.box((west, east), around(0, 0.4), (0.7, 2.2), "plaster")
    wall.moulding(
        (west - 0.3, east + 0.3),
        [(-0.65, 2.15), (0, 2.6), (0.65, 2.15)],
        "roof_copper",
        bottom="wood_rafters",
    )
    for x in np.linspace(west, east, 17):
        wall.box(around(x, 0.2), around(0, 0.48), (0.7, 2.2), "wood_vermilion")


def _hall(site: Site) -> None:
    """Five bays wide, on a veranda. The middle one stands open."""
    site.box(around(0, 15.4), around(0, 11.4), (-0.4, 0.3), "stone_rubble", top="stone_granite")
    site.box(around(0, 13), around(0, 9), (0.3, _DECK - 0.2), "wood_smoked")
    site.box(around(0, 14.4), around(0, 10.4), (_DECK - 0.2, _DECK), "wood_vermilion", top="wood_planks")
    stairs(site.at(y=-7.6), around(0, 4), 2.4, _DECK, "wood_planks", 6)
    for side in (-1, 1):
        railing(site, (side * 2.1, -5.1, _DECK), (side * 7.1, -5.1, _DECK), "wood_vermilion", 1.7, 0.75)
        railing(site, (side * 7.1, -5.1, _DECK), (side * 7.1, 5.1, _DECK), "wood_vermilion", 2.1, 0.75)
        site.prop("newel", side * 2.1, -5.1, _DECK)
        for x in (2.2, 4.4):
            site.prop("paper_lantern", side * x, -4.3, _EAVES - 0.1, scale=1.3, solid=0)
        site.entity("light", (side * 3.3, -4.7, 3.5), light=170, _color=FLAMELIGHT)
    for wall, bays in zip(site.at(-5.5, -3.3).sides(11, 6.6), ("SSDSS", "PSP", "PPPPP", "PSP"), strict=True):
        _framed_wall(wall, bays)
    site.box(around(0, 11), around(0, 6.6), (_EAVES + 0.5, _EAVES + 0.6), "wood_smoked")
    site.prop("shrine_roof", 0, 0, _EAVES - 0.25)
    site.prop("sacred_rope", 0, -3.65, 4.2, scale=1.2, solid=0)
    _altar(site.at(0, 2.3, _DECK))
    for side in (-1, 1):
        loose.put(site, "casks", side * 3.6, -6.1)
        loose.strew(
            site.at(z=_DECK), ("paper_screen", side * 3.3, 0.6, 0, side * 20), ("jar", side * 4.9, 2.7)
        )
        loose.strew(site.at(z=_DECK), ("floor_lantern", side * 1.5, -3.8), ("cushion_red", side * 2.6, -1.4))
        loose.hang(site, "lantern_white", side * 6.2, -4.3, _EAVES - 0.2)


def _framed_wall(site: Site, bays: str) -> None:
    whole = (-0.4, 2.2 * len(bays) + 0.4)
    site.box((0, 2.2 * len(bays)), around(0, 0.1), (3.7, _EAVES + 0.6), "plaster")
    for z in (3.7, 4.5):
        site.box(whole, around(0, 0.2), around(z, 0.24), "wood_vermilion")
    for number, kind in enumerate(bays):
        x = (2.2 * number, 2.2 * number + 2.2)
        site.at(x[0]).drum((_DECK, _EAVES + 0.6), 0.18, "wood_vermilion", sides=8)
        site.box(around(x[0], 0.22), (-0.8, 0), (4.65, 4.95), "wood_vermilion")
        if kind != "D":
            site.box(x, around(0, 0.06), (_DECK, 3.7), "plaster" if kind == "P" else "wood_shoji")
            site.box(x, around(0, 0.14), (_DECK, _DECK + 0.7), "wood_vermilion")


def _altar(site: Site) -> None:
    for step in range(3):
        site.box(around(0, 3.4 - 0.7 * step), (-0.9 + 0.4 * step, 0.8), (0, 0.35 + 0.3 * step), "wood_planks")
    loose.row(
        site, "offering_stand+flask offering_stand+bowl_rice offering_stand+flask", (-1.2, 1.2), -0.7, 0.35
    )
    loose.row(site, "vase bottle_sake bottle_sake vase", (-1.1, 1.1), -0.3, 0.65)
    site.tube((0, 0.3, 1.3), (0, 0.36, 1.3), 0.34, "metal", sides=14)  # the mirror
    for side in (-1, 1):
        site.prop("paper_lantern", side * 2.3, -0.2, 2.6, solid=0)
        site.illusion.tube((side * 2.3, -0.2, 2.6), (side * 2.3, -0.2, 4.2), 0.01, "metal_dark", sides=3)
    site.entity("light", (0, -1.6, 2.2), light=230, _color=FLAMELIGHT)


def _pagoda(site: Site) -> None:
    site.box(around(0, 8.4), around(0, 8.4), (-0.4, 0.45), "stone_rubble", top="stone_granite")
    site.box(around(0, 6), around(0, 6), (0.45, 0.9), "stone_granite")
    z, scale = 3.85, 1.0
    for _ in range(5):
        site.prop("pagoda_storey", 0, 0, z, scale=scale)
        z, scale = z + 4.0 * scale * 0.95, round(scale * 0.92, 3)
    site.prop("pagoda_spire", 0, 0, z - 0.9)


def _belfry(site: Site) -> None:
    """The flood warning: the town wired a striker to the old bell."""
    site.box(around(0, 6), around(0, 6), (-0.4, 0.8), "stone_rubble", top="stone_granite")
    for turn in (0, 90):
        stairs(site.at(turn=turn).at(y=-4.2), around(0, 2), 1.2, 0.8, "stone_granite", 4)
    pavilion(site.at(z=0.8), 1.1, "wood_vermilion", height=3.5)
    site.box(around(0, 4.4), around(0, 0.3), (4.05, 4.4), "wood_smoked")
    site.entity(
        "misc_bell", (0, 0, 4.08), 0, targetname="bell", model="models/props/temple_bell.bam", swing=4
    )
    site.drum((2.3, 3.7), 0.58, "clip", sides=8)
    log(site.illusion, (-2.5, 0, 2.7), (-0.8, 0, 2.7), 0.1)  # the striker
    for x in (-2.15, -1.1):
        site.illusion.tube((x, 0, 2.7), (x, 0, 4.1), 0.015, "wood_straw", sides=3)
    x, y, z = _SWITCH
    site.box(around(x, 0.16), (y + 0.2, y + 0.36), (0.8, 2.5), "wood_smoked")
    switch(site.at(x, y + 0.2, z), "bell", "valley.ring", targetname="bell_switch", wait=2)
    site.entity("light", (0, -1.6, 3.2), light=140, _color=FLAMELIGHT)


def _wishes(site: Site) -> None:
    """A roofed board, hung with wooden prayer tablets."""
    for x in (-1.3, 1.3):
        site.box(around(x, 0.13), around(0, 0.13), (0, 2.1), "wood_vermilion")
    site.box((-1.3, 1.3), around(0, 0.04), (0.7, 1.9), "wood_smoked")
    site.moulding((-1.7, 1.7), [(-0.55, 2.05), (0, 2.4), (0.55, 2.05)], "roof_copper", bottom="wood_rafters")
    for x in (-1.55, 1.55):
        loose.hang(site, "lantern_white", x, 0, 2.04)
    loose.row(site, "daruma daruma daruma", (-0.9, -0.3), -0.25)
    for number in range(14):
        tablet = site.illusion.at(
            0.34 * (number % 7 - 3), 0, 1.1 + 0.42 * (number // 7) + 0.05 * np.sin(number * 5)
        )
        tablet.box(around(0, 0.24), around(0, 0.08), (0, 0.17), "wood_plywood")


def _basin(site: Site) -> None:
    pavilion(site, 0.62, "wood_vermilion", height=2.5)
    for side, length in zip(site.at(-0.9, -0.5).sides(1.8, 1), (1.8, 1) * 2, strict=True):
        side.box((0, length - 0.14), (0, 0.14), (0, 0.8), "stone_granite")
    site.box(around(0, 1.52), around(0, 0.72), (0, 0.5), "stone_granite")
    site.box(around(0, 1.52), around(0, 0.72), (0.5, 0.72), "water")
    loose.row(site, "tub bucket_zinc", (-0.5, 0.1), 0.85)
    site.entity("env_sound", (0, 0, 0.8), sound="trickle", radius=40, volume=0.5)

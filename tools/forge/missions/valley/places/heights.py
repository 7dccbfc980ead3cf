"""The pass where the truck stops, the woodcutters' yard, and the overlook."""

from itertools import pairwise

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.furniture import table
from forge.levels.kit.site import Site, around
from forge.missions.valley.places.parts import campfire, log, pavilion, railing, shed
from forge.missions.valley.plan import OVERLOOK, START, WOODYARD
from forge.missions.valley.relief import Relief


def build(site: Site, relief: Relief) -> None:
    _roadblock(site.at(*START), relief)
    _woodyard(site.at(*WOODYARD))
    _overlook(site.at(*OVERLOOK))
    for x, y, turn in ((571.5, 192, -110), (520.5, 312, -100), (550, 470, 70)):
        for along in (-0.7, 0, 0.7):
            relief.on_ground(site.at(x, y, turn=turn), along, 0).prop(
                "jizo", 0, 0, scale=1.1 - abs(along) / 4
            )
    for y in (170, 250, 330):
        relief.on_ground(site, 560 - y / 8, y).entity(
            "env_sound", (0, 0, 6), sound="forest", radius=900, volume=0.6
        )


def _roadblock(site: Site, relief: Relief) -> None:
    """The Company has felled a cedar across the road."""
    relief.on_ground(site, 3.2, -7, 14).prop("truck", 0, 0)
    ends = [
        relief.on_ground(site, x, y).place((0, 0, z)) - site.origin
        for x, y, z in ((7, 12, 0.6), (-2.4, 9.6, 0.4))
    ]
    log(site, ends[0], ends[1], (0.46, 0.34), sides=10)
    relief.on_ground(site, 8, 12.4).drum((-0.6, 0.6), (0.62, 0.48), "wood_bark", sides=10)
    for x, y, scale in ((3.4, 13.5, 1.1), (5.4, 9, 0.7), (0.4, 12, 0.45)):
        relief.on_ground(site, x, y).prop("boulder", 0, 0, turn=x * 50, scale=scale)


def _woodyard(site: Site) -> None:
    shed(site.at(-8, -5, turn=90), 9, 4.5)
    table(site.at(-10.5, -1, turn=90), 2.2, 0.9)
    campfire(site.at(-1.5, 2))
    log(site, (-3.4, 4.2, 0.2), (-0.2, 4.8, 0.2), 0.22)
    site.props(
        *(
            ("log_pile", 3, -9, 75),
            ("log_pile", -4.5, -11, 100),
            ("log_pile", 13, -3, 15),
            ("log_pile", 12.5, 5, 5),
        ),
        *(
            ("log_pile", -5, 10, 60),
            ("crate", -11.3, 2.6, 8),
            ("crate_long", -10.8, -3.7, 80),
            ("tyres", -7.2, 5.4, 0),
        ),
        *(("sandbags", 9.5, -9.5, 20), ("generator", -9.5, 7, 30), ("pallet", -6.5, -7, 25)),
    )
    loose.strew(site, ("kettle", -10.6, -0.15, 0.76), ("rations", -10.5, -1.85, 0.76), ("stool", -9.5, -1.9))
    loose.strew(
        site, ("toolbox", -10.8, -3.7, 0.395, 80), ("lid_cartons", -11.3, 2.6, 1, 8), ("fuel_cans", -10.6, 6)
    )
    loose.load_pallet(site.at(-6.5, -7, turn=25), "crates")
    loose.strew(site, ("bottle_beer", -0.6, 4.2), ("bucket_zinc", -0.2, 2.4))
    loose.row(site, "firewood+firewood firewood firewood+firewood firewood", (-1.4, 0), -2.4)
    site.entity("misc_barrel", (-6.6, -4.4, 0))
    for x, y in ((-12, -10), (15, 10), (-1, 14), (-2, -15), (16.5, -6)):
        site.at(x, y).tube((0, 0, -0.4), (0, 0, 0.45), (0.5, 0.33), "wood_bark", sides=8)


def _overlook(site: Site) -> None:
    """A deck over the cliff, and a shelter behind it."""
    site.box((-3.6, 3.6), (2, 8), (0, 0.14), "wood_old")
    for x in (-3.2, 0, 3.2):
        site.box(around(x, 0.2), (2, 8.1), (-0.25, 0), "wood_smoked")
        site.beam((x, 7.7, -0.1), (x, 7.2, -6), 0.2, 0.2, "wood_smoked")
    for start, end in pairwise(np.array([(-3.5, 2.2), (-3.5, 7.9), (3.5, 7.9), (3.5, 2.2)])):
        railing(site, (*start, 0.14), (*end, 0.14), "wood_smoked", height=0.8)
    shelter = site.at(-3.2, -2, turn=12)
    pavilion(shelter, 0.8, "wood_smoked", height=2.6)
    table(shelter.at(-1.1, 0, turn=90), 2.4, 0.5, height=0.45)
    table(site.at(1.9, 6.4), 1.7, 0.7, height=0.85)
    site.at(z=0.14).props(("crate_long", -2.4, 6.8, 5))
    site.entity("env_sound", (0, 8, 3), sound="wind", radius=420)

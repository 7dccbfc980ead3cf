"""The lake: a long bridge with a post at each end, a ford with its marker poles, and a gate in the water."""

from itertools import pairwise, product

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.site import Site, around
from forge.missions.valley.places.parts import diary, lantern, shed
from forge.missions.valley.plan import BRIDGE_X, BRIDGE_Y, FORD, LAKE_GATE, QUAY, WATER
from forge.missions.valley.relief import Relief

_HALF_WIDTH, _CAMBER, _SPANS = 1.9, 2.0, 14


def build(site: Site, relief: Relief) -> None:
    _bridge(site.at(BRIDGE_X, BRIDGE_Y[0], QUAY))
    site.prop("torii", *LAKE_GATE, WATER - 0.9, turn=48, scale=2.6)
    for y in np.arange(-21.0, 22, 7).tolist():
        site.at(FORD[0] + y / 9, FORD[1] + y, WATER, turn=y * 40, lean=4).drum(
            (-1, 1.5), 0.06, "wood_bark", sides=5
        )
    _jetty(site.at(497, 588, WATER + 0.6, turn=14))
    shed(relief.on_ground(site, 510, 664, -12), 6, 4)
    posts = (
        *(
            ("sandbags", 520.2, 588, 8),
            ("sandbags", 528.4, 587.5, -14),
            ("crate", 530, 590, 20),
            ("barrier", 525.5, 580, 6),
        ),
        *(("sandbags", 520.6, 655, 170), ("sandbags", 528.6, 656, 195), ("crate_long", 531.5, 659, 60)),
        *(
            ("crate", 512, 666, 0),
            ("log_pile", 538, 664, 70),
            ("log_pile", 556, 655, 100),
            ("barrier", 533, 675, 30),
        ),
    )
    for name, x, y, turn in posts:
        relief.on_ground(site, x, y).prop(name, 0, 0, turn=turn)
    relief.on_ground(site, 530.2, 657.8).entity("misc_barrel", (0, 0, 0))
    for x, y in ((480, 600), (524, 622), (470, 668)):
        site.entity("env_sound", (x, y, WATER + 1), sound="lake", radius=560, volume=0.7)


def _bridge(site: Site) -> None:
    length = BRIDGE_Y[1] - BRIDGE_Y[0]
    ys = np.linspace(0, length, _SPANS + 1)
    line = np.column_stack([ys, (0.08 + _CAMBER * (1 - (2 * ys / length - 1) ** 2)).round(2)])
    members = [(around(0, 2 * _HALF_WIDTH), (-0.14, 0.0), "wood_old")] + [
        (around(x, width), z, "wood_vermilion")
        for x in (-_HALF_WIDTH, _HALF_WIDTH)
        for width, z in ((0.24, (-0.5, 0.1)), (0.07, (0.46, 0.56)), (0.12, (0.9, 1.02)))
    ]
    for span, (across, rises, texture) in product(pairwise(line), members):
        site.moulding(across, [(y, z + rise) for (y, z), rise in product(span, rises)], texture)
    for number, (y, z) in enumerate(line):
        for x in (-_HALF_WIDTH, _HALF_WIDTH):
            site.prop("newel", x, y, z)
        if number % 2 and number < _SPANS:
            for side in (-1, 1):
                site.tube((2.0 * side, y, -6.5), (1.6 * side, y, z - 0.2), 0.19, "wood_smoked", sides=7)
            for depth in (0.65, 1.5):
                site.box(around(0, 4.9), around(y, 0.2), around(z - depth, 0.26), "wood_smoked")
    for end in (site, site.at(y=length, turn=180)):
        end.box(around(0, 7.6), (-2.2, 2), (-3, 0.05), "stone_rubble", top="stone_granite")
        loose.strew(end.at(z=0.05), ("ammo_boxes", -3, -1.3), ("fuel_cans", 3.1, -0.8), ("cone", 2.5, -1.8))
        for x in (-3.05, 3.05):
            lantern(end.at(x, 0.6, 0.05), 1.15)
    deck = [site.at(x, ys[span], line[span, 1]) for x, span in ((1.1, 4), (-1.1, 7), (1.0, 10))]
    for place, name in zip(deck, ("crate", "crate", "barrel"), strict=True):
        place.prop(name, 0, 0, turn=6)


def _jetty(site: Site) -> None:
    site.box(around(0, 1.6), (0, 14), (-0.08, 0), "wood_old")
    for y in range(4, 15, 3):
        for x in (-0.86, 0.86):
            site.at(x, y).drum((-3, 0.45), 0.08, "wood_bark", sides=6)
    loose.strew(site, ("basket", 0.45, 13.4), ("bucket_zinc", -0.5, 12.6), ("tub", 0.45, 9))
    diary(site.at(0, 13.6), 3)
    site.at(z=-0.64).props(("skiff", -2, 12.5, 8), ("skiff", 2.3, 13, -20))

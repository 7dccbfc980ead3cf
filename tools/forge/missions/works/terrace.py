"""The terrace behind the hall, where the gas is cleaned on its way to the chimney."""

import numpy as np

from forge.levels.kit import controls, fittings, grime, loose, plants, walls
from forge.levels.kit.site import Site, around
from forge.missions.works import parts
from forge.missions.works.plan import CHIMNEY, HALL_X, PLOT_X, TERRACE, TERRACE_X, TERRACE_Y, TOWER

CLUTTER = (
    ("barrier", 27, 101.5, -25),
    ("barrier", 33.5, 103, 15),
    ("sandbags", 20.5, 113.6, 0),
    ("sandbags", 22.3, 114.3, 45),
    ("sandbags", 33.8, 114.6, -10),
    ("sandbags", 7.5, 113, -20),
    ("container", 35.5, 108, 100),
    ("container", 38, 131, 85),
    ("generator", 9.6, 121, 0),
    ("cable_spool", 8.6, 118.6, 0),
    ("cable_spool", 29.5, 111, 0),
    ("works_ingots", 17, 99.6, 10),
    ("pipes", 13, 97, 0),
    ("pipes", 9, 97, 0),
    ("pallet", 30, 127, 20),
    ("crate", 28.4, 122, 15),
    ("crate", 38.5, 99, 0),
    ("crate_long", 37, 99.6, 60),
    ("tyres", 42, 102, 0),
    ("barrel_rusty", 11.2, 129, 0),
    ("barrel", 42.8, 105, 0),
    ("bush", 33, 134.6, 0),
    ("bush", 6, 134.8, 40),
    ("bush", -18.4, 112, 0),
    ("tree_maple_red", -16.5, 104, 0),
    ("tree_maple_red", 29, 133.4, 80),
    ("works_cold_ladle", 22.5, 106.6, 0),
    ("works_ingots", 24.6, 107.4, 25),
    ("truck", -9, 111, 92),
    ("pipes", 25, 126, 90),
    ("works_cable_coil", 30.8, 112, 0),
    ("susuki", 42.8, 112, 0),
    ("susuki", 42.6, 125, 0),
)
LOOSE: tuple[loose.Placed, ...] = (
    ("ammo_boxes", 21.4, 114.9, 0, 20), ("fuel_cans", 9.6, 122.6),
    ("lid_cartons", 28.4, 122, 1, 15), ("lid_oil", 38.5, 99, 1), ("cone", 25.2, 102.2), ("cone", 35.4, 103.4),
    ("toolbox", 37, 99.6, 0.395, 60), ("fire_point", 18, 117.6), ("dustbin", 24.5, 119),
    ("crates", 24.6, 96.8), ("rations", 8.6, 114),
)  # fmt: skip
STAINS = (
    ("stain_puddle", 28.5, 105, 6, 3.6, 30),
    ("stain_puddle", 12, 113, 5, 3, 0),
    ("stain_oil", 9.6, 121, 4, 4, 0),
    ("stain_oil", 28, 119, 15, 18, 0),
    ("stain_oil", 20, 101, 26, 10, 0),
    ("metal_manhole", 29, 116, 1, 1, 0),
    ("stain_tracks", 18, 111, 40, 3, 0),
    ("dirt_patch", 14.5, 105, 9, 9, 0),
    ("dirt_patch", -0.5, 104, 10, 10, 30),
    ("grass_patch", 30, 134, 14, 5, 0),
    ("grass_patch", -16.5, 103, 7, 12, 0),
    ("grass_patch", 42, 100, 4, 8, 0),
)


def build(works: Site) -> None:
    works.box(
        (PLOT_X[0] - 4, PLOT_X[1] + 4),
        (TERRACE_Y[0], TERRACE_Y[1] + 1),
        (-1.5, TERRACE),
        "stone_wall",
        top="gravel",
    )
    site = works.at(z=TERRACE)
    site.box((4, TERRACE_X[1]), (TERRACE_Y[0], 132), (-0.2, 0), "concrete_floor")
    site.box((26, 36), (TERRACE_Y[0], 132), (-0.2, 0), "stone_paving")
    site.box(TERRACE_X, (108.5, 113.5), (-0.2, 0), "asphalt")
    _bounds(site)
    _gas_plant(site)
    for x in (-13, -9.5):
        _transformer(site.at(x, 100.5))
    _isolator(site.at(-11.25, 102.2, turn=180))
    site.props(*CLUTTER)
    loose.load_pallet(site.at(30, 127, turn=20), "crates")
    loose.strew(site, *LOOSE)
    plants.thickets(site, ((-17.8, 106.8, 90), (19, 134.2, 0), (42, 109.5, 90)), np.random.default_rng(1))
    parts.stains(site, STAINS)
    parts.barrels(site, (26.4, 103.2), (32.6, 99), (11, 115.6))
    controls.crate(site.at(17, 109.4, turn=25), 1.1)
    for x, y, turn in ((26, 114.5, 180), (3, 107.6, 0)):
        fittings.lamp_post(site.at(x, y, turn=turn))
    parts.weeds(site, (-19, 135.4), (43, 135.4), 18)


def _bounds(site: Site) -> None:
    (west, east), (south, north) = TERRACE_X, TERRACE_Y
    scarp, x = site.at(y=north), (PLOT_X[0] - 4, PLOT_X[1] + 4)
    scarp.box(x, (0, 6), (-1, 6.6), "stone_wall", top="grass")
    scarp.box(x, (-0.2, 0.6), (6.6, 7), "concrete")
    grime.streaks(scarp.at(z=6.6), x, 3)
    grime.damp(scarp, x, 1.5)
    for place in range(-16, 44, 10):
        scarp.moulding(around(place, 1.2), [(0, 0), (-1.5, 0), (-0.2, 6.6), (0, 6.6)], "concrete")
    parts.bounds(scarp, TERRACE_X, (0, 1))
    for line, length in (
        (site.at(west, south, turn=90), north - south),
        (site.at(east, north, turn=-90), north - south),
    ):
        line.box((0, length), (0, 0.3), (0, 2.4), "brick")
        walls.coping(line, (0, length), (0, 0.3), 2.4)
        grime.damp(line, (0, length), 0.8)
        parts.bounds(line, (0, length), (0, 0.3))
    for span in ((PLOT_X[0], HALL_X[0]), (HALL_X[1], PLOT_X[1])):
        site.box(span, (south - 0.6, south - 0.2), (0, 1.0), "brick")
        walls.coping(site, span, (south - 0.6, south - 0.2), 1.0)
        parts.bounds(site, span, (south - 0.6, south - 0.2))
    parts.bounds(site, HALL_X, (south - 0.5, south), bottom=8)


def _gas_plant(site: Site) -> None:
    site.prop("works_cyclone", -0.5, 104, turn=45)
    parts.flue(site, (-0.5, 104), (CHIMNEY[0] + 1.2, CHIMNEY[1] - 4.6), 16.6, 0.95, has_bend=True)
    site.prop("works_cyclone", 14.5, 105, turn=45, scale=0.8)
    parts.flue(site, (14.5, 105), (14.5, TOWER[1] + 0.1), 13.6, 0.85, has_bend=True)
    parts.flue(site, (14.5, TERRACE_Y[0]), (14.5, 103.6), 8.8, 0.7)
    parts.flue(site, (TOWER[0] + 0.1, CHIMNEY[1]), (CHIMNEY[0] + 5, CHIMNEY[1]), 9, 1.9)
    parts.trestle(site.at(6, CHIMNEY[1]), 7.1, 1)
    parts.vent(site, "steam", (14.5, 105, 1.6), 0.9)
    parts.noise(site, "steam", (14.5, 105, 2), 2, volume=0.5)


def _isolator(front: Site) -> None:
    front.box(around(0, 0.9), (0, 0.4), (0, 2), "metal_green")
    parts.sign(front, "集塵塔 FILTERS", 0, 1.8, 0.8, board="metal_dark")
    controls.switch(front.at(z=1.3), "power_off", "works.pull_isolator", wait=-1, targetname="isolator")
    parts.noise(front, "hum", (0, 1, 1.2), 3, targetname="power_off")


def _transformer(site: Site) -> None:
    site.box(around(0, 2.4), around(0, 2.4), (0, 0.3), "concrete")
    site.box(around(0, 1.5), around(0, 1.8), (0.3, 2.3), "metal_green")
    site.box(around(0, 2.1), around(0, 1.4), (0.6, 2.0), "metal_corrugated")
    for y in (-0.55, 0, 0.55):
        site.at(y=y).drum((2.3, 3.1), (0.13, 0.06), "metal_red", sides=6)
    parts.sign(site.at(y=0.9, turn=180), "DANGER", 0, 1.6, 1.1, board="metal_dark")

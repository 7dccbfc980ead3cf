"""The fountain square, dressed for a festival, and its bell tower."""

import numpy as np

from forge.levels.kit import controls, loose
from forge.levels.kit.document import UNITS_PER_METRE, Document
from forge.levels.kit.site import Site, around, grain_upright
from forge.missions.town.houses import tiled_roof
from forge.missions.town.models import WARM, Lamp, put, shine
from forge.missions.town.models.signs import STRING_M
from forge.missions.town.plan import FOUNTAIN, STREETS, TOWER
from forge.missions.town.rooms.arranging import dining_table
from forge.missions.town.streets import brazier, floodlight, tree

_BELFRY = 19.0  # the height of its floor
_LOOSE: tuple[loose.Placed, ...] = (
    ("casks", 51, 64.4), ("bottle_crates", 52.6, 64.4), ("cartons", 74, 64.4), ("dustbin", 77.5, 66),
    ("stool", 55, 69.4), ("stool", 54.6, 70.9), ("crates", 77.6, 72, 0, 270), ("casks", 77.6, 90, 0, 270),
    ("fire_point", 72, 91.7), ("cartons", 75, 91.6), ("ammo_boxes", 65.8, 88.3), ("cone", 83, 81.5),
    ("lid_rations", 57.2, 60, 1, 10), ("lid_drinks", 44, 72.8, 1, 25), ("flower_pot", 77.6, 85.5),
    ("dustbin", 48.4, 90.8),
)  # fmt: skip


def build(town: Site) -> None:
    _fountain(town.at(*FOUNTAIN))
    _tower(town.at(*TOWER))
    for x, y in ((73.5, 69), (52.5, 79.5), (73.5, 87)):
        town.at(x, y).drum((0, 0.5), 1.4, "stone_wall", sides=8)
        town.at(x, y).drum((0.5, 0.52), 1.2, "grass", sides=8)
        tree(town.at(x, y, 0.45), 0.75)
        shine(town, Lamp((x - 0.8, y - 0.8, 1.1), 150))
    for x, y in ((54.5, 66), (65, 66), (77, 75), (77, 83), (49, 75)):
        put(town, "street_lamp", x, y, turn=90 * (x > 70 or x < 50))
    put(town, "food_stall", 53.5, 70, turn=115)
    put(town, "red_lantern", 54.6, 69.5, 2.15)
    for x, y, turn in ((51.2, 67.2, 20), (71, 66.6, -10), (75.6, 73.4, 80)):
        dining_table(town.at(x, y, turn=turn), "drinks", "noodles")
    put(town, "pickup_white", 68, 69.5, turn=70)
    put(town, "festival_drum", 55.5, 76, turn=70)
    put(town, "casks", 49, 82, turn=90)
    brazier(town.at(91, 76.8))
    put(town, "van_red", 86, 77.4, turn=84)
    put(town, "vending_machine_blue", 48.45, 85, turn=90)
    for x in (56.6, 61.5, 64.5, 69.4):
        put(town, "flower_pots_pink" if x < 63 else "flower_pots_blue", x, 91.6)
    for x, y in ((55.5, 64.6), (62.4, 64.6), (48.6, 68.4), (77.4, 82.4)):
        put(town, "banner_festival", x, y)
    town.props(("sandbags", 61.9, 87.6, 0), ("sandbags", 64.1, 87.6, 0), ("sandbags", 71.5, 79, 90))
    town.props(
        ("sandbags", 59, 71.5, 0), ("barrier", 82, 80.8, 80), ("crate", 57.2, 60, 10), ("crate", 44, 72.8, 25)
    )
    loose.strew(town, *_LOOSE)
    controls.switch(town.at(71, 92, 1.4), "square_lamps", "town.mains", targetname="mains", locked=1)
    floodlight(town, 96.6, 81.2, 275)
    for name, x, y in (
        ("item_ammo", 62.4, 88.6),
        ("item_ammo", 70.4, 79),
        ("item_health", 63.6, 88.6),
        ("weapon_grenade", 60, 72.4),
    ):
        town.entity(name, (x, y, 0.2))


def wire_to_the_mains(document: Document) -> None:
    """Names every lamp of the square, so that Kessler can put them out. The belfry keeps its lantern."""
    west, east, south, north = STREETS["square"][0]
    for entity in (each for layer in document.layers for each in layer.entities):
        if entity["classname"].startswith("light"):
            x, y, z = np.array(entity["origin"].split(), float) / UNITS_PER_METRE
            if west < x < east and south < y < north and z < _BELFRY:
                entity["targetname"] = "square_lamps"


def _fountain(site: Site) -> None:
    site.drum((0, 0.12), 4.6, "concrete_floor", sides=12)
    site.prop("fountain", 0, 0, 0.12, scale=1.6)
    site.drum((0.2, 0.78), 2.58, "water", sides=18)
    site.drum((2.38, 2.46), 1.25, "water", sides=12)
    site.entity("env_fountain", (0, 0, 3.45), height=50)
    shine(site, Lamp((0, 0, 4.6), 200, "190 226 255"))
    for side in range(6):
        spoke = site.at(turn=60 * side)
        spoke.at(STRING_M).drum((0, 4.3), 0.07, "metal_red", sides=6)
        put(spoke.at(turn=30), "lantern_string", STRING_M * np.sqrt(3) / 2, 0, 4.2, 90)
        if side % 2:
            shine(spoke, Lamp((2.1, 0, 1.2), 150, "150 214 255"))
            put(spoke, "bench_seat", 3.9, 0, 0.12, 90)


def _tower(site: Site) -> None:
    """Three boarded stages on four legs, and a belfry that the whole town can see."""
    for z, half in (((3.2, 9), 2.0), ((9, 14.5), 1.8), ((14.5, _BELFRY), 1.6)):
        site.box((-half, half), (-half, half), z, "wood_cedar")
        skirt = [
            (x * out, y * out, height)
            for x in (-1, 1)
            for y in (-1, 1)
            for out, height in ((half + 0.9, z[0]), (half, z[0] + 0.6))
        ]
        site.hull(skirt, "roof_kawara", bottom="wood_planks")
    for turn in range(0, 360, 90):
        side = site.at(turn=turn)
        side.box(around(1.8, 0.6), around(1.8, 0.6), (0, 0.4), "stone_wall")
        grain_upright(side.box(around(1.8, 0.34), around(1.8, 0.34), (0.4, 3.2), "wood_old"))
        side.box(around(1.45, 0.22), around(1.45, 0.22), (_BELFRY, _BELFRY + 3.6), "wood_cedar")
        put(side, "railing_red", 0, -1.5, _BELFRY, scale=1.35, solid=0)  # Kessler fires through it
        put(side, "clock_lit", 0, -1.6, 17, scale=5)
        put(side, "railed_window_lit", 0, -1.8, 10.4)
        put(side, "railed_window_dark", 0, -2, 4.8)
        put(side, "red_lantern", 1.9, -1.9, _BELFRY + 2.9, is_lit=False, scale=1.4)
        loose.hang(side, "lantern_red", 0, -2.5, 3.19)
        put(side, "white_lantern", 2.4, -2.4, 3.2, is_lit=turn % 180 == 0)
    site.moulding(
        (-1.6, 1.6),
        [
            (-1.6, _BELFRY + 3),
            (1.6, _BELFRY + 3),
            (1.6, _BELFRY + 3.3),
            (0, _BELFRY + 4),
            (-1.6, _BELFRY + 3.3),
        ],
        "plaster",
        bottom="wood_planks",
    )
    tiled_roof(site.at(-2, -2, _BELFRY + 3.15), 4, 4)
    site.entity("misc_bell", (0, 0, _BELFRY + 2.8), targetname="bell")
    shine(site, Lamp((0, 0, _BELFRY + 1), 260, WARM))
    shine(site, Lamp((4, -4, 12), 330, WARM))
    site.illusion.drum((1.5, 3.2), 0.03, "wood_plywood", sides=5)
    rope = site.brush_entity("func_button", -2, target="bell", targetname="rope", prompt="town.pull", lip=8)
    rope.drum((0.9, 1.6), 0.06, "metal_red", sides=6)

"""The farmstead below the terraces, where the Company keeps its lorries."""

from itertools import product

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.controls import ladder
from forge.levels.kit.furniture import table
from forge.levels.kit.site import Site, Span, around
from forge.missions.valley.places.parts import (
    FLAMELIGHT,
    campfire,
    log,
    maple,
    pavilion,
    railing,
    shed,
)
from forge.missions.valley.plan import FARM
from forge.missions.valley.relief import Relief
from forge.missions.valley.terraces import on_ring

TOWER, TOWER_HEIGHT = (14.0, -9.0), 6.0  # from the farm's middle
_BAY, _EAVES, _FLOOR = 1.8, 3.3, 0.45
_ON_THE_BOARDS: tuple[loose.Placed, ...] = (
    ("cushion_red", 3.2, 4), ("cushion_blue", 4.4, 5.2, 0.03), ("cushion_red", 7.4, 4.5),
    ("cushion_blue", 7.4, 6.3), ("bowl_rice", 6.85, 5.2, 0.36), ("flask", 6.9, 5.6, 0.36),
    ("bottle_sake", 8, 5.65, 0.36), ("bowl_noodles", 7.95, 5.2, 0.36), ("paper_screen", 8.6, 6.4, 0, 90),
    ("paper_screen", 7.2, 1.2, 0, 10), ("paper_screen", 8.2, 1.4, 0, 15), ("folding_screen", 1, 3.3, 0, 80),
    ("floor_lantern", 0.5, 0.5), ("floor_lantern", 6.4, 6.8), ("vase", 0.5, 5, 1.25),
    ("daruma", 0.5, 5.6, 1.25, 90), ("radio", 0.5, 6.3, 1.25, 90), ("drinks", 1.6, 1.2, 0.395, 70),
    ("lid_cartons", 2.2, 6.3, 1, 4), ("basket", 0.6, -0.6), ("jar", 1.3, -0.55), ("flower_pot", 8.5, -0.7),
)  # fmt: skip
_ON_THE_EARTH: tuple[loose.Placed, ...] = (
    ("jar", 12.1, 6.7), ("jar", 11.5, 6.75), ("jar", 12.15, 6.1), ("cask+cask", 12.1, 0.6),
    ("sack+sack+sack", 12, 1.5, 0, 90), ("sack+sack", 12, 2.1, 0, 90), ("bucket_zinc", 12.1, 5.1),
    ("firewood+firewood", 11.4, 4.9), ("basket", 11.3, 0.5),
)  # fmt: skip
_IN_THE_YARD: tuple[loose.Placed, ...] = (
    ("bucket_zinc", -3, -4.6), ("tub", -5.2, -4.8), ("stool", 5.2, 0.6), ("firewood", 6.3, -2),
    ("lid_rations", 9.4, 0.6, 1, 40), ("drinks", 2.4, 2.2, 0.395, 30),
    ("lid_cartons", 8, 17.5, 1), ("lid_cartons", 9.3, 17.4, 1, 12), ("fuel_cans", 15.4, 0.6),
    ("ammo_boxes", 6.4, -6.1, 0, -15), ("crates", 0.9, 10.6, 0, 90), ("basket", -1, 4.2),
    ("bottle_crates", 10.8, 17.8),
)  # fmt: skip


def build(site: Site, relief: Relief) -> None:
    yard = site.at(*FARM)
    _house(yard.at(-12.6, 5))
    _storehouse(yard.at(-17, -6, turn=80))
    fire_tower(yard.at(*TOWER))
    shed(yard.at(6, 14.5, turn=-8), 9, 5)
    _well(yard.at(-4, -5))
    campfire(yard.at(5, -1))
    for along, across in (((-16, -3), (-15.4, -14.8)), ((1, 11), (-15.4, -14.8)), ((24.5, 25.1), (-8, 6))):
        yard.box(along, across, (-1, 1.05), "stone_rubble")
    yard.props(
        *(
            ("truck", 13.5, 6, 160),
            ("crate", 8, 17.5, 0),
            ("crate", 9.3, 17.4, 12),
            ("log_pile", 12.6, 16, -8),
        ),
        *(
            ("sandbags", 16.5, -14, 10),
            ("sandbags", 6, -7, -15),
            ("crate_long", 2.4, 2.2, 30),
            ("crate", 9.4, 0.6, 40),
        ),
        *(
            ("straw_stack", -10, -10.5, 0),
            ("straw_stack", -8.2, -11.6, 50),
            ("rice_rack", -19, 8, 85),
            ("pallet", 3, 9, 8),
        ),
        ("barrel", 1.6, 6.4, 0),
    )
    loose.load_pallet(yard.at(3, 9, turn=8), "crates")
    loose.strew(yard, *_IN_THE_YARD)
    for x, y in ((15.8, 1.6), (16.3, 2.4)):
        yard.entity("misc_barrel", (x, y, 0))
    for x, y in ((-21, -13), (3, 20), (25, 11)):
        relief.on_ground(yard, x, y).prop("straw_stack", 0, 0)
    for x, y, scale in ((-20, 17, 1.2), (-26, -2, 0.9), (1, 24, 1.05)):
        maple(relief.on_ground(yard, x, y), scale)
    _harvest(site, relief)


def _harvest(site: Site, relief: Relief) -> None:
    random = np.random.default_rng(5)
    for ring, middle in product(range(1, 8), (462, 484, 506, 526)):
        x = middle + random.uniform(-6, 6)
        west, east = on_ring(ring + 0.4, x - 2), on_ring(ring + 0.4, x + 2)
        place = relief.on_ground(site, *on_ring(ring + 0.4, x), np.degrees(np.arctan2(east[1] - west[1], 4)))
        if (luck := random.random()) < 0.45:
            place.prop("rice_rack", 0, 0)
        elif luck < 0.75:
            place.props(("straw_stack", -0.9, 0, 0), ("straw_stack", 0.9, 0.4, 70))


def _house(site: Site) -> None:
    """Seven bays by four, under thatch. Each letter is a bay: Plaster, Shoji, Window or open Door."""
    length, depth = 7 * _BAY, 4 * _BAY
    site.box((-0.1, length + 0.1), (-0.1, depth + 0.1), (-0.6, 0.06), "stone_rubble", top="dirt")
    site.box((0, 5 * _BAY), (-1.1, depth), (0.3, _FLOOR), "wood_planks")
    site.box((0.1, 5 * _BAY - 0.1), (-0.9, depth - 0.1), (0, 0.3), "wood_smoked")
    site.box((0, length), (0, depth), (_EAVES + 0.3, _EAVES + 0.4), "wood_smoked")
    for side, bays in zip(site.sides(length, depth), ("SSDSSDP", "PWPP", "PDPWPWP", "PSSP"), strict=True):
        _wall(side, bays)
    for x in np.arange(1, 7, 2) * _BAY:
        log(site, (x, 0, 3.1), (x, depth, 3.1), 0.15, sides=6)
    site.prop("thatched_roof", length / 2, depth / 2, _EAVES - 0.45)
    _hearth(site.at(4.4, 4, _FLOOR))
    site.box((10.6, 12.4), (2.6, 4.6), (0, 0.8), "plaster_worn")  # the stove
    loose.strew(site, ("stockpot", 11.3, 3.1, 0.8), ("kettle", 11.2, 4.1, 0.8), ("tub", 12, 3.8, 0.8))
    site.box((0.2, 0.8), (4.6, 6.8), (_FLOOR, 1.7), "wood_smoked", top="wood_planks")
    table(site.at(7.4, 5.4, _FLOOR), 1.5, 0.9, height=0.36)
    site.at(z=_FLOOR).props(("crate_long", 1.6, 1.2, 70), ("crate", 2.2, 6.3, 4))
    table(site.at(4.4, 6.6, _FLOOR), 1.4, 0.6)
    radio = "models/loose/radio.bam"
    site.entity("misc_model", (4.4, 6.6, _FLOOR + 0.76), 270, model=radio, targetname="farm_radio", scale=1.6)
    site.box((2.6, 6.2), (5.1, 6.9), (_FLOOR, _FLOOR + 0.03), "wood_straw")
    loose.strew(site.at(z=_FLOOR), *_ON_THE_BOARDS)
    loose.strew(site.at(z=0.06), *_ON_THE_EARTH)
    for x in (1.8, 7.2, 11.2):
        loose.hang(site, "lantern_white", x, -0.7, 3.0)
    site.prop("paper_lantern", 10.4, 5, 3.3, solid=0)
    site.entity("light", (10.4, 4.4, 2.3), light=170, _color=FLAMELIGHT)


def _wall(site: Site, bays: str) -> None:
    def panel(x: Span, z: Span, texture: str, thickness: float = 0.08) -> None:
        site.box(x, around(0, thickness), z, texture)

    whole = (0, len(bays) * _BAY)
    panel(whole, (2.5, _EAVES + 0.3), "plaster")
    panel(whole, (2.36, 2.54), "wood_smoked", 0.16)
    for number, kind in enumerate(bays):
        x = (number * _BAY, (number + 1) * _BAY)
        site.box(around(x[0], 0.2), around(0, 0.2), (0, _EAVES + 0.3), "wood_smoked")
        if kind != "D":
            panel(x, (0, 0.8 if kind == "S" else 1.2), "wood_smoked", 0.11)
        if kind in "PS":
            panel(x, (0.8, 2.4), "plaster" if kind == "P" else "wood_shoji", 0.06 if kind == "P" else 0.02)
        for bar in np.linspace(*x, 7)[1:-1] if kind == "W" else ():
            panel(around(bar, 0.05), (1.2, 2.4), "wood_smoked", 0.05)


def _hearth(site: Site) -> None:
    site.box(around(0, 1.3), around(0, 1.3), (0, 0.05), "wood_smoked")
    site.box(around(0, 1.0), around(0, 1.0), (0, 0.06), "gravel")
    site.illusion.drum((0.75, 3.2), 0.025, "wood_smoked", sides=4)
    site.drum((0.5, 0.75), (0.19, 0.13), "metal_dark", sides=8)
    site.entity("env_fire", (0, 0, 0.08), width=8)
    site.entity("light", (0.45, -0.3, 0.5), light=220, _color=FLAMELIGHT)


def _storehouse(site: Site) -> None:
    """A kura: thick white walls on a stone footing."""
    site.box(around(0, 5.3), around(0, 4.7), (-0.6, 0.7), "stone_rubble")
    site.box(around(0, 5.1), around(0, 4.5), (0.7, 1.7), "wood_smoked")
    site.box(around(0, 5), around(0, 4.4), (1.7, 4.7), "plaster")
    for z in (1.75, 3.9):
        site.box(around(0, 5.2), around(0, 4.6), around(z, 0.14), "plaster")
    site.box(around(0, 1.7), (-2.45, -2.2), (0.4, 2.8), "plaster")
    site.box(around(0, 1.2), (-2.48, -2.45), (0.5, 2.5), "metal_dark")
    site.box(around(0, 2), (-3.1, -2.3), (-0.3, 0.3), "stone_granite")
    site.box(around(0, 5.06), around(0, 0.7), (2.8, 3.5), "metal_dark")
    site.prop("pavilion_roof", 0, 0, 4.25, scale=1.02)


def fire_tower(site: Site) -> None:
    """The village's fire watch."""
    for side in site.at(-1.2, -1.2).sides(2.4, 2.4):
        side.box(around(0, 0.18), around(0, 0.18), (-0.5, TOWER_HEIGHT), "wood_smoked")
        for low in (0.2, 3.0):
            side.illusion.beam((0, 0, low), (2.4, 0, low + 2.7), 0.06, 0.14, "wood_old")
            side.illusion.box((0, 2.4), around(0, 0.08), around(low + 2.75, 0.14), "wood_old")
    deck = site.at(z=TOWER_HEIGHT)
    deck.box(around(0, 3), around(0, 3), (-0.12, 0), "wood_old")
    for side in deck.at(-1.4, -1.4).sides(2.8, 2.8)[::3] + deck.at(-1.4, -1.4).sides(2.8, 2.8)[1:2]:
        railing(side, (0, 0, 0), (2.8, 0, 0), "wood_old", bay=2.8, height=0.8)
    pavilion(deck, 0.6, "wood_smoked", height=2.7)
    ladder(site.at(y=1.5, turn=180), (0, TOWER_HEIGHT))


def _well(site: Site) -> None:
    for side in site.at(-0.7, -0.7).sides(1.4, 1.4):
        side.box((0, 1.2), (0, 0.2), (-0.3, 0.85), "stone_granite")
    site.box(around(0, 1), around(0, 1), (0, 0.3), "metal_dark")
    pavilion(site, 0.42, "wood_smoked", height=2.3)

"""What stands in the streets south of the square: poles, lamps, cars, and the Company's barricade."""

import math
from itertools import pairwise

import numpy as np

from forge.levels.kit import loose, plants
from forge.levels.kit.site import Point, Site
from forge.missions.town.models import COOL, Lamp, put, shine
from forge.missions.town.models.street import WIRE_HEIGHT, WIRE_M
from forge.missions.town.plan import CANAL_BED, WATER

# Runs of poles: each pole's place, and the way that its lamp leans.
POLES = (
    ((5, -9, 90), (8.5, 5.8, 90), (8.5, 19, 90)),
    ((27.6, 3, 270), (27.6, 17, 270)),
    ((56.4, 21, 90), (56.4, 35, 90)),
    ((6.5, 60.6, 180), (20.4, 59.4, 90), (35.4, 67, 270)),
    ((80, 76.5, 180), (93, 76.5, 180)),
)
# A model, its place and its turn.
CLUTTER = (
    ("bus_stop", 15.5, -5, 250), ("bench_seat", 17.5, -7, 270), ("luggage_brown", 16.8, -8.6, 0),
    ("vending_machine_red", 17.5, -2.6, 270), ("jizo", 4.6, -3, 90), ("flower_pots_pink", 4.5, -4.2, 90),
    ("van_cream", 6.4, -6.5, 172), ("banner_festival", 7.6, -0.6, 0), ("banner_festival", 14.4, -0.6, 0),
    ("pickup_white", 9.6, 10.5, 184), ("flower_pots_blue", 8.4, 1, 90), ("bicycle", 8.5, 15, 90),
    ("vending_machine_white", 8.45, 21, 90), ("banner_sale", 13.5, 8.3, 180), ("bicycle", 24.4, 11, 90),
    ("road_mirror", 8.5, 25.5, 45), ("flower_pots_pink", 12.5, 25.6, 0), ("bench_seat", 19.4, 25.5, 0),
    ("food_stall", 25, 24.6, 4), ("van_red", 37.5, 21.3, 95), ("vending_machine_blue", 43, 20.45, 180),
    ("banner_sale", 46, 20.4, 0), ("flower_pots_blue", 40, 25.6, 0), ("luggage_blue", 31, 22, 30),
    ("banner_festival", 22.2, 25.5, 0), ("scooter", 30, 20.8, 70), ("flower_pots_pink", 44.4, 30, 90),
    ("casks", 49.5, 33, 270), ("bench_seat", 24.5, 36.5, 180), ("flower_pots_blue", 10, 36.4, 180),
    ("bicycle", 35.6, 36.4, 0), ("pickup_blue", 62.5, 38.2, 86), ("stone_lantern", 13.2, 39.2, 90),
    ("stone_lantern", 18.8, 46.8, 270), ("vending_machine_red", 34.6, 49.55, 0),
    ("bench_seat", 26, 49.5, 0), ("flower_pots_pink", 11, 49.6, 0), ("van_cream", 13, 69, 60),
    ("bench_seat", 8.5, 75.5, 0), ("flower_pots_blue", 22, 75.6, 0), ("flower_pots_pink", 16.5, 75.6, 0),
    ("bicycle", 40, 73.6, 0), ("casks", 95, 95.5, 0), ("scooter", 61.3, 55, 10),
)  # fmt: skip
LOOSE: tuple[loose.Placed, ...] = (
    ("cartons", 12.9, 9.4, 0, 70), ("bottle_crates", 24.5, 8, 0, 90), ("cartons", 27.3, 11, 0, 80),
    ("bottle_crates", 28.8, 25.5, 0, 0), ("cartons", 59.2, 29, 0, 90), ("fuel_cans", 51.5, 49.3, 0, 0),
    ("fuel_cans", 44.8, 48.9, 0, 40), ("bottle_crates", 23.5, 56, 0, 270), ("cartons", 28.2, 68.6, 0, 10),
    ("fuel_cans", 24, 75.4, 0, 0), ("bottle_crates", 88.5, 84, 0, 90), ("dustbin", 13.6, 11),
    ("fire_point", 13.7, 18.2, 0, 270), ("cone", 10, -13.2), ("cone", 13.4, -13), ("crates", 8.4, 8, 0, 90),
    ("dustbin", 24.4, 4), ("dustbin", 24.4, 4.6), ("flower_pot", 13.7, 19.3), ("stool", 24.4, 23.6),
    ("stool", 25.7, 23.6), ("casks", 10.5, 25.7), ("flower_pot", 35.5, 25.7), ("flower_pot", 38.3, 25.7),
    ("oil_cans", 34.5, 20.3, 0, 180), ("dustbin", 44.4, 27.4), ("cone", 44.5, 33.6), ("cone", 49.4, 35.2),
    ("fire_point", 49.7, 28.5, 0, 270), ("tub", 29.6, 36.4), ("ammo_boxes", 44, 47.8, 0, 90),
    ("lid_rations", 41.5, 37.4, 1, 20), ("lid_ammo", 53, 38.6, 1, 5), ("crates", 37.5, 49.6),
    ("bucket_zinc", 30.4, 49.7), ("ball", 27.5, 72.2), ("school_chair", 16.4, 67.2, 0, 40),
    ("stool", 18.8, 65.2), ("lid_ammo", 29, 63.5, 1, 12), ("lid_drinks", 31, 71, 1, -15),
    ("crates", 27.2, 75.6),
    ("dustbin", 35.6, 75.2), ("cartons", 56.4, 57.5, 0, 90), ("flower_pot", 44.3, 68.3),
)  # fmt: skip


def build(town: Site) -> None:
    for run in POLES:
        _poles(town, run)
    for name, x, y, turn in CLUTTER:
        put(town, name, x, y, turn=turn)
    loose.strew(town, *LOOSE)
    _plant(town)
    _arch(town.at(11, 0))
    for x in (15, 21, 27, 33, 39, 45):
        put(town, "lantern_string", x, 23, 4.9, 90, is_lit=x % 12 == 9)
    for x, y, turn in ((11, 13, 0), (47, 31, 0)):
        put(town, "lantern_string", x, y, 4.9, turn)
    for x, y in ((22, 39.4), (32.4, 39.4), (59.5, 39.4), (9.5, 46.6), (31.5, 46.6), (61, 46.6)):
        put(town, "street_lamp", x, y)
    put(town, "red_lantern", 24, 23.7, 2.15)
    for x in (9, 23, 30, 38, 55, 62):
        put(town, "floating_lanterns", x, 43, WATER, x * 180)
    for y in (3.5, 8.5, 17):
        put(town, "bunting", 11, y, 5.2, y % 3 * 4)
    put(town, "porch_lamp", 3.99, -1.5, 2.6, 90)
    _barricade(town)
    _school_yard(town)


def _plant(town: Site) -> None:
    """Reeds in the canal's silt, and what has run wild in the school yard's corners."""
    random = np.random.default_rng(2)
    for x, y in ((21, 41.2), (25.5, 44.8), (37, 44.8), (41, 41.2), (52.5, 41.2)):
        for along, across in ((-1.1, 0.2), (-0.4, -0.5), (0.3, 0.5), (1.1, -0.2)):
            plants.grow(town, "susuki", x + along, y + across, CANAL_BED, random)
    plants.thickets(town, ((27.5, 61.4, 0), (7.8, 66.6, 90)), random)


def _poles(town: Site, run: tuple[tuple[float, float, float], ...]) -> None:
    for x, y, turn in run:
        put(town, "pole", x, y, turn=turn)
    for (x, y, _), (next_x, next_y, _) in pairwise(run):
        span, turn = math.hypot(next_x - x, next_y - y), math.degrees(math.atan2(next_y - y, next_x - x))
        put(town, "wires", x, y, WIRE_HEIGHT, turn, scale=round(span / WIRE_M, 3))


def _arch(site: Site) -> None:
    for side in (site.at(y=-0.6), site.at(y=-0.6, turn=180)):
        side.at(2.75).drum((0, 5.6), 0.13, "metal_red", sides=8)
        put(side, "board_street", 0, -0.02, 5.05, scale=1.25)
        put(side, "white_lantern", 2.1, 0, 4.35)
    for z in (4.4, 5.7):
        site.beam((-3.2, -0.6, z), (3.2, -0.6, z), 0.16, 0.16, "metal_red")


def floodlight(town: Site, x: float, y: float, turn: float) -> None:
    """It can be shot out, and the glow about it goes with it."""
    site, glow = town.at(x, y, turn=turn), f"glow_{x:.0f}_{y:.0f}"
    put(site, "floodlight")
    aim = f"13 {(turn + 270) % 360} 0"
    site.entity(
        "light_spot", (0, -0.4, 2.7), light=900, _color=COOL, angles=aim, cone=46, health=5, target=glow
    )
    site.entity("light", (0, -0.9, 2.2), light=120, _color=COOL, targetname=glow)


def tree(site: Site, size: float) -> None:
    """Only its trunk is in the way: its lowest leaves would catch a man by the head."""
    site.prop("tree_broadleaf", 0, 0, turn=sum(site.origin) * 40, scale=size, solid=0)
    site.drum((0, 3), 0.3 * size, "clip", sides=6)


def brazier(site: Site) -> None:
    site.prop("barrel_rusty", 0, 0)
    site.entity("env_fire", (0, 0, 0.9), width=18)
    site.entity("env_sound", (0, 0, 1), sound="fire", radius=40, volume=0.6)
    shine(site, Lamp((0, 0, 1.5), 270, "255 150 70"))


def _barricade(town: Site) -> None:
    brazier(town.at(51.2, 36.8))
    floodlight(town, 43, 47.6, 16)
    floodlight(town, 52.4, 47.4, 345)
    town.props(
        ("sandbags", 45.6, 47.2, 0),
        ("sandbags", 25, 46.9, 0),
        ("sandbags", 26, 39.1, 0),
        ("generator", 54, 49.3, 0),
    )
    town.props(
        ("barrier", 45.4, 35, 12),
        ("barrier", 48.8, 38, -8),
        ("crate", 41.5, 37.4, 20),
        ("crate", 53, 38.6, 5),
    )
    fuel: tuple[Point, ...] = ((48.9, 43.1, 0.65), (48.2, 43.5, 0.65), (49, 42.4, 0.65))
    for index, place in enumerate(fuel):
        town.entity("misc_barrel", place, targetname=f"fuel_{index + 1}")
    town.entity("env_sound", (54, 49.3, 1), sound="motor", radius=64, volume=0.5)
    for x in (14, 34, 58):
        town.entity("env_sound", (x, 43, -1), sound="trickle", radius=96, volume=0.4)


def _school_yard(town: Site) -> None:
    floodlight(town, 28.5, 74.6, 325)
    town.prop("truck", 21, 68.5, turn=97)
    town.props(
        ("crate", 29, 63.5, 12), ("crate", 17, 63.6, 40), ("sandbags", 20, 73.4, 0), ("crate", 31, 71, -15)
    )
    tree(town.at(9.5, 64.5), 0.9)
    brazier(town.at(17.5, 66))
    put(town, "swings", 14, 61.6)
    put(town, "climbing_frame", 8, 70.5)
    town.box((6.9, 9.1), (69.4, 71.6), (0, 2.1), "clip")
    for x in (12, 26):
        put(town, "street_lamp", x, 74.2)
    put(town, "porch_lamp", 33, 84, 2.7)

"""The ground inside the walls, and all that is left lying on it."""

import numpy as np

from forge.levels.kit import fittings, grime, loose, plants
from forge.levels.kit.site import Site, Span, around
from forge.levels.yard.plan import BALLAST, LENGTH, MAIN_LINE, ROAD, SHED, WIDTH

SOUTH_EDGE, NORTH_EDGE = around(MAIN_LINE, 5)  # of the main line's ballast
DOCK_EDGE = 22.0
SIDING_END = 21.0

# Later ones are laid over earlier ones.
PAVING: tuple[tuple[Span, Span, str], ...] = (
    ((0, LENGTH), (0, SOUTH_EDGE), "dirt"),
    ((0, SIDING_END), (NORTH_EDGE, DOCK_EDGE), "stone_paving"),
    ((0, LENGTH), (DOCK_EDGE, WIDTH), "asphalt"),
    ((ROAD[1], SHED[0]), (DOCK_EDGE, 32.2), "stone_paving"),
    (ROAD, (0, SOUTH_EDGE), "asphalt"),
    (ROAD, (NORTH_EDGE, DOCK_EDGE), "asphalt"),
    ((46, 58), (0, SOUTH_EDGE), "concrete_floor"),
    ((58, LENGTH), (DOCK_EDGE, WIDTH), "concrete_floor"),
)
LAWNS: tuple[tuple[Span, Span], ...] = (
    ((0, ROAD[0]), (NORTH_EDGE, WIDTH)),
    ((0, ROAD[0]), (0, SOUTH_EDGE)),
    ((ROAD[1], 34), (0, 4.5)),
)
# Each is its texture, place, size and turn.
PATCHES = (
    ("stain_puddle", 19.2, 20.2, 3, 2.2, 50),
    ("stain_puddle", 23, 30, 5, 3.4, 120),
    ("stain_tracks", 7.4, 26, 20, 2.8, 90),
    ("stain_tracks", 7.8, 6, 12, 2.8, 88),
    ("stain_tracks", 17, 25.5, 19, 2.8, 38),
    ("stain_tracks", 40, 46.8, 34, 2.8, 1),
    ("stain_tracks", 24, 9.2, 22, 2.8, -2),
    ("stain_oil", 20.2, 23, 3.6, 3, 0),
    ("stain_oil", 15.6, 20.4, 3, 2.2, 140),
    ("stain_oil", 6, 39, 3, 3, 40),
    ("stain_oil", 53, 6.5, 7, 6, 200),
    ("stain_oil", 53, 44.2, 3.4, 2.6, 0),
    ("stain_oil", 62, 36, 4, 3, 70),
    ("metal_manhole", 16.2, 18.5, 1, 1, 20),
    ("metal_manhole", 9.6, 30, 1, 1, 0),
    ("metal_manhole", 48, 47.4, 1, 1, 0),
    ("stain_puddle", 6, 27, 3.4, 2.2, 70),
    ("stain_puddle", 35, 47, 5, 2.6, 190),
    ("stain_puddle", 61, 30, 3, 2.2, 100),
    ("stain_puddle", 37, 8.5, 4, 2.4, 0),
    ("dirt_patch", 19.3, 22.8, 4.5, 3.4, 30),
    ("dirt_patch", 12, 8, 4.5, 3, 85),
    ("dirt_patch", 46, 8.5, 4.5, 3.2, 100),
    ("dirt_patch", 22, 50.4, 5, 3, 0),
    ("dirt_patch", 47, 50.4, 5, 3, 180),
    ("dirt_patch", 58.5, 45, 4.4, 3, 60),
    ("grass_patch", 17, 9.3, 5, 3.4, 5),
    ("grass_patch", 25, 5.6, 5, 3.4, 170),
    ("grass_patch", 31.5, 8.6, 4, 3.4, 60),
    ("grass_patch", 61, 2.2, 5, 3.6, 0),
    ("grass_patch", 67.6, 7.5, 5, 3.6, 90),
)
# Each is its model, place and turn.
CLUTTER = (
    ("barrier", 21.6, 25.4, 100),
    ("crate", 15.2, 23.2, 12),
    ("crate", 14.7, 24.4, 31),
    ("crate_long", 16.2, 22.5, 130),
    ("tyres", 25.6, 39.4, 60),
    ("barrel_rusty", 27.2, 41, 0),
    ("barrier", 13.6, 6.2, 84),
    ("barrier", 60.6, 27.5, 10),
    ("barrel_rusty", 20.0, 21.4, 0),
    ("barrel", 20.3, 22.15, 70),
    ("barrel", 19.55, 22.0, 200),
    ("pallet", 19.2, 23.3, 25),
    ("crate", 26.8, 27.6, 5),
    ("crate_long", 25.2, 27.2, 80),
    ("cable_spool", 19.5, 7.2, 30),
    ("sandbags", 33.5, 10.2, 80),
    ("sandbags", 47.2, 9.4, 95),
    ("container", 62.5, 6.8, 8),
    ("container", 42, 49.2, 90),
    ("truck", 5.6, 43, 184),
    ("tyres", 23.2, 42.6, 0),
    ("crate", 33, 43.2, 10),
    ("crate", 34.2, 43.1, -4),
    ("barrel_rusty", 53, 43, 0),
    ("barrel_rusty", 53.7, 43.2, 120),
    ("pipes", 55, 50.2, 0),
    ("cable_spool", 67, 26.5, 70),
)
LOOSE: tuple[loose.Placed, ...] = (
    ("lid_cartons", 15.2, 23.2, 1, 12), ("lid_rations", 14.7, 24.4, 1, 31),
    ("lid_oil", 26.8, 27.6, 1, 5), ("toolbox", 25.2, 27.2, 0.395, 80), ("lid_cartons", 33, 43.2, 1, 10),
    ("cone", 13.6, 4.9), ("cone", 60.6, 28.2), ("ammo_boxes", 47.9, 9.4, 0, 95),
    ("lid_drinks", 34.2, 43.1, 1, -4),
)  # fmt: skip
LAMP_POSTS = (
    (12.6, 27.5, 90),
    (2.4, 8, -90),
    (16.4, 10.6, 0),
    (45.6, 10.6, 0),
    (24.5, 49.5, 180),
    (68.6, 23.4, 90),
    (22.6, 22.6, 110),
)
TREES = ((1.5, 3.5, 1.25), (14.4, 1.9, 0.85))  # their shade dapples the first view
BUSHES = ((1.2, 20), (1.4, 31), (1.1, 35), (17, 1.4), (23, 1.6), (26, 1.2), (32, 2), (68.4, 1.6), (14, 50.8))
# Thickets in which a man can crouch unseen: the middle of each, and the heading of its length.
THICKETS = (
    (1.5, 25, 90), (1.5, 38, 90), (19.5, 2.6, 0), (29, 2.6, 0), (24.6, 6.2, 170), (31, 8, 60),
    (61, 2.2, 0), (67.6, 8, 90), (22, 50.4, 0), (47.6, 50.4, 0), (25.4, 32, 90),
)  # fmt: skip
# Weeds grow along these lines: the two ends, the height and how many.
WEEDS = (
    ((13, 16.25), (21, 16.25), BALLAST, 5),
    ((21.4, 17), (21.4, 21.6), BALLAST, 4),
    ((23, 17.2), (44, 17), BALLAST, 7),
    ((13, 11), (33, 10.8), 0, 9),
    ((14, 5), (30, 5.2), 0, 6),
    ((27.6, 27), (27.6, 41.5), 0, 3),
)


def build(yard: Site) -> None:
    _pave(yard)
    _mark_road(yard)
    for texture, x, y, length, width, turn in PATCHES:
        grime.patch(yard.at(x, y, turn=turn), texture, length, width)
    for name, x, y, turn in CLUTTER:
        yard.prop(name, x, y, turn=turn)
    loose.load_pallet(yard.at(19.2, 23.3, turn=25), "crates")
    loose.strew(yard, *LOOSE)
    for x, y, turn in LAMP_POSTS:
        fittings.lamp_post(yard.at(x, y, turn=turn))
    _plant(yard)


def _pave(yard: Site) -> None:
    yard.box((0, LENGTH), (SOUTH_EDGE, DOCK_EDGE), (-0.5, BALLAST), "gravel")
    for x, y, texture in PAVING:
        yard.box(x, y, (-0.5, 0), "concrete", top=texture)
    for x, y in LAWNS:
        yard.box(x, y, (-0.3, 0.08), "concrete", top="grass")
    fittings.kerb(yard, (ROAD[1], LENGTH), SOUTH_EDGE, top=0.04)
    fittings.kerb(yard, (ROAD[1], SIDING_END), NORTH_EDGE, top=0.04)
    fittings.kerb(yard, (SIDING_END, SHED[0]), DOCK_EDGE, top=0.04)
    fittings.kerb(yard, (ROAD[1], 34), 4.5)
    northward = yard.at(turn=90)
    fittings.kerb(northward, (NORTH_EDGE - 0.1, DOCK_EDGE + 0.1), -SIDING_END, top=0.04)
    fittings.kerb(northward, (NORTH_EDGE, 32.2), -ROAD[1], top=0.02)
    for span in ((0, SOUTH_EDGE), (NORTH_EDGE, WIDTH)):
        fittings.kerb(northward, span, -ROAD[0])


def _mark_road(yard: Site) -> None:
    middle = sum(ROAD) / 2
    for y in (1.5, 5.5, 20, 24, 28):
        fittings.marking(yard, around(middle, 0.14), (y, y + 2.2), "paint_white")
    for y in (SOUTH_EDGE - 1.2, NORTH_EDGE + 1.2):
        fittings.marking(yard, (ROAD[0] + 0.4, ROAD[1] - 0.4), around(y, 0.3), "paint_white")
    fittings.marking(yard, (24, 58), around(45.2, 0.14))
    for y in (23.4, 25, 9.4, 11):
        fittings.bollard(yard.at(ROAD[1] + 0.5, y))


def _plant(yard: Site) -> None:
    random = np.random.default_rng(7)
    for x, y, scale in TREES:
        yard.prop("tree_broadleaf", x, y, turn=x * 90, scale=scale)
    for x, y in BUSHES:
        plants.grow(yard, "bush", x, y, 0, random)
    for start, end, z, count in WEEDS:
        for share in random.random(count):
            x, y = np.add(start, np.subtract(end, start) * share) + random.normal(0, 0.08, 2)
            plants.grow(yard, "grass_tuft", x, y, z, random)
    plants.thickets(yard, THICKETS, random)

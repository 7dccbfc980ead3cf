"""The ground, the wall with its gate, the lane outside, and the town beyond."""

import numpy as np

from forge.levels.kit import fences, fittings, grime, loose, skyline, walls
from forge.levels.kit.site import Site, Span, around
from forge.levels.pumphouse.plan import BASIN_X, BASIN_Y, GATE, LANE, LENGTH, WIDTH

WALL, DWARF_WALL = 2.1, 0.6
REACH = 170.0  # of the ring of hills
GATEWAY = around(GATE, 2.7)
# Each is a place and a scale.
BROADLEAVES = (
    (-4, 9, 1.3),
    (-5, 22, 1.5),
    (-4, 36, 1.2),
    (49, 8, 1.4),
    (50, 24, 1.2),
    (24, -10, 1.3),
    (28, 44, 1.4),
)
PINES = ((49, 35, 1.3), (41, 43, 1.4), (45, 46, 1.1), (-3, -9, 1.1))


def build(works: Site) -> None:
    _ground(works)
    south, east, north, west = works.sides(LENGTH, WIDTH)
    for span in ((0, GATEWAY[0]), (GATEWAY[1], LENGTH)):
        _wall(south, span, DWARF_WALL)
        _bars(south.at(y=-0.175), span, (DWARF_WALL, WALL))
    for side, length in ((east, WIDTH), (north, LENGTH), (west, WIDTH)):
        _wall(side, (0, length), WALL)
    _gate(works)
    _lane(works)
    for side, length in zip(
        works.at(y=LANE).sides(LENGTH, WIDTH - LANE), (LENGTH, WIDTH - LANE) * 2, strict=True
    ):
        side.box((-1, length + 1), (-1, 0.1), (-0.3, 24), "clip")
    skyline.hills(works.at(LENGTH / 2, WIDTH / 2), REACH, 12, 34, seed=8)
    skyline.viaduct(works.at(72, 85, turn=-90), 10, 9, 2.2, 14)
    skyline.terrace(works.at(-14, -2, turn=90), 40, 9, 2, "brick_facade")
    skyline.terrace(works.at(-6, -24), 60, 9, 2, "brick_facade")
    for name, trees in (("tree_broadleaf", BROADLEAVES), ("tree_pine", PINES)):
        for x, y, scale in trees:
            works.prop(name, x, y, -0.05, turn=x * y, scale=scale, solid=0)


def _ground(works: Site) -> None:
    """Grass, all round the hole that the basin stands in."""
    wide, long = around(LENGTH / 2, 2 * REACH), around(WIDTH / 2, 2 * REACH)
    for y in ((long[0], BASIN_Y[0] - 0.5), (BASIN_Y[1] + 0.5, long[1])):
        works.box(wide, y, (-1, -0.05), "dirt", top="grass")
    for x in ((wide[0], BASIN_X[0] - 0.5), (BASIN_X[1] + 0.5, wide[1])):
        works.box(x, (BASIN_Y[0] - 0.5, BASIN_Y[1] + 0.5), (-1, -0.05), "dirt", top="grass")


def _wall(side: Site, x: Span, height: float) -> None:
    side.box(x, (-0.35, 0), (-0.3, height), "stone_wall")
    walls.coping(side, x, (-0.35, 0), height)
    grime.damp(side.at(sum(x), turn=180), x, 0.5)
    for pier in np.linspace(*x, round((x[1] - x[0]) / 6.5) + 1):
        side.box(around(pier, 0.7), (-0.52, 0.18), (-0.3, WALL + 0.45), "brick")
        walls.coping(side, around(pier, 0.82), (-0.52, 0.18), WALL + 0.45)


def _bars(site: Site, x: Span, z: Span) -> None:
    for height in (z[0] + 0.3, z[1] - 0.22):
        site.box(x, around(0, 0.04), around(height, 0.045), "metal_dark")
    for place in np.linspace(x[0] + 0.03, x[1] - 0.03, round((x[1] - x[0]) / 0.24) + 1):
        site.at(place).drum(z, 0.018, "metal_dark", sides=3)


def _gate(works: Site) -> None:
    left, right = GATEWAY[0] + 0.37, GATEWAY[1] - 0.37
    leaf = works.brush_entity(
        "func_door_rotating", hinge=works.units((left + 0.03, -0.03, 0)), distance=100, speed=130, wait=6
    )
    _bars(leaf.at(y=-0.03), (left, right), (0.3, WALL + 0.15))
    leaf.box((left, right), (-0.05, -0.01), (0.06, 0.58), "metal_green")
    for x in (left + 0.03, right - 0.03):
        leaf.box(around(x, 0.06), (-0.06, 0), (0.05, WALL + 0.2), "metal_green")
    leaf.box((right - 0.3, right - 0.06), (-0.07, 0.01), around(1.1, 0.2), "metal_green")
    fittings.sign(works.at(y=-0.2), "立入禁止", GATEWAY[0] - 1.3, 1.5, 1.3, board="metal_red")
    works.brush_entity("trigger_once", message="pumphouse.hint").box(GATEWAY, (1, 2), (0, 2), "trigger")


def _lane(works: Site) -> None:
    works.box((-13, 70), (LANE, -1.6), (-0.3, -0.03), "asphalt")
    works.box((-13, 70), (-1.6, 0), (-0.3, 0), "concrete", top="stone_paving")
    works.box((-13, 70), (LANE - 0.4, LANE), (-0.3, 1.1), "stone_wall")
    fences.fence(works.at(y=LANE - 0.1, z=1.1), (0, LENGTH), 1.8)
    for end in (works.at(0.1, LANE, -0.03, 90), works.at(LENGTH - 0.1, 0, -0.03, 270)):
        fences.road_closure(end, (0, -LANE), 2.9)
    works.prop("truck", -4, -4, turn=272)
    loose.strew(works.at(z=-0.03), ("cone", 15.8, -5.3), ("cone", 15.9, -2.2))
    for y in (-4.9, -2.6):
        works.prop("barrier", 17, y, turn=90 + y)
    fittings.lamp_post(works.at(13.5, -1.2, turn=180))

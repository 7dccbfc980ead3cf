"""The walls and gates that close the yard."""

import numpy as np

from forge.levels.kit import fittings, grime, walls
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening
from forge.levels.yard.plan import LENGTH, MAIN_LINE, ROAD, WIDTH

HEIGHT = 2.4
BANK = 4.6  # the town to the north stands this much higher


def build(yard: Site) -> None:
    south, east, north, west = yard.sides(LENGTH, WIDTH)
    _walled(south, LENGTH, ROAD)
    _walled(east, WIDTH, around(MAIN_LINE, 5.6))
    _walled(west, WIDTH, around(WIDTH - MAIN_LINE, 5.6))
    _retaining_wall(yard.at(y=WIDTH))
    for side, length in ((south, LENGTH), (east, WIDTH), (north, LENGTH), (west, WIDTH)):
        side.box((-1, length + 1), (-1, 0.1), (-0.3, 24), "clip")


def _walled(side: Site, length: float, gate: Span) -> None:
    y = (-0.3, 0.0)
    for x in ((0.0, gate[0]), (gate[1], length)):
        side.box(x, y, (-0.3, HEIGHT), "brick_grey")
        side.box(x, (-0.36, 0.06), (-0.3, 0.5), "concrete")
        walls.coping(side, x, y, HEIGHT)
        inside = side.at(sum(x), turn=180)
        grime.streaks(inside.at(z=HEIGHT), x, 1.7)
        grime.damp(inside.at(y=-0.06), x, 0.5)
        for pier in np.linspace(*x, round((x[1] - x[0]) / 6) + 1):
            side.box(around(pier, 0.66), (-0.48, 0.18), (-0.3, HEIGHT + 0.35), "brick")
            walls.coping(side, around(pier, 0.78), (-0.48, 0.18), HEIGHT + 0.35)
    middle = sum(gate) / 2
    for x in ((gate[0] + 0.35, middle - 0.03), (middle + 0.03, gate[1] - 0.35)):
        _gate_leaf(side, x)
    fittings.sign(side.at(y=-0.1, turn=180), "立入禁止", -middle - 1.2, 1.5, 1.3, board="metal_red")


def _gate_leaf(side: Site, x: Span) -> None:
    z = (0.08, HEIGHT)
    clear = Opening(sum(x) / 2, x[1] - x[0] - 0.16, z[0] + 0.08, z[1] - 0.08)
    walls.wall(side, x, (-0.19, -0.11), z, "metal_green", [clear])
    side.illusion.box(x, (-0.155, -0.145), z, "skip", front="metal_mesh", back="metal_mesh")
    side.beam((x[0], -0.15, z[0] + 0.05), (x[1], -0.15, z[1] - 0.05), 0.05, 0.05, "metal_green")


def _retaining_wall(side: Site) -> None:
    x = (-30, LENGTH + 14)
    side.box(x, (0, 0.8), (-0.3, BANK), "stone_wall")
    walls.coping(side, x, (-0.05, 0.8), BANK)
    grime.streaks(side.at(z=BANK), (0, LENGTH), 3.2)
    grime.damp(side, (0, LENGTH), 1.4)
    grime.silt(side, (0, LENGTH), 2.2)
    for buttress in range(3, int(LENGTH) - 6, 8):
        side.moulding(
            around(buttress, 1), [(0, -0.2), (-0.9, -0.2), (-0.25, BANK - 0.6), (0, BANK - 0.3)], "stone_wall"
        )
    side.illusion.box((0, LENGTH), (0.39, 0.4), (BANK, BANK + 1.9), "skip", front="metal_mesh")
    side.box((0, LENGTH), around(0.4, 0.05), around(BANK + 1.9, 0.05), "metal_dark")
    for post in range(0, int(LENGTH) + 1, 5):
        side.box(around(post, 0.07), around(0.4, 0.07), (BANK, BANK + 2), "metal_dark")

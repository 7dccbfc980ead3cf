"""The assault course: a hurdle, a crawl, a boarded gap and a tower, one behind another along X.

Its second lane runs back beside it, over a wall, under low wire and through a door.
"""

import numpy as np

from forge.levels.firing_range import compounds, targets
from forge.levels.firing_range.plan import GROUND
from forge.levels.kit import controls, doors, fittings, grime, steel, walls
from forge.levels.kit.site import Site, Span, around, grain_upright
from forge.levels.kit.walls import Opening

ORIGIN = (-46.0, -12.0)
HALF_WIDTH = 1.2
HURDLE, CRAWL, BOARDS, TOWER = 2.5, (5.0, 8.5), 11.0, (14.0, 17.0)
DECK = 2.7
SECOND_ORIGIN = (-29.0, -18.5)
LEDGE, LOW_WIRE, SCREEN = (3.0, 4.4), (7.4, 10.4), 14.0
LEDGE_HEIGHT, WIRE_HEIGHT = 1.5, 0.82


def build(site: Site) -> None:
    _first_lane(site.at(*ORIGIN, GROUND))
    _second_lane(site.at(*SECOND_ORIGIN, GROUND, turn=180))


def _first_lane(lane: Site) -> None:
    lane.box((-1.5, TOWER[1] + 6), around(0, 2 * HALF_WIDTH + 1), (-0.3, 0.01), "dirt")
    for side in (-HALF_WIDTH, HALF_WIDTH):
        _rails(lane.at(y=side))
    _gateway(lane.at(turn=-90))
    for height in (0.15, 0.43, 0.71):
        lane.tube((HURDLE, -HALF_WIDTH, height), (HURDLE, HALF_WIDTH, height), 0.15, "wood_old")
    _crawl(lane, CRAWL, 1.38)
    _boarded_gap(lane.at(BOARDS, turn=-90))
    _tower(lane.at(TOWER[0], turn=-90))
    for x in (3.9, 6.6):
        grime.patch(lane.at(x, z=0.01, turn=70 * x), "stain_puddle", 2.2, 1.6)
    for name, x, z in (("course", 0.6, 0), ("hurdle", 4, 0), ("crawl", 9.5, 0), ("deck", TOWER[0] + 1, DECK)):
        mark = lane.brush_entity("trigger_multiple", targetname=name)
        mark.box(around(x, 1), around(0, 2 * HALF_WIDTH), (z, z + 1.5), "trigger")


def _second_lane(lane: Site) -> None:
    across, way = around(0, 2 * HALF_WIDTH), lane.at(turn=-90)
    lane.box((-1.5, SCREEN + 5), around(0, 2 * HALF_WIDTH + 1), (-0.3, 0.01), "dirt")
    for side in across:
        _rails(lane.at(y=side))
    compounds.gateway(way, "FIELDCRAFT", 2 * HALF_WIDTH, height=3.1)
    lane.box(LEDGE, across, (0, LEDGE_HEIGHT - 0.1), "brick")
    lane.box((LEDGE[0] - 0.03, LEDGE[1] + 0.03), across, (LEDGE_HEIGHT - 0.1, LEDGE_HEIGHT), "concrete")
    grime.damp(way.at(y=LEDGE[0]), across, 0.7)
    _crawl(lane, LOW_WIRE, WIRE_HEIGHT)
    for x in (6.6, 9.2):
        grime.patch(lane.at(x, z=0.01, turn=50 * x), "stain_puddle", 2.2, 1.6)
    screen, doorway, width = way.at(y=SCREEN), Opening(0, 1.2, 0, 2.15), around(0, 2 * HALF_WIDTH + 0.6)
    walls.wall(screen, width, (0, 0.2), (0, 2.6), "concrete_blocks", [doorway])
    walls.coping(screen, width, (0, 0.2), 2.6)
    doors.hinged_door(screen, doorway, 0.2, "metal_green", targetname="lane_door")
    targets.steel(screen.at(-0.9, 4), "metal_yellow")
    compounds.area(way, "fieldcraft", across, (0, SCREEN + 2))
    compounds.mark(lane, "lane_ledge", sum(LEDGE) / 2, 0, LEDGE_HEIGHT)
    compounds.mark(lane, "lane_wire", LOW_WIRE[1] - 0.3, 0)


def _post(site: Site, x: float, y: float, height: float, size: float = 0.14) -> None:
    grain_upright(site.box(around(x, size), around(y, size), (0, height), "wood_old"))


def _rails(site: Site) -> None:
    for x in np.linspace(0, TOWER[0], 8):
        _post(site, x, 0, 1.45)
    for z in (0.4, 0.85, 1.3):
        site.box((0, TOWER[0]), around(0, 0.04), around(z, 0.2), "wood_planks")


def _gateway(site: Site) -> None:
    for x in (-HALF_WIDTH, HALF_WIDTH):
        _post(site, x, 0, 3.1, 0.2)
    fittings.sign(site.at(y=-0.1), "安全第一", 0, 2.65, 2.4, board="metal_green")


def _crawl(lane: Site, length: Span, clearance: float) -> None:
    poles, wire = clearance + 0.04, (clearance + 0.11, clearance + 0.12)
    for x in np.linspace(*length, 6):
        lane.tube((x, -HALF_WIDTH - 0.2, poles), (x, HALF_WIDTH + 0.2, poles), 0.07, "wood_old", sides=6)
    lane.box(length, around(0, 2 * HALF_WIDTH), wire, "skip", top="metal_mesh", bottom="metal_mesh")


def _boarded_gap(site: Site) -> None:
    gap = Opening(0, 1.1, 0, 2.05)
    walls.wall(site, around(0, 2 * HALF_WIDTH + 0.3), (0, 0.2), (0, 2.4), "concrete_blocks", [gap])
    walls.coping(site, around(0, 2 * HALF_WIDTH + 0.4), (0, 0.2), 2.4)
    boards = site.brush_entity("func_breakable", targetname="boards", health=25, material="wood")
    boards.box(gap.x, (0, 0.01), (0, 2.05), "skip")  # so that no blow goes between them
    for z, tilt in ((0.3, 0.05), (0.7, -0.08), (1.1, 0.03), (1.45, 0.1), (1.8, -0.05)):
        boards.beam((-0.7, -0.02, z - tilt), (0.7, -0.02, z + tilt), 0.03, 0.24, "wood_planks")


def _tower(site: Site) -> None:
    """Climbed at its front, crossed through a door, and left by stairs at its back."""
    x, depth, doorway = around(0, 2 * HALF_WIDTH + 0.3), TOWER[1] - TOWER[0], Opening(0, 1.1, 0, 2.1)
    site.box(x, (0, depth), (0, DECK), "wood_planks", top="wood_old")
    grime.damp(site, x, 0.8)
    controls.ladder(site, (0, DECK))
    deck = site.at(z=DECK)
    for side in x:
        steel.railing(deck, [(side * 0.96, 0.05, 0), (side * 0.96, depth - 1.1, 0)], "metal_yellow")
        for y in (0, depth):
            _post(site, side, y, DECK + 2.4, 0.18)
    deck.moulding(
        around(0, 3.3),
        [(-0.4, 2.4), (-0.4, 2.45), (depth / 2, 3), (depth + 0.4, 2.45), (depth + 0.4, 2.4)],
        "metal_red",
        bottom="wood_old",
    )
    wall = deck.at(y=depth - 1.1)
    walls.wall(wall, x, (0, 0.08), (0, 2.4), "metal_corrugated", [doorway])
    leaf = wall.brush_entity(
        "func_door_rotating",
        targetname="tower_door",
        hinge=wall.units((-0.53, 0.04, 0)),
        distance=95,
        speed=150,
    )
    leaf.box(around(0, 1.06), (0.01, 0.07), (0.02, 2.08), "metal_green")
    leaf.box((0.3, 0.46), (-0.04, 0.01), around(1.05, 0.04), "metal_dark")
    steel.stairs(
        deck.at(y=depth, turn=-90), around(0, 1.2), round(DECK / steel.RISER), "metal_green", "metal_yellow"
    )

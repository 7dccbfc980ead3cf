"""The raised belt along the bins, whose walkway leads to the cabin with the switch for the hall's doors."""

import numpy as np

from forge.levels.kit import controls, doors, fittings, furniture, loose, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts

RISERS = 18
DECK = RISERS * steel.RISER
WALK_X, WALK_Y, BELT = (-35.0, -33.0), (50.0, 84.0), -35.7
SCREEN = 1.35
CABIN, LENGTH, WIDTH, HEIGHT, SHEET = (-37.0, 84.0), 7.0, 5.5, 2.9, 0.03


def build(works: Site) -> None:
    deck = works.at(z=DECK)
    _walkway(works, deck)
    _belt(deck.at(BELT, turn=90))
    _cabin(deck.at(*CABIN))


def _walkway(works: Site, deck: Site) -> None:
    west, east = BELT - 0.7, WALK_X[1]
    deck.box((west, east), WALK_Y, (-0.18, 0), "metal_green", top="metal_tread")
    steel.stairs(deck.at(east, WALK_Y[0], turn=90), (0.1, 1.7), RISERS, "metal_green", "metal_yellow")
    for y in np.linspace(WALK_Y[0] + 0.3, WALK_Y[1] + 5, 7):
        for x in (west + 0.1, east - 0.1):
            works.box(around(x, 0.18), around(y, 0.18), (0, DECK - 0.18), "metal_green")
        works.beam((west + 0.1, y, 2), (east - 0.1, y, DECK - 0.2), 0.07, 0.07, "metal_green")
    # Sheets hide one who crouches, all the way up and along, but for two gaps from which to look down.
    run = RISERS * steel.TREAD
    flank = [(-run, -DECK), (0, -0.3), (0, SCREEN), (-run, SCREEN - DECK)]
    deck.at(east, WALK_Y[0], turn=90).slab(flank, (0, 0.03), "metal_cladding")
    for span in ((WALK_Y[0], 60), (61.5, 72), (73.5, WALK_Y[1])):
        deck.box((east - 0.03, east), span, (-0.3, SCREEN), "metal_cladding")
    for y in (60, 72):
        steel.railing(deck, [(east - 0.05, y, 0), (east - 0.05, y + 1.5, 0)], "metal_yellow")


def _belt(line: Site) -> None:
    line.box(WALK_Y, around(0, 1.2), (0.45, 0.68), "metal_green", top="metal_dark")
    line.tube((WALK_Y[0], -0.55, 0.45), (WALK_Y[0], 0.55, 0.45), 0.26, "metal_dark")
    line.moulding((WALK_Y[0] + 1, WALK_Y[1]), [(-0.42, 0.68), (0, 0.9), (0.42, 0.68)], "gravel")
    for x in np.arange(WALK_Y[0] + 0.3, WALK_Y[1], 3):
        line.box(around(x, 0.12), around(0, 1.3), (0, 0.74), "metal_dark")
    parts.noise(line, "motor", (WALK_Y[1] - 2, 0, 0.5), 2, volume=0.5)


def _cabin(site: Site) -> None:
    """Of single sheets."""
    south, east, north, west = site.sides(LENGTH, WIDTH)
    site.box((-0.1, LENGTH + 1.6), (0, WIDTH + 0.1), (-0.2, 0), "metal_green", top="wood_old")
    ways = Opening(3, 1.5, 0, 2.2), Opening(4.3, 1.5, 0, 2.2)
    panes = Opening(5.5, 2.2, 1.0, 2.2), Opening(1.7, 2.4, 1.0, 2.2)
    for side, size, way, pane in zip((south, east), (LENGTH, WIDTH), ways, panes, strict=True):
        walls.wall(side, (0, size), (0, SHEET), (0, HEIGHT), "metal_corrugated", [way, pane])
        walls.frame(side, way, (-0.05, 0.08), 0.07, "metal_yellow")
        doors.pane(side, pane, SHEET, "metal_yellow")
    for side, size in ((north, LENGTH), (west, WIDTH)):
        side.box((0, size), (0, SHEET), (0, HEIGHT), "metal_corrugated")
    section = [(-0.6, HEIGHT), (WIDTH / 2, HEIGHT + 0.9), (WIDTH + 0.6, HEIGHT)]
    site.moulding((-0.5, LENGTH + 1.2), section, "metal_cladding", bottom="wood_plywood")
    parts.sign(south, "貯鉱場 ORE YARD", 4.6, 2.56, 3.2, board="metal_red")
    parts.lit_lamp(south, 2, 2.6)
    edge = LENGTH + 1.55
    steel.stairs(site.at(edge, WIDTH, turn=180), (0.1, 1.7), RISERS, "metal_green", "metal_yellow")
    steel.railing(site, [(LENGTH, 0.1, 0), (edge, 0.1, 0), (edge, WIDTH - 1.8, 0)], "metal_yellow")
    for y in (0.2, WIDTH - 0.2):
        site.box(around(edge - 0.1, 0.18), around(y, 0.18), (-DECK, -0.2), "metal_green")
    board = site.at(y=WIDTH - 0.4)
    board.box((1.4, 4.8), (0, 0.37), (0, 2.1), "metal_green")
    for x in (1.5, 3.7):
        parts.picture(board, (x, x + 1), (1.0, 2.0), "metal_instruments", "metal_dark")
    controls.switch(
        board.at(3.1, 0, 1.35), "hall_doors", "works.open_hall", wait=-1, targetname="hall_switch"
    )
    parts.sign(board, "第一転炉", 3.1, 1.82, 0.8, board="metal_dark")
    furniture.table(site.at(5.6, 0.55), 1.8, 0.8)
    site.props(("shelf", 0.4, 1.4, -90), ("barrel", 5.6, 5, 0), ("crate_long", 1.2, 0.5, 4))
    parts.picture(site.at(SHEET, turn=90), (2.7, 4.7), (1.1, 2.1), "wood_notices", "wood_old")
    loose.strew(site, ("kettle", 5, 0.5, 0.76), ("hard_hat", 6.3, 0.6, 0.76), ("stool", 5.2, 1.35))
    loose.strew(site, ("toolbox", 1.2, 0.5, 0.395), ("oil_cans", 0.3, 3.6, 0, 90), ("cartons", 0.7, 5.1))
    fittings.ceiling_light(site.at(3.3, 3.2, HEIGHT), light=130)

"""The pump house's shell: brick walls with round-headed windows, a tiled roof, and its two ways in."""

from forge.levels.kit import fittings, grime, roofs, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.levels.pumphouse.plan import HOUSE

BAY, BAYS, WIDTH, THICKNESS = 4.0, 5, 12.0, 0.45
LENGTH = BAY * BAYS
PITCH = roofs.Pitch(WIDTH, 8.0, 3.6)
DOORWAY = Opening(LENGTH / 2, 2.8, 0, 3.4)
SIDE_DOOR = Opening(4.5, 1.5, 0, 2.4)


def _window(middle: float, bottom: float = 1.9) -> Opening:
    return Opening(middle, 1.9, bottom, 6.6, 0.95, 6)


def build(works: Site) -> None:
    site = works.at(*HOUSE)
    site.box((0, LENGTH), (0, WIDTH), (-0.3, 0), "concrete", top="tile_floor")
    south, east, north, west = site.sides(LENGTH, WIDTH)
    middles = [(bay + 0.5) * BAY for bay in range(BAYS)]
    _side(south, LENGTH, [_window(x, 4.6 if x == DOORWAY.middle else 1.9) for x in middles], [DOORWAY])
    _side(north, LENGTH, [_window(x, 4.9) for x in middles], [])
    _side(east, WIDTH, [_window(WIDTH / 2, 3.6)], [SIDE_DOOR])
    _side(west, WIDTH, [_window(WIDTH / 2 + 3, 4.9)], [])
    for side in (south, north):
        for bay in range(BAYS + 1):
            walls.pilaster(side, min(max(bay * BAY, 0.35), LENGTH - 0.35), (0, 7.1), 0.7, 0.18, "brick")
        walls.cornice(side, (0, LENGTH), PITCH.eaves, "brick_grey")
        roofs.downpipe(side, 0.95, (0, PITCH.eaves - 0.3), 0.45)
    for side in (east, west):
        roofs.gable(side, PITCH, THICKNESS, "brick", parapet=0.45, back="brick_painted")
    roofs.roof(site, (THICKNESS, LENGTH - THICKNESS), PITCH, 0.4, "wood_planks", front="roof_tiles")
    for bay in range(1, BAYS):
        roofs.truss(site.at(bay * BAY), PITCH, "metal_green")
    _main_doors(south)
    _boards(east)


def _side(side: Site, length: float, windows: list[Opening], doors: list[Opening]) -> None:
    x, y = (0, length - THICKNESS), (0, THICKNESS)
    walls.wall(side, x, y, (0, PITCH.eaves), "brick", windows + doors, back="brick_painted")
    walls.wall(side, (-0.08, length), (-0.08, 0), (-0.3, 1.0), "stone_wall", doors)
    walls.wall(side, (THICKNESS, x[1]), (THICKNESS, THICKNESS + 0.02), (0, 1.6), "tile", doors)
    grime.streaks(side.at(z=PITCH.eaves - 0.44), (0, length), 0.9)
    for door in doors:
        walls.head(side, door, THICKNESS - 0.04)
    for window in windows:
        walls.spandrels(side, window, y, "brick")
        walls.arch(side, window, (-0.06, THICKNESS + 0.03), 0.32, "brick_grey")
        walls.sill(side, window, THICKNESS)
        walls.glazing_bars(side, window, THICKNESS / 2)


def _main_doors(south: Site) -> None:
    """Two leaves that slide apart behind the wall, once the valve tower's switch has been pressed."""
    middle, inside = DOORWAY.middle, THICKNESS + 0.06
    for turn, x in ((180, (middle - 1.5, middle)), (0, (middle, middle + 1.5))):
        leaf = south.brush_entity(
            "func_door",
            turn=turn,
            targetname="doors",
            locked=1,
            message="pumphouse.locked",
            wait=-1,
            speed=26,
            lip=5,
        )
        leaf.box(x, (inside + 0.03, inside + 0.09), (0.02, 3.5), "metal_green")
        panels = [Opening(sum(x) / 2, 1.16, low, high) for low, high in ((0.4, 1.5), (1.68, 3.25))]
        walls.wall(
            leaf, (x[0] + 0.01, x[1] - 0.01), (inside, inside + 0.12), (0.25, 3.5), "metal_green", panels
        )
        leaf.box(x, (inside, inside + 0.12), (0.02, 0.25), "metal_hazard")
        leaf.box(
            around(middle + (0.1 if turn == 0 else -0.1), 0.04),
            (inside - 0.05, inside),
            around(1.2, 0.5),
            "metal_dark",
        )
    south.box(around(middle, 6), (THICKNESS, inside + 0.16), (3.5, 3.62), "metal_dark")
    fittings.sign(south.at(y=-0.04), "KITAHAMA", middle, 4.05, 2.4, board="metal_green")
    for pier in around(middle, BAY):
        fittings.wall_lamp(south.at(y=-0.18), pier, 3.2)


def _boards(east: Site) -> None:
    boards = east.brush_entity("func_breakable", health=120)
    for plank in range(8):
        slant, y, z = 0.03 * (plank % 3 - 1), 0.12 + 0.03 * (plank % 2), 0.16 + plank * 0.3
        left, right = SIDE_DOOR.x
        boards.beam((left, y, z + slant), (right, y, z - slant), 0.03, 0.27, "wood_old")

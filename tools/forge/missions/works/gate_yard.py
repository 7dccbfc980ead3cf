"""Inside the gate: the gatehouse, the weighbridge, and the Company's lorries."""

import numpy as np

from forge.levels.kit import controls, doors, fittings, furniture, grime, loose, plants, roofs, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import GATE, HALL_X, HALL_Y, HOUSE_X, HOUSE_Y, PLOT_X, RIVER_WALL, YARD_X

CLUTTER = (
    ("barrier", -10, 6.5, 4),
    ("barrier", -5.4, 11, -8),
    ("sandbags", -3, 3.4, 10),
    ("sandbags", -1.6, 4.6, 80),
    ("container", 9.5, 7, 78),
    ("container", -24.5, 16.5, 6),
    ("works_ingots", 11.5, 24, 5),
    ("works_ingots", 12.8, 24.4, 20),
    ("works_ingots", 22.5, 32, 0),
    ("works_ingots", -13, 12.4, 30),
    ("crate", -14.2, 13.2, 12),
    ("crate", 6.6, 27, 40),
    ("crate_long", -2.6, 5.6, 70),
    ("pallet", 8.3, 25.5, 15),
    ("cable_spool", -18, 21.5, 0),
    ("tyres", -27.5, 23.5, 30),
    ("generator", -21.8, 3.6, 90),
    ("barrel_rusty", -22, 5.6, 0),
    ("barrel_rusty", 14.5, 0, 0),
    ("barrel", 15.2, 0.3, 50),
    ("works_tank", 26, 7, -20),
    ("pipes", 22, 15.5, 0),
    ("pipes", 26, 15.5, 0),
    ("pipes", 30, 15.5, 0),
    ("bush", -28.6, 0.4, 0),
    ("bush", 4, -0.4, 50),
    ("bush", 32.5, 24, 0),
    ("tree_maple_red", -26, 2.5, 0),
    ("sandbags", -12.6, 23.4, 5),
    ("works_cold_ladle", 18, 10, 0),
    ("works_cold_ladle", 30.5, 30, 40),
    ("works_temple_bell", 20.4, 27.4, 0),
    ("works_cable_coil", 21.8, 28.4, 0),
)
LOOSE: tuple[loose.Placed, ...] = (
    ("cone", -11, 3.6), ("cone", -4.9, 8.4), ("cone", -11.1, 9), ("ammo_box+ammo_box", -2.6, 5.6, 0.395, 70),
    ("lid_rations", -14.2, 13.2, 1, 12), ("fuel_cans", -21.2, 1.4), ("oil_cans", 13.3, -0.2),
    ("fire_point", -13.2, 4.2, 0, 90), ("lid_cartons", 6.6, 27, 1, 40),
    ("dustbin", -7.2, 25.6), ("bottle_crates", -13.6, 25.6), ("stool", -3.6, 5), ("crates", 4.9, 14, 0, 90),
)  # fmt: skip
STAINS = (
    ("stain_tracks", GATE, 6, 18, 3.2, 90),
    ("stain_tracks", 5, 22, 26, 3.2, 28),
    ("stain_puddle", -8.5, 16, 5.5, 3.4, 20),
    ("stain_puddle", 9, 15, 4, 3, 70),
    ("stain_oil", 3, 12, 3, 2.4, 0),
    ("stain_oil", -18, 14, 24, 20, 0),
    ("stain_oil", 12, 29, 26, 13, 0),
    ("stain_oil", 14, 6, 24, 15, 0),
    ("metal_manhole", -7, 8.6, 1, 1, 0),
    ("dirt_patch", -17, 12, 9, 7, 40),
    ("dirt_patch", 0, 31, 10, 8, 0),
    ("grass_patch", -27, 6, 8, 12, 0),
    ("grass_patch", 3, 0, 9, 3.4, 0),
    ("grass_patch", -20, 24.6, 9, 3, 0),
)


def build(works: Site) -> None:
    _pave(works)
    _gate(works.at(GATE, RIVER_WALL))
    _gatehouse(works.at(-20, 2))
    _fences(works)
    _pipe_bridge(works.at(y=17.6))
    works.props(*CLUTTER)
    loose.load_pallet(works.at(8.3, 25.5, turn=15), "crates")
    loose.strew(works, *LOOSE)
    plants.thickets(
        works,
        ((-27.6, 8.5, 90), (0.6, 0.1, 0), (8.6, 0.1, 0), (-21.5, 24.2, 0), (32, 20.5, 90)),
        np.random.default_rng(1),
    )
    parts.stains(works, STAINS)
    parts.barrels(works, (-0.6, 13.4), (-0.1, 12.8))
    for x, y, turn in ((-3.4, 0, 90), (-15.5, 23.6, 200), (28, 26, 90)):
        fittings.lamp_post(works.at(x, y, turn=turn))
    parts.weeds(works, (-29, -1.3), (GATE - 4.5, -1.3), 8)
    parts.weeds(works, (GATE + 4.5, -1.3), (20, -1.3), 11)
    parts.weeds(works, (-29, 25.6), (-12, 25.6), 8)
    _alley(works.at(HOUSE_X[1], HOUSE_Y[1]))


def _pave(works: Site) -> None:
    works.box((PLOT_X[0] - 3, PLOT_X[1] + 3), (RIVER_WALL + 0.4, HALL_Y[0]), (-1.5, 0), "concrete_floor")
    works.box(around(GATE, 7), (RIVER_WALL, 19), (-0.3, 0), "asphalt")
    works.box((GATE - 3.5, 26), (19, 25), (-0.3, 0), "asphalt")
    works.box((YARD_X[0], GATE - 3.5), (RIVER_WALL + 0.4, HOUSE_Y[0]), (-0.3, 0), "stone_paving")
    works.box((HOUSE_X[1], YARD_X[1]), (25, HALL_Y[0]), (-0.3, 0), "stone_paving")
    works.box((PLOT_X[0], YARD_X[0]), (RIVER_WALL + 0.4, HOUSE_Y[0]), (-0.3, 0), "dirt")
    fittings.kerb(works.at(GATE - 3.6, turn=90), (0, 25), 0, top=0.08)
    fittings.marking(works, around(GATE, 6), (3.4, 3.8), "paint_white")
    for x in around(GATE, 6.6):
        fittings.marking(works, around(x, 0.14), (0, 19))
    works.box((0.6, 4.4), (12, 22), (0, 0.03), "metal_hazard")
    works.box((0.85, 4.15), (12.25, 21.75), (0, 0.04), "metal_tread")


def _gate(gate: Site) -> None:
    for x in around(0, 7.2):
        gate.box(around(x, 1.2), (-0.4, 0.8), (-0.5, 4.6), "brick")
        gate.box(around(x, 1.4), (-0.5, 0.9), (-0.5, 0.8), "stone_wall")
        gate.at(x, 0.2).drum((4.6, 5.1), (1.1, 0.6), "concrete", sides=4)
    steel.lattice(gate, (-3.8, 3.8), 0.2, (5.1, 6.3), 4, "metal_green")
    parts.sign(gate.at(y=0.12), "AKAGANE SMELTER", 0, 5.7, 4.2, board="metal_green")
    parts.sign(gate.at(y=-0.4), "立入禁止", 3.6, 1.9, 1.0, board="metal_dark")
    gate.box((-4.2, -3.7), (4.2, 4.7), (0, 1.15), "metal_yellow")
    gate.beam((-4, 4.1, 0.9), (-1.6, 4.1, 5.6), 0.1, 0.16, "metal_hazard")


def _gatehouse(site: Site) -> None:
    """Of boards, which stop nothing."""
    length, width, pitch = 6.5, 4.5, roofs.Pitch(4.5, 2.8, 1.2)
    south, east, north, west = site.sides(length, width)
    door = Opening(1.4, 1.3, 0, 2.2)
    site.box((-0.1, length + 0.1), (-0.1, width + 0.1), (0, 0.04), "concrete", top="wood_planks")
    for side, size, middle in (
        (south, length, 4.4),
        (east, width, 2.25),
        (north, length, 4.4),
        (west, width, 0),
    ):
        windows = [Opening(middle, 2.4, 1.0, 2.2)] * (middle > 0)
        openings = windows + [door] * (side is north)
        walls.wall(side, (0, size - 0.08), (0, 0.08), (0, 2.8), "wood_old", openings, back="wood_planks")
        side.box((-0.03, 0.12), (-0.03, 0.12), (0, 2.8), "metal_green")
        for window in windows:
            doors.pane(side, window, 0.08, "metal_green")
    doors.hinged_door(north, door, 0.08, "metal_green")
    for side in (east, west):
        roofs.gable(side, pitch, 0.08, "wood_old")
    roofs.roof(site, (-0.6, length + 0.6), pitch, 0.7, "wood_old", front="roof_tiles")
    parts.sign(east, "守衛所 GATEHOUSE", width / 2, 2.6, 2.4, board="metal_green")
    furniture.table(site.at(4.4, 0.6), 2.2, 0.8)
    loose.row(site, "radio kettle bowl_noodles", (3.6, 4.3), 0.45, 0.76, 180)
    loose.strew(site, ("book_blue+book_red", 5.2, 0.5, 0.76), ("office_chair", 3.7, 1.45, 0.04, 15))
    loose.strew(site.at(z=0.04), ("dustbin", 2.7, 0.45), ("extinguisher", 6.2, 0.3), ("cartons", 1.5, 0.45))
    site.prop("works_lockers", 0.1, 2.2, turn=-90)
    parts.picture(south.at(y=0.08, turn=180), (-2.7, -1.2), (1.1, 2.1), "wood_notices", "wood_old")
    fittings.ceiling_light(site.at(3.2, width / 2, 3.85), light=120)


def _fences(works: Site) -> None:
    for x, end, turn in ((YARD_X[0], HOUSE_Y[0], 90), (YARD_X[1], HALL_Y[0], -90)):
        line = works.at(x, (RIVER_WALL + end) / 2, turn=turn)
        length = around(0, end - RIVER_WALL)
        line.box(length, (0, 0.3), (0, 2.6), "concrete_panels")
        walls.coping(line, length, (0, 0.3), 2.6)
        grime.damp(line, length, 0.9)
        grime.streaks(line.at(z=2.6), length, 1.2)
        parts.bounds(line, length, (0, 0.3))


def _pipe_bridge(line: Site) -> None:
    """From the acid tanks, over the road, to the change house's boiler."""
    for x in (-13.4, -2.6, 9, 20, 31):
        parts.trestle(line.at(x), 6, 2)
    for y in (-0.7, 0.7):
        line.box((-14.2, 42), around(y, 0.14), (6, 6.3), "metal_red")
    parts.pipe(line, [(44, 0.3, 6.7), (-19, 0.3, 6.7), (-19, 12, 6.7), (-19, 12, 5.9)], 0.36, "metal_painted")
    parts.pipe(line, [(44, -0.45, 6.5), (-14.6, -0.45, 6.5), (-14.6, -0.45, 0)], 0.17, "metal_yellow")
    parts.sign(line.at(y=-0.8), "安全第一", GATE + 0.5, 5.9, 3.6, board="metal_green")
    parts.vent(line, "steam", (3, 0.3, 7), 0.8)
    parts.noise(line, "steam", (3, 0.3, 7), 2, volume=0.5)


def _alley(line: Site) -> None:
    """A hoarding shuts it off from the ore yard, but its boarded gap can be broken."""
    length, gap = HALL_X[0] - HOUSE_X[1], Opening(2.6, 2.2, 0, 2.5)
    walls.wall(line, (0, length), (0, 0.03), (0, 3.2), "metal_corrugated", [gap])
    for x in (gap.x[0] - 0.05, gap.x[1] + 0.05, 7):
        line.box(around(x, 0.12), (-0.12, 0), (0, 3.3), "metal_rust")
    boards = line.brush_entity("func_breakable", health=80)
    for plank in range(8):
        slant, y, z = 0.04 * (plank % 3 - 1), 0.05 + 0.03 * (plank % 2), 0.16 + plank * 0.31
        boards.beam((gap.x[0], y, z + slant), (gap.x[1], y, z - slant), 0.03, 0.26, "wood_planks")
    parts.sign(line, "貯鉱場 ORE YARD", 5.4, 2.4, 2.8, board="metal_dark")
    for x, y, turn in ((5.4, -1.2, 8), (1.2, -4, 30)):
        controls.crate(line.at(x, y, turn=turn), 1.1)
    parts.bounds(line, (0, length), (0, 0.03), bottom=3.2)

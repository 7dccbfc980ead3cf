"""The furnace hall's shell: a brick gable, sheeted sides, roof lights, and the crane's frames."""

from forge.levels.kit import doors, fittings, grime, roofs, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import (
    BAY,
    CRANE_RAIL,
    EAVES,
    HALL_EXIT,
    HALL_WALL,
    HALL_X,
    HALL_Y,
    RISE,
    TERRACE,
)
from forge.missions.works.surfaces import NAME

WIDTH, LENGTH = HALL_X[1] - HALL_X[0], HALL_Y[1] - HALL_Y[0]
PITCH = roofs.Pitch(WIDTH, EAVES, RISE)
BRICKWORK = 7.0  # its height along the sides
MIDDLES = [(bay + 0.5) * BAY for bay in range(round(LENGTH / BAY))]
SIDE_DOOR = Opening(MIDDLES[-2], 4.4, 0, 4.2)
EXIT = Opening(HALL_X[1] - HALL_EXIT, 2.0, TERRACE, TERRACE + 2.5)
INSIDE = "brick_grey"
SUNBEAMS = ((0, WIDTH, 13), (3, WIDTH, 13), (0, 22.6, 19.8), (2, 22.6, 19.8), (4, 22.6, 19.8))  # bay, X and Z


def build(works: Site) -> None:
    site = works.at(HALL_X[0], HALL_Y[0])
    south, east, north, west = site.sides(WIDTH, LENGTH)
    site.box((0, WIDTH), (0, LENGTH), (-0.3, 0), "concrete_floor")
    _side(west, [Opening(x, 3, 2.4, 5.8, 0.35) for x in MIDDLES[1:] if x != SIDE_DOOR.middle], [SIDE_DOOR])
    _side(east, [], [])
    _side_doors(west)
    _front(south)
    _back(north)
    _roof(east)
    for bay in range(1, len(MIDDLES)):
        for turn in (0, 180):
            site.prop("works_frame", WIDTH / 2, bay * BAY, turn=turn)
    for side in (east, west):
        steel.girder(
            side, (HALL_WALL, LENGTH - HALL_WALL), 1.55, (CRANE_RAIL - 0.9, CRANE_RAIL), 0.45, "metal_green"
        )
    for bay, x, z in SUNBEAMS:
        site.prop("works_sunbeam", x, MIDDLES[bay], z, solid=0)


def _side(side: Site, windows: list[Opening], ways: list[Opening]) -> None:
    x = (HALL_WALL, LENGTH - HALL_WALL)
    lights = [Opening(middle, 5, 10.5, 15) for middle in MIDDLES]
    walls.wall(side, x, (0, HALL_WALL), (0, BRICKWORK), "brick", windows + ways, back=INSIDE)
    walls.wall(side, x, (0.1, 0.16), (BRICKWORK, EAVES), "metal_cladding", lights, back="metal_corrugated")
    walls.wall(side, x, (-0.1, 0), (0, 1.1), "stone_wall", ways)
    side.box(x, (-0.15, HALL_WALL + 0.05), (BRICKWORK, BRICKWORK + 0.3), "concrete")
    for z in (10.35, 15):
        side.box(x, (-0.04, 0.4), (z, z + 0.15), "metal_dark")
    walls.glazing_bars(side, Opening(LENGTH / 2, LENGTH - 2, 10.5, 15), 0.12, glazed=False)
    grime.streaks(side.at(z=BRICKWORK), x, 1.3)
    grime.streaks(side.at(y=0.1, z=10.35), x, 2.2)
    inner = side.at(LENGTH, HALL_WALL, turn=180)
    grime.streaks(inner.at(z=BRICKWORK), x, 2.6)
    for window in windows:
        walls.works_window(side, window, HALL_WALL)
    for bay in range(1, len(MIDDLES)):
        walls.pilaster(side, bay * BAY, (0, BRICKWORK - 0.5), 0.9, 0.3, "brick")
        side.box(around(bay * BAY, 0.3), (-0.12, 0.1), (BRICKWORK + 0.3, EAVES), "metal_dark")


def _side_doors(west: Site) -> None:
    walls.head(west, SIDE_DOOR, HALL_WALL)
    inner, middle = west.at(2 * SIDE_DOOR.middle, HALL_WALL + 0.04, turn=180), SIDE_DOOR.middle
    for turn, x in ((180, (middle - 2.3, middle)), (0, (middle, middle + 2.3))):
        keys: dict[str, str | float] = {
            "targetname": "hall_doors",
            "locked": 1,
            "message": "works.hall_locked",
            "wait": -1,
            "speed": 24,
        }
        doors.sliding_leaf(west.at(y=HALL_WALL - 0.2), x, 4.2, turn, "metal_green", **keys)
    parts.sign(west.at(y=-0.04), "第一転炉", middle, 5.3, 4.2, board="metal_green")
    parts.sign(inner, "貯鉱場 ORE YARD", middle, 5, 3.6, board="metal_green")
    for jamb in around(middle, 5.4):
        parts.lit_lamp(west, jamb, 4.2)
    fittings.marking(west, SIDE_DOOR.x, (-0.5, -0.2))


def _front(south: Site) -> None:
    """The face that the works show to the valley."""
    gate = Opening(WIDTH / 2, 6, 0, 5.2)
    windows = [Opening(WIDTH / 2 + x, 4, 7.5, 15, 2, 6) for x in (-8.8, 0, 8.8)]
    low = [Opening(WIDTH / 2 + x, 4, 2.2, 5.2) for x in (-8.8, 8.8)]
    walls.wall(south, (0, WIDTH), (0, HALL_WALL), (0, EAVES), "brick", [gate, *windows, *low], back=INSIDE)
    walls.wall(south, (-0.1, WIDTH + 0.1), (-0.12, 0), (0, 1.1), "stone_wall", [gate])
    roofs.gable(south, PITCH, HALL_WALL, "brick", parapet=0.9, back=INSIDE)
    walls.roller_door(south, gate, HALL_WALL, 0)
    for window in windows:
        walls.spandrels(south, window, (0, HALL_WALL), "brick")
        walls.arch(south, window, (-0.1, HALL_WALL + 0.03), 0.55, "concrete")
        walls.sill(south, window, HALL_WALL)
        walls.glazing_bars(south, window, 0.25)
    for window in low:
        walls.works_window(south, window, HALL_WALL)
    for x in (0.7, 10.6, 19.4, WIDTH - 0.7):
        walls.pilaster(south, x, (0, EAVES - 1.1), 1.4, 0.45, "brick")
        walls.plinth(south, around(x, 1.6), 1.7, 0.6, "stone_wall")
    for z in (6.4, EAVES - 0.6):
        south.box((-0.2, WIDTH + 0.2), (-0.2, 0), (z, z + 0.4), "concrete")
        grime.streaks(south.at(z=z), (0, WIDTH), 1.1)
    parts.sign(south, NAME, WIDTH / 2, 18.9, 14)
    south.tube((WIDTH / 2, -0.15, 21.8), (WIDTH / 2, 0, 21.8), 0.95, "concrete", sides=14)
    south.tube((WIDTH / 2, -0.18, 21.8), (WIDTH / 2, 0, 21.8), 0.68, "metal_bronze", sides=14)
    for x in (2, WIDTH - 2):
        roofs.downpipe(south, x, (0, EAVES - 0.6), 0.3)


def _back(north: Site) -> None:
    walls.wall(north, (0, WIDTH), (0, HALL_WALL), (0, EAVES), "brick", [EXIT], back=INSIDE)
    roofs.gable(north, PITCH, HALL_WALL, "brick", parapet=0.9, back=INSIDE)
    walls.head(north, EXIT, HALL_WALL)
    door = north.at(y=0.33, z=TERRACE)
    doors.sliding_leaf(door, EXIT.x, 2.5, 0, "metal_red", targetname="terrace_door", speed=70, wait=6)
    parts.lit_lamp(north, EXIT.middle, EXIT.top + 0.9)
    for x in (0.7, 7.5, 15, 22.5, WIDTH - 0.7):
        walls.pilaster(north, x, (TERRACE, EAVES - 1.1), 1.2, 0.35, "brick")
    for x in (11.25, 18.75, 26):
        north.box(around(x, 3.6), (-0.08, 0), (12.2, 15.2), "concrete", front="metal_shutter")
        grime.drips(north.at(z=12.2), around(x, 3.6), 2.4)
    north.box((-0.2, WIDTH + 0.2), (-0.2, 0), (EAVES - 0.6, EAVES - 0.2), "concrete")
    grime.damp(north.at(z=TERRACE), (EXIT.x[1], WIDTH), 1.2)
    parts.sign(north, "安全第一", WIDTH / 2, 19, 10)


def _roof(east: Site) -> None:
    x = (HALL_WALL, LENGTH - HALL_WALL)
    lights = [Opening(middle, 3.5, 5, 11) for middle in MIDDLES]
    roofs.roof(east, x, PITCH, 0.7, "metal_corrugated", lights, back="metal_cladding")
    roofs.purlins(east, x, PITCH, 6, "metal_dark")
    ridge = east.at(y=WIDTH / 2, z=PITCH.ridge)
    louvres = [(-2.6, -0.95), (0, 0.1), (0, 2), (-2.6, 1.2)]
    for side in (ridge, ridge.at(LENGTH, turn=180)):
        side.moulding((6, LENGTH - 6), louvres, "metal_cladding", front="metal_shutter")
        side.moulding((5.5, LENGTH - 5.5), [(-3.3, 1.0), (-3.3, 1.12), (0, 2.15), (0, 2)], "metal_cladding")
    for along in (18, 34, 47):
        stack = east.at(along, 3, EAVES + 1)
        stack.drum((0, 15), 0.8, "metal_rust", sides=12)
        stack.drum((13, 14), 0.84, "metal_painted", sides=12)
        parts.vent(stack, "steam", (0, 0, 15.2), 3)

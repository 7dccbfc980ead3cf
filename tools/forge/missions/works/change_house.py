"""Where the shifts washed and ate: a locker room and a canteen, with one thickness of boards between."""

from forge.levels.kit import doors, fittings, grime, loose, roofs, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import HOUSE_X, HOUSE_Y

LENGTH, WIDTH, THICKNESS = HOUSE_X[1] - HOUSE_X[0], HOUSE_Y[1] - HOUSE_Y[0], 0.2
PITCH = roofs.Pitch(WIDTH, 3.9, 2.3)
PARTITION = 15.0
ENTRANCE, EXIT = Opening(20.5, 1.4, 0, 2.3), Opening(LENGTH - 3.4, 1.4, 0, 2.3)
_BREAKFAST: tuple[loose.Placed, ...] = (
    ("bowl_rice", -0.75, 0.22), ("noodles", 0.32, -0.22), ("bowl_rice", 0.8, 0.2), ("kettle", -0.35, 0.05),
    ("bottle_beer", 0.45, 0.1), ("tin_fish", -0.95, -0.15),
)  # fmt: skip
_SERVED = "bowl_rice+bowl_rice+bowl_rice stockpot bottle_sake bottle_beer tin_tea packet_crackers radio"
_STORES: tuple[loose.Placed, ...] = (
    ("bottle_crates", 4.7, 0.5), ("sack+sack+sack", 1.6, 0.6), ("jar", 2.5, 0.55), ("cartons", 13.6, 9.45),
    ("chair", 8.6, 9.3, 0, 10), ("chair", 9.3, 9.35, 0, -15), ("stool", 4.5, 1.6), ("stool", 4.5, 2.7),
    ("dustbin", 14.5, 2.2), ("extinguisher", 5, 9.6), ("crates", 11, 9.45), ("chair", 13.9, 5.9, 0, 250),
    ("lid_cartons", 0.9, 9, 0.98, 5), ("stool", 10.9, 0.6), ("bucket_zinc", 7.9, 0.5),
)  # fmt: skip


def build(works: Site) -> None:
    site = works.at(HOUSE_X[0], HOUSE_Y[0])
    south, east, north, west = site.sides(LENGTH, WIDTH)
    site.box((0, PARTITION), (0, WIDTH), (-0.2, 0.02), "concrete", top="wood_planks")
    site.box((PARTITION, LENGTH), (0, WIDTH), (-0.2, 0.02), "concrete", top="tile_floor")
    _side(south, LENGTH, [Opening(x, 2.5, 1.95, 3.45) for x in (2.4, 5.8, 9.2, 12.6, 17.3)], [ENTRANCE])
    _side(east, WIDTH, [Opening(x, 2, 1.95, 3.45) for x in (2.8, 7.2)], [])
    _side(north, LENGTH, [], [EXIT], [Opening(x, 2.4, 1.05, 2.6) for x in (12, 16)])
    _side(west, WIDTH, [], [])
    doors.hinged_door(south, ENTRANCE, THICKNESS, "metal_red")
    doors.hinged_door(north.at(2 * EXIT.middle, THICKNESS, turn=180), EXIT, THICKNESS, "metal_red")
    for side in (east, west):
        roofs.gable(side, PITCH, THICKNESS, "wood_old")
    roofs.roof(site, (-0.5, LENGTH + 0.6), PITCH, 0.7, "wood_old", front="roof_tiles")
    for x in (3.8, 7.5, 11.2, 19.5):
        roofs.truss(site.at(x), PITCH, "wood_old", panels=4)
    _porch(south.at(ENTRANCE.middle))
    _partition(site.at(PARTITION, turn=90))
    _locker_room(site)
    _canteen(site)
    site.at(2, 7.5).drum((4, 9), 0.22, "metal_rust", sides=8)
    parts.vent(site, "steam", (2, 7.5, 9), 1.0)


def _side(
    side: Site, length: float, lights: list[Opening], ways: list[Opening], panes: list[Opening] | None = None
) -> None:
    x, openings = (0, length - THICKNESS), [*lights, *ways, *(panes or [])]
    walls.wall(side, x, (0, THICKNESS), (0, PITCH.eaves), "plaster_worn", openings, back="plaster")
    walls.wall(side, (-0.05, length), (-0.05, 0), (0, 1.0), "wood_old", ways)
    walls.wall(side, (THICKNESS, x[1]), (THICKNESS, THICKNESS + 0.02), (0, 1.0), "concrete_painted", ways)
    side.box((-0.06, 0.2), (-0.06, 0.2), (0, PITCH.eaves), "wood_old")
    side.box((0, length), (-0.05, 0), (3.5, 3.7), "wood_old")
    grime.streaks(side.at(z=3.5), (0, length), 0.3)
    for light in lights:
        walls.glazing_bars(side, light, 0.08)
        side.box(around(light.middle, light.width + 0.2), (-0.08, 0.26), (1.87, 1.96), "wood_old")
        grime.drips(side.at(z=1.87), light.x, 0.8)
    for pane in panes or []:
        doors.pane(side, pane, THICKNESS, "wood_old")


def _porch(front: Site) -> None:
    front.moulding(around(0, 3), [(0, 3.0), (0, 3.06), (-1.4, 2.66), (-1.4, 2.6)], "metal_cladding")
    for x in (-1.3, 1.3):
        front.beam((x, 0, 1.8), (x, -1.2, 2.65), 0.08, 0.08, "wood_old")
    parts.sign(front, "更衣室 LOCKERS", 0, 3.28, 2.6, board="metal_green")
    parts.picture(front, (1.2, 2.7), (1.15, 2.15), "wood_notices", "wood_old")
    parts.lit_lamp(front, -1, 2.4)


def _partition(line: Site) -> None:
    """Its front is to the locker room."""
    doorway = Opening(7.9, 1.5, 0, 2.3)
    walls.wall(line, (0, WIDTH), (0, 0.04), (0, PITCH.eaves), "wood_planks", [doorway])
    roofs.gable(line, PITCH, 0.04, "wood_planks")
    walls.frame(line, doorway, (-0.05, 0.09), 0.07, "wood_old")
    for y in (2.3, 4.6):
        line.box(around(y, 0.1), (-0.06, 0.1), (0, PITCH.eaves), "wood_old")
    parts.sign(line, "食堂 CANTEEN", doorway.middle, 2.55, 1.8, board="metal_red")
    parts.picture(line, (4.9, 6.9), (1.1, 2.1), "wood_notices", "wood_old")
    parts.sign(line.at(y=0.04, turn=180), "安全第一", -3.5, 2.9, 2.2, board="metal_green")


def _locker_room(site: Site) -> None:
    for x in (18.4, 20.52, 22.64):
        site.prop("works_lockers", x, WIDTH - 0.25, turn=180)
    parts.sign(site.at(y=WIDTH - THICKNESS), "NO SMOKING", 20.5, 2.7, 1.8, board="metal_red")
    for y in (3.2, 5.32):
        for turn in (90, -90):
            site.prop("works_lockers", 18.6, y, turn=turn)
    bench = site.at(20.9, 5.4)
    bench.box(around(0, 0.36), around(0, 3), (0.4, 0.45), "wood_planks")
    for y in (-1.2, 1.2):
        bench.box(around(0, 0.3), around(y, 0.06), (0, 0.4), "metal_dark")
    basin = site.at(LENGTH - THICKNESS, 7.5, turn=-90)
    basin.box((0, 5.5), (-0.03, 0), (0, 1.85), "tile")
    basin.moulding((0.3, 5.2), [(0, 0.5), (-0.4, 0.55), (-0.55, 0.85), (0, 0.85)], "tile", top="metal")
    parts.pipe(basin, [(2.5, -0.08, 3.8), (2.5, -0.08, 1.15)], 0.025, "metal_copper")
    parts.pipe(basin, [(0.9, -0.08, 1.15), (4.7, -0.08, 1.15)], 0.025, "metal_copper")
    for x in (1, 2.2, 3.4, 4.6):
        basin.box(around(x, 0.035), (-0.26, -0.08), (1.1, 1.14), "metal_copper")
    loose.row(basin, "wash_bowl packet_soap wash_bowl bottle_medicine", (0.6, 4.2), -0.37, 0.85)
    loose.strew(
        bench, ("hard_hat", 0, 0.9, 0.45), ("hard_hat", 0, 1.25, 0.45), ("toolbox", 0, -1.2, 0.45, 90)
    )
    loose.strew(site.at(z=0.02), ("bucket_zinc", 23.4, 1.4), ("dustbin", 23.4, 0.6), ("cartons", 16.2, 0.55))
    loose.row(site, "hard_hat carton_small hard_hat hard_hat carton_fruit", (17.8, 23.1), WIDTH - 0.48, 1.85)
    parts.stains(site.at(z=0.02), [("stain_puddle", 22.4, 4, 2.6, 1.6, 80)])
    for x, y in ((21, 5), (16.8, 7.5)):
        fittings.hanging_lamp(site.at(x, y, 4.9), drop=0.7, light=135, health="1")


def _canteen(site: Site) -> None:
    for x, y, turn in ((7.6, 7.3, 3), (11.4, 6.6, 20)):
        site.prop("works_mess_table_bare", x, y, turn=turn)
        loose.strew(site.at(x, y, 0.76, turn), *_BREAKFAST, ("hard_hat", 0.6, 0.72, -0.31))
    for x, y, turn in ((6.4, 2.4, 90), (9.4, 2.5, 86), (12.4, 2.4, 90)):
        pair = site.at(x, y, 0.02, turn)
        for end in (pair, pair.at(turn=180)):
            loose.strew(
                end, ("table", 0.61, 0, 0, 0), ("chair", 0.6, 0.66), ("office_chair", -0.5, 0.72, 0, 14)
            )
        loose.strew(pair.at(z=0.75), *_BREAKFAST)
    loose.row(site.at(3.5, 0, 1.03, 90), _SERVED, (0.6, 4.1))
    loose.row(site.at(0.64, 3, 0.88, 90), "stockpot kettle stockpot", (-0.9, 0.8))
    loose.strew(site.at(z=0.02), *_STORES)
    site.box((3.1, 3.8), (0.2, 5.6), (0, 0.98), "tile")
    site.box((3.0, 3.95), (0.2, 5.7), (0.98, 1.03), "wood_planks")
    stove = site.at(0.22, 3, turn=90)
    stove.box((-2, 3), (-0.03, 0), (0, 2.2), "tile")
    stove.box((-1.5, 1.5), (-0.8, 0), (0, 0.88), "metal_painted", top="metal_dark")
    stove.moulding((-1.6, 1.6), [(0, 2), (-0.95, 2), (-0.95, 2.15), (-0.3, 2.9), (0, 2.9)], "metal")
    parts.vent(stove, "steam", (0.8, -0.42, 1.2), 0.3)
    goods = [
        ("shelf", 0.6, 7, -90),
        ("crate", 0.9, 9, 5),
        ("crate_long", 14.4, 4.4, 90),
        ("barrel", 14.3, 0.8, 0),
    ]
    site.props(*goods)
    north = site.at(y=WIDTH - THICKNESS)
    parts.picture(north, (4.5, 6.5), (1.2, 2.2), "wood_notices", "wood_old")
    parts.sign(north, "貯鉱場 ORE YARD", 3.4, 2.6, 2, board="metal_green")
    fittings.ceiling_light(site.at(1.9, 3, 3.3, turn=90), light=130, health="1")
    for y in (2.5, 3.5):
        site.illusion.tube((1.9, y, 3.3), (1.9, y, PITCH.height(y)), 0.012, "metal_dark", sides=3)
    for x in (3.8, 7.5, 11.2):
        fittings.hanging_lamp(site.at(x + 0.6, 5, 5.9), drop=1.7, light=150, health="1")

"""The ways up through the hall: stairs, catwalks, two ladders and the lift to the mezzanine."""

from forge.levels.kit import controls, fittings, loose, steel
from forge.levels.kit.site import Site, around
from forge.missions.works import parts
from forge.missions.works.plan import GALLERY, HALL_WALL, HALL_X, HALL_Y, TERRACE

WEST, EAST, NORTH = HALL_X[0] + HALL_WALL, HALL_X[1] - HALL_WALL, HALL_Y[1] - HALL_WALL
WALK_X, WALK_SOUTH = (5.8, 8.2), 59.0
CROSSING = (61.3, 63.3)
STAGE_X, STAGE_Y = (25.0, 32.0), (59.4, 65.2)
MEZZANINE = 88.5  # its south edge
LIFT_X, LIFT_Y, LIFT_DECK = (11.0, 14.0), (85.5, MEZZANINE), 0.1
RAIL, STEEL = "metal_yellow", "metal_green"


def build(works: Site) -> None:
    _catwalks(works, works.at(z=GALLERY))
    _mezzanine(works, works.at(z=TERRACE))
    _lift(works)


def _catwalks(floor: Site, deck: Site) -> None:
    (west, east), (near, far) = WALK_X, CROSSING
    deck.box((WEST, east), (WALK_SOUTH, MEZZANINE + 0.6), (-0.2, 0), STEEL, top="metal_tread")
    steel.stairs(deck.at(east, WALK_SOUTH, turn=90), (0.1, 1.9), round(GALLERY / steel.RISER), STEEL, RAIL)
    steel.grating(deck, (east, STAGE_X[0]), CROSSING, STEEL)
    deck.box(STAGE_X, STAGE_Y, (-0.2, 0), STEEL, top="metal_tread")
    for y in CROSSING:
        steel.girder(deck, (east, STAGE_X[0]), y, (-0.45, -0.02), 0.16, STEEL)
    steel.railing(deck, [(east, WALK_SOUTH, 0), (east, near, 0), (STAGE_X[0], near, 0)], RAIL)
    steel.railing(
        deck, [(east, 70, 0), (east, far, 0), (STAGE_X[0], far, 0), (STAGE_X[0], STAGE_Y[1], 0)], RAIL
    )
    steel.railing(deck, [(east, 74, 0), (east, 80, 0)], RAIL)
    steel.railing(deck, [(east, 84, 0), (east, MEZZANINE + 0.5, 0), (WEST, MEZZANINE + 0.5, 0)], RAIL)
    for y in (70, 80):
        deck.box((east - 0.03, east), (y, y + 4), (-0.2, 1.3), "metal_corrugated")
    for y in STAGE_Y:
        deck.box(STAGE_X, around(y, 0.03), (-0.2, 1.2), "metal_corrugated")
    for x, y in (
        (east - 0.1, 59.2),
        (east - 0.1, 69),
        (east - 0.1, 79),
        (16.6, near),
        (25.2, 65),
        (25.2, near),
    ):
        steel.column(floor, x, y, (0, GALLERY - 0.2), 0.22, STEEL)
    controls.ladder(floor.at(STAGE_X[0], 60.3, turn=-90), (0, GALLERY))
    controls.ladder(floor.at((west + east) / 2, MEZZANINE), (GALLERY, TERRACE))
    desk = deck.at(31, sum(STAGE_Y) / 2, turn=-90)
    desk.box((-1.1, 1.1), (0, 0.7), (0, 1.9), "metal_dark")
    parts.picture(desk, (-0.4, 1), (0.8, 1.8), "metal_instruments", "metal_dark")
    controls.switch(
        desk.at(-0.75, 0, 1.35), "blast_off", "works.stop_blast", wait=-1, targetname="blast_switch"
    )
    loose.strew(deck, ("office_chair", 30.4, 61.6, 0, 80), ("oil_cans", 26.2, 64.9), ("toolbox", 27.6, 59.7))
    for y in (66, 79):
        fittings.ceiling_light(floor.at(6.8, y, GALLERY - 0.2, turn=90), light=130, health="1")


def _mezzanine(floor: Site, deck: Site) -> None:
    deck.box((WEST, EAST), (MEZZANINE, NORTH), (-0.25, 0), "concrete", top="metal_tread")
    steel.girder(deck, (WEST, EAST), MEZZANINE + 0.15, (-0.8, -0.25), 0.3, STEEL)
    for x in (10.4, 14.6, 21, 27):
        steel.column(floor, x, MEZZANINE + 0.2, (0, TERRACE - 0.8), 0.32, STEEL)
    edge = MEZZANINE + 0.06
    for span in ((7.6, LIFT_X[0] - 0.1), (LIFT_X[1] + 0.1, 21)):
        steel.railing(deck, [(end, edge, 0) for end in span], RAIL)
    deck.props(("crate", 16.6, 90, 10), ("works_lockers", 8, NORTH, 180), ("barrel", 5.4, 94.6, 0))
    deck.props(("pipes", 13, NORTH - 0.4, 0), ("pipes", 17, NORTH - 0.4, 0))
    loose.strew(deck, ("lid_cartons", 16.6, 90, 1, 10), ("crates", 19.8, 89.1), ("dustbin", 6.3, 95.1))
    fittings.hanging_lamp(floor.at(19, 91.5, TERRACE - 0.25), drop=1.2, light=260)
    fittings.hanging_lamp(deck.at(14, 92, 12), drop=7.4, light=190)
    parts.pipe(
        floor, [(WEST, NORTH - 0.4, 5.6), (28, NORTH - 0.4, 5.6), (28, NORTH - 0.4, 0)], 0.3, "metal_red"
    )


def _lift(floor: Site) -> None:
    (west, east), (south, north), head = LIFT_X, LIFT_Y, TERRACE + 2.9
    car = floor.brush_entity(
        "func_plat", targetname="lift", height=round((TERRACE - LIFT_DECK) * 32, 2), speed=60, wait=6
    )
    car.box(LIFT_X, LIFT_Y, (-0.1, LIFT_DECK), "metal_hazard", top="metal_tread")
    for x in (west - 0.14, east + 0.14):
        for y in (south + 0.1, north - 0.2):
            floor.box(around(x, 0.2), around(y, 0.2), (0, head), RAIL)
        floor.box(around(x, 0.02), (south, north), (0, head), "metal_mesh")
        for z in (2.9, 5.8, TERRACE, head):
            floor.box(around(x, 0.16), (south, north), (z - 0.16, z), RAIL)
    floor.box(LIFT_X, (south - 0.08, south - 0.06), (2.9, head), "metal_mesh")
    floor.tube(
        (west - 0.3, south + 1.5, head + 0.3), (east + 0.3, south + 1.5, head + 0.3), 0.36, "metal_dark"
    )
    parts.sign(floor.at(y=south - 0.08), "制御室 CONTROL", (west + east) / 2, 2.8, 3.1, board="metal_green")
    fittings.marking(floor, (west - 0.2, east + 0.2), (south - 0.45, south - 0.25))
    floor.entity("light", ((west + east) / 2, south - 1.2, 3.4), light=150, _color=fittings.TUBELIGHT)
    floor.box(around((west + east) / 2, 1.2), (south - 0.25, south - 0.1), (3.1, 3.18), "light_panel")

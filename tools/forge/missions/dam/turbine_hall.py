"""Inside the powerhouse: the generators, their galleries, the turbines beneath, and the control room."""

from forge.levels.kit import controls, fittings, furniture, grime, loose, steel
from forge.levels.kit.site import Site, around
from forge.missions.dam import parts
from forge.missions.dam.plan import EAVES, GALLERY, HALL_WALL, HALL_X, HALL_Y, PIT, UNIT_Y, UNITS
from forge.missions.town.models import put
from forge.missions.works.parts import noise, picture, pipe, vent

WEST, EAST = HALL_X[0] + HALL_WALL, HALL_X[1] - HALL_WALL
SOUTH, NORTH = HALL_Y[0] + HALL_WALL, HALL_Y[1] - HALL_WALL
STAIRWELL = (-53.6, -51.6)
WELLS = (((43.3, 50.0), STAIRWELL), ((2.0, 8.7), STAIRWELL))
GRATINGS = tuple((around(x, 2.4), around(UNIT_Y, 5)) for x in (16.5, 38.5))
DECK_END, GALLERY_END, WALK = 6.5, 42.0, 3.0
RAILS, STEEL = "metal_yellow", "metal_green"


def build(site: Site) -> None:
    parts.floor(site, (WEST, EAST), (SOUTH, NORTH), 0.4, "tile_floor", WELLS + GRATINGS)
    for across, along in GRATINGS:
        steel.grating(site, across, along, "metal_dark")
    for (left, right), (near, far) in WELLS:
        mouth, back = (right, left) if left > 20 else (left, right)
        steel.railing(site, [(mouth, near, 0), (back, near, 0), (back, far, 0), (mouth, far, 0)], RAILS)
    steel.stairs(site.at(50), STAIRWELL, 24, STEEL, RAILS)
    steel.stairs(site.at(2, sum(STAIRWELL), turn=180), STAIRWELL, 24, STEEL, RAILS)
    for x in UNITS:
        _unit(site.at(x, UNIT_Y))
    _galleries(site.at(z=GALLERY))
    _control_room(site.at(WEST, -52, GALLERY))
    _pit(site.at(z=PIT))
    _furnish(site)
    for x in range(0, 56, 16):  # these light the roof, and show through the windows
        site.entity("light", (x + 4, UNIT_Y, 11.4), light=330, _color=parts.MERCURY)
    for x in (8, 24, 40, 54):
        for y in (-52, -40):
            fittings.hanging_lamp(site.at(x, y, EAVES + 1.6), 2.6, 540, health="5")


def _unit(site: Site) -> None:
    site.prop("dam_generator", 0, 0)
    site.prop("dam_turbine", 0, 0, PIT)
    site.entity("misc_machine", (0, 0, PIT), model="models/props/dam_shaft.bam", spin=200)
    for side in site.at(-4, -4).sides(8, 8):
        fittings.marking(side, (0, 8), (0, 0.14))
    for x in (-3.6, 4.6):
        site.box(around(x, 0.9), around(-3.4, 0.9), (PIT, -0.4), "concrete")
    noise(site, "motor", (0, 0, 0), 4, volume=0.5)


def _galleries(deck: Site) -> None:
    south, north, bridge = SOUTH + WALK, NORTH - WALK, around(27.5, 1.8)
    flight = (-41.0, -39.0)
    deck.box((WEST, DECK_END), (SOUTH, NORTH), (-0.3, 0), "concrete", top="concrete_floor")
    deck.box(bridge, (south, north), (-0.12, 0), "metal_tread")
    for y, edge, stairs in (
        ((SOUTH, south), south, (SOUTH + 0.7, south)),
        ((north, NORTH), north, (north, NORTH - 0.7)),
    ):
        deck.box((DECK_END, GALLERY_END), y, (-0.3, 0), "concrete", top="concrete_floor")
        steel.stairs(deck.at(GALLERY_END, sum(stairs), turn=180), stairs, 24, STEEL, RAILS)
        for left, right in ((DECK_END, bridge[0]), (bridge[1], GALLERY_END)):
            steel.railing(deck, [(left, edge, 0), (right, edge, 0)], RAILS)
        for x in (12, 20, 36):
            deck.box(around(x, 2), around(edge, 0.08), (0, 1.05), STEEL)
            steel.column(deck, x, edge, (-GALLERY, -0.3), 0.3, STEEL)
    for side in bridge:
        steel.railing(deck, [(side, south, 0), (side, north, 0)], RAILS)
    for start, end in ((south, flight[0]), (flight[1], north)):
        steel.railing(deck, [(DECK_END, start, 0), (DECK_END, end, 0)], RAILS)
    steel.stairs(deck.at(DECK_END, sum(flight), turn=180), flight, 24, STEEL, RAILS)
    for along in (-50, -42):
        steel.column(deck, DECK_END - 0.3, along, (-GALLERY, -0.3), 0.36, STEEL)


def _control_room(site: Site) -> None:
    panes = [parts.window(x, 3.3) for x in (2.2, 5.9, 9.6)]
    parts.hut(site, 7.4, 12, ([parts.door(4.6)], panes, [parts.door(2.8)], []), "plaster")
    front = site.sides(7.4, 12)[1]
    parts.sign(front, "制御室 CONTROL", 6, 2.66, 3.6)
    put(front, "clock_lit", 6, -0.6, 3.9, scale=3)
    board = site.at(0.8, 0.6, turn=90)
    board.box((0, 10.8), (0, 0.55), (0, 2.7), STEEL)
    for x in (0.2, 2.7, 5.9, 8.4):
        picture(board, (x, x + 2.2), (1.0, 2.1), "metal_instruments", "metal_dark", scale=1.1)
        board.box(around(x + 1.1, 0.5), (-0.03, 0), (2.3, 2.4), "light_molten")
    controls.switch(
        board.at(5.4, 0, 1.35), "gallery_door", "dam.switch.galleries", targetname="gallery_switch", wait=-1
    )
    for y in (3.6, 8.4):
        put(site, "desk", 6.6, y, 0.02, turn=-90)
        loose.put(site, "office_chair", 5.6, y, 0.02, 80)
        fittings.ceiling_light(site.at(3.8, y, 3, turn=90), 190, health="5")
    noise(site, "hum", (2, 6, 1.5), 2, volume=0.5)


def _pit(site: Site) -> None:
    """The turbines' floor: the dark way along the hall."""
    site.box((WEST, 51), (SOUTH, NORTH), (-0.4, 0), "concrete_floor")
    site.box((50.4, 51), (SOUTH, NORTH), (0, -PIT - 0.4), "concrete_painted")
    wall = site.at(y=SOUTH, turn=180)
    for x in (5, 22, 39):
        parts.bulkhead(wall, -x, 2.6, 210, parts.MERCURY, health=5)
    for unit in UNITS:
        site.entity("light", (unit + 1, UNIT_Y - 4.4, 3.2), light=230, _color=parts.SODIUM)
    for z, radius, paint in ((3.3, 0.2, "metal_red"), (2.95, 0.1, "metal_yellow")):
        pipe(site, [(WEST, SOUTH + 0.4, z), (50.4, SOUTH + 0.4, z)], radius, paint)
    for x in range(0, 50, 4):
        site.box(around(x + 1, 0.5), (STAIRWELL[1] + 0.1, NORTH), (3.5, -PIT - 0.4), "concrete")
    parts.charge(site.at(UNITS[1] + 4.6, UNIT_Y - 3.85, 1.3), 1)
    vent(site, "steam", (30, SOUTH + 0.8, 0.1), 0.6)
    site.props(
        ("barrel_rusty", 12, -56.6, 0),
        ("barrel", 12.8, -56.7, 40),
        ("crate", 34, -54, 12),
        ("pipes", 20, -56.6, 0),
    )
    loose.strew(
        site,
        ("oil_cans", 28, -56.8),
        ("bucket_zinc", 30.6, -56),
        ("toolbox", 18, -50),
        ("hard_hat", 19, -50.6),
    )
    parts.puddles(site, (30, -54.6), (14, -54), (40, -55))


def _furnish(site: Site) -> None:
    north = site.at(y=NORTH)
    for x in (14, 22, 30, 38):
        north.box((x - 1.2, x + 4.4), (-0.7, 0), (0, 2.3), "metal_painted")
        for left in (x - 1, x + 1.8):
            picture(
                north.at(y=-0.7), (left, left + 2.4), (0.9, 2.1), "metal_instruments", "metal_dark", scale=1.2
            )
        parts.bulkhead(north, x + 2, GALLERY + 2.6, 200)
    for x in (12, 28, 44):
        parts.bulkhead(site.at(y=SOUTH + 0.55, turn=180), -x, GALLERY + 2.6, 230, health=5)
    for x in (16, 32):
        fittings.ceiling_light(site.at(x, NORTH - 2, GALLERY - 0.3), 170, health="5")
    for z, radius, paint in ((8.3, 0.22, "metal_red"), (8.9, 0.12, "metal_painted")):
        pipe(site.illusion, [(WEST, NORTH - 0.8, z), (EAST, NORTH - 0.8, z)], radius, paint)
    for x in range(8, 41, 8):
        north.box(
            around(x, 3), (-0.08, 0), (GALLERY + 0.4, GALLERY + 2), "metal_green", front="metal_shutter"
        )
    parts.sign(site.at(EAST, UNIT_Y, turn=-90), "安全第一", 0, 5.6, 9, "metal_green")
    grime.streaks(north.at(z=EAVES), (WEST, EAST), 2.4)
    site.prop("dam_transformer", 56, -42.4, scale=0.7, turn=180)
    furniture.rack(site.at(EAST - 0.1, -53.4, turn=90), 2, 4)
    for east, y, length in (
        (53, -49.6, 2.2),
        (49.6, -42.6, 1.4),
        (27.5, -50.6, 1.6),
        (1.6, -38, 2),
        (38.5, -41.4, 1.4),
    ):
        furniture.packing_case(site.at(east, y, turn=east * 3), length, 1.1, 1.15)
    site.props(("cable_spool", 51, -55.8, 30), ("crate", 17, -52.6, 8), ("works_cable_coil", 16.6, -41, 0))
    put(site, "workbench", WEST + 0.45, -44, turn=90)
    put(site, "vending_machine_blue", WEST + 0.45, -48, turn=90)
    loose.strew(
        site,
        ("fire_point", 54, SOUTH + 0.3, 0, 180),
        ("cartons", -2.4, -36),
        ("cone", 50.6, -50.6),
        ("cone", 42, -51),
    )
    loose.strew(
        site,
        ("lid_oil", 17, -52.6, 1, 8),
        ("crates", 24, -56.6),
        ("oil_cans", 33, -56.8),
        ("hard_hat", 53, -49.6, 1.15),
    )

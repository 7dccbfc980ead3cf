"""Inside the dam: four levels of galleries, the stairs between them, the pump room and the stores."""

from dataclasses import replace

import numpy as np

from forge.levels.kit import controls, doors, fittings, furniture, grime, loose, steel, walls
from forge.levels.kit.site import Site, Span, around
from forge.missions.dam import parts
from forge.missions.dam.hollows import Hollow, line
from forge.missions.dam.plan import ADITS, CELLS, CREST, FLIGHT, HALL_Y, LEDGE, PASSAGE, UPPER
from forge.missions.town.models import put
from forge.missions.works.parts import noise, pipe, vent

WIDTH, RUN = 2.6, 16.8
LOW, MIDDLE, HIGH = (-14.6, -12.0), (-11.5, -8.9), (8.0, 10.6)  # the galleries' lanes
STORES_Y = (-8.4, -0.4)
PAINTED = {"dado": "tile_ochre", "walls": "brick_painted"}

# Each is lit, and has pipes along it.
ALONG = (
    Hollow((-8, PASSAGE + 4), LOW, 0),
    Hollow((-28.8, 30), MIDDLE, CELLS, dado="metal_red", walls="brick_painted"),
    Hollow((14.8, 46), HIGH, UPPER, dado="metal_yellow"),
)
ACROSS = (
    Hollow(around(PASSAGE, WIDTH), (HALL_Y[1], LOW[0]), 0),
    Hollow(around(ADITS[1], WIDTH), (-16.9, MIDDLE[0]), LEDGE),
    Hollow(around(ADITS[0], WIDTH), (-16.9, HIGH[0]), LEDGE),
)
# Each is its top's X, its lane, its foot's height, and whether it climbs westward.
STAIRS = (
    (-24.8, LOW, 0, True),
    (46.8, MIDDLE, CELLS, False),
    (14.8, HIGH, LEDGE, False),
    (62.8, HIGH, UPPER, False),
)
PUMPS = Hollow((24, 40), (-11.5, -1), 0, 5, "tile_jade")
STORES = tuple(
    Hollow(x, STORES_Y, CELLS, 3.2, **PAINTED) for x in ((-20, -11), (-10.5, -2), (-1.5, 9), (9.5, 18))
)
GATE_ROOM = Hollow((22, 38), (-1.5, 7.5), UPPER, 5, "metal_yellow")
LOBBY = Hollow((62.8, 71), (6.5, 12.4), CREST, 3.2, "tile_jade", "plaster")
LANDINGS = (
    Hollow((-28.8, -24.8), (LOW[0], MIDDLE[0]), CELLS),
    Hollow((46.8, 50.1), MIDDLE, LEDGE),
    Hollow((-6.3, -2), HIGH, LEDGE),
)
# The dark ways round: a drain behind the pump room, and a cable duct behind the stores.
DARK = (
    *(Hollow(x, (LOW[1], -0.5), 0, 2.4, "rock", "rock") for x in ((4, 6), (45, 47))),
    Hollow((4, 47), (-0.5, 1.5), 0, 2.4, "rock", "rock"),
    *(Hollow(x, (MIDDLE[1], 0.1), CELLS, 2.4) for x in ((-26, -24), (20, 22))),
    Hollow((-26, 22), (0.1, 2.1), CELLS, 2.4),
)
CELL_LOCK = {"key": "cells", "message": "dam.locked.cell"}
# Each is in a wall half a metre thick, whose south face is at its Y.
DOORS: tuple[tuple[float, float, float, dict[str, str]], ...] = (
    *((x, LOW[1], 0, {}) for x in (26, 38)),
    (32, -1, 0, {}),
    *((x, MIDDLE[1], CELLS, {}) for x in (-15.5, 3.5)),
    *((x, STORES_Y[1], CELLS, {}) for x in (-12.6, 0.2)),
    (-6, MIDDLE[1], CELLS, {"targetname": "west_cell", **CELL_LOCK}),
    (13.5, MIDDLE[1], CELLS, {"targetname": "east_cell", **CELL_LOCK}),
    *((x, GATE_ROOM.y[1], UPPER, {}) for x in (24, 36)),
    (67, LOBBY.y[0] - 0.55, CREST, {}),
)


def build(site: Site) -> None:
    wells = [
        Hollow((top, top + RUN) if is_west else (top - RUN, top), y, z, FLIGHT + 3)
        for top, y, z, is_west in STAIRS
    ]
    doorways = [Hollow(around(x, 1.5), (y, y + 0.55), z, 2.3) for x, y, z, _ in DOORS]
    doorways += [replace(each, y=(each.y[0] - 1, each.y[0])) for each in ACROSS]
    line(site, [*wells, *LANDINGS, *DARK, *ALONG, *ACROSS, PUMPS, *STORES, GATE_ROOM, LOBBY], doorways)
    for x, y, z, keys in DOORS:
        doors.hinged_door(
            site.at(y=y, z=z), parts.door(x), 0.5, "metal_red" if keys else "metal_green", **keys
        )
    for each in ALONG:
        _dress(site.at(y=each.y[1], z=each.floor), each.x, each.floor == CELLS)
    for each in ACROSS:
        _dress(site.at(each.x[0], z=each.floor, turn=90), each.y, False)
    for top, lane, z, is_west in STAIRS:
        _stairs(site.at(top, sum(lane) / 2, z + FLIGHT, turn=180 * is_west))
    for each in LANDINGS:
        fittings.ceiling_light(site.at(sum(each.x) / 2, sum(each.y) / 2, each.z[1]), 150)
    _bulkhead(site.at(28.6, MIDDLE[1], CELLS, turn=-90))
    _signs(site)
    _dark_ways(site)
    _pump_room(site.at(PUMPS.x[0], PUMPS.y[0]))
    _stores(site.at(z=CELLS))
    _gate_room(site.at(GATE_ROOM.x[0], GATE_ROOM.y[0], UPPER))
    fittings.ceiling_light(site.at(67, 9.4, LOBBY.z[1]), 210)
    put(site, "vending_machine_white", 70.55, 8, CREST, turn=-90)


def _dress(wall: Site, x: Span, is_guarded: bool) -> None:
    """A gallery that runs in front of the wall: haunches, ribs, pipes and lamps."""
    for side, out in ((0, -0.5), (-WIDTH, 0.5)):
        wall.moulding(x, [(side, 2.5), (side, 3), (side + out, 3)], "concrete")
    for y, z, radius, paint in (
        (0.16, 2.32, 0.11, "metal_red"),
        (0.42, 2.62, 0.07, "metal_painted"),
        (0.6, 2.8, 0.05, "metal_yellow"),
    ):
        wall.illusion.tube((x[0], y - WIDTH, z), (x[1], y - WIDTH, z), radius, paint, sides=6)
    fittings.marking(wall, x, (0.1 - WIDTH, 0.4 - WIDTH), "metal_grate")
    for along in np.arange(x[0] + 2, x[1], 4.5):
        wall.illusion.box(around(along, 0.3), (-WIDTH, 0), (2.84, 3), "concrete")
    for number, along in enumerate(np.arange(x[0] + 4.2, x[1], 9)):
        wall.illusion.box(around(along, 0.5), around(-WIDTH / 2, 0.2), (2.88, 3), "light_panel")
        keys = {"health": 5} if is_guarded else {}
        tint = parts.MERCURY if is_guarded else fittings.LAMPLIGHT
        wall.entity("light", (along, -WIDTH / 2, 2.45), light=185, _color=tint, **keys)
        if number % 2:
            grime.patch(wall.at(along - 2, -1.4), "stain_puddle", 3, 1.6)


def _stairs(top: Site) -> None:
    """An inclined gallery that climbs along X to the origin."""
    y = around(0, WIDTH)
    steel.steps(top, y, 60, "concrete")
    top.box((-steel.TREAD / 4, 0), y, (-1, 0), "concrete")
    top.slab([(-RUN, 3 - FLIGHT), (0, 3), (-RUN, 3)], y, "concrete")
    for side in (-1, 1):
        edge = side * (WIDTH / 2 - 0.1)
        top.illusion.tube((-RUN, edge, 1 - FLIGHT), (0, edge, 1), 0.035, "metal_yellow", sides=6)
        top.illusion.tube(
            (-RUN, edge, 2.6 - FLIGHT),
            (0, edge, 2.6),
            0.1,
            "metal_red" if side < 0 else "metal_painted",
            sides=6,
        )
    for share in (0.2, 0.5, 0.8):
        parts.bulkhead(top.at(y=WIDTH / 2), -RUN * share, 2.2 - FLIGHT * share, 165)


def _bulkhead(site: Site) -> None:
    """Across the way up, which only the night shift can open."""
    way = parts.door(WIDTH / 2)
    lock = {"targetname": "stairs_door", "key": "gates", "message": "dam.locked.stairs"}
    walls.wall(site, (0, WIDTH), (0, 0.3), (0, 3), "metal_painted", [way])
    doors.hinged_door(site, way, 0.3, "metal_yellow", **lock)
    parts.bulkhead(site.at(y=-1.6, turn=90), 0, 2.3, 170)
    parts.sign(site, "天端 CREST", way.middle, 2.52, 1.5)


def _signs(site: Site) -> None:
    for text, x, y, z in (
        ("倉庫 STORES", PASSAGE, LOW[1], 0),
        ("倉庫 STORES", -4, LOW[1], 0),
        ("排水室 PUMPS", 35.6, LOW[1], 0),
        ("倉庫 STORES", -3.6, MIDDLE[1], CELLS),
        ("倉庫 STORES", 15.9, MIDDLE[1], CELLS),
        ("天端 CREST", ADITS[0], HIGH[1], LEDGE),
    ):
        parts.sign(site.at(y=y), text, x, z + 1.8, 2.2)
    for x, y, z in ((12, LOW[1], 0), (-21.6, MIDDLE[1], CELLS), (7, MIDDLE[1], CELLS), (30, HIGH[1], UPPER)):
        fittings.switch_box(site.at(y=y, z=z), x, 1.5, 2.5)
        loose.put(site, "fire_point", x + 1.2, y - 0.22, z)
    site.props(("crate", 16, LOW[1] - 0.6, 4), ("barrel", 55.4, -12.6, 0), ("crate", 1, LOW[0] + 0.6, 0))


def _dark_ways(site: Site) -> None:
    for x, y, z in ((10, 1.5, 0), (40, 1.5, 0), (-20, 2.1, CELLS), (14, 2.1, CELLS)):
        parts.bulkhead(site.at(y=y), x, z + 2, 95, parts.ALARM)
    for z in (1.2, 1.5, 1.8):
        site.illusion.box((-26, 22), (1.85, 2.1), around(CELLS + z, 0.06), "metal_dark")
    parts.puddles(site, *((x, 0.5) for x in range(8, 45, 6)))
    noise(site, "trickle", (20, 0.5, 0.5), 4, volume=0.6)
    site.prop("crate", 5, 1, 0)
    parts.log(site.at(5, 0.85, 0.98), 2)


def _pump_room(site: Site) -> None:
    for x in (5, 8, 11):
        site.box(around(x, 1.6), (4.2, 6), (0, 0.4), "concrete")
        pump = site.at(x, 5.1)
        pump.drum((0.4, 1.1), 0.7, "metal_red", sides=12)
        pump.drum((1.1, 2.3), 0.45, "metal_green", sides=12)
        pipe(site, [(x, 5.6, 0.8), (x, 6.8, 0.8), (x, 6.8, 4.2)], 0.2, "metal_painted")
        controls.handwheel(site.at(x, 4.1, 0.9), 0.3)
    pipe(site, [(0, 6.8, 4.2), (16, 6.8, 4.2)], 0.35, "metal_painted")
    for x in (3, 13):
        fittings.hanging_lamp(site.at(x, 4, 5), 0.2, 300, health="5")
    parts.charge(site.at(0, 7.6, 1.3, turn=90), 2)
    put(site, "workbench", 13, 10.05)
    loose.strew(site, ("oil_cans", 15.4, 5, 0, 90), ("bucket_zinc", 6.4, 3.4), ("cartons", 3, 10))
    parts.puddles(site, (8, 2.6), (12, 8))
    noise(site, "pump", (8, 5, 1), 4)
    vent(site, "steam", (9.5, 6.8, 3.6), 0.5)


def _stores(site: Site) -> None:
    """The guards' mess, the warden's office, and the two in which the night shift is kept."""
    for room in STORES:
        put(site, "pendant", sum(room.x) / 2, -4.4, 3.2, is_lit=False)
        site.entity("light", (sum(room.x) / 2, -4.4, 2.3), light=245, _color=fittings.LAMPLIGHT, health=5)
        for y, radius, paint in ((-1, 0.14, "metal_red"), (-1.4, 0.07, "metal_painted")):
            site.illusion.tube((room.x[0], y, 2.9), (room.x[1], y, 2.9), radius, paint, sides=6)
        site.prop("shelf", room.x[0] + 0.35, -6.6, turn=90)
    site.prop("works_mess_table_bare", -15.7, -3.2, turn=90)
    put(site, "stove", -19.2, -1.2)
    put(site, "television", -17, -0.8)
    loose.strew(site, ("bottle_crates", -11.6, -6, 0, 90), ("ammo_boxes", -18, -8), ("chair", -13, -7))
    furniture.table(site.at(4, -0.9), 2, 0.8)
    loose.strew(
        site,
        ("radio", 4.6, -0.8, 0.76),
        ("drinks", 3.5, -0.9, 0.76),
        ("office_chair", 2.6, -2.2),
        ("ammo_boxes", 8.4, -7, 0, 90),
    )
    furniture.packing_case(site.at(5.6, -5, turn=10), 1.8, 1, 1.1)
    site.prop("works_lockers", 6.6, STORES_Y[0])
    put(site, "sofa", 8.6, -4.6, turn=-90)
    put(site, "rug_red", 3.6, -2.8)
    site.props(
        ("crate", 1.6, -7.7, 4),
        ("crate_long", -0.9, -3, 90),
        ("barrel", -19.4, -4.6, 0),
        ("crate", -11.7, -3.6, 8),
    )
    put(site, "filing_cabinet", 7.4, -0.75)
    put(site.at(y=STORES_Y[1]), "hanging_notices", 4, 0, 1.4)
    for left in (STORES[1].x[0], STORES[3].x[0]):
        put(site, "futon_blue", left + 1.4, -1.6)
        put(site, "futon_red", left + 3.2, -1.6)
        site.at(left).props(
            ("crate", 1.8, -7.7, 5), ("barrel_rusty", 6.8, -7.8, 0), ("cable_spool", 7.5, -5.8, 90)
        )
        site.prop("shelf", left + 6.4, -0.75, turn=180)
        put(site, "cartons", left + 0.7, -4)
        loose.strew(
            site.at(left),
            ("bucket_zinc", 7.8, -7.6),
            ("rations", 4.6, -1),
            ("hard_hat", 4.8, -2),
            ("cartons", 7.9, -4, 0, 90),
        )


def _gate_room(site: Site) -> None:
    """The hoists of the penstocks' gates."""
    for x in (4.4, 11.6):
        site.prop("dam_hoist", x, 2)
        for rope in (-2, 2):
            site.illusion.at(x + rope, 2.55).drum((1, 5), 0.03, "metal_dark", sides=4)
        fittings.hanging_lamp(site.at(x, 5, 5), 0.2, 300)
    parts.charge(site.at(16, 5.4, 1.3, turn=-90), 3)
    furniture.lockers(site.at(6, 9), 6)
    loose.strew(site, ("oil_cans", 0.4, 5, 0, 90), ("toolbox", 8, 3.6), ("crates", 10.4, 8.5))

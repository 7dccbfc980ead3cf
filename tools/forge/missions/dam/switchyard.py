"""The switchyard: breakers by the river, transformers under the terrace, and a cable bridge over both."""

from itertools import pairwise
from typing import Any

from forge.levels.kit import controls, fittings, furniture, grime, loose, steel
from forge.levels.kit.site import Site, around
from forge.missions.dam import landscape, parts
from forge.missions.dam.plan import FENCE, FORECOURT_X, HALL_X, TERRACE, TERRACE_X, YARD_X, YARD_Y
from forge.missions.dam.props import PHASES
from forge.missions.town.models import put
from forge.missions.works.parts import barrels, noise, picture, vent

LANE = (51.0, 59.0)
BAYS = (-100.0, -88.0, -76.0)  # of the transformers
BRIDGE = (-67.0, -65.0)
LAMPS: dict[str, Any] = {"targetname": "yard_lamps", "health": 5}


def build(site: Site) -> None:
    for strip, ground in (
        ((YARD_X[0], LANE[0]), "gravel"),
        (LANE, "asphalt"),
        ((LANE[1], YARD_X[1]), "concrete_floor"),
    ):
        site.box(strip, (FENCE, -63), (-1, 0), ground)
    site.box(YARD_X, (-63, YARD_Y[1]), (-1, 0), "asphalt")
    for x in LANE:
        fittings.marking(site, around(x + (0.4 if x == LANE[0] else -0.4), 0.14), (FENCE + 1, -63))
    parts.closed_off(site.at(YARD_X[1], FENCE, turn=180), (0, YARD_X[1] - FORECOURT_X[1]))
    _breakers(site)
    _transformers(site)
    _bridge(site.at(z=TERRACE))
    _terrace(site)
    _relay_house(site.at(84, -92, TERRACE))
    _shed(site.at(35, -106))
    _workshop(site.at(HALL_X[1], YARD_Y[1]))
    _lines(site)
    for y in (-102, -84):
        parts.lamp_post(site.at(LANE[0] - 0.3, y, turn=-90), 470, **LAMPS)
    parts.lamp_post(site.at(34.5, -72, turn=-90), **LAMPS)
    parts.lamp_post(site.at(78.5, -84, TERRACE, turn=-90), **LAMPS)
    parts.floodlight(site, (59.4, -58.6, 9), (62, -80, 0), 760, 90, **LAMPS)
    site.prop("truck", 56.6, -74, turn=174)
    site.props(("container", 64, -108.6, 88), ("cable_spool", 60.4, -105, 20), ("cable_spool", 49, -70, 70))
    site.props(
        ("barrier", 53, -98, 5),
        ("barrier", 57.4, -89, -8),
        ("crate", 52.4, -82, 10),
        ("crate", 52.6, -80.9, 0),
    )
    site.props(("sandbags", 54.6, -63.4, 0), ("sandbags", 57.8, -63.6, 10), ("generator", 48, -59.4, 0))
    site.props(("works_cable_coil", 70, -109, 0), ("pipes", 72, -61.6, 0), ("crate", 44.4, -108.4, 20))
    barrels(site, (61, -62), (61.7, -62.4), (47.6, -77))
    loose.strew(site, ("cone", 54.6, -99), ("cone", 56, -90), ("oil_cans", 63, -70.6), ("crates", 45.4, -59))
    loose.strew(site, ("lid_ammo", 52.4, -82, 1, 10), ("fuel_cans", 50, -59), ("bucket_zinc", 75, -110))


def _breakers(site: Site) -> None:
    for y in (-94, -84, -74):
        for x in (38.6, 46):
            site.box(around(x, 4.8), around(y, 1.8), (0, 0.15), "concrete")
            site.prop("dam_breaker", x, y, 0.15)
    for y in (-97, -71):
        site.prop("dam_gantry", 42.4, y)
    for phase in PHASES:
        fittings.cable(site, (42.4 + phase, -97, 9), (42.4 + phase, -71, 9), 1)
        fittings.cable(site, (42.4 + phase, -71, 9), (42.4 + phase, -58, 12), 0.4, 3)


def _transformers(site: Site) -> None:
    for y in BAYS:
        site.box((64.6, 71.6), around(y, 6.4), (0, 0.12), "concrete", top="gravel")
        site.prop("dam_transformer", 68.6, y, 0.12)
        noise(site, "hum", (68, y, 2), 3)
    for y in (-94, -82):
        site.box((63, 73), around(y, 0.5), (0, 5.4), "concrete_panels", top="concrete")
        site.box((62.95, 63.2), around(y, 0.56), (0, 2), "metal_hazard")
        parts.sign(site.at(y=y - 0.25), "DANGER", 65, 2.2, 2)
        parts.bulkhead(site.at(y=y - 0.25), 64, 4.2, 300, parts.MERCURY, **LAMPS)
        grime.streaks(site.at(y=y - 0.25, z=5.4), (63, 73), 2)
    vent(site, "sparks", (68.3, BAYS[1], 5.6), 0.5)


def _bridge(deck: Site) -> None:
    x = (45, YARD_X[1])
    deck.box(x, BRIDGE, (-0.1, 0), "metal_tread")
    for y in BRIDGE:
        steel.girder(deck, x, y, (-0.4, 0), 0.2, "metal_green")
        steel.railing(deck, [(x[0], y, 0), (x[1], y, 0)], "metal_yellow")
        for post in (45.2, 50.4, 60, 69):
            steel.column(deck, post, y, (-TERRACE, -0.4), 0.22, "metal_green")
    for middle in (55, 66):
        deck.box(around(middle, 3.4), (BRIDGE[0] - 0.06, BRIDGE[0] - 0.03), (0, 1), "metal_green")
    parts.sign(deck.at(y=BRIDGE[0] - 0.06), "安全第一", 55, 0.5, 3, None)
    steel.stairs(deck.at(x[0]), BRIDGE, 18, "metal_green", "metal_yellow")


def _terrace(site: Site) -> None:
    site.box(TERRACE_X, (FENCE, -46), (-1, TERRACE), "stone_rubble", top="concrete_floor")
    top, (west, east) = site.at(z=TERRACE), TERRACE_X
    flights = ((-110.6, -108.4), (-91.4, -89.2))
    for y in flights:
        steel.stairs(top.at(west), y, 18, "metal_green", "metal_yellow")
    for start, end in ((flights[0][1], flights[1][0]), (flights[1][1], BRIDGE[0]), (BRIDGE[1], YARD_Y[1])):
        steel.railing(top, [(west + 0.1, start, 0), (west + 0.1, end, 0)], "metal_yellow")
    parts.closed_off(top.at(east, FENCE, turn=180), (0, east - west))
    parts.closed_off(top.at(west, YARD_Y[1]), (0, east - west))
    top.box((east, east + 5), (FENCE - 2, -44), (-4, 3), "stone_rubble", top="grass")
    top.box((east, east + 1), (FENCE, -46), (3, 16), "clip")
    top.props(
        ("sandbags", 79, -72, 90),
        ("sandbags", 79, -98, 90),
        ("container", 91.6, -68, 4),
        ("crate", 84, -70, 15),
    )
    top.props(("cable_spool", 83, -103, 0), ("generator", 92.6, -95, 90), ("crate", 86, -62, 40))
    loose.strew(top, ("lid_rations", 84, -70, 1, 15), ("fuel_cans", 92.6, -97), ("cartons", 88, -79.2))


def _relay_house(site: Site) -> None:
    front = [parts.window(2.4), parts.door(6), parts.window(9.6)]
    parts.hut(site, 9, 12, ([parts.window(4.5)], [], [parts.door(6.6)], front))
    west = site.sides(9, 12)[3]
    parts.sign(west, "継電器室 RELAYS", 6, 2.62, 2.2)
    parts.bulkhead(west, 7.4, 2.6, health=5)
    racks = site.at(8.2, 10.6, turn=-90)
    racks.box((0, 9), (0, 0.55), (0, 2.4), "metal_green")
    for x in (0.2, 3.2, 6.2):
        picture(racks, (x, x + 2.6), (0.9, 2.2), "metal_instruments", "metal_dark", scale=1.3)
    furniture.table(site.at(4.6, 6, 0.02, turn=90), 2, 0.9)
    key = {"targetname": "powerhouse", "message": "dam.key.hall", "color": "amber"}
    site.entity("item_key", (4.4, 6, 0.85), None, **key)
    loose.strew(
        site,
        ("radio", 4.7, 6.7, 0.78),
        ("drinks", 4.6, 5.3, 0.78),
        ("chair", 5.6, 5.4, 0.02),
        ("cartons", 1.2, 11.2, 0.02),
    )
    put(site, "filing_cabinet", 2, 0.65, 0.02, turn=180)
    for y in (3, 9):
        fittings.ceiling_light(site.at(4.5, y, 3), 190, health="5")


def _shed(site: Site) -> None:
    parts.hut(site, 5, 4.5, ([], [parts.door(2.2)], [], []), "concrete_blocks")
    east = site.sides(5, 4.5)[1]
    parts.sign(east, "照明 LAMPS", 2.2, 2.62, 2)
    back = site.at(0.25, 0, turn=90)
    controls.switch(back.at(2.2, 0, 1.35), "yard_lamps", "dam.switch.lamps")
    fittings.switch_box(back, 3.2, 1.5, 3)
    parts.bulkhead(back, 1.2, 2.4, 110)
    put(site, "workbench", 2.4, 3.85, 0.02)


def _workshop(site: Site) -> None:
    """Where the relief sits out the rain."""
    site.box((0, 18), (0, 12), (-1, 0), "concrete")
    parts.hut(site, 18, 11, ([parts.door(5), parts.window(9), parts.window(13)], [], [], []))
    site.box((0, 18), (0, 11), (3.25, 16), "clip")
    site.box((0, 18), (-0.05, 11), (3.25, 6), "metal_corrugated", top="roof_felt")
    parts.bulkhead(site, 6.6, 2.6, 260, **LAMPS)
    site.box((0.25, 12), (5.4, 5.6), (0, 3), "concrete_painted")
    for x in (6, 13):
        fittings.ceiling_light(site.at(x, 3, 3), 170)
    put(site, "workbench", 9, 5, 0.02)
    put(site.at(y=5.4), "hanging_tools", 9, 0, 1.3)
    put(site, "sofa", 17.3, 3, 0.02, turn=-90)
    furniture.table(site.at(15.4, 9.4, 0.02), 1.6, 0.8)
    parts.log(site.at(15.4, 9.3, 0.78), 1)
    parts.bulkhead(site.at(y=10.75), 15.4, 2.3, 120)
    site.entity("info_reinforcements", (3, 8.4, 0.1), count=4, target="siren", targetname="relief")
    noise(site, "alarm", (5, -0.5, 4), 12, targetname="siren", once=1)


def _lines(site: Site) -> None:
    """They leave over the hill."""
    towers = [(x, y, landscape.height(x, y)) for x, y in landscape.PYLONS]
    for tower in towers:
        site.prop("dam_pylon", *tower, turn=45, solid=0)
    site.prop("dam_gantry", 68.3, -106, turn=0)
    for phase, arm in zip(PHASES, (17, 21, 25), strict=True):
        ends = [(68.3 + phase, -106, 10.2), *((x - 3.5, y - 3.5, z + arm) for x, y, z in towers)]
        for start, end in pairwise(ends):
            fittings.cable(site, start, end, 2.5)

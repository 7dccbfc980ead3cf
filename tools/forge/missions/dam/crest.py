"""The top of the dam: the road between two tunnels, the service deck with its crane, and the stair house."""

from forge.levels.kit import doors, fittings, furniture, grime, loose, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.dam import parts
from forge.missions.dam.plan import CREST, CREST_X, CREST_Y, DAM_X, HOUSE_X, HOUSE_Y, LAKE
from forge.missions.town.models import put
from forge.missions.works.parts import barrels

KERB = 4.0  # between the road and the service deck
INTAKE, JETTY = (30.0, 34.0), 2.6  # the tower in the lake, and the width of its bridge


def build(dam: Site) -> None:
    site = dam.at(z=CREST)
    site.box(DAM_X, (CREST_Y[0], KERB), (-0.4, 0), "concrete", top="asphalt")
    well = ((46, 62.8), (8, 10.6))
    parts.floor(site, DAM_X, (KERB, CREST_Y[1]), 0.4, "concrete_floor", [well], "skip")
    for x in range(-68, 94, 6):
        fittings.marking(site, (x, x + 3), around(-0.6, 0.14), "paint_white")
    fittings.marking(site, CREST_X, around(KERB - 0.3, 0.14))
    parts.parapet(site.at(y=CREST_Y[0], turn=180), (-CREST_X[1], -CREST_X[0]))
    mouth = around(INTAKE[0], JETTY)
    for stretch in ((CREST_X[0], mouth[0]), (mouth[1], HOUSE_X[0]), (HOUSE_X[1], CREST_X[1])):
        parts.parapet(site.at(y=CREST_Y[1] - 0.4), stretch)
    for x in range(-62, 95, 14):
        parts.lantern(site.at(x, CREST_Y[0] - 0.2), health=5)
    for x in (-56, -2, 26, 82):
        parts.lantern(site.at(x, CREST_Y[1] - 0.2, turn=180))
    _tunnel(site.at(CREST_X[0], turn=90), 1, "west_door")
    _tunnel(site.at(CREST_X[1], turn=-90), -1, "east_door")
    parts.sign(site.at(CREST_X[0], turn=90), "水瀬 MINASE", 0, 6.4, 4.4, "metal_green")
    parts.sign(site.at(CREST_X[1], turn=-90), "HINOKI DAM", 0, 6.4, 4.4, "metal_green")
    site.entity(
        "light_spot", (88, -1.5, 1.2), light=520, angles="4 180 0", cone=70, targetname="headlamps", off=1
    )
    _stair_house(site.at(HOUSE_X[0], HOUSE_Y[0]))
    _crane(site.at(14))
    _intake(site.at(*INTAKE))
    _cover(site)


def _tunnel(portal: Site, lakeward: int, name: str) -> None:
    """`lakeward` is the way along X in which the lake lies."""
    bore = Opening(0, 7.6, 0, 5.4, 1.6, 6)
    x = sorted((-9 * lakeward, 17 * lakeward))
    walls.wall(portal, (x[0], x[1]), (0, 18), (-0.01, 8), "stone_wall", [bore], top="grass")
    portal.box((x[0], x[1]), (0, 18), (-14, -0.01), "stone_wall")
    portal.box((x[0] - 0.2, x[1] + 0.2), (-0.3, 0.6), (8, 8.5), "concrete")
    portal.box(bore.x, (16, 18), (0, 5.4), "metal_dark")
    walls.spandrels(portal, bore, (0, 16), "concrete")
    walls.arch(portal, bore, (-0.2, 0.4), 0.6, "concrete")
    for turn, leaf in ((180, (-3.9, 0)), (0, (0, 3.9))):
        doors.sliding_leaf(
            portal.at(y=1), leaf, 5.4, turn, "metal_green", targetname=name, locked=1, wait=-1, speed=60
        )
    for side in (-5, 5):
        parts.bulkhead(portal, side, 4, 300, parts.SODIUM)
    portal.entity("light", (0, 8, 4.4), light=340, _color=parts.SODIUM)
    grime.streaks(portal.at(z=8), (x[0], x[1]), 1.6)


def _stair_house(site: Site) -> None:
    """The skin of the galleries' last stairs and their lobby, and the lift's tower."""
    length, width = HOUSE_X[1] - HOUSE_X[0], HOUSE_Y[1] - HOUSE_Y[0]
    sides = site.sides(length, width)
    for side, size in zip(sides, (length, width) * 2, strict=True):
        ways = [parts.door(67 - HOUSE_X[0])] if side is site else []
        walls.wall(side, (0, size - 0.3), (0, 0.3), (0, 1), "stone_wall", ways)
        walls.wall(side, (0, size - 0.3), (0, 0.3), (1, 3.8), "brick_painted", ways)
    site.box((-0.4, length + 0.4), (-0.4, width + 0.4), (3.8, 4.2), "concrete", top="roof_felt")
    for x in (3, 8, 13):
        site.box(around(x, 2.6), (-0.06, 0), (1.6, 3), "metal_dark", front="metal_shutter")
    parts.sign(site, "監査廊 GALLERIES", 67 - HOUSE_X[0], 2.8, 3)
    for lamp in (5.5, 19):
        parts.bulkhead(site, lamp, 3, 240, health=5)
    tower = site.at(length - 7.4, 0.3, 4.2)
    tower.box((0, 6.5), (0, 6.5), (0, 9), "brick_painted")
    tower.hull([*((x, y, 9) for x in (-0.8, 7.3) for y in (-0.8, 7.3)), (3.25, 3.25, 11.6)], "roof_copper")
    for side in tower.sides(6.5, 6.5):
        for slit in (1.9, 3.25, 4.6):
            side.box(around(slit, 0.7), (-0.04, 0), (5.4, 8), "metal_dark", front="light_panel")
        side.box((-0.1, 6.6), (-0.15, 0), (4.7, 5), "brick")
    parts.floodlight(site.at(-HOUSE_X[0], -HOUSE_Y[0]), (63.8, 6.4, 8), (36, 0, 0), 800, 70, health=5)


def _crane(site: Site) -> None:
    """It lifts the intakes' screens."""
    for y in (5, 11.8):
        fittings.marking(site, (-20, 28), around(y, 0.16), "metal_dark")
        site.box((-3.4, 3.4), around(y, 0.6), (0, 0.9), "metal_hazard")
        for side in (-1, 1):
            site.beam((side * 2.9, y, 0.9), (side * 1.6, y, 9), 0.5, 0.6, "metal_yellow")
    for x in (-1.6, 1.6):
        site.box(around(x, 0.6), (3, 18), (9, 10), "metal_yellow")
    site.box((-2.2, 2.2), (8, 13), (10, 12.4), "metal_corrugated", top="metal_red")
    site.illusion.at(0, 16.5).drum((3, 9.2), 0.04, "metal_dark", sides=4)
    site.illusion.box((-1.6, 1.6), around(16.5, 0.4), (9.1, 9.6), "metal_dark")
    site.illusion.box((-1.8, 1.8), around(16.5, 0.2), (-0.5, 3), "metal_rust")
    site.entity(
        "light_spot", (0, 8.4, 8.7), light=620, _color=parts.MERCURY, angles="90 0 0", cone=120, health=5
    )
    site.illusion.box((-1.3, 1.3), around(8.4, 0.4), (9.1, 9.3), "metal_dark", bottom="light_panel")


def _intake(site: Site) -> None:
    """A tower in the lake, with a gauge house on it."""
    span, x = (CREST_Y[1] - INTAKE[1], -4.5), around(0, JETTY)
    site.box(x, span, (-0.4, 0), "concrete", top="concrete_floor")
    site.box((-4.5, 4.5), (-4.5, 4.5), (-0.5, 0), "concrete", top="concrete_floor")
    site.drum((LAKE - CREST - 9, -0.5), 4.2, "concrete_panels", sides=12)
    for hand in (-1, 1):
        path = [(hand * x[1], span[0]), (hand * x[1], -4.4), (hand * 4.4, -4.4), (hand * 4.4, 4.4), (0, 4.4)]
        steel.railing(site, [(*corner, 0) for corner in path], "metal_green")
        site.box((hand * x[1], hand * 4.8), (span[0], -4.4), (0, 6), "clip")
        site.box((hand * 4.4, hand * 4.8), (-4.4, 4.8), (0, 6), "clip")
    site.box((-4.4, 4.4), (4.4, 4.8), (0, 6), "clip")
    parts.hut(site.at(-2.6, -2.6), 5.2, 5.2, ([parts.door(2.6)], *([[parts.window(2.6, 2.6)]] * 3)))
    site.hull([*((x, y, 3.25) for x in (-3.6, 3.6) for y in (-3.6, 3.6)), (0, 0, 5.6)], "roof_copper")
    fittings.hanging_lamp(site.at(z=3), 0, 200)
    parts.bulkhead(site.at(y=-2.6), 1.5, 2.5, 220)
    furniture.table(site.at(0, 1.8, 0.02), 1.6, 0.8)
    parts.log(site.at(0, 1.7, 0.78), 3)
    loose.put(site, "kettle", 0.55, 1.9, 0.78)


def _cover(site: Site) -> None:
    site.prop("truck", 24, -2.6, turn=97)
    site.prop("truck", -54, -2.8, turn=-84)
    put(site, "pickup_blue", 52, -3, turn=80)
    put(site, "van_cream", 78, 9.6, turn=30)
    site.props(
        ("container", 38, 8.6, 90),
        ("container", -61, 9, 70),
        ("container", 3, 5.6, 86),
        ("generator", 22, 11.4, 0),
    )
    for x, y, turn in (
        (58, 1.4, 80),
        (41, -3, 95),
        (34, 2, 85),
        (10, -1, 100),
        (-14, -3, 90),
        (-34, 0.6, 80),
        (-45, 3, 95),
        (76, -2.4, 90),
    ):
        site.prop("barrier", x, y, turn=turn)
    site.props(
        ("sandbags", -2, -3.4, 90),
        ("sandbags", -24, 1, 90),
        ("sandbags", 18, 2.6, 90),
        ("sandbags", 63, -3.2, 80),
    )
    site.props(
        ("cable_spool", 26, 7, 0),
        ("crate", -16, 7, 10),
        ("crate", -27, 9, 30),
        ("crate", -27.2, 7.8, 0),
        ("crate", 83, 5, 12),
    )
    for x in (-36, 9):
        for tier in range(3):
            site.box(
                around(x, 5),
                (7.2 + 0.1 * tier, 8.2),
                (tier * 0.42, tier * 0.42 + 0.4),
                "metal_rust" if tier % 2 else "metal_red",
            )
    barrels(site, (-49, 1.6), (-49.6, 2.1), (27.6, 11.6))
    loose.strew(
        site,
        ("cone", 46, 1),
        ("cone", 47.6, 2.4),
        ("cone", -42, -3),
        ("fuel_cans", 20, 11.6),
        ("lid_cartons", -16, 7, 1, 10),
    )

"""The filter tower, climbed by three ladders: two within, and the last on its outside."""

from forge.levels.kit import controls, doors, fittings, grime, loose, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import STOREY, TERRACE, TOWER, TOWER_SIDE

SIDE, WALL = TOWER_SIDE, 0.3
INNER = (WALL, SIDE - WALL)
ENTRANCE, BALCONY_DOOR = Opening(9, 1.6, 0, 2.4), Opening(9, 1.6, 2 * STOREY, 2 * STOREY + 2.4)
FIRST_EDGE, SECOND_EDGE = 8.0, 4.0  # of the floors, each of which leaves a well open
HOIST = (6.4, 9.8)  # a gap in the roof's railing, from which a rocket can be fired down
RAIL = "metal_yellow"


def build(works: Site) -> None:
    site = works.at(*TOWER, TERRACE)
    south, east, north, west = site.sides(SIDE, SIDE)
    _side(south, (3,), [ENTRANCE], upper=(3, 9))
    _side(east, (3, 9), [BALCONY_DOOR], upper=(5.5,))
    _side(north, (), [], upper=(3, 9))
    _side(west, (3,), [], upper=(2,))
    doors.hinged_door(south, ENTRANCE, WALL, "metal_red", targetname="tower_door")
    walls.head(south, ENTRANCE, WALL)
    parts.sign(south, "集塵塔 FILTERS", ENTRANCE.middle, 3.2, 3.6, board="metal_green")
    parts.lit_lamp(south, ENTRANCE.middle + 1.4, 2.5)
    parts.sign(south.at(y=0.1), "3", 6.4, 16.4, 2)
    _floors(site)
    _machinery(site)
    _balcony(east.at(z=2 * STOREY))
    _roof(site.at(z=3 * STOREY))


def _side(side: Site, low: tuple[float, ...], ways: list[Opening], upper: tuple[float, ...]) -> None:
    windows = [Opening(x, 3, 2.2, 4.7) for x in low]
    lights = [Opening(x, 3, z + 1.2, z + 3.7) for x in upper for z in (STOREY, 2 * STOREY)]
    walls.wall(side, (0, SIDE), (0, WALL), (0, STOREY), "brick", windows + ways, back="brick_painted")
    walls.wall(side, (0, SIDE), (0.1, 0.14), (STOREY, 3 * STOREY), "metal_corrugated", lights + ways)
    side.box((-0.15, 0.55), (-0.15, 0.55), (0, 3 * STOREY), "concrete")
    for z in (STOREY, 2 * STOREY, 3 * STOREY):
        side.box((0.55, SIDE - 0.55), (-0.08, WALL), (z - 0.6, z), "concrete")
        grime.streaks(side.at(y=0 if z == STOREY else 0.1, z=z - 0.6), (0.55, SIDE - 0.55), 1.4)
    for window in windows:
        walls.works_window(side, window, WALL)
    for light in lights:
        walls.glazing_bars(side, light, 0.1)
        side.box(around(light.middle, 3.2), (0, 0.24), (light.bottom - 0.1, light.bottom), "metal_dark")


def _floors(site: Site) -> None:
    for storey, depth, edge, ladder, turn in (
        (1, (WALL, FIRST_EDGE), FIRST_EDGE, 9.5, 180),
        (2, (SECOND_EDGE, SIDE - WALL), SECOND_EDGE, 2.5, 0),
    ):
        deck = site.at(z=storey * STOREY)
        deck.box(INNER, depth, (-0.3, 0), "concrete", top="metal_tread")
        controls.ladder(site.at(ladder, edge, turn=turn), ((storey - 1) * STOREY, storey * STOREY))
        for span in ((WALL, ladder - 0.6), (ladder + 0.6, SIDE - WALL)):
            steel.railing(deck, [(end, edge, 0) for end in span], RAIL)
    for x, y, z in (
        (8, 4.5, STOREY - 0.3),
        (10, 5, 2 * STOREY - 0.3),
        (2.8, 2.2, 2 * STOREY - 0.3),
        (7, 8, 3 * STOREY - 0.3),
    ):
        fittings.hanging_lamp(site.at(x, y, z), drop=0.4, light=250)
    fittings.ceiling_light(site.at(9.5, 7.2, STOREY - 0.3), light=150)


def _machinery(site: Site) -> None:
    """Each floor has its part of the filter: hoppers, then the chamber, then the rectifiers."""
    for y in (2.4, 5.8):
        hopper = site.at(3, y)
        hopper.drum((2.2, STOREY - 0.3), (0.4, 2.2), "metal_painted", sides=4)
        hopper.drum((4, 4.15), (1.4, 1.48), "metal_red", sides=4)
        hopper.drum((1.2, 2.2), 0.3, "metal_dark", sides=8)
        hopper.prop("barrel_rusty", 0, 0)
        grime.patch(hopper, "dirt_patch", 3.4, 3.4)
    site.props(("shelf", 11.3, 5, 90), ("crate", 6.4, 6.4, 15), ("pallet", 6, 10.4, 0), ("pipes", 3, 11.2, 0))
    loose.load_pallet(site.at(6, 10.4), "crates")
    loose.strew(
        site,
        ("sack+sack+sack", 4.2, 2.4),
        ("sack+sack", 4.2, 5.8),
    )
    loose.strew(
        site, ("lid_cartons", 6.4, 6.4, 1, 15), ("oil_cans", 11.4, 7, 0, 270), ("bucket_zinc", 1, 4.1)
    )
    north = site.at(y=SIDE - WALL)
    parts.sign(north, "安全第一", 4, 3.4, 3, board="metal_green")
    fittings.switch_box(north, 6.4, 1.6, conduit_to=STOREY)
    parts.pipe(
        north,
        [(0.8, -0.4, 0), (0.8, -0.4, 4.6), (11.2, -0.4, 4.6), (11.2, -0.4, 3 * STOREY - 1)],
        0.18,
        "metal_red",
    )
    site.props(("works_lockers", 6.4, WALL, 0))
    first = site.at(z=STOREY)
    first.box((5, 8), (2.4, 5.6), (0, 4), "metal")
    for z in (1.2, 2.8):
        first.box((4.9, 8.1), (2.3, 5.7), (z, z + 0.15), "metal_dark")
    parts.flue(first, (5.1, 4.4), (0.1, 6), 3.2, 0.75)
    first.at(6.5, 4).drum((4, STOREY - 0.3), (1.4, 0.6), "metal_painted", sides=8)
    parts.picture(first.at(8, 4, turn=90), (-1, 1), (1.5, 2.5), "metal_instruments", "metal_dark")
    controls.handwheel(first.at(6.5, 2, 1.6), 0.4)
    fittings.ceiling_light(site.at(4, 7.2, 2 * STOREY - 0.3), light=190)
    first.props(("barrel", 11, 1, 0), ("crate_long", 10.8, 2.4, 90))
    loose.strew(first, ("cartons", 9.4, 0.7), ("oil_cans", 0.7, 5.2, 0, 90), ("toolbox", 5.4, 2))
    second = site.at(y=SIDE - 1.1, z=2 * STOREY)
    for x in (1.2, 3.6, 6):
        second.box((x, x + 2.2), (0, 0.8), (0, 2.2), "metal_green")
        parts.picture(second, (x + 0.1, x + 2.1), (1.1, 2.1), "metal_instruments", "metal_dark")
        second.at(x + 1.1, 0.4).drum((2.2, STOREY - 0.3), 0.07, "metal_copper", sides=5)
    second.props(("generator", 6.4, -3.6, 10), ("cable_spool", 9.6, -5.6, 0))
    loose.strew(second, ("fuel_cans", 6.6, -4.6), ("stool", 8.8, 0.3), ("crates", 0.7, -1.6, 0, 90))
    parts.noise(second, "hum", (4, 0, 1.5), 2, volume=0.6)


def _balcony(east: Site) -> None:
    x, reach = (1.4, 10.6), 2.2
    east.box(x, (-reach, 0), (-0.15, 0), "metal_green", top="metal_tread")
    steel.railing(
        east, [(x[0], -0.1, 0), (x[0], 0.05 - reach, 0), (x[1], 0.05 - reach, 0), (x[1], -0.1, 0)], RAIL
    )
    for place in (2, 6, 10):
        east.beam((place, 0.1, -2), (place, 0.2 - reach, -0.15), 0.1, 0.12, "metal_green")
    walls.frame(east, Opening(BALCONY_DOOR.middle, 1.6, 0, 2.4), (0, 0.3), 0.08, RAIL)
    controls.ladder(east.at(2.8, -0.08), (0, STOREY))
    # A screen keeps whoever is on the ladder out of the terrace's sight, and on the balcony if he lets go.
    east.box((x[0], x[0] + 0.04), (-reach, 0), (-0.15, STOREY), "metal_cladding")
    east.box((x[0], 5.4), (-reach, 0.04 - reach), (-0.15, STOREY), "metal_cladding")


def _roof(top: Site) -> None:
    top.box((0, SIDE), (0, SIDE), (-0.3, 0), "concrete", top="roof_felt")
    near, far = 0.1, SIDE - 0.1
    steel.railing(top, [(near, 5, 0), (near, near, 0), (HOIST[0], near, 0)], RAIL)
    steel.railing(top, [(HOIST[1], near, 0), (far, near, 0), (far, 2.2, 0)], RAIL)
    top.box(HOIST, (-0.1, 0.5), (0, 0.03), "metal_hazard")
    jib = top.at(HOIST[1] + 0.3, 0.5)
    parts.pipe(jib, [(0, 0, 0), (0, 0, 3), (-1.4, -1.8, 3.6)], 0.09, RAIL)
    jib.illusion.tube((-1.4, -1.8, 3.6), (-1.4, -1.8, 2.2), 0.02, "metal_dark", sides=3)
    steel.railing(top, [(near, 7, 0), (near, far, 0), (far, far, 0), (far, 3.4, 0)], RAIL)
    top.prop("works_tank", 8.6, 9, turn=40, scale=0.36)
    top.props(("sandbags", 3.4, 0.9, 0), ("crate_long", 5.6, 2.2, 10), ("generator", 2.4, 9.8, 20))
    fittings.cable(top, (2.4, 9.5, 0.05), (0.2, 6.6, 0.05), 0, segments=1)

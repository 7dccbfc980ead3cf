"""The turbine hall's shell: a row of tall windows over the tailrace, under a copper roof."""

from forge.levels.kit import doors, fittings, grime, roofs, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.dam import parts
from forge.missions.dam.plan import BANK, BAY, BED, EAVES, HALL_WALL, HALL_X, HALL_Y, PASSAGE, RIVER
from forge.missions.dam.surfaces import STATION
from forge.missions.works.parts import noise

LENGTH, WIDTH = HALL_X[1] - HALL_X[0], HALL_Y[1] - HALL_Y[0]
PITCH = roofs.Pitch(WIDTH, EAVES, 4.0)
MIDDLES = [(bay + 0.5) * BAY for bay in range(round(LENGTH / BAY))]
CRANE_RAIL = 10.6
DADO = 2.0


def build(dam: Site) -> None:
    site = dam.at(HALL_X[0], HALL_Y[0])
    south, east, north, west = site.sides(LENGTH, WIDTH)
    entrance, passage = parts.door(MIDDLES[-1]), Opening(HALL_X[1] - PASSAGE, 2.6, 0, 2.8)
    tall = [Opening(x, 4, 2.2 if x != entrance.middle else 6.2, 10, 2, 6) for x in MIDDLES]
    _wall(south, LENGTH, tall, [entrance])
    _wall(north, LENGTH, [], [passage])
    for end in (east, west):
        _wall(end, WIDTH, [Opening(x, 4, 8, 13, 2, 6) for x in (6, 12, 18)], [])
        roofs.gable(end, PITCH, HALL_WALL, "brick_painted", parapet=0.7, back="plaster")
    _entrance(south, entrance)
    _passage(north.at(2 * passage.middle, HALL_WALL, turn=180), passage)
    _front(south)
    _frames(site, south, north)
    _tailrace(south)


def _wall(side: Site, length: float, windows: list[Opening], ways: list[Opening]) -> None:
    x, y = (0, length - HALL_WALL), (0, HALL_WALL)
    side.box(x, y, (BED, 0), "concrete_panels", back="concrete_painted")
    walls.wall(side, x, y, (0, DADO), "stone_wall", ways, back="tile_jade")
    walls.wall(side, x, y, (DADO, EAVES), "brick_painted", windows + ways, back="plaster")
    for window in windows:
        walls.spandrels(side, window, y, "plaster")
        walls.arch(side, window, (-0.1, HALL_WALL + 0.04), 0.5, "brick")
        walls.sill(side, window, HALL_WALL)
        walls.glazing_bars(side, window, 0.25)
    walls.cornice(side, (0, length), EAVES, "concrete")
    grime.streaks(side.at(z=EAVES - 0.44), (0, length), 2.2)


def _entrance(south: Site, way: Opening) -> None:
    lock = {"targetname": "hall_door", "key": "powerhouse", "takes_key": "1", "message": "dam.locked.hall"}
    doors.hinged_door(south, way, HALL_WALL, "metal_red", **lock)
    south.box(around(way.middle, 4.6), (-1.8, 0), (3.2, 3.4), "concrete", top="roof_copper")
    fittings.ceiling_light(south.at(way.middle, -1, 3.2), 200)
    parts.sign(south, "発電機室 TURBINES", way.middle, 2.72, 2.8)


def _passage(inner: Site, way: Opening) -> None:
    lock = {"targetname": "gallery_door", "message": "dam.locked.galleries"}
    doors.sliding_leaf(
        inner, around(way.middle, 2.9), 2.9, 0, "metal_red", locked=1, wait=-1, speed=40, **lock
    )
    parts.sign(inner, "監査廊 GALLERIES", way.middle, 3.5, 4)
    parts.bulkhead(inner, way.middle - 2.4, 3, 170, parts.ALARM)


def _front(south: Site) -> None:
    for bay in range(len(MIDDLES) + 1):
        x = min(max(bay * BAY, 0.6), LENGTH - 0.6)
        walls.pilaster(south, x, (0, EAVES - 0.9), 1.2, 0.4, "brick")
        if bay % 2:
            parts.bulkhead(south.at(y=-0.4), x, 4.4, 330, parts.SODIUM)
    south.box((0, LENGTH), (-0.15, 0), (11, 11.3), "concrete")
    south.box(
        around(LENGTH / 2, 15), (-0.6, 0), (11.6, 15.6), "brick", front="metal_green", top="roof_copper"
    )
    parts.sign(south.at(y=-0.6), STATION, LENGTH / 2, 13.6, 13, None)
    for x in (-4, 4):
        south.entity("light", (LENGTH / 2 + x, -3.4, 12.4), light=330, _color=fittings.TUBELIGHT)


def _frames(site: Site, south: Site, north: Site) -> None:
    """What carries the crane and the roof."""
    x = (HALL_WALL, LENGTH - HALL_WALL)
    roofs.roof(south, x, PITCH, 0.6, "roof_copper", back="wood_clapboard_cream")
    roofs.purlins(south, x, PITCH, 4, "metal_green")
    for bay in range(1, len(MIDDLES)):
        roofs.truss(site.at(bay * BAY), PITCH, "metal_green", 10)
    for side in (south, north):
        steel.girder(side, x, 1.0, (CRANE_RAIL - 0.7, CRANE_RAIL), 0.4, "metal_green")
        for bay in range(1, len(MIDDLES)):
            if side is south or bay > 1:
                side.box(around(bay * BAY, 0.9), (HALL_WALL, 1.15), (0, CRANE_RAIL - 0.7), "concrete")
    site.prop("works_crane", 41.5, WIDTH / 2, CRANE_RAIL, turn=90, scale=0.82, solid=0)


def _tailrace(south: Site) -> None:
    """The draft tubes' mouths, under the part of the hall that stands in the river."""
    x = (0, BANK - HALL_X[0])
    south.box(x, (-1.6, 0), (-0.6, 0), "concrete")
    steel.railing(south, [(x[0], -1.5, 0), (x[1], -1.5, 0)], "metal_green")
    for bay, middle in enumerate(MIDDLES[:5]):
        south.moulding(
            around(bay * BAY + 0.6, 1.2), [(0, -0.6), (-1.6, -0.6), (-2.8, BED), (0, BED)], "concrete"
        )
        south.box(
            around(middle + 0.6, 4.4), (-0.1, 0), (BED, RIVER + 2.2), "metal_dark", front="metal_shutter"
        )
    grime.damp(south.at(z=RIVER), x, 2.5)
    noise(south, "trickle", (20, -3, RIVER), 10)

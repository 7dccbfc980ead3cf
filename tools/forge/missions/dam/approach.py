"""The road up the river, and the gatehouse at its end."""

import numpy as np

from forge.levels.kit import fences, fittings, furniture, grime, loose, plants
from forge.levels.kit.site import Site, around
from forge.missions.dam import parts
from forge.missions.dam.plan import BANK, BED, FENCE, FORECOURT_X, HALL_Y, ROAD_X, ROAD_Y
from forge.missions.dam.surfaces import STATION
from forge.missions.town.models import put
from forge.missions.works.parts import picture

GATEHOUSE = (43.0, -119.0)
GAP = (53.0, 54.5)  # in the fence, behind the bushes


def build(site: Site) -> None:
    site.box(ROAD_X, (-200, ROAD_Y[1]), (-1, 0), "asphalt")
    site.box(FORECOURT_X, (ROAD_Y[1], FENCE), (-1, 0), "asphalt")
    for y in range(-158, -116, 6):
        fittings.marking(site, around(38.5, 0.14), (y, y + 3), "paint_white")
    for x in (35, 42.2):
        fittings.marking(site, around(x, 0.12), (-200, -120), "paint_white")
    _river_wall(site.at(BANK, -200, turn=90), HALL_Y[0] + 200)
    _cutting(site)
    _roadside(site)
    _gate(site.at(y=FENCE))
    _gatehouse(site.at(*GATEHOUSE))


def _river_wall(bank: Site, length: float) -> None:
    bank.moulding((0, length), [(0, 0), (0.5, 0), (1.6, BED), (0, BED)], "stone_rubble")
    parts.parapet(bank, (0, length))


def _cutting(site: Site) -> None:
    """The walls that hold the hill back."""
    south, east = ROAD_Y[1], FORECOURT_X[1]
    for across, along in (
        ((43, 47), (-200, south - 4)),
        ((43, east + 4), (south - 4, south)),
        ((east, east + 4), (south, FENCE)),
    ):
        site.box(across, along, (-1, 3.4), "stone_rubble", top="grass")
        site.box(across, along, (3.4, 16), "clip")
    fences.road_closure(site.at(ROAD_X[1], ROAD_Y[0], turn=180), (0, 9), 2.6)
    site.box(ROAD_X, (ROAD_Y[0] - 0.5, ROAD_Y[0]), (0, 16), "clip")
    random = np.random.default_rng(2)
    for y in np.arange(-160, -128, 2.3):
        plants.grow(site, ("ferns", "susuki", "bush")[round(y) % 3], 43.6 + random.random(), y, 3.4, random)
    for x, y in ((45.6, -141), (50, -128.4), (58, -119)):
        site.prop("tree_maple_red", x, y, 3.3, turn=y * 40, solid=0)
    plants.thickets(site, ((53.4, -114.6, 10), (53.8, -121, 80)), random)


def _roadside(site: Site) -> None:
    site.prop("truck", 36.2, -155.4, turn=3)
    for y in (-159, -142, -120):
        parts.lamp_post(site.at(BANK + 0.4, y, turn=-90), health=5)
    put(site, "vending_machine_red", 42.55, -139, turn=-90)
    put(site, "bench_seat", 42.6, -141.2, turn=-90)
    put(site, "bus_stop", 42.3, -143.4, turn=-60)
    put(site, "road_mirror", 42.4, -127.4, turn=-20)
    put(site, "pickup_white", 40.9, -131, turn=8)
    site.prop("jizo", 42.6, -136.6, 0.3, turn=90)
    site.props(("barrier", 36, -132.6, 4), ("barrier", 38, -132.4, -6), ("sandbags", 36.4, -116, 0))
    loose.strew(
        site, ("cone", 39.2, -133.4), ("cone", 35.2, -134), ("cone", 41.4, -123), ("dustbin", 42.5, -137.8)
    )
    loose.strew(
        site, ("bottle_crates", 46, -119.6), ("fuel_cans", 35.6, -113), ("ammo_boxes", 35.2, -150.4, 0, 90)
    )


def _gate(line: Site) -> None:
    line.box((BANK, 43), (-0.3, 0.1), (0, 16), "clip")
    fences.road_closure(line, (BANK + 0.9, 42.1), 2.5)
    for x in (BANK + 0.45, 42.55):
        line.box(around(x, 0.9), around(0, 0.9), (0, 5.2), "concrete_blocks", top="concrete")
    line.box((BANK, 43), around(0, 0.3), (4, 5), "metal_green")
    parts.sign(line.at(y=-0.15), STATION, 38.5, 4.5, 3.8, None)
    line.entity("light", (38.5, -1.6, 4.2), light=190, _color=fittings.TUBELIGHT)
    for stretch in ((51, GAP[0]), (GAP[1], FORECOURT_X[1])):
        fences.fence(line, stretch, 2.5)


def _gatehouse(site: Site) -> None:
    """The way in, for those who do not find the gap."""
    sides = (
        [parts.window(2), parts.window(5.6)],
        [parts.window(3.5)],
        [parts.door(2)],
        [parts.window(1.8), parts.door(4.6)],
    )
    parts.hut(site, 8, 7, sides)
    west = site.sides(8, 7)[3]
    parts.sign(west, "守衛所 GATEHOUSE", 4.6, 2.62, 2.2)
    parts.bulkhead(west, 6.2, 2.5, health=5)
    fittings.ceiling_light(site.at(4, 3.5, 3), 200, health="5")
    furniture.table(site.at(6.7, 3.6, 0.02, turn=90), 1.8, 0.8)
    loose.strew(site.at(z=0.78), ("radio", 6.8, 3.1), ("noodles", 6.6, 3.7), ("kettle", 6.8, 4.2))
    loose.strew(
        site.at(z=0.02), ("office_chair", 5.4, 2.4), ("dustbin", 7.3, 0.7), ("extinguisher", 0.5, 0.6)
    )
    furniture.lockers(site.at(0.6, 6.75), 5)
    put(site, "filing_cabinet", 3.6, 6.4, 0.02)
    put(site, "stove", 3.8, 0.9, 0.02)
    picture(site.at(y=6.75), (3, 4.8), (1.7, 2.6), "wood_notices", "wood_old")
    grime.streaks(site.at(z=3), (0, 8), 0.7)

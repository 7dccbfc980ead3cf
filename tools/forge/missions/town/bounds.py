"""Where the town ends: the tunnel, the Company's gates, the column behind them, and the hills."""

import numpy as np

from forge.levels.kit import fences
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening, arch, spandrels, wall
from forge.missions.town.houses import BOARDED, EARTH, TIMBER, House, build_house
from forge.missions.town.models import Lamp, put, shine
from forge.missions.town.plan import TOWN

# Each is a place and a size.
HILLS = (
    (6, 150, 1.2),
    (-62, 84, 1.25),
    (-56, 8, 1.15),
    (10, -62, 1.1),
    (84, -36, 1.15),
    (146, 22, 1.2),
    (176, 92, 1.2),
    (140, 146, 1.1),
)
CEDARS = (
    (1, -3),
    (0, -9),
    (1.5, -14),
    (21, -4),
    (22, -10),
    (20, -16),
    (6, -19),
    (15, -20),
    (110, 86),
    (116, 85),
    (122, 86),
    (112, 72),
    (118, 73),
    (124, 72),
    (127, 79),
)
# Roofs that only the cutscenes see from above.
OUTSKIRTS = (
    House((38, 48, 0, 8), "S", TIMBER, ""),
    House((72, 82, 20, 30), "W", EARTH, ""),
    House((78, 88, 40, 48), "S", BOARDED, ""),
    House((82, 92, 52, 60), "W", TIMBER, ""),
    House((8, 20, 90, 98), "S", EARTH, ""),
    House((38, 46, 94, 102), "E", BOARDED, ""),
)


def build(town: Site) -> None:
    _bus_turn(town)
    _gate(town.at(59, 51.5), "canal_gate")
    _gate(town.at(98, 79, turn=270), "pass_gate")
    _column(town)
    west, east, south, north = TOWN
    for across, along in (
        ((-120, west), (-120, 240)),
        ((east, 240), (-120, 240)),
        ((west, east), (-120, south)),
        ((west, east), (north, 240)),
        ((74, east), (40, 46)),
    ):
        town.illusion.box(across, along, (-1, 0), "skip", top="grass")
    for house in OUTSKIRTS:
        build_house(town, house)
    put(town, "hill_climbed", 78, 174, scale=1.75)
    for x, y, size in HILLS:
        put(town, "hill_wooded", x, y, turn=x * y, scale=size)
    for cedar in CEDARS:
        _cedar(town, *cedar)


def _cedar(town: Site, x: float, y: float) -> None:
    put(town, "cedar", x, y, 3 * (y < 0), turn=x * y, scale=0.9 + x * y % 5 / 10)


def _bus_turn(town: Site) -> None:
    for bank in ((-6, 4), (18, 24)):
        town.box(bank, (-22, 0), (0, 3.4), "stone_wall", top="grass")
        town.box(bank, (-22, 0), (3.4, 12), "clip")
    portal, mouth = town.at(18, -14, turn=180), Opening(7, 6, 0, 4.6, rise=2, segments=6)
    wall(portal, (0, 14), (0, 8), (0, 6.5), "stone_wall", [mouth], top="grass")
    spandrels(portal, mouth, (0, 8), "stone_wall")
    arch(portal, mouth, (-0.15, 0.4), 0.6, "concrete_blocks")
    portal.box(mouth.x, (7.5, 8), (0, 4.6), "metal_dark")
    fences.road_closure(portal.at(y=1.1), mouth.x, 4.6)
    for x in (5, 7.1, 9.1):
        portal.prop("barrier", x, 0.7, turn=x * 2 - 14)
    put(portal, "porch_lamp", 2.6, 0, 3)
    put(portal, "poster_flood", 11.6)


def _gate(site: Site, name: str) -> None:
    """Two leaves of sheet iron across a street. They open towards the site's +Y."""
    for side in (-1, 1):
        x: Span = (0.02 * side, 2.8 * side)
        leaf = site.brush_entity(
            "func_door_rotating",
            targetname=name,
            hinge=site.units((2.8 * side, 0, 0)),
            distance=-86 * side,
            speed=45,
            wait=-1,
            locked=1,
        )
        leaf.box(x, around(0, 0.06), (0.05, 3.3), "metal_corrugated")
        for z in (0.4, 1.6, 3):
            leaf.box(x, around(0, 0.12), around(z, 0.22), "metal_hazard" if z == 1.6 else "metal_rust")
        site.box(around(2.95 * side, 0.25), around(0, 0.25), (0, 3.8), "metal_rust")
    site.box((-3, 3), around(0, 0.2), (3.4, 9), "clip")


def _column(town: Site) -> None:
    """It waits behind the gate for the last scene."""
    for y in (75.6, 82):
        town.box((106, 124), (y, y + 0.4), (0, 3), "stone_wall")
    town.box((124, 124.4), (75.6, 82.4), (0, 3), "stone_wall")
    for x in np.arange(106.5, 123, 8.5)[:2]:
        lorry = town.at(x, 79.4, turn=270)
        lorry.prop("truck", 0, 0, turn=180)
        put(lorry, "headlamps", 0, -3.42, 1.25)
    town.entity("light_spot", (102.6, 79.4, 1.3), light=420, _color="255 236 200", angles="4 180 0", cone=100)
    shine(town, Lamp((101, 79, 3.5), 260))

"""A house from its plot: brushes for its mass, and a model or two in each bay that a street can see.

A side's ground floor is written as a letter for each bay, from the left as seen from outside.
Capitals are lit. Bays that are not written are left to chance.

    D  an open doorway      G g  sliding doors      L l  a lattice      W w  a window
    V  a shop window        s    a shutter          m    meters         c    a creeper
    p q  posters            k    a barred window   .    nothing
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening, wall
from forge.missions.town.models import put
from forge.missions.town.models.fronts import DOOR_HEIGHT, DOOR_WIDTH
from forge.missions.town.models.roofing import OVERHANG, SLOPE, THICKNESS
from forge.missions.town.plan import BAY, CEILING, FLOOR, WALL, Area, is_outdoors

_FILLINGS = {
    "G": "sliding_doors_lit",
    "g": "sliding_doors_dark",
    "L": "lattice_lit",
    "l": "lattice_dark",
    "W": "window_lit",
    "w": "window_dark",
    "R": "railed_window_lit",
    "r": "railed_window_dark",
    "V": "shop_window",
    "s": "shutter",
    "m": "meters",
    "k": "loft_window",
    "a": "air_conditioner",
    "c": "creeper",
    "u": "washing",
    "p": "poster_festival",
    "q": "poster_fire",
}
_VERGE = 0.35  # metres by which a roof passes its gable


@dataclass(frozen=True)
class Style:
    lower: str
    upper: str
    framing: str  # a model for every bay, or ""
    ground_floor: str  # the letters that chance picks from, for a side that is not the front
    upstairs: str
    shelter: str = ""  # a model over each bay of the front
    is_flat: bool = False


TIMBER = Style("wood_cedar", "plaster", "framing_timber", "lLwmc.p", "RRrrku", "pent_roof")
EARTH = Style("wood_cedar", "plaster_worn", "framing_timber", "lLWmc.q", "RrrWau", "pent_roof")
BOARDED = Style("plaster", "wood_cedar", "framing_timber", "lLwmcp", "RRrwu", "pent_roof")
STOREHOUSE = Style("tile_namako", "plaster", "", ".c.q", "k.k", "pent_roof")
BLUE = Style("wood_clapboard_blue", "wood_clapboard_blue", "framing_painted", "WWwc", "WWw")
CREAM = Style("wood_clapboard_cream", "wood_clapboard_cream", "framing_painted", "WWw.", "Www")
OCHRE = Style("tile_ochre", "plaster_worn", "", "wWm.p", "WWwa", "awning_green", is_flat=True)
JADE = Style("tile_jade", "plaster", "", "wWm.q", "WWwa", "awning_red", is_flat=True)
MORTAR = Style("concrete_blocks", "tile_ochre", "", "wWm.p", "WWwa", "awning_blue", is_flat=True)


@dataclass(frozen=True)
class Room:
    furnish: Callable[[Site], None]
    floor: str = "wood_planks"
    walls: str = "plaster"
    wainscot: str = "timber"  # with any other, the room has a plastered ceiling and painted posts

    @property
    def is_timbered(self) -> bool:
        return self.wainscot == "timber"


@dataclass(frozen=True)
class House:
    plot: Area
    facing: str  # S, E, N or W
    style: Style
    sides: str  # the front, right, back and left, divided by |
    board: str = ""
    upright: str = ""
    has_gable_in_front: bool = False
    room: Room | None = None

    @property
    def size(self) -> tuple[float, float]:
        """Along its front, and back from it."""
        west, east, south, north = self.plot
        return (east - west, north - south) if self.facing in "SN" else (north - south, east - west)

    def site_in(self, town: Site) -> Site:
        west, east, south, north = self.plot
        return town.at(west, south).sides(east - west, north - south)["SENW".index(self.facing)]


def build_house(town: Site, house: House) -> None:
    site, (width, depth) = house.site_in(town), house.size
    random = np.random.default_rng(zlib.crc32(repr(house.plot).encode()))
    eaves = 5.5 + 0.2 * int(random.integers(5))
    written = [*house.sides.split("|"), "", "", ""]
    for index, (side, length) in enumerate(zip(site.sides(width, depth), (width, depth) * 2, strict=True)):
        letters = written[index] + "".join(random.choice(list(house.style.ground_floor), 20))
        bays = {BAY * bay + BAY / 2: letters[bay] for bay in range(round(length / BAY))}
        seen = {x: letter for x, letter in bays.items() if is_outdoors(*side.place((x, -1, 0))[:2])}
        _dress(side, house, seen, random, is_front=index == 0)
        if house.room:
            _line(side, length, house, house.room, {x: seen.get(x, ".") for x in bays})
        if seen and index != 2:
            put(side, "downpipe", length - 0.1, scale=round(eaves / 5.6, 2))
    if house.room:
        _fit_out(site, width, depth, house.room)
    else:
        site.box((0, width), (0, depth), (0, CEILING), house.style.lower)
    _cover(site, house, eaves + 0.5 * house.style.is_flat, random)
    if house.board:
        put(site, f"board_{house.board}", width / 2, -0.1, 3.85)
    if house.upright:
        put(site, f"upright_{house.upright}", 0.25, 0, 3.5)


def _dress(
    side: Site, house: House, bays: dict[float, str], random: np.random.Generator, *, is_front: bool
) -> None:
    style, lit = house.style, [x for x, letter in bays.items() if letter in "GLV"]
    for x, letter in bays.items():
        if letter == "D":
            put(side, "doorway", x)
        elif letter != ".":
            put(side, _FILLINGS[letter], x, is_lit=x in lit[:1])  # one lamp serves for all a side's windows
        if letter == "G" and style.shelter == "pent_roof":
            loose.hang(side, "lantern_red" if x % 4 == 1 else "lantern_white", x + 0.85, -0.6, 2.7)
        if letter in ".mpqlws" and random.random() < 0.45:
            put(side, "weeds", x + random.uniform(-0.5, 0.5), -0.12)
        is_behind_board = is_front and house.board and abs(x - house.size[0] / 2) < 2.5
        upstairs = random.choice(list(style.upstairs + "..." * (not is_front)))
        if upstairs != "." and not is_behind_board:
            put(side, _FILLINGS[upstairs], x, z=CEILING + 0.05)
        elif is_behind_board:
            put(side, "loft_window", x, z=CEILING + 0.45)
        if style.framing:
            put(side, style.framing, x, z=0)
            put(side, style.framing, x, z=CEILING, scale=0.98)
        if style.shelter and (is_front or (letter in "DGg" and not style.is_flat)):
            put(side, style.shelter, x)


def _line(side: Site, length: float, house: House, room: Room, bays: dict[float, str]) -> None:
    """One wall of a house that can be entered."""
    doors = [Opening(x, DOOR_WIDTH, 0, DOOR_HEIGHT) for x, letter in bays.items() if letter == "D"]
    wall(side, (0, length - WALL), (0, WALL), (0, CEILING), house.style.lower, doors, back=room.walls)
    for x, letter in bays.items():
        inside = side.at(x, WALL, turn=180)
        put(inside, "framing_timber" if room.is_timbered else "framing_painted")
        if letter != "D":
            put(inside, f"wainscot_{room.wainscot}")
        if letter in "LlWwVGg":
            put(inside, "inner_window")


def _fit_out(site: Site, width: float, depth: float, room: Room) -> None:
    site.box((WALL, width - WALL), (WALL, depth - WALL), (0, FLOOR), room.floor)
    for y in np.arange(BAY, depth, BAY) if room.is_timbered else ():
        for x in np.arange(BAY / 2, width, BAY):
            put(site, "ceiling_beam", x, y, CEILING)
    room.furnish(site.at(z=FLOOR))


def _cover(site: Site, house: House, eaves: float, random: np.random.Generator) -> None:
    (width, depth), style = house.size, house.style
    ceiling = "plaster" if house.room and not house.room.is_timbered else "wood_planks"
    if style.is_flat:
        site.box((0, width), (0, depth), (CEILING, eaves), style.upper, bottom=ceiling, top="roof_felt")
        site.box(
            (-0.15, width + 0.15), (-0.22, depth + 0.15), (eaves, eaves + 0.18), "concrete", top="roof_felt"
        )
        crest = [(0, eaves), (0, eaves + 0.5), (width / 2, eaves + 1.1), (width, eaves + 0.5), (width, eaves)]
        site.slab(crest, (-0.05, 0.25), style.lower)
        put(site, "aerial", width / 3, 2, eaves, turn=40)
        return
    if house.has_gable_in_front:
        site, width, depth = site.at(width, turn=90), depth, width
    ridge = eaves + SLOPE * depth / 2
    section = [(0, CEILING), (depth, CEILING), (depth, eaves), (depth / 2, ridge), (0, eaves)]
    site.moulding((0, width), section, style.upper, bottom=ceiling)
    tiled_roof(site.at(z=eaves), width, depth)
    if random.random() < 0.4:
        put(site, "aerial", width / 4, depth / 2, ridge + 0.3, turn=40)


def tiled_roof(site: Site, length: float, span: float) -> None:
    """Its ridge runs along X, over walls whose tops are at the origin's height."""
    rise, x = SLOPE * span / 2, (-_VERGE, length + _VERGE)
    line = [(-OVERHANG, -OVERHANG * SLOPE), (span / 2, rise)]
    for side in (site, site.at(length, span, turn=180)):
        brush = side.moulding(
            x, [*line, *((y, z + THICKNESS) for y, z in line)], "wood_cedar", top="roof_kawara"
        )
        side.pin(brush, (0, 0, THICKNESS), (1, 0, 0), np.array([0, -1, -SLOPE]) / np.hypot(1, SLOPE))
        for bay in np.arange(BAY / 2, length, BAY):
            if is_outdoors(*side.place((bay, -1, 0))[:2]):
                put(side, "eaves", bay)
        put(side, "ridge_end", x[0], span / 2, rise + 0.15)
    site.box(x, around(span / 2, 0.3), (rise, rise + 0.45), "roof_kawara")

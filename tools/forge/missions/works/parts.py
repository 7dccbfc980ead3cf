"""What the smelter has more than one of."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from forge.levels.kit import fittings, grime
from forge.levels.kit.site import Point, Site, Span, around
from forge.missions.works.props.plant import DUCT_LENGTH
from forge.missions.works.props.steelwork import TRESTLE_HEIGHT
from forge.missions.works.surfaces import SIGNS
from forge.surfaces import markings

FIRELIGHT = "255 138 58"
SKY_LIMIT = 45.0  # to which the bounds reach


def sign(site: Site, text: str, x: float, z: float, width: float, board: str | None = None) -> None:
    fittings.sign(site, text, x, z, width, board, markings.SIGNS | SIGNS)


def picture(
    site: Site, x: Span, z: Span, texture: str, edge: str, depth: float = 0.04, scale: float = 1
) -> None:
    """A board on a wall, whose texture begins at its top left."""
    board = site.box(x, (-depth, 0), z, edge, front=texture)
    site.pin(board, (x[0], 0, z[1]), (1 / scale, 0, 0), (0, 0, -1 / scale))


def stains(site: Site, patches: Iterable[tuple[str, float, float, float, float, float]]) -> None:
    """Each is a texture, a place, a length, a width and a turn."""
    for texture, x, y, length, width, turn in patches:
        grime.patch(site.at(x, y, turn=turn), texture, length, width)


def weeds(site: Site, start: Span, end: Span, count: int) -> None:
    random = np.random.default_rng(count)
    for share in random.random(count):
        x, y = np.add(start, np.subtract(end, start) * share) + random.normal(0, 0.1, 2)
        site.prop("grass_tuft", x, y, turn=share * 3000, scale=round(random.uniform(0.8, 1.5), 1), solid=0)


def barrels(site: Site, *places: Span) -> None:
    """The kind that explodes."""
    for x, y in places:
        site.entity("misc_barrel", (x, y, 0), turn=x * 170)


def bounds(site: Site, x: Span, y: Span, bottom: float = 0) -> None:
    site.box(x, y, (bottom, SKY_LIMIT), "clip")


def zone(site: Site, name: str, x: Span, y: Span, z: float = 0) -> None:
    """The script hears when the player enters it."""
    site.brush_entity("trigger_once", targetname=name).box(x, y, (z, z + 3), "trigger")


def trestle(site: Site, height: float, lifts: int) -> None:
    scale = round(height / lifts / TRESTLE_HEIGHT, 3)
    for lift in range(lifts):
        site.prop("works_trestle", 0, 0, lift * height / lifts, scale=scale)


def flue(site: Site, start: Span, end: Span, z: float, radius: float, has_bend: bool = False) -> None:
    """A level duct of about this radius. With a bend, it rises from below its start."""
    length, lead = math.dist(start, end), 2 * has_bend
    count = max(round((length / radius - lead) / DUCT_LENGTH), 1)
    scale = round(length / (count * DUCT_LENGTH + lead), 3)
    run = site.at(*start, z, turn=math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) - 90)
    if has_bend:
        run.prop("works_duct_bend", 0, 0, scale=scale)
    for piece in range(count):
        run.prop("works_duct", 0, (lead + piece * DUCT_LENGTH) * scale, scale=scale)


def pipe(site: Site, path: Iterable[Point], radius: float, texture: str) -> None:
    for start, end in pairwise(np.array(list(path), float)):
        beyond = (end - start) / math.dist(start, end) * radius * 0.9  # which fills the corners
        site.tube(start - beyond, end + beyond, radius, texture)


def conveyor_gallery(site: Site, start: Point, end: Point, texture: str) -> None:
    """A closed bridge for a belt, from the middle of its floor at one end to that at the other."""
    way = np.subtract(end, start)
    length, rise = math.hypot(*way[:2]), way[2]
    run = site.at(*start).at(turn=math.degrees(math.atan2(way[1], way[0])))

    def band(z: Span, width: float, skin: str) -> None:
        run.slab([(x, up + lift) for x, lift in ((0, 0), (length, rise)) for up in z], around(0, width), skin)

    band((0, 2.7), 2.8, texture)
    band((-0.35, 0.1), 3.0, "metal_dark")
    band((2.7, 2.82), 3.4, "metal_cladding")
    band((1.5, 2.2), 2.84, "metal_dark")
    for share in np.linspace(0, 1, round(length / 3.2) + 1):
        run.box(around(share * length, 0.5), around(0, 2.92), around(share * rise + 1.4, 2.5), texture)


def lit_lamp(wall: Site, x: float, z: float) -> None:
    """It burns by day too, over a door that is the way on."""
    wall.prop("lamp_wall", x, 0, z, turn=180, solid=0)
    wall.entity("light", (x, -0.8, z - 0.4), light=170, _color=fittings.LAMPLIGHT)


def glow(site: Site, point: Point, light: float) -> None:
    site.entity("light", point, light=light, _color=FIRELIGHT)


def noise(site: Site, sound: str, point: Point, radius: float, **keys: str | float) -> None:
    site.entity("env_sound", point, None, sound=sound, radius=radius * 32, **keys)


def vent(site: Site, kind: str, point: Point, width: float, **keys: str | float) -> None:
    site.entity(f"env_{kind}", point, None, width=round(width * 32), **keys)

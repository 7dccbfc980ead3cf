"""What the dam has more than one of."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from forge.levels.kit import doors, fences, fittings, grime, walls
from forge.levels.kit.site import Point, Site, Span, around
from forge.levels.kit.walls import Opening
from forge.missions.dam.surfaces import SIGNS
from forge.missions.works import surfaces as works
from forge.surfaces import markings

SODIUM, MERCURY, ALARM = "255 186 110", "196 232 255", "255 60 40"
HUT_WALL = 0.25


def sign(site: Site, text: str, x: float, z: float, width: float, board: str | None = "metal_dark") -> None:
    fittings.sign(site, text, x, z, width, board, markings.SIGNS | works.SIGNS | SIGNS)


def door(middle: float) -> Opening:
    return Opening(middle, 1.5, 0, 2.3)


def window(middle: float, width: float = 2.2) -> Opening:
    return Opening(middle, width, 1.05, 2.3)


def floor(
    site: Site,
    x: Span,
    y: Span,
    depth: float,
    texture: str,
    holes: Iterable[tuple[Span, Span]],
    under: str = "concrete",
) -> None:
    """A slab with its top at the origin."""
    openings = [Opening(sum(across) / 2, across[1] - across[0], *along) for across, along in holes]
    walls.wall(site.at(lean=90), x, (0, depth), y, "concrete", openings, front=texture, back=under)


def hut(
    site: Site, length: float, width: float, sides: Sequence[Sequence[Opening]], skin: str = "brick_painted"
) -> None:
    """A flat-roofed room. `sides` has the openings in its south, east, north and west walls."""
    for side, size, openings in zip(site.sides(length, width), (length, width) * 2, sides, strict=True):
        x = (0, size - HUT_WALL)
        walls.wall(side, x, (0, HUT_WALL), (0, 3), skin, openings, back="plaster")
        walls.wall(side, (-0.04, size), (-0.04, 0), (0, 0.9), "concrete_painted", openings)
        for opening in openings:
            if opening.bottom:
                doors.pane(side, opening, HUT_WALL, "metal_dark")
            else:
                doors.hinged_door(side, opening, HUT_WALL, "metal_green")
    site.box(
        (-0.6, length + 0.6), (-0.6, width + 0.6), (3, 3.25), "concrete", top="roof_felt", bottom="plaster"
    )
    site.box((0.1, length - 0.1), (0.1, width - 0.1), (0, 0.02), "tile_floor")


def lamp_post(site: Site, light: float = 440, **keys: Any) -> None:
    site.prop("lamp_post", 0, 0)
    site.entity("light_spot", (0, 1, 4.65), light=light, _color=SODIUM, angles="90 0 0", cone=165, **keys)


def lantern(site: Site, **keys: Any) -> None:
    """On a stone standard. It shows from afar, as a shaded lamp does not."""
    site.drum((0, 3.4), (0.3, 0.14), "concrete", sides=6)
    site.illusion.drum((3.4, 4.1), (0.24, 0.4), "light_panel", sides=6)
    site.illusion.drum((4.1, 4.45), (0.52, 0.05), "roof_copper", sides=6)
    site.entity("light", (0, 0.7, 3.7), light=360, _color=SODIUM, **keys)


def bulkhead(
    wall: Site, x: float, z: float, light: float = 190, color: str = fittings.LAMPLIGHT, **keys: Any
) -> None:
    wall.prop("lamp_wall", x, 0, z, turn=180, solid=0)
    wall.entity("light", (x, -0.6, z - 0.25), light=light, _color=color, **keys)


def floodlight(
    site: Site, place: Point, aim: Point, light: float, cone: float, color: str = MERCURY, **keys: Any
) -> None:
    """Both points are the level's own."""
    east, north, up = np.subtract(aim, place)
    compass, rise = (
        math.degrees(math.atan2(north, east)),
        math.degrees(math.atan2(up, math.hypot(east, north))),
    )
    head = site.at(*place).at(turn=compass + 90, lean=rise)
    head.illusion.box((-0.4, 0.4), (0, 0.3), (-0.28, 0.28), "metal_dark", front="light_panel")
    angles = f"{-rise:.0f} {compass:.0f} 0"
    head.entity("light_spot", (0, -0.5, 0), light=light, _color=color, angles=angles, cone=cone, **keys)


def closed_off(site: Site, x: Span, height: float = 2.4) -> None:
    """A fence that is the level's edge."""
    fences.fence(site, x, height)
    site.box(x, (0, 0.4), (0, 16), "clip")


def parapet(site: Site, x: Span) -> None:
    """Over a drop behind it, with a rail on top."""
    site.box(x, (0, 0.4), (0, 0.8), "concrete")
    site.tube((x[0], 0.2, 1.1), (x[1], 0.2, 1.1), 0.045, "metal_green", sides=6)
    for post in np.linspace(*x, round((x[1] - x[0]) / 4) + 1):
        site.box(around(post, 0.5), (-0.06, 0.46), (0, 1.22), "concrete_blocks", top="concrete")
    site.box(x, (0, 0.4), (0, 9), "clip")


def puddles(site: Site, *places: Span) -> None:
    for x, y in places:
        grime.patch(site.at(x, y, turn=x * 47 + y * 13), "stain_puddle", 2.4 + x % 1.7, 1.6 + y % 0.9)


def charge(wall: Site, number: int) -> None:
    """A demolition charge for the script, on a wall at the origin."""
    pack = wall.brush_entity("func_wall", targetname=f"charge_{number}")
    for z in (-0.22, 0, 0.22):
        pack.box((-0.3, 0.3), (-0.14, 0), around(z, 0.19), "metal_yellow")
    pack.box((-0.1, 0.1), (-0.22, 0), (-0.34, 0.34), "metal_dark")
    pack.box((-0.05, 0.05), (-0.24, -0.22), (0.1, 0.2), "light_molten")
    wall.entity("light", (0, -0.6, 0.2), light=110, _color=ALARM, style=5, targetname=f"charge_lamp_{number}")


def log(site: Site, number: int) -> None:
    """One of the night shift's books, on whatever is at the origin."""
    site.entity(
        "misc_model", (0, 0, 0), 250, model="models/loose/book_red.bam", targetname=f"log_{number}", scale=1.4
    )

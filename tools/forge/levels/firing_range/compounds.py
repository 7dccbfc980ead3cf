"""What the further courses are made of: fences, gateways, huts, cover, and the names that the script uses."""

from collections.abc import Sequence

import numpy as np

from forge.levels.kit import fittings, grime, roofs, walls
from forge.levels.kit.site import Site, Span, around, grain_upright
from forge.levels.kit.walls import Opening

WALL = 0.25  # a hut's thickness
FLOOR = 0.05  # its height above the ground
GATE = 3.0


def area(site: Site, name: str, x: Span, y: Span) -> None:
    """A course runs while the player is in its area."""
    site.brush_entity("trigger_multiple", targetname=name).box(x, y, (0, 8), "trigger")


def mark(site: Site, name: str, x: float, y: float, z: float = 0.0, **keys: str | float) -> None:
    site.entity("path_corner", (x, y, z + 0.15), None, targetname=name, **keys)


def gateway(
    site: Site, text: str, width: float = GATE, height: float = 3.5, board: str = "metal_green"
) -> None:
    """Two posts, and a name between them."""
    for x in around(0, width):
        grain_upright(site.box(around(x, 0.22), around(0, 0.22), (0, height), "wood_old"))
    site.box(around(0, width + 0.6), around(0, 0.14), around(height - 0.35, 0.16), "wood_old")
    letters = min(1.15 * width, 4.6)
    site.box(around(0, 0.8 * letters), (-0.16, -0.11), around(height - 0.35, 0.2 * letters), board)
    fittings.sign(site.at(y=-0.16), text, 0, height - 0.35, letters)


def frontage(site: Site, name: str, text: str, x: Span, depth: float) -> None:
    """A named gate, and the course's area behind it."""
    gateway(site, text)
    area(site, name, x, (0.5, depth))


def hoarding(site: Site, x: Span, height: float, texture: str) -> None:
    """A wall between posts, which keeps one course out of another's sight."""
    site.box(x, around(0, 0.2), (0, height), texture)
    for post in np.linspace(*x, round((x[1] - x[0]) / 4) + 1):
        site.box(around(post, 0.3), around(0, 0.34), (0, height + 0.15), "concrete")
    grime.damp(site.at(y=-0.1), x, 0.8)
    grime.damp(site.at(sum(x), 0.1, turn=180), x, 0.8)


def low_wall(site: Site, length: float, height: float = 1.15) -> None:
    x = around(0, length)
    site.box(x, around(0, 0.3), (0, height), "concrete_blocks")
    walls.coping(site, x, around(0, 0.3), height)
    grime.damp(site.at(y=-0.15), x, 0.6)


def hut(
    site: Site,
    length: float,
    pitch: roofs.Pitch,
    texture: str,
    roofing: str,
    openings: Sequence[Sequence[Opening]],
    lining: str = "plaster_worn",
) -> None:
    """From its front left corner. The openings are of its front, right, back and left."""
    site.box((-0.3, length + 0.3), (-0.3, pitch.span + 0.3), (-0.3, FLOOR), "concrete", top="concrete_floor")
    sides = site.sides(length, pitch.span)
    for index, (side, own) in enumerate(zip(sides, openings, strict=True)):
        run = pitch.span if index % 2 else length
        walls.wall(side, (0, run - WALL), (0, WALL), (0, pitch.eaves), texture, own, back=lining)
        grime.streaks(side.at(z=pitch.eaves), (0, run), 0.6)
        edges = [0.0, *(edge for each in own if each.bottom < 0.5 for edge in each.x), run]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            walls.plinth(side, (start, end), 0.5, 0.05, "concrete")
        if index % 2:
            roofs.gable(side, pitch, WALL, "wood_old")
    site.box((0.02, length - 0.02), (0.02, pitch.span - 0.02), (pitch.eaves - 0.2, pitch.eaves), "wood_old")
    roofs.roof(site, (-0.4, length + 0.4), pitch, 0.5, roofing)
    roofs.downpipe(site, 0.4, (0, pitch.eaves - 0.2), 0.5)

"""Signs, markings, lamps and the other small things that make a place look used."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from forge.levels.kit.site import UP, Point, Site, Span, around
from forge.surfaces.markings import SIGNS
from forge.surfaces.surface import Color

Sheets = Mapping[str, tuple[int, tuple[str, ...], Color]]

FILM = 0.007  # how far paint stands off its ground, so that the two never flicker
LAMPLIGHT = "255 214 160"
SODIUM = "255 196 130"
TUBELIGHT = "236 244 255"


def sign(
    site: Site, text: str, x: float, z: float, width: float, board: str | None = None, sheets: Sheets = SIGNS
) -> None:
    """Paints one of the stencilled texts on a wall, or on a board that it hangs there."""
    texture, side, rows = next((name, side, rows) for name, (side, rows, _) in sheets.items() if text in rows)
    height, scale = width / len(rows), side / width
    if board:
        site.box(around(x, width + 0.1), (-0.04, 0), around(z, height + 0.08), board)
        site = site.at(y=-0.04)
    paint = site.illusion.box(around(x, width), (-FILM, 0), around(z, height * 0.94), "skip", front=texture)
    site.pin(paint, (x - width / 2, 0, z + height * (rows.index(text) + 0.5)), (scale, 0, 0), (0, 0, -scale))


def marking(site: Site, x: Span, y: Span, texture: str = "paint_yellow") -> None:
    site.illusion.box(x, y, (0, FILM), "skip", top=texture)


def kerb(site: Site, x: Span, y: float, top: float = 0.12) -> None:
    profile = [
        (y - 0.1, -0.3),
        (y - 0.1, top - 0.03),
        (y - 0.07, top),
        (y + 0.07, top),
        (y + 0.1, top - 0.03),
    ]
    site.moulding(x, [*profile, (y + 0.1, -0.3)], "concrete_blocks", top="concrete")


def bollard(site: Site) -> None:
    site.drum((0, 0.95), 0.09, "metal_hazard", sides=8)
    site.drum((0.95, 1), (0.09, 0.04), "metal_yellow", sides=8)


def cable(site: Site, start: Point, end: Point, sag: float, segments: int = 5) -> None:
    shares = np.linspace(0, 1, segments + 1)
    points = np.linspace(start, end, segments + 1) - np.outer(4 * sag * shares * (1 - shares), UP)
    for near, far in pairwise(points):
        site.illusion.tube(near, far, 0.02, "metal_dark", sides=3)


def switch_box(site: Site, x: float, z: float, conduit_to: float) -> None:
    site.box(around(x, 0.5), (-0.2, 0), around(z, 0.7), "metal_painted")
    site.tube((x, -0.04, z), (x, -0.04, conduit_to), 0.025, "metal_dark", sides=4)
    sign(site.at(y=-0.2), "DANGER", x, z + 0.15, 0.38, board="metal_dark")


def hanging_lamp(site: Site, drop: float, light: float, **keys: str) -> None:
    """A shade on a rod, `drop` below the origin."""
    if drop:
        site.illusion.drum((-drop, 0), 0.015, "metal_dark", sides=3)
    site.prop("lamp_hanging", 0, 0, -drop, solid=0)
    site.entity(
        "light_spot",
        (0, 0, -drop - 1.1),
        None,
        light=light,
        _color=LAMPLIGHT,
        angles="90 0 0",
        cone=150,
        **keys,
    )


def ceiling_light(site: Site, light: float, **keys: str) -> None:
    site.box((-0.65, 0.65), (-0.14, 0.14), (-0.05, 0), "metal_painted")
    site.box((-0.6, 0.6), (-0.1, 0.1), (-0.09, -0.05), "light_panel")
    site.entity("light", (0, 0, -0.55), None, light=light, _color=TUBELIGHT, **keys)


def wall_lamp(site: Site, x: float, z: float) -> None:
    site.prop("lamp_wall", x, 0, z, turn=180, solid=0)
    _after_dark(site, (x, -0.45, z - 0.3), light=330, color=LAMPLIGHT)


def lamp_post(site: Site) -> None:
    site.prop("lamp_post", 0, 0)
    _after_dark(site, (0, 1, 4.65), light=430, color=SODIUM)


def _after_dark(site: Site, point: Point, light: float, color: str) -> None:
    if site.is_night:
        site.entity("light_spot", point, light=light, _color=color, angles="90 0 0", cone=165)

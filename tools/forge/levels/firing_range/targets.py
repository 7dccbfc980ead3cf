"""Targets, and the boards that say how far off they are. Each faces -Y."""

from forge.levels.kit import fittings
from forge.levels.kit.site import Site, around
from forge.surfaces import SURFACES


def paper(site: Site, size: float = 1.0, foot: float = 0.85) -> None:
    """Pasted on plywood, between two stakes."""
    scale = SURFACES["wood_target"][0] / size
    board = site.box(around(0, size), (0, 0.015), (foot, foot + size), "wood_plywood", front="wood_target")
    site.pin(board, (-size / 2, 0, foot + size), (scale, 0, 0), (0, 0, -scale))
    for x in around(0, size - 0.1):
        site.box(around(x, 0.06), (0.015, 0.06), (-0.1, foot + size + 0.06), "wood_old")
        site.box(around(x, 0.08), (-0.35, 0.45), (0, 0.07), "wood_old")


def plate(site: Site, name: str, size: float = 0.45, height: float = 1.35) -> None:
    """A red disc on a stake, which the training asks to have broken."""
    site.box(around(0, 0.05), (0.03, 0.08), (-0.1, height), "wood_old")
    disc = site.brush_entity("func_breakable", targetname=name, health=1)
    disc.tube((0, 0, height), (0, 0.03, height), size / 2, "metal_red", sides=14)
    disc.tube((0, -0.004, height), (0, 0, height), size / 6, "paint_white", sides=10)


def steel(site: Site, texture: str = "metal_painted") -> None:
    """A man's head and trunk in plate, which sparks when it is hit."""
    trunk = [
        (-0.2, 0.8),
        (0.2, 0.8),
        (0.27, 0.95),
        (0.27, 1.42),
        (0.15, 1.52),
        (-0.15, 1.52),
        (-0.27, 1.42),
        (-0.27, 0.95),
    ]
    head = [(-0.08, 1.52), (0.08, 1.52), (0.11, 1.68), (0.06, 1.77), (-0.06, 1.77), (-0.11, 1.68)]
    for outline in (trunk, head):
        site.slab(outline, (0, 0.03), texture)
    site.box(around(0, 0.07), (0.03, 0.1), (-0.1, 1.3), "metal_rust")
    site.box(around(0, 0.5), (-0.2, 0.3), (0, 0.04), "metal_rust")


def board(
    site: Site, text: str, width: float, height: float, letters: float, texture: str = "metal_red"
) -> None:
    """On two posts, with its middle at `height`. `letters` is the width of the stencil."""
    depth = 0.34 * width
    site.box(around(0, width), (0, 0.04), around(height, depth), texture)
    fittings.sign(site, text, 0, height, letters)
    for x in around(0, 0.8 * width):
        site.box(around(x, 0.04 + 0.02 * width), (0.04, 0.12), (-0.1, height + depth / 2), "wood_old")

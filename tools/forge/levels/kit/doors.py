"""Doors that open and panes that break, each fitted to an opening in a wall."""

from forge.levels.kit import walls
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening


def hinged_door(site: Site, opening: Opening, thickness: float, texture: str, **keys: str) -> None:
    """A framed leaf with a small window, which swings away from the front."""
    walls.frame(site, opening, (-0.04, thickness + 0.04), 0.06, "metal_dark")
    site, top = site.at(y=thickness, z=opening.bottom), opening.top - opening.bottom - 0.07
    left, right = opening.x[0] + 0.07, opening.x[1] - 0.07
    hinge = site.units((right - 0.03, -0.03, 0))
    leaf = site.brush_entity("func_door_rotating", None, hinge=hinge, distance=-95, speed=170, wait=8, **keys)
    light = Opening(opening.middle, 0.5, 1.3, 1.85)
    walls.wall(leaf, (left, right), (-0.06, 0), (0.02, top), texture, [light])
    leaf.box(light.x, (-0.035, -0.025), (light.bottom, light.top), "glass")
    leaf.box((left + 0.06, left + 0.22), (-0.11, 0.05), around(1.02, 0.03), "metal_painted")
    leaf.box((left + 0.03, right - 0.03), (-0.065, 0.005), (0.05, 0.3), "metal_tread")


def sliding_leaf(site: Site, x: Span, height: float, turn: float, texture: str, **keys: str | float) -> None:
    """A braced leaf that hangs before the wall, and runs right, or left with a `turn` of 180."""
    leaf = site.brush_entity("func_door", turn=turn, lip=4, **keys)
    leaf.box(x, (-0.12, -0.06), (0.02, height), texture)
    leaf.box(x, (-0.17, -0.12), (0.02, 0.35), "metal_hazard")
    panel = Opening(sum(x) / 2, x[1] - x[0] - 0.28, 0, height - 0.14)
    walls.wall(leaf, x, (-0.17, -0.12), (0.35, height), "metal_dark", [panel])
    leaf.beam((panel.x[0], -0.14, 0.4), (panel.x[1], -0.14, panel.top - 0.05), 0.04, 0.1, "metal_dark")


def pane(site: Site, opening: Opening, thickness: float, texture: str) -> None:
    """One sheet of glass that can be broken, in a frame."""
    y = (-0.04, thickness + 0.04)
    walls.frame(site, opening, y, 0.06, texture)
    site.box(opening.x, (y[0] - 0.05, y[1]), (opening.bottom - 0.03, opening.bottom + 0.03), texture)
    glass = site.brush_entity("func_breakable")
    glass.box(opening.x, around(thickness / 2, 0.01), (opening.bottom, opening.top), "glass")

"""Ways to set furniture out."""

from dataclasses import dataclass

from forge.levels.kit import loose
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening, wall
from forge.missions.town.models import put
from forge.missions.town.models.fronts import DOOR_HEIGHT, DOOR_WIDTH
from forge.missions.town.plan import CEILING, FLOOR, WALL

_HEIGHT = CEILING - FLOOR


@dataclass(frozen=True)
class Walls:
    """Frames on the inner faces of a room's walls, each with its front to the room."""

    site: Site
    width: float
    depth: float

    def left(self, y: float, out: float = 0) -> Site:
        return self.site.at(WALL + out, y, turn=90)

    def right(self, y: float, out: float = 0) -> Site:
        return self.site.at(self.width - WALL - out, y, turn=270)

    def back(self, x: float, out: float = 0) -> Site:
        return self.site.at(x, self.depth - WALL - out)

    def front(self, x: float, out: float = 0) -> Site:
        return self.site.at(x, WALL + out, turn=180)


def hang(site: Site, lamp: str, *places: Span) -> None:
    for x, y in places:
        put(site, lamp, x, y, _HEIGHT)


def partition(site: Site, x: Span, door: float, texture: str) -> None:
    """Across the room, from the origin's Y to 0.2 m behind it."""
    wall(site, x, (0, WALL), (0, _HEIGHT), texture, [Opening(door, DOOR_WIDTH, 0, DOOR_HEIGHT - 0.01)])
    put(site, "doorway", door, z=-0.01)


def paint_doors(site: Site, *places: float) -> None:
    """On both sides of a partition."""
    for x in places:
        put(site, "hanging_painted_doors", x, 0, 0.04)
        put(site, "hanging_painted_doors", x, WALL, 0.04, 180)


def entrance(site: Site, x: float) -> None:
    """The stone floor inside a door, where shoes come off."""
    site.box(around(x, 2.2), (WALL, 1.7), (0, 0.01), "stone_paving")
    put(site, "sandals", x, 1.45, 0.01)


def dining_table(site: Site, *meals: str) -> None:
    loose.put(site, "table", turn=0)
    for index, meal in enumerate(meals):
        loose.put(site, meal, 0.3 * (-1) ** index, 0.1 * (-1) ** index, 0.75, 70 * index)
    for x, y, turn in ((-0.3, 0.64, 8), (0.3, 0.7, -20), (-0.3, -0.72, 150), (0.3, -0.62, 180)):
        loose.put(site, "chair", x, y, 0, turn)


def supper_table(site: Site) -> None:
    """Laid for a meal that nobody ate."""
    loose.strew(site, ("low_table", 0, 0, 0, 0), ("kettle", 0, 0, 0.34), ("flask", 0.36, -0.1, 0.34))
    for side, cushion in zip((site, site.at(turn=180)), ("red", "blue"), strict=True):
        loose.strew(side, (f"cushion_{cushion}", 0, -0.76), ("bowl_rice", -0.2, -0.25, 0.34))


def hang_lanterns(site: Site, *places: Span) -> None:
    for index, (x, y) in enumerate(places):
        loose.hang(site, "lantern_white" if index % 2 else "lantern_red", x, y, _HEIGHT - 0.01)

"""The yard office: a counter room and a mess room under a tiled roof."""

from collections.abc import Sequence

from forge.levels.kit import fittings, furniture, grime, loose, roofs, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening

CORNER = (10.0, 34.0)
LENGTH, WIDTH, THICKNESS = 12.0, 7.0, 0.3
FLOOR, CEILING = 0.18, 3.3
PITCH = roofs.Pitch(WIDTH, eaves=3.9, rise=2.3)
PARTITION = 7.0


def _window(x: float) -> Opening:
    return Opening(x, 1.4, 1.15, 2.75)


def _door(x: float) -> Opening:
    return Opening(x, 1.3, FLOOR, 2.5)


def build(yard: Site) -> None:
    site = yard.at(*CORNER)
    south, east, north, west = site.sides(LENGTH, WIDTH)
    site.box(
        (-1.2, LENGTH + 1.2), (-1.8, WIDTH + 1.2), (-0.2, FLOOR - 0.05), "concrete", top="concrete_floor"
    )
    site.box((0, PARTITION), (0, WIDTH), (0, FLOOR), "concrete", top="wood_planks")
    site.box((PARTITION, LENGTH), (0, WIDTH), (0, FLOOR), "concrete", top="tile_floor")
    site.box((0.1, LENGTH - 0.1), (0.1, WIDTH - 0.1), (CEILING, CEILING + 0.2), "plaster")
    _front(south, LENGTH, [_window(x) for x in (1.9, 8.3, 10.4)], [_door(4.8)])
    _front(north, LENGTH, [_window(9.0)], [_door(2.2)])
    for end in (east, west):
        _front(end, WIDTH, [_window(WIDTH / 2)], [])
        roofs.gable(end, PITCH, THICKNESS, "wood_old")
        for foot in (-0.5, WIDTH + 0.5):
            end.beam(
                (foot, -0.45, PITCH.height(foot)), (WIDTH / 2, -0.45, PITCH.ridge), 0.05, 0.28, "metal_green"
            )
    roofs.roof(site, (-0.45, LENGTH + 0.45), PITCH, 0.55, "roof_tiles", back="wood_old")
    roofs.downpipe(south, LENGTH - 0.4, (FLOOR, PITCH.eaves - 0.35), 0.52)
    site.box(around(PARTITION, 0.7), (3.9, 4.9), (5, 7.1), "brick")
    site.box(around(PARTITION, 0.86), (3.82, 4.98), (7.1, 7.25), "concrete")
    fittings.sign(south, "YARD OFFICE", 4.8, 3.12, 2.0, board="metal_green")
    fittings.wall_lamp(south, 6.3, 2.7)
    _partition(site.at(PARTITION, turn=90))
    _furnish(site.at(z=FLOOR))


def _front(side: Site, length: float, windows: Sequence[Opening], doors: Sequence[Opening]) -> None:
    x = (0, length)
    walls.wall(side, x, (0, THICKNESS), (0, PITCH.eaves), "plaster_worn", [*windows, *doors], back="plaster")
    walls.wall(side, (-0.05, length + 0.05), (-0.05, 0), (0, 1.03), "brick", doors)
    walls.wall(
        side, (0.3, length - 0.3), (THICKNESS, THICKNESS + 0.02), (FLOOR, 1.03), "concrete_painted", doors
    )
    grime.streaks(side.at(z=PITCH.eaves), x, 1.3)
    for corner in (0.2, length - 0.2):
        side.box(around(corner, 0.5), (-0.05, 0), (1.03, PITCH.eaves - 0.05), "brick")
    for window in windows:
        walls.casement(side, window, THICKNESS, "metal_painted")
    for door in doors:
        walls.head(side, door, THICKNESS)
        walls.frame(side, door, (-0.07, THICKNESS + 0.04), 0.08, "metal_green")
        leaf = side.at(door.x[0] + 0.06, THICKNESS + 0.05, turn=100)
        leaf.box((0, 1.12), (0, 0.05), (FLOOR + 0.02, door.top - 0.08), "metal_green")


def _partition(side: Site) -> None:
    door = _door(2.2)
    walls.wall(side, (0.2, WIDTH - 0.2), (0, 0.14), (FLOOR, CEILING), "plaster", [door], front="tile")
    walls.frame(side, door, (-0.03, 0.17), 0.08, "metal_green")
    fittings.sign(side.at(y=0.14, turn=180), "NO SMOKING", -4.8, 2.7, 1.1, board="metal_red")
    side.box((3.9, 5.7), (0.14, 0.17), (1.3, 2.35), "wood_plywood")
    for x, z in ((4.2, 1.95), (4.55, 1.85), (5.0, 2.05), (5.35, 1.65)):
        side.box(around(x, 0.21), (0.17, 0.175), around(z, 0.3), "plaster")


def _furnish(floor: Site) -> None:
    floor.box((0.3, 3.9), (3.6, 4.1), (0, 1.0), "wood_plywood")
    floor.box((0.3, 4.0), (3.5, 4.2), (1.0, 1.05), "wood_planks")
    furniture.table(floor.at(2.6, 6.2), 1.8, 0.8)
    floor.prop("shelf", 5.5, 6.3, turn=180, scale=0.8)
    furniture.lockers(floor.at(PARTITION, 3.9, turn=90), 5)
    furniture.table(floor.at(10.2, 1.9), 1.9, 0.85)
    for y in (1.1, 2.7):
        furniture.table(floor.at(10.2, y), 1.8, 0.3, height=0.45)
    loose.row(floor, "book_blue+book_red carton_small daruma tin_tea", (0.8, 3.5), 3.85, 1.05)
    loose.strew(
        floor, ("radio", 2.1, 6.3, 0.76), ("book_red", 3, 6.2, 0.76), ("office_chair", 2.5, 5.4, 0, 170)
    )
    loose.row(floor, "noodles kettle drinks", (9.7, 10.8), 1.9, 0.76)
    loose.strew(floor, ("hard_hat", 9.7, 1.1, 0.45), ("chair", 0.8, 0.9, 0, 90), ("chair", 0.8, 1.5, 0, 85))
    loose.strew(floor, ("cartons", 0.7, 5.4, 0, 90), ("dustbin", 11.35, 6.35), ("extinguisher", 7.3, 0.55))
    for x in (3.5, 9.5):
        fittings.ceiling_light(floor.at(x, WIDTH / 2, CEILING - FLOOR), light=150)

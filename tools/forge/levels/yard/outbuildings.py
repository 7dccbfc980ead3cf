"""The boiler house with its chimney, and the open timber store."""

from forge.levels.kit import fittings, grime, loose, roofs, skyline, steel, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening


def build(yard: Site) -> None:
    _boiler_house(yard.at(64.5, 49, turn=-90))
    stack = yard.at(67, 33.5)
    stack.box((-2.1, 2.1), (-2.1, 2.6), (-0.2, 3.6), "brick")
    stack.box((-2.25, 2.25), (-2.25, 2.6), (-0.2, 0.9), "stone_wall")
    stack.box((-2.25, 2.25), (-2.25, 2.6), (3.6, 3.9), "concrete")
    skyline.chimney(stack, 34, 1.85)
    for y, radius in ((39.2, 0.2), (39.8, 0.13)):
        yard.tube((58, y, 4.55), (64.6, y, 4.55), radius, "metal_painted", sides=10)
    _store(yard.at(45, 5.2, turn=180))


def _boiler_house(side: Site) -> None:
    """It stays shut, so only the front and one end are dressed."""
    length, depth, height = 13.0, 5.5, 5.6
    windows = [Opening(x, 1.5, 1.7, 4.0, rise=0.25) for x in (2.4, 10.6)]
    door = Opening(6.5, 2.8, 0, 3.2)
    walls.wall(side, (0, length), (0, 0.4), (-0.2, height), "brick_grey", [*windows, door])
    side.box((0, length), (0.4, depth), (-0.2, height), "brick_grey", front="metal_dark", top="roof_felt")
    side.box((-0.15, length + 0.15), (-0.15, depth), (height, height + 0.25), "concrete", top="roof_felt")
    walls.wall(side, (-0.08, length), (-0.08, 0), (-0.2, 0.9), "stone_wall", [door])
    grime.streaks(side.at(z=height), (0, length), 2)
    grime.silt(side, (0, length), 1.6)
    for window in windows:
        walls.works_window(side, window, 0.4)
    walls.roller_door(side, door, 0.4, clearance=0)
    for x in (0.3, 4.4, 8.6, length - 0.3):
        walls.pilaster(side, x, (0, height - 0.7), 0.6, 0.16, "brick")
    fittings.sign(side, "立入禁止", door.middle, 4.1, 2.2, board="metal_red")
    fittings.wall_lamp(side, door.middle, 5)


def _store(site: Site) -> None:
    length, depth, front, back = 10.0, 4.4, 3.6, 2.8
    section = [(-0.7, front + 0.13), (depth + 0.3, back - 0.05)]
    site.moulding((-0.4, length + 0.4), [*section, *((y, z + 0.05) for y, z in section)], "metal_corrugated")
    site.box((0, length), (depth - 0.05, depth), (0, back), "wood_old")
    for x in (0, length):
        site.moulding(
            around(x, 0.05), [(0.8, 0), (0.8, front - 0.15), (depth, back), (depth, 0)], "metal_corrugated"
        )
    site.box((-0.2, length + 0.2), around(0, 0.14), (front - 0.4, front - 0.16), "wood_old")
    for x in (0.1, length / 3, 2 * length / 3, length - 0.1):
        steel.column(site, x, 0, (0, front - 0.4), 0.16, "wood_old")
        site.beam((x, -0.6, front + 0.02), (x, depth, back - 0.09), 0.08, 0.16, "wood_old")
    roofs.gutter(site, (-0.4, length + 0.4), depth + 0.42, back - 0.05)
    for layer, (start, end) in enumerate(((0.6, 4.6), (0.5, 4.4), (0.8, 4.7))):
        site.box(
            (start, end), (2.6 + layer * 0.15, 4.1), (0.06 + layer * 0.4, 0.4 + layer * 0.4), "wood_planks"
        )
        for x in (1.2, 3.9):
            site.box(around(x, 0.1), (2.5, 4.2), (layer * 0.4, layer * 0.4 + 0.06), "wood_old")
    loose.strew(site, ("oil_cans", 1.8, 3.5, 1.2), ("toolbox", 3.4, 3.4, 1.2), ("fuel_cans", 5.4, 4))
    site.prop("tyres", 8.9, 3.3)
    site.prop("barrel_rusty", 7.6, 3.7)
    site.prop("generator", 6.2, 2.6, turn=15)

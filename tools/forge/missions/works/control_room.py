"""The control room, which looks down the hall from the mezzanine and has the way out to the terrace."""

from forge.levels.kit import doors, fittings, furniture, loose, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.galleries import EAST, MEZZANINE, NORTH
from forge.missions.works.plan import HALL_EXIT, TERRACE

WEST, HEIGHT, THICKNESS = 21.0, 2.9, 0.12
LENGTH, DEPTH = EAST - WEST, NORTH - MEZZANINE


def build(works: Site) -> None:
    site = works.at(WEST, MEZZANINE, TERRACE)
    front, _, _, side = site.sides(LENGTH, DEPTH)
    panes = [Opening(x, 3.1, 0.95, 2.45) for x in (2, 5.4, 8.8)]
    door, side_pane = Opening(2.6, 1.4, 0, 2.25), Opening(5.4, 2.2, 0.95, 2.45)
    for face, size, openings in ((front, LENGTH, panes), (side, DEPTH, [door, side_pane])):
        walls.wall(face, (0, size), (0, THICKNESS), (0, HEIGHT), "concrete_painted", openings, back="plaster")
        for pane in openings[face is side :]:
            doors.pane(face, pane, THICKNESS, "metal_dark")
    doors.hinged_door(side, door, THICKNESS, "metal_red")
    parts.sign(side, "制御室 CONTROL", door.middle, 2.55, 2.2, board="metal_dark")
    site.box((-0.2, LENGTH), (-0.3, DEPTH), (HEIGHT, HEIGHT + 0.14), "metal_dark", bottom="plaster")
    site.box((0.1, LENGTH), (0.1, DEPTH), (0, 0.02), "tile_floor")
    _desks(site.at(LENGTH, 1.2, turn=180))
    _switchboard(site.at(y=DEPTH - 0.5))
    _east_wall(site.at(LENGTH, DEPTH, turn=-90))
    furniture.table(site.at(6.4, 3.9), 2, 0.9)
    site.box(around(6.1, 0.9), around(3.9, 0.6), (0.76, 0.765), "wood_notices")
    loose.strew(
        site.at(z=0.76),
        ("radio", 6.25, 4.08, 0.005),
        ("bottle_beer", 7.2, 4.2),
        ("book_blue", 5.85, 3.8, 0.005),
    )
    for x, y, turn in ((2, 1.6, 10), (5.2, 1.7, -25), (8.9, 1.6, 20), (6, 4.8, -10)):
        loose.put(site, "office_chair", x, y, 0.02, turn)
    loose.strew(
        site.at(z=0.02), ("cartons", 12.1, 1.2, 0, 270), ("extinguisher", 0.35, 6.2), ("dustbin", 11.2, 0.5)
    )
    for x in (3, 8.6):
        fittings.ceiling_light(site.at(x, 3.4, HEIGHT), light=170)
    parts.noise(site, "hum", (4, 6, 1.5), 2, volume=0.5)


def _desks(row: Site) -> None:
    for x in (3.7, 7.1, 10.5):
        row.moulding(around(x, 3), [(0, 0), (0, 0.74), (0.75, 1.0), (1.0, 1.0), (1.0, 0)], "metal_green")
        parts.picture(
            row.at(x, 0.02, 0.745, lean=71),
            (-1.4, 1.4),
            (0, 0.7),
            "metal_instruments",
            "metal_dark",
            0.01,
            0.7,
        )


def _switchboard(face: Site) -> None:
    face.box((0.12, 8.1), (0, 0.5), (0, 2.6), "metal_green")
    for x in (0.3, 2.9, 5.5):
        parts.picture(face, (x, x + 2.4), (1.0, 2.2), "metal_instruments", "metal_dark", scale=1.2)
        face.box((x + 0.2, x + 2.2), (-0.015, 0), (0.2, 0.7), "metal_shutter")
        face.box(around(x + 1.2, 0.5), (-0.03, 0), (2.33, 2.43), "light_molten" if x < 5 else "light_panel")
    parts.sign(face.at(y=0.5), "集塵塔 FILTERS", HALL_EXIT - WEST, 2.72, 1.9, board="metal_green")


def _east_wall(face: Site) -> None:
    face.box((0, DEPTH), (-0.02, 0), (0, HEIGHT), "plaster")
    face.prop("works_lockers", 1.9, -0.02, turn=180)
    parts.picture(face.at(y=-0.02), (3.4, 5.4), (1.1, 2.1), "wood_notices", "wood_old")

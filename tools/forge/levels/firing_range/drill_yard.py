"""Where a squad is drilled: open ground with cover, and a hut to clear. It is entered along +Y."""

from forge.levels.firing_range import compounds, targets
from forge.levels.firing_range.compounds import FLOOR, GATE, WALL, mark
from forge.levels.firing_range.earthworks import plant
from forge.levels.firing_range.plan import BAYS_EDGE, COURSES_END, GROUND, VERGE
from forge.levels.kit import doors, fittings, furniture, grime, roofs, walls
from forge.levels.kit.fences import fence
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening

ORIGIN, HALF_WIDTH = (VERGE, COURSES_END + 10), 10.0
HUT_AT, LENGTH = (-4.5, 27.0), 9.0
PITCH = roofs.Pitch(6.5, eaves=3.1, rise=1.5)


def build(site: Site) -> None:
    x: float
    y: float
    yard = site.at(*ORIGIN, GROUND, turn=-90)
    compounds.frontage(yard, "drill", "SQUAD DRILL", (-HALF_WIDTH, HALF_WIDTH), BAYS_EDGE - VERGE)
    fence(yard, (-HALF_WIDTH, -GATE / 2))
    fence(yard, (GATE / 2, HALF_WIDTH))
    yard.box((-7.5, 7.5), (0, 36), (-0.3, 0), "dirt", top="gravel")
    for y in range(3, 36, 6):
        for side in (-1, 1):
            grime.patch(yard.at(side * 7.5, y + side, turn=90 * side), "grass_patch", 6, 2.6)
    for side in (-1, 1):
        plant(yard, "grass_tuft", (side * 8.2, 2), (side * 8.2, 34), 7, 1.1, z=0)
    grime.patch(yard.at(-1.5, 19, turn=30), "stain_puddle", 4, 2.6)
    _guardroom(yard.at(-5.6, 1.2))
    _flag(yard.at(2.5, 14))
    for x, y, length, turn in ((2.5, 15.2, 4.5, 0), (-4.2, 12, 2.6, 12), (-3.6, 21, 3, -8)):
        compounds.low_wall(yard.at(x, y, turn=turn), length, 0.95)
    for name, x, y, turn in (("tyres", 6.6, 9, 20), ("barrel", 5.4, 26.4, 0), ("crate", -6, 26, 15)):
        yard.prop(name, x, y, turn=turn)
    _hut(yard.at(*HUT_AT))
    mark(yard, "drill_flag", 2.5, 13.4)
    mark(yard, "drill_corner", 2.5, 35)
    mark(yard, "drill_post", 6, 23)


def _guardroom(site: Site) -> None:
    """The men come out of its far side, where they are not seen from the gate."""
    site = site.at(-3.9)
    door = Opening(2.25, 2.0, FLOOR, 2.3)
    compounds.hut(site, 4.5, roofs.Pitch(3.8, 2.7, 0.9), "wood_planks", "metal_green", [[], [], [door], []])
    fittings.sign(site.at(4.5, turn=90), "安全第一", 1.9, 1.8, 1.6, board="metal_green")
    for number in range(3):
        mark(site, f"drill_bunk_{number + 1}", 1.2 + 1.05 * number, 2, FLOOR)


def _flag(site: Site) -> None:
    fittings.marking(site.at(y=-0.6), around(0, 3), around(-1, 0.14))
    for x in (-1.5, 1.5):
        fittings.marking(site.at(y=-0.6), around(x, 0.14), (-1.07, 1.5))
    site.drum((0, 3.6), 0.035, "metal_painted", sides=6)
    site.illusion.slab([(0, 3.55), (0, 2.85), (1.2, 3.1)], (0, 0.01), "metal_yellow")


def _hut(site: Site) -> None:
    door, vents = Opening(LENGTH / 2, 1.3, FLOOR, 2.2), [Opening(x, 1.4, 2.05, 2.65) for x in (1.8, 7.2)]
    side = [Opening(PITCH.span / 2, 2.4, 2.05, 2.65)]
    openings = [[door, *vents], side, vents, side]
    compounds.hut(site, LENGTH, PITCH, "concrete_blocks", "metal_red", openings)
    for wall, own in zip(site.sides(LENGTH, PITCH.span), openings, strict=True):
        for vent in (each for each in own if each is not door):
            walls.sill(wall, vent, WALL)
            walls.glazing_bars(wall, vent, WALL / 2)
    doors.hinged_door(site, door, WALL, "metal_red", targetname="drill_door")
    walls.head(site, door, WALL)
    fittings.sign(site, "1", door.middle + 1.3, 1.6, 0.5, board="metal_dark")
    room = site.at(z=FLOOR)
    fittings.ceiling_light(room.at(LENGTH / 2, 3.4, PITCH.eaves - 0.25), light=220)
    furniture.table(room.at(4.5, 5.4), 2.0, 0.9)
    furniture.lockers(room.at(0.6, PITCH.span - WALL), 4)
    targets.paper(room.at(7.6, 5.7))
    mark(room, "drill_room_1", 2.2, 4.2)
    mark(room, "drill_room_2", 6.8, 4.2)

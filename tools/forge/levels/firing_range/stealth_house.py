"""A shuttered house at the end of an overgrown garden. It is entered from the road, along +Y."""

from forge.levels.firing_range import compounds
from forge.levels.firing_range.compounds import FLOOR, GATE, WALL, mark
from forge.levels.firing_range.earthworks import plant
from forge.levels.firing_range.plan import BAYS_EDGE, GROUND, REAR, VERGE
from forge.levels.kit import doors, fittings, furniture, grime, loose, roofs, walls
from forge.levels.kit.site import Site
from forge.levels.kit.walls import Opening

ORIGIN, HALF_WIDTH = (VERGE, REAR - 10), 10.0
HOUSE_AT, LENGTH = (-6.0, 25.0), 12.0
PITCH = roofs.Pitch(13.0, eaves=3.2, rise=2.6)
_LINING = "wood_smoked"
_PARTITIONS = 4.4, 7.4  # behind the hall, and behind the passage
_THICKET = 3.4, 11.9
_RINGS = ((0.0, 1), (1.0, 6), (1.9, 11))  # of its grass: a radius, and how many clumps


def build(site: Site) -> None:
    garden = site.at(*ORIGIN, GROUND, turn=-90)
    compounds.frontage(garden, "stealth", "STEALTH", (-HALF_WIDTH, HALF_WIDTH), BAYS_EDGE - VERGE)
    for side in (-1, 1):  # or its sentry would see Sato
        edge = side * (HALF_WIDTH - 0.3)
        compounds.hoarding(garden.at(edge, turn=90), (0, BAYS_EDGE - VERGE - 1), 2.3, "wood_planks")
        compounds.hoarding(
            garden, (min(edge, side * GATE / 2), max(edge, side * GATE / 2)), 2.3, "wood_planks"
        )
    _garden(garden)
    house = garden.at(*HOUSE_AT)
    _shell(house)
    _rooms(house.at(z=FLOOR))


def _garden(site: Site) -> None:
    x: float
    y: float
    for radius, count in _RINGS:
        for number in range(count):
            clump = site.at(*_THICKET, turn=360 * number / count + 40 * radius)
            clump.prop("susuki", radius, 0, turn=77 * number, scale=0.95 + 0.08 * (number % 3), solid=0)
    for turn in (-8, 10, 28, 46):  # thickest towards the sentry
        site.at(*_THICKET, turn=turn).prop("susuki", 0, 2.7, turn=7 * turn, solid=0)
    for x, y, scale in ((6.6, 12.6, 1.2), (-4.5, 9, 1.1), (-8.3, 14, 1.1), (7.6, 23, 1.2)):
        site.prop("bush", x, y, turn=50 * y, scale=scale, solid=0)
    for x in (-7.5, -4, 4.5, 8):
        plant(site, "grass_tuft", (x, 3), (x, 22), 8, 1.3, z=0)
    for x, y in ((-8.4, 10), (-8, 2.5), (7, 17), (6.5, 7), (3.6, 24)):
        site.prop("ferns", x, y, turn=60 * y, scale=0.8, solid=0)
    plant(site, "susuki", (8.6, 3), (8.6, 20), 6, 1.0, z=0)
    site.prop("tree_maple", -6.5, 6, turn=40, solid=0)
    site.prop("tree_broadleaf", 8, 41, scale=1.3, solid=0)
    for y in (2, 6, 10, 14, 18, 22):
        grime.patch(site.at(-0.9 * (6 < y < 18), y, turn=90 + 9 * (y % 3)), "dirt_patch", 5.5, 2.2)
    site.prop("sandbags", 2.8, 4.2, turn=5)
    for name, x, y, turn in (
        ("barrel_rusty", -8.2, 21, 0),
        ("barrel", -7.6, 21.7, 60),
        ("log_pile", -8.2, 27, 0),
    ):
        site.prop(name, x, y, turn=turn)
    grime.patch(site.at(-7, 20.5), "dirt_patch", 5, 4)
    mark(site, "garden_gate", 0, 2)
    mark(site, "garden_thicket", *_THICKET)
    mark(site, "garden_drums", -7, 20.5)
    mark(site, "garden_corner", -30, 28)
    mark(site, "garden_post", -1.5, 23)


def _shell(site: Site) -> None:
    door = Opening(LENGTH / 2, 1.2, FLOOR, 2.2)
    compounds.hut(site, LENGTH, PITCH, "wood_clapboard_cream", "roof_kawara", [[door], [], [], []], _LINING)
    doors.hinged_door(site, door, WALL, "metal_green", targetname="house_door")
    porch = [(0, 2.75), (0, 2.85), (-1.1, 2.5), (-1.1, 2.44)]
    site.moulding((door.middle - 1.3, door.middle + 1.3), porch, "metal_corrugated")
    fittings.sign(site, "立入禁止", door.middle - 1.5, 1.6, 0.9, board="metal_dark")
    for side, places in zip(site.sides(LENGTH, PITCH.span), ((2.2, 9.8), (3, 10), (), (3, 10)), strict=True):
        for x in places:
            _boarded_window(side, Opening(x, 1.6, 1.1, 2.3))


def _boarded_window(site: Site, window: Opening) -> None:
    site.box(window.x, (-0.02, 0), (window.bottom, window.top), "metal_dark")
    walls.frame(site, window, (-0.06, 0), 0.08, "wood_old")
    for z, tilt in ((1.32, 0.04), (1.68, -0.06), (2.05, 0.03)):
        left, right = (window.x[0] - 0.12, -0.08, z - tilt), (window.x[1] + 0.12, -0.08, z + tilt)
        site.beam(left, right, 0.03, 0.27, "wood_planks")


def _rooms(site: Site) -> None:
    """A hall with a lamp, a black passage, and a back room with a cupboard."""
    inside, height = (WALL, LENGTH - WALL), (0, PITCH.eaves - 0.2)
    for y, x in zip(_PARTITIONS, (10.2, 1.8), strict=True):
        doorway = Opening(x, 1.3, 0, 2.15)
        walls.wall(site, inside, (y, y + 0.2), height, _LINING, [doorway])
        walls.frame(site, doorway, (y - 0.04, y + 0.24), 0.07, "wood_old")
    fittings.hanging_lamp(site.at(6.6, 3.2, height[1]), 0, 220, targetname="house_lamp", health="1")
    furniture.table(site.at(2.4, 3.6), 2.0, 0.9)
    loose.row(site, "kettle bowl_rice drinks", (1.8, 2.9), 3.6, 0.76)
    furniture.lockers(site.at(4.2, _PARTITIONS[0]), 4)
    for x, y, size in ((7.6, 5.15, 1.5), (4.6, 6.85, 1.2)):
        furniture.packing_case(site.at(x, y, turn=3 * x), 1.1, 0.9, size)
    cupboard = Opening(1.6, 1.5, 0, 2.15)
    screen = site.at(9.2, _PARTITIONS[1] + 0.2, turn=90)
    walls.wall(
        screen, (0, PITCH.span - WALL - _PARTITIONS[1] - 0.2), (0, 0.12), height, "wood_planks", [cupboard]
    )
    furniture.table(site.at(6.2, 12.15), 2.0, 0.9)
    fittings.hanging_lamp(site.at(6.2, 11.9, height[1]), 0, 120)
    site.prop("shelf", 3.4, 12.4)
    site.prop("generator", 1.2, 11.6, turn=90)
    site.prop("crate_long", 6.5, 12.15, 0.76, turn=8, scale=0.7)
    site.prop("crate", 11, 1, turn=12)
    site.prop("barrel", 11.2, 12.2)
    compounds.area(site, "house", inside, (1.4, PITCH.span - WALL))
    mark(site, "house_passage", 2.2, 6.1)
    mark(site, "house_post", 6.2, 11.1)
    mark(site, "house_wall", 6, 12.5, 1.2)
    mark(site, "house_cupboard", 10.5, 9.4)

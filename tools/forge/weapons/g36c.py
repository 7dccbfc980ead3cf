"""The G36C. The bore is at z = 0, and the receiver's rear at y = 0."""

from forge.modelling.marks import distance_to_repeat
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, joined, lathe, rod
from forge.weapons import magazines
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import (
    accessory_rail,
    front_sight_post,
    ghost_ring,
    pin,
    screw,
    thumb_lever,
    trigger_blade,
)
from forge.weapons.forms import bar, in_a_row, knurled, plate, round_the_bore, slab, sleeve, strap, upright
from forge.weapons.paints import (
    anodised,
    black_polymer,
    bright_steel,
    nitrided,
    phosphated,
    polymer,
    rubber,
    sight_black,
)
from forge.weapons.touches import (
    RED,
    cover,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    panel,
    stippled,
    stroke,
    zone,
)

_RAIL_Z = 70.0
_APERTURE, _POST = (0.0, 52.0, 95.0), (0.0, 372.0, 95.0)
_MUZZLE_Y = 496.0
_MAGAZINE_Y = 188.0
_SHELL = polymer((55, 56, 57), roughness=0.44)


def g36c() -> Weapon:
    parts = (_receiver, _bridge, _sights, _handguard, _barrel, _trigger_housing, _stock)
    return Weapon(
        body=[part for build in parts for part in build()],
        mechanisms={
            "magazine": _magazine(),
            "bolt": _bolt(),
            "trigger": trigger_blade(88, -74),
            "selector": thumb_lever(-15, 56, -44, 24),
        },
        markers={
            "sight_front": _POST,
            "sight_rear": _APERTURE,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (20, 185, 4),
            "grip_left": (0, 345, -14),
            "grip_right": (0, 28, -97),
            "butt": (0, -224, -36),
        },
    )


def _receiver() -> list[Part]:
    section = [(0, 36), (11, 36, 3), (15, 17), (20, 11, 3), (20, -17, 3), (17, -22), (17, -31), (0, -31)]
    shell = (
        bar(section, (0, 282), 2)
        - box((12, 30), (152, 222), (-5, 12), 3)
        - box((-4, 4), (190, 290), (32, 40))
    )
    well = slab([(142, -24), (240, -24), (232, -44, 5), (228, -70), (146, -76)], 38, 3, 2)
    well += slab([(144, -71), (230, -65), (230, -72), (144, -78)], 41, 1.5)
    well -= box((-15.5, 15.5), (153, 223), (-90, -26))
    plastic = finished(
        _SHELL,
        label("G36C", "-x", (0, 108, 1), 10),
        moulded("Kal. 5,56 mm × 45    83-004 172", "-x", (0, 108, -10), 5.4),
        embossed(panel([(176, -13, 3), (262, -13, 3), (262, 6, 3), (176, 6, 3)]), -1),
        embossed(stroke([(16, 24), (180, 24)], 2.2), -0.9),
        grooved(zone(y=(158, 218), z=(-62, -38)), "z", 6, 0.9),
    )
    pins = pin(21, (16, -8), 4.6) + pin(20.6, (228, -32), 4.2) + pin(18.4, (136, -27), 4.2)
    deflector = plate([(128, -4), (148, -4), (148, 14), (138, 14)], (16, 29), 2.5)
    return [painted(shell + well + deflector, plastic, 40, detail=1.3), painted(pins, phosphated, detail=1.3)]


def _bridge() -> list[Part]:
    """It carries the sights over the cocking handle, and serves as a carrying handle."""
    side = [(6, 30), (26, 62, 4), (398, 62, 3), (412, 28), (386, 28), (376, 52, 6), (118, 52, 12), (92, 30)]
    bridge = slab(side, 20, 2.2, 2) - slab([(36, 40, 3), (80, 40, 3), (92, 54, 3), (44, 54, 3)], 30)
    screws = both_sides(joined(screw(10, at) for at in ((24, 42), (394, 42))))
    return [
        painted(bridge, finished(_SHELL, embossed(stroke([(130, 57), (364, 57)], 1.4), -0.7)), detail=1.25),
        painted(accessory_rail((30, 396), _RAIL_Z), anodised, 30, detail=1.15),
        painted(screws, phosphated),
    ]


def _sights() -> list[Part]:
    (_, rear, z), front = _APERTURE, _POST[1]
    base = box((-13, 13), (rear - 16, rear + 22), (64, 76), 1.5) + screw(-13, (rear + 12, 70), 3.2)
    base += both_sides(
        plate([(rear - 14, 74), (rear + 20, 74), (rear + 8, 85, 5), (rear - 8, 85, 5)], (10, 13), 0.8)
    )
    base += knurled("x", (13, 18), 6, (rear, 79), 8) + rod("x", (-11, 11), 2.4, (rear + 1, 78.5), sides=8)
    tower = box((-12.5, 12.5), (front - 14, front + 14), (64, 75), 1.5) + box(
        (-5, 5), (front - 6, front + 6), (74, 81)
    )
    tower += sleeve((front - 6, front + 6), 13.4, 14.8, (0, z), sides=28)
    return [
        painted(base, finished(nitrided, grooved(zone(y=(0, rear - 15.5)), "z", 1.6, 0.25)), detail=2.6),
        painted(tower, nitrided),
        painted(ghost_ring(rear, z, 7, 77), sight_black),
        front_sight_post(front, z, 78),
    ]


def _handguard() -> list[Part]:
    section = [(0, 34), (11, 34, 3), (16, 17), (23, 8, 4), (23, -24, 8), (13, -40, 5), (0, -40)]
    outline = slab(
        [(282.5, -34), (300, -42), (410, -42, 10), (428, -18), (428, 20), (416, 36), (282.5, 36)], 60
    )
    shell = (bar(section, (283, 428), 2) ^ outline) - rod("y", (300, 440), 14, sides=12)
    shell -= in_a_row(box((-30, 30), (304, 330), (-5, 5), 4.4, 2), 3, (0, 36, 0))
    shell -= box((-4, 4), (270, 330), (31, 40))
    plastic = finished(_SHELL, grooved(zone(y=(304, 404), z=(-44, -14)), "y", 8, 1.0))
    return [painted(shell, plastic, 40), painted(pin(23.6, (292, -14), 4.2), phosphated)]


def _barrel() -> list[Part]:
    tube = lathe([(290, 9), (444, 9), (445, 11), (456, 11), (458, 10), (462, 11.5)], "y", 14)
    prongs = sleeve((462, _MUZZLE_Y), 7, 11.5, sides=16, bevel=1)
    prongs -= round_the_bore(box((-2.2, 2.2), (470, 500), (-15, 15)), (45, 135))
    gas_block = rod("y", (420, 440), 6, (0, 19), bevel=1) + box((-5, 5), (424, 436), (6, 18))
    return [painted(tube + prongs + gas_block, phosphated, detail=0.6)]


def _trigger_housing() -> list[Part]:
    housing = slab([(2, -30), (142, -30), (142, -57), (24, -57), (14, -46, 8), (2, -42, 3)], 30, 2.5, 2)
    guard = strap([(56, -90), (70, -95, 8), (128, -95, 12), (136, -54)], 15, 4.5)
    # z, rear, front, width
    grip = [(-50, 16, 68, 28), (-62, 22, 66, 29), (-78, 16, 58, 30), (-100, 4, 50, 32), (-135, -10, 37, 32)]
    grip += [(-150, -15, 37, 32), (-155, -12, 33, 27)]
    paddle = plate([(140, -70), (149, -70), (147, -96, 2), (141, -98, 2)], (-8, 8), 1)
    plastic = finished(
        black_polymer,
        stippled(panel([(18, -76, 5), (52, -76, 5), (30, -142, 5), (-6, -142, 5)])),
        label("S", "-x", (0, 88, -36), 7),
        label("E  2", "-x", (0, 94, -45), 7, RED),
        label("F", "-x", (0, 84, -52), 7, RED),
    )
    return [painted(housing + guard + upright(grip, 3.4) + paddle, plastic)]


def _stock() -> list[Part]:
    side = [(-1, 24), (-1, -30), (-40, -32, 16), (-186, -92, 10), (-212, -94), (-212, 20), (-60, 18, 20)]
    frame = slab(side, 30, 5, 2)
    frame -= slab([(-44, -2, 6), (-52, -16, 6), (-108, -39, 6), (-108, -2, 6)], 40)
    frame -= slab([(-122, -2, 6), (-122, -45, 6), (-190, -73, 8), (-190, -2, 8)], 40)
    hinge = rod("z", (-26, 20), 7, (17, -3), bevel=1.2) + box((-19, -10), (-20, -3), (-12, 8), 2)
    pad = slab([(-211, 22, 4), (-226, 22, 5), (-222, -36, 30), (-227, -96, 5), (-211, -96, 4)], 36, 3, 2)
    return [
        painted(frame + hinge, _SHELL, detail=0.7),
        painted(pad, finished(rubber, grooved(zone(y=(-240, -219)), "z", 7, 1)), detail=0.45),
    ]


def _bolt() -> Mechanism:
    """Its handle is swung out to the left."""
    stem = box((-3.5, 3.5), (284, 322), (31, 42), 1) + rod("z", (36, 48), 6, (0, 316), bevel=1)
    lever = box((-36, 0), (310, 321), (38, 47), 3, 2)
    face = box((10, 17), (150, 224), (-6, 13), 1)
    ridged = finished(black_polymer, grooved(zone(x=(-34, -12)), "x", 3))
    return loose(
        (-26, 316, 42), [painted(stem + lever, ridged, detail=1.2), painted(face, bright_steel, detail=0.5)]
    )


def _magazine() -> Mechanism:
    line = magazines.centre_line(_MAGAZINE_Y, -18, 182, 34)
    column = magazines.flutes(line, (-4,), 23)

    def rounds_showing_through(coat: Coat, texels: Texels) -> Coat:
        _, y, z = texels.position.T
        cases = ramp(distance_to_repeat(z + (y - _MAGAZINE_Y) * z / 600, 10), 5, 1.5)
        return coat.tinted((132, 104, 56), 0.5 * cases * cover(column, texels) * ramp(z, -186, -176))

    shell = magazines.box_along(line, 27, 66)
    studs = both_sides(
        joined(rod("x", (12, 18.5), 4.6, at, sides=10, bevel=0.8) for at in (line[4], line[6]))
    )
    smoked = finished(
        polymer((52, 49, 42), roughness=0.24),
        rounds_showing_through,
        embossed(magazines.flutes(line, (-26, 24), 1.6), 0.9),
    )
    floor = painted(magazines.floor_plate(line, 30, 70, 8), black_polymer, detail=0.7)
    return loose(
        (0, _MAGAZINE_Y, -76),
        [painted(shell + studs, smoked, detail=0.85), floor, *magazines.top_round(line)],
    )

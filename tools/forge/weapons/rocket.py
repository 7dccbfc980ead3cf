"""A shoulder-fired launcher and its round. The bore is at z = 0, and the tube's rear at y = 0."""

from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, hoop, joined, lathe, rod, tube
from forge.weapons.assembly import Article, Mechanism, Weapon, loose
from forge.weapons.fittings import (
    front_sight_post,
    open_notch,
    pin,
    placed,
    rivet,
    screw,
    trigger_blade,
    wire_loop,
)
from forge.weapons.forms import plate, round_the_bore, slab, sleeve, strap, upright
from forge.weapons.paints import (
    bakelite,
    blued_steel,
    bright_steel,
    coated,
    nitrided,
    olive_enamel,
    sight_black,
    walnut,
)
from forge.weapons.touches import BLACK, RED, dabbed, embossed, finished, grooved, label, moulded, zone

_MUZZLE_Y = 950.0
# The sights stand to the left, as the eye is beside the tube.
_SIGHTS_X = -30.0
_NOTCH, _POST = (_SIGHTS_X, 690.0, 62.0), (_SIGHTS_X, 922.0, 62.0)
_ROUND_MIDDLE = 190.0  # from where the round leaves the tube


def rocket() -> Weapon:
    return Weapon(
        body=[*_tube(), *_heat_shield(), *_grips(), *_sights()],
        mechanisms={
            "magazine": loose((0, _MUZZLE_Y + 40, 0), placed(_round(), (0, _MUZZLE_Y, 0))),
            "bolt": _hammer(),
            "trigger": trigger_blade(790, -66),
            "selector": Mechanism((-15, 752, -44), [painted(pin(15, (752, -44), 4), nitrided)]),
        },
        markers={
            "sight_front": _POST,
            "sight_rear": _NOTCH,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (0, 0, 0),
            "grip_left": (0, 598, -78),
            "grip_right": (0, 730, -88),
            "butt": (0, 420, -34),
        },
    )


def rocket_round() -> Article:
    """In flight, about its warhead, with the fins sprung out."""
    tail = lathe([(-470, 9), (-466, 13), (-440, 13), (-436, 7), (-200, 8), (-190, 17)], "y", 10)
    fin = slab([(-250, 6), (-228, 6), (-262, 126), (-284, 126, 6)], 1.6)
    parts = [*_round(), painted(tail + round_the_bore(fin, (45, 135, 225, 315)), bright_steel, detail=0.6)]
    return Article(placed(parts, (0, -_ROUND_MIDDLE, 0)), map_size=256)


def _round() -> list[Part]:
    """The tube's mouth is at y = 0."""
    motor = lathe([(-200, 16), (-196, 19.4), (44, 19.4), (50, 23), (66, 23), (72, 20), (84, 21)], "y", 16)
    nozzles = round_the_bore(tube([(0, 62, 20), (0, 46, 25)], 3.4, 6), range(30, 390, 60))
    swell = [
        (82, 21),
        (164, 41.5),
        (168, 42.5),
        (204, 42.5),
        (205, 43.3),
        (210, 43.3),
        (212, 41.5),
        (346, 14),
        (352, 13),
    ]
    flutes = round_the_bore(
        tube([(0, 226, 42.6), (0, 240, 37.6), (0, 318, 21.6), (0, 332, 21)], 3.6, 6), range(0, 360, 45)
    )
    fuze = lathe([(350, 12), (368, 12), (370, 10), (386, 8.5), (392, 5)], "y", 14)
    stencilled = finished(
        olive_enamel,
        label("ПГ-7В\n56-4-81", "-x", (0, 186, 2), 12, BLACK),
        dabbed(zone(y=(150, 156)), BLACK),
    )
    return [
        painted(motor + nozzles, coated((70, 78, 56), 0.5, 0.1, wear=0.9), detail=0.6),
        painted(lathe(swell, "y", 28) - flutes, stencilled, 35, detail=0.9),
        painted(fuze, bright_steel, detail=0.7),
    ]


def _tube() -> list[Part]:
    outside = [
        (0, 40),
        (4, 40),
        (6, 37),
        (130, 23),
        (134, 26),
        (164, 26),
        (168, 23.5),
        (926, 23),
        (928, 26),
        (948, 26),
        (_MUZZLE_Y, 24),
    ]
    wall = hoop([*outside, (_MUZZLE_Y, 20), (130, 20), (0, 36)], "y", 24)
    bands = joined(rod("y", (y, y + 18), 25.5, sides=24, bevel=1) for y in (590, 716, 806))
    dovetail = plate([(622, -14, 4), (680, -14, 4), (680, 12, 4), (622, 12, 4)], (-28, -18), 1)
    dovetail += box((-34, -27), (628, 674), (-8, 6), 1.6) - box((-36, -31), (646, 654), (-10, 10))
    steel = finished(blued_steel, label("РПГ-7   ВК-418   1978", "-x", (0, 770, 4), 8))
    loops = joined(wire_loop(14, 32, 1.9).rotate((90, 50, 0)).translate((-29, y, -12)) for y in (150, 868))
    return [painted(wall + bands + dovetail, steel, 35), painted(loops, blued_steel, 65)]


def _heat_shield() -> list[Part]:
    wood = lathe(
        [(236, 25), (244, 30), (300, 31), (340, 35), (490, 35), (530, 31), (572, 30), (580, 25)], "y", 24
    )
    straps = joined(
        sleeve((y, y + 12), 28, radius, sides=24) for y, radius in ((256, 31.4), (410, 36), (548, 31.6))
    )
    buckles = joined(
        box((-5, 5), (y, y + 12), (-radius - 6, -radius + 2), 1)
        for y, radius in ((256, 31), (410, 36), (548, 31))
    )
    return [
        painted(wood, finished(walnut, embossed(zone(x=(-0.5, 0.5)), -1, 0.6)), 35),
        painted(straps + buckles, blued_steel),
    ]


def _grips() -> list[Part]:
    housing = slab([(706, -18), (830, -18), (826, -46, 6), (760, -50), (706, -50, 6)], 24, 1.5)
    guard = strap([(752, -84), (770, -88, 8), (818, -86, 14), (820, -44)], 12, 2.4)
    lug = slab([(580, -18), (620, -18), (616, -40), (582, -40)], 20, 1.5)
    # z, rear, front, width
    front = [
        (-46, 718, 768, 25),
        (-56, 722, 764, 28),
        (-88, 709, 751, 31),
        (-128, 696, 740, 31),
        (-140, 694, 738, 29),
        (-144, 698, 734, 22),
    ]
    rear = [
        (-34, 580, 618, 24),
        (-44, 579, 618, 29),
        (-80, 577, 618, 32),
        (-120, 575, 615, 30),
        (-126, 579, 611, 22),
    ]
    fasteners = both_sides(
        screw(15, (730, -88)) + screw(15.6, (598, -80)) + rivet(12, (812, -32)) + rivet(12, (778, -32))
    )
    ribbed = finished(bakelite, grooved(zone(z=(-124, -60)), "z", 5, 0.6))
    return [
        painted(housing + guard + lug + fasteners, blued_steel),
        painted(upright(front) + upright(rear), ribbed, detail=0.8),
    ]


def _hammer() -> Mechanism:
    spur = slab([(712, -34), (712, -44), (696, -50, 3), (688, -46, 2), (690, -41), (700, -41)], 9, 0.8)
    return Mechanism((0, 712, -38), [painted(spur, nitrided)])


def _sights() -> list[Part]:
    (_, rear, z), front = _NOTCH, _POST[1]
    ladder = box((-8, 8), (rear, rear + 3), (26, z - 13), 0.6) - box(
        (-3.4, 3.4), (rear - 1, rear + 4), (32, z - 18)
    )
    slider = box((-10.5, 10.5), (rear - 2, rear + 5), (36, 43), 1)
    notch = open_notch((rear, rear + 2.6), z, 4.6, 11.5, z - 14)
    hood = sleeve((front - 6, front + 6), 15, 16.4, (0, z), sides=28) + box(
        (-4, 4), (front - 5, front + 5), (26, z - 15.2), 1
    )
    feet = joined(
        box((-10, 24), (y - 10, y + 12), (12, 28), 2.5) + pin(11.5, (y + 1, 23), 3) for y in (rear, front)
    )
    graduated = finished(
        blued_steel,
        moulded("2\n3\n4", "-y", (-5.6, 0, 42), 5),
        dabbed(zone(y=(0, rear - 1.5), z=(39, 40)), RED),
    )
    parts = [
        painted(ladder + slider, graduated, detail=2),
        painted(hood + feet, blued_steel, detail=1.2),
        painted(notch, sight_black),
        front_sight_post(front, z, z - 16),
    ]
    return placed(parts, (_SIGHTS_X, 0, 0))

"""A belt-fed light machine gun. The bore is at z = 0, and the receiver's rear at y = 0."""

from dataclasses import replace

from forge.modelling.outlines import spline
from forge.modelling.parts import Part, move, painted
from forge.modelling.shapes import both_sides, box, joined, lathe, rod, tube
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import (
    birdcage,
    front_sight_post,
    ghost_ring,
    pin,
    rifle_round,
    rivet,
    trigger_blade,
)
from forge.weapons.forms import bar, in_a_row, knurled, lengthwise, plate, slab, sleeve, strap, upright
from forge.weapons.paints import anodised, black_polymer, nitrided, phosphated, polymer, sight_black
from forge.weapons.touches import (
    RED,
    YELLOW,
    dabbed,
    either,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    panel,
    stroke,
    zone,
)

_WALL_X = 22.0
_APERTURE, _POST = (0.0, 66.0, 80.0), (0.0, 596.0, 80.0)
_MUZZLE_Y = 760.0
_BELT_Y = 196.0  # of the rounds' bases
_GAS_TUBE_Z = -30.0


def lmg() -> Weapon:
    parts = (_receiver, _trigger_group, _stock, _handguard, _barrel, _bipod)
    return Weapon(
        body=[part for build in parts for part in build()],
        mechanisms={
            "magazine": _belt_box(),
            "bolt": _cocking_handle(),
            "trigger": trigger_blade(98, -80),
            "selector": _safety(),
            "cover": _feed_cover(),
        },
        markers={
            "sight_front": _POST,
            "sight_rear": _APERTURE,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (_WALL_X, 225, -14),
            "grip_left": (0, 372, -42),
            "grip_right": (0, 38, -102),
            "butt": (0, -262, -44),
        },
    )


def _receiver() -> list[Part]:
    shell = bar([(0, 18), (_WALL_X, 18), (_WALL_X, -46, 6), (0, -46)], (0, 330), 1.6)
    shell -= box((14, 30), (190, 262), (-24, -6), 2)
    rails = both_sides(box((18, 25), (22, 178), (-6, 6), 2) + box((18, 24), (22, 150), (-32, -24), 1.6))
    trunnion = slab([(282, -20), (282, 30, 4), (326, 30, 6), (338, 14), (338, -20)], 48, 2)
    tray = box((-42, 30), (_BELT_Y - 8, _BELT_Y + 66), (10, 16), 1.5)
    magazine_well = (
        box((-15, 15), (_BELT_Y - 4, _BELT_Y + 62), (-34, 0), 2).rotate((0, 45, 0)).translate((-12, 0, -12))
    )
    steel = finished(
        phosphated,
        label("MACHINE GUN 5.56 MM  M249", "-x", (0, 100, -15), 7),
        embossed(either(*(stroke([(y, 0), (y + 16, 0)], 1.8) for y in (34, 72, 110, 148))), -1.2),
    )
    rivets = joined(rivet(-24, at) for at in ((294, 18), (322, 8))) + rivet(-_WALL_X, (168, -36))
    pins = pin(26, (10, 6), 5) + pin(26, (10, -34), 5)
    return [
        painted(shell + rails + trunnion + tray + magazine_well, steel, 40, detail=1.25),
        painted(rivets + pins, nitrided, detail=1.2),
    ]


def _feed_cover() -> Mechanism:
    """Hinged at its front. The rear sight rides on it."""
    lid = bar([(0, 44), (14, 44, 4), (23, 34, 4), (23, 18.4), (0, 18.4)], (26, 282), 2)
    lid += bar([(0, 48), (22, 48, 5), (35, 38, 4), (35, 29), (0, 29)], (_BELT_Y - 14, _BELT_Y + 76), 3)
    ribs = either(
        zone((-9, -5), (112, 172)),
        zone((5, 9), (112, 172)),
        zone((-16, 16), (200, 206)),
        zone((-16, 16), (248, 254)),
    )
    steel = finished(
        anodised,
        embossed(ribs, 1.1),
        embossed(stroke([(52, 26), (170, 26)], 2), -0.9),
        moulded("FEED →", "+z", (0, 227, 0), 10),
    )
    latches = both_sides(box((20, 28), (20, 40), (22, 36), 2)) + pin(27, (290, 26), 4.5)
    _, y, z = _APERTURE
    base = box((-14, 14), (y - 22, y + 36), (43, 54), 2) + box((-7, 7), (y - 6, y + 26), (53, 62), 1)
    base += both_sides(plate([(y - 20, 52), (y + 30, 52), (y + 12, 69, 8), (y - 12, 69, 8)], (11, 14), 0.8))
    wheels = knurled("x", (-23, -14), 9, (y + 16, 54), 8) + rod("x", (-19, -14), 5.5, (y - 8, 57), sides=6)
    parts = [
        painted(lid, steel, 40, detail=1.7),
        painted(
            base + wheels + latches,
            finished(nitrided, grooved(zone(y=(0, 41), z=(22, 36)), "y", 2.6)),
            detail=2.4,
        ),
        painted(ghost_ring(y, z, 7, 61), sight_black),
    ]
    return loose((0, 290, 26), parts)


def _trigger_group() -> list[Part]:
    housing = slab([(14, -44), (158, -44), (146, -63, 4), (30, -63), (14, -54, 5)], 30, 2)
    guard = strap([(68, -96), (84, -100, 8), (134, -100, 12), (138, -60)], 13, 3)
    # z, rear, front, width
    grip = [
        (-58, 26, 78, 28),
        (-68, 32, 75, 29),
        (-84, 26, 67, 31),
        (-106, 14, 60, 33),
        (-140, 1, 47, 32),
        (-156, -4, 46, 31),
        (-160, -1, 42, 26),
    ]
    ribbed = finished(black_polymer, grooved(zone(z=(-148, -84)), "z", 7, 0.9))
    return [painted(housing + guard, phosphated, detail=0.8), painted(upright(grip), ribbed, detail=0.7)]


def _safety() -> Mechanism:
    button = painted(pin(19, (64, -54), 4.5), finished(nitrided, dabbed(zone(x=(-17.5, -15.5)), RED)))
    return Mechanism((-19, 64, -54), [button])


def _stock() -> list[Part]:
    side = [
        (-14, 14),
        (-14, -44),
        (-70, -48, 20),
        (-110, -82, 10),
        (-140, -66, 16),
        (-250, -112),
        (-250, 18),
        (-150, 18, 24),
        (-96, -2, 24),
        (-50, 10, 14),
    ]
    backplate = box((-21, 21), (-16, 1), (-46, 18), 3, 2) + rod("y", (-22, -10), 8, (0, 4), bevel=1.5)
    plate_ = slab([(-248, 20, 3), (-264, 20, 5), (-259, -46, 30), (-265, -115, 5), (-248, -115, 3)], 43, 2.5)
    plastic = finished(
        black_polymer, embossed(panel([(-160, -8, 8), (-232, -8, 8), (-232, -84, 8), (-160, -52, 8)]), -2, 3)
    )
    return [
        painted(slab(side, 40, 9, 3), plastic, detail=0.55),
        painted(backplate, phosphated, detail=1.1),
        painted(plate_, phosphated, detail=0.4),
    ]


def _handguard() -> list[Part]:
    # y, top, bottom, width, squareness
    stations = [
        (306, -16, -58, 46, 4),
        (314, -10, -66, 56, 3.6),
        (470, -10, -62, 54, 3.6),
        (486, -14, -50, 42, 3.6),
    ]
    lower = lengthwise(stations)
    shield = bar([(0, 27), (11, 26), (20, 15, 5), (21, -6), (0, -6)], (372, 540), 2)
    shield -= in_a_row(box((-30, 30), (386, 406), (4, 12)), 5, (0, 29, 0))
    stem = tube([(8, 350, 12), (26, 350, 34), (42, 346, 56), (44, 330, 60)], 5, 8) + rod(
        "y", (338, 366), 17, sides=14, bevel=1.5
    )
    handle = lathe([(226, 7), (230, 11.5), (280, 12.5), (328, 11), (332, 7)], "y", 12, (44, 60))
    return [
        painted(
            lower,
            finished(black_polymer, grooved(zone(y=(326, 460), z=(-80, -22)), "y", 9, 1.3)),
            detail=0.75,
        ),
        painted(shield + stem, nitrided, 40, detail=0.75),
        painted(handle, finished(black_polymer, grooved(zone(y=(240, 320)), "y", 8, 1)), detail=0.8),
    ]


def _barrel() -> list[Part]:
    _, y, z = _POST
    barrel = lathe([(336, 12), (580, 10.5), (612, 9.5), (720, 9)], "y", 14) + birdcage(_MUZZLE_Y)
    gas = lathe(
        [(480, 10), (570, 10), (572, 12.5), (612, 12.5), (614, 8), (632, 7)], "y", 12, (0, _GAS_TUBE_Z)
    )
    block = slab(
        [(y - 18, -30), (y + 14, -30), (y + 14, 14), (y + 7, 63), (y - 7, 63), (y - 18, 14)], 13, 1.5
    )
    block -= slab([(y - 9, 20, 2), (y + 7, 20, 2), (y + 3, 48, 2), (y - 4, 48, 2)], 20)
    block += rod("y", (y - 20, y + 16), 14, sides=14, bevel=1) + sleeve(
        (y - 7, y + 7), 16.4, 18, (0, z), sides=28
    )
    return [
        painted(barrel + gas + block, phosphated, detail=0.55),
        front_sight_post(y, z, 62),
    ]


def _bipod() -> list[Part]:
    """Swung forward, out of the way of the left hand."""
    leg = box((-4, 4), (-8, 8), (-150, 6), 2.5) + box((-2.5, 2.5), (-5.5, 5.5), (-212, -140))
    leg += box((-7, 7), (-16, 16), (-216, -211))
    legs = both_sides(leg.rotate((0, -9, 0)).rotate((62, 0, 0)).translate((17, 552, -40)))
    yoke = rod("y", (538, 566), 15, (0, _GAS_TUBE_Z), bevel=1.5) + pin(24, (552, -40), 6)
    return [painted(legs + yoke, phosphated, detail=0.5)]


def _cocking_handle() -> Mechanism:
    slide = box((21, 25), (170, 300), (-42, -33), 1) + lathe(
        [(24, 5), (34, 5), (38, 8), (58, 8), (61, 5)], "x", 10, (292, -37)
    )
    return loose((48, 292, -37), [painted(slide, nitrided, detail=0.7)])


def _belt() -> list[Part]:
    """From the box's mouth, up the left side and into the feed tray."""
    path = spline([(-14, 22), (-40, 22), (-62, 9), (-72, -20), (-70, -52)], 10)
    steps = [move((x, 0, z)) for x, z in path[1:] - path[0]]
    links = joined(rod("y", span, 5.7, sides=8) for span in ((9, 17), (25, 34)))
    first = move((path[0, 0], _BELT_Y, path[0, 1]))
    return [
        replace(part.moved(first), detail=1.2).repeated(*steps)
        for part in (*rifle_round(), painted(links, nitrided))
    ]


def _belt_box() -> Mechanism:
    y = _BELT_Y + 29
    tub = box((-84, 70), (y - 38, y + 38), (-186, -62), 7, 2) + box(
        (-87, 73), (y - 41, y + 41), (-72, -58), 2.5
    )
    tub += box((-82, -58), (y - 35, y + 35), (-60, -50), 2) + box((-16, 16), (y - 24, y + 24), (-60, -45), 2)
    panels = either(zone(x=(-68, 54), z=(-172, -86)), zone(y=(y - 24, y + 24), z=(-172, -86)))
    plastic = finished(
        polymer((68, 74, 52), roughness=0.55),
        embossed(panels, -1.6, 2),
        label("200 CRTG 5.56 MM\n4 BALL 1 TRACER\nLINKED M27", "-y", (-7, 0, -128), 13, YELLOW),
        label("200", "-x", (0, y, -112), 20, YELLOW),
    )
    return loose((0, y, -58), [painted(tub, plastic, detail=0.65), *_belt()])

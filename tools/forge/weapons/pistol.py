"""A hammer-fired 9 mm service pistol. The bore is at z = 0, and the slide's rear at y = 0."""

from manifold3d import Manifold

from forge.modelling.outlines import spline
from forge.modelling.paint import Paint
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, lathe, rod
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import pin, pistol_round, placed, screw, trigger_blade
from forge.weapons.forms import bar, in_a_row, knurled, plate, round_the_bore, slab, strap, upright
from forge.weapons.paints import (
    anodised,
    black_polymer,
    bright_steel,
    coated,
    nitrided,
    phosphated,
    polymer,
    sight_black,
)
from forge.weapons.touches import (
    dabbed,
    either,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    panel,
    spot,
    stippled,
    stroke,
    zone,
)

_SLIDE_END_Y, _CAN_END_Y = 180.0, 337.0
_NOTCH, _POST = (0.0, 8.0, 24.5), (0.0, 168.0, 24.5)
_RAKE = 0.27  # how far the grip and the magazine lean back for each millimetre down
_DOT = (226, 232, 205)


def pistol() -> Weapon:
    return _pistol(anodised, black_polymer, [], _SLIDE_END_Y + 2)


def pistol_suppressed() -> Weapon:
    """The same gun on an olive frame, with a can that is just slim enough to aim over."""
    frame = coated((78, 84, 62), 0.55, 0.1, wear=0.55)
    return _pistol(frame, polymer((58, 62, 48)), _suppressor(), _CAN_END_Y)


def _suppressor() -> list[Part]:
    profile = [(196, 13), (200, 16.5), (326, 16.5), (327, 15.8), (329, 16.5), (334, 16.5), (_CAN_END_Y, 13.5)]
    can = lathe(profile, "y", 28) - lathe([(300, 5), (334, 5), (_CAN_END_Y + 1, 7.5)], "y", 16)
    can -= round_the_bore(box((-2.4, 2.4), (206, 238), (15.3, 19), 1), range(0, 360, 36))
    mount = rod("y", (181, 190), 7.8, sides=16) + knurled("y", (186, 197), 12.5, (0, 0), 16)
    tube = finished(
        coated((54, 54, 55), 0.58, 0.35, wear=0.7),
        label("MOZU  SD-9", "-x", (0, 282, 2.6), 6),
        label("9 mm  No 2261", "-x", (0, 282, -4), 4.2),
    )
    return [painted(can, tube, 35), painted(mount, phosphated, 30)]


def _pistol(frame: Paint, grips: Paint, fittings: list[Part], muzzle_y: float) -> Weapon:
    return Weapon(
        body=[*_frame(frame), *_grips(grips), *_barrel(), *_hammer(), *fittings],
        mechanisms={
            "magazine": _magazine(),
            "bolt": _slide(),
            "trigger": trigger_blade(80, -41),
            "selector": _decocker(),
        },
        markers={
            "sight_front": _POST,
            "sight_rear": _NOTCH,
            "muzzle": (0, muzzle_y, 0),
            "eject": (10, 84, 10),
            "grip_left": (-10, 30, -76),
            "grip_right": (0, 20, -66),
            "butt": (0, -14, -24),
        },
    )


def _slide() -> Mechanism:
    section = [(0, 14.5), (6, 14.2), (10.6, 11.4, 2), (11.6, 3), (13, 1), (13, -10), (0, -10)]
    outline = slab([(-1, -11), (4, 16), (_SLIDE_END_Y, 16), (_SLIDE_END_Y, -11)], 40)
    nose = bar([(0, -8), (10, -8), (10, -21, 5), (0, -22)], (160, _SLIDE_END_Y), 1)
    block = (bar(section, (-3, _SLIDE_END_Y), 1) ^ outline) + nose
    serration = plate([(7, -11), (9.2, -11), (11.4, 2), (9.2, 2)], (12.1, 14), 0)
    block -= both_sides(in_a_row(serration, 9, (0, 4.2, 0)))
    block -= box((-7.6, 16), (68, 102), (1.5, 20)) + rod("y", (68, 190), 7.6, sides=16)
    block -= box((-3.8, 3.8), (-5, 6), (-12, 9.5)) + rod("y", (170, 190), 4.2, (0, -14.5))
    steel = finished(
        nitrided,
        moulded("MOZU ARMS   M9S", "-x", (0, 128, -4.6), 6, relief=-0.1),
        moulded("9 mm PARA", "-x", (0, 72, -4.6), 4.4, relief=-0.1),
        embossed(spot((0, 3, 3), 4.4), -0.5, 0.4),
        embossed(zone(x=(8, 20), y=(40, 67), z=(3.5, 8)), -0.3, 0.3),
        embossed(stroke([(30, 6), (30, 6)], 1.6), -0.5, 0.3),
    )
    return loose((0, 22, 0), [painted(block, steel, 35, detail=1.3), _sights()])


def _sights() -> Part:
    top = _NOTCH[2]
    rear = bar([(0, top - 8), (4, top - 8, 2), (4, top), (7.4, top, 0.8), (9.4, 13), (0, 13)], (8, 17), 0.3)
    rear -= slab([(11, top + 0.1), (18, 15.5), (18, top + 1)], 30)
    front = slab([(_POST[1], 13), (_POST[1], top), (171, top, 1), (177, 15), (177, 13)], 2.6, 0.2)
    dots = either(*(spot((x, y, top - 1.7), 1.1) for x, y in ((-5.8, 8), (5.8, 8), (0, _POST[1]))))
    return painted(rear + front, finished(sight_black, dabbed(dots, _DOT)), detail=3)


def _barrel() -> list[Part]:
    tube = lathe([(100, 7.1), (181, 7.1), (182, 6.3), (181.4, 4.6), (160, 4.5)], "y", 16)
    chamber = box((-7.3, 9.4), (68.5, 101.5), (-9, 13.2), 1.4) - rod("y", (60, 90), 4.9)
    guide = rod("y", (120, 180.5), 3.7, (0, -14.5), bevel=0.6)
    return [painted(tube + chamber + guide, bright_steel, detail=0.8)]


def _frame(paint: Paint) -> list[Part]:
    side = [
        (-2, -10.3),
        (159, -10.3),
        (159, -28, 2),
        (66, -28),
        (58, -40),
        (6, -40),
        (4, -28, 6),
        (-15, -24, 3),
    ]
    frame = slab([*side, (-15, -20, 2), (-4, -17, 4)], 25, 2, 2) - box((-4, 4), (-20, 6), (-19, 0))
    frame -= both_sides(box((11, 14), (112, 165), (-23.4, -20.4)))
    frame -= in_a_row(box((-14, 14), (126, 130), (-30, -25.5)), 3, (0, 10, 0))
    guard = strap([(52, -52), (66, -60, 8), (114, -60, 6), (112, -44, 6), (116, -26)], 11, 3.6)
    front_strap = upright([(-30, 30, 66, 24), (-52, 24, 56, 24), (-62, 20, 51, 24), (-120, 0, 37, 24)])
    alloy = finished(
        paint,
        grooved(panel([(44, -66), (56, -66), (42, -114), (31, -114)]), "z", 2.2, 0.3),
        moulded("U 417 062", "-x", (0, 135, -15.4), 4.4, relief=-0.1),
    )
    return [
        painted(frame + guard + front_strap - _magazine_body(0.4), alloy),
        painted(_controls(), finished(phosphated, grooved(zone(x=(-20, -15.6)), "z", 1.3, 0.2)), detail=1.3),
    ]


def _controls() -> Manifold:
    takedown = plate([(84, -13, 2), (108, -13, 4), (108, -23, 4), (97, -23, 3), (84, -18, 2)], (-14.6, -12))
    takedown += box((-16.4, -13), (84, 94), (-18, -13), 0.9)
    slide_stop = box((-18.5, -12), (16, 31), (-16, -11), 1.2) + box((-14.2, -12), (28, 52), (-15, -10.6), 0.5)
    release = rod("x", (-16.5, 0), 4.6, (56, -49), bevel=0.8)
    return takedown + slide_stop + release + pin(13, (85, -24), 1.8) + pin(13, (4, -16), 2)


def _decocker() -> Mechanism:
    lever = plate([(42, -19, 2), (62, -18, 3), (62, -27, 3), (44, -25, 2)], (-15.5, -12))
    lever += box((-19.5, -14), (52, 63), (-24, -18), 1.4)
    return Mechanism((-14, 43, -22), [painted(lever, finished(phosphated, grooved(zone(), "y", 1.6, 0.15)))])


def _hammer() -> list[Part]:
    """Cocked, so that the slide clears it."""
    side = [(5, -19), (5, -11), (-6, -10.6), (-11, -5, 2), (-17, -7, 3), (-17, -14, 3), (-8, -18)]
    hammer = slab(side, 6.6, 0.6) - rod("x", (-5, 5), 2, (-12.5, -10.5), sides=10)
    pin_head = rod("y", (4, 8), 2, (0, 0), bevel=0.4)
    steel = finished(phosphated, grooved(zone(y=(-20, -9)), "z", 1.3, 0.2))
    return [painted(hammer + pin_head, steel, detail=1.6)]


def _grips(paint: Paint) -> list[Part]:
    # z, rear, front, width
    stations = [(-26, -3, 44, 29), (-33, 3, 48, 32), (-44, 3, 48, 34), (-62, -3, 44, 36), (-85, -11, 38, 36)]
    stations += [(-106, -15, 32, 35), (-118, -16, 29, 33)]
    shell = upright([(-18, 4, 38, 26), (-20, 1, 41, 29), *spline(stations, 10), (-121, -13, 27, 29)], 3.2, 20)
    texture = panel([(-30, -50), (38, -46, 6), (23, -112, 6), (-40, -112)])
    plastic = finished(paint, stippled(texture), embossed(stroke([(14, -36), (32, -36)], 4), -0.9, 2))
    screws = both_sides(screw(15.6, (38, -40), 2.8) + screw(16.6, (8, -108), 2.8))
    return [painted(shell - _magazine_body(0.4), plastic), painted(screws, phosphated)]


def _magazine_body(play: float) -> Manifold:
    stations = [
        (z, 26 + _RAKE * z - play, 59 + _RAKE * z + play, width + play)
        for z, width in ((-16, 13), (-32, 20), (-124, 20))
    ]
    return upright([(z, rear + 4, front + 4, width) for z, rear, front, width in stations], 7, 12)


def _magazine() -> Mechanism:
    holes = either(*(spot((0, 30 + _RAKE * z, z), 1.6) for z in (-50, -75, -100)))
    rib = stroke([(36, -36), (14, -116)], 2)
    tube = painted(
        _magazine_body(0), finished(nitrided, embossed(rib, -0.6), embossed(holes, -1)), detail=0.7
    )
    floor = slab([(-12, -121.5), (37, -121.5), (40, -126, 2), (-11, -127.5, 2)], 25, 1.5)
    parts = [tube, painted(floor, black_polymer), *placed(pistol_round(), (0, 27, -15), (6, 0, 0))]
    return loose((0, 14, -124), parts)

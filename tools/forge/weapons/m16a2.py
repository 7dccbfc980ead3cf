"""The M16A2, with a prism sight. The bore is at z = 0, and the receiver's rear at y = 0."""

from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, lathe, rod, tube
from forge.weapons import magazines
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.fittings import birdcage, pin, placed, sight_post, thumb_lever, trigger_blade
from forge.weapons.forms import bar, knurled, lengthwise, plate, slab, strap, upright
from forge.weapons.optics import LENS_RADIUS, PRISM_SIGHT_LENGTH, prism_sight
from forge.weapons.paints import anodised, black_polymer, bright_steel, coated, nitrided, phosphated, rubber
from forge.weapons.touches import (
    chequered,
    dabbed,
    either,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    panel,
    zone,
)

_MUZZLE_Y = 730.0
_OCULAR = (0.0, 22.0, 90.0)
_MAGAZINE_Y = 158.0


def m16a2() -> Weapon:
    _, lens_y, lens_z = _OCULAR
    parts = (_upper_receiver, _carrying_handle, _lower_receiver, _furniture, _handguard, _barrel)
    return Weapon(
        body=[*(part for build in parts for part in build()), *placed(prism_sight(), _OCULAR)],
        mechanisms={
            "magazine": _magazine(),
            "bolt": _charging_handle(),
            "trigger": trigger_blade(82, -64),
            "selector": thumb_lever(-12, 46, -32, 22),
        },
        markers={
            "sight_front": (0, lens_y + PRISM_SIGHT_LENGTH, lens_z),
            "sight_rear": _OCULAR,
            "muzzle": (0, _MUZZLE_Y, 0),
            "eject": (15, 145, 2),
            "grip_left": (0, 322, 0),
            "grip_right": (0, 22, -87),
            "butt": (0, -270, -48),
        },
        lens_radius=LENS_RADIUS,
    )


def _upper_receiver() -> list[Part]:
    section = [(0, 25), (9, 25, 2), (9.5, 13), (15, 7, 4), (15, -7, 4), (12, -12), (12, -16), (0, -16)]
    body = bar(section, (2, 198), 1) - box((9, 20), (108, 184), (-7, 9), 2) - box((-6, 6), (-5, 14), (15, 22))
    cam_bulge = box((-17.4, -8), (128, 170), (1, 14), 3.5, 2)
    deflector = plate([(84, -4), (104, -4), (104, 13), (92, 13)], (10, 24), 3)
    assist = tube([(12, 70, 2), (24, 22, 2)], 7.5, 12) + tube(
        [(23.5, 24, 2), (25.5, 16, 2), (27, 10, 2)], [4.5, 4.5, 8.5], 12
    )
    door = box((15, 17), (106, 186), (-26, -8), 0.6) + rod("y", (100, 192), 1.8, (15.5, -8), 6)
    return [
        painted(body + cam_bulge + deflector + assist, anodised, detail=1.25),
        painted(door, phosphated, detail=0.6),
        painted(rod("y", (104, 188), 12, sides=14), bright_steel, detail=0.5),
    ]


def _carrying_handle() -> list[Part]:
    side = [(10, 22), (192, 22), (184, 52, 8), (172, 58), (56, 62), (44, 70, 5), (20, 70, 6), (12, 48, 6)]
    opening = [(62, 26, 6), (172, 26, 5), (168, 45, 8), (62, 47, 8)]
    handle = slab(side, 21, 1.8, 2) - slab(opening, 30) - box((-6.5, 6.5), (0, 200), (55, 80))
    handle -= box((-20, 20), (20, 46), (33, 41))
    elevation = knurled("z", (34, 40), 14, (0, 33), 12)
    windage = (
        knurled("x", (10, 17), 9, (31, 60), 7)
        + pin(11.6, (31, 60), 2.6)
        + box((-5, 5), (24, 40), (55, 62), 1)
    )
    clamp = rod("z", (37, 46), 8, (0, 100), sides=6)
    return [
        painted(
            handle,
            finished(anodised, embossed(panel([(64, 50), (168, 48), (168, 54), (64, 57)]), -0.6)),
            detail=1.4,
        ),
        painted(
            elevation + windage + clamp, finished(phosphated, label("8/3", "-x", (0, 33, 37), 5)), detail=1.3
        ),
    ]


def _lower_receiver() -> list[Part]:
    side = [(-12, 14), (2, 14), (2, -16.3), (124, -16.3), (124, -48), (22, -48), (14, -32, 12), (-12, -24)]
    body = slab(side, 24, 2, 2) + rod("y", (-13, 1.5), 17, (0, -1), 20, 1.5)
    well = slab(
        [(120, -16.3), (206, -16.3, 3), (206, -27, 4), (195, -36, 5), (195, -70), (120, -82)], 30, 2.5, 2
    )
    flare = slab([(118, -78), (197, -66), (197, -72), (118, -84)], 33.5, 1.4)
    body += well + flare - box((-11.8, 11.8), (125, 191), (-90, -18))
    guard = strap([(56, -48), (56, -82, 7), (122, -82)], 13, 3)
    alloy = finished(
        anodised,
        moulded("M16A2\nCAL 5.56 MM\n6204417", "-x", (0, 160, -50), 6.4, relief=-0.15),
        label("SAFE", "-x", (0, 66, -23), 4.6),
        label("SEMI", "-x", (0, 46, -21), 4.6),
        label("BURST", "-x", (0, 28, -27), 4.6),
    )
    catch = plate(
        [(112, -32), (120, -32), (120, -14), (123, -2, 3), (109, -2, 3), (112, -14)], (-18, -14), 0.8
    )
    catch += box((-17, -11), (106, 126), (-24, -19), 1.2) + box((-16.2, -12), (112, 146), (-38, -32), 0.8)
    pins = pin(13.4, (16, -22), 4) + pin(16, (199, -23), 4)
    release = rod("x", (10, 17.5), 4.5, (114, -35), bevel=0.6)
    return [
        painted(body + guard, alloy, detail=1.25),
        painted(catch + pins + release, finished(phosphated, grooved(zone(z=(-12, 0)), "z", 2)), detail=1.3),
    ]


def _furniture() -> list[Part]:
    # y, top, bottom, width, squareness
    stations = [
        (-13, 16, -27, 34, 2.8),
        (-40, 16.5, -36, 36, 2.8),
        (-150, 16, -76, 40, 3),
        (-258, 15, -112, 42, 3.4),
    ]
    butt = [(-258, 15.5, -112.5, 43, 3.4), (-268, 15.5, -114, 43, 3.4), (-271, 12, -111, 37, 3.4)]
    # z, rear, front, width
    grip = [
        (-44, 14, 58, 24),
        (-54, 16, 56, 27),
        (-70, 9, 49, 29),
        (-84, 1, 44, 30),
        (-91, -2, 47, 30),
        (-98, -6, 38, 30),
    ]
    grip += [(-125, -18, 27, 30), (-142, -25, 23, 30), (-146, -22, 20, 25)]
    chequering = chequered(panel([(16, -66, 4), (42, -66, 4), (16, -134, 4), (-13, -134, 4)]))
    return [
        painted(lengthwise(stations), black_polymer, detail=0.6),
        painted(lengthwise(butt), finished(rubber, grooved(zone(y=(-280, -269)), "z", 6)), detail=0.45),
        painted(upright(grip), finished(black_polymer, chequering), detail=0.8),
    ]


def _handguard() -> list[Part]:
    """Round and ribbed, with a row of cooling holes along a flat on top and another below."""
    shell = lathe([(224, 24), (228, 27), (300, 28.5), (420, 26), (528, 22.5)], "y", 20)
    spine = slab([(228, 27.5), (300, 29.5), (526, 23.8), (526, -23.8), (300, -29.5), (228, -27.5)], 15, 1.5)
    holes = either(*(zone(x=(-3.4, 3.4), y=(y, y + 11)) for y in range(250, 510, 28)))
    flanks = either(zone(x=(-40, -8), y=(240, 516)), zone(x=(8, 40), y=(240, 516)))
    plastic = finished(
        black_polymer,
        grooved(flanks, "y", 12, 2.4),
        embossed(zone(z=(-0.5, 0.5)), -1, 0.6),
        embossed(holes, -3),
        dabbed(holes, (8, 8, 8)),
    )
    delta_ring = lathe([(197, 17), (199, 22), (203, 22), (204, 23.5), (224, 28.5), (226, 27)], "y", 20)
    cap = lathe([(526, 23), (531, 23), (532, 12)], "y")
    return [
        painted(shell + spine, plastic, 32, 0.85),
        painted(delta_ring + cap, finished(anodised, grooved(zone(y=(206, 222)), "y", 4))),
    ]


def _barrel() -> list[Part]:
    barrel = lathe([(530, 9.4), (680, 9.2), (682, 8), (700, 8)], "y", 14) + birdcage(_MUZZLE_Y)
    frame = slab([(534, 8), (588, 8), (586, 56, 3), (570, 56, 3)], 11, 1.3)
    frame -= slab([(552, 17, 3), (579, 17, 3), (578, 46, 2), (574, 46, 2)], 20)
    ears = both_sides(plate([(570, 50), (586, 50), (584, 71, 5), (573, 71, 5)], (4.5, 7), 0.6))
    collars = rod("y", (533, 548), 12.5) + rod("y", (573, 589), 12.5)
    lug = slab(
        [(538, -8), (538, -22, 3), (552, -18), (598, -18), (598, -25), (612, -25), (612, -14), (586, -8)],
        9,
        1,
    )
    return [
        painted(barrel + frame + ears + collars + lug + sight_post(578, 66, 54), phosphated, detail=0.6),
    ]


def _charging_handle() -> Mechanism:
    shaft = box((-5, 5), (-4, 110), (15.5, 21.5), 0.8)
    wings = both_sides(box((0, 24), (-9, 1), (15, 23), 2.2).rotate((0, 0, -7)))
    latch = box((-29, -14), (-6, 9), (16.5, 21.5), 1.5)
    return loose(
        (0, -4, 19),
        [
            painted(
                shaft + wings + latch, finished(nitrided, grooved(zone(y=(-20, -8)), "x", 2.2)), detail=1.3
            )
        ],
    )


def _magazine() -> Mechanism:
    line = magazines.centre_line(_MAGAZINE_Y, -16, 180, 24)
    shell = magazines.box_along(line, 22.4, 63) + magazines.floor_plate(line, 24, 65, 4)
    alloy = finished(
        coated((100, 102, 100), 0.48, 0.6, wear=0.9),
        embossed(magazines.flutes(line, (-18, -1, 16), 2.2), -1.1),
    )
    return loose((0, _MAGAZINE_Y, -80), [painted(shell, alloy, detail=0.85), *magazines.top_round(line)])

"""Spent cases, along y about their middles, and the pick-ups, which stand on z = 0."""

from manifold3d import Manifold

from forge.modelling.outlines import filleted
from forge.modelling.parts import painted
from forge.modelling.shapes import both_sides, box, hoop, joined, lathe, tube
from forge.weapons.assembly import Article
from forge.weapons.fittings import pin
from forge.weapons.forms import in_a_row, strap
from forge.weapons.paints import (
    black_polymer,
    brass,
    bright_steel,
    olive_enamel,
    phosphated,
    polymer,
    shell_plastic,
)
from forge.weapons.touches import WHITE, YELLOW, dabbed, either, embossed, finished, label, zone

_CASE_SIDES = 8
_CASE_MAP = 128
_FIRST_AID_GREEN = (30, 112, 66)


def _open_case(profile: list[tuple[float, float]]) -> Manifold:
    mouth, radius = profile[-1]
    return lathe([*profile, (mouth, radius - 0.5), (mouth - 10, 0)], "y", _CASE_SIDES)


def case_rifle() -> Article:
    case = _open_case([(-22, 5.2), (-20, 4.4), (-18.5, 5.2), (13, 4.8), (17, 3.5), (22, 3.5)])
    return Article([painted(case, brass)], _CASE_MAP)


def case_pistol() -> Article:
    case = _open_case([(-9.5, 5), (-8, 4.2), (-6.5, 5), (9.5, 4.8)])
    return Article([painted(case, brass)], _CASE_MAP)


def case_shell() -> Article:
    head = lathe([(-34, 11.2), (-32, 10.3), (-19, 10.3)], "y", _CASE_SIDES)
    hull = _open_case([(-19, 10.1), (34, 10.1)])
    return Article([painted(head, brass), painted(hull, shell_plastic)], _CASE_MAP)


def health() -> Article:
    """A first-aid case, lying flat."""
    shell = box((-170, 170), (-120, 120), (0, 120), 20, 3) + box((-175, 175), (-125, 125), (68, 82), 6, 2)
    shell += both_sides(box((118, 134), (-123, 123), (-1, 124), 5))
    cross = either(zone((-62, 62), (-20, 20), (110, 130)), zone((-20, 20), (-62, 62), (110, 130)))
    plastic = finished(
        polymer((188, 186, 176), roughness=0.45),
        dabbed(zone((-88, 88), (-88, 88), (110, 130)), _FIRST_AID_GREEN),
        dabbed(zone(z=(18, 56)), _FIRST_AID_GREEN),
        dabbed(cross, (232, 232, 226)),
        embossed(zone(z=(74.5, 75.5)), -2, 1.5),
        *(label("FIRST AID", facing, (0, 0, 38), 28, WHITE) for facing in ("-y", "+y", "-x", "+x")),
    )
    latches = both_sides(box((76, 106), (-131, -118), (56, 98), 3) + box((70, 110), (118, 130), (66, 84), 4))
    handle = tube(
        filleted([(-52, -122, 76), (-52, -156, 72, 16), (52, -156, 72, 16), (52, -122, 76)], dimensions=3), 7
    )
    return Article([painted(shell, plastic), painted(latches + handle, black_polymer)], map_size=512)


def armour() -> Article:
    """A plate carrier, lying on its back."""
    vest = box((-190, 190), (-230, 40), (0, 80), 30, 3) + box((-135, 135), (0, 190), (0, 76), 30, 3)
    vest += both_sides(box((70, 132), (150, 290), (14, 56), 16, 2))
    plate = box((-122, 122), (-90, 165), (60, 100), 16, 3)
    pouches = in_a_row(box((-160, -64), (-220, -84), (70, 128), 12, 2), 3, (112, 0, 0))
    cloth = finished(
        polymer((52, 78, 122), roughness=0.9),
        *(embossed(zone(y=(y, y + 12)), 2, 1.5) for y in (-50, -10, 30)),
        label("ARMOUR", "+z", (0, 105, 100), 46, WHITE),
    )
    return Article([painted(vest + plate, cloth), painted(pouches, black_polymer)], map_size=256)


def _key(is_brass: bool, tag: tuple[int, int, int]) -> Article:
    """A gaoler's key on a ring with a bright tag, large enough to be seen on a floor."""
    wire = [(4.0, -3), (1.0, 0), (4.0, 3), (10.0, 3), (13.0, 0), (10.0, -3)]
    bow = hoop([(z, 24 + 2 * out) for z, out in wire], "z", 14)
    shank = lathe([(26, 9), (38, 9), (42, 6), (170, 6), (174, 4)], "y", 8).translate((0, 0, 7))
    bit = (
        box((0, 36), (126, 166), (3, 11), 1)
        - box((16, 40), (138, 144), (0, 14))
        - box((24, 40), (152, 157), (0, 14))
    )
    ring = hoop([(z / 3 + 5, 34 + out) for z, out in wire], "z", 16, (16, -48))
    fob = box((8, 66), (-176, -70), (0, 9), 4, 2).rotate((0, 0, 14)).translate((-14, -6, 0))
    metal = painted(bow + shank + bit, brass if is_brass else bright_steel)
    return Article([metal, painted(ring, bright_steel), painted(fob, polymer(tag))], map_size=128)


def key() -> Article:
    return _key(False, (52, 120, 200))


def key_gold() -> Article:
    return _key(True, (232, 168, 36))


def ammo() -> Article:
    """A steel ammunition can."""
    can = box((-72, 72), (-140, 140), (0, 176), 7, 2) + box((-74, 74), (-142, 142), (0, 7), 2.5)
    lid = box((-76, 76), (-144, 144), (160, 186), 5, 2)
    latch = strap([(120, 188), (150, 188, 6), (152, 120), (146, 96, 8), (156, 84)], 62, 3)
    hinge = in_a_row(pin(11, (-146, 164), 5).translate((-44, 0, 0)), 3, (44, 0, 0))
    lugs = joined(box((-20, 20), (y - 9, y + 9), (185, 192), 2) for y in (-62, 62))
    handle = strap([(-62, 190), (-50, 204, 8), (50, 204, 8), (62, 190)], 24, 4)
    stencil = "840 CARTRIDGES\nBALL AND TRACER\nLOT MZ-86-114"
    steel = finished(
        olive_enamel,
        embossed(zone(y=(-122, 122), z=(22, 146)), -2, 3),
        dabbed(zone((-80, 80), (-112, -92), (184, 190)), YELLOW),
        dabbed(zone((-80, 80), (92, 112), (184, 190)), YELLOW),
        *(label(stencil, facing, (0, 0, 86), 26, YELLOW) for facing in ("-x", "+x")),
    )
    return Article(
        [painted(can + lid + latch + hinge + lugs, steel), painted(handle, phosphated)], map_size=512
    )

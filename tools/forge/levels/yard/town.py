"""The town round the yard, which can be seen but not reached."""

from forge.levels.kit import skyline
from forge.levels.kit.site import Site, around
from forge.levels.yard.bounds import BANK
from forge.levels.yard.plan import BALLAST, LENGTH, MAIN_LINE, ROAD, WIDTH

CANAL = (-28.0, -14.0)  # its Y
REACH = 210.0  # of the ring of hills

BROADLEAVES = (
    (-5, 27, 1.1),
    (-7, 40, 1.3),
    (44, -2.4, 1.1),
    (56, -2.4, 1.3),
    (66, -2.2, 1.0),
    (76, 3, 1.2),
    (77, 27, 1.2),
    (-9, 1, 1.0),
)
PINES = ((-4, 6, 1.1), (80, -2, 1.3), (-6, 48, 1.1))


def build(yard: Site) -> None:
    _land(yard)
    skyline.hills(yard.at(LENGTH / 2, WIDTH / 2), REACH, 14, 36, seed=3)
    skyline.viaduct(yard.at(86, MAIN_LINE + 89, turn=-90), 12, 11, 2.5, 13)
    _upper_town(yard.at(y=WIDTH + 0.8, z=BANK))
    _lower_town(yard)
    for name, trees in (("tree_broadleaf", BROADLEAVES), ("tree_pine", PINES)):
        for x, y, scale in trees:
            yard.prop(name, x, y, BALLAST, turn=x * y, scale=scale, solid=0)


def _land(yard: Site) -> None:
    """Two banks of a canal, with a quay on each, and the street that leads to the yard's gate."""
    x = around(LENGTH / 2, 2 * REACH)
    south, north = CANAL
    for y in ((WIDTH / 2 - REACH, south), (north, WIDTH / 2 + REACH)):
        yard.box(x, y, (-2.5, BALLAST), "stone_wall", top="grass")
    yard.box(x, CANAL, (-2.5, -2), "dirt")
    yard.box(x, CANAL, (-2, -1), "water")
    for y in ((north, north + 3), (south - 6, south)):
        yard.box(x, y, (-0.3, 0.05), "concrete", top="stone_paving")
    yard.box(x, (north + 3, -4), (-0.3, 0), "asphalt")
    yard.box(ROAD, (-4, 0), (-0.3, 0), "asphalt")
    yard.box((-21, -13), (-4, WIDTH), (-0.3, -0.1), "asphalt")
    for place in (-20, 26, 60):
        yard.prop("container", place, south - 3, turn=90 + place % 7, solid=0)


def _upper_town(bank: Site) -> None:
    bank.box((-30, 110), (0, 60), (-BANK - 0.3, 0), "stone_wall", top="grass")
    skyline.terrace(bank.at(-12, 12), 28, 10, 2, "brick_facade")
    skyline.block(bank.at(22, 16), 20, 14, 4, "concrete_facade")
    skyline.terrace(bank.at(48, 11), 32, 10, 2, "brick_facade")
    for x, y, scale in ((4, 5, 1.0), (19, 6, 1.2), (30, 4, 0.9), (45, 6, 1.1)):
        bank.prop("tree_broadleaf", x, y, turn=x * 40, scale=scale, solid=0)


def _lower_town(yard: Site) -> None:
    """It keeps low to the south-west, where it would shade the yard."""
    skyline.sawtooth_works(yard.at(14, -55), 6, 20)
    skyline.chimney(yard.at(68, -40), 28, 1.5)
    skyline.silos(yard.at(120, 68, turn=90), 4, 4, 25)
    skyline.block(yard.at(112, 30), 16, 28, 5, "brick_facade")
    skyline.terrace(yard.at(-26, -46), 32, 10, 2, "brick_facade")
    skyline.terrace(yard.at(-24, 22, turn=90), 28, 10, 2, "brick_facade")
    skyline.block(yard.at(-50, -2), 24, 12, 3, "concrete_facade")
    skyline.sawtooth_works(yard.at(-84, -52), 6, 16)
    skyline.block(yard.at(-74, 22), 20, 24, 5, "concrete_facade")
    skyline.block(yard.at(-30, -80), 28, 16, 4, "concrete_facade")

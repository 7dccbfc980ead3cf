"""The town round the yard, which can be seen but not reached."""

from forge.levels.kit import skyline
from forge.levels.kit.site import Site
from forge.levels.yard.bounds import BANK
from forge.levels.yard.plan import BALLAST, LENGTH, MAIN_LINE, ROAD, WIDTH

REACH = 210.0  # of the ring of hills

BROADLEAVES = (
    (-5, 27, 1.1),
    (-7, 40, 1.3),
    (44, -7, 1.1),
    (56, -5, 1.3),
    (66, -8, 1.0),
    (76, 3, 1.2),
    (77, 27, 1.2),
    (-9, 1, 1.0),
)
PINES = ((34, -9, 1.1), (75, -5, 1.3), (-6, 48, 1.1))


def build(yard: Site) -> None:
    middle = yard.at(LENGTH / 2, WIDTH / 2)
    middle.box((-REACH, REACH), (-REACH, REACH), (-1, BALLAST), "grass")
    yard.box(ROAD, (-60, 0), (-0.3, 0), "asphalt")
    skyline.hills(middle, REACH, 14, 36, seed=3)
    skyline.viaduct(yard.at(86, MAIN_LINE + 47, turn=-90), 9, 11, 2.5, 13)
    _upper_town(yard.at(y=WIDTH + 0.8, z=BANK))
    _lower_town(yard)
    for name, trees in (("tree_broadleaf", BROADLEAVES), ("tree_pine", PINES)):
        for x, y, scale in trees:
            yard.prop(name, x, y, BALLAST, turn=x * y, scale=scale, solid=0)


def _upper_town(bank: Site) -> None:
    bank.box((-30, 110), (0, 60), (-BANK - 0.3, 0), "stone_wall", top="grass")
    skyline.terrace(bank.at(-12, 12), 28, 10, 2, "brick_facade")
    skyline.block(bank.at(22, 16), 20, 14, 4, "concrete_facade")
    skyline.terrace(bank.at(48, 11), 32, 10, 2, "brick_facade")
    for x, y, scale in ((4, 5, 1.0), (19, 6, 1.2), (30, 4, 0.9), (45, 6, 1.1)):
        bank.prop("tree_broadleaf", x, y, turn=x * 40, scale=scale, solid=0)


def _lower_town(yard: Site) -> None:
    """It keeps low to the south-west, where it would shade the yard."""
    skyline.sawtooth_works(yard.at(18, -44), 6, 20)
    skyline.chimney(yard.at(72, -34), 28, 1.5)
    skyline.silos(yard.at(112, -14, turn=-60), 4, 4, 25)
    skyline.block(yard.at(112, 30), 16, 28, 5, "brick_facade")
    skyline.terrace(yard.at(-34, -48), 32, 10, 2, "brick_facade")
    skyline.terrace(yard.at(-24, 22, turn=90), 28, 10, 2, "brick_facade")
    skyline.block(yard.at(-62, -14), 24, 20, 3, "concrete_facade")
    skyline.block(yard.at(-74, 22), 20, 24, 5, "concrete_facade")
    skyline.block(yard.at(-6, -80), 28, 16, 4, "concrete_facade")

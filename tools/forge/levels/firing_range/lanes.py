"""The lanes: a stand of targets at each distance, placed so that none hides another."""

from itertools import pairwise

from forge.levels.firing_range import targets
from forge.levels.firing_range.earthworks import plant, revetment
from forge.levels.firing_range.plan import GROUND, LANES_END
from forge.levels.kit import furniture, grime, loose
from forge.levels.kit.site import Site, around

# Each is its distance, the x of its middle and the height that it is raised to.
STANDS = (
    (10, -7.0, 0.0),
    (25, 9.5, 0.0),
    (50, -9.5, 0.5),
    (100, 9.0, 0.9),
    (200, -9.0, 1.3),
    (300, 3.6, 1.7),
)
# Each is its name, place and width.
PLATES = (
    ("near_1", -2.4, 8, 0.45),
    ("near_2", 2.6, 9, 0.45),
    ("middle_1", -3.2, 30, 0.45),
    ("middle_2", 3.4, 42, 0.5),
    ("far", -2.8, 130, 0.8),
)


def build(site: Site) -> None:
    site.box(around(0, 2.2), (2, LANES_END - 14), (GROUND - 0.5, GROUND), "dirt", top="gravel")
    ground = site.at(z=GROUND)
    for distance, x, rise in STANDS:
        _stand(ground.at(x, distance), distance, rise)
    revetment(site.at(y=12.5), (-15, -3.6), 1.3)
    revetment(site.at(y=27.5), (5.6, 15), 1.6)
    targets.paper(ground.at(7.2, 10))
    targets.steel(ground.at(9, 10), "metal_yellow")
    for name, across, along, size in PLATES:
        targets.plate(ground.at(across, along), name, size, 1.1 + size)
    for side in (-1, 1):
        plant(site, "grass_tuft", (side * 1.4, 3), (side * 1.5, 34), 8, 0.8)
        plant(site, "grass_tuft", (side * 2, 2.8), (side * 14, 3), 6, 0.9)
        plant(site, "grass_tuft", (side * 13.5, 5), (side * 13.5, 30), 5, 1.3)
    for x, y, turn in ((-4, 5.5, 10), (6, 6, 200), (8, 10.5, 0), (-4, 21, 70), (4, 36, 120)):
        grime.patch(ground.at(x, y, turn=turn), "dirt_patch", 4.5, 3)
    for y in range(5, 60, 5):
        for side in (-1, 1):
            grime.patch(ground.at(side * 1.55, y + side, turn=90 + 180 * (y % 2)), "dirt_patch", 5.6, 1.5)
    grime.patch(ground.at(0.2, 13, turn=80), "stain_puddle", 3.2, 1.7)
    _flag(ground.at(13.6, 6))
    _tins(ground.at(-12.2, 6.5))


def spacing(distance: int) -> float:
    """From one target of a stand to the next."""
    return 1.5 + distance / 200


def _stand(site: Site, distance: int, rise: float) -> None:
    """Further stands are larger, and stand on a timber-faced step so as to show over the ground."""
    pace = spacing(distance)
    half = 2.2 * pace
    site.box((-half, half), (-1, 1.5), (-0.3, rise + 0.05), "wood_old", top="gravel")
    step = site.at(z=rise + 0.05)
    for place in (-1.5, 0.5):
        targets.paper(
            step.at(place * pace),
            size=1.0 if distance < 100 else 1.8,
            foot=0.85 if distance < 100 else 0.4,
        )
    for place in (-0.5, 1.5):
        targets.steel(step.at(place * pace))
    width = 1.0 + distance / 45
    targets.board(step.at(y=1.2), f"{distance} m", width, 2.3 + 0.2 * width, letters=1.05 * width)


def _tins(site: Site) -> None:
    """Something to knock over."""
    furniture.table(site, 2.4, 0.5, 1.1)
    loose.pyramid(site.at(-0.65, 0, 1.1), "tin_paint", 4)
    loose.row(site, "bottle_beer bottle_sake bottle_beer vase daruma", (0, 1), z=1.1)


def _flag(site: Site) -> None:
    """Red, as the range is live."""
    site.drum((0, 0.3), 0.3, "concrete", sides=8)
    site.drum((0.3, 7), (0.06, 0.035), "metal_painted", sides=8)
    folds = ((0, 0, 0), (-0.5, 0.12, -0.06), (-1.0, -0.06, -0.18), (-1.45, 0.14, -0.36))
    for near, far in pairwise(folds):
        corners = [
            (x, y + skin, 6.9 + z - drop)
            for x, y, z in (near, far)
            for skin in (0, 0.01)
            for drop in (0, 0.9)
        ]
        site.illusion.hull(corners, "metal_red")

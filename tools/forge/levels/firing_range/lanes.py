"""The lanes: a stand of targets at each distance, placed so that none hides another."""

from itertools import pairwise

from forge.levels.firing_range import targets
from forge.levels.firing_range.earthworks import bank, plant
from forge.levels.firing_range.plan import GROUND, LANES_END
from forge.levels.kit import grime
from forge.levels.kit.site import Site, around

# Each is its distance, the x of its middle and the height that it is raised to.
STANDS = (
    (10, -7.0, 0.0),
    (25, 9.5, 0.0),
    (50, -9.0, 0.5),
    (100, 9.0, 0.9),
    (200, -7.0, 1.3),
    (300, 3.0, 1.7),
)


def build(site: Site) -> None:
    site.box(around(0, 2.2), (2, LANES_END - 14), (GROUND - 0.5, GROUND), "dirt", top="gravel")
    ground = site.at(z=GROUND)
    for distance, x, rise in STANDS:
        _stand(ground.at(x, distance), distance, rise)
    bank(site.at(-10.5, 14.5), (-4, 3.5), 1.1, face="dirt")
    bank(site.at(11, 29.5), (-2.5, 4), 1.5, face="dirt")
    targets.paper(ground.at(3.4, 10))
    targets.steel(ground.at(5.2, 10), "metal_yellow")
    for side in (-1, 1):
        plant(site, "grass_tuft", (side * 1.4, 3), (side * 1.5, 40), 12, 0.8)
        plant(site, "grass_tuft", (side * 2, 2.8), (side * 14, 3), 9, 0.9)
        plant(site, "grass_tuft", (side * 13.5, 5), (side * 13.5, 30), 7, 1.2)
    for x, y, turn in ((-4, 5.5, 10), (6, 6, 200), (4.2, 10.5, 0), (-4, 21, 70), (4, 36, 120)):
        grime.patch(ground.at(x, y, turn=turn), "dirt_patch", 4.5, 3)
    _flag(ground.at(13.6, 6))


def _stand(site: Site, distance: int, rise: float) -> None:
    """Further stands are larger, and stand on a timber-faced step so as to show over the ground."""
    spacing = 1.5 + distance / 200
    half = 2.2 * spacing
    site.box((-half, half), (-1, 1.5), (-0.3, rise + 0.05), "wood_old", top="gravel")
    step = site.at(z=rise + 0.05)
    for place in (-1.5, 0.5):
        targets.paper(
            step.at(place * spacing),
            size=1.0 if distance < 100 else 1.8,
            foot=0.85 if distance < 100 else 0.4,
        )
    for place in (-0.5, 1.5):
        targets.steel(step.at(place * spacing))
    width = 1.0 + distance / 45
    targets.board(step.at(y=1.2), f"{distance} m", width, 2.3 + 0.2 * width, letters=1.05 * width)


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

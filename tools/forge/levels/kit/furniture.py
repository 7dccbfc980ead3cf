"""What stands in stores and offices."""

from itertools import product

import numpy as np

from forge.levels.kit import loose
from forge.levels.kit.site import Site, around


def rack(site: Site, bays: int, seed: int) -> None:
    """Pallet racking along X, with goods on most of its places."""
    bay, depth, decks = 2.6, 1.1, (1.55, 3.1)
    random = np.random.default_rng(seed)
    for x in np.arange(bays + 1) * bay:
        for y in (0, depth):
            site.box(around(x, 0.09), around(y, 0.07), (0, 4.3), "metal_green")
        site.beam((x, 0, 0.2), (x, depth, decks[0]), 0.04, 0.04, "metal_green")
        site.beam((x, depth, decks[0]), (x, 0, 4.2), 0.04, 0.04, "metal_green")
    for z in decks:
        site.box(
            (0, bays * bay), (0, depth), (z - 0.12, z), "metal_yellow", top="wood_old", bottom="wood_old"
        )
    for z, x in product((0, *decks), (np.arange(2 * bays) + 0.5) * bay / 2):
        goods = random.choice(["crate", "case", "case", "nothing"])
        place = site.at(x, depth / 2, z, turn=random.normal(0, 4))
        if goods == "crate":
            place.prop("crate", 0, 0)
        elif goods == "case":
            packing_case(place, 1.05, 0.9, random.uniform(0.55, 1.2))
        else:
            loose.put(place, "carton_large+carton_large+carton_fruit")


def packing_case(site: Site, length: float, width: float, height: float) -> None:
    """Plywood on a skid, with two steel straps."""
    site.box(around(0, length + 0.06), around(0, width + 0.06), (0, 0.1), "wood_old")
    site.box(around(0, length), around(0, width), (0.1, height), "wood_plywood")
    for x in around(0, length * 0.6):
        site.box(around(x, 0.03), around(0, width + 0.012), (0.1, height + 0.006), "metal_dark")


def table(site: Site, length: float, width: float, height: float = 0.76) -> None:
    site.box(around(0, length), around(0, width), (height - 0.04, height), "wood_planks")
    for x in around(0, length - 0.14):
        for y in around(0, width - 0.14):
            site.box(around(x, 0.05), around(y, 0.05), (0, height - 0.04), "metal_dark")


def lockers(site: Site, count: int) -> None:
    """A row against the wall at the origin."""
    site.box((0, count * 0.42), (-0.45, 0), (0, 1.85), "metal_dark")
    for door in range(count):
        left = door * 0.42
        site.box((left + 0.012, left + 0.408), (-0.47, -0.45), (0.1, 1.83), "metal_green")
        site.box((left + 0.09, left + 0.33), (-0.478, -0.47), (1.45, 1.72), "metal_shutter")

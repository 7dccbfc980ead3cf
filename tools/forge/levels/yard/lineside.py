"""The tracks, what stands on them, and the footbridge and water tower beside them."""

from itertools import pairwise

from forge.levels.kit import fittings, railway, steel
from forge.levels.kit.site import Site, around
from forge.levels.yard.plan import BALLAST, BRIDGE, GALLERY, LENGTH, MAIN_LINE, ROAD, SHED, SIDING

BRIDGE_END = 7.0
POLES = ((-6, 10.2), (17, 10.2), (41, 10.2), (65, 10.2))
POLE_HEIGHT = 8.2


def build(yard: Site) -> None:
    main, siding = yard.at(y=MAIN_LINE), yard.at(y=SIDING)
    railway.track(main, (-170, 240))
    railway.crossing(main, ROAD, 5)
    railway.track(siding, (24, LENGTH - 1))
    railway.buffer_stop(siding.at(LENGTH - 3.4, turn=180))
    railway.buffer_stop(siding.at(26.4))
    railway.box_wagon(siding.at(39.5), "metal_red")
    railway.box_wagon(siding.at(48.9), "metal_green")
    railway.tank_wagon(main.at(56), "metal_painted")
    railway.signal(yard.at(22, 16.9, BALLAST, turn=-90))
    _footbridge(yard.at(BRIDGE, BRIDGE_END, GALLERY, turn=90))
    _water_tower(yard.at(52, 5.5))
    for pole in POLES:
        railway.telegraph_pole(yard.at(*pole), POLE_HEIGHT)
    for (west, y), (east, _) in pairwise(POLES):
        for wire in around(y, 1.4):
            fittings.cable(yard, (west, wire, POLE_HEIGHT), (east, wire, POLE_HEIGHT), sag=0.6)


def _footbridge(deck: Site) -> None:
    """Runs north from a landing, whose stairs go down to the west, to the warehouse's upper door."""
    length, half, landing = SHED[1] - BRIDGE_END, 0.9, 1.7
    steel.grating(deck, (0, length), (-half, half), "metal_green")
    for y in (-half, half):
        steel.lattice(deck, (0, length), y, (-0.85, -0.05), 9, "metal_green")
    steel.railing(deck, [(0, half, 0), (0, -half, 0), (length - 0.1, -half, 0)], "metal_painted")
    steel.railing(deck, [(landing, half, 0), (length - 0.1, half, 0)], "metal_painted")
    flight = deck.at(0, half, turn=-90)
    steel.stairs(flight, (0, landing), round(GALLERY / steel.RISER), "metal_green", "metal_painted")
    for x, foot in ((0.1, -GALLERY), (10, BALLAST - GALLERY)):
        for y in (-half, half):
            steel.column(deck, x, y, (foot, -0.1), 0.18, "metal_green")
        for low, high in pairwise((foot + 0.3, -2.8, -0.9)):
            feet, heads = (((x, -half, z), (x, half, z)) for z in (low, high))
            steel.bracing(deck, feet, heads, 0.06, "metal_green")
    fittings.sign(
        deck.at(y=half + 0.06, turn=180), "安全第一", BRIDGE_END - MAIN_LINE, -0.45, 2.6, board="metal_dark"
    )


def _water_tower(site: Site) -> None:
    platform, radius, top = 12.0, 3.0, 16.6

    def corner(x: int, z: float) -> tuple[float, float, float]:
        spread = 3.0 - 0.9 * z / platform
        return x * spread, -spread, z

    for quarter in range(4):
        side = site.at(turn=90 * quarter)
        side.box(around(3, 0.9), around(-3, 0.9), (-0.2, 0.5), "concrete")
        side.beam(corner(1, 0.3), corner(1, platform), 0.24, 0.24, "metal_red")
        for low, high in pairwise((2.4, 7.2, platform - 0.2)):
            steel.bracing(
                side,
                (corner(-1, low), corner(1, low)),
                (corner(-1, high), corner(1, high)),
                0.09,
                "metal_red",
            )
        side.beam(corner(-1, 2.4), corner(1, 2.4), 0.12, 0.12, "metal_red")
        steel.railing(side, [(-3.5, -3.5, platform), (3.5, -3.5, platform)], "metal_red")
    site.box((-3.6, 3.6), (-3.6, 3.6), (platform - 0.2, platform), "metal_red", bottom="wood_old")
    site.drum((0, platform - 1.2), 0.24, "metal_dark", sides=10)
    site.drum((platform - 1.4, platform - 0.2), (0.3, 2), "metal_rust")
    site.drum((platform, top), radius, "metal_painted", sides=24)
    for z in (platform + 1.5, top - 1.3):
        site.drum(around(z, 0.12), radius + 0.04, "metal_rust", sides=24)
    site.drum((top - 0.05, top + 1.6), (radius + 0.35, 0.1), "metal_red", sides=24)
    site.drum((top + 1.5, top + 2.6), (0.12, 0.02), "metal_dark", sides=6)

"""Track, wagons and lineside things. A track runs along X with the top of its rails at the origin."""

from itertools import product

import numpy as np

from forge.levels.kit.fittings import sign
from forge.levels.kit.site import Site, Span, around, grain_upright
from forge.levels.kit.steel import ladder

RAILS = (-0.75, 0.75)
RAIL_HEIGHT = 0.15
DECK = 1.15


def track(site: Site, x: Span) -> None:
    bed = site.box(x, (-2, 2), (-0.5, -RAIL_HEIGHT), "gravel", top="gravel_track")
    site.pin(bed, (0, 2, 0), (1, 0, 0), (0, -1, 0))
    for y in RAILS:
        site.moulding(x, [(y - 0.065, -RAIL_HEIGHT), (y, -0.02), (y + 0.065, -RAIL_HEIGHT)], "metal_rust")
        site.box(x, around(y, 0.07), (-0.045, 0.005), "metal_rust", top="metal")


def crossing(site: Site, x: Span, width: float) -> None:
    """Timbers that carry a road over the track, with a groove beside each rail."""
    for y in ((-width / 2, -0.8), (-0.66, 0.66), (0.8, width / 2)):
        site.box(x, y, (-0.3, 0), "wood_old")


def buffer_stop(site: Site) -> None:
    """Faces +X."""
    for y in RAILS:
        site.box((-0.16, 0), around(y, 0.12), (-0.15, 1.3), "metal_rust")
        site.beam((-1.9, y, -0.1), (-0.1, y, 1.15), 0.12, 0.14, "metal_rust")
        site.tube((0.2, y, 1.03), (0.42, y, 1.03), 0.17, "metal_dark")
    site.box((-0.02, 0.22), (-1.25, 1.25), (0.82, 1.24), "metal_hazard")


def _underframe(site: Site, length: float) -> None:
    site.box(around(0, length), (-1.3, 1.3), (DECK - 0.26, DECK), "metal_dark")
    site.box(around(0, length - 1), (-0.7, 0.7), (0, DECK), "clip")
    for end in (-1, 1):
        axle, headstock = end * (length / 2 - 1.7), end * length / 2
        site.tube((axle, -1.08, 0.46), (axle, 1.08, 0.46), 0.09, "metal_dark", sides=6)
        for side in (-1, 1):
            site.tube((axle, side * 0.69, 0.46), (axle, side * 0.82, 0.46), 0.46, "metal_rust", sides=14)
            guard = [(axle - 0.6, 0.9), (axle - 0.14, 0.3), (axle + 0.14, 0.3), (axle + 0.6, 0.9)]
            site.slab(guard, around(side * 0.97, 0.07), "metal_dark")
            y, z = side * 0.85, DECK - 0.13
            site.tube((headstock, y, z), (headstock + end * 0.45, y, z), 0.09, "metal_dark", sides=6)
            site.tube((headstock + end * 0.45, y, z), (headstock + end * 0.5, y, z), 0.21, "metal_rust")


def box_wagon(site: Site, texture: str, length: float = 8.4) -> None:
    _underframe(site, length)
    eaves, half = 3.3, length / 2
    bow = [(1.44 * np.sin(angle), eaves + 0.5 * np.cos(angle)) for angle in np.linspace(-1.3, 1.3, 7)]
    site.moulding(
        (-half, half), [(-1.32, DECK), (1.32, DECK), *((y * 0.95, z - 0.05) for y, z in bow)], texture
    )
    site.moulding(around(0, length + 0.2), [(y * 1.03, z) for y, z in bow], "metal_painted")
    for end, y in product((-half, half), (-0.45, 0.45)):
        site.box(around(end, 0.16), around(y, 0.09), (DECK - 0.2, eaves + 0.15), texture)
    for side in (site.at(y=-1.32), site.at(y=1.32, turn=180)):
        side.box((-1.05, 1.05), (-0.08, 0), (DECK + 0.05, eaves - 0.1), texture, front="wood_old")
        side.box((-1.15, 3.1), (-0.11, 0), (eaves - 0.12, eaves - 0.04), "metal_dark")
        for x in (-half, -1.1, 1.1, half):
            side.box(around(x, 0.1), (-0.1, 0.06), (DECK - 0.2, eaves + 0.1), texture)
        side.beam((1.15, -0.02, DECK), (half, -0.02, eaves), 0.06, 0.09, texture)
        sign(side, "KF 2417-06", -2.6, 1.75, 1.5)
        sign(side, "北浜貨物", -2.6, 2.6, 2.5)


def tank_wagon(site: Site, texture: str, length: float = 8.4) -> None:
    _underframe(site, length)
    half, axis, radius = length / 2 - 0.6, DECK + 1.25, 1.15
    site.tube((-half, 0, axis), (half, 0, axis), radius, texture, sides=20)
    for end in (-1, 1):
        site.tube((end * half, 0, axis), (end * (half + 0.24), 0, axis), (radius, 0.75), texture, sides=20)
        site.tube(
            (end * (half + 0.24), 0, axis), (end * (half + 0.36), 0, axis), (0.75, 0.1), texture, sides=20
        )
        site.tube((end * 2.2, 0, axis), (end * 2.32, 0, axis), radius + 0.025, "metal_dark", sides=20)
        site.moulding(
            around(end * 2.26, 0.4), [(-1.2, DECK), (1.2, DECK), (0.9, 1.8), (-0.9, 1.8)], "metal_dark"
        )
    site.drum((axis + 1, axis + 1.5), 0.42, texture, sides=10)
    for side in (site.at(y=-1.28), site.at(y=1.28, turn=180)):
        ladder(side, (0.5, axis + 0.9), "metal_dark")


def signal(site: Site) -> None:
    """A semaphore, read from the front."""
    site.box((-0.3, 0.3), (-0.3, 0.3), (-0.2, 0.3), "concrete")
    site.drum((0.3, 1.6), 0.13, "metal_dark", sides=8)
    site.drum((1.6, 6.6), (0.1, 0.07), "metal_painted", sides=8)
    site.drum((6.6, 7.1), (0.12, 0.01), "metal_red", sides=6)
    arm = site.at(0, -0.14, 6.05)
    arm.box((-1.45, 0.1), (-0.03, 0), (-0.13, 0.13), "metal_red")
    arm.box((-1.22, -1.02), (-0.035, 0.005), (-0.135, 0.135), "metal_painted")
    for z in (0.04, -0.24):
        arm.tube((0.3, -0.04, z), (0.3, 0.02, z), 0.16, "metal_dark")


def telegraph_pole(site: Site, height: float) -> None:
    grain_upright(site.drum((-0.2, height + 0.4), (0.15, 0.1), "wood_old", sides=8))
    for z in (height - 0.06, height - 0.6):
        site.box((-0.18, -0.09), (-0.85, 0.85), around(z, 0.1), "wood_old")

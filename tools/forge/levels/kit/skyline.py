"""What stands beyond a level's bounds. It is seen only from afar, so it is made of few brushes."""

from itertools import product

import numpy as np

from forge.levels.kit.roofs import Pitch
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening, spandrels, wall

EMBANKMENT = 150.0  # long enough to reach the hills
STOREY = 4.0  # in the facade textures


def _storeys(site: Site, length: float, width: float, count: int, texture: str) -> None:
    """A body whose facade begins at each corner, so that no window is cut."""
    body = site.box((0, length), (0, width), (-1, count * STOREY), texture, top="roof_felt")
    site.pin(body, (0, 0, 0), (1, 0, 0), (0, 0, -1))
    site.pin(body, (0, 0, 0), (0, 1, 0), (0, 0, -1))


def block(site: Site, length: float, width: float, storeys: int, texture: str) -> None:
    """A flat-roofed building with a cornice and a stair head."""
    top = storeys * STOREY
    _storeys(site, length, width, storeys, texture)
    site.box((-0.3, length + 0.3), (-0.3, width + 0.3), (top, top + 0.6), "concrete", top="roof_felt")
    site.box(around(length * 0.3, 4.5), around(width * 0.4, 4), (top, top + 3.2), "concrete_panels")


def terrace(site: Site, length: float, width: float, storeys: int, texture: str) -> None:
    """A row of houses under one tiled roof."""
    pitch = Pitch(width, storeys * STOREY, width * 0.32)
    _storeys(site, length, width, storeys, texture)
    section = [(y, pitch.height(y)) for y in (-0.5, width / 2, width + 0.5)]
    site.moulding((-0.2, length + 0.2), section, "brick", top="roof_tiles", bottom="wood_old")
    for x in np.arange(3, length, 10):
        site.box(around(x, 0.9), around(width / 2, 1.6), (pitch.ridge - 1, pitch.ridge + 1.4), "brick")


def sawtooth_works(site: Site, bays: int, width: float) -> None:
    bay = 8
    _storeys(site, bays * bay, width, 2, "brick_facade")
    for x in range(0, bays * bay, bay):
        tooth = [(x, 2 * STOREY), (x + bay, 2 * STOREY), (x + bay, 2 * STOREY + 3.2)]
        site.slab(tooth, (-0.15, width + 0.15), "metal_corrugated")


def silos(site: Site, count: int, radius: float, height: float) -> None:
    for number in range(count):
        site.at(number * 2 * radius).drum((-1, height), radius, "concrete_panels", sides=14)
    length = (count - 1) * 2 * radius
    site.box((-1, length + 1), (-2, 2), (height, height + 3), "metal_corrugated")
    site.box((-radius - 4, 1 - radius), (-2.5, 2.5), (-1, height + 7), "concrete_panels")


def chimney(site: Site, height: float, radius: float) -> None:
    """A banded brick stack with an oversailing cap."""
    neck = radius * 0.58
    site.drum((-0.3, height), (radius, neck), "brick")
    site.drum((height - 1.6, height - 0.8), (neck, neck + 0.35), "brick_grey")
    site.drum((height - 0.8, height - 0.45), neck + 0.35, "concrete")
    for share in (0.35, 0.55, 0.75):
        site.drum(around(height * share, 0.22), radius + (neck - radius) * share + 0.04, "metal_dark")


def viaduct(site: Site, spans: int, span: float, pier: float, height: float) -> None:
    """Stone arches along X, from the origin, between two embankments."""
    pace, depth = span + pier, (0.0, 7.0)
    x = (0, spans * pace + pier)
    arches = [
        Opening(pier + span / 2 + step * pace, span, -2.5, height - 2, span / 2, 8) for step in range(spans)
    ]
    wall(site, x, depth, (-2.5, height), "stone_wall", arches)
    for opening in arches:
        spandrels(site, opening, depth, "stone_wall")
    for z in (height - 1.3, height):
        site.box(x, (-0.25, 7.25), (z, z + 0.3), "concrete")
    for abutment, outward in zip(x, (-1, 1), strict=True):
        crown = product((abutment, abutment + outward * EMBANKMENT), depth, [height - 1])
        foot = product((abutment - outward * 12, abutment + outward * EMBANKMENT), (-16, 23), [-1])
        site.hull([*crown, *foot], "grass")


def hills(site: Site, radius: float, count: int, height: float, seed: int) -> None:
    """A ring of overlapping mounds round the origin, which hides where the ground ends."""
    random = np.random.default_rng(seed)
    for number in range(count):
        hill = site.at(turn=360 * number / count).at(y=radius * random.uniform(0.95, 1.1))
        size = np.array([9 * radius / count, radius / 4, height * random.uniform(0.55, 1)])
        headings = np.arange(40) * 2.4  # the golden angle spreads the points evenly
        out = np.minimum(np.sqrt(np.arange(40) / 30), 1)
        dome = np.stack([out * np.cos(headings), out * np.sin(headings), 1 - out**1.7], -1)
        hill.hull((dome * size - (0, 0, 2)).round(1), "grass")

"""Stairs, railings, catwalks and the steel that carries them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from forge.levels.kit.site import UP, Point, Site, Span, around, grain_upright

RISER = 0.18
TREAD = 0.28
RAIL_HEIGHT = 1.05
POST_SPACING = 1.9


def railing(site: Site, path: Sequence[Point], texture: str) -> None:
    """Posts, a handrail and a knee rail along a path on the floor, level or not."""
    corners = np.array(path, float)
    posts = [corners[0]]
    for start, end in pairwise(corners):
        bays = int(np.ceil(np.linalg.norm(end - start) / POST_SPACING))
        posts += list(np.linspace(start, end, bays + 1)[1:])
        for height, size in ((RAIL_HEIGHT, 0.055), (RAIL_HEIGHT / 2, 0.04)):
            site.beam(start + UP * height, end + UP * height, size, size, texture)
    for x, y, z in posts:
        site.box(around(x, 0.055), around(y, 0.055), (z - 0.1, z + RAIL_HEIGHT + 0.028), texture)


def steps(site: Site, y: Span, count: int, texture: str) -> None:
    """Solid steps that climb along X to their top at the origin."""
    for step in range(1, count):
        site.box((-step * TREAD, (1 - step) * TREAD), y, (-count * RISER - 0.2, -step * RISER), texture)


def stairs(site: Site, y: Span, count: int, texture: str, rails: str) -> None:
    """An open steel flight that climbs along X to its top at the origin."""
    for step in range(1, count):
        z = -step * RISER
        site.box((-step * TREAD - 0.02, (1 - step) * TREAD), y, (z - 0.05, z), "metal_tread")
    run, drop = count * TREAD, count * RISER
    for edge in y:
        site.slab(
            [(0, 0.04), (-run - 0.06, -drop), (-run + 0.5, -drop), (0, -0.32)], around(edge, 0.06), texture
        )
        railing(site, [(TREAD - run, edge, RISER - drop), (0, edge, 0)], rails)


def girder(site: Site, x: Span, y: float, z: Span, width: float, texture: str) -> None:
    """An I-section along X."""
    site.box(x, around(y, 0.03), z, texture)
    for flange in ((z[0], z[0] + 0.03), (z[1] - 0.03, z[1])):
        site.box(x, around(y, width), flange, texture)


def column(site: Site, x: float, y: float, z: Span, size: float, texture: str) -> None:
    """A post on a concrete foot."""
    post = site.box(around(x, size), around(y, size), z, texture)
    if texture.startswith("wood"):
        grain_upright(post)
    site.box(around(x, size + 0.26), around(y, size + 0.26), (z[0] - 0.2, z[0] + 0.25), "concrete")


def bracing(
    site: Site, feet: tuple[Point, Point], heads: tuple[Point, Point], size: float, texture: str
) -> None:
    """A cross between two posts, under a strut."""
    for start, end in ((feet[0], heads[1]), (feet[1], heads[0]), heads):
        site.beam(start, end, size, size, texture)


def lattice(site: Site, x: Span, y: float, z: Span, panels: int, texture: str) -> None:
    """A Warren girder along X."""
    for height in z:
        site.box(x, around(y, 0.12), around(height, 0.12), texture)
    nodes = [(place, y, z[(step + 1) % 2]) for step, place in enumerate(np.linspace(*x, 2 * panels + 1))]
    for start, end in pairwise(nodes):
        site.beam(start, end, 0.06, 0.07, texture)


def grating(site: Site, x: Span, y: Span, texture: str) -> None:
    """An open deck whose top is at the origin, on bearers that cross it."""
    site.box(x, y, (-0.02, 0), "metal_grate")
    for place in np.linspace(x[0] + 0.04, x[1] - 0.04, round((x[1] - x[0]) / 2.2) + 1):
        site.box(around(place, 0.08), y, (-0.14, -0.025), texture)


def ladder(site: Site, z: Span, texture: str) -> None:
    for x in (-0.24, 0.24):
        site.box(around(x, 0.05), around(0, 0.06), z, texture)
    for height in np.arange(z[0] + 0.4, z[1], 0.5):
        site.box((-0.24, 0.24), around(0, 0.03), around(height, 0.03), texture)

"""The paddies: rings about the overlook's foot, each held up by a wall of river stones."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from forge.levels.kit.document import Vector
from forge.levels.kit.site import Site, around
from forge.missions.valley.plan import (
    FIRST_RING,
    RISER,
    TERRACE_FOCUS,
    TERRACES,
    TERRACES_X,
    TOP_TERRACE,
    TREAD,
)

DYKE = 0.24  # of a tread. The ground, whose cells are square, steps down unseen inside it.
_STONES = 6.5  # metres of wall that are straight


def ring_of(x: ArrayLike, y: ArrayLike) -> Vector:
    """A terrace lies between one whole number and the next."""
    east, north = np.subtract(x, TERRACE_FOCUS[0]), np.subtract(y, TERRACE_FOCUS[1])
    radius = np.hypot(east, north)
    return (radius - 3.5 * np.sin(east / 13 + radius / 45) - 1.5 * np.sin(east / 6.1) - FIRST_RING) / TREAD


def on_ring(ring: float, x: float) -> tuple[float, float]:
    ys = np.arange(TERRACE_FOCUS[1] + 15, TERRACE_FOCUS[1] + 170)
    return x, float(np.interp(ring, ring_of(x, ys), ys))


def terrace_heights(rings: Vector) -> Vector:
    return TOP_TERRACE - RISER * np.floor(rings + DYKE / 2).clip(0, TERRACES)


def build(site: Site) -> None:
    for number in range(TERRACES):
        top, reach = TOP_TERRACE - RISER * number + 0.1, 0.78 * (FIRST_RING + TREAD * (number + 1))
        west = max(TERRACES_X[0], TERRACE_FOCUS[0] - reach)
        east = TERRACES_X[1] - 5 * max(number - 5, 0)  # the road bends in towards the farm
        for ends in pairwise(np.linspace(west, east, round((east - west) / _STONES) + 1)):
            section = ((1 - DYKE, top), (1, top), (1.03, top - 2.2), (1 - DYKE, top - 2.2))
            corners = [(*on_ring(number + ring, x), z) for ring, z in section for x in ends]
            site.hull(np.round(corners, 2), "stone_rubble", top="grass")
        stile = site.at(*on_ring(number + 1, 496 + 14 * (-1) ** number), top)
        for step in (1, 2, 3):
            stile.box(around(0, 1.5), (-0.8, 0.25 + 0.42 * step), (-1.8, -0.35 * step), "stone_granite")

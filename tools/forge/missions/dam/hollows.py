"""Rooms in solid concrete. Each is given as its air, and is lined but for where another meets it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from forge.levels.kit import walls
from forge.levels.kit.site import Site, Span
from forge.levels.kit.walls import Opening

LINING, DADO = 0.25, 1.15


@dataclass(frozen=True)
class Hollow:
    x: Span
    y: Span
    floor: float
    height: float = 3.0
    dado: str = "concrete_painted"
    walls: str = "concrete_panels"

    @property
    def z(self) -> Span:
        return self.floor, self.floor + self.height


def line(site: Site, rooms: Sequence[Hollow], doorways: Sequence[Hollow]) -> None:
    """Doorways have no lining of their own: they pierce those of the two rooms that they lie between."""
    for room in rooms:
        (west, east), (south, north), (low, high) = room.x, room.y, room.z
        site.box(
            (west - LINING, east + LINING),
            (south - LINING, north + LINING),
            (low - LINING, low),
            "skip",
            top="concrete_floor",
        )
        site.box(room.x, room.y, (high, high + LINING), "skip", bottom="concrete")
        sizes = (east - west, north - south)
        for side, size in zip(site.at(west, south).sides(*sizes), sizes * 2, strict=True):
            ways = [
                way for other in (*rooms, *doorways) if other is not room and (way := _way(side, size, other))
            ]
            for z, texture in (((low, low + DADO), room.dado), ((low + DADO, high), room.walls)):
                walls.wall(side, (0, size), (-LINING, 0), z, texture, ways, front="skip")


def _way(side: Site, size: float, other: Hollow) -> Opening | None:
    corners = ((np.array(list(product(other.x, other.y, other.z))) - side.origin) @ side.axes).round(4)
    (left, near, low), (right, far, high) = corners.min(axis=0), corners.max(axis=0)
    size = round(size, 4)
    meets = near < 0 and far > -LINING and left < size and right > 0
    left, right = left if left > 0 else -1, right if right < size else size + 1  # so that no sliver is left
    return Opening((left + right) / 2, right - left, low, high) if meets else None

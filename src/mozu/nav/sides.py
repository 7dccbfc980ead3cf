"""Each rectangle's neighbours in order round its sides."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I32
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import LinkKind, Links, NavMesh, Polygons

_WALK = int(LinkKind.WALK)

BORDER = np.dtype(
    [
        ("low", "<f4"),  # its span along the side; whole cells are exact
        ("high", "<f4"),
        ("target", "<u4"),
        ("nth", "<u2"),  # which of the rectangle's links crosses it
        ("side", "u1"),  # 0 is south, and they go counter-clockwise
    ],
    align=True,
)
Borders = NDArray[Any]


class Sides(NamedTuple):
    borders: Borders  # what two rectangles share, as each sees it
    firsts: I32  # (4 * rectangles + 1,): where each side's borders begin


def sides_of(mesh: NavMesh) -> Sides:
    borders, firsts = np.empty(len(mesh.links), BORDER), np.zeros(4 * len(mesh.polygons) + 1, np.int32)
    count = _list_borders(mesh.polygons, mesh.links, mesh.first_links, borders, firsts)
    return Sides(borders[:count], firsts)


@kernel(inline=True)
def _side_towards(source: Any, target: Any) -> int:
    if target.high[1] == source.low[1]:
        return 0
    return 1 if target.low[0] == source.high[0] else 2 if target.low[1] == source.high[1] else 3


@kernel(inline=True)
def _comes_after(border: Any, side: int, low: float) -> bool:
    return border.side > side if border.side != side else (border.low > low) == (side < 2)


@kernel
def _list_borders(polygons: Polygons, links: Links, first_links: I32, borders: Borders, firsts: I32) -> int:
    count = 0
    for number in range(len(polygons)):
        source, first = polygons[number], count
        for nth in range(first_links[number + 1] - first_links[number]):
            link = links[first_links[number] + nth]
            if link.gait != _WALK:
                continue
            target, place, count = polygons[link.target], count, count + 1
            side = _side_towards(source, target)
            low = max(source.low[side & 1], target.low[side & 1])
            while place > first and _comes_after(borders[place - 1], side, low):
                borders[place], place = borders[place - 1], place - 1
            border = borders[place]
            border.low, border.high = low, min(source.high[side & 1], target.high[side & 1])
            border.target, border.nth, border.side = link.target, nth, side
            firsts[4 * number + side + 1] += 1
    for side in range(len(firsts) - 1):
        firsts[side + 1] += firsts[side]
    return count

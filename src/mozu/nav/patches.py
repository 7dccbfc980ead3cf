"""Patches: rectangles that abut and are switched alike are welded. Where two meet there is a seam."""

from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import I32
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed
from mozu.nav.mesh import MAX_BLOCKERS, Polygons
from mozu.nav.sides import Sides

SEAM = -1


class Patches(NamedTuple):
    numbers: I32  # of each rectangle's
    welds: I32  # for each border: the same one as the rectangle beyond sees it, or SEAM


def patches_of(polygons: Polygons, sides: Sides) -> Patches:
    roots, welds = np.arange(len(polygons), dtype=np.int32), np.full(len(sides.borders), SEAM, np.int32)
    _weld(polygons, sides, roots, welds)
    numbers = (roots == np.arange(len(roots))).cumsum(dtype=np.int32) - 1
    return Patches(numbers[roots], welds)


@kernel(inline=True)
def _are_alike(one: Any, other: Any) -> bool:
    is_alike = (one.support == other.support) & (one.is_risky == other.is_risky)
    for place in range(MAX_BLOCKERS):
        is_alike &= one.blockers[place] == other.blockers[place]
    is_switched = (one.support > 0) | (one.blockers[0] > 0)
    return is_alike & (is_switched | (one.is_open == other.is_open))


@kernel(inline=True)
def _root(roots: I32, number: int) -> int:
    while roots[number] != number:
        roots[number] = number = roots[roots[number]]
    return number


@kernel
def _weld(polygons: Polygons, sides: Sides, roots: I32, welds: I32) -> None:
    """Of two floors beyond the same stretch of a side, only one is welded."""
    (borders, firsts), offered = sides, -2
    for side in range(len(firsts) - 1):
        number, last = side >> 2, -1
        for index in range(firsts[side], firsts[side + 1]):
            border = borders[index]
            is_taken = last >= 0 and border.low < borders[last].high and borders[last].low < border.high
            if is_taken or not _are_alike(polygons[number], polygons[border.target]):
                continue
            welds[index], last, beyond = offered, index, 4 * signed(border.target) + (side & 3 ^ 2)
            for back in range(firsts[beyond], firsts[beyond + 1] if beyond < side else 0):
                if borders[back].target == number and welds[back] == offered:
                    welds[index], welds[back] = back, index
                    one, other = _root(roots, number), _root(roots, beyond >> 2)
                    roots[max(one, other)] = min(one, other)
                    break
    for index in range(len(welds)):
        welds[index] = max(welds[index], SEAM)
    for number in range(len(roots)):
        roots[number] = roots[roots[number]]

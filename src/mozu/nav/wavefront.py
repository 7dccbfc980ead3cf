"""How a search carries the taut path from face to face, so that its cost is not that of a zigzag.

A funnel is the last corner that the path has turned at, and the two that now narrow the view from there.
"""

import math
from typing import Any

import numpy as np

from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import LinkKind

Flat = tuple[float, float]  # a place, seen from above
Funnel = tuple[Flat, Flat, Flat]  # its apex, and its left and right; all the same if it is wide open

_WALK = int(LinkKind.WALK)

VISIT = np.dtype(  # to a portal
    [
        ("funnel", "<f8", (6,)),  # beyond it
        ("cost", "<f8"),  # as far as the apex
        ("portal", "<i4"),
        ("source", "<i4"),  # the face that it leaves
        ("before", "<i4"),  # a visit
        ("first", "<i4"),  # of the portals since that one
        ("crossings", "<i4"),  # how many those are
        ("entries", "<i4"),  # into the face beyond, by the time that it is taken
    ],
    align=True,
)


@kernel(inline=True)
def flat(column: Any) -> Flat:
    return column[0], column[1]


@kernel(inline=True)
def turn(apex: Flat, a: Flat, b: Flat) -> float:
    """Positive if b is to the left of a, seen from the apex."""
    return (a[0] - apex[0]) * (b[1] - apex[1]) - (a[1] - apex[1]) * (b[0] - apex[0])


@kernel(inline=True)
def squared(a: Flat, b: Flat) -> float:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


@kernel(inline=True)
def apart(a: Flat, b: Flat) -> float:
    return math.sqrt(squared(a, b))


@kernel(inline=True)
def _either(is_first: bool, first: Flat, second: Flat) -> Flat:
    return first[0] if is_first else second[0], first[1] if is_first else second[1]


@kernel(inline=True)
def _pivot(funnel: Funnel, a: Flat, b: Flat) -> Flat:
    """The corner that hides all of portal ab from the apex, or else the apex."""
    apex, left, right = funnel
    return _either(turn(apex, left, b) > 0.0, left, _either(turn(apex, right, a) < 0.0, right, apex))


@kernel(inline=True)
def cost_through(funnel: Funnel, place: Flat) -> float:
    """From the apex to a place beyond."""
    pivot = _pivot(funnel, place, place)
    return apart(funnel[0], pivot) + apart(pivot, place)


@kernel(inline=True)
def crossed(funnel: Funnel, portal: Any) -> tuple[Funnel, float]:
    """The funnel beyond a portal, and what is added to the cost of its apex."""
    (apex, left, right), a, b = funnel, flat(portal.left), flat(portal.right)
    if portal.gait != _WALK:
        return (b, b, b), cost_through(funnel, a) + portal.toll
    pivot = _pivot(funnel, a, b)
    has_turned = (pivot[0] != apex[0]) | (pivot[1] != apex[1])
    if has_turned & (turn(pivot, b, a) < 0.0):  # the wall curls on, and the portal faces away
        end = _either(squared(pivot, a) < squared(pivot, b), a, b)
        return (end, a, b), apart(apex, pivot) + apart(pivot, end) + portal.toll
    left = _either(has_turned | (turn(apex, left, a) <= 0.0), a, left)
    right = _either(has_turned | (turn(apex, right, b) >= 0.0), b, right)
    return (pivot, left, right), apart(apex, pivot) + portal.toll


@kernel(inline=True)
def note_visit(visit: Any, funnel: Funnel, cost: float, portal: int, source: int) -> None:
    saved = visit.funnel
    (saved[0], saved[1]), (saved[2], saved[3]), (saved[4], saved[5]) = funnel
    visit.cost, visit.portal, visit.source = cost, portal, source


@kernel(inline=True)
def funnel_of(visit: Any) -> Funnel:
    saved = visit.funnel
    return (saved[0], saved[1]), (saved[2], saved[3]), (saved[4], saved[5])

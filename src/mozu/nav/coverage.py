"""Which of a tile's columns a triangle comes near, and how high it is beside each."""

import math

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.nav.mesh import CELL

_FEW = 6  # rows, that are quicker tried than narrowed down
_HAIR = 1e-6  # metres


@kernel(inline=True)
def cells_near(a: float, b: float, c: float, reach: float, side: int) -> tuple[int, int]:
    first, last = (
        math.ceil((min(a, min(b, c)) - reach) / CELL),
        math.floor((max(a, max(b, c)) + reach) / CELL),
    )
    return max(first, 0), min(last + 1, side)


@kernel(inline=True)
def _with_strip(south: float, north: float, a: Vec, b: Vec, x: float, reach: float) -> tuple[float, float]:
    """A range of y, widened by the piece of edge ab that is within reach of x."""
    west, east = max(min(a[0], b[0]), x - reach), min(max(a[0], b[0]), x + reach)
    if west > east:
        return south, north
    first, last = a[1], b[1]
    if abs(b[0] - a[0]) > _HAIR:
        slant = (b[1] - a[1]) / (b[0] - a[0])
        first, last = a[1] + (west - a[0]) * slant, a[1] + (east - a[0]) * slant
    return min(south, min(first, last)), max(north, max(first, last))


@kernel(internal=True)
def _narrowed(a: Vec, b: Vec, c: Vec, x: float, reach: float, first: int, end: int) -> tuple[int, int]:
    south, north = _with_strip(math.inf, -math.inf, a, b, x, reach)
    south, north = _with_strip(south, north, b, c, x, reach)
    south, north = _with_strip(south, north, c, a, x, reach)
    if south > north:
        return first, first
    return max(math.ceil((south - reach) / CELL), first), min(math.floor((north + reach) / CELL) + 1, end)


@kernel(inline=True)
def rows_near(a: Vec, b: Vec, c: Vec, x: float, reach: float, first: int, end: int) -> tuple[int, int]:
    """Of the rows first..end, those in which the upright at x may be within reach."""
    return (first, end) if end - first <= _FEW else _narrowed(a, b, c, x, reach + _HAIR, first, end)


@kernel(inline=True)
def covers(a: Vec, b: Vec, c: Vec, x: float, y: float) -> bool:
    first = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
    second = (c[0] - b[0]) * (y - b[1]) - (c[1] - b[1]) * (x - b[0])
    third = (a[0] - c[0]) * (y - c[1]) - (a[1] - c[1]) * (x - c[0])
    return min(first, min(second, third)) > 0.0 or max(first, max(second, third)) < 0.0


@kernel(inline=True)
def _with_edge(
    low: float, high: float, a: Vec, b: Vec, x: float, y: float, reach: float
) -> tuple[float, float]:
    """A range of heights, widened by the piece of edge ab that is within reach of the upright at (x, y)."""
    run_x, run_y, off_x, off_y = b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]
    run = run_x * run_x + run_y * run_y + 1e-18
    room = reach * reach * run - (off_x * run_y - off_y * run_x) ** 2
    if room <= 0.0:
        return low, high
    middle, half = (off_x * run_x + off_y * run_y) / run, math.sqrt(room) / run
    if middle + half < 0.0 or middle - half > 1.0 or (run < 1e-12 and off_x**2 + off_y**2 > reach**2):
        return low, high
    start, end = (
        a[2] + (b[2] - a[2]) * max(middle - half, 0.0),
        a[2] + (b[2] - a[2]) * min(middle + half, 1.0),
    )
    return min(low, min(start, end)), max(high, max(start, end))


@kernel(inline=True)
def edge_span(a: Vec, b: Vec, c: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    low, high = _with_edge(math.inf, -math.inf, a, b, x, y, reach)
    low, high = _with_edge(low, high, b, c, x, y, reach)
    return _with_edge(low, high, c, a, x, y, reach)


@kernel(internal=True)
def span(a: Vec, b: Vec, c: Vec, normal: Vec, x: float, y: float, reach: float) -> tuple[float, float]:
    """The least and greatest height of a triangle within reach of an upright; infinite if it is not."""
    low, high = edge_span(a, b, c, x, y, reach)
    if abs(normal[2]) > 1e-9:
        outward = reach / (math.sqrt(normal[0] ** 2 + normal[1] ** 2) + 1e-30)
        for way in (-outward, outward):
            at_x, at_y = x + normal[0] * way, y + normal[1] * way
            if covers(a, b, c, at_x, at_y):
                z = a[2] - (normal[0] * (at_x - a[0]) + normal[1] * (at_y - a[1])) / normal[2]
                low, high = min(low, z), max(high, z)
    return low, high

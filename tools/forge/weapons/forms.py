"""The solids that gunmakers draw, in millimetres: side views, sections and rows of stations."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike

from forge.modelling.outlines import filleted, oval, symmetric
from forge.modelling.shapes import Axis, Span, extrude, hoop, joined, loft, ring, sweep

Corners = Sequence[Sequence[float]]  # as `filleted` takes them


def plate(side: Corners, x: Span, bevel: float = 0.5, steps: int = 1) -> Manifold:
    """A side view, in y and z, given thickness."""
    return extrude(filleted(side, steps=2 + (steps > 1)), "x", x, bevel, steps)


def slab(side: Corners, width: float, bevel: float = 0.0, steps: int = 1) -> Manifold:
    """A plate on the weapon's middle."""
    return plate(side, (-width / 2, width / 2), bevel, steps)


def bar(right_half: Corners, y: Span, bevel: float = 0.0) -> Manifold:
    """The right half of a section, in x and z, mirrored and given length."""
    return extrude(symmetric(filleted(right_half, steps=2)), "y", y, bevel)


def lengthwise(stations: ArrayLike, sides: int = 20) -> Manifold:
    """A stock or a handguard, from rows of y, top, bottom, width and squareness."""
    return loft(
        [
            ring(oval(width, top - bottom, sides, squareness, (0, (top + bottom) / 2)), "y", y)
            for y, top, bottom, width, squareness in np.asarray(stations, np.float64)
        ]
    )


def upright(stations: ArrayLike, squareness: float = 3.0, sides: int = 16) -> Manifold:
    """A grip, from rows of z, rear, front and width."""
    return loft(
        [
            ring(oval(width, front - rear, sides, squareness, (0, (rear + front) / 2)), "z", z)
            for z, rear, front, width in np.asarray(stations, np.float64)
        ]
    )


def strap(side: Corners, width: float, thickness: float) -> Manifold:
    """A strip bent along a side view."""
    return sweep(ring(filleted(side), "x", 0), oval(width, thickness, 8, 5))


def sleeve(
    y: Span, inner: float, outer: float, at: Sequence[float] = (0, 0), sides: int = 20, bevel: float = 0.5
) -> Manifold:
    """A hollow cylinder along the bore, through (x, z)."""
    rear, front = y
    wall = [(rear, outer - bevel), (rear + bevel, outer), (front - bevel, outer), (front, outer - bevel)]
    return hoop([(rear, inner), *wall, (front, inner)], "y", sides, at)


def knurled(axis: Axis, span: Span, radius: float, at: Sequence[float], teeth: int = 12) -> Manifold:
    """A wheel or a nut with ridges for the fingers."""
    rim = oval(2 * radius, 2 * radius, 2 * teeth) * np.tile([[1.0], [1 - 1.3 / teeth]], (teeth, 1))
    return extrude(rim + at, axis, span)


def in_a_row(solid: Manifold, count: int, step: Sequence[float]) -> Manifold:
    return joined(solid.translate(np.multiply(step, index).tolist()) for index in range(count))


def round_the_bore(solid: Manifold, degrees: Sequence[float]) -> Manifold:
    return joined(solid.rotate((0, angle, 0)) for angle in degrees)

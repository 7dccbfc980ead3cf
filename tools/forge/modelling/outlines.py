"""Curves as rows of points: the profiles, sections and paths that shapes are made from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline

from mozu.core.arrays import F64
from mozu.formats.transforms import unit


def filleted(corners: Sequence[Sequence[float]], steps: int = 3, dimensions: int = 2) -> F64:
    """A polygon or path whose corners may carry one more number: how far from them their rounding starts."""
    points = np.array([corner[:dimensions] for corner in corners], np.float64)
    along = np.linspace(0, 1, steps + 1)[:, None]
    curve = []
    for index, point in enumerate(points):
        if len(corners[index]) == dimensions:
            curve.append(point[None])
            continue
        sides = points[[index - 1, (index + 1) % len(points)]] - point
        reach = np.minimum(corners[index][-1], 0.49 * np.linalg.norm(sides, axis=1, keepdims=True))
        before, after = unit(sides) * reach
        curve.append(point + (1 - along) ** 2 * before + along**2 * after)
    return np.concatenate(curve)


def arc(centre: Sequence[float], radius: float, start_degrees: float, end_degrees: float, steps: int) -> F64:
    angles = np.radians(np.linspace(start_degrees, end_degrees, steps + 1))
    return np.asarray(centre) + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def oval(
    width: float, height: float, sides: int = 16, squareness: float = 2.0, at: Sequence[float] = (0, 0)
) -> F64:
    """A superellipse: squareness 2 is an ellipse, and 4 a well rounded rectangle."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.sign(circle) * np.abs(circle) ** (2 / squareness) * (width / 2, height / 2) + at


def symmetric(right_half: ArrayLike) -> F64:
    """A closed outline from its half at positive x. Points on the mirror are not doubled."""
    half = np.asarray(right_half, np.float64)
    return np.concatenate([half, half[half[:, 0] > 0][::-1] * (-1, 1)])


def spline(points: ArrayLike, count: int) -> F64:
    """`count` points on a smooth curve through `points`, of any number of columns."""
    rows = np.asarray(points, np.float64)
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(rows, axis=0), axis=1))])
    return CubicSpline(along, rows, bc_type="natural")(np.linspace(0, along[-1], count))


def signed_area(outline: F64) -> float:
    """Positive when counter-clockwise."""
    x, y = outline.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def inset(outline: F64, distance: float) -> F64:
    """The outline with every side moved inward, point for point."""
    sides = unit(np.roll(outline, -1, axis=0) - outline)
    after = sides[:, ::-1] * (-1, 1) * np.sign(signed_area(outline))
    before = np.roll(after, 1, axis=0)
    mitre = (before + after) / np.maximum(1 + np.sum(before * after, axis=1, keepdims=True), 0.3)
    return outline + mitre * distance

"""Places to stand, spread over the polygons that a search has entered."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, Vec
from mozu.nav.mesh import CELL, Polygons, heights_at

_APART = 0.66  # of the spacing: one place is kept in each square this wide


class Places(NamedTuple):
    points: F64  # (places, 3), the nearest on foot first
    costs: F64  # (places,): metres of walking, a little overestimated
    work: int


def spread_places(
    polygons: Polygons,
    entries: NDArray[Any],
    near: Vec,
    radius: float,
    spacing: float,
    longest: float,
    work: int,
) -> Places:
    """A lattice over each polygon that takes in its edges, so that places hug walls and fill corners."""
    reach = longest - entries["cost"][:, None]
    low = np.maximum(
        polygons["low"] + CELL / 2, np.maximum(np.subtract(near[:2], radius), entries["point"][:, :2] - reach)
    )
    high = np.minimum(
        polygons["high"] - CELL / 2, np.minimum(np.add(near[:2], radius), entries["point"][:, :2] + reach)
    )
    counts = np.where(high >= low, np.round((high - low) / spacing) + 1, 0).astype(np.int64)
    totals = counts.prod(axis=1)
    owners = np.repeat(np.arange(len(polygons)), totals)
    nth, counts = np.arange(len(owners)) - (np.cumsum(totals) - totals)[owners], counts[owners]
    shares = np.where(
        counts > 1, np.column_stack(np.divmod(nth, counts[:, 1])) / np.maximum(counts - 1, 1), 0.5
    )
    points = low[owners] + (high - low)[owners] * shares
    points = np.column_stack([points, heights_at(polygons[owners], points)])
    costs = entries["cost"][owners] + np.linalg.norm(points - entries["point"][owners], axis=1)

    kept = np.flatnonzero((costs <= longest) & (np.linalg.norm(points - near, axis=1) <= radius))
    kept = kept[np.argsort(costs[kept], kind="stable")]
    squares = ((points[kept] - near) // (spacing * _APART, spacing * _APART, 1.5)).astype(np.int64)
    kept = kept[np.sort(np.unique(squares @ (1 << 40, 1 << 20, 1), return_index=True)[1])]
    return Places(points[kept], costs[kept], work + len(points))

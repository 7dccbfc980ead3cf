"""Fixed points on the links. Distances between them, unlike those between portals, can be tabled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I64
from mozu.nav.mesh import LinkKind, Links

OUT, IN = 0, 1
PER_METRE = 1000  # costs are whole numbers, so that their sums can be compared exactly
NEVER = 1 << 29  # three of them still fit 32 bits
_SPACING = 2.0  # metres
_MOST_ON_A_PORTAL = 8

GATE = np.dtype(
    [
        ("point", "<f4", (3,)),
        ("polygon", "<i4"),
        ("links", "<i4", (2,)),  # OUT of the polygon and IN to it, or -1
        ("tolls", "<i4", (2,)),  # for each of those
        ("rank", "<i4"),  # of its station: how many hubs are above it
        ("row", "<i4"),  # where its station's costs begin
    ]
)
Gates = NDArray[Any]  # a gate is a station, as one of its two polygons sees it


def stations_on(links: Links, numbers: I64) -> Gates:
    """(stations, 2), for the links with those numbers."""
    ahead, back = _paired(links, numbers)
    a, b, is_walk = links["a"][ahead], links["b"][ahead], links["gait"][ahead] == LinkKind.WALK
    lengths = np.sqrt(np.square(b - a).sum(axis=1))
    counts = np.where(is_walk, np.ceil(lengths / _SPACING).clip(1, _MOST_ON_A_PORTAL), 1).astype(np.int64)
    of = np.repeat(np.arange(len(ahead)), counts)
    shares = (np.arange(len(of)) - (np.cumsum(counts) - counts)[of] + 0.5) / counts[of]

    gates = np.zeros((len(of), 2), GATE)
    sides = ("source", 0.0, ahead, back), ("target", 1.0, back, ahead)
    for side, (polygon, end, outward, inward) in zip(gates.T, sides, strict=True):
        side["point"] = a[of] + (b - a)[of] * np.where(is_walk[of], shares, end)[:, None]
        side["polygon"] = links[polygon][ahead][of]
        side["links"] = np.column_stack([outward, inward])[of]
        side["tolls"][:, IN] = ((links["toll"][inward] + lengths * ~is_walk) * PER_METRE)[of]
    gates["tolls"][gates["links"] < 0] = NEVER
    return gates


def _paired(links: Links, numbers: I64) -> tuple[I64, I64]:
    """One link of each portal and every other link; and for each, the link back through it, or -1."""
    sources, targets = links["source"][numbers], links["target"][numbers]
    portals = np.minimum(sources, targets).astype(np.int64) << 32 | np.maximum(sources, targets)
    portals = np.where(links["gait"][numbers] == LinkKind.WALK, portals, ~numbers)
    order = np.argsort(portals, kind="stable")
    has_back = np.append(portals[order][1:] == portals[order][:-1], False)[: len(order)]
    is_ahead = ~np.roll(has_back, 1)
    return numbers[order][is_ahead], np.where(has_back, np.roll(numbers[order], -1), -1)[is_ahead]

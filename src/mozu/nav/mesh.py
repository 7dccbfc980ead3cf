"""The navmesh as plain arrays: upright-sided rectangles that lie on the floors, and links between them."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH, EMPTY_BVH, build_bvh

CELL = 0.25  # metres; every polygon is a whole number of cells
PLANE_TOLERANCE = 0.15  # metres that a floor may stray from its polygon
SAME_STOREY = 0.88  # polygons that abut are either a step apart, which is less, or a storey, which is more
MAX_BLOCKERS = 4
SOLID, SEEN = 0b001, 0b110  # bits of a triangle's kind in a BVH: it stops bodies; it stops sight or bullets


class Agent(NamedTuple):
    """Whom a mesh is for. Metres and degrees."""

    radius: float
    height: float
    step: float
    slope: float
    drop: float
    climb: float


class LinkKind(IntEnum):
    """How a link is crossed."""

    WALK = 0
    DROP = 1
    LADDER = 2
    LIFT = 3
    CLIMB = 4
    BUTTON = 5  # from a button to beyond the door that it opens


POLYGON = np.dtype(
    [
        ("low", "<f8", (2,)),
        ("high", "<f8", (2,)),
        ("z", "<f8"),  # at the low corner
        ("slope", "<f8", (2,)),
        ("support", "<u2"),  # the part that it lies on; 0 is the fixed world
        ("blockers", "<u2", (MAX_BLOCKERS,)),  # parts that stand on it; 0 for none
        ("is_risky", "?"),
        ("is_open", "?"),
    ]
)
LINK = np.dtype(
    [
        ("a", "<f8", (3,)),  # a walk's portal, left end; where any other crossing starts
        ("b", "<f8", (3,)),  # its right end; where the crossing ends
        ("toll", "<f8"),  # metres of walking that it is worth to avoid it
        ("source", "<i4"),
        ("target", "<i4"),
        ("blocker", "<u2"),  # a part in its way, or 0
        ("gait", "u1"),
        ("is_open", "?"),
        ("is_final", "?"),  # there is no way back from it, as the level stands
    ]
)
Polygons = NDArray[Any]
Links = NDArray[Any]


class NavMesh(NamedTuple):
    polygons: Polygons
    links: Links  # by source
    first_links: I32  # (polygons + 1,)
    bvh: BVH  # of one triangle for each polygon, whose bounds hold it


NO_MESH = NavMesh(np.zeros(0, POLYGON), np.zeros(0, LINK), np.zeros(1, np.int32), EMPTY_BVH)


def heights_at(polygons: Polygons, points: F64) -> F64:
    """Of each polygon's plane at its own (x, y)."""
    rises = (points - polygons["low"]) * polygons["slope"]
    return polygons["z"] + (rises[..., 0] + rises[..., 1])


def outlines(polygons: Polygons) -> F64:
    """(polygons, 4, 3), counter-clockwise from above."""
    (west, south), (east, north), z = polygons["low"].T, polygons["high"].T, polygons["z"].copy()
    eastward, northward = (east - west) * polygons["slope"][:, 0], (north - south) * polygons["slope"][:, 1]
    corners = [
        (west, south, z),
        (east, south, z + eastward),
        (east, north, z + (eastward + northward)),
        (west, north, z + northward),
    ]
    return np.ascontiguousarray(np.array(corners).transpose(2, 0, 1))


def bounds_of(polygons: Polygons) -> F64:
    """(2, polygons, 3): the least corners of their boxes, and the greatest."""
    bounds = np.empty((2, len(polygons), 3))
    _fill_bounds(polygons, bounds)
    return bounds


@kernel
def _fill_bounds(polygons: Polygons, bounds: F64) -> None:
    for number, polygon in enumerate(polygons):
        down = up = 0.0
        for axis in range(2):
            bounds[0, number, axis], bounds[1, number, axis] = polygon.low[axis], polygon.high[axis]
            rise = (polygon.high[axis] - polygon.low[axis]) * polygon.slope[axis]
            down, up = down + min(rise, 0.0), up + max(rise, 0.0)
        bounds[0, number, 2], bounds[1, number, 2] = polygon.z + down, polygon.z + up


def joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """NumPy's own indexing and joining copy records field by field; this, `take` and `compress` do not."""
    return np.concatenate([each.view(np.uint8) for each in arrays]).view(arrays[0].dtype)


def bounding_triangles(polygons: Polygons) -> F64:
    low, high = bounds_of(polygons)
    return np.stack([low, high, high], axis=1)


def unlinked(polygons: Polygons) -> NavMesh:
    bvh = build_bvh(bounding_triangles(polygons))
    return NavMesh(polygons, np.zeros(0, LINK), np.zeros(len(polygons) + 1, np.int32), bvh)


def with_links(mesh: NavMesh, more: Links) -> NavMesh:
    """Of each polygon's links, those that it had come first."""
    links, firsts = np.empty(len(mesh.links) + len(more), LINK), np.zeros(len(mesh.polygons) + 1, np.int32)
    _sort_links(mesh.links, more, links, firsts)
    return mesh._replace(links=links, first_links=firsts)


@kernel
def _sort_links(old: Links, more: Links, links: Links, firsts: I32) -> None:
    """A counting sort, which fills each polygon's run from its end."""
    for given in (old, more):
        for link in given:
            firsts[link.source] += 1
    for number in range(1, len(firsts)):
        firsts[number] += firsts[number - 1]
    for given in (more, old):
        for index in range(len(given) - 1, -1, -1):
            firsts[given[index].source] -= 1
            links[firsts[given[index].source]] = given[index]

"""Cuts the footprints of obstacles into a finished navmesh, which then switches them like any other part.

A polygon that an obstacle stands on is split into rectangles. The first keeps its number, and only the
links round about are made again.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import with_added_part
from mozu.geometry.traversal import slots_in_boxes
from mozu.geometry.vectors import cross, row, sub
from mozu.nav.heightfield import covers, span
from mozu.nav.links import charge_tolls, find_portals, neighbours_of
from mozu.nav.mesh import (
    CELL,
    Agent,
    LinkKind,
    Links,
    NavMesh,
    Polygons,
    bounding_triangles,
    heights_at,
    joined,
)

Cells = tuple[int, int, int, int]  # the first column and row, and those after the last


class Obstacle(NamedTuple):
    corners: F64  # (triangles, 3, 3), where it stands
    blocker: int  # the number by which it is switched
    berth: float  # metres from it within which the floor is closed
    spares: int = 0  # a part; the floor that this one blocks is left as it is


def with_obstacles(mesh: NavMesh, obstacles: list[Obstacle], agent: Agent) -> NavMesh:
    """A new mesh, or the same one if none of them stands on it. Every switch of the old one must be open."""
    obstacles = [each for each in obstacles if len(each.corners)]
    boxes = np.array([_reach(each, agent) for each in obstacles]).reshape(-1, 2, 3)
    touched = np.unique(mesh.bvh.triangles[slots_in_boxes(mesh.bvh, boxes[:, 0], boxes[:, 1])[1]])
    origins = touched[mesh.polygons["is_open"][touched]].astype(np.int64)
    pieces, is_cut = mesh.polygons.take(origins), np.zeros(len(origins), np.bool_)
    for obstacle, box in zip(obstacles, boxes, strict=True):
        is_near = (pieces["low"] < box[1, :2]) & (pieces["high"] > box[0, :2])
        for number in np.flatnonzero(is_near.all(axis=1)).tolist():
            if (parts := _split(pieces[number : number + 1], obstacle, box, agent)) is not None:
                pieces[number], is_cut[number] = parts[0], True
                pieces = joined([pieces, parts[1:]])
                origins = np.append(origins, np.full(len(parts) - 1, origins[number]))
                is_cut = np.append(is_cut, np.ones(len(parts) - 1, np.bool_))
    return _relinked(mesh, pieces.compress(is_cut), origins[is_cut]) if is_cut.any() else mesh


def _reach(obstacle: Obstacle, agent: Agent) -> F64:
    """(2, 3): a box round all the floor that it can close."""
    low, high, wide = obstacle.corners.min(axis=(0, 1)), obstacle.corners.max(axis=(0, 1)), obstacle.berth
    return np.array([low - (wide, wide, agent.height), high + np.array((wide, wide, 0.0))])


def _split(polygon: Polygons, obstacle: Obstacle, box: F64, agent: Agent) -> Polygons | None:
    """polygon: (1,). None if the obstacle closes none of it."""
    low, high, blockers = polygon["low"][0], polygon["high"][0], polygon["blockers"][0]
    if blockers[-1] or (obstacle.spares and obstacle.spares in blockers):
        return None
    width, depth = size = np.rint((high - low) / CELL).astype(np.int64)
    first = np.maximum((box[0, :2] - low) // CELL, 0).astype(np.int64)
    end = np.minimum((box[1, :2] - low) // CELL + 1, size).astype(np.int64)
    middles = low + (np.indices(end - first).reshape(2, -1).T + first + 0.5) * CELL
    floors = np.column_stack([middles, heights_at(polygon, middles)])
    is_closed = _are_closed(obstacle.corners, floors, obstacle.berth, agent).reshape(end - first)
    if not is_closed.any():
        return None
    (west, south), (east, north) = np.argwhere(is_closed).min(axis=0), np.argwhere(is_closed).max(axis=0) + 1
    is_closed = is_closed[west:east, south:north]
    (west, south), (east, north) = first + np.array([(west, south), (east, north)])
    rim = [(0, 0, west, depth), (east, 0, width, depth), (west, 0, east, south), (west, north, east, depth)]
    closed, free = (list(_rectangles(each, west, south)) for each in (is_closed, ~is_closed))
    cells = np.array([*closed, *free, *(each for each in rim if each[0] < each[2] and each[1] < each[3])])
    parts = polygon.repeat(len(cells))
    parts["low"], parts["high"] = low + cells[:, :2] * CELL, low + cells[:, 2:] * CELL
    parts["z"] = heights_at(polygon, parts["low"])
    parts["blockers"][: len(closed)] = obstacle.blocker, *blockers[:-1]
    return parts


@kernel
def _are_closed(corners: F64, floors: F64, berth: float, agent: Agent) -> Bools:
    """For each point of a floor: whether an agent there would meet a triangle, or be under a solid's top."""
    is_closed = np.zeros(len(floors), np.bool_)
    for number in range(len(floors)):
        (x, y, z), lowest, is_inside = row(floors, number), math.inf, False
        for triangle in corners:
            a, b, c = row(triangle, 0), row(triangle, 1), row(triangle, 2)
            if min(a[0], min(b[0], c[0])) > x + berth or max(a[0], max(b[0], c[0])) < x - berth:
                continue
            normal = cross(sub(b, a), sub(c, a))
            least, most = span(a, b, c, normal, x, y, berth)
            if least - agent.height < z < most - agent.step:
                is_closed[number] = True
                break
            if z + agent.step < least < lowest and covers(a, b, c, x + 1e-4, y + 3e-4):  # off any seam
                lowest, is_inside = least, normal[2] > 0.0
        is_closed[number] |= is_inside
    return is_closed


def _rectangles(is_wanted: Bools, west: int, south: int) -> Iterator[Cells]:
    """Each is a run of cells, and the like runs in the columns after it."""
    steps = np.diff(np.pad(is_wanted, ((0, 1), (1, 1))).astype(np.int8), axis=1)
    begun: dict[tuple[int, int], int] = {}
    for column, changes in enumerate(steps, west):
        ends = (np.flatnonzero(changes) + south).tolist()
        runs = {run: begun.pop(run, column) for run in zip(ends[::2], ends[1::2], strict=True)}
        yield from ((first, low, column, high) for (low, high), first in begun.items())
        begun = runs


def _relinked(mesh: NavMesh, pieces: Polygons, origins: I64) -> NavMesh:
    """The pieces that keep their polygons' numbers come first."""
    count = len(np.unique(origins))
    kept, added = origins[:count], pieces[count:]
    numbers = np.append(kept, len(mesh.polygons) + np.arange(len(added)))
    changed = np.union1d(numbers, neighbours_of(mesh, kept)[1])
    polygons, bvh = joined([mesh.polygons, added]), mesh.bvh
    polygons[kept] = pieces[:count]
    if len(added):
        bvh = with_added_part(bvh, bounding_triangles(added), np.full(len(added), bvh.kinds[0]))

    old, firsts = mesh.links, np.pad(mesh.first_links, (0, len(added)), "edge")
    crossings = np.flatnonzero(old["gait"] != LinkKind.WALK)
    redone = np.union1d(changed, old["source"][crossings[np.isin(old["target"][crossings], kept)]])
    links = joined([old[start:end] for start, end in zip(firsts[redone], firsts[redone + 1], strict=True)])
    links = links.compress((links["gait"] != LinkKind.WALK) | ~np.isin(links["source"], changed))
    for side, end in (("source", "a"), ("target", "b")):
        for link in np.flatnonzero((links["gait"] != LinkKind.WALK) & np.isin(links[side], kept)).tolist():
            own, point = np.flatnonzero(origins == links[side][link]), links[end][link, :2]
            gaps = np.abs(np.clip(point, pieces["low"][own], pieces["high"][own]) - point).sum(axis=1)
            links[side][link] = numbers[own[gaps.argmin()]]
    mesh = NavMesh(polygons, old, firsts, bvh)
    portals = find_portals(mesh, changed)
    portals["is_open"] = polygons["is_open"][portals["target"]]
    charge_tolls(polygons, portals)
    return _spliced(mesh, redone, joined([links, portals]))


def _spliced(mesh: NavMesh, sources: I64, links: Links) -> NavMesh:
    """With these in place of all the links from the sources, which are in order. Each is copied once."""
    old, firsts, links = mesh.links, mesh.first_links, links.take(np.argsort(links["source"], kind="stable"))
    runs = np.split(links, np.searchsorted(links["source"], sources[1:]))
    after = map(slice, firsts[sources + 1], [*firsts[sources[1:]], len(old)])
    parts = [part for run, rest in zip(runs, after, strict=True) for part in (run, old[rest])]
    counts = np.diff(firsts)
    counts[sources] = [len(run) for run in runs]
    return mesh._replace(
        links=joined([old[: firsts[sources[0]]], *parts]),
        first_links=np.append(0, counts).cumsum(dtype=np.int32),
    )

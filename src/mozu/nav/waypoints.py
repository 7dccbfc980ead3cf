"""A waypoint graph: the navmesh sampled evenly, for questions about a whole level at once.

The polygons are cut along a grid, and the pieces of one square that touch make one waypoint.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.linalg import norm
from mozu.nav.components import components
from mozu.nav.dijkstra import Graph, graph_of, shortest_paths
from mozu.nav.mesh import CELL, LinkKind, NavMesh, Polygons, heights_at
from mozu.nav.query import NavMeshQuery

FINEST = 1.5  # metres between waypoints
_MOST_SQUARES = 14_000  # a wider level gets a coarser grid
_HOME_ADVANTAGE = 2.0  # the first anchor's ground counts as so many times its area
_INSET = CELL / 4


class Waypoints(NamedTuple):
    """From any of them one can walk to any other, unharmed."""

    points: F64  # (waypoints, 3)
    areas: F64  # square metres of floor
    spacing: float
    graph: Graph
    reverse: Graph
    is_walked: Bools  # of each of the graph's edges: it is no ladder, lift, climb or drop


class _Pieces:
    """Of polygons, cut along the grid."""

    def __init__(self, polygons: Polygons, spacing: float) -> None:
        self._spacing = spacing
        self._least = self._square(polygons["low"] + _INSET)
        self._shapes = self._square(polygons["high"] - _INSET) - self._least + 1
        counts = self._shapes.prod(axis=1)
        self._firsts = counts.cumsum() - counts
        self.owners, nths = _counted(counts)
        self.steps = np.column_stack(np.divmod(nths, self._shapes[self.owners, 1]))
        self.squares = self._least[self.owners] + self.steps
        low = np.maximum(self.squares * spacing, polygons["low"][self.owners])
        high = np.minimum((self.squares + 1) * spacing, polygons["high"][self.owners])
        self.areas, middles = (high - low).prod(axis=1), (low + high) / 2
        self.points = np.column_stack([middles, heights_at(polygons[self.owners], middles)])

    def at(self, owners: I64, points: F64) -> I64:
        """The piece of each polygon that is nearest to each point."""
        shapes = self._shapes[owners]
        steps = np.clip(self._square(points[:, :2]) - self._least[owners], 0, shapes - 1)
        return self._firsts[owners] + steps[:, 0] * shapes[:, 1] + steps[:, 1]

    def neighbours(self) -> I64:
        """(pairs, 2), within each polygon and both ways."""
        shapes, pairs = self._shapes[self.owners], []
        for axis, strides in enumerate((shapes[:, 1], np.ones(len(shapes), np.int64))):
            rows = np.flatnonzero(self.steps[:, axis] + 1 < shapes[:, axis])
            pairs.append(np.column_stack([rows, rows + strides[rows]]))
        return np.vstack([*pairs, *(each[:, ::-1] for each in pairs)])

    def _square(self, points: F64) -> I64:
        return np.floor(points / self._spacing).astype(np.int64)


def build_waypoints(nav: NavMeshQuery, anchors: list[Vec], is_fit: Callable[[F64], Bools]) -> Waypoints:
    """Of the largest ground that can be got to from an anchor, and crossed every way, as it is switched."""
    chosen = _main_ground(nav, anchors)
    polygons = nav.mesh.polygons[chosen]
    area = math.fsum((polygons["high"] - polygons["low"]).prod(axis=1).tolist())
    spacing = max(FINEST, math.ceil(math.sqrt(area / _MOST_SQUARES) / CELL) * CELL)
    pieces = _Pieces(polygons, spacing)
    pairs, tolls, is_walked = _crossings(nav.mesh, chosen, pieces, spacing)
    is_kept = is_fit(pieces.points)[pairs].all(axis=1)
    pairs, tolls, is_walked = pairs[is_kept], tolls[is_kept], is_walked[is_kept]
    is_inner = is_walked & (pieces.squares[pairs[:, 0]] == pieces.squares[pairs[:, 1]]).all(axis=1)
    groups = _components(len(pieces.areas), np.vstack([pairs[is_inner], pairs[is_inner, ::-1]]))
    # What is unfit may have parted the ground.
    regions = _components(len(pieces.areas), pairs)
    rows = np.flatnonzero(regions == np.bincount(regions, pieces.areas, 1).argmax())
    rows = rows[np.argsort(-pieces.areas[rows], kind="stable")]
    _, largest, members = np.unique(groups[rows], return_index=True, return_inverse=True)
    numbers = np.full(len(groups), -1)
    numbers[rows] = members
    points, ends = pieces.points[rows[largest]], numbers[pairs]
    edges = np.flatnonzero((ends >= 0).all(axis=1) & (ends[:, 0] != ends[:, 1]))
    edges = edges[np.argsort(~is_walked[edges], kind="stable")]
    edges = edges[np.unique(_keys(ends[edges]), return_index=True)[1]]
    diagonals = _diagonals(nav, points, ends[edges[is_walked[edges]]], spacing)
    ends = np.vstack([ends[edges], diagonals])
    lengths = norm(points[ends[:, 0]] - points[ends[:, 1]]) + np.pad(tolls[edges], (0, len(diagonals)))
    is_walked = np.pad(is_walked[edges], (0, len(diagonals)), constant_values=True)
    return Waypoints(
        points,
        np.bincount(members, pieces.areas[rows]).astype(np.float64),
        spacing,
        graph_of(len(points), ends[:, 0], ends[:, 1], lengths),
        graph_of(len(points), ends[:, 1], ends[:, 0], lengths),
        is_walked[np.argsort(ends[:, 0], kind="stable")],
    )


def _main_ground(nav: NavMeshQuery, anchors: list[Vec]) -> I64:
    """Its polygons."""
    polygons, links = nav.mesh.polygons, nav.mesh.links
    starts = [each for each in map(nav.polygon_at, anchors) if each >= 0]
    if not starts:
        return np.zeros(0, np.int64)
    pairs = np.column_stack([links["source"], links["target"]])[links["is_open"]].astype(np.int64)
    is_safe = polygons["is_open"] & ~polygons["is_risky"]
    everything = graph_of(len(polygons), pairs[:, 0], pairs[:, 1], np.ones(len(pairs)))
    is_reached = np.isfinite(shortest_paths(everything, starts)[0]) & is_safe
    regions = _components(len(polygons), pairs[is_safe[pairs].all(axis=1)])
    areas = np.bincount(regions, (polygons["high"] - polygons["low"]).prod(axis=1) * is_reached)
    areas[regions[starts[0]]] *= _HOME_ADVANTAGE
    return np.flatnonzero((regions == areas.argmax()) & is_reached)


def _crossings(mesh: NavMesh, chosen: I64, pieces: _Pieces, spacing: float) -> tuple[I64, F64, Bools]:
    """Every step from piece to piece, its toll, and whether it is walked."""
    numbers = np.full(len(mesh.polygons), -1)
    numbers[chosen] = np.arange(len(chosen))
    links = mesh.links
    links = links[links["is_open"] & (numbers[links["source"]] >= 0) & (numbers[links["target"]] >= 0)]
    is_walked, spans = links["gait"] == LinkKind.WALK, links["b"] - links["a"]
    counts = np.where(is_walked, (2 * norm(spans) / spacing).astype(np.int64) + 1, 1)
    rows, nths = _counted(counts)
    links, is_walked = links[rows], is_walked[rows]
    along = links["a"] + spans[rows] * ((nths + 0.5) / counts[rows])[:, None]
    sources = pieces.at(numbers[links["source"]], np.where(is_walked[:, None], along, links["a"]))
    targets = pieces.at(numbers[links["target"]], np.where(is_walked[:, None], along, links["b"]))
    inner = pieces.neighbours()
    return (
        np.vstack([np.column_stack([sources, targets]), inner]),
        np.pad(np.where(is_walked, 0.0, links["toll"]), (0, len(inner))),
        np.pad(is_walked, (0, len(inner)), constant_values=True),
    )


def _diagonals(nav: NavMeshQuery, points: F64, edges: I64, spacing: float) -> I64:
    """Short cuts across two edges, without which every walk would follow the grid. Edges are in order."""
    firsts = np.searchsorted(edges[:, 0], np.arange(len(points) + 1))
    rows, nths = _counted(np.diff(firsts)[edges[:, 1]])
    pairs = np.column_stack([edges[rows, 0], edges[firsts[edges[rows, 1]] + nths, 1]])
    spans = np.abs(points[pairs[:, 0]] - points[pairs[:, 1]])
    is_slanted = (spans[:, :2].min(axis=1) > spacing / 3) & (spans[:, 2] < spacing)
    pairs = pairs[(pairs[:, 0] < pairs[:, 1]) & is_slanted]
    pairs = pairs[np.unique(_keys(pairs), return_index=True)[1]]
    pairs = pairs[np.array([nav.is_straight(*each) for each in points[pairs].tolist()], np.bool_)]
    return np.vstack([pairs, pairs[:, ::-1]])


def _components(count: int, pairs: I64) -> I64:
    sources, targets = pairs[np.argsort(pairs[:, 0], kind="stable")].T.astype(np.int32, order="C")
    return components(count, sources, targets).astype(np.int64)


def _counted(counts: I64) -> tuple[I64, I64]:
    """Each row as often as its count, and which of those times it is."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (counts.cumsum() - counts)[rows]


def _keys(pairs: I64) -> I64:
    return pairs[:, 0] << 32 | pairs[:, 1]

"""A whole path query in one kernel: its two ends, what is in reach, A*, string pulling, and the floor."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.lists import to_list
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.geometry.vectors import ZERO, fetch, row, sub
from mozu.nav.astar import Request, SearchState, search, search_state
from mozu.nav.buffers import signed
from mozu.nav.faces import CORNER, Basis, Faces, Outlines, face_at, faces_of
from mozu.nav.funnel import Polyline, add_bend, drop_needless_bends, empty_polyline, follow_floor, pull_string
from mozu.nav.grid import Grid, grid_of, underfoot
from mozu.nav.landmarks import Landmarks, place_landmarks
from mozu.nav.mesh import CELL, NO_MESH, NavMesh, Polygons
from mozu.nav.nearest_in_reach import PatchTree, nearest_in_reach, patch_tree
from mozu.nav.nearest_polygon import closest_point_on, height_on, nearest_polygon
from mozu.nav.patches import Patches, patches_of
from mozu.nav.portals import PORTAL, PortalGraph, outer_links, portal_graph
from mozu.nav.regions import FREE, PatchGraph, Regions, patches_short_of
from mozu.nav.second_core import second_core
from mozu.nav.sides import BORDER, Sides, sides_of
from mozu.nav.tracing import PLANE, Rims, rims_of, trace
from mozu.nav.wavefront import apart, flat, squared

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it


class Ground(NamedTuple):
    """All that follows from the rectangles and the portals between them, whatever other links there are."""

    rims: Rims
    patches: Patches
    faces: Faces
    tree: PatchTree
    grid: Grid


def ground_of(mesh: NavMesh, basis: Basis | None) -> Ground:
    """The game waits for it when a thing is spawned, so another core does what the faces do not need."""
    polygons = mesh.polygons
    with second_core(len(polygons)) as beside:
        grid, sides = beside.submit(grid_of, polygons), sides_of(mesh)
        patches = patches_of(polygons, sides)
        rims = beside.submit(rims_of, polygons, sides, patches.welds)
        tree = beside.submit(patch_tree, polygons, patches.numbers)
        faces = faces_of(polygons, sides, patches, basis)
    return Ground(rims.result(), patches, faces, tree.result(), grid.result())


class _Buffers(NamedTuple):
    mesh: NavMesh
    ground: Ground
    graph: PortalGraph
    landmarks: Landmarks
    patch_graph: PatchGraph
    state: SearchState
    line: Polyline  # the last path


def _buffers(
    mesh: NavMesh, ground: Ground, graph: PortalGraph, landmarks: Landmarks, patch_graph: PatchGraph
) -> _Buffers:
    state = search_state(graph)
    line = empty_polyline(len(state.corridor), len(mesh.polygons))
    return _Buffers(mesh, ground, graph, landmarks, patch_graph, state, line)


def _no_buffers() -> _Buffers:
    """Of the right types, and made without a kernel."""
    few, wide, small = np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros(0, np.uint8)
    table, corners = np.zeros((0, 2)), np.zeros(0, CORNER)
    faces = Faces(
        Outlines(table, few, few, table.astype(np.int32)), corners, table.astype(np.int32), few, table
    )
    ground = Ground(
        Rims(Sides(np.zeros(0, BORDER), few), np.zeros(0, PLANE), np.zeros(0, np.int16)),
        Patches(few, few),
        faces,
        PatchTree(wide, wide, np.zeros((0, 2, 3), np.float32)),
        Grid(few, few, few),
    )
    graph = PortalGraph(np.zeros(0, PORTAL), few, few, corners)
    return _buffers(
        NO_MESH,
        ground,
        graph,
        Landmarks(table.astype(np.float32), few),
        PatchGraph(few, few, few, few, few, small),
    )


_PINNED = PinnedArgs(_no_buffers())
_buffers_at = _PINNED.at


class Pathfinder:
    """It remembers nothing from one query to the next."""

    def __init__(self, mesh: NavMesh, ground: Ground) -> None:
        outer, seam_sides = outer_links(mesh, ground.rims.sides, ground.patches.welds)
        graph, self._crossings = portal_graph(mesh, ground.faces, outer, seam_sides)
        self._regions = Regions(mesh.links, outer, ground.patches.numbers)
        self._buffers = _buffers(mesh, ground, graph, place_landmarks(graph), self._regions.graph)
        self.update()

    def update(self) -> None:
        """To the links that are open just now."""
        portals, links = self._crossings
        self._buffers.graph.portals["rank"][portals] = self._regions.update()[links]

    def regions_of(self, polygons: Any) -> I32:
        return self._regions.graph.regions[self._buffers.ground.patches.numbers[polygons]]

    @cached_property
    def find(self) -> Any:
        """(start, goal, most_work, one_way) to the fields of a Path."""
        return _PINNED.bound(_find_path, self._buffers, ZERO, ZERO, 0, True)

    @cached_property
    def measure(self) -> Any:
        """(starts, goals, lengths), which it fills in."""
        return _PINNED.bound(_measure_paths, self._buffers, np.zeros((0, 3)), np.zeros((0, 3)), np.zeros(0))


@kernel(inline=True)
def _is_close(point: Vec, place: Vec) -> bool:
    x, y, z = sub(point, place)
    return x * x + y * y <= _BESIDE**2 and -_BELOW <= z <= _ABOVE


@kernel(internal=True)
def _add_foothold(
    polygons: Polygons,
    rims: Rims,
    line: Polyline,
    count: int,
    rectangle: int,
    end: Vec,
    hold: Vec,
    place: int,
) -> int:
    """An end in a nook is outside its face, and may have to go by the nearest place that is inside."""
    under, _ = trace(polygons, rims, rectangle, end, hold, True, line.points)
    under = rectangle if under < 0 else under
    hold = hold[0], hold[1], height_on(polygons[under], hold[0], hold[1])
    return add_bend(line.bends, count, hold, under, place, True)


@kernel(inline=True)
def _locate(mesh: NavMesh, grid: Grid, point: Vec) -> tuple[int, Vec]:
    rectangle, place = underfoot(grid, mesh.polygons, point)
    return (rectangle, place) if rectangle >= 0 else nearest_polygon(mesh, point)


@kernel(internal=True)
def _plan(address: int, start: Vec, goal: Vec, most_work: int, one_way: bool) -> tuple[bool, int, int]:
    """Whether the path is whole, how many of the line's points it has, and the work."""
    mesh, ground, graph, landmarks, patch_graph, state, line = _buffers_at(address)
    rims, (patches, _), faces, tree, grid = ground
    polygons, regions = mesh.polygons, patch_graph.regions
    (source, first), (target, last) = _locate(mesh, grid, start), _locate(mesh, grid, goal)
    if source < 0 or target < 0:
        return False, 0, 1

    is_whole = _is_close(start, first) and _is_close(goal, last)
    here, there = signed(patches[source]), signed(patches[target])
    reached = 0 if regions[here] == regions[there] else patches_short_of(patch_graph, here, there, one_way)
    if reached:
        target = nearest_in_reach(tree, polygons, patch_graph.reached[:reached], goal)
        is_whole, last, there = (
            False,
            closest_point_on(polygons[target], goal, CELL / 2),
            signed(patches[target]),
        )

    face, begins = face_at(faces.outlines, source, first)
    final, ends = face_at(faces.outlines, target, last)
    least_rank = FREE if regions[here] == regions[there] else signed(regions[there])
    request = Request(face, flat(begins), final, flat(ends), most_work, least_rank)
    has_ended, entrance, work = search(graph, landmarks, state, request)
    corridor = state.corridor[entrance:]
    if not has_ended:  # it stops at the last portal that it got to
        is_whole, target, last = False, source, first
        if len(corridor):
            corner = graph.corners[graph.portals[corridor[len(corridor) - 1]].ends[1]]
            target, last = signed(corner.rectangle), fetch(corner.point)
        ends = last

    count = add_bend(line.bends, 0, first, source, -1, False)
    if squared(flat(first), flat(begins)) > 1e-12:
        count = _add_foothold(polygons, rims, line, count, source, first, begins, -1)
    count = pull_string(graph.portals, graph.corners, corridor, flat(ends), line.bends, count)
    if squared(flat(last), flat(ends)) > 1e-12:
        count = _add_foothold(polygons, rims, line, count, target, last, ends, len(corridor))
    count = add_bend(line.bends, count, last, target, len(corridor), False)
    count = drop_needless_bends(polygons, rims, line, count)
    count = follow_floor(polygons, rims, graph.portals, faces.heights, corridor, face, line, count)
    return is_whole, count, 1 + reached + work


@kernel(keep_gil=True)
def _find_path(
    address: int, start: Vec, goal: Vec, most_work: int, one_way: bool
) -> tuple[bool, list[Vec], list[int], int]:
    (is_whole, count, work), line = _plan(address, start, goal, most_work, one_way), _buffers_at(address).line
    return is_whole, to_list(line.points, count), to_list(line.gaits, count), work


@kernel(keep_gil=True)
def _measure_paths(address: int, starts: F64, goals: F64, lengths: F64) -> None:
    points = _buffers_at(address).line.points
    for path in range(len(lengths)):
        is_whole, count, _ = _plan(address, row(starts, path), row(goals, path), UNLIMITED, True)
        lengths[path] = 0.0 if is_whole else math.inf
        for index in range(1, count if is_whole else 0):
            lengths[path] += apart(flat(row(points, index - 1)), flat(row(points, index)))

"""NavMeshQuery: all that the game asks of a navmesh. Answers follow from the question and the parts' state.

A path query is one kernel: it finds the two ends, gets a corridor of links from the hub labels or by A*,
and pulls a string through it.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import box, intrinsic, models, register_model

from mozu.core.arrays import I32, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.core.linalg import norm
from mozu.geometry.vectors import ZERO, fetch, sub
from mozu.nav.astar import (
    PathCache,
    SearchRequest,
    SearchState,
    begin_search,
    cached_search,
    continue_search,
    empty_path_cache,
    lazy_zeros,
    search_state,
)
from mozu.nav.funnel import CORNER, Corners, Polyline, empty_polyline, follow_floor, pull_string
from mozu.nav.hub_labels import HubLabels, build_hub_labels, look_up_corridor, no_hub_labels
from mozu.nav.mesh import CELL, LINK, NO_MESH, LinkKind, Links, NavMesh, heights_at, with_links
from mozu.nav.nearest_polygon import closest_point_on, nearest_polygon, raycast_navmesh
from mozu.nav.regions import Regions
from mozu.nav.standing_places import StandingPlaces, spread_places

UNLIMITED = 1 << 60
_BESIDE, _BELOW, _ABOVE = 0.75, 0.7, 1.7  # metres from the mesh at which a point still counts as on it
_FEW_CORNERS = 5  # with the start and the goal


class _Listed(types.Type):
    def __init__(self, member: Any) -> None:
        self.member = member
        super().__init__(f"listed({member})")


@register_model(_Listed)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: _Listed) -> None:
        super().__init__(manager, kind, [("first", types.CPointer(kind.member)), ("count", types.int64)])


@box(_Listed)
def _box(kind: _Listed, value: Any, boxing: Any) -> Any:
    builder = boxing.builder
    first, count = cgutils.unpack_tuple(builder, value, 2)
    made = boxing.pyapi.list_new(count)
    with (
        builder.if_then(cgutils.is_not_null(builder, made)),
        cgutils.for_range(builder, count) as loop,
    ):
        member = boxing.box(kind.member, builder.load(builder.gep(first, [loop.index])))
        boxing.pyapi.list_setitem(made, loop.index, member)
    return made


def _listed(_typing: Any, array: Any, _count: Any) -> Any:
    """The first numbers of an array that outlives the call; or its first rows of three, as tuples."""
    kind = _Listed(array.dtype if array.ndim == 1 else types.UniTuple(array.dtype, 3))

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        first = builder.bitcast(data, context.get_data_type(kind.member).as_pointer())
        return cgutils.make_anonymous_struct(builder, [first, arguments[1]])

    return kind(array, types.int64), emit


to_list: Any = intrinsic(_listed)


class QueryBuffers(NamedTuple):
    """A mesh, and all the room that asking it anything takes."""

    mesh: NavMesh
    labels: HubLabels
    scratch: SearchState
    flooding: SearchState  # so that a search which is spread over ticks is not disturbed
    cache: PathCache
    corners: Corners
    line: Polyline  # the last path


def query_buffers(mesh: NavMesh, labels: HubLabels) -> QueryBuffers:
    scratch = search_state(mesh)
    room = 2 * len(scratch.corridor) + 4
    return QueryBuffers(
        mesh,
        labels,
        scratch,
        search_state(mesh),
        empty_path_cache(),
        lazy_zeros(CORNER, room),
        empty_polyline(room),
    )


_PINNED = PinnedArgs(query_buffers(NO_MESH, no_hub_labels(NO_MESH)))
_buffers_at = _PINNED.at


@kernel(inline=True)
def _inside(mesh: NavMesh, polygon: int, point: Vec) -> Vec:
    return closest_point_on(mesh.polygons[polygon], point, CELL / 2)


@kernel(inline=True)
def _rounded(mesh: NavMesh, polygon: int, point: Vec) -> Vec:
    return _inside(mesh, polygon, (np.rint(point[0]), np.rint(point[1]), 0.0))


@kernel(inline=True)
def _is_close(point: Vec, place: Vec) -> bool:
    x, y, z = sub(point, place)
    return x * x + y * y <= _BESIDE**2 and -_BELOW <= z <= _ABOVE


@kernel(inline=True)
def _is_needless(mesh: NavMesh, source: int, corners: Corners) -> bool:
    """Stations are too far apart always to tell which side of a pillar the straight line passes."""
    if not 2 < len(corners) <= _FEW_CORNERS:
        return False
    return raycast_navmesh(mesh, source, fetch(corners[0]["point"]), fetch(corners[-1]["point"]))


@kernel(inline=True)
def _has_final_link(links: Links, corridor: I32, count: int) -> bool:
    is_final = False
    for place in range(count):
        is_final |= links[corridor[place]]["is_final"]
    return is_final


@kernel(keep_gil=True)
def find_path(
    address: int, start: Vec, goal: Vec, most_work: int, one_way: bool
) -> tuple[bool, list[Vec], list[int], int]:
    """The fields of a Path. A search's ends are rounded, so that many can share it."""
    buffers = _buffers_at(address)
    mesh, corridor, corners, line = buffers.mesh, buffers.scratch.corridor, buffers.corners, buffers.line
    (source, first), (target, last) = nearest_polygon(mesh, start), nearest_polygon(mesh, goal)
    if source < 0 or target < 0:
        return False, to_list(line.points, 0), to_list(line.gaits, 0), 1
    is_whole, count, slips = _is_close(start, first) and _is_close(goal, last), 0, 0
    links = work = look_up_corridor(mesh.links, buffers.labels, source, first, target, last, corridor)
    if not one_way and _has_final_link(mesh.links, corridor, links):
        links = -1
    if links >= 0:
        count, slips = pull_string(mesh, corridor, links, first, last, corners)
    if links < 0 or _is_needless(mesh, source, corners[:count]):
        begins, ends = _rounded(mesh, source, first), _rounded(mesh, target, last)
        query = SearchRequest(source, begins, target, ends, math.inf, most_work, one_way)
        reached, links, _, work = cached_search(mesh, buffers.scratch, buffers.cache, query)
        if reached != target:
            is_whole, last = False, _inside(mesh, reached, goal)
        count, slips = pull_string(mesh, corridor, links, first, last, corners)
    count = follow_floor(mesh.links, corridor, corners[:count], line)
    return is_whole, to_list(line.points, count), to_list(line.gaits, count), work + slips


@kernel(keep_gil=True)
def flood(address: int, start: Vec, longest: float, one_way: bool) -> tuple[int, int]:
    """Spreads out evenly from the start. How many polygons it entered, and its work."""
    buffers = _buffers_at(address)
    source, first = nearest_polygon(buffers.mesh, start)
    if source < 0:
        return 0, 1
    query = SearchRequest(source, first, -1, first, longest, UNLIMITED, one_way)
    begin_search(buffers.mesh, buffers.flooding, query)
    outcome = continue_search(buffers.mesh, buffers.flooding, query)
    return outcome.entered, outcome.work


@kernel(keep_gil=True)
def nearest_place(address: int, point: Vec) -> tuple[int, Vec]:
    return nearest_polygon(_buffers_at(address).mesh, point)


@kernel(keep_gil=True)
def is_straight_walk(address: int, start: Vec, end: Vec) -> bool:
    mesh = _buffers_at(address).mesh
    polygon, place = nearest_polygon(mesh, start)
    return polygon >= 0 and raycast_navmesh(mesh, polygon, place, end)


@dataclass(slots=True)
class Path:
    found: bool  # otherwise it is partial, and ends as near to the goal as one can get
    points: list[Vec]
    gaits: list[int]  # how each point is reached from the one before
    work: int  # links weighed or followed, whether or not the path cache spared that

    @property
    def length(self) -> float:
        return math.fsum(math.dist(a, b) for a, b in pairwise(self.points))


class OffMeshLink(NamedTuple):
    """A way in one direction that no floor shows."""

    start: Vec
    end: Vec
    gait: LinkKind
    toll: float
    blocker: int = 0


class NavMeshQuery:
    _regions: Regions | None
    _switched_polygons: I64
    _switched_links: I64

    def __init__(self, mesh: NavMesh) -> None:
        self._adopt(mesh, no_hub_labels(mesh))
        self.places(ZERO, ZERO, 0.0, longest=0.0)  # loads its kernel, like the others, before any fight

    def switch(self, bears: Bools, blocks: Bools) -> None:
        """For each part: whether the floors on it are there, and whether it closes those under it."""
        polygons, links = self.mesh.polygons, self.mesh.links
        blocks = blocks & (np.arange(len(blocks)) > 0)
        switched, leading = polygons[self._switched_polygons], links[self._switched_links]
        is_open = bears[switched["support"]] & ~blocks[switched["blockers"]].any(axis=1)
        polygons["is_open"][self._switched_polygons] = is_open
        links["is_open"][self._switched_links] = (
            polygons["is_open"][leading["target"]] & ~blocks[leading["blocker"]]
        )
        self._regions = self._regions or Regions(self.mesh, self._switched_links)
        self._regions.mark_final_links()
        self.clear_path_cache()

    def clear_path_cache(self) -> None:
        """Later searches give the same paths, but take their full time."""
        self._buffers.cache.keys[:, 0] = np.nan

    def add_off_mesh_links(self, crossings: list[OffMeshLink]) -> None:
        """Call it while every switch is open."""
        if not crossings:
            return
        links = np.zeros(len(crossings), LINK)
        for link, (start, end, gait, toll, blocker) in zip(links, crossings, strict=True):
            (link["source"], link["a"]), (link["target"], link["b"]) = (
                self._locate(tuple(start)),
                self._locate(tuple(end)),
            )
            link["gait"], link["toll"], link["blocker"], link["is_open"] = gait, toll, blocker, True
        mesh = with_links(self.mesh, links[links["source"] != links["target"]])
        self._adopt(mesh, no_hub_labels(mesh))

    def build_hub_labels(self, start: Vec) -> None:
        """Wherever one can get to from there. Call it last, while every switch is open."""
        self._adopt(self.mesh, build_hub_labels(self.mesh, start))

    def nearest(self, point: Vec) -> Vec | None:
        polygon, place = self._locate(tuple(point))
        return place if polygon >= 0 else None

    def polygon_at(self, point: Vec) -> int:
        """The nearest that is open, or -1."""
        return int(self._locate(tuple(point))[0])

    def is_risky(self, point: Vec) -> bool:
        """Whether the floor nearest to it hurts, throws or teleports."""
        return bool(self.mesh.polygons["is_risky"][self.polygon_at(point)])

    def is_straight(self, start: Vec, end: Vec) -> bool:
        return self._is_straight(tuple(start), tuple(end))

    def path(self, start: Vec, goal: Vec, most_work: int = UNLIMITED, one_way: bool = True) -> Path:
        """`one_way` lets it take a drop that there is no way back from.

        A search that ran out of work goes on from there, if the next is the same but is allowed more.
        """
        return Path(*self._find(tuple(start), tuple(goal), most_work, one_way))

    def places(
        self,
        start: Vec,
        near: Vec,
        radius: float,
        spacing: float = 1.5,
        longest: float = 40.0,
        one_way: bool = False,
    ) -> StandingPlaces:
        """Places to stand within `radius` of `near`, at most `longest` metres' walk from the start.

        Unless `one_way`, only those from which there is a way back.
        """
        (count, work), scratch = self._flood(tuple(start), longest, one_way), self._buffers.flooding
        entered = scratch.entered[:count]
        visits = scratch.visits.take(scratch.entries[entered, 1])
        places = spread_places(self.mesh.polygons, entered, visits, near, radius, spacing, longest)
        return places._replace(work=work + places.work)

    def regions_near(self, point: Vec, radius: float, least_area: float) -> list[Vec]:
        """The nearest place of each region with so much floor within the radius, the nearest first."""
        polygons = self.mesh.polygons
        flat = np.clip(point[:2], polygons["low"] + CELL / 2, polygons["high"] - CELL / 2)
        places = np.column_stack([flat, heights_at(polygons, flat)])
        distances = norm(places - point, axis=1)
        near = np.flatnonzero(polygons["is_open"] & (distances < radius))
        near = near[np.argsort(distances[near], kind="stable")]
        regions: I32 = self._regions.of_polygons[near] if self._regions else np.zeros(len(near), np.int32)
        areas = np.bincount(regions, (polygons["high"][near] - polygons["low"][near]).prod(axis=1))
        firsts = np.sort(np.unique(regions, return_index=True)[1])
        firsts = firsts[areas[regions[firsts]] >= least_area]
        return [(x, y, z) for x, y, z in places[near[firsts]].tolist()]

    def _adopt(self, mesh: NavMesh, labels: HubLabels) -> None:
        self.mesh, self._buffers = mesh, query_buffers(mesh, labels)
        self._locate = _PINNED.bound(nearest_place, self._buffers, ZERO)
        self._is_straight = _PINNED.bound(is_straight_walk, self._buffers, ZERO, ZERO)
        self._find = _PINNED.bound(find_path, self._buffers, ZERO, ZERO, 0, True)
        self._flood = _PINNED.bound(flood, self._buffers, ZERO, 0.0, True)
        self._regions = None
        is_switched = (mesh.polygons["support"] > 0) | (mesh.polygons["blockers"][:, 0] > 0)
        self._switched_polygons = np.flatnonzero(is_switched)
        self._switched_links = np.flatnonzero(is_switched[mesh.links["target"]] | (mesh.links["blocker"] > 0))

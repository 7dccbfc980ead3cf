"""Where a point is on the mesh, and whether a straight line stays on it."""

import math
from typing import Any

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, next_leaf, swept_box
from mozu.geometry.vectors import UP
from mozu.nav.mesh import CELL, SAME_STOREY, LinkKind, NavMesh

_FURTHEST = 1e7  # metres
_OVER, _UNDER = 0.3, 2.0  # what a metre above and below a floor count for, against one beside it
_NUDGE = 1e-6
_WALK = int(LinkKind.WALK)


@kernel(inline=True)
def height_on(polygon: Any, x: float, y: float) -> float:
    low, slope = polygon["low"], polygon["slope"]
    return polygon["z"] + slope[0] * (x - low[0]) + slope[1] * (y - low[1])


@kernel(inline=True)
def closest_point_on(polygon: Any, point: Vec, inset: float) -> Vec:
    low, high = polygon["low"], polygon["high"]
    x = min(max(point[0], low[0] + inset), high[0] - inset)
    y = min(max(point[1], low[1] + inset), high[1] - inset)
    return x, y, height_on(polygon, x, y)


@kernel(internal=True)
def nearest_polygon(mesh: NavMesh, point: Vec) -> tuple[int, Vec]:
    """The nearest open polygon, or -1, and the place on it. A point belongs to the floor beneath it."""
    waiting, distances = int_stack(), float_stack()
    found, place, least, reach = -1, point, math.inf, 0.125
    while least > reach**2 and reach < _FURTHEST:
        reach *= 4.0
        low = (point[0] - reach, point[1] - reach, point[2] - reach / _OVER)
        still = swept_box(low, (point[0] + reach, point[1] + reach, point[2] + reach / _UNDER), 0.0, UP, 0.0)
        part, top = 0, begin_traversal(mesh.bvh, 0, waiting, distances)
        while True:
            first, end, top = next_leaf(mesh.bvh, still, 0.0, waiting, distances, top)
            if first == end:
                part += 1  # the pieces that obstacles have cut
                if part == len(mesh.bvh.roots):
                    break
                top = begin_traversal(mesh.bvh, part, waiting, distances)
            for slot in range(first, end):
                number = mesh.bvh.triangles[slot]
                x, y, z = closest_point_on(mesh.polygons[number], point, 0.0)
                rise = (point[2] - z) * (_OVER if point[2] > z else _UNDER)
                distance = (point[0] - x) ** 2 + (point[1] - y) ** 2 + rise**2
                if distance < least and mesh.polygons[number]["is_open"]:
                    found, place, least = number, (x, y, z), distance
    if found >= 0 and (place[0] != point[0] or place[1] != point[1]):
        place = closest_point_on(mesh.polygons[found], point, CELL / 2)
    return found, place


@kernel(inline=True)
def holds(polygon: Any, x: float, y: float) -> bool:
    return (
        polygon["low"][0] - _NUDGE <= x <= polygon["high"][0] + _NUDGE
        and polygon["low"][1] - _NUDGE <= y <= polygon["high"][1] + _NUDGE
    )


@kernel(inline=True)
def _leaves_at(polygon: Any, axis: int, start: float, run: float) -> float:
    """The share of a line at which it has passed a polygon along one axis."""
    if abs(run) < _NUDGE:
        return math.inf
    return ((polygon["high"][axis] if run > 0.0 else polygon["low"][axis]) - start) / run


@kernel(internal=True)
def raycast_navmesh(mesh: NavMesh, number: int, start: Vec, end: Vec) -> bool:
    """Whether a line from a place on polygon `number` reaches the end's floor without leaving the mesh."""
    run_x, run_y, came_from = end[0] - start[0], end[1] - start[1], -1
    for _ in range(len(mesh.polygons)):
        polygon = mesh.polygons[number]
        if holds(polygon, end[0], end[1]):
            return abs(closest_point_on(polygon, end, 0.0)[2] - end[2]) < SAME_STOREY
        share = min(_leaves_at(polygon, 0, start[0], run_x), _leaves_at(polygon, 1, start[1], run_y))
        x, y, onward, furthest = start[0] + run_x * share, start[1] + run_y * share, -1, share - _NUDGE
        for index in range(mesh.first_links[number], mesh.first_links[number + 1]):
            link = mesh.links[index]
            beyond = mesh.polygons[link["target"]]
            if (
                link["is_open"]
                and link["gait"] == _WALK
                and link["target"] != came_from
                and holds(beyond, x, y)
            ):
                leaves = min(_leaves_at(beyond, 0, start[0], run_x), _leaves_at(beyond, 1, start[1], run_y))
                if leaves > furthest:
                    onward, furthest = link["target"], leaves
        if onward < 0:
            break
        number, came_from = onward, number
    return False

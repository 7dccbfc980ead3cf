"""The last stages: portals each way between polygons that abut, and one-way drops from ledges.

Each drop is tried with the agent's capsule.
"""

from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import Sweeper, bind_sweep
from mozu.geometry.traversal import slots_in_boxes
from mozu.level.collision import CollisionMask
from mozu.nav.mesh import (
    CELL,
    LINK,
    MAX_BLOCKERS,
    SAME_STOREY,
    Agent,
    LinkKind,
    Links,
    NavMesh,
    Polygons,
    heights_at,
    outlines,
)
from mozu.nav.nearest_polygon import closest_point_on, holds

_HALF = CELL / 2

_SPACING = 1.5  # metres between drops along a ledge
_STRIDE = 1.125  # from the last cell to the landing
_TOLL = 2.0
_SIDES = np.array([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)])


def find_portals(mesh: NavMesh) -> Links:
    corners, rise = outlines(mesh.polygons), (0.0, 0.0, SAME_STOREY)
    sources, slots = slots_in_boxes(mesh.bvh, corners.min(axis=1) - rise, corners.max(axis=1) + rise)
    firsts = np.searchsorted(sources, np.arange(len(mesh.polygons) + 1)).astype(np.int32)
    links = np.zeros(len(sources), LINK)
    return links[: _join(mesh.polygons, firsts, mesh.bvh.triangles[slots], links)]


@kernel(internal=True)
def _are_level(first: Any, second: Any, x: float, y: float) -> bool:
    return (
        abs(closest_point_on(first, (x, y, 0.0), 0.0)[2] - closest_point_on(second, (x, y, 0.0), 0.0)[2])
        < SAME_STOREY
    )


@kernel(internal=True)
def _goes_on(polygons: Polygons, near: I32, here: Any, x: float, y: float) -> bool:
    """Whether there is floor at a point beside a polygon that is open whenever the polygon is."""
    for number in near:
        there = polygons[number]
        if holds(there, x, y) and _are_level(here, there, x, y):
            is_as_open = there["support"] == 0 or there["support"] == here["support"]
            for place in range(MAX_BLOCKERS):
                blocker = there["blockers"][place]
                is_as_open = is_as_open and (blocker == 0 or blocker == here["blockers"][place])
            if is_as_open and there["is_risky"] <= here["is_risky"]:
                return True
    return False


@kernel(internal=True)
def _place_end(
    polygons: Polygons, near: I32, link: Any, side: int, x: float, y: float, onward: tuple[float, float]
) -> None:
    """Only the middles of cells are known to be clear, so a true corner is turned at the middle of one."""
    source, target = polygons[link["source"]], polygons[link["target"]]
    ahead_x, ahead_y = onward[0] * _HALF, onward[1] * _HALF
    out_x, out_y = (-ahead_y, ahead_x) if side == 0 else (ahead_y, -ahead_x)
    before = _goes_on(polygons, near, source, x + out_x - ahead_x, y + out_y - ahead_y)
    after = _goes_on(polygons, near, target, x + out_x + ahead_x, y + out_y + ahead_y)
    link["is_loose"][side] = before and after
    if not (before and after):
        shift = 1.0 if after else -1.0 if before else 0.0
        x, y = x - out_x + ahead_x * shift, y - out_y + ahead_y * shift
    end = link["a"] if side == 0 else link["b"]
    end[0], end[1] = x, y
    end[2] = max(closest_point_on(source, (x, y, 0.0), 0.0)[2], closest_point_on(target, (x, y, 0.0), 0.0)[2])


@kernel
def _join(polygons: Polygons, firsts: I32, touching: I32, links: Links) -> int:
    """`touching` lists, polygon after polygon, those whose bounds meet its own. Counts the links."""
    count = 0
    for number in range(len(polygons)):
        source, near = polygons[number], touching[firsts[number] : firsts[number + 1]]
        for other in near:
            target, link = polygons[other], links[count]
            west, south = max(source["low"][0], target["low"][0]), max(source["low"][1], target["low"][1])
            east, north = min(source["high"][0], target["high"][0]), min(source["high"][1], target["high"][1])
            is_level = _are_level(source, target, west, south) and _are_level(source, target, east, north)
            if (west == east) == (south == north) or not is_level:
                continue
            x = 0.0 if west < east else 1.0 if east == source["high"][0] else -1.0
            y = 0.0 if south < north else 1.0 if north == source["high"][1] else -1.0
            link["source"], link["target"], link["is_open"] = number, other, True
            left = 0 if x > 0.0 or y < 0.0 else 1  # which side the north-eastern end is on
            _place_end(polygons, near, link, left, east, north, (x, y))
            _place_end(polygons, near, link, 1 - left, west, south, (x, y))
            count += 1
    return count


def find_drops(mesh: NavMesh, bvh: BVH, triangle_parts: I32, agent: Agent) -> Links:
    """`bvh` has every part where the level built it."""
    fixed = bvh._replace(roots=bvh.roots[:1], placements=bvh.placements[:1])
    sweep, sweep_fixed, links = bind_sweep(bvh), bind_sweep(fixed), _candidates(mesh, agent)
    is_clear = []
    for number, (start, end) in enumerate(zip(links["a"].tolist(), links["b"].tolist(), strict=True)):
        triangle = _in_the_way(sweep, start, end, agent)
        if part := triangle_parts[triangle] if triangle >= 0 else 0:
            links["blocker"][number] = part
        is_clear.append(_in_the_way(sweep_fixed, start, end, agent) < 0 if part else triangle < 0)
    links = links.compress(np.array(is_clear, np.bool_))
    # A slanting ledge is many small polygons, and needs no drop from each.
    places = np.column_stack(
        [links["a"] // (_SPACING * 0.7), np.sign(links["b"] - links["a"]), links["target"]]
    )
    return links.take(np.sort(np.unique(places, axis=0, return_index=True)[1]))


def _candidates(mesh: NavMesh, agent: Agent) -> Links:
    sources, starts, outward = _rim_points(mesh)
    tops, ends = heights_at(mesh.polygons.take(sources), starts), starts + outward * _STRIDE
    asked, targets, landings = _polygons_over(mesh, ends, tops - agent.drop, tops - agent.step)
    beside, top = (starts + outward * CELL)[asked], tops[asked]
    goes_on = asked[_polygons_over(mesh, beside, top - SAME_STOREY, top + SAME_STOREY)[0]]
    links = np.zeros(len(asked), LINK)
    links["source"], links["target"] = sources[asked], targets
    links["a"], links["b"] = np.column_stack([starts, tops])[asked], np.column_stack([ends[asked], landings])
    links["gait"], links["toll"], links["is_open"] = LinkKind.DROP, _TOLL, True
    is_open = mesh.polygons["is_open"]
    return links.compress(~np.isin(asked, goes_on) & is_open[links["source"]] & is_open[targets])


def _polygons_over(mesh: NavMesh, points: F64, lows: F64, highs: F64) -> tuple[I32, I32, F64]:
    """Each point's index, a polygon that passes over it (x, y) between its two heights, and that height."""
    asked, slots = slots_in_boxes(mesh.bvh, np.column_stack([points, lows]), np.column_stack([points, highs]))
    found = mesh.bvh.triangles[slots]
    heights = heights_at(mesh.polygons.take(found), points[asked])
    is_between = (lows[asked] <= heights) & (heights <= highs[asked])
    return asked[is_between], found[is_between], heights[is_between]


def _rim_points(mesh: NavMesh) -> tuple[I64, F64, F64]:
    """Middles of cells along the sides of polygons that are not wholly surrounded, and the way out."""
    polygons, links = mesh.polygons, mesh.links
    sizes = polygons["high"] - polygons["low"]
    low, high, sources, targets = polygons["low"], polygons["high"], links["source"], links["target"]
    shared = np.minimum(high[sources], high[targets]) - np.maximum(low[sources], low[targets])
    has_rim = np.bincount(sources, shared.sum(axis=1), len(polygons)) < 2 * sizes.sum(axis=1)

    owners, outward = np.repeat(np.flatnonzero(has_rim), 4), np.tile(_SIDES, (int(has_rim.sum()), 1))
    along = np.abs(outward[:, ::-1])
    cells = (sizes[owners] * along).sum(axis=1) / CELL
    counts = np.ceil(cells * CELL / _SPACING).astype(np.int64)
    sides = np.repeat(np.arange(len(owners)), counts)
    shares = (np.arange(len(sides)) - (np.cumsum(counts) - counts)[sides] + 0.5) / counts[sides]
    firsts = np.where(outward > 0, polygons["high"][owners] - CELL / 2, polygons["low"][owners] + CELL / 2)
    points = firsts[sides] + along[sides] * np.floor(shares * cells[sides])[:, None] * CELL
    return owners[sides], points, outward[sides]


def _in_the_way(sweep: Sweeper, start: Vec, end: Vec, agent: Agent) -> int:
    """The triangle that an agent meets above its step, going out over the ledge and then down, or -1."""
    radius, knee = agent.radius * 0.9, agent.step + agent.radius
    for (x, y, _), motion in (
        (start, (end[0] - start[0], end[1] - start[1], 0.0)),
        (end, (0.0, 0.0, end[2] - start[2])),
    ):
        low, high = (x, y, start[2] + knee), (x, y, start[2] + agent.height - radius)
        if (triangle := sweep(low, high, radius, motion, CollisionMask.CREATURES)[1]) >= 0:
            return triangle
    return -1

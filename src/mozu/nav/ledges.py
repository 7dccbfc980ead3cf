"""The last stage: drops from ledges, climbs up the low ones, and vaults over walls too thin to stand on.

Each is tried with the agent's capsule.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64, Bools, Vec
from mozu.core.linalg import norm
from mozu.core.strictmath import cos
from mozu.geometry.bvh import BVH, only_part
from mozu.geometry.capsules import Sweeper, bind_sweep
from mozu.geometry.raycast import cast_rays
from mozu.geometry.traversal import slots_in_boxes
from mozu.nav.mesh import (
    CELL,
    LINK,
    PLANE_TOLERANCE,
    SAME_STOREY,
    SEEN,
    SOLID,
    Agent,
    LinkKind,
    Links,
    NavMesh,
    heights_at,
    joined,
)

_SPACING = 1.5  # metres between drops along a ledge
_STRIDE = 1.125  # from the last cell to the landing
_VAULT = 1.75  # and to the landing beyond a wall
_SHORT_WALL = 2.0  # metres; one that is shorter is quicker walked round
_DROP_TOLL, _CLIMB_TOLL = 2.0, 10.0
_SQUARELY = 0.7  # the cosine of the widest angle at which a face is climbed
_HAIR = 0.02
_SKIN_DEEP = 0.15
_UP = np.array([0.0, 0.0, 1.0])
_SIDES = np.array([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)])


class _Rim(NamedTuple):
    """Middles of cells along the sides of polygons that are not wholly surrounded."""

    sources: I64
    points: F64  # (points, 3)
    outward: F64


def find_ledges(mesh: NavMesh, bvh: BVH, triangle_parts: I32, agent: Agent) -> Links:
    """`bvh` has every part where the level built it."""
    rim = rim_points(mesh)
    drops = _candidates(mesh, rim, _STRIDE, agent.drop, -agent.step)
    drops = _thinned(_passable(drops, drops["a"][:, 2], bvh, triangle_parts, agent))
    drops["gait"], drops["toll"] = LinkKind.DROP, _DROP_TOLL

    ups = drops.compress(drops["a"][:, 2] - drops["b"][:, 2] < agent.climb + PLANE_TOLERANCE)
    ups["source"], ups["target"] = ups["target"].copy(), ups["source"].copy()
    ups["a"], ups["b"] = ups["b"].copy(), ups["a"].copy()
    ups = ups.compress(np.isfinite(_crests(ups["a"], ups["b"], bvh, agent)))

    vaults = _candidates(mesh, _at_low_walls(rim, bvh, agent), _VAULT, CELL, CELL)
    crests = _crests(vaults["a"], vaults["b"], bvh, agent)
    is_low = np.isfinite(crests)
    vaults = _thinned(_passable(vaults.compress(is_low), crests[is_low], bvh, triangle_parts, agent))
    climbs = joined([ups, vaults])
    climbs["gait"], climbs["toll"] = LinkKind.CLIMB, _CLIMB_TOLL
    return joined([drops, climbs])


def _candidates(mesh: NavMesh, rim: _Rim, stride: float, below: float, above: float) -> Links:
    """From where the mesh ends to floors a stride further on, at most so far below and above."""
    tops, ends = rim.points[:, 2], (rim.points + rim.outward * stride)[:, :2]
    asked, targets, landings = polygons_over(mesh, ends, tops - below, tops + above)
    beside, top = (rim.points + rim.outward * CELL)[asked, :2], tops[asked]
    goes_on = asked[polygons_over(mesh, beside, top - SAME_STOREY, top + SAME_STOREY)[0]]
    links = np.zeros(len(asked), LINK)
    links["source"], links["target"], links["is_open"] = rim.sources[asked], targets, True
    links["a"], links["b"] = rim.points[asked], np.column_stack([ends[asked], landings])
    is_open = mesh.polygons["is_open"]
    return links.compress(~np.isin(asked, goes_on) & is_open[links["source"]] & is_open[targets])


def _passable(links: Links, heights: F64, bvh: BVH, triangle_parts: I32, agent: Agent) -> Links:
    """Those along which an agent fits at these heights. A part that is in the way becomes the blocker."""
    sweep, sweep_fixed, is_clear = bind_sweep(bvh), bind_sweep(only_part(bvh, 0)), []
    ways = zip(links["a"].tolist(), links["b"].tolist(), heights.tolist(), strict=True)
    for number, way in enumerate(ways):
        triangle = _in_the_way(sweep, *way, agent)
        if part := triangle_parts[triangle] if triangle >= 0 else 0:
            links["blocker"][number] = part
        is_clear.append(_in_the_way(sweep_fixed, *way, agent) < 0 if part else triangle < 0)
    return links.compress(np.array(is_clear, np.bool_))


def _thinned(links: Links) -> Links:
    """A slanting ledge is many small polygons, and needs no link from each."""
    places = np.column_stack(
        [links["a"] // (_SPACING * 0.7), np.sign(links["b"] - links["a"]), links["target"]]
    )
    return links.take(np.sort(np.unique(places, axis=0, return_index=True)[1]))


def _at_low_walls(rim: _Rim, bvh: BVH, agent: Agent) -> _Rim:
    """The points before something that is too high to step on, low enough to climb, and long."""
    for height, aside, is_met in (
        (agent.step, 0.0, True),
        (agent.climb, 0.0, False),
        (agent.step, -_SHORT_WALL / 2, True),
        (agent.step, _SHORT_WALL / 2, True),
    ):
        starts = rim.points + _UP * (height + _HAIR) + np.cross(rim.outward, _UP) * aside
        reach = _VAULT / 2 + abs(aside)
        is_kept = (cast_rays(bvh, starts, starts + rim.outward * reach, SOLID).triangles >= 0) == is_met
        rim = _Rim(*(each[is_kept] for each in rim))
    return rim


def _crests(starts: F64, ends: F64, bvh: BVH, agent: Agent) -> F64:
    """The height of the top of the face between each two; not a number unless an agent can climb it."""
    ways = (ends - starts) * (1.0, 1.0, 0.0)
    knees = starts + _UP * (agent.step + _HAIR)
    faces = cast_rays(bvh, knees, knees + ways, SOLID)
    ways /= norm(ways, axis=1)[:, None]
    is_faced = (faces.triangles >= 0) & (np.abs((faces.normals * ways).sum(axis=1)) > _SQUARELY)

    def floors_at(beyond: float) -> tuple[F64, Bools]:
        """And whether each can be stood on. The top of a clip brush is a fence, unless it hugs something."""
        above = starts + ways * (faces.distances + beyond)[:, None] + _UP * (agent.climb + agent.step)
        floors = cast_rays(bvh, above, above - _UP * (agent.climb + 2 * agent.step), SOLID)
        points = above - _UP * floors.distances[:, None]
        is_seen = cast_rays(bvh, points + _UP * _HAIR, points - _UP * _SKIN_DEEP, SEEN).triangles >= 0
        return points[:, 2], is_seen & (np.abs(floors.normals[:, 2]) > cos(math.radians(agent.slope)))

    (edges, can_stand), (further, _), (before, _), (feet, _) = map(floors_at, (0.05, 0.3, -0.1, -0.6))
    tops = np.maximum(edges, further)
    is_ledge = is_faced & can_stand & (edges - before > agent.step) & (tops - edges < CELL)
    return np.where(is_ledge & (edges - np.minimum(feet, before) <= agent.climb + 1e-3), tops, np.nan)


def polygons_over(mesh: NavMesh, points: F64, lows: F64, highs: F64) -> tuple[I32, I32, F64]:
    """Each point's index, a polygon that passes over it (x, y) between its two heights, and that height."""
    asked, slots = slots_in_boxes(mesh.bvh, np.column_stack([points, lows]), np.column_stack([points, highs]))
    found = mesh.bvh.triangles[slots]
    heights = heights_at(mesh.polygons.take(found), points[asked])
    is_between = (lows[asked] <= heights) & (heights <= highs[asked])
    return asked[is_between], found[is_between], heights[is_between]


def rim_points(mesh: NavMesh) -> _Rim:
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
    points = np.column_stack([points, heights_at(polygons.take(owners[sides]), points)])
    return _Rim(owners[sides], points, np.pad(outward[sides], ((0, 0), (0, 1))))


def _in_the_way(sweep: Sweeper, start: Vec, end: Vec, top: float, agent: Agent) -> int:
    """The triangle that an agent meets above its step, going up to a height, across and down; or -1."""
    radius, knee = agent.radius * 0.9, agent.step + agent.radius
    for (x, y, _), motion in (
        (start, (end[0] - start[0], end[1] - start[1], 0.0)),
        (end, (0.0, 0.0, end[2] - top)),
        *([(start, (0.0, 0.0, start[2] - top))] if top > start[2] else []),
    ):
        low, high = (x, y, top + knee), (x, y, top + agent.height - radius)
        if (triangle := sweep(low, high, radius, motion, SOLID)[1]) >= 0:
            return triangle
    return -1

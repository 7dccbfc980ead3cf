"""The last stage: drops from ledges, climbs up the low ones, and vaults over walls too thin to stand on.

Each is tried with the agent's capsule.
"""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import F64, I32, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm
from mozu.core.strictmath import cos
from mozu.geometry.bvh import BVH, only_part
from mozu.geometry.capsules import first_capsule_hit
from mozu.geometry.raycast import cast_rays
from mozu.geometry.traversal import slots_in_boxes
from mozu.geometry.vectors import length, unit
from mozu.nav.brinks import SPACING, Rim, rim_points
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

_STRIDE = 1.125  # from the last cell to the landing
_VAULT = 1.75  # and to the landing beyond a wall
_SHORT_WALL = 2.0  # metres; one that is shorter is quicker walked round
_DROP_TOLL, _CLIMB_TOLL = 2.0, 10.0
_SQUARELY = 0.7  # the cosine of the widest angle at which a face is climbed
_HAIR = 0.02
_SKIN_DEEP = 0.15
_UP = np.array([0.0, 0.0, 1.0])


def find_ledges(mesh: NavMesh, bvh: BVH, triangle_parts: I32, agent: Agent) -> Links:
    """`bvh` has every part where the level built it."""
    rim = rim_points(mesh, only_brinks=True)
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


def _candidates(mesh: NavMesh, rim: Rim, stride: float, below: float, above: float) -> Links:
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
    is_clear = np.empty(len(links), np.bool_)
    _try_links(links, heights.copy(), bvh, only_part(bvh, 0), triangle_parts, agent, is_clear)
    return links.compress(is_clear)


def _thinned(links: Links) -> Links:
    """A slanting ledge is many small polygons, and needs no link from each."""
    places = np.column_stack(
        [links["a"] // (SPACING * 0.7), np.sign(links["b"] - links["a"]), links["target"]]
    )
    order = np.lexsort(places.T)
    is_first = np.diff(places[order], axis=0, prepend=np.nan).any(axis=1)
    return links.take(np.sort(order[is_first]))


def _at_low_walls(rim: Rim, bvh: BVH, agent: Agent) -> Rim:
    """The points before something that is too high to step on, low enough to climb, and long."""
    for height, aside, is_met in (
        (agent.step, 0.0, True),
        (agent.climb, 0.0, False),
        (agent.step, -_SHORT_WALL / 2, True),
        (agent.step, _SHORT_WALL / 2, True),
    ):
        starts = rim.points + _UP * (height + _HAIR) + rim.outward[:, [1, 0, 2]] * (aside, -aside, 0.0)
        reach = _VAULT / 2 + abs(aside)
        is_kept = (cast_rays(bvh, starts, starts + rim.outward * reach, SOLID).triangles >= 0) == is_met
        rim = Rim(*(each.compress(is_kept, axis=0) for each in rim))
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


@kernel(internal=True)
def _in_the_way(bvh: BVH, link: Any, top: float, agent: Agent) -> int:
    """The triangle that an agent meets above its step, going up to a height, across and down; or -1."""
    radius, knee, start, end = agent.radius * 0.9, agent.step + agent.radius, link.a, link.b
    legs = (
        (start[0], start[1], (end[0] - start[0], end[1] - start[1], 0.0)),
        (end[0], end[1], (0.0, 0.0, end[2] - top)),
        (start[0], start[1], (0.0, 0.0, start[2] - top)),
    )
    for leg in range(3 if top > start[2] else 2):
        x, y, motion = legs[leg]
        low, high = (x, y, top + knee), (x, y, top + agent.height - radius)
        slot = first_capsule_hit(bvh, low, high, radius, unit(motion), length(motion), SOLID).triangle
        if slot >= 0:
            return bvh.triangles[slot]
    return -1


@kernel
def _try_links(
    links: Links, heights: F64, bvh: BVH, fixed: BVH, triangle_parts: I32, agent: Agent, is_clear: Bools
) -> None:
    for number, link in enumerate(links):
        triangle = _in_the_way(bvh, link, heights[number], agent)
        if triangle >= 0 and triangle_parts[triangle]:
            link.blocker = triangle_parts[triangle]
            triangle = _in_the_way(fixed, link, heights[number], agent)
        is_clear[number] = triangle < 0

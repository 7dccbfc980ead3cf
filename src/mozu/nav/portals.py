"""The graph that A* searches: faces, and the portals that lead out of each.

Within a patch a portal is an edge, and is always open. Seams and the links that are not walked are switched.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm
from mozu.nav.buffers import lazy_zeros, signed
from mozu.nav.faces import CORNER, Corners, Faces, faces_at
from mozu.nav.mesh import LinkKind, NavMesh, joined
from mozu.nav.patches import SEAM
from mozu.nav.regions import FREE
from mozu.nav.sides import Sides

PORTAL = np.dtype(
    [
        ("left", "<f8", (2,)),  # of a link that is not walked, where it starts
        ("right", "<f8", (2,)),  # and where it ends
        ("toll", "<f4"),  # metres, with the length of such a link
        ("ends", "<u4", (2,)),  # those two, as corners
        ("target", "<u4"),
        (
            "onward",
            "<i4",
        ),  # the portal that must come next, if the only others go back or into dead ends; or -1
        ("zone", "<i4"),  # whose landmarks bound the cost from its ends, or -1
        ("rank", "<i4"),  # as in regions.py
        ("gait", "u1"),
        ("is_dead_end", "?"),  # all that lies beyond it can be left only by coming back
    ],
    align=True,
)
Portals = NDArray[Any]


class PortalGraph(NamedTuple):
    portals: Portals  # by source
    firsts: I32  # (faces + 1,)
    exits: I32  # (faces,): the one face by which a dead end is left, or -1
    corners: Corners


class Crossings(NamedTuple):
    """The portals that can be shut, and for each an outer link that is shut with it."""

    portals: I64
    links: I64


def sources_of(graph: PortalGraph) -> I32:
    return np.arange(len(graph.exits), dtype=np.int32).repeat(np.diff(graph.firsts))


def outer_links(mesh: NavMesh, sides: Sides, welds: I32) -> tuple[I64, I64]:
    """Those across seams, and then those that are not walked; and which side of its source each seam is."""
    seams = np.flatnonzero(welds == SEAM)
    places = np.searchsorted(sides.firsts, seams.astype(np.int32), side="right") - 1
    crossing = mesh.first_links[places // 4] + sides.borders["nth"][seams]
    return np.append(crossing, np.flatnonzero(mesh.links["gait"] != LinkKind.WALK)), places % 4


def portal_graph(mesh: NavMesh, faces: Faces, outer: I64, seam_sides: I64) -> tuple[PortalGraph, Crossings]:
    rows, sources, targets, ends = _outer_portals(mesh, faces, outer, seam_sides)
    inner, links = np.flatnonzero(faces.beyond >= 0), mesh.links.take(outer[rows])
    sources = np.append(np.searchsorted(faces.outlines.firsts, inner, side="right") - 1, sources)
    portals, corners = np.zeros(len(sources), PORTAL), joined([faces.corners, ends.ravel()])
    portals["ends"] = np.vstack([faces.ends[inner], len(faces.corners) + np.arange(ends.size).reshape(-1, 2)])
    places = corners["point"][:, :2][portals["ends"]]
    portals["left"], portals["right"] = places[:, 0], places[:, 1]
    portals["target"], added = np.append(faces.beyond[inner], targets), portals[len(inner) :]
    portals["zone"], portals["rank"], added["gait"] = -1, FREE, links["gait"]
    added["toll"] = links["toll"] + norm(links["b"] - links["a"]) * (links["gait"] != LinkKind.WALK)

    order = np.argsort(sources, kind="stable")
    firsts = np.searchsorted(sources[order], np.arange(len(faces.heights) + 1)).astype(np.int32)
    graph = PortalGraph(
        portals.take(order, out=lazy_zeros(PORTAL, len(order)), mode="clip"),
        firsts,
        np.full(len(faces.heights), -1, np.int32),
        corners,
    )
    _mark_dead_ends(graph.portals, graph.firsts, graph.exits)
    _mark_runs(graph.portals, graph.firsts, order < len(inner))
    switched = np.flatnonzero(order >= len(inner))
    return graph, Crossings(switched, rows[order[switched] - len(inner)])


def _outer_portals(mesh: NavMesh, faces: Faces, outer: I64, sides: I64) -> tuple[I64, I32, I32, Corners]:
    """For each: which of the links stands for it, its two faces, and its two ends.

    The links across one seam between two faces make one portal.
    """
    links, seams = mesh.links.take(outer), len(sides)
    points = np.stack([links["a"], links["b"]], axis=1)
    rectangles = np.column_stack([links["source"], links["target"]])
    lows, highs = (mesh.polygons[each][rectangles[:seams]] for each in ("low", "high"))
    places: F64 = points[..., :2].copy()
    places[:seams] = ((lows.max(axis=1) + highs.min(axis=1)) / 2)[:, None]
    pairs = np.empty(rectangles.shape, np.int32)
    faces_at(faces.outlines, rectangles.ravel(), places.reshape(-1, 2), pairs.ravel())

    ends = np.zeros((len(links), 2), CORNER)
    ends["point"], ends["rectangle"] = points, rectangles
    is_before = ((lows[:, :1] <= points[:seams, :, :2]) & (points[:seams, :, :2] <= highs[:, :1])).all(axis=2)
    ends["rectangle"][:seams] = np.where(is_before, rectangles[:seams, :1], rectangles[:seams, 1:])
    ends["is_loose"][:seams] = True

    keys = (pairs[:seams, 0].astype(np.int64) << 32 | pairs[:seams, 1]) << 2 | sides
    leftward = places[np.arange(seams), 0, sides & 1] * np.where(sides < 2, 1.0, -1.0)
    order = np.lexsort((leftward, keys))
    rights, lefts = (order[np.diff(keys[order], **{end: -1}) != 0] for end in ("prepend", "append"))
    ends[rights, 0] = ends[lefts, 0]
    rows = np.append(rights, np.arange(seams, len(links)))
    return rows, pairs[rows, 0], pairs[rows, 1], ends.take(rows, axis=0)


@kernel
def _mark_dead_ends(portals: Portals, firsts: I32, exits: I32) -> None:
    """A face is one if all its portals lead to one other face, or into its own dead ends."""
    for start in range(len(exits)):
        face = start
        while face >= 0 and exits[face] < 0:
            way_out, ways = -1, 0
            for index in range(firsts[face], firsts[face + 1]):
                target = signed(portals[index].target)
                if exits[target] != face and target != face and target != way_out:
                    way_out, ways = target, ways + 1
            exits[face] = face = way_out if ways == 1 else -1
    for face in range(len(exits)):
        for index in range(firsts[face], firsts[face + 1]):
            portals[index].is_dead_end = exits[portals[index].target] == face


@kernel
def _mark_runs(portals: Portals, firsts: I32, is_inner: Bools) -> None:
    for face in range(len(firsts) - 1):
        for index in range(firsts[face], firsts[face + 1]):
            target, onward, ways = portals[index].target, -1, 0
            for other in range(firsts[target], firsts[target + 1]):
                if portals[other].target != face and not portals[other].is_dead_end:
                    onward, ways = other, ways + 1
                if ways > 1:
                    break
            portals[index].onward = onward if ways == 1 and is_inner[onward] else -1

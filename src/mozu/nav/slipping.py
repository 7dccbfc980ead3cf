"""Where rectangles meet in open floor there is no true corner, and a way can slip to its other side."""

from typing import Any

from mozu.core.arrays import I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, length, sub
from mozu.nav.mesh import AROUND, CELL, LinkKind, Links, NavMesh
from mozu.nav.nearest_polygon import closest_point_on

_WALK = int(LinkKind.WALK)
_KERB = 0.3  # metres; anything higher or deeper is better gone round than cut across
_MOST_LINKS = 256  # of one polygon, that a byte can tell apart


@kernel(inline=True)
def _end(link: Any, side: int) -> Vec:
    return fetch(link["a"]) if side == 0 else fetch(link["b"])


@kernel(inline=True)
def _ends_at(link: Any, side: int, point: Vec) -> bool:
    x, y, _ = _end(link, side)
    return (x == point[0]) & (y == point[1]) & (link["gait"] == _WALK)


@kernel(internal=True)
def _go_round(mesh: NavMesh, link: Any, side: int) -> bool:
    """Notes the other way round one end of a portal. False if there is none worth taking."""
    point, polygon = _end(link, side), link["source"]
    here = closest_point_on(mesh.polygons[polygon], point, 0.0)[2]
    there = closest_point_on(mesh.polygons[link["target"]], point, 0.0)[2]
    for step in range(AROUND):
        onward, nth = mesh.links[mesh.first_links[polygon] : mesh.first_links[polygon + 1]][:_MOST_LINKS], 0
        while nth < len(onward) and not _ends_at(onward[nth], 1 - side, point):
            nth += 1
        if nth == len(onward):
            break
        link["round"][side, step], polygon = nth, onward[nth]["target"]
        height = closest_point_on(mesh.polygons[polygon], point, 0.0)[2]
        # A crack ends at a true corner, so a way through it would still have to turn.
        is_crack = length(sub(fetch(onward[nth]["a"]), fetch(onward[nth]["b"]))) < CELL
        if is_crack or not min(here, there) - _KERB < height < max(here, there) + _KERB:
            break
        if polygon == link["target"]:
            return True
    return False


@kernel
def find_reroutes(mesh: NavMesh) -> None:
    for link in mesh.links:
        for side in range(2):
            link["is_loose"][side] = link["is_loose"][side] and _go_round(mesh, link, side)


@kernel(inline=True)
def reroute(
    links: Links, first_links: I32, corridor: I32, count: int, place: int, side: int
) -> tuple[int, int]:
    """Leads a trail round the other side of a loose end. Its new count and the first place changed, or -1."""
    point, first, end = _end(links[corridor[place]], side), place, place + 1
    while first > 0 and _ends_at(links[corridor[first - 1]], side, point):
        first -= 1
    while end < count and _ends_at(links[corridor[end]], side, point):
        end += 1
    entry, target = links[corridor[first]], links[corridor[end - 1]]["target"]
    polygon, steps, spare = entry["source"], 0, len(corridor) - AROUND
    if not entry["is_loose"][side] or count + AROUND > spare:
        return -1, -1
    while polygon != target:
        if steps == AROUND:
            return -1, -1
        onward = first_links[polygon] + entry["round"][side, steps]
        if not (links[onward]["is_open"] & _ends_at(links[onward], 1 - side, point)):
            return -1, -1
        corridor[spare + steps], polygon, steps = onward, links[onward]["target"], steps + 1
    gain = first + steps - end
    for moved in range(count - end if gain else 0):
        later = count - 1 - moved if gain > 0 else end + moved
        corridor[later + gain] = corridor[later]
    for step in range(steps):
        corridor[first + step] = corridor[spare + step]
    return count + gain, first

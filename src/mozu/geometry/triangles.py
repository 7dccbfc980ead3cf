"""One triangle against a ray or a segment. A triangle with no area counts as its edges."""

import math

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, cross, dot, sub

# As a share of the triangle. Neighbours overlap by this much, so no ray slips between them.
EDGE_TOLERANCE = 1e-7
EDGE_ON = 1e-20  # the squared sine below which a triangle has no area, as a ray sees it


@kernel(inline=True)
def ray_triangle(origin: Vec, direction: Vec, a: Vec, b: Vec, c: Vec) -> float:
    """How many `direction`s from the origin the triangle is met, from either side; else infinity."""
    ab, ac = sub(b, a), sub(c, a)
    across = cross(direction, ac)
    determinant = dot(ab, across)
    offset = sub(origin, a)
    inverse = 1.0 / determinant
    u = dot(offset, across) * inverse
    if not -EDGE_TOLERANCE <= u <= 1.0 + EDGE_TOLERANCE:
        return math.inf
    lifted = cross(offset, ab)
    v = dot(direction, lifted) * inverse
    distance = dot(ac, lifted) * inverse
    if v < -EDGE_TOLERANCE or u + v > 1.0 + EDGE_TOLERANCE or distance < 0.0:
        return math.inf
    if determinant * determinant < EDGE_ON * dot(ab, ab) * dot(ac, ac) * dot(direction, direction):
        return math.inf  # edge on, or with no area: u and v were only rounding
    return distance


@kernel(inline=True)
def _share(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 1e-24 else 0.0


@kernel(internal=True)
def _between_segments(p: Vec, q: Vec, a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The shortest way from segment ab to segment pq, and where on ab it starts."""
    pq, ab, ap = sub(q, p), sub(b, a), sub(p, a)
    pq_pq, ab_ab, pq_ab, pq_ap, ab_ap = dot(pq, pq), dot(ab, ab), dot(pq, ab), dot(pq, ap), dot(ab, ap)
    on_pq = _share(pq_ab * ab_ap - pq_ap * ab_ab, pq_pq * ab_ab - pq_ab * pq_ab)
    on_ab = _share(pq_ab * on_pq + ab_ap, ab_ab)
    on_pq = _share(pq_ab * on_ab - pq_ap, pq_pq)
    start = along(a, ab, on_ab)
    return sub(along(p, pq, on_pq), start), start


@kernel(inline=True)
def _is_over(point: Vec, normal: Vec, a: Vec, b: Vec, c: Vec) -> bool:
    return (
        dot(cross(sub(b, a), sub(point, a)), normal) >= 0.0
        and dot(cross(sub(c, b), sub(point, b)), normal) >= 0.0
        and dot(cross(sub(a, c), sub(point, c)), normal) >= 0.0
    )


@kernel(internal=True)
def triangle_to_segment(p: Vec, q: Vec, a: Vec, b: Vec, c: Vec) -> tuple[Vec, Vec]:
    """The shortest way from triangle abc to segment pq, and where it starts. Zero if pq pierces it."""
    ab, ac = sub(b, a), sub(c, a)
    normal = cross(ab, ac)
    size = dot(normal, normal)
    if size > 1e-20 * dot(ab, ab) * dot(ac, ac):
        p_height, q_height = dot(sub(p, a), normal), dot(sub(q, a), normal)
        if p_height * q_height < 0.0:
            nearest, height = along(p, sub(q, p), p_height / (p_height - q_height)), 0.0
        elif abs(p_height) <= abs(q_height):
            nearest, height = p, p_height / size
        else:
            nearest, height = q, q_height / size
        if _is_over(nearest, normal, a, b, c):
            way = (normal[0] * height, normal[1] * height, normal[2] * height)
            return way, sub(nearest, way)
    way, start = _between_segments(p, q, a, b)
    for edge_start, edge_end in ((b, c), (c, a)):
        other_way, other_start = _between_segments(p, q, edge_start, edge_end)
        if dot(other_way, other_way) < dot(way, way):
            way, start = other_way, other_start
    return way, start

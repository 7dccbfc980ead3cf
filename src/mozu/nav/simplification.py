"""Makes a surface of many triangles into few convex faces, whose corners are all on walls.

Vertices in open floor go, and so do the nooks of a wall that runs in steps across the cells. A taut path
enters none of those, so none grows longer. The floor only shrinks, and no way is closed.
"""

from typing import Any

import numpy as np

from mozu.core.arrays import I64
from mozu.core.jit.kernel import kernel
from mozu.nav.buffers import signed, unsigned
from mozu.nav.mesh import CELL
from mozu.nav.triangulation import GONE, WALL, Edges, Surface, Vertices, chain, next_spoke, turn

DEEPEST_NOOK = 1.2 * CELL
# Only the middles of cells are known to be clear, so corners are moved there: by turns, to share narrow ways.
_MOVES = (CELL / 4, CELL * 7 / 32, CELL / 32)
_BLOCK_BITS = 12  # so many vertices fit the processor's cache


def simplify(surface: Surface) -> None:
    vertices, edges = surface
    _remove_vertices(vertices, edges)
    kept = np.flatnonzero(vertices["edge"] >= 0)
    inner = np.flatnonzero(edges["twin"] > np.arange(len(edges), dtype=np.int32))
    waiting = np.empty(4 * len(inner) + 4, np.int64)
    for move in _MOVES:
        _make_delaunay(vertices, edges, inner, waiting)
        _move_inward(vertices, edges, kept, move)
    starts, ends = (vertices.take(edges["origin"][each]) for each in (inner, edges["twin"][inner]))
    lengths = np.square(ends["x"] - starts["x"]) + np.square(ends["y"] - starts["y"])
    _merge_faces(vertices, edges, inner[np.argsort(-lengths, kind="stable")])


@kernel(inline=True)
def _tip(vertices: Vertices, edges: Edges, edge: int) -> Any:
    """The vertex of its triangle that is not on it."""
    return vertices[edges[edges[edge].before].origin]


@kernel(inline=True)
def _head(vertices: Vertices, edges: Edges, edge: int) -> Any:
    return vertices[edges[edges[edge].next].origin]


@kernel(inline=True)
def _let_go(vertices: Vertices, edges: Edges, edge: int) -> None:
    """Has its vertex hold on to another edge."""
    vertex = vertices[edges[edge].origin]
    vertex.edge = edges[edges[edge].twin].next if vertex.edge == edge else vertex.edge


@kernel(inline=True)
def _flip(vertices: Vertices, edges: Edges, edge: int) -> None:
    """Makes it the other diagonal of its two triangles."""
    twin = unsigned(edges[edge].twin)
    _let_go(vertices, edges, edge)
    _let_go(vertices, edges, twin)
    a, b, c, d = edges[edge].next, edges[edge].before, edges[twin].next, edges[twin].before
    edges[edge].origin, edges[twin].origin = edges[d].origin, edges[b].origin
    for first, second, third in ((c, unsigned(edge), b), (d, a, twin)):
        chain(edges, first, second)
        chain(edges, second, third)
        chain(edges, third, first)


@kernel(inline=True)
def _flip_spokes(vertices: Vertices, edges: Edges, vertex: Any, spare: int, may_flatten: bool) -> bool:
    """Flips a vertex's inner edges away until it has `spare`. The last flip may leave it a flat triangle."""
    first = signed(vertex.edge)
    edge, spokes, refused = next_spoke(edges, first), signed(edges[first].twin >= 0), 0
    while edge >= 0 and edge != first:
        edge, spokes = next_spoke(edges, edge), spokes + 1
    edge = first
    while spokes > spare and refused <= spokes:
        onward, twin, refused = next_spoke(edges, unsigned(edge)), edges[unsigned(edge)].twin, refused + 1
        if twin >= 0:
            right, left = _tip(vertices, edges, unsigned(twin)), _tip(vertices, edges, unsigned(edge))
            area = turn(vertex, right, left)
            is_open = (area > 0.0) | ((area == 0.0) & may_flatten & (spokes == spare + 1))
            if is_open & (turn(right, _head(vertices, edges, unsigned(edge)), left) > 0.0):
                _flip(vertices, edges, unsigned(edge))
                spokes, refused = spokes - 1, 0
        edge = onward if onward >= 0 else first
    return spokes == spare


@kernel(inline=True)
def _drop_hub(vertices: Vertices, edges: Edges, vertex: Any) -> None:
    """Its three triangles become one."""
    spoke = signed(vertex.edge)
    for _ in range(3):
        back, rim = edges[spoke].before, edges[spoke].next
        onward, corner = edges[back].twin, vertices[edges[back].origin]
        chain(edges, rim, edges[onward].next)
        corner.edge = edges[onward].next if corner.edge == back else corner.edge
        edges[back].twin, edges[onward].twin, spoke = GONE, GONE, onward
    vertex.edge = GONE


@kernel(inline=True)
def _drop_ear(vertices: Vertices, edges: Edges, vertex: Any) -> bool:
    """The inner edge of its one triangle becomes the wall, unless that is all of its patch."""
    out = edges[vertex.edge]
    chord, back = edges[out.next], edges[out.before]
    if chord.twin < 0:
        return False
    edges[chord.twin].twin, vertices[back.origin].edge = WALL, chord.twin
    vertices[back.origin].is_stuck = vertices[chord.origin].is_stuck = False
    out.twin = chord.twin = back.twin = vertex.edge = GONE
    return True


@kernel(inline=True)
def _is_near_chord(vertex: Any, start: Any, end: Any) -> bool:
    x, y, off_x, off_y = end.x - start.x, end.y - start.y, vertex.x - start.x, vertex.y - start.y
    share = min(max((off_x * x + off_y * y) / (x * x + y * y + 1e-12), 0.0), 1.0)
    off_x, off_y = off_x - share * x, off_y - share * y
    return off_x * off_x + off_y * off_y <= DEEPEST_NOOK * DEEPEST_NOOK


@kernel(inline=True)
def _is_nook(vertices: Vertices, vertex: Any, first: int, last: int) -> bool:
    """Whether all that there was of the wall between two vertices is near their chord, and is no seam."""
    start, end, number = vertices[first], vertices[last], first
    is_nook = _is_near_chord(vertex, start, end)
    while is_nook and number != last:
        passed = vertices[number]
        is_nook, number = _is_near_chord(passed, start, end) and not passed.starts_seam, passed.after
    return is_nook


@kernel(internal=True)
def _remove(vertices: Vertices, edges: Edges, number: int) -> bool:
    vertex = vertices[number]
    edge = signed(vertex.edge)
    is_inner = is_straight = edges[edge].twin >= 0
    if not is_inner:
        after = edges[edges[edge].next].origin
        while next_spoke(edges, edge) >= 0:
            edge = next_spoke(edges, edge)
        before = edges[edges[edge].before].origin
        a, b = vertices[before], vertices[after]
        bend, onward = (
            turn(a, vertex, b),
            (vertex.x - a.x) * (b.x - vertex.x) + (vertex.y - a.y) * (b.y - vertex.y),
        )
        is_straight = bend == 0.0 and onward > 0.0
        if not (is_straight or (bend > 0.0 and _is_nook(vertices, vertex, before, after))):
            vertex.is_stuck = True
            return False
    if not _flip_spokes(vertices, edges, vertex, 3 if is_inner else 0, is_straight):
        return False
    if is_inner:
        _drop_hub(vertices, edges, vertex)
    return is_inner or _drop_ear(vertices, edges, vertex)


@kernel
def _remove_vertices(vertices: Vertices, edges: Edges) -> None:
    """First every other one, and so on: taken in order, they would leave ever larger fans to the next."""
    for first in range(0, len(vertices), 1 << _BLOCK_BITS):
        for stride in range(_BLOCK_BITS):
            for number in range(
                first + (1 << stride) - 1, min(first + (1 << _BLOCK_BITS), len(vertices)), 2 << stride
            ):
                _remove(vertices, edges, number)
    has_changed = True
    while has_changed:
        has_changed = False
        for number in range(len(vertices)):
            if vertices[number].edge >= 0 and not vertices[number].is_stuck:
                has_changed |= _remove(vertices, edges, number)


@kernel(inline=True)
def _facing(a: Any, b: Any, tip: Any) -> tuple[float, float]:
    """The cosine and sine of a triangle's angle at its tip, both times the sides that meet there."""
    return (a.x - tip.x) * (b.x - tip.x) + (a.y - tip.y) * (b.y - tip.y), turn(a, b, tip)


@kernel
def _make_delaunay(vertices: Vertices, edges: Edges, inner: I64, waiting: I64) -> None:
    """Lawson's flips, which leave no triangle thinner than it must be."""
    for start in inner:
        waiting[0], count = start, 1
        while 0 < count < len(waiting) - 4:
            count -= 1
            edge = waiting[count]
            twin = edges[edge].twin
            if twin < 0:
                continue
            a, b = vertices[edges[edge].origin], vertices[edges[twin].origin]
            cosine, sine = _facing(a, b, _tip(vertices, edges, unsigned(edge)))
            other_cosine, other_sine = _facing(b, a, _tip(vertices, edges, unsigned(twin)))
            if cosine * other_sine < -other_cosine * sine:
                for side in (edges[edge].next, edges[edge].before, edges[twin].next, edges[twin].before):
                    waiting[count], count = side, count + 1
                _flip(vertices, edges, unsigned(edge))


@kernel
def _move_inward(vertices: Vertices, edges: Edges, kept: I64, move: float) -> None:
    """Each corner that juts, unless that would turn a triangle over."""
    for number in kept:
        vertex, edge = vertices[number], signed(vertices[number].edge)
        x, y = vertex.x, vertex.y
        vertex.x, vertex.y = x + vertex.inward[0] * move, y + vertex.inward[1] * move
        while edge >= 0 and (vertex.x != x or vertex.y != y):
            if (
                turn(vertex, _head(vertices, edges, unsigned(edge)), _tip(vertices, edges, unsigned(edge)))
                <= 0.0
            ):
                vertex.x, vertex.y = x, y
            edge = next_spoke(edges, edge)


@kernel(inline=True)
def _is_convex_without(vertices: Vertices, edges: Edges, edge: int) -> bool:
    """Whether the corner at its origin would be."""
    after = _head(vertices, edges, edges[edges[edge].twin].next)
    return turn(_tip(vertices, edges, edge), vertices[edges[edge].origin], after) >= 0.0


@kernel
def _merge_faces(vertices: Vertices, edges: Edges, inner: I64) -> None:
    """Hertel and Mehlhorn's way: each edge goes that convexity can spare."""
    for index in inner:
        edge, twin = unsigned(index), unsigned(edges[index].twin)
        if _is_convex_without(vertices, edges, edge) and _is_convex_without(vertices, edges, twin):
            chain(edges, edges[edge].before, edges[twin].next)
            chain(edges, edges[twin].before, edges[edge].next)
            edges[edge].twin = edges[twin].twin = GONE

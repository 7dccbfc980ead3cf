"""Solids, as manifold3d's `Manifold`: `+` joins two, `-` cuts and `^` keeps what they share.

An outline lies across an axis, and its columns are the two other coordinates in x, y, z order.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal

import numpy as np
from manifold3d import CrossSection, Manifold, Mesh64, OpType, triangulate
from numpy.typing import ArrayLike

from forge.modelling.outlines import inset, oval, signed_area
from mozu.core.arrays import F64, I64
from mozu.formats.transforms import unit

Axis = Literal["x", "y", "z"]
Span = tuple[float, float]


def ring(outline: ArrayLike, axis: Axis, at: float) -> F64:
    """An outline stood in space, across `axis`."""
    return np.insert(np.asarray(outline, np.float64), "xyz".index(axis), at, axis=1)


def loft(rings: ArrayLike) -> Manifold:
    """A skin over (rings, points, 3), closed at both ends."""
    points = np.asarray(rings, np.float64)
    count, sides, _ = points.shape
    here = np.arange((count - 1) * sides)
    beside = here - here % sides + (here + 1) % sides
    triangles = np.concatenate(
        [
            np.column_stack([here, beside, beside + sides]),
            np.column_stack([here, beside + sides, here + sides]),
            _cap(points[0])[:, ::-1],
            _cap(points[-1]) + len(here),
        ]
    )
    vertices = points.reshape(-1, 3)
    if np.linalg.det(vertices[triangles]).sum() < 0:  # a negative volume: inside out
        triangles = triangles[:, ::-1]
    return Manifold(Mesh64(vertices.copy(), np.ascontiguousarray(triangles, np.uint64)))


def _cap(points: F64) -> I64:
    """Triangles that fill a ring, wound as it is."""
    centred = points - points.mean(axis=0)
    flat = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    return np.asarray(triangulate([flat * (np.sign(signed_area(flat)), 1)]), np.int64)


def extrude(outline: ArrayLike, axis: Axis, span: Span, bevel: float = 0.0, steps: int = 1) -> Manifold:
    """A prism whose two rims are chamfered, or rounded if `steps` is more than 1."""
    points = np.asarray(outline, np.float64)
    low, high = sorted(span)
    angles = np.linspace(0, np.pi / 2, steps + 1) if bevel else np.zeros(1)
    rim = [(inset(points, bevel * (1 - np.sin(angle))), bevel * (1 - np.cos(angle))) for angle in angles]
    return loft(
        [ring(edge, axis, low + depth) for edge, depth in rim]
        + [ring(edge, axis, high - depth) for edge, depth in reversed(rim)]
    )


def box(x: Span, y: Span, z: Span, bevel: float = 0.0, steps: int = 1) -> Manifold:
    """A box whose twelve edges are chamfered, or rounded if `steps` is more than 1."""
    low, high = np.sort([x, y, z]).T
    octant = unit([mix for mix in product(range(steps + 1), repeat=3) if sum(mix) == steps])
    reach = (high - low) / 2 - bevel + octant * bevel
    signs = np.array(list(product((-1, 1), repeat=3)))
    return Manifold.hull_points(((low + high) / 2 + signs[:, None] * reach).reshape(-1, 3))


def lathe(profile: ArrayLike, axis: Axis, sides: int = 16, at: Sequence[float] = (0, 0)) -> Manifold:
    """Turns (place along the axis, radius) rows about an axis through `at`. Both ends are closed."""
    rows = np.asarray(profile, np.float64)
    return hoop(np.vstack([(rows[0, 0], 0), rows, (rows[-1, 0], 0)]), axis, sides, at)


def hoop(section: ArrayLike, axis: Axis, sides: int = 16, at: Sequence[float] = (0, 0)) -> Manifold:
    """Turns a closed outline of (place along the axis, radius) rows about an axis through `at`."""
    upright = CrossSection.even_odd([np.asarray(section, np.float64)[:, ::-1].copy()]).revolve(sides)
    columns = {"x": [2, 0, 1], "y": [0, 2, 1], "z": [0, 1, 2]}[axis]
    return upright.translate((at[0], at[1], 0)).transform(np.eye(3, 4)[columns])


def rod(
    axis: Axis, span: Span, radius: float, at: Sequence[float] = (0, 0), sides: int = 12, bevel: float = 0.0
) -> Manifold:
    """A cylinder along an axis through `at`."""
    return extrude(oval(2 * radius, 2 * radius, sides, at=at), axis, span, bevel)


def sweep(path: ArrayLike, section: ArrayLike, scales: ArrayLike = 1.0) -> Manifold:
    """Carries a section along a path without twisting. Its first column starts as near to +X as it can."""
    points, outline = np.asarray(path, np.float64), np.asarray(section, np.float64)
    legs = unit(np.diff(points, axis=0))
    headings = unit(np.vstack([legs[:1], legs]) + np.vstack([legs, legs[-1:]]))
    across = np.eye(3)[int(abs(headings[0, 0]) > 0.9)]
    rings = []
    for point, heading, scale in zip(points, headings, np.broadcast_to(scales, len(points)), strict=True):
        across = unit(across - heading * (across @ heading))
        rings.append(point + scale * outline @ [across, np.cross(across, heading)])
    return loft(rings)


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 8) -> Manifold:
    """A round bar along a path, with one radius or one for each point."""
    return sweep(path, oval(2, 2, sides), radius)


def joined(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def both_sides(solid: Manifold) -> Manifold:
    """A solid and its mirror image across x = 0."""
    return solid + solid.mirror((1, 0, 0))

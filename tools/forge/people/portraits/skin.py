"""The skin's triangles: rings round the eyes and lips, and points scattered over the rest of the shape.

Every point of a head can be seen from its middle, so the hull of their directions joins them up.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull, KDTree

from forge.modelling.paint import ramp
from forge.people.fields import Field
from forge.people.portraits.features import EYE, MOUTH_Z, Features, spot
from mozu.core.arrays import F64, I64
from mozu.formats.transforms import unit

MIRROR = np.array([-1.0, 1.0, 1.0])

_MIDDLE = np.array([0.0, -0.005, 1.605])
_LID_RINGS, _LID_POINTS = (0.0, 0.0014, 0.0036, 0.0066), 20  # metres out from the edge
_LIP_RINGS, _LIP_POINTS = (0.00012, 0.0014, 0.0036, 0.0066, 0.0105), 7
_NECK_ENDS = 1.445
_UNDER_THE_HAIR = 163.0  # degrees from the front, beyond which there is no skin
_NAPE = 1.575  # metres up, below which there is no hair to hide that
_SPREAD = (0, 25, 50, 80, 120, 180), (0, 0.35, 0.66, 0.85, 0.95, 1.0)  # from those to the map's radius


class Skin(NamedTuple):
    positions: F64
    normals: F64
    uvs: F64  # within a disc, which leaves the map's corners free
    triangles: I64
    eyelids: list[I64]  # each edge, from the inner corner and over the top; the right eye's first
    lips: I64  # their edge, from the middle of the upper and round by the right


def skin_of(face: Features) -> Skin:
    lids, lips = _lid_rings(face), _lip_rings(face)
    drawn = _from_the_front(face.shape, np.concatenate([*lids, *lips]))
    half = np.concatenate([drawn, _scattered(face, drawn)])
    is_twinned = half[:, 0] > 1e-6
    twins = np.where(is_twinned, len(half) + np.cumsum(is_twinned) - 1, np.arange(len(half)))
    points = np.concatenate([half, half[is_twinned] * MIRROR])
    eyelid, lip = np.arange(len(lids[0])), sum(map(len, lids)) + np.arange(len(lips[0]))
    eyelids, lip = [eyelid, twins[eyelid]], np.concatenate([lip, twins[lip[-2:0:-1]]])

    ways = unit(points - _MIDDLE)
    triangles = ConvexHull(ways).simplices.astype(np.int64)
    is_inward = np.linalg.det(ways[triangles]) < 0
    triangles[is_inward] = triangles[is_inward, ::-1]
    uvs, from_front = _unwrapped(ways)
    is_hole = np.any([np.isin(triangles, edge).all(axis=1) for edge in (*eyelids, lip)], axis=0)
    is_hole |= (points[triangles, 2] < _NECK_ENDS).all(axis=1)
    is_hole |= (from_front[triangles] > _UNDER_THE_HAIR).any(axis=1) & (
        points[triangles, 2].min(axis=1) > _NAPE
    )
    return Skin(*_with_relief(face, points), uvs, triangles[~is_hole], eyelids, lip)


def _lid_rings(face: Features) -> list[F64]:
    """Each is (points, 2), as seen from the front."""
    turns = np.linspace(0, 2 * np.pi, _LID_POINTS, endpoint=False)
    x = np.interp(
        -0.75 * np.cos(turns) + 0.25 * (2 * np.arccos(np.cos(turns)) / np.pi - 1), (-1, 1), face.eye_corners
    )
    edge = np.column_stack([x, np.where(np.sin(turns) > 0, *face.lids(x))])
    return [edge + out * np.column_stack([-0.8 * np.cos(turns), np.sin(turns)]) for out in _LID_RINGS]


def _lip_rings(face: Features) -> list[F64]:
    x = face.mouth_width * np.sin(np.linspace(0, 1.15, _LIP_POINTS + 1)) / np.sin(1.15)
    line, rings = np.column_stack([x, face.parting(x)]), []
    for number, out in enumerate(_LIP_RINGS):
        turns = np.radians([[0], [60, 0, -60], [60, 0, -60], [75, 25, -25, -75]][min(number, 3)])
        corner = line[-1] + out * np.column_stack([0.85 * np.cos(turns), np.sin(turns)])
        rings.append(np.concatenate([np.add(line[:-1], (0, out)), corner, line[-2::-1] - (0, out)]))
    return rings


def _along(shape: Field, starts: F64, ways: F64, reach: float) -> F64:
    """Where rays that start inside come out."""
    inside, outside = np.zeros(len(ways)), np.full(len(ways), reach)
    for _ in range(15):
        middle = (inside + outside) / 2
        is_in = shape.distance((starts + ways * middle[:, None]).T.astype(np.float32)) < 0
        inside, outside = np.where(is_in, middle, inside), np.where(is_in, outside, middle)
    return starts + ways * inside[:, None]


def _from_the_front(shape: Field, drawn: F64) -> F64:
    starts = np.insert(drawn, 1, 0.05, axis=1)
    return _along(shape, starts, np.tile([0.0, 1.0, 0.0], (len(starts), 1)), 0.08)


def _scattered(face: Features, drawn: F64) -> F64:
    """Over the right half: first down the middle, and closest where the shape turns or moves most."""
    turns = np.linspace(0, 2 * np.pi, 700, endpoint=False)
    ways = [np.column_stack([0 * turns, np.cos(turns), np.sin(turns)])]
    for count, least_ahead in ((40_000, 0.8), (9000, -1.0)):
        ahead = 1 - 2 * (np.arange(count) + 0.5) / count
        around, out = np.arange(count) * np.pi * (3 - 5**0.5), np.sqrt(1 - ahead**2)
        spiral = np.column_stack([out * np.cos(around), ahead, out * np.sin(around)])
        ways.append(spiral[(ahead > least_ahead) & (spiral[:, 0] > 0)])
    points = _along(face.shape, _MIDDLE, np.concatenate(ways), 0.24)
    x, y, z = points.T
    gaps = 0.021 - 0.0115 * ramp(y + 0.25 * x, 0.01, 0.05) * ramp(z, 1.71, 1.675) * ramp(z, 1.47, 1.5)
    gaps -= 0.003 * ramp(y, 0.05, 0.07) * ramp(z, 1.675, 1.655)
    gaps -= 0.0036 * np.minimum(2.5 * spot(x, z, (0, 1.592), (0.028, 0.034)), 1) * (y > 0)
    is_free = ((x == 0) | (x > 0.45 * gaps)) & (KDTree(drawn).query(points)[0] > 0.62 * gaps)
    is_free &= (y < 0) | (spot(x, z, (EYE[0], EYE[2]), (0.019, 0.01)) == 0)
    is_free &= (y < 0) | (x > face.mouth_width + 0.003) | (np.abs(z - MOUTH_Z) > _LIP_RINGS[-1])
    tree, kept = KDTree(points), []
    for index in range(len(points)):
        if is_free[index]:
            kept.append(index)
            is_free[tree.query_ball_point(points[index], gaps[index])] = False
    return points[kept]


def _unwrapped(ways: F64) -> tuple[F64, F64]:
    """UVs, and each point's degrees from the middle of the face."""
    from_front = np.degrees(np.arccos(ways[:, 1]))
    outward = ways[:, [0, 2]] / np.maximum(np.hypot(ways[:, :1], ways[:, 2:]), 1e-9)
    return 0.5 + 0.495 * outward * np.interp(from_front, *_SPREAD)[:, None], from_front


def _with_relief(face: Features, points: F64) -> tuple[F64, F64]:
    """Positions, and normals that are the true surface's rather than the triangles'."""
    steps = 0.0016 * np.eye(3)
    ahead, behind = (
        np.column_stack([face.shape.distance((points + way * step).T.astype(np.float32)) for step in steps])
        for way in (1, -1)
    )
    normals, (x, y, z), step = unit(ahead - behind), points.T, 1e-4
    is_front = y > 0.04
    slopes = [
        (face.relief(x + dx, z + dz) - face.relief(x - dx, z - dz)) / (2 * step) * is_front
        for dx, dz in ((step, 0), (0, step))
    ]
    normals[:, [0, 2]] -= normals[:, 1:2] * np.clip(np.column_stack(slopes), -1.2, 1.2)
    return points + np.outer(face.relief(x, z) * is_front, (0, 1, 0)), unit(normals)

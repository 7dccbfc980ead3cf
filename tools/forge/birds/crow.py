"""A crow of 0.9 m span, facing +Y: a lofted body, a fanned tail, and wings that end in fingers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from forge.birds.plumage import uvs_of
from forge.modelling.normals import area_vectors
from mozu.core.arrays import F64, I64
from mozu.formats.model import Mesh, PbrMaterial

# Along the body: y, the height of its middle, its half width and its half depth.
_BODY = [
    (0.255, -0.004, 0.0, 0.0),
    (0.198, 0.006, 0.011, 0.013),
    (0.165, 0.010, 0.027, 0.028),
    (0.115, 0.004, 0.031, 0.032),
    (0.040, -0.008, 0.050, 0.049),
    (-0.050, -0.006, 0.044, 0.041),
    (-0.160, 0.004, 0.014, 0.008),
]
# Along the wing: x, the y of its leading and trailing edges, and the rise of its camber.
_WING = [
    (0.03, 0.070, -0.085, 0.010),
    (0.11, 0.088, -0.105, 0.018),
    (0.20, 0.112, -0.095, 0.018),
    (0.30, 0.092, -0.075, 0.0),
]
_FINGER_TIPS = [(0.425, 0.078), (0.455, 0.032), (0.450, -0.015), (0.425, -0.058), (0.380, -0.090)]
_SHOULDER = 0.018  # the wings' height


class _Piece(NamedTuple):
    points: F64
    triangles: I64


def crow(finish: PbrMaterial) -> Mesh:
    wing = [_wing(), *(_finger(number) for number in range(len(_FINGER_TIPS)))]
    return _mesh(finish, [_body(_BODY, 6), _tail(5), *wing, *map(_mirrored, wing)])


def far_crow(finish: PbrMaterial) -> Mesh:
    outline = [(0.02, 0.07), (0.02, -0.095), (0.2, -0.095), (0.2, 0.11), (0.40, -0.07), (0.45, 0.05)]
    wing = _piece([(x, y, _SHOULDER) for x, y in outline], [(0, 1, 2), (0, 2, 3), (3, 2, 4), (3, 4, 5)])
    body = _body([(0.25, 0.0, 0.0, 0.0), (0.06, 0.0, 0.06, 0.06), (-0.22, 0.0, 0.0, 0.0)], 3)
    return _mesh(finish, [body, _tail(2), wing, _mirrored(wing)])


def _piece(points: ArrayLike, triangles: ArrayLike) -> _Piece:
    return _Piece(np.array(points, np.float64).reshape(-1, 3), np.array(triangles, np.int64))


def _grid(rows: int, columns: int, is_closed: bool) -> list[tuple[int, int, int]]:
    triangles = []
    for row in range(rows - 1):
        for column in range(columns if is_closed else columns - 1):
            a, b = row * columns + column, row * columns + (column + 1) % columns
            triangles += [(a, b, b + columns), (a, b + columns, a + columns)]
    return triangles


def _body(stations: list[tuple[float, float, float, float]], sides: int) -> _Piece:
    angles = np.arange(sides) * 2 * np.pi / sides
    rings = [[(-wide * np.sin(a), y, z - deep * np.cos(a)) for a in angles] for y, z, wide, deep in stations]
    return _piece(rings, np.array(_grid(len(stations), sides, is_closed=True))[:, ::-1])


def _tail(feathers: int) -> _Piece:
    angles = np.linspace(-0.33, 0.33, feathers)
    rim = [(0.23 * np.sin(a), -0.06 - 0.23 * np.cos(a), 0.006) for a in angles]
    fan = [(0, tip, tip + 1) for tip in range(1, feathers)]
    return _piece([(0.0, -0.04, 0.012), *rim], fan)


def _wing() -> _Piece:
    chords = [
        [
            (x, front, _SHOULDER),
            (x, front * 0.65 + back * 0.35, _SHOULDER + rise),
            (x, back, _SHOULDER - rise / 3),
        ]
        for x, front, back, rise in _WING
    ]
    return _piece(chords, _grid(len(_WING), 3, is_closed=False))


def _finger(number: int) -> _Piece:
    """One primary feather, from its share of the wing's last chord."""
    x, front, back, _ = _WING[-1]
    near, far = (front + (back - front) * (number + side) / len(_FINGER_TIPS) for side in (0, 1))
    tip_x, tip_y = _FINGER_TIPS[number]
    points = [
        (x - 0.01, near, _SHOULDER),
        (x - 0.01, far, _SHOULDER),
        (tip_x - 0.018, tip_y - 0.017, _SHOULDER),
        (tip_x, tip_y, _SHOULDER + 0.012),
    ]
    return _piece(points, [(0, 1, 2), (0, 2, 3)])


def _mirrored(piece: _Piece) -> _Piece:
    return _Piece(piece.points * (-1, 1, 1), piece.triangles[:, ::-1])


def _mesh(finish: PbrMaterial, pieces: list[_Piece]) -> Mesh:
    starts = np.cumsum([0, *(len(piece.points) for piece in pieces)])
    triangles = np.concatenate(
        [piece.triangles + start for piece, start in zip(pieces, starts, strict=False)]
    )
    points = np.concatenate([piece.points for piece in pieces])
    triangles = triangles[np.linalg.norm(area_vectors(points, triangles), axis=1) > 1e-9]
    used, triangles = np.unique(triangles, return_inverse=True)
    points, triangles = points[used], triangles.reshape(-1, 3)
    normals = np.zeros_like(points)
    np.add.at(normals, triangles, area_vectors(points, triangles)[:, None])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return Mesh(
        "crow",
        finish,
        points.astype(np.float32),
        normals.astype(np.float32),
        uvs_of(points).astype(np.float32),
        triangles.astype(np.int32),
    )

"""A whole head as one mesh: the skin, and the eyeballs, lashes, teeth and spectacles that are set in it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from forge.modelling.normals import area_vectors
from forge.people import weights
from forge.people.fields import Field
from forge.people.portraits.complexion import EYE_SPAN, in_corner, painted, plain
from forge.people.portraits.features import EYE, EYE_RADIUS, MOUTH_Z, Features
from forge.people.portraits.skin import MIRROR, Skin, skin_of
from forge.people.portraits.targets import SIDES, Moves, eyeball_moves, jaw_moves, skin_moves
from mozu.core.arrays import F64, I64
from mozu.formats.model import Mesh
from mozu.formats.morphs import sparse_morph, submesh
from mozu.formats.transforms import unit

FACE = "face"  # the mesh's name
_UNSEEN = 4e-5  # metres


class Sheet(NamedTuple):
    positions: F64
    normals: F64
    uvs: F64
    triangles: I64
    moves: Moves


def head_mesh(face: Features, above: Field, stem: Path) -> Mesh:
    """Writes its maps. `above` is its hair and hat."""
    skin = skin_of(face)
    moves = skin_moves(face, skin.positions)
    x, _, z = skin.positions[skin.lips].T
    skin.positions[skin.lips, 2] -= 1.5 * (z - face.parting(x))  # they overlap, so as to leave no chink
    sheets = [Sheet(*skin[:4], moves), *_mouth(face, skin, moves)]
    for side, edge in zip(SIDES, skin.eyelids, strict=True):
        sheets += [_eyeball(side), *_lid_edges(face, skin.positions[edge], _of(moves, edge), side)]
    if face.spectacles:
        sheets += _spectacles()
    positions, normals, uvs = (
        np.concatenate([getattr(each, column) for each in sheets], dtype=np.float32)
        for column in ("positions", "normals", "uvs")
    )
    firsts = np.cumsum([0] + [len(each.positions) for each in sheets])
    triangles = np.concatenate([each.triangles + first for each, first in zip(sheets, firsts, strict=False)])
    mesh = Mesh(FACE, painted(face, skin, above, stem), positions, normals, uvs, triangles.astype(np.int32))
    mesh.joints, mesh.weights = weights.strongest_four(weights.neck, positions.T)
    for name in sorted({name for each in sheets for name in each.moves}):
        shifts = np.concatenate([each.moves.get(name, 0 * each.positions) for each in sheets])
        mesh.morphs.append(sparse_morph(name, shifts * (np.abs(shifts).max(axis=1, keepdims=True) > _UNSEEN)))
    return submesh(mesh, mesh.triangles)


def _of(moves: Moves, rows: I64) -> Moves:
    return {name: shifts[rows] for name, shifts in moves.items()}


def _sheet(rows: list[F64], uvs: F64, moves: Moves, facing: F64, is_ring: bool = False) -> Sheet:
    """Rows of as many points each, joined by quads that face on the whole towards `facing`."""
    positions, grid = np.concatenate(rows), np.arange(len(rows) * len(rows[0])).reshape(len(rows), -1)
    grid = np.column_stack([grid, grid[:, 0]]) if is_ring else grid
    a, b, c, d = (each.ravel() for each in (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]))
    triangles = np.concatenate([np.column_stack([a, b, c]), np.column_stack([a, c, d])])
    areas = area_vectors(positions, triangles)
    if (areas * np.broadcast_to(facing, positions.shape)[triangles[:, 0]]).sum() < 0:
        triangles, areas = triangles[:, ::-1], -areas
    normals = np.zeros_like(positions)
    np.add.at(normals, triangles, areas[:, None])
    return Sheet(positions, unit(normals), uvs, triangles[np.linalg.norm(areas, axis=1) > 1e-12], moves)


def _following(moves: Moves, *shares: float) -> Moves:
    """For rows that each go so far with one edge of the skin."""
    return {name: np.concatenate([shifts * share for share in shares]) for name, shifts in moves.items()}


def _eyeball(side: str) -> Sheet:
    around, centre = np.linspace(0, 2 * np.pi, 12, endpoint=False), EYE * (SIDES[side], 1, 1)
    ways = [
        np.column_stack(
            [np.sin(out) * np.cos(around), np.cos(out) + 0 * around, np.sin(out) * np.sin(around)]
        )
        for out in np.radians([0, 13, 26, 40, 58, 80])
    ]
    normals = np.concatenate(ways)
    uvs = in_corner(side, *(normals[:, [0, 2]] * EYE_RADIUS / EYE_SPAN).T)
    rows = [centre + EYE_RADIUS * way for way in ways]
    ball = _sheet(rows, uvs, eyeball_moves(np.concatenate(rows), side), normals, is_ring=True)
    return ball._replace(normals=normals)


def _lid_edges(face: Features, edge: F64, moves: Moves, side: str) -> list[Sheet]:
    """The lids' thickness, and the upper lashes as one dark wedge."""
    sign, ahead = SIDES[side], np.array([0.0, 1.0, 0.0])
    centre = EYE * (sign, 1, 1)
    sunk = centre + unit(edge - centre) * (EYE_RADIUS - 0.0012)
    inward = edge.mean(axis=0) - np.concatenate([edge, sunk])
    rim = _sheet([edge, sunk], plain("rim", 2 * len(edge)), _following(moves, 1, 1), inward, is_ring=True)
    upper = np.arange(len(edge) // 2 + 1)
    along = np.linspace(0, 1, len(upper))[:, None]
    weight = face.lashes * np.interp(along, (0, 0.25, 0.8, 1), (0.15, 0.8, 1.15, 0.7))
    outward, lid = np.hstack([sign * along**4 * 1.3, 0 * along, 1 - 0.6 * along**4]), edge[upper]
    rows = [
        sunk[upper] - (0, 0, 0.0003),
        lid + ahead * (0.0004 + 0.0009 * weight) - (0, 0, 0.0003),
        lid + outward * 0.0013 * weight + ahead * 0.0004,
    ]
    return [rim, _sheet(rows, plain("lash", 3 * len(upper)), _following(_of(moves, upper), 1, 1, 1), ahead)]


def _mouth(face: Features, skin: Skin, moves: Moves) -> list[Sheet]:
    edge, moves, ahead = skin.positions[skin.lips], _of(moves, skin.lips), np.array([0.0, 1.0, 0.0])
    up = np.outer(np.cos(np.linspace(0, 2 * np.pi, len(edge), endpoint=False)), (0, 0, 1))
    up = np.sign(up) * np.abs(up) ** 0.4 * (np.abs(up) > 1e-6)
    inner = edge - 0.0035 * ahead + 0.0006 * up
    lips = _sheet(
        [edge, inner], plain("lip", 2 * len(edge)), _following(moves, 1, 1), -np.tile(up, (2, 1)), True
    )
    wide = edge * (1.08, 1, 1) - 0.008 * ahead + 0.009 * up
    deep = edge * (0.9, 0, 1) + 0.055 * ahead + 0.009 * up
    rows = [inner, wide, deep, np.tile((0, 0.045, MOUTH_Z), (len(edge), 1))]
    follows = _following(moves, 1, 1, 0, 0) | _following({"jawOpen": moves["jawOpen"]}, 1, 1, 1, 0)
    throat = _sheet(rows, plain("throat", 4 * len(edge)), follows, ahead, is_ring=True)

    across, front = np.linspace(-1, 1, 9), edge[:, 1].max()
    arch = np.column_stack(
        [0.9 * face.mouth_width * across, front - 0.0058 - 0.016 * across**2, MOUTH_Z + 0 * across]
    )
    uvs = np.concatenate([in_corner("teeth", across, height) for height in (-1, 1)])
    upper = _sheet([arch - (0, 0, 0.0028), arch - (0, 0.0005, -0.0095)], uvs, {}, ahead)
    rows = [arch - (0, 0.002, 0.0025), arch - (0, 0.0025, 0.013)]
    lower = _sheet(rows, uvs, jaw_moves(np.concatenate(rows)), ahead)
    rows = [
        np.column_stack([width * across, front - back - 0.004 * across**2, MOUTH_Z - low - 0.004 * across**2])
        for width, back, low in ((0.008, 0.012, 0.011), (0.014, 0.017, 0.006), (0.018, 0.04, 0.005))
    ]
    tongue = _sheet(
        rows, plain("tongue", 3 * len(across)), jaw_moves(np.concatenate(rows)), np.array([0, 1, 1])
    )
    return [lips, throat, upper, lower, tongue]


def _spectacles() -> list[Sheet]:
    turns = np.linspace(0, 2 * np.pi, 19)
    x = EYE[0] + 0.001 + 0.0215 * np.cos(turns)
    rim = np.column_stack([x, 0.1045 - 0.2 * x, EYE[2] - 0.0025 + 0.0175 * np.sin(turns)])
    bridge = np.array([(0, 0.1045, 1.626), (0.007, 0.1035, 1.625), (0.012, 0.102, 1.622)])
    arm = np.array(
        [(0.054, 0.0937, 1.623), (0.066, 0.087, 1.625), (0.078, 0.04, 1.628), (0.08, -0.005, 1.63)]
    )
    return [_wire(path * mirror) for path in (rim, bridge, arm) for mirror in (1, MIRROR)]


def _wire(path: F64) -> Sheet:
    along = unit(np.gradient(path, axis=0))
    aside = unit(np.cross(along, np.linalg.svd(path - path.mean(axis=0))[2][-1]))
    ways = [aside, np.cross(along, aside), -aside, -np.cross(along, aside)]
    rows = list(np.stack([path + 0.0012 * way for way in ways], axis=1))
    outward = np.stack(ways, axis=1).reshape(-1, 3)
    return _sheet(rows, plain("frame", len(outward)), {}, outward, is_ring=True)

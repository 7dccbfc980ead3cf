"""From what was built on a bench to a model, with its own corners shaded."""

from dataclasses import replace

import numpy as np

from forge.benchwork.bench import Patch
from forge.benchwork.sheet import Sheet
from forge.modelling.normals import area_vectors
from mozu.core.arrays import F64, I64
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.transforms import unit
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.level.scenery.light_tracing import spiral

_BRIGHTEST = 4.0  # glow
_SHADE_REACH, _DEEPEST_SHADE = 0.35, 0.7
_TO_FACE_NORTH = np.array([-1.0, -1.0, 1.0])


def as_model(name: str, patches: list[Patch], sheet: Sheet, unlit: PbrMaterial, lit: str) -> Model:
    """What glows is a second mesh, whose material is named `lit`."""
    meshes = []
    for finish in (unlit, replace(unlit, name=lit, glow=(_BRIGHTEST,) * 3)):
        if own := [patch for patch in patches if bool(patch.stuff.glow) == any(finish.glow)]:
            meshes.append(_mesh(name, own, sheet, finish))
    return Model(meshes)


def _mesh(name: str, patches: list[Patch], sheet: Sheet, finish: PbrMaterial) -> Mesh:
    firsts = np.cumsum([0, *(len(patch.points) for patch in patches)])
    points, normals = (
        np.concatenate([getattr(each, key) for each in patches]) for key in ("points", "normals")
    )
    triangles = np.concatenate(
        [patch.triangles + first for patch, first in zip(patches, firsts, strict=False)]
    )
    triangles = triangles[np.linalg.norm(area_vectors(points, triangles), axis=1) > 1e-9]
    uvs = np.concatenate([sheet.uvs_in(patch.stuff.picture, patch.places) for patch in patches])
    tints = [
        to_linear(np.array(each.stuff.color) / 255) * (each.stuff.glow / _BRIGHTEST or 1) for each in patches
    ]
    colors = np.repeat(tints, np.diff(firsts), axis=0)
    if not any(finish.glow):
        colors *= 1 - _DEEPEST_SHADE * _enclosure(points, normals, triangles)[:, None]
    used, triangles = np.unique(triangles, return_inverse=True)
    positions, facing, places = (
        each[used].astype(np.float32) for each in (points * _TO_FACE_NORTH, normals * _TO_FACE_NORTH, uvs)
    )
    shades = to_bytes(np.insert(to_srgb(colors[used]), 3, 1, axis=1))
    return Mesh(name, finish, positions, facing, places, triangles.reshape(-1, 3).astype(np.int32), shades)


def _enclosure(points: F64, normals: F64, triangles: I64) -> F64:
    """The share of each vertex's view that the model itself takes, from a little inside its face."""
    starts = points.copy()
    starts[triangles] = 0.65 * points[triangles] + 0.35 * points[triangles].mean(axis=1, keepdims=True)
    ways = unit(normals[:, None] + spiral(32))
    starts = np.broadcast_to((starts + 0.004 * normals)[:, None], ways.shape)
    tree = build_bvh(points[triangles], np.ones(len(triangles), np.uint8))
    hits = cast_rays(tree, starts.reshape(-1, 3), (starts + _SHADE_REACH * ways).reshape(-1, 3))
    return (hits.triangles >= 0).reshape(len(points), -1).mean(axis=1)

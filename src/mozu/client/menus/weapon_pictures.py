"""A picture of any weapon, ray-cast from its own model, so that a mod's needs no artwork."""

import math

import numpy as np
from PIL import Image

from mozu.core.arrays import F64, U8
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Mesh
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays

_PIXELS, _LONGEST = 260_000, 1200
_LONG = 1.3  # what is so many times as long as it is wide is seen from the side
_KEY, _FILL = np.array([-0.35, 0.75, 0.56]), np.array([0.6, -0.3, 0.74])  # right, up, and towards the eye
_SMOOTHED = 0.75  # it is shrunk to this, for its edges
_EXPOSURE = 2.2  # guns are black
_RIM = np.array([0.1, 0.125, 0.16])  # light on the edges, which parts them from a dark page


def weapon_picture(model: File) -> U8:
    """RGBA, cropped to the weapon, with the muzzle to the right. Raises ContentError."""
    return cached_on_disk(U8, model, _render)


def _render(file: File) -> U8:
    meshes = [each for each in load_model(file).meshes if len(each.triangles)]
    if not meshes:
        return np.zeros((1, 1, 4), np.uint8)
    corners = np.concatenate([each.positions[each.triangles] for each in meshes]).astype(np.float64)
    across, along, _ = np.ptp(corners, axis=(0, 1))
    view = _view(*((0.1, 0.1) if along > _LONG * across else (0.9, 0.45)))
    corners = corners @ view
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    size = np.maximum(high - low, 1e-4)
    pixel = max(math.sqrt(size[0] * size[1] / _PIXELS), size[:2].max() / _LONGEST)
    rows, columns = np.indices((math.ceil(size[1] / pixel) + 4, math.ceil(size[0] / pixel) + 4))
    places = np.column_stack(
        [low[0] + (columns.ravel() - 1.5) * pixel, high[1] - (rows.ravel() - 1.5) * pixel]
    )
    starts, ends = (np.insert(places, 2, depth, axis=1) for depth in (high[2] + 0.01, low[2] - 0.01))
    triangles, first = cast_rays(build_bvh(corners), starts, ends).triangles, 0
    picture = np.tile(np.array([70, 72, 76, 0], np.uint8), (len(places), 1))
    for mesh in meshes:
        own = np.flatnonzero((first <= triangles) & (triangles < first + len(mesh.triangles)))
        weights = _barycentric(corners[triangles[own], :, :2], places[own])
        picture[own] = _shaded(mesh, mesh.triangles[triangles[own] - first], weights, view)
        first += len(mesh.triangles)
    image = Image.fromarray(picture.reshape(*rows.shape, 4))
    return np.array(image.resize((math.ceil(image.width * _SMOOTHED), math.ceil(image.height * _SMOOTHED))))


def _view(turn: float, tilt: float) -> F64:
    """Its columns are right, up and towards the eye, which with neither angle is on the model's right."""
    eye = np.array([math.cos(turn) * math.cos(tilt), math.sin(turn) * math.cos(tilt), math.sin(tilt)])
    right = np.array([-math.sin(turn), math.cos(turn), 0.0])
    return np.column_stack([right, np.cross(eye, right), eye])


def _barycentric(corners: F64, places: F64) -> F64:
    b, c = (np.roll(corners, shift, axis=1) - places[:, None] for shift in (-1, -2))
    areas = np.abs(b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]) + 1e-30
    return areas / areas.sum(axis=1, keepdims=True)


def _shaded(mesh: Mesh, vertices: np.ndarray, weights: F64, view: F64) -> U8:
    def mixed(values: np.ndarray) -> F64:
        return np.einsum("pc,pcv->pv", weights, values[vertices])

    color = np.tile(mesh.pbr.color[:3], (len(weights), 1))
    if mesh.colors is not None:
        color *= to_linear(mixed(mesh.colors)[:, :3] / 255)
    if mesh.pbr.color_map:
        image = Image.fromarray(read_image(mesh.pbr.color_map))
        texels, (u, v) = np.asarray(image), (mixed(mesh.uvs) % 1.0 * image.size).astype(int).T
        color *= to_linear(texels[(-1 - v) % image.height, u % image.width, :3] / 255)
    normals = mixed(mesh.normals) @ view
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-9)
    key, fill = (np.maximum(normals @ each, 0)[:, None] for each in (_KEY, _FILL))
    light = _EXPOSURE * color * (0.08 + 1.3 * key**1.5 + 0.15 * fill) + 0.3 * key**14 + 0.006
    light += _RIM * (1 - np.abs(normals[:, 2:])) ** 2
    return np.insert(to_bytes(to_srgb(light / (1 + 0.7 * light))), 3, 255, axis=1)

"""A model seen from the side, on one card: what a tree is from far off."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from mozu.core.arrays import F64, U8
from mozu.core.caching.disk import cached
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Finish, Mesh, Picture
from mozu.level.simplify import load_detailed

_SIZE = np.array([192, 320])  # pixels across and up
_SPECKS = 3  # thrown at each pixel of a triangle; the few that stay bare are gaps between leaves
_MOST_SPECKS = 2_000_000  # of one mesh
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(slots=True)
class Portrait:
    card: Mesh  # it faces -Y
    color: F64  # the linear mean of what shows


def load_portrait(model: File) -> Portrait:
    """Raises ContentError."""
    return cached(Portrait, model, _paint)


def _paint(file: File) -> Portrait:
    model = load_detailed(file).model
    low, high = model.bounds()[:, ::2]
    span = np.maximum(high - low, 1e-3)
    specks = np.concatenate([_specks(mesh, _SIZE / span) for mesh in model.meshes])
    specks = specks[np.argsort(-specks[:, 1])]  # the nearest are painted last
    columns, rows = ((specks[:, 0:3:2] - low) / span * _SIZE).clip(0, _SIZE - 1).astype(np.int64).T
    color = specks[:, 6:9].mean(axis=0) if len(specks) else np.ones(3)
    # Clear pixels take the mean, or mipmaps would give the outline a fringe.
    pixels = np.tile([0.0, -1.0, 0.5, *color, 0.0], (*_SIZE[::-1], 1))
    pixels[rows, columns] = specks[:, 3:]
    bumps = np.dstack([pixels[..., [0, 2]] / 2 + 0.5, np.ones((*pixels.shape[:2], 2))])
    finish = Finish(
        "portrait",
        color_map=_picture(file, to_bytes(pixels[..., 3:])),
        normal_map=_picture(file, to_bytes(bumps)),
        alpha="cutout",
        two_sided=True,
    )
    corners = np.insert(low + _SQUARE * span, 1, 0, axis=1).astype(np.float32)
    normals, triangles = (
        np.tile(np.array([0, -1, 0], np.float32), (4, 1)),
        np.array([(0, 1, 2), (0, 2, 3)], np.int32),
    )
    return Portrait(Mesh("portrait", finish, corners, normals, _SQUARE, triangles), to_linear(color))


def _specks(mesh: Mesh, pixels_per_metre: F64) -> F64:
    """(specks, 10) strewn over what is not cut out: place, normal, colour and a 1."""
    random = np.random.default_rng(0)
    a, b, c = (mesh.positions[:, ::2] * pixels_per_metre)[mesh.triangles.T]
    areas = np.abs((b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]) / 2
    counts = areas * min(_SPECKS, _MOST_SPECKS / (areas.sum() + 1))
    corners = mesh.triangles[np.repeat(np.arange(len(areas)), random.poisson(counts))]
    shares = random.dirichlet(np.ones(3), len(corners))[:, None].astype(np.float32)
    tints = np.ones((len(mesh.positions), 3)) if mesh.colors is None else mesh.colors[:, :3] / 255
    values = np.column_stack([mesh.positions, mesh.normals, tints, mesh.uvs]).astype(np.float32)
    specks = (shares @ values[corners])[:, 0]
    image = read_image(mesh.finish.color_map)[::-1] if mesh.finish.color_map else np.full((1, 1, 4), 255)
    rows, columns = (specks[:, :8:-1] * image.shape[:2]).astype(np.int64).T
    texels = image[rows % image.shape[0], columns % image.shape[1]] / 255
    specks[:, 6:9] *= texels[:, :3] * to_srgb(mesh.finish.color[:3])
    specks[:, 9] = 1
    return specks[(texels[:, 3] > 0.5) | (mesh.finish.alpha == "opaque"), :10].astype(np.float64)


def _picture(model: File, pixels: U8) -> Picture:
    stream = io.BytesIO()
    Image.fromarray(pixels[::-1]).save(stream, "png", compress_level=1)
    return Picture(model, stream.getvalue())

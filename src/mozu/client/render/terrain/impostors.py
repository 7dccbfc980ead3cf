"""An impostor is a model seen from the side, on one card: what a tree is from far off."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from mozu.core.arrays import F32, F64, I64, U8
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Mesh, PbrMaterial, TextureImage, Wrap
from mozu.level.simplify import load_lods
from mozu.level.tone_mapping import inverse_tone_map

_SIZE = np.array([192, 320])  # pixels across and up
_SPECKS = 3  # thrown at each pixel of a triangle; the few that stay bare are gaps between leaves
_MOST_SPECKS = 2_000_000  # of one mesh
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(slots=True)
class Impostor:
    card: Mesh  # it faces -Y
    color: F64  # the linear mean of what shows


def load_impostor(model: File) -> Impostor:
    """Raises ContentError."""
    return cached_on_disk(Impostor, model, _paint)


def _paint(file: File) -> Impostor:
    model = load_lods(file).model
    low, high = model.bounds()[:, ::2]
    span = np.maximum(high - low, 1e-3)
    specks = np.concatenate([_specks(mesh, _SIZE / span) for mesh in model.meshes])
    specks = specks[np.argsort(-specks[:, 1])]  # the nearest are painted last
    columns, rows = ((specks[:, 0:3:2] - low) / span * _SIZE).clip(0, _SIZE - 1).astype(np.int64).T
    color = specks[:, 6:9].mean(axis=0) if len(specks) else np.ones(3)
    # Clear pixels take the mean, or mipmaps would give the outline a fringe.
    pixels = np.tile([0.0, -1.0, 0.5, *color, 0.0, 0.0, 0.0, 0.0], (*_SIZE[::-1], 1))
    pixels[rows, columns] = specks[:, 3:]
    bumps = np.dstack([pixels[..., [0, 2]] / 2 + 0.5, np.ones((*pixels.shape[:2], 2))])
    brightest = float(pixels[..., 7:].max())
    pbr = PbrMaterial(
        "portrait",
        color_map=_picture(file, to_bytes(pixels[..., 3:7])),
        normal_map=_picture(file, to_bytes(bumps)),
        alpha="cutout",
        two_sided=True,
        emission=(brightest,) * 3,
        emission_map=_picture(file, to_bytes(to_srgb(pixels[..., 7:] / brightest))) if brightest else None,
    )
    corners = np.insert(low + _SQUARE * span, 1, 0, axis=1).astype(np.float32)
    normals, triangles = (
        np.tile(np.array([0, -1, 0], np.float32), (4, 1)),
        np.array([(0, 1, 2), (0, 2, 3)], np.int32),
    )
    return Impostor(Mesh("portrait", pbr, corners, normals, _SQUARE, triangles), to_linear(color))


def _specks(mesh: Mesh, pixels_per_metre: F64) -> F64:
    """(specks, 13) strewn over what is not cut out: place, normal, colour, a 1, and the light given off."""
    random = np.random.default_rng(0)
    a, b, c = (mesh.positions[:, ::2] * pixels_per_metre)[mesh.triangles.T]
    areas = np.abs((b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]) / 2
    counts = areas * min(_SPECKS, _MOST_SPECKS / (areas.sum() + 1))
    corners = mesh.triangles[np.repeat(np.arange(len(areas)), random.poisson(counts))]
    shares = random.dirichlet(np.ones(3), len(corners))[:, None].astype(np.float32)
    tints = np.ones((len(mesh.positions), 4)) if mesh.colors is None else mesh.colors / 255
    values = np.column_stack([mesh.positions, mesh.normals, tints, mesh.uvs]).astype(np.float32)
    specks = (shares @ values[corners])[:, 0]
    pbr, uvs = mesh.pbr, specks[:, 10:]
    colors = specks[:, 6:10] * _texels(pbr.color_map, uvs) * (*to_srgb(pbr.color[:3]), pbr.color[3])
    light = to_linear(_texels(pbr.emission_map, uvs)[:, :3]) * pbr.emission
    if pbr.unlit:
        light, colors[:, :3] = inverse_tone_map(colors[:, :3]), 0
    is_kept = (colors[:, 3] >= (pbr.cutoff or 0.5)) | (pbr.alpha == "opaque")
    return np.column_stack([specks[:, :6], colors[:, :3], np.ones(len(specks)), light])[is_kept]


def _texels(picture: TextureImage | None, uvs: F32) -> F64:
    if picture is None:
        return np.ones((len(uvs), 4))
    image = read_image(picture)[::-1]
    rows = _wrapped(uvs[:, 1], image.shape[0], picture.sampler.wrap_v)
    return image[rows, _wrapped(uvs[:, 0], image.shape[1], picture.sampler.wrap_u)] / 255


def _wrapped(shares: F32, size: int, wrap: Wrap) -> I64:
    places = np.floor(shares * size).astype(np.int64)
    if wrap == "mirror":
        return np.minimum(places % (2 * size), (-1 - places) % (2 * size))
    return places.clip(0, size - 1) if wrap == "clamp" else places % size


def _picture(model: File, pixels: U8) -> TextureImage:
    stream = io.BytesIO()
    Image.fromarray(pixels[::-1]).save(stream, "png", compress_level=1)
    return TextureImage(model, stream.getvalue())

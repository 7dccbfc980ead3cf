"""Models and height maps as the editor can show them: static, with one small texture to each mesh."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from mozu.core.arrays import F64, U8
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes, to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import moved_mesh
from mozu.level.entities import UNITS_PER_METRE

PREVIEWS = "previews/"  # before a file's own path, and ".glb" after it

_TEXTURE_SIDE = 256
_TERRAIN_SIDE = 129  # vertices
_LOWLAND, _UPLAND = np.array([0.26, 0.38, 0.2]), np.array([0.72, 0.68, 0.58])
# The editor shows a glTF model a quarter turn to the left of how the game reads it, and at `angle` 0
# the game turns a model a quarter to the right. A height field it does not turn.
_MODEL_TO_EDITOR = np.diag([-UNITS_PER_METRE, -UNITS_PER_METRE, UNITS_PER_METRE, 1.0])
_TERRAIN_TO_EDITOR = np.array([[0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1.0]])


def model_preview(file: File) -> Model | None:
    """In map units; None for a file that has only clips. Raises ContentError."""
    meshes = load_model(file).meshes
    pbr_materials = {pbr: _plain(file, pbr) for pbr in {mesh.pbr for mesh in meshes}}
    static = [replace(mesh, pbr=pbr_materials[mesh.pbr], joints=None, weights=None) for mesh in meshes]
    return Model([moved_mesh(mesh, _MODEL_TO_EDITOR) for mesh in static]) if static else None


def terrain_preview(file: File) -> Model | None:
    """A cell is 1 wide and white is 1 high, for the editor to scale; None unless the image is grey."""
    pixels = read_image(TextureImage(file))[::-1, :, :3]
    if min(pixels.shape[:2]) < 2 or (pixels != pixels[..., :1]).any():
        return None
    rows, columns = (np.linspace(0, n - 1, min(n, _TERRAIN_SIDE)).astype(int) for n in pixels.shape[:2])
    heights = pixels[rows][:, columns, 0] / 255
    positions = np.dstack([*np.meshgrid(columns, rows), heights]).reshape(-1, 3).astype(np.float32)
    corners = np.arange(heights.size, dtype=np.int32).reshape(heights.shape)[:-1, :-1].reshape(-1, 1)
    width = len(columns)
    triangles = (corners + np.array([0, 1, width + 1, 0, width + 1, width], np.int32)).reshape(-1, 3)
    mesh = Mesh(
        file.stem,
        PbrMaterial(color_map=_small(file, _relief(heights), has_alpha=False)),
        positions,
        np.tile(np.array([0, 0, 1], np.float32), (len(positions), 1)),
        positions[:, :2] / positions[-1, :2],
        triangles,
    )
    return Model([moved_mesh(mesh, _TERRAIN_TO_EDITOR)])


def _relief(heights: F64) -> U8:
    """Tinted by height and shaded from the west, because the editor does not light models."""
    rise = np.gradient(heights, axis=1)
    light = 1 + 0.45 * rise / max(np.abs(rise).max(), 1e-6)
    return to_bytes((_LOWLAND + (_UPLAND - _LOWLAND) * heights[..., None]) * light[..., None])[::-1]


def _plain(file: File, pbr: PbrMaterial) -> PbrMaterial:
    """The editor reads a colour map and nothing else, and shows an error where there is none."""
    if pbr.color_map:
        pixels = read_image(pbr.color_map)
    else:
        pixels = np.tile(to_bytes(to_srgb(np.array(pbr.color[:3]))), (2, 2, 1))
    picture = _small(file, pixels, pbr.alpha != "opaque")
    picture = replace(picture, sampler=pbr.color_map.sampler) if pbr.color_map else picture
    return PbrMaterial(pbr.name, color_map=picture, alpha=pbr.alpha, cutoff=pbr.cutoff)


def _small(file: File, pixels: U8, has_alpha: bool) -> TextureImage:
    image, stream = Image.fromarray(pixels).convert("RGBA" if has_alpha else "RGB"), io.BytesIO()
    image.thumbnail((_TEXTURE_SIDE, _TEXTURE_SIDE), Image.Resampling.BOX)
    image.save(stream, "PNG" if has_alpha else "JPEG")
    return TextureImage(file, stream.getvalue())

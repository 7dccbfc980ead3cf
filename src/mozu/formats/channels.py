"""Images repacked, for files that keep channels otherwise than a material does. May raise ContentError."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from mozu.core.arrays import U8
from mozu.formats.colors import to_bytes
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import AlphaMode, TextureImage
from mozu.formats.transforms import unit

_NEARLY = 25  # of 255: what is this near to clear or solid counts as that


def channel(picture: TextureImage | None, name: str) -> U8:
    """(height, width) of `r`, `g`, `b`, `a`, or `l` for luminance. No picture is one white pixel."""
    if picture is None:
        return np.full((1, 1), 255, np.uint8)
    pixels = read_image(picture)
    return np.array(Image.fromarray(pixels).convert("L")) if name == "l" else pixels[..., "rgba".index(name)]


def opacity_in(picture: TextureImage) -> U8:
    """Its alpha, or its luminance if it has none."""
    alpha = channel(picture, "a")
    return alpha if alpha.min() < 255 else channel(picture, "l")


def alpha_mode_for(opacity: U8) -> AlphaMode:
    """For a format that does not say: a leaf is a cutout in spite of its soft edge, and a pane is blended."""
    solid = np.count_nonzero(opacity > 255 - _NEARLY)
    partial = np.count_nonzero(opacity >= _NEARLY) - solid
    return "opaque" if solid == opacity.size else "blend" if partial > solid else "cutout"


def of_one_size(planes: Sequence[U8], like: TextureImage) -> list[U8]:
    size = max(plane.shape[1] for plane in planes), max(plane.shape[0] for plane in planes)
    filtering = Image.Resampling.NEAREST if like.sampler.is_nearest else Image.Resampling.BILINEAR
    return [np.array(Image.fromarray(plane).resize(size, filtering)) for plane in planes]


def packed(planes: Sequence[U8], like: TextureImage) -> TextureImage:
    """Three or four planes as one picture, which has the file and the sampler of `like`."""
    return replace(like, data=encode_png(np.dstack(of_one_size(planes, like))))


def with_opacity(color_map: TextureImage | None, opacity: U8, like: TextureImage) -> TextureImage:
    pixels = read_image(color_map) if color_map else np.full((1, 1, 4), 255, np.uint8)
    return packed([*pixels.transpose(2, 0, 1)[:3], opacity], color_map or like)


def steepened(normal_map: TextureImage | None, times: float) -> TextureImage | None:
    if normal_map is None or times == 1:
        return normal_map
    normals = unit((read_image(normal_map)[..., :3] / 127.5 - 1) * (times, times, 1))
    return replace(normal_map, data=encode_png(to_bytes(normals / 2 + 0.5)))

"""Writes block-compressed .dds textures, with mipmaps."""

import struct
from collections.abc import Iterator

import numpy as np
from PIL import Image

from mozu.core.arrays import U8
from mozu.formats.block_compression import encode_bc1, encode_bc4

_BLOCK_PIXELS = 4
_HAS_SIZE_FORMAT_AND_MIPMAPS = 0xA1007
_IS_NAMED_BY_CODE = 0x4
_IS_MIPMAPPED_TEXTURE = 0x401008


def encode_dds(pixels: U8, is_normal_map: bool) -> bytes:
    """BC5 for a normal map, BC3 if there is any transparency, and otherwise BC1.

    `pixels` are as `read_image` gives them. Each side is stretched to the next power of two: Panda3D
    turns a compressed image over block by block, which garbles any mipmap that ends inside a block.
    """
    code = b"ATI2" if is_normal_map else b"DXT5" if pixels[..., 3].min() < 255 else b"DXT1"
    images = list(_mipmaps(Image.fromarray(pixels)))
    levels = [_compressed(np.asarray(image), code) for image in images]
    width, height = images[0].size
    sizes = struct.pack(
        "<7I44x", 124, _HAS_SIZE_FORMAT_AND_MIPMAPS, height, width, len(levels[0]), 0, len(levels)
    )
    layout = struct.pack("<2I4s20xI16x", 32, _IS_NAMED_BY_CODE, code, _IS_MIPMAPPED_TEXTURE)
    return b"".join([b"DDS ", sizes, layout, *levels])


def _compressed(pixels: U8, code: bytes) -> bytes:
    if code == b"ATI2":
        halves = [encode_bc4(pixels[..., 0]), encode_bc4(pixels[..., 1])]
    elif code == b"DXT5":
        halves = [encode_bc4(pixels[..., 3]), encode_bc1(pixels[..., :3])]
    else:
        halves = [encode_bc1(pixels[..., :3])]
    return np.hstack(halves).tobytes()


def _mipmaps(image: Image.Image) -> Iterator[Image.Image]:
    width, height = (max(1 << (side - 1).bit_length(), _BLOCK_PIXELS) for side in image.size)
    for level in range(max(width, height).bit_length()):
        size = (max(width >> level, 1), max(height >> level, 1))
        blend = Image.Resampling.BOX if level else Image.Resampling.BICUBIC
        # Band by band, or Pillow would blacken the colour under transparent pixels.
        image = Image.merge("RGBA", [band.resize(size, blend) for band in image.split()])
        yield image

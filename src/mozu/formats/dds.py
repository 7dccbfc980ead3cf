"""Writes block-compressed .dds textures with mipmaps."""

import struct

import numpy as np
from PIL import Image

from mozu.core.arrays import U8
from mozu.formats.block_compression import BlockFormat, compress, mipmaps

_BLOCK_PIXELS = 4
_CODES = {"BC1": b"DXT1", "BC3": b"DXT5", "BC5": b"ATI2"}
_HAS_SIZE_FORMAT_AND_MIPMAPS = 0xA1007
_IS_NAMED_BY_CODE = 0x4
_IS_MIPMAPPED_TEXTURE = 0x401008


def encode_dds(pixels: U8, is_normal_map: bool) -> bytes:
    """BC5 for a normal map, BC3 if there is any transparency, and otherwise BC1.

    `pixels` are as `read_image` gives them. Each side is stretched to the next power of two: Panda3D
    turns a compressed image over block by block, which garbles any mipmap that ends inside a block.
    """
    kind: BlockFormat = "BC5" if is_normal_map else "BC3" if pixels[..., 3].min() < 255 else "BC1"
    height, width = (max(1 << (side - 1).bit_length(), _BLOCK_PIXELS) for side in pixels.shape[:2])
    bands = [
        band.resize((width, height), Image.Resampling.BICUBIC) for band in Image.fromarray(pixels).split()
    ]
    levels = [
        compress(_whole_blocks(level), kind)[0] for level in mipmaps(np.asarray(Image.merge("RGBA", bands)))
    ]
    sizes = struct.pack(
        "<7I44x", 124, _HAS_SIZE_FORMAT_AND_MIPMAPS, height, width, len(levels[0]), 0, len(levels)
    )
    layout = struct.pack("<2I4s20xI16x", 32, _IS_NAMED_BY_CODE, _CODES[kind], _IS_MIPMAPPED_TEXTURE)
    return b"".join([b"DDS ", sizes, layout, *levels])


def _whole_blocks(pixels: U8) -> U8:
    """A mipmap that is smaller than a block is repeated to fill it, so that it may be turned over."""
    return np.pad(pixels, ((0, -pixels.shape[0] % 4), (0, -pixels.shape[1] % 4), (0, 0)), "wrap")

"""Writes block-compressed .dds textures, with mipmaps."""

import struct
from collections.abc import Iterator

import quicktex
from PIL import Image
from quicktex.s3tc import bc1, bc3, bc5

from mozu.core.arrays import U8

_BLOCK_PIXELS = 4
_HAS_SIZE_FORMAT_AND_MIPMAPS = 0xA1007
_IS_NAMED_BY_CODE = 0x4
_IS_MIPMAPPED_TEXTURE = 0x401008


def encode_dds(pixels: U8, is_normal_map: bool) -> bytes:
    """BC5 for a normal map, BC3 if there is any transparency, and otherwise BC1.

    `pixels` are as `read_image` gives them. Each side is stretched to the next power of two: Panda3D
    turns a compressed image over block by block, which garbles any mipmap that ends inside a block.
    """
    if is_normal_map:
        code, encoder = b"ATI2", bc5.BC5Encoder()
    elif pixels[..., 3].min() < 255:
        code, encoder = b"DXT5", bc3.BC3Encoder()
    else:
        code, encoder = b"DXT1", bc1.BC1Encoder()
    images = list(_mipmaps(Image.fromarray(pixels)))
    levels = [bytes(encoder.encode(quicktex.RawTexture.frombytes(i.tobytes(), *i.size))) for i in images]
    width, height = images[0].size
    sizes = struct.pack(
        "<7I44x", 124, _HAS_SIZE_FORMAT_AND_MIPMAPS, height, width, len(levels[0]), 0, len(levels)
    )
    layout = struct.pack("<2I4s20xI16x", 32, _IS_NAMED_BY_CODE, code, _IS_MIPMAPPED_TEXTURE)
    return b"".join([b"DDS ", sizes, layout, *levels])


def _mipmaps(image: Image.Image) -> Iterator[Image.Image]:
    width, height = (max(1 << (side - 1).bit_length(), _BLOCK_PIXELS) for side in image.size)
    for level in range(max(width, height).bit_length()):
        size = (max(width >> level, 1), max(height >> level, 1))
        blend = Image.Resampling.BOX if level else Image.Resampling.BICUBIC
        # Band by band, or Pillow would blacken the colour under transparent pixels.
        image = Image.merge("RGBA", [band.resize(size, blend) for band in image.split()])
        yield image

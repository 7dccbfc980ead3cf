"""Writes block-compressed .dds textures with mipmaps: BC1 and BC4 encoders, from which BC3 and BC5 are made.

A block of 4×4 pixels is two end colours, and for each pixel one of a few steps between them. The ends start
at the extremes of the block's principal axis, and are then fitted by least squares to the steps chosen.
"""

import struct
from collections.abc import Iterator

import numpy as np
from PIL import Image

from mozu.core.arrays import F32, U8

_REFITS = 3
_BLOCKS_AT_ONCE = 4096
_RGB565, _GREY = np.array([31, 63, 31], np.float32), np.array([255], np.float32)  # each channel's top value
_BC1_CODES, _BC4_CODES = np.array([0, 2, 3, 1]), np.array([0, 2, 3, 4, 5, 6, 7, 1])  # from end to end

_BLOCK_PIXELS = 4
_HAS_SIZE_FORMAT_AND_MIPMAPS = 0xA1007
_IS_NAMED_BY_CODE = 0x4
_IS_MIPMAPPED_TEXTURE = 0x401008


def encode_bc1(pixels: U8) -> U8:
    """(blocks, 8), from (height, width, 3)."""
    ends, steps = _fit(_blocks(pixels), _RGB565, 3)
    return _packed(ends @ [1 << 11, 1 << 5, 1], 16, steps, _BC1_CODES)


def encode_bc4(pixels: U8) -> U8:
    """(blocks, 8), from (height, width)."""
    ends, steps = _fit(_blocks(pixels[..., None]), _GREY, 7)
    return _packed(ends[..., 0], 8, steps, _BC4_CODES)


def _blocks(pixels: U8) -> U8:
    """(blocks, 16, channels). A mipmap that is smaller than a block is repeated to fill it."""
    height, width, channels = pixels.shape
    whole = np.pad(pixels, ((0, -height % 4), (0, -width % 4), (0, 0)), "wrap")
    return whole.reshape(len(whole) // 4, 4, -1, 4, channels).swapaxes(1, 2).reshape(-1, 16, channels)


def _packed(ends: np.ndarray, end_bits: int, steps: U8, codes: np.ndarray) -> U8:
    """The greater end goes first: the other order asks for fewer steps, and for transparency."""
    last = len(codes) - 1
    steps = np.where(ends[:, :1] < ends[:, 1:], last - steps, steps) * (ends[:, :1] != ends[:, 1:])
    fields = np.column_stack([ends.max(axis=1), ends.min(axis=1), codes[steps]]).astype(np.uint64)
    shifts = np.array([0, end_bits, *(2 * end_bits + last.bit_length() * np.arange(16))], np.uint64)
    return (fields << shifts).sum(axis=1).astype("<u8").view(np.uint8).reshape(-1, 8)


def _fit(blocks: U8, tops: F32, last: int) -> tuple[np.ndarray, U8]:
    """The ends (blocks, 2, channels), up to `tops`, and each pixel's step (blocks, 16), up to `last`."""
    ends, steps = np.zeros((len(blocks), 2, len(tops)), np.int64), np.zeros((len(blocks), 16), np.uint8)
    for start in range(0, len(blocks), _BLOCKS_AT_ONCE):
        part = slice(start, start + _BLOCKS_AT_ONCE)
        colors = blocks[part].astype(np.float32)
        wanted, least = _extremes(colors), np.full(len(colors), np.inf)
        for _ in range(_REFITS + 1):
            stored = np.rint(wanted.clip(0, 255) * tops / 255)
            chosen, error = _nearest_steps(colors, stored * 255 / tops, last)
            is_better, least = error < least, np.minimum(error, least)
            ends[part][is_better], steps[part][is_better] = stored[is_better], chosen[is_better]
            wanted = _least_squares(colors, chosen / last, 255 / tops)
    return ends, steps


def _extremes(colors: F32) -> F32:
    mean = colors.mean(axis=1, keepdims=True)
    spread = colors - mean
    axis = np.linalg.eigh(spread.swapaxes(1, 2) @ spread).eigenvectors[:, :, -1:]
    along = spread @ axis
    return mean + np.stack([along.min(axis=1), along.max(axis=1)], axis=1) * axis.swapaxes(1, 2)


def _nearest_steps(colors: F32, ends: F32, last: int) -> tuple[F32, F32]:
    """Each pixel's step, and each block's squared error."""
    way, offsets = ends[:, 1:] - ends[:, :1], colors - ends[:, :1]
    shares = (offsets @ way.swapaxes(1, 2))[..., 0] / np.maximum(np.square(way).sum(axis=2), 1e-6)
    steps = np.rint(shares.clip(0, 1) * last)
    return steps, np.square(offsets - steps[..., None] / last * way).sum(axis=(1, 2))


def _least_squares(colors: F32, shares: np.ndarray, grain: np.ndarray) -> F32:
    """The ends that suit these shares best. A flat block's colour lies a third of the way between them."""
    mean, middle = colors.mean(axis=1, keepdims=True), shares.mean(axis=1)[:, None, None]
    spread = shares[:, None] - middle
    variance = np.square(spread).sum(axis=2, keepdims=True)
    way = spread @ (colors - mean) / np.maximum(variance, 1e-6)
    ends = mean + way * np.concatenate([-middle, 1 - middle], axis=1)
    near = np.rint(mean / grain) * grain
    return np.where(variance > 1e-6, ends, np.concatenate([near, 3 * mean - 2 * near], axis=1))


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

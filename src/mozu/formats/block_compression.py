"""Block compression with mipmaps: BC1 and BC4 encoders, from which BC3 and BC5 are made.

A block of 4×4 pixels is two end colours, and for each pixel one of a few steps between them. The ends start
at the extremes of the block's principal axis, and are then fitted by least squares to the steps chosen.
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from PIL import Image

from mozu.core.arrays import F32, U8
from mozu.core.jit.kernel import kernel

BlockFormat = Literal["BC1", "BC3", "BC5"]

_FITS = 4
_BC1_CODES, _BC4_CODES = (0, 2, 3, 1), (0, 2, 3, 4, 5, 6, 7, 1)  # from end to end
_Color = tuple[float, float, float]


def compress(pixels: U8, kind: BlockFormat) -> tuple[bytes, F32]:
    """The blocks, and each one's mean squared error in its worst part.

    `pixels` are (height, width, channels): red, green and, but for BC5, blue and alpha. A side that ends
    inside a block is filled out with its last pixel.
    """
    height, width, _ = pixels.shape
    whole = np.pad(pixels, ((0, -height % 4), (0, -width % 4), (0, 0)), "edge")
    parts = {"BC1": [slice(0, 3)], "BC3": [slice(3, 4), slice(0, 3)], "BC5": [slice(0, 1), slice(1, 2)]}[kind]
    words = np.empty((len(parts), whole.shape[0] * whole.shape[1] // 16), np.uint64)
    errors = np.empty(words.shape, np.float32)
    for part, channels in enumerate(parts):
        _encode(whole, channels.start, channels.stop - channels.start == 3, words[part], errors[part])
    return words.T.astype("<u8").tobytes(), errors.max(axis=0)


def mipmaps(pixels: U8) -> Iterator[U8]:
    """From (height, width, channels) itself, down to one pixel."""
    height, width, channels = pixels.shape
    # Band by band, or Pillow would blacken the colour under transparent pixels.
    bands = [Image.fromarray(pixels[..., channel]) for channel in range(channels)]
    yield pixels
    for level in range(1, max(width, height).bit_length()):
        size = max(width >> level, 1), max(height >> level, 1)
        is_half = bands[0].size == (2 * size[0], 2 * size[1])
        bands = [band.reduce(2) if is_half else band.resize(size, Image.Resampling.BOX) for band in bands]
        yield np.dstack([np.asarray(band) for band in bands])


@kernel
def _encode(pixels: U8, first: int, is_color: bool, words: np.ndarray, errors: F32) -> None:
    """Three channels from `first` as BC1, or that one as BC4, which is fitted as a grey."""
    block, steps, best = np.empty((3, 16)), np.empty(16), np.empty(16)
    tops, last = ((31.0, 63.0, 31.0), 3.0) if is_color else ((255.0, 255.0, 255.0), 7.0)
    across = pixels.shape[1] // 4
    for index in range(len(words)):
        top, left = index // across * 4, index % across * 4
        for channel in range(3):
            for pixel in range(16):
                block[channel, pixel] = pixels[top + pixel // 4, left + pixel % 4, first + channel * is_color]
        mean = _mean(block, 0), _mean(block, 1), _mean(block, 2)
        start, end = _extremes(block, mean)
        kept, least = (start, end), np.inf
        for _ in range(_FITS):
            start, end = _stored(start, tops), _stored(end, tops)
            error = _choose_steps(block, _shown(start, tops), _shown(end, tops), last, steps)
            if error >= least:
                break
            kept, least = (start, end), error
            for pixel in range(16):
                best[pixel] = steps[pixel]
            start, end = _least_squares(block, mean, steps, last, tops)
        words[index], errors[index] = _packed(kept[0], kept[1], best, is_color), least / 48


@kernel(inline=True)
def _mean(block: np.ndarray, channel: int) -> float:
    total = 0.0
    for pixel in range(16):
        total += block[channel, pixel]
    return total / 16


@kernel(inline=True)
def _along(origin: _Color, way: _Color, share: float) -> _Color:
    return origin[0] + way[0] * share, origin[1] + way[1] * share, origin[2] + way[2] * share


@kernel(inline=True)
def _offset(block: np.ndarray, pixel: int, origin: _Color) -> _Color:
    return block[0, pixel] - origin[0], block[1, pixel] - origin[1], block[2, pixel] - origin[2]


@kernel(inline=True)
def _dot(a: _Color, b: _Color) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel(inline=True)
def _extremes(block: np.ndarray, mean: _Color) -> tuple[_Color, _Color]:
    """Along the principal axis, which is found by power iteration from the covariance's largest row."""
    reds = greens = blues = (0.0, 0.0, 0.0)
    for pixel in range(16):
        spread = _offset(block, pixel, mean)
        reds, greens = _along(reds, spread, spread[0]), _along(greens, spread, spread[1])
        blues = _along(blues, spread, spread[2])
    axis = reds if reds[0] >= max(greens[1], blues[2]) else greens if greens[1] >= blues[2] else blues
    for _ in range(3):
        axis = _dot(reds, axis), _dot(greens, axis), _dot(blues, axis)
    low = high = 0.0
    for pixel in range(16):
        reach = _dot(_offset(block, pixel, mean), axis)
        low, high = min(low, reach), max(high, reach)
    size = max(_dot(axis, axis), 1e-30)
    return _along(mean, axis, low / size), _along(mean, axis, high / size)


@kernel(inline=True)
def _stored(color: _Color, tops: _Color) -> _Color:
    return _level(color[0], tops[0]), _level(color[1], tops[1]), _level(color[2], tops[2])


@kernel(inline=True)
def _level(value: float, top: float) -> float:
    return float(np.rint(min(max(value, 0.0), 255.0) * top * (1 / 255)))


@kernel(inline=True)
def _shown(stored: _Color, tops: _Color) -> _Color:
    return stored[0] * 255 / tops[0], stored[1] * 255 / tops[1], stored[2] * 255 / tops[2]


@kernel(inline=True)
def _choose_steps(block: np.ndarray, start: _Color, end: _Color, last: float, steps: np.ndarray) -> float:
    """The nearest for each pixel, up to `last`. Gives the block's squared error."""
    way = _along((0.0, 0.0, 0.0), _along(end, start, -1.0), 1 / last)
    scale, error = 1 / max(_dot(way, way), 1e-6), 0.0
    for pixel in range(16):
        offset = _offset(block, pixel, start)
        steps[pixel] = np.rint(min(max(_dot(offset, way) * scale, 0.0), last))
        miss = _along(offset, way, -steps[pixel])
        error += _dot(miss, miss)
    return error


@kernel(inline=True)
def _least_squares(
    block: np.ndarray, mean: _Color, steps: np.ndarray, last: float, tops: _Color
) -> tuple[_Color, _Color]:
    """The ends that suit these steps best. A flat block's colour lies a third of the way between them."""
    total, squares, way = 0.0, 0.0, (0.0, 0.0, 0.0)
    for pixel in range(16):
        total, squares = total + steps[pixel], squares + steps[pixel] * steps[pixel]
        way = _along(way, _offset(block, pixel, mean), steps[pixel])
    middle = total / 16
    variance = squares - total * middle
    if variance < 1e-6:
        near = _shown(_stored(mean, tops), tops)
        return near, _along(near, _along(mean, near, -1.0), 3.0)
    return _along(mean, way, -middle / variance), _along(mean, way, (last - middle) / variance)


@kernel(inline=True)
def _packed(start: _Color, end: _Color, steps: np.ndarray, is_color: bool) -> int:
    """The greater end goes first: the other order asks for fewer steps, and for transparency."""
    weights, end_bits, step_bits = ((2048.0, 32.0, 1.0), 16, 2) if is_color else ((1.0, 0.0, 0.0), 8, 3)
    first, second = int(_dot(start, weights)), int(_dot(end, weights))
    word = max(first, second) | min(first, second) << end_bits
    for pixel in range(16 if first != second else 0):
        step = int(steps[pixel]) if first > second else (1 << step_bits) - 1 - int(steps[pixel])
        word |= (_BC1_CODES[step] if is_color else _BC4_CODES[step]) << 2 * end_bits + step_bits * pixel
    return word

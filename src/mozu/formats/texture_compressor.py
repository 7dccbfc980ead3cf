"""Compresses textures into the cache. As a program, it does so for each pickled Recipe on its input."""

import os
import pickle
import sys
from contextlib import suppress

import numpy as np

from mozu.core.caching.serialization import pack
from mozu.core.errors import ContentError
from mozu.core.folders import write_atomically
from mozu.formats.block_compression import BlockFormat, compress, mipmaps
from mozu.formats.compressed_textures import CompressedTexture, Recipe

_PLAIN = CompressedTexture("plain")
_FEWEST_PIXELS = 128 * 128  # in one that has no more, each is seen large, and little would be saved
# Of 255: over the image, and in its worst hundredth. Roughness and its like are not seen directly.
_MOST_ERRORS = {"color": (6.0, 18.0), "normal": (6.0, 18.0), "orm": (9.0, 32.0)}


def compressed(recipe: Recipe) -> CompressedTexture:
    """Plain if compression would show, or if an image cannot be read, which loading it plain reports."""
    try:
        layers = [recipe.layer(picture) for picture in recipe.pictures]
    except ContentError:
        return _PLAIN
    width, height, _ = layers[0]
    if width * height <= _FEWEST_PIXELS or width % 4 or height % 4:  # some drivers take only whole blocks
        return _PLAIN
    images = [np.frombuffer(layer.data, np.uint8).reshape(height, width, -1) for layer in layers]
    kind: BlockFormat = "BC5"
    if not recipe.is_normal_map:
        images = [image.take([2, 1, 0, 3], axis=2) for image in images]
        kind = "BC3" if any(image[..., 3].min() < 255 for image in images) else "BC1"
    levels: list[memoryview] = []
    for level in zip(*map(mipmaps, images), strict=True):
        blocks, errors = zip(*(compress(layer, kind) for layer in level), strict=True)
        if not levels and _would_show(np.concatenate(errors), *_MOST_ERRORS[recipe.use]):
            return _PLAIN
        levels.append(memoryview(b"".join(blocks)))
    return CompressedTexture(kind, width, height, tuple(levels))


def _would_show(errors: np.ndarray, most: float, most_locally: float) -> bool:
    return bool(np.sqrt(errors.mean()) > most or np.sqrt(np.quantile(errors, 0.99)) > most_locally)


def store(recipe: Recipe, texture: CompressedTexture) -> None:
    """`recipe` is embedded. Raises OSError."""
    write_atomically(recipe.cache_path(), pack(texture))


if __name__ == "__main__":
    with suppress(EOFError, OSError):
        while True:
            os.write(sys.stdout.fileno(), b".")  # fails once the game has gone, however it went
            wanted = pickle.load(sys.stdin.buffer)
            store(wanted, compressed(wanted))

"""Terrain for tests, from arrays whose first row is the one nearest -Y."""

import numpy as np
from PIL import Image

from scenes import entity


def terrain(folder, name, metres, at=(0, 0, 0), cell=1.0, top=20.0, bits=16, **keys):
    """A `misc_terrain`. A key that is an array becomes a picture."""
    grey = np.round(np.asarray(metres) / top * (2**bits - 1)).astype(f"u{bits // 8}")
    for key, value in {"heightmap": grey, **keys}.items():
        if isinstance(value, np.ndarray):
            keys[key] = f"{name}_{key}.png"
            Image.fromarray(value[::-1]).save(folder / keys[key])
    return entity("misc_terrain", at=at, cell=cell * 32, height=top * 32, **keys)


def blank_cells(rows, columns):
    return np.tile(np.array([0, 0, 0, 255], np.uint8), (rows, columns, 1))

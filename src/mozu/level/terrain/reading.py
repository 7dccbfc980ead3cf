"""The keys and pictures of a `misc_terrain`."""

import numpy as np

from mozu.core.arrays import U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.images import image_size, read_grey, read_image
from mozu.formats.model import Picture
from mozu.level.brushes import WORLD_LIMIT
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.terrain.field import FLIPPED, HIDDEN, UPRIGHT, Field

LONGEST_SIDE = 2049  # pixels
USUAL_CELL, USUAL_HEIGHT = 32.0, 512.0  # map units


def read_field(level: File, entity: Entity, number: int) -> Field:
    """Its tiles are still the picture's own numbers, and nothing is blended yet. Raises ContentError."""
    picture = _picture(level, entity, "heightmap")
    if picture is None:
        raise _fault(entity, "heightmap", "a misc_terrain needs a heightmap: a grey PNG beside the level")
    size = image_size(picture)
    if min(size) < 2 or max(size) > LONGEST_SIDE:
        cause = f"a heightmap is 2 to {LONGEST_SIDE} pixels a side, not {size[0]}×{size[1]}"
        raise _fault(entity, "heightmap", cause)
    cell = entity.number("cell", USUAL_CELL) / UNITS_PER_METRE
    height = entity.number("height", USUAL_HEIGHT) / UNITS_PER_METRE
    if cell < 1 / UNITS_PER_METRE:
        raise _fault(entity, "cell", "cell is the spacing of the heightmap's pixels, and must be at least 1")
    for key, length in (("cell", cell * (max(size) - 1)), ("height", abs(height))):
        if length > WORLD_LIMIT:
            raise _fault(entity, key, f"this {key} makes the terrain larger than {WORLD_LIMIT / 1000:.0f} km")

    heights = (read_grey(picture)[::-1] * height).astype(np.float32)
    cells = read_cells(level, entity, "cells", (size[1] - 1, size[0] - 1))
    is_flipped = (cells[..., 2] >= 128) != bool(entity.number("flip", 0.0))
    states = np.where(cells[..., 3] < 128, HIDDEN, np.where(is_flipped, FLIPPED, UPRIGHT)).astype(np.uint8)
    blends, is_water = np.zeros((*heights.shape, 0), np.uint8), bool(entity.number("water", 0.0))
    tiles, worn = cells[..., 0], cells[..., 1].copy()
    return Field(number, entity.position, cell, heights, states, tiles, worn, blends, is_water)


def read_cells(level: File, entity: Entity, key: str, shape: tuple[int, ...]) -> U8:
    """(rows, columns, 4), the bottom row first; black if the key is not given. Raises ContentError."""
    picture, (rows, columns) = _picture(level, entity, key), shape
    if picture is None:
        return np.broadcast_to(np.array([0, 0, 0, 255], np.uint8), (rows, columns, 4))
    width, height = image_size(picture)
    if (width, height) not in ((columns, rows), (columns + 1, rows + 1)):
        cause = f"{picture.file.name} is {width}×{height}, but needs a pixel for each cell: {columns}×{rows}"
        raise _fault(entity, key, cause)
    return read_image(picture)[::-1][:rows, :columns]


def _picture(level: File, entity: Entity, key: str) -> Picture | None:
    if not (name := entity.keys.get(key, "").strip()):
        return None
    if file := level.folder.find(name) or level.folder.find(f"{name}.png"):
        return Picture(file)
    raise _fault(entity, key, f"there is no image '{name}' beside the level")


def _fault(entity: Entity, key: str, cause: str) -> ContentError:
    return ContentError(entity.file, entity.key_lines.get(key, entity.line), cause)

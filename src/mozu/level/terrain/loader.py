"""Reading a `misc_terrain`: its keys and images, and the surfaces blended by slope, height and shore."""

import math

import numpy as np

from mozu.core.arrays import F32, F64, U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import acos, sin
from mozu.formats.colors import to_bytes
from mozu.formats.images import ImageTooLargeError, image_size, read_grey, read_image
from mozu.formats.model import TextureImage
from mozu.level.brushes import WORLD_LIMIT
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.terrain.height_field import FLIPPED, HIDDEN, UPRIGHT, HeightField
from mozu.level.terrain.legend import Blend

LONGEST_SIDE = 2049  # pixels
USUAL_CELL, USUAL_HEIGHT = 32.0, 512.0  # map units

_RAGGEDNESS = 0.3  # of a ramp's length, so that no border follows a contour line


def read_field(level: File, entity: Entity, number: int) -> HeightField | None:
    """Its tiles are still the picture's own numbers, and nothing is blended yet.

    None if it has no usable heightmap. Adds to the entity's `faults`. Raises ContentError past a limit.
    """
    try:
        greys = _read_heightmap(level, entity)
    except ImageTooLargeError:
        raise
    except ContentError as error:
        entity.overrule("heightmap", None, f"this misc_terrain is left out: {error.cause}")
        return None
    widest = WORLD_LIMIT * UNITS_PER_METRE / (max(greys.shape) - 1)
    if entity.number("cell", USUAL_CELL) > widest:
        cause = f"this cell makes the terrain larger than {WORLD_LIMIT / 1000:.0f} km; {widest:.10g} is used"
        entity.overrule("cell", repr(widest), cause)
    cell = entity.number("cell", USUAL_CELL) / UNITS_PER_METRE
    height = entity.number("height", USUAL_HEIGHT) / UNITS_PER_METRE

    heights = (greys[::-1] * height).astype(np.float32)
    cells = read_cells(level, entity, "cells", (len(greys) - 1, greys.shape[1] - 1))
    is_flipped = (cells[..., 2] >= 128) != bool(entity.number("flip", 0.0))
    states = np.where(cells[..., 3] < 128, HIDDEN, np.where(is_flipped, FLIPPED, UPRIGHT)).astype(np.uint8)
    blends, is_water = np.zeros((*heights.shape, 0), np.uint8), bool(entity.number("water", 0.0))
    tiles, worn = cells[..., 0], cells[..., 1].copy()
    return HeightField(number, entity.position, cell, heights, states, tiles, worn, blends, is_water)


def read_cells(level: File, entity: Entity, key: str, shape: tuple[int, ...]) -> U8:
    """(rows, columns, 4), the bottom row first; black if the key is not given, or is one of its `faults`."""
    rows, columns = shape
    try:
        if picture := _picture(level, entity, key):
            width, height = image_size(picture)
            if (width, height) in ((columns, rows), (columns + 1, rows + 1)):
                return read_image(picture)[::-1][:rows, :columns]
            needs = f"needs a pixel for each cell: {columns}×{rows}"
            raise ContentError(level, None, f"{picture.file.name} is {width}×{height}, but {needs}")
    except ImageTooLargeError:
        raise
    except ContentError as error:
        entity.overrule(key, None, f"{key} is not used: {error.cause}")
    return np.broadcast_to(np.array([0, 0, 0, 255], np.uint8), (rows, columns, 4))


def _read_heightmap(level: File, entity: Entity) -> F64:
    if (picture := _picture(level, entity, "heightmap")) is None:
        raise ContentError(level, None, "it needs a heightmap: a grey PNG beside the level")
    size = image_size(picture)
    if min(size) < 2 or max(size) > LONGEST_SIDE:
        cause = f"a heightmap is 2 to {LONGEST_SIDE} pixels a side, not {size[0]}×{size[1]}"
        kind = ImageTooLargeError if max(size) > LONGEST_SIDE else ContentError
        raise kind(entity.file, entity.key_lines.get("heightmap", entity.line), cause)
    return read_grey(picture)


def _picture(level: File, entity: Entity, key: str) -> TextureImage | None:
    if not (name := entity.keys.get(key, "").strip()):
        return None
    if file := level.folder.find(name) or level.folder.find(f"{name}.png"):
        return TextureImage(file)
    raise ContentError(level, None, f"there is no image '{name}' beside the level")


def blend_shares(field: HeightField, blends: list[Blend], waters: list[HeightField]) -> U8:
    """As `HeightField.blends`."""
    points = field.points()
    slopes, wobble = _slopes_and_wobble(points, field.facing_normals())
    over_water = _over_water(points, waters)
    shares = np.zeros((*field.heights.shape, len(blends)), np.float32)
    for index, blend in enumerate(blends):
        for ramp, values in ((blend.slope, slopes), (blend.height, field.heights), (blend.shore, over_water)):
            if ramp:
                share = (values - ramp[0]) / (ramp[1] - ramp[0] or 1e-6) + wobble - _RAGGEDNESS / 2
                shares[..., index] = np.maximum(shares[..., index], share)
    return to_bytes(shares)


def topmost_coats(field: HeightField) -> U8:
    """(rows, columns): into Landscape.coats, the one that shows most in each cell."""
    coats = np.zeros(field.states.shape, np.uint8)
    for index in range(field.blends.shape[2]):
        coats[field.blends[:-1, :-1, index] >= 128] = index + 1
    return np.where((field.tiles > 0) & (field.worn < 128), field.tiles, coats)


def _over_water(points: F64, waters: list[HeightField]) -> F64:
    places = points.reshape(-1, 3)
    surface = np.max([np.full(len(places), -1e9), *(water.heights_at(places) for water in waters)], axis=0)
    return points[..., 2] - surface.reshape(points.shape[:2])


@kernel
def _slopes_and_wobble(points: F64, normals: F32) -> F64:
    """(2, rows, columns): the slope in degrees, and a smooth noise."""
    found = np.empty((2, points.shape[0], points.shape[1]))
    for row in range(points.shape[0]):
        for column in range(points.shape[1]):
            x, y, upness = points[row, column, 0], points[row, column, 1], normals[row, column, 2]
            one, other = sin(x * 0.21 + 2 * sin(y * 0.13)), sin(y * 0.27 + 2 * sin(x * 0.11))
            found[0, row, column] = math.degrees(acos(min(max(upness, -1.0), 1.0)))
            found[1, row, column] = one * other * _RAGGEDNESS
    return found

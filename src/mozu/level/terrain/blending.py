"""Which surfaces cover the ground where no tile is laid: by slope, by height, and along the shore."""

import math

import numpy as np

from mozu.core.arrays import F32, F64, U8
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import acos, sin
from mozu.formats.colors import to_bytes
from mozu.level.terrain.height_field import HeightField
from mozu.level.terrain.legend import Blend

_RAGGEDNESS = 0.3  # of a ramp's length, so that no border follows a contour line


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

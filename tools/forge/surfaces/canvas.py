"""A square of fields that wraps at its edges, so that all that is made on it tiles."""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage, special

Field = NDArray[np.floating]
Amount = Field | float

PIXELS_PER_METRE = 256
PIXEL_MM = 1000 / PIXELS_PER_METRE


def ramp(value: Amount, start: Amount, end: Amount) -> Field:
    """Goes smoothly from 0 at `start` to 1 at `end`, which may be the lesser of the two."""
    share = np.clip((np.asarray(value) - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def uniform(noise: Field) -> Field:
    """Spreads noise of unit deviation evenly over 0 to 1."""
    return special.ndtr(noise)


def blur(field: Field, radius_mm: float) -> Field:
    spectrum = ndimage.fourier_gaussian(fft.rfft2(field), radius_mm / PIXEL_MM, n=field.shape[1])
    return fft.irfft2(spectrum)


def warp(field: Field, right_mm: Amount, down_mm: Amount) -> Field:
    """Reads each pixel from a displaced place."""
    rows, columns = np.indices(field.shape)
    places = [rows + down_mm / PIXEL_MM, columns + right_mm / PIXEL_MM]
    return ndimage.map_coordinates(field, places, order=1, mode="grid-wrap")


def slopes(height_mm: Field) -> tuple[Field, Field]:
    """The rise to the right and the rise downward."""
    right = np.roll(height_mm, -1, 1) - np.roll(height_mm, 1, 1)
    down = np.roll(height_mm, -1, 0) - np.roll(height_mm, 1, 0)
    return right / (2 * PIXEL_MM), down / (2 * PIXEL_MM)


class Canvas:
    """Lengths are in millimetres; `x` runs to the right and `y` down. The name seeds all chance."""

    def __init__(self, name: str, pixels: int) -> None:
        self.pixels = pixels
        self.side_mm = pixels * PIXEL_MM
        self.square_metres = (pixels // PIXELS_PER_METRE) ** 2
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self.y, self.x = (np.indices((pixels, pixels), np.float32) + 0.5) * PIXEL_MM

    def noise(self, width_mm: float, height_mm: float | None = None, smooth: float = 1.0) -> Field:
        """Fractal noise of unit deviation with next to no blotch larger than the given size.

        At `smooth` 1 every finer octave is as strong as the first; at 3 only soft blobs remain.
        """
        across = fft.rfftfreq(self.pixels, PIXEL_MM) * 2 * width_mm
        down = fft.fftfreq(self.pixels, PIXEL_MM)[:, None] * 2 * (height_mm or width_mm)
        squared = (across**2 + down**2).astype(np.float32)
        strength = squared / (1 + squared) ** (1 + smooth / 2)
        field = fft.irfft2(fft.rfft2(self.grain()) * strength)
        return field / field.std()

    def grain(self) -> Field:
        """Noise of unit deviation in which each pixel is its own."""
        return self.random.standard_normal((self.pixels, self.pixels), np.float32)

    def patches(self, size_mm: float, cover: float, soft: float = 0.1, smooth: float = 1.3) -> Field:
        """A mask of ragged patches over the share `cover` of the canvas."""
        level = -special.ndtri(cover)
        return ramp(self.noise(size_mm, smooth=smooth), level - soft, level + soft)

    def wobble(self, field: Field, size_mm: float, reach_mm: float) -> Field:
        return warp(field, self.noise(size_mm, smooth=2) * reach_mm, self.noise(size_mm, smooth=2) * reach_mm)

    def from_lines(self, place_mm: Field, count: int, phase: float = 0.0) -> Field:
        """The distance to the nearest of `count` evenly spaced lines, the first at `phase` of a gap."""
        gap = self.side_mm / count
        return np.abs((place_mm / gap - phase + 0.5) % 1 - 0.5) * gap

"""Colours as files store them (sRGB) and as light adds up (linear)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64, U8, Vec


def to_srgb(linear: ArrayLike) -> F64:
    value = np.clip(np.asarray(linear, np.float64), 0, 1)
    return np.where(value <= 0.0031308, 12.92 * value, 1.055 * value ** (1 / 2.4) - 0.055)  # only drawn


def to_linear(srgb: ArrayLike, power: Callable[[F64, float], F64] = np.power) -> F64:  # only drawn
    """What the simulation reads passes a strict `power`. NumPy's is much quicker over a picture."""
    value = np.clip(np.asarray(srgb, np.float64), 0, 1)
    return np.where(value <= 0.04045, value / 12.92, power((value + 0.055) / 1.055, 2.4))


def to_bytes(shares: ArrayLike) -> U8:
    return np.rint(np.clip(np.asarray(shares), 0, 1) * 255).astype(np.uint8)


def glowing(color: ArrayLike, emission: ArrayLike) -> tuple[tuple[float, float, float, float], Vec]:
    """A material's colour and glow, for a file that gives emitted light apart from the surface's RGBA."""
    light = np.maximum(np.asarray(emission, np.float64)[:3], 0)
    rgba = np.clip(np.asarray(color, np.float64), 0, 1)
    rgba[:3] = np.maximum(rgba[:3], np.minimum(light, 1) / 16)  # no multiple of black would glow
    return tuple(rgba.tolist()), tuple((light / np.maximum(rgba[:3], 1e-9)).tolist())

"""Tiling fields for the shaders: clouds, and the mottling that hides a texture's repeat."""

import numpy as np
from scipy.stats import rankdata

from forge.surfaces.canvas import Canvas, Field, blur, warp
from forge.surfaces.pieces import cells


def _equalised(field: Field) -> Field:
    """Evenly spread from 0 to 1, so that a threshold leaves exactly its share of the sky covered."""
    return rankdata(field).reshape(field.shape) / field.size


def _billows(canvas: Canvas, size_mm: float) -> Field:
    """Round heads that meet in creases, as rising air makes them."""
    heads = cells(canvas, size_mm)
    return blur(0.4 - np.hypot(heads.x, heads.y) / size_mm, size_mm / 30)


def clouds() -> Field:
    """Red is cumulus, green is cirrus and blue is the weather over whole regions."""
    canvas = Canvas("clouds", 1024)
    cumulus = canvas.noise(420, smooth=2.3) * 0.3
    for size_mm, strength in ((330, 0.6), (150, 0.36), (70, 0.2), (32, 0.1)):
        cumulus += _billows(canvas, size_mm) * strength
    cumulus = canvas.wobble(cumulus, 200, 7) + canvas.noise(25) * 0.012
    fibres = canvas.noise(900, 90, smooth=1.25)
    cirrus = warp(fibres, 0, canvas.noise(800, smooth=4) * 70) + canvas.noise(900, 450, smooth=2.5)
    coarse_cirrus = np.round(_equalised(cirrus) * 51) / 51  # fewer levels make a much smaller file
    return np.dstack([_equalised(cumulus), coarse_cirrus, 0.5 + canvas.noise(1100, smooth=4) * 0.18])


def variation() -> Field:
    return 0.5 + Canvas("variation", 256).noise(260, smooth=1.75) * 0.16

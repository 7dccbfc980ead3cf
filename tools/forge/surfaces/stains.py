"""Blended grime and water, laid over other surfaces where a level wants them."""

import numpy as np

from forge.surfaces.canvas import Canvas, Field, ramp, uniform
from forge.surfaces.ground import island
from forge.surfaces.surface import Surface

ALPHA_STEPS = 48


def _stain(canvas: Canvas, strength: Field) -> Surface:
    """A rough, nearly black metal reflects nothing, so it only darkens what lies under it."""
    surface = Surface(canvas, (24, 20, 14), roughness=1, metal=1)
    surface.alpha = np.round(strength * ALPHA_STEPS) / ALPHA_STEPS
    return surface


def band(canvas: Canvas) -> Surface:
    """Darkest along its middle. The upper half is rising damp, and the lower what rain brings down."""
    down = canvas.y * 2 / canvas.side_mm - 1
    damp = ramp(down + canvas.noise(130, 260, smooth=1.3) * 0.14, -0.85, 0.15)
    streaks = ramp(down + canvas.noise(70, 1500, smooth=1.25) * 0.24, 0.85, -0.25)
    strength = np.where(down < 0, damp, streaks) * ramp(np.abs(down), 1, 0.7)
    return _stain(canvas, strength * (0.62 + 0.2 * uniform(canvas.noise(100))))


def runs(canvas: Canvas) -> Surface:
    """What drips from a sill, mostly at its ends."""
    across, down = np.abs(canvas.x * 2 / canvas.side_mm - 1), canvas.y / canvas.side_mm
    reach = 0.3 + uniform(canvas.noise(60, 2500, smooth=1.4)) * 0.4 + ramp(across, 0.6, 0.85) * 0.3
    return _stain(canvas, ramp(down, reach, -0.1) * ramp(across, 1, 0.88) * ramp(down, 0, 0.02) * 0.7)


def oil(canvas: Canvas) -> Surface:
    soaked = island(canvas, canvas.noise(120, smooth=1.2) * 0.7)
    return _stain(canvas, ramp(soaked, -2, 2.5) * 0.4 + ramp(soaked, 1.3, 1.6) * 0.2)


def tracks(canvas: Canvas) -> Surface:
    """Where many wheels have passed, running to the right."""
    across = np.abs(canvas.y * 2 / canvas.side_mm - 1)
    ruts = ramp(np.abs(across - 0.52), 0.42, 0) * uniform(canvas.noise(1500, 40, smooth=1.3) * 0.7 + 0.3)
    along = ramp(np.abs(canvas.x * 2 / canvas.side_mm - 1), 1, 0.5)
    return _stain(canvas, ruts * along * 0.55)


def puddle(canvas: Canvas) -> Surface:
    """Still water inside a margin of wet ground."""
    depth = island(canvas, canvas.noise(50, smooth=1.3) * 0.2)
    surface = _stain(canvas, ramp(depth, -1.1, 0.5) * 0.58)
    surface.coat((40, 38, 32), ramp(depth, 0.4, 0.9), 0.08)
    return surface

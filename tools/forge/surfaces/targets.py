"""What is shot at on the firing range."""

import numpy as np

from forge.surfaces.canvas import Canvas, ramp
from forge.surfaces.surface import Surface
from forge.surfaces.wood import wood_plywood

_PAPER, _INK, _BULL = (214, 206, 184), (40, 42, 44), (196, 78, 40)


def paper_target(canvas: Canvas) -> Surface:
    """A man's outline with scoring rings, pasted on plywood. It fills one tile, at any size."""
    surface = wood_plywood(canvas)
    across, down = (place / place.max() for place in (canvas.x, canvas.y))
    aside, soft = np.abs(across - 0.5), 1 / canvas.pixels
    sheet = ramp(np.maximum(aside, np.abs(down - 0.5)), 0.46 + soft, 0.46 - soft)
    surface.coat(_PAPER, sheet, roughness=0.9)
    surface.height = surface.height * (1 - sheet) + 0.5 * sheet * canvas.noise(300, smooth=1.6)

    head = np.hypot(aside / 0.115, (down - 0.2) / 0.12)
    trunk = ((aside / 0.33) ** 4 + (np.maximum(0.62 - down, 0) / 0.29) ** 4) ** 0.25
    neck = np.maximum(aside / 0.07, np.abs(down - 0.32) / 0.06)
    figure = ramp(np.minimum.reduce([head, trunk, neck]), 1.01, 0.99) * (down < 0.94)
    surface.coat(_INK, 0.94 * figure)

    rings = np.hypot(aside / 0.07, (down - 0.6) / 0.075)
    surface.coat(_PAPER, figure * ramp(np.abs(rings - np.clip(rings.round(), 1, 4)), 0.06, 0.02))
    surface.coat(_BULL, ramp(rings, 0.62, 0.58))
    surface.shade(sheet * (0.035 * canvas.noise(90, 700) + 0.03 * canvas.noise(500)))
    return surface

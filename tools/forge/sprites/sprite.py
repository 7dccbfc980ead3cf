"""The square that one sprite is painted in."""

import numpy as np

from forge.surfaces.canvas import Amount, Canvas, Field, ramp


class Sprite:
    """`x` runs to the right and `y` down, both from -1 to 1."""

    def __init__(self, name: str, pixels: int) -> None:
        self._canvas = Canvas(name, pixels)
        self.random = self._canvas.random
        self.x = self._canvas.x * 2 / self._canvas.side_mm - 1
        self.y = self._canvas.y * 2 / self._canvas.side_mm - 1
        self.radius = np.hypot(self.x, self.y)
        self.angle = np.arctan2(self.y, self.x)

    def noise(self, width: float, height: float | None = None, smooth: float = 1.5) -> Field:
        half = self._canvas.side_mm / 2
        return self._canvas.noise(width * half, (height or width) * half, smooth)

    def rays(self, count: int) -> Field:
        """Noise of unit deviation that changes only with the angle, at most `count` times a turn."""
        phases = self.random.uniform(0, 2 * np.pi, count)
        return np.sin(self.angle[..., None] * np.arange(1, count + 1) + phases).sum(-1) * np.sqrt(2 / count)

    def distance(self, x: float, y: float) -> Field:
        return np.hypot(self.x - x, self.y - y)

    def finish(self, color: Amount, alpha: Field) -> Field:
        """RGBA from 0 to 1, clear at the rim so that cells never bleed into each other."""
        rim = ramp(np.maximum(np.abs(self.x), np.abs(self.y)), 0.985, 0.92)
        return np.dstack([np.broadcast_to(color, (*alpha.shape, 3)), np.clip(alpha, 0, 1) * rim])

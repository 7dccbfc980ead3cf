"""A camera that goes round a point."""

import math
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F64
from mozu.sim.angles import direction


@dataclass(slots=True)
class OrbitCamera:
    centre: F64
    distance: float
    heading: float = 205.0  # a model faces +Y, so this sees its front
    pitch: float = -14.0

    @classmethod
    def framing(cls, bounds: F64, vertical_fov: float) -> "OrbitCamera":
        radius = max(math.dist(*bounds) / 2, 0.01)
        return cls(bounds.mean(axis=0), 1.05 * radius / math.sin(math.radians(vertical_fov) / 2))

    @property
    def axes(self) -> F64:
        """(3, 3): right, ahead and up."""
        heading, pitch = self.heading, self.pitch
        return np.array(
            [direction(heading - 90.0), direction(heading, pitch), direction(heading, pitch + 90.0)]
        )

    @property
    def eye(self) -> F64:
        return self.centre - self.axes[1] * self.distance

    def turn(self, right: float, down: float) -> None:
        """By degrees."""
        self.heading, self.pitch = self.heading - right, min(max(self.pitch - down, -89.0), 89.0)

    def slide(self, right: float, down: float) -> None:
        """By shares of the distance."""
        self.centre = self.centre + (-right, 0, down) @ self.axes * self.distance

    def zoom(self, steps: float) -> None:
        self.distance = min(max(self.distance * 0.85**steps, 0.15), 5000.0)

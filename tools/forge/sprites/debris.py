"""What a hit throws into the air."""

import numpy as np

from forge.sprites.sprite import Sprite
from forge.surfaces.canvas import Field, ramp
from forge.surfaces.surface import blend


def smoke(sprite: Sprite) -> Field:
    """A white puff: many soft balls, shaded by how much of it lies between them and the light above."""
    density = np.zeros_like(sprite.x)
    x = sprite.x + sprite.noise(0.3, smooth=2.8) * 0.04
    y = sprite.y + sprite.noise(0.3, smooth=2.8) * 0.04
    for _ in range(46):
        reach, heading = sprite.random.random() ** 0.6 * 0.62, sprite.random.uniform(0, 2 * np.pi)
        size = sprite.random.uniform(0.25, 0.5) * (1.1 - reach * 0.6)
        density += ramp(np.hypot(x - reach * np.cos(heading), y - reach * np.sin(heading)), size, 0) * 0.4
    density *= np.exp(sprite.noise(0.4, smooth=2.2) * 0.2) * ramp(sprite.radius, 1, 0.6)
    above = np.roll(density, 7, axis=0) - density
    return sprite.finish(np.clip(0.9 - above * 0.08, 0.7, 1)[..., None], 1 - np.exp(-density * 0.8))


def chip(sprite: Sprite) -> Field:
    """A white shard with a few facets."""
    sides = 5
    angles = (np.arange(sides) + sprite.random.uniform(-0.2, 0.2, sides)) * 2 * np.pi / sides
    depths = sprite.random.uniform(0.3, 0.7, sides)
    inside = depths - sprite.x[..., None] * np.cos(angles) - sprite.y[..., None] * np.sin(angles)
    light = 0.8 - 0.2 * np.sin(angles)[inside.argmin(-1)]
    return sprite.finish(light[..., None], ramp(inside.min(-1), 0, 0.08))


def blood(sprite: Sprite) -> Field:
    """A ragged splash, with drops that are smaller the further they flew."""
    thickness = (0.36 + sprite.rays(26) * 0.05 + sprite.noise(0.25) * 0.07 - sprite.radius) * 2.5
    for _ in range(70):
        reach, heading = sprite.random.uniform(0.3, 0.88), sprite.random.uniform(0, 2 * np.pi)
        along = sprite.radius * np.cos(sprite.angle - heading) - reach
        across = sprite.radius * np.sin(sprite.angle - heading)
        size = 0.008 + sprite.random.random() ** 3 * 0.08 * (1.1 - reach)
        thickness = np.maximum(thickness, (size - np.hypot(along * 0.5, across)) * 7)
    color = blend(ramp(thickness + sprite.noise(0.15) * 0.08, 0, 0.7), (128, 16, 14), (72, 6, 8))
    return sprite.finish(color / 255, ramp(thickness, -0.06, 0.08) * 0.94)

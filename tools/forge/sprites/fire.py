"""Things that shine. They are added to the picture, so their colour fades to black along with their alpha."""

import numpy as np

from forge.sprites.sprite import Sprite
from forge.surfaces.canvas import Field, ramp
from forge.surfaces.surface import blend

FLAME = ((0, 0, 0), (150, 52, 12), (245, 138, 44), (255, 204, 112), (255, 240, 196), (255, 253, 242))


def _glow(sprite: Sprite, heat: Field) -> Field:
    heat = sprite.finish(0.0, heat)[..., 3]
    return np.dstack([blend(heat, *FLAME) / 255, ramp(heat, 0, 0.2)])


def flash_front(sprite: Sprite) -> Field:
    """A white core with uneven tongues of flame round it."""
    tongues = sprite.random.integers(4, 7)
    heat = np.exp(-((sprite.radius / 0.2) ** 1.5))
    swirl = sprite.angle + sprite.noise(0.3, smooth=3) * 0.05
    for heading in (np.arange(tongues) + sprite.random.normal(0, 0.15, tongues)) * 2 * np.pi / tongues:
        along, across = np.cos(swirl - heading) * sprite.radius, np.sin(swirl - heading) * sprite.radius
        left = np.clip(1 - along / sprite.random.uniform(0.7, 1.1), 1e-3, 1)
        heat += np.exp(-((across / (0.13 * left**0.7)) ** 2)) * left**0.7 * ramp(along, 0, 0.25) * 0.7
    return _glow(
        sprite,
        heat * (1 + (sprite.rays(40) * 0.2 + sprite.noise(0.2, smooth=2.2) * 0.25) * sprite.radius * 1.6),
    )


def flash_side(sprite: Sprite) -> Field:
    """From the left: a hot jet at the muzzle, then the ball where the gases meet the air and burn again."""
    along = (sprite.x + 1) / 2 / sprite.random.uniform(0.85, 1)
    across = sprite.y + sprite.noise(0.3, smooth=3) * 0.09 * along
    swell = np.interp(along, [0, 0.12, 0.22, 0.48, 0.75, 1], [0.07, 0.2, 0.17, 0.42, 0.27, 0.04])
    strength = np.interp(along, [0, 0.15, 0.26, 0.45, 0.8, 1], [1.3, 1.1, 0.8, 1, 0.45, 0])
    turbulence = sprite.noise(0.35, 0.14, smooth=2.4) * (0.04 + 0.16 * along + 0.4 * np.abs(across))
    return _glow(sprite, np.exp(-(np.abs(across / swell) ** 1.7)) * strength * (1 + turbulence))


def tracer(sprite: Sprite) -> Field:
    along = (sprite.x + 1) / 2
    head = ramp(along, 0.98, 0.86)
    return _glow(sprite, np.exp(-((sprite.y / (0.16 + 0.3 * along)) ** 2)) * along**1.3 * head * 1.25)


def spark(sprite: Sprite) -> Field:
    return _glow(sprite, np.exp(-((sprite.radius / 0.42) ** 1.6)) * 1.25 * ramp(sprite.radius, 1, 0.6))

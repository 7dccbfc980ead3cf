"""Bullet holes."""

import numpy as np

from forge.sprites.sprite import Sprite
from forge.surfaces.canvas import Field, ramp
from forge.surfaces.surface import Color

HOLE = (14, 13, 12)


def _layered(sprite: Sprite, light: Field, *layers: tuple[Color, Field]) -> Field:
    """Lays each colour, by its cover, over those before it."""
    color, alpha = np.zeros((*light.shape, 3)) + layers[0][0], np.zeros_like(light)
    for tint, cover in layers:
        alpha = alpha + cover * (1 - alpha)
        color += (tint - color) * (cover / np.maximum(alpha, 1e-4))[..., None]
    return sprite.finish(color * light[..., None] / 255, alpha)


def in_concrete(sprite: Sprite) -> Field:
    """A pale crater, its upper side in shadow, in a ring of dust."""
    ragged = sprite.radius + sprite.rays(11) * 0.045 + sprite.noise(0.15) * 0.03
    crater = ramp(ragged, 0.5, 0.46)
    return _layered(
        sprite,
        1 + crater * (np.sin(sprite.angle) * 0.2 + sprite.rays(18) * 0.07 + sprite.noise(0.1) * 0.08),
        ((70, 67, 62), ramp(ragged + sprite.rays(45) * 0.08, 0.92, 0.25) * 0.5),
        ((158, 153, 144), crater * 0.92),
        ((66, 63, 58), ramp(ragged, 0.38, 0.1) * 0.85),
        (HOLE, ramp(sprite.radius + sprite.noise(0.12) * 0.02, 0.17, 0.1)),
    )


def in_metal(sprite: Sprite) -> Field:
    """A dent from which the paint has sprung."""
    bare = ramp(sprite.radius + sprite.rays(9) * 0.035 + sprite.noise(0.12) * 0.02, 0.41, 0.38)
    return _layered(
        sprite,
        1 + ramp(sprite.radius, 0.4, 0.2) * np.sin(sprite.angle) * 0.42 + sprite.rays(40) * 0.04,
        ((40, 38, 36), ramp(sprite.radius + sprite.rays(40) * 0.05, 0.75, 0.2) * 0.55),
        ((160, 162, 164), bare),
        (HOLE, ramp(sprite.radius + sprite.rays(7) * 0.008, 0.2, 0.16)),
    )


def in_wood(sprite: Sprite) -> Field:
    """Splinters torn out along the grain."""
    fibres = sprite.noise(1.5, 0.04)
    torn = np.abs(sprite.x) * 0.5 + np.abs(sprite.y) * 1.1 + fibres * 0.06
    return _layered(
        sprite,
        1 + fibres * 0.12 + ramp(torn, 0.4, 0.2) * sprite.y * 0.8,
        ((50, 38, 28), ramp(torn, 0.52, 0.25) * 0.55),
        ((192, 160, 114), ramp(torn, 0.36, 0.32)),
        ((72, 50, 32), ramp(torn, 0.27, 0.1) * 0.85),
        (HOLE, ramp(sprite.radius + fibres * 0.025, 0.18, 0.12)),
    )


def in_glass(sprite: Sprite) -> Field:
    """A frosted ring, with cracks running out from it and across between them."""
    spokes = 13
    turns = (
        (sprite.angle + sprite.rays(6) * 0.09 + sprite.noise(0.5, smooth=2.5) * 0.02) * spokes / (2 * np.pi)
    )
    from_spoke = np.abs(turns - np.round(turns)) * 2 * np.pi / spokes
    lengths = sprite.random.uniform(0.55, 1.1, spokes)[np.round(turns).astype(int) % spokes]
    cracks = ramp(from_spoke * sprite.radius, 0.018, 0.002) * ramp(sprite.radius, lengths, lengths * 0.4)
    for near, far in ((0.24, 0.34), (0.36, 0.56)):
        ring = sprite.random.uniform(near, far, spokes)[np.floor(turns).astype(int) % spokes]
        cracks = np.maximum(cracks, ramp(np.abs(sprite.radius - ring), 0.015, 0) * (1 - ring))
    frost = ramp(sprite.radius + sprite.rays(50) * 0.035, 0.3, 0.12)
    return _layered(
        sprite,
        np.ones_like(frost),
        ((222, 232, 232), np.maximum(cracks, frost) * 0.9),
        ((30, 36, 38), ramp(sprite.radius + sprite.rays(8) * 0.012, 0.11, 0.08)),
    )

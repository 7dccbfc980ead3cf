"""Fire and thick smoke: particles thrown out in lobes, stirred by a swirling wind, then seen as a volume."""

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from forge.sprites.fire import FLAME
from forge.sprites.sprite import Sprite
from forge.surfaces.canvas import Field, ramp
from forge.surfaces.surface import blend
from mozu.core.arrays import F64
from mozu.sim.physics.smoke import cover

_PARTICLES = 240_000
_LOBES = 34
_WIND_CELLS = 40
_DEPTH_CELLS = 28
_SOFTNESS = 0.8  # of the edges of a cloud's lumps


class Plume:
    """It fills a cube from -1 to 1, whose axes are depth, down and right."""

    def __init__(self, random: np.random.Generator) -> None:
        lobe = random.integers(_LOBES, size=_PARTICLES)
        centres = _in_ball(random, _LOBES)
        outwardness = np.linalg.norm(centres, axis=1)
        within = _in_ball(random, _PARTICLES)
        self._places = 0.4 * centres[lobe] + within * (0.27 - 0.15 * outwardness[lobe, None])
        self._heat = np.ones(_PARTICLES)
        self._cooling = (0.035 + 0.1 * outwardness * random.random(_LOBES))[lobe] + 0.06 * np.sum(
            within**2, 1
        )
        self._wind = _swirling_wind(random)

    def advance(self, growth: float) -> None:
        cells = (self._places.T + 1) * _WIND_CELLS / 2
        gust = np.column_stack([map_coordinates(each, cells, order=1, mode="nearest") for each in self._wind])
        self._places = self._places * (1 + growth) + 0.012 * gust
        self._heat *= 1 - self._cooling * (0.5 + 0.35 * np.linalg.norm(gust, axis=1))

    def seen(self, pixels: int, thickness: float) -> tuple[Field, Field, Field]:
        """From the front: its opacity, how much light from above reaches what shows, and how hot that is."""
        density, warmth = self._voxels(pixels, np.ones(_PARTICLES)), self._voxels(pixels, self._heat)
        absorbed = thickness * density
        shows = (1 - np.exp(-absorbed)) * np.exp(absorbed - np.cumsum(absorbed, axis=0))
        daylight = np.exp(-0.55 * np.cumsum(absorbed, axis=1) * _DEPTH_CELLS / pixels)
        opacity = shows.sum(axis=0) + 1e-6
        heat = warmth / (density + 1e-9)
        return opacity, (shows * daylight).sum(axis=0) / opacity, (shows * heat).sum(axis=0) / opacity

    def _voxels(self, pixels: int, weights: F64) -> F64:
        shape = (_DEPTH_CELLS, pixels, pixels)
        counts = np.histogramdd(self._places, shape, [(-1, 1)] * 3, weights=weights)[0]
        return gaussian_filter(counts, (0.6, 1.3, 1.3)) * pixels**2 / _PARTICLES


def _in_ball(random: np.random.Generator, count: int) -> F64:
    ways = random.normal(size=(count, 3))
    return ways / np.linalg.norm(ways, axis=1, keepdims=True) * random.random((count, 1)) ** (1 / 3)


def _swirling_wind(random: np.random.Generator) -> F64:
    """(3, cells, cells, cells): the curl of smooth noise, which neither gathers particles nor thins them."""
    white = random.normal(size=(3, *[_WIND_CELLS] * 3))
    a, b, c = (np.gradient(gaussian_filter(each, 1.5, mode="wrap")) for each in white)
    curl = np.array([c[1] - b[2], a[2] - c[0], b[0] - a[1]])
    return curl / curl.std()


def billow(sprite: Sprite) -> Field:
    """White, to be tinted."""
    plume = Plume(sprite.random)
    for _ in range(6):
        plume.advance(0.075)
    opacity, light, _ = plume.seen(len(sprite.x), thickness=1.1)
    return sprite.finish((0.5 + 0.5 * light)[..., None], opacity)


def cloud(sprite: Sprite) -> Field:
    """A puff of the smoke that hides. It is lumpy, but each ring of it covers what the simulation says."""
    plume, pixels = Plume(sprite.random), len(sprite.x)
    for _ in range(7):
        plume.advance(0.08)
    opacity, light, _ = plume.seen(pixels, thickness=1.3)
    light = gaussian_filter(light * opacity, 0.9) + 0.02 * gaussian_filter(light * opacity, 12)
    light /= gaussian_filter(opacity, 0.9) + 0.02 * gaussian_filter(opacity, 12)
    depth = -np.log(1.001 - opacity)
    lumps = np.log(gaussian_filter(depth, 1.5) + 0.6 * gaussian_filter(depth, 7) + 0.05)
    radii = np.linspace(0.0, 1.0, 41)
    levels = [_level_for(lumps[np.abs(sprite.radius - each) < 0.03], cover(each)) for each in radii]
    alpha = ramp(lumps - np.interp(sprite.radius, radii, levels), -_SOFTNESS, _SOFTNESS) * (sprite.radius < 1)
    relief = np.log(light + 0.02) - gaussian_filter(np.log(light + 0.02), 9)  # brings out each lump
    shade = np.clip(0.62 + 0.36 * np.sqrt(light) + 0.2 * np.tanh(relief), 0.0, 1.0)
    return np.dstack([shade, shade, shade, alpha])


def _level_for(lumps: F64, wanted: float) -> float:
    """The level above which that share of them stands."""
    levels = np.linspace(lumps.min() - _SOFTNESS, lumps.max() + _SOFTNESS, 200)
    shares = ramp(lumps - levels[:, None], -_SOFTNESS, _SOFTNESS).mean(axis=1)
    return float(levels[np.abs(shares - wanted).argmin()])


def fireball(sprite: Sprite, frames: int) -> list[Field]:
    """From white heat to the last of its soot."""
    plume, pictures = Plume(sprite.random), []
    for age in np.linspace(0, 1, frames):
        plume.advance(0.09 * (1 - age) ** 2)
        opacity, _, heat = plume.seen(len(sprite.x), thickness=1.3 - age)
        color = np.maximum(blend(heat * (0.45 + 0.55 * opacity), *FLAME), (26, 23, 21)) / 255
        pictures.append(sprite.finish(color, opacity))
    return pictures


def glow(sprite: Sprite) -> Field:
    """White, to be tinted: a halo, or a drop of water."""
    return sprite.finish(1.0, ramp(sprite.radius, 1, 0) ** 2)


def scorch(sprite: Sprite) -> Field:
    ragged = sprite.radius + sprite.rays(34) * 0.1 * sprite.radius + sprite.noise(0.2) * 0.05
    return sprite.finish(np.array([0.1, 0.09, 0.08]), 0.92 * ramp(ragged, 0.92, 0.1))

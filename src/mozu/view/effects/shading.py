"""The colours of effects in the scene's own light, as each pipeline wants them."""

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.formats.colors import to_linear
from mozu.level.scenery.probes import Probes, probe_light
from mozu.level.tone import shown
from mozu.view.render.looks import OVERBRIGHT
from mozu.view.render.scene import Scene

_BRIGHTEST_FIXED = 1.4  # with no tone map, any more clips orange to lemon


def probe(scene: Scene, place: ArrayLike) -> Probes:
    return probe_light(scene.scenery.stage, scene.scenery.radiance, np.array([place], np.float64))


def light_in_air(scene: Scene, place: ArrayLike) -> F64:
    return np.asarray(probe(scene, place).total(scene.scenery.stage)[0], np.float64)


def lit(scene: Scene, color: ArrayLike, light: ArrayLike) -> F64:
    """An sRGB colour in linear light."""
    leaving = to_linear(color) * np.asarray(light)
    return shown(leaving) / OVERBRIGHT if scene.is_fixed else leaving


def glowing(scene: Scene, color: ArrayLike, brightness: float) -> F64:
    if scene.is_fixed:
        return np.asarray(color, np.float64) * min(brightness ** (1 / 2.2), _BRIGHTEST_FIXED) / OVERBRIGHT
    return to_linear(color) * brightness

"""The colours of effects in the scene's own light, as each pipeline wants them."""

from functools import lru_cache
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

from mozu.client.render.material_states import OVERBRIGHT
from mozu.client.render.scene import Scene
from mozu.core.arrays import Vec
from mozu.formats.colors import to_linear
from mozu.level.scenery.light_probes import LightProbes, probe_light
from mozu.level.tone_mapping import tone_map

_BRIGHTEST_FIXED = 1.4  # with no tone map, any more clips orange to lemon


def probe(scene: Scene, place: ArrayLike) -> LightProbes:
    return probe_light(scene.scenery.light_scene, scene.scenery.radiance, np.array([place], np.float64))


def light_in_air(scene: Scene, place: ArrayLike) -> Vec:
    red, green, blue = probe(scene, place).total(scene.scenery.light_scene)[0].tolist()
    return red, green, blue


@lru_cache(256)
def linear(color: Vec) -> Vec:
    red, green, blue = to_linear(color).tolist()
    return red, green, blue


def lit(scene: Scene, color: Vec, light: Vec) -> Vec:
    """An sRGB colour in linear light."""
    red, green, blue = map(mul, linear(color), light)
    if scene.is_fixed:
        red, green, blue = (tone_map((red, green, blue)) / OVERBRIGHT).tolist()
    return red, green, blue


def glowing(scene: Scene, color: Vec, brightness: float) -> Vec:
    red, green, blue = color if scene.is_fixed else linear(color)
    gain = min(brightness ** (1 / 2.2), _BRIGHTEST_FIXED) / OVERBRIGHT if scene.is_fixed else brightness
    return red * gain, green * gain, blue * gain

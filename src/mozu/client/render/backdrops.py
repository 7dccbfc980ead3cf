"""How bright it is behind somebody, as the eye sees him: a few rays past him into the baked light."""

import numpy as np

from mozu.core.arrays import F32, F64
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import UP, ZERO, add, along, cross, dot, row, scale, sub, unit
from mozu.level.scenery.light_tracing import (
    EVERYTHING,
    GLOOM,
    HORIZON,
    SKY,
    LightScene,
    lamplight,
    look,
)

LUMINANCE = 0.2126, 0.7152, 0.0722
# Metres beside and above his middle, and how steeply the ray dips: the last two find the ground behind him.
_PAST = np.array([(side, *rise) for rise in ((-0.2, 0.0), (0.5, 0.0), (-0.3, 0.25)) for side in (-0.5, 0.5)])
_ALBEDO, _FACING = 0.18, 0.45  # the usual; a prop or a tree has no baked light
_SKY = 0.35  # of the horizon's light, for what a ray misses may be hills


@kernel
def backdrops(light_scene: LightScene, radiance: F32, eye: F64, middles: F64) -> F64:
    """(middles,): the luminance, averaged much as an eye would. eye: (1, 3)."""
    found = np.empty(len(middles))
    for index in range(len(middles)):
        middle, roots = row(middles, index), 0.0
        aside = unit(cross(sub(middle, row(eye, 0)), (1e-6, 0.0, 1.0)))
        for ray in range(len(_PAST)):
            way = unit(sub(along(along(middle, aside, _PAST[ray, 0]), UP, _PAST[ray, 1]), row(eye, 0)))
            way = unit(along(way, UP, -_PAST[ray, 2]))
            start = along(along(middle, aside, 0.4 * _PAST[ray, 0]), UP, 0.4 * _PAST[ray, 1])  # in no wall
            seen, distance = look(light_scene, start, way, EVERYTHING)
            if seen >= 0:
                light = along(row(radiance, seen), row(light_scene.sky, GLOOM), _ALBEDO)
            elif seen == SKY:
                light = scale(row(light_scene.sky, HORIZON), _SKY)
            else:
                lamps = lamplight(light_scene, along(start, way, distance - 0.1), ZERO, EVERYTHING)[0]
                light = scale(add(row(light_scene.sky, GLOOM), scale(lamps, _FACING)), _ALBEDO)
            roots += dot(light, LUMINANCE) ** 0.5
        found[index] = (roots / len(_PAST)) ** 2
    return found

"""How bright the picture is made: by the player's setting, and by an eye that gets used to shade."""

import math

import numpy as np

from mozu.client.render.backdrops import LUMINANCE
from mozu.core.arrays import F64
from mozu.geometry.raycast import cast_rays
from mozu.level.lighting import Sky
from mozu.level.scenery.light_probes import probe_light
from mozu.level.scenery.light_tracing import FAR, PROPS, SUNLIGHT, SURFACES, TOWARDS_SUN
from mozu.level.scenery.scenery import Scenery
from mozu.level.tone_mapping import inverse_tone_map, tone_map

_OPEN_DAY = 0.5  # the light in which nothing is made brighter
_WIDEST, _WIDEST_IN_RAIN = 1.8, 1.55  # times the light
_LOOKS = np.array([(math.cos(turn), math.sin(turn), -0.1) for turn in np.arange(24) * math.tau / 24])
_LOOKS *= np.tile([5.0, 10.0, 16.0], 8)[:, None]  # to the places whose sunshine dazzles
_SHADES = SURFACES | PROPS  # the crowns of trees too
_SECONDS = 0.7
_STEP, _JUMP = 0.3, 3.0  # metres moved: before the light is measured again, and at a cut
_FIXED_GAIN = 0.8  # blending lifts the middle tones more than the tone map does


class Adaptation:
    """It goes by the light where the eye is, not by the picture, so that looking round changes nothing."""

    def __init__(self, sky: Sky) -> None:
        # Night's dark is meant, and some of the gloom under rain clouds.
        self._widest = 1.0 if sky.is_night else _WIDEST_IN_RAIN if sky.rain else _WIDEST
        self._place = np.full(3, np.inf)
        self._wanted = self._gain = 1.0

    def forget(self) -> None:
        """Lamps have changed."""
        self._place = self._place + _STEP

    def gain(self, scenery: Scenery, eye: F64, seconds: float) -> float:
        if self._widest == 1.0:
            return 1.0
        if (moved := math.dist(eye, self._place)) > _STEP:
            self._place = eye.astype(np.float64)
            dimness = _OPEN_DAY / max(_light_round(scenery, self._place), 1e-3)
            self._wanted = min(max(dimness, 1.0), self._widest)
        kept = 0.0 if moved > _JUMP else math.exp(-seconds / _SECONDS)
        self._gain = self._wanted + (self._gain - self._wanted) * kept
        return self._gain


def _light_round(scenery: Scenery, eye: F64) -> float:
    stage, starts = scenery.light_scene, np.broadcast_to(eye, _LOOKS.shape)
    reaches = cast_rays(stage.bvh, starts, starts + _LOOKS, SURFACES).distances
    places = starts + _LOOKS * (0.9 * reaches / np.linalg.norm(_LOOKS, axis=1))[:, None]
    is_sunny = cast_rays(stage.bvh, places, places + stage.sky[TOWARDS_SUN] * FAR, _SHADES).triangles < 0
    probe = probe_light(stage, scenery.radiance, eye[None])
    direct = probe.lamps[0, :3] + is_sunny.mean() * stage.sky[SUNLIGHT]
    return float((probe.ambient[0, 3, :3] + 0.18 * direct) @ LUMINANCE)


def blends_for(exposure: float) -> list[float]:
    """Fixed function has no light left to multiply: for each k, it adds k × picture × (1 - screen)."""
    lift = (exposure - 1.0) * (_FIXED_GAIN if exposure > 1.0 else 1.0)
    passes = math.ceil(abs(lift) - 0.01)
    return [max(min(lift / passes, 1.0), -1.0) for _ in range(passes)]


def exposed(shade: float, exposure: float, is_fixed: bool) -> float:
    """What becomes of a grey that the world shows at an exposure of 1."""
    if not is_fixed:
        return float(tone_map(inverse_tone_map(shade) * exposure))
    shown = shade
    for share in blends_for(exposure):
        shown += share * shade * (1.0 - shown)
    return shown

"""The light that each model stands in: a probe, taken again when it has moved or lamps have changed."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mozu.client.render.instance_table import RELIT, InstanceTable
from mozu.core.arrays import F32, F64, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import fetch, length, put, store, sub
from mozu.level.scenery.light_probes import add_source, probe_light
from mozu.level.scenery.light_tracing import SUNLIGHT, TOWARDS_SUN
from mozu.level.scenery.scenery import Scenery

_STEP, _FAR_STEP = 0.25, 1.5  # metres moved before a new probe: near the eye, and if far or tiny
_TINY = 0.05  # metres of radius, as a spent case has
_STEP_SEEN = 0.05  # radians; in between, a step looks this long
_JUMP = 2.5  # metres; after more than this the new light is not faded to
_NOWHERE = 1e9
_RELIT_IN_A_FRAME = 16  # of the models that stand still, when lamps change
_FADE = 0.12  # seconds


class ModelLights:
    def __init__(self, scenery: Scenery, spots: InstanceTable, is_baked: bool, is_fixed: bool) -> None:
        self._scenery, self._spots = scenery, spots
        self._is_baked, self._is_fixed = is_baked or is_fixed, is_fixed
        self._still: list[tuple[Callable[[F32], None], F64]] = []  # each with where it is lit
        self._stale: dict[int, None] = {}  # those of them that wait to be lit again, in order
        self._rows, self._points = np.empty(0, np.int64), np.empty((0, 3))
        self._no_lights = np.empty((0, 4, 4), np.float32)

    def add_still(self, light: Callable[[F32], None], point: F64) -> None:
        """`light` is given its probe now, and again only as lamps change."""
        light(self._light_at(point[None])[0])
        self._still.append((light, point))

    def relight(self, within_reach: Callable[[F64], I64]) -> None:
        """Lamps have changed. `within_reach` picks out the points that they may light."""
        self._spots.rows["probed_at"][within_reach(self._spots.spheres[:, :3])] = _NOWHERE
        points = np.array([point for _, point in self._still]).reshape(-1, 3)
        self._stale |= dict.fromkeys(within_reach(points).tolist())

    def update(self, eye: Vec, seconds: float) -> None:
        if self._stale:
            self._light_again(list(self._stale)[: _RELIT_IN_A_FRAME if seconds else None])
        spots = self._spots.rows
        if len(self._rows) != len(spots):
            self._rows, self._points = np.empty(len(spots), np.int64), np.empty((len(spots), 3))
        count = _find_moved(spots, eye, self._rows, self._points)
        lights = self._light_at(self._points[:count]) if count else self._no_lights
        _fade(spots, self._rows, lights, 1 - math.exp(-seconds / _FADE))

    def _light_again(self, stills: list[int]) -> None:
        lights = self._light_at(np.array([self._still[index][1] for index in stills]))
        for index, light in zip(stills, lights, strict=True):
            self._still[index][0](light)
            del self._stale[index]

    def _light_at(self, points: F64) -> F32:
        """Where the shader works out no lamps, or there is no shader, they are spread into the probe."""
        scenery = self._scenery
        probes = probe_light(scenery.light_scene, scenery.radiance, points)
        if not self._is_baked:
            return probes.ambient
        light, sky = probes.with_lamps(), scenery.light_scene.sky
        if self._is_fixed:
            add_source(light, probes.lamps[:, 3:] * sky[SUNLIGHT], sky[None, TOWARDS_SUN])
        return light


@kernel(keep_gil=True)
def _find_moved(spots: Any, eye: Vec, rows: I64, points: F64) -> int:
    """Lists and counts those that need a new probe. The hidden do too, so that culling changes no pixel."""
    count = 0
    for index in range(len(spots)):
        spot = spots[index]
        was_away, spot["was_away"] = spot["was_away"], not spot["is_shown"]
        if spot["is_shown"] and spot["lit_as"] == index:
            place = fetch(spot["sphere"])
            step = min(max(_STEP_SEEN * length(sub(place, eye)), _STEP), _FAR_STEP)
            step = _FAR_STEP if spot["sphere"][3] < _TINY else step
            if length(sub(place, fetch(spot["probed_at"]))) > step:
                if was_away:  # so it has no light to fade from
                    spot["probed_at"][0] = _NOWHERE
                put(points, count, place)
                rows[count], count = index, count + 1
    return count


@kernel(keep_gil=True)
def _fade(spots: Any, rows: I64, lights: F32, share: float) -> None:
    """Gives the first rows their new lights, and moves all `shown` by a share."""
    for probed in range(len(lights)):
        spot = spots[rows[probed]]
        has_jumped = length(sub(fetch(spot["sphere"]), fetch(spot["probed_at"]))) > _JUMP
        store(spot["probed_at"], fetch(spot["sphere"]))
        spot["is_fading"] = True
        for line, column in np.ndindex(4, 4):
            spot["wanted"][line, column] = lights[probed, line, column]
            if has_jumped:
                spot["shown"][line, column] = lights[probed, line, column]
    for index in range(len(spots)):
        spot = spots[index]
        if spot["is_shown"] and spot["is_fading"]:
            wanted, shown, left = spot["wanted"], spot["shown"], 0.0
            for line, column in np.ndindex(4, 4):
                left = max(left, abs(wanted[line, column] - shown[line, column]))
            spot["is_fading"] = left >= 1e-3
            for line, column in np.ndindex(4, 4):
                lacking = wanted[line, column] - shown[line, column]
                shown[line, column] += lacking * share if spot["is_fading"] else lacking
            spot["changes"] |= RELIT

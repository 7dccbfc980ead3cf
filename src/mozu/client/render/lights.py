"""The level's lamps, and dynamic lights such as muzzle flashes and blasts, as shaders/lamps.glsl reads them.

Dynamic lights cast no shadows.
"""

import math
from typing import Any

import numpy as np
from panda3d.core import AmbientLight, NodePath, PointLight, PTA_int, PTA_LVecBase3f, PTA_LVecBase4f

from mozu.client.render.textures import buffer_texture
from mozu.core.arrays import F32, F64, I32, Vec
from mozu.level.scenery.scenery import Scenery

MOST = 4  # as in shaders/lamps.glsl
Flash = tuple[Vec, Vec, float]  # a place, a colour and a reach

_ALL_ROUND = -3.0, 0.0, 0.0, -1.0, -2.0  # a cone's cos(outer), direction and cos(inner)


class DynamicLights:
    def __init__(self, root: NodePath, fixed_level: NodePath | None) -> None:
        """In fixed function they are OpenGL's lights, and `fixed_level` is lit only while one shines."""
        self._asked: list[Flash] = []
        self.chosen: list[Flash] = []  # for this frame, the strongest first
        self._root, self._fixed_level = root, fixed_level
        self._lamps = [root.attach_new_node(PointLight("flash")) for _ in range(MOST if fixed_level else 0)]
        self._baked = NodePath(AmbientLight("baked"))

    def shine(self, position: Vec, color: Vec, reach: float) -> None:
        """For this frame only. A colour of (1, 1, 1) is as bright as a room's lamp."""
        self._asked.append((position, color, reach))

    def flush(self, eye: F64) -> None:
        """Keeps those that matter most from here."""
        here = eye.tolist()
        chosen = sorted(self._asked, key=lambda flash: math.dist(flash[0], here) / flash[2])[:MOST]
        self._asked, had_any, self.chosen = [], bool(self.chosen), chosen
        if self._fixed_level and (chosen or had_any):
            self._root.clear_light()
            self._fixed_level.set_light(self._baked) if chosen else self._fixed_level.clear_light()
            for lamp, (position, color, reach) in zip(self._lamps, chosen, strict=False):
                lamp.set_pos(*position)
                lamp.node().color = (*np.sqrt(color), 1.0)
                lamp.node().attenuation = (1.0, 0.0, 20.0 / reach**2)
                self._root.set_light(lamp)


class Lamps:
    def __init__(self, scenery: Scenery) -> None:
        self._count, lamps = PTA_int.empty_array(1), scenery.light_scene.lamps.lamps
        self._rows = buffer_texture(np.concatenate([np.ones((3 * MOST, 4), np.float32), lamps]))
        self.inputs = {"lamps": self._rows, "flash_count": self._count}
        self.inputs |= _lists_and_maps(scenery) if len(lamps) else {}

    def show(self, flashes: list[Flash], _eye: F64) -> None:
        self._count[0] = len(flashes)
        if flashes:
            rows = np.frombuffer(self._rows.modify_ram_image(), np.float32).reshape(-1, 12)
            rows[MOST - len(flashes) : MOST] = [
                (*at, reach, *color, *_ALL_ROUND) for at, color, reach in flashes
            ]


class BakedLamps:
    """The lightmap has the lamps, and only the strongest flash shines."""

    def __init__(self) -> None:
        self._place, self._color = PTA_LVecBase4f.empty_array(1), PTA_LVecBase3f.empty_array(1)
        self.inputs = {"flash_place": self._place, "flash_color": self._color}

    def show(self, flashes: list[Flash], eye: F64) -> None:
        place, color, reach = flashes[0] if flashes else (eye, (0.0, 0.0, 0.0), 1.0)
        self._place[0], self._color[0] = (*(place - eye).tolist(), reach), color


def _lists_and_maps(scenery: Scenery) -> dict[str, Any]:
    grid = scenery.light_scene.lamps
    return {
        "lamp_lists": buffer_texture(scenery.lamp_lists),
        "lamp_grid": tuple(grid.box.ravel()[:4].tolist()),
        "lamp_cells": tuple(map(float, grid.shape)),
        "texel_lamps": buffer_texture(scenery.texel_lamps.ravel()),
        "lightmap_size": tuple(map(float, scenery.texel_lamps.shape[::-1])),
        "lamp_shadows": buffer_texture(_in_threes(scenery.lamp_shadows.ravel())),
        "lamp_map_size": float(scenery.lamp_shadows.shape[1]),
    }


def _in_threes(shares: F32) -> I32:
    """Each texel with those on either side, so that three reads give the shader all nine that it weighs."""
    depths = np.ceil(np.sqrt(shares) * np.float32(1023)).astype(np.int32)
    return np.roll(depths, 1) | depths << 10 | np.roll(depths, -1) << 20

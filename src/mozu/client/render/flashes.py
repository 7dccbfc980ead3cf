"""Lights that come and go: a muzzle's flash, a blast, a flare. They cast no shadows."""

import math

import numpy as np
from panda3d.core import AmbientLight, NodePath, PointLight

from mozu.core.arrays import F64, Vec

MOST = 4  # as in shaders/lamps.glsl
Flash = tuple[Vec, Vec, float]  # a place, a colour and a reach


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

"""Lights that come and go: a muzzle's flash, a blast, a flare. They cast no shadows."""

import math
from typing import Any

import numpy as np
from panda3d.core import AmbientLight, NodePath, PointLight, PTA_int, PTA_LVecBase4f

from mozu.core.arrays import F64, Vec
from mozu.sim.angles import ahead
from mozu.view.render.geoms import shared_floats

MOST = 4  # as in shaders/lighting.glsl


class Flashes:
    def __init__(self, root: NodePath, fixed_level: NodePath | None) -> None:
        """In fixed function they are OpenGL's lights, and `fixed_level` is lit only while one shines."""
        self._asked: list[tuple[Vec, Vec, float]] = []
        self._count, self._places, self._colors = (
            PTA_int.empty_array(1),
            PTA_LVecBase4f.empty_array(MOST),
            PTA_LVecBase4f.empty_array(MOST),
        )
        self._place_rows, self._color_rows = shared_floats(self._places), shared_floats(self._colors)
        self._root, self._fixed_level = root, fixed_level
        self._lamps = [root.attach_new_node(PointLight("flash")) for _ in range(MOST if fixed_level else 0)]
        self._baked = NodePath(AmbientLight("baked"))

    @property
    def inputs(self) -> dict[str, Any]:
        return {"flash_count": self._count, "flash_places": self._places, "flash_colors": self._colors}

    def shine(self, position: Vec, color: Vec, reach: float) -> None:
        """For this frame only. A colour of (1, 1, 1) is as bright as a room's lamp."""
        self._asked.append((position, color, reach))

    def flush(self, eye: F64) -> None:
        """Keeps those that matter most from here."""
        here = eye.tolist()
        chosen = sorted(self._asked, key=lambda flash: math.dist(flash[0], here) / flash[2])[:MOST]
        self._asked, had_any, self._count[0] = [], self._count[0] > 0, len(chosen)
        for index, (position, color, reach) in enumerate(chosen):
            self._place_rows[index] = *ahead(position, here, -1.0), reach
            self._color_rows[index, :3] = color
        if self._fixed_level and (chosen or had_any):
            self._root.clear_light()
            self._fixed_level.set_light(self._baked) if chosen else self._fixed_level.clear_light()
            for lamp, (position, color, reach) in zip(self._lamps, chosen, strict=False):
                lamp.set_pos(*position)
                lamp.node().color = (*np.sqrt(color), 1.0)
                lamp.node().attenuation = (1.0, 0.0, 20.0 / reach**2)
                self._root.set_light(lamp)

"""The level's lamps, and dynamic lights such as muzzle flashes and beams, as shaders/lamps.glsl reads them.

Of the dynamic lights, only the first beam casts shadows.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import (
    AmbientLight,
    NodePath,
    PointLight,
    PTA_int,
    PTA_LVecBase3f,
    PTA_LVecBase4f,
    Spotlight,
)

from mozu.client.render import beam_map
from mozu.client.render.texture_loading import sent_once
from mozu.client.render.textures import buffer_texture
from mozu.core.arrays import F32, F64, I32, Vec
from mozu.level.scenery.scenery import Scenery

MOST, MOST_SPOTS = 4, 3  # together, MOST_FLASHES in shaders/lamps.glsl
_SLOTS = MOST + MOST_SPOTS
_CORE = 0.25  # of a beam's cone, as in shaders/lamps.glsl
Flash = tuple[Vec, Vec, float]  # a place, a colour and a reach

_ALL_ROUND = -3.0, 0.0, 0.0, -1.0, -2.0  # a cone's cos(outer), direction and cos(inner)


class Spot(NamedTuple):
    """A beam."""

    place: Vec
    color: Vec
    reach: float
    way: Vec
    cone: float  # degrees, from edge to edge
    depths: F32 | None = None  # from `trace_beam`

    def row(self) -> tuple[float, ...]:
        outer, inner = (math.cos(math.radians(self.cone / 2 * share)) for share in (1.0, _CORE))
        return *self.place, self.reach, *self.color, outer, *self.way, inner


class DynamicLights:
    def __init__(self, root: NodePath, fixed_level: NodePath | None) -> None:
        """In fixed function they are OpenGL's lights, and `fixed_level` is lit only while one shines."""
        self._asked: list[Flash] = []
        self.chosen: list[Flash] = []  # for this frame, the strongest first
        self._aimed: list[Spot] = []
        self.spots: list[Spot] = []  # for this frame
        self._root, self._fixed_level = root, fixed_level
        self._lamps = [root.attach_new_node(PointLight("flash")) for _ in range(MOST if fixed_level else 0)]
        self._spotlights = [
            root.attach_new_node(Spotlight("beam")) for _ in range(MOST_SPOTS if fixed_level else 0)
        ]
        self._baked = NodePath(AmbientLight("baked"))

    def shine(self, position: Vec, color: Vec, reach: float) -> None:
        """For this frame only. A colour of (1, 1, 1) is as bright as a room's lamp."""
        self._asked.append((position, color, reach))

    @property
    def has_beam(self) -> bool:
        """For this frame, so far."""
        return bool(self._aimed)

    def aim(self, spot: Spot) -> None:
        """For this frame only, the one that matters most first."""
        self._aimed.append(spot)

    def flush(self, eye: F64) -> None:
        """Keeps those that matter most from here."""
        here = eye.tolist()
        chosen = sorted(self._asked, key=lambda flash: math.dist(flash[0], here) / flash[2])[:MOST]
        self._asked, had_any, self.chosen = [], bool(self.chosen or self.spots), chosen
        self._aimed, self.spots = [], self._aimed[:MOST_SPOTS]
        if self._fixed_level and (chosen or self.spots or had_any):
            self._root.clear_light()
            self._fixed_level.set_light(
                self._baked
            ) if chosen or self.spots else self._fixed_level.clear_light()
            for light, spot in zip(self._spotlights, self.spots, strict=False):
                light.set_pos(*spot.place)
                light.look_at(*np.add(spot.place, spot.way))
                light.node().color = (*np.sqrt(spot.color) * 0.35, 1.0)
                light.node().attenuation = (1.0, 0.0, 8.0 / spot.reach**2)
                light.node().exponent = min(-2.5 / math.log(math.cos(math.radians(spot.cone / 2))), 128.0)
                light.node().get_lens().set_fov(1.3 * spot.cone)
                self._root.set_light(light)
            for lamp, (position, color, reach) in zip(self._lamps[len(self.spots) :], chosen, strict=False):
                lamp.set_pos(*position)
                lamp.node().color = (*np.sqrt(color), 1.0)
                lamp.node().attenuation = (1.0, 0.0, 20.0 / reach**2)
                self._root.set_light(lamp)


class Lamps:
    def __init__(self, scenery: Scenery) -> None:
        self._count, lamps = PTA_int.empty_array(1), scenery.light_scene.lamps.lamps
        self._rows = buffer_texture(np.concatenate([np.ones((3 * _SLOTS, 4), np.float32), lamps]))
        self.inputs = {"lamps": self._rows, "flash_count": self._count}
        self.inputs |= _lists_and_maps(scenery) if len(lamps) else {}

    def relight(self, scenery: Scenery) -> None:
        rows = np.frombuffer(self._rows.modify_ram_image(), np.float32).reshape(-1, 4)
        rows[3 * _SLOTS :] = scenery.light_scene.lamps.lamps

    def show(self, flashes: list[Flash], spots: list[Spot], _eye: F64) -> None:
        """The first beam is lamp -1."""
        self._count[0] = count = len(flashes) + len(spots)
        if count:
            rows = np.frombuffer(self._rows.modify_ram_image(), np.float32).reshape(-1, 12)
            rows[_SLOTS - count : _SLOTS] = [
                *((*at, reach, *color, *_ALL_ROUND) for at, color, reach in flashes),
                *(spot.row() for spot in reversed(spots)),
            ]


class BakedLamps:
    """The lightmap has the lamps, and only the strongest flash and the first beam shine."""

    def __init__(self) -> None:
        self._place, self._color = PTA_LVecBase4f.empty_array(1), PTA_LVecBase3f.empty_array(1)
        self._beam = PTA_LVecBase4f.empty_array(1)
        self.inputs = {"flash_place": self._place, "flash_color": self._color, "beam_color": self._beam}

    def show(self, flashes: list[Flash], spots: list[Spot], eye: F64) -> None:
        place, color, reach = flashes[0] if flashes else (eye, (0.0, 0.0, 0.0), 1.0)
        self._place[0], self._color[0] = (*(place - eye).tolist(), reach), color
        self._beam[0] = (*spots[0].color, spots[0].reach) if spots else (0.0, 0.0, 0.0, 1.0)


class BeamShadow:
    """Of the first beam."""

    def __init__(self) -> None:
        self._place, self._way = PTA_LVecBase4f.empty_array(1), PTA_LVecBase3f.empty_array(1)
        self._map = buffer_texture(np.zeros((beam_map.SIDE**2, 4), np.float32))
        self._depths: F32 | None = None
        self._place[0], self._way[0] = (0.0, 0.0, 0.0, 1.0), (0.0, 1.0, 0.0)
        self.inputs = {"beam_place": self._place, "beam_way": self._way, "beam_map": self._map}

    def show(self, spots: list[Spot], eye: F64) -> None:
        if spots and (spot := spots[0]).depths is not None:
            self._place[0] = *(spot.place - eye).tolist(), math.tan(math.radians(spot.cone / 2))
            self._way[0] = spot.way
            if spot.depths is not self._depths:
                self._depths = spot.depths
                self._map.set_ram_image(spot.depths)


def _lists_and_maps(scenery: Scenery) -> dict[str, Any]:
    grid = scenery.light_scene.lamps
    return {
        "lamp_lists": sent_once(buffer_texture(scenery.lamp_lists)),
        "lamp_grid": tuple(grid.box.ravel()[:4].tolist()),
        "lamp_cells": tuple(map(float, grid.shape)),
        "texel_lamps": sent_once(buffer_texture(scenery.texel_lamps.ravel())),
        "lightmap_size": tuple(map(float, scenery.texel_lamps.shape[::-1])),
        "lamp_shadows": sent_once(buffer_texture(_in_threes(scenery.lamp_shadows.ravel()))),
        "lamp_map_size": float(scenery.lamp_shadows.shape[1]),
    }


def _in_threes(shares: F32) -> I32:
    """Each texel with those on either side, so that three reads give the shader all nine that it weighs."""
    depths = np.ceil(np.sqrt(shares) * np.float32(1023)).astype(np.int32)
    return np.roll(depths, 1) | depths << 10 | np.roll(depths, -1) << 20

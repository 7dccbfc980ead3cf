"""Falling rain and its splashes. With shaders the card moves them; in fixed function a few are moved here."""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    ColorAttrib,
    ColorBlendAttrib,
    GeomEnums,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    PTA_float,
    PTA_LVecBase3f,
    TransparencyAttrib,
)

from mozu.client.effects.shading import light_in_air, probe
from mozu.client.frame import Frame, Layer
from mozu.client.render.cascades import CASTS, MIRRORED
from mozu.client.render.fixed_function import with_emulation_inputs
from mozu.client.render.geoms import column_of, make_geom
from mozu.client.render.material_states import PREMULTIPLIED
from mozu.client.render.rain_map import RainMap
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64, I32, Vec
from mozu.core.settings import options
from mozu.level.tone_mapping import tone_map

# In the heaviest rain: the metres across a box round the eye, and how many are in it.
_STREAKS = (7.0, 1500), (18.0, 7000), (48.0, 7500)
_SPLASHES = (9.0, 500), (24.0, 900)
_FIXED_STREAKS = (7.0, 450), (20.0, 1300)
_WITHOUT_DETAIL = 0.4  # of those
_PROBE_AGAIN = 0.25  # metres
_FALL = np.array([0.9, 0.5, -9.0])  # metres a second, as in shaders/rain.vert
_CORNERS = np.array([(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)])


def rain_layer(scene: Scene) -> Layer:
    if scene.rain_map is None:
        return Layer()
    return FixedRain(scene, scene.rain_map) if scene.is_fixed else ShadedRain(scene)


class ShadedRain(Layer):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._lines = scene, PTA_float.empty_array(1)
        self._lamplight = PTA_LVecBase3f.empty_array(1)
        self._probed: tuple[object, Vec] = None, scene.viewpoint.place  # in what light, and where
        share = scene.sky.rain * (1.0 if scene.settings[options.DETAIL] else _WITHOUT_DETAIL)
        self._root = scene.root.attach_new_node("rain")
        for boxes, defines in ((_STREAKS, []), (_SPLASHES, ["SPLASH"])):
            drops = _drops(boxes, share).repeat(4, axis=0)
            columns = {"vertex": drops[:, :3], "corner": np.tile(_CORNERS, (len(drops) // 4, 1))}
            sheet = _sheet(self._root, columns | {"box": drops[:, 3:]}, GeomEnums.UH_static)
            state = scene.materials.shader(
                "rain", ["SPECK", *defines], lines=self._lines, lamplight=self._lamplight
            )
            sheet.set_state(sheet.get_state().compose(state))
            sheet.set_attrib(ColorBlendAttrib.make(*PREMULTIPLIED))

    def update(self, frame: Frame) -> None:
        scene, viewpoint = self._scene, self._scene.viewpoint
        self._lines[0] = viewpoint.lines
        self._root.set_pos(*viewpoint.eye.tolist())
        lamps, place = self._probed
        is_stale = lamps is not scene.scenery.light_scene or math.dist(viewpoint.place, place) > _PROBE_AGAIN
        if scene.settings[options.BAKED] and is_stale:
            self._probed = scene.scenery.light_scene, viewpoint.place
            self._lamplight[0] = tuple(probe(scene, viewpoint.eye).lamps[0, :3].tolist())


class FixedRain(Layer):
    """All its streaks have the light that is at the eye."""

    def __init__(self, scene: Scene, rain_map: RainMap) -> None:
        self._scene, self._map = scene, rain_map
        self._drops = _drops(_FIXED_STREAKS, scene.sky.rain)
        count = 4 * len(self._drops)
        shades = np.tile([(255, 255, 255, 255)] * 2 + [(255, 255, 255, 0)] * 2, (count // 4, 1))
        columns = {"vertex": np.zeros((count, 3)), "color": shades.astype(np.uint8)}
        self._sheet = sheet = _sheet(scene.root, columns, GeomEnums.UH_stream)
        sheet.set_attrib(ColorAttrib.make_vertex())
        sheet.set_transparency(TransparencyAttrib.M_alpha)
        sheet.set_texture(scene.materials.white)
        sheet.set_light_off(1)
        sheet.set_state(with_emulation_inputs(sheet.get_state()))

    def update(self, frame: Frame) -> None:
        scene, seeds, sizes = self._scene, self._drops[:, :3], self._drops[:, 3:4]
        eye = scene.viewpoint.eye
        self._map.follow(eye)
        places = ((seeds + (_FALL * frame.time - eye) / sizes) % 1.0 - 0.5) * sizes
        distances = np.linalg.norm(places, axis=1)
        is_falling = (places[:, 2] + eye[2] > self._map.heights_at(places[:, :2] + eye[:2])) & (
            distances > 0.8
        )
        across = np.cross(places, _FALL)
        pixel = 2 * scene.viewpoint.spread[1] / scene.viewpoint.lines
        across *= (0.6 * pixel * distances * is_falling / (np.linalg.norm(across, axis=1) + 1e-9))[:, None]
        corners = places[:, None] + _CORNERS[:, :1] * across[:, None] - _CORNERS[:, 1:] * 0.06 * _FALL
        data = self._sheet.node().modify_geom(0).modify_vertex_data()
        column_of(data, "vertex")[:] = corners.astype(np.float32).reshape(-1, 3).view(np.uint8)
        self._sheet.set_pos(*eye.tolist())
        light = np.maximum(light_in_air(scene, eye), scene.sky.horizon)
        self._sheet.set_color_scale(*tone_map(2.0 * light).tolist(), min(scene.viewpoint.lines / 1000, 0.4))


def _drops(boxes: tuple[tuple[float, int], ...], share: float) -> F64:
    """(drops, 5): a place from 0 to 1 in its box, the box's size, and a lot from 0 to 1."""
    sizes = np.repeat([size for size, _ in boxes], [max(round(count * share), 1) for _, count in boxes])
    lots = np.random.default_rng(len(boxes)).random((len(sizes), 4))
    return np.column_stack([lots[:, :3], sizes, lots[:, 3]])


def _sheet(parent: NodePath, columns: dict[str, Any], usage: int) -> NodePath:
    """Of quads."""
    node, firsts = GeomNode("drops"), np.arange(0, len(columns["vertex"]), 4)
    triangles: I32 = np.add.outer(firsts, (0, 1, 2, 0, 2, 3)).reshape(-1, 3).astype(np.int32)
    node.add_geom(make_geom(columns, triangles, usage))
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    sheet = parent.attach_new_node(node)
    sheet.hide(CASTS | MIRRORED)
    sheet.set_two_sided(True)
    sheet.set_depth_write(False)
    sheet.set_bin("fixed", 12)
    return sheet

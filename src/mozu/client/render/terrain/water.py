"""A layer of water: it ripples, mirrors, and clears in the shallows.

Where it has no picture from `mirror.py`, it mirrors the sky and a map of its banks.
"""

from contextlib import suppress

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath, RenderState, SamplerState, TextureStage

from mozu.client.render.geoms import vertex_data
from mozu.client.render.material_states import PREMULTIPLIED
from mozu.client.render.pools import Patches
from mozu.client.render.terrain.context import TerrainContext
from mozu.client.render.terrain.fixed_function import add_mask
from mozu.client.render.terrain.ground_mesh import GroundMesh
from mozu.client.render.terrain.impostors import load_impostor
from mozu.client.render.texture_loading import game_picture, game_texture
from mozu.client.render.textures import byte_texture, light_texture
from mozu.core.arrays import F32
from mozu.core.errors import ContentError
from mozu.formats.colors import to_bytes
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage
from mozu.geometry.raycast import cast_rays
from mozu.level.lighting import Sky
from mozu.level.scenery.light_tracing import FAR, HORIZON, SUNLIGHT, SURFACES, TOWARDS_SUN, LightScene
from mozu.level.terrain.height_field import HeightField
from mozu.level.terrain.landscape import Landscape
from mozu.level.tone_mapping import tone_map

MARGIN = 260.0  # metres beyond the water
_SIDE = 256  # pixels
_BARE = (0.075, 0.08, 0.04)  # the colour of land with no tree on it

_SOUNDINGS = 256  # along each side
_PATCH = 8  # soundings along each side of a patch
_DEEP = 6.0  # metres; no bed shows through this much
_RIPPLE_SIZE, _DRIFT = 5.0, (0.021, 0.013)  # metres, and repeats a second


def banks_of(water: HeightField, light_scene: LightScene, landscape: Landscape) -> F32:
    """(rows, columns, 4): the light that leaves each place, and its height above the water's origin."""
    corner, pixel = np.subtract(water.origin[:2], MARGIN), (water.extent + 2 * MARGIN) / _SIDE
    places = corner + (np.indices((_SIDE, _SIDE))[::-1].reshape(2, -1).T + 0.5) * pixel
    land = np.max(
        [np.full(len(places), -np.inf), *(each.heights_at(places) for each in landscape.grounds)], 0
    )
    heights = (land - water.origin[2]).clip(-4.0)
    colors = np.tile(_BARE, (len(places), 1))
    for stand in (each for each in landscape.stands if each.kind.portrait):
        cells = ((stand.placings[:, :2] - corner) // pixel).astype(np.int64)
        is_near = ((cells >= 0) & (cells < _SIDE)).all(axis=1)
        own, tops = cells[is_near] @ (1, _SIDE), stand.boxes()[is_near, :, 2] @ (0.15, 0.85)
        colors[own] = load_impostor(stand.model).color * np.mean(stand.kind.tints, axis=0) ** 2.2
        heights[own] = tops - water.origin[2]
    tops = np.column_stack([places, water.origin[2] + heights + 2.0])
    is_sunny = (
        cast_rays(light_scene.bvh, tops, tops + light_scene.sky[TOWARDS_SUN] * FAR, SURFACES).triangles < 0
    )
    light = 0.6 * light_scene.sky[HORIZON] + 0.35 * is_sunny[:, None] * light_scene.sky[SUNLIGHT]
    return np.column_stack([colors * light, heights]).reshape(_SIDE, _SIDE, 4).astype(np.float32)


class Lake:
    def __init__(
        self, parent: NodePath, field: HeightField, landscape: Landscape, context: TerrainContext
    ) -> None:
        light_scene, sky, materials, lease = (
            context.light_scene,
            context.sky,
            context.materials,
            context.lease,
        )
        points, depths = field.points().reshape(-1, 3) - field.origin, _sound(field, light_scene)
        self.patches = _wet_patches(field, depths)
        corners, ripples = vertex_data({"vertex": points, "texcoord": points[:, :2]}), "water_normal"
        self._drifting = TextureStage("ripples") if materials.is_fixed else None
        if self._drifting:
            self.sheet = GroundMesh(parent, corners, RenderState.make_empty())
            self._paint(field, depths, sky, game_picture(ripples))
        else:
            shore = light_texture(np.repeat(depths[..., None] / _DEEP, 4, axis=2))
            inputs = {
                "depths": shore,
                "banks": light_texture(banks_of(field, light_scene, landscape)),
                "banks_margin": MARGIN,
                "ripples": game_texture(lease, ripples, "normal"),
            }
            state = materials.shader(
                "terrain", ["SHINE"], "lake", lake=(*field.extent.tolist(), _DEEP), **inputs
            )
            self.sheet = GroundMesh(parent, corners, state.add_attrib(ColorBlendAttrib.make(*PREMULTIPLIED)))
        self.sheet.node.set_two_sided(True)
        self.sheet.node.set_depth_write(False)
        self.sheet.node.set_bin("water", 0)

    def ripple(self, time: float) -> None:
        if self._drifting:
            self.sheet.node.set_tex_offset(self._drifting, *(time * speed % 1 for speed in _DRIFT))

    def _paint(self, field: HeightField, depths: F32, sky: Sky, normals: TextureImage) -> None:
        """Fixed function has no view-dependent colour: each ripple shows as much sky as its tilt would."""
        tilt = np.zeros((1, 1, 1))
        with suppress(ContentError):  # the lake is then still
            tilt = read_image(normals)[::-2, ::2, 1:2] / 255
        share = np.clip(0.3 + 0.1 * (tilt - tilt.mean()) / (tilt.std() + 1e-6), 0.05, 1)
        light = share * (np.add(sky.horizon, sky.zenith) / 2) * (0.7, 0.8, 0.7)
        texture = byte_texture(to_bytes(np.dstack([tone_map(light), np.ones(tilt.shape)])))
        texture.minfilter = SamplerState.FT_linear_mipmap_linear
        node = self.sheet.node
        node.set_texture(self._drifting, texture)
        node.set_tex_scale(self._drifting, 1 / _RIPPLE_SIZE)
        node.set_light_off()
        across, along = (field.extent / (_SOUNDINGS - 1)).tolist()
        add_mask(node, to_bytes(0.95 - 0.7 * np.exp(-depths)), (across, along), is_by_corner=True)


def _wet_patches(field: HeightField, depths: F32) -> Patches:
    count = _SOUNDINGS // _PATCH
    wet = (depths > 0).reshape(count, _PATCH, count, _PATCH).mean(axis=(1, 3))
    size = field.extent / count
    lows = np.argwhere(wet)[:, ::-1] * size + field.origin[:2]
    heights = field.heights_at(lows + size / 2)
    boxes = np.stack([np.column_stack([corner, heights]) for corner in (lows, lows + size)], axis=1)
    is_there = np.isfinite(heights)
    return Patches(boxes[is_there], wet[wet > 0][is_there] * size.prod())


def _sound(field: HeightField, light_scene: LightScene) -> F32:
    """The depth under a grid of points on the surface: 0 on dry land."""
    x, y = np.meshgrid(*(np.linspace(0, length, _SOUNDINGS) for length in field.extent))
    places = np.column_stack([x.ravel(), y.ravel()]) + field.origin[:2]
    heights = field.heights_at(places)
    surface = np.column_stack([places, np.where(np.isfinite(heights), heights, field.origin[2])])
    below = cast_rays(light_scene.bvh, surface, surface - (0, 0, _DEEP), SURFACES)
    above = cast_rays(light_scene.bvh, surface, surface + np.array([0, 0, FAR]), SURFACES)
    is_dry = (above.triangles >= 0) & (above.normals[:, 2] > 0)
    depths = np.where(is_dry, 0.0, np.where(below.triangles >= 0, below.distances, _DEEP))
    return depths.reshape(x.shape).astype(np.float32)

"""The sun's cascaded shadow maps, each cut to what the eye can need. shaders/cascades.glsl reads them.

Each map covers a sphere whose size depends on nothing that changes as the player looks round, and
whose centre moves by whole texels. So a shadow's edge never crawls.
"""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    BitMask32,
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    OrthographicLens,
    PTA_LMatrix4f,
    RenderState,
    SamplerState,
    ScissorAttrib,
    Texture,
    WindowProperties,
)

from mozu.client.render.geoms import panda_matrix, shared_floats
from mozu.client.render.occlusion import OcclusionCuller
from mozu.client.render.shaders import ShaderError
from mozu.client.render.textures import clamped
from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.scenery.shadow_casters import sun_axes

_BLEND_FROM = 0.85  # as in shaders/cascades.glsl
_HELD_REACH = 2.0  # metres from the eye within which the weapon lies, whatever is in its way

SEEN, CASTS = BitMask32.bit(0), BitMask32.bit(1)  # what the eye's cameras draw, and what the sun's do
MIRRORED = BitMask32.bit(2)  # and what water's do
_NEAREST = 0.5  # metres, from which the splits are spaced
_MARGIN = 8  # texels round each map, for the filter and the snapping
_STEPS = 32  # along a map, by which the part of it that is drawn changes
_TOWARDS_SUN = 600.0  # metres beyond the furthest shadow from which things still cast


@kernel
def needed_squares(ways: F64, nearness: F32, ends: F64) -> F64:
    """(cascades, 2, 2): the least and the most metres across and up from the eye; inside out for none.

    ways, nearness: `OcclusionCuller.sight_lines`, the first in the sun's axes. ends: (cascades,) metres.
    """
    squares = np.empty((len(ends), 2, 2))
    width = math.sqrt(ways[0, 0] ** 2 + ways[1, 0] ** 2 + ways[2, 0] ** 2)  # of a block, at a depth of 1
    for cascade in range(len(ends)):
        start = _BLEND_FROM * ends[cascade - 1] if cascade else 0.0
        right = top = _HELD_REACH if start < _HELD_REACH else -math.inf
        left = bottom = -right
        for line in range(nearness.shape[0]):
            for column in range(nearness.shape[1]):
                x = ways[0, 0] * column + ways[0, 1] * line + ways[0, 2]
                y = ways[1, 0] * column + ways[1, 1] * line + ways[1, 2]
                z = ways[2, 0] * column + ways[2, 1] * line + ways[2, 2]
                per_metre = 1.0 / math.sqrt(x * x + y * y + z * z)
                near, far = start * per_metre, min(ends[cascade] * per_metre, 1.0 / nearness[line, column])
                if far * (1.0 + 2.0 * width) >= near:
                    slack = 1.5 * width * far
                    left, right = (
                        min(left, min(x * near, x * far) - slack),
                        max(right, max(x * near, x * far) + slack),
                    )
                    bottom, top = (
                        min(bottom, min(y * near, y * far) - slack),
                        max(top, max(y * near, y * far) + slack),
                    )
        squares[cascade, 0, 0], squares[cascade, 0, 1] = left, bottom
        squares[cascade, 1, 0], squares[cascade, 1, 1] = right, top
    return squares


def cascade_ends(count: int, distance: float, split: float) -> F64:
    """Between even steps (split 0) and even ratios (split 1)."""
    shares = np.arange(1, count + 1) / count
    return split * _NEAREST * (distance / _NEAREST) ** shares + (1 - split) * distance * shares


class Cascades:
    def __init__(self, window: GraphicsOutput, root: NodePath, towards_sun: Vec, settings: Settings) -> None:
        self._settings = settings
        count = settings[options.CASCADES]
        self._size = min(settings[options.SHADOW_SIZE], window.get_gsg().max_texture_dimension // count)
        self._maps = Texture("shadow maps")
        self.buffer = _depth_buffer(window, self._maps, self._size * count, self._size)
        self._axes = sun_axes(towards_sun)
        self._cameras = [self._camera(root, index, count) for index in range(count)]
        self._narrowed: dict[int, tuple[float, ...]] = {}
        self._space, self._rows = PTA_LMatrix4f.empty_array(1), PTA_LMatrix4f.empty_array(1)

    @property
    def inputs(self) -> dict[str, Any]:
        scale = float(self._size), 1 / self._depth
        return {
            "shadow_maps": self._maps,
            "shadow_space": self._space,
            "cascades": self._rows,
            "shadow_scale": scale,
        }

    @property
    def _depth(self) -> float:
        return 2 * self._settings[options.SHADOW_DISTANCE] + _TOWARDS_SUN

    def fit(self, eye: F64, forward: F64, half_angle: float, occlusion: OcclusionCuller | None) -> None:
        """half_angle: radians from the view's middle to its corner. With no `occlusion`, all is drawn."""
        distance = self._settings[options.SHADOW_DISTANCE]
        ends = cascade_ends(len(self._cameras), distance, self._settings[options.SHADOW_SPLIT])
        # The least sphere round a cone of unit length, as how far ahead its centre is and its radius.
        cosine = math.cos(half_angle)
        ahead, radius = (cosine, math.sin(half_angle)) if half_angle > math.pi / 4 else (0.5 / cosine,) * 2
        eye_in_light, behind = self._axes @ eye, distance + _TOWARDS_SUN
        for camera, end, row in zip(self._cameras, ends, shared_floats(self._rows)[0], strict=False):
            texel = 2 * radius * end / (self._size - 2 * _MARGIN)
            centre = np.round(self._axes[:2] @ (eye + forward * ahead * end) / texel) * texel
            row[:] = *(centre - eye_in_light[:2]), texel, end
            camera.set_pos(*(np.append(centre, eye_in_light[2] - behind) @ self._axes))
            camera.node().get_lens().set_film_size(texel * self._size)
        if occlusion and occlusion.is_trusted:
            ways, nearness = occlusion.sight_lines()
            rows = shared_floats(self._rows)[0, : len(ends), None]
            texels = (needed_squares(self._axes @ ways, nearness, ends) - rows[..., :2]) / rows[..., 2:3]
            shares = (texels + np.array([[-_MARGIN], [_MARGIN]])) / self._size + 0.5
            steps = np.floor(shares.clip(-1, 2) * _STEPS) + np.array([[0], [1]])
            self._narrow(steps.clip(0, _STEPS) / _STEPS)
        else:
            self._narrow(np.tile([[0.0, 0.0], [1.0, 1.0]], (len(ends), 1, 1)))
        self._space[0] = panda_matrix(
            np.vstack([np.column_stack([self._axes, (0, 0, behind)]), (0, 0, 0, 1)])
        )

    def close(self) -> None:
        self.buffer.clear_render_textures()
        self.buffer.engine.remove_window(self.buffer)

    def _narrow(self, shares: F64) -> None:
        """Has only so much of each map drawn: (cascades, 2, 2), its least and most shares across and up."""
        for index, ((left, low), (right, high)) in enumerate(shares.tolist()):
            camera = self._cameras[index].node()
            side = camera.get_lens().get_film_size()[0]
            if (wanted := (left, right, low, high, side, self._depth)) == self._narrowed.get(index):
                continue
            self._narrowed[index], camera.active = wanted, left < right and low < high
            if camera.active:
                lens = camera.get_lens().make_copy()
                lens.set_film_size(side * (right - left), side * (high - low))
                lens.set_film_offset(side * (left + right - 1) / 2, side * (low + high - 1) / 2)
                camera.cull_bounds = lens.make_bounds()
                camera.initial_state = RenderState.make(ScissorAttrib.make(left, right, low, high))

    def _camera(self, root: NodePath, index: int, count: int) -> NodePath:
        lens = OrthographicLens()
        lens.set_near_far(0.0, self._depth)
        camera = root.attach_new_node(Camera(f"cascade {index}", lens))
        camera.node().set_camera_mask(CASTS)
        right, up, forward = self._axes
        camera.set_mat(
            panda_matrix(np.vstack([np.column_stack([right, forward, up, np.zeros(3)]), (0, 0, 0, 1)]))
        )
        self.buffer.make_display_region(index / count, (index + 1) / count, 0, 1).set_camera(camera)
        return camera


def _depth_buffer(window: GraphicsOutput, texture: Texture, width: int, height: int) -> GraphicsOutput:
    properties = FrameBufferProperties()
    properties.depth_bits = 24
    size, flags = WindowProperties.size(width, height), GraphicsPipe.BF_refuse_window
    buffer = window.engine.make_output(
        window.pipe, "shadows", -2000, properties, size, flags, window.get_gsg(), window
    )
    if buffer is None:
        raise ShaderError("r_shadow_size", None, f"the driver gives no shadow map of {width}×{height} texels")
    buffer.add_render_texture(
        clamped(texture, SamplerState.FT_shadow), GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
    )
    buffer.disable_clears()
    buffer.set_clear_depth_active(True)
    return buffer

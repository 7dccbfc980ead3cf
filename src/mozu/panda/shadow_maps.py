"""A sun's cascaded shadow maps, side by side in one texture. shaders/cascades.glsl reads them.

Each map covers a sphere whose size depends on nothing that changes as the eye looks round, and
whose centre moves by whole texels. So a shadow's edge never crawls.
"""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    BitMask32,
    Camera,
    CS_zup_right,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    NodePath,
    OrthographicLens,
    PTA_LMatrix4f,
    SamplerState,
    Texture,
    WindowProperties,
)

from mozu.core.arrays import F64
from mozu.core.errors import MozuError

MARGIN = 8  # texels round each map, for the filter and the snapping
_NEAREST = 0.5  # metres, from which the splits are spaced
_TOWARDS_SUN = 600.0  # metres beyond the furthest shadow from which things still cast


class NoShadowMapsError(MozuError):
    """The driver cannot make them."""


def cascade_ends(count: int, distance: float, split: float) -> F64:
    """Between even steps (split 0) and even ratios (split 1)."""
    shares = np.arange(1, count + 1) / count
    return split * _NEAREST * (distance / _NEAREST) ** shares + (1 - split) * distance * shares


class ShadowMaps:
    """Lengths are in `root`'s space, of which `metre` units make a metre."""

    def __init__(
        self,
        window: GraphicsOutput,
        root: NodePath,
        count: int,
        size: int,
        casts: BitMask32,
        metre: float = 1.0,
    ) -> None:
        """Call `turn` and `reach` before the first `fit`. Raises NoShadowMapsError."""
        self.size, self._metre = min(size, window.get_gsg().max_texture_dimension // count), metre
        self._maps = Texture("shadow maps")
        self.buffer = _depth_buffer(window, self._maps, self.size * count, self.size)
        self.cameras = [self._camera(root, index, count, casts) for index in range(count)]
        self._space, self._cascades = PTA_LMatrix4f.empty_array(1), PTA_LMatrix4f.empty_array(1)
        self._to_light = np.asarray(memoryview(self._space))[0]
        self._to_light[:] = np.eye(4)
        # For each map: its centre across and up from the eye, a texel's size, and where it ends.
        self.rows = np.asarray(memoryview(self._cascades))[0, :count]

    @property
    def inputs(self) -> dict[str, Any]:
        return {
            "shadow_maps": self._maps,
            "shadow_space": self._space,
            "cascades": self._cascades,
            "shadow_scale": (float(self.size), self._metre / self.depth),
        }

    def turn(self, axes: F64) -> None:
        """axes: across, up and along the sun's rays, as rows."""
        self.axes, (right, up, forward) = axes, axes
        self._to_light[:3, :3] = axes.T / (1.0, 1.0, self._metre)
        for camera in self.cameras:
            camera.set_mat(LMatrix4f(*right, 0, *forward, 0, *up, 0, 0, 0, 0, 1))

    def reach(self, distance: float, split: float) -> None:
        """How far from the eye shadows end. `inputs` must then be read again."""
        self.ends = cascade_ends(len(self.cameras), distance / self._metre, split) * self._metre
        self._behind = distance + _TOWARDS_SUN * self._metre
        self.depth, self._to_light[3] = distance + self._behind, (0.0, 0.0, self._behind / self._metre, 1.0)
        for camera in self.cameras:
            camera.node().get_lens().set_near_far(0.0, self.depth)

    def fit(self, eye: F64, forward: F64, half_angle: float, girth: float = 0.0) -> None:
        """half_angle: radians from the view's middle to its corner. girth: as far, where the view begins."""
        # The least sphere round a cone of unit length, as how far ahead its centre is and its radius.
        cosine = math.cos(half_angle)
        ahead, radius = (cosine, math.sin(half_angle)) if half_angle > math.pi / 4 else (0.5 / cosine,) * 2
        (x, y, z), (forward_x, forward_y, _) = self.axes.dot(eye).tolist(), self.axes.dot(forward).tolist()
        for index, (camera, end) in enumerate(zip(self.cameras, self.ends.tolist(), strict=True)):
            texel = 2 * (radius * end + girth) / (self.size - 2 * MARGIN)
            across = ((x + forward_x * ahead * end) / texel + 0.5) // 1 * texel
            up = ((y + forward_y * ahead * end) / texel + 0.5) // 1 * texel
            self.rows[index] = across - x, up - y, texel, end
            camera.set_pos(*self.axes.T.dot((across, up, z - self._behind)).tolist())
            camera.node().get_lens().set_film_size(texel * self.size)

    def close(self) -> None:
        self.buffer.clear_render_textures()
        self.buffer.engine.remove_window(self.buffer)

    def _camera(self, root: NodePath, index: int, count: int, casts: BitMask32) -> NodePath:
        lens = OrthographicLens()
        lens.coordinate_system = CS_zup_right
        camera = root.attach_new_node(Camera(f"cascade {index}", lens))
        camera.node().set_camera_mask(casts)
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
        raise NoShadowMapsError(f"the driver gives no shadow map of {width}×{height} texels")
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = SamplerState.FT_shadow
    buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
    buffer.disable_clears()
    buffer.set_clear_depth_active(True)
    return buffer

"""Planar reflections: the world drawn again, upside down, for the water that fills most of the view.

The camera stays at the eye, and its lens does the mirroring. So every shader lights a point as it always
does, through the same shadow maps. shaders/water.glsl reads the picture.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import (
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    MatrixLens,
    NodePath,
    PerspectiveLens,
    PTA_LVecBase4f,
    RenderState,
    ScissorAttrib,
    ShaderAttrib,
    Texture,
    WindowProperties,
)

from mozu.client.render.cascades import MIRRORED
from mozu.client.render.geoms import panda_matrix, shared_floats
from mozu.client.render.occlusion import OcclusionCuller
from mozu.client.render.pools import Pools
from mozu.client.render.textures import clamped
from mozu.client.render.viewpoint import Viewpoint
from mozu.core.arrays import F64
from mozu.level.scenery.faces import Occluders

_SWAY = 0.06  # of half the view: how far from its own place a ripple looks
_STEPS = 16  # in half the view, by which the part that is drawn changes
_FAR = 6000.0  # metres
_IDENTITY, _TWICE_THE_NORMAL = np.eye(4), np.array([2.0, 2.0, 2.0, 0.0])
_MIRRORED_AXES = np.outer((-1.0, 1.0, 1.0), (1.0, 1.0, -1.0))  # upside down, and left for right
_WHOLE = np.array([[-1.0, -1.0], [1.0, 1.0]])


class Reflection(NamedTuple):
    """Of one frame."""

    height: float  # of the water
    occlusion: OcclusionCuller  # as seen from the eye's own image


class Mirror:
    def __init__(
        self, window: GraphicsOutput, viewpoint: Viewpoint, pools: Pools, occluders: Occluders, share: float
    ) -> None:
        """share: of the world's resolution. At 0, or if the driver gives no buffer, nothing is mirrored."""
        self._viewpoint, self._pools, self._occluders, self._share = viewpoint, pools, occluders, share
        self._cullers: dict[float, OcclusionCuller] = {}
        self._rows, picture = PTA_LVecBase4f.empty_array(3), _blank()
        shared_floats(self._rows)[:] = np.eye(3, 4)
        self.inputs: dict[str, Any] = {"mirror": self._rows, "mirror_map": picture}
        self.buffer = _buffer(window, picture) if share and pools else None
        self._passes = [_Pass(self.buffer, viewpoint.camera) for _ in range(2)] if self.buffer else []

    def aim(self, occlusion: OcclusionCuller, size: tuple[int, int]) -> Reflection | None:
        """After the eye's own occlusion has been drawn. size: the world's, in pixels."""
        if not self.buffer:
            return None
        viewpoint, rows = self._viewpoint, shared_floats(self._rows)
        eye, axes = viewpoint.eye, viewpoint.axes
        spread, power = viewpoint.spread, viewpoint.magnification
        sighting = self._pools.in_view(eye, axes, spread, power, occlusion)
        self.buffer.active = sighting is not None
        if sighting is None:
            rows[1, 3] = 0.0
            return None
        if tuple(self.buffer.size) != (wanted := tuple(max(round(each * self._share), 16) for each in size)):
            self.buffer.set_size(*wanted)
        right, forward, up = axes
        rows[:, :3] = -right / spread[0], up / spread[1], forward
        rows[:, 3] = sighting.height - eye[2], sighting.strength, power
        steps = (sighting.corners + _SWAY * _WHOLE) * _STEPS
        corners = (np.array([np.floor(steps[0]), np.ceil(steps[1])]) / _STEPS).clip(-1, 1)
        self._aim_passes(corners, np.append(axes[:, 2], eye[2] - sighting.height))
        culler = self._culler(sighting.height)
        culler.is_trusted = occlusion.is_trusted
        if culler.is_trusted:
            image = np.array([eye[0], eye[1], 2 * sighting.height - eye[2]])
            (least, low), (most, high) = corners.tolist()
            culler.look(image, axes * _MIRRORED_AXES, spread, (-most, -least, low, high))
        return Reflection(sighting.height, culler)

    def close(self) -> None:
        if self.buffer:
            self.buffer.clear_render_textures()
            self.buffer.engine.remove_window(self.buffer)
            self.buffer, self._passes = None, []

    def _aim_passes(self, corners: F64, plane: F64) -> None:
        (wide, close), spread, power = self._passes, self._viewpoint.spread, self._viewpoint.magnification
        wide.aim(plane, spread, corners, (0.0, 0.5 if power > 1 else 1.0))
        close.region.active = power > 1
        if power > 1:
            close.aim(plane, (spread[1] / power, spread[1] / power), _WHOLE, (0.5, 1.0))

    def _culler(self, height: float) -> OcclusionCuller:
        """Only what is wholly above the water hides anything in it."""
        if height not in self._cullers:
            points, spans, planes = self._occluders
            sunk = np.append(0, np.cumsum(points[:, 2] < height - 1e-3))
            is_dry = sunk[spans[:, 0]] == sunk[spans[:, 1]]
            self._cullers[height] = OcclusionCuller(Occluders(points, spans[is_dry], planes[is_dry]))
        return self._cullers[height]


class _Pass:
    def __init__(self, buffer: GraphicsOutput, eye: NodePath) -> None:
        self._lens, self._outline = MatrixLens(), PerspectiveLens()
        self._outline.set_near_far(0.05, _FAR)
        self._camera = Camera("mirror", self._lens)
        self._camera.set_camera_mask(MIRRORED)
        # A wet floor must not read the picture that it is being drawn into.
        self._unmirrored = ShaderAttrib.make().set_shader_input("mirror_map", _blank(), priority=1)
        self._part: tuple[object, ...] = ()  # of the view, that is drawn
        self.region = buffer.make_display_region()
        self.region.camera = eye.attach_new_node(self._camera)

    def aim(
        self, plane: F64, spread: tuple[float, float], corners: F64, columns: tuple[float, float]
    ) -> None:
        """plane: from the eye's space to the height over the water. corners: as in `Sighting`.

        The picture is also turned left for right, which keeps the front of each triangle in front.
        """
        mirroring = _IDENTITY - (plane * _TWICE_THE_NORMAL)[:, None] * plane
        across, depth, up = mirroring[:3]
        # The near plane is the water itself, so that nothing under it is drawn.
        nearness = plane * (2 / math.hypot(1.0, *spread)) - depth
        self._lens.user_mat = panda_matrix(np.array([-across / spread[0], up / spread[1], nearness, depth]))
        if (part := (corners.tolist(), spread, columns)) != self._part:
            self._part = part
            self._narrow(*part)
        bounds = self._outline.make_bounds()
        bounds.xform(panda_matrix(mirroring))
        self._camera.cull_bounds = bounds

    def _narrow(
        self, corners: list[list[float]], spread: tuple[float, float], columns: tuple[float, float]
    ) -> None:
        (left, low), (right, high) = corners
        self._outline.set_film_size(spread[0] * (right - left), spread[1] * (high - low))
        self._outline.set_focal_length(1.0)
        self._outline.set_film_offset(spread[0] * (left + right) / 2, spread[1] * (low + high) / 2)
        scissor = ScissorAttrib.make((1 - right) / 2, (1 - left) / 2, (1 + low) / 2, (1 + high) / 2)
        self._camera.initial_state = RenderState.make(scissor, self._unmirrored)
        self.region.dimensions = (*columns, 0.0, 1.0)


def _blank() -> Texture:
    picture = clamped(Texture("mirror"))
    picture.setup_2d_texture(1, 1, Texture.T_float, Texture.F_rgba16)
    picture.make_ram_image()  # black. For a clear colour, Panda3D would keep a copy of the full size.
    return picture


def _buffer(window: GraphicsOutput, picture: Texture) -> GraphicsOutput | None:
    """It is drawn after the shadow maps, and before the world."""
    properties = FrameBufferProperties()
    properties.float_color, properties.depth_bits = True, 24
    properties.set_rgba_bits(16, 16, 16, 16)
    size, flags = WindowProperties.size(16, 16), GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
    buffer = window.engine.make_output(
        window.pipe, "mirror", -1500, properties, size, flags, window.get_gsg(), window
    )
    if buffer is not None:
        buffer.add_render_texture(picture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_color)
        buffer.set_clear_color((0, 0, 0, 0))
        buffer.set_clear_color_active(True)
        buffer.set_clear_depth_active(True)
        buffer.active = False
    return buffer

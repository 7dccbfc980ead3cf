"""What the world is drawn onto before it reaches the window.

With shaders that is simplepbr's HDR buffer and tone map, and our bloom. Either way it is
anti-aliased and of the size that `r_scale` says.
"""

import sys

import simplepbr
from direct.filter.FilterManager import FilterManager
from direct.task.Task import TaskManager
from panda3d.core import (
    CardMaker,
    ColorBlendAttrib,
    DisplayRegion,
    FrameBufferProperties,
    GraphicsOutput,
    NodePath,
    RenderAttrib,
    Texture,
)

from mozu.client.render.exposure import blends_for
from mozu.client.render.shaders import ShaderError, Shaders
from mozu.client.render.textures import clamped
from mozu.core.settings import options
from mozu.core.settings.store import Settings

_BLOOM_SHRINK = 4
_SUPERSAMPLING = 1.5  # along each side


class PostProcess:
    def __init__(
        self, window: GraphicsOutput, camera: NodePath, settings: Settings, shaders: Shaders | None
    ) -> None:
        """Without `shaders` it is fixed function. Raises ShaderError."""
        bloom = [shaders.get("bloom", defines) for defines in (["BRIGHT"], [])] if shaders else []
        samples, self._scale = settings[options.ANTIALIAS], settings[options.SCALE]
        if samples and sys.platform == "darwin":  # its driver fails to resolve MSAA with the scope's stencil
            samples, self._scale = 0, self._scale * _SUPERSAMPLING
        self.has_msaa = samples > 0
        if shaders:
            self._filters, self._screen = _high_range(window, camera, samples)
        else:
            self._filters, self._screen = _plain(window, camera, samples)
        self._filters.ignore_all()  # it would resize itself on the window's events; `fit` does that
        self._filters.sizes[0] = self._scale, 1, 1
        self.buffer: GraphicsOutput = self._filters.buffers[0]
        self.buffer.set_clear_color_active(True)
        self.buffer.set_clear_depth_active(True)
        self.buffer.set_clear_stencil_active(True)
        self.region: DisplayRegion = self.buffer.get_display_region(self.buffer.get_num_display_regions() - 1)
        picture = clamped(self._screen.get_texture())
        self._is_fixed, self._exposure = shaders is None, 1.0
        self._blends: list[NodePath] = []
        self._window, self._size = window, (0, 0)
        if settings[options.BLOOM] and bloom:
            for shader, way in ((bloom[0], (0.0, 0.0)), (bloom[1], (1.0, 0.0)), (bloom[1], (0.0, 1.0))):
                source, picture = picture, clamped(Texture("bloom"))
                quad = self._filters.render_quad_into("bloom", self._scale, _BLOOM_SHRINK, colortex=picture)
                quad.set_shader(shader)
                quad.set_shader_inputs(source=source, blur_way=way)
            self._lighten_with(picture)
        self.fit()

    @property
    def buffers(self) -> list[GraphicsOutput]:
        return self._filters.buffers

    def fit(self) -> None:
        """After the window's size has changed."""
        if (size := (self._window.get_x_size(), self._window.get_y_size())) != self._size:
            self._size = size
            self._filters.resize_buffers()

    def expose(self, exposure: float) -> None:
        """Multiplies the world's light."""
        if abs(exposure - self._exposure) < 1e-3:
            return
        self._exposure = exposure
        if not self._is_fixed:
            self._screen.set_shader_input("exposure", exposure)
            return
        while self._blends:
            self._blends.pop().remove_node()
        for share in blends_for(exposure):
            mode = ColorBlendAttrib.M_add if share > 0 else ColorBlendAttrib.M_inv_subtract
            factors = ColorBlendAttrib.O_one_minus_fbuffer_color, ColorBlendAttrib.O_one
            self._blends.append(self._overlay(ColorBlendAttrib.make(mode, *factors), abs(share)))

    def close(self) -> None:
        self._filters.cleanup()

    def _lighten_with(self, glow: Texture) -> None:
        screen = ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_color
        self._overlay(ColorBlendAttrib.make(*screen)).set_texture(glow, 1)

    def _overlay(self, blending: RenderAttrib, shade: float = 1.0) -> NodePath:
        """The world's picture once more, unless it is given another."""
        card = CardMaker("overlay")
        card.set_frame_fullscreen_quad()
        quad = self._screen.attach_new_node(card.generate())
        quad.set_shader_off(1)
        quad.set_color(shade, shade, shade, 1)
        quad.set_bin("fixed", 0)
        quad.set_attrib(blending)
        return quad


class _NoTasks(TaskManager):
    """simplepbr's task serves its own surface shader and lights, and we use neither."""

    def __init__(self) -> None:
        pass

    def add(self, *_arguments: object, **_options: object) -> None:
        pass


def _high_range(window: GraphicsOutput, camera: NodePath, samples: int) -> tuple[FilterManager, NodePath]:
    """The one place that reaches into simplepbr's private parts, which is why its version is pinned."""
    try:
        pipeline = simplepbr.Pipeline(
            render_node=NodePath("unused"),
            window=window,
            camera_node=camera,
            taskmgr=_NoTasks(),
            msaa_samples=samples,  # type: ignore[arg-type]
            enable_shadows=False,  # its own shadows crash Mesa's software renderer
        )
    except RuntimeError:
        raise ShaderError("r_pipeline", None, "the driver gives no buffer of high dynamic range") from None
    return pipeline._filtermgr, pipeline._post_process_quad


def _plain(window: GraphicsOutput, camera: NodePath, samples: int) -> tuple[FilterManager, NodePath]:
    filters, properties = FilterManager(window, camera), FrameBufferProperties()
    properties.multisamples, properties.depth_bits = samples, 24
    screen = filters.render_scene_into(fbprops=properties)
    screen.set_color(1, 1, 1, 1)
    return filters, screen

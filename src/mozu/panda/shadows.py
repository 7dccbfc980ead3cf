"""The game's cascaded shadows on any scene, with a shader that lights it as Panda3D's fixed function does."""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    AmbientLight,
    BitMask32,
    Camera,
    CullFaceAttrib,
    DirectionalLight,
    NodePath,
    Point3,
    PTA_LVecBase4f,
    RenderState,
    Shader,
    ShaderAttrib,
    Vec3,
)

from mozu.core.arrays import F64
from mozu.core.folders import game_folder
from mozu.panda.arguments import InputError, as_node, as_number, as_point, as_whole_number, refusal
from mozu.panda.shadow_maps import NoShadowMapsError, ShadowMaps

_INCLUDE = '#pragma include "cascades.glsl"'
_USUAL_DISTANCE = 60.0  # the scene's unit is unknown, so `distance` counts as so many metres
_BEFORE_DRAWING = 49  # ShowBase draws at a task's sort of 50
_SUNLIGHT, _SKYLIGHT = (0.85, 0.78, 0.64, 1.0), (0.36, 0.41, 0.52, 1.0)


class Shadows:
    """They follow the camera and the sun until `remove` is called."""

    CASTS = BitMask32.bit(29)  # a node that is hidden from this mask is still drawn, but casts no shadow

    def __init__(
        self,
        base: Any,
        sun: Any,
        distance: float = 120.0,
        cascades: int = 3,
        size: int = 2048,
        split: float = 0.88,
        scene: NodePath | None = None,
        camera: NodePath | None = None,
    ) -> None:
        """sun: a DirectionalLight's NodePath; or the way that sunlight goes, to have the scene lit too."""
        if not getattr(base, "win", None):
            raise refusal("base", "a ShowBase with a window, on or off the screen", base)
        self._scene = as_node("scene", base.render if scene is None else scene)
        self._camera = _camera(base.cam if camera is None else camera)
        distance, split = as_number("distance", distance), as_number("split", split, 0.0, 1.0)
        count, size = as_whole_number("cascades", cascades, 1, 4), as_whole_number("size", size, 64, 8192)
        self._own_lights = [] if isinstance(sun, NodePath) else _daylight(as_point("sun", sun))
        self.sun = self._own_lights[0] if self._own_lights else _sun(sun)

        # For a shader of one's own: it defines `sun_seen`.
        self.glsl = f"#define CASCADES {count}\n#define DETAIL\n#define PADDED\n{_source('cascades.glsl')}"
        self._shader, caster = (self._compiled(base.win.get_gsg(), each) for each in ("", "#define CASTER"))
        self._root = self._scene.get_top().attach_new_node("shadows")
        try:
            self._maps = ShadowMaps(base.win, self._root, count, size, self.CASTS, distance / _USUAL_DISTANCE)
        except NoShadowMapsError:
            self._root.remove_node()
            raise
        self._maps.reach(distance, split)
        casting = RenderState.make(
            ShaderAttrib.make(caster, 1), CullFaceAttrib.make(CullFaceAttrib.M_cull_none)
        )
        for each in self._maps.cameras:
            each.node().initial_state = casting
        for light in self._own_lights:
            light.reparent_to(self._root)
        self._lights = [each for each in (self.sun, *self._own_lights[1:]) if not self._scene.has_light(each)]
        for light in self._lights:
            self._scene.set_light(light)

        self._sun_and_fog, self._was = PTA_LVecBase4f.empty_array(1), self._scene.get_attrib(ShaderAttrib)
        self._scene.set_shader(self._shader)
        self._scene.set_shader_inputs(sun_and_fog=self._sun_and_fog, **self._maps.inputs)
        self._task = base.task_mgr.add(self._follow, "shadows", sort=_BEFORE_DRAWING)
        self.update()

    def update(self) -> None:
        """Fits the maps to the camera. A task does it before each frame."""
        world = NodePath()
        if self._task is None or self._camera.is_empty() or self.sun.is_empty():
            return
        view, lens = self._camera.get_mat(world), self._camera.node().get_lens()
        rays = np.array(self.sun.get_mat(world).xform_vec(self.sun.node().direction), np.float64)
        forward = np.array(view.xform_vec(lens.get_view_vector()).normalized(), np.float64)
        if not (np.isfinite(rays).all() and rays.any() and forward.any()):
            return
        self._root.set_mat(world, self._root.get_mat().ident_mat())
        self._maps.turn(axes := _sun_axes(rays))
        self._maps.fit(np.array(view.get_row3(3), np.float64), forward, *_spread(lens))
        fog = self._scene.get_fog().mode if self._scene.has_fog() else -1
        self._sun_and_fog[0] = *-axes[2], fog

    def remove(self) -> None:
        """Leaves the scene as it was."""
        if self._task is None:
            return
        self._task.remove()
        self._task = None
        self._maps.close()
        for light in self._lights:
            self._scene.clear_light(light)
        self._root.remove_node()
        self._scene.clear_attrib(ShaderAttrib)
        if self._was:
            self._scene.set_attrib(self._was)

    def _follow(self, task: Any) -> int:
        self.update()
        return task.cont

    def _compiled(self, gsg: Any, define: str) -> Shader:
        fragment = _source("panda.frag").replace(_INCLUDE, define or self.glsl)
        shader = Shader.make(Shader.SL_GLSL, _source("panda.vert"), fragment) if gsg.supports_glsl else None
        if not (shader and shader.prepare_now(gsg.prepared_objects, gsg)) or shader.get_error_flag():
            raise NoShadowMapsError(f"shadows need OpenGL 3.3, and the driver is '{gsg.driver_version}'")
        return shader


def _source(name: str) -> str:
    return (game_folder() / "shaders" / name).read_text("utf-8")


def _camera(path: Any) -> NodePath:
    """`base.camera` will do for `base.cam`."""
    found = path if isinstance(as_node("camera", path).node(), Camera) else path.find("**/+Camera")
    if found.is_empty():
        raise refusal("camera", "a Camera's NodePath", path)
    return found


def _sun(path: NodePath) -> NodePath:
    if not isinstance(as_node("sun", path).node(), DirectionalLight):
        raise refusal("sun", "a DirectionalLight's NodePath, or a direction", path)
    return path


def _daylight(way: tuple[float, float, float]) -> list[NodePath]:
    if not any(way):
        raise InputError("the sun's direction has no length")
    sun, sky = NodePath(DirectionalLight("sun")), NodePath(AmbientLight("sky"))
    sun.node().color, sky.node().color = _SUNLIGHT, _SKYLIGHT
    sun.look_at(Point3(*np.divide(way, math.hypot(*way))))
    return [sun, sky]


def _sun_axes(rays: F64) -> F64:
    """Across, up and along its rays, as rows."""
    forward, up = rays / np.linalg.norm(rays), np.array(Vec3.up(), np.float64)
    right = np.cross(forward, np.array(Vec3.forward()) if abs(forward @ up) > 0.999 else up)
    right /= np.linalg.norm(right)
    return np.array([right, np.cross(right, forward), forward])


def _spread(lens: Any) -> tuple[float, float]:
    """From the view's middle to its furthest corner: in radians, or in units where its sides are parallel."""
    corner = math.hypot(
        *(size / 2 + abs(off) for size, off in zip(lens.film_size, lens.film_offset, strict=True))
    )
    return (0.0, corner) if lens.is_orthographic() else (math.atan(corner / lens.focal_length), 0.0)

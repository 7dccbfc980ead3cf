"""One level being drawn, with the settings as they stand. A change of either makes a new Scene."""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    Camera,
    GraphicsOutput,
    NodePath,
    OmniBoundingVolume,
    PerspectiveLens,
    RenderState,
    SceneGraphAnalyzer,
)

from mozu.core.arrays import F64, Vec
from mozu.core.caching.bank import Bank
from mozu.core.progress import advance, stage
from mozu.core.settings import options
from mozu.core.settings.current import Settings
from mozu.level.level import Level
from mozu.level.scenery.scenery import Scenery
from mozu.view.render.cascades import SEEN
from mozu.view.render.film import Film
from mozu.view.render.flashes import Flashes
from mozu.view.render.level_nodes import LevelNodes
from mozu.view.render.lighting import Lighting
from mozu.view.render.lod import LodView
from mozu.view.render.looks import Looks
from mozu.view.render.models import Models
from mozu.view.render.occlusion import Occlusion
from mozu.view.render.sky import ShadedSky, add_fixed_sky
from mozu.view.render.stills import Stills
from mozu.view.render.terrain.context import TerrainContext
from mozu.view.render.terrain.nodes import TerrainNodes
from mozu.view.screen import Screen

REBUILT_BY: tuple[options.Setting[Any], ...] = (
    *(options.PIPELINE, options.LOD, options.SHADOWS, options.SHOW_CASCADES),
    *options.PRESETS["high"],
)
HELD_FOV = 50.0  # vertical degrees for the arms and weapon, whatever `fov` is
_HELD_DISTANCE = 0.2  # metres at which all of them are taken to be, for levels of detail
_WORTH_CUTTING = 600  # triangles in a batch
_LOD_FOCAL_LENGTH = 625.0  # pixels, at 720 lines and the default `fov`
_USUAL_CORNER = math.radians(50.0)  # from the middle of a 16:9 view at that `fov`


class Scene:
    """`root` is the world. `held` is drawn over it, along the world's axes but with the eye at zero."""

    def __init__(
        self, screen: Screen, settings: Settings, bank: Bank, level: Level, scenery: Scenery, is_fixed: bool
    ) -> None:
        """Raises ShaderError, having let go of all that it took."""
        self.screen, self.settings, self.level, self.scenery, self.is_fixed = (
            screen,
            settings,
            level,
            scenery,
            is_fixed,
        )
        self.lease = bank.lease()
        self.root, self.held = NodePath("world"), NodePath("held")
        self.camera, self.held_camera = _camera(self.root, 0.08, 6000.0), _camera(self.held, 0.015, 8.0)
        self.eye = np.zeros(3)
        self.head_turn: Vec = (
            0.0,
            0.0,
            0.0,
        )  # degrees that a clip adds to the view's heading, pitch and roll
        self.lens_fov: float | None = None  # vertical degrees, while a scene's camera overrules `fov`
        self.magnification = 1.0  # of the strongest lens in use, for levels of detail
        self._closers: list[Any] = []
        # A card draws hidden triangles sooner than we can pick them out. With MSAA, software shades them all.
        self._stills = Stills(
            (1 if settings[options.ANTIALIAS] else _WORTH_CUTTING) if screen.is_software else math.inf
        )
        try:
            self._build()
        except BaseException:
            self.close()
            raise

    def look(self, eye: Vec, heading: float, pitch: float, roll: float = 0.0) -> None:
        self.eye = np.array(eye)
        self.camera.set_pos_hpr(eye, (heading, pitch, roll))
        self.held_camera.set_hpr(heading, pitch, roll)

    @property
    def vertical_fov(self) -> float:
        if self.lens_fov:
            return self.lens_fov
        return math.degrees(2 * math.atan(0.75 * math.tan(math.radians(self.settings[options.FOV]) / 2)))

    @property
    def corner_angle(self) -> float:
        """Radians from the middle of the view to its corner."""
        width, height = self.screen.size
        return math.atan(math.tan(math.radians(self.vertical_fov) / 2) * math.hypot(1, width / height))

    @property
    def lod_scale(self) -> float:
        """How much finer than usual the view's pixels are."""
        rise = math.tan(math.radians(self.vertical_fov) / 2)
        return self.screen.size[1] * self.settings[options.SCALE] / 2 / rise / _LOD_FOCAL_LENGTH

    def finish_frame(self, time: float, seconds: float) -> None:
        """After everything has been placed."""
        width, height = self.screen.size
        rise = math.tan(math.radians(self.vertical_fov) / 2)
        for camera, tangent in (
            (self.camera, rise),
            (self.held_camera, math.tan(math.radians(HELD_FOV) / 2)),
        ):
            camera.node().get_lens().set_fov(
                *(math.degrees(2 * math.atan(tangent * k)) for k in (width / height, 1))
            )
        self.film.fit()
        view = self._lod_view()
        held_pixel = 2 * math.tan(math.radians(HELD_FOV) / 2) / (height * self.settings[options.SCALE])
        self.models.choose_levels(view, _HELD_DISTANCE * held_pixel)
        self._cull((rise * width / height, rise))
        self.models.update(seconds)
        self.terrain.update(self.camera, time, self.lod_scale * self.magnification, view)
        self.flashes.flush(self.eye)
        self.lighting.update(self.eye, time, self.flashes.chosen)
        self.fit_shadows(np.array(self.camera.get_quat().get_forward()))

    def _lod_view(self) -> LodView:
        """A wide view stretches what is in its corners, so it is given finer levels."""
        stretch = max((math.cos(_USUAL_CORNER) / math.cos(self.corner_angle)) ** 2, self.magnification)
        x, y, z = self.eye.astype(float).tolist()
        east, north, up = map(float, self.level.sky.towards_sun if self.lighting.cascades else (0, 0, 0))
        pixel, reach = (
            1 / (_LOD_FOCAL_LENGTH * self.lod_scale * stretch),
            self.settings[options.SHADOW_DISTANCE],
        )
        return LodView((x, y, z), pixel, (east, north, up), float(reach))

    def _cull(self, spread: tuple[float, float]) -> None:
        """A scope has a view of its own, which the occlusion's picture is not of, so it is shown all."""
        is_on, top = self.settings[options.CULL], self.root.node()
        if top.is_final() == is_on:  # Panda3D tries nothing below a final node against the view
            top.set_final(not is_on)
            top.clear_bounds() if is_on else top.set_bounds(OmniBoundingVolume())
        self._occlusion.is_trusted = is_on and self.magnification == 1
        if self._occlusion.is_trusted:
            self._occlusion.look(self.eye, np.array(self.camera.get_mat())[:3, :3], spread)
        self._stills.cull(self._occlusion)
        if self._sky:
            self._sky.cull(self._occlusion)
        self.models.cull(self._occlusion)

    def fit_shadows(self, forward: F64) -> None:
        if self.lighting.cascades:
            self.lighting.cascades.fit(self.eye, forward, self.corner_angle, self._occlusion)

    def drawn(self) -> dict[str, int]:
        """What the main view's last frame held after culling. The sky's tiles count as no triangles."""
        counter = SceneGraphAnalyzer()
        counter.add_node(self.film.region.make_cull_result_graph())
        sky = self._sky.triangles if self._sky else 0
        return {
            "triangles": counter.get_num_tris() - sky + self.terrain.repeated_triangles,
            "draw_calls": counter.get_num_geoms(),
        }

    def start(self) -> None:
        """It is not drawn until it is whole, or the loading screen would be slow."""
        self.screen.region.set_active(True)
        for buffer in self._buffers():
            buffer.set_active(True)

    def stop(self) -> None:
        """Gives back the window and the buffers, but keeps its textures and meshes in the bank."""
        while self._closers:
            self._closers.pop()()
        self.screen.region.set_active(False)

    def close(self) -> None:
        if self._closers:
            self.stop()
        self.lease.release()
        for top in (self.root, self.held):
            top.node().remove_all_children()
            top.set_state(RenderState.make_empty())
        for holder in ("lighting", "_sky", "terrain", "_stills"):
            self.__dict__.pop(holder, None)

    def _build(self) -> None:
        settings, sky, shaders = self.settings, self.level.sky, None if self.is_fixed else self.screen.shaders
        self.screen.region.set_active(True)
        self.screen.region.set_camera(self.camera)
        self.film = Film(self.screen.win, self.camera, settings, shaders)
        self._closers.append(self.film.close)
        held_region = self.film.buffer.make_display_region()
        held_region.set_sort(20)
        held_region.set_clear_depth_active(True)
        held_region.set_camera(self.held_camera)

        self.lighting = lighting = Lighting(
            self.screen.win, self.root, sky, self.scenery, settings, self.is_fixed
        )
        if lighting.cascades:
            self._closers.append(lighting.cascades.close)
        self.screen.region.set_active(False)
        for buffer in self._buffers():
            buffer.set_active(False)
        has_shadows = lighting.has_shadows
        anisotropy = 1 if self.screen.is_software else settings[options.ANISOTROPY]
        self.looks = Looks(
            shaders, lighting.defines(bool(self.level.lamps)), self.lease, settings, anisotropy
        )
        with stage("loading.textures", 0.0, 0.6):
            self.level_nodes = LevelNodes(
                self.root, self.scenery, self.looks, self._stills, settings, has_shadows
            )
        self.flashes = Flashes(self.root, self.level_nodes.root if self.is_fixed else None)
        self._sky = None if self.is_fixed else ShadedSky(self.root, self.looks)
        if self.is_fixed:
            add_fixed_sky(self.root, self.camera, sky, self.lease)
        inputs = {} if self.is_fixed else lighting.inputs(self.lease)
        for top in (self.root, self.held):
            top.set_shader_inputs(**inputs)
            top.set_antialias(
                AntialiasAttrib.M_multisample if settings[options.ANTIALIAS] else AntialiasAttrib.M_none
            )
        self._occlusion = Occlusion(self.scenery.occluders)
        self.models = Models(self.root, self.scenery, self.looks, self.lease, settings, has_shadows)
        with stage("loading.models", 0.6, 1.0):
            self._add_props()
            context = TerrainContext(
                self.root, self.looks, self.lease, settings, sky, self.scenery.stage, has_shadows
            )
            self.terrain = TerrainNodes(
                context, self.level_nodes.root, self.level.landscape, self.scenery.ground_lights
            )

    def _buffers(self) -> list[GraphicsOutput]:
        return [*self.film.buffers, *([self.lighting.cascades.buffer] if self.lighting.cascades else ())]

    def _add_props(self) -> None:
        for done, prop in enumerate(self.level.props):
            if not prop.is_merged and (instance := self.models.add(prop.model)):
                instance.place(prop.matrix)
                self._stills.add(instance.node, self.models.settle(instance))
            advance(done / len(self.level.props))


def _camera(parent: NodePath, near: float, far: float) -> NodePath:
    lens = PerspectiveLens()
    lens.set_near_far(near, far)
    camera = Camera("eye", lens)
    camera.set_camera_mask(SEEN)
    return parent.attach_new_node(camera)

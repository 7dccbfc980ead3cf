"""One level being drawn, with the settings as they stand. A change of either makes a new Scene."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    GraphicsOutput,
    NodePath,
    OmniBoundingVolume,
    RenderState,
    SceneGraphAnalyzer,
)

from mozu.client.render.exposure import Adaptation
from mozu.client.render.fixed_function import without_near_leaves
from mozu.client.render.flushes import redraw_without_flushes
from mozu.client.render.instance_table import NO_RIM
from mozu.client.render.instances import Instance
from mozu.client.render.joined_shadows import Caster
from mozu.client.render.level_nodes import LevelNodes
from mozu.client.render.lighting import Lighting
from mozu.client.render.lights import DynamicLights
from mozu.client.render.lod import LodView
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.mirror import Mirror, Reflection
from mozu.client.render.models import Models
from mozu.client.render.occlusion import OcclusionCuller
from mozu.client.render.pools import Pools, brush_patches, clear_liquids, is_water
from mozu.client.render.post_process import PostProcess
from mozu.client.render.rain_map import RainMap, open_floors
from mozu.client.render.relighting import Relighting
from mozu.client.render.shaders import Shaders
from mozu.client.render.sight import Sight
from mozu.client.render.sky import ShadedSky, add_fixed_sky
from mozu.client.render.static_culling import StaticCuller
from mozu.client.render.terrain.context import TerrainContext
from mozu.client.render.terrain.nodes import TerrainNodes
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.screen import Screen
from mozu.core.arrays import F32, F64
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.progress import advance, stage
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.level import Level
from mozu.level.props import can_move
from mozu.level.scenery.scenery import Scenery

REBUILT_BY: tuple[options.Setting[Any], ...] = (
    *(options.PIPELINE, options.LOD, options.SHADOWS, options.SHOW_CASCADES, options.COMPRESSION),
    *options.PRESETS["high"],
)
_WORTH_CUTTING = 600  # triangles in a batch


class Scene:
    """Makes the parts that draw a level, hands each what it needs, and runs them in order."""

    def __init__(
        self,
        screen: Screen,
        settings: Settings,
        resources: ResourceCache,
        level: Level,
        scenery: Scenery,
        is_fixed: bool,
    ) -> None:
        """Raises ShaderError, having let go of all that it took."""
        self.screen, self.settings, self.is_fixed = screen, settings, is_fixed
        self.level, self.built_scenery, self.lease = level, scenery, resources.lease()
        self.sky = scenery.sky  # in this game's weather
        self.relighting = Relighting(scenery, is_baked=is_fixed or settings[options.BAKED])
        self.scenery = self.relighting.scenery  # with the lamps as they are now
        self.root = NodePath("world")
        self.viewpoint = Viewpoint(self.root, screen, settings)
        self.tops = self.root, self.viewpoint.held
        self._closers: list[Any] = []
        self._population: list[NodePath] = []
        self._adaptation, self._liquids = (
            Adaptation(self.sky),
            clear_liquids(level),
        )
        self._pools = brush_patches([each for each in scenery.batches if is_water(each, self._liquids)])
        self.rain_map = RainMap(level, self._pools) if self.sky.rain else None
        self.reflection: Reflection | None = None  # of the last frame
        # A card draws hidden triangles sooner than we can pick them out. With MSAA, software shades them all.
        self._stills = StaticCuller(
            (1 if settings[options.ANTIALIAS] else _WORTH_CUTTING) if screen.is_software else math.inf
        )
        try:
            self._make_buffers(shaders := None if is_fixed else screen.shaders)
            with stage("loading.textures", 0.0, 0.6):
                self._add_level(shaders)
            with stage("loading.models", 0.6, 1.0):
                self._add_models()
            self._add_mirror()
            self.relighting.finish()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def populating(self) -> Iterator[None]:
        """For making the layers, which hang nodes and models in it. What earlier ones hung is taken down."""
        self.models.remove_unsettled()
        for node in self._population:
            node.remove_node()
        hooks = self.root, self.viewpoint.camera, self.viewpoint.held_camera
        own = {child for hook in hooks for child in hook.children}
        yield
        self._population = [child for hook in hooks for child in hook.children if child not in own]

    def finish_frame(self, time: float, seconds: float) -> None:
        """After everything has been placed."""
        viewpoint = self.viewpoint
        viewpoint.fit_lenses()
        self.post_process.fit()
        view = viewpoint.lod_view(self.sky.towards_sun if self.lighting.cascades else (0.0, 0.0, 0.0))
        self._cull(viewpoint)
        self.models.update(self._sight(view), viewpoint.held_error, seconds)
        self.level_nodes.animate(time)
        self.terrain.update(viewpoint, time, view, self.reflection.height if self.reflection else None)
        if self.rain_map:
            self.rain_map.follow(viewpoint.eye)
        self.flashes.flush(viewpoint.eye)
        self.lighting.update(viewpoint.eye, time, self.flashes.chosen, self.flashes.spots)
        self.fit_shadows(viewpoint.axes[1])
        adapts = self.settings[options.ADAPTATION]
        gain = self._adaptation.gain(self.scenery, viewpoint.eye, seconds) if adapts else 1.0
        self.post_process.expose(self.settings[options.BRIGHTNESS] * gain)

    def _cull(self, viewpoint: Viewpoint) -> None:
        """A scope has a view of its own, which the occlusion's picture is not of, so it is shown all."""
        is_on, top = self.settings[options.CULL], self.root.node()
        if top.is_final() == is_on:  # Panda3D tries nothing below a final node against the view
            top.set_final(not is_on)
            top.clear_bounds() if is_on else top.set_bounds(OmniBoundingVolume())
        self._occlusion.is_trusted = is_on and viewpoint.magnification == 1
        if self._occlusion.is_trusted:
            self._occlusion.look(viewpoint.eye, viewpoint.axes, viewpoint.spread)
        self.reflection = self.mirror.aim(self._occlusion, tuple(self.post_process.buffer.size))
        mirrored = self.reflection.occlusion if self.reflection else None
        self._stills.cull(self._occlusion, mirrored)
        if self._sky:
            self._sky.cull(self._occlusion)

    def _sight(self, view: LodView) -> Sight:
        x, y, z = self.viewpoint.axes[1].tolist()
        corner = self.viewpoint.corner_angle if self.settings[options.CULL] else math.pi
        mirrored = self.reflection.occlusion if self.reflection else None
        return Sight(view, self._occlusion, mirrored, (x, y, z), corner, float(self.level.bounds[0, 2]))

    def fit_shadows(self, forward: F64) -> None:
        if self.lighting.cascades:
            occlusion = None if self.reflection else self._occlusion  # water shows what the eye does not see
            self.lighting.cascades.fit(self.viewpoint.eye, forward, self.viewpoint.corner_angle, occlusion)

    def drawn(self) -> dict[str, int]:
        """What the main view's last frame held after culling. The sky's tiles count as no triangles."""
        redraw_without_flushes(self.screen.draw)
        counter = SceneGraphAnalyzer()
        counter.add_node(self.post_process.region.make_cull_result_graph())
        sky = self._sky.triangles if self._sky else 0
        repeated = self.terrain.repeated_triangles + self.models.batches.repeated_triangles
        return {
            "triangles": counter.get_num_tris() - sky + repeated,
            "draw_calls": counter.get_num_geoms(),
        }

    def start(self) -> None:
        """It is not drawn until it is whole, or the loading screen would be slow."""
        self.screen.region.set_active(True)
        for buffer in self._buffers():
            buffer.set_active(True)

    def stop(self) -> None:
        """Gives back the window and the buffers, but keeps its textures and meshes in the resource cache."""
        while self._closers:
            self._closers.pop()()
        self.screen.region.set_active(False)

    def close(self) -> None:
        if self._closers:
            self.stop()
        self.relighting.close()
        self._population.clear()
        self.lease.release()
        for top in self.tops:
            top.node().remove_all_children()
            top.set_state(RenderState.make_empty())
        for holder in ("lighting", "_sky", "terrain", "_stills", "mirror", "reflection"):
            self.__dict__.pop(holder, None)

    def _make_buffers(self, shaders: Shaders | None) -> None:
        screen, settings, camera = self.screen, self.settings, self.viewpoint.camera
        screen.region.set_active(True)
        screen.region.set_camera(camera)
        self.post_process = PostProcess(screen.win, camera, settings, shaders)
        self._closers.append(self.post_process.close)
        held_region = self.post_process.buffer.make_display_region()
        held_region.set_sort(20)
        held_region.set_clear_depth_active(True)
        held_region.set_camera(self.viewpoint.held_camera)
        self.lighting = Lighting(screen.win, self.root, self.sky, self.scenery, settings, self.is_fixed)
        if self.lighting.cascades:
            self._closers.append(self.lighting.cascades.close)
        screen.region.set_active(False)
        for buffer in self._buffers():
            buffer.set_active(False)

    def _add_level(self, shaders: Shaders | None) -> None:
        settings, lighting = self.settings, self.lighting
        anisotropy = 1 if self.screen.is_software else settings[options.ANISOTROPY]
        defines = lighting.defines(has_lamps=bool(self.level.lamps))
        defines += ["MSAA"] * self.post_process.has_msaa
        near_leaves = without_near_leaves(self.viewpoint.camera, not self.screen.has_fixed_function)
        self.materials = MaterialStates(
            shaders, defines, self.lease, settings, anisotropy, near_leaves, self.screen.compression
        )
        self.level_nodes = LevelNodes(
            self.root,
            self.relighting,
            self.materials,
            self._stills,
            settings,
            lighting.has_shadows,
            self._liquids,
            is_for_card=not self.screen.is_software,
        )
        self.relighting.listen(lighting.relight)
        self.relighting.watch(lighting.show_lamps)
        self.relighting.listen(lambda _: self._adaptation.forget())
        self.flashes = DynamicLights(self.root, self.level_nodes.root if self.is_fixed else None)
        self._sky = None if self.is_fixed else ShadedSky(self.root, self.materials)
        if self.is_fixed:
            add_fixed_sky(self.root, self.viewpoint.camera, self.sky, self.lease)
        inputs = (
            {} if self.is_fixed else lighting.inputs(self.lease) | {"standout": NO_RIM, "leaves_fade": 0.0}
        )
        if self.rain_map and not self.is_fixed:
            inputs["rain_map"] = self.rain_map.texture
        for top in self.tops:
            top.set_shader_inputs(**inputs)
            top.set_antialias(
                AntialiasAttrib.M_multisample if settings[options.ANTIALIAS] else AntialiasAttrib.M_none
            )
        held = self.viewpoint.held  # is always near the eye, and is no leaf
        held.set_clip_plane_off(1)
        for name in ("leaves_fade", "leaves_begin"):
            held.set_shader_input(name, 0.0, priority=1)
        self._occlusion = OcclusionCuller(self.scenery.occluders)

    def _add_models(self) -> None:
        level, scenery, has_shadows = self.level, self.scenery, self.lighting.has_shadows
        is_for_card = not self.screen.is_software
        self.models = Models(
            self.root, scenery, self.materials, self.lease, self.settings, has_shadows, is_for_card
        )
        self.relighting.listen(self._relight_models)
        self._add_props()
        context = TerrainContext(
            self.root,
            self.materials,
            self.lease,
            self.settings,
            self.sky,
            scenery.light_scene,
            has_shadows,
            self.relighting,
            self._may_mirror(),
        )
        self.terrain = TerrainNodes(context, self.level_nodes.root, level.landscape, scenery.ground_lights)

    def _may_mirror(self) -> bool:
        has_water = bool(self._liquids or self.level.landscape.waters or self._has_puddles())
        return has_water and not self.is_fixed and self.settings[options.REFLECTIONS] > 0

    def _has_puddles(self) -> bool:
        """That mirror the world, and not only the sky."""
        return bool(self.sky.rain and self.settings[options.DETAIL])

    def _add_mirror(self) -> None:
        share = self.settings[options.REFLECTIONS] * self._may_mirror()
        patches = [*self._pools, *self.terrain.water_patches] if share else []
        if share and self._has_puddles():
            floors = [
                each for each in self.scenery.batches if each.mesh.pbr.alpha == "opaque" and not each.merged
            ]
            patches += open_floors(self.level, brush_patches(floors))
        land = self.scenery.light_scene.bvh if self.level.landscape.grounds else None
        pools = Pools(patches, land)
        self.mirror = Mirror(self.screen.win, self.viewpoint, pools, self.scenery.occluders, share)
        self._closers.append(self.mirror.close)
        self.root.set_shader_inputs(**self.mirror.inputs)

    def _relight_models(self, change: F32) -> None:
        self.models.lights.relight(lambda points: self.relighting.within_reach(points, change))

    def _buffers(self) -> list[GraphicsOutput]:
        return [
            *self.post_process.buffers,
            *([self.lighting.cascades.buffer] if self.lighting.cascades else ()),
        ]

    def _add_props(self) -> None:
        lamps = {prop: fitting.lamp for fitting in self.level.fittings for prop in fitting.props}
        self.named_props: dict[int, Instance] = {}  # which may yet be moved, by their places in the level
        props, casters = [prop for prop in self.level.props if not prop.is_merged], []
        for number, prop in enumerate(props):
            if (shape := self.models.shape(prop.model)) and not can_move(self.level.entities[prop.entity]):
                casters.append(Caster(number, shape.model, prop.matrix))
            advance(number / len(props))
        joined = self.models.join_shadows(casters)
        for number, prop in enumerate(props):
            if instance := self.models.add(prop.model, casts=number not in joined):
                instance.place(prop.matrix)
                self._stills.add(instance.node, self.models.settle(instance))
                if can_move(self.level.entities[prop.entity]):
                    self.named_props[prop.entity] = instance
                if prop.entity in lamps:
                    self.relighting.add_bulbs(lamps[prop.entity], instance.bulbs(self.materials))

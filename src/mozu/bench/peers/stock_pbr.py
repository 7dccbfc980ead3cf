"""Stock simplepbr with one shadow map, drawing a copy of our scene: the same meshes, textures and cells."""

from typing import Any

import simplepbr
from direct.task.Task import TaskManager
from panda3d.core import (
    AmbientLight,
    AsyncTaskManager,
    Camera,
    CullFaceAttrib,
    DirectionalLight,
    Material,
    NodePath,
    RenderState,
    SceneGraphAnalyzer,
    ShaderAttrib,
    TextureStage,
    TransparencyAttrib,
)

from mozu.core.settings import options
from mozu.formats.panda.writer import STAGES
from mozu.view.render.cascades import SEEN
from mozu.view.render.scene import Scene

NAME = "simplepbr, one shadow map"


class StockScene:
    """It has no sky, lamps, lightmap or bloom to draw. It takes over the window until it is closed."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._root, settings = scene, NodePath("stock"), scene.settings
        self._stages = {name: TextureStage(name) for name in STAGES}
        for name, stage in self._stages.items():
            stage.mode = STAGES[name]
        for child in scene.root.children:
            child.copy_to(self._root)
        self._restyle()
        self._camera = self._root.attach_new_node(Camera("eye", scene.camera.node().get_lens()))
        self._camera.node().camera_mask = SEEN
        self._sun = self._add_lights()
        self._region = scene.screen.win.make_display_region()
        self._region.camera = self._camera
        self._tasks = TaskManager()
        self._tasks.mgr = AsyncTaskManager("simplepbr")
        samples: Any = settings[options.ANTIALIAS]
        pipeline = simplepbr.Pipeline(
            render_node=self._root,
            window=scene.screen.win,
            camera_node=self._camera,
            taskmgr=self._tasks,
            msaa_samples=samples,
            max_lights=1,
            use_normal_maps=settings[options.BUMP],
            use_occlusion_maps=True,
            use_emission_maps=False,
        )
        self._filters = pipeline._filtermgr
        self._filters.ignore_all()

    def show(self, is_shown: bool) -> None:
        self._region.active = is_shown
        shadows = self._sun.node().get_shadow_buffer(self._scene.screen.win.get_gsg())
        for buffer in filter(None, (*self._filters.buffers, shadows)):
            buffer.active = is_shown

    def follow(self) -> None:
        """Looks as our scene does."""
        ours, reach = self._scene.camera, self._scene.settings[options.SHADOW_DISTANCE]
        self._camera.set_transform(ours.get_transform())
        self._camera.node().lod_scale = ours.node().lod_scale
        self._sun.set_pos(ours.get_pos() + ours.get_quat().get_forward() * reach / 2)
        self._tasks.mgr.poll()

    def triangles(self) -> int:
        """What its last frame drew, after culling."""
        counter, buffer = SceneGraphAnalyzer(), self._filters.buffers[0]
        counter.add_node(
            buffer.get_display_region(buffer.get_num_display_regions() - 1).make_cull_result_graph()
        )
        return counter.get_num_tris()

    def close(self) -> None:
        self._sun.node().set_shadow_caster(False)
        self._filters.cleanup()
        self._tasks.mgr.cleanup()
        self._scene.screen.win.remove_display_region(self._region)

    def _add_lights(self) -> NodePath:
        settings, light, ambient = self._scene.settings, DirectionalLight("sun"), AmbientLight("sky")
        size, reach = settings[options.SHADOW_SIZE], settings[options.SHADOW_DISTANCE]
        light.set_shadow_caster(True, size, size)
        light.camera_mask, light.lod_center, ambient.color = SEEN, self._camera, (0.3, 0.3, 0.3, 1.0)
        light.get_lens().set_film_size(reach, reach)
        light.get_lens().set_near_far(-2 * reach, 2 * reach)
        sun = self._root.attach_new_node(light)
        sun.look_at(*(-value for value in self._scene.level.sky.towards_sun))
        self._root.set_light(sun)
        self._root.set_light(self._root.attach_new_node(ambient))
        return sun

    def _restyle(self) -> None:
        """Whatever is no surface, such as the sky or a shadow's caster, is taken out."""
        states: dict[RenderState, RenderState | None] = {}
        for path in self._root.find_all_matches("**"):
            path.node().clear_attrib(ShaderAttrib)
        for node in (path.node() for path in self._root.find_all_matches("**/+GeomNode")):
            for index in reversed(range(node.get_num_geoms())):
                if (ours := node.get_geom_state(index)) not in states:
                    states[ours] = self._stock_state(ours)
                node.remove_geom(index) if states[ours] is None else node.set_geom_state(index, states[ours])

    def _stock_state(self, ours: RenderState) -> RenderState | None:
        inputs, made, material = ours.get_attrib(ShaderAttrib), NodePath(""), Material()
        if not inputs or not inputs.has_shader_input("roughness_metalness"):
            return None
        material.base_color = inputs.get_shader_input("tint").get_vector()
        material.roughness, material.metallic = inputs.get_shader_input("roughness_metalness").get_vector().xy
        made.set_material(material)
        for name, stage in self._stages.items():
            if inputs.has_shader_input(name):
                made.set_texture(stage, inputs.get_shader_input(name).get_texture())
        if ours.get_bin_index() != RenderState.make_empty().get_bin_index():
            made.set_transparency(TransparencyAttrib.M_alpha)
        if ours.has_attrib(CullFaceAttrib):
            made.set_two_sided(True)
        return made.get_state()

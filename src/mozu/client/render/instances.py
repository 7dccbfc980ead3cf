"""Models in the scene: placed, posed, lit by a probe, and drawn as coarsely as their distance allows."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from panda3d.core import (
    AmbientLight,
    BitMask32,
    BoundingSphere,
    DirectionalLight,
    Geom,
    GeomEnums,
    GeomNode,
    LMatrix4f,
    NodePath,
    PTA_LMatrix4f,
    RescaleNormalAttrib,
    SwitchNode,
)

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.geoms import make_geom, panda_matrix, shared_floats
from mozu.client.render.instance_table import InstanceTable
from mozu.client.render.lod import error_row
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.model_geometry import ModelGeometry, posed_reach, skinned
from mozu.client.render.relighting import Bulb, unlit
from mozu.client.render.skinning import SkinPalette
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, F64, Vec
from mozu.formats.model import Mesh

Rim = tuple[float, float, float, float]  # `standout` in shaders/standout.glsl
NO_RIM: Rim = (0.0, 0.0, 0.0, 0.0)
_DARKNESS: F32 = np.zeros((4, 4), np.float32)


class Instance:
    """Made by `Models.add`. Move, hide and show it by its own methods, not by `node`'s."""

    def __init__(
        self,
        shape: ModelGeometry,
        parent: NodePath,
        materials: MaterialStates,
        spots: InstanceTable,
        casts: bool,
        has_lod: bool,
        is_posed: bool,
        without: Collection[str],
    ) -> None:
        self.model, self._shape = shape.model, shape
        self.node = parent.attach_new_node("model")
        self._middle = tuple(shape.bounds.mean(axis=0).tolist())
        self._radius = math.dist(*shape.bounds) * 0.5 + shape.morph_reach
        self._spots, self.spot = spots, spots.take((*self._middle, self._radius))
        self._joints = len(shape.model.joints) if is_posed else 0
        levels = [
            [(m, geom) for m, geom in level if m.name not in without]
            for level in shape.levels[: None if has_lod else 1]
        ]
        spots.rows["errors"][self.spot] = error_row(shape.errors[: len(levels)])
        self._level, self._levels = 0, levels
        self._soft: list[list[tuple[Mesh, GeomNode, int]]] = [[] for _ in levels]  # posed without a shader
        self._morphed: list[list[tuple[Mesh, GeomNode, int]]] = [[] for _ in levels]  # any others that morph
        self._weights: Mapping[str, float] = {}
        self._shaped: dict[int, F32] = {}  # vertices with those weights, by their meshes' ids
        self._seen = self._add_levels(levels, materials, is_caster=False)
        self._switches = [self._seen]
        if casts and not materials.is_fixed:
            self._switches.append(self._add_levels(levels, materials, is_caster=True))
        self._probe, self._lights = (
            PTA_LMatrix4f.empty_array(1),
            self._fixed_lights() if materials.is_fixed else None,
        )
        self._skin = SkinPalette(self._joints)
        self._pose = np.tile(np.eye(4), (self._joints, 1, 1))
        self._probe_rows = shared_floats(self._probe)[0]
        self._stands_in = _DARKNESS
        self._glow: Vec | None = None
        self._rim = NO_RIM
        self.node.set_shader_inputs(probe=self._probe, **self._skin.inputs)
        self._panda_radius = 0.0
        if self._joints:
            self.node.node().set_final(True)
            self._fit_pose()

    def place(self, matrix: F64) -> None:
        """(4, 4), from the model's space to its parent's."""
        self.node.set_mat(placement := panda_matrix(matrix))
        self._note_place(placement)

    def put(self, place: Vec, heading: float, pitch: float) -> None:
        self.node.set_pos_hpr(place, (heading, pitch, 0.0))
        self._note_place(self.node.get_mat())

    def light_from(self, point: F64) -> None:
        """For one that is not in the world, after it has been placed."""
        self._spots.spheres[self.spot, :3] = point

    def show(self, is_shown: bool = True) -> None:
        self._spots.rows["is_shown"][self.spot] = is_shown
        self.node.show() if is_shown else self.node.hide()

    def occlude(self, is_hidden: bool, cameras: BitMask32) -> None:
        seen = NodePath.any_path(self._seen)
        seen.hide(cameras) if is_hidden else seen.show(cameras)

    def pose(self, skin: F32 | F64) -> None:
        """(joints, 4, 4): `Skeleton.skin_matrices`. It is quickest as a view of their float32 transposes."""
        if self._joints:
            self._pose[...] = skin
            self._skin.write(skin)
            self._fit_pose()
            self._pose_vertices()

    def morph(self, weights: Mapping[str, float]) -> None:
        """Of its morph targets; one that is not named is at rest. The mapping is kept, so leave it alone."""
        if weights != self._weights:
            self._weights = weights
            self._morph_vertices()
            self._pose_vertices(only_morphed=True)

    def use_level(self, level: int) -> None:
        self._level = level
        for switch in self._switches:
            switch.set_visible_child(level)
        if self._shaped:
            self._morph_vertices()
        self._pose_vertices()

    def glow(self, light: Vec | None) -> None:
        """Adds light from all round to that which it stands in."""
        if light != self._glow:
            self._glow = light
            self.light(self._stands_in)

    def stand_out(self, rim: Rim) -> None:
        """Gives it fill and rim light. Fixed function has only the fill."""
        if rim != self._rim:
            self._rim = rim
            self.light(self._stands_in) if self._lights else self.node.set_shader_input("standout", rim)

    def bulbs(self, materials: MaterialStates) -> list[Bulb]:
        """Its luminous meshes, at every level of detail."""
        return [
            Bulb(
                node, index, node.get_geom_state(index), materials.surface(unlit(mesh), "PROBE", self._joints)
            )
            for node, level in zip(self._seen.children, self._levels, strict=True)
            for index, (mesh, _) in enumerate(level)
            if mesh.pbr.is_luminous
        ]

    def light(self, probe: F32) -> None:
        """(4, 4), as in `LightProbes.ambient`."""
        self._stands_in = probe
        if self._glow:
            probe = probe.copy()
            probe[3, :3] += self._glow
        if not self._lights:
            self._probe_rows[:] = probe
            return
        if fill := self._rim[3]:
            probe = probe * np.float32(1.0 + min(fill, 0.0))
            probe[3, :3] += max(fill, 0.0) * (0.6 + 0.6 * np.array(self._rim[:3]))
        # OpenGL adds its lights after the tone map, so the two are set to match the lit and the dark side.
        towards = probe[:3, :3].sum(axis=1) + np.array([0, 0, 1e-3])
        spread = towards / np.linalg.norm(towards) @ probe[:3, :3]
        dark, lit = brightness(probe[3, :3] - 0.4 * spread), brightness(probe[3, :3] + spread)
        self._lights[0].node().color = (*dark, 1.0)
        self._lights[1].node().color = (*np.maximum(lit - dark, 0), 1.0)
        self._lights[1].node().direction = tuple(-towards)

    def _fit_pose(self) -> None:
        reach = posed_reach(self._shape.joint_spheres, self._pose, self._middle)
        self._radius = max(reach, self._shape.still_reach) + self._shape.morph_reach
        self._spots.resize(self.spot, self._radius)
        if self._radius > self._panda_radius:  # with room to spare, as a change makes work for Panda3D
            self._panda_radius = 1.5 * self._radius
            self.node.node().set_bounds(BoundingSphere(self._middle, self._panda_radius))

    def _morph_vertices(self) -> None:
        morphed = self._shape.morphed
        meshes = [id(mesh) for mesh, _ in self._levels[self._level] if mesh.morphs]
        self._shaped.update({mesh: morphed[mesh].shaped(self._weights) for mesh in meshes})
        for mesh, node, index in self._morphed[self._level]:
            morphed[id(mesh)].write(node, index, self._shaped[id(mesh)])

    def _pose_vertices(self, only_morphed: bool = False) -> None:
        """Where no shader does it."""
        for mesh, node, index in self._soft[self._level]:
            if (rows := self._shaped.get(id(mesh))) is not None:
                mesh = replace(mesh, positions=rows[:, :3].copy(), normals=rows[:, 3:].copy())
            elif only_morphed:
                continue
            data = node.modify_geom(index).modify_vertex_data()
            for array, values in enumerate(skinned(mesh, self._pose)):
                data.modify_array_handle(array).copy_data_from(values)

    def _note_place(self, placement: LMatrix4f) -> None:
        middle = placement.xform_point(self._middle)
        self._spots.scales[self.spot] = scale = max(placement.get_row3(axis).length() for axis in range(3))
        self._spots.spheres[self.spot] = middle.x, middle.y, middle.z, self._radius * scale

    def _fixed_lights(self) -> tuple[NodePath, NodePath]:
        top = self.node.get_top()
        lights = (
            top.attach_new_node(AmbientLight("round about")),
            top.attach_new_node(DirectionalLight("strongest")),
        )
        for light in lights:
            light.stash()
            self.node.set_light(light)
        self.node.set_attrib(RescaleNormalAttrib.make(RescaleNormalAttrib.M_normalize))
        return lights

    def remove(self) -> None:
        for node in (self.node, *(self._lights or ())):
            node.remove_node()

    def _add_levels(
        self, levels: list[list[tuple[Mesh, Geom]]], materials: MaterialStates, is_caster: bool
    ) -> SwitchNode:
        chooser = SwitchNode("detail")
        self.node.attach_new_node(chooser).hide(SEEN | MIRRORED if is_caster else CASTS)
        for level, soft, morphed in zip(levels, self._soft, self._morphed, strict=True):
            node = GeomNode("level")
            for mesh, geom in level:
                if is_caster and mesh.pbr.alpha == "blend":
                    continue
                if materials.is_fixed and self._joints and mesh.joints is not None:
                    soft.append((mesh, node, node.get_num_geoms()))
                    node.add_geom(_own_copy(mesh), materials.surface(mesh, "PROBE"))
                    continue
                if mesh.morphs:
                    morphed.append((mesh, node, node.get_num_geoms()))
                if is_caster:
                    node.add_geom(geom, materials.caster(mesh, self._joints))
                else:
                    node.add_geom(geom, materials.surface(mesh, "PROBE", self._joints))
            chooser.add_child(node)
        return chooser


def _own_copy(mesh: Mesh) -> Geom:
    columns = {"vertex": mesh.positions, "normal": mesh.normals, "texcoord": mesh.uvs}
    return make_geom(
        columns | ({} if mesh.colors is None else {"color": mesh.colors}),
        mesh.triangles,
        GeomEnums.UH_dynamic,
    )

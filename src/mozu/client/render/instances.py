"""Models in the scene: placed, posed, lit by a probe, and drawn as coarsely as their distance allows."""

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
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    PTA_LMatrix4f,
    RescaleNormalAttrib,
    SwitchNode,
)

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.geoms import make_geom, panda_matrix, shared_floats
from mozu.client.render.instance_table import (
    CULLED,
    LEVELLED,
    MOVED,
    NO_RIM,
    POSED,
    RELIT,
    InstanceRow,
    InstanceTable,
    Rim,
)
from mozu.client.render.lod import error_row
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.model_geometry import LazyGeom, Level, ModelGeometry, skinned
from mozu.client.render.relighting import Bulb, unlit
from mozu.client.render.sight import BY_EYE, BY_SUN, BY_WATER
from mozu.client.render.skinning import SkinPalette
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, F64
from mozu.formats.model import Mesh

_ALL_CAMERAS = BY_EYE | BY_SUN | BY_WATER
_STAND_IN = Geom(GeomVertexData("", GeomVertexFormat.get_v3(), GeomEnums.UH_static))


class Instance(InstanceRow):
    """One with nodes of its own. Made by `Models.add`. Move, hide and show it by its own methods."""

    def __init__(
        self,
        shape: ModelGeometry,
        parent: NodePath,
        materials: MaterialStates,
        spots: InstanceTable,
        casters: list[Level],
        levels: int,
        joints: int,
        without: Collection[str],
    ) -> None:
        super().__init__(shape, spots, joints, error_row(shape.errors[:levels]))
        self.node = parent.attach_new_node("model")
        self._levels = [
            [(m, geom) for m, geom in each if m.name not in without] for each in shape.levels[:levels]
        ]
        self._level, self._passes, self._is_shown = 0, _ALL_CAMERAS, True
        self._soft: list[list[tuple[Mesh, GeomNode, int]]] = [[] for _ in self._levels]  # posed by no shader
        self._morphed: list[list[tuple[Mesh, GeomNode, int]]] = [
            [] for _ in self._levels
        ]  # others that morph
        self._weights: Mapping[str, float] = {}
        self._shaped: dict[int, F32] = {}  # vertices with those weights, by their meshes' ids
        self._unmade: list[list[tuple[GeomNode, int, LazyGeom]]] = [[] for _ in self._levels]
        self._seen = self._add_levels(self._levels, materials, is_caster=False)
        self._switches = [(self._seen, BY_EYE | BY_WATER)]
        if casters:
            self._switches.append((self._add_levels(casters[:levels], materials, is_caster=True), BY_SUN))
        self._probe, self._lights = (
            PTA_LMatrix4f.empty_array(1),
            self._fixed_lights() if materials.is_fixed else None,
        )
        self._skin, self._probe_rows = SkinPalette(joints), shared_floats(self._probe)[0]
        self._rim, self._panda_radius = NO_RIM, 0.0
        self.node.set_shader_inputs(probe=self._probe, **self._skin.inputs)
        self.node.node().set_final(bool(joints))

    def light_from(self, point: F64) -> None:
        """For one that is not in the world."""
        self._spots.spheres[self.spot, :3] = point

    def share_light(self, other: InstanceRow | None) -> None:
        """Its nodes are told of no light but its own."""

    def show(self, is_shown: bool = True) -> None:
        if is_shown != self._is_shown:
            self._is_shown = self._spots.are_shown[self.spot] = is_shown
            self.node.show() if is_shown else self.node.hide()

    def morph(self, weights: Mapping[str, float]) -> None:
        """Of its morph targets; one that is not named is at rest. The mapping is kept, so leave it alone."""
        if weights != self._weights:
            self._make_geoms()
            self._weights = weights
            self._morph_vertices()
            self._pose_vertices(only_morphed=True)

    def follow_row(self, changes: int) -> None:
        """Brings its nodes up to date with these changes in the table."""
        spots, index = self._spots, self.spot
        if changes & MOVED:
            self.node.set_mat(panda_matrix(spots.matrices[index]))
        if changes & POSED and self._joints:
            self._skin.write(spots.skins[index, : self._joints])
            self._fit_bounds()
        if changes & LEVELLED:
            self.use_level(int(spots.rows["level"][index]))
        elif changes & POSED:
            self._make_geoms()  # a new row is posed as soon as a camera draws it
            self._pose_vertices()
        if changes & RELIT:
            self.light(spots.lights[index], tuple(spots.rims[index].tolist()))
        if changes & CULLED:
            self._cull(int(spots.rows["passes"][index]))

    def use_level(self, level: int) -> None:
        self._level = level
        self._make_geoms()
        for switch, _ in self._switches:
            switch.set_visible_child(level)
        if self._shaped:
            self._morph_vertices()
        self._pose_vertices()

    def cast(self, is_casting: bool) -> None:
        """For one that has been settled."""
        self._cull(BY_EYE | BY_WATER | BY_SUN * is_casting)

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

    def light(self, probe: F32, rim: Rim = NO_RIM) -> None:
        """(4, 4), as in `LightProbes.ambient`."""
        if self._glow:
            probe = probe.copy()
            probe[3, :3] += self._glow
        if not self._lights:
            self._probe_rows[:] = probe
            if rim != self._rim:
                self._rim = rim
                self.node.set_shader_input("standout", rim)
            return
        if fill := rim[3]:
            probe = probe * np.float32(1.0 + min(fill, 0.0))
            probe[3, :3] += max(fill, 0.0) * (0.6 + 0.6 * np.array(rim[:3]))
        # OpenGL adds its lights after the tone map, so the two are set to match the lit and the dark side.
        towards = probe[:3, :3].sum(axis=1) + np.array([0, 0, 1e-3])
        spread = towards / np.linalg.norm(towards) @ probe[:3, :3]
        dark, lit = brightness(probe[3, :3] - 0.4 * spread), brightness(probe[3, :3] + spread)
        self._lights[0].node().color = (*dark, 1.0)
        self._lights[1].node().color = (*np.maximum(lit - dark, 0), 1.0)
        self._lights[1].node().direction = tuple(-towards)

    def _make_geoms(self) -> None:
        """A level has stand-ins until it is first used."""
        while unmade := self._unmade[self._level]:
            node, index, geom = unmade.pop()
            node.set_geom(index, geom())

    def _cull(self, passes: int) -> None:
        for switch, cameras in self._switches:
            if (passes ^ self._passes) & cameras:
                switch.adjust_draw_mask(
                    BitMask32(), BitMask32(cameras & ~passes), BitMask32(cameras & passes)
                )
        self._passes = passes

    def _fit_bounds(self) -> None:
        radius = self._spots.spheres.item(self.spot, 3) / max(self._spots.scales.item(self.spot), 1e-9)
        if radius > self._panda_radius:  # with room to spare, as a change makes work for Panda3D
            self._panda_radius, middle = 1.5 * radius, tuple(self._shape.bounds.mean(axis=0))
            self.node.node().set_bounds(BoundingSphere(middle, self._panda_radius))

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
            for array, values in enumerate(skinned(mesh, self._spots.skins[self.spot])):
                data.modify_array_handle(array).copy_data_from(values)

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

    def _add_levels(self, levels: list[Level], materials: MaterialStates, is_caster: bool) -> SwitchNode:
        chooser = SwitchNode("detail")
        self.node.attach_new_node(chooser).hide(SEEN | MIRRORED if is_caster else CASTS)
        for level, soft, morphed, unmade in zip(levels, self._soft, self._morphed, self._unmade, strict=True):
            node = GeomNode("level")
            for index, (mesh, geom) in enumerate(level):
                if materials.is_fixed and self._joints and mesh.joints is not None:
                    soft.append((mesh, node, index))
                    unmade.append((node, index, LazyGeom(_own_copy, mesh)))
                    node.add_geom(_STAND_IN, materials.surface(mesh, "PROBE"))
                    continue
                if mesh.morphs:
                    morphed.append((mesh, node, index))
                unmade.append((node, index, geom))
                if is_caster:
                    node.add_geom(_STAND_IN, materials.caster(mesh, self._joints))
                else:
                    node.add_geom(_STAND_IN, materials.surface(mesh, "PROBE", self._joints))
            chooser.add_child(node)
        return chooser


def _own_copy(mesh: Mesh) -> Geom:
    columns = {"vertex": mesh.positions, "normal": mesh.normals, "texcoord": mesh.uvs}
    return make_geom(
        columns | ({} if mesh.colors is None else {"color": mesh.colors}),
        mesh.triangles,
        GeomEnums.UH_dynamic,
    )

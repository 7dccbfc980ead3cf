"""Models in the scene: placed, posed, lit by a probe, and drawn as coarsely as their distance allows."""

import math
from collections.abc import Collection

import numpy as np
from panda3d.core import (
    AmbientLight,
    BoundingSphere,
    DirectionalLight,
    Geom,
    GeomEnums,
    GeomNode,
    LMatrix4f,
    LODNode,
    NodePath,
    PTA_LMatrix4f,
    RescaleNormalAttrib,
)

from mozu.core.arrays import F32, F64, Vec
from mozu.formats.model import Mesh
from mozu.view.render.cascades import CASTS, SEEN
from mozu.view.render.geoms import make_geom, panda_matrix, shared_floats
from mozu.view.render.looks import Looks, skin_size
from mozu.view.render.shapes import Shape, skinned
from mozu.view.render.spots import Spots
from mozu.view.render.vertex_light import brightness

# A level of detail takes over where its error is this many radians: under a pixel at 720 lines.
LOD_ERROR = 0.0009
_NEVER = 1e9


class Instance:
    """Made by `Models.add`. Move, hide and show it by its own methods, not by `node`'s."""

    def __init__(
        self,
        shape: Shape,
        parent: NodePath,
        looks: Looks,
        spots: Spots,
        casts: bool,
        has_lod: bool,
        is_posed: bool,
        without: Collection[str],
    ) -> None:
        self.model = shape.model
        self.node = parent.attach_new_node("model")
        self.distance = 0.0  # from the eye, as scaled for levels of detail; kept only for fixed function
        self.is_occluded = False  # in the last frame, so that posing it may be wasted
        self._middle = tuple(shape.bounds.mean(axis=0).tolist())
        self._radius = math.dist(*shape.bounds) * (0.8 if is_posed else 0.5)
        self._spots, self.spot = spots, spots.take((*self._middle, self._radius))
        self._joints = len(shape.model.joints) if is_posed else 0
        levels = [
            [(m, geom) for m, geom in level if m.name not in without]
            for level in shape.levels[: None if has_lod else 1]
        ]
        self._switches = [error / LOD_ERROR for error in shape.errors[: len(levels)]]
        self._soft: list[list[tuple[Mesh, GeomNode, int]]] = [[] for _ in levels]  # posed without a shader
        self._seen = self._add_levels(levels, looks, is_caster=False)
        if casts and not looks.is_fixed:
            self._add_levels(levels, looks, is_caster=True)
        self._probe, self._lights = (
            PTA_LMatrix4f.empty_array(1),
            self._fixed_lights() if looks.is_fixed else None,
        )
        self._skin = PTA_LMatrix4f.empty_array(skin_size(self._joints))
        shared_floats(self._skin)[:] = np.eye(4)
        self._skin_rows = shared_floats(self._skin)[: self._joints].swapaxes(1, 2)
        self._probe_rows = shared_floats(self._probe)[0]
        self.node.set_shader_inputs(probe=self._probe, **{"skin": self._skin} if self._joints else {})
        if self._joints:  # a pose may reach anywhere that the model is long
            self.node.node().set_bounds(BoundingSphere(self._middle, 1.3 * math.dist(*shape.bounds)))
            self.node.node().set_final(True)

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

    def occlude(self, is_hidden: bool) -> None:
        self.is_occluded, seen = is_hidden, NodePath.any_path(self._seen)
        seen.hide(SEEN) if is_hidden else seen.show(SEEN)

    def pose(self, skin: F32 | F64) -> None:
        """(joints, 4, 4): `Skeleton.skin_matrices`. It is quickest as a view of their float32 transposes."""
        if not self._lights:
            self._skin_rows[...] = skin
            return
        level = sum(switch <= self.distance for switch in self._switches) - 1
        self._seen.force_switch(level)
        for mesh, node, index in self._soft[level]:
            data = node.modify_geom(index).modify_vertex_data()
            for array, values in enumerate(skinned(mesh, np.asarray(skin, np.float64))):
                data.modify_array_handle(array).copy_data_from(values)

    def light(self, probe: F32) -> None:
        """(4, 4), as in `Probes.ambient`."""
        if not self._lights:
            self._probe_rows[:] = probe
            return
        # OpenGL adds its lights after the tone map, so the two are set to match the lit and the dark side.
        towards = probe[:3, :3].sum(axis=1) + np.array([0, 0, 1e-3])
        spread = towards / np.linalg.norm(towards) @ probe[:3, :3]
        dark, lit = brightness(probe[3, :3] - 0.4 * spread), brightness(probe[3, :3] + spread)
        self._lights[0].node().color = (*dark, 1.0)
        self._lights[1].node().color = (*np.maximum(lit - dark, 0), 1.0)
        self._lights[1].node().direction = tuple(-towards)

    def _note_place(self, placement: LMatrix4f) -> None:
        middle, reach = placement.xform_point(self._middle), self._radius * placement.get_row3(0).length()
        self._spots.spheres[self.spot] = middle.x, middle.y, middle.z, reach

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

    def _add_levels(self, levels: list[list[tuple[Mesh, Geom]]], looks: Looks, is_caster: bool) -> LODNode:
        chooser = LODNode("detail")
        chooser.set_center(self._middle)
        self.node.attach_new_node(chooser).hide(SEEN if is_caster else CASTS)
        for level, near, far, soft in zip(
            levels, self._switches, [*self._switches[1:], _NEVER], self._soft, strict=True
        ):
            node = GeomNode("level")
            for mesh, geom in level:
                if is_caster:
                    if mesh.finish.alpha != "blend":
                        node.add_geom(geom, looks.caster(mesh, self._joints))
                elif looks.is_fixed and self._joints and mesh.joints is not None:
                    soft.append((mesh, node, node.get_num_geoms()))
                    node.add_geom(_own_copy(mesh), looks.surface(mesh, "PROBE"))
                else:
                    node.add_geom(geom, looks.surface(mesh, "PROBE", self._joints))
            chooser.add_child(node)
            chooser.add_switch(far, near)
        return chooser


def _own_copy(mesh: Mesh) -> Geom:
    columns = {"vertex": mesh.positions, "normal": mesh.normals, "texcoord": mesh.uvs}
    return make_geom(
        columns | ({} if mesh.colors is None else {"color": mesh.colors}),
        mesh.triangles,
        GeomEnums.UH_dynamic,
    )

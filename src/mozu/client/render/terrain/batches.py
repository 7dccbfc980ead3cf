"""Many copies of a mesh in one draw call: instances with shaders, and one merged mesh in fixed function."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from panda3d.core import (
    BitMask32,
    GeomEnums,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    RenderState,
    Texture,
)

from mozu.client.render.geoms import make_geom, mesh_geom
from mozu.client.render.material_states import OVERBRIGHT
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, F64, I64
from mozu.formats.colors import to_bytes, to_srgb
from mozu.formats.model import Mesh
from mozu.level.terrain.objects import posed

_RUN = 256  # vertices; a software renderer pays for each instance, so small meshes go several to one
_CANOPY = 12.0  # metres, as in shaders/stand.vert


class Objects(NamedTuple):
    """What sets each object of a scatter apart."""

    placings: F64  # as in Scatter
    slopes: F64  # (objects, 2): the rise along X and Y by which it is sheared
    foot: F32  # (objects, 4): the light from all round, and the share of the sun seen
    top: F32  # the same, above the canopy
    tints: F64  # (objects, 3)

    def rows(self) -> F32:
        """(objects × 4, 4), as shaders/stand.vert reads them."""
        turns = np.radians(self.placings[:, 3])
        columns = self.placings[:, [0, 1, 2, 4]], np.cos(turns), np.sin(turns), self.slopes, self.foot
        return np.column_stack([*columns, self.tints, self.top[:, 3]]).reshape(-1, 4).astype(np.float32)


class Batch(ABC):
    repeated_triangles = 0

    def __init__(self, parent: NodePath, state: RenderState, hidden_from: BitMask32) -> None:
        self._node = GeomNode("objects")
        self._node.set_bounds(OmniBoundingVolume())  # the quadtree has culled them already
        self._node.set_final(True)
        self._path = parent.attach_new_node(self._node)
        self._path.set_state(state)
        self._path.hide(hidden_from)
        self._path.stash()

    def draw(self, chosen: I64, eye: F64) -> None:
        self.repeated_triangles = 0
        if len(chosen):
            self._fill(chosen, eye)
            self._path.unstash()
        else:
            self._path.stash()

    @abstractmethod
    def _fill(self, chosen: I64, eye: F64) -> None: ...


class InstancedBatch(Batch):
    def __init__(self, parent: NodePath, state: RenderState, hidden_from: BitMask32, mesh: Mesh) -> None:
        super().__init__(parent, state, hidden_from)
        size, self._triangles = len(mesh.positions), len(mesh.triangles)
        self._copies = max(_RUN // size, 1)
        copy, own = np.divmod(np.arange(self._copies * size), size)
        triangles = np.add.outer(np.arange(self._copies, dtype=np.int32) * size, mesh.triangles)
        colors = np.full((size, 4), 255, np.uint8) if mesh.colors is None else mesh.colors
        positions, normals, uvs = (each[own] for each in (mesh.positions, mesh.normals, mesh.uvs))
        run = Mesh("", mesh.pbr, positions, normals, uvs, triangles.reshape(-1, 3), colors[own])
        self._node.add_geom(mesh_geom(run, copy=copy[:, None]))
        self._chosen = Texture("chosen")
        self._path.set_shader_inputs(chosen=self._chosen, copies=self._copies)

    def _fill(self, chosen: I64, _eye: F64) -> None:
        instances = -(-len(chosen) // self._copies)
        if self._chosen.x_size <= instances * self._copies:  # it only grows, so it is seldom made anew
            room = 2 * instances * self._copies
            self._chosen.setup_buffer_texture(room, Texture.T_int, Texture.F_r32i, GeomEnums.UH_dynamic)
        slots = np.frombuffer(memoryview(self._chosen.modify_ram_image()), np.int32)
        slots[: len(chosen)], slots[len(chosen) :] = chosen, -1
        self._path.set_instance_count(instances)
        self.repeated_triangles = (len(chosen) - self._copies) * self._triangles


class MergedBatch(Batch):
    def __init__(
        self,
        parent: NodePath,
        state: RenderState,
        hidden_from: BitMask32,
        mesh: Mesh,
        objects: Objects,
        sunlight: F64,
        faces_eye: bool,
    ) -> None:
        super().__init__(parent, state, hidden_from)
        self._path.set_light_off()  # its light is in its colours, which a flash's lamp would replace
        self._mesh, self._objects, self._faces_eye = mesh, objects, faces_eye
        self._drawn: I64 = np.zeros(0, np.int64)
        self._sunlight, self._eye = sunlight, np.zeros(3)
        self._foot, self._top = np.full((2, len(objects.placings), 1, 3), 1 / OVERBRIGHT, np.float32)
        self.relight(np.arange(len(objects.placings)))
        own = np.ones((1, 4)) if mesh.colors is None else mesh.colors / 255
        self._own = (own[:, :3] * to_srgb(mesh.pbr.color[:3])).astype(np.float32)
        self._alpha = to_bytes(own[:, 3] * mesh.pbr.color[3])

    def relight(self, rows: I64) -> None:
        """The light of these objects has changed."""
        objects, pbr = self._objects, self._mesh.pbr
        tints = objects.tints[rows] if pbr.alpha == "cutout" else 1.0
        for colors, light in () if pbr.unlit else ((self._foot, objects.foot), (self._top, objects.top)):
            colors[rows, 0] = brightness(light[rows, :3] + 0.4 * light[rows, 3:] * self._sunlight) * tints
        if np.isin(self._drawn, rows).any():
            drawn, self._drawn = self._drawn, self._drawn[:0]
            self._fill(drawn, self._eye)

    def _fill(self, chosen: I64, eye: F64) -> None:
        chosen, self._eye = np.sort(chosen), eye
        if np.array_equal(chosen, self._drawn) and not self._faces_eye:
            return
        self._drawn, mesh, placings = chosen, self._mesh, self._objects.placings[chosen]
        if self._faces_eye:
            placings[:, 3] = np.degrees(np.arctan2(eye[0] - placings[:, 0], placings[:, 1] - eye[1]))
        points = posed(mesh.positions.astype(np.float64), placings)
        points[..., 2:] += (points - placings[:, None, :3])[..., :2] @ self._objects.slopes[chosen, :, None]
        up = (mesh.positions[:, 2:] / _CANOPY).clip(0, 1)
        colors = np.empty((*points.shape[:2], 4), np.uint8)
        colors[..., 3] = self._alpha
        colors[..., :3] = to_bytes((self._foot[chosen] * (1 - up) + self._top[chosen] * up) * self._own)
        columns = {
            "vertex": points.reshape(-1, 3),
            "texcoord": np.tile(mesh.uvs, (len(chosen), 1)),
            "color": colors.reshape(-1, 4),
        }
        triangles = np.add.outer(np.arange(len(chosen), dtype=np.int32) * len(mesh.positions), mesh.triangles)
        self._node.remove_all_geoms()
        self._node.add_geom(make_geom(columns, triangles, GeomEnums.UH_stream))

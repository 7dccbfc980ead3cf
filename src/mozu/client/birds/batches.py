"""Many birds in one draw call: as instances with shaders, and as one rewritten mesh in fixed function."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np
from panda3d.core import GeomEnums, GeomNode, NodePath, OmniBoundingVolume, Texture

from mozu.client.birds.beat import wing_beat
from mozu.client.render.cascades import CASTS
from mozu.client.render.geoms import make_geom
from mozu.client.render.material_states import MaterialStates
from mozu.core.arrays import F32, I64
from mozu.formats.model import Mesh


class Batch(ABC):
    def __init__(self, parent: NodePath, materials: MaterialStates, mesh: Mesh) -> None:
        self._mesh, self._beat, self._node = mesh, wing_beat(mesh), GeomNode("birds")
        self._node.set_bounds(OmniBoundingVolume())
        self._node.set_final(True)
        self._path = parent.attach_new_node(self._node)
        self._path.hide(CASTS)
        plain = replace(mesh, colors=None, pbr=replace(mesh.pbr, normal_map=None))
        self._state = materials.surface(plain, "PROBE", vertex_shader="birds")

    @abstractmethod
    def draw(self, places: F32, axes: F32, moments: I64) -> None:
        """places: (birds, 3), from the eye. axes: (birds, 3, 3), each bird's right, front and top."""


class InstancedBatch(Batch):
    def __init__(self, parent: NodePath, materials: MaterialStates, mesh: Mesh) -> None:
        super().__init__(parent, materials, mesh)
        self._birds, beat = Texture("birds"), Texture("beat")
        _upload(beat, np.pad(self._beat, ((0, 0), (0, 0), (0, 0), (0, 1))))
        self._node.add_geom(make_geom({"vertex": mesh.positions, "texcoord": mesh.uvs}, mesh.triangles))
        self._path.set_state(self._state)
        self._path.set_shader_inputs(beat=beat, birds=self._birds)
        self.draw(np.zeros((1, 3), np.float32), np.zeros((1, 3, 3), np.float32), np.zeros(1, np.int64))

    def draw(self, places: F32, axes: F32, moments: I64) -> None:
        if not len(places):
            self._path.stash()
            return
        room = 1 << len(places).bit_length()  # so that the buffer is seldom made anew
        rows = np.zeros((room, 4, 4), np.float32)
        rows[: len(places), 0, :3], rows[: len(places), 1:, :3] = places, axes
        rows[: len(places), 0, 3] = moments * 2 * len(self._mesh.positions)
        _upload(self._birds, rows)
        self._path.set_instance_count(len(places))
        self._path.unstash()


class RewrittenBatch(Batch):
    def draw(self, places: F32, axes: F32, moments: I64) -> None:
        self._node.remove_all_geoms()
        if count := len(places):
            mesh, size = self._mesh, len(self._mesh.positions)
            turned = (self._beat[moments].reshape(count, -1, 3) @ axes).reshape(count, size, 2, 3)
            columns = {
                "vertex": (turned[:, :, 0] + places[:, None]).reshape(-1, 3),
                "normal": turned[:, :, 1].reshape(-1, 3),
                "texcoord": np.tile(mesh.uvs, (count, 1)),
            }
            triangles = np.add.outer(np.arange(count, dtype=np.int32) * size, mesh.triangles)
            self._node.add_geom(make_geom(columns, triangles, GeomEnums.UH_stream), self._state)


def _upload(texture: Texture, rows: F32) -> None:
    if texture.x_size != rows.size // 4:
        texture.setup_buffer_texture(rows.size // 4, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)
    np.frombuffer(memoryview(texture.modify_ram_image()), np.float32)[:] = rows.ravel()

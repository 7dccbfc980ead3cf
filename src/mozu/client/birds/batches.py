"""Many birds in one draw call: as instances with shaders, and as one rewritten mesh in fixed function.

A beat of the wings is so many shapes, made from the model with its wings spread.
"""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np
from panda3d.core import GeomEnums, GeomNode, NodePath, OmniBoundingVolume, Texture

from mozu.client.render.cascades import CASTS
from mozu.client.render.geoms import make_geom
from mozu.client.render.material_states import MaterialStates
from mozu.core.arrays import F32, I64
from mozu.formats.model import Mesh

MOMENTS = 32
GLIDING = 0.21  # the share of a beat at which the wings are held, a little above level

_SHOULDER, _WRIST = 0.06, 0.45  # as shares of the way to the wing's tip
_ARM_SWING, _ARM_LIFT = 0.72, 0.14  # radians
_HAND_SWING, _HAND_LAG = 0.5, 1.15
_SWEEP = 0.55  # how far back the hand is drawn on the upstroke, for its length
_BOB = 0.022  # metres


def wing_beat(mesh: Mesh) -> F32:
    """(MOMENTS, vertices, 2, 3): places and normals. It begins with the wings at their highest."""
    phase = np.arange(MOMENTS)[:, None] * 2 * np.pi / MOMENTS
    x, y, z = mesh.positions.T
    side, span = np.sign(x), np.abs(x).max()
    hand = np.maximum(np.abs(x) - _WRIST * span, 0.0)
    arm = np.maximum(np.abs(x) - _SHOULDER * span, 0.0) - hand
    arm_angle = _ARM_LIFT + _ARM_SWING * np.cos(phase)
    hand_angle = arm_angle - 0.15 + _HAND_SWING * np.cos(phase - _HAND_LAG)
    folded = np.maximum(-np.sin(phase), 0.0) * _SWEEP
    outward = np.abs(x) + arm * (np.cos(arm_angle) - 1) + hand * (np.cos(hand_angle) * (1 - folded / 2) - 1)
    upward = z + arm * np.sin(arm_angle) + hand * np.sin(hand_angle) - _BOB * np.cos(phase)
    places = np.stack([side * outward, y - hand * folded, upward], axis=-1)

    roll = side * np.where(hand > 0, hand_angle, arm_angle * (arm > 0))
    across, along, up = np.broadcast_arrays(*mesh.normals.T, roll)[:3]
    normals = np.stack(
        [across * np.cos(roll) - up * np.sin(roll), along, across * np.sin(roll) + up * np.cos(roll)], axis=-1
    )
    return np.stack([places, normals], axis=2).astype(np.float32)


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

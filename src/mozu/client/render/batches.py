"""Draws all who show one model at one level of detail in one call. shaders/batch.glsl reads what this writes.

A batch is a model, a level and a pass. Each member has a run of texels in one buffer: its probe, its rim,
and three for each of its matrices into the world, first the model's own and then its joints'.
"""

import math
from typing import Any

import numpy as np
from panda3d.core import (
    BitMask32,
    BoundingBox,
    GeomEnums,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase2f,
    RenderState,
    Texture,
)

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.geoms import shared_floats
from mozu.client.render.instance_table import InstanceTable
from mozu.client.render.material_states import MaterialStates
from mozu.client.render.model_geometry import LazyGeom, ModelGeometry
from mozu.client.render.model_shadows import casters_of
from mozu.core.arrays import F32, I64
from mozu.core.jit.kernel import jitable, kernel

_CAMERAS = SEEN, CASTS, MIRRORED  # in the order of their bits
_PASSES, _EYE, _SUN = len(_CAMERAS), 0, 1
_FIRST, _COUNT, _BOX = 0, 1, 2  # a batch's columns: its first texel, its members, and six round them
_GRID = 4.0  # metres to which that box is rounded, so that it seldom changes
_RIM, _MATRICES = 4, 5  # texels into a member's run
_FEWEST_TEXELS = 1024


def can_be_batched(shape: ModelGeometry) -> bool:
    """Glass must be sorted, and morph targets move vertices of one's own."""
    return not any(mesh.pbr.alpha == "blend" or mesh.morphs for mesh in shape.model.meshes)


class _Batch:
    def __init__(self, geoms: list[tuple[LazyGeom, RenderState]], cameras: BitMask32, texels: int) -> None:
        self.triangles = 0  # until it is first drawn
        self._geoms, self._cameras, self._texels = geoms, cameras, texels
        self._path: NodePath | None = None
        self._count = 0
        self._box: tuple[int, ...] = ()

    def draw(self, parent: NodePath, first: int, count: int, *box: int) -> None:
        path = self.path(parent)
        self._run[0] = first
        if count != self._count:
            path.set_instance_count(count) if count else path.stash()
            if not self._count:
                path.unstash()
            self._count = count
        if (
            count and self._cameras == CASTS and box != self._box
        ):  # so that a cascade draws only what it holds
            self._box = box
            path.node().set_bounds(BoundingBox(box[:3], box[3:]))

    def path(self, parent: NodePath) -> NodePath:
        """Most batches are never drawn, so it is made when it is first asked for."""
        if self._path is None:
            node, run = GeomNode("batch"), PTA_LVecBase2f.empty_array(1)
            for geom, state in self._geoms:
                node.add_geom(geom(), state)
                self.triangles += geom().get_primitive(0).get_num_primitives()
            node.set_final(True)
            node.set_bounds(OmniBoundingVolume())
            self._path, self._run = parent.attach_new_node(node), shared_floats(run)[0]
            self._run[1] = self._texels
            self._path.set_shader_input("batch_run", run)
            self._path.hide((SEEN | CASTS | MIRRORED) & ~self._cameras)
            self._path.stash()
        return self._path


class Batches:
    def __init__(
        self, root: NodePath, materials: MaterialStates, spots: InstanceTable, has_shadows: bool
    ) -> None:
        self._materials, self._spots, self._has_shadows = materials, spots, has_shadows
        self._root, self._buffer = root.attach_new_node("batches"), Texture("batches")
        self._root.set_shader_input("batch_texels", self._buffer)
        self._root.node().set_bounds(OmniBoundingVolume())
        self._batches: list[_Batch] = []
        self._firsts: dict[tuple[int, int], tuple[int, ModelGeometry]] = {}  # by a shape's id, and joints
        self._rows, self._drawn = np.zeros((2, 0, 8), np.int64)  # for each batch: now, and as it last was
        self._listed = np.zeros(0, np.int64)
        self._make_room(_FEWEST_TEXELS)
        _write(spots.rows[:0], spots.skins, self._rows, np.zeros((0, 4), np.float32))  # loads the kernel

    @property
    def repeated_triangles(self) -> int:
        """Those in the eye's view that Panda3D, which counts a batch once, does not know of."""
        counts = self._drawn[_EYE::_PASSES, _COUNT].tolist()
        return sum(
            each.triangles * max(n - 1, 0) for each, n in zip(self._batches[::_PASSES], counts, strict=True)
        )

    def first_of(self, shape: ModelGeometry, joints: int) -> int:
        """The number of its first batch. Raises ShaderError."""
        if (key := (id(shape), joints)) not in self._firsts:
            materials, batches, texels = self._materials, [], _texels(joints)
            skinned = min(joints, 1)  # one shader serves for any number
            for level in shape.levels:
                seen = [(geom, materials.surface(mesh, "BATCHED", skinned)) for mesh, geom in level]
                casters = [
                    (geom, materials.caster(mesh, skinned, True))
                    for mesh, geom in casters_of(level * self._has_shadows)
                ]
                batches += [_Batch(casters if each == CASTS else seen, each, texels) for each in _CAMERAS]
            self._firsts[key] = len(self._batches), shape
            self._batches += batches
            self._rows, self._drawn = (
                np.pad(each, ((0, len(batches)), (0, 0))) for each in (self._rows, self._drawn)
            )
            self._listed = np.zeros(len(self._batches), np.int64)
        return self._firsts[key][0]

    def draw(self) -> None:
        """Those rows of the table that are batched, at their levels and in their passes."""
        spots = self._spots
        texels, changed = _lay_out(spots.rows, self._rows, self._drawn, self._listed)
        if texels:
            if texels > self._buffer.x_size:
                self._make_room(texels + texels // 4)
            image = np.frombuffer(self._buffer.modify_ram_image(), np.float32).reshape(-1, 4)
            _write(spots.rows, spots.skins, self._rows, image)
        for index in self._listed[:changed].tolist():
            self._batches[index].draw(self._root, *self._drawn[index].tolist())

    def _make_room(self, texels: int) -> None:
        self._buffer.setup_buffer_texture(texels, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)


@jitable
def _texels(joints: int) -> int:
    return _MATRICES + 3 * (1 + joints)


@kernel(keep_gil=True)
def _lay_out(spots: Any, batches: I64, drawn: I64, changed: I64) -> tuple[int, int]:
    """Fills in `batches`. Gives the texels that they need, and how many differed from `drawn`, as listed."""
    for batch in range(len(batches)):
        batches[batch, _FIRST] = batches[batch, _COUNT] = 0
    for index in range(len(spots)):
        spot = spots[index]
        for each in range(_PASSES * spot["is_batched"]):
            if spot["passes"] >> each & 1:
                own = batches[spot["first_batch"] + _PASSES * spot["level"] + each]
                for axis in range(3 * (each == _SUN)):
                    low = int(_GRID * math.floor((spot["sphere"][axis] - spot["sphere"][3]) / _GRID))
                    high = int(_GRID * math.ceil((spot["sphere"][axis] + spot["sphere"][3]) / _GRID))
                    own[_BOX + axis] = min(own[_BOX + axis], low) if own[_COUNT] else low
                    own[_BOX + 3 + axis] = max(own[_BOX + 3 + axis], high) if own[_COUNT] else high
                own[_FIRST] += _texels(spot["joints"])
                own[_COUNT] += 1
    texels = count = 0
    for batch in range(len(batches)):
        if batches[batch, _COUNT] or drawn[batch, _COUNT]:
            batches[batch, _FIRST], texels = texels, texels + batches[batch, _FIRST]
            has_changed = False
            for column in range(batches.shape[1]):
                has_changed |= drawn[batch, column] != batches[batch, column]
                drawn[batch, column] = batches[batch, column]
            changed[count], count = batch, count + has_changed
    return texels, count


@kernel(keep_gil=True)
def _write(spots: Any, skins: F32, batches: I64, image: F32) -> None:
    """Each batch's `_FIRST` moves on as it is filled."""
    for index in range(len(spots)):
        spot, written = spots[index], -1
        for each in range(_PASSES * spot["is_batched"]):
            if spot["passes"] >> each & 1:
                own, texels = (
                    batches[spot["first_batch"] + _PASSES * spot["level"] + each],
                    _texels(spot["joints"]),
                )
                if written < 0:
                    written = own[_FIRST]
                    _write_member(spot, spots[spot["lit_as"]]["shown"], skins[index], image[written:])
                else:
                    for texel in range(texels):
                        for part in range(4):
                            image[own[_FIRST] + texel, part] = image[written + texel, part]
                own[_FIRST] += texels


@kernel(internal=True)
def _write_member(spot: Any, probe: F32, skin: F32, run: F32) -> None:
    matrix = spot["matrix"]
    for part in range(4):
        for texel in range(4):
            run[texel, part] = probe[texel, part]
        run[_RIM, part] = spot["rim"][part]
    for line in range(3):
        run[3, line] += spot["glow"][line]
        x, y, z, shift = matrix[line, 0], matrix[line, 1], matrix[line, 2], matrix[line, 3]
        for part in range(4):
            run[_MATRICES + line, part] = matrix[line, part]
        for joint in range(spot["joints"]):
            for part in range(4):
                turned = x * skin[joint, 0, part] + y * skin[joint, 1, part] + z * skin[joint, 2, part]
                run[_MATRICES + 3 * (1 + joint) + line, part] = turned + shift * skin[joint, 3, part]

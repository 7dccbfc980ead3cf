"""Reads glTF 2.0 models, binary (.glb) or not (.gltf), and VRM, with EXT_mesh_gpu_instancing."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64
from mozu.core.content.files import File
from mozu.core.linalg import determinant, matmul
from mozu.formats.colors import to_bytes, to_srgb
from mozu.formats.gltf import schema
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.materials import leading_texture, placed_uvs, read_material
from mozu.formats.gltf.morphs import MAX_MORPHS, MorphTargets
from mozu.formats.gltf.rig import Reading, Rig, in_game_space
from mozu.formats.gltf.schema import Node
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.model_validation import MAX_VERTICES, validate_model
from mozu.formats.morphs import reindexed_morphs
from mozu.formats.normals import FLAT, with_normals
from mozu.formats.skinning import joint_numbers, skinned_to_joint, strongest_four
from mozu.formats.transforms import from_y_up, moved_mesh, swap_y_and_z, unit

_AT_REST = {"TRANSLATION": (0, 0, 0), "ROTATION": (0, 0, 0, 1), "SCALE": (1, 1, 1)}
_ALIGNED = 0.7  # a cosine
_STRAY_TANGENTS = 0.2  # of a mesh's triangles; smoothing turns a few


def instances_of(document: Document, node: Node) -> F64 | None:
    """(copies, 3, 4) in the node's space, or None for an ordinary node."""
    attributes = node.extensions.instancing.attributes
    if attributes.keys() - _AT_REST.keys():
        document.warn("of GPU instances only the place, turn and size are read")
    given = {
        name: document.floats(attributes[name], len(rest))
        for name, rest in _AT_REST.items()
        if name in attributes
    }
    if len(counts := {len(rows) for rows in given.values()}) > 1:
        raise document.fault("the attributes of a node's instances differ in length")
    if not counts:
        return None
    count = counts.pop()
    places, turns, sizes = (given.get(name, np.tile(rest, (count, 1))) for name, rest in _AT_REST.items())
    turns = unit(from_y_up(turns))
    cross = np.cross(np.eye(3), turns[:, None, :3])
    rotations = np.eye(3) + 2 * turns[:, 3, None, None] * cross + 2 * matmul(cross, cross)
    return np.dstack([rotations * swap_y_and_z(sizes)[:, None], from_y_up(places)])


def repeated(mesh: Mesh, instances: F64) -> Mesh:
    """All the copies as one mesh. A mirrored one still faces outward."""
    linear, count = instances[..., :3], len(instances)
    mirrored = (determinant(linear) < 0)[:, None, None]
    cofactors = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]]) * np.where(mirrored, -1, 1)
    positions = matmul(mesh.positions, linear.swapaxes(1, 2)) + instances[:, None, :, 3]
    normals = unit(matmul(mesh.normals, cofactors.swapaxes(1, 2))) * mesh.normals.any(1, keepdims=True)
    triangles = np.where(mirrored, mesh.triangles[:, ::-1], mesh.triangles)
    triangles = triangles + np.arange(count)[:, None, None] * len(mesh.positions)
    morphs = reindexed_morphs(mesh, np.tile(np.arange(len(mesh.positions)), count)) if mesh.morphs else []
    for morph in (each for each in morphs if len(each.vertices)):
        shifts = matmul(linear[morph.vertices // len(mesh.positions)], morph.positions[..., None])
        morph.positions, morph.normals = shifts[..., 0].astype(np.float32), None
    return replace(
        mesh,
        morphs=morphs,
        positions=positions.reshape(-1, 3).astype(np.float32),
        normals=normals.reshape(-1, 3).astype(np.float32),
        uvs=np.tile(mesh.uvs, (count, 1)),
        triangles=triangles.reshape(-1, 3).astype(np.int32),
        colors=None if mesh.colors is None else np.tile(mesh.colors, (count, 1)),
    )


@np.errstate(all="ignore")  # whatever overflows is reported by `validate_model`
def read_gltf(file: File, reading: Reading = "model") -> Model:
    """Raises ContentError."""
    document = Document(file)
    rig = Rig(document, reading)
    targets = MorphTargets(document, rig)
    meshes, clips = _meshes(document, rig, targets), rig.clips(targets.tracks)
    model = Model(meshes, rig.joints, rig.markers, clips, document.warnings)
    validate_model(model, file)
    return replace(model, meshes=[with_normals(mesh, FLAT) for mesh in model.meshes])


def _meshes(document: Document, rig: Rig, targets: MorphTargets) -> list[Mesh]:
    @cache
    def material_at(index: int) -> PbrMaterial:
        return read_material(document, document.pick(document.root.materials, index, "material"))

    meshes, vertex_count = [], 0
    for index, placement in rig.placements.items():
        node = document.root.nodes[index]
        if node.mesh is None:
            continue
        instances = instances_of(document, node)
        copies = 1 if instances is None else len(instances)
        source = document.pick(document.root.meshes, node.mesh, "mesh")
        for primitive in source.primitives:
            if "POSITION" not in primitive.attributes:
                document.warn("a part of a mesh has no POSITION attribute, and is left out")
                continue
            shape = _Shape(document, primitive, targets.weights(index))
            vertex_count += copies * max(len(shape.positions), len(shape.triangles) // 2)
            if vertex_count > MAX_VERTICES:
                raise document.fault(f"this model has more than the limit of {MAX_VERTICES:,} vertices")
            if not len(shape.triangles) or not copies:
                continue
            mesh = shape.mesh(node.name or source.name or f"mesh{node.mesh}", material_at)
            mesh.morphs = targets.read(index, primitive, len(mesh.positions), copies)
            if mesh.morphs:
                mesh.morphs += rig.avatar.expression_morphs(
                    index, node.mesh, mesh.morphs, len(mesh.positions)
                )
            if mesh.colors is not None and rig.avatar.bones:
                mesh.colors = None  # toon shading ignores them, so they are often used as masks
            if instances is not None:
                mesh = skinned_to_joint(
                    moved_mesh(repeated(mesh, instances), placement.world), placement.joint
                )
                meshes.append(mesh)
            elif node.skin is not None and "JOINTS_0" in primitive.attributes:
                meshes.append(shape.skinned(mesh, document.pick(document.root.skins, node.skin, "skin"), rig))
            else:
                meshes.append(skinned_to_joint(moved_mesh(mesh, placement.world), placement.joint))
    return meshes


class _Shape:
    """One of a glTF mesh's primitives."""

    def __init__(self, document: Document, primitive: schema.Primitive, weights: list[float]) -> None:
        self._document, self._primitive = document, primitive
        self._morphs = [morph for morph in zip(weights, primitive.targets, strict=False) if morph[0]]
        if len(self._morphs) > MAX_MORPHS:
            raise document.fault(f"a mesh has more than the limit of {MAX_MORPHS} morph targets in use")
        self.positions = document.floats(primitive.attributes["POSITION"], 3)
        self.positions = from_y_up(self._morphed("POSITION", self.positions))
        self.triangles = self._triangles()

    def mesh(self, name: str, material_at: Callable[[int], PbrMaterial]) -> Mesh:
        pbr, material = PbrMaterial(), schema.Material()
        if (index := self._primitive.material) is not None:
            pbr, material = material_at(index), self._document.root.materials[index]
        texture = leading_texture(material)
        uv_set = f"TEXCOORD_{texture.uv_set}"
        if texture.index is not None and uv_set not in self._primitive.attributes:
            self._document.warn(f"the mesh '{name}' has a texture, but no {uv_set} to place it by")
        own_uvs = self._attribute(uv_set, 2)
        uvs = placed_uvs(self._morphed(uv_set, own_uvs), texture.extensions.transform)
        normals = self._attribute("NORMAL", 3)
        normals = from_y_up(self._morphed("NORMAL", normals) if normals.any() else normals)
        mesh = Mesh(name, pbr, self.positions, normals, uvs, self.triangles)
        if pbr.normal_map and "TANGENT" in self._primitive.attributes:
            self._warn_of_own_tangents(mesh, own_uvs)
        if "COLOR_0" in self._primitive.attributes:
            colors = self._attribute("COLOR_0", 3, 4)
            has_alpha = colors.shape[1] == 4 and material.alpha_mode != "OPAQUE"
            alpha = colors[:, 3] if has_alpha else np.ones(len(colors))
            mesh.colors = to_bytes(np.column_stack([to_srgb(colors[:, :3]), alpha]))
        return mesh

    def skinned(self, mesh: Mesh, skin: schema.Skin, rig: Rig) -> Mesh:
        """The mesh carried from the pose that it was bound in to the skeleton's rest pose."""
        document = self._document
        if not all(node in rig.placements for node in skin.joints):
            raise document.fault(f"the skin of '{mesh.name}' has a joint that is not in the scene")
        placements = [rig.placements[node] for node in skin.joints]
        to_rest = np.array([placement.world for placement in placements])
        if skin.inverse_bind_matrices is not None:
            unbind = in_game_space(document.floats(skin.inverse_bind_matrices, 16))
            if len(unbind) < len(to_rest):
                raise document.fault(f"the skin of '{mesh.name}' has fewer bind matrices than joints")
            to_rest = matmul(to_rest, unbind[: len(to_rest)])
        slots, weights = strongest_four(*self._influences(len(placements)))
        mesh.joints = joint_numbers([placement.joint for placement in placements])[slots]
        mesh.weights = weights
        blends = matmul(weights[:, None], to_rest.reshape(-1, 16)[slots])
        return moved_mesh(mesh, blends.reshape(-1, 4, 4))

    def _warn_of_own_tangents(self, mesh: Mesh, uvs: F32) -> None:
        """The renderer works tangents out from the UVs, as exporters do. `uvs` are as the file has them."""
        given = self._attribute("TANGENT", 4)[mesh.triangles[:, 0]]
        tangents, normals = unit(from_y_up(given[:, :3])), mesh.normals[mesh.triangles[:, 0]]
        edges, steps = (
            each[mesh.triangles[:, 1:]] - each[mesh.triangles[:, :1]] for each in (mesh.positions, uvs)
        )
        turns = np.sign(steps[:, 0, 0] * steps[:, 1, 1] - steps[:, 0, 1] * steps[:, 1, 0])[:, None]
        along = (edges[:, 0] * steps[:, 1, 1:] - edges[:, 1] * steps[:, 0, 1:]) * turns
        up = (edges[:, 0] * steps[:, 1, :1] - edges[:, 1] * steps[:, 0, :1]) * turns
        is_turned = (tangents * unit(along)).sum(1) < _ALIGNED
        is_flipped = (np.cross(normals, tangents) * given[:, 3:] * up).sum(1) < 0
        if np.mean((is_turned | is_flipped) & (turns[:, 0] != 0)) > _STRAY_TANGENTS:
            self._document.warn(f"the tangents of '{mesh.name}' do not follow its UVs, and are not read")

    def _influences(self, joint_count: int) -> tuple[I64, F32]:
        attributes = self._primitive.attributes
        sets = [number for number in range(4) if f"JOINTS_{number}" in attributes]
        slots = [self._document.indices(attributes[f"JOINTS_{n}"], 4, joint_count, "joint") for n in sets]
        for rows in slots:
            self._require_one_a_vertex("JOINTS", len(rows))
        return np.hstack(slots), np.hstack([self._attribute(f"WEIGHTS_{number}", 4) for number in sets])

    def _attribute(self, name: str, *widths: int) -> F32:
        """Zeros, if it is absent."""
        if name not in self._primitive.attributes:
            return np.zeros((len(self.positions), widths[0]), np.float32)
        rows = self._document.floats(self._primitive.attributes[name], *widths)
        self._require_one_a_vertex(name, len(rows))
        return rows

    def _morphed(self, name: str, rows: F32) -> F32:
        """As the shape keys stood when it was exported."""
        for weight, target in self._morphs:
            if name in target:
                what = f"a morph target's {name}"
                shifts = self._document.shifts(target[name], rows.shape[1], len(rows), what)
                rows = rows + np.float32(weight) * shifts
        return rows

    def _require_one_a_vertex(self, name: str, count: int) -> None:
        if count != len(self.positions):
            raise self._document.fault(f"a mesh has {len(self.positions)} vertices, but {count} of {name}")

    def _triangles(self) -> I32:
        primitive, corners = self._primitive, np.arange(len(self.positions))
        if primitive.indices is not None:
            corners = self._document.indices(primitive.indices, 1, len(corners), "vertex")[:, 0]
        if primitive.mode == schema.TRIANGLES:
            return corners[: len(corners) // 3 * 3].reshape(-1, 3).astype(np.int32)
        step = np.arange(len(corners) - 2)
        if primitive.mode == schema.TRIANGLE_STRIP:
            order = [step, step + 1 + step % 2, step + 2 - step % 2]
        elif primitive.mode == schema.TRIANGLE_FAN:
            order = [0 * step, step + 1, step + 2]
        else:
            self._document.warn("points and lines are not drawn")
            order = [step[:0]] * 3
        return corners[np.column_stack(order)].astype(np.int32)

"""Writes a model as one self-contained .glb."""

import struct
from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.formats.colors import to_linear
from mozu.formats.gltf.materials import ALPHA_MODES
from mozu.formats.gltf.schema import COMPONENT_TYPES, NEAREST, NEAREST_MIPMAP_LINEAR, WIDTHS, WRAPS
from mozu.formats.gltf.stick_figure import stick_figure
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import Clip, Mesh, Model, Morph, MorphTrack, PbrMaterial, Sampler, TextureImage, Track
from mozu.formats.morphs import dense_shifts, sample_weights
from mozu.formats.skinning import skinned_to_joint
from mozu.formats.transforms import compose, decompose, rest_matrices, swap_y_and_z, to_y_up, unit

Json = dict[str, Any]

_VERTEX_DATA, _INDEX_DATA = 34962, 34963  # a buffer view's targets
_MIME_TYPES = {b"\x89P": "image/png", b"\xff\xd8": "image/jpeg"}


def write_glb(model: Model) -> bytes:
    """Every track must be for one of the model's joints. Raises ContentError for a damaged texture."""
    glb = _Glb()
    rest = rest_matrices(model.joints)
    for joint in model.joints:  # first, so that a joint's number is its node's
        glb.add_node(joint.name, joint.parent, _placed(joint.translation, joint.rotation, joint.scale))
    if model.joints:
        glb.add_skin(rest)
    for marker in model.markers:
        place = compose(marker.position, marker.rotation)
        local = place if marker.joint < 0 else np.linalg.pinv(rest[marker.joint]) @ place
        glb.add_node(marker.name, marker.joint, _placed(*decompose(local)))
    for mesh in model.meshes:
        glb.add_mesh(mesh)
    if not model.meshes or (model.clips and all(mesh.joints is None for mesh in model.meshes)):
        glb.add_stick_figure(stick_figure(model.joints))
    nodes = {joint.name: index for index, joint in enumerate(model.joints)}
    for clip in model.clips:
        tracks = clip.tracks
        if model.joints and not tracks:  # glTF has no animation without a channel
            root = model.joints[0]
            turn = np.array([root.rotation], np.float32)
            tracks = [Track(root.name, "rotation", np.zeros(1, np.float32), turn)]
        glb.add_clip(replace(clip, tracks=tracks), nodes)
    return glb.encode()


def _placed(translation: ArrayLike, rotation: ArrayLike, scale: ArrayLike) -> Json:
    return {
        "translation": to_y_up(np.asarray(translation, float)).tolist(),
        "rotation": to_y_up(unit(rotation)).tolist(),
        "scale": swap_y_and_z(np.asarray(scale, float)).tolist(),
    }


def _linear_times(tracks: list[MorphTrack]) -> F64:
    """Those of all their keys, and a moment before each step."""
    steps = [np.maximum(track.times[1:] - np.float32(1e-3), 0) for track in tracks if track.stepped]
    return np.unique(np.concatenate([track.times for track in tracks] + steps)).astype(np.float64)


def _key(table: dict[Any, Any], value: object) -> Any:
    return next(key for key, candidate in table.items() if candidate == value)


class _Glb:
    def __init__(self) -> None:
        self._lists: dict[str, list[Json]] = defaultdict(list)
        self._top_nodes: list[int] = []
        self._mesh_nodes: list[int] = []
        self._morphs: dict[int, list[Morph]] = {}  # by node
        self._binary = bytearray()
        self._accessors: dict[tuple[bytes, str, int, bool, int], int] = {}
        self._materials: dict[PbrMaterial, int] = {}
        self._textures: dict[TextureImage, int] = {}
        self._images: dict[TextureImage, int] = {}

    def add_node(self, name: str, parent: int, fields: Json) -> None:
        siblings = self._top_nodes if parent < 0 else self._lists["nodes"][parent].setdefault("children", [])
        siblings.append(self._add("nodes", {"name": name, **fields}))

    def add_skin(self, rest: F64) -> None:
        turn = to_y_up(np.eye(4))
        unbind = (turn.T @ np.linalg.pinv(rest) @ turn).transpose(0, 2, 1).reshape(-1, 16)
        unbind[:, 3::4] = 0, 0, 0, 1
        self._add("skins", {"joints": list(range(len(rest))), "inverseBindMatrices": self._accessor(unbind)})

    def add_mesh(self, mesh: Mesh) -> None:
        column = partial(self._accessor, target=_VERTEX_DATA)
        positions, normals = mesh.positions.copy(), mesh.normals.copy()
        for morph in (each for each in mesh.morphs if each.weight):  # a reader adds them again
            shifts, turns = dense_shifts(morph, len(positions))
            positions -= morph.weight * shifts
            normals -= 0.0 if turns is None else morph.weight * turns
        attributes = {
            "POSITION": column(to_y_up(positions), bounded=True),
            "NORMAL": column(to_y_up(unit(normals))),
            "TEXCOORD_0": column(mesh.uvs * (1, -1) + (0, 1)),
        }
        node: Json = {"name": mesh.name}
        if mesh.colors is not None:
            shares = mesh.colors / 255
            attributes["COLOR_0"] = column(np.hstack([to_linear(shares[:, :3]), shares[:, 3:]]))
        if mesh.joints is not None and mesh.weights is not None:
            attributes["JOINTS_0"] = column(mesh.joints * (mesh.weights > 0), "u1")
            attributes["WEIGHTS_0"] = column(mesh.weights)
            node["skin"] = 0
        indices = self._accessor(mesh.triangles.reshape(-1, 1), "<u4", target=_INDEX_DATA)
        primitive: Json = {"attributes": attributes, "indices": indices, "material": self._material(mesh.pbr)}
        whole: Json = {"name": mesh.name, "primitives": [primitive]}
        if mesh.morphs:
            primitive["targets"] = [self._target(morph, len(positions)) for morph in mesh.morphs]
            whole["weights"] = [morph.weight for morph in mesh.morphs]
            whole["extras"] = {"targetNames": [morph.name for morph in mesh.morphs]}
        node["mesh"] = self._add("meshes", whole)
        self._mesh_nodes.append(self._add("nodes", node))
        self._morphs[self._mesh_nodes[-1]] = mesh.morphs

    def add_stick_figure(self, mesh: Mesh) -> None:
        """It has a still joint of its own: pview crashes on clips with no skinned mesh, and garbles ours."""
        self.add_mesh(skinned_to_joint(mesh, 0))
        node, joint = self._lists["nodes"][-1], self._add("nodes", {"name": f"{mesh.name}-joint"})
        self._mesh_nodes.append(joint)
        skin = {"joints": [joint], "inverseBindMatrices": self._accessor(np.eye(4).reshape(1, 16))}
        node["skin"] = self._add("skins", skin)
        node["rotation"] = [0.5**0.5, 0, 0, 0.5**0.5]  # stands it up in pview; glTF has others ignore this

    def add_clip(self, clip: Clip, nodes: dict[str, int]) -> None:
        channels: list[Json] = []
        samplers: list[Json] = []
        for track in clip.tracks:
            channels.append(
                {"sampler": len(samplers), "target": {"node": nodes[track.bone], "path": track.channel}}
            )
            values = swap_y_and_z(track.values) if track.channel == "scale" else to_y_up(track.values)
            keys = {
                "input": self._accessor(track.times[:, None], bounded=True),
                "output": self._accessor(values),
            }
            samplers.append(keys | ({"interpolation": "STEP"} if track.stepped else {}))
        tracks = {track.morph: track for track in clip.morph_tracks}
        for node, morphs in self._morphs.items():
            if any(morph.name in tracks for morph in morphs):
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": "weights"}})
                samplers.append(self._weight_keys(morphs, tracks))
        extras: Json = {"duration": clip.duration, "events": clip.events, "notes": clip.notes}
        known = {morph.name for morphs in self._morphs.values() for morph in morphs}
        for name in (name for name in tracks if name not in known):
            times = _linear_times([tracks[name]])
            rows = np.column_stack([times, sample_weights(tracks[name], times)])
            extras.setdefault("morphs", {})[name] = rows.tolist()
        if channels:
            animation = {"name": clip.name, "channels": channels, "samplers": samplers, "extras": extras}
            self._add("animations", animation)

    def encode(self) -> bytes:
        if self._top_nodes and "skins" in self._lists:  # glTF wants a skin's joints under one root
            self._top_nodes = [self._add("nodes", {"children": self._top_nodes})]
        tree: Json = {"asset": {"version": "2.0", "generator": "Mozu"}, "scene": 0}
        nodes = self._top_nodes + self._mesh_nodes
        tree |= {"scenes": [{"nodes": nodes} if nodes else {}], **self._lists}
        if self._binary:
            tree["buffers"] = [{"byteLength": len(self._binary)}]
        if extensions := {name for material in tree.get("materials", ()) for name in material["extensions"]}:
            tree["extensionsUsed"] = sorted(extensions)
        text = msgspec.json.encode(tree, enc_hook=float)
        chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN\0": bytes(self._binary)}
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks.items() if data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _target(self, morph: Morph, vertices: int) -> Json:
        """Dense, since pview crashes on a sparse accessor."""
        columns = zip(("POSITION", "NORMAL"), dense_shifts(morph, vertices), strict=True)
        return {
            name: self._accessor(to_y_up(shifts), target=_VERTEX_DATA, bounded=True)
            for name, shifts in columns
            if shifts is not None
        }

    def _weight_keys(self, morphs: list[Morph], tracks: dict[str, MorphTrack]) -> Json:
        """glTF keys all of a mesh's targets at the same times."""
        own = [tracks[morph.name] for morph in morphs if morph.name in tracks]
        is_stepped = all(track.stepped for track in own)
        keyed = np.unique(np.concatenate([each.times for each in own])).astype(np.float64)
        times = keyed if is_stepped else _linear_times(own)
        columns = [
            sample_weights(tracks[each.name], times) if each.name in tracks else 0 * times + each.weight
            for each in morphs
        ]
        keys = {
            "input": self._accessor(times[:, None], bounded=True),
            "output": self._accessor(np.column_stack(columns).reshape(-1, 1)),
        }
        return keys | ({"interpolation": "STEP"} if is_stepped else {})

    def _add(self, kind: str, item: Json) -> int:
        self._lists[kind].append(item)
        return len(self._lists[kind]) - 1

    def _view(self, data: bytes, target: int = 0) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data)}
        self._binary += data + bytes(-len(data) % 4)
        return self._add("bufferViews", view | ({"target": target} if target else {}))

    def _accessor(
        self, numbers: ArrayLike, dtype: str = "<f4", bounded: bool = False, target: int = 0
    ) -> int:
        """Equal arrays, such as the key times of a clip's tracks, are stored once."""
        rows = np.asarray(numbers).astype(dtype)
        identity = (rows.tobytes(), dtype, rows.shape[1], bounded, target)
        if identity not in self._accessors:
            accessor: Json = {"bufferView": self._view(identity[0], target), "count": len(rows)}
            accessor |= {"componentType": _key(COMPONENT_TYPES, dtype), "type": _key(WIDTHS, rows.shape[1])}
            if bounded:
                accessor |= {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
            self._accessors[identity] = self._add("accessors", accessor)
        return self._accessors[identity]

    def _material(self, pbr_material: PbrMaterial) -> int:
        if pbr_material in self._materials:
            return self._materials[pbr_material]
        emission, emission_map = np.array(pbr_material.emission, float), pbr_material.emission_map
        if any(pbr_material.glow):
            emission, emission_map = (
                np.multiply(pbr_material.glow, pbr_material.color[:3]),
                pbr_material.color_map,
            )
        strength = max(emission.max(), 1)
        pbr = {
            "baseColorFactor": np.clip(pbr_material.color, 0, 1).tolist(),
            "metallicFactor": pbr_material.metallic,
        }
        pbr |= {"roughnessFactor": pbr_material.roughness}
        pbr |= self._maps(
            baseColorTexture=pbr_material.color_map, metallicRoughnessTexture=pbr_material.orm_map
        )
        material = self._maps(normalTexture=pbr_material.normal_map, occlusionTexture=pbr_material.orm_map)
        material |= self._maps(emissiveTexture=emission_map) | {
            "name": pbr_material.name,
            "pbrMetallicRoughness": pbr,
            "emissiveFactor": (emission / strength).tolist(),
            "alphaMode": _key(ALPHA_MODES, pbr_material.alpha),
            "doubleSided": pbr_material.two_sided,
            "extensions": {},
        }
        if strength > 1:
            material["extensions"]["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
        if pbr_material.unlit:
            material["extensions"]["KHR_materials_unlit"] = {}
        if pbr_material.alpha == "cutout" and pbr_material.cutoff is not None:
            material["alphaCutoff"] = pbr_material.cutoff
        if any(pbr_material.glow):  # glTF cannot say that it follows the vertices' colours too
            material["extras"] = {"glow": pbr_material.glow}
        return self._materials.setdefault(pbr_material, self._add("materials", material))

    def _maps(self, **pictures: TextureImage | None) -> Json:
        return {use: {"index": self._texture(picture)} for use, picture in pictures.items() if picture}

    def _texture(self, picture: TextureImage) -> int:
        if picture not in self._textures:
            texture = {"source": self._image(replace(picture, sampler=Sampler()))}
            if (sampler := picture.sampler) != Sampler():
                fields = {"wrapS": _key(WRAPS, sampler.wrap_u), "wrapT": _key(WRAPS, sampler.wrap_v)}
                fields |= (
                    {"magFilter": NEAREST, "minFilter": NEAREST_MIPMAP_LINEAR} if sampler.is_nearest else {}
                )
                texture["sampler"] = self._add("samplers", fields)
            self._textures[picture] = self._add("textures", texture)
        return self._textures[picture]

    def _image(self, picture: TextureImage) -> int:
        if picture not in self._images:
            data = picture.data or picture.file.read()
            if data[:2] not in _MIME_TYPES:
                data = encode_png(read_image(picture))
            image = {"bufferView": self._view(data), "mimeType": _MIME_TYPES[data[:2]]}
            self._images[picture] = self._add("images", image)
        return self._images[picture]

"""glTF's morph targets: their names, their shifts, and the channels that animate their weights.

glTF weighs the targets of each node apart, and a model weighs all of one name together. So a name that
two nodes share gets a number if they do not rest or move alike.
"""

from typing import Any

import numpy as np

from mozu.core.arrays import F32
from mozu.formats.gltf import schema
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.rig import Rig, read_keys
from mozu.formats.model import Morph, MorphTrack
from mozu.formats.morphs import sparse_morph
from mozu.formats.skinning import distinct
from mozu.formats.transforms import from_y_up

MAX_MORPHS = 256  # of one mesh
MAX_MORPHED_VERTICES = 50_000_000  # vertices times targets, over the whole model

_Keys = tuple[F32, F32, bool]  # times, (keys, targets) weights, and whether they are stepped


class MorphTargets:
    def __init__(self, document: Document, rig: Rig) -> None:
        self._document, self._rows_left = document, MAX_MORPHED_VERTICES
        nodes = {index: document.root.nodes[index] for index in rig.placements}
        self._meshes = {
            index: document.pick(document.root.meshes, node.mesh, "mesh")
            for index, node in nodes.items()
            if node.mesh is not None
        }
        counts = {index: self._count(mesh) for index, mesh in self._meshes.items()}
        self._counts = {index: count for index, count in counts.items() if count}
        self._keys = [self._keys_in(animation) for animation in document.root.animations]
        self._names = self._name_all()

    def weights(self, node: int) -> list[float]:
        """As they were saved."""
        return self._document.root.nodes[node].weights or self._meshes[node].weights

    def read(self, node: int, primitive: schema.Primitive, vertices: int, copies: int) -> list[Morph]:
        """In the node's space."""
        if node not in self._names or not primitive.targets:
            return []
        self._rows_left -= vertices * copies * len(primitive.targets)
        if self._rows_left < 0:
            self._document.warn(
                f"morph targets beyond the limit of {MAX_MORPHED_VERTICES:,} vertices in all are not played"
            )
            return []
        morphs = []
        for name, weight, target in zip(
            self._names[node], self._rest_weights(node), primitive.targets, strict=False
        ):
            if any(key.startswith(("TEXCOORD", "COLOR")) for key in target):
                self._document.warn("morph targets move only positions and normals, not UVs or colours")
            shifts = {
                key: from_y_up(self._document.shifts(target[key], 3, vertices, f"the {key} of '{name}'"))
                for key in ("POSITION", "NORMAL")
                if key in target
            }
            positions = shifts.get("POSITION", np.zeros((vertices, 3), np.float32))
            normals = shifts.get("NORMAL") if "NORMAL" in primitive.attributes else None
            morphs.append(sparse_morph(name, positions, normals, weight))
        return morphs

    def tracks(self, animation: int) -> list[MorphTrack]:
        tracks = {
            name: MorphTrack(name, times, values[:, slot].copy(), is_stepped)
            for node, (times, values, is_stepped) in self._keys[animation].items()
            for slot, name in enumerate(self._names[node])
        }
        return list(tracks.values())

    def _count(self, mesh: schema.Mesh) -> int:
        count = max((len(primitive.targets) for primitive in mesh.primitives), default=0)
        if count > MAX_MORPHS:
            self._document.warn(f"a mesh's {count} morph targets are not played; the limit is {MAX_MORPHS}")
        return count if count <= MAX_MORPHS else 0

    def _rest_weights(self, node: int) -> list[float]:
        return [*map(float, self.weights(node)), *[0.0] * self._counts[node]][: self._counts[node]]

    def _keys_in(self, animation: schema.Animation) -> dict[int, _Keys]:
        keys, read = {}, dict[tuple[int, int], _Keys]()
        for channel in animation.channels:
            if channel.target.path == "weights" and (node := channel.target.node) in self._counts:
                assert node is not None
                if (key := (channel.sampler, self._counts[node])) not in read:
                    sampler = self._document.pick(animation.samplers, channel.sampler, "sampler")
                    times, values = read_keys(self._document, sampler, 1, self._counts[node])
                    read[key] = times, values, sampler.interpolation == "STEP"
                keys[node] = read[key]
        return keys

    def _name_all(self) -> dict[int, list[str]]:
        kinds: dict[tuple[Any, ...], int] = {}  # a name, with all that its weight does
        numbers: dict[int, list[int]] = {}
        for node in self._counts:
            moves = [(clip, *keys[node]) for clip, keys in enumerate(self._keys) if node in keys]
            numbers[node] = []
            for slot, (name, weight) in enumerate(
                zip(self._own(node), self._rest_weights(node), strict=True)
            ):
                keys = tuple((clip, t.tobytes(), v[:, slot].tobytes(), step) for clip, t, v, step in moves)
                numbers[node].append(kinds.setdefault((name, weight, keys), len(kinds)))
        names = distinct(kind[0] for kind in kinds)
        return {node: [names[number] for number in own] for node, own in numbers.items()}

    def _own(self, node: int) -> list[str]:
        """Blender keeps the names on the mesh, and UniVRM on each primitive."""
        mesh = self._meshes[node]
        part = self._document.root.nodes[node].name or mesh.name or f"node{node}"
        extras = [mesh.extras, *(each.extras for each in mesh.primitives)]
        listed = (each.get("targetNames") for each in extras if isinstance(each, dict))
        given: list[object] = next((each for each in listed if isinstance(each, list)), [])
        names = dict(enumerate(given))
        return distinct(
            name if isinstance(name := names.get(slot), str) and name else f"{part}_{slot}"
            for slot in range(self._counts[node])
        )

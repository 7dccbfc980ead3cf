"""The tables that VRM 0.x and 1.0 add to glTF: which node is which bone, and what makes each expression."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np

from mozu.formats.gltf.document import Document
from mozu.formats.gltf.schema import Number, Part
from mozu.formats.model import Morph
from mozu.formats.morphs import dense_shifts, sparse_morph

BONE_MARKER = "vrm:"  # before the table's name for a bone, on a marker at its joint
EXPRESSION = "expression_"  # before VRM 1.0's name for one, on the morph target that makes it

_RENAMED_IN_1 = {
    "a": "aa",
    "i": "ih",
    "u": "ou",
    "o": "oh",
    "joy": "happy",
    "fun": "relaxed",
    "sorrow": "sad",
}
_SHOWN = {*_RENAMED_IN_1.values(), "angry", "blink", "lookleft", "lookright", "lookup", "lookdown"}


class _Bone(Part):
    bone: str = ""
    node: int = -1


class _Bind(Part):
    """0.x names a mesh and weighs from 0 to 100. 1.0 names a node, and weighs from 0 to 1."""

    mesh: int = -1
    node: int = -1
    index: int = -1
    weight: Number = 0.0


class _Expression(Part):
    preset_name: str = ""
    binds: list[_Bind] = msgspec.field(default_factory=list)
    morph_target_binds: list[_Bind] = msgspec.field(default_factory=list)


class _Tables(Part):
    human_bones: list[_Bone] | dict[str, _Bone | None] = msgspec.field(default_factory=list)
    blend_shape_groups: list[_Expression] = msgspec.field(default_factory=list)
    preset: dict[str, _Expression | None] = msgspec.field(default_factory=dict)


class _Extension(Part):
    humanoid: _Tables = msgspec.field(default_factory=_Tables)
    blend_shape_master: _Tables = msgspec.field(default_factory=_Tables)
    expressions: _Tables = msgspec.field(default_factory=_Tables)


@dataclass(slots=True)
class Avatar:
    """Empty for a file that is no VRM."""

    bones: dict[str, int] = field(default_factory=dict)  # nodes
    expressions: dict[str, list[_Bind]] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document) -> "Avatar":
        try:
            tables = msgspec.convert(extension_of(document) or {}, _Extension)
        except msgspec.ValidationError as error:
            document.warn(f"its VRM tables are damaged, and are not read: {error}")
            return cls()
        listed = tables.humanoid.human_bones
        bones = listed if isinstance(listed, dict) else {each.bone: each for each in listed}
        expressions = {
            _RENAMED_IN_1.get(name := each.preset_name.lower(), name): each.binds
            for each in tables.blend_shape_master.blend_shape_groups
        }
        presets = tables.expressions.preset.items()
        expressions |= {name.lower(): each.morph_target_binds for name, each in presets if each}
        return cls(
            {name: each.node for name, each in bones.items() if each and each.node >= 0},
            {name: binds for name, binds in expressions.items() if name in _SHOWN},
        )

    def expression_morphs(self, node: int, mesh: int, targets: list[Morph], vertices: int) -> list[Morph]:
        """For each expression that moves this part, the sum of those of its `targets` that make it."""
        morphs = []
        for name, binds in self.expressions.items():
            shifts = np.zeros((vertices, 3), np.float32)
            for bind in binds:
                if (bind.node == node or bind.mesh == mesh) and 0 <= bind.index < len(targets):
                    weight = bind.weight if bind.node == node else bind.weight / 100
                    shifts += np.float32(weight) * dense_shifts(targets[bind.index], vertices)[0]
            if shifts.any():
                morphs.append(sparse_morph(EXPRESSION + name, shifts))
        return morphs


def extension_of(document: Document) -> Any:
    extensions = document.root.extensions
    return (extensions.get("VRMC_vrm") or extensions.get("VRM")) if isinstance(extensions, dict) else None

"""Panda3D's Actor, driven through its bundles and controls, with no lookup by name in a frame."""

from pathlib import Path
from typing import Any

import numpy as np
from direct.actor.Actor import Actor
from panda3d.core import Filename, GlobPattern, Loader, LoaderOptions, Mat4, NodePath, PartBundle, PartSubset

from mozu.core.arrays import F64
from mozu.formats.model import Clip, Model
from mozu.formats.panda.writer import write_bam

NAME = "Actor (Panda3D)"


def load_uncached(path: Path) -> NodePath:
    options = LoaderOptions(LoaderOptions.LF_no_cache | LoaderOptions.LF_report_errors)
    return NodePath(Loader.get_global_ptr().load_sync(Filename.from_os_specific(str(path)), options))


def prototype(model: Model, clips: list[Clip], folder: Path) -> NodePath:
    write_bam(Model(model.meshes, model.joints, clips=clips), folder / "soldier.bam")
    return load_uncached(folder / "soldier.bam")


class Soldier:
    """Two gaits mixed in the legs, a third clip above the waist, and joints that the aim controls."""

    def __init__(self, model: NodePath, gaits: tuple[str, str], upper: str, aimed: list[str]) -> None:
        self._actor = actor = Actor(model)
        actor.set_blend(animBlend=True, frameBlend=True, blendType=PartBundle.BT_normalized_linear)
        self.aimed = [actor.control_joint(None, "modelRoot", name).node() for name in aimed]
        self.bundle = actor.get_part_bundle("modelRoot")
        legs, chest = PartSubset(), PartSubset()
        legs.add_exclude_joint(GlobPattern("spine"))
        chest.add_include_joint(GlobPattern("spine"))
        self.controls = [
            self.bundle.bind_anim(model.find(f"**/{clip}").node().bundle, 0, joints)
            for clip, joints in ((gaits[0], legs), (gaits[1], legs), (upper, chest))
        ]
        self.bundle.set_control_effect(self.controls[2], 1.0)

    def pose(self, frames: list[float], mix: float, aims: list[Any]) -> None:
        """`aims` are the aimed joints' own transforms."""
        first, second, upper = self.controls
        self.bundle.set_control_effect(first, 1.0 - mix)
        self.bundle.set_control_effect(second, mix)
        first.pose(frames[0])
        second.pose(frames[1])
        upper.pose(frames[2])
        for node, aim in zip(self.aimed, aims, strict=True):
            node.set_transform(aim)
        self.bundle.force_update()

    def places(self, joints: list[str]) -> F64:
        """(joints, 3), in the model's space."""
        matrices = [Mat4() for _ in joints]
        for name, matrix in zip(joints, matrices, strict=True):
            self.bundle.find_child(name).get_net_transform(matrix)
        return np.array([matrix.get_row3(3) for matrix in matrices])

    def close(self) -> None:
        self._actor.cleanup()

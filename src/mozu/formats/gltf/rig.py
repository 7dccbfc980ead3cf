"""glTF's tree of nodes as joints, markers and clips.

A node is a joint if a skin or an animation uses it. Any other node is folded into the joints below it,
which is how an exporter's up-axis or scale on a parent node disappears.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import msgspec
import numpy as np

from mozu.core.arrays import F32, F64
from mozu.core.errors import ContentError
from mozu.core.linalg import matmul, norm, pseudoinverse
from mozu.formats.gltf import stick_figure
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.schema import Animation, ClipExtras, Node, Sampler
from mozu.formats.gltf.vrm import BONE_MARKER, Avatar
from mozu.formats.model import Clip, Joint, Marker, MorphTrack, Track
from mozu.formats.skinning import MAX_JOINTS, distinct
from mozu.formats.transforms import compose, decompose, from_y_up, moved_track, swap_y_and_z

# A person's joints are merged before he is drawn, so he may have more. They rest as his nodes do, or as
# his skin was bound, which is how he was modelled.
Reading = Literal["model", "person", "bound person"]
MAX_PERSON_JOINTS = 2048

_Y_UP_TO_GAME = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
_CHANNELS = ("translation", "rotation", "scale")
_SPLINE_STEP_SECONDS = 1 / 60
_MAX_SPLINE_STEPS = 32  # between two keys


def in_game_space(column_major: F32) -> F64:
    """(n, 4, 4) from glTF's (n, 16)."""
    return matmul(_Y_UP_TO_GAME, column_major.reshape(-1, 4, 4).transpose(0, 2, 1), _Y_UP_TO_GAME.T)


class TooManyJointsError(ContentError):
    """It may yet be read as a person."""


@dataclass(slots=True)
class Placement:
    """Where a node is at rest."""

    world: F64
    joint: int  # its own, or the nearest above it, or -1
    below_joint: F64  # from the node's space to that joint's


class Rig:
    def __init__(self, document: Document, reading: Reading = "model") -> None:
        self._document, self._is_person = document, reading != "model"
        self.avatar = Avatar.of(document)
        self.joints: list[Joint] = []
        self.markers: list[Marker] = []
        self.placements: dict[int, Placement] = {}  # of every node in the scene
        self._folded: dict[int, F64] = {}  # what lay between each joint's node and its parent joint
        self._place_nodes({})
        if reading == "bound person" and (bound := self._bind_pose()):
            self.joints, self.markers, self.placements = [], [], {}
            self._place_nodes(bound)
        for bone, node in self.avatar.bones.items():
            if here := self.placements.get(node):
                self.markers.append(Marker(BONE_MARKER + bone, *decompose(here.world)[:2], here.joint))
        for joint, name in zip(self.joints, distinct(joint.name for joint in self.joints), strict=True):
            joint.name = name

    def clips(self, morph_tracks: Callable[[int], list[MorphTrack]]) -> list[Clip]:
        """`morph_tracks` gives those of an animation, by its number."""
        animations = self._document.root.animations
        names = distinct(animation.name or f"clip{index}" for index, animation in enumerate(animations))
        return [self._clip(name, animations[index], morph_tracks(index)) for index, name in enumerate(names)]

    def _bind_pose(self) -> dict[int, F64]:
        """Where the largest skin had its nodes, at the size that they have now. Empty if they are there."""
        skin = max(self._document.root.skins, key=lambda each: len(each.joints), default=None)
        if skin is None or skin.inverse_bind_matrices is None or set(skin.joints) - self.placements.keys():
            return {}
        unbind = in_game_space(self._document.floats(skin.inverse_bind_matrices, 16))[: len(skin.joints)]
        now = np.array([self.placements[node].world for node in skin.joints])
        if len(unbind) < len(now):
            return {}
        moves, bound = matmul(now, unbind), pseudoinverse(unbind)
        size = float(np.median(norm(moves[:, :3, 0])))
        are_turned = np.ptp(moves[:, :3, :3], axis=0).max() > 1e-3 * size
        are_shifted = np.ptp(moves[:, :3, 3], axis=0).max() > 1e-3 * np.ptp(now[:, :3, 3], axis=0).max()
        bound[:, :3] *= size
        return dict(zip(skin.joints, bound, strict=True)) if are_turned or are_shifted else {}

    def _place_nodes(self, moved_to: dict[int, F64]) -> None:
        document, joint_nodes = self._document, self._joint_nodes()
        origin = Placement(np.eye(4), -1, np.eye(4))
        waiting = [(index, origin) for index in reversed(self._top_nodes())]
        while waiting:
            index, parent = waiting.pop()
            node = document.pick(document.root.nodes, index, "node")
            if index in self.placements:
                raise document.fault(f"node {index} has two parents, or is its own ancestor")
            if (node.name or "").startswith(stick_figure.NAME):
                continue
            local = _local_matrix(node)
            if index in moved_to:
                local = matmul(pseudoinverse(parent.world), moved_to[index])
            here = Placement(matmul(parent.world, local), parent.joint, matmul(parent.below_joint, local))
            if index in joint_nodes:
                self._add_joint(node.name or f"joint{index}", here)
                self._folded[index] = parent.below_joint
                here = Placement(here.world, len(self.joints) - 1, np.eye(4))
            elif node.name and not node.children and node.mesh is None and node.camera is None:
                self.markers.append(Marker(node.name, *decompose(here.world)[:2], here.joint))
            self.placements[index] = here
            waiting += [(child, here) for child in reversed(node.children)]

    def _add_joint(self, name: str, placement: Placement) -> None:
        if len(self.joints) == (limit := MAX_PERSON_JOINTS if self._is_person else MAX_JOINTS):
            cause = f"this model has more than the limit of {limit} moving joints"
            raise TooManyJointsError(self._document.file, None, cause)
        self.joints.append(Joint(name, placement.joint, *decompose(placement.below_joint)))

    def _top_nodes(self) -> list[int]:
        root = self._document.root
        if root.scenes:
            return self._document.pick(root.scenes, root.scene, "scene").nodes
        children = {child for node in root.nodes for child in node.children}
        return [index for index in range(len(root.nodes)) if index not in children]

    def _joint_nodes(self) -> set[int]:
        root = self._document.root
        # A bare skeleton, or a puppet of rigid parts.
        if not root.skins and (self._is_person or (root.animations and not root.meshes)):
            return set(range(len(root.nodes)))
        targets = [channel.target for animation in root.animations for channel in animation.channels]
        moved = {target.node for target in targets if target.node is not None and target.path in _CHANNELS}
        if self._is_person:  # folded into a turned joint, these would need shear
            sizes = enumerate(norm(_local_matrix(node)[:3, :3], axis=0) for node in root.nodes)
            moved |= {n for n, size in sizes if root.nodes[n].children and np.ptp(size) > 1e-3 * size.max()}
        return moved.union(self.avatar.bones.values(), *(skin.joints for skin in root.skins))

    def _clip(self, name: str, animation: Animation, morph_tracks: list[MorphTrack]) -> Clip:
        tracks = []
        for channel in animation.channels:
            node, path = channel.target.node, channel.target.path
            if node is not None and node in self._folded and path in _CHANNELS:
                sampler = self._document.pick(animation.samplers, channel.sampler, "sampler")
                times, values = read_keys(self._document, sampler, 4 if path == "rotation" else 3)
                values = swap_y_and_z(values) if path == "scale" else from_y_up(values)
                bone = self.joints[self.placements[node].joint].name
                track = Track(bone, path, times, values, sampler.interpolation == "STEP")  # type: ignore[arg-type]
                tracks.append(moved_track(track, self._folded[node]))
        ends = [track.times[-1] for track in tracks] + [track.times[-1] for track in morph_tracks]
        clip = Clip(name, float(max(ends, default=0.0)), tracks, morph_tracks=morph_tracks)
        try:
            extras = msgspec.convert(animation.extras, ClipExtras)
        except msgspec.ValidationError:  # another program's
            return clip
        for morph, keys in extras.morphs.items():
            times, weights = np.array(keys, np.float32).T.copy()
            clip.morph_tracks.append(MorphTrack(morph, times, weights))
            clip.duration = max(clip.duration, float(times[-1]))
        return replace(
            clip, duration=extras.duration or clip.duration, events=extras.events, notes=extras.notes
        )


def _local_matrix(node: Node) -> F64:
    if node.matrix:
        return in_game_space(np.array(node.matrix))[0]
    return matmul(_Y_UP_TO_GAME, compose(node.translation, node.rotation, node.scale), _Y_UP_TO_GAME.T)


def read_keys(document: Document, sampler: Sampler, width: int, targets: int = 1) -> tuple[F32, F32]:
    """Times, and (keys, width × targets) values."""
    times, values = document.floats(sampler.input, 1)[:, 0], document.floats(sampler.output, width)
    spline = sampler.interpolation == "CUBICSPLINE"
    if not len(times) or len(values) != len(times) * targets * (3 if spline else 1):
        of_targets = f" and {targets} morph targets" if width == 1 else ""
        raise document.fault(f"an animation has {len(times)} key times{of_targets} for {len(values)} values")
    values = values.reshape(-1, width * targets)
    return _flattened(times, values.reshape(len(times), 3, -1)) if spline else (times, values)


def _flattened(times: F32, keys: F32) -> tuple[F32, F32]:
    """A Hermite spline, whose keys are (tangent in, value, tangent out), as short straight pieces."""
    spans = np.diff(times)
    steps = np.clip(np.rint(spans / _SPLINE_STEP_SECONDS), 1, _MAX_SPLINE_STEPS).astype(int)
    key = np.repeat(np.arange(len(spans)), steps)
    t = ((np.arange(len(key)) - (np.cumsum(steps) - steps)[key]) / steps[key])[:, None]
    span = spans[key, None]
    values = keys[key, 1] + t * t * (3 - 2 * t) * (keys[key + 1, 1] - keys[key, 1])
    values += span * t * (1 - t) * ((1 - t) * keys[key, 2] - t * keys[key + 1, 0])
    all_times = np.append(times[key] + (t * span)[:, 0], times[-1])
    return all_times.astype(np.float32), np.vstack([values, keys[-1:, 1]]).astype(np.float32)

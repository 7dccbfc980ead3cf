"""Creatures that are not humanoid: their clips, size, facing and hit boxes, worked out from their models."""

import logging
import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mozu.anim.hitboxes import HitBoxes, Zone, zones_of
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, U8, Vec
from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError, ContentError, located
from mozu.core.linalg import matmul
from mozu.formats.model import Joint, Mesh, Model
from mozu.formats.model_loader import load_model
from mozu.formats.skinning import skinned_to_joint
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import from_angles
from mozu.level.props import clip_named
from mozu.sim.angles import angles_towards
from mozu.sim.definitions.bones import posed_points
from mozu.sim.definitions.characters import CharacterAssets
from mozu.sim.definitions.enemies import BeastKind, EnemyKind

# The words by which each is known in a clip's name, the surest first.
ROLES = {
    "die": ("death", "die", "dead", "dying"),
    "attack": ("attack", "bite", "strike", "slash", "claw", "headbutt", "melee", "punch", "kick"),
    "run": ("run", "gallop", "sprint", "trot", "jog", "chase"),
    "walk": ("walk", "crawl", "move", "slither", "fly", "swim", "hop"),
    "idle": ("idle", "stand", "survey", "rest", "breath", "look", "wait"),
}
USUAL_SIZE = 1.5  # metres, for a model whose units cannot be told
_LIKELY_SIZES = 0.3, 6.0  # metres
_NOSE = 0.6  # metres, at most, ahead of the middle of its body's capsule
_SAMPLES, _MOST_POINTS = 24, 600  # through a gait, and of its skin
_WHOLE = "(model)"  # the joint of the meshes that have none
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Gait:
    clip: str
    speed: float  # m/s at which its feet do not slide
    drift: Vec  # in the model's units: how far one cycle carries it, which is taken out


class BeastModel:
    """Its poses are in the model's own units. `fit` takes those to metres, facing +Y, with its feet at 0."""

    def __init__(self, file: File, kind: BeastKind) -> None:
        """Raises ContentError."""
        model = load_model(file)
        if not model.triangle_count:
            raise ContentError(file, None, "this model has no triangles")
        self.warnings, self.drawn_joints = model.warnings, len(model.joints)
        self.clips = _clips_of(file, model, kind)
        self._model = model = _with_every_mesh_skinned(model)
        self.skeleton = Skeleton(model.joints)
        self.rig = Rig(self.skeleton, model.clips)
        self.hit_boxes = HitBoxes.of(
            self.skeleton, [each for each in model.meshes if each.name != "trimmings"]
        )
        self.hit_boxes.zones = ["leg" if each == "arm" else each for each in self.hit_boxes.zones]
        self.zones: list[Zone] = zones_of(self.skeleton)
        self.standing = self.skeleton.rest
        if first := self.clips.get("idle") or self.clips.get("walk") or self.clips.get("run"):
            self.standing = pose_at(self.rig, first, 0.0)
        self.head = self.zones.index("head") if "head" in self.zones else None
        points = self.points(self.standing)
        size = max(float(np.ptp(points, axis=0).max()), 1e-9)
        scale = kind.size / size if kind.size else _units_to_metres(size)
        strides = {role: self._stride(self.clips[role]) for role in ("walk", "run") if role in self.clips}
        self.facing = facing = (
            self._facing(points, [each[0] for each in strides.values()])
            if kind.facing is None
            else kind.facing
        )
        turned = compose((0, 0, 0), from_angles(-facing, 0.0, 0.0), (scale,) * 3)
        low, high = (end(matmul(points, turned[:3, :3].T), axis=0) for end in (np.min, np.max))
        origin = (low[0] + high[0]) / 2, max((low[1] + high[1]) / 2, high[1] - _NOSE), low[2]
        self.fit: F64 = matmul(compose(np.negative(origin), (0, 0, 0, 1)), turned)
        self.neutral: F64 = matmul(self.fit, self.skeleton.rest)
        self.bounds: F64 = np.array([low, high]) - origin
        self.size = size * scale
        self.gaits = [
            self._gait(role, math.hypot(*way) * scale, drift) for role, (way, drift) in strides.items()
        ]

    @property
    def height(self) -> float:
        return float(self.bounds[1, 2])

    def joint(self, name: str) -> int | None:
        """`head` is its head, whatever that is called."""
        heads = [joint for joint, each in enumerate(self.skeleton.names) if "head" in each.lower()]
        return self.skeleton.index.get(name, next(iter(heads), self.head) if name == "head" else None)

    def points(self, pose: F64) -> F64:
        """(points, 3): a sample of its skin, with its extremes."""
        return posed_points(self._sample, self.skeleton, pose)

    @cached_property
    def point_joints(self) -> U8:
        """(points,): the strongest of each one's joints."""
        joints, weights = self._sample.joints, self._sample.weights
        assert joints is not None and weights is not None
        return np.take_along_axis(joints, weights.argmax(axis=1)[:, None], axis=1)[:, 0]

    @cached_property
    def _sample(self) -> Mesh:
        meshes = self._model.meshes
        columns: dict[str, Any] = {
            name: np.concatenate([getattr(mesh, name) for mesh in meshes])
            for name in ("positions", "joints", "weights")
        }
        places = columns["positions"]
        every = np.arange(0, len(places), len(places) // _MOST_POINTS + 1)
        rows = np.union1d(every, [*places.argmin(axis=0), *places.argmax(axis=0)])
        return replace(meshes[0], **{name: column[rows] for name, column in columns.items()})

    def _stride(self, clip: str) -> tuple[Vec, Vec]:
        """The velocity at which a gait goes over the ground, by its feet; and its drift."""
        seconds = self.rig.clips[clip].duration
        frames = np.array(
            [self.points(pose_at(self.rig, clip, seconds * at / _SAMPLES)) for at in range(_SAMPLES + 1)]
        )
        x, y, _ = (frames[-1] - frames[0]).mean(axis=0).tolist()
        heights = frames[..., 2] - frames[..., 2].min()
        is_down = np.maximum(heights[1:], heights[:-1]) < 0.04 * heights.max()
        slips = np.diff(frames, axis=0)[is_down][:, :2] * _SAMPLES
        slip_x, slip_y = np.median(slips, axis=0).tolist() if len(slips) else (0.0, 0.0)
        per_second = 1.0 / seconds if seconds else 0.0
        return ((x - slip_x) * per_second, (y - slip_y) * per_second, 0.0), (x, y, 0.0)

    def _facing(self, points: F64, ways: list[Vec]) -> float:
        """By where its head is, or else by the way that it walks; or else as glTF has models face."""
        low, high = points.min(axis=0), points.max(axis=0)
        is_named = any(re.search("head|neck", name.lower()) for name in self.skeleton.names)
        head = points[np.array(self.zones)[self.point_joints] == "head"]
        if is_named and len(head):
            ways = [tuple((head.mean(axis=0) - (low + high) / 2).tolist()), *ways]
        for way in ways:
            if math.hypot(*way[:2]) > 0.1 * (high - low).max():
                return 90.0 * round(angles_towards((0.0, 0.0, 0.0), way)[0] / 90.0)
        return 180.0

    def _gait(self, role: str, speed: float, drift: Vec) -> Gait:
        """One whose feet tell nothing, as a snake's or a bat's, is given a speed by its size."""
        usual = self.size * (1.0 if role == "walk" else 3.0)
        return Gait(self.clips[role], speed if speed > 0.1 * usual else usual, drift)


class BeastAssets:
    """Reads each model once, when it is first asked for."""

    def __init__(self, characters: CharacterAssets) -> None:
        self._characters = characters
        self._models: dict[tuple[str, BeastKind | None], BeastModel | None] = {}
        self.largest = 0.0  # the size of any that has been read

    def model(self, kind: EnemyKind, name: str) -> BeastModel | None:
        """None for a humanoid or a drone; and for what can be no beast, for which a man stands in."""
        if (key := (name, kind.beast)) not in self._models:
            self._models[key] = None
            try:
                if not kind.is_drone and (kind.beast or not self._characters.is_humanoid(name)):
                    self._models[key] = found = read_beast(content(name), kind.beast)
                    self.largest = max(self.largest, found.size)
                    for warning in found.warnings:
                        log.warning("%s", warning)
            except ContentError as error:
                log.warning("%s", located(name, None, f"this cannot be a beast: {error.cause}"))
        return None if kind.is_drone else self._models[key]


def read_beast(file: File, kind: BeastKind | None) -> BeastModel:
    """Unless its enemy's file has a `[beast]`, it must have a clip to move by. Raises ContentError."""
    beast = cached_in_memory(BeastModel, file, kind or BeastKind())
    if kind is None and not beast.gaits:
        own = ", ".join(beast.rig.clips)
        raise ContentError(
            file,
            None,
            f"no clip is known to be its walk or its run; under [beast], name one of {own}"
            if own
            else "it has no clips of its own",
        )
    return beast


def _clips_of(file: File, model: Model, kind: BeastKind) -> dict[str, str]:
    """By role. Of those that might be it, the one with the plainest name is."""
    try:
        chosen = {role: clip_named(model, name).name for role in ROLES if (name := getattr(kind, role))}
    except CommandError as error:
        raise ContentError(file, None, str(error).replace("its model has", "there is")) from None
    words = {
        clip.name: re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", clip.name.rpartition("|")[2])
        for clip in model.clips
    }
    for role, stems in ROLES.items():
        matches = [
            (rank, len(own), name)
            for name, own in words.items()
            for rank, stem in enumerate(stems)
            if name not in chosen.values() and any(word.lower().startswith(stem) for word in own)
        ]
        if matches and role not in chosen:
            chosen[role] = min(matches)[2]
    return chosen


def _with_every_mesh_skinned(model: Model) -> Model:
    if all(mesh.joints is not None for mesh in model.meshes):
        return model
    whole = len(model.joints)
    meshes = [skinned_to_joint(mesh, whole) if mesh.joints is None else mesh for mesh in model.meshes]
    return replace(model, meshes=meshes, joints=[*model.joints, Joint(_WHOLE, -1)])


def _units_to_metres(size: float) -> float:
    """Metres or centimetres, if either gives a likely animal."""
    least, most = _LIKELY_SIZES
    return 1.0 if least <= size <= most else 0.01 if 50.0 <= size <= 100 * most else USUAL_SIZE / size

"""What characters are made from: skeletons with their clips, bodies' hit boxes, and weapons' grips."""

import logging
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mozu.anim.constraints import AimBend, FlinchBend, HandReach, LeanBend
from mozu.anim.hitboxes import HitBoxes
from mozu.anim.humanoid.clips import fitted_clips
from mozu.anim.humanoid.loading import NoPersonError, load_clips, read_person
from mozu.anim.humanoid.standard import PARENTS, PLACES, WEAPON_IN_HAND, offset_of
from mozu.anim.pose_batch import JointWeights, PoseBatch, Sole
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.anim.strides import Stride
from mozu.core.arrays import F64, Vec
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File
from mozu.core.content.mounts import content, content_files
from mozu.core.errors import ContentError
from mozu.core.strictmath import square
from mozu.formats.model import Clip, Joint, Model
from mozu.formats.model_loader import GLTF_SUFFIXES, load_model
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import IDENTITY, rotate
from mozu.sim.angles import ahead
from mozu.sim.definitions import clip_names
from mozu.sim.definitions.weapons import WeaponKind

STAND_IN = "models/people/soldier.bam"
HEEL_BEHIND_ANKLE = 0.07  # metres
BUTT = np.array([0.0, -0.248, 0.02])  # from the grip of the rifle that the clips were made with
LONGEST_REACH = 0.385  # metres ahead of that grip; a hand that cannot reach its own holds further back

_SHORTEST_LEGS = 0.4  # of ours; shorter ones take no quicker steps
log = logging.getLogger(__name__)


class _Body(NamedTuple):
    joints: list[Joint]
    hit_boxes: HitBoxes
    warnings: list[str]  # the model's
    merged: dict[str, str]  # as in `Person`


class CharacterRig:
    """A skeleton with every clip bound to it, and the constraints that fit it."""

    def __init__(self, joints: list[Joint], clips: list[Clip], merged: dict[str, str]) -> None:
        """`merged` has the own bones of a humanoid that has been rebuilt on ours, and is else empty."""
        self.skeleton = skeleton = Skeleton(joints)
        self.is_rebuilt, self._merged = bool(merged), merged
        self.rig = Rig(skeleton, fitted_clips(clips, joints) if merged else clips)
        # The pose that clips start from, which a rebuilt skeleton does not rest in.
        self._neutral = Skeleton([replace(j, rotation=IDENTITY) for j in joints]) if merged else skeleton
        self.strides = {clip.name: self._stride(clip) for clip in clips}
        self.weapon_joint = skeleton.index["weapon"]
        self.upper_body = self.rig.mask("spine", steady="chest")
        self.shield_joint = skeleton.index.get("shield_plate")
        # A shield is carried with the whole trunk, which keeps it square to the way he faces.
        self.arms = self.upper_body if self.shield_joint else self.rig.mask("shoulder_l", "shoulder_r")
        self.pelvis = self.rig.mask("hips", without=("spine", "thigh_l", "thigh_r"))

        arms = {"upper_arm_l": 0.45, "upper_arm_r": 0.45}
        self.aim_pitch = AimBend(skeleton, {"spine": 0.25, "chest": 0.3, "neck": 0.25, "head": 0.2} | arms)
        self.lying_pitch = AimBend(
            skeleton, {"chest": 0.25, "head": 0.6, "upper_arm_l": 0.75, "upper_arm_r": 0.75}
        )
        self.aim_heading = AimBend(skeleton, {"spine": 0.5, "chest": 0.5})
        self.lean = LeanBend(skeleton, {"hips": 0.6, "spine": 0.4, "head": -0.6})
        peek = {"hips": 0.3, "thigh_l": -0.3, "thigh_r": -0.3, "spine": 0.55, "neck": -0.25, "head": -0.3}
        self.peek = JointWeights({skeleton.index[bone]: share for bone, share in peek.items()})
        self.neck = JointWeights({skeleton.index["neck"]: 0.4, skeleton.index["head"]: 0.6})
        self.flinches: dict[str | None, FlinchBend] = {
            "head": FlinchBend(skeleton, {"chest": 0.3, "neck": 0.8, "head": 0.9}),
            "leg": FlinchBend(skeleton, {"hips": -0.6, "spine": -0.3, "neck": 0.6}),
            None: FlinchBend(skeleton, {"spine": 0.5, "chest": 0.5, "neck": -0.6}),
        }
        x, y, z = self._from("hand_r", "weapon")
        self.firing_hand = HandReach(skeleton, "hand_r", (x, y, z), anchor="weapon")
        self.support_hand = HandReach(skeleton, "hand_l", (-x, y, z), anchor="weapon")
        self.feet = (self._foot("l", "r"), self._foot("r", "l"))
        self._fists = (-x, y, z), (x, y, z)
        self._reach = LONGEST_REACH * min(self._share_of_ours("forearm_l", "hand_l"), 1.0)

    def joint(self, name: str) -> int | None:
        """By our name for a bone, or else by the model's own."""
        return self.skeleton.index.get(name, self.skeleton.index.get(self._merged.get(name, "")))

    def support_within_reach(self, rows: PoseBatch, held: "HeldWeapon", weight: float) -> None:
        """A short left arm holds the weapon further back. If that is too far, the weapon comes to it."""
        if held.support and self.shield_joint is None and weight > 0.0:
            (x, y, z), (left, right), index = held.support, self._fists, self.skeleton.index
            grip = x, min(y, self._reach - held.shift[1]), z
            self.support_hand.fill(rows, grip, weight)
            in_hand = ahead(right, rotate(WEAPON_IN_HAND, grip), 1.0)
            rows.reach(index["hand_r"], in_hand, index["hand_l"], left, square(square(square(weight))))

    def _stride(self, clip: Clip) -> Stride:
        """Shorter legs take quicker steps, and wider hips stand wider."""
        stride = Stride.of(clip)
        if not self.is_rebuilt:
            return stride
        size = min(max(self._share_of_ours("shin_l", "foot_l"), _SHORTEST_LEGS), 1.0)
        wider = self._from("thigh_l", "thigh_r")[0] / 2 - size * float(PLACES["thigh_r"][0])
        left, right = (
            (size * x + side * wider, size * y, heading)
            for side, (x, y, heading) in zip((-1.0, 1.0), stride.homes, strict=True)
        )
        return replace(stride, seconds=size * stride.seconds, homes=(left, right))

    def _share_of_ours(self, *bones: str) -> float:
        """Of the lengths up to these joints."""
        own = math.fsum(math.hypot(*self._from(PARENTS[bone], bone)) for bone in bones)
        return own / math.fsum(math.hypot(*offset_of(bone)) for bone in bones)

    def _from(self, bone: str, other: str) -> Vec:
        index, rest = self.skeleton.index, self._neutral.rest
        x, y, z = (rest[index[other], :3, 3] - rest[index[bone], :3, 3]).tolist()
        return x, y, z

    def _foot(self, side: str, other: str) -> Sole:
        foot, other_foot = (self.skeleton.index[f"foot_{each}"] for each in (side, other))
        ankle_height = float(self._neutral.rest[foot, 2, 3])
        heel, ball = (0.0, -HEEL_BEHIND_ANKLE, -ankle_height), self._from(f"foot_{side}", f"toe_{side}")
        return Sole(foot, other_foot, heel, ball)


@dataclass(frozen=True)
class CharacterModel:
    file_name: str
    build: CharacterRig
    hit_boxes: HitBoxes


@dataclass(frozen=True)
class HeldWeapon:
    """A weapon as a hand holds it: the right fist is at the origin."""

    offset: F64  # (4, 4), of its model
    support: Vec | None  # the left fist
    shift: Vec  # of the right fist, which brings the butt to where the clips have theirs
    bounds: F64  # (2, 3)
    part_clips: list[Clip]


class CharacterAssets:
    """Reads each model once, when it is first asked for."""

    def __init__(self, weapons: dict[str, WeaponKind]) -> None:
        self._weapons = weapons
        self._people: dict[str, CharacterModel] = {}
        self._are_humanoid: dict[str, bool] = {}
        self._held: dict[str, HeldWeapon] = {}

    @cached_property
    def _library(self) -> "_Library":
        own = [content(f"models/clips/{name}.glb") for name in clip_names.FILES]
        weapons = {content(name) for kind in self._weapons.values() for name in (kind.clips, kind.part_clips)}
        files = [file for suffix in GLTF_SUFFIXES for file in content_files("models/clips", suffix)]
        others = [file for file in files if file not in {*weapons, *own}]
        library = cached_in_memory(_Library, tuple(own), tuple(others))
        for fault in library.faults:
            log.warning("%s", fault)
        return library

    @cached_property
    def clips(self) -> dict[str, Clip]:
        """All in models/clips that are no weapon's. Raises ContentError."""
        return self._library.clips

    def variant(self, clip: str, hold: str) -> str:
        """The clip that takes this one's place for that way of holding a weapon, if any does."""
        hold = "hand" if hold == "empty" else hold
        names = (f"{hold}_{clip}", f"{hold}_{clip.removesuffix('_empty').removesuffix('_moving')}", clip)
        return next(name for name in names if name in self.clips)

    def lying_variant(self, clip: str, hold: str) -> str:
        """The same for one who lies prone; empty if there is none."""
        hold = "hand" if hold == "empty" else hold
        names = (f"prone_{hold}_{clip}", f"prone_{hold}_{clip.removesuffix('_empty')}", f"prone_{clip}")
        return next((name for name in names if name in self.clips), "")

    def person(self, file_name: str) -> CharacterModel:
        """A model that cannot be used is a warning, and the plain soldier stands in for it."""
        if file_name not in self._people:
            try:
                self._people[file_name] = self._read_person(file_name)
            except ContentError as error:
                if file_name == STAND_IN:
                    raise
                log.warning("%s", error)
                self._people[file_name] = self.person(STAND_IN)
        return self._people[file_name]

    def is_humanoid(self, file_name: str) -> bool:
        """One that cannot be read counts as that, so that `person` tells of it."""
        if file_name not in self._are_humanoid:
            self._are_humanoid[file_name] = cached_in_memory(_is_humanoid, content(file_name))
        return self._are_humanoid[file_name]

    def held(self, weapon: str) -> HeldWeapon:
        if weapon not in self._held:
            self._held[weapon] = _read_held(self._weapons[weapon])
        return self._held[weapon]

    def _read_person(self, file_name: str) -> CharacterModel:
        joints, hit_boxes, warnings, merged = cached_on_disk(_Body, content(file_name), _read_body)
        for warning in warnings:
            log.warning("%s", warning)
        return CharacterModel(file_name, self._library.build_for(joints, merged), hit_boxes)


class _Library:
    def __init__(self, own: tuple[File, ...], others: tuple[File, ...]) -> None:
        """Raises ContentError, but only for the game's own files."""
        self.clips: dict[str, Clip] = {}
        self.faults: list[str] = []
        self._builds: dict[tuple, CharacterRig] = {}
        for file in others:
            try:
                self.clips |= {clip.name: clip for clip in load_clips(file)}
            except ContentError as error:
                self.faults.append(str(error))
        self.clips |= {clip.name: clip for file in own for clip in load_clips(file)}
        if missing := clip_names.NEEDED - self.clips.keys():
            raise ContentError("models/clips", None, f"no file here has {', '.join(sorted(missing))}")

    def build_for(self, joints: list[Joint], merged: dict[str, str]) -> CharacterRig:
        bones = ((each.name, each.parent, each.translation, each.rotation, each.scale) for each in joints)
        key = (*bones, *merged.items())
        if key not in self._builds:
            self._builds[key] = CharacterRig(joints, list(self.clips.values()), merged)
        return self._builds[key]


def _read_body(file: File) -> _Body:
    person = read_person(file)
    joints = person.model.joints
    if not (hit_boxes := HitBoxes.of(Skeleton(joints), person.flesh)).zones and person.known_by:
        raise ContentError(file, None, "this person has no skin that bullets could hit")
    return _Body(joints, hit_boxes, person.model.warnings, person.merged)


def _is_humanoid(file: File) -> bool:
    try:
        cached_on_disk(_Body, file, _read_body)
    except ContentError as error:
        return not isinstance(error, NoPersonError)
    return True


def _read_held(kind: WeaponKind) -> HeldWeapon:
    model, part_clips = Model(), []
    try:
        model = cached_in_memory(load_model, content(kind.model))
        for warning in model.warnings:
            log.warning("%s", warning)
        part_clips = cached_in_memory(load_model, content(kind.part_clips)).clips
    except ContentError as error:  # it can still be fired
        log.warning("%s", error)
    places = {marker.name: np.array(marker.position) for marker in model.markers}
    grip, butt = places.get("grip_right", np.zeros(3)), places.get("butt") if kind.hold == "rifle" else None
    shift = (
        np.zeros(3) if butt is None else np.clip(BUTT - (butt - grip), (0.0, -0.05, -0.04), (0.0, 0.1, 0.03))
    )
    support = None
    if "grip_left" in places and kind.hold != "hand":
        x, y, z = (places["grip_left"] - grip).tolist()
        support = x, min(y, LONGEST_REACH - float(shift[1])), z
    x, y, z = shift.round(3).tolist()
    return HeldWeapon(compose(-grip, IDENTITY), support, (x, y, z), model.bounds(), part_clips)
